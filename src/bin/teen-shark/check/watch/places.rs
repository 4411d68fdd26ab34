//! Where a program has the fish.

use teen_shark::{Cell, FishId, Grid};

/// For each fish, a bit for each cell that holds it. A program may have it in none, or in two.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Places([u16; 16]);

pub fn slot(id: FishId) -> usize {
    usize::from(id.get() - 1)
}

impl FromIterator<(FishId, Cell)> for Places {
    fn from_iter<T: IntoIterator<Item = (FishId, Cell)>>(pairs: T) -> Self {
        let mut places = Self::default();
        pairs.into_iter().for_each(|(id, cell)| places.0[slot(id)] |= 1 << cell.index());
        places
    }
}

impl Places {
    pub fn has(&self, id: FishId, cell: Cell) -> bool {
        self.0[slot(id)] >> cell.index() & 1 == 1
    }

    pub fn cells(&self, id: FishId) -> Vec<Cell> {
        Cell::ALL.into_iter().filter(|&cell| self.has(id, cell)).collect()
    }

    /// Whether every living fish is in its cell. An eaten fish may be left lying anywhere.
    pub fn fit(&self, grid: &Grid) -> bool {
        grid.fish().all(|(cell, fish)| self.has(fish.id, cell))
    }

    /// The living fish that are not in their cells.
    pub fn misplaced(&self, grid: &Grid) -> Vec<FishId> {
        grid.fish().filter(|&(cell, fish)| !self.has(fish.id, cell)).map(|it| it.1.id).collect()
    }

    /// The fish that have left or entered a cell.
    pub fn changed_since(&self, before: &Self) -> Vec<FishId> {
        FishId::ALL.into_iter().filter(|&id| self.0[slot(id)] != before.0[slot(id)]).collect()
    }

    /// Whether a fish of `grid` has entered a cell.
    pub fn has_arrival_since(&self, before: &Self, grid: &Grid) -> bool {
        grid.fish().any(|(_, fish)| self.0[slot(fish.id)] & !before.0[slot(fish.id)] != 0)
    }
}
