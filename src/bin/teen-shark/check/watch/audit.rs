//! Going over the steps whose places were right. A wrong direction, a number left behind or a wrong
//! entry in a second table moves no fish until later.

use std::ops::RangeInclusive;

use teen_shark::{Event, FishId};

use super::compare::Comparison;
use super::finding::{Fault, Finding};
use super::timeline::{Facet, Moment, ObservedGrid, View};
use super::walk::Round;

/// The moments in which the fish are in the cells of one step.
struct Visit<'c, 'a> {
    round: &'c Round<'a>,
    step: usize,
    moments: &'c [Moment<'a>],
}

/// A view that is never true during a visit, at its nearest to the truth.
struct Untrue<'c, 'a> {
    moment: &'c Moment<'a>,
    view: View<'a>,
    errors: Vec<FishId>,
}

impl<'c, 'a> Visit<'c, 'a> {
    fn untrue(&self, facet: Facet, matters: impl Fn(FishId) -> bool) -> Option<Untrue<'c, 'a>> {
        let grid = self.round.turn.grid(self.step);
        let views = self.moments.iter().flat_map(|moment| {
            moment.all(facet).map(move |&view| Untrue { moment, view, errors: view.errors(grid) })
        });
        let count = |it: &Untrue<'_, '_>| it.errors.iter().filter(|&&id| matters(id)).count();
        views.min_by_key(count).filter(|nearest| count(nearest) > 0)
    }

    /// The grid, if a cell that this step empties holds a living fish's number until the next one.
    fn number_left_behind(&self) -> Option<ObservedGrid<'a>> {
        let Round { turn, .. } = self.round;
        let (right, shark) = (turn.grid(self.step), turn.node.before().shark());
        let left = match turn.events[self.step] {
            Event::FishStep { from, .. } => from,
            _ => shark?.cell,
        };
        let is_stale = |it: &ObservedGrid<'_>| {
            right.fish().any(|(cell, fish)| cell != left && it.fish.places().has(fish.id, left))
        };
        let grids = self.moments.iter().filter_map(|moment| moment.in_use(Facet::Grid));
        let mut grids = grids.take_while(|it| it.fish.places().fit(right));
        grids.next().filter(|first| is_stale(first) && grids.all(|it| is_stale(&it)))
    }
}

impl<'a> Comparison<'a> {
    /// The first fault in `rounds`. Programs may keep more than they read, so anything but a
    /// direction counts only if the run `goes_wrong` later.
    pub fn audit(&self, rounds: &[&Round<'a>], goes_wrong: bool) -> Option<Finding<'a>> {
        let table = if self.walk.lead == Facet::Grid { Facet::Table } else { Facet::Grid };
        for (index, &round) in rounds.iter().enumerate() {
            let child = rounds.get(index + 1).filter(|next| next.turn.is_child_of(round.turn));
            let is_carried_on =
                child.and_then(|it| self.visit(it, 0)?.untrue(table, |_| true)).is_some();
            for visit in (0..=round.step()).filter_map(|step| self.visit(round, step)) {
                let step = visit.step;
                let misdirected = visit.untrue(Facet::Directions, |_| true).and_then(|it| {
                    Some(ObservedGrid {
                        directions: Some(it.view),
                        ..it.moment.in_use(self.walk.lead)?
                    })
                });
                if let Some(yours) =
                    misdirected.or(visit.number_left_behind().filter(|_| goes_wrong))
                {
                    return Some(if step == 0 {
                        self.wrong_bite(round, &yours)
                    } else {
                        self.wrong_step(round, step)
                    });
                }
                // A table that is made anew for each round need only be right for fish yet to move.
                let matters = |id| Some(id) > round.turn.mover(step) || is_carried_on;
                if let Some(untrue) = visit.untrue(table, matters).filter(|_| goes_wrong) {
                    return Some(self.wrong_table(&visit, &untrue.moment.observe(untrue.view)));
                }
            }
        }
        None
    }

    fn wrong_table(&self, visit: &Visit<'_, 'a>, yours: &ObservedGrid<'a>) -> Finding<'a> {
        let &Visit { round, step, .. } = visit;
        if step == 0 {
            return self.wrong_bite(round, yours);
        }
        let is_stored = yours.fish.changed_at > round.times[step - 1];
        let store = if is_stored { yours.fish.changed_at } else { round.times[step] };
        let site = self.timeline[store].snapshot.site();
        Finding {
            turn: round.turn,
            fault: Fault::TableEntry { step },
            yours: Some(*yours),
            function: site.map(|site| site.function.as_str()),
            lines: site.iter().map(|site| site.line).collect(),
        }
    }

    fn visit<'c>(&'c self, round: &'c Round<'a>, step: usize) -> Option<Visit<'c, 'a>> {
        let time = round.times[step];
        let times = match round.times.get(step + 1) {
            _ if step == 0 && round.turn.eaten.len() > 1 => self.before_the_first_step(round)?,
            Some(&next) => time..=next,
            None => {
                let starts = self.walk.rounds.iter().map(|round| round.times[0]);
                let next = starts
                    .chain(self.walk.open.iter().map(|it| it.start.time))
                    .find(|&it| it > time);
                // The stores of the last step may have been cut off.
                let is_whole = self.walk.open.is_some() || !self.ending.is_early();
                time..=next.or(is_whole.then(|| self.timeline.len() - 1))?
            }
        };
        Some(Visit { round, step, moments: &self.timeline[times] })
    }

    /// The moments since the last change to anything but the slots of the first step.
    fn before_the_first_step(&self, round: &Round<'a>) -> Option<RangeInclusive<usize>> {
        let Event::FishStep { id, from, to, .. } = round.turn.events[1] else { return None };
        let earliest =
            self.walk.rounds.iter().map(Round::latest).rfind(|&it| it <= round.times[0])?;
        let is_of_first_step = |view: &View<'_>| {
            let slots = [view.slot(id, from), view.slot(id, to)];
            view.changed_slots().all(|slot| slots.contains(&slot))
        };
        let is_quiet = |moment: &&Moment<'_>| {
            let moves = moment.changed(self.walk.lead);
            moves.chain(moment.changed(Facet::Directions)).all(is_of_first_step)
        };
        let moments = self.timeline[earliest + 1..=round.times[0]].iter().rev();
        let end = round.times[0] + 1;
        Some(end - 1 - moments.take_while(is_quiet).count()..=end)
    }

    fn wrong_bite(&self, round: &Round<'a>, yours: &ObservedGrid<'a>) -> Finding<'a> {
        let Some(parent) = self.walk.parent(round.turn) else {
            return Finding { function: None, ..self.at_choice(round.turn, Fault::Entry, yours) };
        };
        let fault = match self.branch_since(parent, round.times[0] + 1) {
            Some(branch) => Fault::NotPutBack { branch, leftover: None },
            None => Fault::Bite { next: Some(round.turn) },
        };
        self.at_choice(parent.turn, fault, yours)
    }
}
