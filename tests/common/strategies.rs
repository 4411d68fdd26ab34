//! Proptest strategies. Most uniform boards end at the first fish, so these
//! also climb to long games, and wander among boards where all sixteen are eaten.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use teen_shark::{Board, Cell, Direction, Shark, shark_moves};

use super::numbers::{self, Dealer, Numbers};
use super::{after, known};

/// The same cases on every run.
pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(19_236),
        max_shrink_iters: 4096,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// The boards of `dealt`, which shrink towards fish 1 to 16 in order, all facing up.
fn shrinking(dealt: impl Strategy<Value = Numbers>) -> impl Strategy<Value = Numbers> {
    // Each flag starts true, and shrinks to false.
    let kept = prop::array::uniform32(prop::bool::weighted(1.0));
    (dealt.no_shrink(), kept).prop_map(|(mut numbers, kept)| {
        for (cell, id) in (0..16).zip(1..) {
            if !kept[2 * cell] {
                let home = (0..16).find(|&other| numbers[2 * other] == id).unwrap();
                numbers.swap(2 * cell, 2 * home);
            }
            if !kept[2 * cell + 1] {
                numbers[2 * cell + 1] = 1;
            }
        }
        numbers
    })
}

/// A uniformly random board.
pub fn uniform() -> impl Strategy<Value = Numbers> {
    shrinking(any::<u64>().prop_map(|seed| Dealer::new(seed).uniform()))
}

/// A board before the shark has entered.
pub fn fresh() -> impl Strategy<Value = Numbers> {
    let all_eaten = known("highest score").numbers;
    let largest_tree = known("largest game tree").numbers;
    shrinking((0..6, any::<u64>()).prop_map(move |(kind, seed)| {
        let mut dealer = Dealer::new(seed);
        let inward = dealer.inward();
        match kind {
            0 => dealer.uniform(),
            1 => inward,
            2 | 3 => dealer.improve(inward, 100),
            4 => dealer.improve(all_eaten, 40),
            _ => dealer.improve(largest_tree, 10),
        }
    }))
}

/// A position that a game reaches, from before the entry to after the end.
pub fn played() -> impl Strategy<Value = Board> {
    let choices = prop::collection::vec(any::<Index>(), 0..8);
    (fresh(), choices).prop_map(|(numbers, choices)| {
        let mut board = numbers::board(&numbers);
        for choice in choices {
            let moves = shark_moves(&board);
            if !moves.is_empty() {
                board = after(&board, *choice.get(&moves));
            }
        }
        board
    })
}

/// The shark anywhere among any fish, whether or not a game leads there.
pub fn scattered() -> impl Strategy<Value = Board> {
    let cells = Just(Cell::ALL).prop_shuffle();
    (uniform(), cells, 0..8_usize, 0..16_usize).prop_map(|(full, cells, way, count)| {
        let full = numbers::board(&full);
        let shark = Shark { cell: cells[15], direction: Direction::ALL[way] };
        let fish = cells[..count].iter().map(|&cell| (cell, full.fish_at(cell).unwrap()));
        Board::with_shark(shark, fish).unwrap()
    })
}

/// A position of any kind.
pub fn position() -> impl Strategy<Value = Board> {
    prop_oneof![
        1 => fresh().prop_map(|numbers| numbers::board(&numbers)),
        2 => played(),
        1 => scattered(),
    ]
}
