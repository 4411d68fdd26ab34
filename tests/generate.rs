//! Seeded boards.

mod common;

use common::{baseline, numbers};
use teen_shark::generate::{Kind, Score, boards};
use teen_shark::{Board, Cell};

fn answer(board: &Board) -> u32 {
    baseline::best_score(&numbers::of(board))
}

fn score(score: u32) -> Kind {
    Kind::Score(Score::new(score).unwrap())
}

/// Users keep seeds, so this file must never change. A new kind may add lines.
#[test]
fn a_seed_always_gives_the_same_boards() {
    let mut lines = Vec::new();
    for kind in [Kind::Uniform, Kind::Long, Kind::Bushy, Kind::AllEaten, score(1), score(131)] {
        for seed in [0, u64::MAX] {
            for board in boards(seed, kind).take(3) {
                lines.push(format!("{kind:?} {seed}: {}", board.to_string().replace('\n', "  ")));
            }
        }
    }
    assert_eq!(lines, include_str!("data/seeds.txt").lines().collect::<Vec<_>>());
}

#[test]
fn each_kind_is_what_it_says() {
    for board in boards(1, Kind::Long).take(50) {
        assert!(common::naive_search(&board).1.len() >= 12);
    }
    for board in boards(2, Kind::Bushy).take(10) {
        assert!(common::bites_in_tree(&board) >= 100);
    }
    for board in boards(3, Kind::AllEaten).take(5) {
        assert_eq!(answer(&board), (1..=16).sum());
    }
}

#[test]
fn every_score_from_1_to_136_and_no_other() {
    for wanted in 1..=136 {
        assert_eq!(answer(&boards(wanted.into(), score(wanted)).next().unwrap()), wanted);
    }
    assert_eq!([0, 137, u32::MAX].map(Score::new), [None; 3]);
}

#[test]
fn uniform_boards_favour_no_fish_or_direction_in_any_cell() {
    let mut counts = [[[0_u32; 8]; 16]; 16];
    for board in boards(4, Kind::Uniform).take(128 * 400) {
        for (counts, cell) in counts.iter_mut().zip(Cell::ALL) {
            let fish = board.fish_at(cell).unwrap();
            counts[usize::from(fish.id.get() - 1)][usize::from(fish.direction.code() - 1)] += 1;
        }
    }
    // Each count is 400 with a standard deviation of 20.
    assert!(counts.as_flattened().as_flattened().iter().all(|count| count.abs_diff(400) < 100));
}
