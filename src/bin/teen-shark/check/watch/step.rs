//! The stores with which the program attempts one fish's step, and what they leave.

use teen_shark::{Cell, Direction, Event, FishId, Grid};

use super::compare::Comparison;
use super::finding::{Conclusion, Fault, Finding, Obstacle};
use super::snapshot::{Ending, Snapshot};
use super::timeline::{Facet, Moment, ObservedGrid, View};
use super::walk::Round;

/// A change of places or of directions.
#[derive(Clone, Copy)]
struct Store<'a> {
    snapshot: &'a Snapshot<'a>,
    grid: ObservedGrid<'a>,
    moves_fish: bool,
}

impl<'a> Store<'a> {
    fn function(&self) -> Option<&'a str> {
        Some(&self.snapshot.site()?.function)
    }

    /// The living fish whose cells are no longer those of `before`.
    fn touched(&self, before: &Grid) -> Vec<FishId> {
        let places = self.grid.fish.places();
        before
            .fish()
            .filter(|&(cell, fish)| places.cells(fish.id) != [cell])
            .map(|it| it.1.id)
            .collect()
    }
}

fn has_turned(grid: &ObservedGrid<'_>, before: &Grid) -> bool {
    grid.directions.is_some_and(|it| !it.errors(before).is_empty())
}

impl<'a> Comparison<'a> {
    /// Whether the round's next step could still come right, after the end of the recording.
    pub fn may_go_on(&self, round: &Round<'a>) -> bool {
        let (turn, step) = (round.turn, round.step());
        let (_, is_over) = self.attempt(round.latest(), turn.grid(step), turn.mover(step + 1));
        // No game is as deep as a runaway recursion.
        let depth = self.timeline.last().map_or(0, |moment| moment.snapshot.ran.len());
        // While the run goes on, it must also have made a store for each fish since.
        let later =
            self.timeline[round.latest() + 1..].iter().filter(|it| self.store(it, None).is_some());
        let is_over =
            is_over && (self.ending != Ending::Running || later.count() >= FishId::ALL.len());
        !is_over && depth <= 3 * FishId::ALL.len()
    }

    /// The round has not gone on from its last step.
    pub fn stuck(&self, round: &Round<'a>) -> Conclusion<'a> {
        let (turn, step) = (round.turn, round.step());
        let finding = self.wrong_step(round, step + 1);
        let is_idle = matches!(finding.fault, Fault::FishStep { is_idle: true, .. });
        if is_idle && !turn.needs_round() && self.ending == Ending::Finished {
            return self.stopped(Obstacle::LastBiteUnseen);
        }
        // Unless the shark was seen to enter, the run may have broken down while it built its grid.
        let is_broken = matches!(self.ending, Ending::Crashed | Ending::Stalled);
        if is_idle && is_broken && finding.lines.is_empty() && !self.has_entered() {
            return self.stopped(Obstacle::Breakdown);
        }
        finding.into()
    }

    pub fn wrong_step(&self, round: &Round<'a>, step: usize) -> Finding<'a> {
        let (turn, since) = (round.turn, round.times[step - 1]);
        let (before, mover) = (turn.grid(step - 1), turn.mover(step));
        let (mut stores, _) = self.attempt(since, before, mover);
        let is_isolated =
            stores.iter().any(|it| mover.is_some_and(|id| it.touched(before).contains(&id)));
        let is_idle = !self.walk.has_steps() && !self.has_any_move(since, before);
        let stepping = self.walk.sites.first().map(|site| site.function.as_str());
        // A bite that comes next is no part of this step, and nor is a store that takes back a turn.
        let is_foreign =
            |it: &Store<'a>| is_idle || stepping.is_some_and(|_| it.function() != stepping);
        stores.retain(|it| if it.moves_fish { is_isolated || !is_foreign(it) } else { true });
        if stores.iter().all(|it| !it.moves_fish) {
            stores.retain(|it| has_turned(&it.grid, before));
        }

        let unchanged = self.timeline[since..].iter().filter_map(|it| it.in_use(self.walk.lead));
        let unchanged =
            unchanged.take_while(|it| it.fish.places().fit(before) && !has_turned(it, before));
        let yours = stores.last().map(|it| it.grid).or(unchanged.last());
        let yours = yours.or(self.timeline[since].in_use(self.walk.lead));
        let is_only_removal = stores.last().is_some_and(|last| {
            let touched = last.touched(before);
            last.moves_fish
                && touched.iter().all(|&id| last.grid.fish.places().cells(id).is_empty())
        });
        let fault = if stepping.is_none() && !is_isolated && is_only_removal {
            Fault::Entry
        } else {
            Fault::FishStep { step, is_idle }
        };
        // Where a cell is wrong, the lines that only turn the fish are beside the point.
        if stores.iter().any(|it| it.moves_fish)
            && yours.is_some_and(|it| !it.fish.places().fit(turn.grid(step)))
        {
            stores.retain(|it| it.moves_fish);
        }
        let lines = stores.iter().filter_map(|it| Some(it.snapshot.site()?.line)).collect();
        let function = stores.last().and_then(Store::function).or(stepping);
        let finding = Finding { turn, fault, yours, function, lines };
        self.shark_mark_left(round, step, &finding).unwrap_or(finding)
    }

    fn has_any_move(&self, since: usize, before: &Grid) -> bool {
        let right = before.fish().map(|(cell, fish)| (fish.id, cell)).collect();
        let mut views = self.timeline[since..].iter().flat_map(|it| it.changed(self.walk.lead));
        views.any(|view| view.places().has_arrival_since(&right, before))
    }

    /// The store that `moment` shows, if it shows one. The first must spoil what was `right`.
    fn store(&self, moment: &Moment<'a>, right: Option<&Grid>) -> Option<Store<'a>> {
        let is_store = |view: &&View<'a>| {
            view.before().is_some_and(|before| match right {
                _ if view.is_put_to_new_use() => false,
                Some(right) if view.facet == Facet::Directions => {
                    before.errors(right).is_empty() && !view.errors(right).is_empty()
                }
                Some(right) => {
                    let has_arrival = view.places().has_arrival_since(&before.places(), right);
                    before.places().fit(right) && (has_arrival || !view.places().fit(right))
                }
                None => true,
            })
        };
        let moved = moment.changed(self.walk.lead).filter(is_store).last();
        let turned = moment.changed(Facet::Directions).filter(is_store).last();
        let grid = match moved {
            Some(&view) => moment.observe(view),
            None => ObservedGrid { directions: Some(*turned?), ..moment.in_use(self.walk.lead)? },
        };
        Some(Store { snapshot: moment.snapshot, grid, moves_fish: moved.is_some() })
    }

    /// The first stores that spoil the grid `before`, until the program goes on to another fish,
    /// and whether it was seen to.
    fn attempt(
        &self,
        since: usize,
        before: &Grid,
        mover: Option<FishId>,
    ) -> (Vec<Store<'a>>, bool) {
        let mut stores: Vec<Store<'a>> = Vec::new();
        for moment in &self.timeline[since + 1..] {
            let Some(next) = self.store(moment, stores.is_empty().then_some(before)) else {
                continue;
            };
            let goes_on = if let Some(last) =
                stores.last().filter(|_| stores.iter().any(|it| it.moves_fish))
            {
                let places = last.grid.fish.places();
                let has_all = before.fish().all(|(_, fish)| places.cells(fish.id).len() == 1);
                let is_whole = has_all && self.walk.lead == Facet::Grid;
                // The step may go on in a function that it calls, but not in a recursion.
                let is_same_call =
                    last.snapshot.calls().split_last().is_some_and(|(site, callers)| {
                        let inner = next.snapshot.calls().strip_prefix(callers).unwrap_or_default();
                        inner.iter().rposition(|call| call.function == site.function) == Some(0)
                    });
                let is_in_step = next.grid.directions.is_none_or(|view| {
                    let own = before.fish().filter(|it| last.touched(before).contains(&it.1.id));
                    let slots: Vec<_> = own.map(|(cell, fish)| view.slot(fish.id, cell)).collect();
                    view.changed_slots().any(|slot| slots.contains(&slot))
                });
                is_same_call
                    && (next.moves_fish || is_in_step)
                    && next.snapshot.ran > last.snapshot.ran
                    && !(is_whole && next.moves_fish)
            } else {
                // A line comes again for as long as the fish turns, and else for another fish.
                let errors = next.grid.directions.map(|it| it.errors(before)).unwrap_or_default();
                let is_turning = !next.moves_fish && errors.iter().all(|&id| Some(id) == mover);
                (is_turning && stores.len() < 2 * Direction::ALL.len())
                    || stores.iter().all(|it| it.snapshot.ran != next.snapshot.ran)
            };
            if !goes_on {
                return (stores, true);
            }
            stores.push(next);
        }
        (stores, false)
    }

    /// The fish has gone just where it would if the shark were also in the empty cell before it.
    fn shark_mark_left(
        &self,
        round: &Round<'a>,
        step: usize,
        finding: &Finding<'a>,
    ) -> Option<Finding<'a>> {
        let next = round.turn;
        let Event::FishStep { id, from, to, new_direction, displaced: None, .. } =
            next.events[step]
        else {
            return None;
        };
        let (yours, shark) = (finding.yours?.fish, next.node.shark_move().cell);
        let is_marked = |cell: Cell| yours.values[cell.index()] == yours.values[shark.index()];
        let ways = std::iter::successors(Some(new_direction), |way| Some(way.turned()));
        let instead = ways
            .take(8)
            .filter_map(|way| from.neighbor(way))
            .find(|&it| it != shark && it != to)?;
        let parent = self.walk.parent(next)?.turn;
        let was_sharks = parent.node.shark_move().cell == to;
        let is_left = yours.facet == Facet::Grid
            && was_sharks
            && is_marked(to)
            && yours.places().has(id, instead);
        let fault = Fault::SharkMarkLeft { next, cell: to, fish: id };
        let bitten = self.timeline[round.times[0]].in_use(Facet::Grid)?;
        (is_left && bitten.fish.values[to.index()] == yours.values[to.index()])
            .then(|| self.at_choice(parent, fault, &bitten))
    }
}
