//! Running the command's own watcher on a program.

use std::fs;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use teen_shark::Board;

use crate::check::program::Program;
use crate::check::running::Judge;
use crate::check::watch;
use crate::claim::Claim;
use crate::look::Look;

const TIME_LIMIT: Duration = Duration::from_millis(1500);

/// One run that was watched.
pub struct Watched {
    pub board: Board,
    pub log: String,
    pub claim: Claim,
    /// The report's words.
    pub said: String,
    pub seconds: f64,
}

/// Watches the first of the `boards` that fails, or the only one. `None` if there is none, or if the
/// program does not compile.
pub fn watch(name: &str, text: &str, boards: &[Board]) -> Option<Watched> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    let program = Program::from_file(&[path.into()]).ok()?;
    let mut judge = Judge::new(program.launch(), 1, TIME_LIMIT, ProgressBar::hidden());
    let trials = judge.run_until(boards.iter().copied(), |trial| !trial.passed()).unwrap();
    let trial = trials.last().filter(|last| !last.passed() || boards.len() == 1)?.clone();

    let look = Look { ascii: false, codes: true };
    let start = Instant::now();
    let (watched, recording) = watch::watch(&program, &judge, &trial, look).unwrap();
    let seconds = start.elapsed().as_secs_f64();
    let (claim, said) = read(watched, name, look);
    let log = recording.map(|it| it.log).unwrap_or_default();
    Some(Watched { board: trial.board, log, claim, said, seconds })
}

pub fn read(watched: watch::Watched, name: &str, look: Look) -> (Claim, String) {
    match watched {
        watch::Watched::Remark(remark) => (Claim::of_remark(&remark), remark),
        watch::Watched::Wrong(step) => {
            let mut text = anstream::StripStream::new(Vec::new());
            step.write(&mut text, name, look).unwrap();
            let text = String::from_utf8(text.into_inner()).unwrap();
            (Claim::of_step(&serde_json::to_value(&step).unwrap(), &text), text)
        }
    }
}
