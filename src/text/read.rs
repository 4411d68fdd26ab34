//! From rows and labels to a stream of boards.

use std::collections::VecDeque;
use std::io::BufRead;
use std::iter::{self, FusedIterator};
use std::str::FromStr;

use super::error::{Cause, ReadError};
use super::grammar::{Piece, read_line};
use super::lines::Lines;
use super::row::board_from;
use crate::model::Board;

/// Reads any number of boards in constant memory, and ends after the first error.
///
/// A board is yielded as soon as its fourth row has been read. Text with no
/// board yields nothing.
///
/// # Format
///
/// - A **row** is eight fields: a fish's number and its direction code for each
///   of four cells. Mid-game, an empty cell is `. .` and the shark is `S` and
///   its code. A **board** is four rows, or 32 fields in one.
/// - Spaces, `,`, `;`, `|`, brackets and quotes set fields apart. A line is cut
///   into parts at `=`, `:`, comment marks (`#`, `//`, `/*`, `*/`) and the
///   escapes `\n` and `\r`, so rows may stand in lists, strings and comments.
/// - A part must be a sound row if it has seven numbers or more, or has four
///   and fewer words than numbers, or is a whole line of two or more fields.
///   What only starts like a number, as `3.0` does, counts here and is an error.
/// - Other text is a **label**: a title, a count, an answer. Labels are skipped
///   between boards and are an error inside one. A comment after a row is fine.
/// - Blank lines may stand between rows, except where they show a board to be short.
/// - The text is UTF-8 or UTF-16, though labels may be in a legacy encoding such
///   as CP949. A line has at most 64 KiB.
///
/// ```
/// use teen_shark::{read_boards, solve};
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

struct Reader<R> {
    lines: Lines<R>,
    /// What is left of the last line read.
    pieces: VecDeque<Piece>,
    /// The error that follows those pieces.
    error: Option<ReadError>,
    at_end: bool,
}

impl<R: BufRead> Reader<R> {
    fn new(reader: R) -> Self {
        Self { lines: Lines::new(reader), pieces: VecDeque::new(), error: None, at_end: false }
    }

    fn next_piece(&mut self) -> Result<Option<Piece>, ReadError> {
        if self.pieces.is_empty() && self.error.is_none() && !self.at_end {
            match self.lines.next_line() {
                Ok(Some((number, line))) => {
                    let read = read_line(number, line, &mut self.pieces);
                    self.error = read.err().map(|cause| cause.on(number));
                }
                Ok(None) => self.at_end = true,
                Err(error) => self.error = Some(error),
            }
        }
        match self.pieces.pop_front() {
            None => self.error.take().map_or(Ok(None), Err),
            piece => Ok(piece),
        }
    }

    /// The next board and the line that it starts on.
    fn next_board(&mut self) -> Result<Option<(u64, Board)>, ReadError> {
        let first = loop {
            match self.next_piece()? {
                Some(Piece::Row(row)) => break row,
                Some(Piece::Label | Piece::Blank) => {}
                None => return Ok(None),
            }
        };
        let short = |rows| Cause::ShortBoard(rows).on(first.line);

        let mut rows = [first; 4];
        let mut blank_after = [false; 3];
        let mut count = 1;
        while count < 4 {
            match self.next_piece()? {
                Some(Piece::Row(row)) => (rows[count], count) = (row, count + 1),
                Some(Piece::Blank) => blank_after[count - 1] = true,
                Some(Piece::Label) | None => return Err(short(count)),
            }
        }

        // Unless the rows are double spaced, a blank line among them was either
        // a stray or the end of a short board. A fifth row right behind tells which.
        if blank_after != [true; 3]
            && let Some(gap) = blank_after.iter().position(|&blank| blank)
            && matches!(self.next_piece()?, Some(Piece::Row(_)))
        {
            return Err(short(gap + 1));
        }
        Ok(Some((first.line, board_from(&rows)?)))
    }
}
