//! An accessor is one way to read sixteen numbers out of a value: one for each cell, or for each fish.

use std::array::from_fn;
use std::collections::BTreeSet;

use serde_json::Value;
use teen_shark::{Cell, Fish, Grid};

use super::limits::FEWEST_LEAVES;
use super::reading;

/// Indexes and field names, from a value down to a part of it.
pub type Path = Vec<String>;
pub type SlotValues = [Option<i16>; 16];

/// Where the slot of each cell or each fish is. A `base` is what the program subtracts.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Slots {
    /// `grid[row][col]`, perhaps inside a border, or as `grid[col][row]`.
    Grid { border: usize, is_transposed: bool },
    /// The input's rows of eight, of which this is the first or second number of each pair.
    Pairs(usize),
    /// The sixteen cells by a number from 0 or 1, or a list of the input's 32 numbers.
    Flat { stride: usize, first: usize },
    /// A dictionary with `(row, col)` for its keys.
    Keyed { border: usize },
    /// `table[fish]`.
    Table { base: usize },
    /// Records in any order, each with its fish's number.
    Records { id: Path, base: i16 },
}

/// What the number in a slot says.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Meaning {
    Fish { base: i16 },
    Direction { base: i16 },
    Row { border: i16 },
    Column { border: i16 },
    CellIndex,
}

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Accessor {
    pub slots: Slots,
    /// From a slot down to the number.
    pub field: Path,
    pub meaning: Meaning,
}

/// A boolean counts as 0 or 1.
fn number(value: &Value) -> Option<i16> {
    value.as_i64().or(value.as_bool().map(i64::from))?.try_into().ok()
}

pub fn follow<'a>(value: &'a Value, path: &[String]) -> Option<&'a Value> {
    path.iter().try_fold(value, |value, step| match value {
        Value::Array(items) => items.get(step.parse::<usize>().ok()?),
        _ => value.get(step),
    })
}

fn children(value: &Value) -> Vec<(String, &Value)> {
    match value {
        Value::Array(items) => (0_u32..).map(|at| at.to_string()).zip(items).collect(),
        Value::Object(fields) => fields.iter().map(|(name, field)| (name.clone(), field)).collect(),
        _ => Vec::new(),
    }
}

/// The value and its parts down to `depth`, as far as they are `wanted`.
pub fn parts(value: &Value, depth: usize, wanted: fn(&Value) -> bool) -> Vec<(Path, &Value)> {
    let mut found = vec![(Path::new(), value)];
    for (step, child) in children(value).into_iter().filter(|(_, it)| depth > 0 && wanted(it)) {
        for (mut path, part) in parts(child, depth - 1, wanted) {
            path.insert(0, step.clone());
            found.push((path, part));
        }
    }
    found
}

pub fn leaves(value: &Value) -> usize {
    match value {
        Value::Array(items) => items.iter().map(leaves).sum(),
        Value::Object(fields) => fields.values().map(leaves).sum(),
        _ => 1,
    }
}

/// The paths to the numbers in a few `slots`, since any one may be empty.
fn fields<'a>(slots: impl Iterator<Item = &'a Value>) -> BTreeSet<Path> {
    // What is as large as a grid is no cell and no fish.
    let slots =
        slots.filter(|slot| !slot.is_null() && leaves(slot) <= FEWEST_LEAVES).skip(1).step_by(3);
    let parts = slots.flat_map(|slot| parts(slot, 3, |_| true));
    parts.filter(|(_, part)| number(part).is_some()).map(|(path, _)| path).collect()
}

impl Slots {
    pub fn are_cells(&self) -> bool {
        !matches!(self, Self::Table { .. } | Self::Records { .. })
    }

    fn slot<'a>(&self, value: &'a Value, at: usize) -> Option<&'a Value> {
        match *self {
            // A shorter list has had a fish taken out, so its indexes are no longer the fish.
            Self::Table { base } if value.as_array().is_some_and(|it| it.len() + base < 17) => None,
            Self::Records { ref id, base } => value.as_array()?.iter().find(|record| {
                let fish = follow(record, id).and_then(number);
                fish.and_then(|fish| usize::try_from(fish.saturating_add(base)).ok())
                    == Some(at + 1)
            }),
            _ => follow(value, &self.indexes(at)),
        }
    }

    /// The indexes of a slot, as a program writes them.
    pub fn indexes(&self, at: usize) -> Path {
        let (row, col) = (at / 4, at % 4);
        let indexes = match *self {
            Self::Grid { border, is_transposed: false } => vec![row + border, col + border],
            Self::Grid { border, is_transposed: true } => vec![col + border, row + border],
            Self::Pairs(first) => vec![row, 2 * col + first],
            Self::Flat { stride, first } => vec![stride * at + first],
            Self::Keyed { border } => return vec![format!("{},{}", row + border, col + border)],
            Self::Table { base } => vec![at + 1 - base],
            Self::Records { .. } => return vec![format!("fish {}", at + 1)],
        };
        indexes.iter().map(usize::to_string).collect()
    }

    fn numbers(&self, value: &Value, field: &[String]) -> SlotValues {
        from_fn(|at| number(follow(self.slot(value, at)?, field)?))
    }

    fn all(value: &Value) -> Vec<Self> {
        let mut all = Vec::new();
        let ids =
            fields(value.as_array().filter(|it| it.len() >= FEWEST_LEAVES).into_iter().flatten());
        for n in 0..2_u8 {
            let border = n.into();
            all.extend([false, true].map(|is_transposed| Self::Grid { border, is_transposed }));
            all.extend([1, 2].map(|stride| Self::Flat { stride, first: border }));
            all.push(Self::Pairs(border));
            all.extend([Self::Keyed { border }, Self::Table { base: border }]);
            all.extend(ids.iter().map(|id| Self::Records { id: id.clone(), base: n.into() }));
        }
        all
    }
}

impl Meaning {
    fn expected(self, cell: Cell, fish: Fish) -> i16 {
        match self {
            Self::Fish { base } => i16::from(fish.id.get()) - base,
            Self::Direction { base } => i16::from(fish.direction.code()) - base,
            Self::Row { border } => i16::from(cell.row()) + border,
            Self::Column { border } => i16::from(cell.col()) + border,
            Self::CellIndex => u8::from(cell).into(),
        }
    }
}

impl Accessor {
    /// Every accessor of `value` that fits one of the `grids`.
    pub fn fitting(value: &Value, grids: &[Grid]) -> Vec<Self> {
        let mut accessors = Vec::new();
        for slots in Slots::all(value) {
            for field in fields((0..16).filter_map(|at| slots.slot(value, at))) {
                let numbers = slots.numbers(value, &field);
                if numbers.iter().flatten().count() <= 8 {
                    continue;
                }
                let meanings = (0..2).flat_map(|n| {
                    let by_fish = [Meaning::Row { border: n }, Meaning::Column { border: n }];
                    let own =
                        if slots.are_cells() { &[Meaning::Fish { base: n }][..] } else { &by_fish };
                    [own, &[Meaning::Direction { base: n }]].concat()
                });
                for meaning in meanings.chain((!slots.are_cells()).then_some(Meaning::CellIndex)) {
                    if grids.iter().any(|grid| fits(slots.are_cells(), meaning, &numbers, grid)) {
                        accessors.push(Self {
                            slots: slots.clone(),
                            field: field.clone(),
                            meaning,
                        });
                    }
                }
            }
        }
        accessors
    }

    pub fn read(&self, value: &Value) -> SlotValues {
        self.slots.numbers(value, &self.field)
    }

    /// What is in one slot, number or not.
    pub fn value(&self, value: &Value, at: usize) -> reading::Value {
        let Some(slot) = self.slots.slot(value, at) else { return reading::Value::Nothing };
        let entry = follow(slot, &self.field).unwrap_or(slot);
        let items: Vec<_> = entry.as_array().into_iter().flatten().map(number).collect();
        match (entry, number(entry), &items[..]) {
            (&Value::Bool(truth), ..) => reading::Value::Boolean(truth),
            (_, Some(it), _) if follow(slot, &self.field).is_some() => reading::Value::Number(it),
            (_, Some(it), _) => reading::Value::Bare(it),
            (Value::Null | Value::Array(_), _, []) => reading::Value::Nothing,
            (_, _, &[Some(one), Some(other)]) => reading::Value::Pair(one, other),
            _ => reading::Value::Unread,
        }
    }

    pub fn fits(&self, numbers: &SlotValues, grid: &Grid) -> bool {
        fits(self.slots.are_cells(), self.meaning, numbers, grid)
    }
}

/// Only living fish count, since programs mark the shark and empty cells in any way.
fn fits(by_cell: bool, meaning: Meaning, numbers: &SlotValues, grid: &Grid) -> bool {
    let is_right = |(cell, fish): (Cell, Fish)| {
        let number = numbers[if by_cell { cell.index() } else { usize::from(fish.id.get() - 1) }];
        let error = number.map(|number| number.saturating_sub(meaning.expected(cell, fish)));
        // Some keep code 8 as 0, and some wrap a direction only when they use it.
        error.is_some_and(|error| {
            error == 0 || (matches!(meaning, Meaning::Direction { .. }) && error % 8 == 0)
        })
    };
    match meaning {
        // Most of the numbers do not stand in their cells by chance, so a spoilt grid is known too.
        Meaning::Fish { .. } => grid.fish().filter(|&it| is_right(it)).count() > 8,
        _ => grid.fish().all(is_right),
    }
}
