//! What the failures have in common, where no model reproduces them.

use std::cmp::Reverse;
use std::time::Instant;

use teen_shark::Board;

use super::traits::{MEASURES, Scope, TRAITS, Trait};
use super::{Diagnosis, ENOUGH_FAILURES};
use crate::check::boards::Climber;
use crate::check::running::{Judge, Trial};
use crate::error::Result;
use crate::tree::Tree;

const ENOUGH_PASSES: usize = 30;
/// An experiment is given up when it has this many pairs for each failure, and one more.
const PAIRS_FOR_EACH_FAILURE: usize = 100;

/// The boards tried, split by a condition and by how the program did.
#[derive(Default)]
struct Tally {
    failed_with: usize,
    spared_with: usize,
    failed_without: usize,
    spared_without: usize,
}

impl Tally {
    fn of(cases: &[(&Trial, Tree)], scope: Scope, holds: impl Fn(&Tree) -> bool) -> Self {
        Self::default().plus(cases, scope, holds)
    }

    fn plus(
        mut self,
        cases: &[(&Trial, Tree)],
        scope: Scope,
        holds: impl Fn(&Tree) -> bool,
    ) -> Self {
        for (trial, tree) in cases {
            *match (scope.accounts_for(trial), holds(tree)) {
                (true, true) => &mut self.failed_with,
                (false, true) => &mut self.spared_with,
                (true, false) => &mut self.failed_without,
                (false, false) => &mut self.spared_without,
            } += 1;
        }
        self
    }

    fn fails_only_with(&self) -> bool {
        self.failed_with > 0 && self.failed_without == 0
    }

    /// Whether the condition alone decides each run. That needs no experiment.
    fn is_clean_split(&self) -> bool {
        self.failed_with >= ENOUGH_FAILURES
            && self.spared_without >= ENOUGH_PASSES
            && self.failed_without + self.spared_with == 0
    }

    fn diagnosis(&self, id: &'static str, scope: Scope, when: &str, advice: &str) -> Diagnosis {
        let (fails, failed) = match scope {
            Scope::Tree => ("It fails", "It failed"),
            Scope::BestGame => ("Its answer is too low", "It was too low"),
        };
        let evidence = format!(
            "{failed} on {} of {} such boards, and on none of the {} others.",
            self.failed_with,
            self.failed_with + self.spared_with,
            self.spared_without
        );
        Diagnosis::pattern(id, &format!("{fails} only when {when}."), advice, evidence)
    }
}

fn with_trees(trials: &[Trial]) -> Vec<(&Trial, Tree)> {
    trials.iter().map(|trial| (trial, Tree::of(&trial.board))).collect()
}

fn clean_split(cases: &[(&Trial, Tree)]) -> Option<Diagnosis> {
    let split = |id, when: &str, advice, holds: &dyn Fn(&Tree) -> bool| {
        let tally = Tally::of(cases, Scope::Tree, holds);
        tally.is_clean_split().then(|| tally.diagnosis(id, Scope::Tree, when, advice))
    };
    let by_trait =
        TRAITS.iter().find_map(|it| split(it.id, it.when, it.advice, &|tree| it.holds(tree)));
    by_trait.or_else(|| {
        MEASURES.iter().find_map(|measure| {
            let failed = cases.iter().filter(|(trial, _)| !trial.passed());
            let least = failed.map(|(_, tree)| (measure.of)(tree)).min()?;
            let when = measure.when.replace("{}", &least.to_string());
            split(measure.id, &when, measure.advice, &|tree| (measure.of)(tree) >= least)
        })
    })
}

/// The traits that no failure lacks, those that account for more failures first.
fn suspects(cases: &[(&Trial, Tree)]) -> Vec<&'static Trait> {
    let tallies = TRAITS.iter().map(|it| (it, Tally::of(cases, it.scope, |tree| it.holds(tree))));
    let mut suspects: Vec<_> = tallies.filter(|(_, tally)| tally.fails_only_with()).collect();
    suspects.sort_by_key(|(_, tally)| Reverse(tally.failed_with));
    suspects.into_iter().map(|(suspect, _)| suspect).collect()
}

pub fn find_pattern(
    judge: &mut Judge<'_>,
    climber: &mut Climber,
    deadline: Instant,
) -> Result<Option<Diagnosis>> {
    let mut tested = Vec::new();
    loop {
        let cases = with_trees(&judge.trials);
        if let Some(diagnosis) = clean_split(&cases) {
            return Ok(Some(diagnosis));
        }
        let suspects = suspects(&cases);
        let Some(suspect) = suspects.iter().find(|it| !tested.contains(&it.when)) else {
            return Ok(None);
        };
        tested.push(suspect.when);
        if confirm(suspect, &suspects, judge, climber, deadline)? {
            let &&Trait { id, scope, when, advice, .. } = suspect;
            let tally = Tally::of(&with_trees(&judge.trials), scope, |tree| suspect.holds(tree));
            return Ok(Some(tally.diagnosis(id, scope, when, advice)));
        }
    }
}

/// A controlled experiment on pairs of boards that are alike but for the `suspect`.
///
/// Most traits come with any long game, and most bugs spare short ones, so
/// passes on boards that merely lack the trait prove nothing. But if the trait
/// does not matter, either board of a pair is as likely to fail, and eight
/// failures in a row on its side have a chance of 1 in 256.
fn confirm(
    suspect: &Trait,
    suspects: &[&Trait],
    judge: &mut Judge<'_>,
    climber: &mut Climber,
    deadline: Instant,
) -> Result<bool> {
    let (mut pairs, mut tally) = (0, Tally::default());
    while tally.failed_with < ENOUGH_FAILURES || tally.spared_without < ENOUGH_PASSES {
        if Instant::now() > deadline || pairs >= PAIRS_FOR_EACH_FAILURE * (tally.failed_with + 1) {
            return Ok(false);
        }
        pairs += judge.jobs();
        let boards = (0..judge.jobs()).filter_map(|_| pair(suspect, suspects, climber)).flatten();
        let new = judge.run_until(boards, |_| Instant::now() > deadline)?;
        tally = tally.plus(&with_trees(new), suspect.scope, |tree| suspect.holds(tree));
        if tally.failed_without > 0 {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A board without the `suspect` but with as many other `suspects` as can be,
/// then one with much of it that has as many bites and is no deeper.
fn pair(suspect: &Trait, suspects: &[&Trait], climber: &mut Climber) -> Option<[Board; 2]> {
    let bites = |tree: &Tree| suspect.scope.bites(tree);
    let wanted = 4 + climber.below(6);
    let start = climber.uniform();
    let (without, (has_it, ..)) = climber.descend(start, 300, |board| {
        let tree = Tree::of(board);
        let others = suspects.iter().filter(|other| other.holds(&tree)).count();
        (suspect.holds(&tree), Reverse(others), bites(&tree).abs_diff(wanted))
    });
    let control = Tree::of(&without);
    let (with, (unlikeness, _)) = climber.descend(without, 300, |board| {
        let tree = Tree::of(board);
        let deeper = tree.depth().saturating_sub(control.depth());
        let amount = (suspect.amount)(&tree);
        let unlikeness =
            2 * usize::from(amount == 0) + bites(&tree).abs_diff(bites(&control)) + deeper;
        (unlikeness, Reverse(amount))
    });
    (!has_it && unlikeness == 0).then_some([without, with])
}
