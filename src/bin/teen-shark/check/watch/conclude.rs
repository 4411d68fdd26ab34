//! From a recording to what the report says of it.

use teen_shark::Board;

use super::compare::Comparison;
use super::finding::{Conclusion, Obstacle};
use super::helpers::Helpers;
use super::layout::Layout;
use super::snapshot::{Ending, Snapshot, snapshots};
use super::timeline::{Facet, timeline};
use super::truth::turns;
use super::words::{Narrator, WrongStep, list};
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
    board: Board,
    helpers: Helpers,
    look: Look,
    next_look: usize,
}

impl Examiner {
    pub fn new(board: Board, helpers: Helpers, look: Look) -> Self {
        Self { board, helpers, look, next_look: FIRST_LOOK }
    }

    /// A finding in the start of `log` that nothing later could change.
    pub fn early_finding(&mut self, log: &str) -> Option<Watched> {
        while let Some((end, _)) = log.match_indices('\n').nth(self.next_look) {
            self.next_look *= 2;
            if let found @ Watched::Wrong(_) = conclude(self, &log[..=end], Ending::Running, None) {
                return Some(found);
            }
        }
        None
    }

    pub fn conclude(mut self, log: &str, ending: Ending, answer: Option<i64>) -> Watched {
        self.early_finding(log).unwrap_or_else(|| conclude(&self, log, ending, answer))
    }
}

fn conclude(examiner: &Examiner, log: &str, ending: Ending, answer: Option<i64>) -> Watched {
    let &Examiner { ref board, ref helpers, look, .. } = examiner;
    let (snapshots, turns) = (snapshots(log, helpers), turns(board));
    let grids: Vec<_> = turns.iter().flat_map(|turn| &turn.events).map(|it| *it.grid()).collect();
    let layout = Layout::learn(&snapshots, &grids);
    let comparison = Comparison::new(&turns, timeline(&snapshots, &layout), ending);

    Watched::Remark(match comparison.conclude(answer) {
        Conclusion::Wrong(finding) => {
            let breakdown = match ending {
                Ending::Stalled => Some("the run hangs"),
                Ending::Crashed => Some("the run fails"),
                _ => None,
            };
            return Watched::Wrong(Box::new(Narrator { finding: &finding, look, breakdown }.tell()));
        }
        Conclusion::NoGrid => match Board::SAMPLES.iter().position(|sample| holds(&snapshots, sample)) {
            Some(index) => format!("Its grid holds sample {}, not the board that it was given.", index + 1),
            None => "No variable was seen to hold the grid. Either the board is not read as it is \
                     given, or it is kept in a form that cannot be watched, such as strings or bits."
                .to_owned(),
        },
        Conclusion::AllTrue => {
            let has_directions = comparison.timeline.iter().any(|it| it.all(Facet::Directions).count() > 0);
            let grids = if has_directions { "Every grid is right" } else { "Every fish is in its right cell" };
            match answer {
                Some(_) => format!("{grids} and the best game was played, so the fault is in the score."),
                None => "The best game was played with the right grids, but no answer was printed.".to_owned(),
            }
        }
        Conclusion::Stopped(turn, obstacle) => {
            let eaten = turn.map(|turn| format!(" up to the turn that eats {}", list(&turn.eaten, "then")));
            let why = match obstacle {
                Obstacle::Limit => "Then watching reached its limit.",
                Obstacle::Breakdown if turn.is_none() => "The run broke down before any fish moved.",
                Obstacle::Breakdown => "The run broke down after that, before any fish moved again.",
                Obstacle::HiddenBite => {
                    "The next round is not that of any legal bite, and no variable shows which fish was eaten."
                }
                Obstacle::LastBiteUnseen => {
                    "Whether the last bite of the best game was made is not seen, since no fish need move after it."
                }
            };
            format!("No wrong step was seen{}. {why}", eaten.unwrap_or_default())
        }
    })
}

fn holds(snapshots: &[Snapshot<'_>], board: &Board) -> bool {
    let layout = Layout::learn(snapshots, &[*board.grid()]);
    let timeline = timeline(snapshots, &layout);
    timeline
        .iter()
        .flat_map(|moment| moment.all(Facet::Grid))
        .any(|it| it.places().fit(board.grid()))
}
