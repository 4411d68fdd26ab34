//! One game with its history.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::model::Board;
use crate::replay::{Event, ReplayError, tell_turn};
use crate::rules::{IllegalMove, SharkMove, SharkMoves};

/// A board with the moves that led to it, and their score. It holds nothing on the heap.
///
/// Two games are equal if they have the same start and the same moves.
///
/// ```
/// use teen_shark::{Board, Game};
///
/// let board = Board::SAMPLES[0];
///
/// let mut game = Game::new(board);
/// while let Some(&nearest) = game.legal_moves().first() {
///     game.play(nearest)?;
/// }
/// assert_eq!((game.score(), game.is_over()), (7 + 12 + 6, true));
///
/// game.undo();
/// assert_eq!((game.score(), game.moves().len()), (7 + 12, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game {
    /// The start, then the position after each move. Every move eats one of sixteen fish.
    boards: [Board; 17],
    moves: [SharkMove; 16],
    len: usize,
}

impl Game {
    /// A game that starts from `board`, fresh or not, with a score of 0.
    #[must_use]
    pub const fn new(board: Board) -> Self {
        Self { boards: [board; 17], moves: [SharkMove::FILLER; 16], len: 0 }
    }

    /// A game resumed: `moves` are played from `start`.
    ///
    /// # Errors
    ///
    /// At the first move that is illegal.
    ///
    /// ```
    /// use teen_shark::{Board, Game, solve};
    ///
    /// let start = Board::SAMPLES[0];
    /// let game = Game::from_moves(start, &solve(&start).moves()[..2])?;
    /// assert_eq!(game.last_turn()[0].to_string(), "the shark eats 15↘ at (2, 2), for a score of 22");
    /// assert_eq!(Game::from_moves(*game.start(), game.moves())?, game);
    /// # Ok::<(), teen_shark::ReplayError>(())
    /// ```
    pub fn from_moves(start: Board, moves: &[SharkMove]) -> Result<Self, ReplayError> {
        let mut game = Self::new(start);
        for (index, &shark_move) in moves.iter().enumerate() {
            game.play(shark_move).map_err(|cause| ReplayError { index, cause })?;
        }
        Ok(game)
    }

    /// The position before the first move.
    pub const fn start(&self) -> &Board {
        &self.boards[0]
    }

    /// The position now.
    pub const fn board(&self) -> &Board {
        &self.boards[self.len]
    }

    /// The sum of the fish eaten in [`moves`](Self::moves).
    #[must_use]
    pub fn score(&self) -> u32 {
        self.moves().iter().map(|bite| u32::from(bite.fish.id)).sum()
    }

    /// The moves played so far, in order. For those to come, see [`legal_moves`](Self::legal_moves).
    #[must_use]
    pub fn moves(&self) -> &[SharkMove] {
        &self.moves[..self.len]
    }

    /// The latest bite, with this game's score, and the fish's steps after it. Empty at the start.
    #[must_use]
    pub fn last_turn(&self) -> Vec<Event> {
        let mut events = Vec::new();
        if let Some(&shark_move) = self.moves().last() {
            let bitten = shark_move.bite(&self.boards[self.len - 1]);
            let _ = tell_turn(shark_move, self.score(), bitten, &mut events);
        }
        events
    }

    /// What can be played now, nearest first.
    #[must_use]
    pub fn legal_moves(&self) -> SharkMoves {
        self.board().shark_moves()
    }

    /// Whether no fish is ahead of the shark.
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.legal_moves().is_empty()
    }

    /// Plays one turn: the bite, then the fish's moves.
    ///
    /// # Errors
    ///
    /// If the move is not one of the [`legal_moves`](Self::legal_moves). The game stays as it was.
    pub fn play(&mut self, shark_move: SharkMove) -> Result<(), IllegalMove> {
        let after = self.board().after(shark_move)?;
        self.moves[self.len] = shark_move;
        self.len += 1;
        self.boards[self.len] = after;
        Ok(())
    }

    /// Takes back the last turn and returns its move, or `None` at the start.
    pub fn undo(&mut self) -> Option<SharkMove> {
        self.len = self.len.checked_sub(1)?;
        Some(self.moves[self.len])
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.start() == other.start() && self.moves() == other.moves()
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.start(), self.moves()).hash(state);
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("start", self.start())
            .field("moves", &self.moves())
            .field("board", self.board())
            .finish_non_exhaustive()
    }
}
