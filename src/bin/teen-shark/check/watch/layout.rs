//! Which variables hold the game, and how. It is learnt from their values, never from their names.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::mem::discriminant;

use serde_json::Value;
use teen_shark::Grid;

use super::lane::{Lane, Numbers, Path, follow, leaves, parts};
use super::snapshot::{Snapshot, Variable};

/// A variable shows its layout early or never, so only this many of its values are searched.
const VALUES_SEARCHED: usize = 300;
/// With fewer fish than this, a grid could be matched by chance.
const FISH_TO_LEARN_FROM: usize = 14;

/// A part of a variable, and a lane of that part.
pub type Source = (Path, Lane);

pub struct Layout<'a> {
    sources: HashMap<Variable<'a>, BTreeSet<Source>>,
    values: HashMap<&'a str, Value>,
}

impl<'a> Layout<'a> {
    /// A lane is learnt if it ever holds one of the true `grids`.
    pub fn learn(snapshots: &'a [Snapshot<'_>], grids: &[Grid]) -> Self {
        let mut histories: HashMap<_, Vec<&str>> = HashMap::new();
        let mut seen = HashSet::new();
        for (variable, text) in snapshots.iter().flat_map(Snapshot::variables) {
            histories
                .entry(variable)
                .or_default()
                .extend(seen.insert((variable, text)).then_some(text));
        }
        let mut values = HashMap::new();
        for (_, text) in seen {
            values.entry(text).or_insert_with(|| serde_json::from_str(text).unwrap_or_default());
        }

        let full = grids.iter().filter(|grid| grid.fish().count() >= FISH_TO_LEARN_FROM);
        let full: Vec<_> = full.copied().collect();
        let mut found = HashMap::new();
        let sources = histories.into_iter().map(|(variable, history)| {
            let mut candidates = BTreeSet::new();
            for &text in history.iter().take(VALUES_SEARCHED) {
                let sources = found.entry(text).or_insert_with(|| sources_in(&values[text], &full));
                candidates.extend(sources.iter().cloned());
            }
            let history: Vec<_> = history.iter().map(|text| &values[text]).collect();
            (variable, with_the_whole_stack(best_of(candidates, &history, &full), &history))
        });
        Self { sources: sources.collect(), values }
    }

    /// What each lane of a variable reads in one of its values.
    pub fn read(
        &self,
        variable: Variable<'a>,
        text: &str,
    ) -> impl Iterator<Item = (&Source, Numbers)> {
        let value = &self.values[text];
        self.sources[&variable]
            .iter()
            .filter_map(move |source| Some((source, source.1.read(follow(value, &source.0)?))))
    }
}

fn sources_in(value: &Value, grids: &[Grid]) -> Vec<Source> {
    let parts = parts(value, 3, |part| leaves(part) >= 15).into_iter();
    let sources = parts.flat_map(|(path, part)| {
        Lane::fitting(part, grids).into_iter().map(move |lane| (path.clone(), lane))
    });
    sources.collect()
}

/// Of lanes that say the same of the same numbers, keeps the one that was right most often, and
/// last. Directions may be read as they are, and only then counted from 0.
fn best_of(candidates: BTreeSet<Source>, history: &[&Value], grids: &[Grid]) -> BTreeSet<Source> {
    let mut best = HashMap::new();
    for (path, lane) in candidates {
        let mut fitted = HashSet::new();
        let mut last = 0;
        for (time, value) in history.iter().enumerate() {
            let Some(numbers) = follow(value, &path).map(|part| lane.read(part)) else { continue };
            if grids.iter().any(|grid| lane.fits(&numbers, grid)) && fitted.insert(numbers) {
                last = time;
            }
        }
        let rivals = (path.clone(), lane.field.clone(), discriminant(&lane.meaning));
        let entry = (fitted.len(), last, (path, lane));
        let kept = best.entry(rivals).or_insert_with(|| entry.clone());
        *kept = entry.max(kept.clone());
    }
    best.into_values().map(|(.., source)| source).collect()
}

/// Where two items of a list have the same lane, it is a grid for each depth, and all have it.
fn with_the_whole_stack(mut sources: BTreeSet<Source>, history: &[&Value]) -> BTreeSet<Source> {
    let mut lists: BTreeMap<_, usize> = BTreeMap::new();
    for (path, lane) in &sources {
        if let Some(at) = path.iter().position(|step| step.parse::<usize>().is_ok()) {
            *lists
                .entry((path[..at].to_vec(), path[at + 1..].to_vec(), lane.clone()))
                .or_default() += 1;
        }
    }
    for ((list, rest, lane), _) in lists.into_iter().filter(|&(_, count)| count >= 2) {
        let lengths =
            history.iter().filter_map(|value| Some(follow(value, &list)?.as_array()?.len()));
        for index in 0..lengths.max().unwrap_or(0) {
            sources.insert(([&list[..], &[index.to_string()], &rest].concat(), lane.clone()));
        }
    }
    sources
}
