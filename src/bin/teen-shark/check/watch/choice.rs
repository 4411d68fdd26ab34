//! The bite before a round that did not end: which one it was, and whether it was sound.

use teen_shark::{Cell, FishId, Grid};

use super::accessor::Meaning;
use super::compare::Comparison;
use super::finding::{Conclusion, Fault, Leftover, Obstacle};
use super::timeline::{Facet, Moment, ObservedGrid, View};
use super::truth::Turn;
use super::walk::{Open, Round, Start};

fn marks_as_eaten(view: &View<'_>, id: FishId, cell: Cell) -> bool {
    match view.accessor().meaning {
        Meaning::Life(alive) => view.values[view.slot(id, cell)] != Some(alive),
        Meaning::Direction { .. } => view.code(id, cell).is_none_or(|code| code < 1),
        _ => view.places().cells(id).is_empty(),
    }
}

fn marked_as_eaten(view: &View<'_>, grid: &Grid) -> Vec<FishId> {
    grid.fish()
        .filter(|&(cell, fish)| marks_as_eaten(view, fish.id, cell))
        .map(|it| it.1.id)
        .collect()
}

impl<'a> Comparison<'a> {
    /// The round that `open` is, if it began from the grid of a legal bite.
    pub fn identify<'o>(&self, open: &'o Open<'a>) -> Result<&'o Round<'a>, Conclusion<'a>> {
        let Open { start, candidates } = open;
        if self.walk.rounds.is_empty() {
            return Ok(&candidates[0]);
        }
        // A turn that was right once and is not now was begun from something else.
        let fresh: Vec<_> = candidates.iter().filter(|it| !self.walk.has_played(it.turn)).collect();
        let parent = self.parent_of(*start, fresh.first().copied());
        let (turn, end) = (parent.turn, parent.turn.end());
        let kinds = self.marker_kinds();
        let markers = self.markers(&kinds, *start);
        let misplaced = start.from.errors(end);
        let (mut eaten, moved): (Vec<_>, Vec<_>) =
            misplaced.into_iter().partition(|&id| start.from.places().cells(id).is_empty());
        eaten.extend(
            markers.iter().filter(|_| moved.is_empty()).flat_map(|it| marked_as_eaten(it, end)),
        );
        eaten.sort();
        eaten.dedup();

        let bitten =
            candidates.iter().find(|it| it.turn.is_child_of(turn) && eaten == [it.turn.prey()]);
        let is_whole = |moment: &Moment<'a>| {
            moment.in_use(self.walk.lead).is_some_and(|ObservedGrid { fish: from, .. }| {
                let markers = || self.markers(&kinds, Start { time: moment.time + 1, from });
                from.places().fit(end)
                    && markers().iter().all(|it| marked_as_eaten(it, end).is_empty())
            })
        };
        // Once the grid has been put back, the earlier branch is not to blame.
        let since = self.walk.rounds.last().map_or(0, Round::latest);
        let is_put_back = self.timeline[since..start.time].iter().any(is_whole);
        let branch = self.branch_since(parent, start.time).filter(|_| !is_put_back);
        let mut bites = self.turns.iter().filter(|it| it.is_child_of(turn));
        let fault = match (bitten, &eaten[..], branch) {
            (Some(round), ..) => return Ok(round),
            (_, [], _) if markers.is_empty() && fresh.len() == 1 => return Ok(fresh[0]),
            (_, [], _) if markers.is_empty() && moved.is_empty() => {
                return Err(self.stopped(Obstacle::HiddenBite));
            }
            (_, [], _) if moved.is_empty() => Fault::NoBite,
            (_, &[prey], _) if moved.is_empty() && branch.is_none_or(|it| it.prey() != prey) => {
                Fault::NotAhead { prey }
            }
            (.., Some(branch)) => {
                let leftover = markers.iter().find_map(|now| self.leftover(now, parent, branch));
                Fault::NotPutBack { branch, leftover: leftover.map(Box::new) }
            }
            _ if !moved.is_empty()
                && start.from.errors(turn.grid(0)).iter().all(|id| eaten.contains(id)) =>
            {
                Fault::RoundLost
            }
            _ => Fault::Bite { next: bites.rfind(|it| eaten.contains(&it.prey())) },
        };
        Err(self.at_choice(turn, fault, &self.observed_at(*start)).into())
    }

    /// Whether any variable ever marks the first fish as eaten, and no other.
    pub fn has_entered(&self) -> bool {
        let (entry, mut views) = (&self.turns[0], self.timeline.iter().flat_map(|it| &it.views));
        views.any(|view| marked_as_eaten(view, entry.node.before().grid()) == [entry.prey()])
    }

    /// The last choice that was played out after `parent`, before `time`.
    pub fn branch_since(&self, parent: &Round<'a>, time: usize) -> Option<&'a Turn> {
        let earlier = self.walk.rounds.iter().filter(|round| round.latest() < time);
        earlier.map(|round| round.turn).rfind(|turn| turn.is_child_of(parent.turn))
    }

    fn observed_at(&self, start: Start<'a>) -> ObservedGrid<'a> {
        let moment = &self.timeline[start.time - 1];
        let is_in_sight = moment.all(self.walk.lead).any(|view| view.values == start.from.values);
        let directions = moment.observe(start.from).directions.filter(|_| is_in_sight);
        ObservedGrid { fish: start.from, directions }
    }

    /// The round that the program means to go on from. A grid that was not put back looks like the
    /// end of the last branch, so the depth of the recursion tells, where there is one.
    fn parent_of(&self, start: Start<'a>, fitting: Option<&Round<'a>>) -> &Round<'a> {
        let rounds = &self.walk.rounds;
        let functions = |time: usize| {
            self.timeline[time]
                .snapshot
                .calls()
                .iter()
                .map(|call| &call.function)
                .collect::<Vec<_>>()
        };
        let is_recursive =
            rounds.iter().any(|it| functions(it.latest()) != functions(rounds[0].latest()));
        let parent = if let Some(child) = fitting {
            self.walk.parent(child.turn)
        } else if is_recursive {
            rounds
                .iter()
                .rfind(|round| functions(round.latest()).len() < functions(start.time).len())
        } else {
            rounds.iter().rev().min_by_key(|round| start.from.errors(round.turn.end()).len())
        };
        parent.unwrap_or(&rounds[0])
    }

    /// The view in use at `time` of all those that are read like `like`.
    fn latest(&self, like: &View<'a>, time: usize) -> Option<View<'a>> {
        self.timeline[..=time].iter().rev().find_map(|moment| {
            let views = moment.views.iter().filter(|view| view.accessor() == like.accessor());
            views.max_by_key(|view| view.changed_at).copied()
        })
    }

    /// One view for each way in which the program shows eaten fish, as its first round tells.
    fn marker_kinds(&self) -> Vec<&View<'a>> {
        let Round { turn, times } = &self.walk.rounds[0];
        let (middle, end) = (times.len() / 2, times.len() - 1);
        let mut kinds: Vec<_> = self.timeline.iter().flat_map(|moment| &moment.views).collect();
        kinds.sort_by_key(|view| view.accessor());
        kinds.dedup_by_key(|view| view.accessor());
        kinds.retain(|kind| {
            [middle, end].into_iter().all(|step| {
                self.latest(kind, times[step]).is_some_and(|view| {
                    let has_prey = marks_as_eaten(&view, turn.prey(), Cell::ENTRY);
                    // A swap may be half done in the views that do not lead.
                    let is_sound = marked_as_eaten(&view, turn.grid(step)).len()
                        <= usize::from(view.facet != Facet::Flags);
                    is_sound && (has_prey || view.facet == Facet::Flags)
                })
            })
        });
        kinds
    }

    fn markers(&self, kinds: &[&View<'a>], start: Start<'a>) -> Vec<View<'a>> {
        let now = |kind: &&View<'a>| {
            if kind.facet == self.walk.lead {
                Some(start.from)
            } else {
                self.latest(kind, start.time - 1)
            }
        };
        kinds.iter().filter_map(now).collect()
    }

    /// A fish that `branch` ate, and that `now` still marks as eaten.
    fn leftover(&self, now: &View<'a>, parent: &Round<'a>, branch: &Turn) -> Option<Leftover<'a>> {
        let played = self.walk.rounds.iter().filter(|it| it.turn.eaten.starts_with(&branch.eaten));
        let slots = played.map(|round| round.turn.prey()).filter_map(|id| {
            let cell = parent.turn.end().cell_of(id)?;
            marks_as_eaten(now, id, cell).then(|| now.slot(id, cell))
        });
        let slot = slots.min().filter(|_| matches!(now.facet, Facet::Flags | Facet::Directions))?;
        Some(Leftover { slot, at_first_choice: self.latest(now, parent.latest())?, now: *now })
    }
}
