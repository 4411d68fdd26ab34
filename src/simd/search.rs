//! The loop of `solve` again, on vectors. A property test holds the two to the same games.

use fearless_simd::Simd;

use super::position::Vectors;
use crate::model::Board;
use crate::solution::Solution;

#[inline(always)]
pub(super) fn best_game<S: Simd>(simd: S, board: &Board) -> Solution {
    let mut search = Search { game: Solution::EMPTY, best: Solution::EMPTY };
    search.try_every_move(simd, &Vectors::new(simd, board));
    search.best
}

struct Search {
    game: Solution,
    best: Solution,
}

impl Search {
    #[inline(always)]
    fn try_every_move<S: Simd>(&mut self, simd: S, position: &Vectors<S>) {
        let mut prey = position.prey();
        while let Some(shark_move) = prey.take_nearest() {
            self.game.push(shark_move);
            if self.game.score() > self.best.score() {
                self.best = self.game;
            }
            if !shark_move.faces_wall() {
                // Recursion needs a function, and this makes one with the same instructions.
                simd.vectorize(
                    #[inline(always)]
                    || self.try_every_move(simd, &position.after(shark_move)),
                );
            }
            self.game.pop(shark_move);
        }
    }
}
