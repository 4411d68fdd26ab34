//! The first wrong step, as a script and as a student read it.

use std::io::{self, Write};

use serde::Serialize;
use teen_shark::{Cell, Direction, FishId, Grid};

use super::finding::{Difference, Fault, Finding, Observed};
use super::reading::Value;
use super::snapshot::Ending;
use super::words::{Narrator, list};
use crate::check::running::printable;
use crate::check::wrap::wrap;
use crate::look::{Look, Picture, Piece, STRONG, paint};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    FishStep,
    Bite,
    NotPutBack,
    NeverTried,
}

#[derive(Serialize)]
pub struct WrongStep {
    pub kind: Kind,
    pub summary: String,
    function: Option<String>,
    line: Option<usize>,
    variable: Option<String>,
    /// The fish eaten up to there.
    pub eaten: Vec<FishId>,
    /// The grid before the step and after it and, if there is one to show, the program's own.
    #[serde(skip)]
    grids: Vec<Picture>,
    /// The cells that are bracketed in the last two.
    #[serde(skip)]
    marked: Vec<Cell>,
    #[serde(skip)]
    legend: String,
}

impl WrongStep {
    pub(super) fn new(finding: &Finding, look: Look, ending: Ending) -> Self {
        let Finding { fault, eaten, before, right, yours, blame, .. } = finding;
        let mut grids = vec![Picture::of(before), Picture::of(right)];
        grids.extend(yours.iter().map(|yours| picture(yours, right)));
        Self {
            kind: match fault {
                Fault::Step(..) | Fault::EatenMoves(_) => Kind::FishStep,
                Fault::NotPutBack { .. } => Kind::NotPutBack,
                Fault::NeverTried { .. } => Kind::NeverTried,
                _ => Kind::Bite,
            },
            summary: Narrator { finding, look, ending }.summary(),
            function: blame.function.clone(),
            line: blame.lines.last().copied(),
            variable: yours.as_ref().map(|yours| yours.places.names.variable.clone()),
            eaten: eaten.clone(),
            legend: grids.get(2).map(|yours| legend(yours, right)).unwrap_or_default(),
            grids,
            marked: marked(finding),
        }
    }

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
        let first = if self.kind == Kind::NotPutBack { "end of that branch" } else { "before" };
        let titles = [first, "right", "yours"].map(|title| format!("{title:width$}"));
        writeln!(out, "\n  {}", titles[..self.grids.len()].join("   ").trim_end())?;
        for row in Cell::ALL.chunks(4) {
            let draw = |(index, grid): (usize, &Picture)| {
                let cells = row.iter().map(|&cell| {
                    let is_marked = index > 0 && self.marked.contains(&cell);
                    let piece = look.piece(grid.0[cell.index()], is_marked);
                    if is_marked { format!("[{piece}]") } else { format!(" {piece} ") }
                });
                cells.collect::<String>()
            };
            let grids: Vec<_> = self.grids.iter().enumerate().map(draw).collect();
            writeln!(out, "{}", grids.join("   ").trim_end())?;
        }
        if self.legend.is_empty() { Ok(()) } else { writeln!(out, "  {}", self.legend) }
    }
}

fn marked(finding: &Finding) -> Vec<Cell> {
    let cells_of =
        |id| finding.yours.as_ref().map(|it| it.places.places().cells(id)).unwrap_or_default();
    let mut marked = match &finding.fault {
        Fault::EatenMoves(prey) | Fault::StillThere { prey, .. } => cells_of(*prey),
        Fault::EmptyCell(cell) | Fault::SharkMarkLeft { cell, .. } => vec![*cell],
        Fault::NotAhead(prey) => finding.right.cell_of(*prey).into_iter().collect(),
        _ => Vec::new(),
    };
    for difference in &finding.differences {
        match difference {
            Difference::Place { cells, right, .. } if cells.contains(right) => {
                marked.extend(cells.iter().filter(|&cell| cell != right));
            }
            Difference::Place { cells, right, .. } => marked.extend(cells.iter().chain([right])),
            Difference::Direction { cell, .. } => marked.push(*cell),
        }
    }
    marked
}

/// One line on what is drawn in `yours` and is no living fish with its arrow.
fn legend(yours: &Picture, right: &Grid) -> String {
    let explain = |piece: &Piece| match *piece {
        Piece::Misdirected(id, number) => {
            Some(format!("{id}:{number} is fish {id} with the direction {number}"))
        }
        Piece::Mark(Some(number)) => Some(format!("{number} is your mark for no fish")),
        Piece::Mark(None) => Some("? is not a number".to_owned()),
        Piece::Fish(id, _) if right.cell_of(id).is_none() => Some(format!("{id} is an eaten fish")),
        _ => None,
    };
    // One example of each kind is enough.
    let kind = |piece: &Piece| (std::mem::discriminant(piece), *piece == Piece::Mark(None));
    let mut examples: Vec<&Piece> = Vec::new();
    for piece in yours.0.iter().filter(|piece| explain(piece).is_some()) {
        if examples.iter().all(|example| kind(example) != kind(piece)) {
            examples.push(piece);
        }
    }
    let explained: Vec<_> = examples.into_iter().filter_map(explain).collect();
    if explained.is_empty() {
        String::new()
    } else {
        format!("In yours, {}.", explained.join("; "))
    }
}

pub(super) fn piece(yours: &Observed, id: FishId, cell: Cell) -> Piece {
    let Some(directions) = &yours.directions else { return Piece::Fish(id, None) };
    let direction =
        directions.code(id, cell).and_then(|code| Direction::from_code(code.try_into().ok()?));
    match (direction, directions.values[directions.slot(id, cell)].number()) {
        (None, Some(number)) => Piece::Misdirected(id, number),
        _ => Piece::Fish(id, direction),
    }
}

/// The values as they were read. A table may have several fish in a cell, and then a living one is
/// drawn, the one that should not be there first.
fn picture(yours: &Observed, right: &Grid) -> Picture {
    let places = yours.places.places();
    Picture(Cell::ALL.map(|cell| {
        let fish =
            places.fish_in(cell).filter(|&id| !yours.is_table() || right.cell_of(id).is_some());
        match (
            fish.min_by_key(|&id| right.cell_of(id) == Some(cell)),
            yours.places.values[cell.index()],
        ) {
            (Some(id), _) => piece(yours, id, cell),
            _ if yours.is_table() => Piece::Empty,
            (_, Value::Nothing) => Piece::Empty,
            (_, Value::Bare(number)) => Piece::Mark(Some(number)),
            (_, value) => Piece::Mark(value.number()),
        }
    }))
}
