//! Every grid of every true game: after each bite, and after each fish's step.

use teen_shark::{Board, Cell, Direction, Event, FishId, Grid, Node, game_tree};

use crate::games::events;

pub struct Turn {
    pub node: Node,
    /// The fish eaten so far, this turn's last.
    pub eaten: Vec<FishId>,
    /// After the bite, and then after each step. So steps are numbered from 1.
    pub grids: Vec<Grid>,
    steps: Vec<Step>,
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

impl Step {
    pub fn fish(self) -> Vec<FishId> {
        [self.id].into_iter().chain(self.displaced).collect()
    }

    pub const fn cells(self) -> [Cell; 2] {
        [self.from, self.to]
    }
}

impl Turn {
    pub fn prey(&self) -> FishId {
        self.node.shark_move().fish.id
    }

    pub fn shark(&self) -> Cell {
        self.node.shark_move().cell
    }

    pub fn last_step(&self) -> usize {
        self.steps.len()
    }

    pub fn step(&self, number: usize) -> Step {
        self.steps[number - 1]
    }

    pub fn grid(&self, step: usize) -> &Grid {
        &self.grids[step]
    }

    pub fn end(&self) -> &Grid {
        self.node.after().grid()
    }

    /// The cells that the shark faces.
    pub fn ahead(&self) -> impl Iterator<Item = Cell> {
        self.shark().ray(self.node.shark_move().fish.direction)
    }

    /// A shark that faces the wall, or has eaten all, is done whatever the fish do.
    pub fn needs_round(&self) -> bool {
        self.last_step() > 0 && self.ahead().next().is_some()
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
        let events = events(&node);
        let grids = events.iter().map(|event| *event.grid()).collect();
        Turn { grids, steps: events.iter().filter_map(step).collect(), eaten: eaten.clone(), node }
    };
    game_tree(board).map(turn).collect()
}

fn step(event: &Event) -> Option<Step> {
    let Event::FishStep { id, from, to, old_direction, new_direction, displaced, .. } = *event
    else {
        return None;
    };
    Some(Step {
        id,
        from,
        to,
        old_direction,
        new_direction,
        displaced: displaced.map(|fish| fish.id),
    })
}
