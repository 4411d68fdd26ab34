//! Why a program fails. A confident wrong diagnosis is worse than none.

mod mistakes;
mod model;
mod pattern;
mod simulator;
mod traits;

use std::time::Instant;

pub use model::Model;
use serde::Serialize;

use super::boards::Climber;
use super::running::{Judge, Outcome, Trial};
use crate::error::Result;

/// No mistake or pattern is named on fewer failures than this.
const ENOUGH_FAILURES: usize = 8;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A model reproduces every answer.
    Mistake,
    /// The failures have something in common.
    Pattern,
    Unknown,
}

#[derive(Serialize)]
pub struct Diagnosis {
    pub kind: Kind,
    pub ids: Vec<&'static str>,
    pub summary: String,
    pub advice: String,
    pub evidence: String,
}

impl Diagnosis {
    fn pattern(id: &'static str, summary: &str, advice: &str, evidence: String) -> Self {
        Self {
            kind: Kind::Pattern,
            ids: vec![id],
            summary: summary.into(),
            advice: advice.into(),
            evidence,
        }
    }

    pub fn unknown(trials: &[Trial]) -> Self {
        let failures = trials.iter().filter(|trial| !trial.passed()).count();
        Self {
            kind: Kind::Unknown,
            ids: Vec::new(),
            summary: "The cause is unknown.".into(),
            advice: "Trace the board, and compare it with your program's state turn by turn."
                .into(),
            evidence: format!(
                "It failed on {failures} of {} boards, and no known mistake or pattern is confirmed.",
                trials.len()
            ),
        }
    }

    pub fn unsteady() -> Self {
        Self::pattern(
            "unsteady",
            "It does not always do the same with the same board.",
            "Check for uninitialised memory, an index out of range, or a run close to the time limit.",
            "A second run on the board above ended differently.".into(),
        )
    }
}

/// May run more boards, until the `deadline`.
pub fn explain(
    judge: &mut Judge<'_>,
    climber: &mut Climber,
    deadline: Instant,
) -> Result<Diagnosis> {
    let named = stray_output(&judge.trials)
        .or_else(|| model::name_mistake(&judge.trials))
        .or_else(|| always_fails(&judge.trials));
    let diagnosis = match named {
        None => pattern::find_pattern(judge, climber, deadline)?,
        named => named,
    };
    Ok(diagnosis.unwrap_or_else(|| Diagnosis::unknown(&judge.trials)))
}

fn stray_output(trials: &[Trial]) -> Option<Diagnosis> {
    let mut failures = trials.iter().filter(|trial| !trial.passed());
    failures.all(|trial| trial.outcome == Outcome::AnswerAmidText).then(|| {
        Diagnosis::pattern(
            "stray-output",
            "It prints the right answer amid other text.",
            "Print nothing but the answer on standard output. Debugging text may go to standard error.",
            format!("The right answer was in the output of all {} runs.", trials.len()),
        )
    })
}

fn always_fails(trials: &[Trial]) -> Option<Diagnosis> {
    let all = |test: fn(Outcome) -> bool| {
        trials.iter().all(|trial| !trial.passed() && test(trial.outcome))
    };
    let advice = if all(|outcome| matches!(outcome, Outcome::TimedOut | Outcome::Flooded)) {
        "Check for an endless loop, or a read that waits for more than four lines."
    } else if all(|outcome| matches!(outcome, Outcome::Crashed(_))) {
        "Check the command, and how the program reads its input. It must exit with code 0."
    } else if all(|_| true) {
        "Check that it reads standard input, and prints one integer and nothing else."
    } else {
        return None;
    };
    let evidence = format!("It failed on all {} boards tried.", trials.len());
    Some(Diagnosis::pattern(
        "every-board",
        "It fails on every board, even the simplest.",
        advice,
        evidence,
    ))
}
