//! `teen-shark check`

mod boards;
mod explain;
mod investigate;
mod report;
mod rerun;
mod running;
mod simplify;

use std::ffi::OsString;
use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use teen_shark::Board;

use crate::cases::Case;
use crate::error::{Error, Result};
use crate::input::{Source, samples};
use crate::{progress, seed};
use report::{Failure, Report};
use rerun::rerun_command;
use running::{Judge, Program};

const DEFAULT_COUNT: usize = 1100;
/// Without `--count`, a program that is slow to start gets fewer generated boards.
const DEFAULT_TIME: Duration = Duration::from_secs(15);

const AFTER_HELP: &str = "\
Examples:
  teen-shark check -- python3 main.py
  teen-shark check -- ./a.out
  teen-shark check --save test -- java Main

This is no sandbox: the program runs with all your rights, so check only code that you trust.

Verdicts: AC accepted, WA wrong answer, RE runtime error (an exit code other than 0), TLE time \
limit exceeded, OLE over 1 MiB on standard output.

Exit codes: 0 passed, 1 a failure was found, 2 the check could not run, 130 interrupted.";

const JSON_HELP: &str = "\
Print the report as one JSON object: passed, boards_tried, seed, failure. A failure is null, or \
has verdict, message, board, bites_in_tree, expected, stdout, stderr, best_game, diagnosis, \
rerun, trace and saved. A diagnosis has kind (mistake, pattern or unknown), ids, summary, advice \
and evidence";

/// Test your own solution, and find a small failing board and the cause
///
/// The program is run once for each board: the samples, a built-in suite, then generated boards.
/// It gets the board on standard input, and must print one integer on standard output. Standard
/// error is free for debugging.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// How many generated boards to try [default: 1100, or as many as fit in 15 seconds]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// The seed of the generated boards [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many runs at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// The most seconds for one run, start-up included
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = parse_seconds)]
    time_limit: Duration,
    /// Also try the boards in this file, right after the samples; may be repeated
    #[arg(long, value_name = "FILE")]
    boards: Vec<PathBuf>,
    /// Keep the failing board in this folder as failure-N.in and .out, under a free number
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Print the report as one JSON object
    #[arg(long, long_help = JSON_HELP)]
    json: bool,
    /// The program and its arguments, run without a shell
    #[arg(last = true, required = true)]
    program: Vec<OsString>,
}

fn parse_seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("expected a number of seconds above 0")
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let seed = args.seed.unwrap_or_else(seed::fresh);
    let fixed: Vec<_> = samples().chain(own_boards(&args.boards)?).chain(boards::suite()).collect();
    running::stop_on_interrupt()?;

    let count = args.count.unwrap_or(DEFAULT_COUNT);
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let mut judge = Judge::new(
        Program { path: &args.program[0], args: &args.program[1..] },
        args.jobs.map_or_else(cores, usize::from),
        args.time_limit,
        progress::bar(fixed.len().saturating_add(count) as u64, "Checking"),
    );
    let start = Instant::now();
    let in_time = |_: &Board| args.count.is_some() || start.elapsed() < DEFAULT_TIME;
    let boards = fixed.into_iter().chain(boards::generated(seed).take(count).take_while(in_time));
    judge.run_until(boards, |trial| !trial.passed())?;
    let first = judge.failures().next().cloned();
    let finding =
        first.map(|first| investigate::investigate(&mut judge, first, seed)).transpose()?;
    judge.progress.finish_and_clear();

    let boards_tried = judge.trials.len();
    let mut report = Report { passed: finding.is_none(), boards_tried, seed, failure: None };
    let mut saved = Ok(None);
    if let Some((trial, diagnosis)) = finding {
        saved = args.save.as_ref().map(|folder| save(folder, &trial.board)).transpose();
        let rerun = rerun_command(args.seed.is_none().then_some(seed));
        let mut failure = Failure::new(trial, diagnosis, args.time_limit, rerun);
        failure.saved = saved.as_ref().ok().cloned().flatten();
        report.failure = Some(failure);
    }
    // The report is shown even if the board could not be saved, and the exit
    // code gives the verdict even if nobody reads the report.
    match report.write(&mut anstream::stdout().lock(), args.json) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::Output(error)),
        _ => saved.map(|_| ExitCode::from(u8::from(!report.passed))),
    }
}

fn own_boards(files: &[PathBuf]) -> Result<Vec<Board>> {
    let mut boards = Vec::new();
    for source in files.iter().map(|path| Source::at(path)) {
        for (number, board) in (1_u64..).zip(source.boards()?) {
            let board = board?;
            if board.shark().is_some() {
                let problem = format!("board {number} is mid-game, which a solution cannot read");
                return Err(source.error(problem));
            }
            boards.push(board);
        }
    }
    Ok(boards)
}

/// Returns the name of the `.in` file.
fn save(folder: &Path, board: &Board) -> Result<String> {
    Case::create_folder(folder)?;
    let mut cases = (1..=u32::MAX).map(|number| Case::new(folder, &format!("failure-{number}")));
    let case = cases.find(|case| case.check_free().is_ok()).ok_or(Error::Exists(folder.into()))?;
    case.write(board)?;
    Ok(case.input.display().to_string())
}
