//! Games as events.

use std::fmt;

use crate::model::{Bitten, Board, Cell, Direction, Fish, FishId, Grid};
use crate::rules::{IllegalMove, SharkMove, eat};

/// One thing that happens in a game, from [`replay`] or [`Game::last_turn`](crate::Game::last_turn).
///
/// `{}` tells it in one line, such as `the shark eats 7↘ at (0, 0), for a score of 7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "event", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Event {
    /// The shark eats.
    #[non_exhaustive]
    Bite {
        /// The cell and the fish.
        shark_move: SharkMove,
        /// The sum eaten in this replay or game, with this fish.
        score: u32,
        /// The grid afterwards.
        grid: Grid,
    },
    /// One fish moves.
    #[non_exhaustive]
    FishStep {
        /// The fish.
        id: FishId,
        /// The cell that it leaves.
        from: Cell,
        /// The cell that it enters.
        to: Cell,
        /// The way it faced before it turned.
        old_direction: Direction,
        /// The way it moves, and faces afterwards.
        new_direction: Direction,
        /// The fish that was in `to` and is now in `from`.
        displaced: Option<Fish>,
        /// The grid afterwards.
        grid: Grid,
    },
}

impl Event {
    /// The grid after the event.
    #[must_use]
    pub const fn grid(&self) -> &Grid {
        match self {
            Self::Bite { grid, .. } | Self::FishStep { grid, .. } => grid,
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Bite { shark_move, score, .. } => {
                write!(f, "the shark eats {shark_move}, for a score of {score}")
            }
            Self::FishStep { id, from, to, old_direction, new_direction, displaced, .. } => {
                write!(f, "{id}{old_direction} at {from} ")?;
                if new_direction != old_direction {
                    write!(f, "turns to {new_direction} and ")?;
                }
                match displaced {
                    Some(other) => write!(f, "swaps with {other} at {to}"),
                    None => write!(f, "moves to {to}"),
                }
            }
        }
    }
}

/// Plays `moves` from `board`, and lists each bite and the fish's steps after it.
///
/// The fish move after the last bite too. The moves need not finish the game.
///
/// # Errors
///
/// At the first move that is illegal.
///
/// ```
/// use teen_shark::{Board, Event, replay, solve};
///
/// let board = Board::SAMPLES[0];
///
/// let mut scores = Vec::new();
/// for event in replay(&board, solve(&board).moves())? {
///     if let Event::Bite { score, .. } = event {
///         scores.push(score);
///     }
/// }
/// assert_eq!(scores, [7, 22, 33]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn replay(board: &Board, moves: &[SharkMove]) -> Result<Vec<Event>, ReplayError> {
    let mut events = Vec::new();
    let (mut board, mut score) = (*board, 0);
    for (index, &shark_move) in moves.iter().enumerate() {
        let bitten = eat(&board, shark_move).map_err(|cause| ReplayError { index, cause })?;
        score += u32::from(shark_move.fish.id);
        board = tell_turn(shark_move, score, bitten, &mut events);
    }
    Ok(events)
}

/// Adds the bite that gave `bitten` and the fish's steps, and returns the position after them.
pub(crate) fn tell_turn(
    shark_move: SharkMove,
    score: u32,
    mut bitten: Bitten,
    events: &mut Vec<Event>,
) -> Board {
    events.push(Event::Bite { shark_move, score, grid: *bitten.grid() });
    for id in FishId::ALL {
        let stepped = bitten.step(id);
        events.extend(fish_step(id, bitten.grid(), stepped.grid()));
        bitten = stepped;
    }
    bitten.end_turn()
}

/// What the fish `id` did between two grids, unless it has been eaten.
fn fish_step(id: FishId, before: &Grid, after: &Grid) -> Option<Event> {
    let (from, to) = (before.cell_of(id)?, after.cell_of(id)?);
    Some(Event::FishStep {
        id,
        from,
        to,
        old_direction: before.fish_at(from)?.direction,
        new_direction: after.fish_at(to)?.direction,
        displaced: before.fish_at(to),
        grid: *after,
    })
}

/// An illegal move in a [`replay`] or in [`Game::from_moves`](crate::Game::from_moves). The
/// message counts moves from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {}: {cause}", index + 1)]
pub struct ReplayError {
    pub(crate) index: usize,
    pub(crate) cause: IllegalMove,
}

impl ReplayError {
    /// The index of the illegal move in the slice, from 0.
    #[must_use]
    pub const fn index(&self) -> usize {
        self.index
    }

    /// The move, and why it is illegal.
    #[must_use]
    pub const fn illegal_move(&self) -> IllegalMove {
        self.cause
    }
}
