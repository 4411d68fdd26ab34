//! The whole game tree of a board.

use std::iter::successors;

use teen_shark::{Board, Cell, Direction, Fish, SharkMove, eat, shark_moves, solve, step_fish};

/// The position after a move that came from `shark_moves` or `solve`.
pub fn after(board: &Board, shark_move: SharkMove) -> Board {
    step_fish(&eat(board, shark_move).expect("the library's own moves are legal"))
}

/// The cells from `cell` to the edge, without `cell` itself.
pub fn line(cell: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
    successors(cell.neighbor(direction), move |cell| cell.neighbor(direction))
}

/// One bite of one game.
pub struct Node {
    pub before: Board,
    pub bite: SharkMove,
    /// Once the fish have moved.
    pub after: Board,
    /// The number of bites in the game, with this one.
    pub depth: usize,
    /// The sum eaten, with this fish.
    pub score: u32,
    /// Whether it is in the game that `solve` gives.
    pub is_best: bool,
}

impl Node {
    /// The cells that the shark passes over on its way to the bite.
    pub fn passed(&self) -> impl Iterator<Item = Cell> {
        let ahead =
            self.before.shark().into_iter().flat_map(|shark| line(shark.cell, shark.direction));
        ahead.take_while(|&cell| cell != self.bite.cell)
    }

    pub fn empty_cells_passed(&self) -> usize {
        self.passed().filter(|&cell| self.before.fish_at(cell).is_none()).count()
    }

    /// The number of cells between the shark and the wall after the bite.
    pub fn cells_ahead(&self) -> usize {
        line(self.bite.cell, self.bite.fish.direction).count()
    }

    /// Each fish's direction before it moves, and the fish afterwards.
    pub fn fish_turns(&self) -> impl Iterator<Item = (Direction, Fish)> {
        let before = self.before.fish().filter(|&(_, fish)| fish != self.bite.fish);
        before.zip(self.after.fish()).map(|((_, old), (_, new))| (old.direction, new))
    }
}

pub struct Tree {
    /// Depth first, nearest move first.
    pub nodes: Vec<Node>,
    pub answer: u32,
}

impl Tree {
    pub fn of(board: &Board) -> Self {
        let best = solve(board);
        let mut tree = Self { nodes: Vec::new(), answer: best.score() };
        tree.grow(board, 1, 0, best.moves());
        tree
    }

    /// `best` is the rest of the best game, if it goes this way.
    fn grow(&mut self, board: &Board, depth: usize, score: u32, best: &[SharkMove]) {
        for bite in shark_moves(board) {
            let (after, score) = (after(board, bite), score + u32::from(bite.fish.id.get()));
            let rest = best.strip_prefix(&[bite]);
            self.nodes.push(Node {
                before: *board,
                bite,
                after,
                depth,
                score,
                is_best: rest.is_some(),
            });
            self.grow(&after, depth + 1, score, rest.unwrap_or_default());
        }
    }

    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// The number of bites in the longest game.
    pub fn depth(&self) -> usize {
        self.nodes.iter().map(|node| node.depth).max().unwrap_or(0)
    }

    pub fn best_game(&self) -> impl DoubleEndedIterator<Item = &Node> {
        self.nodes.iter().filter(|node| node.is_best)
    }
}
