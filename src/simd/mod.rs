//! [`solve`](crate::solve) on vectors, two positions at a time.
//!
//! A fish's step waits for the one before it, so one position leaves most of the processor idle.
//! Here the bites that are still to be tried wait on a stack, and two are played at once.
//! This repeats the rules, so a property test holds it to the games of the scalar search.

mod history;
#[expect(clippy::inline_always, reason = "only inlined code gets the instructions dispatched for")]
mod pair;
#[expect(clippy::inline_always, reason = "only inlined code gets the instructions dispatched for")]
mod search;
pub(crate) mod tables;
#[cfg(test)]
pub(crate) mod tests;

use fearless_simd::{Level, Simd, dispatch};

use crate::model::{Board, Cell};
use crate::rules::SharkMove;
use crate::solution::Solution;

/// The bites that can wait. Every search fills in the whole stack first, so it is kept small.
pub(crate) const STACK: usize = 16;

/// A best game, unless the scalar search must find it: the stack can fill, on a very bushy tree.
#[inline]
pub(crate) fn solve<const STACK: usize>(board: &Board) -> Option<Solution> {
    // Five boards in eight end at the first fish.
    let entry = SharkMove { cell: Cell::ENTRY, fish: board.grid().occupant(Cell::ENTRY).0 };
    if board.shark().is_none() && entry.faces_wall() {
        let mut game = Solution::EMPTY;
        game.push(entry);
        return Some(game);
    }
    solve_at::<STACK>(fastest_level(), board)
}

/// `None` without a byte shuffle, or if the stack fills.
#[inline]
pub(crate) fn solve_at<const STACK: usize>(level: Level, board: &Board) -> Option<Solution> {
    dispatch!(level, simd => {
        if has_byte_shuffle(simd) { search::best_game::<_, STACK>(simd, board) } else { None }
    })
}

/// AVX-512 compares into mask registers, which lengthens each fish's step.
#[inline]
fn fastest_level() -> Level {
    let highest = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = highest.as_avx2() {
        return Level::Avx2(avx2);
    }
    highest
}

/// Whether a shuffle is one instruction, which gives 0 for an index of 0x80.
///
/// It takes what `dispatch!` gives, since a build may switch off levels that the processor has.
#[inline]
pub(crate) fn has_byte_shuffle(simd: impl Simd) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return simd.level().as_sse4_2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    return !simd.level().is_fallback();
}
