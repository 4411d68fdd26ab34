use std::fmt::{self, Write};

use crate::model::{Bitten, Board, Cell, Grid};

/// Writes the four rows, with no newline after the last.
fn write_cells(
    f: &mut fmt::Formatter<'_>,
    mut write_cell: impl FnMut(&mut fmt::Formatter<'_>, Cell) -> fmt::Result,
) -> fmt::Result {
    for cell in Cell::ALL {
        if cell != Cell::ENTRY {
            f.write_char(if cell.col() == 0 { '\n' } else { ' ' })?;
        }
        write_cell(f, cell)?;
    }
    Ok(())
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_cells(f, |f, cell| match (self.fish_at(cell), self.shark()) {
            (Some(fish), _) => write!(f, "{:>2}{}", fish.id, fish.direction),
            (_, Some(shark)) if shark.cell == cell => write!(f, " S{}", shark.direction),
            _ if cell.col() == 3 => f.write_str(" ."),
            _ => f.write_str(" . "),
        })
    }
}

impl fmt::Display for Bitten {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grid().fmt(f)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return self.grid().fmt(f);
        }
        write_cells(f, |f, cell| match (self.fish_at(cell), self.shark()) {
            (Some(fish), _) => write!(f, "{} {}", fish.id, fish.direction.code()),
            (_, Some(shark)) if shark.cell == cell => write!(f, "S {}", shark.direction.code()),
            _ => f.write_str(". ."),
        })
    }
}
