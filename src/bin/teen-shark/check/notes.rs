//! What else the user should know of a program, beside its verdict.

use super::program::{Built, Program};
use super::running::{Judge, printable};
use crate::error::{Error, Result};

/// Refuses a program that names a file which we cannot give it, and takes no notice of its input.
pub fn refuse_absolute_path(built: &Built, judge: &Judge<'_>) -> Result {
    let is_deaf = judge.trials.windows(2).all(|pair| pair[0].outcome == pair[1].outcome);
    match built.redirects.iter().find(|redirect| redirect.relative.is_none()) {
        Some(redirect) if is_deaf => Err(Error::Usage(format!(
            "{} names `{}`, and the program does the same whatever the board. No board can be put \
             at an absolute path: remove that line, and read standard input",
            redirect.place,
            printable(&redirect.name)
        ))),
        _ => Ok(()),
    }
}

pub fn notes(program: &Program, judge: &Judge<'_>) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    if judge.trials.iter().any(|trial| trial.has_stray_text && trial.answer().is_some()) {
        let which = if judge.answer_is_first { "first" } else { "last" };
        notes.push(format!(
            "It prints other text, so the {which} integer was taken as its answer. That text must \
             go before you submit."
        ));
    }
    if judge.runs_interfered {
        notes.push(
            "A run failed beside others but not alone, so the rest ran one at a time. Runs may \
             share a file."
                .to_owned(),
        );
    }
    if let Some(built) = program.built() {
        notes.extend(redirect_note(built, judge)?);
        notes.extend(built.notes.iter().cloned());
    }
    Ok(notes)
}

/// A file's name may be in dead code, so it is noted only if a run needs the file.
fn redirect_note(built: &Built, judge: &Judge<'_>) -> Result<Option<String>> {
    let Some(passed) = judge.trials.iter().find(|trial| trial.passed()) else { return Ok(None) };
    for redirect in built.redirects.iter().filter(|redirect| redirect.relative.is_some()) {
        let mut without = built.launch.clone();
        if let Some(stage) = &mut without.stage {
            stage.inputs.retain(|name| Some(name) != redirect.relative.as_ref());
        }
        if !judge.run_once(&without, passed.board)?.passed() {
            let (place, name) = (&redirect.place, printable(&redirect.name));
            return Ok(Some(format!(
                "It reads `{name}`, which the judge does not have. Remove that redirect, {place}, \
                 before you submit."
            )));
        }
    }
    Ok(None)
}
