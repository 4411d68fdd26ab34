//! Which line made the change that a snapshot shows.

use super::snapshot::{Call, Snapshot};

pub struct Site {
    /// The calls that led to the store, outermost first.
    pub calls: Vec<Call>,
    /// Where the line that stored is not known: a line by the end of which it was done.
    pub by: Option<Call>,
}

impl Site {
    pub fn of(snapshot: &Snapshot<'_>) -> Self {
        Self { calls: snapshot.ran.clone(), by: None }
    }

    /// The line that a report gives.
    pub fn line(&self) -> Option<&Call> {
        self.by.as_ref().or(self.calls.last())
    }
}
