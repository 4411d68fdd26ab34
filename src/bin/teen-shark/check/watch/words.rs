//! A finding in words, and as grids.

use serde::Serialize;
use serde_json::Value;
use teen_shark::{Cell, Direction, Event, FishId, Grid, shark_moves};

use super::finding::{Fault, Finding, Leftover};
use super::timeline::{Facet, ObservedGrid};
use super::truth::Turn;
use crate::look::{Look, Picture, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    FishStep,
    Bite,
    NotPutBack,
    NeverTried,
}

#[derive(Serialize)]
pub struct WrongStep {
    pub kind: Kind,
    pub summary: String,
    pub function: Option<String>,
    pub line: Option<usize>,
    variable: Option<String>,
    /// The fish eaten up to there.
    pub eaten: Vec<FishId>,
    /// The grid before the step and after it and, if there is one to show, the program's own.
    #[serde(skip)]
    pub grids: Vec<Picture>,
    /// The cells in which the last two differ.
    #[serde(skip)]
    pub marked: Vec<Cell>,
}

pub fn list(items: impl IntoIterator<Item = impl ToString>, last: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(end) if !items.is_empty() => format!("{} {last} {end}", items.join(", ")),
        end => end.unwrap_or_default(),
    }
}

pub struct Narrator<'a> {
    pub finding: &'a Finding<'a>,
    pub look: Look,
    /// How the run ended if it gave no answer, such as "the run ends".
    pub breakdown: Option<&'static str>,
}

impl Narrator<'_> {
    pub fn tell(&self) -> WrongStep {
        let Finding { turn, ref fault, yours, function, ref lines } = *self.finding;
        let (kind, before, right) = match *fault {
            Fault::Entry => (Kind::Bite, turn.node.before().grid(), turn.grid(0)),
            Fault::FishStep { step, .. } | Fault::TableEntry { step } => {
                (Kind::FishStep, turn.grid(step - 1), turn.grid(step))
            }
            Fault::Bite { next: Some(next) }
            | Fault::Repeated { next }
            | Fault::SharkMarkLeft { next, .. } => (Kind::Bite, turn.end(), next.grid(0)),
            Fault::RoundLost => (Kind::Bite, turn.grid(0), turn.end()),
            Fault::NotPutBack { branch, .. } => (Kind::NotPutBack, branch.end(), turn.end()),
            Fault::NeverTried { next, .. } => (Kind::NeverTried, turn.end(), next.grid(0)),
            Fault::Bite { next: None } | Fault::NotAhead { .. } | Fault::NoBite => {
                (Kind::Bite, turn.end(), turn.end())
            }
        };
        let mut grids = vec![Picture::of(before), Picture::of(right)];
        grids.extend(yours.map(|yours| picture(&yours, right)));
        let differs = |cell: &Cell| match (
            grids[1].0[cell.index()],
            grids[grids.len() - 1].0[cell.index()],
        ) {
            _ if matches!(*fault, Fault::SharkMarkLeft { cell: it, .. } if it == *cell) => true,
            (Piece::Fish(right, _), Piece::Fish(yours, None)) => right != yours,
            (right @ Piece::Fish(..), yours) => right != yours,
            (_, yours) => matches!(yours, Piece::Fish(id, _) if right.cell_of(id).is_some()),
        };
        WrongStep {
            kind,
            summary: self.summary(right),
            function: function.map(str::to_owned),
            line: lines.last().copied().filter(|_| self.has_isolated_step()),
            variable: yours.map(|it| it.fish.variable.name.to_owned()),
            eaten: if matches!(fault, Fault::Entry) { Vec::new() } else { turn.eaten.clone() },
            marked: Cell::ALL.into_iter().filter(differs).collect(),
            grids,
        }
    }

    /// Where a fish does not move, the stores that come next may be another's, and right.
    fn has_isolated_step(&self) -> bool {
        let Finding { turn, fault: Fault::FishStep { step, .. }, yours: Some(yours), .. } =
            self.finding
        else {
            return true;
        };
        let (before, places) = (turn.grid(step - 1), yours.fish.places());
        let stays = |id| places.cells(id).into_iter().map(Some).eq([before.cell_of(id)]);
        places.fit(before) || !turn.mover(*step).is_some_and(stays)
    }

    fn summary(&self, right: &Grid) -> String {
        let Finding { turn, ref fault, yours, .. } = *self.finding;
        let options = self.options(turn);
        let name = yours.map_or("", |it| it.fish.variable.name);
        let differences = yours.map(|it| self.differences(&it, right)).unwrap_or_default();
        match *fault {
            Fault::Entry => format!("The grid is wrong before any fish moves: {differences}."),
            Fault::FishStep { step, is_idle } => {
                self.rule_of_step(step, &self.seen_of_step(step, is_idle).unwrap_or(differences))
            }
            Fault::TableEntry { step } => self.rule_of_step(step, &differences),
            Fault::Bite { next } => {
                let bite = next.map_or(options, |next| format!("The shark eats {}.", next.prey()));
                format!(
                    "{bite} A bite changes only the shark's old and new cell. But when the fish \
                     next move, {differences}."
                )
            }
            Fault::NotAhead { prey } => {
                let cell = right.cell_of(prey).unwrap_or(Cell::ENTRY);
                format!(
                    "{options} Your program takes fish {prey} at {cell}, which is not ahead of it."
                )
            }
            Fault::NoBite => format!(
                "The fish have moved, and move again only after a bite. {options} In your `{name}` \
                 they move again, and no fish has been eaten."
            ),
            Fault::Repeated { next } => {
                format!(
                    "{options} Your program plays the turn that eats {} over and over.",
                    next.prey()
                )
            }
            Fault::RoundLost => format!(
                "The fish have moved rightly. But the search then goes on in `{name}`, from the grid \
                 as it was before they moved."
            ),
            Fault::SharkMarkLeft { next, cell, fish } => format!(
                "The shark eats {} and leaves {cell} empty. In your `{name}` that cell still holds \
                 the shark's mark, and fish {fish} later turns away from it as from the shark.",
                next.prey()
            ),
            Fault::NotPutBack { branch, ref leftover } => format!(
                "The grid is not put back after the branch that eats {}. {}",
                branch.prey(),
                leftover
                    .as_deref()
                    .map_or(format!("When the fish next move, {differences}."), quote)
            ),
            Fault::NeverTried { next, best } => format!(
                "{options} The best game, which eats {}, needs {} at {}. Your grids are right up to \
                 there, but {}.",
                list(&best.eaten, "and"),
                next.prey(),
                next.node.shark_move().cell,
                self.breakdown.map_or("that turn never appears in them".into(), |it| format!(
                    "{it} before that turn"
                ))
            ),
        }
    }

    fn options(&self, turn: &Turn) -> String {
        let (bite, moves) = (turn.node.shark_move(), shark_moves(turn.node.after()));
        let fish = list(moves.iter().map(|it| it.fish.id), "or");
        let fish = if moves.is_empty() { "no fish".to_owned() } else { fish };
        format!(
            "The shark at {} faces {}, and can eat {fish}.",
            bite.cell,
            self.look.arrow(bite.fish.direction)
        )
    }

    /// What the fish should do, and then what was `seen`, which starts with "in".
    fn rule_of_step(&self, step: usize, seen: &str) -> String {
        let Finding { turn, lines, .. } = self.finding;
        let Event::FishStep { id, from, to, old_direction, new_direction, displaced, .. } =
            turn.events[step]
        else {
            return String::new();
        };
        let (old, new) = (self.look.arrow(old_direction), self.look.arrow(new_direction));
        let (obstacle, turning) = match from.neighbor(old_direction) {
            _ if old == new => ("", String::new()),
            None => (", towards the wall", format!("turn to {new} and ")),
            Some(_) => (", towards the shark", format!("turn to {new} and ")),
        };
        let going = match displaced {
            Some(other) => format!("swap with {} at {to}", other.id),
            None => format!("move to the empty cell {to}"),
        };
        let stores = if lines.len() > 1 && self.has_isolated_step() {
            format!(" Lines {} store this.", list(lines, "and"))
        } else {
            String::new()
        };
        format!(
            "Fish {id} at {from} faces {old}{obstacle}. It should {turning}{going}. I{}.{stores}",
            &seen[1..]
        )
    }

    /// What the fish does, where that is plainer than a list of differences.
    fn seen_of_step(&self, step: usize, is_idle: bool) -> Option<String> {
        let Finding { turn, yours, ref lines, .. } = *self.finding;
        let Event::FishStep { id, from, to, old_direction, new_direction, .. } = turn.events[step]
        else {
            return None;
        };
        let (yours, old) = (yours?, self.look.arrow(old_direction));
        let (places, right) = (yours.fish.places(), turn.grid(step));
        let [cell] = places.cells(id)[..] else { return None };
        let faces = self.facing(&yours, id, cell).filter(|faces| *faces != old);
        let seen = if cell == from && !self.has_isolated_step() {
            let next = self.differences(&yours, turn.grid(step - 1));
            format!("does not move. After the next change, at line {}, {next}", lines.first()?)
        } else if cell == from {
            match (faces, self.breakdown) {
                (Some(faces), _) => format!("does not move, and its direction is set to {faces}"),
                (_, Some(breakdown)) => format!("does not move before {breakdown}"),
                _ if is_idle => "does not move, and no other fish ever does".to_owned(),
                _ => "does not move".to_owned(),
            }
        } else if cell != to && right.fish().all(|(_, it)| places.cells(it.id).len() == 1) {
            let is_sharks = cell == turn.node.shark_move().cell;
            format!("goes to {cell}{}", if is_sharks { ", the shark's cell" } else { "" })
        } else if old_direction != new_direction
            && self.facing(&yours, id, to)? == old
            && places.fit(right)
        {
            format!("has moved, but still faces {old}")
        } else {
            return None;
        };
        Some(format!("in your `{}` it {seen}", yours.fish.variable.name))
    }

    /// An arrow or, for a number that is none, that number.
    fn facing(&self, yours: &ObservedGrid<'_>, id: FishId, cell: Cell) -> Option<String> {
        match piece(yours, id, cell) {
            Piece::Fish(_, direction) => direction.map(|it| self.look.arrow(it)),
            Piece::Misdirected(_, number) => Some(number.to_string()),
            _ => None,
        }
    }

    /// The first few ways in which `yours` is not `right`: in cells or, if in none, in directions.
    fn differences(&self, yours: &ObservedGrid<'_>, right: &Grid) -> String {
        let (mut found, mut view, places) = (Vec::new(), yours.fish, yours.fish.places());
        // An eaten fish is rightly missing at the shark's next choice.
        let is_prey = |id| match self.finding.fault {
            Fault::NotPutBack { branch, .. } => {
                id != branch.prey() && places.misplaced(right) == [id]
            }
            _ => false,
        };
        for (cell, fish) in right.fish().filter(|it| !is_prey(it.1.id)) {
            let id = fish.id;
            let held = view.accessor().slot(view.part, cell.index()).filter(|it| it.is_array());
            match list(places.cells(id), "and") {
                cells if cells == cell.to_string() => {}
                cells if places.has(id, cell) => {
                    found.push(format!("fish {id} is at both {cells}"));
                }
                cells if !cells.is_empty() => {
                    found.push(format!("fish {id} is at {cells} instead of {cell}"));
                }
                _ => found.push(format!("fish {id} is missing")),
            }
            if view.facet == Facet::Grid && view.values[cell.index()].is_none() {
                found.extend(
                    held.filter(|it| it[0].is_number()).map(|it| format!("{cell} holds {it}")),
                );
            }
        }
        if let Some(directions) = yours.directions.filter(|_| found.is_empty()) {
            view = directions;
            let errors = directions.errors(right);
            for (cell, fish) in
                right.fish().filter(|it| errors.contains(&it.1.id) && !is_prey(it.1.id))
            {
                let faces = self.facing(yours, fish.id, cell).unwrap_or("?".to_owned());
                found.push(format!(
                    "fish {} faces {faces} instead of {}",
                    fish.id,
                    self.look.arrow(fish.direction)
                ));
            }
        }
        if found.len() > 3 {
            let more = format!("{} more differ", found.len() - 2);
            found.splice(2.., [more]);
        }
        format!("in your `{}` {}", view.variable.name, list(found, "and"))
    }
}

fn quote(Leftover { slot, at_first_choice, now }: &Leftover<'_>) -> String {
    let [was, is] = [at_first_choice, now]
        .map(|it| it.accessor().entry(it.part, *slot).unwrap_or(&Value::Null));
    let name = format!("{}{}", now.variable.name, now.binding.spelling(*slot));
    format!("`{name}` was {was} at the first choice, and is {is} at the next.")
}

fn piece(yours: &ObservedGrid<'_>, id: FishId, cell: Cell) -> Piece {
    let Some(view) = yours.directions else { return Piece::Fish(id, None) };
    let direction =
        view.code(id, cell).and_then(|code| Direction::from_code(code.try_into().ok()?));
    match (direction, view.values[view.slot(id, cell)]) {
        (None, Some(number)) => Piece::Misdirected(id, number),
        _ => Piece::Fish(id, direction),
    }
}

/// The values as they were read. A table may have several fish in a cell, and then a living one is
/// drawn, the one that should not be there first.
fn picture(yours: &ObservedGrid<'_>, right: &Grid) -> Picture {
    let (view, places) = (yours.fish, yours.fish.places());
    Picture(Cell::ALL.map(|cell| {
        let fish = FishId::ALL.into_iter().filter(|&id| places.has(id, cell));
        let fish = fish.filter(|&id| view.facet == Facet::Grid || right.cell_of(id).is_some());
        let is_empty = |slot: &Value| slot.is_null() || slot.as_array().is_some_and(Vec::is_empty);
        match fish.min_by_key(|&id| right.cell_of(id) == Some(cell)) {
            Some(id) => piece(yours, id, cell),
            None if view.facet == Facet::Table => Piece::Empty,
            None if view.accessor().slot(view.part, cell.index()).is_none_or(is_empty) => {
                Piece::Empty
            }
            None => Piece::Mark(view.values[cell.index()]),
        }
    }))
}
