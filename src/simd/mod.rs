//! One position in two vectors, for [`solve`](crate::solve) to search on.

#[expect(clippy::inline_always, reason = "only inlined code gets the instructions dispatched for")]
mod position;
pub(crate) mod tables;
#[cfg(test)]
pub(crate) mod tests;

use fearless_simd::{Level, dispatch};

use crate::model::Board;
use crate::solve::{Solution, search};
use position::Vectors;

/// The search, with the best instructions that the processor has.
#[inline]
pub(crate) fn solve(board: &Board) -> Solution {
    solve_at(Level::new(), board)
}

#[inline]
fn solve_at(level: Level, board: &Board) -> Solution {
    if has_byte_shuffle(level) {
        dispatch!(level, simd => search(Vectors::new(simd, board)))
    } else {
        search(*board)
    }
}

pub(crate) fn has_byte_shuffle(level: Level) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return level.as_sse4_2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    return !level.is_fallback();
}
