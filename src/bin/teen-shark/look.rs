//! How pieces look in a terminal.
//!
//! Styles are always written; `anstream` drops them off a terminal or under `NO_COLOR`.

use std::fmt::Display;

use clap::builder::styling::{AnsiColor, Style};
use teen_shark::{Cell, Direction, Fish, FishId, Grid, SharkMove};

pub const STRONG: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTABLE: Style = AnsiColor::Cyan.on_default().bold();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    Empty,
    Shark(Direction),
    /// Its direction may be unknown.
    Fish(FishId, Option<Direction>),
    /// A program's fish, with a number that is no direction.
    Misdirected(FishId, i16),
    /// A program's number that is no fish, or a value that was not read.
    Mark(Option<i16>),
}

/// What is drawn in each cell. Unlike a `Grid`, it can be wrong.
#[derive(Clone, Copy)]
pub struct Picture(pub [Piece; 16]);

impl Picture {
    pub fn of(grid: &Grid) -> Self {
        Self(Cell::ALL.map(|cell| match (grid.fish_at(cell), grid.shark()) {
            (Some(fish), _) => Piece::Fish(fish.id, Some(fish.direction)),
            (_, Some(shark)) if shark.cell == cell => Piece::Shark(shark.direction),
            _ => Piece::Empty,
        }))
    }
}

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Look {
    /// Use ASCII only, for consoles where arrows are double width or missing
    #[arg(long)]
    pub ascii: bool,
    /// Show each direction as its code, from 1 to 8: fish 7 facing down is 7:5
    #[arg(long)]
    pub codes: bool,
}

impl Look {
    pub fn arrow(self, direction: Direction) -> String {
        const ASCII: [&str; 8] = ["^", "<^", "<", "<v", "v", "v>", ">", "^>"];
        match self {
            Self { codes: true, .. } => direction.code().to_string(),
            Self { ascii: true, .. } => ASCII[usize::from(direction.code() - 1)].into(),
            _ => direction.to_string(),
        }
    }

    /// The direction as it follows a number.
    fn suffix(self, direction: Direction) -> String {
        format!("{}{}", if self.codes { ":" } else { "" }, self.arrow(direction))
    }

    pub fn fish(self, fish: Fish) -> String {
        format!("{}{}", fish.id, self.suffix(fish.direction))
    }

    pub fn bite(self, bite: SharkMove) -> String {
        format!("{} at {}", self.fish(bite.fish), bite.cell)
    }

    /// The options that give this look, each after a space.
    pub fn flags(self) -> String {
        let flags = [(self.ascii, " --ascii"), (self.codes, " --codes")];
        flags.iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| *flag).collect()
    }

    pub fn cell_width(self) -> usize {
        if self.ascii || self.codes { 4 } else { 3 }
    }

    pub fn piece(self, piece: Piece, is_marked: bool) -> String {
        let plain = if is_marked { NOTABLE } else { Style::new() };
        let (style, who, way) = match piece {
            Piece::Fish(id, direction) => {
                (plain, id.to_string(), direction.map(|it| self.suffix(it)))
            }
            Piece::Misdirected(id, number) => (plain, id.to_string(), Some(format!(":{number}"))),
            Piece::Mark(number) => (plain, number.map_or("?".into(), |it| it.to_string()), None),
            Piece::Shark(direction) => (BAD, "S".into(), Some(self.suffix(direction))),
            Piece::Empty => (Style::new(), ".".into(), None),
        };
        let (way, width) = (way.unwrap_or_default(), self.cell_width() - 2);
        paint(style, format_args!("{who:>2}{way:width$}"))
    }

    /// The four rows, all of one width, with the fish in `marked` standing out.
    pub fn rows(self, grid: &Grid, marked: &[Cell]) -> Vec<String> {
        let picture = Picture::of(grid);
        let draw = |cell: &Cell| self.piece(picture.0[cell.index()], marked.contains(cell));
        Cell::ALL.chunks(4).map(|row| row.iter().map(draw).collect::<Vec<_>>().join(" ")).collect()
    }
}
