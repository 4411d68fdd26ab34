//! Many runs at once, and the record of them all.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use indicatif::ProgressBar;
use teen_shark::Board;

use super::{Program, Trial};
use crate::error::Result;

pub struct Judge<'a> {
    program: Program<'a>,
    jobs: usize,
    pub time_limit: Duration,
    /// Every run so far, one for each board, in the order that the boards were given.
    pub trials: Vec<Trial>,
    tried: HashSet<Board>,
    pub progress: ProgressBar,
}

impl<'a> Judge<'a> {
    pub fn new(
        program: Program<'a>,
        jobs: usize,
        time_limit: Duration,
        progress: ProgressBar,
    ) -> Self {
        Self { program, jobs, time_limit, trials: Vec::new(), tried: HashSet::new(), progress }
    }

    pub fn jobs(&self) -> usize {
        self.jobs
    }

    pub fn failures(&self) -> impl Iterator<Item = &Trial> + Clone {
        self.trials.iter().filter(|trial| !trial.passed())
    }

    /// One run, off the record.
    pub fn run_once(&self, board: Board) -> Result<Trial> {
        run(&self.program, board, self.time_limit)
    }

    /// Runs the boards not tried before, and starts no more once a trial says to `stop`.
    /// Returns the new trials.
    pub fn run_until(
        &mut self,
        boards: impl Iterator<Item = Board> + Send,
        stop: impl Fn(&Trial) -> bool + Sync,
    ) -> Result<&[Trial]> {
        let queue = Mutex::new(boards.filter(|&board| self.tried.insert(board)).enumerate());
        let next = || queue.lock().ok()?.next();
        let stopped = AtomicBool::new(false);
        let work = || {
            let mut done = Vec::new();
            while !stopped.load(SeqCst)
                && let Some((index, board)) = next()
            {
                let trial = run(&self.program, board, self.time_limit);
                stopped.fetch_or(trial.as_ref().map_or(true, &stop), SeqCst);
                self.progress.inc(1);
                done.push((index, trial));
            }
            done
        };
        let mut done: Vec<_> = thread::scope(|scope| {
            let workers: Vec<_> = (0..self.jobs).map(|_| scope.spawn(work)).collect();
            workers
                .into_iter()
                .flat_map(|worker| worker.join().expect("a run does not panic"))
                .collect()
        });
        done.sort_by_key(|&(index, _)| index);

        let first_new = self.trials.len();
        for (_, trial) in done {
            self.trials.push(trial?);
        }
        Ok(&self.trials[first_new..])
    }
}

fn run(program: &Program<'_>, board: Board, limit: Duration) -> Result<Trial> {
    Ok(Trial::new(board, &program.run(&format!("{board}\n"), limit)?))
}
