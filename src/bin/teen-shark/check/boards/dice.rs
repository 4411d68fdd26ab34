//! Everything random in a check, from its seed.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};
use teen_shark::Board;
use teen_shark::generate::{Boards, Climber, Kind, boards};

pub struct Dice {
    random: Pcg64Mcg,
    uniform: Boards,
    pub climber: Climber,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let uniform = boards(random.next_u64(), Kind::Uniform);
        Self { climber: Climber::new(random.next_u64()), uniform, random }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    pub fn uniform(&mut self) -> Board {
        self.uniform.next().expect("the boards never end")
    }
}
