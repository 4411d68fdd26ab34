//! One pass over the stores, beside the true games.
//!
//! The program is loading the board, or in a `round` of the fish, or at the shark's `choice`. Each
//! phase keeps what it needs of the stores that it has taken, and the first conclusion stands.

mod attempt;
mod choice;
mod history;
mod loading;
mod round;
mod suspicion;
#[cfg(test)]
mod tests;

use super::finding::{Blame, Conclusion, Fault, Finding, Obstacle};
use super::snapshot::Ending;
use super::store::Store;
use super::truth::Turn;
use choice::Choice;
use history::History;
use loading::Loading;
use round::{Progress, Round};

/// What is known of the run besides its stores.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub turns: &'a [Turn],
    pub ending: Ending,
    pub answer: Option<i64>,
    /// The function that calls itself. A fault between two rounds is placed there.
    pub search: Option<&'a str>,
    /// Whether a fish moves in any store.
    pub has_moves: bool,
}

enum Phase<'a> {
    Loading(Loading<'a>),
    Rounds(Rounds<'a>),
    Choice(Choice<'a>),
}

/// The turns that the round under way may be. Where eaten fish are left lying, several begin alike.
struct Rounds<'a> {
    live: Vec<Round<'a>>,
    /// How far each of the others got, and what stopped it.
    failed: Vec<(usize, Finding)>,
    /// What was wrong when it began. If the round then fails, that is why.
    doubt: Option<Conclusion>,
}

/// The next phase, or the end of the fold.
type Next<'a> = Result<Phase<'a>, Conclusion>;

pub fn fold<'a>(stores: &'a [Store], run: Run<'a>) -> Conclusion {
    let mut history = History::new(run);
    let loading = Phase::Loading(Loading::default());
    let conclusion =
        match stores.iter().try_fold(loading, |phase, store| phase.take(store, &mut history)) {
            Ok(phase) => phase.end(&mut history),
            Err(conclusion) => conclusion,
        };
    let has_passed = run.answer.is_some()
        && run.answer == run.turns.iter().map(|it| it.node.score().into()).max();
    history.suspicion.before(conclusion, has_passed)
}

impl<'a> Phase<'a> {
    fn take(self, store: &'a Store, history: &mut History<'a>) -> Next<'a> {
        let rounds = match self {
            Self::Rounds(rounds) => rounds,
            Self::Loading(mut loading) => match loading.take(store, history)? {
                Some(rounds) => rounds,
                None => return Ok(Self::Loading(loading)),
            },
            Self::Choice(mut choice) => match choice.take(store, history)? {
                Some(rounds) => rounds,
                None => return Ok(Self::Choice(choice)),
            },
        };
        rounds.take(store, history)
    }

    fn end(self, history: &mut History<'a>) -> Conclusion {
        match self {
            _ if history.run.ending == Ending::CutShort => history.stopped(Obstacle::Limit),
            Self::Loading(loading) => loading.end(history),
            Self::Rounds(rounds) => rounds.end(history),
            Self::Choice(_) => history.end(),
        }
    }
}

impl<'a> Rounds<'a> {
    const fn new(live: Vec<Round<'a>>, doubt: Option<Conclusion>) -> Self {
        Self { live, failed: Vec::new(), doubt }
    }

    fn take(mut self, store: &'a Store, history: &mut History<'a>) -> Next<'a> {
        for mut round in std::mem::take(&mut self.live) {
            match round.take(store, history) {
                Progress::GoesOn => self.live.push(round),
                Progress::Failed(finding) => self.fail(round, *finding, history),
                Progress::WasOver => {
                    history.add(round)?;
                    return Phase::Choice(Choice::default()).take(store, history);
                }
            }
        }
        if self.live.is_empty() { Err(self.verdict(history)) } else { Ok(Phase::Rounds(self)) }
    }

    fn end(mut self, history: &mut History<'a>) -> Conclusion {
        for mut round in std::mem::take(&mut self.live) {
            match round.end(history) {
                Progress::Failed(finding) => self.fail(round, *finding, history),
                _ => return history.add(round).err().unwrap_or_else(|| history.end()),
            }
        }
        self.verdict(history)
    }

    fn fail(&mut self, round: Round<'a>, finding: Finding, history: &History<'a>) {
        if let Some(Conclusion::Wrong(doubt)) = &mut self.doubt
            && let Fault::StillThere { prey, moves, .. } = &mut doubt.fault
        {
            *moves |= round.has_moved(*prey);
        }
        let steps = round.steps_taken();
        self.failed.push((steps, round.suspicion().before_step(finding, history)));
    }

    fn verdict(mut self, history: &History<'a>) -> Conclusion {
        self.failed.sort_by_key(|&(steps, _)| steps);
        match (self.doubt, self.failed.pop(), self.failed.last()) {
            (Some(doubt), ..) => doubt,
            (_, Some((steps, finding)), other) if other.is_none_or(|it| it.0 < steps) => {
                finding.into()
            }
            _ => history.stopped(Obstacle::HiddenBite),
        }
    }
}

impl Run<'_> {
    fn in_search(&self) -> Blame {
        Blame::on_function(self.search)
    }
}
