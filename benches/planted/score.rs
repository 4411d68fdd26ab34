//! Holding a report against the right program's run, and the wrong one's.

use teen_shark::{Event, FishId};

use crate::claim::{Claim, Finding, Kind};
use crate::course::{RightRun, Turn};
use crate::drawing::Drawing;
use crate::readings::Recording;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    OnTarget,
    /// The run crashes or hangs before any grid differs, and the report says so.
    ClearToABreakdown,
    Late,
    Silent,
    /// With what is untrue.
    False(&'static str),
}

/// A wrong run beside the right one.
pub struct Scorer<'a> {
    right: &'a RightRun,
    wrong: Recording,
    /// For each turn of the right run, when the wrong one gets to each of its events.
    times: Vec<Vec<usize>>,
    stray_move: Option<usize>,
}

impl<'a> Scorer<'a> {
    pub fn new(right: &'a RightRun, log: &str) -> Self {
        let wrong = Recording::of(log);
        let times = right.turns.iter().map(|turn| turn.times(&wrong)).collect();
        Self { stray_move: right.first_stray_move(&wrong), right, wrong, times }
    }

    pub fn score(&self, claim: &Claim) -> Score {
        let finding = match claim {
            Claim::AllClear | Claim::ClearToABreakdown if self.stray_move.is_some() => {
                return Score::False("a grid differed");
            }
            Claim::ClearToABreakdown if self.right.has_every_grid_of(&self.wrong) => {
                return Score::ClearToABreakdown;
            }
            Claim::ClearToABreakdown | Claim::Nothing => return Score::Silent,
            Claim::AllClear if !self.has_played_a_best_game() => {
                return Score::False("no best game was played");
            }
            Claim::AllClear => return Score::OnTarget,
            Claim::Finding(finding) => finding,
        };
        let drawing = finding.drawn.as_ref().map(|cells| Drawing {
            cells,
            right: self.right,
            wrong: &self.wrong,
        });
        if drawing.as_ref().is_some_and(|it| !it.was_held()) {
            return Score::False("no snapshot holds what is drawn");
        }
        let Some(at) = self.right.turns.iter().position(|turn| turn.eaten == finding.eaten) else {
            let is_of_entry = finding.eaten.is_empty() && finding.kind == Kind::Bite;
            return if is_of_entry { self.entry() } else { Score::Late };
        };
        match (finding.kind, drawing) {
            (Kind::FishStep, drawing) => self.fish_step(at, finding, drawing.as_ref()),
            _ if !self.is_complete(at) => Score::Late,
            (Kind::NeverTried, _) => self.never_tried(at),
            (_, Some(drawing)) => self.choice(at, finding, &drawing),
            // It says that a turn is played over and over.
            (Kind::Bite, None) if self.is_endless() && self.stray_move.is_none() => Score::OnTarget,
            (_, None) => Score::False("no grid backs it"),
        }
    }

    fn is_complete(&self, turn: usize) -> bool {
        self.times[turn].len() == self.right.turns[turn].events.len()
    }

    fn is_endless(&self) -> bool {
        self.wrong.len() > 2 * self.right.recording.len()
    }

    fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        let turns = &self.right.turns;
        (0..turns.len()).filter(move |&child| turns[child].is_child_of(&turns[parent]))
    }

    fn has_played_a_best_game(&self) -> bool {
        let played = self.right.turns.iter().enumerate().filter(|&(at, _)| self.is_complete(at));
        played.map(|(_, turn)| turn.score).max()
            == self.right.turns.iter().map(|turn| turn.score).max()
    }

    fn entry(&self) -> Score {
        if self.right.recording.parting_from(&self.wrong) >= self.right.first_move() {
            Score::False("all was the same until the first fish moved")
        } else if self.times[0].len() > 1 {
            Score::False("the first fish moved rightly")
        } else {
            Score::OnTarget
        }
    }

    fn fish_step(&self, at: usize, finding: &Finding, drawing: Option<&Drawing<'_>>) -> Score {
        let (turn, reached) = (&self.right.turns[at], self.times[at].len());
        let Some(&blamed) = finding.named.first() else { return Score::Silent };
        // An eaten fish that moves does so before the next living one's step.
        let is_due = |event: &Event| matches!(event, Event::FishStep { id, .. } if *id >= blamed);
        let step = turn.events.iter().position(is_due).unwrap_or(turn.events.len());
        if step < reached {
            let times = &self.times[at];
            let until_the_next =
                times[step] + 1..times.get(step + 1).copied().unwrap_or(usize::MAX);
            let has_left = |drawing: &Drawing<'_>| {
                drawing.differences(turn.events[step].grid()).contains(&blamed)
                    && drawing.was_held_in(until_the_next)
            };
            return if finding.is_of_a_second_move && drawing.is_some_and(has_left) {
                Score::OnTarget
            } else if self
                .stray_move
                .is_some_and(|it| (times[step - 1] + 1..times[step]).contains(&it))
            {
                // The grid went wrong in this fish's turn, and came right again by chance.
                Score::Late
            } else {
                Score::False("that fish's step was right")
            };
        }
        if let Some(drawing) = drawing.filter(|_| step < turn.events.len()) {
            if drawing.is_half_a_swap(turn.end()) {
                return Score::False("half a swap is drawn");
            }
            if blames_a_later_right_step(turn, step, finding, drawing) {
                return Score::False("a later fish's right step is named or bracketed");
            }
        }
        // A turn that the run leaves out altogether spoils no later one.
        let is_spoilt = |earlier: usize| {
            let has_begun = self.times[earlier].len() > 1;
            !self.is_complete(earlier)
                && (has_begun || turn.eaten.starts_with(&self.right.turns[earlier].eaten))
        };
        if step == reached && !(0..at).any(is_spoilt) { Score::OnTarget } else { Score::Late }
    }

    fn never_tried(&self, at: usize) -> Score {
        if self.children(at).all(|child| self.is_complete(child)) {
            Score::False("every choice there was tried")
        } else if self.stray_move.is_some() {
            Score::False("a grid differed, so it is of another kind")
        } else {
            Score::OnTarget
        }
    }

    /// A wrong bite, or a grid that is not put back, after the turn `at`.
    fn choice(&self, at: usize, finding: &Finding, drawing: &Drawing<'_>) -> Score {
        let turns = &self.right.turns;
        let Some(stray) = self.stray_move.or(self.is_endless().then_some(self.wrong.len())) else {
            return Score::False("every move was from a right grid");
        };
        let end_of =
            |turn: usize| self.times[turn].last().copied().filter(|_| self.is_complete(turn));
        let Some(last_end) = (0..turns.len()).filter_map(end_of).filter(|&end| end < stray).max()
        else {
            return Score::Late;
        };
        let was_under_way = |turn: usize| {
            !self.is_complete(turn)
                && self.times[turn].get(1).is_some_and(|&it| (last_end..stray).contains(&it))
        };
        if end_of(at) >= Some(stray) {
            return Score::Late;
        }
        if self.children(at).any(was_under_way) {
            return Score::False("the next turn began rightly");
        }
        if (0..turns.len()).any(was_under_way) {
            return Score::Late;
        }

        let branches =
            self.children(at).filter(|&child| end_of(child).is_some_and(|end| end < stray));
        let branch_prey: Vec<_> = branches.filter_map(|child| turns[child].eaten.last()).collect();
        let is_only_a_bite = match drawing.differences(turns[at].end())[..] {
            [] => true,
            [prey] => drawing.cells_of(prey).is_empty() && !branch_prey.contains(&&prey),
            _ => false,
        };
        let is_left_over = !branch_prey.is_empty() && (!is_only_a_bite || finding.quotes_a_value);
        if is_left_over == (finding.kind == Kind::NotPutBack) {
            Score::OnTarget
        } else {
            Score::False("it is of another kind")
        }
    }
}

/// Whether the next fish is drawn after its own step, away from the blamed one's, and is pointed at.
fn blames_a_later_right_step(
    turn: &Turn,
    step: usize,
    finding: &Finding,
    drawing: &Drawing<'_>,
) -> bool {
    let (Event::FishStep { id: blamed, from, to, .. }, Some(&Event::FishStep { id, .. })) =
        (turn.events[step], turn.events.get(step + 1))
    else {
        return false;
    };
    // From the grid as it is if the blamed fish has stepped rightly, or has not moved.
    [turn.events[step - 1].grid(), turn.events[step].grid()].into_iter().any(|grid| {
        let Some(shark) = grid.shark() else { return false };
        let before = teen_shark::Bitten::new(shark, grid.fish()).expect("a true grid");
        let (Some(start), Some(end)) = (grid.cell_of(id), before.step(id).grid().cell_of(id))
        else {
            return false;
        };
        let mut own_cells = drawing.cells_of(blamed);
        own_cells.extend([from, to]);
        let is_pointed_at =
            |fish: FishId| drawing.cells[end.index()].is_bracketed || finding.named.contains(&fish);
        drawing.cells_of(id).contains(&end)
            && !(own_cells.contains(&start) && own_cells.contains(&end))
            && is_pointed_at(id)
    })
}
