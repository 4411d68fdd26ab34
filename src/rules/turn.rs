use std::mem;

use super::{IllegalMove, SharkMove, SharkMoves, eat, shark_moves, step_fish};
use crate::model::{Bitten, Board};

/// What [`Board::unmake`] needs to take back one [`Board::make`].
///
/// It holds the whole earlier board, and restores that whichever board it is passed to.
#[derive(Debug)]
#[must_use = "pass it to `Board::unmake`, or drop it with `let _ =` to keep the move"]
pub struct Undo(Board);

impl Board {
    /// What the shark can eat next, nearest first: [`shark_moves`] as a method.
    #[must_use]
    #[inline]
    pub fn shark_moves(&self) -> SharkMoves {
        shark_moves(self)
    }

    /// The position after one whole turn: [`eat`], then [`step_fish`].
    ///
    /// This board stays as it is, so the compiler warns if the new one is thrown away:
    ///
    /// ```compile_fail
    /// #![deny(unused_must_use)]
    /// fn play(board: teen_shark::Board) -> Result<(), teen_shark::IllegalMove> {
    ///     board.after(board.shark_moves()[0])?;
    ///     Ok(())
    /// }
    /// ```
    ///
    /// # Errors
    ///
    /// If the move is not one of [`shark_moves`].
    #[inline]
    pub fn after(&self, shark_move: SharkMove) -> Result<Self, IllegalMove> {
        Ok(step_fish(&eat(self, shark_move)?))
    }

    /// Plays one turn in place: [`eat`], then [`step_fish`].
    ///
    /// # Errors
    ///
    /// If the move is not one of [`shark_moves`]. The board stays as it was.
    ///
    /// ```
    /// use teen_shark::{Board, IllegalMove};
    ///
    /// /// The number of bites in the whole game tree.
    /// fn count_bites(board: &mut Board) -> Result<u32, IllegalMove> {
    ///     let mut bites = 0;
    ///     for shark_move in board.shark_moves() {
    ///         let undo = board.make(shark_move)?;
    ///         bites += 1 + count_bites(board)?;
    ///         board.unmake(undo);
    ///     }
    ///     Ok(bites)
    /// }
    ///
    /// let mut board = Board::SAMPLES[0];
    /// assert_eq!(count_bites(&mut board)?, 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn make(&mut self, shark_move: SharkMove) -> Result<Undo, IllegalMove> {
        Ok(self.finish_turn(&eat(self, shark_move)?))
    }

    /// Restores the position from before the [`make`](Self::make) that gave `undo`.
    ///
    /// Any later turns are taken back with it.
    #[inline]
    #[expect(clippy::needless_pass_by_value, reason = "an `Undo` is used up")]
    pub fn unmake(&mut self, undo: Undo) {
        *self = undo.0;
    }

    /// [`make`](Self::make) for a move that came from `shark_moves` on this position.
    #[inline]
    pub(crate) fn make_legal(&mut self, shark_move: SharkMove) -> Undo {
        self.finish_turn(&shark_move.bite(self))
    }

    #[inline]
    fn finish_turn(&mut self, bitten: &Bitten) -> Undo {
        Undo(mem::replace(self, step_fish(bitten)))
    }
}
