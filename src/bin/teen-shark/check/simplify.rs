//! Looking for a failing board with a smaller game tree.

use std::collections::HashSet;

use teen_shark::generate::{Climber, Kind, boards};
use teen_shark::{Board, game_tree};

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

/// Whether the numbers are so regular that a program's layout could not be learnt from them.
fn is_regular(board: &Board) -> bool {
    let directions: HashSet<_> = board.fish().map(|(_, fish)| fish.direction).collect();
    directions.len() < 4 || board.fish().map(|(cell, _)| cell).is_sorted()
}

/// The failure with the smallest tree; of equals, an answer that is too low, which shows a lost game.
pub fn smallest<'a>(judge: &'a Judge<'_>) -> &'a Trial {
    judge
        .record
        .failures()
        .min_by_key(|trial| (is_regular(&trial.board), size(&trial.board), !trial.is_too_low()))
        .expect("a failure has been found")
}

pub fn simplify(judge: &mut Judge<'_>, mut seed: u64, is_late: impl Fn() -> bool) -> Result {
    let model = Model::matching(&judge.record.trials).into_iter().next();
    while let best = smallest(judge).board
        && let best_size @ 2.. = size(&best)
    {
        // Each round has a seed of its own, since it is chance how many ideas the last one drew.
        let (mut climber, unrelated) = (Climber::new(seed), boards(!seed, Kind::Uniform));
        seed = seed.wrapping_add(1);
        // An idea costs far less than a run. The ideas aim at each smaller size in turn.
        let sizes = if best_size > SECOND_SMALLEST { SECOND_SMALLEST..best_size } else { 1..2 };
        let ideas = (0..PATIENCE).zip(unrelated).map(|(turn, unrelated)| {
            let off_size = |it: &Board| size(it).abs_diff(sizes.start + turn / 3 % sizes.len());
            match (turn % 3, &model) {
                (0, Some(model)) => climber.climb(best, 50 * best_size.min(40), |board| {
                    if model.fails_on(board) { size(board) - 1 } else { usize::MAX }
                }),
                (0 | 1, _) => climber.climb(best, 20, off_size),
                _ => climber.climb(unrelated, 100, off_size),
            }
        });
        let in_time = ideas.take_while(|_| !is_late());
        let smaller = in_time.filter(|board| size(board) < best_size && !is_regular(board));
        if judge.run_until(smaller, |trial| !trial.passed())?.iter().all(Trial::passed) {
            break;
        }
    }
    Ok(())
}
