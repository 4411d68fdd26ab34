//! Looking for a failing board with a smaller game tree.

use std::collections::{HashMap, HashSet};

use teen_shark::{Board, game_tree};

use super::boards::{Dice, Feature, features};
use super::explain::Model;
use super::running::{Judge, Trial};
use crate::error::Result;

/// It stops after this many ideas in a row that lead to no smaller failure.
const PATIENCE: usize = 200;

/// The only smaller tree is the entry alone: a shark that can move on has three fish ahead.
const SECOND_SMALLEST: usize = 4;

fn size(board: &Board) -> usize {
    game_tree(board).count()
}

/// Whether the numbers are so regular that a program's lanes could not be told apart by them.
fn is_regular(board: &Board) -> bool {
    let directions: HashSet<_> = board.fish().map(|(_, fish)| fish.direction).collect();
    directions.len() < 4 || board.fish().map(|(cell, _)| cell).is_sorted()
}

/// The failure with the smallest tree; of equals, an answer that is too low, which shows a lost game.
pub fn smallest<'a>(judge: &'a Judge<'_>) -> &'a Trial {
    judge
        .failures()
        .min_by_key(|trial| (is_regular(&trial.board), size(&trial.board), !trial.is_too_low()))
        .expect("a failure has been found")
}

pub fn simplify(judge: &mut Judge<'_>, dice: &mut Dice, is_late: impl Fn() -> bool) -> Result {
    let model = Model::matching(&judge.trials).into_iter().next();
    let failures: Vec<_> = judge.failures().map(|trial| trial.board).collect();
    let mut passes = HashMap::new();
    for trial in judge.trials.iter().filter(|trial| trial.passed()) {
        for feature in features(&trial.board) {
            *passes.entry(feature).or_default() += 1;
        }
    }
    loop {
        let best = smallest(judge).board;
        let best_size = size(&best);
        if best_size == 1 {
            return Ok(());
        }
        let (failures, passes, model) = (&failures, &passes, model.as_ref());
        let mut ideas = Ideas { best, best_size, failures, passes, model, dice };
        let in_time = (0..PATIENCE).take_while(|_| !is_late());
        let smaller = in_time
            .map(|turn| ideas.next(turn))
            .filter(|board| size(board) < best_size && !is_regular(board));
        if judge.run_until(smaller, |trial| !trial.passed())?.iter().all(Trial::passed) {
            return Ok(());
        }
    }
}

/// Ways to make a small board that is likely to fail. They cost far less than a run.
struct Ideas<'a> {
    best: Board,
    best_size: usize,
    failures: &'a [Board],
    /// How often each feature is in a board that passed.
    passes: &'a HashMap<Feature, usize>,
    model: Option<&'a Model>,
    dice: &'a mut Dice,
}

impl Ideas<'_> {
    fn next(&mut self, turn: usize) -> Board {
        if self.best_size <= SECOND_SMALLEST {
            return self.dice.uniform();
        }
        let any_failure = self.failures[self.dice.below(self.failures.len())];
        let start = if self.dice.below(2) == 0 { self.best } else { any_failure };
        match (turn % 4, self.model) {
            (0, Some(model)) => self.shrink(start, |board| model.fails_on(board)),
            (0 | 1, _) => self.shrink_keeping_features(start),
            (2, _) => self.resize(self.best, 20),
            _ => {
                let unrelated = self.dice.uniform();
                self.resize(unrelated, 100)
            }
        }
    }

    /// The smallest tree within reach among the boards that are `alike`.
    fn shrink(&mut self, start: Board, alike: impl Fn(&Board) -> bool) -> Board {
        let distance = |board: &Board| if alike(board) { size(board) - 1 } else { usize::MAX };
        // A large tree is rare, and has few neighbours like it.
        self.dice.climber.climb(start, 50 * self.best_size.min(40), distance)
    }

    /// Keeps one or two of the board's features, in the hope that the bug lies in those.
    fn shrink_keeping_features(&mut self, start: Board) -> Board {
        let mut all = features(&start);
        all.sort_by_key(|feature| self.passes.get(feature));
        let count = 1 + self.dice.below(2);
        // The lowest of several draws favours the features that have seldom passed.
        let mut draw = || (0..6).map(|_| self.dice.below(all.len())).min().unwrap_or(0);
        let kept: Vec<_> = (0..count).map(|_| all[draw()]).collect();
        self.shrink(start, |board| {
            let has = features(board);
            kept.iter().all(|feature| has.contains(feature))
        })
    }

    /// A board some `changes` away, with a tree of a random smaller size.
    fn resize(&mut self, start: Board, changes: usize) -> Board {
        let wanted = 1 + self.dice.below(self.best_size - 1);
        self.dice.climber.climb(start, changes, |board| size(board).abs_diff(wanted))
    }
}
