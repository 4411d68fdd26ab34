//! The pieces, and building and comparing boards.

mod common;

use std::hash::{BuildHasher, RandomState};

use common::{cell, fish, known, strategies};
use proptest::prelude::*;
use teen_shark::{
    Bitten, Board, BoardError, Cell, Direction, Event, FishId, Grid, IllegalMove, ReadError,
    ReplayError, Shark, SharkMove, SharkMoves, Solution, Undo,
};

const SHARK: Shark = Shark { cell: Cell::ENTRY, direction: Direction::Down };

#[test]
fn direction_codes_run_counter_clockwise_from_up() {
    let arrows: String = Direction::ALL.iter().map(Direction::to_string).collect();
    assert_eq!(arrows, "↑↖←↙↓↘→↗");
    assert_eq!(Direction::ALL.map(Direction::code), [1, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!(Direction::ALL.map(|way| way.turned().code()), [2, 3, 4, 5, 6, 7, 8, 1]);
    for code in 0..=u8::MAX {
        let expected = (1..=8).contains(&code).then_some(code);
        assert_eq!(Direction::from_code(code).map(Direction::code), expected);
    }
}

#[test]
fn fish_are_numbered_one_to_sixteen() {
    assert!(FishId::ALL.map(FishId::get).into_iter().eq(1..=16));
    for number in 0..=u8::MAX {
        let expected = (1..=16).contains(&number).then_some(number);
        assert_eq!(FishId::new(number).map(FishId::get), expected);
    }
}

#[test]
fn only_sixteen_cells_exist() {
    let mut found = Vec::new();
    for row in 0..=u8::MAX {
        for col in 0..=u8::MAX {
            if let Some(cell) = Cell::new(row, col) {
                assert_eq!((cell.row(), cell.col()), (row, col));
                found.push(cell);
            }
        }
    }
    assert_eq!(found, Cell::ALL);
}

#[test]
fn pieces_print_as_people_write_them() {
    let (cell, fish) = (cell(2, 3), fish(9, 6));
    assert_eq!(format!("{cell:>7}|{fish:>3}|{:<2}|", fish.id), " (2, 3)| 9↘|9 |");
    assert_eq!(SharkMove { cell, fish }.to_string(), "9↘ at (2, 3)");
    assert_eq!(format!("{cell:?} {:?}", fish.id), "Cell(2, 3) FishId(9)");
    let board = Board::with_shark(SHARK, [(cell, fish)]).unwrap();
    assert_eq!(format!("{board:?}"), "Board(Grid[S↓ . . . / . . . . / . . . 9↘ / . . . .])");
}

#[test]
fn a_board_answers_who_is_where() {
    let board = known("sample one").board;
    assert_eq!(board.shark(), None);
    assert_eq!(board.fish_at(cell(1, 2)), Some(fish(14, 7)));
    assert_eq!(board.cell_of(FishId::new(16).unwrap()), Some(cell(3, 0)));

    let pieces = [(cell(3, 3), fish(2, 1)), (cell(0, 1), fish(9, 4))];
    let board = Board::with_shark(SHARK, pieces).unwrap();
    assert_eq!(board.shark(), Some(SHARK));
    assert_eq!(board.fish().collect::<Vec<_>>(), pieces);
    assert_eq!(board.fish_at(SHARK.cell), None);
    assert_eq!(board.cell_of(FishId::new(1).unwrap()), None);
}

#[test]
fn a_number_or_a_cell_cannot_be_used_twice() {
    let message = |result: Result<Board, BoardError>| result.unwrap_err().to_string();
    assert_eq!(message(Board::new([[fish(5, 1); 4]; 4])), "fish 5 is at both (0, 0) and (0, 1)");
    let stacked = [(cell(1, 1), fish(1, 1)), (cell(1, 1), fish(2, 1))];
    assert_eq!(message(Board::with_shark(SHARK, stacked)), "cell (1, 1) is used twice");
    let under_shark = [(SHARK.cell, fish(1, 1))];
    assert_eq!(message(Board::with_shark(SHARK, under_shark)), "cell (0, 0) is used twice");
}

#[test]
fn boards_that_differ_in_one_thing_are_unequal() {
    let build = |shark, cell, fish| Board::with_shark(shark, [(cell, fish)]).unwrap();
    let board = build(SHARK, cell(1, 1), fish(3, 1));
    let direction = Direction::Up;
    let hasher = RandomState::new();
    for other in [
        build(SHARK, cell(1, 2), fish(3, 1)),
        build(SHARK, cell(1, 1), fish(4, 1)),
        build(SHARK, cell(1, 1), fish(3, 2)),
        build(Shark { direction, ..SHARK }, cell(1, 1), fish(3, 1)),
    ] {
        assert_ne!(board, other);
        assert_ne!(hasher.hash_one(board), hasher.hash_one(other));
    }
}

#[test]
fn types_are_small_and_cross_threads() {
    fn size<T: Send + Sync + 'static>() -> usize {
        size_of::<T>()
    }
    assert_eq!([size::<Direction>(), size::<Cell>(), size::<FishId>()], [1; 3]);
    let positions = [size::<Board>(), size::<Grid>(), size::<Undo>()];
    assert!(positions.iter().all(|&bytes| bytes <= 32));
    let others = [
        size::<Bitten>(),
        size::<SharkMoves>(),
        size::<Solution>(),
        size::<Event>(),
        size::<BoardError>(),
        size::<IllegalMove>(),
        size::<ReplayError>(),
        size::<ReadError>(),
    ];
    assert!(others.iter().all(|&bytes| bytes <= 64));
}

proptest! {
    #![proptest_config(strategies::config(256))]

    #[test]
    fn how_a_position_was_reached_does_not_show(played in strategies::played()) {
        let Some(shark) = played.shark() else { return Ok(()) };
        let mut pieces: Vec<_> = played.fish().collect();
        pieces.reverse();
        let built = Board::with_shark(shark, pieces).unwrap();
        prop_assert_eq!(built, played);
        let hasher = RandomState::new();
        prop_assert_eq!(hasher.hash_one(built), hasher.hash_one(played));
    }
}
