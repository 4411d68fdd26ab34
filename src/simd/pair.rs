//! The rules, on two positions at once: one in each half of a vector, with a lane for each fish.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u64x2};

use super::history::History;
use super::tables::{BITS, HEADINGS, NEARNESS, OWN, STEP_OFFSETS, Table, byte};
use crate::model::{Board, Cell, Fish, FishId, Heading, for_each_fish};
use crate::rules::{OPEN, SharkMove};

/// Marks the lane of an eaten fish. Looked up in any table, such a byte gives 0: x86, NEON and wasm
/// differ for 16 to 127, and agree from here on. So the fish steps nowhere and is ahead of nobody.
const EATEN: u8 = 0x80;

/// One position, by fish.
#[derive(Clone, Copy)]
pub(super) struct School {
    /// An eaten fish has [`EATEN`], with the heading and the cell that it had then.
    cells: Table,
    /// In the high four bits.
    headings: Table,
}

impl School {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, board: &Board) -> Self {
        let nibbles: u8x16<S> = u64x2::load_array(simd, board.grid().words()).bitcast();
        let (cells, headings) = (nibbles & 15).interleave(nibbles >> 4);
        // The heading of an eaten fish becomes `EATEN`.
        let headings = headings << 4;
        Self { cells: (cells | (headings & EATEN)).into(), headings: headings.into() }
    }

    /// The bite of a fish as it is now, or as it was when it was eaten.
    #[inline(always)]
    pub(super) fn bite_of(&self, id: FishId) -> SharkMove {
        let pose = usize::from(self.cells[id.index()] | self.headings[id.index()]);
        let fish = Fish { id, direction: Heading::at(pose >> 4).direction() };
        SharkMove { cell: Cell::at(pose), fish }
    }
}

/// A position, and the game whose last bite is still to be played on it.
#[derive(Clone, Copy)]
pub(super) struct WaitingBite {
    pub(super) school: School,
    pub(super) history: History,
}

/// Two positions with the fish to move.
pub(super) struct Bitten<'a, S: Simd> {
    cells: u8x32<S>,
    /// Read a byte at a time, which leaves the vector units free.
    headings: [&'a Table; 2],
    bites: [SharkMove; 2],
}

/// Two positions with the shark to move.
pub(super) struct Moved<S: Simd> {
    cells: u8x32<S>,
    /// The low four bits of each fish's offset, which tell its direction.
    steps: u8x32<S>,
    bites: [SharkMove; 2],
}

/// One position, and what the shark can do there.
pub(super) struct Options {
    pub(super) school: School,
    /// By fish.
    pub(super) nearness: Table,
    /// A bit for each fish that is ahead of the shark.
    pub(super) ahead: u32,
    /// Those of them that do not face the wall, after which the game may go on.
    pub(super) going_on: u32,
}

/// The shark eats.
#[inline(always)]
pub(super) fn bite<S: Simd>(simd: S, [one, other]: [&WaitingBite; 2]) -> Bitten<'_, S> {
    let bites = [one, other].map(|it| it.school.bite_of(it.history.latest()));
    let cells = both(simd, &one.school.cells, &other.school.cells);
    let headings = both(simd, &one.school.headings, &other.school.headings);
    let is_prey = both(simd, &OWN[bites[0].fish.id.index()], &OWN[bites[1].fish.id.index()]);
    Bitten {
        cells: cells | (is_prey & (headings | EATEN)),
        headings: [&one.school.headings, &other.school.headings],
        bites,
    }
}

/// Every fish moves, lowest number first.
#[inline(always)]
#[expect(unused_assignments, reason = "no fish follows the last")]
pub(super) fn move_fish<S: Simd>(simd: S, bitten: &Bitten<S>) -> Moved<S> {
    let Bitten { mut cells, headings, bites } = *bitten;
    let tables = bites.map(|bite| &STEP_OFFSETS[bite.cell.index()]);
    let mut steps = u8x32::splat(simd, 0);
    // `from`, `step` and `next` are the same in every lane of a half.
    let mut from = cell_of(cells, FishId::ALL[0]);
    for_each_fish!(|id| {
        let at = id.index();
        let offsets = both(simd, tables[0].row(headings[0][at]), tables[1].row(headings[1][at]));
        let step = offsets.swizzle_dyn_within_blocks(from);
        let next = cell_of(cells, id.next());
        let own_step = step & both(simd, &OWN[at], &OWN[at]);
        cells = (cells - from).simd_eq(step).select(from, cells + own_step);
        // After sixteen slides, each step is in its fish's lane.
        steps = steps.slide_within_blocks::<1>(step);
        // As in `step_fish`, the next fish need not wait for the swap.
        from = (next - from).simd_eq(step).select(from, next);
    });
    Moved { cells, steps: steps & 15, bites }
}

/// What the shark can eat next, in each position.
#[inline(always)]
pub(super) fn options<S: Simd>(simd: S, moved: &Moved<S>) -> [Options; 2] {
    let Moved { cells, steps, bites } = *moved;
    let look_up = |table, indexes| both(simd, table, table).swizzle_dyn_within_blocks(indexes);
    let [one, other] = bites.map(|it| &NEARNESS[it.cell.index()][it.fish.direction.index()]);
    let nearness = both(simd, one, other).swizzle_dyn_within_blocks(cells);
    let ahead = !nearness.simd_eq(0).to_bitmask();
    let facing_wall = (look_up(&OPEN, cells) & look_up(&BITS, steps)).simd_eq(0).to_bitmask();
    let going_on = ahead & !facing_wall;

    let [cells, headings, nearness] = [cells, look_up(&HEADINGS, steps), nearness].map(halves);
    [0, 1].map(|half| Options {
        school: School { cells: cells[half], headings: headings[half] },
        nearness: nearness[half],
        ahead: (ahead >> (16 * half) & 0xFFFF) as u32,
        going_on: (going_on >> (16 * half) & 0xFFFF) as u32,
    })
}

#[inline(always)]
fn cell_of<S: Simd>(cells: u8x32<S>, id: FishId) -> u8x32<S> {
    cells.swizzle_dyn_within_blocks(u8x32::splat(cells.token(), byte(id.index())))
}

#[inline(always)]
fn both<S: Simd>(simd: S, one: &Table, other: &Table) -> u8x32<S> {
    u8x16::load_array(simd, *one).combine(u8x16::load_array(simd, *other))
}

#[inline(always)]
fn halves<S: Simd>(both: u8x32<S>) -> [Table; 2] {
    let (one, other) = both.split();
    [one.into(), other.into()]
}
