//! All the games of a board.

use std::iter::{self, FusedIterator};

use crate::model::{Bitten, Board};
use crate::rules::{SharkMove, shark_moves, step_fish};

/// Every bite of every game from `board`, depth first and nearest first. It allocates nothing.
///
/// A node's parent is the last node before it that is one less deep.
///
/// ```
/// use teen_shark::{Board, game_tree};
///
/// let board = Board::SAMPLES[0];
///
/// let nodes: Vec<_> = game_tree(&board).map(|node| (node.depth(), node.score())).collect();
/// assert_eq!(nodes, [(1, 7), (2, 19), (3, 25), (2, 22), (3, 33), (2, 15)]);
/// ```
#[must_use = "iterators are lazy"]
pub fn game_tree(board: &Board) -> impl FusedIterator<Item = Node> + Clone + use<> {
    // The start, then the position after each of at most sixteen bites.
    let mut path = [Fork { board: *board, score: 0, moves_tried: 0 }; 17];
    let mut depth = 0;
    iter::from_fn(move || {
        loop {
            let Fork { board: before, score, moves_tried } = path[depth];
            let Some(&shark_move) = shark_moves(&before).get(moves_tried) else {
                depth = depth.checked_sub(1)?;
                continue;
            };
            path[depth].moves_tried += 1;
            depth += 1;
            let after = step_fish(&shark_move.bite(&before));
            let score = score + u32::from(shark_move.fish.id);
            path[depth] = Fork { board: after, score, moves_tried: 0 };
            return Some(Node { before, after, shark_move, depth, score });
        }
    })
    .fuse()
}

#[derive(Clone, Copy)]
struct Fork {
    board: Board,
    score: u32,
    moves_tried: usize,
}

/// One bite of one game, from [`game_tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    before: Board,
    after: Board,
    shark_move: SharkMove,
    depth: usize,
    score: u32,
}

impl Node {
    /// The number of bites in the game so far: 1 for the first.
    #[must_use]
    pub const fn depth(&self) -> usize {
        self.depth
    }

    /// The bite.
    #[must_use]
    pub const fn shark_move(&self) -> SharkMove {
        self.shark_move
    }

    /// The sum eaten so far, with this fish.
    #[must_use]
    pub const fn score(&self) -> u32 {
        self.score
    }

    /// The position before the bite.
    pub const fn before(&self) -> &Board {
        &self.before
    }

    /// The position after the bite, before the fish move.
    #[must_use]
    pub fn bitten(&self) -> Bitten {
        self.shark_move.bite(&self.before)
    }

    /// The position after the fish have moved.
    pub const fn after(&self) -> &Board {
        &self.after
    }

    /// Whether the game ends here, with no fish ahead once the fish have moved.
    #[must_use]
    pub fn is_leaf(&self) -> bool {
        shark_moves(&self.after).is_empty()
    }
}
