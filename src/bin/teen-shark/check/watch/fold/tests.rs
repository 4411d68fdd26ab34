//! Each kind of finding, on stores that are written by hand for sample one.
//!
//! The shark enters on fish 7 and faces ↘. After the round it can eat 12, 15 or 8, and the best game
//! eats 7, 15 and 11. The made-up program has a grid by cell, and directions and places by fish.

use std::array::from_fn;
use std::rc::Rc;

use teen_shark::{Board, Cell, FishId, Grid};

use super::{Run, fold};
use crate::check::watch::finding::{Conclusion, Difference, Fault, Finding, Obstacle, Seen};
use crate::check::watch::reading::{Facet, Names, Reading, Value};
use crate::check::watch::snapshot::{Call, Ending, Site};
use crate::check::watch::store::{State, Store};
use crate::check::watch::truth::{Turn, turns};

const MOVE_LINE: usize = 10;
const SHARK: Value = Value::Number(-1);
const EMPTY: Value = Value::Number(0);
const WAYS: usize = 0;
const PLACES: usize = 1;

struct Program {
    turns: Vec<Turn>,
    stores: Vec<Store>,
    state: State,
    level: usize,
}

fn state(grid: &Grid) -> State {
    let reading = |way, name: &str, facet, values| {
        let entries = from_fn(|at| format!("{name}[{}]", at + 1));
        Reading { names: Rc::new(Names { variable: name.into(), entries }), way, facet, values }
    };
    let number = |byte: Option<u8>| byte.map_or(EMPTY, |it| Value::Number(it.into()));
    let mut sea = Cell::ALL.map(|cell| number(grid.fish_at(cell).map(|fish| fish.id.get())));
    grid.shark().into_iter().for_each(|shark| sea[shark.cell.index()] = SHARK);
    let cells = FishId::ALL.map(|id| grid.cell_of(id));
    let ways =
        cells.map(|cell| number(cell.and_then(|it| Some(grid.fish_at(it)?.direction.code()))));
    let places = cells.map(|cell| cell.map_or(Value::Nothing, |it| number(Some(it.into()))));
    State {
        lead: reading(0, "sea", Facet::Grid { base: 0 }, sea),
        others: vec![
            reading(1, "way", Facet::Directions { base: 0, by_cell: false }, ways),
            reading(2, "place", Facet::Table, places),
        ],
    }
}

impl Program {
    /// It has read the board, and the shark has entered.
    fn new() -> Self {
        let turns = turns(&Board::SAMPLES[0]);
        let state = state(Board::SAMPLES[0].grid());
        let mut program = Self { turns, stores: Vec::new(), state, level: 0 };
        program.bite(&[7]);
        program
    }

    /// It has also played the first round.
    fn after_a_round() -> Self {
        let mut program = Self::new();
        program.round(&[7]);
        program
    }

    fn grids(&self, eaten: &[u8]) -> Vec<Grid> {
        let is_it = |turn: &&Turn| turn.eaten.iter().map(|id| id.get()).eq(eaten.iter().copied());
        self.turns.iter().find(is_it).unwrap().grids.clone()
    }

    fn store(&mut self, function: &str, line: usize, edit: impl FnOnce(&mut State)) {
        let before = self.state.clone();
        edit(&mut self.state);
        let moves_a_fish =
            !self.state.lead.places().arrivals_since(&before.lead.places()).is_empty();
        let site = Site { calls: vec![Call { function: function.into(), line }], helpers: 0 };
        let (level, after) = (self.level, self.state.clone());
        self.stores.push(Store { site, level, before, after, is_copy: false, moves_a_fish });
    }

    fn bite(&mut self, eaten: &[u8]) {
        let bitten = state(&self.grids(eaten)[0]);
        self.level = eaten.len();
        self.store("hunt", 20, |it| *it = bitten);
    }

    /// One store, which leaves the grid after this step as `edit` changes it.
    fn step(&mut self, eaten: &[u8], number: usize, edit: impl FnOnce(&mut State)) {
        let mut after = state(&self.grids(eaten)[number]);
        edit(&mut after);
        self.store("swim", MOVE_LINE, |it| *it = after);
    }

    fn round(&mut self, eaten: &[u8]) {
        (1..self.grids(eaten).len()).for_each(|number| self.step(eaten, number, |_| {}));
    }

    fn swap(&mut self, one: usize, other: usize) {
        self.store("swim", MOVE_LINE, |it| it.lead.values.swap(one, other));
    }

    fn conclusion(&self, ending: Ending) -> Conclusion {
        let (turns, search) = (&self.turns[..], Some("hunt"));
        fold(&self.stores, Run { turns, ending, answer: Some(1), search, has_moves: true })
    }

    fn finding(&self) -> Finding {
        let Conclusion::Wrong(finding) = self.conclusion(Ending::Finished) else {
            panic!("nothing was found");
        };
        *finding
    }
}

fn pointed_at(finding: &Finding) -> Vec<u8> {
    finding.differences.iter().map(|difference| difference.fish().get()).collect()
}

#[test]
fn an_all_clear_needs_the_best_game_and_the_end_of_the_run() {
    let mut program = Program::after_a_round();
    let fault = program.finding().fault;
    assert!(matches!(fault, Fault::NeverTried { bite, .. } if bite.fish.id.get() == 15));
    for eaten in [&[7, 15][..], &[7, 15, 11]] {
        program.bite(eaten);
        program.round(eaten);
    }
    assert!(matches!(program.conclusion(Ending::Finished), Conclusion::AllTrue { .. }));
    assert!(matches!(
        program.conclusion(Ending::CutShort),
        Conclusion::Stopped(_, Obstacle::Limit)
    ));
}

#[test]
fn a_board_that_is_misread_is_wrong_at_the_entry() {
    let mut program = Program::new();
    program.stores.clear();
    program.state.lead.values[15] = EMPTY;
    program.store("read", 1, |it| it.lead.values[14] = EMPTY);
    let finding = program.finding();
    assert!(matches!(finding.fault, Fault::Entry));
    assert_eq!(pointed_at(&finding), [5, 12]);
}

/// Fish 1 is at (1, 1) and faces ↗, and fish 2 is at (0, 1) and faces ←.
#[test]
fn a_fish_that_goes_astray_is_blamed_with_its_line() {
    let mut program = Program::new();
    program.swap(5, 9);
    program.swap(1, 4);
    let finding = program.finding();
    assert!(matches!(finding.fault, Fault::Step(step, Seen::Differences) if step.id.get() == 1));
    assert_eq!(finding.blame.lines, [MOVE_LINE]);
    assert!(!pointed_at(&finding).contains(&2));
}

#[test]
fn the_right_step_after_a_fish_that_stays_is_neither_shown_nor_blamed() {
    let mut program = Program::new();
    let before = program.state.lead.values;
    program.swap(1, 4);
    let finding = program.finding();
    assert!(matches!(finding.fault, Fault::Step(step, Seen::Stays) if step.id.get() == 1));
    assert!(finding.blame.lines.is_empty() && finding.yours.unwrap().places.values == before);
}

#[test]
fn a_fish_that_steps_twice_is_blamed_and_not_the_next() {
    let mut program = Program::new();
    program.step(&[7], 1, |_| {});
    program.swap(2, 5);
    let fault = program.finding().fault;
    assert!(matches!(fault, Fault::Step(step, Seen::MovesAgain) if step.id.get() == 1));
}

#[test]
fn a_turn_that_is_not_kept_is_a_wrong_direction() {
    let mut program = Program::new();
    program.step(&[7], 1, |_| {});
    program.step(&[7], 2, |it| it.others[WAYS].values[1] = Value::Number(3));
    let differences = program.finding().differences;
    assert!(matches!(differences[..], [Difference::Direction { id, .. }] if id.get() == 2));
}

#[test]
fn a_stale_table_is_blamed_on_the_step_that_left_it() {
    let mut program = Program::new();
    let stale = |it: &mut State| it.others[PLACES].values[14] = Value::Number(2);
    (1..=13).for_each(|number| program.step(&[7], number, stale));
    program.swap(2, 3);
    let finding = program.finding();
    assert!(matches!(finding.fault, Fault::Step(step, Seen::StaleTable(_)) if step.id.get() == 1));
    assert_eq!(pointed_at(&finding), [15]);
}

/// Fish 8 follows fish 6, since 7 has been eaten.
#[test]
fn an_eaten_fish_that_moves_is_blamed_and_not_the_next() {
    let mut program = Program::new();
    let left_lying = |it: &mut State| it.lead.values[0] = Value::Number(7);
    (1..=6).for_each(|number| program.step(&[7], number, left_lying));
    program.swap(0, 5);
    assert!(matches!(program.finding().fault, Fault::EatenMoves(id) if id.get() == 7));
}

#[test]
fn a_second_round_needs_a_bite() {
    let mut program = Program::after_a_round();
    program.swap(2, 1);
    assert!(matches!(program.finding().fault, Fault::NoBite));
}

#[test]
fn a_bite_must_be_ahead() {
    let mut program = Program::after_a_round();
    program.store("hunt", 21, |it| (it.lead.values[0], it.lead.values[3]) = (EMPTY, SHARK));
    program.swap(2, 1);
    let finding = program.finding();
    assert!(matches!(finding.fault, Fault::NotAhead(id) if id.get() == 10));
    assert_eq!(finding.blame.lines, [21]);
}

#[test]
fn a_bite_must_not_be_of_an_empty_cell() {
    let mut program = Program::after_a_round();
    program.bite(&[7, 15]);
    program.round(&[7, 15]);
    let empty = program.state.lead.values.iter().position(|&it| it == EMPTY).unwrap();
    program.level = 3;
    program.store("hunt", 21, |it| it.lead.values.swap(10, empty));
    program.swap(13, 14);
    assert!(matches!(program.finding().fault, Fault::EmptyCell(cell) if cell.index() == empty));
}

#[test]
fn the_search_must_go_on_from_the_grid_after_the_round() {
    let mut program = Program::after_a_round();
    let unmoved = state(&program.grids(&[7])[0]);
    program.level = 2;
    program.store("hunt", 22, |it| *it = unmoved);
    program.step(&[7], 1, |_| {});
    assert!(matches!(program.finding().fault, Fault::RoundLost));
}

#[test]
fn what_a_branch_leaves_behind_is_quoted() {
    let mut program = Program::after_a_round();
    program.bite(&[7, 12]);
    program.round(&[7, 12]);
    program.bite(&[7, 15]);
    program.store("hunt", 23, |it| it.others[WAYS].values[15] = Value::Number(5));
    program.step(&[7, 15], 1, |it| it.others[WAYS].values[15] = Value::Number(5));
    let finding = program.finding();
    assert_eq!(pointed_at(&finding), [16]);
    let Fault::NotPutBack { branch, leftover } = finding.fault else { panic!("another kind") };
    assert_eq!((branch.get(), &*leftover.unwrap().entry), (12, "way[16]"));
}
