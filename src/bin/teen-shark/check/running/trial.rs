//! The verdict on one run.

use std::process::ExitStatus;
use std::time::Duration;

use teen_shark::{Board, solve};

use super::process::{End, Run};

/// What a program did with a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// One integer, right or wrong.
    Number(i64),
    /// The right answer is there, but so is other text.
    AnswerAmidText,
    OtherText,
    Nothing,
    Crashed(ExitStatus),
    TimedOut,
    Flooded,
}

#[derive(Clone)]
pub struct Trial {
    pub board: Board,
    pub expected: u32,
    pub outcome: Outcome,
    pub time: Duration,
    /// The start of standard output, safe to print.
    pub stdout: String,
    /// The end of standard error, safe to print.
    pub stderr: String,
}

impl Trial {
    pub(super) fn new(board: Board, run: &Run) -> Self {
        let expected = solve(&board).score();
        let stdout = String::from_utf8_lossy(&run.stdout);
        let outcome = match run.end {
            End::TimedOut => Outcome::TimedOut,
            End::Flooded => Outcome::Flooded,
            End::Exited(status) if !status.success() => Outcome::Crashed(status),
            End::Exited(_) => read_answer(stdout.trim(), expected),
        };
        let stderr = String::from_utf8_lossy(&run.stderr_tail);
        Self {
            board,
            expected,
            outcome,
            time: run.time,
            stdout: excerpt(stdout.trim(), 3, 3),
            stderr: excerpt(stderr.trim_end(), 0, 10),
        }
    }

    pub fn passed(&self) -> bool {
        self.outcome == Outcome::Number(self.expected.into())
    }

    pub fn is_too_low(&self) -> bool {
        matches!(self.outcome, Outcome::Number(answer) if answer < self.expected.into())
    }

    /// As an online judge would put it.
    pub fn verdict(&self) -> &'static str {
        match self.outcome {
            _ if self.passed() => "AC",
            Outcome::Crashed(_) => "RE",
            Outcome::TimedOut => "TLE",
            Outcome::Flooded => "OLE",
            _ => "WA",
        }
    }
}

fn read_answer(text: &str, expected: u32) -> Outcome {
    let mut numbers = text.split(|c: char| !c.is_ascii_digit());
    match text.parse::<i64>() {
        // A judge compares text, so `+33` and `033` are not 33.
        Ok(number) if number.to_string() == text => Outcome::Number(number),
        _ if text.is_empty() => Outcome::Nothing,
        _ if numbers.any(|number| number.parse() == Ok(expected)) => Outcome::AnswerAmidText,
        _ => Outcome::OtherText,
    }
}

/// The first `head` and last `tail` lines, cut to a width.
fn excerpt(text: &str, head: usize, tail: usize) -> String {
    const WIDTH: usize = 200;
    let mut lines: Vec<_> = text.lines().collect();
    if lines.len() > head + tail + 1 {
        lines.splice(head..lines.len() - tail, ["..."]);
    }
    let cut = |line: &str| match line.char_indices().nth(WIDTH) {
        Some((end, _)) => printable(&line[..end]) + "...",
        None => printable(line),
    };
    lines.into_iter().map(cut).collect::<Vec<_>>().join("\n")
}

/// `text` with every control or invisible character spelled out, so that none reaches the terminal.
pub fn printable(text: &str) -> String {
    let spell = |c: char| match c {
        '\t' => "    ".to_owned(),
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    text.chars().map(spell).collect()
}
