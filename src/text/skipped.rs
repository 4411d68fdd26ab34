//! What has been skipped since the last board, searched for a board that could not be read.

use std::array::from_fn;

use super::error::{Cause, ReadError};
use super::loose::MOST_BETWEEN_ROWS;
use super::numbers::{Number, School, counts_evenly};
use super::row::Row;

/// This many fish, each before a direction, do not come together by chance. The moves of a
/// game, written with their cells, reach twelve.
const NEARLY_ALL: usize = 14;
/// The most numbers for one cell, such as its row, column, fish and direction.
const WIDEST_CELL: usize = 6;
const KEPT: usize = 16 * WIDEST_CELL;

#[derive(Default)]
pub(super) struct Skipped {
    numbers: Vec<Number>,
    /// The latest rows that are in no board, if they stand close together.
    pub(super) rows: Vec<Row>,
}

impl Skipped {
    pub(super) fn clear(&mut self) {
        self.numbers.clear();
        self.rows.clear();
    }

    pub(super) fn last_number(&self) -> Option<Number> {
        self.numbers.last().copied()
    }

    pub(super) fn add_row(&mut self, row: Row) {
        if row.is_aside {
            return;
        }
        // The rows of a board may be double spaced.
        if self.rows.last().is_some_and(|last| row.line - last.line > 2) {
            self.rows.clear();
        }
        self.rows.push(row);
    }

    /// Whether the rows are too much like a board to pass for notes.
    pub(super) fn rows_are_a_damaged_board(&self) -> bool {
        let has_sound_row = self.rows.iter().any(|row| row.cells.is_ok());
        self.rows.iter().any(|row| row.is_firm)
            || self.rows.len() >= if has_sound_row { 2 } else { 4 }
    }

    /// Adds a number, and refuses if the numbers now hold a board or nearly one.
    pub(super) fn add_number(&mut self, number: Number) -> Result<(), ReadError> {
        if self.numbers.len() == 2 * KEPT {
            self.numbers.drain(..KEPT);
        }
        self.numbers.push(number);
        if self.numbers.len() < 2 * NEARLY_ALL {
            return Ok(());
        }
        let kept = &self.numbers[self.numbers.len().saturating_sub(KEPT)..];
        let values: Vec<_> = kept.iter().map(|number| number.value).collect();
        let find = |cause: Cause, lengths: &[usize], holds: fn(&[u8]) -> bool| {
            let mut starts = lengths.iter().filter_map(|&length| values.len().checked_sub(length));
            let start = starts.find(|&start| holds(&values[start..]));
            start.map_or(Ok(()), |start| Err(cause.on(kept[start].place.0)))
        };
        find(Cause::Apart, &[32], is_two_grids)?;
        find(Cause::Apart, &[48, 64, 80, KEPT], is_a_board_among_indexes)?;
        find(Cause::NearlyABoard, &[28, 29, 30, 31, 32, 33], is_nearly_a_board)?;
        let with_indexes: [_; MOST_BETWEEN_ROWS] = from_fn(|between| 32 + 3 * (between + 1));
        find(Cause::NearlyABoard, &with_indexes, is_nearly_a_board_of_indexed_rows)
    }

    /// Where a board with the direction first starts, if one ends among the `next` numbers.
    pub(super) fn direction_first(&self, next: impl Iterator<Item = Number>) -> Option<ReadError> {
        let numbers: Vec<_> = self.numbers.iter().copied().chain(next).collect();
        let board = numbers.windows(32).find(|board| {
            let lane = |first| board.iter().skip(first).step_by(2).map(|number| number.value);
            // Else a board that lacks its last number would pass, after a count.
            let is_tied = board[1].gap < board[2].gap || board[1].gap.has_words;
            is_tied && lane(0).all(|code| (1..=8).contains(&code)) && School::count(lane(1)) == 16
        })?;
        Some(Cause::DirectionFirst.on(board[0].place.0))
    }
}

/// Cells up to the end, where one number too few or too many may shift the earlier ones.
fn is_nearly_a_board(values: &[u8]) -> bool {
    let fish_at = |at: usize| (values[at + 1] <= 8).then_some(values[at]);
    let cells_below = |end: usize| (0..end.saturating_sub(1)).rev().step_by(2);
    School::count(values.iter().copied()) >= NEARLY_ALL
        && (0..values.len()).any(|split| {
            let late = cells_below(values.len()).take_while(|&at| at >= split);
            School::count(late.chain(cells_below(split)).filter_map(fish_at)) >= NEARLY_ALL
        })
}

fn is_nearly_a_board_of_indexed_rows(values: &[u8]) -> bool {
    let rows = values.chunks(8 + (values.len() - 32) / 3);
    let cells = rows.flat_map(|row| row[..8].chunks(2));
    School::count(cells.filter(|cell| cell[1] <= 8).map(|cell| cell[0])) >= NEARLY_ALL
}

fn is_all_fish(values: &[u8]) -> bool {
    School::count(values.iter().copied()) == 16 && !counts_evenly(values, 1)
}

fn is_all_codes(values: &[u8]) -> bool {
    values.iter().all(|&code| code <= 8)
}

fn is_two_grids(values: &[u8]) -> bool {
    let (one, other) = values.split_at(16);
    (is_all_fish(one) && is_all_codes(other)) || (is_all_codes(one) && is_all_fish(other))
}

/// Sixteen records of a fish, a code, and numbers that count cells, rows or columns.
fn is_a_board_among_indexes(values: &[u8]) -> bool {
    let width = values.len() / 16;
    let lanes = (0..width).map(|lane| from_fn(|cell| values[cell * width + lane]));
    let lanes: Vec<[u8; 16]> = lanes.filter(|lane| !counts_evenly(lane, 4)).collect();
    lanes.len() <= 2
        && lanes.iter().any(|lane| is_all_fish(lane))
        && lanes.iter().all(|lane| is_all_fish(lane) || is_all_codes(lane))
}
