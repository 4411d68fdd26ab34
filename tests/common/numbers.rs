//! Fresh boards as their 32 input numbers, the form that the baseline takes.

use std::array::from_fn;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use teen_shark::{Board, Cell};

use super::{baseline, fish};

pub type Numbers = [u8; 32];

pub fn board(numbers: &Numbers) -> Board {
    let fish_in = |cell: usize| fish(numbers[2 * cell], numbers[2 * cell + 1]);
    Board::new(from_fn(|row| from_fn(|col| fish_in(4 * row + col)))).unwrap()
}

pub fn of(board: &Board) -> Numbers {
    let fish = Cell::ALL.map(|cell| board.fish_at(cell).unwrap());
    fish.map(|fish| [fish.id.get(), fish.direction.code()]).as_flattened().try_into().unwrap()
}

/// The puzzle's input format, with its last newline.
pub fn text(numbers: &Numbers) -> String {
    let row = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") + "\n";
    numbers.chunks(8).map(row).collect()
}

/// A seeded source of boards that does not rest on the library.
pub struct Dealer(TestRng);

impl Dealer {
    pub fn new(seed: u64) -> Self {
        let seed = seed.to_le_bytes().repeat(4);
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &seed))
    }

    fn below(&mut self, bound: u8) -> u8 {
        (self.0.next_u32() % u32::from(bound)).try_into().unwrap()
    }

    pub fn uniform(&mut self) -> Numbers {
        let mut numbers = [0; 32];
        for count in 1..=16 {
            let (last, other) = (usize::from(count - 1), usize::from(self.below(count)));
            numbers[2 * last] = count;
            numbers[2 * last + 1] = 1 + self.below(8);
            numbers.swap(2 * last, 2 * other);
        }
        numbers
    }

    /// Uniform among the boards whose first fish faces ↓, ↘ or →.
    pub fn inward(&mut self) -> Numbers {
        let mut numbers = self.uniform();
        numbers[1] = 5 + self.below(3);
        numbers
    }

    /// Makes `tries` small changes, and keeps those that do not lower the score.
    pub fn improve(&mut self, mut numbers: Numbers, tries: u32) -> Numbers {
        let mut score = baseline::best_score(&numbers);
        for _ in 0..tries {
            let mut changed = numbers;
            let cell = usize::from(self.below(16));
            if self.below(3) == 0 {
                changed.swap(2 * cell, 2 * usize::from(self.below(16)));
            } else {
                changed[2 * cell + 1] = 1 + self.below(8);
            }
            let new_score = baseline::best_score(&changed);
            if new_score >= score {
                (numbers, score) = (changed, new_score);
            }
        }
        numbers
    }
}
