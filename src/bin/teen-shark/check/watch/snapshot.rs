//! What a watcher writes.
//!
//! A watcher knows nothing of the puzzle. Whenever what is in sight has changed, it writes a line
//! of JSON with the fields of [`Snapshot`]. A variable is nested lists and objects of small integers,
//! booleans and `null`, with `"?"` for anything else.
//!
//! The first line is `start`, once the program runs. The last is `end` if the program ended, `limit`
//! after the most snapshots, or `deep` after the most frames. Without one, the watcher has failed.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::helpers::Helpers;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Crashed,
    /// It ran on, but nothing changed any more.
    Stalled,
    /// It recursed deeper than any game.
    RanAway,
    /// The watcher reached a limit.
    CutShort,
    /// There is more to come.
    Running,
}

impl Ending {
    pub fn is_early(self) -> bool {
        matches!(self, Self::CutShort | Self::RanAway | Self::Running)
    }
}

pub struct Recording {
    pub log: String,
    pub ending: Ending,
}

/// A running function, and the line that it is at.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Call {
    pub function: String,
    pub line: usize,
}

#[derive(Deserialize)]
pub struct Snapshot<'a> {
    /// The calls that led to the last store, outermost first.
    pub ran: Vec<Call>,
    /// How many of the innermost of those are of [`Helpers`].
    #[serde(skip)]
    helpers: usize,
    /// The function whose variables the `locals` are, and how many calls deep it is.
    function: String,
    depth: usize,
    #[serde(borrow)]
    globals: BTreeMap<String, &'a RawValue>,
    #[serde(borrow)]
    locals: BTreeMap<String, &'a RawValue>,
}

/// A name in the program's text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variable<'a> {
    /// A global has none.
    pub function: Option<&'a str>,
    pub name: &'a str,
}

impl Snapshot<'_> {
    /// Each variable in sight, with its value as JSON. A function's own name for a grid comes last.
    pub fn variables(&self) -> impl Iterator<Item = (Variable<'_>, &str)> {
        let scopes = [(None, &self.globals), (Some(self.function.as_str()), &self.locals)];
        scopes.into_iter().flat_map(|(function, scope)| {
            scope.iter().map(move |(name, value)| (Variable { function, name }, value.get()))
        })
    }

    /// Each level of a recursion has local variables of its own.
    pub fn depth_of(&self, variable: Variable<'_>) -> Option<usize> {
        variable.function.map(|_| self.depth)
    }

    /// The calls that led to the last store, without the helpers that only carried it out.
    pub fn calls(&self) -> &[Call] {
        &self.ran[..self.ran.len() - self.helpers]
    }

    /// The place that is answerable for the last store.
    pub fn site(&self) -> Option<&Call> {
        self.calls().last()
    }
}

/// It reads up to the first line that is no snapshot, such as one that was cut off.
pub fn snapshots<'a>(log: &'a str, helpers: &Helpers) -> Vec<Snapshot<'a>> {
    let read = |line| {
        let snapshot: Snapshot<'_> = serde_json::from_str(line).ok()?;
        let inner = snapshot.ran.iter().skip(1).rev();
        let helpers = inner.take_while(|call| helpers.contain(call.line)).count();
        Some(Snapshot { helpers, ..snapshot })
    };
    log.lines().skip_while(|&line| line == "start").map_while(read).collect()
}
