//! Between two rounds. The program may copy, undo and bite in any order, so only the state from
//! which the fish next move is judged.

use teen_shark::{Cell, FishId, Grid};

use super::Rounds;
use super::history::{History, Played};
use super::round::Round;
use crate::check::watch::finding::{
    Blame, Conclusion, Fault, Finding, Leftover, Observed, Obstacle,
};
use crate::check::watch::places::Places;
use crate::check::watch::reading::{Reading, Value};
use crate::check::watch::store::{State, Store};
use crate::check::watch::truth::Turn;

/// The first round has no empty cell, so a later one may take this many steps on unknown lines.
const MOST_UNSEEN_STEPS: usize = 4;

#[derive(Default)]
pub struct Choice<'a> {
    edits: Vec<&'a Store>,
    /// The turns whose end has been seen again, whole.
    put_back: Vec<&'a Turn>,
    /// The last legal bite that some variable has shown.
    bite: Option<(&'a Turn, &'a Store)>,
}

impl<'a> Choice<'a> {
    /// The next round, if `store` begins it.
    pub fn take(
        &mut self,
        store: &'a Store,
        history: &mut History<'a>,
    ) -> Result<Option<Rounds<'a>>, Conclusion> {
        if !begins_round(store, history) {
            self.note(store, history);
            return Ok(None);
        }
        let start = &store.before;
        // A round may be played again for each choice after it, but not further down the recursion.
        let is_above = |turn: &Turn| {
            history.played.iter().any(|it| it.turn.is(turn) && it.level < store.level)
        };
        let turns = || history.reachable().filter(|turn| turn.last_step() > 0 && !is_above(turn));
        let is_excused = !history.is_move_line(store);
        let agreeing: Vec<_> =
            turns().filter(|turn| agrees(start, turn, is_excused, history)).collect();
        if let [turn, ..] = agreeing[..] {
            let rounds = agreeing.iter().map(|turn| Round::new(turn, 0, store)).collect();
            self.check_doubles(start, turn, history);
            self.check_table(start, turn, history);
            return Ok(Some(Rounds::new(rounds, None)));
        }
        // What looks wrong may be harmless, so a round that then goes rightly clears it.
        let fitting = turns().flat_map(|turn| {
            let steps = 0..turn.last_step().min(MOST_UNSEEN_STEPS);
            steps
                .filter(|&step| start.lead.fits(turn.grid(step)))
                .map(move |step| (turn, step))
                .take(1)
        });
        let fitting: Vec<_> = fitting.collect();
        let is_under_way =
            fitting.iter().any(|&(turn, step)| step > 0 && !history.has_played(turn));
        let doubt = (!is_under_way).then(|| self.diagnosis(store, history));
        let rounds: Vec<_> =
            fitting.into_iter().map(|(turn, step)| Round::new(turn, step, store)).collect();
        match doubt {
            Some(doubt) if rounds.is_empty() => Err(doubt),
            doubt => Ok(Some(Rounds::new(rounds, doubt))),
        }
    }

    fn note(&mut self, store: &'a Store, history: &mut History<'a>) {
        self.edits.extend(Some(store).filter(|store| store.is_edit()));
        for state in [&store.before, &store.after] {
            let is_whole = |it: &&Played<'_>| {
                is_true(state, it.turn.end(), history)
                    && state.misdirected(it.turn.end()).is_empty()
            };
            self.put_back.extend(history.played.iter().filter(is_whole).map(|played| played.turn));
        }
        let is_bitten = |turn: &&Turn| {
            store.is_edit()
                && store.after.lead.fits(turn.grid(0))
                && history.gone(&store.after, turn.node.before().grid()) == [turn.prey()]
                && history.gone(&store.before, turn.node.before().grid()).is_empty()
        };
        let bitten = history.reachable().find(is_bitten);
        if let Some(turn) = bitten {
            self.bite = Some((turn, store));
            history.bitten.push(turn);
        }
    }

    /// A fish that is in a second cell when a round begins is a suspicion, as it is after a step.
    fn check_doubles(&self, start: &State, turn: &Turn, history: &mut History<'a>) {
        let is_doubled = start.lead.places().torn(turn.grid(0)) > 0;
        if let Some(parent) = history.parent_of(turn).filter(|_| is_doubled) {
            let finding = self.after_bite(start, parent, Some(turn), history);
            history.suspicion.is_doubled_at_a_choice(finding);
        }
    }

    /// A table that is wrong when a round begins is a suspicion, as it is after a step.
    fn check_table(&self, start: &State, turn: &Turn, history: &mut History<'a>) {
        let Some(table) = start.table() else { return };
        let mut wrong = table.errors(turn.grid(0));
        wrong.retain(|id| !turn.step(1).fish().contains(id));
        let Some(parent) = history.parent_of(turn).filter(|_| !wrong.is_empty()) else { return };
        let finding = self.after_bite(start, parent, Some(turn), history);
        let finding = finding.showing(Observed::of(table, start, turn.grid(0)));
        history.suspicion.table_is_wrong_at_a_choice(finding.only(&wrong));
    }

    /// Why the state before `store` is not that of any legal bite.
    fn diagnosis(&self, store: &Store, history: &History<'a>) -> Conclusion {
        let start = &store.before;
        let parent = parent_at(store, history);
        let (turn, end) = (parent.turn, parent.turn.end());
        let gone = history.gone(start, end);
        let is_in_place = start.lead.places().moved_from(end).iter().all(|id| gone.contains(id));
        let mut bites = history.run.turns.iter().filter(|it| it.is_child_of(turn));
        let next = bites.rfind(|it| gone.contains(&it.prey()) && !history.has_played(it));
        let is_left_over = |id| {
            history
                .played
                .iter()
                .any(|it| it.turn.prey() == id && it.turn.eaten.starts_with(&turn.eaten))
        };

        let finding = |fault| {
            Finding::new(fault, &turn.eaten, [end; 2], start).blaming(history.run.in_search())
        };
        match gone[..] {
            [] if is_in_place && start.misdirected(end).is_empty() => {
                self.without_a_bite(start, turn, history)
            }
            [prey] if is_in_place && next.is_none() && !is_left_over(prey) => {
                finding(Fault::NotAhead(prey))
                    .blaming(self.last_edit_of(start, end.cell_of(prey), history))
                    .into()
            }
            _ if !is_in_place
                && start
                    .lead
                    .errors(turn.grid(0))
                    .iter()
                    .all(|&id| start.lead.places().cells(id).is_empty() || gone.contains(&id)) =>
            {
                let lost = Finding::new(Fault::RoundLost, &turn.eaten, [turn.grid(0), end], start);
                lost.blaming(history.run.in_search()).into()
            }
            _ => self.after_bite(start, parent, next, history).into(),
        }
    }

    /// The fish move again from the grid that `turn` left.
    fn without_a_bite(&self, start: &State, turn: &Turn, history: &History<'a>) -> Conclusion {
        if history.markers(start).next().is_none() {
            return history.stopped(Obstacle::HiddenBite);
        }
        let finding = |fault, right| {
            Finding::new(fault, &turn.eaten, [turn.end(), right], start)
                .blaming(history.run.in_search())
        };
        if let Some((next, bite)) = self.bite.filter(|(next, _)| next.is_child_of(turn)) {
            let bitten = bite.after.lead.names.variable.clone();
            if bitten != start.lead.names.variable {
                return finding(
                    Fault::StillThere { prey: next.prey(), bitten, moves: false },
                    next.grid(0),
                )
                .into();
            }
        }
        let mut marked = Cell::ALL
            .into_iter()
            .filter(|cell| Some(start.lead.values[cell.index()]) == history.shark_mark());
        match (marked.next(), marked.next()) {
            (Some(cell), None) if cell != turn.shark() => {
                let finding = finding(Fault::EmptyCell(cell), turn.end());
                finding.blaming(self.last_edit_of(start, Some(cell), history)).into()
            }
            _ => finding(Fault::NoBite, turn.end()).into(),
        }
    }

    /// A wrong grid after `parent`: the fault of an earlier branch, unless that was put back.
    fn after_bite(
        &self,
        start: &State,
        parent: Played<'a>,
        next: Option<&Turn>,
        history: &History<'a>,
    ) -> Finding {
        let turn = parent.turn;
        let right = next.map_or(turn.end(), |next| next.grid(0));
        let branch = history.played.iter().rfind(|it| it.turn.is_child_of(turn));
        // A wrong bite may take any fish away, but only undoing sets the last prey down somewhere.
        let is_set_down_wrongly = |prey: FishId| {
            let is_wrong = start.readings().any(|reading| reading.errors(right).contains(&prey));
            let places = start.readings().filter(|it| it.facet.is_of_places()).map(Reading::places);
            let mut strays = places.flat_map(|it| it.arrivals_since(&Places::of(turn.end())));
            is_wrong && strays.any(|id| !turn.eaten.contains(&id))
        };
        let is_put_back = |branch: &Played<'_>| {
            self.put_back.iter().any(|it| it.is(turn)) && !is_set_down_wrongly(branch.turn.prey())
        };
        let finding = match branch.filter(|branch| !is_put_back(branch)) {
            Some(branch) => {
                let deepest =
                    history.played.iter().rfind(|it| it.turn.eaten.starts_with(&branch.turn.eaten));
                let leftover = leftover(parent.end, start, right);
                let fault = Fault::NotPutBack { branch: branch.turn.prey(), leftover };
                Finding::new(
                    fault,
                    &turn.eaten,
                    [deepest.unwrap_or(branch).turn.end(), right],
                    start,
                )
            }
            None => Finding::new(
                Fault::Bite(next.map(Turn::prey)),
                &turn.eaten,
                [turn.end(), right],
                start,
            ),
        };
        finding.blaming(history.run.in_search())
    }

    /// The store that gave `cell` of the grid the value that it has in `start`.
    fn last_edit_of(&self, start: &State, cell: Option<Cell>, history: &History<'a>) -> Blame {
        let value = |state: &State| {
            cell.filter(|_| state.lead.facet.is_by_cell()).map(|it| state.lead.values[it.index()])
        };
        let wrote = |store: &&&Store| {
            value(&store.after) == value(start) && value(&store.before) != value(start)
        };
        match self.edits.iter().rfind(wrote).filter(|store| !store.is_copy) {
            Some(store) => Blame::of([&store.site].into_iter()),
            None => history.run.in_search(),
        }
    }
}

fn begins_round(store: &Store, history: &History<'_>) -> bool {
    let is_beside_a_move_line = store.site.decider().is_some_and(|call| {
        Some(call.function.as_str()) != history.run.search
            && history.move_lines.iter().any(|line| line.function == call.function)
    });
    // On a line that is new, only the first step of a legal bite shows it.
    let is_first_step = |turn: &Turn| {
        turn.last_step() > 0
            && !history.has_played(turn)
            && store.before.lead.fits(turn.grid(0))
            && store.before.lead.marks_as_eaten(turn.prey(), turn.shark())
            && store.after.lead.places().moved_from(turn.grid(0)).contains(&turn.step(1).id)
    };
    store.is_edit() && history.is_move_line(store)
        || store.moves_a_fish && is_beside_a_move_line
        || store.changes_places() && !store.is_copy && history.reachable().any(is_first_step)
}

/// Whether every fish of `grid` is in its cell, and is not called eaten.
fn is_true(state: &State, grid: &Grid, history: &History<'_>) -> bool {
    state.lead.fits(grid) && history.gone(state, grid).is_empty()
}

/// Whether `start` is the state after the bite of `turn`. If the first fish `is_excused`, its
/// step may have begun on a line that was not known.
fn agrees(start: &State, turn: &Turn, is_excused: bool, history: &History<'_>) -> bool {
    let (grid, first) = (turn.grid(0), turn.step(1));
    let is_excused =
        |id: &FishId| (is_excused || first.displaced.is_none()) && first.fish().contains(id);
    let mut markers = history.markers(start).peekable();
    start.lead.fits(grid)
        && history.gone(start, grid).iter().all(is_excused)
        && start.misdirected(grid).iter().all(is_excused)
        && (markers.peek().is_none()
            || markers.any(|it| it.marks_as_eaten(turn.prey(), turn.shark())))
}

/// The round that the program means to go on from. A grid that was not put back looks like the end
/// of the last branch, so the depth of the recursion tells, where there is one.
fn parent_at<'a>(store: &Store, history: &History<'a>) -> Played<'a> {
    let played = history.played.iter().rev();
    let above = played.clone().find(|played| played.level < store.level);
    let nearest = || played.min_by_key(|played| store.before.lead.errors(played.turn.end()).len());
    *above.or_else(nearest).expect("a choice follows a round")
}

/// Where the places are right, an entry about a fish of `right` that was right at the `first` choice.
fn leftover(first: &State, now: &State, right: &Grid) -> Option<Leftover> {
    let changed = |(was, is): (&Reading, &Reading)| {
        let (cell, fish) = right
            .fish()
            .find(|&(cell, fish)| was.is_true_of(cell, fish) && !is.is_true_of(cell, fish))?;
        let slot = is.slot(fish.id, cell);
        let [was, value] = [was, is].map(|reading| reading.values[slot]);
        (!is.facet.is_of_places() && value != Value::Unread).then(|| Leftover {
            entry: is.names.entries[slot].clone(),
            was,
            is: value,
        })
    };
    let earlier = |is: &'_ Reading| first.others.iter().find(|was| was.way == is.way);
    now.others.iter().filter(|_| now.lead.fits(right)).find_map(|is| changed((earlier(is)?, is)))
}
