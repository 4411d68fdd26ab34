//! Where a program has the fish.

use teen_shark::{Bitten, Cell, FishId, Grid};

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
    pub fn of(grid: &Grid) -> Self {
        grid.fish().map(|(cell, fish)| (fish.id, cell)).collect()
    }

    pub fn has(&self, id: FishId, cell: Cell) -> bool {
        self.0[slot(id)] >> cell.index() & 1 == 1
    }

    pub fn cells(&self, id: FishId) -> Vec<Cell> {
        Cell::ALL.into_iter().filter(|&cell| self.has(id, cell)).collect()
    }

    pub fn fish_in(&self, cell: Cell) -> impl Iterator<Item = FishId> {
        FishId::ALL.into_iter().filter(move |&id| self.has(id, cell))
    }

    /// How many fish are anywhere.
    pub fn count(&self) -> usize {
        self.0.iter().filter(|&&cells| cells != 0).count()
    }

    /// The fish of `grid` that are not in their own cell and there alone.
    pub fn moved_from(&self, grid: &Grid) -> Vec<FishId> {
        let moved = grid.fish().filter(|&(cell, fish)| self.0[slot(fish.id)] != 1 << cell.index());
        moved.map(|(_, fish)| fish.id).collect()
    }

    /// How many fish of `grid` are in no cell, or in several.
    pub fn torn(&self, grid: &Grid) -> usize {
        grid.fish().filter(|(_, fish)| !self.0[slot(fish.id)].is_power_of_two()).count()
    }

    /// The fish that have entered a cell.
    pub fn arrivals_since(&self, before: &Self) -> Vec<FishId> {
        FishId::ALL.into_iter().filter(|&id| self.0[slot(id)] & !before.0[slot(id)] != 0).collect()
    }

    /// The shark and the fish of `grid`, with the fish where they are here, if that is a position.
    pub fn position(&self, grid: &Grid) -> Option<Bitten> {
        let fish = grid
            .fish()
            .flat_map(|(_, fish)| self.cells(fish.id).into_iter().map(move |cell| (cell, fish)));
        Bitten::new(grid.shark()?, fish).ok().filter(|_| self.torn(grid) == 0)
    }
}
