//! Boards and oracles shared by the tests and the benchmarks.

#![allow(dead_code, reason = "each test crate uses a different part")]

#[expect(
    clippy::cast_sign_loss,
    clippy::cast_possible_truncation,
    clippy::cast_possible_wrap,
    reason = "it stays as a textbook has it"
)]
pub mod baseline;
pub mod numbers;
pub mod strategies;

use teen_shark::{Board, Cell, Direction, Fish, FishId, SharkMove, eat, shark_moves, step_fish};

/// A board of `tests/data/boards.txt`.
pub struct Known {
    pub name: &'static str,
    pub numbers: numbers::Numbers,
    pub board: Board,
    pub answer: u32,
    pub bites_in_tree: u32,
}

/// Reads the file without the library's parser.
pub fn known_boards() -> Vec<Known> {
    let entries = include_str!("../data/boards.txt").split("\n\n");
    let known = entries.map(|entry| {
        let (name, rest) = entry.split_once('\n').unwrap();
        let runs = rest.split(|c: char| !c.is_ascii_digit());
        let values: Vec<u32> = runs.filter_map(|run| run.parse().ok()).collect();
        let numbers = std::array::from_fn(|at| values[at].try_into().unwrap());
        Known {
            name: name.trim_start_matches("# "),
            numbers,
            board: numbers::board(&numbers),
            answer: values[32],
            bites_in_tree: values[33],
        }
    });
    known.collect()
}

/// The known board whose name starts with `name`.
pub fn known(name: &str) -> Known {
    let mut boards = known_boards().into_iter();
    boards.find(|known| known.name.starts_with(name)).unwrap()
}

pub fn cell(row: u8, col: u8) -> Cell {
    Cell::new(row, col).unwrap()
}

pub fn fish(number: u8, code: u8) -> Fish {
    Fish { id: FishId::new(number).unwrap(), direction: Direction::from_code(code).unwrap() }
}

/// The position after a whole turn, by the pure functions.
pub fn after(board: &Board, shark_move: SharkMove) -> Board {
    step_fish(&eat(board, shark_move).unwrap())
}

/// The size of the game tree.
pub fn bites_in_tree(board: &Board) -> u32 {
    let below = |&shark_move| 1 + bites_in_tree(&after(board, shark_move));
    shark_moves(board).iter().map(below).sum()
}

/// The best score and game by the pure functions, with no shortcut.
pub fn naive_search(board: &Board) -> (u32, Vec<SharkMove>) {
    let mut best = (0, Vec::new());
    for shark_move in shark_moves(board) {
        let (rest, moves) = naive_search(&after(board, shark_move));
        let score = u32::from(shark_move.fish.id.get()) + rest;
        if score > best.0 {
            best = (score, [vec![shark_move], moves].concat());
        }
    }
    best
}
