//! The snapshots, read through the layout: a run as the program's own grids.

use std::collections::HashMap;

use teen_shark::{Cell, FishId};

use super::lane::{Lane, Meaning, Numbers};
use super::layout::{Layout, Source};
use super::places::{Marks, Places};
use super::snapshot::{Snapshot, Variable};

/// What one lane of one variable holds at one moment.
pub struct Seen<'a, T> {
    pub variable: Variable<'a>,
    pub source: &'a Source,
    pub value: T,
    /// Whether it is new, or not what it was.
    pub is_changed: bool,
}

impl<'a, T> Seen<'a, T> {
    /// Copies, arguments and backups share their lane.
    pub fn lane(&self) -> &'a Lane {
        &self.source.1
    }

    pub fn key(&self) -> (Variable<'a>, &'a Source) {
        (self.variable, self.source)
    }

    fn holding<U>(&self, value: U) -> Seen<'a, U> {
        Seen { variable: self.variable, source: self.source, value, is_changed: self.is_changed }
    }
}

pub struct Moment<'a> {
    pub snapshot: &'a Snapshot<'a>,
    pub places: Vec<Seen<'a, Places>>,
    /// As the input's codes.
    pub directions: Vec<Seen<'a, Marks>>,
    /// 0 for a living fish.
    pub deaths: Vec<Marks>,
}

pub fn film<'a>(snapshots: &'a [Snapshot<'a>], layout: &'a Layout<'a>) -> Vec<Moment<'a>> {
    let mut last = HashMap::new();
    let moment = |snapshot: &'a Snapshot<'a>| {
        let mut lanes = Vec::new();
        for (variable, text) in snapshot.variables() {
            let depth = variable.function.map(|_| snapshot.stack.len());
            for (source, value) in layout.read(variable, text) {
                let is_changed = last.insert((depth, variable, source), value) != Some(value);
                lanes.push(Seen { variable, source, value, is_changed });
            }
        }
        Moment::new(snapshot, &lanes)
    };
    snapshots.iter().map(moment).collect()
}

impl<'a> Moment<'a> {
    fn new(snapshot: &'a Snapshot<'a>, lanes: &[Seen<'a, Numbers>]) -> Self {
        let mut moment =
            Self { snapshot, places: Vec::new(), directions: Vec::new(), deaths: Vec::new() };
        let (mut rows, mut columns) = (Vec::new(), Vec::new());
        for seen in lanes {
            let by_cell = seen.lane().slots.are_cells();
            let plus = |add: i64| Marks { by_cell, numbers: seen.value.map(|it| Some(it? + add)) };
            match seen.lane().meaning {
                Meaning::Fish { base } => {
                    let fish_at = |cell: Cell| FishId::new(byte(plus(base).numbers[cell.index()])?);
                    moment.places.push(seen.holding(Places::by_cell(fish_at)));
                }
                Meaning::CellIndex => {
                    let cell_of = |id| of_fish(&plus(0), id)?.try_into().ok();
                    moment.places.push(seen.holding(Places::by_fish(cell_of)));
                }
                Meaning::Row { border } => rows.push(seen.holding(plus(-border))),
                Meaning::Column { border } => columns.push(seen.holding(plus(-border))),
                Meaning::Direction { base } => moment.directions.push(seen.holding(plus(base))),
                Meaning::Life(alive) => moment.deaths.push(plus(-alive)),
            }
        }
        // Rows go with the columns of their own table or, as parallel arrays, of their own scope.
        for row in rows {
            let is_beside =
                |it: &Seen<'_, _>| (it.variable, &it.source.0) == (row.variable, &row.source.0);
            let in_scope = |it: &Seen<'_, _>| it.variable.function == row.variable.function;
            let at =
                columns.iter().position(is_beside).or_else(|| columns.iter().position(in_scope));
            if let Some(column) = at.map(|at| columns.remove(at)) {
                let cell_of = |id| Cell::new(of_fish(&row.value, id)?, of_fish(&column.value, id)?);
                let is_changed = row.is_changed || column.is_changed;
                moment.places.push(Seen { is_changed, ..row.holding(Places::by_fish(cell_of)) });
            }
        }
        moment
    }
}

fn byte(number: Option<i64>) -> Option<u8> {
    number?.try_into().ok()
}

fn of_fish(table: &Marks, id: FishId) -> Option<u8> {
    byte(table.get(id, Cell::ENTRY))
}
