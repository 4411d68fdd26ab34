//! The files that a program may read its input from.

use std::path::PathBuf;

use super::lexer::regex;
use super::source::Source;

const DATA_FILE: &str = r"(?i)\.(txt|in|inp|input|dat|data)$";
/// The end of a call that takes a file's name first.
const OPENER: &str =
    r"(?i)(open|file|fileinputstream|filereader|readfilesync|read_to_string|path)\($";

pub struct Redirect {
    /// Such as `main.py:3`.
    pub place: String,
    pub name: String,
    /// The way from the current folder, unless the name is absolute.
    pub relative: Option<PathBuf>,
}

/// The strings that look like the name of an input file. One too many does no harm.
pub fn redirects(source: &Source) -> Vec<Redirect> {
    let (data_file, opener) = (regex(DATA_FILE), regex(OPENER));
    let named = source.lexed.strings.iter().filter_map(|range| {
        let name = source.text[range.clone()].replace("\\\\", "\\");
        let before = source.lexed.code[..range.start].trim_end_matches(['"', '\'', '`']);
        let before = before.strip_suffix('r').unwrap_or(before).trim_end();
        let is_file =
            data_file.is_match(&name) || opener.is_match(before.lines().last().unwrap_or_default());
        if !is_file || name.is_empty() || name.starts_with("/dev/") || name.contains('\n') {
            return None;
        }
        // In `folder + "/input.txt"`, the folder is the current one or the script's.
        let path = if before.ends_with('+') { name.trim_start_matches(['/', '\\']) } else { &name };
        // It must be relative on every system, since the file may have been written on another.
        let is_relative = !path.starts_with(['/', '\\', '~']) && !path.contains(':');
        let relative = is_relative.then(|| PathBuf::from(path));
        Some(Redirect { place: source.place(range.start), name, relative })
    });
    named.collect()
}
