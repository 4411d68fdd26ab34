//! Plots how the answers of many uniformly random boards are distributed.
//!
//! `cargo run --release --features batch,generate --example census [BOARDS] [SEED]`

use std::error::Error;
use std::io::{self, IsTerminal, Write};

use teen_shark::batch::par_best_scores;
use teen_shark::generate::{Kind, boards};

const BLOCK: u64 = 1 << 18;
const SCORES_IN_A_BAR: usize = 4;
const BAR_WIDTH: u64 = 56;

/// The number of boards with each score, from 1 to 136.
fn count_scores(total: u64, seed: u64) -> [u64; 136] {
    let mut counts = [0; 136];
    let mut boards = boards(seed, Kind::Uniform);
    let mut left = total;
    while left > 0 {
        let size = BLOCK.min(left);
        let block: Vec<_> = (0..size).zip(&mut boards).map(|(_, board)| board).collect();
        for score in par_best_scores(&block) {
            counts[score as usize - 1] += 1;
        }
        left -= size;
        if io::stderr().is_terminal() {
            let progress = if left > 0 { format!("{left} boards to go") } else { String::new() };
            eprint!("{progress:40}\r");
        }
    }
    counts
}

#[expect(clippy::cast_precision_loss, reason = "a plot needs few digits")]
fn main() -> Result<(), Box<dyn Error>> {
    let number = |position, default| match std::env::args().nth(position) {
        Some(text) => text.parse().map_err(|_| format!("`{text}` is not a whole number")),
        None => Ok(default),
    };
    let (total, seed) = (number(1, 10_000_000)?.max(1), number(2, 1)?);
    let counts = count_scores(total, seed);

    let mut out = io::stdout().lock();
    writeln!(out, "Answers of {total} boards from seed {seed}\n")?;
    let bars: Vec<u64> = counts.chunks(SCORES_IN_A_BAR).map(|bar| bar.iter().sum()).collect();
    let tallest = bars.iter().copied().max().unwrap_or(1);
    for (low, count) in (1..).step_by(SCORES_IN_A_BAR).zip(bars) {
        let bar = "#".repeat((count * BAR_WIDTH).div_ceil(tallest).try_into()?);
        let (high, share) = (low + SCORES_IN_A_BAR - 1, 100.0 * count as f64 / total as f64);
        writeln!(out, "{low:3} to {high:3} {share:8.4}% {bar}")?;
    }
    let sum: u64 = (1..).zip(counts).map(|(score, count)| score * count).sum();
    let mean = sum as f64 / total as f64;
    writeln!(
        out,
        "\nThe mean is {mean:.2}, and on {} boards all sixteen fish are eaten.",
        counts[135]
    )?;
    Ok(())
}
