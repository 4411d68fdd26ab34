//! How pieces look in a terminal.
//!
//! Styles are always written; `anstream` drops them off a terminal or under `NO_COLOR`.

use std::fmt::Display;

use clap::builder::styling::{AnsiColor, Style};
use teen_shark::{Cell, Direction, Fish, Grid, SharkMove};

pub const STRONG: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTABLE: Style = AnsiColor::Cyan.on_default().bold();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

#[derive(Clone, Copy, clap::Args)]
pub struct Look {
    /// Use ASCII only, for consoles where arrows are double width or missing
    #[arg(long)]
    pub ascii: bool,
}

impl Look {
    pub fn arrow(self, direction: Direction) -> String {
        const ASCII: [&str; 8] = ["^", "<^", "<", "<v", "v", "v>", ">", "^>"];
        if self.ascii {
            ASCII[usize::from(direction.code() - 1)].into()
        } else {
            direction.to_string()
        }
    }

    pub fn fish(self, fish: Fish) -> String {
        format!("{}{}", fish.id, self.arrow(fish.direction))
    }

    pub fn bite(self, bite: SharkMove) -> String {
        format!("{} at {}", self.fish(bite.fish), bite.cell)
    }

    /// The four rows, all of one width, with the fish in `marked` standing out.
    pub fn rows(self, grid: &Grid, marked: &[Cell]) -> Vec<String> {
        let width = if self.ascii { 2 } else { 1 };
        let draw = |&cell: &Cell| {
            let (style, who, arrow) = match (grid.fish_at(cell), grid.shark()) {
                (Some(fish), _) => {
                    let style = if marked.contains(&cell) { NOTABLE } else { Style::new() };
                    (style, fish.id.to_string(), self.arrow(fish.direction))
                }
                (_, Some(shark)) if shark.cell == cell => {
                    (BAD, "S".into(), self.arrow(shark.direction))
                }
                _ => (Style::new(), ".".into(), String::new()),
            };
            paint(style, format_args!("{who:>2}{arrow:width$}"))
        };
        Cell::ALL.chunks(4).map(|row| row.iter().map(draw).collect::<Vec<_>>().join(" ")).collect()
    }
}
