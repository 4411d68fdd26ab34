//! The moves, against the rules as written.

mod common;

use common::{after, cell, fish, known, strategies};
use proptest::prelude::*;
use teen_shark::{
    Bitten, Board, Cell, Direction, Fish, FishId, Shark, SharkMove, eat, shark_moves, step_fish,
};

/// The cell `distance` steps away, by the arrows ↑ ↖ ← ↙ ↓ ↘ → ↗.
fn ahead(from: Cell, code: u8, distance: i8) -> Option<Cell> {
    let down = [-1, -1, 0, 1, 1, 1, 0, -1][usize::from(code - 1)];
    let right = [0, -1, -1, -1, 0, 1, 1, 1][usize::from(code - 1)];
    Cell::new(
        from.row().checked_add_signed(down * distance)?,
        from.col().checked_add_signed(right * distance)?,
    )
}

/// The fish's rule on a plain list, lowest number first.
fn swim_as_written(shark: Cell, mut school: Vec<(Cell, Fish)>) -> Vec<(Cell, Fish)> {
    for mover in 0..school.len() {
        let (from, Fish { id, direction }) = school[mover];
        let (to, code) = (0..8)
            .map(|turns| (direction.code() - 1 + turns) % 8 + 1)
            .find_map(|code| Some((ahead(from, code, 1).filter(|&to| to != shark)?, code)))
            .unwrap();
        if let Some(displaced) = school.iter_mut().find(|(cell, _)| *cell == to) {
            displaced.0 = from;
        }
        school[mover] = (to, fish(id.get(), code));
    }
    school
}

#[test]
fn the_worked_example() {
    let board = known("sample one").board;
    let board = after(&board, shark_moves(&board)[0]);
    let rows = [" S↘  2↙  9← 10↑", " 6↑ 12↖  1↗ 14→", "16↑  5↖ 15↘ 13↑", " 3↙  4← 11↙  8→"];
    assert_eq!(format!("{board:#}"), rows.join("\n"));

    let names = |board: &Board| -> Vec<_> {
        let name = |bite: SharkMove| (bite.fish.id.get(), bite.cell);
        shark_moves(board).into_iter().map(name).collect()
    };
    assert_eq!(names(&board), [(12, cell(1, 1)), (15, cell(2, 2)), (8, cell(3, 3))]);
    let below: Vec<_> =
        shark_moves(&board).iter().map(|&bite| names(&after(&board, bite))).collect();
    assert_eq!(below, [vec![(6, cell(0, 0))], vec![(11, cell(3, 3))], vec![]]);
}

#[test]
fn every_fish_step_from_every_cell_with_the_shark_anywhere() {
    let mut checked = 0;
    for shark in Cell::ALL {
        for from in Cell::ALL.into_iter().filter(|&from| from != shark) {
            // The shark gets to its cell by eating a second fish there.
            let start = (1..=8)
                .find_map(|code| Some((ahead(shark, code, 1).filter(|&at| at != from)?, code)));
            let (start, code) = start.unwrap();
            let hunter =
                Shark { cell: start, direction: Direction::from_code((code + 3) % 8 + 1).unwrap() };
            for code in 1..=8 {
                let swimmer = (from, fish(5, code));
                let board = Board::with_shark(hunter, [swimmer, (shark, fish(9, 1))]).unwrap();
                let moved = after(&board, shark_moves(&board)[0]);
                assert_eq!(moved.fish().collect::<Vec<_>>(), swim_as_written(shark, vec![swimmer]));
                checked += 1;
            }
        }
    }
    assert_eq!(checked, 16 * 15 * 8);
}

#[test]
fn every_line_of_the_shark_with_every_pattern_of_gaps() {
    for from in Cell::ALL {
        for direction in Direction::ALL {
            for pattern in 0..8 {
                let prey: Vec<_> = (1..=3_u8)
                    .filter(|distance| pattern >> (distance - 1) & 1 == 1)
                    .filter_map(|distance| {
                        let cell = ahead(from, direction.code(), distance.cast_signed())?;
                        Some(SharkMove { cell, fish: fish(10 - distance, distance) })
                    })
                    .collect();
                let pieces = prey.iter().map(|bite| (bite.cell, bite.fish));
                let board = Board::with_shark(Shark { cell: from, direction }, pieces).unwrap();
                assert_eq!(*shark_moves(&board), *prey);
            }
        }
    }
}

#[test]
fn an_illegal_move_says_why() {
    let fresh = known("sample one").board;
    let entered = after(&fresh, shark_moves(&fresh)[0]);
    let refusal = |board: &Board, cell, fish| {
        let attempted = SharkMove { cell, fish };
        let error = eat(board, attempted).unwrap_err();
        assert_eq!(error.attempted(), attempted);
        error.to_string()
    };
    assert_eq!(
        refusal(&fresh, cell(0, 1), fish(2, 3)),
        "the shark cannot eat 2← at (0, 1): it enters at (0, 0)"
    );
    assert_eq!(
        refusal(&entered, cell(0, 0), fish(7, 6)),
        "the shark cannot eat 7↘ at (0, 0): no fish is there"
    );
    assert_eq!(
        refusal(&entered, cell(1, 1), fish(1, 8)),
        "the shark cannot eat 1↗ at (1, 1): the fish there is 12↖"
    );
    assert_eq!(
        refusal(&entered, cell(0, 1), fish(2, 4)),
        "the shark cannot eat 2↙ at (0, 1): it faces ↘ from (0, 0)"
    );
}

#[test]
fn move_lists_compare_and_print_as_slices() {
    let entry = SharkMove { cell: cell(0, 0), fish: fish(7, 6) };
    let moves = shark_moves(&known("sample one").board);
    assert_eq!(*moves, [entry]);
    assert_eq!(format!("{moves:?}"), format!("[{entry:?}]"));

    // The same one move, found among other fish and from further off.
    let hunt = |text: &str| {
        shark_moves(&format!("{text}{}", "\n. . . . . . . .".repeat(3)).parse().unwrap())
    };
    assert_eq!(hunt("7 6 . . . . S 3"), moves);
    assert_eq!(hunt("7 6 S 3 2 1 4 1"), moves);
    assert_ne!(hunt("7 5 S 3 2 1 4 1"), moves);
    assert_ne!(hunt("7 6 2 1 S 3 4 1"), moves);
}

/// The same pieces with the fish to move, after the entry if need be.
fn with_fish_to_move(board: Board) -> Bitten {
    match board.shark() {
        Some(shark) => Bitten::new(shark, board.fish()).unwrap(),
        None => eat(&board, shark_moves(&board)[0]).unwrap(),
    }
}

proptest! {
    #![proptest_config(strategies::config(256))]

    #[test]
    fn a_step_for_each_fish_is_step_fish(board in strategies::position()) {
        let bitten = with_fish_to_move(board);
        let stepped = FishId::ALL.into_iter().fold(bitten, |sea, id| sea.step(id));
        prop_assert_eq!(stepped.end_turn(), step_fish(&bitten));
        prop_assert_eq!(*bitten.end_turn().grid(), *bitten.grid());
    }

    #[test]
    fn a_step_is_a_swim_in_the_first_open_direction(board in strategies::position()) {
        let bitten = with_fish_to_move(board);
        for id in FishId::ALL {
            let living = bitten.grid().fish().find(|(_, fish)| fish.id == id);
            let swum = living.map(|(_, fish)| {
                let mut ways = Direction::ALL.into_iter().cycle().skip_while(|&way| way != fish.direction);
                ways.find_map(|way| bitten.swim(id, way)).unwrap()
            });
            prop_assert_eq!(bitten.step(id), swum.unwrap_or(bitten));
        }
    }

    #[test]
    fn a_swim_is_a_swap_with_an_open_cell(board in strategies::position()) {
        let bitten = with_fish_to_move(board);
        let (before, shark) = (bitten.end_turn(), bitten.grid().shark().unwrap().cell);
        for id in FishId::ALL {
            for way in Direction::ALL {
                let expected = before.cell_of(id).and_then(|from| {
                    let to = ahead(from, way.code(), 1).filter(|&to| to != shark)?;
                    Some(before.turned(id, way).swapped(from, to))
                });
                prop_assert_eq!(bitten.swim(id, way).map(|it| it.end_turn()), expected);
            }
        }
    }

    #[test]
    fn eat_at_eats_anywhere_and_agrees_with_eat(board in strategies::position()) {
        for shark_move in shark_moves(&board) {
            prop_assert_eq!(board.eat_at(shark_move.cell), Some(eat(&board, shark_move).unwrap()));
        }
        for cell in Cell::ALL {
            let expected = board.fish_at(cell).map(|Fish { direction, .. }| {
                let others = board.fish().filter(|&(at, _)| at != cell);
                Bitten::new(Shark { cell, direction }, others).unwrap()
            });
            prop_assert_eq!(board.eat_at(cell), expected);
        }
    }

    #[test]
    fn a_bite_moves_the_shark_and_removes_one_fish(board in strategies::position()) {
        for SharkMove { cell, fish } in shark_moves(&board) {
            let grid = *eat(&board, SharkMove { cell, fish }).unwrap().grid();
            prop_assert_eq!(grid.shark(), Some(Shark { cell, direction: fish.direction }));
            prop_assert!(grid.fish().eq(board.fish().filter(|&piece| piece != (cell, fish))));
        }
    }

    #[test]
    fn step_fish_moves_every_fish_by_the_rule_and_leaves_the_shark(board in strategies::position()) {
        for shark_move in shark_moves(&board) {
            let bitten = eat(&board, shark_move).unwrap();
            let moved = step_fish(&bitten);
            let expected = swim_as_written(shark_move.cell, bitten.grid().fish().collect());
            prop_assert_eq!(moved.fish().collect::<Vec<_>>(), expected);
            prop_assert_eq!(moved.shark(), bitten.grid().shark());
        }
    }

    #[test]
    fn make_is_eat_then_step_fish_and_unmake_restores(start in strategies::position()) {
        let mut board = start;
        let mut history = Vec::new();
        while let Some(&farthest) = shark_moves(&board).last() {
            let before = board;
            history.push((before, board.make(farthest).unwrap()));
            prop_assert_eq!(board, after(&before, farthest));
        }
        for (before, undo) in history.into_iter().rev() {
            board.unmake(undo);
            prop_assert_eq!(board, before);
        }
        prop_assert_eq!(board, start);
    }

    #[test]
    fn of_all_conceivable_moves_only_the_listed_are_played(start in strategies::position()) {
        let legal = shark_moves(&start);
        for cell in Cell::ALL {
            for id in FishId::ALL {
                for direction in Direction::ALL {
                    let attempt = SharkMove { cell, fish: Fish { id, direction } };
                    let mut board = start;
                    let played = board.make(attempt).is_ok();
                    prop_assert_eq!(played, legal.contains(&attempt));
                    prop_assert!(played || board == start);
                }
            }
        }
    }
}
