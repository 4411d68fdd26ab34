//! The search, and replaying its games.

mod common;

use std::hash::{BuildHasher, RandomState};

use common::{after, baseline, cell, fish, known, known_boards, numbers, strategies};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{TestError, TestRunner};
use teen_shark::{Board, Event, Shark, SharkMove, replay, shark_moves, solve};

#[test]
fn known_answers_and_tree_sizes() {
    let boards = known_boards();
    assert_eq!(boards.len(), 11);
    for known in boards {
        let name = known.name;
        assert_eq!(solve(&known.board).score(), known.answer, "{name}");
        assert_eq!(baseline::best_score(&known.numbers), known.answer, "{name}");
        assert_eq!(common::bites_in_tree(&known.board), known.bites_in_tree, "{name}");
    }
}

#[test]
fn the_nearer_move_wins_a_tie() {
    // 3 ends the game at once. So does 2, after which fish 1 has swum into the shark's line.
    let board: Board =
        "S 7 3 1 . . 2 5\n. . . . . . . .\n. . . . 1 7 . .\n. . . . . . . .".parse().unwrap();
    let far = shark_moves(&board)[1];
    assert_eq!(u32::from(far.fish.id.get()) + solve(&after(&board, far)).score(), 3);
    assert_eq!(solve(&board).moves(), &shark_moves(&board)[..1]);
}

#[test]
fn a_finished_game_scores_nothing() {
    let shark = Shark { cell: cell(1, 1), direction: fish(1, 7).direction };
    let solution = solve(&Board::with_shark(shark, [(cell(2, 2), fish(4, 1))]).unwrap());
    assert_eq!((solution.score(), solution.moves()), (0, &[][..]));
    assert_eq!(format!("{solution:?}"), "Solution { score: 0, moves: [], .. }");
}

#[test]
fn solutions_compare_by_their_moves() {
    let best = |first_row: &str| {
        solve(&format!("{first_row}{}", "\n. . . . . . . .".repeat(3)).parse().unwrap())
    };
    // Each eats one fish, which faces the wall. The first two differ only in what is left.
    let [one, same, other] = ["S 7 9 1 . . . .", "S 7 9 1 2 1 . .", "S 7 . . 9 1 . ."].map(best);
    assert_eq!(one.moves(), [SharkMove { cell: cell(0, 1), fish: fish(9, 1) }]);
    let hasher = RandomState::new();
    assert_eq!((one, hasher.hash_one(one)), (same, hasher.hash_one(same)));
    assert_eq!(other.score(), 9);
    assert_ne!(one, other);
    assert_ne!(hasher.hash_one(one), hasher.hash_one(other));
}

#[cfg(unix)]
#[test]
fn solve_allocates_nothing() {
    let largest = known("largest game tree");
    let used = allocation_counter::measure(|| assert_eq!(solve(&largest.board).score(), 132));
    assert_eq!(used.count_total, 0);
}

#[test]
fn replay_names_the_illegal_move() {
    let board = known("sample one").board;
    let best = solve(&board);
    let error = replay(&board, &[best.moves()[0], best.moves()[1], best.moves()[0]]).unwrap_err();
    assert_eq!((error.index(), error.illegal_move().attempted()), (2, best.moves()[0]));
    assert!(error.to_string().starts_with("move 3: the shark cannot eat 7↘ at (0, 0): "));
}

#[test]
fn the_strategy_reaches_long_games_and_eats_all_sixteen() {
    let mut runner = TestRunner::new(strategies::config(1));
    let strategy = strategies::fresh();
    let lengths: Vec<_> = (0..256)
        .map(|_| numbers::board(&strategy.new_tree(&mut runner).unwrap().current()))
        .map(|board| common::naive_search(&board).1.len())
        .collect();
    for wanted in [1..=1, 2..=7, 8..=11, 12..=15, 16..=16] {
        let count = lengths.iter().filter(|&length| wanted.contains(length)).count();
        assert!(count >= 10, "only {count} games of {wanted:?} bites");
    }
}

#[test]
fn a_failure_shrinks_to_a_simple_board() {
    let result = TestRunner::new(strategies::config(256)).run(&strategies::fresh(), |numbers| {
        prop_assert_eq!(common::bites_in_tree(&numbers::board(&numbers)), 1);
        Ok(())
    });
    let Err(TestError::Fail(_, numbers)) = result else { panic!("the property is false") };
    // All that it takes is a first fish that faces into the grid.
    assert!((5..=7).contains(&numbers[1]));
    assert!(numbers[2..].chunks(2).zip(2..).all(|(pair, id)| pair == [id, 1]), "{numbers:?}");
}

proptest! {
    #![proptest_config(strategies::config(512))]

    #[test]
    fn solve_equals_the_baseline(numbers in strategies::fresh()) {
        prop_assert_eq!(solve(&numbers::board(&numbers)).score(), baseline::best_score(&numbers));
    }

    #[test]
    fn solve_equals_a_naive_search_move_for_move(board in strategies::position()) {
        let best = solve(&board);
        prop_assert_eq!((best.score(), best.moves().to_vec()), common::naive_search(&board));
    }

    #[test]
    fn the_best_game_replays_to_its_score_and_ends(start in strategies::position()) {
        let best = solve(&start);
        let mut events = replay(&start, best.moves()).unwrap().into_iter();
        let (mut board, mut eaten) = (start, 0);
        for &bite in best.moves() {
            eaten += u32::from(bite.fish.id.get());
            let Some(Event::Bite { shark_move, score, mut grid, .. }) = events.next() else {
                panic!("a turn starts with a bite");
            };
            prop_assert_eq!((shark_move, score), (bite, eaten));
            prop_assert_eq!(grid, *teen_shark::eat(&board, bite).unwrap().grid());

            for (_, mover) in grid.fish() {
                let event = events.next().unwrap();
                let Event::FishStep { id, from, to, old_direction, new_direction, displaced, .. } = event
                else {
                    panic!("every living fish moves");
                };
                prop_assert_eq!((id, old_direction), (mover.id, mover.direction));
                prop_assert_eq!(grid.cell_of(id), Some(from));
                prop_assert_eq!(from.neighbor(new_direction), Some(to));
                prop_assert_eq!(grid.fish_at(to), displaced);
                grid = *event.grid();
                prop_assert_eq!(grid.fish_at(to), Some(fish(id.get(), new_direction.code())));
                prop_assert_eq!(grid.fish_at(from), displaced);
            }
            board = after(&board, bite);
            prop_assert_eq!(&grid, board.grid());
        }
        prop_assert_eq!(events.next(), None);
        prop_assert_eq!(eaten, best.score());
        prop_assert!(shark_moves(&board).is_empty());
    }
}
