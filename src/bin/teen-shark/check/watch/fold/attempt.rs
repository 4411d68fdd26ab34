//! A step that never arrives: which stores were that fish's, and what they did.
//!
//! The stores after it may be the next fish's, and right. None of those is shown or blamed.

use std::collections::BTreeSet;

use teen_shark::{Cell, FishId, Grid};

use super::history::History;
use crate::check::watch::finding::{Blame, Fault, Finding, Seen};
use crate::check::watch::reading::{Facet, Value};
use crate::check::watch::snapshot::Call;
use crate::check::watch::store::{State, Store};
use crate::check::watch::truth::{Step, Turn};

pub struct Attempt<'s> {
    pub turn: &'s Turn,
    /// Of the step.
    pub number: usize,
    /// When the round began.
    pub bitten: &'s State,
    /// When the step before it was complete.
    pub start: &'s State,
    /// All since then.
    pub stores: &'s [&'s Store],
    pub move_lines: BTreeSet<&'s Call>,
    /// Whether fish have moved in some other grid since.
    pub has_gone_on: bool,
}

/// The stores of one fish's move, from the first that changes a place.
struct Move<'s> {
    stores: &'s [&'s Store],
    rest: &'s [&'s Store],
}

impl<'s> Move<'s> {
    fn first_in(stores: &'s [&'s Store], grid: &Grid, mover: FishId) -> Option<Self> {
        let stores = &stores[stores.iter().position(|store| store.changes_places())?..];
        let goes_on = |pair: &[&Store]| {
            let [before, after] = [&pair[1].before, &pair[1].after].map(|it| it.lead.places());
            // A grid that is whole again has finished its move, and so has one that is torn further.
            let mends = after.torn(grid) < before.torn(grid)
                || before.torn(grid) > 0 && pair[1].arrivals().contains(&mover);
            let is_table = pair[1].after.lead.facet == Facet::Table;
            pair[1].site.follows(&pair[0].site) && (!pair[1].changes_places() || mends || is_table)
        };
        let (stores, rest) =
            stores.split_at(1 + stores.windows(2).take_while(|pair| goes_on(pair)).count());
        Some(Self { stores, rest })
    }

    fn before(&self) -> &'s State {
        &self.stores[0].before
    }

    fn after(&self) -> &'s State {
        &self.stores[self.stores.len() - 1].after
    }

    /// Whether it is the step that the rules give this fish of `grid`, from wherever it then is.
    fn is_step_of(&self, id: FishId, grid: &Grid) -> bool {
        let position = self.before().lead.places().position(grid);
        position
            .is_some_and(|it| self.after().lead.places().moved_from(it.step(id).grid()).is_empty())
    }

    fn blame(&self) -> Blame {
        let moves = self.stores.iter().filter(|store| store.changes_places());
        Blame::of(moves.map(|store| &store.site))
    }

    fn arrivals(&self) -> Vec<FishId> {
        self.after().lead.places().arrivals_since(&self.before().lead.places())
    }
}

impl Attempt<'_> {
    pub fn finding(&self, history: &History<'_>) -> Finding {
        let (step, grid) = (self.step(), self.grid());
        let Some(first) = Move::first_in(self.stores, grid, step.id) else {
            let is_cut_off = history.run.ending.is_breakdown() && !self.has_gone_on;
            return self.stays(if is_cut_off { Seen::Breakdown } else { Seen::Stays }, history);
        };
        let moved = first.after().lead.places().moved_from(grid);
        if let Some(finding) = self.wrong_entry(&first, history) {
            return finding;
        }
        if self.is_bite_or_undo(&first) {
            return self.stays(Seen::Stays, history);
        }
        let following = Move::first_in(first.rest, grid, step.id);
        let is_followed_by = |id: Option<FishId>| {
            following.as_ref().zip(id).is_some_and(|(it, id)| it.is_step_of(id, grid))
        };

        if let Some(eaten) = self.eaten_mover(&first)
            && (!moved.contains(&step.id) || is_followed_by(Some(step.id)))
        {
            let finding =
                Finding::new(Fault::EatenMoves(eaten), &self.turn.eaten, [grid; 2], first.after());
            return finding.only(&[]).blaming(first.blame());
        }
        if let Some(finding) = self.second_move(&first) {
            return finding;
        }
        // A swap does not show which of its two fish has moved, but the move after it does.
        let later = self.living_after(step.id).find(|&id| first.is_step_of(id, grid));
        match (moved.contains(&step.id), later) {
            (false, Some(_)) => self.stays(Seen::Stays, history),
            (false, None) => self.stays(Seen::OthersMoveFirst, history),
            (true, Some(id)) if is_followed_by(self.living_after(id).next()) => {
                self.stays(Seen::Stays, history)
            }
            (true, Some(_)) if !is_followed_by(self.living_after(step.id).next()) => {
                self.stays(Seen::NeverArrives, history)
            }
            (true, _) => self.shark_mark_left(&first, history).unwrap_or_else(|| {
                let finding =
                    Finding::of_step(self.turn, self.number, Seen::Differences, first.after());
                finding.blaming(first.blame())
            }),
        }
    }

    fn step(&self) -> Step {
        self.turn.step(self.number)
    }

    fn grid(&self) -> &Grid {
        self.turn.grid(self.number - 1)
    }

    fn living_after(&self, id: FishId) -> impl Iterator<Item = FishId> {
        self.grid().fish().map(|(_, fish)| fish.id).filter(move |&other| other > id)
    }

    /// It shows the state after the fish's own turning, before anything else has changed.
    fn stays(&self, seen: Seen, history: &History<'_>) -> Finding {
        let step = self.step();
        let unmoved = self.stores.iter().take_while(|store| !store.changes_places());
        let mut turning: Vec<_> =
            unmoved.take_while(|store| store.only_turns(step.id, step.from)).collect();
        // A fish that swaps with itself is given its new direction, and then its old one again.
        if let [_, last] = turning[..]
            && last.after.misdirected(self.grid()).is_empty()
        {
            turning.pop();
        }
        let state = turning.last().map_or(self.start, |store| &store.after);
        let blame = match turning.last() {
            Some(store) => Blame::of([&store.site].into_iter()),
            None => Blame::on_function(self.move_function()),
        };
        let seen = if !history.run.has_moves && matches!(seen, Seen::Stays) {
            Seen::NoFishMoves
        } else {
            seen
        };
        Finding::of_step(self.turn, self.number, seen, state).only(&step.fish()).blaming(blame)
    }

    fn move_function(&self) -> Option<&str> {
        let later_move = self
            .stores
            .iter()
            .find(|store| store.moves_a_fish)
            .and_then(|store| store.site.decider());
        self.move_lines.first().copied().or(later_move).map(|call| call.function.as_str())
    }

    /// Whether the program has left the round: this store takes a fish from before the shark, or is
    /// in a function that moves no fish.
    fn is_bite_or_undo(&self, first: &Move<'_>) -> bool {
        let Some(call) = first.stores[0].site.decider() else { return false };
        let moved = first.after().lead.places().moved_from(self.grid());
        let is_ahead =
            |&id: &FishId| self.turn.ahead().any(|cell| self.grid().cell_of(id) == Some(cell));
        let is_bite = first.arrivals().is_empty() && moved.len() == 1 && moved.iter().all(is_ahead);
        let is_elsewhere = !self.move_lines.is_empty()
            && self.move_lines.iter().all(|it| it.function != call.function);
        let is_own_step = moved == [self.step().id] && self.step().displaced.is_none();
        is_elsewhere || is_bite && !is_own_step && !self.move_lines.contains(call)
    }

    /// The first store of the game takes away a fish that has nothing to do with the first step.
    fn wrong_entry(&self, first: &Move<'_>, history: &History<'_>) -> Option<Finding> {
        let store = first.stores[0];
        let taken = store.after.lead.errors(self.grid());
        let is_prey_left = store.before.lead.places().has(self.turn.prey(), Cell::ENTRY);
        let is_entry = history.played.is_empty()
            && self.number == 1
            && store.arrivals().is_empty()
            && !taken.iter().any(|id| self.step().fish().contains(id))
            && (is_prey_left || !self.is_bite_or_undo(first));
        is_entry.then(|| {
            Finding::of_entry(self.turn, &store.after).blaming(Blame::of([&store.site].into_iter()))
        })
    }

    /// The fish before this one steps on, or back, and the fish after it would not do the same.
    fn second_move(&self, first: &Move<'_>) -> Option<Finding> {
        let (grid, number) = (self.grid(), self.number - 1);
        let previous = (number > 0).then(|| self.turn.step(number))?;
        let places = first.after().lead.places();
        let is_again = first.is_step_of(previous.id, grid)
            || places.moved_from(self.turn.grid(number - 1)).is_empty();
        let next = self.living_after(self.step().id).next();
        let is_due = next.is_some_and(|id| first.is_step_of(id, grid));
        (is_again && !is_due && !places.moved_from(grid).contains(&self.step().id)).then(|| {
            let finding = Finding::of_step(self.turn, number, Seen::MovesAgain, first.after());
            finding.only(&[previous.id]).blaming(first.blame())
        })
    }

    /// An eaten fish that is left lying, enters another cell, and would have had its turn now.
    fn eaten_mover(&self, first: &Move<'_>) -> Option<FishId> {
        let previous = (self.number > 1).then(|| self.turn.step(self.number - 1).id);
        let is_due = |id: &FishId| Some(*id) > previous && *id < self.step().id;
        first.arrivals().into_iter().filter(is_due).find(|id| self.turn.eaten.contains(id))
    }

    /// The fish has gone just where it would if the shark were also in its old cell.
    fn shark_mark_left(&self, first: &Move<'_>, history: &History<'_>) -> Option<Finding> {
        let (step, parent) = (self.step(), history.parent_of(self.turn)?.turn);
        let mark = history
            .shark_mark()
            .filter(|mark| !matches!(mark, Value::Number(0) | Value::Nothing))?;
        let ways = std::iter::successors(Some(step.new_direction), |way| Some(way.turned()));
        let mut open = ways.take(8).filter_map(|way| step.from.neighbor(way));
        let instead = open.find(|&cell| cell != self.turn.shark() && cell != step.to)?;
        let is_left = step.to == parent.shark()
            && self.start.lead.values[step.to.index()] == mark
            && first.after().lead.places().has(step.id, instead);
        let fault = Fault::SharkMarkLeft { prey: self.turn.prey(), cell: step.to, fish: step.id };
        let finding =
            Finding::new(fault, &parent.eaten, [parent.end(), self.turn.grid(0)], self.bitten);
        is_left.then(|| finding.blaming(history.run.in_search()))
    }
}
