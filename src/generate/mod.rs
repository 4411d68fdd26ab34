//! Boards from a seed.
//!
//! Five in eight uniformly random boards end at the first fish, so the kinds
//! that test a program hardest are found by local search instead.
//!
//! A seed and a [`Kind`] give the same boards on every platform and in every release.
//!
//! ```
//! use teen_shark::generate::{Kind, Score, boards};
//! use teen_shark::solve;
//!
//! let hundred = Kind::Score(Score::new(100).unwrap());
//! for board in boards(7, hundred).take(3) {
//!     assert_eq!(solve(&board).score(), 100);
//! }
//! ```

// Every constant here and every draw, in its order, is part of that promise.

mod climber;

pub use climber::Climber;

use crate::{Board, game_tree, solve};

const LONG_GAME: usize = 12;
const BUSHY_TREE: usize = 100;
/// A climb that has not improved in this many changes starts again.
const PATIENCE: usize = 500;

/// What kind of board to make. Only [`Kind::Uniform`] is an even sample of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Every board is equally likely.
    Uniform,
    /// The best game has at least 12 bites.
    Long,
    /// The game tree has at least 100 bites.
    Bushy,
    /// The best game eats all sixteen fish.
    AllEaten,
    /// The answer is this score.
    Score(Score),
}

impl Kind {
    /// How far `board` is from being of this kind; 0 if it is.
    fn distance(self, board: &Board) -> usize {
        match self {
            Self::Uniform => 0,
            Self::Long => LONG_GAME.saturating_sub(solve(board).moves().len()),
            Self::Bushy => BUSHY_TREE.saturating_sub(game_tree(board).count()),
            Self::AllEaten => Self::Score(Score::MAX).distance(board),
            Self::Score(score) => solve(board).score().abs_diff(score.get()) as usize,
        }
    }
}

/// An answer that a fresh board can have: any number from 1 to 136.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(u32);

impl Score {
    /// The sum of all sixteen fish.
    const MAX: Self = Self(136);

    /// The score, or `None` outside 1 to 136.
    #[must_use]
    pub const fn new(score: u32) -> Option<Self> {
        if score >= 1 && score <= Self::MAX.0 { Some(Self(score)) } else { None }
    }

    /// The number.
    #[must_use]
    pub const fn get(self) -> u32 {
        self.0
    }
}

/// An endless iterator of fresh boards of one kind.
///
/// The rarest kinds, scores near 136, take some ten thousand searches a board.
#[must_use]
pub fn boards(seed: u64, kind: Kind) -> Boards {
    Boards { climber: Climber::new(seed), kind }
}

/// The iterator from [`boards`]. It never ends.
#[derive(Clone, Debug)]
pub struct Boards {
    climber: Climber,
    kind: Kind,
}

impl Iterator for Boards {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        let distance = |board: &Board| self.kind.distance(board);
        loop {
            let start = self.climber.uniform();
            let board = self.climber.climb(start, PATIENCE, distance);
            if distance(&board) == 0 {
                return Some(board);
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}
