//! Watching the failing run, and comparing the program's own grids with the true games.
//!
//! The data goes one way, and `examine` takes it through the stages:
//!
//! ```text
//! record → snapshot → (layout) → sight → moment → rounds → gap → tell
//! ```

mod accessor;
mod breakpoints;
mod examine;
mod gap;
mod layout;
mod limits;
mod moment;
mod reading;
mod record;
mod rounds;
mod sight;
mod site;
mod snapshot;
mod tell;
#[cfg(test)]
mod tests;
mod truth;
mod watchers;

pub use tell::{Kind, Watched, WrongStep};

use super::program::{Program, Toolchain};
use super::running::{Judge, Trial, printable};
use crate::error::Result;
use crate::look::Look;
use breakpoints::Breakpoints;
use examine::Examiner;
use tell::Teller;

/// What the run on the board of `failure` shows.
pub fn watch(program: &Program, judge: &Judge<'_>, failure: &Trial, look: Look) -> Result<Watched> {
    let remark = |text: &str| Ok(Watched::Remark(printable(text)));
    let not_watched = |why: String| remark(&format!("The run was not watched: {why}."));
    let Some(built) = program.built() else {
        return remark(
            "A command is not watched. To see the first wrong step, give the source file: \
             teen-shark check FILE.",
        );
    };
    let launch = match watchers::watchable(built)? {
        Ok(launch) => launch,
        Err(why) => return not_watched(why),
    };
    let is_rebuilt = matches!(built.toolchain, Toolchain::Native { .. });
    let trial = if is_rebuilt { &judge.run_once(&launch, failure.board)? } else { failure };

    let is_python = matches!(built.toolchain, Toolchain::Python { .. });
    let breakpoints = (!is_python).then(|| Breakpoints::of(&built.source.lexed.code));
    let teller = Teller { source: &built.source.text, look };
    let mut examiner = Examiner::new(&trial.board, teller, breakpoints.as_ref());
    let mut found = None;
    let is_enough = |log: &str| {
        found = found.take().or_else(|| examiner.certain_gap(log));
        found.is_some()
    };
    let recording = match record::record(built, &launch, breakpoints.as_ref(), trial, is_enough)? {
        Ok(recording) => recording,
        Err(why) => return not_watched(why),
    };
    let watched = found.unwrap_or_else(|| examiner.conclude(&recording.log, recording.ending));
    if trial.passed() && !failure.passed() {
        return Ok(watched.after(
            "Built with -O0 to be watched, it is right on this board; built with -O2 it is not.",
        ));
    }
    Ok(watched)
}
