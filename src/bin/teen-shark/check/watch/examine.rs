//! The stages in order, from a recording to what the report says of it.

use teen_shark::{Board, Grid};

use super::draw::WrongStep;
use super::finding::Conclusion;
use super::fold::{Run, fold};
use super::helpers::Helpers;
use super::layout::Layout;
use super::remarks::{Answer, all_true, no_grid, stopped};
use super::sight::moments;
use super::snapshot::{Ending, Snapshot, snapshots};
use super::store::{recursive_function, stores};
use super::truth::{Turn, turns};
use super::working::Working;
use crate::look::Look;

pub enum Watched {
    Wrong(Box<WrongStep>),
    /// What was seen instead, or why nothing was.
    Remark(String),
}

/// A recording is judged on the way, at this many snapshots and at each doubling of that. The same
/// parts of it are judged however fast they come.
const FIRST_LOOK: usize = 100;

pub struct Examiner {
    turns: Vec<Turn>,
    helpers: Helpers,
    look: Look,
    answer: Option<Answer>,
    next_look: usize,
}

impl Examiner {
    pub fn new(board: &Board, helpers: Helpers, look: Look, answer: Option<Answer>) -> Self {
        Self { turns: turns(board), helpers, look, answer, next_look: FIRST_LOOK }
    }

    /// A finding in the start of `log`.
    pub fn early_finding(&mut self, log: &str) -> Option<Watched> {
        while let Some((end, _)) = log.match_indices('\n').nth(self.next_look) {
            self.next_look *= 2;
            if let found @ Watched::Wrong(_) = self.examine(&log[..=end], Ending::CutShort) {
                return Some(found);
            }
        }
        None
    }

    pub fn conclude(mut self, log: &str, ending: Ending) -> Watched {
        self.early_finding(log).unwrap_or_else(|| self.examine(log, ending))
    }

    fn examine(&self, log: &str, ending: Ending) -> Watched {
        let snapshots = snapshots(log, &self.helpers);
        let truth: Vec<_> = self.turns.iter().flat_map(|turn| &turn.grids).copied().collect();
        let layout = Layout::learn(&snapshots, &truth);
        let moments = moments(&snapshots, &layout);
        let conclusion = Working::of(&moments, &truth).map_or(Conclusion::NoGrid, |working| {
            let stores = stores(&moments, &working);
            let run = Run {
                turns: &self.turns,
                ending,
                answer: self.answer.map(|answer| answer.number),
                search: recursive_function(&moments),
                has_moves: stores.iter().any(|store| store.moves_a_fish),
            };
            fold(&stores, run)
        });
        match conclusion {
            Conclusion::Wrong(finding) => {
                Watched::Wrong(Box::new(WrongStep::new(&finding, self.look, ending)))
            }
            Conclusion::NoGrid => Watched::Remark(no_grid(sample_in(&snapshots))),
            Conclusion::AllTrue { has_directions } => {
                Watched::Remark(all_true(has_directions, &self.turns, self.answer))
            }
            Conclusion::Stopped(eaten, obstacle) => Watched::Remark(stopped(&eaten, obstacle)),
        }
    }
}

fn sample_in(snapshots: &[Snapshot<'_>]) -> Option<usize> {
    let holds = |grid: &Grid| {
        let layout = Layout::learn(snapshots, &[*grid]);
        let moments = moments(snapshots, &layout);
        let mut readings =
            moments.iter().flat_map(|moment| &moment.views).map(|view| &view.reading);
        readings.any(|reading| reading.facet.is_of_places() && reading.fits(grid))
    };
    Board::SAMPLES.iter().position(|sample| holds(sample.grid()))
}
