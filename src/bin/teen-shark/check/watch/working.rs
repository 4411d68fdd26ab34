//! The working state: the variables in which the fish really move.
//!
//! A copy that is only filled, a queue that drains and a backup are not. They are told apart here,
//! and nowhere later.

use std::collections::{BTreeMap, HashSet};

use teen_shark::Grid;

use super::limits::FEWEST_LEAVES;
use super::reading::{Facet, Reading, Value};
use super::sight::{MOST_EDITED, Moment, Part, View};

pub struct Working<'a> {
    /// The way of reading whose places are followed: a grid by cell, if the fish move in one.
    pub lead: usize,
    /// The ways that give directions, marks for eaten fish, and a table by fish beside the grid.
    pub others: Vec<usize>,
    parts: HashSet<Part<'a>>,
    truth: &'a [Grid],
}

/// What is done in the variables that are read in one way.
struct Usage {
    facet: Facet,
    moves: usize,
    /// Those from a true grid. A pointer that walks along a table only seems to move the fish.
    true_moves: usize,
    first_move: Option<FirstMove>,
    edits: usize,
    is_working: bool,
    drains: bool,
}

struct FirstMove {
    time: usize,
    function: Option<String>,
}

impl<'a> Working<'a> {
    /// `None` if no variable has the fish's places. `truth` is every grid of every game.
    pub fn of(moments: &'a [Moment<'a>], truth: &'a [Grid]) -> Option<Self> {
        let mut working = Self { lead: 0, others: Vec::new(), parts: HashSet::new(), truth };
        let views = || moments.iter().flat_map(|moment| &moment.views);
        let worked = views().filter(|view| view.moves_a_fish() || working.turns_a_fish(view));
        working.parts = worked.map(|view| view.part).collect();

        let mut usages = working.usages(moments);
        usages.retain(|_, usage| !usage.drains);
        working.lead = lead(&usages)?;
        let lead = &usages[&working.lead];
        let has_turns = usages.values().any(|it| it.facet.is_of_directions() && it.is_working);
        let is_wanted = |usage: &Usage| match usage.facet {
            Facet::Grid { .. } => false,
            Facet::Table => usage.true_moves > 0 && lead.facet != Facet::Table,
            // Directions by cell that stay as they are while the fish move are only the input.
            Facet::Directions { by_cell, .. } => {
                usage.is_working || !has_turns && (!by_cell || lead.moves == 0)
            }
            Facet::Flags { .. } => true,
        };
        working.others =
            usages.iter().filter(|(_, usage)| is_wanted(usage)).map(|(&way, _)| way).collect();
        Some(working)
    }

    /// Of the `views` of one way, the one in use. `current` is what was in use until now.
    pub fn in_use<'v>(
        &self,
        views: impl Iterator<Item = &'v View<'a>>,
        current: Option<&'v View<'a>>,
        is_current_alive: bool,
        is_lead_local: bool,
    ) -> Option<&'v View<'a>> {
        let is_working = |view: &View<'a>| self.parts.contains(&view.part);
        let is_stored_to = |view: &View<'a>| {
            view.edit.as_ref().is_some_and(|edit| {
                let goes_on = current.is_some_and(|it| it.reading.values == edit.before.values);
                is_working(view) || goes_on || !edit.is_copy && self.is_true(&edit.before)
            })
        };
        let is_new =
            |view: &View<'a>| current.is_none_or(|it| it.reading.values != view.reading.values);
        let best = views.max_by_key(|view| {
            let is_stored_to = is_stored_to(view) && is_new(view);
            let is_moved_in = is_stored_to && view.edit.as_ref().is_some_and(|edit| !edit.is_copy);
            (is_moved_in, is_stored_to, is_working(view), view.is_local(), view.changed_at)
        });
        // A function that is handed only the grid does not see its caller's directions.
        let is_hidden =
            is_current_alive && current.is_some_and(|it| it.is_local() && is_working(it));
        // A global may be the first of many copies, and be left as it was.
        let is_outdated = |view: &View<'a>| {
            is_lead_local
                && !view.is_local()
                && current.is_some_and(|it| view.changed_at < it.changed_at)
        };
        best.filter(|view| !is_hidden || view.is_local() && is_working(view) || is_stored_to(view))
            .filter(|view| !is_outdated(view))
    }

    /// A grid with few fish fits too much by chance.
    fn is_true(&self, reading: &Reading) -> bool {
        self.truth.iter().any(|grid| grid.fish().count() > MOST_EDITED && reading.fits(grid))
    }

    fn turns_a_fish(&self, view: &View<'_>) -> bool {
        view.reading.facet.is_of_directions()
            && view.edit.as_ref().is_some_and(|edit| !edit.is_copy && self.is_true(&edit.before))
    }

    fn usages(&self, moments: &'a [Moment<'a>]) -> BTreeMap<usize, Usage> {
        let fewest_fish = self.truth.iter().map(|grid| grid.fish().count()).min().unwrap_or(0);
        let entries =
            |it: &Reading| it.values.iter().filter(|&&value| value != Value::Nothing).count();
        let mut usages = BTreeMap::new();
        for (time, moment) in moments.iter().enumerate() {
            for view in &moment.views {
                let facet = view.reading.facet;
                let new = Usage {
                    facet,
                    moves: 0,
                    true_moves: 0,
                    first_move: None,
                    edits: 0,
                    is_working: false,
                    drains: false,
                };
                let usage = usages.entry(view.reading.way).or_insert(new);
                usage.is_working |= self.parts.contains(&view.part);
                if view.moves_a_fish() {
                    usage.moves += 1;
                    let is_true = view.edit.as_ref().is_some_and(|edit| self.is_true(&edit.before));
                    usage.true_moves += usize::from(is_true);
                    usage.first_move.get_or_insert_with(|| {
                        let site = moment.snapshot.site();
                        FirstMove { time, function: site.decider().map(|it| it.function.clone()) }
                    });
                }
                if let Some(edit) = view.edit.as_ref().filter(|edit| !edit.is_copy) {
                    usage.edits += 1;
                    let (had, has) = (entries(&edit.before), entries(&view.reading));
                    usage.drains |= !facet.is_by_cell()
                        && has < had
                        && has < fewest_fish.min(FEWEST_LEAVES / 2);
                }
            }
        }
        usages
    }
}

fn lead(usages: &BTreeMap<usize, Usage>) -> Option<usize> {
    let busiest = |is_wanted: fn(Facet) -> bool| {
        let wanted = usages.iter().filter(|(_, usage)| is_wanted(usage.facet));
        wanted.max_by_key(|(_, usage)| (usage.true_moves > 0, usage.moves, usage.edits))
    };
    let grid = busiest(|facet| matches!(facet, Facet::Grid { .. }));
    let table = busiest(|facet| facet == Facet::Table);
    let (Some((&grid, of_grid)), Some((&table, of_table))) = (grid, table) else {
        return grid.or(table).map(|(&way, _)| way);
    };
    // A grid that another function draws afterwards is a picture of the table.
    let table_leads = match (&of_grid.first_move, &of_table.first_move) {
        (Some(in_grid), Some(in_table)) => {
            in_table.time < in_grid.time && in_table.function != in_grid.function
        }
        (None, in_table) => in_table.is_some(),
        (Some(_), None) => false,
    };
    Some(if table_leads { table } else { grid })
}
