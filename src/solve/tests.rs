//! The search on vectors finds the same games as the one on the rules.

use proptest::prelude::*;

use super::backtrack;
use crate::Board;
use crate::simd::tests::common::{known_boards, strategies};
use crate::simd::tests::levels;
use crate::simd::{has_byte_shuffle, solve_at};

fn assert_equals_the_scalar_search(board: &Board) {
    let scalar = backtrack(board);
    for level in levels().into_iter().filter(|&level| has_byte_shuffle(level)) {
        let vector = solve_at(level, board).unwrap();
        assert_eq!((vector.score(), vector.moves()), (scalar.score(), scalar.moves()), "{level:?}");
    }
}

#[test]
fn the_known_boards() {
    for known in known_boards() {
        assert_equals_the_scalar_search(&known.board);
    }
}

proptest! {
    #![proptest_config(strategies::config(2048))]

    #[test]
    fn fresh_and_mid_game_boards(board in strategies::position()) {
        assert_equals_the_scalar_search(&board);
    }

    #[test]
    fn sharks_and_fish_in_any_cells(board in strategies::scattered()) {
        assert_equals_the_scalar_search(&board);
    }
}
