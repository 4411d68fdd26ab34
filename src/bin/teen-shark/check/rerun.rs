//! The command line that repeats a check.

use std::ffi::OsStr;

use super::running::printable;

/// The command as it was typed, with the seed if we picked it.
pub fn rerun_command(picked_seed: Option<u64>) -> String {
    let mut words: Vec<_> = std::env::args_os().skip(1).map(|word| quoted(&word)).collect();
    if let Some(seed) = picked_seed {
        words.insert(1, format!("--seed {seed}"));
    }
    format!("teen-shark {}", words.join(" "))
}

/// One word for this system's usual shell.
fn quoted(word: &OsStr) -> String {
    let word = printable(&word.to_string_lossy());
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./:=+".contains(c) || (cfg!(windows) && c == '\\');
    if !word.is_empty() && word.chars().all(is_plain) {
        word
    } else if cfg!(windows) {
        format!("\"{}\"", word.replace('"', "\\\""))
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
