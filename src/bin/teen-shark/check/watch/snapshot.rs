//! What a watcher writes.
//!
//! A watcher knows nothing of the puzzle. Whenever what is in sight has changed, it writes a line
//! of JSON with the fields of [`Snapshot`]. A variable is nested lists and objects of small
//! integers, with `null` for anything else. If the program ends, the last line is `end`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// The program ended, well or not.
    Finished,
    /// It ran on, but nothing changed any more.
    Stalled,
    /// The watcher reached a limit.
    CutShort,
}

#[derive(Deserialize)]
pub struct Snapshot<'a> {
    /// The function that ran last, and so made the change.
    pub function: String,
    pub line: Option<u32>,
    /// The functions that are running, outermost first.
    pub stack: Vec<String>,
    #[serde(borrow)]
    globals: BTreeMap<String, &'a RawValue>,
    #[serde(borrow)]
    locals: BTreeMap<String, &'a RawValue>,
}

/// A name in the program's text.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Variable<'a> {
    /// `None` for a global.
    pub function: Option<&'a str>,
    pub name: &'a str,
}

impl Snapshot<'_> {
    /// Each variable in sight, with its value as JSON. A function's own name for a grid comes first.
    pub fn variables(&self) -> impl Iterator<Item = (Variable<'_>, &str)> {
        let scopes = [(self.stack.last().map(String::as_str), &self.locals), (None, &self.globals)];
        scopes.into_iter().flat_map(|(function, scope)| {
            scope.iter().map(move |(name, value)| (Variable { function, name }, value.get()))
        })
    }
}

/// Up to the first line that is none, such as one that was cut off.
pub fn snapshots(log: &str) -> Vec<Snapshot<'_>> {
    log.lines().map_while(|line| serde_json::from_str(line).ok()).collect()
}
