//! Looking back from a wrong grid for its cause. A wrong direction, a stale number or a wrong entry
//! in a second table moves no fish until later.

use std::collections::BTreeSet;
use std::ops::Range;

use teen_shark::{Event, FishId};

use super::film::{Moment, Seen};
use super::finding::{Finding, Unwrapped, Yours};
use super::lane::{Lane, Meaning};
use super::places::{Marks, Places};
use super::progress::Progress;

/// The first such fault on the way to `step` of `turn`, which the sighting `until` shows.
pub fn look_back<'a>(
    progress: &Progress<'a>,
    turn: usize,
    step: usize,
    until: usize,
) -> Option<Finding<'a>> {
    progress.truth.path(turn).into_iter().find_map(|at| {
        let last = if at == turn { step } else { progress.truth.turns[at].last_step() };
        (0..=last).find_map(|step| Stage::new(progress, at, step, until)?.fault())
    })
}

/// The direction that the shark takes in `turn`, if it is out of range. That is no wrong step in
/// itself, since a program may wrap it round when it uses it.
pub fn unwrapped<'a>(progress: &Progress<'a>, turn: usize) -> Option<Unwrapped<'a>> {
    let this = &progress.truth.turns[turn];
    let moments = progress.moments_of(progress.done[this.parent?].map(|done| done..done + 1)?);
    moments.iter().flat_map(|moment| &moment.directions).find_map(|seen| {
        let code =
            seen.value.get(this.prey(), this.node.shark_move().cell).filter(|&code| code > 8)?;
        let Meaning::Direction { base } = seen.lane().meaning else { return None };
        Some(Unwrapped { variable: seen.variable.name, number: code - base })
    })
}

/// The time in which the followed lane holds one true grid.
struct Stage<'p, 'a> {
    progress: &'p Progress<'a>,
    turn: usize,
    step: usize,
    sightings: Range<usize>,
}

impl<'p, 'a> Stage<'p, 'a> {
    /// The last such time before the turn went further.
    fn new(progress: &'p Progress<'a>, turn: usize, step: usize, until: usize) -> Option<Self> {
        let fits = |at: usize| progress.sightings[at].fits.contains(&(turn, step));
        let until = progress.done[turn].map_or(until, |done| done.min(until));
        let last = (0..=until).rfind(|&at| fits(at))?;
        let start = (0..last).rfind(|&at| !fits(at)).map_or(0, |at| at + 1);
        let end = (last..progress.sightings.len()).find(|&at| !fits(at));
        Some(Self {
            progress,
            turn,
            step,
            sightings: start..end.unwrap_or(progress.sightings.len()),
        })
    }

    fn moments(&self) -> &'a [Moment<'a>] {
        // The moment that ends it may be the first to show the step's last store.
        let Progress { film, sightings, .. } = self.progress;
        let end = sightings.get(self.sightings.end).map_or(film.len(), |next| next.moment + 1);
        &film[sightings[self.sightings.start].moment..end]
    }

    fn fault(&self) -> Option<Finding<'a>> {
        let yours = self
            .stale_number()
            .or_else(|| self.wrong_table())
            .or_else(|| self.wrong_directions())?;
        let (turn, step) = (self.turn, self.step);
        if step > 0 {
            return Some(Finding::FishStep { turn, step, yours });
        }
        let after = self.progress.truth.turns[turn].parent?;
        let yours = Yours { line: None, ..yours };
        Some(match self.progress.last_branch(after, self.sightings.start) {
            Some((branch, _)) => {
                let first_move = self.sightings.end.min(self.progress.sightings.len() - 1);
                Finding::NotPutBack {
                    after,
                    branch,
                    yours: self.progress.in_the_search(&yours, first_move),
                }
            }
            None => Finding::Bite { after, turn: Some(turn), yours },
        })
    }

    fn followed(&self) -> Yours<'a> {
        let first = self.sightings.start;
        Yours::new(self.progress.sightings[first].seen, self.progress.moment_of(first))
    }

    /// The fish that has moved is still in its old cell too.
    fn stale_number(&self) -> Option<Yours<'a>> {
        let event = self.progress.truth.turns[self.turn].events[self.step];
        let Event::FishStep { id, from, .. } = event else { return None };
        // The next bite may clear that cell too, but not from where the move was made.
        let stack = |at: usize| &self.progress.moment_of(at).snapshot.stack;
        let caller = stack(self.sightings.start).split_last().map_or(&[][..], |it| it.1);
        let mut move_itself =
            self.sightings.clone().take_while(|&at| stack(at).starts_with(caller));
        let is_stale = move_itself.all(|at| self.progress.sightings[at].places().has(id, from));
        is_stale.then(|| self.followed().facing_most_like(event.grid(), self.moments()))
    }

    /// What is in sight now of the variables that the program works on, and not of its backups:
    /// those that the first turn's moves see and change. The latest values come first.
    fn working<T>(&self, of: impl Fn(&'a Moment<'a>) -> &'a [Seen<'a, T>]) -> Vec<&'a Seen<'a, T>> {
        let Progress { sightings, truth, done, .. } = self.progress;
        // Short of the last move, after which other variables come into sight.
        let is_move = |&(turn, step): &(usize, usize)| {
            turn == 0 && (1..truth.turns[0].last_step()).contains(&step)
        };
        let moves = (0..done[0].unwrap_or(sightings.len()))
            .filter(|&at| sightings[at].fits.iter().any(is_move));
        let seen = moves.clone().flat_map(|at| of(self.progress.moment_of(at)));
        let seen: BTreeSet<_> = seen.map(Seen::key).collect();
        let moments = moves
            .clone()
            .next()
            .zip(moves.clone().next_back())
            .map(|(first, last)| self.progress.moments_of(first..last + 1));
        let changed = moments.unwrap_or_default().iter().flat_map(&of).filter(|it| it.is_changed);
        let keys: BTreeSet<_> = changed.map(Seen::key).filter(|key| seen.contains(key)).collect();
        self.moments().iter().rev().flat_map(&of).filter(|it| keys.contains(&it.key())).collect()
    }

    /// Two fish take part in a move, so more errors after one belong to some other grid.
    fn is_plausible(&self, errors: usize) -> bool {
        self.step == 0 || errors <= 2
    }

    fn wrong_directions(&self) -> Option<Yours<'a>> {
        let turn = &self.progress.truth.turns[self.turn];
        let mut lanes = self.working(|moment| &moment.directions);
        if lanes.is_empty() {
            lanes.extend(self.moments().iter().rev().flat_map(|moment| &moment.directions));
            lanes.retain(|seen| self.progress.is_kept_up(seen.lane()));
        }
        // The next fish may have begun to turn, but what a swap does to it counts.
        let is_displaced = |&id: &FishId| matches!(turn.events[self.step], Event::FishStep { displaced: Some(it), .. } if it.id == id);
        let turning = turn.mover(self.step + 1).filter(|id| !is_displaced(id));
        let errors = |seen: &Seen<'_, Marks>| {
            let wrong = seen.value.misdirected(turn.grid(self.step)).into_iter();
            wrong.filter(|&id| Some(id) != turning).count()
        };
        let nearest =
            lanes.into_iter().min_by_key(|seen| errors(seen)).filter(|seen| errors(seen) > 0)?;
        self.is_plausible(errors(nearest)).then(|| Yours {
            variable: nearest.variable.name,
            directions: Some(nearest.value),
            ..self.followed()
        })
    }

    /// A second lane of positions disagrees with the one that is followed.
    fn wrong_table(&self) -> Option<Yours<'a>> {
        let followed = self.progress.sightings[0].seen.lane();
        let lanes = self.moments().iter().flat_map(|moment| &moment.places).map(Seen::lane);
        let lanes: BTreeSet<_> = lanes.filter(|&lane| lane != followed).collect();
        lanes.into_iter().find_map(|lane| {
            let (seen, errors) = self.nearest_in(lane)?;
            let turn = &self.progress.truth.turns[self.turn];
            // A table that is made anew for each round need only be right for fish yet to move.
            let matters = |&id: &FishId| self.step > 0 && Some(id) > turn.mover(self.step);
            let is_exact = || {
                let mut entry =
                    (1..16).map(|step| Stage::new(self.progress, 0, step, usize::MAX >> 1));
                self.progress.done[0].is_some()
                    && entry.all(|stage| {
                        stage.and_then(|it| it.nearest_in(lane)).is_none_or(|it| it.1.is_empty())
                    })
            };
            let is_wrong =
                errors.iter().any(matters) || (!errors.is_empty() && self.turn > 0 && is_exact());
            (is_wrong && self.is_plausible(errors.len())).then(|| {
                let changes = self.moments().iter().filter(|it| {
                    it.places.iter().any(|it| it.is_changed && it.key() == seen.key())
                });
                let moment = changes.take(1).next().unwrap_or(&self.moments()[0]);
                Yours::new(seen, moment).facing_most_like(turn.grid(self.step), self.moments())
            })
        })
    }

    /// The value of `lane` that is nearest the truth now, and its errors, if the moves keep it up.
    fn nearest_in(&self, lane: &Lane) -> Option<(&'a Seen<'a, Places>, Vec<FishId>)> {
        let mut values = self.working(|moment| &moment.places);
        if self.step > 0 && values.iter().any(|seen| seen.lane() == lane) {
            values.extend(self.moments().iter().flat_map(|moment| &moment.places));
        }
        let turn = &self.progress.truth.turns[self.turn];
        let errors = |seen: &Seen<'_, Places>| {
            // The table may be the first to show the next move.
            let mut wrong = seen.value.misplaced(&turn.places[self.step]);
            let next = turn.places.get(self.step + 1).map(|next| seen.value.misplaced(next));
            wrong.retain(|id| next.as_ref().is_none_or(|next| next.contains(id)));
            wrong
        };
        let values = values.into_iter().filter(|seen| seen.lane() == lane);
        values.map(|seen| (seen, errors(seen))).min_by_key(|(seen, errors)| {
            (errors.len(), seen.value.misplaced(&turn.places[self.step]).len())
        })
    }
}
