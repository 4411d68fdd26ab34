//! The snapshots, read through the layout: what is in sight at each moment, and what has changed.

use std::array::from_fn;
use std::collections::HashMap;
use std::rc::Rc;

use serde_json::Value as Json;

use super::accessor::{Accessor, Meaning, Path};
use super::layout::{Binding, Layout};
use super::reading::{Facet, Names, Reading, Value, Values};
use super::snapshot::{Snapshot, Variable};

/// With more slots changed at once than this, a variable was given another value and not edited.
pub const MOST_EDITED: usize = 8;

/// A variable, or a field or an item of one. It is the same at every level of a recursion.
pub type Part<'a> = (Variable<'a>, &'a Path);

#[derive(Clone)]
pub struct View<'a> {
    pub part: Part<'a>,
    pub reading: Reading,
    /// The last moment at which it came into sight or changed.
    pub changed_at: usize,
    pub edit: Option<Edit>,
}

/// A change to a few slots, which this moment is the first to show under this name.
#[derive(Clone)]
pub struct Edit {
    pub before: Reading,
    /// Whether the new values come from another variable, as in filling a backup or in an alias.
    pub is_copy: bool,
}

pub struct Moment<'a> {
    pub snapshot: &'a Snapshot<'a>,
    pub views: Vec<View<'a>>,
}

impl View<'_> {
    pub const fn is_local(&self) -> bool {
        self.part.0.function.is_some()
    }

    /// Whether a fish that had a cell to itself has entered another. Reading the board never does
    /// that, and nor does filling a copy.
    pub fn moves_a_fish(&self) -> bool {
        let Some(Edit { before, is_copy: false }) = &self.edit else { return false };
        let before = before.places();
        let had_own_cell =
            |&id: &_| matches!(before.cells(id)[..], [cell] if before.fish_in(cell).count() == 1);
        before.count() > MOST_EDITED
            && self.reading.places().arrivals_since(&before).iter().any(had_own_cell)
    }
}

/// One variable of one running call, read in one way.
type Instance<'a> = (Option<usize>, Part<'a>, usize);

pub fn moments<'a>(snapshots: &'a [Snapshot<'a>], layout: &'a Layout<'a>) -> Vec<Moment<'a>> {
    let mut reader = Reader { layout, ways: HashMap::new(), names: HashMap::new() };
    let mut known: HashMap<Instance<'a>, (Values, usize)> = HashMap::new();
    let mut latest: HashMap<usize, Values> = HashMap::new();
    let mut moments = Vec::new();
    for (time, snapshot) in snapshots.iter().enumerate() {
        known.retain(|&(depth, (variable, _), _), _| snapshot.outlives(variable, depth));
        let mut views = reader.views(snapshot);
        let mut earlier = Vec::new();
        for view in &mut views {
            let instance = (snapshot.depth_of(view.part.0), view.part, view.reading.way);
            let (values, since) = known.get(&instance).copied().unzip();
            view.changed_at = since.filter(|_| values == Some(view.reading.values)).unwrap_or(time);
            known.insert(instance, (view.reading.values, view.changed_at));
            earlier.push(values);
        }
        for (at, before) in earlier.into_iter().enumerate() {
            let last_change = latest.get(&views[at].reading.way);
            views[at].edit =
                before.and_then(|before| edit(&views[at], before, &views, last_change));
        }
        let changed = views.iter().filter(|view| view.edit.as_ref().is_some_and(|it| !it.is_copy));
        latest.extend(changed.map(|view| (view.reading.way, view.reading.values)));
        moments.push(Moment { snapshot, views });
    }
    moments
}

fn edit(
    view: &View<'_>,
    before: Values,
    all: &[View<'_>],
    last_change: Option<&Values>,
) -> Option<Edit> {
    let reading = &view.reading;
    let slots: Vec<_> = reading.slots_changed_since(&before).collect();
    let is_source = |other: &View<'_>| {
        other.reading.way == reading.way
            && other.changed_at < view.changed_at
            && slots.iter().all(|&at| other.reading.values[at] == reading.values[at])
    };
    let is_copy = last_change == Some(&reading.values) || all.iter().any(is_source);
    let before = Reading { values: before, ..reading.clone() };
    (1..=MOST_EDITED).contains(&slots.len()).then_some(Edit { before, is_copy })
}

struct Reader<'a> {
    layout: &'a Layout<'a>,
    ways: HashMap<&'a Accessor, usize>,
    names: HashMap<(Variable<'a>, &'a Binding), Rc<Names>>,
}

impl<'a> Reader<'a> {
    fn views(&mut self, snapshot: &'a Snapshot<'a>) -> Vec<View<'a>> {
        let mut views = Vec::new();
        let mut rows = Vec::new();
        let mut columns = Vec::new();
        for (variable, text) in snapshot.variables() {
            for (binding, part) in self.layout.parts(variable, text) {
                let by_cell = binding.accessor.slots.are_cells();
                let mut view = |facet| self.view(variable, binding, part, facet);
                match binding.accessor.meaning {
                    Meaning::Fish { base } => views.push(view(Facet::Grid { base })),
                    Meaning::CellIndex => views.push(view(Facet::Table)),
                    Meaning::Row { border } => rows.push((view(Facet::Table), border)),
                    Meaning::Column { .. } => columns.push(view(Facet::Table)),
                    Meaning::Direction { base } => {
                        views.push(view(Facet::Directions { base, by_cell }));
                    }
                    Meaning::Life(alive) => {
                        let flags = view(Facet::Flags { alive, by_cell });
                        let are_flags = flags
                            .reading
                            .values
                            .iter()
                            .all(|it| matches!(it.number(), Some(0 | 1)));
                        views.extend(are_flags.then_some(flags));
                    }
                }
            }
        }
        // Rows go with the columns of their own table or, as parallel arrays, of their own scope.
        for (mut table, border) in rows {
            let beside = columns.iter().position(|it| it.part == table.part);
            let in_scope = columns.iter().position(|it| it.is_local() == table.is_local());
            let Some(columns) = beside.or(in_scope).map(|at| columns.remove(at)) else { continue };
            let rows = table.reading.values;
            table.reading.values =
                from_fn(|at| cell_index(rows[at], columns.reading.values[at], border));
            views.push(table);
        }
        views
    }

    fn view(
        &mut self,
        variable: Variable<'a>,
        binding: &'a Binding,
        part: &Json,
        facet: Facet,
    ) -> View<'a> {
        let count = self.ways.len();
        let way = *self.ways.entry(&binding.accessor).or_insert(count);
        let names = self
            .names
            .entry((variable, binding))
            .or_insert_with(|| Rc::new(binding.names(variable.name)));
        let values = from_fn(|at| binding.accessor.value(part, at));
        let reading = Reading { names: Rc::clone(names), way, facet, values };
        View { part: (variable, &binding.path), reading, changed_at: 0, edit: None }
    }
}

fn cell_index(row: Value, column: Value, border: i16) -> Value {
    let (Value::Number(row), Value::Number(column)) = (row, column) else {
        return if row.number().is_some() { column } else { row };
    };
    let inside = border..border + 4;
    if inside.contains(&row) && inside.contains(&column) {
        Value::Number(4 * (row - border) + column - border)
    } else {
        Value::Pair(row, column)
    }
}
