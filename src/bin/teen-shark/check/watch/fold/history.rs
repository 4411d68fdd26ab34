//! The rounds that were played rightly, and what they show of the program's habits.

use std::collections::BTreeSet;

use teen_shark::{Cell, FishId, Grid};

use super::Run;
use super::round::Round;
use super::suspicion::Suspicion;
use crate::check::watch::finding::{Conclusion, Fault, Finding, Obstacle};
use crate::check::watch::reading::{Facet, Reading, Value};
use crate::check::watch::snapshot::Call;
use crate::check::watch::store::{State, Store};
use crate::check::watch::truth::Turn;

#[derive(Clone, Copy)]
pub struct Played<'a> {
    pub turn: &'a Turn,
    pub level: usize,
    /// When its last fish had moved.
    pub end: &'a State,
}

pub struct History<'a> {
    pub run: Run<'a>,
    pub played: Vec<Played<'a>>,
    /// Turns whose bite was seen, with or without a round.
    pub bitten: Vec<&'a Turn>,
    /// The lines that were seen to move or turn fish.
    pub move_lines: BTreeSet<&'a Call>,
    /// The ways of reading that marked the first fish as eaten, and no other.
    markers: Vec<usize>,
    pub suspicion: Suspicion,
}

impl<'a> History<'a> {
    pub fn new(run: Run<'a>) -> Self {
        Self {
            run,
            played: Vec::new(),
            bitten: Vec::new(),
            move_lines: BTreeSet::new(),
            markers: Vec::new(),
            suspicion: Suspicion::default(),
        }
    }

    pub fn add(&mut self, round: Round<'a>) -> Result<(), Conclusion> {
        let played @ Played { turn, end, .. } = round.played();
        if self.played.is_empty() {
            let is_marker = |it: &&Reading| {
                it.marks_as_eaten(turn.prey(), Cell::ENTRY)
                    && marked(it, turn.end()).next().is_none()
            };
            self.markers = end.readings().filter(is_marker).map(|reading| reading.way).collect();
        }
        self.move_lines.extend(round.move_lines());
        self.suspicion = round.suspicion().after(std::mem::take(&mut self.suspicion));
        self.played.push(played);

        // A program may play a round again for each choice after it, but no more than that.
        let times = self.played.iter().filter(|it| it.turn.is(turn)).count();
        match self.parent_of(turn) {
            Some(parent) if times > FishId::ALL.len() => {
                let grids = [parent.turn.end(), turn.grid(0)];
                let finding =
                    Finding::unseen(Fault::Repeated(turn.prey()), &parent.turn.eaten, grids);
                Err(finding.blaming(self.run.in_search()).into())
            }
            _ => Ok(()),
        }
    }

    pub fn has_played(&self, turn: &Turn) -> bool {
        self.played.iter().any(|it| it.turn.is(turn))
    }

    /// The latest round after which the shark could make the bite of `turn`.
    pub fn parent_of(&self, turn: &Turn) -> Option<Played<'a>> {
        self.played.iter().rfind(|it| turn.is_child_of(it.turn)).copied()
    }

    /// The turns that the program could play next, or play again.
    pub fn reachable(&self) -> impl Iterator<Item = &'a Turn> {
        self.run.turns.iter().filter(|turn| self.parent_of(turn).is_some() || self.has_played(turn))
    }

    pub fn markers<'s>(&self, state: &'s State) -> impl Iterator<Item = &'s Reading> {
        state.readings().filter(|reading| self.markers.contains(&reading.way))
    }

    /// The fish of `grid` that are missing from the lead, or that a marker calls eaten.
    pub fn gone(&self, state: &State, grid: &Grid) -> Vec<FishId> {
        let readings = self.markers(state).chain([&state.lead]);
        let gone: BTreeSet<_> = readings.flat_map(|reading| marked(reading, grid)).collect();
        gone.into_iter().collect()
    }

    /// What the grid held in the shark's cell during the first round, unless that was the prey.
    pub fn shark_mark(&self) -> Option<Value> {
        let lead = &self.played.first()?.end.lead;
        let is_marked =
            matches!(lead.facet, Facet::Grid { .. }) && self.markers.contains(&lead.way);
        is_marked.then(|| lead.values[Cell::ENTRY.index()])
    }

    pub fn is_move_line(&self, store: &Store) -> bool {
        store.site.decider().is_some_and(|call| self.move_lines.contains(call))
    }

    pub fn stopped(&self, obstacle: Obstacle) -> Conclusion {
        let eaten = self.played.last().map(|played| played.turn.eaten.clone());
        Conclusion::Stopped(eaten.unwrap_or_default(), obstacle)
    }

    /// Every round was right. What is left to ask is whether a best game was among them.
    pub fn end(&self) -> Conclusion {
        let Run { turns, ending, answer, .. } = self.run;
        let score = |turn: &Turn| i64::from(turn.node.score());
        let highest = turns.iter().map(score).max();
        let games = turns.iter().filter(|&turn| Some(score(turn)) == highest).map(|best| {
            let mut game = turns.iter().filter(|turn| best.eaten.starts_with(&turn.eaten));
            (best, game.find(|turn| !self.has_played(turn)))
        });
        // Any one best game will do, so take the one that got furthest.
        let furthest =
            games.max_by_key(|(_, missed)| missed.map_or(usize::MAX, |it| it.eaten.len()));
        let Some((best, Some(next))) = furthest else {
            let has_directions = self.played.iter().any(|it| it.end.directions().next().is_some());
            return if ending.is_breakdown() {
                self.stopped(Obstacle::Breakdown)
            } else {
                Conclusion::AllTrue { has_directions }
            };
        };

        let was_bitten = self.bitten.iter().any(|turn| turn.is(next));
        let plays_every_round = self.played.iter().any(|it| !it.turn.needs_round());
        let needs_round = next.needs_round() || (plays_every_round && next.last_step() > 0);
        let best_played = self.played.iter().map(|it| score(it.turn)).max();
        match self.parent_of(next) {
            _ if was_bitten && ending.is_breakdown() => self.stopped(Obstacle::Breakdown),
            Some(parent)
                if needs_round || !was_bitten && (answer.is_none() || answer == best_played) =>
            {
                let fault =
                    Fault::NeverTried { bite: next.node.shark_move(), best: best.eaten.clone() };
                Finding::unseen(fault, &parent.turn.eaten, [parent.turn.end(), next.grid(0)]).into()
            }
            _ => self.stopped(Obstacle::LastBiteUnseen),
        }
    }
}

/// The fish of `grid` that `reading` calls eaten.
pub fn marked(reading: &Reading, grid: &Grid) -> impl Iterator<Item = FishId> {
    grid.fish()
        .filter(|&(cell, fish)| reading.marks_as_eaten(fish.id, cell))
        .map(|(_, fish)| fish.id)
}
