//! The snapshots, read through the layout. Nothing here knows the true games.

use std::array::from_fn;
use std::collections::HashMap;

use serde_json::Value;
use teen_shark::{Cell, Direction, FishId, Grid};

use super::accessor::{Accessor, Meaning, SlotValues};
use super::layout::{Binding, Layout};
use super::places::{Places, slot};
use super::snapshot::{Snapshot, Variable};

/// What a view tells of the fish.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Facet {
    /// The fish in each cell.
    Grid,
    /// The cell of each fish.
    Table,
    Directions,
    /// Whether each fish lives.
    Flags,
}

/// What one accessor reads in one variable at one moment.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub variable: Variable<'a>,
    pub binding: &'a Binding,
    /// The part of the variable that the accessor reads.
    pub part: &'a Value,
    pub facet: Facet,
    pub values: SlotValues,
    /// The last moment at which it was new or had changed, and what it held until then.
    pub changed_at: usize,
    pub previous: Option<SlotValues>,
    /// Whether a few slots have changed since it was last in sight under this name.
    pub is_edited: bool,
}

pub struct Moment<'a> {
    pub time: usize,
    pub snapshot: &'a Snapshot<'a>,
    pub views: Vec<View<'a>>,
}

/// The program's own grid: the values of one snapshot, and nothing else.
#[derive(Clone, Copy)]
pub struct ObservedGrid<'a> {
    pub fish: View<'a>,
    pub directions: Option<View<'a>>,
}

impl<'a> View<'a> {
    /// Copies, arguments and backups share their accessor.
    pub fn accessor(&self) -> &'a Accessor {
        &self.binding.accessor
    }

    /// It is the same for every moment, and for every level of a recursion.
    pub fn name(&self) -> (Variable<'a>, &'a Binding) {
        (self.variable, self.binding)
    }

    /// The view as it was until its last change.
    pub fn before(&self) -> Option<Self> {
        Some(Self { values: self.previous?, previous: None, ..*self })
    }

    /// The slots of its last change.
    pub fn changed_slots(&self) -> impl Iterator<Item = usize> {
        (0..16).filter(|&at| self.previous.is_some_and(|previous| previous[at] != self.values[at]))
    }

    /// Whether most of its slots changed at once, as when a pointer moves on or an array is refilled.
    pub fn is_put_to_new_use(&self) -> bool {
        self.changed_slots().count() > self.values.len() / 2
    }

    /// The slot of a fish that is in `cell`.
    pub fn slot(&self, id: FishId, cell: Cell) -> usize {
        if self.accessor().slots.are_cells() { cell.index() } else { slot(id) }
    }

    pub fn places(&self) -> Places {
        let byte = |at: usize, add: i16| u8::try_from(self.values[at]?.checked_add(add)?).ok();
        let pair = |at| match self.accessor().meaning {
            Meaning::Fish { base } => Some((FishId::new(byte(at, base)?)?, Cell::ALL[at])),
            _ => Some((FishId::ALL[at], byte(at, 0)?.try_into().ok()?)),
        };
        (0..16).filter_map(pair).collect()
    }

    /// The fish's direction as the input counts it. It may be out of range.
    pub fn code(&self, id: FishId, cell: Cell) -> Option<i16> {
        let Meaning::Direction { base } = self.accessor().meaning else { return None };
        self.values[self.slot(id, cell)]?.checked_add(base)
    }

    /// The fish of `grid` of which this view says something untrue.
    pub fn errors(&self, grid: &Grid) -> Vec<FishId> {
        if self.facet != Facet::Directions {
            return self.places().misplaced(grid);
        }
        // Some programs keep code 8 as 0, and some wrap a direction round only when they use it.
        let is_right = |code: i16, way: Direction| code.rem_euclid(8) == i16::from(way.code() % 8);
        let wrong = grid.fish().filter(|&(cell, fish)| {
            !self.code(fish.id, cell).is_some_and(|code| is_right(code, fish.direction))
        });
        wrong.map(|(_, fish)| fish.id).collect()
    }
}

impl<'a> Moment<'a> {
    pub fn all(&self, facet: Facet) -> impl Iterator<Item = &View<'a>> {
        self.views.iter().filter(move |view| view.facet == facet)
    }

    pub fn changed(&self, facet: Facet) -> impl Iterator<Item = &View<'a>> {
        self.all(facet).filter(|view| view.changed_at == self.time)
    }

    /// Of several copies, the one in use is the one that changed last.
    pub fn in_use(&self, facet: Facet) -> Option<ObservedGrid<'a>> {
        self.all(facet).max_by_key(|view| view.changed_at).map(|&fish| self.observe(fish))
    }

    /// The places in `fish`, with the directions beside them or else with those in use.
    pub fn observe(&self, fish: View<'a>) -> ObservedGrid<'a> {
        let rank = |view: &&View<'a>| (std::ptr::eq(view.part, fish.part), view.changed_at);
        ObservedGrid { fish, directions: self.all(Facet::Directions).max_by_key(rank).copied() }
    }
}

pub fn timeline<'a>(snapshots: &'a [Snapshot<'a>], layout: &'a Layout<'a>) -> Vec<Moment<'a>> {
    let mut by_name: HashMap<_, View<'a>> = HashMap::new();
    let mut by_accessor: HashMap<_, View<'a>> = HashMap::new();
    let moment = |(time, snapshot): (usize, &'a Snapshot<'a>)| {
        let mut views = views(snapshot, layout);
        for view in &mut views {
            let key = (snapshot.depth_of(view.variable), view.name());
            let (own, latest) = (by_name.get(&key), by_accessor.get(view.accessor()));
            // A change that has been seen under another name, in another function, is no new one.
            let known = own.into_iter().chain(latest).find(|it| it.values == view.values);
            let since_own = View { previous: own.map(|own| own.values), ..*view };
            view.is_edited =
                since_own.changed_slots().count() > 0 && !since_own.is_put_to_new_use();
            (view.changed_at, view.previous) = match known {
                Some(known) => (known.changed_at, known.previous),
                None => (time, own.map(|own| own.values)),
            };
            by_name.insert(key, *view);
        }
        let changes = views.iter().filter(|view| view.changed_at == time);
        by_accessor.extend(changes.map(|view| (view.accessor(), *view)));
        Moment { time, snapshot, views }
    };
    snapshots.iter().enumerate().map(moment).collect()
}

fn views<'a>(snapshot: &'a Snapshot<'a>, layout: &'a Layout<'a>) -> Vec<View<'a>> {
    let (mut views, mut rows, mut columns) = (Vec::new(), Vec::new(), Vec::new());
    for (variable, text) in snapshot.variables() {
        for (binding, part) in layout.parts(variable, text) {
            let values = binding.accessor.read(part);
            let view = |facet| View {
                variable,
                binding,
                part,
                facet,
                values,
                changed_at: 0,
                previous: None,
                is_edited: false,
            };
            match binding.accessor.meaning {
                Meaning::Fish { .. } => views.push(view(Facet::Grid)),
                Meaning::CellIndex => views.push(view(Facet::Table)),
                Meaning::Row { border } => rows.push((view(Facet::Table), border)),
                Meaning::Column { .. } => columns.push(view(Facet::Table)),
                Meaning::Direction { .. } => views.push(view(Facet::Directions)),
                Meaning::Life(_) if values.iter().all(|it| matches!(it, Some(0 | 1))) => {
                    views.push(view(Facet::Flags));
                }
                Meaning::Life(_) => {}
            }
        }
    }
    // Rows go with the columns of their own table or, as parallel arrays, of their own scope.
    for (row, border) in rows {
        let beside = columns.iter().position(|it| std::ptr::eq(it.part, row.part));
        let in_scope = columns.iter().position(|it| it.variable.function == row.variable.function);
        let Some(column) = beside.or(in_scope).map(|at| columns.remove(at)) else { continue };
        let inside = |value: Option<i16>| Some(value? - border).filter(|it| (0..4).contains(it));
        let values = from_fn(|at| Some(4 * inside(row.values[at])? + inside(column.values[at])?));
        views.push(View { values, ..row });
    }
    views
}
