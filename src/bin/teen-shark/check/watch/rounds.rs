//! Which true grids the program held, and when.

use std::collections::BTreeSet;

use super::moment::{Formats, Moment};
use super::reading::{Content, Format, State};
use super::truth::Turn;

/// A grid in which fish move goes before a table that gets further. This many true grids show that
/// they move: the one after the bite, and two steps.
const GRIDS_THAT_SHOW_MOVES: usize = 3;

#[derive(Clone)]
pub struct Sighting {
    pub time: usize,
    pub state: State,
}

/// The moves of the fish in one turn, as far as they were seen.
pub struct Round<'a> {
    pub turn: &'a Turn,
    /// One for each of the turn's first grids.
    pub held: Vec<Sighting>,
}

impl Round<'_> {
    /// The grid after a later bite is held by whoever holds the one before, so it shows nothing.
    pub fn is_begun(&self) -> bool {
        self.held.len() > usize::from(self.turn.parent.is_some())
    }

    pub fn is_whole(&self) -> bool {
        self.held.len() == self.turn.grids.len()
    }

    /// Of the last grid, if that was held.
    pub fn end(&self) -> Option<&Sighting> {
        self.held.last().filter(|_| self.is_whole())
    }
}

/// One for each turn.
pub fn rounds<'a>(turns: &'a [Turn], moments: &[Moment], formats: Formats) -> Vec<Round<'a>> {
    let mut rounds: Vec<_> = turns.iter().map(|turn| Round { turn, held: Vec::new() }).collect();
    for (time, moment) in moments.iter().enumerate() {
        for at in 0..rounds.len() {
            let Round { turn, held } = &rounds[at];
            let sighting = match turn.parent {
                Some(parent) if held.is_empty() => rounds[parent].end().cloned(),
                _ => {
                    let next = turn.grids.get(held.len());
                    let state = next.and_then(|grid| moment.newly_held(formats, grid));
                    state.map(|state| Sighting { time, state })
                }
            };
            rounds[at].held.extend(sighting);
        }
    }
    rounds
}

/// How well a format of places follows the first round. Earlier fields count for more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    grids_at_the_start: usize,
    is_grid: bool,
    grids: usize,
    edits: usize,
}

/// The formats that follow the game furthest. Of two that do as well, it takes the first in sight.
pub fn followed(turns: &[Turn], moments: &[Moment]) -> Option<Formats> {
    let all: BTreeSet<_> = moments.iter().flat_map(Moment::readings).map(|it| it.format).collect();
    let (of_directions, of_places): (Vec<Format>, Vec<_>) =
        all.into_iter().rev().partition(|format| format.is_of_directions());

    let ranked = of_places.into_iter().filter_map(|it| Some((it, rank(it, turns, moments)?)));
    let (places, _) = ranked.max_by(|(_, one), (_, other)| one.cmp(other))?;
    let with_directions = of_directions.into_iter().filter_map(|directions| {
        let formats = Formats { places, directions: Some(directions) };
        Some((formats, grids_held(formats, turns, moments)?))
    });
    let best = with_directions.max_by_key(|&(_, grids)| grids);
    Some(best.map_or(Formats { places, directions: None }, |(formats, _)| formats))
}

fn rank(places: Format, turns: &[Turn], moments: &[Moment]) -> Option<Rank> {
    let held = rounds(&turns[..1], moments, Formats { places, directions: None }).pop()?.held;
    Some(Rank {
        grids_at_the_start: held.len().min(GRIDS_THAT_SHOW_MOVES),
        is_grid: places.is_grid(),
        grids: held.len(),
        edits: edits_after(held.first()?, places, moments),
    })
}

/// `None` if these directions are not the ones that the game is played with.
fn grids_held(formats: Formats, turns: &[Turn], moments: &[Moment]) -> Option<usize> {
    let (rounds, directions) = (rounds(turns, moments, formats), formats.directions?);
    let start = rounds.first()?.held.first()?;
    // Directions by cell move with their fish, so any that never change are only the input.
    let is_by_cell = matches!(directions.content, Content::Directions { by_cell: true, .. });
    if is_by_cell && edits_after(start, directions, moments) == 0 {
        return None;
    }
    Some(rounds.iter().map(|round| round.held.len()).sum())
}

fn edits_after(start: &Sighting, format: Format, moments: &[Moment]) -> usize {
    moments[start.time + 1..].iter().map(|moment| moment.edits_of(format)).sum()
}
