//! Local search among fresh boards.

use std::array::from_fn;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};
use teen_shark::generate::{Boards, Kind, boards};
use teen_shark::{Board, Cell, Direction};

pub struct Climber {
    random: Pcg64Mcg,
    uniform: Boards,
}

impl Climber {
    pub fn new(seed: u64) -> Self {
        Self { random: Pcg64Mcg::seed_from_u64(seed), uniform: boards(!seed, Kind::Uniform) }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    pub fn uniform(&mut self) -> Board {
        self.uniform.next().expect("the boards never end")
    }

    /// Turns one fish, or has two trade their numbers or places.
    pub fn change(&mut self, board: &Board) -> Board {
        let mut fish = Cell::ALL.map(|cell| board.fish_at(cell).expect("a fresh board is full"));
        let (one, other) = (self.below(16), self.below(16));
        match self.below(6) {
            0 => fish.swap(one, other),
            1 => (fish[one].id, fish[other].id) = (fish[other].id, fish[one].id),
            _ => fish[one].direction = Direction::ALL[self.below(8)],
        }
        Board::new(from_fn(|row| from_fn(|col| fish[4 * row + col])))
            .expect("no number is repeated")
    }

    /// Makes `tries` changes, and keeps each that does not raise the `cost`.
    pub fn descend<C: Ord>(
        &mut self,
        start: Board,
        tries: usize,
        cost: impl Fn(&Board) -> C,
    ) -> (Board, C) {
        let mut best = (start, cost(&start));
        for _ in 0..tries {
            let changed = self.change(&best.0);
            let changed_cost = cost(&changed);
            if changed_cost <= best.1 {
                best = (changed, changed_cost);
            }
        }
        best
    }
}
