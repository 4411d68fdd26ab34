//! The first wrong step, as a student reads it.

use std::io::{self, Write};

use teen_shark::Cell;

use super::words::{WrongStep, list};
use crate::check::running::printable;
use crate::check::wrap::wrap;
use crate::look::{Look, Picture, STRONG, paint};

impl WrongStep {
    pub fn write(&self, out: &mut impl Write, file: &str, look: Look) -> io::Result<()> {
        let function = self.function.iter().filter(|&name| name != "<module>");
        let mut place: Vec<_> = function.map(|name| format!("in {}()", printable(name))).collect();
        place.extend(self.line.map(|line| format!("at {file}:{line}")));
        place.push(match self.eaten[..] {
            [] => "at the start".to_owned(),
            _ => format!("after the shark has eaten {}", list(&self.eaten, "and")),
        });
        writeln!(out, "\n{} {}", paint(STRONG, "First wrong step"), place.join(", "))?;
        writeln!(out, "{}", wrap(&printable(&self.summary)))?;

        let width = 4 * (look.cell_width() + 2);
        let titles = ["before", "right", "yours"].map(|title| format!("{title:width$}"));
        writeln!(out, "\n  {}", titles[..self.grids.len()].join("   ").trim_end())?;
        for row in Cell::ALL.chunks(4) {
            let draw = |(index, grid): (usize, &Picture)| {
                let cells = row.iter().map(|&cell| {
                    let differs = index > 0 && self.marked.contains(&cell);
                    let piece = look.piece(grid.0[cell.index()], differs);
                    if differs { format!("[{piece}]") } else { format!(" {piece} ") }
                });
                cells.collect::<String>()
            };
            writeln!(
                out,
                "{}",
                self.grids.iter().enumerate().map(draw).collect::<Vec<_>>().join("   ").trim_end()
            )?;
        }
        Ok(())
    }
}
