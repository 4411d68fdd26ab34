//! One walk forwards through the true games, led by the places of the program's fish.
//!
//! In a round, the only way on is a grid that has every fish where the next step has it. Whatever
//! lies between two such grids is work in progress. The steps show which lines move fish, and a
//! store on one of those lines begins the next round. That must be from the grid of a legal bite.

use std::collections::BTreeSet;

use super::snapshot::Call;
use super::timeline::{Facet, Moment, View};
use super::truth::Turn;

/// The program's way through one turn.
#[derive(Clone)]
pub struct Round<'a> {
    pub turn: &'a Turn,
    /// For each step so far, the moment at which the fish were in its cells.
    pub times: Vec<usize>,
}

/// The first store of a round.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub time: usize,
    /// The places until then.
    pub from: View<'a>,
}

/// A round that is under way. If the walk ends in one, that is where it could not go on.
pub struct Open<'a> {
    pub start: Start<'a>,
    /// The turns that it may be. Where eaten fish are left lying, several begin alike.
    pub candidates: Vec<Round<'a>>,
}

pub struct Alignment<'a> {
    /// The facet that leads the walk.
    pub lead: Facet,
    /// The rounds that were completed, in the program's order.
    pub rounds: Vec<Round<'a>>,
    pub open: Option<Open<'a>>,
    /// The lines that were seen to move fish.
    pub sites: BTreeSet<&'a Call>,
}

impl Round<'_> {
    pub fn step(&self) -> usize {
        self.times.len() - 1
    }

    pub fn latest(&self) -> usize {
        self.times[self.step()]
    }

    /// The round as it is after `view`, if that has the fish where the next step has them.
    fn advanced(&self, view: &View<'_>) -> Option<Self> {
        let times = || [&self.times[..], &[view.changed_at]].concat();
        view.places().fit(self.turn.grid(self.step() + 1)).then(|| Self { times: times(), ..*self })
    }
}

/// The view before its change, if one fish's step could have made that: it touches two fish at most.
fn before_a_step<'a>(view: &View<'a>) -> Option<View<'a>> {
    view.before()
        .filter(|before| matches!(view.places().changed_since(&before.places()).len(), 1 | 2))
}

impl<'a> Alignment<'a> {
    /// A grid by cell leads. But beside a table by fish that takes steps, a grid that takes none is
    /// only the input, unless the shark bites in it and the table goes wrong in the first round.
    pub fn of(turns: &'a [Turn], timeline: &[Moment<'a>]) -> Self {
        let [grid, table] =
            [Facet::Grid, Facet::Table].map(|lead| Self::led_by(lead, turns, timeline));
        let since = grid.open.as_ref().map_or(0, |open| open.start.time);
        let mut views = timeline[since..].iter().flat_map(|moment| moment.all(Facet::Grid));
        let is_in_use = if table.has_steps() {
            table.rounds.is_empty() && views.any(|it| it.places().cells(turns[0].prey()).is_empty())
        } else {
            views.next().is_some()
        };
        if grid.has_steps() || is_in_use { grid } else { table }
    }

    pub fn has_steps(&self) -> bool {
        let mut open = self.open.iter().flat_map(|open| &open.candidates);
        !self.rounds.is_empty() || open.any(|round| round.step() > 0)
    }

    pub fn has_played(&self, turn: &Turn) -> bool {
        self.rounds.iter().any(|round| round.turn.is(turn))
    }

    /// The latest round after which the shark could make the bite of `turn`.
    pub fn parent(&self, turn: &Turn) -> Option<&Round<'a>> {
        self.rounds.iter().rfind(|round| turn.is_child_of(round.turn))
    }

    fn led_by(lead: Facet, turns: &'a [Turn], timeline: &[Moment<'a>]) -> Self {
        let mut walk = Self { lead, rounds: Vec::new(), open: None, sites: BTreeSet::new() };
        for moment in timeline {
            // One array may be in sight under two names, and its change counts once.
            let mut changes: Vec<_> = moment.changed(lead).collect();
            changes.sort_by_key(|view| before_a_step(view).is_none());
            changes.dedup_by_key(|view| view.values);
            for view in changes {
                if walk.open.is_none() {
                    walk.open = walk.opened_by(view, moment.snapshot.site(), turns);
                }
                if !walk.follow(view, moment.snapshot.site()) {
                    return walk;
                }
            }
        }
        walk
    }

    /// The round that this change begins, if it begins one.
    fn opened_by(
        &self,
        view: &View<'a>,
        site: Option<&Call>,
        turns: &'a [Turn],
    ) -> Option<Open<'a>> {
        let (time, places) = (view.changed_at, view.places());
        let Some(last) = self.rounds.last() else {
            let candidates = vec![Round { turn: &turns[0], times: vec![time] }];
            let start = Start { time, from: *view };
            return places.fit(turns[0].grid(0)).then_some(Open { start, candidates });
        };
        let is_next = |turn: &&Turn| {
            let is_reached =
                self.rounds.iter().any(|it| turn.is_child_of(it.turn) || turn.is(it.turn));
            is_reached && turn.last_step() > 0
        };
        let round = |turn| Round { turn, times: vec![time - 1] };
        let next = turns.iter().filter(is_next);

        if let Some(from) = before_a_step(view) {
            let (before, end) = (from.places(), last.turn.end());
            let bitten: Vec<_> = next.clone().filter(|turn| before.fit(turn.grid(0))).collect();
            // The first round has no empty cell, so a line that moves a fish into one may be new.
            let is_first_step = |turn: &&Turn| {
                let mover = turn.mover(1).filter(|id| places.changed_since(&before).contains(id));
                mover.is_some() && before.cells(turn.prey()).is_empty()
            };
            let is_move = site.is_some_and(|site| {
                let is_beside = self.sites.iter().any(|it| it.function == site.function);
                self.sites.contains(site) || (is_beside && bitten.iter().any(is_first_step))
            });
            // The last fish may still have to clear the cell that it has left.
            if is_move && (!places.fit(end) || places.has_arrival_since(&before, end)) {
                let candidates = bitten.into_iter().map(round).collect();
                return Some(Open { start: Start { time, from }, candidates });
            }
        }
        // Undoing a round passes through true grids too, but only through those of played turns.
        let is_played =
            |round: &Round<'_>| round.turn.events.iter().any(|it| places.fit(it.grid()));
        let stepped =
            next.filter(|turn| places.fit(turn.grid(1)) && !self.rounds.iter().any(is_played));
        let candidates: Vec<_> = stepped.map(round).collect();
        let start = Start { time, from: view.before().unwrap_or(*view) };
        (!candidates.is_empty()).then_some(Open { start, candidates })
    }

    /// Takes a change in the open round, and says whether the walk can still go on.
    fn follow(&mut self, view: &View<'a>, site: Option<&'a Call>) -> bool {
        let Some(Open { candidates, .. }) = &mut self.open else { return true };
        let advanced: Vec<_> = candidates.iter().filter_map(|round| round.advanced(view)).collect();
        if let Some(before) = before_a_step(view) {
            let is_at =
                |view: &View<'_>, it: &Round<'_>, step| view.places().fit(it.turn.grid(step));
            let is_leaving = candidates.iter().any(|round| {
                round.step() > 0
                    && is_at(&before, round, round.step())
                    && !is_at(view, round, round.step())
            });
            self.sites.extend(site.filter(|_| is_leaving || !advanced.is_empty()));
            let has_gone_back = |round: &Round<'_>| {
                !is_at(view, round, round.step())
                    && (0..round.step()).any(|step| is_at(view, round, step))
            };
            if advanced.is_empty() && candidates.iter().all(has_gone_back) {
                return false;
            }
        }
        if let Some(round) = advanced.iter().find(|round| round.step() == round.turn.last_step()) {
            self.rounds.push(round.clone());
            self.open = None;
        } else if !advanced.is_empty() {
            *candidates = advanced;
        }
        true
    }
}
