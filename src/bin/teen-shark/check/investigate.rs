//! From a first failure to a small board and a cause.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use super::boards::{Climber, suite};
use super::explain::{Diagnosis, Model, explain};
use super::running::{Judge, Outcome, Trial};
use super::simplify::{simplify, smallest};
use crate::error::Result;
use crate::progress::count_up;

// The most time in which each stage starts new runs. Each usually ends well before.
const SURVEY: Duration = Duration::from_secs(6);
const SIMPLIFY: Duration = Duration::from_secs(3);
const EXPLAIN: Duration = Duration::from_secs(10);

pub fn investigate(judge: &mut Judge<'_>, first: Trial, seed: u64) -> Result<(Trial, Diagnosis)> {
    let mut climber = Climber::new(seed);
    let full_limit = judge.time_limit;
    let in_time = |trial: &&Trial| trial.outcome != Outcome::TimedOut;

    judge.run_until(suite().take(1), |_| false)?;
    let Some(slowest) = judge.trials.iter().filter(in_time).map(|trial| trial.time).max() else {
        // It hangs even on a board of one bite, and waiting again would tell nothing.
        let diagnosis = explain(judge, &mut climber, Instant::now())?;
        return Ok((smallest(judge).clone(), diagnosis));
    };
    if first.outcome == Outcome::TimedOut {
        // Waiting out the limit at every hang would leave time for only a few boards.
        judge.time_limit = (10 * slowest).max(Duration::from_millis(200)).min(full_limit);
    }

    count_up(&judge.progress, "Trying more boards");
    survey(judge, Instant::now() + SURVEY)?;
    count_up(&judge.progress, "Simplifying");
    simplify(judge, &mut climber, Instant::now() + SIMPLIFY)?;
    count_up(&judge.progress, "Looking for the cause");
    let diagnosis = explain(judge, &mut climber, Instant::now() + EXPLAIN)?;

    let limit_was_cut = std::mem::replace(&mut judge.time_limit, full_limit) < full_limit;
    let shown = smallest(judge).clone();
    Ok(if judge.run_once(shown.board)?.outcome == shown.outcome {
        (shown, diagnosis)
    } else if limit_was_cut && shown.outcome == Outcome::TimedOut {
        // The program is slow rather than stuck, so the shorter limit misled us.
        judge.trials.retain(|trial| in_time(&trial) || trial.time >= full_limit);
        (first, Diagnosis::unknown(&judge.trials))
    } else {
        (shown, Diagnosis::unsteady())
    })
}

/// Runs the rest of the suite, which is enough to tell the models apart.
fn survey(judge: &mut Judge<'_>, deadline: Instant) -> Result {
    let models = Model::matching(&judge.trials);
    let mut boards: Vec<_> = suite().collect();
    // A slow program may not get through it, so the boards that test a suspicion go first.
    boards.sort_by_cached_key(|board| Reverse(models.iter().any(|model| model.fails_on(board))));
    judge.run_until(boards.into_iter(), |_| Instant::now() > deadline)?;
    Ok(())
}
