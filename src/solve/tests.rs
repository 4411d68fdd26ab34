//! The search on vectors finds the same games as the one on the rules.

use fearless_simd::dispatch;
use proptest::prelude::*;

use super::{backtrack, on_vectors, solve};
use crate::Board;
use crate::simd::tests::common::{known, known_boards, naive_search, strategies};
use crate::simd::tests::levels;
use crate::simd::{self, has_byte_shuffle, solve_at};

/// More than any tree here needs, so that the vectors search every one to its end.
const ROOMY: usize = 64;

fn assert_equals_the_scalar_search(board: &Board) {
    let scalar = backtrack(board);
    for level in
        levels().into_iter().filter(|&level| dispatch!(level, simd => has_byte_shuffle(simd)))
    {
        let vector = solve_at::<ROOMY>(level, board).unwrap();
        assert_eq!((vector.score(), vector.moves()), (scalar.score(), scalar.moves()), "{level:?}");
    }
    assert_eq!(solve(board), scalar);
}

#[test]
fn the_known_boards() {
    for known in known_boards() {
        assert_equals_the_scalar_search(&known.board);
    }
}

#[test]
fn the_scalar_search_takes_over_when_the_stack_fills() {
    let game = |best: crate::Solution| (best.score(), best.moves().to_vec());
    let largest = known("largest game tree").board;
    assert_eq!(simd::solve::<8>(&largest), None);
    assert_eq!(game(on_vectors::<8>(&largest)), naive_search(&largest));

    let bushy = "15↓ 1↓ 3↑ 14↑ \n 13↘ 7↑ 11↖ 10↑ \n 5→ 4↑ 9↗ 12↑ \n 2↓ 6↓ 8↗ 16↑".parse().unwrap();
    assert_eq!(simd::solve::<{ simd::STACK }>(&bushy), None);
    assert_eq!(game(solve(&bushy)), naive_search(&bushy));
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
