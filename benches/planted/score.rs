//! Holding a report against the point at which the right and the wrong recording part.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::Value;
use teen_shark::Board;

use crate::readings::{Recording, Says, Step, Way, steps};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    OnTarget,
    Late,
    Silent,
    False,
}

/// A step of the right program's run.
struct Milestone {
    step: Step,
    /// The first snapshot that has every fish in its cell.
    time: usize,
    facts: Vec<(Way, Says)>,
}

/// The right program's run on one board.
pub struct RightRun {
    recording: Recording,
    /// In the program's own order.
    milestones: Vec<Milestone>,
}

impl RightRun {
    /// `None` if the measure cannot follow the first round of the program's fish.
    pub fn of(board: &Board, log: &str) -> Option<Self> {
        let (recording, steps) = (Recording::of(log), steps(board));
        let facts: Vec<_> = steps.iter().map(|step| recording.facts(&step.grid)).collect();
        // A way of reading counts if it is right all through the first round.
        let mut meaningful: HashSet<_> = facts[0].keys().copied().collect();
        meaningful.retain(|fact| facts[..15].iter().all(|facts| facts.contains_key(fact)));
        let first_time = |facts: &HashMap<(Way, Says), BTreeSet<usize>>, since: usize| {
            let places = facts
                .iter()
                .filter(|it| meaningful.contains(it.0) && !matches!(it.0.1, Says::Direction(_)));
            places.filter_map(|(_, times)| times.range(since..).next().copied()).max()
        };
        // Where eaten fish are left lying, a round begins like its siblings, so its end places it.
        let ends: HashMap<_, _> = steps
            .iter()
            .zip(&facts)
            .map(|(step, facts)| (step.eaten.clone(), first_time(facts, 0)))
            .collect();
        let mut played: Vec<_> =
            steps.into_iter().zip(facts).filter(|it| ends[&it.0.eaten].is_some()).collect();
        played.sort_by_key(|(step, _)| ends[&step.eaten]);

        let mut milestones: Vec<Milestone> = Vec::new();
        for (step, facts) in played {
            let since = milestones.last().map_or(0, |last| last.time + 1);
            let time = first_time(&facts, since).unwrap_or(since);
            let facts = facts.into_keys().filter(|fact| meaningful.contains(fact)).collect();
            milestones.push(Milestone { step, time, facts });
        }
        (!milestones.is_empty()).then_some(Self { recording, milestones })
    }

    /// `failure` is the JSON of the `report` for people, which was drawn with `--codes`.
    pub fn score(&self, log: &str, failure: &Value, report: &str) -> Score {
        let wrong = Recording::of(log);
        let parting = self.recording.parting_from(&wrong);
        // These count the steps before the first difference in anything, and in any fish.
        let same = self.milestones.partition_point(|it| it.time < parting);
        let is_reached = |it: &&Milestone| {
            let facts = wrong.facts(&it.step.grid);
            it.facts.iter().all(|fact| facts.contains_key(fact))
        };
        let reached = self.milestones.iter().take_while(is_reached).count();

        let finding = &failure["first_wrong_step"];
        if finding.is_null() {
            let remark = failure["watched"].as_str().unwrap_or_default();
            let is_clear = reached == self.milestones.len()
                && self.placings(&wrong).is_subset(&self.placings(&self.recording));
            return match (remark.contains("best game was played"), is_clear) {
                (true, true) => Score::OnTarget,
                (true, false) => Score::False,
                // It says that the grids were right until the crash, and they were.
                (false, true) if remark.contains("broke down") => Score::OnTarget,
                (false, _) => Score::Silent,
            };
        }
        // The parting may lie in the last stores of the step whose fish are already in place.
        let earliest = same.saturating_sub(usize::from(finding["kind"] == "fish_step"));
        let blamed = self.blamed(finding);
        // A bite is not to blame if all was the same until the first fish was due in its new cell.
        let is_of_bite = finding["kind"] == "bite" || finding["kind"] == "not_put_back";
        let is_sound = |&at: &usize| {
            let next = self.milestones.get(at).filter(|_| is_of_bite && at == reached);
            at < earliest
                || next.is_some_and(|next| {
                    next.time == parting && wrong.line(parting) == self.recording.line(parting)
                })
        };
        if !self.shows_what_was_held(report, &wrong)
            || (!blamed.is_empty() && blamed.iter().all(is_sound))
        {
            Score::False
        } else if blamed.iter().any(|at| (earliest..=reached.max(same)).contains(at)) {
            Score::OnTarget
        } else {
            Score::Late
        }
    }

    /// How many steps of the right run come before the blamed moment. A choice comes several times.
    fn blamed(&self, finding: &Value) -> Vec<usize> {
        let eaten: Vec<u8> = serde_json::from_value(finding["eaten"].clone()).unwrap_or_default();
        let steps = self.milestones.iter().map(|it| &it.step).enumerate();
        if finding["kind"] == "fish_step" {
            let fish =
                finding["summary"].as_str().and_then(|it| it.split(' ').nth(1)?.parse().ok());
            let named = steps.filter(|(_, step)| step.eaten == eaten && Some(step.fish) == fish);
            return named.map(|(at, _)| at).collect();
        }
        let is_choice = |&(at, step): &(usize, &Step)| {
            let next = self.milestones.get(at + 1).map(|next| &next.step.eaten);
            step.eaten.starts_with(&eaten)
                && next.is_none_or(|next| *next != step.eaten && next.len() <= eaten.len() + 1)
        };
        let entry = eaten.is_empty().then_some(0);
        entry.into_iter().chain(steps.filter(is_choice).map(|(at, _)| at + 1)).collect()
    }

    /// The ways in which the right program keeps the fish's numbers by cell, with what they add.
    fn grids(&self) -> impl Iterator<Item = (Way, i64)> {
        self.milestones[0].facts.iter().filter_map(|&(way, says)| match says {
            Says::Number(add) => Some((way, add)),
            _ => None,
        })
    }

    /// Every placing of fish that a recording's grids ever hold.
    fn placings(&self, recording: &Recording) -> HashSet<[Option<i64>; 16]> {
        let of_grid = |(way, add)| {
            let fish =
                move |number: Option<i64>| Some(number? + add).filter(|it| (1..=16).contains(it));
            recording.readings.keys().filter(move |it| it.0 == way).map(move |it| it.1.map(fish))
        };
        self.grids().flat_map(of_grid).collect()
    }

    /// Whether some snapshot has the fish that are drawn as "yours", and no living one besides.
    fn shows_what_was_held(&self, report: &str, wrong: &Recording) -> bool {
        let rows = report.lines().skip_while(|line| !line.ends_with("  yours")).skip(1).take(4);
        let rows = rows.map(|row| row.replace(['[', ']'], " "));
        let fish =
            |cell: &str| cell.split(':').next()?.parse().ok().filter(|it| (1..=16).contains(it));
        let cells: Vec<Option<i64>> =
            rows.flat_map(|row| row.split_whitespace().map(fish).collect::<Vec<_>>()).collect();
        let part = |grid: usize| cells.chunks(4).skip(grid).step_by(3).flatten().copied();
        let is_living = |fish: &Option<i64>| fish.is_some() && part(1).any(|it| it == *fish);
        let is_drawn = |held: &[Option<i64>; 16]| {
            part(2)
                .zip(held)
                .all(|(drawn, held)| drawn == *held || !(drawn.is_some() || is_living(held)))
        };
        // A table by fish is drawn as a grid too.
        let has_table = self.milestones[0].facts.iter().any(|it| matches!(it.1, Says::Row(_)));
        let is_in_table = || {
            let rows = |(way, add): (Way, i64)| {
                let mut tables = wrong.readings.keys().filter(|it| it.0 == way);
                tables.any(|(_, rows)| {
                    (0..).zip(part(2)).all(|(at, fish)| {
                        let slot = fish.and_then(|fish| usize::try_from(fish - 1).ok());
                        slot.is_none_or(|slot| rows[slot] == Some(at / 4 - add))
                    })
                })
            };
            self.milestones[0]
                .facts
                .iter()
                .any(|it| matches!(it.1, Says::Row(add) if rows((it.0, add))))
        };
        cells.is_empty()
            || self.placings(wrong).iter().any(is_drawn)
            || (has_table && is_in_table())
    }
}
