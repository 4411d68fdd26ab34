//! Rule 4: lines that are no rows form runs, which may hold whole boards.

use std::array::from_fn;

use super::cells::{
    BOARD, Cells, Content, Found, ROW, Value, are_cells, cell_error, count_before_break, pair_up,
};
use super::error::{ReadError, ReadErrorKind as Kind};
use super::shape::{not_a_number, wrong_count};
use super::tokens::{Depth, Sort};
use super::values::Line;

const CURE: &str = "put a label or an answer on its own line, after a `#` or beyond a blank line";

/// How a line is written, which the next must match to join its run.
#[derive(PartialEq)]
struct Style {
    depth: Depth,
    /// Just `:` or `=` if it has one, since the names before those take turns.
    words: String,
    /// 1 for a number, 2 for a cell, and 3 for more.
    width: usize,
}

impl Style {
    fn of(line: &Line) -> Self {
        let key_mark = line.spelling(&[Sort::Mark]).chars().find(|c| matches!(c, ':' | '='));
        let words = key_mark.map_or_else(|| line.spelling(&[Sort::Word]), String::from);
        Self { depth: line.depth, words, width: line.values.len().min(3) }
    }
}

pub(super) struct Run {
    style: Style,
    ends_in_comma: bool,
    first_line: u64,
    last_line: u64,
    widest_gap: u64,
    /// How many values it has had.
    count: usize,
    /// Those of the unfinished board. If it is full, it is no board, and the run is spoilt.
    values: Vec<Value>,
    lines: Vec<u64>,
    /// The latest board. It could have taken a value from what follows, so it waits for that.
    waiting: Option<Found>,
    /// The fault of its first line that can only be part of a board.
    broken_row: Option<ReadError>,
    /// A word that has a line to itself, and could be a mistyped number.
    stray_word: Option<ReadError>,
}

impl Run {
    pub(super) fn starting_at(line: &Line) -> Self {
        Self {
            style: Style::of(line),
            ends_in_comma: false,
            first_line: line.number,
            last_line: line.number,
            widest_gap: 1,
            count: 0,
            values: Vec::new(),
            lines: Vec::new(),
            waiting: None,
            broken_row: None,
            stray_word: None,
        }
    }

    pub(super) fn goes_on_in(&self, line: &Line) -> bool {
        let is_complete = self.values.is_empty();
        if is_complete && line.number - self.last_line > self.widest_gap {
            return false;
        }
        self.style == Style::of(line) || self.wraps_onto(line)
    }

    /// Whether the line goes on with a list that ended in a comma. A lone number could be an answer.
    pub(super) fn wraps_onto(&self, line: &Line) -> bool {
        let starts_with_value = line.heeded().next().is_none_or(|token| token.value().is_some());
        let are_both_lone_or_neither = (self.style.width == 1) == (line.values.len() == 1);
        self.ends_in_comma
            && line.depth == self.style.depth
            && starts_with_value
            && are_both_lone_or_neither
    }

    /// Whether it has got as far as a row into a board.
    pub(super) fn is_in_board(&self) -> bool {
        (ROW..BOARD).contains(&self.values.len()) && pair_up(&self.values)
    }

    pub(super) fn is_between_rows(&self) -> bool {
        self.is_in_board() && self.values.len().is_multiple_of(ROW)
    }

    /// Whether the line is a comment inside a board, and so a note.
    pub(super) fn encloses(&self, line: &Line) -> bool {
        self.is_in_board() && line.depth > self.style.depth
    }

    pub(super) const fn is_spoilt(&self) -> bool {
        self.values.len() == BOARD
    }

    /// Takes note of a line with no values.
    pub(super) fn pass(&mut self, line: &Line) {
        if let [word] = line.tokens {
            self.stray_word = Some(not_a_number(line, word));
        }
        // In `"id": 7,` and then `"board": [`, the comma joins nothing to the board.
        self.ends_in_comma &= line.heeded().next().is_none();
    }

    /// Returns the boards that the line has shown to be whole.
    pub(super) fn add(&mut self, line: &Line) -> Result<Vec<Found>, ReadError> {
        let count = line.values.len();
        let is_nearly_a_row = line.is_bare() && count.abs_diff(ROW) == 1;
        if is_nearly_a_row && self.count == 0 {
            return Err(wrong_count(line.number, count));
        }
        if self.broken_row.is_none() && (is_nearly_a_row || is_part_of_a_row(line)) {
            self.broken_row = Some(wrong_count(line.number, count));
        }
        self.style = Style::of(line);
        self.ends_in_comma = ends_in_comma(line);
        self.widest_gap = self.widest_gap.max(line.number - self.last_line);
        self.last_line = line.number;
        self.count += count;

        let mut boards = Vec::new();
        for &value in line.values {
            if self.is_spoilt() {
                break;
            }
            self.values.push(value);
            self.lines.push(line.number);
            if let Some(Ok(found)) = self.cells().map(|cells| cells.board()) {
                boards.extend(self.waiting.replace(found));
                self.values.clear();
                self.lines.clear();
            }
        }
        Ok(boards)
    }

    /// Its last board, if it is whole boards. If not, it is an error or else `None`, a note.
    pub(super) fn end(mut self) -> Result<Option<Found>, ReadError> {
        if self.values.is_empty() {
            return Ok(self.waiting);
        }
        self.fault().map_or(Ok(None), Err)
    }

    fn cells(&self) -> Option<Cells> {
        let values: &[Value; BOARD] = self.values[..].try_into().ok()?;
        let mut contents = [Content::Empty; 16];
        for (content, &[who, way]) in contents.iter_mut().zip(values.as_chunks().0) {
            *content = Content::new(who, way)?;
        }
        Some(Cells { contents, lines: from_fn(|at| self.lines[2 * at]) })
    }

    /// What is wrong with the unfinished board, if it looks like one.
    fn fault(&mut self) -> Option<ReadError> {
        let start = *self.lines.first()?;
        let has_cells = self.waiting.is_some() || self.values.windows(2 * ROW).any(are_cells);
        let is_one_line = self.first_line == self.last_line;
        if is_one_line && has_cells && !self.count.is_multiple_of(BOARD) && self.count > 2 * ROW {
            let cause = format!("there are {} numbers here, and a board has 32", self.count);
            let cause = if self.count > BOARD { format!("{cause}; {CURE}") } else { cause };
            return Some(Kind::Incomplete.on(start, &cause));
        }
        if let Some(error) = self.slip() {
            return Some(error);
        }
        if !has_cells {
            return self.broken_row.take();
        }
        if let Some(error) = self.stray_word.take().filter(|_| self.count == BOARD - 1) {
            return Some(error);
        }
        let count = if self.is_spoilt() { count_before_break(&self.lines) } else { None };
        let count = count.unwrap_or(self.values.len());
        if self.waiting.is_none() && count < BOARD && pair_up(&self.values[..count]) {
            let cause = format!("the board that starts here has {count} of 32 numbers");
            return Some(Kind::Incomplete.on(start, &cause));
        }
        let cause = format!(
            "the numbers from here on are nearly a board, but one is missing, extra or wrong; {CURE}"
        );
        Some(Kind::Incomplete.on(self.waiting.map_or(start, |found| found.line), &cause))
    }

    /// A fault in a board's 32 values that has only one explanation.
    fn slip(&self) -> Option<ReadError> {
        if !self.is_spoilt() {
            return None;
        }
        if let Some(cells) = self.cells() {
            return cells.board().err().filter(|_| !cells.mix_boards());
        }
        let reversed: Vec<_> = self.values.iter().rev().copied().collect();
        if are_cells(&reversed) {
            let cause = "the board that starts here seems to give each direction before its fish";
            return Some(Kind::Notation.on(self.lines[0], cause));
        }
        let pairs = self.values.as_chunks().0.iter().zip(self.lines.as_chunks().0);
        let unsound: Vec<_> = pairs.filter(|(pair, _)| !pair_up(*pair)).collect();
        let counts_from_zero = unsound.len() <= ROW
            && unsound
                .iter()
                .all(|([who, way], _)| who.fish().is_some() && *way == Value::Number(0));
        let (&pair, &lines) = *unsound.first()?;
        (unsound.len() == 1 || counts_from_zero).then(|| cell_error(pair, lines))
    }
}

/// Whether a bare line is more than two cells, or has the shark or an empty cell.
fn is_part_of_a_row(line: &Line) -> bool {
    let count = line.values.len();
    let is_mid_game = count.is_multiple_of(2) && line.values.iter().any(|it| it.number().is_none());
    line.is_bare() && pair_up(line.values) && (count > ROW / 2 || is_mid_game)
}

/// Whether one comma, and perhaps brackets, follow the last value.
fn ends_in_comma(line: &Line) -> bool {
    let Some(last) = line.heeded().last().filter(|token| token.value().is_some()) else {
        return false;
    };
    let rest = line.text[last.bytes.end..].trim_start_matches([')', ']', '}', ' ']);
    rest.starts_with(',') && !rest.starts_with(",,")
}
