//! What the failures have in common, where no model reproduces them.
//!
//! A pattern is a fact about the runs. It has a hint only where one follows from that fact.

use std::collections::HashMap;
use std::mem::discriminant;

use super::{Diagnosis, ENOUGH_FAILURES};
use crate::check::boards::{Feature, features};
use crate::check::running::{Outcome, Trial};

const ENOUGH_PASSES: usize = 30;

/// Patterns in the answers themselves, which no model is needed for.
pub fn of_answers(trials: &[Trial]) -> Option<Diagnosis> {
    let answers: Vec<_> = trials.iter().filter_map(Trial::answer).collect();
    let runs = trials.len();
    if answers.len() == runs
        && answers.iter().all(|&answer| answer == answers[0])
        && trials.iter().filter(|trial| !trial.passed()).count() >= ENOUGH_FAILURES
    {
        let summary = format!("Its answer is {} whatever the board.", answers[0]);
        let hint = "Either the board that it solves is not the one that it is given, or what it \
                    prints is not the result.";
        let evidence = format!("It gave that answer in all {runs} runs.");
        return Some(Diagnosis::pattern("constant-answer", &summary, hint, evidence));
    }
    let impossible: Vec<_> = answers.iter().filter(|it| !(1..=136).contains(*it)).collect();
    impossible.first().map(|example| {
        let summary = format!("Some of its answers, such as {example}, are outside 1 to 136.");
        let hint = "Every game eats the first fish, and none eats a fish twice.";
        let evidence = format!("That was so in {} of {runs} runs.", impossible.len());
        Diagnosis::pattern("impossible-answer", &summary, hint, evidence)
    })
}

pub fn of_every_board(trials: &[Trial]) -> Option<Diagnosis> {
    let hint = match trials.first()?.outcome {
        _ if trials.iter().any(Trial::passed) => return None,
        first if trials.iter().any(|trial| trial.outcome != first) => "",
        Outcome::TimedOut => "It loops without end, or waits for more than four lines of input.",
        Outcome::NoAnswer => "It must print the answer on standard output.",
        _ => "",
    };
    let evidence = format!("It failed on all {} boards tried.", trials.len());
    let summary = "It fails on every board, even the simplest.";
    Some(Diagnosis::pattern("every-board", summary, hint, evidence))
}

/// The features that are amounts: each one's size, its name in JSON, and how to say it.
fn amount(feature: Feature) -> Option<(usize, &'static str, &'static str)> {
    Some(match feature {
        Feature::Depth(size) => (size, "deep-game", "a game has {} bites or more"),
        Feature::Bites(size) => (size, "long-best-game", "the best game has {} bites or more"),
        Feature::Score(size) => (size, "high-score", "the answer is {} or more"),
        Feature::TreeSize(size) => (size, "large-tree", "the game tree has {} bites or more"),
        Feature::CellsAhead(size) => {
            (size, "ends-facing-empty", "the best game ends facing {} or more empty cells")
        }
        _ => return None,
    })
}

/// A feature of the board that alone decides whether a run fails.
pub fn of_boards(trials: &[Trial]) -> Option<Diagnosis> {
    let mut sizes: HashMap<_, [Vec<usize>; 2]> = HashMap::new();
    for trial in trials {
        for feature in features(&trial.board) {
            if let Some((size, ..)) = amount(feature) {
                let side = usize::from(trial.passed());
                sizes.entry(discriminant(&feature)).or_default()[side].push(size);
            }
        }
    }
    let failure = trials.iter().find(|trial| !trial.passed())?;
    features(&failure.board).into_iter().find_map(|feature| {
        let (_, id, when) = amount(feature)?;
        let [failed, passed] = &sizes[&discriminant(&feature)];
        let least = *failed.iter().min()?;
        let (id, when) = if passed.iter().all(|&size| size < least) {
            (id, when.replace("{}", &least.to_string()))
        } else if feature == Feature::Depth(1)
            && failed.iter().all(|&it| it == 1)
            && !passed.contains(&1)
        {
            ("first-fish-alone", "the game ends at the first fish".to_owned())
        } else {
            return None;
        };
        let (failed, passed) = (failed.len(), passed.len());
        let evidence =
            format!("It failed on all {failed} such boards, and on none of {passed} others.");
        let summary = format!("It fails exactly when {when}.");
        (failed >= ENOUGH_FAILURES && passed >= ENOUGH_PASSES)
            .then(|| Diagnosis::pattern(id, &summary, "", evidence))
    })
}
