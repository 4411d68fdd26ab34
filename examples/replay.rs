//! Draws a best game step by step: each bite, then each fish's move.

use std::io::{self, Write};

use teen_shark::{Board, Event, replay, solve};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board: Board = "16 7 1 4 4 3 12 8
                        14 7 7 6 3 4 10 2
                        5 2 15 2 8 3 6 4
                        11 8 2 4 13 5 9 4"
        .parse()?;
    let mut out = io::stdout().lock();
    writeln!(out, "{board:#}")?;

    for event in replay(&board, solve(&board).moves())? {
        match event {
            Event::Bite { shark_move, score, .. } => {
                writeln!(out, "\nThe shark eats {shark_move}, and has {score}.")?;
            }
            Event::FishStep { id, to, new_direction, displaced, .. } => {
                let swap =
                    displaced.map_or(String::new(), |fish| format!(", swapping with {}", fish.id));
                writeln!(out, "\nFish {id} swims {new_direction} to {to}{swap}.")?;
            }
            _ => {}
        }
        writeln!(out, "{}", event.grid())?;
    }
    Ok(())
}
