//! What the comparison can find.

use teen_shark::{Fish, FishId, Grid};

use super::film::{Moment, Seen};
use super::places::{Marks, Places};

/// The program's own grid.
#[derive(Clone, Copy)]
pub struct Yours<'a> {
    pub variable: &'a str,
    pub places: Places,
    pub directions: Option<Marks>,
    pub function: &'a str,
    /// The line that made it so.
    pub line: Option<u32>,
}

impl<'a> Yours<'a> {
    pub fn new(seen: &Seen<'a, Places>, moment: &Moment<'a>) -> Self {
        Self {
            variable: seen.variable.name,
            places: seen.value,
            directions: None,
            function: &moment.snapshot.function,
            line: moment.snapshot.line,
        }
    }

    /// With the directions, of all that are in sight in `moments`, that are most like `right`.
    pub fn facing_most_like(self, right: &Grid, moments: &[Moment<'a>]) -> Self {
        let errors = |marks: &Marks| {
            let is_wrong = |fish: Fish| {
                self.places
                    .cells(fish.id)
                    .any(|cell| marks.direction(fish.id, cell) != Some(fish.direction))
            };
            right.fish().filter(|&(_, fish)| is_wrong(fish)).count()
        };
        let in_sight = moments.iter().flat_map(|moment| &moment.directions).map(|seen| seen.value);
        Self { directions: in_sight.min_by_key(errors), ..self }
    }
}

/// Turns are indexes into the `Truth`.
pub enum Finding<'a> {
    /// The move that should lead to `step`.
    FishStep { turn: usize, step: usize, yours: Yours<'a> },
    /// The cells are wrong after a bite that follows the turn `after`.
    Bite { after: usize, turn: Option<usize>, yours: Yours<'a> },
    /// The fish was not ahead of the shark.
    NotAhead { after: usize, prey: FishId, yours: Yours<'a> },
    /// The fish move again with no bite in between.
    NoBite { after: usize, yours: Yours<'a> },
    /// The grid is not that of the turn `after` again, when `branch` has been played.
    NotPutBack { after: usize, branch: usize, yours: Yours<'a> },
    /// The best game, which ends at the turn `best`, needs `turn`.
    NeverTried { turn: usize, best: usize, is_bitten: bool },
}

/// A direction that was turned past the last code and stored so, as the program has it.
pub struct Unwrapped<'a> {
    pub variable: &'a str,
    pub number: i64,
}

pub enum Conclusion<'a> {
    Wrong(Box<Finding<'a>>),
    /// Every grid is true, and a best game was played.
    AllTrue {
        with_directions: bool,
    },
    /// Nothing wrong was seen, but not everything was.
    Unproven,
    NoGrid,
}
