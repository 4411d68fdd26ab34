//! A finding in words. It decides nothing.

use teen_shark::{Cell, FishId, Grid};

use super::draw::piece;
use super::finding::{Blame, Difference, Fault, Finding, Leftover, Seen};
use super::reading::Value;
use super::snapshot::Ending;
use super::truth::Step;
use crate::look::{Look, Piece};

/// More differences than this are counted.
const MOST_LISTED: usize = 3;

pub fn list(items: impl IntoIterator<Item = impl ToString>, last: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(end) if !items.is_empty() => format!("{} {last} {end}", items.join(", ")),
        end => end.unwrap_or_default(),
    }
}

pub struct Narrator<'a> {
    pub finding: &'a Finding,
    pub look: Look,
    pub ending: Ending,
}

impl Narrator<'_> {
    pub fn summary(&self) -> String {
        let Finding { fault, before, right, blame, .. } = self.finding;
        let (name, options, differences) = (self.name(), self.options(before), self.differences());
        let told = match fault {
            Fault::Entry => format!("The grid is wrong before any fish moves: in {differences}."),
            Fault::Step(step, seen) => format!("{} {}.", self.rule(*step), self.seen(*step, seen)),
            Fault::EatenMoves(id) => {
                format!(
                    "Fish {id} was eaten, but it is still in your `{name}`, and it takes a step there."
                )
            }
            Fault::Bite(prey) => format!(
                "{} A bite changes only the shark's old and new cell. But when the fish next move, \
                 in {differences}.",
                prey.map_or(options, |prey| format!("The shark eats {prey}."))
            ),
            Fault::NotAhead(prey) => format!(
                "{options} Your program takes fish {prey} at {}, which is not ahead of it.",
                right.cell_of(*prey).unwrap_or(Cell::ENTRY)
            ),
            Fault::EmptyCell(cell) => {
                format!("{options} In your `{name}` it goes to {cell}, which is empty.")
            }
            Fault::NoBite => format!(
                "The fish have moved, and move again only after a bite. {options} In your `{name}` \
                 they move again, and no fish has been eaten."
            ),
            Fault::StillThere { prey, bitten, moves } => format!(
                "Fish {prey} is eaten in your `{bitten}`. But the fish then move in your `{name}`, \
                 where it is still there{}.",
                if *moves { " and moves too" } else { "" }
            ),
            Fault::Repeated(prey) => {
                format!("{options} Your program plays the turn that eats {prey} over and over.")
            }
            Fault::RoundLost => format!(
                "The fish have moved rightly. But the search then goes on in `{name}`, from the grid \
                 as it was before they moved."
            ),
            Fault::SharkMarkLeft { prey, cell, fish } => format!(
                "The shark eats {prey} and leaves {cell} empty. In your `{name}` that cell still holds \
                 the shark's mark, and fish {fish} later turns away from it as from the shark."
            ),
            Fault::NotPutBack { branch, leftover } => format!(
                "The grid is not put back after the branch that eats {branch}. {}",
                leftover
                    .as_ref()
                    .map_or(format!("When the fish next move, in {differences}."), quote)
            ),
            Fault::NeverTried { bite, best } => format!(
                "{options} The best game, which eats {}, needs {} at {}. Your grids are right up to \
                 there, but {}.",
                list(best, "and"),
                bite.fish.id,
                bite.cell,
                match self.breakdown() {
                    Some(breakdown) => format!("{breakdown} before that turn"),
                    None => "the fish never move after that bite".to_owned(),
                }
            ),
        };
        told + &where_stored(blame) + self.unseen_directions()
    }

    /// A fish that goes astray may be following a direction that was misread.
    fn unseen_directions(&self) -> &'static str {
        let Finding { fault, yours, .. } = self.finding;
        match (fault, yours) {
            (Fault::Step(..), Some(yours)) if yours.directions.is_none() && !yours.is_table() => {
                " No variable was seen to hold the input's directions, counted from 0 or 1."
            }
            _ => "",
        }
    }

    fn name(&self) -> &str {
        self.finding.yours.as_ref().map_or("", |yours| &yours.places.names.variable)
    }

    const fn breakdown(&self) -> Option<&'static str> {
        match self.ending {
            Ending::Stalled => Some("the run hangs"),
            Ending::Crashed => Some("the run fails"),
            Ending::RanAway => Some("the recursion runs away"),
            Ending::Finished | Ending::CutShort => None,
        }
    }

    fn options(&self, grid: &Grid) -> String {
        let Some(shark) = grid.shark() else { return String::new() };
        let ahead = shark.cell.ray(shark.direction).filter_map(|cell| grid.fish_at(cell));
        let fish = Some(list(ahead.map(|fish| fish.id), "or")).filter(|fish| !fish.is_empty());
        let (arrow, fish) = (self.look.arrow(shark.direction), fish.unwrap_or("no fish".into()));
        format!("The shark at {} faces {arrow}, and can eat {fish}.", shark.cell)
    }

    fn rule(&self, step: Step) -> String {
        let Step { id, from, to, old_direction, new_direction, displaced } = step;
        let (old, new) = (self.look.arrow(old_direction), self.look.arrow(new_direction));
        let (obstacle, turning) = match from.neighbor(old_direction) {
            _ if old == new => ("", String::new()),
            None => (", towards the wall", format!("turn to {new} and ")),
            Some(_) => (", towards the shark", format!("turn to {new} and ")),
        };
        let going = match displaced {
            Some(other) => format!("swap with {other} at {to}"),
            None => format!("move to the empty cell {to}"),
        };
        format!("Fish {id} at {from} faces {old}{obstacle}. It should {turning}{going}.")
    }

    fn seen(&self, step: Step, seen: &Seen) -> String {
        let old = self.look.arrow(step.old_direction);
        let turned = self.facing(step.id, step.from).filter(|faces| *faces != old);
        let does = match (seen, turned, self.breakdown()) {
            (Seen::StaleTable(grid), ..) => {
                return format!("Your `{grid}` is right after that, but in {}", self.differences());
            }
            (Seen::Differences, ..) => match self.plainly(step) {
                Some(does) => does,
                None => return format!("In {}", self.differences()),
            },
            (Seen::NeverArrives, ..) => "never gets there".to_owned(),
            (Seen::MovesAgain, ..) => "does, and then it moves a second time".to_owned(),
            (Seen::OthersMoveFirst, ..) => "has not moved when other cells change".to_owned(),
            (Seen::Breakdown, _, Some(breakdown)) => format!("does not move before {breakdown}"),
            (_, Some(faces), _) => format!("does not move, and its direction is set to {faces}"),
            (Seen::NoFishMoves, ..) => "does not move, and no other fish ever does".to_owned(),
            _ => "does not move".to_owned(),
        };
        format!("In your `{}` it {does}", self.name())
    }

    /// What the fish does, where that is plainer than a list of differences.
    fn plainly(&self, step: Step) -> Option<String> {
        let Finding { yours, right, differences, .. } = self.finding;
        let places = yours.as_ref()?.places.places();
        let old = self.look.arrow(step.old_direction);
        match (&places.cells(step.id)[..], &differences[..]) {
            (&[cell], _) if cell != step.to && places.torn(right) == 0 => {
                let is_sharks = right.shark().is_some_and(|shark| shark.cell == cell);
                Some(format!("goes to {cell}{}", if is_sharks { ", the shark's cell" } else { "" }))
            }
            (_, [Difference::Direction { id, .. }])
                if *id == step.id && self.facing(*id, step.to)? == old =>
            {
                Some(format!("has moved, but still faces {old}"))
            }
            _ => None,
        }
    }

    /// An arrow or, for a number that is none, that number.
    fn facing(&self, id: FishId, cell: Cell) -> Option<String> {
        match piece(self.finding.yours.as_ref()?, id, cell) {
            Piece::Fish(_, direction) => direction.map(|it| self.look.arrow(it)),
            Piece::Misdirected(_, number) => Some(number.to_string()),
            _ => None,
        }
    }

    /// As "your `sea` fish 3 is missing".
    fn differences(&self) -> String {
        let Some(yours) = &self.finding.yours else { return String::new() };
        let mut variable = &yours.places;
        let mut told = Vec::new();
        for difference in &self.finding.differences {
            match difference {
                Difference::Place { id, cells, right } => {
                    let held = yours.places.values[yours.places.slot(*id, *right)];
                    told.push(misplaced(*id, cells, *right, held, yours.is_table()));
                }
                Difference::Direction { id, cell, right } => {
                    variable = yours.directions.as_ref().unwrap_or(variable);
                    let faces = self.facing(*id, *cell).unwrap_or("?".to_owned());
                    told.push(format!(
                        "fish {id} faces {faces} instead of {}",
                        self.look.arrow(*right)
                    ));
                }
            }
        }
        if told.len() > MOST_LISTED {
            let more = format!("{} more differ", told.len() - (MOST_LISTED - 1));
            told.splice(MOST_LISTED - 1.., [more]);
        }
        format!("your `{}` {}", variable.names.variable, list(told, "and"))
    }
}

/// `held` is what the fish's right slot holds.
fn misplaced(id: FishId, cells: &[Cell], right: Cell, held: Value, is_table: bool) -> String {
    match (cells, held) {
        ([], Value::Pair(row, col)) if is_table => {
            format!("fish {id} has the place ({row}, {col}) instead of {right}")
        }
        ([], Value::Pair(one, other)) => {
            format!("fish {id} is missing, and {right} holds the pair [{one}, {other}]")
        }
        ([], _) => format!("fish {id} is missing"),
        ([one, other], _) if cells.contains(&right) => {
            format!("fish {id} is at both {one} and {other}")
        }
        _ if cells.contains(&right) => format!("fish {id} is at {}", list(cells, "and")),
        _ => format!("fish {id} is at {} instead of {right}", list(cells, "and")),
    }
}

fn quote(Leftover { entry, was, is }: &Leftover) -> String {
    let [was, is] = [was, is].map(|value| match value {
        Value::Number(number) | Value::Bare(number) => number.to_string(),
        Value::Boolean(truth) => truth.to_string(),
        Value::Pair(one, other) => format!("[{one}, {other}]"),
        Value::Nothing => "empty".to_owned(),
        Value::Unread => "?".to_owned(),
    });
    format!("`{entry}` was {was} at the first choice, and is {is} at the next.")
}

fn where_stored(Blame { lines, caller, .. }: &Blame) -> String {
    let lines = (lines.len() > 1).then(|| format!(" Lines {} store this.", list(lines, "and")));
    let caller = caller.as_ref().map(|call| format!(" The call is at line {}.", call.line));
    lines.into_iter().chain(caller).collect()
}
