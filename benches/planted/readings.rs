//! The measure's own reading of a recording. It shares no code with `check`: it tries every way to
//! take sixteen numbers out of a value, and the right program shows which of them mean something.

use std::array::from_fn;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde_json::Value;
use teen_shark::{FishId, Grid};

/// A number for each cell, or for each fish.
pub type Numbers = [Option<i64>; 16];
pub type Times = BTreeSet<usize>;

/// One way to read a value: where the slots are, and which number of a slot.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Way {
    pub by_cell: bool,
    slots: usize,
    /// A hash of the keys that lead to the number.
    field: u64,
}

/// What a way of reading says of the fish, with what is added to say it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Says {
    /// Each living fish is in its cell, and in no other.
    Number(i64),
    /// The same, and no eaten fish is left lying.
    OnlyTheLiving(i64),
    Direction(i64),
    Row(i64),
    Column(i64),
    /// The living fish have this value, and no others do.
    Alive(i64),
}

pub type Fact = (Way, Says);

pub struct Recording {
    snapshots: Vec<Value>,
    /// Everything that can be read, with the snapshots in which it can.
    pub readings: HashMap<(Way, Numbers), Times>,
}

impl Recording {
    pub fn of(log: &str) -> Self {
        let lines = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        let snapshots: Vec<_> = lines.collect();
        let mut times: HashMap<_, Vec<usize>> = HashMap::new();
        for (time, snapshot) in snapshots.iter().enumerate() {
            for value in ["globals", "locals"].into_iter().flat_map(|it| children(&snapshot[it])) {
                times.entry(value).or_default().push(time);
            }
        }
        let mut readings: HashMap<_, Times> = HashMap::new();
        for (value, times) in times {
            read(value, &mut |way, numbers| {
                readings.entry((way, numbers)).or_default().extend(&times);
            });
        }
        Self { snapshots, readings }
    }

    pub fn len(&self) -> usize {
        self.snapshots.len()
    }

    /// The first snapshot that differs in `other`. Globals that never change here are no state.
    pub fn parting_from(&self, other: &Self) -> usize {
        let mut first_values = HashMap::new();
        let globals = self.snapshots.iter().filter_map(|it| it["globals"].as_object()).flatten();
        let changing =
            globals.filter(|&(name, value)| *first_values.entry(name).or_insert(value) != value);
        let changing: HashSet<_> = changing.map(|(name, _)| name).collect();
        let is_same = |(one, other): &(&Value, &Value)| {
            one["locals"] == other["locals"]
                && changing.iter().all(|&name| one["globals"][name] == other["globals"][name])
        };
        self.snapshots.iter().zip(&other.snapshots).take_while(is_same).count()
    }

    /// The line of the store that a snapshot shows.
    pub fn line(&self, time: usize) -> Option<&Value> {
        self.snapshots.get(time)?["ran"].as_array()?.last()
    }

    /// What `way` reads, with the snapshots in which it does.
    pub fn read_by(&self, way: Way) -> impl Iterator<Item = (&Numbers, &Times)> {
        self.readings.iter().filter(move |it| it.0.0 == way).map(|(key, times)| (&key.1, times))
    }

    /// When `fact` is true of `grid`.
    pub fn times(&self, (way, says): Fact, grid: &Grid) -> Times {
        let true_ones = self.read_by(way).filter(|(numbers, _)| says.holds(way, numbers, grid));
        true_ones.flat_map(|(_, times)| times).copied().collect()
    }

    /// Each statement about all the fish of `grid` that is ever true.
    pub fn facts(&self, grid: &Grid) -> HashSet<Fact> {
        let mut facts = HashSet::new();
        for &(way, numbers) in self.readings.keys() {
            let kinds: &[fn(i64) -> Says] = if way.by_cell {
                &[Says::Number, Says::OnlyTheLiving, Says::Direction]
            } else {
                &[Says::Row, Says::Column, Says::Direction, Says::Alive]
            };
            let all = kinds.iter().flat_map(|kind| [-1, 0, 1].map(kind));
            facts
                .extend(all.filter(|says| says.holds(way, &numbers, grid)).map(|says| (way, says)));
        }
        facts
    }
}

impl Says {
    fn holds(self, way: Way, numbers: &Numbers, grid: &Grid) -> bool {
        let is_true_of_each = grid.fish().all(|(cell, fish)| {
            let slot = if way.by_cell { cell.index() } else { usize::from(fish.id.get() - 1) };
            numbers[slot].is_some_and(|number| match self {
                Self::Number(add) | Self::OnlyTheLiving(add) => {
                    number + add == i64::from(fish.id.get())
                }
                Self::Direction(add) => (number + add - i64::from(fish.direction.code())) % 8 == 0,
                Self::Row(add) => number + add == i64::from(cell.row()),
                Self::Column(add) => number + add == i64::from(cell.col()),
                Self::Alive(value) => number == value,
            })
        });
        let fish = |add| numbers.iter().filter_map(move |&number| fish_id(number, add));
        is_true_of_each
            && grid.fish().count()
                == match self {
                    Self::Number(add) => fish(add).filter(|&id| grid.cell_of(id).is_some()).count(),
                    Self::OnlyTheLiving(add) => fish(add).count(),
                    Self::Alive(value) => numbers.iter().filter(|&&it| it == Some(value)).count(),
                    _ => return true,
                }
    }

    pub const fn is_of_places(self) -> bool {
        matches!(self, Self::Number(_) | Self::Row(_) | Self::Column(_))
    }
}

pub fn fish_id(number: Option<i64>, add: i64) -> Option<FishId> {
    FishId::new((number? + add).try_into().ok()?)
}

fn children(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().collect(),
        Value::Object(fields) => fields.values().collect(),
        _ => Vec::new(),
    }
}

/// Each with its field.
fn leaves(value: &Value) -> Vec<(u64, Option<i64>)> {
    let under = |key: String, part| {
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        leaves(part).into_iter().map(move |(field, leaf)| (hasher.hash_one((&key, field)), leaf))
    };
    match value {
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(at, it)| under(at.to_string(), it)).collect()
        }
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, it)| under(key.clone(), it)).collect()
        }
        _ => vec![(0, value.as_i64().or(value.as_bool().map(i64::from)))],
    }
}

fn item(value: &Value, index: usize) -> Option<&Value> {
    value.get(index).or_else(|| value.get(index.to_string()))
}

fn read(value: &Value, found: &mut impl FnMut(Way, Numbers)) {
    let cell = |row: usize, col: usize| {
        value.get(format!("{row},{col}")).or_else(|| item(item(value, row)?, col))
    };
    for slots in 0..9 {
        let in_slots: [_; 16] = from_fn(|at| {
            let (row, col) = (at / 4, at % 4);
            let slot = match slots {
                0 | 1 => cell(row + slots, col + slots),
                2 | 3 => cell(row, 2 * col + slots - 2),
                4 | 5 => cell(col + slots - 4, row + slots - 4),
                6 | 7 => item(value, at),
                _ => item(value, at + 1),
            };
            slot.map(leaves).filter(|leaves| leaves.len() < 8).unwrap_or_default()
        });
        let fields: HashSet<_> = in_slots.iter().flatten().map(|leaf| leaf.0).collect();
        for field in fields {
            let numbers = from_fn(|at| in_slots[at].iter().find(|leaf| leaf.0 == field)?.1);
            found(Way { by_cell: slots < 7, slots, field }, numbers);
        }
    }
    for part in children(value).into_iter().filter(|part| leaves(part).len() >= 15) {
        read(part, found);
    }
}
