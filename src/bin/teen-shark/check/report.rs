//! The result of a check, for people and for scripts.

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;
use teen_shark::{Solution, solve};

use super::explain::{Diagnosis, Kind};
use super::running::{Outcome, Trial};
use crate::look::{BAD, GOOD, STRONG, paint};
use crate::tree::Tree;

const WIDTH: usize = 88;
const LABEL: usize = 11;

#[derive(Serialize)]
pub struct Report {
    pub passed: bool,
    pub boards_tried: usize,
    pub seed: u64,
    pub failure: Option<Failure>,
}

#[derive(Serialize)]
pub struct Failure {
    verdict: &'static str,
    message: String,
    board: String,
    bites_in_tree: usize,
    expected: u32,
    stdout: String,
    stderr: String,
    best_game: Solution,
    diagnosis: Diagnosis,
    rerun: String,
    trace: String,
    pub saved: Option<String>,
}

impl Failure {
    pub fn new(trial: Trial, diagnosis: Diagnosis, time_limit: Duration, rerun: String) -> Self {
        let message = match trial.outcome {
            Outcome::Number(_) => "wrong answer".to_owned(),
            Outcome::AnswerAmidText => "the right answer, but amid other text".to_owned(),
            Outcome::OtherText => "the output is not one integer".to_owned(),
            Outcome::Nothing => "nothing on standard output".to_owned(),
            Outcome::Crashed(status) => format!("runtime error ({status})"),
            Outcome::TimedOut => format!("time limit of {} s exceeded", time_limit.as_secs_f64()),
            Outcome::Flooded => "output limit of 1 MiB exceeded".to_owned(),
        };
        let board = trial.board.to_string();
        Self {
            verdict: trial.verdict(),
            message,
            bites_in_tree: Tree::of(&trial.board).size(),
            expected: trial.expected,
            best_game: solve(&trial.board),
            stdout: trial.stdout,
            stderr: trial.stderr,
            diagnosis,
            rerun,
            trace: format!("echo {} | teen-shark trace --fish", board.replace('\n', " ")),
            board: board + "\n",
            saved: None,
        }
    }

    fn write(&self, out: &mut impl Write, seed: u64) -> io::Result<()> {
        writeln!(out, "{}: {}", paint(BAD, self.verdict), self.message)?;
        writeln!(out, "\n{}", self.board)?;
        field(out, "Expected", &self.expected.to_string())?;
        field(out, "Actual", if self.stdout.is_empty() { "(no output)" } else { &self.stdout })?;
        if self.verdict == "RE" && !self.stderr.is_empty() {
            field(out, "Stderr", &self.stderr)?;
        }
        let bites =
            self.best_game.moves().iter().map(|bite| format!("{} at {}", bite.fish.id, bite.cell));
        let mut bites: Vec<_> = bites.map(|bite| bite + ",").collect();
        bites.last_mut().map(String::pop);
        field(out, "Best game", &wrap(bites.iter().map(String::as_str)))?;

        writeln!(out)?;
        let Diagnosis { kind, summary, advice, evidence, .. } = &self.diagnosis;
        let (heading, next) = match kind {
            Kind::Mistake => ("Mistake", "Rule"),
            Kind::Pattern => ("Pattern", "Hint"),
            Kind::Unknown => ("Cause", "Hint"),
        };
        for (label, text) in [(heading, summary), (next, advice), ("Evidence", evidence)] {
            field(out, label, &wrap(text.split(' ')))?;
        }

        writeln!(out)?;
        field(out, "Seed", &seed.to_string())?;
        field(out, "Rerun", &self.rerun)?;
        field(out, "Trace", &self.trace)?;
        self.saved.iter().try_for_each(|path| field(out, "Saved", path))
    }
}

impl Report {
    pub fn write(&self, out: &mut impl Write, json: bool) -> io::Result<()> {
        if json {
            serde_json::to_writer(&mut *out, self)?;
            writeln!(out)
        } else if let Some(failure) = &self.failure {
            failure.write(out, self.seed)
        } else {
            let Self { boards_tried, seed, .. } = self;
            writeln!(
                out,
                "{}: right on all {boards_tried} boards tried (seed {seed}).",
                paint(GOOD, "AC")
            )?;
            writeln!(out, "That is no proof: another seed or a larger --count tries other boards.")
        }
    }
}

/// A label, with every line of `text` in a column beside it.
fn field(out: &mut impl Write, label: &str, text: &str) -> io::Result<()> {
    let text = text.replace('\n', &format!("\n{:LABEL$}", ""));
    writeln!(out, "{}{text}", paint(STRONG, format_args!("{label:LABEL$}")))
}

/// Joins `words` into lines that fit beside a label.
fn wrap<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if LABEL + line.len() + word.len() < WIDTH => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}
