//! Rule 3: rows are taken four at a time.

use std::array::from_fn;
use std::collections::VecDeque;

use super::cells::{Cells, Content, Found, ROW, Value, count_before_break};
use super::error::{ReadError, ReadErrorKind as Kind};
use super::shape::{cells_of, fault_as_row, wrong_count};
use super::tokens::{Depth, Sort};
use super::values::Line;

/// At most this many boards wait, which bounds the memory.
const MOST_WAITING: usize = 8;
/// A line this near to a board may be one of its rows. Pasted rows often have blank lines between.
const NEAR: u64 = 2;

struct Row {
    line: u64,
    index: Option<Value>,
    cells: [Content; 4],
    /// Its words and marks.
    spelling: String,
    could_be_headings: bool,
}

/// A board whose rows are unevenly spaced or written. It could have taken a row from its neighbour,
/// so it waits until the rows straight after it add up.
struct Waiting {
    found: Found,
    lines: [u64; 4],
}

impl Waiting {
    fn is_followed_at(&self, line: u64) -> bool {
        self.lines.windows(2).any(|pair| line - self.lines[3] <= pair[1] - pair[0])
    }
}

#[derive(Default)]
pub(super) struct Rows {
    /// Fewer than four, between calls.
    open: Vec<Row>,
    depth: Depth,
    waiting: VecDeque<Waiting>,
    /// The fault of a line that was passed over, and is to blame if the board beside it is short.
    near_miss: Option<ReadError>,
}

impl Rows {
    /// Whether nothing so far bears on a board that starts at this line.
    pub(super) fn are_settled_at(&self, line: u64) -> bool {
        let near_miss = self.near_miss.as_ref().and_then(|error| error.line);
        self.open.is_empty()
            && self.waiting.is_empty()
            && near_miss.is_none_or(|it| it + NEAR < line)
    }

    /// Whether the line is a comment inside a board, and so a note.
    pub(super) fn encloses(&self, line: &Line) -> bool {
        !self.open.is_empty() && line.depth > self.depth
    }

    pub(super) fn add(
        &mut self,
        line: &Line,
        index: Option<Value>,
        values: &[Value],
        out: &mut VecDeque<Found>,
    ) -> Result<(), ReadError> {
        let count = values.len() / ROW;
        let is_whole = self.open.is_empty() && count.is_multiple_of(4);
        if line.depth != self.depth || self.open.len() + count > 4 && !is_whole {
            self.close(out)?;
        }
        self.depth = line.depth;
        if self.open.is_empty()
            && !self.waiting.back().is_some_and(|it| it.is_followed_at(line.number))
        {
            self.release(out);
        }
        for values in values.chunks(ROW) {
            self.open.push(Row {
                line: line.number,
                index,
                cells: cells_of(values, line.number)?,
                spelling: line.spelling(&[Sort::Word, Sort::Mark]),
                could_be_headings: self.open.is_empty() && count_up(values),
            });
            if self.open.len() == 4 {
                self.take_board(count > 4 && !count.is_multiple_of(4), out)?;
            }
        }
        Ok(())
    }

    /// Takes note of a line that is no row.
    pub(super) fn pass(&mut self, line: &Line) -> Result<(), ReadError> {
        let count = line.values.len();
        let is_in_board = !self.open.is_empty() && self.depth == 0;
        if is_in_board && line.is_bare() && (ROW / 2 + 1..2 * ROW).contains(&count) {
            return Err(fault_as_row(line));
        }
        let least = if line.is_bare() { 3 } else { ROW - 2 };
        if (least..=ROW + 2).contains(&count) && self.near_miss().is_none() {
            self.near_miss = Some(fault_as_row(line));
        }
        Ok(())
    }

    /// No more rows come for the open board.
    pub(super) fn close(&mut self, out: &mut VecDeque<Found>) -> Result<(), ReadError> {
        match &self.open[..] {
            [] => self.release(out),
            [alone] if alone.could_be_headings && self.waiting.is_empty() => self.open.clear(),
            [alone] if self.depth > 0 && self.waiting.is_empty() => {
                let cause = "this row is commented out, and the board beside it is one short";
                self.near_miss = Some(Kind::Incomplete.on(alone.line, cause));
                self.open.clear();
            }
            open => return Err(self.too_few(open.len())),
        }
        Ok(())
    }

    pub(super) fn release(&mut self, out: &mut VecDeque<Found>) {
        while let Some(waiting) = self.waiting.pop_front() {
            out.push_back(waiting.found);
        }
    }

    fn take_board(&mut self, must_wait: bool, out: &mut VecDeque<Found>) -> Result<(), ReadError> {
        let rows = &self.open[..4];
        let lines: [u64; 4] = from_fn(|row| rows[row].line);
        let cells = Cells {
            contents: from_fn(|at| rows[at / 4].cells[at % 4]),
            lines: from_fn(|at| lines[at / 4]),
        };
        let found = match check_indexes(rows).and_then(|()| cells.board()) {
            Ok(found) => found,
            Err(error) if rows[0].could_be_headings => {
                self.open.remove(0);
                self.near_miss = Some(error);
                return Ok(());
            }
            Err(error) if cells.mix_boards() => return Err(self.mixed(lines).unwrap_or(error)),
            Err(error) => return Err(error),
        };
        if are_even(rows) && self.near_miss().is_none() && !must_wait {
            self.release(out);
            out.push_back(found);
        } else {
            self.waiting.push_back(Waiting { found, lines });
            if self.waiting.len() > MOST_WAITING {
                out.extend(self.waiting.pop_front().map(|waiting| waiting.found));
            }
        }
        self.open.clear();
        Ok(())
    }

    /// Why four rows come from more than one board, if their lines show it.
    fn mixed(&mut self, lines: [u64; 4]) -> Option<ReadError> {
        if lines[0] == lines[1] && lines[1] != lines[2] {
            let cause = "two rows are side by side; boards go one below another";
            return Some(Kind::Incomplete.on(lines[0], cause));
        }
        let is_explained = self.near_miss().is_some() || !self.waiting.is_empty();
        let count = count_before_break(&lines).or(is_explained.then_some(3))?;
        Some(self.too_few(count))
    }

    /// The open board has only `count` rows. The boards that wait for it are given up.
    fn too_few(&mut self, count: usize) -> ReadError {
        let short = |line| {
            Kind::Incomplete.on(line, &format!("the board that starts here has {count} of 4 rows"))
        };
        let has_near_miss = self.near_miss().is_some();
        let error = match (self.near_miss.take(), self.waiting.front()) {
            (Some(error), _) if has_near_miss => error,
            (_, None) => short(self.open[0].line),
            (_, Some(first)) if count_before_break(&first.lines) == Some(count) => {
                short(first.found.line)
            }
            (_, Some(first)) => {
                let cause = "the rows from here on are not whole boards; \
                             add the one that is missing, or put `#` before one too many";
                Kind::Incomplete.on(first.found.line, cause)
            }
        };
        self.waiting.clear();
        error
    }

    /// The near miss, if it is among or beside the rows that have not yet been given out.
    fn near_miss(&self) -> Option<&ReadError> {
        let error = self.near_miss.as_ref()?;
        let waiting = self.waiting.front().map(|waiting| waiting.found.line);
        let first = waiting.or(self.open.first().map(|row| row.line))?;
        let last = self.open.last()?.line;
        (first.saturating_sub(NEAR)..=last + NEAR).contains(&error.line?).then_some(error)
    }
}

/// As `1 2 3 4 5 6 7 8` or `1 1 2 2 3 3 4 4` do.
fn count_up(values: &[Value]) -> bool {
    let counts =
        |each: u8| (0..).zip(values).all(|(at, &value)| value == Value::Number(1 + at / each));
    counts(1) || counts(2)
}

fn are_even(rows: &[Row]) -> bool {
    let gap = rows[1].line - rows[0].line;
    rows.windows(2).all(|it| it[1].line - it[0].line == gap && it[0].spelling == it[1].spelling)
}

/// A ninth number is an index only if all four rows have one, and they count up.
fn check_indexes(rows: &[Row]) -> Result<(), ReadError> {
    let indexed = || rows.iter().filter(|row| row.index.is_some());
    let Some(first) = indexed().next() else { return Ok(()) };
    match rows.iter().find(|row| row.index.is_none()) {
        Some(short) if indexed().count() == 3 => {
            Err(Kind::Incomplete
                .on(short.line, "the row has 8 numbers, and the others an index and 8"))
        }
        Some(_) => Err(wrong_count(first.line, ROW + 1)),
        None => match rows.windows(2).find(|pair| !follows(pair[0].index, pair[1].index)) {
            Some(pair) => {
                let cause = "the row has 9 numbers, and the first is not the next index";
                Err(Kind::Incomplete.on(pair[1].line, cause))
            }
            None => Ok(()),
        },
    }
}

fn follows(index: Option<Value>, next: Option<Value>) -> bool {
    let number = |index| match index {
        Some(Value::Number(number)) => Some(f64::from(number)),
        Some(Value::OtherNumber(number)) => Some(number),
        _ => None,
    };
    number(index)
        .zip(number(next))
        .is_some_and(|(index, next)| (index + 1.0).total_cmp(&next).is_eq())
}
