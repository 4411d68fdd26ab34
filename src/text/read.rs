//! From rows and numbers to a stream of boards.

use std::io::BufRead;
use std::iter::{self, FusedIterator};
use std::str::FromStr;

use super::error::{Cause, ReadError, ReadErrorKind};
use super::numbers::Place;
use super::row::Row;
use super::scanner::Scanner;
use super::skipped::Skipped;
use crate::model::Board;

/// Reads any number of boards in constant memory, and ends after the first error.
///
/// # Format
///
/// - A board is 32 numbers: for each cell a fish, then its direction code. Mid-game, an empty
///   cell is `. .` and the shark is `S` and its code.
/// - Four rows of eight that make a sound board are one, whatever stands between them. So are a
///   fresh board's 32 numbers in any other layout, such as JSON, HTML or one a line.
/// - Other text is skipped, unless it is a damaged board, or one whose order is in doubt, as with
///   the direction first. That is an error with its line.
/// - The text is UTF-8 or UTF-16, though labels may be in a legacy encoding such as CP949. A line
///   has at most 64 KiB.
///
/// Evenly spaced rows give their board at once; other layouts wait for the next number or the
/// end. Text with no board yields nothing.
///
/// ```
/// use teen_shark::{ReadErrorKind, read_boards, solve};
///
/// let text = "sample = [[7, 6, 2, 3, 15, 6, 9, 8],
///                       [3, 1, 1, 8, 14, 7, 10, 1],
///                       [6, 1, 13, 6, 4, 3, 11, 4],
///                       [16, 1, 8, 7, 5, 2, 12, 2]]
///             answer: 33
///             16 7 1 4 4 3 12 9";
///
/// let mut boards = read_boards(text.as_bytes());
/// assert_eq!(solve(&boards.next().unwrap()?).score(), 33);
/// let error = boards.next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "line 6: direction 9 is outside 1 to 8");
/// assert_eq!(error.kind(), ReadErrorKind::OutOfRange);
/// assert!(boards.next().is_none());
/// # Ok::<(), teen_shark::ReadError>(())
/// ```
pub fn read_boards<R: BufRead>(reader: R) -> impl FusedIterator<Item = Result<Board, ReadError>> {
    let mut reader = Some(Reader::new(reader));
    iter::from_fn(move || {
        let next = reader.as_mut()?.next_board().transpose();
        if !matches!(next, Some(Ok(_))) {
            reader = None;
        }
        Some(next?.map(|(_, board)| board))
    })
    .fuse()
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text.as_bytes());
        let (_, board) = reader.next_board()?.ok_or(ReadError::NO_BOARD)?;
        match reader.next_board()? {
            None => Ok(board),
            Some((line, _)) => Err(Cause::SecondBoard.on(line)),
        }
    }
}

/// A board, and the line that it starts on.
type Found = Result<Option<(u64, Board)>, ReadError>;

struct Reader<R> {
    text: Scanner<R>,
    skipped: Skipped,
}

impl<R: BufRead> Reader<R> {
    fn new(reader: R) -> Self {
        Self { text: Scanner::new(reader), skipped: Skipped::default() }
    }

    fn next_board(&mut self) -> Found {
        self.skipped.clear();
        loop {
            let row = self.text.rows.front().map(Row::start);
            let number = self.text.numbers.front().map(|number| number.place);
            let found = match (row, number) {
                (None, None) if self.text.has_ended() => {
                    return self.text.error.take().map_or(Ok(None), Err);
                }
                (None, None) => self.text.read_afresh(),
                (Some(row), _) if number.is_none_or(|number| row <= number) => self.at_row()?,
                _ => self.at_number()?,
            };
            if found.is_some() {
                return Ok(found);
            }
            self.judge_skipped_rows()?;
        }
    }

    fn at_row(&mut self) -> Found {
        let Some((board, own)) = self.text.board_of_rows() else {
            self.text.rows.pop_front().into_iter().for_each(|row| self.skipped.add_row(row));
            return Ok(None);
        };
        let spans = own.map(|index| self.text.rows[index].start()..self.text.rows[index].end());
        self.text.rows.drain(..=own[3]);
        self.skipped.clear();
        for span in &spans {
            // Another board may stand between the rows.
            while self.is_number_before(span.start) {
                self.skip_number()?;
            }
            while self.is_number_before(span.end) {
                self.text.numbers.pop_front();
            }
        }
        Ok(Some((spans[0].start.0, board)))
    }

    fn at_number(&mut self) -> Found {
        let Some((board, span)) = self.text.board_of_numbers(self.skipped.last_number())? else {
            // Eight bare numbers are a row: no board starts within them.
            if self.skipped.rows.last().is_some_and(|row| row.is_firm && row.width == 8) {
                return Err(self.text.fault_of(&self.skipped.rows));
            }
            return self.skip_number().map(|()| None);
        };
        let (first, last) = (self.text.numbers[0].place, self.text.numbers[span - 1].place);
        self.text.numbers.drain(..span);
        while self.text.rows.front().is_some_and(|row| row.start() <= last) {
            self.text.rows.pop_front();
        }
        Ok(Some((first.0, board)))
    }

    fn is_number_before(&self, place: Place) -> bool {
        self.text.numbers.front().is_some_and(|number| number.place < place)
    }

    fn skip_number(&mut self) -> Result<(), ReadError> {
        let Some(number) = self.text.numbers.pop_front() else { return Ok(()) };
        self.skipped.add_number(number).map_err(|error| {
            if error.kind() != ReadErrorKind::Incomplete {
                return error;
            }
            // Nearly a board is told before its end, and the rest may show what is wrong.
            let next = (0..4).map_while(|index| self.text.number(index));
            self.skipped.direction_first(next).unwrap_or_else(|| self.text.cut_short_or(error))
        })
    }

    /// Refuses rows that are meant as a board, once none of their numbers can start a loose one.
    fn judge_skipped_rows(&mut self) -> Result<(), ReadError> {
        let Some(last) = self.skipped.rows.last() else { return Ok(()) };
        // Loose numbers would overlook what is wrong with a row, such as the `x` of `6x`.
        let is_hopeless = last.is_firm && last.width == 8 && last.cells.is_err();
        let is_passed = is_hopeless || !self.is_number_before(last.end());
        if is_passed && self.skipped.rows_are_a_damaged_board() {
            return Err(self.text.fault_of(&self.skipped.rows));
        }
        Ok(())
    }
}
