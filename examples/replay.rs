//! Draws a best game step by step: each bite, then each fish's move.

use std::io::{self, Write};

use teen_shark::{Board, replay, solve};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board: Board = "16 7 1 4 4 3 12 8
                        14 7 7 6 3 4 10 2
                        5 2 15 2 8 3 6 4
                        11 8 2 4 13 5 9 4"
        .parse()?;
    let mut out = io::stdout().lock();
    writeln!(out, "{board:#}")?;

    for event in replay(&board, solve(&board).moves())? {
        writeln!(out, "\n{event}")?;
        writeln!(out, "{}", event.grid())?;
    }
    Ok(())
}
