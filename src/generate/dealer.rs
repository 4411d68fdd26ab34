//! The random draws.
//!
//! Only the raw output of PCG is used, which its specification fixes. The
//! sampling is written here because that of a library may change between versions.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use crate::model::{Board, Cell, Direction, FishId, Grid, Heading};

/// PCG's own default stream.
const STREAM: u128 = 0x0A02_BDBF_7BB3_C0A7_AC28_FA16_A64A_BF96;

#[derive(Clone, Debug)]
pub(super) struct Dealer(Pcg64);

impl Dealer {
    pub(super) fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), STREAM))
    }

    /// A number below `bound`. Up to 16, the bias is at most 2⁻⁶⁰.
    #[expect(clippy::cast_possible_truncation, reason = "it is below `bound`")]
    fn below(&mut self, bound: usize) -> usize {
        let scaled = u128::from(self.0.next_u64()) * bound as u128;
        (scaled >> 64) as usize
    }

    fn heading(&mut self) -> Heading {
        Heading::facing(Direction::ALL[self.below(8)])
    }

    /// A Fisher–Yates shuffle: each fish in turn swaps into its own cell or an earlier one.
    pub(super) fn uniform(&mut self) -> Board {
        let mut grid = Grid::empty(None);
        for (id, own) in FishId::ALL.into_iter().zip(Cell::ALL) {
            let to = Cell::at(self.below(own.index() + 1));
            grid.move_fish(id, own, to, self.heading());
        }
        Board(grid)
    }

    /// Turns one fish or, one time in four, has two trade their numbers.
    pub(super) fn change(&mut self, Board(mut grid): Board) -> Board {
        let cell = Cell::at(self.below(16));
        let (fish, _) = grid.occupant(cell);
        if self.below(4) == 0 {
            let to = Cell::at(self.below(16));
            let (other, _) = grid.occupant(to);
            grid.move_fish(fish.id, cell, to, Heading::facing(other.direction));
            grid.move_fish(other.id, cell, cell, Heading::facing(fish.direction));
        } else {
            grid.move_fish(fish.id, cell, cell, self.heading());
        }
        Board(grid)
    }
}
