//! From tokens to a stream of boards.

use std::iter::{self, FusedIterator};
use std::{io::BufRead, str::FromStr};

use super::error::{ReadError, ReadErrorKind as Kind};
use super::leftovers::{ends_in_damage, fault, fault_in_rows, is_bare_row, phrases};
use super::lines::Lines;
use super::search::REACH;
use super::tokens::{Token, Tokeniser};
use crate::model::Board;

/// Reads any number of boards in constant memory, and ends after the first error.
///
/// # Format
///
/// - A board is 32 numbers: for each cell a fish, then its direction code. Mid-game, an empty
///   cell is `. .` and the shark is `S` and its code.
/// - They may be in any layout, such as CSV, JSON, HTML, code or one a line, with labels between
///   the rows. A row that is commented out counts only where no live row takes its place.
/// - Other text is skipped, unless it is a damaged board, one whose order is in doubt, as with the
///   direction first, or a mid-game board in its serde form. That is an error with its line.
/// - The text is UTF-8 or UTF-16, though labels may be in a legacy encoding such as CP949. A line
///   has at most 64 KiB.
///
/// Evenly spaced rows give their board at once; other layouts wait for the next number or the
/// end. Text with no board yields nothing.
///
/// ```
/// let text = "[[7, 6, 2, 3, 15, 6, 9, 8], [3, 1, 1, 8, 14, 7, 10, 1],
///              [6, 1, 13, 6, 4, 3, 11, 4], [16, 1, 8, 7, 5, 2, 12, 2]] # answer: 33
///             16 7 1 4 4 3 12 9";
/// let mut boards = teen_shark::read_boards(text.as_bytes());
/// assert_eq!(teen_shark::solve(&boards.next().unwrap().unwrap()).score(), 33);
/// let error = boards.next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "line 3: direction 9 is outside 1 to 8");
/// ```
pub fn read_boards<R: BufRead>(reader: R) -> impl FusedIterator<Item = Result<Board, ReadError>> {
    let (mut reader, mut has_failed) = (Reader::new(reader), false);
    iter::from_fn(move || {
        let next = if has_failed { None } else { reader.next_board().transpose() }?;
        has_failed = next.is_err();
        Some(next.map(|(_, board)| board))
    })
    .fuse()
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text.as_bytes());
        let none = || Kind::NoBoard.on(None, "no board found: expected four rows of eight numbers");
        let (_, board) = reader.next_board()?.ok_or_else(none)?;
        let Some((line, _)) = reader.next_board()? else { return Ok(board) };
        Err(Kind::SecondBoard.on(line, "a second board, where only one is expected"))
    }
}

pub(super) struct Reader<R> {
    lines: Lines<R>,
    tokeniser: Tokeniser,
    /// Whole lines of tokens, read no further than the search has looked.
    pub(super) tokens: Vec<Token>,
    /// The first token that no board has taken.
    pub(super) leftovers: usize,
    /// The lines of the short path, in case it fails.
    plain: String,
    /// Why no more lines come: `Err` if they were cut short. What came before is used first.
    end: Option<Result<(), ReadError>>,
}

impl<R: BufRead> Reader<R> {
    fn new(reader: R) -> Self {
        let (lines, tokeniser) = (Lines::new(reader), Tokeniser::default());
        Self { lines, tokeniser, tokens: Vec::new(), leftovers: 0, plain: String::new(), end: None }
    }

    /// A board, and the line that it starts on.
    fn next_board(&mut self) -> Result<Option<(u64, Board)>, ReadError> {
        let (mut at, mut damage) = (self.leftovers, None);
        let (found, end) = loop {
            if damage.is_none() && self.leftovers > self.tokens.len() / 2 {
                at -= self.tokens.drain(..self.leftovers - 1).len();
                self.leftovers = 1;
            }
            if at == self.tokens.len() && self.end.is_none() {
                let Some(found) = self.read_on(4) else { continue };
                break (Some(found), at);
            } else if at == self.tokens.len() || at > self.leftovers + 2 * REACH {
                break (None, at);
            } else if let Some(reading) = self.board_at(at)? {
                break (Some((self.tokens[at].line, reading.board)), reading.rows[3] + 8);
            }
            at += 1;
            if damage.is_none() {
                self.leftovers = self.leftovers.max(at.saturating_sub(REACH));
                damage = ends_in_damage(&self.tokens[self.leftovers..at]);
                self.refuse_typed_rows(at - 1)?;
            }
        };
        let error = damage.map(|start| fault(&self.tokens[self.leftovers..at], start));
        if found.is_none() && error.as_ref().is_none_or(|it| it.kind == Kind::Incomplete) {
            // Prefer the read error: it is what cut the board short.
            self.end.replace(Ok(())).transpose()?;
        }
        self.leftovers = end;
        error.map_or(Ok(found), Err)
    }

    /// Someone who types four rows is told of a slip in them at once, not when the input ends.
    fn refuse_typed_rows(&self, start: usize) -> Result<(), ReadError> {
        let lines = phrases(&self.tokens[start..]).zip(self.tokens[start].line..).take(4);
        let rows = lines.take_while(|(it, line)| it.len() == 8 && it[0].line == *line);
        let size = 8 * rows.take_while(|(it, _)| is_bare_row(it)).count();
        let starts_phrase = start == 0 || self.tokens[start - 1].ends_phrase;
        let error = fault_in_rows(&self.tokens[start..start + size], 0).filter(|_| starts_phrase);
        error.filter(|error| error.kind != Kind::Incomplete).map_or(Ok(()), Err)
    }

    /// Reads on until there is a token `at`, and returns whether there is.
    pub(super) fn has(&mut self, at: usize) -> bool {
        while at >= self.tokens.len() && self.end.is_none() {
            self.read_on(0);
        }
        at < self.tokens.len()
    }

    /// Reads a line or more into tokens. But if `most_plain` plain rows come first and make a
    /// board, as in nearly all of a large file, that is returned with no token made.
    fn read_on(&mut self, most_plain: usize) -> Option<(u64, Board)> {
        let (mut rows, first) = ([[0; 8]; 4], self.lines.number + 1);
        self.plain.clear();
        for count in 1..=4 {
            let line = self.lines.next_line();
            let Ok(Some(text)) = line else {
                self.end = Some(line.map(|_| ()));
                break;
            };
            self.plain.extend([text, "\n"]);
            let Some(row) = plain_row(text).filter(|_| count <= most_plain) else { break };
            rows[count - 1] = row;
        }
        if let Ok(board) = Board::try_from(rows) {
            self.tokeniser.gap.line_ends = 1;
            return Some((first, board));
        }
        for (line, text) in (first..).zip(self.plain.lines()) {
            self.tokeniser.scan(line, text, &mut self.tokens);
        }
        None
    }
}

/// Eight small numbers, with one space, comma or tab between them.
fn plain_row(line: &str) -> Option<[u8; 8]> {
    let mut fields = line.as_bytes().split(|byte| matches!(byte, b' ' | b',' | b'\t'));
    let row = std::array::from_fn(|_| match fields.next() {
        Some([b'1', ones @ b'0'..=b'9']) => 10 + (ones - b'0'),
        Some([ones @ b'1'..=b'9']) => ones - b'0',
        _ => 0,
    });
    (!row.contains(&0) && fields.all(<[u8]>::is_empty)).then_some(row)
}
