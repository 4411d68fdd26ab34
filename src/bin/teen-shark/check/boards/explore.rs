//! Boards chosen as a fuzzer chooses inputs: each shows something that none before it did.

use std::collections::HashSet;

use teen_shark::Board;

use super::{Dice, Feature, features};

/// After this many changes with nothing new, the exploration starts over.
const PATIENCE: u32 = 4000;

pub struct Explorer {
    dice: Dice,
    seen: HashSet<Feature>,
    /// For each feature seen, a board that has it.
    parents: Vec<(Feature, Board)>,
}

impl Explorer {
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice::new(seed), seen: HashSet::new(), parents: Vec::new() }
    }

    pub fn next_board(&mut self) -> Board {
        if !self.parents.is_empty() {
            for _ in 0..PATIENCE {
                let parent = self.dice.below(self.parents.len());
                let (feature, board) = self.parents[parent];
                let child = self.dice.climber.change(&board);
                let found = features(&child);
                // Parents drift while they keep their feature, so the boards do not all look alike.
                if found.contains(&feature) {
                    self.parents[parent].1 = child;
                }
                if self.adopt(child, found) {
                    return child;
                }
            }
        }
        self.seen.clear();
        self.parents.clear();
        let board = self.dice.uniform();
        self.adopt(board, features(&board));
        board
    }

    /// Whether any of the board's features is new.
    fn adopt(&mut self, board: Board, found: Vec<Feature>) -> bool {
        let before = self.parents.len();
        let new = found.into_iter().filter(|&feature| self.seen.insert(feature));
        self.parents.extend(new.map(|feature| (feature, board)));
        self.parents.len() > before
    }
}
