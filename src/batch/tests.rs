//! Every level that this processor can run, which only code in the crate can choose.

use proptest::prelude::*;

use super::{CHUNK, FEWEST_FOR_VECTORS, best_scores_at};
use crate::Board;
use crate::simd::tests::common::{known, strategies};
use crate::simd::tests::levels;
use crate::solve::backtrack;

fn assert_equals_solve(boards: &[Board]) {
    let expected: Vec<_> = boards.iter().map(|board| backtrack(board).score()).collect();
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
