//! Where a program has the fish, and which way it has them face.

use std::array::from_fn;

use teen_shark::{Cell, Direction, FishId, Grid};

use super::lane::Numbers;

fn slot(id: FishId) -> usize {
    usize::from(id.get() - 1)
}

/// For each fish, a bit for each cell that holds it. A program may have it in none, or in two.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Places([u16; 16]);

impl Places {
    pub fn of(grid: &Grid) -> Self {
        Self::by_fish(|id| grid.cell_of(id))
    }

    pub fn by_fish(cell_of: impl Fn(FishId) -> Option<Cell>) -> Self {
        Self(FishId::ALL.map(|id| cell_of(id).map_or(0, |cell| 1 << cell.index())))
    }

    pub fn by_cell(fish_at: impl Fn(Cell) -> Option<FishId>) -> Self {
        let mut places = Self::default();
        for (cell, id) in Cell::ALL.into_iter().filter_map(|cell| Some((cell, fish_at(cell)?))) {
            places.0[slot(id)] |= 1 << cell.index();
        }
        places
    }

    pub fn without(mut self, fish: &[FishId]) -> Self {
        for &id in fish {
            self.0[slot(id)] = 0;
        }
        self
    }

    pub fn has(&self, id: FishId, cell: Cell) -> bool {
        self.0[slot(id)] >> cell.index() & 1 == 1
    }

    pub fn lacks(&self, id: FishId) -> bool {
        self.0[slot(id)] == 0
    }

    pub fn cells(&self, id: FishId) -> impl Iterator<Item = Cell> {
        Cell::ALL.into_iter().filter(move |&cell| self.has(id, cell))
    }

    /// Whether every living fish is in its cell. An eaten fish may be left lying anywhere.
    pub fn fit(&self, truth: &Self) -> bool {
        self.0.iter().zip(truth.0).fold(0, |missed, (cells, cell)| missed | cell & !cells) == 0
    }

    /// The living fish that are not in their cells.
    pub fn misplaced(&self, truth: &Self) -> Vec<FishId> {
        FishId::ALL.into_iter().filter(|&id| truth.0[slot(id)] & !self.0[slot(id)] != 0).collect()
    }

    /// For each fish that is not where it was, the cells that it has left or entered.
    fn changes(&self, before: &Self) -> Vec<u16> {
        let all: [u16; 16] = from_fn(|at| self.0[at] ^ before.0[at]);
        all.into_iter().filter(|&cells| cells != 0).collect()
    }

    pub fn fish_changed(&self, before: &Self) -> usize {
        self.changes(before).len()
    }

    /// Whether two fish have swapped cells since `before`, and nothing else has changed.
    pub fn is_swap_from(&self, before: &Self) -> bool {
        matches!(self.changes(before)[..], [one, other] if one == other && one.count_ones() == 2)
    }

    /// Whether two fish have swapped, or one has gone to another cell.
    pub fn is_move_from(&self, before: &Self) -> bool {
        self.is_swap_from(before)
            || matches!(self.changes(before)[..], [one] if one.count_ones() == 2)
    }
}

/// A number for each cell or for each fish.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Marks {
    pub by_cell: bool,
    pub numbers: Numbers,
}

impl Marks {
    pub fn get(&self, id: FishId, cell: Cell) -> Option<i64> {
        self.numbers[if self.by_cell { cell.index() } else { slot(id) }]
    }

    /// The number as a direction code, which may not have been wrapped round yet.
    pub fn direction(&self, id: FishId, cell: Cell) -> Option<Direction> {
        Some(Direction::ALL[usize::try_from((self.get(id, cell)? - 1).rem_euclid(8)).ok()?])
    }

    /// The fish of `grid` to which these numbers give another direction.
    pub fn misdirected(&self, grid: &Grid) -> Vec<FishId> {
        let wrong = grid
            .fish()
            .filter(|&(cell, fish)| self.direction(fish.id, cell) != Some(fish.direction));
        wrong.map(|(_, fish)| fish.id).collect()
    }
}
