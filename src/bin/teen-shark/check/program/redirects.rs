//! The files that a program may read its input from.

use std::path::{Component, Path, PathBuf};

use super::lexer::is_in_word;
use super::source::Source;

const EXTENSIONS: [&str; 6] = ["txt", "in", "inp", "input", "dat", "data"];
/// The ends of the names of functions that take a file's name first.
const OPENERS: [&str; 7] =
    ["open", "file", "fileinputstream", "filereader", "readfilesync", "read_to_string", "path"];

pub struct Redirect {
    /// Such as `main.py:3`.
    pub place: String,
    pub name: String,
    /// The way from the current folder, unless the name is absolute.
    pub relative: Option<PathBuf>,
}

/// The strings that look like the name of an input file. One too many does no harm.
pub fn redirects(source: &Source) -> Vec<Redirect> {
    let named = source.lexed.strings.iter().filter_map(|range| {
        let name = source.text[range.clone()].replace("\\\\", "\\");
        let before = source.lexed.code[..range.start].trim_end_matches(['"', '\'', '`']);
        let before = before.strip_suffix('r').unwrap_or(before).trim_end();
        let callee = before.strip_suffix('(').and_then(|it| it.rsplit(|c| !is_in_word(c)).next());
        let callee = callee.unwrap_or_default().to_lowercase();
        let extension = name.rsplit_once('.').unwrap_or_default().1.to_lowercase();
        let is_file =
            EXTENSIONS.contains(&&*extension) || OPENERS.iter().any(|it| callee.ends_with(it));
        if !is_file || name.is_empty() || name.starts_with("/dev/") || name.contains('\n') {
            return None;
        }
        // In `folder + "/input.txt"`, the folder is the current one or the script's.
        let path = if before.ends_with('+') { name.trim_start_matches(['/', '\\']) } else { &name };
        let relative = is_relative(path).then(|| PathBuf::from(path));
        Some(Redirect { place: source.place(range.start), name, relative })
    });
    named.collect()
}

/// On every system, since the file may have been written on another.
fn is_relative(name: &str) -> bool {
    let is_rooted = |part| matches!(part, Component::Prefix(_) | Component::RootDir);
    !name.starts_with(['\\', '~'])
        && !name.contains(':')
        && !Path::new(name).components().any(is_rooted)
}
