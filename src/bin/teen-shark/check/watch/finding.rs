//! What the comparison can find.

use std::collections::BTreeSet;

use teen_shark::{Cell, FishId};

use super::timeline::{ObservedGrid, View};
use super::truth::Turn;

pub struct Finding<'a> {
    /// The turn in which a step goes wrong, or after which the shark's choice does.
    pub turn: &'a Turn,
    pub fault: Fault<'a>,
    pub yours: Option<ObservedGrid<'a>>,
    pub function: Option<&'a str>,
    /// The lines of the stores that lie between "before" and "yours".
    pub lines: BTreeSet<usize>,
}

pub enum Fault<'a> {
    /// The grid is wrong before any fish has moved.
    Entry,
    /// The move that should lead to `step`. If the run `is_idle`, no fish moves in all of it.
    FishStep {
        step: usize,
        is_idle: bool,
    },
    /// The fish take `step` rightly, but a second record of their places does not.
    TableEntry {
        step: usize,
    },
    /// After the bite of `next`, if that is known, the grid is wrong.
    Bite {
        next: Option<&'a Turn>,
    },
    NotAhead {
        prey: FishId,
    },
    /// The fish move again with no bite in between.
    NoBite,
    /// The turn `next` is played more often than there are fish.
    Repeated {
        next: &'a Turn,
    },
    /// The search goes on from the grid as it was before the fish moved.
    RoundLost,
    /// In `next`, a fish turns away from an empty `cell` that has the value of the shark's.
    SharkMarkLeft {
        next: &'a Turn,
        cell: Cell,
        fish: FishId,
    },
    NotPutBack {
        branch: &'a Turn,
        leftover: Option<Box<Leftover<'a>>>,
    },
    /// The game that ends with `best` needs `next`.
    NeverTried {
        next: &'a Turn,
        best: &'a Turn,
    },
}

/// An entry that marks a living fish as eaten.
#[derive(Clone, Copy)]
pub struct Leftover<'a> {
    pub slot: usize,
    pub at_first_choice: View<'a>,
    pub now: View<'a>,
}

pub enum Conclusion<'a> {
    Wrong(Box<Finding<'a>>),
    /// The walk reached the end of the run, and a best game was played.
    AllTrue,
    /// The walk stopped after this turn, if after any.
    Stopped(Option<&'a Turn>, Obstacle),
    NoGrid,
}

#[derive(Clone, Copy)]
pub enum Obstacle {
    Limit,
    /// The run crashes or hangs between two rounds.
    Breakdown,
    /// The next round goes wrong, and no variable shows which fish was eaten before it.
    HiddenBite,
    /// No round follows a last bite of the best game, and none need.
    LastBiteUnseen,
}

impl<'a> From<Finding<'a>> for Conclusion<'a> {
    fn from(finding: Finding<'a>) -> Self {
        Self::Wrong(Box::new(finding))
    }
}
