//! The whole game tree of a board.

use teen_shark::{Board, SharkMove, eat, shark_moves, step_fish};

/// The position after a move that came from `shark_moves` or `solve`.
pub fn after(board: &Board, shark_move: SharkMove) -> Board {
    step_fish(&eat(board, shark_move).expect("the library's own moves are legal"))
}

/// One bite, and all that can follow it.
pub struct Node {
    pub bite: SharkMove,
    /// The sum eaten, with this fish.
    pub score: u32,
    pub children: Vec<Node>,
}

/// The trees of the shark's moves on `board`, nearest first.
pub fn grow(board: &Board, score: u32) -> Vec<Node> {
    let node = |bite: SharkMove| {
        let score = score + u32::from(bite.fish.id.get());
        Node { bite, score, children: grow(&after(board, bite), score) }
    };
    shark_moves(board).into_iter().map(node).collect()
}
