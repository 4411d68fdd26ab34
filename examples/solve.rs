//! Prints the answer and a best game: of a sample, or of each board in a file.
//!
//! `cargo run --example solve [FILE]`, with `-` for standard input.

use std::error::Error;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::process::ExitCode;

use teen_shark::{Board, read_boards, solve};

fn solve_all(path: Option<&OsString>) -> Result<(), Box<dyn Error>> {
    let input: Box<dyn BufRead> = match path {
        None => Box::new(io::Cursor::new(Board::SAMPLES[0].to_string())),
        Some(path) if path == "-" => Box::new(io::stdin().lock()),
        Some(path) => Box::new(BufReader::new(File::open(path)?)),
    };
    let mut boards = read_boards(input).peekable();
    boards.peek().ok_or("no board found")?;
    for board in boards {
        let best = solve(&board?);
        let bites: Vec<_> = best.moves().iter().map(ToString::to_string).collect();
        writeln!(io::stdout(), "{}: {}", best.score(), bites.join(", "))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let path = std::env::args_os().nth(1);
    match solve_all(path.as_ref()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{}: {error}", path.unwrap_or("sample".into()).display());
            ExitCode::from(2)
        }
    }
}
