//! Every grid of every true game: after each bite, and after each fish's step.

use teen_shark::{Board, Event, FishId, Grid, Node};

use super::places::Places;
use crate::games::{Games, events};

pub struct Turn {
    pub node: Node,
    pub parent: Option<usize>,
    /// The bite, then each fish's step. Event `k` leads to step `k`, so step 0 is the bite alone.
    pub events: Vec<Event>,
    pub places: Vec<Places>,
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

    /// The fish whose move leads to `step`.
    pub fn mover(&self, step: usize) -> Option<FishId> {
        match self.events.get(step)? {
            Event::FishStep { id, .. } => Some(*id),
            _ => None,
        }
    }
}

pub struct Truth {
    /// Depth first, so the entry is turn 0.
    pub turns: Vec<Turn>,
    pub answer: u32,
}

impl Truth {
    pub fn of(board: &Board) -> Self {
        let Games { nodes, answer, .. } = Games::of(board);
        let turn = |(index, &node): (usize, &Node)| {
            let events = events(&node);
            let places = events.iter().map(|event| Places::of(event.grid())).collect();
            let parent = nodes[..index].iter().rposition(|other| other.depth() < node.depth());
            Turn { node, parent, events, places }
        };
        Self { turns: nodes.iter().enumerate().map(turn).collect(), answer }
    }

    pub fn grids(&self) -> Vec<Grid> {
        self.turns.iter().flat_map(|turn| &turn.events).map(|event| *event.grid()).collect()
    }

    /// The turns from the entry to `turn`.
    pub fn path(&self, turn: usize) -> Vec<usize> {
        let mut path: Vec<_> =
            std::iter::successors(Some(turn), |&at| self.turns[at].parent).collect();
        path.reverse();
        path
    }

    pub fn children(&self, turn: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.turns.len()).filter(move |&at| self.turns[at].parent == Some(turn))
    }
}
