//! What users' property tests are given, and what their failures shrink to.

mod common;

use common::{naive_search, strategies};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{TestError, TestRunner};
use teen_shark::{Bitten, Board, Cell, Direction, FishId, Game};

/// As many cases as proptest runs by default.
fn sample<T: Arbitrary>() -> Vec<T> {
    let (mut runner, strategy) = (TestRunner::new(strategies::config(1)), any::<T>());
    (0..256).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

#[track_caller]
fn assert_common<T>(values: &[T], is_wanted: impl Fn(&T) -> bool) {
    let count = values.iter().filter(|value| is_wanted(value)).count();
    assert!(count >= 5, "only {count}");
}

/// The smallest failure that is found within proptest's default number of tries.
fn shrunk<S: Strategy>(strategy: &S, fails: impl Fn(&S::Value) -> bool) -> S::Value {
    let config = ProptestConfig { max_shrink_iters: 1024, ..strategies::config(256) };
    let result = TestRunner::new(config).run(strategy, |value| {
        prop_assert!(!fails(&value));
        Ok(())
    });
    let Err(TestError::Fail(_, value)) = result else { panic!("nothing failed") };
    assert!(fails(&value));
    value
}

#[test]
fn boards_are_fresh_and_mid_game_with_short_and_long_games() {
    let boards = sample::<Board>();
    for bites in [1..=1, 2..=5, 6..=9, 10..=16] {
        assert_common(&boards, |it| {
            it.shark().is_none() && bites.contains(&naive_search(it).1.len())
        });
    }
    for left in [0..=4, 5..=10, 11..=15] {
        assert_common(&boards, |it| left.contains(&it.fish().count()));
    }
}

#[test]
fn bitten_positions_have_few_fish_and_many() {
    let positions = sample::<Bitten>();
    for left in [0..=4, 5..=10, 11..=15] {
        assert_common(&positions, |it| left.contains(&it.grid().fish().count()));
    }
}

#[test]
fn games_are_new_half_played_over_and_long() {
    let games = sample::<Game>();
    assert_common(&games, |game| game.moves().is_empty());
    assert_common(&games, |game| game.moves().len() > 2 && !game.is_over());
    assert_common(&games, |game| game.moves().len() >= 10 && game.is_over());
}

#[test]
fn a_fresh_board_shrinks_to_fish_in_order() {
    let fresh = any::<Board>().prop_filter("fresh", |board| board.shark().is_none());
    let numbers = shrunk(&fresh, |board| naive_search(board).1.len() > 1).to_numbers().unwrap();
    // All that it takes is a first fish that faces into the grid.
    assert!((5..=7).contains(&numbers[1]));
    assert!(numbers[2..].chunks(2).zip(2..).all(|(pair, id)| pair == [id, 1]), "{numbers:?}");
}

#[test]
fn a_position_shrinks_to_the_fish_that_matter() {
    let board = shrunk(&any::<Board>(), |board| board.shark_moves().len() == 2);
    let fish: Vec<_> = board.fish().map(|(_, fish)| fish.to_string()).collect();
    assert_eq!(fish, ["1↑", "2↑"]);

    let has_diver = |it: &Bitten| it.grid().fish().any(|(_, it)| it.direction == Direction::Down);
    let bitten = shrunk(&any::<Bitten>(), has_diver);
    let fish: Vec<_> = bitten.grid().fish().map(|(_, fish)| fish.to_string()).collect();
    assert_eq!(fish, ["1↓"]);
}

#[test]
fn a_game_shrinks_to_the_moves_that_matter_beside_other_values() {
    let (game, number) = shrunk(&any::<(Game, u8)>(), |(game, _)| game.moves().len() >= 3);
    assert_eq!((game.moves().len(), number), (3, 0));
    let turned = game.start().fish().filter(|(_, fish)| fish.direction != Direction::Up);
    assert!(turned.count() <= 3, "{game:?}");
}

#[test]
fn every_cell_direction_and_fish_comes_up() {
    let (cells, directions, ids) = (sample::<Cell>(), sample::<Direction>(), sample::<FishId>());
    assert!(Cell::ALL.iter().all(|it| cells.contains(it)));
    assert!(Direction::ALL.iter().all(|it| directions.contains(it)));
    assert!(FishId::ALL.iter().all(|it| ids.contains(it)));
    let simplest = shrunk(&any::<(Cell, Direction, FishId)>(), |_| true);
    assert_eq!(simplest, (Cell::ENTRY, Direction::Up, FishId::ALL[0]));
}
