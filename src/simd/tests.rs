//! Every level that this processor can run, which only code in the crate can choose.

#[path = "../../tests/common/mod.rs"]
pub(crate) mod common;

use common::{known_boards, strategies};
use fearless_simd::Level;
use proptest::prelude::*;

use super::solve_at;
use crate::Board;
use crate::solve::search;

pub(crate) fn levels() -> Vec<Level> {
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

fn assert_equals_the_scalar_search(board: &Board) {
    let scalar = search(*board);
    for level in levels() {
        let vector = solve_at(level, board);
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
