//! What went wrong between one true grid and the next, if anything did.

use teen_shark::FishId;

use super::finding::{Finding, Yours};
use super::look_back::look_back;
use super::places::Places;
use super::progress::{Progress, moves};
use super::snapshot::Ending;

/// So many moves through untrue grids are no longer one step that is slow to settle.
const STRAY_MOVES: usize = 3;

/// A true grid, and the untrue ones that follow it.
pub struct Gap<'p, 'a> {
    progress: &'p Progress<'a>,
    last_true: usize,
    end: usize,
    /// Counted from `last_true`.
    moves: Vec<(usize, usize)>,
}

impl<'p, 'a> Gap<'p, 'a> {
    pub fn new(progress: &'p Progress<'a>, last_true: usize, end: usize) -> Self {
        Self { progress, last_true, end, moves: moves(&progress.sightings[last_true..end]) }
    }

    pub fn finding(&self, ending: Ending) -> Option<Finding<'a>> {
        let Progress { sightings, done, reached, truth, .. } = self.progress;
        let fits = &sightings[self.last_true].fits;
        let next = sightings.get(self.end).map_or(&[][..], |next| &next.fits);
        let goes_on =
            |&(turn, step): &(usize, usize)| next.iter().any(|it| it.0 == turn && it.1 > step);
        if fits.iter().any(goes_on) {
            return None;
        }
        let is_under_way =
            |&(turn, step): &(usize, usize)| (1..truth.turns[turn].last_step()).contains(&step);
        let under_way: Vec<_> = fits.iter().copied().filter(is_under_way).collect();
        let is_stuck = !under_way.is_empty()
            && under_way.iter().all(|&(turn, step)| done[turn].is_none() && step == reached[turn])
            && fits.iter().all(|&(turn, step)| step < truth.turns[turn].last_step())
            && under_way
                .iter()
                .any(|&(turn, step)| turn == 0 || step >= 2 || self.has_fish_moving_twice())
            && ending != Ending::CutShort;
        let is_stray = self.moves.len() >= STRAY_MOVES && self.has_fish_moving_twice();
        match self.moves.first() {
            _ if !is_stuck && !is_stray => None,
            Some(&(start, first)) if under_way.is_empty() => {
                self.wrong_start(self.last_true + start, self.last_true + first)
            }
            _ => self.stuck(&under_way),
        }
    }

    /// Copying a grid can look like moves, but it sets each fish once. In a round, many are
    /// displaced and also move.
    pub fn has_fish_moving_twice(&self) -> bool {
        let places = |at: usize| self.progress.sightings[self.last_true + at].places();
        FishId::ALL.into_iter().any(|id| {
            let its_own =
                self.moves.iter().filter(|it| !places(it.0).cells(id).eq(places(it.1).cells(id)));
            its_own.count() >= 2
        })
    }

    /// Where eaten fish are left lying, the first steps of a turn fit those of its siblings too.
    fn stuck(&self, candidates: &[(usize, usize)]) -> Option<Finding<'a>> {
        let Progress { truth, done, .. } = self.progress;
        let mut chosen = *candidates.iter().min_by_key(|&&(turn, _)| done[turn].is_some())?;
        if let Some(after) = truth.turns[chosen.0].parent {
            match self.eaten_since(after, self.last_true)[..] {
                [] if self.progress.removes_the_eaten() => {
                    return Some(self.no_bite(after, self.last_true));
                }
                [prey] => {
                    let is_prey = |&turn: &usize| truth.turns[turn].prey() == prey;
                    if !truth.children(after).any(|turn| is_prey(&turn)) {
                        return Some(self.not_ahead(after, prey, self.last_true));
                    }
                    chosen = candidates
                        .iter()
                        .copied()
                        .find(|(turn, _)| is_prey(turn))
                        .unwrap_or(chosen);
                }
                // The fish of an earlier branch is still marked as eaten.
                [one, other] => {
                    if let Some((branch, _)) = self.progress.last_branch(after, self.last_true)
                        && [one, other].contains(&truth.turns[branch].prey())
                    {
                        let grid = truth.turns[after].node.after().grid();
                        let places = Places::of(grid).without(&[one, other]);
                        let yours = Yours { places, ..self.yours(self.last_true) };
                        return Some(self.not_put_back(after, branch, &yours, self.last_true));
                    }
                }
                _ => {}
            }
        }
        Some(self.wrong_step(chosen.0, chosen.1, self.last_true))
    }

    /// The fish that live after the turn `after`, but that the program has removed or marked dead.
    fn eaten_since(&self, after: usize, sighting: usize) -> Vec<FishId> {
        self.progress.eaten_from(self.progress.truth.turns[after].node.after().grid(), sighting)
    }

    fn yours(&self, sighting: usize) -> Yours<'a> {
        Yours::new(self.progress.sightings[sighting].seen, self.progress.moment_of(sighting))
    }

    /// The move after `step` of `turn`, which `start` shows, went wrong.
    fn wrong_step(&self, turn: usize, step: usize, start: usize) -> Finding<'a> {
        let Progress { sightings, truth, .. } = self.progress;
        if let Some(earlier) = look_back(self.progress, turn, step, start) {
            return earlier;
        }
        let (before, right) = (sightings[start].places(), &truth.turns[turn].places[step + 1]);
        // Until a third fish is touched, it is still this one move. It may lead to another true grid.
        let end = sightings.len().min(self.end + 1);
        let stores =
            (start..end).take_while(|&at| sightings[at].places().fish_changed(before) <= 2);
        let whole_move =
            stores.clone().filter(|&at| sightings[at].places().is_move_from(before)).last();
        let nearest = stores.min_by_key(|&at| sightings[at].places().misplaced(right).len());
        let shown = whole_move.or(nearest).unwrap_or(start);

        let mut yours = self.yours(shown).facing_most_like(
            truth.turns[turn].grid(step + 1),
            self.progress.moments_of(shown..shown + 1),
        );
        let mover = truth.turns[turn].mover(step + 1);
        if mover.is_some_and(|id| yours.places.cells(id).eq(before.cells(id))) {
            // No line made a wrong change: the right one was not made, where the others are.
            let moving = self.progress.begun[turn].or(self.progress.begun[0]).unwrap_or(shown);
            let Yours { function, variable, .. } = self.yours(moving);
            yours = Yours { function, variable, line: None, ..yours };
        }
        Finding::FishStep { turn, step: step + 1, yours }
    }

    fn not_ahead(&self, after: usize, prey: FishId, sighting: usize) -> Finding<'a> {
        let Progress { truth, done, .. } = self.progress;
        let step = truth.turns[after].last_step();
        look_back(self.progress, after, step, done[after].unwrap_or(sighting)).unwrap_or_else(
            || {
                let moments = self.progress.moments_of(sighting..sighting + 1);
                let yours =
                    self.yours(sighting).facing_most_like(truth.turns[after].grid(step), moments);
                Finding::NotAhead { after, prey, yours }
            },
        )
    }

    fn not_put_back(
        &self,
        after: usize,
        branch: usize,
        yours: &Yours<'a>,
        moving: usize,
    ) -> Finding<'a> {
        Finding::NotPutBack { after, branch, yours: self.progress.in_the_search(yours, moving) }
    }

    /// `moving` is a sighting in the round that should not be.
    fn no_bite(&self, after: usize, moving: usize) -> Finding<'a> {
        let grid = self.progress.truth.turns[after].node.after().grid();
        let yours =
            self.yours(moving).facing_most_like(grid, self.progress.moments_of(moving..moving + 1));
        Finding::NoBite { after, yours: self.progress.in_the_search(&yours, moving) }
    }

    /// The fish begin to move from the grid `start`, and their first move leads to no true grid.
    fn wrong_start(&self, start: usize, first_move: usize) -> Option<Finding<'a>> {
        let Progress { sightings, truth, done, .. } = self.progress;
        if done[0].is_none_or(|done| done > start) {
            return sightings[start].fits.contains(&(0, 0)).then(|| self.wrong_step(0, 0, start));
        }
        if let Some(turn) = self.turn_spoilt_by_its_first_move() {
            return Some(self.wrong_step(turn, 0, self.last_true));
        }
        let after = self.turn_meant(start, first_move);
        let (step, places) = (truth.turns[after].last_step(), sightings[start].places());
        let eaten = self.eaten_since(after, first_move);
        let mut moved = places.misplaced(&truth.turns[after].places[step]);
        moved.retain(|id| !eaten.contains(id));
        let turn = truth.children(after).rfind(|&turn| eaten.contains(&truth.turns[turn].prey()));
        if let Some(earlier) = look_back(self.progress, after, step, start) {
            return Some(earlier);
        }
        let moments = self.progress.moments_of(start..start + 1);
        let yours = self.yours(start).facing_most_like(truth.turns[after].grid(step), moments);
        // The grid may have been seen first in a backup.
        let yours = Yours {
            variable: self.yours(first_move).variable,
            places: places.without(&eaten),
            ..yours
        };

        if !moved.is_empty() || eaten.len() >= 2 {
            let was_whole =
                |since| sightings[since..=start].iter().any(|it| it.fits.contains(&(after, step)));
            return Some(match self.progress.last_branch(after, start) {
                // No bite displaces many fish.
                Some((branch, since)) if moved.len() > 2 || !was_whole(since) => {
                    self.not_put_back(after, branch, &yours, first_move)
                }
                _ => Finding::Bite { after, turn, yours },
            });
        }
        match (eaten.first(), turn) {
            (_, Some(turn)) => Some(self.wrong_step(turn, 0, start)),
            (Some(&prey), None) => Some(self.not_ahead(after, prey, start)),
            (None, None) => {
                self.progress.removes_the_eaten().then(|| self.no_bite(after, first_move))
            }
        }
    }

    /// The bite was right, and the next change comes from a line that moves fish in the first turn.
    fn turn_spoilt_by_its_first_move(&self) -> Option<usize> {
        let Progress { sightings, truth, begun, done, .. } = self.progress;
        let line = |at: usize| self.progress.moment_of(at).snapshot.line;
        let next = line(self.last_true + 1)?;
        let is_bitten = |&&(turn, step): &&(usize, usize)| {
            let this = &truth.turns[turn];
            let eaten = self.progress.eaten_from(this.node.before().grid(), self.last_true + 1);
            let was_eaten = self.progress.eaten_from(this.node.before().grid(), self.last_true);
            let is_its_bite = was_eaten == [this.prey()]
                || (was_eaten.is_empty() && eaten.contains(&this.prey()));
            step == 0 && done[turn].is_none() && is_its_bite
        };
        let &(turn, _) = sightings[self.last_true].fits.iter().find(is_bitten)?;
        // A helper that both bites and moves tells nothing.
        let is_a_move = (begun[0]?..=done[0]?).any(|at| line(at) == Some(next));
        (is_a_move && line(self.last_true) != Some(next)).then_some(turn)
    }

    /// The turn that the program means to go on from. A grid that was not put back looks like the
    /// end of the last branch, so only the depth of the recursion can tell.
    fn turn_meant(&self, start: usize, first_move: usize) -> usize {
        let Progress { sightings, truth, done, begun, .. } = self.progress;
        let played = (0..done.len()).filter(|&turn| done[turn].is_some_and(|done| done <= start));
        let meant = if self.progress.search_function(first_move).is_some() {
            let level = |sighting| self.progress.recursion_level(sighting);
            let outer = played
                .filter(|&turn| turn == 0 || begun[turn].map(level) < Some(level(first_move)));
            outer.max_by_key(|&turn| done[turn])
        } else {
            let end = |turn: usize| &truth.turns[turn].places[truth.turns[turn].last_step()];
            played.min_by_key(|&turn| sightings[start].places().misplaced(end(turn)).len())
        };
        meant.unwrap_or(0)
    }
}
