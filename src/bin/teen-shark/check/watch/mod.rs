//! Watching the failing run, and comparing the program's own grids with the true games.
//!
//! A watcher's `snapshot`s are searched for the `layout`, which turns them into a `film` of grids.
//! The `progress` through the `truth` is then `compare`d, and what is found is put into `words`.

mod compare;
mod film;
mod finding;
mod gap;
mod lane;
mod layout;
mod look_back;
mod places;
mod progress;
mod record;
mod snapshot;
mod stops;
mod truth;
mod words;

pub use record::LOG;
use teen_shark::Board;
pub use words::{WrongStep, list};

use super::program::Program;
use super::running::{Judge, Outcome, Trial, printable};
use crate::error::Result;
use crate::input::samples;
use crate::look::Look;
use finding::{Conclusion, Unwrapped};
use layout::Layout;
use look_back::unwrapped;
use progress::Progress;
use record::Recording;
use snapshot::{Ending, Snapshot};
use truth::Truth;
use words::Narrator;

pub enum Watched {
    Wrong(Box<WrongStep>),
    /// What was seen instead, or why nothing was.
    Remark(String),
}

pub fn watch(program: &Program, judge: &Judge<'_>, failure: &Trial, look: Look) -> Result<Watched> {
    let Some(built) = program.built() else {
        let remark = "A command is not watched. To see the first wrong step, give the source \
                      file: teen-shark check FILE.";
        return Ok(Watched::Remark(remark.to_owned()));
    };
    let shows_enough =
        |log: &str| matches!(conclude(log, Ending::CutShort, failure, look), Watched::Wrong(_));
    Ok(match record::record(built, judge, failure, shows_enough)? {
        Ok(Recording { log, ending, trial }) => conclude(&log, ending, &trial, look),
        Err(why_not) => Watched::Remark(printable(&why_not)),
    })
}

fn conclude(log: &str, ending: Ending, trial: &Trial, look: Look) -> Watched {
    let snapshots = snapshot::snapshots(log);
    let truth = Truth::of(&trial.board);
    let layout = Layout::learn(&snapshots, &truth.grids());
    let film = film::film(&snapshots, &layout);
    let progress = Progress::new(&truth, &film);
    let conclusion = progress.as_ref().map(|it| compare::compare(it, ending, trial.is_too_low()));
    if let (Some(progress), Some(Conclusion::Wrong(finding))) = (&progress, &conclusion) {
        return Watched::Wrong(Box::new(Narrator { truth: &truth, progress, look }.tell(finding)));
    }

    Watched::Remark(match (conclusion.unwrap_or(Conclusion::NoGrid), trial.outcome) {
        (Conclusion::NoGrid, _) => match samples().position(|sample| holds(&snapshots, &sample)) {
            Some(index) => {
                format!("Its grid holds sample {}, not the board that it was given.", index + 1)
            }
            None => "No variable was seen to hold the grid as the fish move. Keep it in lists, \
                     arrays or plain objects of integers, and the first wrong step can be shown."
                .to_owned(),
        },
        _ if trial.passed() => {
            let mut turns = 0..truth.turns.len();
            let stored = progress.and_then(|it| turns.find_map(|turn| unwrapped(&it, turn)));
            let stored = stored.map(|Unwrapped { variable, number }| {
                format!(" Your `{variable}` gives the shark a direction of {number}, past its last code.")
            });
            "Built with -O0 to be watched, it is right on this board; built with -O2 it is not."
                .to_owned()
                + &stored.unwrap_or_default()
        }
        (Conclusion::AllTrue { with_directions }, outcome) => {
            let grids = if with_directions {
                "Every grid is right"
            } else {
                "Every fish is in its right cell"
            };
            match outcome {
                Outcome::Answer(_) => {
                    format!("{grids} and the best game was played, so the fault is in the score.")
                }
                _ => format!("{grids} and the best game was played before the run failed."),
            }
        }
        _ if ending == Ending::CutShort => {
            "No wrong step was seen before watching reached its limit.".to_owned()
        }
        _ => "No wrong step was seen.".to_owned(),
    })
}

fn holds(snapshots: &[Snapshot<'_>], board: &Board) -> bool {
    let layout = Layout::learn(snapshots, &[*board.grid()]);
    film::film(snapshots, &layout).iter().any(|moment| !moment.places.is_empty())
}
