//! What the fold can find. A finding owns its data, and has decided the blame.

use teen_shark::{Cell, Direction, FishId, Grid, SharkMove};

use super::reading::{Facet, Reading, Value};
use super::snapshot::{Call, Site};
use super::store::State;
use super::truth::{Step, Turn};

pub enum Conclusion {
    Wrong(Box<Finding>),
    /// The fold reached the end of the run, and a best game was played.
    AllTrue {
        has_directions: bool,
    },
    /// It got as far as the turn that eats these.
    Stopped(Vec<FishId>, Obstacle),
    NoGrid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Limit,
    /// The run crashes or hangs between two rounds.
    Breakdown,
    /// The next round goes wrong, and no variable shows which fish was eaten before it.
    HiddenBite,
    /// The best game ends with a bite that no variable has to show.
    LastBiteUnseen,
    /// A variable holds the board, but the game is not played in it.
    NothingMoves,
}

pub struct Finding {
    pub fault: Fault,
    /// Up to there.
    pub eaten: Vec<FishId>,
    pub before: Grid,
    pub right: Grid,
    pub yours: Option<Observed>,
    /// What is pointed at, in words and with brackets.
    pub differences: Vec<Difference>,
    pub blame: Blame,
}

pub enum Fault {
    /// The grid is wrong before any fish has moved.
    Entry,
    Step(Step, Seen),
    /// An eaten fish takes a step.
    EatenMoves(FishId),
    /// After the bite of this fish, if that is known, the grid is wrong.
    Bite(Option<FishId>),
    NotAhead(FishId),
    EmptyCell(Cell),
    /// The fish move again with no bite in between.
    NoBite,
    /// The bite is made in the variable `bitten`, and the fish move in another.
    StillThere {
        prey: FishId,
        bitten: String,
        moves: bool,
    },
    /// The turn that eats this fish is played more often than there are fish.
    Repeated(FishId),
    /// The search goes on from the grid as it was before the fish moved.
    RoundLost,
    /// `fish` turns away from the shark's old `cell`, which still has the shark's mark.
    SharkMarkLeft {
        prey: FishId,
        cell: Cell,
        fish: FishId,
    },
    NotPutBack {
        branch: FishId,
        leftover: Option<Leftover>,
    },
    NeverTried {
        bite: SharkMove,
        best: Vec<FishId>,
    },
}

/// What a fish does in place of its step.
pub enum Seen {
    /// The differences say.
    Differences,
    /// The grid by cell, which has this name, is right, and the table by fish is not.
    StaleTable(String),
    Stays,
    /// No fish moves in the whole run.
    NoFishMoves,
    /// It has not moved when the run ends or hangs.
    Breakdown,
    OthersMoveFirst,
    /// It takes its step, and then another.
    MovesAgain,
    /// It may have stayed and been pushed, or have gone the wrong way.
    NeverArrives,
}

/// An entry that differs at the shark's next choice from what it was at the first.
pub struct Leftover {
    pub entry: String,
    pub was: Value,
    pub is: Value,
}

#[derive(Default)]
pub struct Blame {
    pub function: Option<String>,
    /// Of the stores that lie between "before" and "yours".
    pub lines: Vec<usize>,
    /// If that function has no loop, the call that it carries out.
    pub caller: Option<Call>,
}

/// The program's own grid: the values of one moment, and nothing else.
pub struct Observed {
    pub places: Reading,
    pub directions: Option<Reading>,
}

pub enum Difference {
    /// In no cell, in another, or in several.
    Place {
        id: FishId,
        cells: Vec<Cell>,
        right: Cell,
    },
    Direction {
        id: FishId,
        cell: Cell,
        right: Direction,
    },
}

impl Blame {
    /// The stores' last function, and its lines among them.
    pub fn of<'s>(sites: impl DoubleEndedIterator<Item = &'s Site> + Clone) -> Self {
        let Some(last) = sites.clone().next_back() else { return Self::default() };
        let function = last.call().map(|call| call.function.clone());
        let calls =
            sites.filter_map(Site::call).filter(|call| Some(&call.function) == function.as_ref());
        let mut lines: Vec<_> = calls.map(|call| call.line).collect();
        lines.sort_unstable();
        lines.dedup();
        Self {
            function,
            lines,
            caller: last.decider().filter(|&it| Some(it) != last.call()).cloned(),
        }
    }

    pub fn on_function(function: Option<&str>) -> Self {
        Self { function: function.map(str::to_owned), ..Self::default() }
    }
}

impl Observed {
    /// With the directions that are nearest to those of `right`.
    pub fn of(places: &Reading, state: &State, right: &Grid) -> Self {
        // Directions by cell belong to the cells of the lead, and to no other places.
        let goes_with = |it: &&Reading| !it.facet.is_by_cell() || places.way == state.lead.way;
        let directions =
            state.directions().filter(goes_with).min_by_key(|it| it.errors(right).len());
        Self { places: places.clone(), directions: directions.cloned() }
    }

    /// In places or, if there are none, in directions.
    pub fn differences(&self, right: &Grid) -> Vec<Difference> {
        let places = self.places.places();
        let misplaced = right.fish().filter(|&(cell, fish)| places.cells(fish.id) != [cell]);
        let misplaced: Vec<_> = misplaced
            .map(|(right, fish)| Difference::Place {
                id: fish.id,
                cells: places.cells(fish.id),
                right,
            })
            .collect();
        let Some(directions) = self.directions.as_ref().filter(|_| misplaced.is_empty()) else {
            return misplaced;
        };
        let misdirected = right.fish().filter(|&(cell, fish)| !directions.is_true_of(cell, fish));
        misdirected
            .map(|(cell, fish)| Difference::Direction { id: fish.id, cell, right: fish.direction })
            .collect()
    }

    pub fn is_table(&self) -> bool {
        self.places.facet == Facet::Table
    }
}

impl Difference {
    pub const fn fish(&self) -> FishId {
        match self {
            Self::Place { id, .. } | Self::Direction { id, .. } => *id,
        }
    }
}

impl Finding {
    /// It shows the lead of `state`, with all that differs from `right`.
    pub fn new(fault: Fault, eaten: &[FishId], [before, right]: [&Grid; 2], state: &State) -> Self {
        let finding = Self::unseen(fault, eaten, [before, right]);
        finding.showing(Observed::of(&state.lead, state, right))
    }

    pub fn unseen(fault: Fault, eaten: &[FishId], [&before, &right]: [&Grid; 2]) -> Self {
        let (eaten, blame) = (eaten.to_vec(), Blame::default());
        Self { fault, eaten, before, right, yours: None, differences: Vec::new(), blame }
    }

    pub fn of_entry(entry: &Turn, state: &State) -> Self {
        Self::new(Fault::Entry, &[], [entry.node.before().grid(), entry.grid(0)], state)
    }

    pub fn of_step(turn: &Turn, number: usize, seen: Seen, state: &State) -> Self {
        let grids = [turn.grid(number - 1), turn.grid(number)];
        Self::new(Fault::Step(turn.step(number), seen), &turn.eaten, grids, state)
    }

    pub fn showing(self, yours: Observed) -> Self {
        Self { differences: yours.differences(&self.right), yours: Some(yours), ..self }
    }

    /// It points at no other fish.
    pub fn only(mut self, fish: &[FishId]) -> Self {
        self.differences.retain(|difference| fish.contains(&difference.fish()));
        self
    }

    pub fn blaming(self, blame: Blame) -> Self {
        Self { blame, ..self }
    }
}

impl From<Finding> for Conclusion {
    fn from(finding: Finding) -> Self {
        Self::Wrong(Box::new(finding))
    }
}
