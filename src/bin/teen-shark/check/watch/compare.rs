//! Finding where the program's grids part from the true games.
//!
//! Only two things are held against a program: a turn that it begins and never ends, and fish that
//! go on moving through grids of no true game. From there it looks back for the cause.

use super::finding::{Conclusion, Finding};
use super::gap::Gap;
use super::look_back::look_back;
use super::progress::Progress;
use super::snapshot::Ending;

/// `is_too_low` says whether the run's answer shows that a game was lost.
pub fn compare<'a>(progress: &Progress<'a>, ending: Ending, is_too_low: bool) -> Conclusion<'a> {
    let Progress { sightings, done, truth, .. } = progress;
    let true_ones: Vec<_> =
        (0..sightings.len()).filter(|&at| !sightings[at].fits.is_empty()).collect();
    let ends = true_ones.iter().skip(1).copied().chain([sightings.len()]);
    let mut has_loose_ends = false;
    for (last_true, end) in true_ones.iter().copied().zip(ends) {
        let gap = Gap::new(progress, last_true, end);
        if let Some(finding) = gap.finding(ending) {
            return Conclusion::Wrong(Box::new(finding));
        }
        has_loose_ends |= gap.has_fish_moving_twice();
    }

    if done[0].is_none() {
        let could_skip_the_fish = truth.turns.len() == 1 && !true_ones.is_empty();
        return if could_skip_the_fish || ending != Ending::Finished {
            Conclusion::Unproven
        } else {
            Conclusion::NoGrid
        };
    }
    let best = (0..truth.turns.len()).filter(|&at| truth.turns[at].node.score() == truth.answer);
    let missed =
        best.map(|best| (best, truth.path(best).into_iter().find(|&at| done[at].is_none())));
    // Any one best game will do, so take the one that got furthest.
    match missed
        .max_by_key(|&(_, missed)| missed.map_or(usize::MAX, |at| truth.turns[at].node.depth()))
    {
        _ if ending != Ending::Finished || has_loose_ends => Conclusion::Unproven,
        Some((_, None)) => {
            let is_clean = |at: usize| {
                let step = truth.turns[at].last_step();
                done[at].is_none_or(|end| look_back(progress, at, step, end).is_none())
            };
            let has_directions = progress.film.iter().any(|moment| !moment.directions.is_empty());
            Conclusion::AllTrue { with_directions: has_directions && (0..done.len()).all(is_clean) }
        }
        Some((best, Some(turn))) if is_too_low => never_tried(progress, turn, best)
            .map(Box::new)
            .map_or(Conclusion::Unproven, Conclusion::Wrong),
        _ => Conclusion::Unproven,
    }
}

fn never_tried<'a>(progress: &Progress<'a>, turn: usize, best: usize) -> Option<Finding<'a>> {
    let Progress { sightings, done, truth, .. } = progress;
    let parent = truth.turns[turn].parent?;
    let (before, parent_done) = (&truth.turns[parent], done[parent]?);
    if let Some(earlier) = look_back(progress, parent, before.last_step(), parent_done) {
        return Some(earlier);
    }
    let bites = |turn: usize| {
        let (this, parent) = (&truth.turns[turn], truth.turns[turn].parent);
        let whole = parent.map(|parent| (parent, truth.turns[parent].last_step()));
        let is_bite = move |&at: &usize| {
            whole.is_some_and(|whole| sightings[at - 1].fits.contains(&whole))
                && sightings[at].places().lacks(this.prey())
                && sightings[at].fits.contains(&(turn, 0))
        };
        (1..sightings.len()).filter(is_bite).map(|at| progress.moment_of(at).snapshot.line)
    };
    // Putting a grid back may clear that same cell, so it must be a line that makes other bites.
    let played = (0..done.len()).filter(|&at| done[at].is_some());
    let biting_lines: Vec<_> = played.filter_map(|at| bites(at).next_back()).collect();
    let is_bitten = bites(turn).any(|line| biting_lines.is_empty() || biting_lines.contains(&line));
    // The fish need not move after the last bite, so its absence shows only where bites show.
    let is_marked = |turn: usize, at| {
        let this = &truth.turns[turn];
        progress.eaten_from(this.node.before().grid(), at) == [this.prey()]
    };
    let is_ever_marked = (parent_done..sightings.len())
        .any(|at| sightings[at].fits.contains(&(turn, 0)) && is_marked(turn, at));
    let bites_show =
        progress.removes_the_eaten() || (is_marked(parent, parent_done) && !is_ever_marked);
    let eats_all = truth.turns[turn].last_step() == 0;
    if turn == best && (is_bitten || !bites_show || eats_all) {
        return None;
    }
    Some(Finding::NeverTried { turn, best, is_bitten })
}
