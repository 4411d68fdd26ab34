//! From the walk to a conclusion. An earlier cause, if the audit finds one, comes before the place
//! where the walk stopped.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::finding::{Conclusion, Fault, Finding, Obstacle};
use super::snapshot::Ending;
use super::timeline::{Facet, Moment, ObservedGrid, View};
use super::truth::Turn;
use super::walk::{Alignment, Round};

/// A run, beside the true games.
pub struct Comparison<'a> {
    pub turns: &'a [Turn],
    pub timeline: Vec<Moment<'a>>,
    pub walk: Alignment<'a>,
    pub ending: Ending,
}

impl<'a> Comparison<'a> {
    pub fn new(turns: &'a [Turn], mut timeline: Vec<Moment<'a>>, ending: Ending) -> Self {
        let walk = Alignment::of(turns, &timeline);
        // What never changes in a round is a backup or the input, and may be stale.
        let open = walk.open.iter().flat_map(|open| &open.candidates);
        let rounds = walk.rounds.iter().chain(open).filter(|round| round.step() > 0);
        let moments = rounds.flat_map(|round| &timeline[round.times[1]..=round.latest()]);
        let changes = moments.flat_map(|moment| &moment.views).filter(|view| view.is_edited);
        let part = |view: &View<'a>| (view.variable, &view.binding.path);
        let working: HashSet<_> = changes.map(part).collect();
        let is_turned = |moment: &Moment<'a>| {
            moment.all(Facet::Directions).any(|it| working.contains(&part(it)))
        };
        let has_turns = timeline.iter().any(is_turned);
        let is_kept = |view: &View<'a>| match view.facet {
            Facet::Directions if !has_turns => true,
            facet => [Facet::Flags, walk.lead].contains(&facet) || working.contains(&part(view)),
        };
        for moment in &mut timeline {
            moment.views.retain(is_kept);
        }
        Self { turns, timeline, walk, ending }
    }

    pub fn conclude(&self, answer: Option<i64>) -> Conclusion<'a> {
        if let Some(finding) = self.endless_repetition() {
            return finding.into();
        }
        // Until a fish steps or the search goes deeper, the board may be on its way into a variable.
        let has_begun = self.walk.has_steps() || self.recursive_function().is_some();
        let is_loading = !has_begun && self.ending == Ending::Running;
        let mut open = self.walk.open.iter().flat_map(|open| &open.candidates);
        if is_loading || (self.ending.is_early() && open.any(|round| self.may_go_on(round))) {
            let rounds: Vec<_> = self.walk.rounds.iter().collect();
            let finding = self.audit(&rounds, false).filter(|_| self.ending == Ending::CutShort);
            return finding.map_or(self.stopped(Obstacle::Limit), Into::into);
        }
        if !self.walk.has_steps()
            && let Some(conclusion) = self.wrong_entry()
        {
            return conclusion;
        }
        let (conclusion, unfinished) = match &self.walk.open {
            Some(open) => match self.identify(open) {
                Ok(round) => (self.stuck(round), Some(round)),
                Err(conclusion) => (conclusion, None),
            },
            None => (self.at_the_end(answer), None),
        };
        let rounds: Vec<_> = self.walk.rounds.iter().chain(unfinished).collect();
        let goes_wrong = matches!(conclusion, Conclusion::Wrong(_));
        // What goes wrong later may yet turn up an earlier cause.
        let is_settled = goes_wrong || self.ending != Ending::Running;
        self.audit(&rounds, goes_wrong).filter(|_| is_settled).map_or(conclusion, Into::into)
    }

    pub fn stopped(&self, obstacle: Obstacle) -> Conclusion<'a> {
        Conclusion::Stopped(self.walk.rounds.last().map(|round| round.turn), obstacle)
    }

    /// A finding between two rounds. It is placed in the function that calls itself, if one does.
    pub fn at_choice(
        &self,
        turn: &'a Turn,
        fault: Fault<'a>,
        yours: &ObservedGrid<'a>,
    ) -> Finding<'a> {
        let function = self.recursive_function();
        Finding { turn, fault, yours: Some(*yours), function, lines: BTreeSet::new() }
    }

    fn recursive_function(&self) -> Option<&'a str> {
        self.timeline.iter().find_map(|moment| {
            let calls = &moment.snapshot.ran;
            let is_again =
                |&at: &usize| calls[..at].iter().any(|it| it.function == calls[at].function);
            (0..calls.len()).find(is_again).map(|at| calls[at].function.as_str())
        })
    }

    fn endless_repetition(&self) -> Option<Finding<'a>> {
        let rounds = &self.walk.rounds;
        let is_endless =
            |it: &&Round<'_>| rounds.iter().filter(|other| other.turn.is(it.turn)).count() > 16;
        let round = rounds.iter().find(is_endless)?;
        let parent = self.walk.parent(round.turn)?;
        let yours = self.timeline[round.times[0]].in_use(self.walk.lead)?;
        Some(self.at_choice(parent.turn, Fault::Repeated { next: round.turn }, &yours))
    }

    /// Whether the variable that is changed most ever holds the board. If not, its nearest value.
    fn wrong_entry(&self) -> Option<Conclusion<'a>> {
        let views =
            || self.timeline.iter().flat_map(|at| at.all(self.walk.lead).map(move |it| (at, it)));
        let mut changes = HashMap::new();
        for (at, view) in views().filter(|(at, view)| view.changed_at == at.time) {
            let (count, latest) = changes.entry(view.name()).or_insert((0, 0));
            (*count, *latest) = (*count + 1, at.time);
        }
        let turn = &self.turns[0];
        let busiest = views().map(|it| it.1.name()).max_by_key(|name| changes.get(name));
        let values = views().filter(|it| Some(it.1.name()) == busiest);
        let Some((moment, nearest)) = values.min_by_key(|it| it.1.errors(turn.grid(0)).len())
        else {
            return Some(Conclusion::NoGrid);
        };
        let function = moment.snapshot.site().map(|site| site.function.as_str());
        let yours = Some(moment.observe(*nearest));
        let finding =
            Finding { turn, fault: Fault::Entry, yours, function, lines: BTreeSet::new() };
        (!nearest.places().fit(turn.grid(0))).then(|| finding.into())
    }

    /// Every round was right. The question that is left is whether a best game was among them.
    fn at_the_end(&self, answer: Option<i64>) -> Conclusion<'a> {
        if self.ending.is_early() {
            return self.stopped(Obstacle::Limit);
        }
        let score = |turn: &Turn| i64::from(turn.node.score());
        let highest = self.turns.iter().map(score).max();
        let games = self.turns.iter().filter(|&turn| Some(score(turn)) == highest).map(|best| {
            let mut game = self.turns.iter().filter(|turn| best.eaten.starts_with(&turn.eaten));
            (best, game.find(|turn| !self.walk.has_played(turn)))
        });
        // Any one best game will do, so take the one that got furthest.
        let furthest =
            games.max_by_key(|(_, missed)| missed.map_or(usize::MAX, |it| it.eaten.len()));
        let Some((best, Some(next))) = furthest else {
            return if self.ending == Ending::Finished {
                Conclusion::AllTrue
            } else {
                self.stopped(Obstacle::Breakdown)
            };
        };
        let Some(parent) = self.walk.parent(next) else { return Conclusion::NoGrid };

        let plays_every_round = self.walk.rounds.iter().any(|round| !round.turn.needs_round());
        let needs_round = next.needs_round() || (plays_every_round && next.last_step() > 0);
        let played = self.walk.rounds.iter().map(|round| score(round.turn)).max();
        if !needs_round && answer.is_some() && answer != played {
            return self.stopped(Obstacle::LastBiteUnseen);
        }
        let fault = Fault::NeverTried { next, best };
        Finding { turn: parent.turn, fault, yours: None, function: None, lines: BTreeSet::new() }
            .into()
    }
}
