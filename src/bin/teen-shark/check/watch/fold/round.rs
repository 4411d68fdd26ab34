//! One round of the fish, step by step.
//!
//! A step has arrived when every fish is in the cell that the rules give. Its other stores may come
//! later, so it is judged when the next one arrives: was all else right at any moment in between?

use std::collections::BTreeSet;

use teen_shark::{Direction, FishId};

use super::attempt::Attempt;
use super::history::{History, Played};
use super::suspicion::{Settled, Suspicion};
use crate::check::watch::finding::{Blame, Finding, Seen};
use crate::check::watch::snapshot::Call;
use crate::check::watch::store::{State, Store};
use crate::check::watch::truth::Turn;

/// A step changes places in four stores at most: the row and the column of two fish. After twice
/// that, it is not going to arrive.
pub const MOST_MOVES: usize = 8;
/// Three times round, and a fish is not going to stop turning.
const MOST_TURNS: usize = 3 * Direction::ALL.len();

pub enum Progress {
    GoesOn,
    Failed(Box<Finding>),
    /// It was played rightly, and the store is no part of it.
    WasOver,
}

pub struct Round<'a> {
    turn: &'a Turn,
    first: &'a Store,
    /// The last step that has arrived.
    step: usize,
    /// The stores of that step, up to its arrival.
    own: Vec<&'a Store>,
    /// The stores since.
    later: Vec<&'a Store>,
    /// Moves since then in some grid that does not go on from this one.
    moves_elsewhere: usize,
    /// The state when that step was complete.
    settled: &'a State,
    move_lines: BTreeSet<&'a Call>,
    suspicion: Suspicion,
}

impl<'a> Round<'a> {
    /// Before `first`, the fish are in the cells of `step`.
    pub fn new(turn: &'a Turn, step: usize, first: &'a Store) -> Self {
        Self {
            turn,
            first,
            step,
            own: Vec::new(),
            later: Vec::new(),
            moves_elsewhere: 0,
            settled: &first.before,
            move_lines: BTreeSet::new(),
            suspicion: Suspicion::default(),
        }
    }

    pub fn take(&mut self, store: &'a Store, history: &History<'a>) -> Progress {
        if self.step == self.turn.last_step() {
            if !self.is_trailed_by(store) {
                return self.end(history);
            }
            self.later.push(store);
            return Progress::GoesOn;
        }
        if !self.goes_on_in(store) {
            self.moves_elsewhere += usize::from(store.moves_a_fish);
        } else if self.is_arrival(store) {
            self.later.push(store);
            return self.arrive();
        } else if self.mends_the_entry(store, history) {
            self.later.clear();
            self.settled = &store.after;
        } else {
            self.later.push(store);
        }
        let moves = self.later.iter().filter(|store| store.changes_places()).count();
        let turns = self.later.iter().filter(|store| store.turns() && !store.is_copy).count();
        if moves.max(self.moves_elsewhere) > MOST_MOVES || turns > MOST_TURNS {
            return self.end(history);
        }
        Progress::GoesOn
    }

    /// No more of it comes.
    pub fn end(&mut self, history: &History<'a>) -> Progress {
        let stores = match self.settle() {
            Ok(stores) => stores,
            Err(finding) => return Progress::Failed(finding),
        };
        if self.step == self.turn.last_step() {
            return Progress::WasOver;
        }
        let move_lines = self.move_lines.union(&history.move_lines).copied().collect();
        let attempt = Attempt {
            turn: self.turn,
            number: self.step + 1,
            bitten: &self.first.before,
            start: self.settled,
            stores: &stores,
            move_lines,
            has_gone_on: self.moves_elsewhere > 0,
        };
        Progress::Failed(Box::new(attempt.finding(history)))
    }

    pub const fn steps_taken(&self) -> usize {
        self.step
    }

    pub fn has_moved(&self, id: FishId) -> bool {
        self.now().lead.places().cells(id) != self.first.before.lead.places().cells(id)
    }

    pub const fn played(&self) -> Played<'a> {
        Played { turn: self.turn, level: self.first.level, end: self.settled }
    }

    pub fn move_lines(&self) -> impl Iterator<Item = &'a Call> {
        self.move_lines.iter().copied()
    }

    pub fn suspicion(self) -> Suspicion {
        self.suspicion
    }

    fn last_store(&self) -> Option<&'a Store> {
        self.later.last().or(self.own.last()).copied()
    }

    fn now(&self) -> &'a State {
        self.last_store().map_or(self.settled, |store| &store.after)
    }

    fn goes_on_in(&self, store: &Store) -> bool {
        let (now, grid) = (&self.now().lead, self.turn.grid(self.step));
        let is_alike = now.fits(grid) && store.before.lead.fits(grid);
        store.is_edit() && (store.before.lead.values == now.values || is_alike)
    }

    /// Whether `store` finishes the step that has arrived, when no step follows to tell.
    fn is_trailed_by(&self, store: &Store) -> bool {
        let step = self.turn.step(self.step);
        let is_owed = store.is_within(&step.fish(), &step.cells())
            && !store.before.misdirected(self.turn.end()).is_empty();
        let follows = self.last_store().is_some_and(|last| store.site.follows(&last.site));
        self.goes_on_in(store) && self.keeps_places(store) && (follows || is_owed)
    }

    fn keeps_places(&self, store: &Store) -> bool {
        // An eaten fish that is left lying may be pushed about.
        let is_eaten = |id: &FishId| self.turn.eaten.contains(id);
        store.after.lead.fits(self.turn.grid(self.step)) && store.arrivals().iter().all(is_eaten)
    }

    /// The board may look complete by chance, before its last number has been read.
    fn mends_the_entry(&self, store: &Store, history: &History<'_>) -> bool {
        let is_entry = self.step == 0 && history.played.is_empty();
        let grid = self.turn.grid(0);
        is_entry && !store.before.lead.fits(grid) && store.after.lead.fits(grid)
    }

    /// Other fish may have moved away and, by chance, back.
    fn is_arrival(&self, store: &Store) -> bool {
        let own = self.turn.step(self.step + 1).fish();
        let mut arrivals = self.later.iter().flat_map(|store| store.arrivals());
        store.changes_places()
            && store.after.lead.fits(self.turn.grid(self.step + 1))
            && arrivals.all(|id| own.contains(&id) || self.turn.eaten.contains(&id))
    }

    fn arrive(&mut self) -> Progress {
        match self.settle() {
            Ok(stores) => self.own = stores,
            Err(finding) => return Progress::Failed(finding),
        }
        self.step += 1;
        self.moves_elsewhere = 0;
        self.later.clear();
        let step = self.turn.step(self.step);
        self.suspicion.moved_rightly(step, self.settled);
        let of_step = self.own.iter().filter(|store| store.is_within(&step.fish(), &step.cells()));
        self.move_lines.extend(of_step.filter_map(|store| store.site.decider()));
        Progress::GoesOn
    }

    /// Judges the step that has arrived, and returns the stores that came after it.
    fn settle(&mut self) -> Result<Vec<&'a Store>, Box<Finding>> {
        let Some(&arrival) = self.own.last() else { return Ok(self.later.clone()) };
        let grid = self.turn.grid(self.step);
        let in_place = self.later.iter().take_while(|store| self.keeps_places(store));
        let states: Vec<_> = [arrival].iter().chain(in_place).map(|store| &store.after).collect();

        // The first state in which all is right ends the step, unless its own lines go on.
        let is_right = |state: &&State| {
            state.misdirected(grid).is_empty()
                && state.lead.places().torn(grid) == 0
                && state.table().is_none_or(|table| table.fits(grid))
        };
        let on_later_lines = self.trailing(arrival, states.len() - 1);
        let (trailing, states) = match states.iter().position(is_right) {
            Some(at) => {
                let end = at.max(self.own_among(on_later_lines));
                (end, &states[end..])
            }
            None => (on_later_lines, &states[..]),
        };
        let is_ever_directed = states.iter().any(|state| state.misdirected(grid).is_empty());
        let (trailing, rest) = self.later.split_at(trailing);
        let stores = [&self.own[..], trailing].concat();
        let end = &trailing.last().unwrap_or(&arrival).after;
        let previous = std::mem::replace(&mut self.settled, end);

        if !is_ever_directed {
            let finding = Finding::of_step(self.turn, self.step, Seen::Differences, self.settled);
            let turning = stores
                .iter()
                .filter(|store| self.settled.directions().any(|it| store.changes(it.way)));
            let sites: Vec<_> = turning.map(|store| &store.site).collect();
            let blame = if sites.is_empty() {
                Blame::of([&arrival.site].into_iter())
            } else {
                Blame::of(sites.into_iter())
            };
            return Err(Box::new(finding.blaming(blame)));
        }
        let settled = Settled {
            turn: self.turn,
            number: self.step,
            stores: &stores,
            previous,
            state: self.settled,
        };
        self.suspicion.note(&settled, states);
        Ok(rest.to_vec())
    }

    /// How many of the first `most` later stores are surely the step's own. After the last step a
    /// store may be the shark's, and a turn may be the next fish's unless it hands on a direction.
    fn own_among(&self, most: usize) -> usize {
        if self.step == self.turn.last_step() {
            return 0;
        }
        let [step, next] = [self.step, self.step + 1].map(|number| self.turn.step(number));
        let must_turn = |&id: &FishId| id == next.id && next.new_direction != next.old_direction;
        let hands_on = |store: &Store| {
            step.displaced.filter(|id| !must_turn(id)).is_some_and(|id| {
                let mut directions = store.after.directions();
                store.only_turns(id, step.from)
                    && directions.any(|it| it.faces(id, step.from, step.new_direction))
            })
        };
        let is_own = |store: &&&Store| {
            store.is_within(&step.fish(), &step.cells()) && (!store.turns() || hands_on(store))
        };
        self.later[..most].iter().take_while(is_own).count()
    }

    /// How many of the first `most` later stores are on the later lines of the step.
    fn trailing(&self, arrival: &Store, most: usize) -> usize {
        let next = (self.step < self.turn.last_step()).then(|| self.turn.step(self.step + 1));
        let step = self.turn.step(self.step);
        let mut last = arrival;
        let mut count = 0;
        for &store in &self.later[..most] {
            let is_own = store.is_within(&step.fish(), &step.cells());
            let is_nexts = next.is_some_and(|next| store.is_within(&next.fish(), &next.cells()));
            if !store.site.follows(&last.site) || is_nexts && !is_own {
                break;
            }
            last = store;
            count += 1;
        }
        count
    }
}
