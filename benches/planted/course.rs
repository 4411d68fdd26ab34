//! How far a run follows the true games, by the facts that the right program's run keeps.

use std::collections::HashSet;

use serde_json::Value;
use teen_shark::{Board, Event, FishId, Grid, game_tree, replay};

use crate::readings::{Fact, Recording, Says};

pub struct Turn {
    pub eaten: Vec<FishId>,
    pub score: u32,
    /// The bite, and then each fish's step.
    pub events: Vec<Event>,
    /// For each event, what the right program's variables say of its grid.
    facts: Vec<Vec<Fact>>,
}

/// The right program's run on one board.
pub struct RightRun {
    pub recording: Recording,
    /// Those that it plays, in its own order.
    pub turns: Vec<Turn>,
    /// What its variables say all through the first round.
    pub meanings: HashSet<Fact>,
    /// The lines whose stores move or turn fish.
    move_lines: HashSet<Value>,
}

impl Turn {
    pub fn end(&self) -> &Grid {
        self.events[self.events.len() - 1].grid()
    }

    pub fn is_child_of(&self, parent: &Self) -> bool {
        self.eaten[..self.eaten.len() - 1] == parent.eaten
    }

    /// For each event that `recording` gets to, the snapshot at which its fish are in place.
    pub fn times(&self, recording: &Recording) -> Vec<usize> {
        let mut times = Vec::new();
        let mut since = 0;
        for (event, facts) in self.events.iter().zip(&self.facts) {
            let first = |&fact| recording.times(fact, event.grid()).range(since..).next().copied();
            let Some(found) = facts.iter().map(first).collect::<Option<Vec<_>>>() else { break };
            let of_places = found.iter().zip(facts).filter(|(_, fact)| fact.1.is_of_places());
            let of_places: Vec<_> = of_places.map(|(&time, _)| time).collect();
            since = of_places.iter().copied().min().unwrap_or(since);
            times.push(of_places.into_iter().max().unwrap_or(since));
        }
        times
    }
}

impl RightRun {
    /// `None` if the measure cannot follow the first round of the program's fish.
    pub fn of(board: &Board, log: &str) -> Option<Self> {
        let recording = Recording::of(log);
        let mut turns = turns(board);
        let mut meanings = recording.facts(turns[0].end());
        for event in &turns[0].events[1..] {
            meanings.retain(|&fact| !recording.times(fact, event.grid()).is_empty());
        }
        for turn in &mut turns {
            let mut since = 0;
            let facts = |(step, event): (usize, &Event)| {
                // An eaten fish that is left lying does no harm until it moves.
                let matters = |fact: &&Fact| match fact.1 {
                    Says::OnlyTheLiving(_) => step == 0 && turn.eaten.len() > 1,
                    Says::Alive(_) => turn.eaten.len() > 1,
                    _ => true,
                };
                let first = |&fact: &Fact| {
                    Some((fact, *recording.times(fact, event.grid()).range(since..).next()?))
                };
                let found: Vec<_> = meanings.iter().filter(matters).filter_map(first).collect();
                let of_places = found.iter().filter(|(fact, _)| fact.1.is_of_places());
                since = of_places.map(|&(_, time)| time).min().unwrap_or(since);
                found.into_iter().map(|(fact, _)| fact).collect()
            };
            turn.facts = turn.events.iter().enumerate().map(facts).collect();
        }
        let has_places = |facts: &Vec<Fact>| facts.iter().any(|fact| fact.1.is_of_places());
        turns.retain(|turn| turn.events.len() > 1 && turn.facts.iter().all(has_places));
        turns.sort_by_cached_key(|turn| turn.times(&recording).pop());

        let first = turns.first().filter(|turn| turn.eaten.len() == 1)?.times(&recording);
        let moves = first[1]..=first[first.len() - 1];
        let move_lines = moves.filter_map(|time| recording.line(time)).cloned().collect();
        Some(Self { recording, turns, meanings, move_lines })
    }

    /// Its first store of the first round.
    pub fn first_move(&self) -> usize {
        let first_step = self.turns[0].times(&self.recording)[1];
        let is_move = |&time: &usize| self.is_move(&self.recording, time);
        (0..first_step).rev().take_while(is_move).last().unwrap_or(first_step)
    }

    /// The first snapshot in which a line that moves fish leaves something that it never does here.
    pub fn first_stray_move(&self, wrong: &Recording) -> Option<usize> {
        self.strays(wrong).filter(|&time| self.is_move(wrong, time)).min()
    }

    pub fn has_every_grid_of(&self, wrong: &Recording) -> bool {
        self.strays(wrong).next().is_none()
    }

    /// The snapshots at which `wrong` first holds places or directions that are never held here.
    fn strays(&self, wrong: &Recording) -> impl Iterator<Item = usize> {
        let is_of_living = |fact: &&Fact| !matches!(fact.1, Says::Alive(_));
        let ways: HashSet<_> =
            self.meanings.iter().filter(is_of_living).map(|fact| fact.0).collect();
        let strays = wrong.readings.iter().filter(move |(reading, _)| {
            ways.contains(&reading.0) && !self.recording.readings.contains_key(reading)
        });
        strays.filter_map(|(_, times)| times.first().copied())
    }

    fn is_move(&self, recording: &Recording, time: usize) -> bool {
        recording.line(time).is_some_and(|line| self.move_lines.contains(line))
    }
}

fn turns(board: &Board) -> Vec<Turn> {
    let mut eaten = Vec::new();
    let turn = |node: teen_shark::Node| {
        eaten.truncate(node.depth() - 1);
        eaten.push(node.shark_move().fish.id);
        let events = replay(node.before(), &[node.shark_move()]).expect("a legal move");
        Turn { eaten: eaten.clone(), score: node.score(), events, facts: Vec::new() }
    };
    game_tree(board).map(turn).collect()
}
