//! Every level that this processor can run, which only code in the crate can choose.

#[path = "../../tests/common/mod.rs"]
mod common;

use common::{known, strategies};
use fearless_simd::Level;
use proptest::prelude::*;

use super::{CHUNK, FEWEST_FOR_VECTORS, best_scores_at};
use crate::{Board, solve};

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)]
            .into_iter()
            .flatten(),
    );
    levels
}

fn assert_equals_solve(boards: &[Board]) {
    let expected: Vec<_> = boards.iter().map(|board| solve(board).score()).collect();
    for level in levels() {
        assert!(best_scores_at(level, boards) == expected, "{level:?}, {} boards", boards.len());
    }
}

#[test]
fn the_largest_tree_in_every_lane() {
    assert_equals_solve(&[known("largest game tree").board; 300]);
}

proptest! {
    #![proptest_config(strategies::config(48))]

    #[test]
    fn lengths_around_the_lanes_and_the_chunk(
        pool in prop::collection::vec(strategies::position(), 1..150),
        edge in prop::sample::select(vec![2, 16, FEWEST_FOR_VECTORS, 48, 64, 128, 256, CHUNK, CHUNK + 64]),
    ) {
        let boards: Vec<_> = pool.into_iter().cycle().take(edge + 1).collect();
        for length in edge - 2..=edge + 1 {
            assert_equals_solve(&boards[..length]);
        }
    }

    #[test]
    fn sharks_and_fish_in_any_cells(boards in prop::collection::vec(strategies::scattered(), 500)) {
        assert_equals_solve(&boards);
    }
}
