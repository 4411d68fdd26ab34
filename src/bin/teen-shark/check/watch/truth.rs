//! Every grid of every true game: after each bite, and after each fish's step.

use teen_shark::{Board, Cell, Direction, Event, FishId, Grid, Node, game_tree};

use crate::games::events;

pub struct Turn {
    pub node: Node,
    /// The index of the turn before. The shark's entry has none.
    pub parent: Option<usize>,
    /// The fish eaten so far, this turn's last.
    pub eaten: Vec<FishId>,
    /// After the bite, and then after each step.
    pub grids: Vec<Grid>,
    /// Each leads from the grid of its index to the next.
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub id: FishId,
    pub from: Cell,
    pub to: Cell,
    pub old_direction: Direction,
    pub new_direction: Direction,
    pub displaced: Option<FishId>,
}

impl Turn {
    pub fn prey(&self) -> FishId {
        self.node.shark_move().fish.id
    }

    pub fn shark(&self) -> Cell {
        self.node.shark_move().cell
    }

    pub fn end(&self) -> &Grid {
        self.node.after().grid()
    }

    /// A shark that faces the wall, or has eaten all, is done whatever the fish do.
    pub fn needs_round(&self) -> bool {
        let ahead = self.shark().neighbor(self.node.shark_move().fish.direction);
        ahead.is_some() && !self.steps.is_empty()
    }
}

/// The turns come depth first, so the entry is the first.
pub fn turns(board: &Board) -> Vec<Turn> {
    let mut turns: Vec<Turn> = Vec::new();
    for node in game_tree(board) {
        let parent = turns.iter().rposition(|turn| turn.node.depth() < node.depth());
        let mut eaten = parent.map_or_else(Vec::new, |at| turns[at].eaten.clone());
        eaten.push(node.shark_move().fish.id);
        let events = events(&node);
        let grids = events.iter().map(|event| *event.grid()).collect();
        let steps = events.iter().filter_map(step).collect();
        turns.push(Turn { node, parent, eaten, grids, steps });
    }
    turns
}

fn step(event: &Event) -> Option<Step> {
    let Event::FishStep { id, from, to, old_direction, new_direction, displaced, .. } = *event
    else {
        return None;
    };
    let displaced = displaced.map(|fish| fish.id);
    Some(Step { id, from, to, old_direction, new_direction, displaced })
}
