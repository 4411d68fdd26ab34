//! The `teen-shark` command. It uses only the library's public API.

mod cases;
mod check;
mod error;
mod games;
mod generate;
mod input;
mod look;
mod progress;
mod seed;
mod shell;
mod signals;
mod solve;
mod suite;
mod trace;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use error::Error;

const AFTER_HELP: &str = "\
A board is four rows of eight numbers: for each cell a fish's number (1 to 16), then its \
direction (1 up, 2 up-left, 3 left, 4 down-left, 5 down, 6 down-right, 7 right, 8 up-right). \
A file may hold many boards, with labels or answers between them.

Examples:
  teen-shark check main.py
  teen-shark solve input.txt
  teen-shark trace --sample 1
  teen-shark generate --count 20 --kind long --out test

Exit codes: 0 done, 1 `check` found a failure, 2 bad input or any other error.";

/// Solve the Teenage Shark puzzle (Baekjoon 19236), and find the bug in your own solution
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP, max_term_width = 100)]
struct Cli {
    /// As the first argument: in the others, read +24 as the byte 0x24 and + alone as nothing.
    /// `check` writes its Rerun line so where shells would disagree
    #[arg(long = "escaped", hide = true)]
    _escaped: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Trace(trace::Args),
    Generate(generate::Args),
    Check(check::Args),
}

fn main() -> ExitCode {
    let name = std::env::args_os().take(1);
    let done = |()| ExitCode::SUCCESS;
    let result = match Cli::parse_from(name.chain(shell::arguments())).command {
        Command::Solve(args) => solve::run(&args).map(done),
        Command::Trace(args) => trace::run(&args).map(done),
        Command::Generate(args) => generate::run(&args).map(done),
        Command::Check(args) => check::run(&args),
    };
    match result {
        Ok(code) => code,
        Err(Error::Interrupted) => ExitCode::from(130),
        // Whoever was reading has all that they want.
        Err(Error::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            tell(format_args!("teen-shark: {error}"));
            ExitCode::from(2)
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it outlives a closed one.
fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
