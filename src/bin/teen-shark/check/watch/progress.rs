//! How far the program gets through each true turn.
//!
//! It follows one lane, in whichever variable that changes. A stale copy does not change, and
//! what is half swapped or half copied is merely no true grid: neither is held against it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use teen_shark::{FishId, Grid};

use super::film::{Moment, Seen};
use super::finding::Yours;
use super::lane::Lane;
use super::places::Places;
use super::truth::Truth;

/// A move takes at most this many stores.
const STORES_IN_A_MOVE: usize = 6;
/// Grids with fewer fish could be matched by chance, so they count only in their order.
const FISH_TO_TRUST: usize = 8;

/// A new value of the lane.
pub struct Sighting<'a> {
    pub moment: usize,
    pub seen: &'a Seen<'a, Places>,
    /// Each turn and step that it is the grid of.
    pub fits: Vec<(usize, usize)>,
}

impl Sighting<'_> {
    pub fn places(&self) -> &Places {
        &self.seen.value
    }
}

pub struct Progress<'a> {
    pub truth: &'a Truth,
    pub film: &'a [Moment<'a>],
    pub sightings: Vec<Sighting<'a>>,
    /// For each turn: the furthest step seen, and the sightings of its first and last move.
    pub reached: Vec<usize>,
    pub begun: Vec<Option<usize>>,
    pub done: Vec<Option<usize>>,
}

impl<'a> Progress<'a> {
    /// Follows the lane in which fish are seen to move, by cell if there is a choice.
    pub fn new(truth: &'a Truth, film: &'a [Moment<'a>]) -> Option<Self> {
        let mut lanes: BTreeMap<&Lane, Vec<Sighting<'a>>> = BTreeMap::new();
        for (moment, Moment { places, .. }) in film.iter().enumerate() {
            for seen in places.iter().filter(|seen| seen.is_changed) {
                let sightings = lanes.entry(seen.lane()).or_default();
                if sightings.last().is_none_or(|last| *last.places() != seen.value) {
                    sightings.push(Sighting { moment, seen, fits: Vec::new() });
                }
            }
        }
        let (_, sightings) = lanes.into_iter().min_by_key(|(lane, sightings)| {
            let moves = moves(sightings).len();
            Reverse((moves >= 2 && lane.slots.are_cells(), moves))
        })?;
        let count = truth.turns.len();
        let (reached, begun, done) = (vec![0; count], vec![None; count], vec![None; count]);
        let mut progress = Self { truth, film, sightings, reached, begun, done };
        let mut steps = vec![0; count];
        (0..progress.sightings.len()).for_each(|index| progress.place(index, &mut steps));
        Some(progress)
    }

    /// `steps` has the step at which each turn was last seen.
    fn place(&mut self, index: usize, steps: &mut [usize]) {
        let sighting = &mut self.sightings[index];
        for (at, turn) in self.truth.turns.iter().enumerate() {
            let last = turn.last_step();
            // With no fish left, every grid would fit.
            if last == 0 || turn.parent.is_some_and(|parent| self.done[parent].is_none()) {
                continue;
            }
            let furthest = if last >= FISH_TO_TRUST { last } else { last.min(steps[at] + 1) };
            // Two fish may swap and swap back, so a grid may fit several steps. The next is likeliest.
            let next = last.min(steps[at] + 1);
            let mut order = [next].into_iter().chain(steps[at]..=furthest).chain(0..steps[at]);
            if let Some(step) = order.find(|&step| sighting.seen.value.fit(&turn.places[step])) {
                sighting.fits.push((at, step));
                steps[at] = step;
                self.reached[at] = self.reached[at].max(step);
                self.begun[at] = self.begun[at].or((step > 0).then_some(index));
                self.done[at] = self.done[at].or((step == last).then_some(index));
            }
        }
    }

    pub fn moment_of(&self, sighting: usize) -> &'a Moment<'a> {
        &self.film[self.sightings[sighting].moment]
    }

    /// The moments in which some sightings were the lane's latest.
    pub fn moments_of(&self, sightings: Range<usize>) -> &'a [Moment<'a>] {
        let start = self.sightings[sightings.start].moment;
        let end = self.sightings.get(sightings.end).map_or(self.film.len(), |next| next.moment);
        &self.film[start..end.max(start + 1)]
    }

    /// Whether the program takes an eaten fish's number off this lane.
    pub fn removes_the_eaten(&self) -> bool {
        let ends = self.truth.turns.iter().zip(&self.done);
        let mut lacks = ends
            .filter_map(|(turn, &done)| Some(self.sightings[done?].places().lacks(turn.prey())));
        lacks.next() == Some(true) && lacks.all(|lacks| lacks)
    }

    /// The fish of `grid` that the program has removed from this lane or, if it leaves eaten fish
    /// lying, has marked on another.
    pub fn eaten_from(&self, grid: &Grid, sighting: usize) -> Vec<FishId> {
        let (places, moment) = (self.sightings[sighting].places(), self.moment_of(sighting));
        let such = |is_gone: &dyn Fn(FishId) -> bool| -> Vec<_> {
            grid.fish().map(|(_, fish)| fish.id).filter(|&id| is_gone(id)).collect()
        };
        let dead = moment
            .deaths
            .iter()
            .map(|marks| such(&|id| places.cells(id).any(|cell| marks.get(id, cell) != Some(0))));
        let absent = moment.places.iter().map(|seen| such(&|id| seen.value.lacks(id)));
        // A lane that marks many is being filled, or was never set.
        let marked = dead.chain(absent).filter(|fish| fish.len() <= 2 && !self.removes_the_eaten());
        let marked: Vec<_> = marked.flatten().collect();
        such(&|id| places.lacks(id) || marked.contains(&id))
    }

    /// Whether a lane of directions is the program's own, and not just the input as it was read.
    pub fn is_kept_up(&self, lane: &Lane) -> bool {
        let moving = &self.film[self.begun[0].map_or(0, |first| self.sightings[first].moment)..];
        let mut values =
            moving.iter().flat_map(|moment| &moment.directions).filter(|it| it.lane() == lane);
        !lane.slots.are_cells()
            || values.next().is_some_and(|first| values.any(|it| it.value != first.value))
    }

    /// How many times the function that is most often on the stack is there.
    pub fn recursion_level(&self, sighting: usize) -> usize {
        let stack = &self.moment_of(sighting).snapshot.stack;
        stack.iter().map(|name| stack.iter().filter(|&it| it == name).count()).max().unwrap_or(0)
    }

    /// The function that chooses among the bites: where the stack at a later move first leaves
    /// that of the entry's moves. A search by a loop has none.
    pub fn search_function(&self, sighting: usize) -> Option<&'a str> {
        let [entry, stack] =
            [self.begun[0]?, sighting].map(|at| &self.moment_of(at).snapshot.stack);
        let repeated = stack.iter().find(|&name| stack.iter().filter(|&it| it == name).count() > 1);
        let other = stack.iter().zip(entry).find(|(now, then)| now != then).map(|(now, _)| now);
        repeated.or(other).map(String::as_str)
    }

    /// `yours`, placed in the search: what it failed to do has no line.
    pub fn in_the_search(&self, yours: &Yours<'a>, moving: usize) -> Yours<'a> {
        Yours {
            function: self.search_function(moving).unwrap_or(yours.function),
            line: None,
            ..*yours
        }
    }

    /// The first bite of the branch that was played last from `turn`, before `sighting`, and the
    /// sighting at which that branch was last seen to end a turn.
    pub fn last_branch(&self, turn: usize, sighting: usize) -> Option<(usize, usize)> {
        let depth = self.truth.turns[turn].node.depth();
        let branches = self.done.iter().enumerate().filter_map(|(at, &done)| {
            let path = self.truth.path(at);
            let branch = *path.get(depth).filter(|_| path[depth - 1] == turn)?;
            Some((branch, done.filter(|&done| done <= sighting)?))
        });
        branches.max_by_key(|&(_, done)| done)
    }
}

/// For each move of a fish among the `sightings`, the indexes of the grids before and after it.
pub fn moves(sightings: &[Sighting<'_>]) -> Vec<(usize, usize)> {
    let mut moves: Vec<(usize, usize)> = Vec::new();
    for (index, after) in sightings.iter().enumerate() {
        // Copying a table by fish moves them one by one too, but does not swap them.
        let by_cell = after.seen.lane().slots.are_cells();
        let is_move = if by_cell { Places::is_move_from } else { Places::is_swap_from };
        let earliest =
            moves.last().map_or(0, |last| last.1).max(index.saturating_sub(STORES_IN_A_MOVE));
        let before = (earliest..index).find(|&at| is_move(after.places(), sightings[at].places()));
        moves.extend(before.map(|before| (before, index)));
    }
    moves
}
