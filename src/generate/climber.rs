//! The random draws, and local search with them.
//!
//! Only the raw output of PCG is used, which its specification fixes. The
//! sampling is written here because that of a library may change between versions.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use crate::model::{Board, Cell, Direction, FishId, Grid, Heading};

/// PCG's own default stream.
const STREAM: u128 = 0x0A02_BDBF_7BB3_C0A7_AC28_FA16_A64A_BF96;

/// Seeded local search, for boards of a kind of your own.
///
/// ```
/// use teen_shark::game_tree;
/// use teen_shark::generate::{Climber, Kind, boards};
///
/// let off_twenty = |board: &_| game_tree(board).count().abs_diff(20);
/// let mut climber = Climber::new(1);
/// let found = boards(1, Kind::Uniform)
///     .map(|start| climber.climb(start, 500, off_twenty))
///     .find(|board| off_twenty(board) == 0);
/// assert_eq!(game_tree(&found.unwrap()).count(), 20);
/// ```
#[derive(Clone, Debug)]
pub struct Climber(Pcg64);

impl Climber {
    /// A climber whose changes depend on `seed` alone.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), STREAM))
    }

    /// One small change: a fish is turned or, one time in four, two trade their numbers.
    ///
    /// The board may come back as it was.
    pub fn change(&mut self, board: &Board) -> Board {
        let cell = Cell::at(self.below(16));
        let Some(fish) = board.fish_at(cell) else { return *board };
        if self.below(4) != 0 {
            return board.turned(fish.id, self.direction());
        }
        let to = Cell::at(self.below(16));
        let Some(other) = board.fish_at(to) else { return *board };
        board.swapped(cell, to).turned(fish.id, other.direction).turned(other.id, fish.direction)
    }

    /// Keeps each [`change`](Self::change) that does not raise the `distance` from what you want.
    ///
    /// It stops at distance 0, or after `patience` changes in a row that bring it no nearer.
    pub fn climb(
        &mut self,
        start: Board,
        patience: usize,
        mut distance: impl FnMut(&Board) -> usize,
    ) -> Board {
        let (mut board, mut nearest) = (start, distance(&start));
        let mut in_vain = 0;
        while nearest > 0 && in_vain < patience {
            let changed = self.change(&board);
            let new_distance = distance(&changed);
            in_vain = if new_distance < nearest { 0 } else { in_vain + 1 };
            if new_distance <= nearest {
                (board, nearest) = (changed, new_distance);
            }
        }
        board
    }

    /// A Fisher–Yates shuffle: each fish in turn swaps into its own cell or an earlier one.
    pub(crate) fn uniform(&mut self) -> Board {
        let mut grid = Grid::empty(None);
        for (id, own) in FishId::ALL.into_iter().zip(Cell::ALL) {
            let to = Cell::at(self.below(own.index() + 1));
            grid.move_fish(id, own, to, Heading::facing(self.direction()));
        }
        Board(grid)
    }

    /// A number below `bound`. Up to 16, the bias is at most 2⁻⁶⁰.
    #[expect(clippy::cast_possible_truncation, reason = "it is below `bound`")]
    fn below(&mut self, bound: usize) -> usize {
        let scaled = u128::from(self.0.next_u64()) * bound as u128;
        (scaled >> 64) as usize
    }

    fn direction(&mut self) -> Direction {
        Direction::ALL[self.below(8)]
    }
}
