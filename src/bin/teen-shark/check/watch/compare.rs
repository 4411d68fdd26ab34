//! Finding where the program's grids part from the true games.
//!
//! Only two things are held against a program: a turn that it begins and never ends, and fish that
//! go on moving through grids of no true game. From there it looks back for the cause.

use teen_shark::FishId;

use super::finding::{Conclusion, Finding, Yours};
use super::look_back::look_back;
use super::progress::{Progress, moves};
use super::snapshot::Ending;

/// So many moves through untrue grids are no longer one step that is slow to settle.
const STRAY_MOVES: usize = 3;

/// `is_too_low` says whether the run's answer shows that a game was lost.
pub fn compare<'a>(progress: &Progress<'a>, ending: Ending, is_too_low: bool) -> Conclusion<'a> {
    let Progress { sightings, done, truth, .. } = progress;
    let true_ones: Vec<_> =
        (0..sightings.len()).filter(|&at| !sightings[at].fits.is_empty()).collect();
    let ends = true_ones.iter().skip(1).copied().chain([sightings.len()]);
    let mut has_loose_ends = false;
    for (last_true, end) in true_ones.iter().copied().zip(ends) {
        let gap = Gap { progress, last_true, end, moves: moves(&sightings[last_true..end]) };
        if let Some(finding) = gap.finding(ending) {
            return Conclusion::Wrong(Box::new(finding));
        }
        has_loose_ends |= gap.has_fish_moving_twice();
    }

    if done[0].is_none() {
        let could_skip_the_fish = truth.turns.len() == 1 && !true_ones.is_empty();
        return if could_skip_the_fish || ending != Ending::Finished {
            Conclusion::Unproven
        } else {
            Conclusion::NoGrid
        };
    }
    let best = (0..truth.turns.len()).filter(|&at| truth.turns[at].node.score() == truth.answer);
    let missed =
        best.map(|best| (best, truth.path(best).into_iter().find(|&at| done[at].is_none())));
    // Any one best game will do, so take the one that got furthest.
    match missed
        .max_by_key(|&(_, missed)| missed.map_or(usize::MAX, |at| truth.turns[at].node.depth()))
    {
        _ if ending != Ending::Finished || has_loose_ends => Conclusion::Unproven,
        Some((_, None)) => {
            let is_clean = |at: usize| {
                let step = truth.turns[at].last_step();
                done[at].is_none_or(|end| look_back(progress, at, step, end).is_none())
            };
            let has_directions = progress.film.iter().any(|moment| !moment.directions.is_empty());
            Conclusion::AllTrue { with_directions: has_directions && (0..done.len()).all(is_clean) }
        }
        Some((best, Some(turn))) if is_too_low => never_tried(progress, turn, best)
            .map(Box::new)
            .map_or(Conclusion::Unproven, Conclusion::Wrong),
        _ => Conclusion::Unproven,
    }
}

fn never_tried<'a>(progress: &Progress<'a>, turn: usize, best: usize) -> Option<Finding<'a>> {
    let Progress { sightings, done, truth, .. } = progress;
    let parent = truth.turns[turn].parent?;
    let (before, parent_done) = (&truth.turns[parent], done[parent]?);
    if let Some(earlier) = look_back(progress, parent, before.last_step(), parent_done) {
        return Some(earlier);
    }
    let bites = |turn: usize| {
        let (this, parent) = (&truth.turns[turn], truth.turns[turn].parent);
        let whole = parent.map(|parent| (parent, truth.turns[parent].last_step()));
        let is_bite = move |&at: &usize| {
            whole.is_some_and(|whole| sightings[at - 1].fits.contains(&whole))
                && sightings[at].places().lacks(this.prey())
                && sightings[at].fits.contains(&(turn, 0))
        };
        (1..sightings.len()).filter(is_bite).map(|at| progress.moment_of(at).snapshot.line)
    };
    // Putting a grid back may clear that same cell, so it must be a line that makes other bites.
    let played = (0..done.len()).filter(|&at| done[at].is_some());
    let biting_lines: Vec<_> = played.filter_map(|at| bites(at).next_back()).collect();
    let is_bitten = bites(turn).any(|line| biting_lines.is_empty() || biting_lines.contains(&line));
    // The fish need not move after the last bite, so its absence shows only where bites show.
    let is_marked = |turn: usize, at| progress.is_marked_eaten(truth.turns[turn].prey(), at);
    let bites_show = progress.removes_the_eaten()
        || (is_marked(parent, parent_done)
            && !(parent_done..sightings.len()).any(|at| is_marked(turn, at)));
    if turn == best && (is_bitten || !bites_show) {
        return None;
    }
    Some(Finding::NeverTried { turn, best, is_bitten })
}

/// A true grid, and the untrue ones that follow it.
struct Gap<'p, 'a> {
    progress: &'p Progress<'a>,
    last_true: usize,
    end: usize,
    /// Counted from `last_true`.
    moves: Vec<(usize, usize)>,
}

impl<'a> Gap<'_, 'a> {
    fn finding(&self, ending: Ending) -> Option<Finding<'a>> {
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
    fn has_fish_moving_twice(&self) -> bool {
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
                _ => {}
            }
        }
        Some(self.wrong_step(chosen.0, chosen.1, self.last_true))
    }

    /// The fish that live after the turn `after`, but that the program has removed or marked dead.
    fn eaten_since(&self, after: usize, sighting: usize) -> Vec<FishId> {
        let places = self.progress.sightings[sighting].places();
        let leaves_them = !self.progress.removes_the_eaten();
        let is_marked = |id| leaves_them && self.progress.is_marked_eaten(id, sighting);
        let living = self.progress.truth.turns[after].node.after().fish().map(|(_, fish)| fish.id);
        living.filter(|&id| places.lacks(id) || is_marked(id)).collect()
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
        // Until a third fish is touched, it is still this one move.
        let stores =
            (start..self.end).take_while(|&at| sightings[at].places().fish_changed(before) <= 2);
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
            // No line made a wrong change: the right one was not made.
            yours.line = None;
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

    /// `moving` is a sighting in the round that should not be.
    fn no_bite(&self, after: usize, moving: usize) -> Finding<'a> {
        let grid = self.progress.truth.turns[after].node.after().grid();
        let yours =
            self.yours(moving).facing_most_like(grid, self.progress.moments_of(moving..moving + 1));
        let function = self.progress.search_function(moving).unwrap_or(yours.function);
        Finding::NoBite { after, yours: Yours { function, line: None, ..yours } }
    }

    /// The fish begin to move from the grid `start`, and their first move leads to no true grid.
    fn wrong_start(&self, start: usize, first_move: usize) -> Option<Finding<'a>> {
        let Progress { sightings, truth, done, .. } = self.progress;
        if done[0].is_none_or(|done| done > start) {
            return sightings[start].fits.contains(&(0, 0)).then(|| self.wrong_step(0, 0, start));
        }
        let after = self.turn_meant(start, first_move);
        let (step, places) = (truth.turns[after].last_step(), sightings[start].places());
        let eaten = self.eaten_since(after, start);
        let mut moved = places.misplaced(&truth.turns[after].places[step]);
        moved.retain(|id| !eaten.contains(id));
        let turn = truth.children(after).rfind(|&turn| eaten.contains(&truth.turns[turn].prey()));
        if let Some(earlier) = look_back(self.progress, after, step, start) {
            return Some(earlier);
        }
        let moments = self.progress.moments_of(start..start + 1);
        let yours = self.yours(start).facing_most_like(truth.turns[after].grid(step), moments);
        // The grid may have been seen first in a backup.
        let yours = Yours { variable: self.yours(first_move).variable, ..yours };

        if !moved.is_empty() || eaten.len() >= 2 {
            let was_whole =
                |since| sightings[since..=start].iter().any(|it| it.fits.contains(&(after, step)));
            return Some(match self.progress.last_branch(after, start) {
                // No bite displaces many fish.
                Some((branch, since)) if moved.len() > 2 || !was_whole(since) => {
                    let function =
                        self.progress.search_function(first_move).unwrap_or(yours.function);
                    Finding::NotPutBack {
                        after,
                        branch,
                        yours: Yours { function, line: None, ..yours },
                    }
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
