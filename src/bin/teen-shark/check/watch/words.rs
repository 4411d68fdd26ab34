//! A finding in words, and as three grids.

use serde::Serialize;
use teen_shark::{Cell, Event, FishId, Grid, shark_moves};

use super::finding::{Finding, Unwrapped, Yours};
use super::look_back::unwrapped;
use super::places::Places;
use super::progress::Progress;
use super::truth::Truth;
use crate::look::{Look, Picture, Piece};

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    FishStep,
    Bite,
    NotPutBack,
    NeverTried,
}

#[derive(Serialize)]
pub struct WrongStep {
    kind: Kind,
    pub summary: String,
    pub function: Option<String>,
    pub line: Option<u32>,
    variable: Option<String>,
    /// The fish eaten up to there.
    pub eaten: Vec<FishId>,
    /// Before the step, after it, and after it in the program.
    #[serde(skip)]
    pub grids: Option<[Picture; 3]>,
}

pub fn list(items: impl IntoIterator<Item = impl ToString>, last: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(end) if !items.is_empty() => format!("{} {last} {end}", items.join(", ")),
        end => end.unwrap_or_default(),
    }
}

pub struct Narrator<'a> {
    pub truth: &'a Truth,
    pub progress: &'a Progress<'a>,
    pub look: Look,
}

impl Narrator<'_> {
    pub fn tell(&self, finding: &Finding<'_>) -> WrongStep {
        let turns = &self.truth.turns;
        let end = |turn: usize| turns[turn].node.after().grid();
        let (kind, turn, summary, [before, right], yours) = match *finding {
            Finding::FishStep { turn, step, yours } => {
                let grids = [turns[turn].grid(step - 1), turns[turn].grid(step)];
                (Kind::FishStep, turn, self.fish_step(turn, step, &yours), grids, yours)
            }
            Finding::Bite { after, turn, yours } => {
                let right = turn.map_or(end(after), |turn| turns[turn].grid(0));
                let bite = turn.map_or(self.options(after), |turn| {
                    format!("The shark eats {}.", turns[turn].prey())
                });
                let summary = format!(
                    "{bite} A bite changes only the shark's old and new cell. But when the fish next \
                     move, in your `{}` {}.",
                    yours.variable,
                    self.differences(right, &yours, &[])
                );
                (Kind::Bite, after, summary, [end(after), right], yours)
            }
            Finding::NotAhead { after, prey, yours } => {
                let cell = end(after).cell_of(prey).unwrap_or(Cell::ENTRY);
                let summary = format!(
                    "{} In your `{}`, fish {prey} at {cell} is taken, which is not ahead of it.",
                    self.options(after),
                    yours.variable
                );
                (Kind::Bite, after, summary, [end(after); 2], yours)
            }
            Finding::NoBite { after, yours } => {
                let summary = format!(
                    "The fish have moved, and move again only after a bite. {} In your `{}` they move \
                     again, and no fish has been eaten.",
                    self.options(after),
                    yours.variable
                );
                (Kind::Bite, after, summary, [end(after); 2], yours)
            }
            Finding::NotPutBack { after, branch, yours } => (
                Kind::NotPutBack,
                after,
                self.not_put_back(after, branch, &yours),
                [end(branch), end(after)],
                yours,
            ),
            Finding::NeverTried { turn, best, is_bitten } => {
                return self.never_tried(turn, best, is_bitten);
            }
        };
        WrongStep {
            kind,
            summary,
            function: Some(yours.function.to_owned()),
            line: yours.line,
            variable: Some(yours.variable.to_owned()),
            eaten: self.eaten(turn),
            grids: Some([Picture::of(before), Picture::of(right), picture(right, &yours)]),
        }
    }

    fn eaten(&self, turn: usize) -> Vec<FishId> {
        self.truth.path(turn).into_iter().map(|at| self.truth.turns[at].prey()).collect()
    }

    fn options(&self, after: usize) -> String {
        let board = self.truth.turns[after].node.after();
        let bite = self.truth.turns[after].node.shark_move();
        let prey = list(shark_moves(board).iter().map(|bite| bite.fish.id), "or");
        let options = if prey.is_empty() {
            "has no fish ahead".to_owned()
        } else {
            format!("can eat {prey}")
        };
        let stored = unwrapped(self.progress, after).map(|Unwrapped { variable, number }| {
            format!(" Your `{variable}` has that direction as {number}, past its last code.")
        });
        let stored = stored.unwrap_or_default();
        format!(
            "The shark at {} faces {}, and {options}.{stored}",
            bite.cell,
            self.look.arrow(bite.fish.direction)
        )
    }

    fn fish_step(&self, turn: usize, step: usize, yours: &Yours<'_>) -> String {
        let turn = &self.truth.turns[turn];
        let Event::FishStep { id, from, to, old_direction, new_direction, displaced, .. } =
            turn.events[step]
        else {
            return String::new();
        };
        let (old, new) = (self.look.arrow(old_direction), self.look.arrow(new_direction));
        let (obstacle, turning) = match from.neighbor(old_direction) {
            _ if old_direction == new_direction => ("", String::new()),
            None => (", towards the wall", format!("turn to {new} and ")),
            Some(_) => (", towards the shark", format!("turn to {new} and ")),
        };
        let going = match displaced {
            Some(other) => format!("swap with {} at {to}", other.id),
            None => format!("move to the empty cell {to}"),
        };

        let places = &yours.places;
        let faces = yours.directions.and_then(|directions| directions.direction(id, to));
        let seen = match places.cells(id).collect::<Vec<_>>()[..] {
            [cell] if cell == from => {
                let others = places.misplaced(&Places::of(turn.grid(step - 1)));
                let next = others.iter().filter_map(|&other| {
                    Some(format!("{other} to {}", places.cells(other).next()?))
                });
                match list(next, "and") {
                    next if next.is_empty() => "it does not move".to_owned(),
                    next => format!("it stays where it is, and the next move takes fish {next}"),
                }
            }
            [cell] if cell != to => {
                let is_sharks = cell == turn.node.shark_move().cell;
                format!("it goes to {cell}{}", if is_sharks { ", the shark's cell" } else { "" })
            }
            [_] if faces == Some(old_direction) && old != new && places.fit(&turn.places[step]) => {
                format!("it has moved, but still faces {old}")
            }
            _ => {
                let turning =
                    turn.mover(step + 1).filter(|&id| displaced.is_none_or(|it| it.id != id));
                self.differences(turn.grid(step), yours, turning.as_slice())
            }
        };
        format!(
            "Fish {id} at {from} faces {old}{obstacle}. It should {turning}{going}. In your `{}` {seen}.",
            yours.variable
        )
    }

    fn not_put_back(&self, after: usize, branch: usize, yours: &Yours<'_>) -> String {
        let Truth { turns, .. } = self.truth;
        let (right, prey) = (turns[after].node.after().grid(), turns[branch].prey());
        let misplaced = yours.places.misplaced(&Places::of(right));
        let (gone, moved): (Vec<_>, Vec<_>) =
            misplaced.into_iter().partition(|&id| yours.places.lacks(id));
        // The fish of the new choice is rightly gone, and the first to move may have turned.
        let turned = yours
            .directions
            .filter(|it| moved.is_empty() || !it.by_cell)
            .map(|it| it.misdirected(right));
        let turned = turned
            .unwrap_or_default()
            .into_iter()
            .filter(|&id| !yours.places.lacks(id) && id != prey);
        let some = |fish: Vec<FishId>| match fish.len() {
            0 => String::new(),
            1..=4 => format!("fish {}", list(fish, "and")),
            many => format!("{many} fish"),
        };
        let wrongs = [
            (some(moved), "the cells of {} differ"),
            (some(turned.collect()), "the directions of {} differ"),
            (list(gone.iter().filter(|&&id| id == prey), "and"), "the eaten fish {} is not back"),
        ];
        let wrongs = wrongs
            .iter()
            .filter(|it| !it.0.is_empty())
            .map(|(fish, text)| text.replace("{}", fish));
        let mut wrongs = list(wrongs, "and");
        if wrongs.is_empty() {
            wrongs = format!("fish {} are missing", list(&gone, "and"));
        }
        format!(
            "The grid is not put back after the branch that eats {prey}. At the shark's next choice, in \
             your `{}` {wrongs}.",
            yours.variable
        )
    }

    fn never_tried(&self, turn: usize, best: usize, is_bitten: bool) -> WrongStep {
        let (bite, after) =
            (self.truth.turns[turn].node.shark_move(), self.truth.turns[turn].parent.unwrap_or(0));
        let seen = if is_bitten {
            "Your program makes that bite, but the fish never move after it, so that game ends too soon."
        } else {
            "Your grids are right up to there, but that turn never appears in them."
        };
        let summary = format!(
            "{} The best game, which eats {}, needs {} at {}. {seen}",
            self.options(after),
            list(self.eaten(best), "and"),
            bite.fish.id,
            bite.cell,
        );
        let eaten = self.eaten(after);
        WrongStep {
            kind: Kind::NeverTried,
            summary,
            function: None,
            line: None,
            variable: None,
            eaten,
            grids: None,
        }
    }

    /// The first few ways in which `yours` is not `right`: in cells or, if in none, in directions.
    fn differences(&self, right: &Grid, yours: &Yours<'_>, may_have_turned: &[FishId]) -> String {
        let mut found = Vec::new();
        for (cell, fish) in right.fish() {
            match list(yours.places.cells(fish.id), "and") {
                cells if cells.is_empty() => found.push(format!("fish {} is missing", fish.id)),
                cells if cells == cell.to_string() => {}
                cells if yours.places.has(fish.id, cell) => {
                    found.push(format!("fish {} is at both {cells}", fish.id));
                }
                cells => found.push(format!("fish {} is at {cells} instead of {cell}", fish.id)),
            }
        }
        if let Some(directions) = yours.directions.filter(|_| found.is_empty()) {
            for (cell, fish) in right.fish().filter(|(_, fish)| !may_have_turned.contains(&fish.id))
            {
                let faces = directions.direction(fish.id, cell);
                if faces != Some(fish.direction) {
                    let faces = faces.map_or("no way".to_owned(), |it| self.look.arrow(it));
                    let right = self.look.arrow(fish.direction);
                    found.push(format!("fish {} faces {faces} instead of {right}", fish.id));
                }
            }
        }
        if found.len() > 3 {
            let more = format!("{} more differ", found.len() - 2);
            found.splice(2.., [more]);
        }
        list(found, "and")
    }
}

/// The program's living fish. Its own mark for the shark is unknown, so the true shark is drawn.
fn picture(right: &Grid, yours: &Yours<'_>) -> Picture {
    Picture(Cell::ALL.map(|cell| {
        let mut living = right.fish().map(|(_, fish)| fish.id);
        match (living.find(|&id| yours.places.has(id, cell)), right.shark()) {
            (Some(id), _) => {
                Piece::Fish(id, yours.directions.and_then(|it| it.direction(id, cell)))
            }
            (None, Some(shark)) if shark.cell == cell => Piece::Shark(shark.direction),
            _ => Piece::Empty,
        }
    }))
}
