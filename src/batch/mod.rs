//! Many boards at once, with vector instructions and threads.
//!
//! The best instructions that the processor has are chosen at run time, so no
//! compiler flag is needed. One with no byte shuffle gets a loop over [`solve`].
//!
//! ```
//! use teen_shark::Board;
//! use teen_shark::batch::{best_scores, par_best_scores};
//!
//! let board = Board::SAMPLES[0];
//! let boards = vec![board; 1000];
//! assert_eq!(best_scores(&boards), [33; 1000]);
//! assert_eq!(par_best_scores(&boards), [33; 1000]);
//! ```

#[expect(clippy::inline_always, reason = "only inlined code gets the instructions dispatched for")]
mod lanes;
#[expect(clippy::inline_always, reason = "as above")]
mod search;
mod tables;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::simd::has_byte_shuffle;
use crate::{Board, solve};

/// Boards searched together. The last few vectors of a chunk are partly empty,
/// so it is large; but threads share work by the chunk, so not very large.
const CHUNK: usize = 8192;
/// Fewer boards than this would leave most lanes idle.
const FEWEST_FOR_VECTORS: usize = 32;

/// `solve(board).score()` for each board, in order, on the calling thread.
///
/// Besides the result, it needs a little working memory that does not grow with the input.
#[must_use]
pub fn best_scores(boards: &[Board]) -> Vec<u32> {
    best_scores_at(Level::new(), boards)
}

/// [`best_scores`] on the current rayon thread pool.
#[must_use]
pub fn par_best_scores(boards: &[Board]) -> Vec<u32> {
    let level = Level::new();
    let mut scores = vec![0; boards.len()];
    // Equal shares, so that no thread waits for another's last chunk.
    let count = boards.len().div_ceil(CHUNK).max(1).next_multiple_of(rayon::current_num_threads());
    let size = boards.len().div_ceil(count).max(CHUNK / 8);
    let chunks = boards.par_chunks(size).zip(scores.par_chunks_mut(size));
    chunks.for_each(|(boards, scores)| score_chunk(level, boards, scores));
    scores
}

fn best_scores_at(level: Level, boards: &[Board]) -> Vec<u32> {
    let mut scores = vec![0; boards.len()];
    for (boards, scores) in boards.chunks(CHUNK).zip(scores.chunks_mut(CHUNK)) {
        score_chunk(level, boards, scores);
    }
    scores
}

fn score_chunk(level: Level, boards: &[Board], scores: &mut [u32]) {
    dispatch!(level, simd => {
        if has_byte_shuffle(simd) && boards.len() >= FEWEST_FOR_VECTORS {
            search::search(simd, boards, scores);
        } else {
            for (board, score) in boards.iter().zip(scores) {
                *score = solve(board).score();
            }
        }
    });
}
