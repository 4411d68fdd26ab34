//! The progress bar.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error that clears itself. Off a terminal it draws nothing.
pub fn bar(length: u64, message: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}")
        .expect("the template is sound")
        .progress_chars("=> ");
    let bar = ProgressBar::new(length).with_style(style).with_message(message);
    bar.with_finish(ProgressFinish::AndClear)
}

/// Turns a bar into a plain count, for work of unknown length.
pub fn count_up(bar: &ProgressBar, message: &'static str) {
    bar.set_style(
        ProgressStyle::with_template("{msg}: {pos} runs").expect("the template is sound"),
    );
    bar.set_message(message);
}
