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

mod dealer;

use dealer::Dealer;

use crate::{Board, shark_moves, solve};

const LONG_GAME: usize = 12;
const BUSHY_TREE: usize = 100;
/// A climb that has not improved in this many changes starts again.
const PATIENCE: u32 = 500;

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
            Self::Bushy => BUSHY_TREE.saturating_sub(bites_in_tree(&mut { *board })),
            Self::AllEaten => Self::Score(Score::MAX).distance(board),
            Self::Score(score) => solve(board).score().abs_diff(score.get()) as usize,
        }
    }
}

fn bites_in_tree(board: &mut Board) -> usize {
    let mut bites = 0;
    for shark_move in shark_moves(board) {
        let undo = board.make_legal(shark_move);
        bites += 1 + bites_in_tree(board);
        board.unmake(undo);
    }
    bites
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
    Boards { dealer: Dealer::new(seed), kind }
}

/// The iterator from [`boards`]. It never ends.
#[derive(Clone, Debug)]
pub struct Boards {
    dealer: Dealer,
    kind: Kind,
}

impl Boards {
    /// From a uniform board, keeps each small change that is no worse.
    fn climb(&mut self) -> Option<Board> {
        let mut board = self.dealer.uniform();
        let mut distance = self.kind.distance(&board);
        let mut patience = PATIENCE;
        while distance > 0 {
            patience = patience.checked_sub(1)?;
            let changed = self.dealer.change(board);
            let new_distance = self.kind.distance(&changed);
            if new_distance < distance {
                patience = PATIENCE;
            }
            if new_distance <= distance {
                (board, distance) = (changed, new_distance);
            }
        }
        Some(board)
    }
}

impl Iterator for Boards {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        std::iter::repeat_with(|| self.climb()).flatten().next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}
