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
    /// The watcher reached a limit, or there is more to come.
    CutShort,
}

impl Ending {
    pub fn is_breakdown(self) -> bool {
        matches!(self, Self::Crashed | Self::Stalled | Self::RanAway)
    }
}

pub struct Recording {
    pub log: String,
    pub ending: Ending,
}

/// A running function, and the line that it is at.
#[derive(Clone, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Call {
    pub function: String,
    pub line: usize,
}

impl Call {
    /// It only builds the value that its caller stores.
    fn is_of_constructor(&self) -> bool {
        let mut names = self.function.rsplit("::");
        matches!(&*self.function, "<init>" | "__init__") || names.next() == names.next()
    }
}

/// Where a store was made.
pub struct Site {
    /// The running calls, outermost first.
    pub calls: Vec<Call>,
    /// How many of the innermost of those are of [`Helpers`].
    pub helpers: usize,
}

impl Site {
    /// The line that stores.
    pub fn call(&self) -> Option<&Call> {
        self.calls.last()
    }

    /// The line that decides it, which may be the call of a helper.
    pub fn decider(&self) -> Option<&Call> {
        self.calls[..self.calls.len() - self.helpers].last()
    }

    /// Whether it is further down the call that decided `earlier`, or in a function called from there.
    pub fn follows(&self, earlier: &Self) -> bool {
        let Some(decider) = earlier.decider() else { return false };
        let callers = &earlier.calls[..earlier.calls.len() - earlier.helpers - 1];
        let inner = self.calls.strip_prefix(callers).unwrap_or_default();
        let is_same_call =
            inner.iter().rposition(|call| call.function == decider.function) == Some(0);
        is_same_call && self.calls > earlier.calls
    }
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

    /// Whether a variable of the call at `depth` still exists.
    pub fn outlives(&self, variable: Variable<'_>, depth: Option<usize>) -> bool {
        let is_own = depth == Some(self.depth) && variable.function == Some(&self.function);
        depth.is_none() || is_own || self.is_called_from(depth)
    }

    pub fn is_called_from(&self, depth: Option<usize>) -> bool {
        depth.is_some_and(|depth| depth < self.depth)
    }

    pub fn site(&self) -> Site {
        Site { calls: self.ran.clone(), helpers: self.helpers }
    }
}

/// It reads up to the first line that is no snapshot, such as one that was cut off.
pub fn snapshots<'a>(log: &'a str, helpers: &Helpers) -> Vec<Snapshot<'a>> {
    let read = |line| {
        let mut snapshot: Snapshot<'_> = serde_json::from_str(line).ok()?;
        while snapshot.ran.pop_if(|call| call.is_of_constructor()).is_some() {}
        let inner = snapshot.ran.iter().skip(1).rev();
        let helpers = inner.take_while(|call| helpers.contain(call.line)).count();
        Some(Snapshot { helpers, ..snapshot })
    };
    log.lines().skip_while(|&line| line == "start").map_while(read).collect()
}
