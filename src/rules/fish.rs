use std::hint::select_unpredictable;

use super::tables::{STEPS, Step};
use crate::model::{Bitten, Board, FishId, Grid};

/// Moves every living fish once, lowest number first.
///
/// A fish turns 45° counter-clockwise until it faces a cell that is on the grid
/// and is not the shark's. It keeps that direction and moves one cell, swapping
/// places with any fish there. The displaced fish keeps its own direction.
///
/// See [`eat`](crate::eat) for an example.
#[must_use]
#[inline]
pub fn step_fish(bitten: &Bitten) -> Board {
    step_fish_watched(bitten, |_, _| {})
}

/// [`step_fish`], showing `watch` the grid after the turn of each fish, eaten or not.
#[inline]
pub(crate) fn step_fish_watched(bitten: &Bitten, mut watch: impl FnMut(FishId, &Grid)) -> Board {
    let steps = &STEPS[bitten.shark.index()];
    let mut grid = bitten.grid;
    let mut from = grid.place(FishId::ALL[0]);
    for id in FishId::ALL {
        let Step { to, heading } = steps[bitten.grid.heading(id).index()][from.index()];
        let next = grid.place(id.next());
        grid.move_fish(id, from, to, heading);
        watch(id, &grid);
        // The next fish is where it was, unless this one has displaced it.
        // Asking the new grid instead would make the processor wait for the swap.
        from = select_unpredictable(next == to, from, next);
    }
    Board(grid)
}
