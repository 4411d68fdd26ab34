//! Faults that move no fish until later: a number left behind, or a stale table by fish.
//!
//! A program may keep more than it reads, so such a fault counts only if the run goes wrong.

use teen_shark::FishId;

use super::history::History;
use crate::check::watch::finding::{Blame, Conclusion, Fault, Finding, Observed, Obstacle, Seen};
use crate::check::watch::places::slot;
use crate::check::watch::store::{State, Store};
use crate::check::watch::truth::{Step, Turn};

/// A step that has arrived, and all of whose stores have come.
pub struct Settled<'s> {
    pub turn: &'s Turn,
    pub number: usize,
    pub stores: &'s [&'s Store],
    /// When the step before it was complete.
    pub previous: &'s State,
    pub state: &'s State,
}

#[derive(Default)]
pub struct Suspicion {
    left_behind: Option<Finding>,
    /// The first entry that was written wrongly, or left stale for a fish that has yet to move.
    stale: Option<Finding>,
    /// The first that was left stale for a fish that has moved. The next round may not need it.
    lagging: Option<Finding>,
    /// The fish whose entries are wrong now.
    stale_fish: Vec<FishId>,
    /// A fish has moved rightly in spite of its entry.
    is_table_unread: bool,
}

impl Suspicion {
    /// `states` are all those in which the step's fish were in place.
    pub fn note(&mut self, settled: &Settled<'_>, states: &[&State]) {
        let &Settled { turn, number, stores, previous, state } = settled;
        let grid = turn.grid(number);
        let torn = |state: &State| state.lead.places().torn(grid);
        if self.left_behind.is_none() && states.iter().all(|it| torn(it) > torn(previous)) {
            let moves =
                stores.iter().filter(|store| store.changes_places()).map(|store| &store.site);
            self.left_behind = Some(
                Finding::of_step(turn, number, Seen::Differences, state).blaming(Blame::of(moves)),
            );
        }

        let (Some(table), Some(old)) = (state.table(), previous.table()) else { return };
        let mut wrong = table.errors(grid);
        // The last of the states may have more of this step's entries, and some of the next one's.
        let tables: Vec<_> = states.iter().filter_map(|it| it.table()).collect();
        let is_ever_right = tables.iter().any(|it| it.fits(grid));
        let at_last = tables.last().map(|it| it.errors(grid)).unwrap_or_default();
        wrong.retain(|id| !is_ever_right && at_last.contains(id));
        self.stale_fish.clone_from(&wrong);
        let were_wrong = old.errors(turn.grid(number - 1));
        wrong.retain(|id| !were_wrong.contains(id));
        if wrong.is_empty() {
            return;
        }
        let matters = |&id: &FishId| {
            id > turn.step(number).id || table.values[slot(id)] != old.values[slot(id)]
        };
        let kept = if wrong.iter().any(matters) { &mut self.stale } else { &mut self.lagging };
        kept.get_or_insert_with(|| {
            let mut sites: Vec<_> =
                stores.iter().filter(|it| it.changes(table.way)).map(|it| &it.site).collect();
            let blame = if sites.is_empty() {
                // No line stored to the table, so none is named.
                sites.extend(stores.last().map(|store| &store.site));
                Blame { lines: Vec::new(), ..Blame::of(sites.into_iter()) }
            } else {
                Blame::of(sites.into_iter())
            };
            let seen = Seen::StaleTable(state.lead.names.variable.clone());
            let finding = Finding::of_step(turn, number, seen, state);
            finding.showing(Observed::of(table, state, grid)).only(&wrong).blaming(blame)
        });
    }

    /// The fish of `step` has moved rightly from the state `before`.
    pub fn moved_rightly(&mut self, step: Step, before: &State) {
        let is_misplaced =
            before.table().is_some_and(|table| !table.places().has(step.id, step.from));
        self.is_table_unread |= is_misplaced && self.stale_fish.contains(&step.id);
    }

    pub fn is_doubled_at_a_choice(&mut self, finding: Finding) {
        self.left_behind.get_or_insert(finding);
    }

    /// A round begins with a wrong table. `finding` says so, for want of an earlier cause.
    pub fn table_is_wrong_at_a_choice(&mut self, finding: Finding) {
        if self.stale.is_none() {
            self.stale = self.lagging.take().or(Some(finding));
        }
    }

    /// This round's, on top of those of the `earlier` rounds.
    pub fn after(self, earlier: Self) -> Self {
        Self {
            left_behind: earlier.left_behind.or(self.left_behind),
            stale: earlier.stale.or(self.stale),
            lagging: self.lagging,
            stale_fish: self.stale_fish,
            is_table_unread: earlier.is_table_unread || self.is_table_unread,
        }
    }

    /// What this round had already done that explains the `finding` with which it fails.
    pub fn before_step(self, finding: Finding, history: &History<'_>) -> Finding {
        let is_of_stale_fish = match &finding.fault {
            Fault::Step(step, _) => step.fish().iter().any(|id| self.stale_fish.contains(id)),
            _ => false,
        };
        // Until a whole round has shown the table to be kept, only its own fish can show it is read.
        let is_read = !self.is_table_unread
            && !history.suspicion.is_table_unread
            && (is_of_stale_fish || !history.played.is_empty());
        self.left_behind.or(self.stale.filter(|_| is_read)).unwrap_or(finding)
    }

    /// What the rounds that were played had already done that explains the `conclusion`.
    pub fn before(self, conclusion: Conclusion, has_passed: bool) -> Conclusion {
        let may_be_harmless =
            has_passed || matches!(conclusion, Conclusion::Stopped(_, Obstacle::Limit));
        let cause = self.left_behind.or(self.stale.filter(|_| !self.is_table_unread));
        cause.filter(|_| !may_be_harmless).map_or(conclusion, Into::into)
    }
}
