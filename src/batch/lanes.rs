//! The rules, on one position in each byte lane of a vector.
//!
//! There are no closures here: one that is not inlined would lose the vector instructions.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::tables::{STAY, TABLES};
use crate::model::{Board, Cell, FishId, for_each_fish};
use crate::rules::OPEN;
use crate::simd::tables::{OFFSETS, Table};

/// The most lanes of any processor.
pub(super) const MAX_LANES: usize = 64;

type Bytes<S> = <S as Simd>::u8s;
type Mask<S> = <S as Simd>::mask8s;

#[inline(always)]
fn look_up<S: Simd>(table: Table, index: Bytes<S>) -> Bytes<S> {
    let table = u8x16::load_array(index.token(), table);
    Bytes::<S>::block_splat(table).swizzle_dyn_within_blocks(index)
}

/// A cell and a heading.
#[derive(Clone, Copy)]
pub(super) struct Pose<S: Simd> {
    cell: Bytes<S>,
    heading: Bytes<S>,
}

impl<S: Simd> Pose<S> {
    #[inline(always)]
    pub(super) fn unpack(packed: Bytes<S>) -> Self {
        Self { cell: packed & 15, heading: packed >> 4 }
    }

    #[inline(always)]
    pub(super) fn pack(self) -> Bytes<S> {
        self.cell | (self.heading << 4)
    }

    #[inline(always)]
    pub(super) fn faces_wall(self) -> Mask<S> {
        (look_up::<S>(OPEN, self.cell) & look_up::<S>(TABLES.bit, self.heading)).simd_eq(0)
    }

    /// The next cell; it means nothing where the pose faces the wall.
    #[inline(always)]
    fn ahead(self) -> Bytes<S> {
        self.cell + look_up::<S>(OFFSETS, self.heading)
    }

    #[inline(always)]
    fn turned_from_wall(self) -> Self {
        let open = look_up::<S>(TABLES.off_the_wall, self.cell);
        Self { cell: self.cell, heading: self.faces_wall().select(open, self.heading) }
    }

    /// A fish's move. The shark closes one heading at most, so the fish takes
    /// the first that stays on the grid or else the second.
    #[inline(always)]
    fn step(self, shark: Bytes<S>) -> Self {
        let first = self.turned_from_wall();
        let heading = look_up::<S>(TABLES.turned, first.heading);
        let second = Self { cell: self.cell, heading }.turned_from_wall();
        let is_blocked = first.ahead().simd_eq(shark);
        Self {
            cell: is_blocked.select(second.ahead(), first.ahead()),
            heading: is_blocked.select(second.heading, first.heading),
        }
    }
}

/// One move of the shark, in the lanes where it `exists`.
#[derive(Clone, Copy)]
pub(super) struct Bite<S: Simd> {
    pub(super) exists: Mask<S>,
    /// The fish's number, or 0 where there is no such move.
    pub(super) worth: Bytes<S>,
    pub(super) shark: Pose<S>,
}

/// As in a `Grid`, an eaten fish keeps a cell, so each cell has exactly one of the sixteen.
pub(super) struct Positions<S: Simd> {
    pub(super) fish: [Pose<S>; 16],
    /// Before it enters, the shark is at the entry with the heading `STAY`.
    pub(super) shark: Pose<S>,
}

impl<S: Simd> Positions<S> {
    /// One board for each lane, or fewer.
    #[inline(always)]
    pub(super) fn load(simd: S, boards: &[Board]) -> Self {
        let mut words = [[[0; 8]; 2]; MAX_LANES];
        let mut sharks = [0; MAX_LANES];
        for ((board, words), packed) in boards.iter().zip(&mut words).zip(&mut sharks) {
            let [cells, headings] = board.grid().words();
            *words = [cells.to_le_bytes(), headings.to_le_bytes()];
            let (cell, heading) = match board.shark() {
                Some(shark) => (shark.cell, shark.direction as u8),
                None => (Cell::ENTRY, STAY),
            };
            *packed = u8::from(cell) | heading << 4;
        }

        let lanes = Bytes::<S>::LEN;
        let shark = Pose::unpack(Bytes::<S>::from_slice(simd, &sharks[..lanes]));
        let bytes = transpose(simd, words.as_flattened().as_flattened());
        let mut fish = [shark; 16];
        for pair in 0..8 {
            let (cells, headings) = (bytes[pair], bytes[8 + pair]);
            fish[2 * pair] = Pose { cell: cells & 15, heading: headings & 15 };
            fish[2 * pair + 1] = Pose { cell: cells >> 4, heading: headings >> 4 };
        }
        Self { fish, shark }
    }

    /// The shark eats the fish in its cell, and then the others move, as in `step_fish`.
    #[inline(always)]
    pub(super) fn eat_and_step_fish(&mut self) {
        let stay = Bytes::<S>::splat(self.shark.cell.token(), STAY);
        for fish in &mut self.fish {
            fish.heading = fish.cell.simd_eq(self.shark.cell).select(stay, fish.heading);
        }
        for_each_fish!(|id| {
            let from = self.fish[id.index()];
            let moved = from.step(self.shark.cell);
            for other in &mut self.fish {
                other.cell = other.cell.simd_eq(moved.cell).select(from.cell, other.cell);
            }
            self.fish[id.index()] = moved;
        });
    }

    /// The moves of one, two and three cells, as in `shark_moves`.
    #[inline(always)]
    pub(super) fn shark_moves(&self) -> [Bite<S>; 3] {
        let simd = self.shark.cell.token();
        let zero = Bytes::<S>::splat(simd, 0);
        let has_entered = !self.shark.heading.simd_eq(STAY);
        let mut reach = self.shark;
        let mut on_grid = Mask::<S>::splat(simd, true);
        let mut bites = [Bite { exists: on_grid, worth: zero, shark: reach }; 3];
        for bite in &mut bites {
            on_grid &= !reach.faces_wall();
            reach.cell = reach.ahead() & 15;

            // One select finds both the number and the heading.
            let mut found = zero;
            for (index, fish) in (0..16).zip(&self.fish) {
                found = fish.cell.simd_eq(reach.cell).select((fish.heading << 4) | index, found);
            }
            let heading = found >> 4;
            let exists = on_grid & !heading.simd_eq(STAY);
            let worth = exists.select((found & 15) + 1, zero);
            *bite = Bite { exists, worth, shark: Pose { cell: reach.cell, heading } };
            on_grid &= has_entered;
        }
        bites
    }
}

/// From sixteen bytes for each lane to one vector for each of the sixteen.
///
/// Splitting even from odd bytes moves one bit of a byte's address from the
/// bottom to the top, so four rounds do it.
#[inline(always)]
fn transpose<S: Simd>(simd: S, bytes: &[u8]) -> [Bytes<S>; 16] {
    let mut vectors = [Bytes::<S>::splat(simd, 0); 16];
    for (vector, bytes) in vectors.iter_mut().zip(bytes.chunks_exact(Bytes::<S>::LEN)) {
        *vector = Bytes::<S>::from_slice(simd, bytes);
    }
    for _ in 0..4 {
        let before = vectors;
        for pair in 0..8 {
            (vectors[pair], vectors[8 + pair]) =
                before[2 * pair].deinterleave(before[2 * pair + 1]);
        }
    }
    vectors
}
