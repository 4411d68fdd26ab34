//! The search.

#![expect(
    clippy::inline_always,
    reason = "a level is one function, which `Position::recurse` makes"
)]

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::model::Board;
use crate::rules::{SharkMove, Undo, shark_moves};

/// The highest sum that the shark can still eat, and a game that reaches it.
///
/// It tries every game by make/unmake backtracking, from a fresh board or from
/// the middle of a game. It allocates nothing and cannot fail. With the feature
/// `simd` it uses vector instructions, and gives the same game.
///
/// ```
/// use teen_shark::{Board, solve};
///
/// let board: Board = "7 6 2 3 15 6 9 8   3 1 1 8 14 7 10 1 \
///                     6 1 13 6 4 3 11 4  16 1 8 7 5 2 12 2".parse()?;
///
/// let best = solve(&board);
/// let eaten: Vec<u8> = best.moves().iter().map(|bite| bite.fish.id.get()).collect();
/// assert_eq!((best.score(), eaten), (33, vec![7, 15, 11]));
/// # Ok::<(), teen_shark::ReadError>(())
/// ```
#[must_use]
pub fn solve(board: &Board) -> Solution {
    // Five boards in eight end at the first fish, too soon for vectors to pay.
    #[cfg(feature = "simd")]
    if !ends_at_the_entry(board) {
        return crate::simd::solve(board);
    }
    search(*board)
}

#[cfg(feature = "simd")]
fn ends_at_the_entry(board: &Board) -> bool {
    let cell = crate::Cell::ENTRY;
    board.shark().is_none() && SharkMove { cell, fish: board.grid().occupant(cell).0 }.faces_wall()
}

/// What the search needs of a position: the shark's moves, and a turn that can be taken back.
pub(crate) trait Position: Copy {
    type Undo;

    /// Nearest first.
    fn for_each_move(self, visit: impl FnMut(SharkMove));
    /// The bite, which must be legal, and then the fish's moves.
    fn make(&mut self, shark_move: SharkMove) -> Self::Undo;
    fn unmake(&mut self, undo: Self::Undo);
    /// [`Search::go_on_after`] as a function, compiled for the instructions that this form needs.
    fn recurse(search: &mut Search<Self>, shark_move: SharkMove);
}

#[inline(always)]
pub(crate) fn search(position: impl Position) -> Solution {
    let mut search = Search { position, game: Solution::EMPTY, best: Solution::EMPTY };
    search.try_every_move();
    search.best
}

pub(crate) struct Search<P> {
    pub(crate) position: P,
    /// The bites that led to `position`.
    game: Solution,
    best: Solution,
}

impl<P: Position> Search<P> {
    #[inline(always)]
    fn try_every_move(&mut self) {
        self.position.for_each_move(
            #[inline(always)]
            |shark_move| self.try_move(shark_move),
        );
    }

    #[inline(always)]
    fn try_move(&mut self, shark_move: SharkMove) {
        self.game.push(shark_move);
        // Nearer moves come first, so they keep a tie.
        if self.game.score > self.best.score {
            self.best = self.game;
        }
        // Facing the wall, the shark is done wherever the fish would go.
        if !shark_move.faces_wall() {
            P::recurse(self, shark_move);
        }
        self.game.pop(shark_move);
    }

    #[inline(always)]
    pub(crate) fn go_on_after(&mut self, shark_move: SharkMove) {
        let undo = self.position.make(shark_move);
        self.try_every_move();
        self.position.unmake(undo);
    }
}

impl Position for Board {
    type Undo = Undo;

    #[inline(always)]
    fn for_each_move(self, mut visit: impl FnMut(SharkMove)) {
        for &shark_move in &shark_moves(&self) {
            visit(shark_move);
        }
    }

    #[inline(always)]
    fn make(&mut self, shark_move: SharkMove) -> Undo {
        self.make_legal(shark_move)
    }

    #[inline(always)]
    fn unmake(&mut self, undo: Undo) {
        Self::unmake(self, undo);
    }

    #[inline(never)]
    fn recurse(search: &mut Search<Self>, shark_move: SharkMove) {
        search.go_on_after(shark_move);
    }
}

/// A best game, from [`solve`].
#[derive(Clone, Copy)]
pub struct Solution {
    /// Every move eats one of the sixteen fish.
    moves: [SharkMove; 16],
    len: u8,
    score: u8,
}

impl Solution {
    pub(crate) const EMPTY: Self = Self { moves: [SharkMove::FILLER; 16], len: 0, score: 0 };

    /// The sum of the fish eaten in [`moves`](Self::moves): the puzzle's answer.
    ///
    /// It is from 1 to 136 on a fresh board, and 0 where the game is over.
    #[must_use]
    #[inline]
    pub const fn score(&self) -> u32 {
        self.score as u32
    }

    /// The bites, in order. Between games of equal score, the one that first
    /// takes the nearer fish is chosen.
    #[must_use]
    #[inline]
    pub fn moves(&self) -> &[SharkMove] {
        &self.moves[..usize::from(self.len)]
    }

    /// Adds the bite of a fish that this game has not eaten yet.
    #[inline]
    pub(crate) fn push(&mut self, shark_move: SharkMove) {
        self.moves[usize::from(self.len)] = shark_move;
        self.len += 1;
        self.score += shark_move.fish.id.get();
    }

    #[inline]
    fn pop(&mut self, last: SharkMove) {
        self.len -= 1;
        self.score -= last.fish.id.get();
    }
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.moves() == other.moves()
    }
}

impl Eq for Solution {}

impl Hash for Solution {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.moves().hash(state);
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution")
            .field("score", &self.score)
            .field("moves", &self.moves())
            .finish_non_exhaustive()
    }
}
