//! Many runs at once, and the record of them all.

use std::collections::HashSet;
use std::thread;
use std::time::Duration;

use indicatif::ProgressBar;
use teen_shark::Board;

use super::process::Running;
use super::{Launch, Outcome, Run, Trial};
use crate::error::Result;

/// A failure that passes alone is run this many times more, in case the program is unsteady.
const RETRIES: usize = 4;
/// So many time-outs of a quick program that runs alone are no longer put down to the machine.
const STALLS: usize = 3;

/// What became of a failure when it was run again, alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeat {
    Same,
    /// It was our load, or runs that got in each other's way. It is off the record.
    Cleared,
    /// Runs that had the machine to themselves ended differently.
    Unsteady,
}

pub struct Judge<'a> {
    launch: &'a Launch,
    jobs: usize,
    time_limit: Duration,
    /// A shorter limit for runs on the record, while hangs are being looked into.
    pub hurry: Option<Duration>,
    pub answer_is_first: bool,
    /// One run for each board so far.
    pub trials: Vec<Trial>,
    tried: HashSet<Board>,
    /// Boards whose runs were struck from the record.
    again: Vec<Board>,
    stalls: usize,
    pub runs_interfered: bool,
    pub progress: ProgressBar,
}

impl<'a> Judge<'a> {
    pub fn new(
        launch: &'a Launch,
        jobs: usize,
        time_limit: Duration,
        progress: ProgressBar,
    ) -> Self {
        Self {
            launch,
            jobs,
            time_limit,
            hurry: None,
            answer_is_first: false,
            trials: Vec::new(),
            tried: HashSet::new(),
            again: Vec::new(),
            stalls: 0,
            runs_interfered: false,
            progress,
        }
    }

    pub fn failures(&self) -> impl Iterator<Item = &Trial> + Clone {
        self.trials.iter().filter(|trial| !trial.passed())
    }

    /// Takes the first integer printed for the answer if that is right in every run so far and
    /// the last is not. It needs a run of each of the `samples`.
    pub fn find_the_answer(&mut self, samples: usize) {
        let first_is_right = |trial: &Trial| trial.first_integer == Some(trial.expected.into());
        if self.trials.len() >= samples
            && self.trials.iter().all(first_is_right)
            && self.failures().next().is_some()
        {
            self.answer_is_first = true;
            self.trials.iter_mut().for_each(Trial::take_first_integer);
        }
    }

    /// One run of `launch`, alone and off the record.
    pub fn run_once(&self, launch: &Launch, board: Board) -> Result<Trial> {
        Ok(self.judge(board, &launch.run(&input(&board), self.time_limit)?))
    }

    fn judge(&self, board: Board, run: &Run) -> Trial {
        let mut trial = Trial::new(board, run);
        if self.answer_is_first {
            trial.take_first_integer();
        }
        trial
    }

    /// Runs the boards not tried before, and starts no more once a trial says to `stop`.
    /// Returns the new trials, in the order of their boards.
    pub fn run_until(
        &mut self,
        mut boards: impl Iterator<Item = Board>,
        stop: impl Fn(&Trial) -> bool,
    ) -> Result<&[Trial]> {
        let mut running: Vec<(usize, Board, Running)> = Vec::new();
        let mut done = Vec::new();
        let mut is_stopped = false;
        loop {
            let mut has_room = !is_stopped && running.len() < self.jobs;
            if has_room {
                match self.again.pop().or_else(|| boards.find(|&board| self.tried.insert(board))) {
                    None => (is_stopped, has_room) = (true, false),
                    Some(board) => {
                        let limit = self.hurry.unwrap_or(Duration::MAX).min(self.time_limit);
                        match self.launch.start(&input(&board), limit) {
                            Ok(run) => running.push((done.len() + running.len(), board, run)),
                            Err(error) if running.is_empty() => return Err(error),
                            // The system allows no more at once.
                            Err(_) => {
                                self.jobs = running.len().div_ceil(2);
                                self.again.push(board);
                            }
                        }
                    }
                }
            }
            for index in (0..running.len()).rev() {
                if let Some(run) = running[index].2.poll()? {
                    let (order, board, _) = running.swap_remove(index);
                    let trial = self.judge(board, &run);
                    is_stopped |= stop(&trial);
                    has_room = true;
                    self.progress.inc(1);
                    done.push((order, trial));
                }
            }
            match running.iter().map(|(.., run)| run.patience()).min() {
                None if is_stopped => break,
                Some(patience) if !has_room => thread::sleep(patience),
                _ => {}
            }
        }
        done.sort_by_key(|&(order, _)| order);
        let first_new = self.trials.len();
        self.trials.extend(done.into_iter().map(|(_, trial)| trial));
        Ok(&self.trials[first_new..])
    }

    /// Runs a failure of the record again with nothing else running. Only then does it count.
    pub fn confirm(&mut self, failure: &Trial) -> Result<Repeat> {
        if failure.is_confirmed {
            return Ok(Repeat::Same);
        }
        let (board, timed_out) = (failure.board, failure.outcome == Outcome::TimedOut);
        if timed_out && self.trials.iter().all(|trial| trial.outcome == Outcome::TimedOut) {
            // A first start may have caches to fill, and never gets to if it is cut off.
            self.launch.run(&input(&board), self.time_limit.saturating_mul(3))?;
        }
        let mut alone = self.run_once(self.launch, board)?;
        for _ in 0..if timed_out { 0 } else { RETRIES } {
            if alone.outcome != failure.outcome {
                let next = self.run_once(self.launch, board)?;
                let outcomes = [alone.outcome, next.outcome];
                if outcomes[0] != outcomes[1] && !outcomes.contains(&Outcome::TimedOut) {
                    return Ok(Repeat::Unsteady);
                }
                alone = next;
            }
        }

        let was_alone = self.jobs == 1;
        if alone.outcome == failure.outcome {
            self.trials.iter_mut().for_each(|trial| trial.is_confirmed |= trial.board == board);
            return Ok(Repeat::Same);
        } else if timed_out || alone.outcome == Outcome::TimedOut {
            let is_quick = alone.time < self.time_limit / 10;
            self.stalls += usize::from(was_alone && is_quick && failure.time >= self.time_limit);
            if self.stalls >= STALLS {
                return Ok(Repeat::Unsteady);
            }
            self.jobs = (self.jobs / 2).clamp(1, cores());
        } else if was_alone {
            return Ok(Repeat::Unsteady);
        } else {
            (self.jobs, self.runs_interfered) = (1, true);
        }
        // Whatever spoilt this run may have spoilt the other failures.
        let spoilt = self.trials.extract_if(.., |trial| !trial.passed() && !trial.is_confirmed);
        self.again.extend(spoilt.map(|trial| trial.board).filter(|&other| other != board));
        self.trials.push(alone);
        Ok(Repeat::Cleared)
    }
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, Into::into)
}

fn input(board: &Board) -> String {
    format!("{board}\n")
}
