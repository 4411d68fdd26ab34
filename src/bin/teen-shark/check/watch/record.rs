//! Recording the failing run, for no longer than it takes to find its first wrong step.

use std::fs;
use std::time::{Duration, Instant};

use teen_shark::game_tree;

use super::breakpoints::Breakpoints;
use super::conclude::{Examiner, Watched};
use super::helpers::Helpers;
use super::snapshot::Ending;
use super::watchers::{unoptimised, watcher};
use crate::check::program::{Built, Program, Toolchain};
use crate::check::running::{End, Judge, Launch, Outcome, Trial, printable};
use crate::error::Result;
use crate::look::Look;

/// The recording's name in the build folder.
pub const LOG: &str = "watch.log";
/// The limit is a count, so that a slow machine gives the same report. A turn takes about a hundred
/// snapshots, and one in Python costs a tenth of one in a debugger.
const SNAPSHOTS_A_TURN: usize = 400;
const SNAPSHOTS_A_TURN_IN_PYTHON: usize = 2000;
/// These two limits are a last resort.
const MOST_TIME: Duration = Duration::from_secs(60);
const MOST_BYTES: u64 = 64 << 20;
/// A run that is known to hang, and in which nothing has changed for this long, has hung.
const STALL: Duration = Duration::from_secs(2);
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

pub fn watch(program: &Program, judge: &Judge<'_>, failure: &Trial, look: Look) -> Result<Watched> {
    let Some(built) = program.built() else {
        let remark = "A command is not watched. To see the first wrong step, give the source \
                      file: teen-shark check FILE.";
        return Ok(Watched::Remark(remark.to_owned()));
    };
    let watcher = match watcher(built)? {
        Ok(watcher) => watcher,
        Err(why) => return Ok(not_watched(&why)),
    };
    let trial = if unoptimised(built).exists() {
        &judge.run_once(&built.launch.instead(unoptimised(built)), failure.board)?
    } else {
        failure
    };
    Ok(match record(built, watcher, trial, look)? {
        Watched::Remark(_) if trial.passed() && !failure.passed() => Watched::Remark(
            "Built with -O0 to be watched, it is right on this board; built with -O2 it is not."
                .into(),
        ),
        other => other,
    })
}

fn not_watched(why: &str) -> Watched {
    Watched::Remark(printable(&format!("The run was not watched: {why}.")))
}

/// The `trial` is what the program does when it is not watched.
fn record(built: &Built, watcher: Launch, trial: &Trial, look: Look) -> Result<Watched> {
    let (code, input) = (&built.source.lexed.code, format!("{}\n", trial.board));
    let (path, lines) = (built.write(LOG, "")?, Breakpoints::of(code));
    let is_python = matches!(built.toolchain, Toolchain::Python { .. });
    let a_turn = if is_python { SNAPSHOTS_A_TURN_IN_PYTHON } else { SNAPSHOTS_A_TURN };
    let watcher = watcher
        .env("WATCH_LOG", &path)
        .env("WATCH_INPUT", built.write("watch.in", &input)?)
        .env("WATCH_SNAPSHOTS", (a_turn * (game_tree(&trial.board).count() + 1)).to_string())
        .env("WATCH_SOURCE", &built.copy)
        .env("WATCH_STORES", format!("{:?}", lines.stores))
        .env("WATCH_STOPS", format!("{:?}", lines.others));

    let mut examiner = Examiner::new(trial.board, Helpers::of(code, is_python), look);
    let read = || String::from_utf8_lossy(&fs::read(&path).unwrap_or_default()).into_owned();
    let (mut found, mut has_stalled, mut length, mut grew_at) = (None, false, 0, Instant::now());
    let run = watcher.run_until(&input, MOST_TIME, || {
        let written = fs::metadata(&path).map_or(0, |log| log.len());
        if written > length && grew_at.elapsed() > BETWEEN_LOOKS {
            (found, length, grew_at) = (examiner.early_finding(&read()), written, Instant::now());
        }
        has_stalled = trial.outcome == Outcome::TimedOut && length > 0 && grew_at.elapsed() > STALL;
        found.is_some() || has_stalled || length > MOST_BYTES
    })?;
    if let Some(found) = found {
        return Ok(found);
    }

    let log = read();
    let ending = match log.lines().next_back() {
        Some("end") if matches!(trial.outcome, Outcome::Crashed(_)) => Ending::Crashed,
        Some("end") => Ending::Finished,
        None if !matches!(run.end, End::TimedOut) => {
            let said = run.stderr.text();
            let said = said.trim().lines().next_back().unwrap_or("no message").trim();
            let why = format!("our watcher failed, through no fault of your program ({said})");
            return Ok(not_watched(&why));
        }
        _ if has_stalled => Ending::Stalled,
        _ => Ending::CutShort,
    };
    Ok(examiner.conclude(&log, ending, trial.answer()))
}
