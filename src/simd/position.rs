//! The rules, on one position whose fish are the lanes of a vector.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u64x2};

use super::tables::{DISTANCES, ENTRY, HEADINGS, LANES, STAY, TARGETS, byte};
use crate::model::{Board, Cell, Fish, FishId, Heading, for_each_fish};
use crate::rules::SharkMove;

/// As in a `Grid`, an eaten fish keeps a cell, so each cell has exactly one of the sixteen.
#[derive(Clone, Copy)]
pub(super) struct Vectors<S: Simd> {
    /// By fish.
    cells: u8x16<S>,
    /// By fish.
    headings: u8x16<S>,
    /// By cell: how far ahead of the shark it is, or 0.
    distances: u8x16<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, board: &Board) -> Self {
        let nibbles: u8x16<S> = u64x2::load_array(simd, board.grid().words()).bitcast();
        let (cells, headings) = (nibbles & 15).interleave(nibbles >> 4);
        let distances = match board.shark() {
            Some(shark) => DISTANCES[shark.cell.index()][shark.direction.index()],
            None => ENTRY,
        };
        Self { cells, headings, distances: u8x16::load_array(simd, distances) }
    }

    #[inline(always)]
    pub(super) fn prey(&self) -> Prey<S> {
        let distances = self.distances.swizzle_dyn_within_blocks(self.cells);
        // An eaten fish is in no reach: its heading lifts it past any distance.
        let distances = distances | (self.headings & STAY);
        let fish = distances.simd_eq(1).to_bitmask()
            | distances.simd_eq(2).to_bitmask() << 16
            | distances.simd_eq(3).to_bitmask() << 32;
        Prey { fish, poses: self.cells | self.headings << 4 }
    }

    /// The bite, which must be legal, and then the fish's moves.
    #[inline(always)]
    #[expect(unused_assignments, reason = "no fish follows the last")]
    pub(super) fn after(&self, SharkMove { cell, fish }: SharkMove) -> Self {
        let simd = self.cells.token();
        // No heading changes before its fish's own turn, so every table is known beforehand. As
        // one integer they are picked out with shifts, which leaves the vector units free.
        let eaten = u128::from(STAY) << (8 * fish.id.index());
        let headings = u128::from_le_bytes(self.headings.into()) | eaten;
        let targets = &TARGETS[cell.index()];

        let lanes = u8x16::load_array(simd, LANES);
        let (mut cells, mut steps) = (self.cells, self.cells);
        // `from`, `to` and `next` hold one cell in every lane.
        let mut from = cells.swizzle_dyn_within_blocks(u8x16::splat(simd, 0));
        for_each_fish!(|id| {
            let table = targets[(headings >> (8 * id.index())) as usize % 16];
            let to = u8x16::load_array(simd, table).swizzle_dyn_within_blocks(from);
            let next = cells.swizzle_dyn_within_blocks(u8x16::splat(simd, byte(id.next().index())));
            let is_own = lanes.simd_eq(byte(id.index()));
            cells = cells.simd_eq(to).select(from, is_own.select(to, cells));
            // After sixteen slides, each step is in its fish's lane.
            steps = steps.slide::<1>(to - from);
            // As in `step_fish`, the next fish need not wait for the swap.
            from = next.simd_eq(to).select(from, next);
        });
        Self {
            cells,
            headings: u8x16::load_array(simd, HEADINGS).swizzle_dyn_within_blocks(steps & 15),
            distances: u8x16::load_array(simd, DISTANCES[cell.index()][fish.direction.index()]),
        }
    }
}

/// The fish ahead of the shark.
pub(super) struct Prey<S: Simd> {
    /// Sixteen bits for each distance, so that the lowest bit is the nearest fish.
    fish: u64,
    /// By fish: its cell, and its heading in the high half.
    poses: u8x16<S>,
}

impl<S: Simd> Prey<S> {
    #[inline(always)]
    pub(super) fn take_nearest(&mut self) -> Option<SharkMove> {
        let id = FishId::at(self.fish.trailing_zeros() as usize);
        self.fish &= self.fish.checked_sub(1)?;
        let pose = usize::from(self.poses[id.index()]);
        let fish = Fish { id, direction: Heading::at(pose >> 4).direction() };
        Some(SharkMove { cell: Cell::at(pose), fish })
    }
}
