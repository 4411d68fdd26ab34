//! One position in two vectors, for [`solve`](crate::solve) to search on.

#[expect(clippy::inline_always, reason = "only inlined code gets the instructions dispatched for")]
mod position;
#[expect(clippy::inline_always, reason = "only inlined code gets the instructions dispatched for")]
mod search;
pub(crate) mod tables;
#[cfg(test)]
pub(crate) mod tests;

use fearless_simd::{Level, dispatch};

use crate::model::{Board, Cell};
use crate::rules::SharkMove;
use crate::solution::Solution;

/// A best game, with the best instructions that the processor has, unless vectors would not pay.
#[inline]
pub(crate) fn solve(board: &Board) -> Option<Solution> {
    // Five boards in eight end at the first fish.
    let entry = SharkMove { cell: Cell::ENTRY, fish: board.grid().occupant(Cell::ENTRY).0 };
    if board.shark().is_none() && entry.faces_wall() {
        return None;
    }
    solve_at(Level::new(), board)
}

#[inline]
pub(crate) fn solve_at(level: Level, board: &Board) -> Option<Solution> {
    has_byte_shuffle(level).then(|| dispatch!(level, simd => search::best_game(simd, board)))
}

pub(crate) fn has_byte_shuffle(level: Level) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return level.as_sse4_2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    return !level.is_fallback();
}
