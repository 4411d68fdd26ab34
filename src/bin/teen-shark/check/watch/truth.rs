//! Every grid of every true game: after each bite, and after each fish's step.

use teen_shark::{Board, Event, FishId, Grid, Node, game_tree};

use crate::games::events;

pub struct Turn {
    pub node: Node,
    /// The fish eaten so far, this turn's last.
    pub eaten: Vec<FishId>,
    /// The bite, then each fish's step. Event `k` leads to step `k`, so step 0 is the bite alone.
    pub events: Vec<Event>,
}

impl Turn {
    pub fn prey(&self) -> FishId {
        self.node.shark_move().fish.id
    }

    pub fn last_step(&self) -> usize {
        self.events.len() - 1
    }

    pub fn grid(&self, step: usize) -> &Grid {
        self.events[step].grid()
    }

    pub fn end(&self) -> &Grid {
        self.node.after().grid()
    }

    /// The fish whose move leads to `step`.
    pub fn mover(&self, step: usize) -> Option<FishId> {
        match self.events.get(step)? {
            Event::FishStep { id, .. } => Some(*id),
            _ => None,
        }
    }

    /// A shark that faces the wall, or has eaten all, is done whatever the fish do.
    pub fn needs_round(&self) -> bool {
        let bite = self.node.shark_move();
        self.last_step() > 0 && bite.cell.neighbor(bite.fish.direction).is_some()
    }

    pub fn is(&self, other: &Self) -> bool {
        self.eaten == other.eaten
    }

    pub fn is_child_of(&self, parent: &Self) -> bool {
        self.eaten[..self.eaten.len() - 1] == parent.eaten
    }
}

/// The turns come depth first, so the entry is the first.
pub fn turns(board: &Board) -> Vec<Turn> {
    let mut eaten = Vec::new();
    let turn = |node: Node| {
        eaten.truncate(node.depth() - 1);
        eaten.push(node.shark_move().fish.id);
        Turn { events: events(&node), eaten: eaten.clone(), node }
    };
    game_tree(board).map(turn).collect()
}
