//! From the start of the run to the first fish's first store.

use teen_shark::{Cell, FishId};

use super::Rounds;
use super::history::{History, marked};
use super::round::{MOST_MOVES, Round};
use crate::check::watch::finding::{Blame, Conclusion, Finding, Obstacle, Seen};
use crate::check::watch::store::{State, Store};
use crate::check::watch::truth::Turn;

#[derive(Default)]
pub struct Loading<'a> {
    /// The latest store that left the fewest fish out of place, and how many.
    nearest: Option<(&'a Store, usize)>,
    /// Since the number out of place last fell. Reading a row and then a column looks like a move.
    moves: Vec<&'a Store>,
    has_entered: bool,
}

impl<'a> Loading<'a> {
    /// The first round, if `store` begins it.
    pub fn take(
        &mut self,
        store: &'a Store,
        history: &History<'a>,
    ) -> Result<Option<Rounds<'a>>, Conclusion> {
        let entry = &history.run.turns[0];
        let (grid, first) = (entry.grid(0), entry.step(1));
        let start = &store.before;
        if start.lead.fits(grid) && (!store.is_copy || store.moves_a_fish) {
            let misdirected = start.misdirected(grid);
            let turns_another = self.has_entered && !store.after.misdirected(grid).is_empty();
            let is_turning =
                misdirected.is_empty() && (store.only_turns(first.id, first.from) || turns_another);
            let is_spoilt = !store.after.lead.fits(grid);
            if is_turning || is_spoilt || !store.arrivals().is_empty() {
                // The first fish may have been seen to turn already.
                let is_wrong = misdirected.iter().any(|id| !first.fish().contains(id));
                let doubt = is_wrong.then(|| self.wrong_entry(entry, start).into());
                return Ok(Some(Rounds::new(vec![Round::new(entry, 0, store)], doubt)));
            }
        }
        let errors = store.after.lead.errors(grid).len();
        let fewest = self.nearest.map_or(usize::MAX, |(_, fewest)| fewest);
        // Once the board has been read, a fish may be lifted out of a wrong copy before it is put in.
        let enters = fewest == 0 && errors > 0 && !store.is_copy && !store.arrivals().is_empty();
        if errors < fewest || errors == 0 {
            self.moves.clear();
        } else if store.moves_a_fish || enters {
            self.moves.push(store);
        }
        if errors <= fewest && self.moves.is_empty() {
            self.nearest = Some((store, errors));
        }
        if let Some(finding) = self.misplaced(entry).filter(|_| self.moves.len() > MOST_MOVES) {
            return Err(finding.into());
        }
        self.has_entered |= store.after.readings().any(|it| {
            errors == 0
                && it.marks_as_eaten(entry.prey(), Cell::ENTRY)
                && marked(it, grid).next().is_none()
        });
        Ok(None)
    }

    /// The first round never began.
    pub fn end(self, history: &History<'a>) -> Conclusion {
        let (entry, ending) = (&history.run.turns[0], history.run.ending);
        let Some((store, _)) = self.nearest else { return Conclusion::NoGrid };
        let is_misread = |id: &FishId| *id != entry.step(1).id;
        if let Some(finding) = self.misplaced(entry) {
            finding.into()
        } else if self.has_entered && store.after.misdirected(entry.grid(0)).iter().any(is_misread)
        {
            self.wrong_entry(entry, &store.after).into()
        } else if !self.has_entered {
            history.stopped(if ending.is_breakdown() {
                Obstacle::Breakdown
            } else {
                Obstacle::NothingMoves
            })
        } else if !entry.needs_round() && !ending.is_breakdown() {
            history.stopped(Obstacle::LastBiteUnseen)
        } else {
            let seen = if ending.is_breakdown() { Seen::Breakdown } else { Seen::NoFishMoves };
            Finding::of_step(entry, 1, seen, &store.after).only(&entry.step(1).fish()).into()
        }
    }

    /// The board was never read rightly, or the fish move in a wrong copy of it.
    fn misplaced(&self, entry: &Turn) -> Option<Finding> {
        let state = match self.nearest? {
            (_, 0) => &self.moves.first()?.before,
            (store, _) => &store.after,
        };
        Some(self.wrong_entry(entry, state))
    }

    fn wrong_entry(&self, entry: &Turn, state: &State) -> Finding {
        let last = self.nearest.filter(|(store, _)| store.after.lead.values == state.lead.values);
        let function =
            last.and_then(|(store, _)| store.site.call()).map(|call| call.function.as_str());
        Finding::of_entry(entry, state).blaming(Blame::on_function(function))
    }
}
