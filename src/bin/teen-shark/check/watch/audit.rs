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

impl<'c, 'a> Visit<'c, 'a> {
    /// The value of `facet` that comes nearest the truth, if it never is true.
    fn untrue(&self, facet: Facet) -> Option<(&'c Moment<'a>, View<'a>, Vec<FishId>)> {
        let grid = self.round.turn.grid(self.step);
        let views = self.moments.iter().flat_map(|it| it.all(facet).map(move |view| (it, *view)));
        let nearest =
            views.map(|(at, view)| (at, view, view.errors(grid))).min_by_key(|it| it.2.len());
        nearest.filter(|(.., errors)| !errors.is_empty())
    }
}

impl<'a> Comparison<'a> {
    /// The first fault in `rounds`. Programs may keep more than they read, so anything but a
    /// direction counts only if the run `goes_wrong` later.
    pub fn audit(&self, rounds: &[&Round<'a>], goes_wrong: bool) -> Option<Finding<'a>> {
        let table = if self.walk.lead == Facet::Grid { Facet::Table } else { Facet::Grid };
        for (index, &round) in rounds.iter().enumerate() {
            let next = rounds.get(index + 1);
            let child = next.filter(|next| next.turn.is_child_of(round.turn));
            let carried = child.and_then(|it| self.visit(it, 0)?.untrue(table)).map(|it| it.2);
            for visit in (0..=round.step()).filter_map(|step| self.visit(round, step)) {
                let step = visit.step;
                if let Some((moment, view, _)) = visit.untrue(Facet::Directions) {
                    if step > 0 {
                        return Some(self.wrong_step(round, step));
                    }
                    let fish = moment.in_use(self.walk.lead)?.fish;
                    return self
                        .wrong_at_bite(round, ObservedGrid { fish, directions: Some(view) });
                }
                if !goes_wrong {
                    continue;
                }
                if self.has_number_left_behind(&visit) {
                    return Some(self.wrong_step(round, step));
                }
                // A table that is made anew for each round need only be right for fish yet to move.
                let matters = |id: &FishId| {
                    Some(*id) > round.turn.mover(step)
                        || carried.as_ref().is_some_and(|it| it.contains(id))
                };
                if let Some((moment, view, _)) =
                    visit.untrue(table).filter(|it| it.2.iter().any(matters))
                {
                    let yours = moment.observe(view);
                    if step == 0 {
                        return self.wrong_at_bite(round, yours);
                    }
                    let is_stored = view.changed_at > round.times[step - 1];
                    let store = if is_stored { view.changed_at } else { round.times[step] };
                    let site = self.timeline[store].snapshot.site();
                    return Some(Finding {
                        turn: round.turn,
                        fault: Fault::FishStep { step, is_idle: false },
                        yours: Some(yours),
                        function: site.map(|site| site.function.as_str()),
                        lines: site.iter().map(|site| site.line).collect(),
                    });
                }
            }
        }
        None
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

    /// The moments since the last change to anything but the first fish's direction.
    fn before_the_first_step(&self, round: &Round<'a>) -> Option<RangeInclusive<usize>> {
        let Event::FishStep { id, from, to, .. } = round.turn.events[1] else { return None };
        let earliest =
            self.walk.rounds.iter().map(Round::latest).rfind(|&it| it <= round.times[0])?;
        let is_of_first_step = |view: &View<'_>| {
            let slots = [view.slot(id, from), view.slot(id, to)];
            view.changed_slots().all(|slot| slots.contains(&slot))
        };
        let is_quiet = |moment: &&Moment<'_>| {
            let mut moves = moment
                .changed(self.walk.lead)
                .filter_map(|it| Some((it.places(), it.before()?.places())));
            moves.all(|(now, before)| now == before)
                && moment.changed(Facet::Directions).all(is_of_first_step)
        };
        let moments = self.timeline[earliest + 1..=round.times[0]].iter().rev();
        let end = round.times[0] + 1;
        Some(end - 1 - moments.take_while(is_quiet).count()..=end)
    }

    fn wrong_at_bite(&self, round: &Round<'a>, yours: ObservedGrid<'a>) -> Option<Finding<'a>> {
        let Some(parent) = self.walk.rounds.iter().find(|it| round.turn.is_child_of(it.turn))
        else {
            return Some(Finding {
                function: None,
                ..self.at_choice(round.turn, Fault::Entry, yours)
            });
        };
        let fault = match self.branch_since(parent, round.times[0] + 1) {
            Some(branch) => Fault::NotPutBack { branch, leftover: None },
            None => Fault::Bite { next: Some(round.turn) },
        };
        Some(self.at_choice(parent.turn, fault, yours))
    }

    /// Whether the fish that has moved stays in its old cell too, until the next one moves.
    fn has_number_left_behind(&self, visit: &Visit<'_, 'a>) -> bool {
        let Event::FishStep { id, from, .. } = visit.round.turn.events[visit.step] else {
            return false;
        };
        let right = visit.round.turn.grid(visit.step);
        let grids = visit.moments.iter().filter_map(|moment| moment.in_use(Facet::Grid));
        let mut places = grids.map(|it| it.fish.places()).take_while(|it| it.fit(right)).peekable();
        places.peek().is_some() && places.all(|places| places.has(id, from))
    }
}
