//! Boards of 32 numbers in any layout.

use std::cmp::Ordering;
use std::io::BufRead;

use super::error::{Cause, ReadError};
use super::numbers::{Number, School, counts_evenly};
use super::scanner::Scanner;
use crate::model::Board;

/// The most numbers that may stand between two rows, such as a row's index.
pub(super) const MOST_BETWEEN_ROWS: usize = 3;

impl<R: BufRead> Scanner<R> {
    /// The board that starts with the next number, and how many numbers it spans.
    ///
    /// `before` is the number that was skipped last.
    pub(super) fn board_of_numbers(
        &mut self,
        before: Option<Number>,
    ) -> Result<Option<(Board, usize)>, ReadError> {
        let mut layouts = 0..=MOST_BETWEEN_ROWS;
        let found = layouts.find_map(|between| Some((self.board_at(0, between)?, between)));
        let Some((board, between)) = found else { return Ok(None) };
        let span = 32 + 3 * between;
        let line = self.numbers[0].place.0;
        // A label's two numbers and fifteen cells make a board too, one time in sixteen.
        let (first, last) = (self.numbers[1], self.numbers[span - 1]);
        if !first.gap.is_like(last.gap) || self.has_board_of_rows_before(last.place) {
            return Ok(None);
        }
        match self.against_later_starts(span) {
            Ordering::Less => Ok(None),
            Ordering::Equal => Err(Cause::UnclearStart.on(line)),
            _ if self.may_be_direction_first(before, span) => Err(Cause::DirectionFirst.on(line)),
            Ordering::Greater => Ok(Some((board, span))),
        }
    }

    /// Cells with the direction first, shifted by one number, make another sound board. They
    /// show by a number at either end that is written as if it belonged to them.
    fn may_be_direction_first(&mut self, before: Option<Number>, span: usize) -> bool {
        let [first, _, fish, direction] = [0, 1, 2, 3].map(|index| self.numbers[index]);
        let leans_back =
            fish.gap < direction.gap || (fish.gap == direction.gap && fish.gap.has_words);
        let follows_a_code = before.is_some_and(|before| (1..=8).contains(&before.value));
        let next = self.number(span);
        leans_back
            && ((follows_a_code && first.gap == fish.gap)
                || next.is_some_and(|next| (next.value, next.gap) == (first.value, fish.gap)))
    }

    /// The board from the number at `start`, with `between` numbers that only count between rows.
    fn board_at(&mut self, start: usize, between: usize) -> Option<Board> {
        let mut values = [0; 32];
        let mut school = School::default();
        for (index, value) in values.iter_mut().enumerate() {
            *value = self.number(start + index + index / 8 * between)?.value;
            // Giving up at once, it never waits for input that could not help.
            if !(if index % 2 == 0 { school.admit(*value) } else { (1..=8).contains(value) }) {
                return None;
            }
        }
        let only_counts = (1..=between).all(|back| {
            let lane = [1, 2, 3].map(|row| self.numbers[start + row * (8 + between) - back].value);
            counts_evenly(&lane, 1) && lane[1].wrapping_sub(lane[0]) <= 1
        });
        Board::from_numbers(&values).ok().filter(|_| only_counts)
    }

    /// Whether the next number is a better start than any later cell that also starts a board.
    fn against_later_starts(&mut self, span: usize) -> Ordering {
        let Some(next) = self.number(span) else { return Ordering::Greater };
        let rivals: Vec<_> =
            (2..span).step_by(2).filter(|&at| self.board_at(at, 0).is_some()).collect();
        let gap = |index: usize| self.numbers[index].gap;
        let against = |start: usize| {
            // Better is the reading whose cells are written alike, then the one set apart by lines.
            let fits = |cell: usize| gap(cell + 1) == gap(span - 1);
            fits(0).cmp(&fits(span)).then(next.gap.line_ends.cmp(&gap(start).line_ends))
        };
        let worst = rivals.iter().copied().map(against).min().unwrap_or(Ordering::Greater);
        // Boards back to back are not set apart, but only from the true start does the next follow.
        let is_followed = worst.is_eq()
            && self.board_at(span, 0).is_some()
            && rivals.into_iter().all(|start| self.board_at(span + start, 0).is_none());
        if is_followed { Ordering::Greater } else { worst }
    }
}
