//! The measure's own reading of a recording. It shares no code with `check`: it tries every way to
//! take sixteen numbers out of a value, and the right program shows which of them mean something.

use std::array::from_fn;
use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::Value;
use teen_shark::{Board, Event, Grid, Node, game_tree, replay};

/// A number for each cell, or for each fish.
pub type Numbers = [Option<i64>; 16];

/// One way to read a value: where the slots are, and which number of a slot.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Way {
    pub by_cell: bool,
    slots: usize,
    field: usize,
}

/// What a way of reading says of a fish, with what is added to say it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Says {
    Number(i64),
    Direction(i64),
    Row(i64),
    Column(i64),
}

pub struct Recording {
    snapshots: Vec<Value>,
    /// Everything that can be read, with the snapshots in which it can.
    pub readings: HashMap<(Way, Numbers), Vec<usize>>,
}

/// The true grid after one fish's step.
pub struct Step {
    pub eaten: Vec<u8>,
    pub fish: u8,
    pub grid: Grid,
}

impl Recording {
    pub fn of(log: &str) -> Self {
        let lines = log.lines().map_while(|line| serde_json::from_str::<Value>(line).ok());
        let snapshots: Vec<_> = lines.collect();
        let mut times: HashMap<_, Vec<usize>> = HashMap::new();
        for (time, snapshot) in snapshots.iter().enumerate() {
            for value in ["globals", "locals"].into_iter().flat_map(|it| children(&snapshot[it])) {
                times.entry(value).or_default().push(time);
            }
        }
        let mut readings: HashMap<_, Vec<usize>> = HashMap::new();
        for (value, times) in times {
            read(value, &mut |way, numbers| {
                readings.entry((way, numbers)).or_default().extend(&times);
            });
        }
        Self { snapshots, readings }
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

    /// Each true statement that it makes about all the fish of `grid`, and when it does.
    pub fn facts(&self, grid: &Grid) -> HashMap<(Way, Says), BTreeSet<usize>> {
        let mut facts: HashMap<_, BTreeSet<_>> = HashMap::new();
        for (&(way, numbers), times) in &self.readings {
            let kinds: &[fn(i64) -> Says] = if way.by_cell {
                &[Says::Number, Says::Direction]
            } else {
                &[Says::Row, Says::Column, Says::Direction]
            };
            for says in kinds.iter().flat_map(|kind| [-1, 0, 1].map(kind)) {
                if says.holds(way, &numbers, grid) {
                    facts.entry((way, says)).or_default().extend(times);
                }
            }
        }
        facts
    }
}

impl Says {
    fn holds(self, way: Way, numbers: &Numbers, grid: &Grid) -> bool {
        grid.fish().all(|(cell, fish)| {
            let slot = if way.by_cell { cell.index() } else { usize::from(fish.id.get() - 1) };
            numbers[slot].is_some_and(|number| match self {
                Self::Number(add) => number + add == i64::from(fish.id.get()),
                Self::Direction(add) => (number + add - i64::from(fish.direction.code())) % 8 == 0,
                Self::Row(add) => number + add == i64::from(cell.row()),
                Self::Column(add) => number + add == i64::from(cell.col()),
            })
        })
    }
}

/// Every fish's step in every game, depth first.
pub fn steps(board: &Board) -> Vec<Step> {
    let (mut steps, mut eaten) = (Vec::new(), Vec::new());
    let events = |node: &Node| replay(node.before(), &[node.shark_move()]).expect("a legal move");
    for node in game_tree(board) {
        eaten.truncate(node.depth() - 1);
        eaten.push(node.shark_move().fish.id.get());
        for event in events(&node) {
            if let Event::FishStep { id, .. } = event {
                steps.push(Step { eaten: eaten.clone(), fish: id.get(), grid: *event.grid() });
            }
        }
    }
    steps
}

fn children(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().collect(),
        Value::Object(fields) => fields.values().collect(),
        _ => Vec::new(),
    }
}

fn leaves(value: &Value) -> Vec<Option<i64>> {
    match value {
        Value::Array(_) | Value::Object(_) => {
            children(value).into_iter().flat_map(leaves).collect()
        }
        _ => vec![value.as_i64()],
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
        for field in 0..in_slots.iter().map(Vec::len).max().unwrap_or(0) {
            let numbers = from_fn(|at| in_slots[at].get(field).copied().flatten());
            found(Way { by_cell: slots < 7, slots, field }, numbers);
        }
    }
    for part in children(value).into_iter().filter(|part| leaves(part).len() >= 15) {
        read(part, found);
    }
}
