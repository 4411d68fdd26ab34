//! Draws a best game step by step: each bite, then each fish's move.

use std::io::{self, Write};

use teen_shark::{Board, replay, solve};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board = Board::SAMPLES[1];
    let mut out = io::stdout().lock();
    writeln!(out, "{board:#}")?;

    for event in replay(&board, solve(&board).moves())? {
        writeln!(out, "\n{event}")?;
        writeln!(out, "{}", event.grid())?;
    }
    Ok(())
}
