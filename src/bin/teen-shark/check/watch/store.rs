//! Stores: the changes to the working state, one after another.

use std::collections::BTreeMap;

use teen_shark::{Cell, FishId, Grid};

use super::reading::{Facet, Reading};
use super::sight::{Moment, View};
use super::snapshot::{Call, Site};
use super::working::Working;

/// The working state at one moment.
#[derive(Clone)]
pub struct State {
    /// The places that are followed.
    pub lead: Reading,
    pub others: Vec<Reading>,
}

pub struct Store {
    pub site: Site,
    /// How many calls of the function that calls itself are running.
    pub level: usize,
    /// The same as `after` if nothing was edited, and other variables have come into use.
    pub before: State,
    pub after: State,
    /// Whether the values come from another variable.
    pub is_copy: bool,
    /// Whether a fish that had a cell to itself enters another, and not by copying.
    pub moves_a_fish: bool,
}

impl State {
    pub fn readings(&self) -> impl Iterator<Item = &Reading> {
        [&self.lead].into_iter().chain(&self.others)
    }

    pub fn table(&self) -> Option<&Reading> {
        self.others.iter().find(|reading| reading.facet == Facet::Table)
    }

    pub fn directions(&self) -> impl Iterator<Item = &Reading> + Clone {
        self.others.iter().filter(|reading| reading.facet.is_of_directions())
    }

    /// The fish whose direction is right in no variable. A program may keep more than it reads.
    pub fn misdirected(&self, grid: &Grid) -> Vec<FishId> {
        let is_wrong = |&(cell, fish): &_| {
            self.directions().next().is_some()
                && !self.directions().any(|it| it.is_true_of(cell, fish))
        };
        grid.fish().filter(is_wrong).map(|(_, fish)| fish.id).collect()
    }
}

impl Store {
    /// Each reading that is edited, as it is now, with the slots that have changed.
    fn edits(&self) -> impl Iterator<Item = (&Reading, usize)> {
        let pairs = self.after.readings().zip(self.before.readings());
        pairs.flat_map(|(after, before)| {
            after.slots_changed_since(&before.values).map(move |at| (after, at))
        })
    }

    pub fn is_edit(&self) -> bool {
        self.edits().next().is_some()
    }

    pub fn changes_places(&self) -> bool {
        self.after.lead.places() != self.before.lead.places()
    }

    pub fn arrivals(&self) -> Vec<FishId> {
        self.after.lead.places().arrivals_since(&self.before.lead.places())
    }

    pub fn changes(&self, way: usize) -> bool {
        self.edits().any(|(reading, _)| reading.way == way)
    }

    /// Whether it edits nothing but the slots of these fish in these cells.
    pub fn is_within(&self, fish: &[FishId], cells: &[Cell]) -> bool {
        self.edits().all(|(reading, at)| {
            if reading.facet.is_by_cell() {
                cells.contains(&Cell::ALL[at])
            } else {
                fish.contains(&FishId::ALL[at])
            }
        })
    }

    /// Whether it edits directions, and nothing else.
    pub fn turns(&self) -> bool {
        self.is_edit() && self.edits().all(|(reading, _)| reading.facet.is_of_directions())
    }

    pub fn only_turns(&self, id: FishId, cell: Cell) -> bool {
        self.turns() && self.is_within(&[id], &[cell])
    }
}

/// The outermost function that is seen to call itself.
pub fn recursive_function<'a>(moments: &[Moment<'a>]) -> Option<&'a str> {
    let with_edits = moments.iter().filter(|it| it.views.iter().any(|view| view.edit.is_some()));
    let outermost = with_edits.filter_map(|moment| {
        let calls: &[Call] = &moment.snapshot.ran;
        let comes_again = |&(at, call): &(usize, &Call)| {
            calls[at + 1..].iter().any(|it| it.function == call.function)
        };
        calls.iter().enumerate().find(comes_again)
    });
    outermost.min_by_key(|&(depth, _)| depth).map(|(_, call)| call.function.as_str())
}

pub fn stores<'a>(moments: &[Moment<'a>], working: &Working<'a>) -> Vec<Store> {
    let recursive = recursive_function(moments);
    // By way: the view in use, and the depth of its call.
    let mut in_use: BTreeMap<usize, (&View<'a>, Option<usize>)> = BTreeMap::new();
    let mut stores = Vec::new();
    for Moment { snapshot, views } in moments {
        let mut changed: Vec<&View<'a>> = Vec::new();
        for &way in [&working.lead].into_iter().chain(&working.others) {
            let current = in_use.get(&way).copied();
            let is_alive = current.is_some_and(|(_, depth)| snapshot.is_called_from(depth));
            let is_lead_local = in_use.get(&working.lead).is_some_and(|(lead, _)| lead.is_local());
            let views = views.iter().filter(|view| view.reading.way == way);
            let Some(view) = working.in_use(views, current.map(|it| it.0), is_alive, is_lead_local)
            else {
                continue;
            };
            if current.is_none_or(|(current, _)| current.reading.values != view.reading.values) {
                changed.push(view);
            }
            in_use.insert(way, (view, snapshot.depth_of(view.part.0)));
        }
        let Some(&(lead, _)) = in_use.get(&working.lead).filter(|_| !changed.is_empty()) else {
            continue;
        };

        let edit_of = |way| {
            changed.iter().find(|view| view.reading.way == way).and_then(|view| view.edit.as_ref())
        };
        let others =
            || in_use.values().map(|(view, _)| &view.reading).filter(|it| it.way != working.lead);
        let earlier =
            |reading: &Reading| edit_of(reading.way).map_or(reading, |edit| &edit.before).clone();
        stores.push(Store {
            site: snapshot.site(),
            level: snapshot
                .ran
                .iter()
                .filter(|call| Some(call.function.as_str()) == recursive)
                .count(),
            before: State { lead: earlier(&lead.reading), others: others().map(earlier).collect() },
            after: State { lead: lead.reading.clone(), others: others().cloned().collect() },
            is_copy: changed.iter().filter_map(|view| view.edit.as_ref()).all(|edit| edit.is_copy),
            moves_a_fish: edit_of(working.lead).is_some() && lead.moves_a_fish(),
        });
    }
    stores
}
