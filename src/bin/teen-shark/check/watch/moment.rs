//! What has changed from one snapshot to the next, and what the program holds after that.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use teen_shark::Grid;

use super::reading::{Format, Reading, State};
use super::sight::{Holder, Sight};
use super::site::Site;

pub struct Moment {
    pub site: Site,
    /// The readings that have come into sight since the last change, newest first, and then the
    /// ones that were changed.
    latest: BTreeMap<Format, Rc<[Rc<Reading>]>>,
    /// The formats that have a new reading now.
    fresh: BTreeSet<Format>,
    edits: Vec<Edit>,
}

struct Edit {
    old: Rc<Reading>,
    new: Rc<Reading>,
}

/// The formats in which a program plays the game.
#[derive(Clone, Copy)]
pub struct Formats {
    pub places: Format,
    pub directions: Option<Format>,
}

impl Formats {
    pub fn iter(self) -> impl Iterator<Item = Format> {
        [self.places].into_iter().chain(self.directions)
    }

    fn state(self, reading: impl Fn(Format) -> Option<Rc<Reading>>) -> Option<State> {
        let directions = match self.directions {
            Some(format) => Some(reading(format)?),
            None => None,
        };
        Some(State { places: reading(self.places)?, directions })
    }
}

impl Moment {
    /// The newest reading of each format.
    pub fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.latest.values().map(|readings| &*readings[0])
    }

    pub fn edits_of(&self, format: Format) -> usize {
        self.edits.iter().filter(|edit| edit.old.format == format).count()
    }

    /// The readings that hold `grid`, if anything in these formats is new.
    pub fn newly_held(&self, formats: Formats, grid: &Grid) -> Option<State> {
        if !formats.iter().any(|format| self.fresh.contains(&format)) {
            return None;
        }
        formats.state(|format| self.latest.get(&format)?.iter().find(|it| it.holds(grid)).cloned())
    }

    /// What the program had just before this moment's edits.
    pub fn before(&self, formats: Formats) -> Option<State> {
        formats.state(|format| {
            let edited = self.edits.iter().map(|edit| &edit.old).rfind(|old| old.format == format);
            edited.or_else(|| self.latest.get(&format)?.last()).cloned()
        })
    }

    /// What this moment's edits make of `state`, in whichever variable holds it.
    pub fn after(&self, state: &State) -> State {
        let edited = |old: &Rc<Reading>| {
            let edit = self.edits.iter().find(|edit| edit.old == *old);
            Rc::clone(edit.map_or(old, |edit| &edit.new))
        };
        State { places: edited(&state.places), directions: state.directions.as_ref().map(edited) }
    }
}

pub fn moments(sights: impl IntoIterator<Item = (Site, Sight)>) -> Vec<Moment> {
    let mut moments: Vec<Moment> = Vec::new();
    let mut known: HashMap<Holder, Rc<Reading>> = HashMap::new();
    for (site, Sight { depth, readings }) in sights {
        let fresh: Vec<_> =
            readings.iter().filter(|(holder, it)| known.get(holder) != Some(it)).collect();
        let mut edits: Vec<Edit> = Vec::new();
        for (holder, new) in &fresh {
            if let Some(old) = known.get(holder) {
                // Two names for one grid make one edit, under the function's own name.
                edits.retain(|edit| edit.old != *old);
                edits.push(Edit { old: Rc::clone(old), new: Rc::clone(new) });
            }
        }

        let mut latest = moments.last().map(|last| last.latest.clone()).unwrap_or_default();
        latest.retain(|&format, _| edits.iter().all(|edit| edit.old.format != format));
        let formats: BTreeSet<_> = fresh.iter().map(|(_, it)| it.format).collect();
        for &format in &formats {
            let new = fresh.iter().map(|(_, it)| it).filter(|it| it.format == format);
            let older = latest.remove(&format).unwrap_or_default();
            latest.insert(format, put_in_front(new.cloned().collect(), &older));
        }

        // A caller's variables are out of sight, but are still there.
        known.retain(|holder, _| holder.depth.is_some_and(|it| it < depth));
        known.extend(readings);
        moments.push(Moment { site, latest, fresh: formats, edits });
    }
    moments
}

/// It drops repeats, which a loop without end would pile up, but the last stays last.
fn put_in_front(mut readings: Vec<Rc<Reading>>, older: &[Rc<Reading>]) -> Rc<[Rc<Reading>]> {
    if let Some((last, others)) = older.split_last() {
        let others: Vec<_> = others.iter().filter(|it| !readings.contains(it)).collect();
        readings.extend(others.into_iter().chain([last]).cloned());
    }
    readings.into()
}

/// One store that changes a state.
pub struct Change {
    pub time: usize,
    pub old: State,
    pub new: State,
}

/// What becomes of `state` after the moment `time`.
pub fn changes(moments: &[Moment], time: usize, state: &State) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut old = state.clone();
    for (time, moment) in moments.iter().enumerate().skip(time + 1) {
        let new = moment.after(&old);
        if new != old {
            changes.push(Change { time, old, new: new.clone() });
            old = new;
        }
    }
    changes
}
