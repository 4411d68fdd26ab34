//! The way in for `benches/planted`. It is no interface for anything else.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use super::explain::Diagnosis;
use super::report::{Failure, Report};
use super::running::Judge;
use super::{Args, Program, own_boards, watch};
use crate::error::{Error, Result};

pub const VARIABLE: &str = "TEEN_SHARK_MEASURE";

/// Watches the first of the user's boards that fails, or the only one, and keeps the recording as
/// `log`. It prints the seconds that this took, and the report in both forms.
pub fn run(args: &Args, program: &Program, mut judge: Judge<'_>, log: &Path) -> Result {
    let trials = judge.run_until(own_boards(&args.boards)?.into_iter(), |it| !it.passed())?;
    let trial = trials.last().filter(|last| !last.passed() || trials.len() == 1).cloned();
    let (Some(trial), Some(built)) = (trial, program.built()) else { return Ok(()) };
    let start = Instant::now();
    let watched = watch::watch(program, &judge, &trial, args.look)?;
    let seconds = start.elapsed().as_secs_f64();
    fs::copy(built.folder.path().join(watch::LOG), log).map_err(|it| Error::file(log, it))?;

    let mut failure = Failure::new(trial, Diagnosis::unknown(&[]), args, String::new());
    failure.add(watched, args.look);
    let report = Report { failure: Some(failure), ..Report::default() };
    let out = &mut anstream::stdout().lock();
    let written: io::Result<()> = writeln!(out, "{seconds}")
        .and_then(|()| report.write(out, true, args.look))
        .and_then(|()| report.write(out, false, args.look));
    written.map_err(Error::Output)
}
