//! Sixteen values of one variable, as they were read, and what they say of the fish.

use std::rc::Rc;

use teen_shark::{Cell, Direction, Fish, FishId, Grid};

use super::places::{Places, slot};

/// What a variable holds for one cell or one fish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Number(i16),
    Boolean(bool),
    /// A lone number where the others are records.
    Bare(i16),
    /// Two numbers where the others are not, or a place that is off the grid.
    Pair(i16, i16),
    /// No entry, `null` or an empty list.
    Nothing,
    Unread,
}

pub type Values = [Value; 16];

impl Value {
    pub fn number(self) -> Option<i16> {
        match self {
            Self::Number(number) => Some(number),
            Self::Boolean(truth) => Some(truth.into()),
            _ => None,
        }
    }
}

/// What the values mean. A `base` is what the program subtracts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Facet {
    /// The fish in each cell.
    Grid {
        base: i16,
    },
    /// The index of each fish's cell.
    Table,
    Directions {
        base: i16,
        by_cell: bool,
    },
    /// A fish lives as long as its value is this.
    Flags {
        alive: i16,
        by_cell: bool,
    },
}

impl Facet {
    pub const fn is_by_cell(self) -> bool {
        match self {
            Self::Grid { .. } => true,
            Self::Table => false,
            Self::Directions { by_cell, .. } | Self::Flags { by_cell, .. } => by_cell,
        }
    }

    pub const fn is_of_places(self) -> bool {
        matches!(self, Self::Grid { .. } | Self::Table)
    }

    pub const fn is_of_directions(self) -> bool {
        matches!(self, Self::Directions { .. })
    }
}

/// What the student calls a variable, and each of its sixteen entries.
pub struct Names {
    pub variable: String,
    pub entries: [String; 16],
}

#[derive(Clone)]
pub struct Reading {
    pub names: Rc<Names>,
    /// Copies, arguments and backups are read alike, and share this number.
    pub way: usize,
    pub facet: Facet,
    pub values: Values,
}

impl Reading {
    /// The slot of a fish that is in `cell`.
    pub fn slot(&self, id: FishId, cell: Cell) -> usize {
        if self.facet.is_by_cell() { cell.index() } else { slot(id) }
    }

    pub fn places(&self) -> Places {
        let byte =
            |at: usize, add: i16| u8::try_from(self.values[at].number()?.checked_add(add)?).ok();
        let pair = |at| match self.facet {
            Facet::Grid { base } => Some((FishId::new(byte(at, base)?)?, Cell::ALL[at])),
            Facet::Table => Some((FishId::ALL[at], byte(at, 0)?.try_into().ok()?)),
            _ => None,
        };
        (0..16).filter_map(pair).collect()
    }

    /// The fish's direction as the input counts it. It may be out of range.
    pub fn code(&self, id: FishId, cell: Cell) -> Option<i16> {
        let Facet::Directions { base, .. } = self.facet else { return None };
        self.values[self.slot(id, cell)].number()?.checked_add(base)
    }

    /// Some programs keep code 8 as 0, and some wrap a direction round only when they use it.
    pub fn faces(&self, id: FishId, cell: Cell, way: Direction) -> bool {
        self.code(id, cell).is_some_and(|code| code.rem_euclid(8) == i16::from(way.code() % 8))
    }

    pub fn is_true_of(&self, cell: Cell, fish: Fish) -> bool {
        match self.facet {
            Facet::Grid { base } => {
                self.values[cell.index()] == Value::Number(i16::from(fish.id.get()) - base)
            }
            Facet::Table => self.values[slot(fish.id)] == Value::Number(u8::from(cell).into()),
            Facet::Directions { .. } => self.faces(fish.id, cell, fish.direction),
            Facet::Flags { .. } => !self.marks_as_eaten(fish.id, cell),
        }
    }

    /// The living fish of `grid` of which it says something untrue. An eaten one may be left lying.
    pub fn errors(&self, grid: &Grid) -> Vec<FishId> {
        grid.fish().filter(|&(cell, fish)| !self.is_true_of(cell, fish)).map(|it| it.1.id).collect()
    }

    pub fn fits(&self, grid: &Grid) -> bool {
        grid.fish().all(|(cell, fish)| self.is_true_of(cell, fish))
    }

    pub fn marks_as_eaten(&self, id: FishId, cell: Cell) -> bool {
        match self.facet {
            Facet::Flags { alive, .. } => self.values[self.slot(id, cell)].number() != Some(alive),
            Facet::Directions { .. } => self.code(id, cell).is_none_or(|code| code < 1),
            Facet::Grid { .. } | Facet::Table => self.places().cells(id).is_empty(),
        }
    }

    pub fn slots_changed_since(&self, before: &Values) -> impl Iterator<Item = usize> {
        (0..16).filter(move |&at| self.values[at] != before[at])
    }
}
