//! Whether the grid that a report draws as "yours" is the program's, at a settled moment.

use std::ops::Range;

use teen_shark::{Cell, FishId, Grid};

use crate::claim::Drawn;
use crate::course::RightRun;
use crate::readings::{Numbers, Recording, Says, Way, fish_id};

pub struct Drawing<'a> {
    pub cells: &'a [Drawn; 16],
    pub right: &'a RightRun,
    pub wrong: &'a Recording,
}

impl Drawing<'_> {
    pub fn cells_of(&self, id: FishId) -> Vec<Cell> {
        Cell::ALL.into_iter().filter(|cell| self.cells[cell.index()].fish == Some(id)).collect()
    }

    /// The fish of `grid` that are drawn in other cells or facing another way.
    pub fn differences(&self, grid: &Grid) -> Vec<FishId> {
        let differs = |&(cell, fish): &(Cell, teen_shark::Fish)| {
            let code = self.cells[cell.index()].direction;
            self.cells_of(fish.id) != [cell]
                || code.is_some_and(|it| it != i64::from(fish.direction.code()))
        };
        grid.fish().filter(differs).map(|(_, fish)| fish.id).collect()
    }

    /// Whether some snapshot has these fish in these cells, and some these directions.
    pub fn was_held(&self) -> bool {
        let is_held = |wanted: fn(Says) -> bool| {
            self.right.meanings.iter().filter(|fact| wanted(fact.1)).any(|&(way, says)| {
                // The bug may be that the directions are counted from the other number.
                let meanings = match says {
                    Says::Direction(_) => [0, 1].map(Says::Direction),
                    _ => [says; 2],
                };
                let mut held = self.wrong.read_by(way);
                held.any(|(numbers, _)| meanings.iter().any(|&it| self.agrees(way, it, numbers)))
            })
        };
        let has_directions = self.cells.iter().any(|cell| cell.direction.is_some());
        let in_a_table =
            is_held(|it| matches!(it, Says::Row(_))) && is_held(|it| matches!(it, Says::Column(_)));
        (is_held(|it| matches!(it, Says::Number(_))) || in_a_table)
            && (!has_directions || is_held(|it| matches!(it, Says::Direction(_))))
    }

    /// Whether the fish are in these cells at some time in `period`.
    pub fn was_held_in(&self, period: Range<usize>) -> bool {
        self.right.meanings.iter().filter(|fact| fact.1.is_of_places()).any(|&(way, says)| {
            self.wrong.read_by(way).any(|(numbers, times)| {
                times.iter().any(|time| period.contains(time)) && self.agrees(way, says, numbers)
            })
        })
    }

    /// Whether a fish of `grid` is in no cell or in two, and the next change, further down, mends that.
    pub fn is_half_a_swap(&self, grid: &Grid) -> bool {
        if grid.fish().all(|(_, fish)| self.cells_of(fish.id).len() == 1) {
            return false;
        }
        self.right.meanings.iter().any(|&(way, says)| {
            let Says::Number(add) = says else { return false };
            let held =
                self.wrong.read_by(way).filter(|(numbers, _)| self.agrees(way, says, numbers));
            let Some((half, since)) =
                held.filter_map(|(it, times)| Some((it, times.first()?))).min_by_key(|it| it.1)
            else {
                return false;
            };
            let later = self.wrong.read_by(way).filter(|(_, times)| times.first() > Some(since));
            later.min_by_key(|(_, times)| times.first()).is_some_and(|(next, times)| {
                let line = |time: &usize| self.wrong.line(*time)?[1].as_u64();
                let count = |id| next.iter().filter(|&&it| fish_id(it, add) == Some(id)).count();
                times.first().and_then(line) >= line(since)
                    && next.iter().zip(half).filter(|(one, other)| one != other).count() == 1
                    && grid.fish().all(|(_, fish)| count(fish.id) == 1)
            })
        })
    }

    fn agrees(&self, way: Way, says: Says, numbers: &Numbers) -> bool {
        Cell::ALL.into_iter().zip(self.cells).all(|(cell, drawn)| {
            let own = drawn.fish.map(|id| usize::from(id.get() - 1));
            let number =
                if way.by_cell { numbers[cell.index()] } else { own.and_then(|it| numbers[it]) };
            match (says, drawn.fish, drawn.direction) {
                (Says::Number(add), ..) => fish_id(number, add) == drawn.fish,
                (Says::Row(add), Some(_), _) => number == Some(i64::from(cell.row()) - add),
                (Says::Column(add), Some(_), _) => number == Some(i64::from(cell.col()) - add),
                (Says::Direction(add), Some(_), Some(shown)) => number.is_some_and(|it| {
                    shown == if (1..=8).contains(&(it + add)) { it + add } else { it }
                }),
                _ => true,
            }
        })
    }
}
