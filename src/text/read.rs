//! The stages together: a stream of boards.

use std::collections::VecDeque;
use std::io::BufRead;
use std::iter::FusedIterator;
use std::str::FromStr;

use super::cells::{Found, Value};
use super::error::{ReadError, ReadErrorKind as Kind};
use super::lines::Lines;
use super::notes::{Notes, serde_form};
use super::plain::plain_board;
use super::rows::Rows;
use super::runs::Run;
use super::shape::Shape;
use super::values::{Line, Splitter};
use crate::model::Board;

/// Reads any number of boards in constant memory, and ends after the first error.
///
/// A board is 32 values: for each cell a fish, then its direction code. Mid-game, an empty cell is
/// `. .` and the shark is `S` and its code. Text with no board yields nothing.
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
///
/// # The grammar
///
/// No number is ever borrowed or dropped to make a board fit.
///
/// 1. **Values.** A line's values are its numbers, arrows (as direction codes), `S` and `.`. Among
///    arrows, one `.` is a whole cell, so `{:#}` reads back. Outside quotes, `#`, `//`, `/*` and
///    `<!--` start comments. A comment is ignored if the line has values outside it; otherwise the
///    line is *commented*, and has the comment's values. `\n` and `\t` count as what they stand for.
///    Words and signs such as `:`, `=` and `->` cut a line into fields. If one has seven values or
///    more, the shorter ones are captions.
/// 2. **A row** is a line with eight values, or a multiple of eight, or nine of which the first is
///    an index. Among words or in a comment it is a row only if its values are cells. Column
///    headings are no row. A row in which one word spoils a number is an error.
/// 3. **Rows are taken four at a time.** They are a board or an error. Indexes count up by one in
///    all four. Commented rows never join live ones: inside a live board, or alone, one is a note.
/// 4. **Other lines form runs.** A run ends at a blank line, at a row, or where the lines change in
///    their words or between a number, a cell and more. A list that wraps after a comma goes on. A
///    run that holds whole boards and nothing else is read.
/// 5. **Any other run is a note, unless it looks like a board.** It is an error if it has a bare
///    line of seven or nine values or of three cells, or eight cells in order, or if the notes since
///    the last board hold nearly all sixteen fish. So a notation that is not read is refused, and
///    not skipped. What this crate writes beside a board is a note: the bites of a game, and the
///    three grids that `check` compares.
///
/// | Line | Is |
/// |---|---|
/// | `7 6 2 3 15 6 9 8 # row 1` | a row |
/// | `map[0] = {{7, 6}, {2, 3}, {15, 6}, {9, 8}};` | a row |
/// | `0,7,6,2,3,15,6,9,8` | a row with an index |
/// | `S↘ 2↙ . 10↑` | a row, mid-game |
/// | `{"id": 2, "board": [7, 6, …, 12, 2], "answer": 33}` | four rows, with captions |
/// | `new Fish(7, 6),` | a line of a run |
/// | `Case 1: 7 + 15 + 11 = 33` | a note |
/// | `7 6 2 3 15 6 9 # row 1` | an error: seven numbers |
/// | `7 6 2 3 l5 6 9 8` | an error: `l5` is not a number |
/// | `1 7 6 … 12 2 33` | an error: 34 numbers, since a label needs a line or a field of its own |
///
/// # Limits
///
/// - The text is UTF-8, though labels may be in any encoding that agrees with ASCII. UTF-16 is
///   refused. A line has at most 64 KiB.
/// - Four rows that are evenly spaced and written alike give their board at once. Any other board
///   waits for what follows to show that it took nothing from its neighbour.
pub fn read_boards<R: BufRead>(reader: R) -> impl FusedIterator<Item = Result<Board, ReadError>> {
    Reader::new(reader).map(|found| Ok(found?.board)).fuse()
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text.as_bytes());
        let none = || Kind::NoBoard.on(None, "no board found: expected four rows of eight numbers");
        let first = reader.next().ok_or_else(none)??;
        let Some(second) = reader.next().transpose()? else { return Ok(first.board) };
        Err(Kind::SecondBoard.on(second.line, "a second board, where only one is expected"))
    }
}

struct Reader<R> {
    lines: Lines<R>,
    splitter: Splitter,
    grammar: Grammar,
    has_ended: bool,
    /// It comes after the boards that were found before it.
    error: Option<ReadError>,
}

impl<R: BufRead> Reader<R> {
    fn new(reader: R) -> Self {
        Self {
            lines: Lines::new(reader),
            splitter: Splitter::default(),
            grammar: Grammar::default(),
            has_ended: false,
            error: None,
        }
    }

    /// Takes a line, or a plain board.
    fn read_on(&mut self) -> Result<(), ReadError> {
        if let Some(found) = self.take_plain_board()? {
            self.grammar.end_run()?;
            self.grammar.notes.clear();
            self.grammar.boards.push_back(found);
        } else if let Some((number, text)) = self.lines.next_line()? {
            self.splitter.split(number, &text, |line| self.grammar.take(line))?;
        } else {
            self.has_ended = true;
            self.grammar.end()?;
        }
        Ok(())
    }

    fn take_plain_board(&mut self) -> Result<Option<Found>, ReadError> {
        let line = self.lines.number;
        if self.splitter.is_in_comment() || !self.grammar.is_settled_at(line) {
            return Ok(None);
        }
        let bytes = self.lines.at_hand()?;
        let Some((board, rest)) = plain_board(bytes) else { return Ok(None) };
        let length = bytes.len() - rest.len();
        self.lines.skip(4, length);
        Ok(Some(Found { line, board }))
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Found, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.grammar.boards.is_empty() && !self.has_ended {
            if let Err(error) = self.read_on() {
                if matches!(error.kind, Kind::Io | Kind::Encoding | Kind::LongLine) {
                    // The text ends here. That a board is cut short is no news beside what cut it.
                    let _ = self.grammar.end();
                }
                self.grammar.rows.release(&mut self.grammar.boards);
                self.error = Some(error);
                self.has_ended = true;
            }
        }
        self.grammar.boards.pop_front().map(Ok).or_else(|| self.error.take().map(Err))
    }
}

/// Hands each line to the rule that it falls under.
#[derive(Default)]
struct Grammar {
    rows: Rows,
    run: Option<Run>,
    notes: Notes,
    boards: VecDeque<Found>,
}

impl Grammar {
    /// Whether a row at this line would start a new board.
    fn is_settled_at(&self, line: u64) -> bool {
        self.rows.are_settled_at(line) && !self.run.as_ref().is_some_and(Run::is_in_board)
    }

    fn take(&mut self, line: &Line) -> Result<(), ReadError> {
        if line.values.is_empty() {
            return self.take_without_values(line);
        }
        if self.rows.encloses(line) {
            return Ok(());
        }
        let is_wrapped =
            self.run.as_ref().is_some_and(|it| it.is_in_board() && it.wraps_onto(line));
        match Shape::of(line)? {
            Shape::Rows { index, values } if !is_wrapped => {
                self.end_run()?;
                self.notes.clear();
                self.rows.add(line, index, values, &mut self.boards)
            }
            Shape::Headings => self.end_run(),
            _ => self.take_into_run(line),
        }
    }

    fn take_without_values(&mut self, line: &Line) -> Result<(), ReadError> {
        if line.is_blank() {
            let is_between_rows = self.run.as_ref().is_some_and(Run::is_between_rows);
            return if is_between_rows { Ok(()) } else { self.end_run() };
        }
        self.notes.add(line);
        if let Some(run) = &mut self.run {
            run.pass(line);
        }
        Ok(())
    }

    fn take_into_run(&mut self, line: &Line) -> Result<(), ReadError> {
        match &self.run {
            Some(run) if run.encloses(line) => {
                self.notes.add(line);
                return Ok(());
            }
            Some(run) if run.goes_on_in(line) || line.values.contains(&Value::Null) => {}
            _ => self.end_run()?,
        }
        self.rows.pass(line)?;
        self.notes.add(line);
        let run = self.run.get_or_insert_with(|| Run::starting_at(line));
        let boards = run.add(line)?;
        // Someone who types rows that are all too long is told at once.
        let is_hopeless =
            run.is_spoilt() && line.values.len() > 2 && self.notes.look_like_a_board();
        for found in boards {
            self.give(found)?;
        }
        if is_hopeless { self.end_run() } else { Ok(()) }
    }

    fn end_run(&mut self) -> Result<(), ReadError> {
        match self.run.take().map(Run::end) {
            Some(Ok(Some(found))) => {
                self.notes.clear();
                self.give(found)
            }
            Some(Err(error)) if self.notes.have_null() => Err(serde_form(error.line)),
            Some(Err(error)) => Err(error),
            _ => self.notes.check(),
        }
    }

    /// Gives out a board from a run.
    fn give(&mut self, found: Found) -> Result<(), ReadError> {
        self.rows.close(&mut self.boards)?;
        self.boards.push_back(found);
        Ok(())
    }

    fn end(&mut self) -> Result<(), ReadError> {
        self.end_run()?;
        self.rows.close(&mut self.boards)
    }
}
