//! Watching the failing run, and comparing the program's own grids with the true games.
//!
//! The data goes one way, and `examine` takes it through the stages:
//!
//! ```text
//! record → snapshot → (layout) → sight → working → store → fold → finding → words, draw
//! ```

mod accessor;
mod breakpoints;
mod draw;
mod examine;
mod finding;
mod fold;
mod helpers;
mod layout;
mod limits;
mod places;
mod reading;
mod record;
mod remarks;
mod sight;
mod snapshot;
mod store;
#[cfg(test)]
mod tests;
mod truth;
mod watchers;
mod words;
mod working;

pub use draw::{Kind, WrongStep};
pub use examine::Watched;
pub use snapshot::Recording;

use super::program::{Program, Toolchain};
use super::running::{Judge, Trial, printable};
use crate::error::Result;
use crate::look::Look;
use examine::Examiner;
use helpers::Helpers;
use remarks::Answer;

/// What the run on the board of `failure` shows, and its recording if one was made.
pub fn watch(
    program: &Program,
    judge: &Judge<'_>,
    failure: &Trial,
    look: Look,
) -> Result<(Watched, Option<Recording>)> {
    let remark = |text: &str| Ok((Watched::Remark(printable(text)), None));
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
    let helpers = Helpers::of(&built.source.lexed.code, is_python);
    let is_from_a_list = trial.ends_in_a_list && !judge.record.answer_is_first;
    let answer = trial.answer().map(|number| Answer { number, is_from_a_list });
    let mut examiner = Examiner::new(&trial.board, helpers, look, answer);
    let mut found = None;
    let is_enough = |log: &str| {
        found = found.take().or_else(|| examiner.early_finding(log));
        found.is_some()
    };
    let recording = match record::record(built, &launch, trial, is_enough)? {
        Ok(recording) => recording,
        Err(why) => return not_watched(why),
    };
    let watched = match found.unwrap_or_else(|| examiner.conclude(&recording.log, recording.ending))
    {
        Watched::Remark(_) if trial.passed() && !failure.passed() => Watched::Remark(
            "Built with -O0 to be watched, it is right on this board; built with -O2 it is not."
                .into(),
        ),
        watched => watched,
    };
    Ok((watched, Some(recording)))
}
