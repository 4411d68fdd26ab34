use std::hint::select_unpredictable;

use super::tables::{STEPS, Step};
use crate::model::{Bitten, Board, Cell, FishId, Grid, for_each_fish};

/// Moves every living fish once, lowest number first.
///
/// A fish turns 45° counter-clockwise until it faces a cell that is on the grid
/// and is not the shark's. It keeps that direction and moves one cell, swapping
/// places with any fish there. The displaced fish keeps its own direction.
///
/// See [`eat`](crate::eat) for an example.
#[inline]
pub fn step_fish(bitten: &Bitten) -> Board {
    step_fish_watched(bitten, |_, _| {})
}

/// [`step_fish`], showing `watch` the grid after the turn of each fish, eaten or not.
#[inline(always)]
#[expect(clippy::inline_always, reason = "a call would take the grid out of the registers")]
#[expect(unused_assignments, reason = "no fish follows the last")]
pub(crate) fn step_fish_watched(bitten: &Bitten, mut watch: impl FnMut(FishId, &Grid)) -> Board {
    let steps = &STEPS[bitten.shark.index()];
    let mut grid = bitten.grid;
    // As a `Cell`, a byte, it would have to be widened again at every fish.
    let mut from = grid.place(FishId::ALL[0]).index();
    for_each_fish!(|id| {
        let Step { to, heading } = steps[bitten.grid.heading(id).index()][from];
        let next = grid.place(id.next()).index();
        grid.move_fish(id, Cell::at(from), to, heading);
        watch(id, &grid);
        // The next fish is where it was, unless this one has displaced it.
        // Asking the new grid instead would make the processor wait for the swap.
        from = select_unpredictable(next == to.index(), from, next);
    });
    Board(grid)
}
