//! The real binary, end to end. After a wanted change to what people read,
//! `UPDATE_EXPECT=1 cargo test --all-features` rewrites the snapshots.

#[path = "../common/mod.rs"]
mod common;

mod check_as_the_judge;
mod check_diagnosis;
mod check_files;
mod check_harm;
mod check_limits;
mod check_lines;
#[cfg(unix)]
mod check_planted;
mod check_processes;
mod check_reports;
mod check_running;
mod check_toolchains;
mod check_verdicts;
mod check_watchers;
mod check_watching;
mod contestant;
mod generate;
mod run;
mod said;
mod shells;
mod solve;
mod source;
#[cfg(unix)]
mod terminal;
mod tools;
mod trace;

use run::{assert_snapshot, teen_shark};

#[test]
fn help_explains_each_subcommand() {
    let pages = ["--help", "solve --help", "trace --help", "generate --help", "check --help"];
    let text = pages.map(|args| teen_shark(args).env("COLUMNS", "100").run().success());
    assert_snapshot(
        "help_explains_each_subcommand",
        &text.join("\n========\n").replace("teen-shark.exe", "teen-shark"),
    );
}
