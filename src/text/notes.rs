//! Rule 5: notes are skipped, unless they look like a board.

use std::collections::VecDeque;

use super::cells::{Value, repeats};
use super::error::{ReadError, ReadErrorKind as Kind};
use super::tokens::Sort;
use super::values::Line;

/// Room for a board with eight numbers to each fish.
const REMEMBERED: usize = 16 * 8;
/// All the fish but for one slip.
const NEARLY_ALL: usize = 15;
/// One slip leaves at least half of a board's cells in order.
const HALF: usize = 8;
/// A fish, a direction, a row, a column, and two more.
const WIDEST_RECORD: usize = 6;
/// What our reports and serde forms put before the bites of a game, which may eat every fish.
const GAME_LABELS: [&str; 2] = ["Best game", "\"moves\""];

#[derive(Clone, Copy)]
struct Noted {
    value: Value,
    line: u64,
}

/// What has been passed over since the last board.
#[derive(Default)]
pub(super) struct Notes {
    /// With the numbers in captions, comments and words.
    recent: VecDeque<Noted>,
    /// How often each fish is among them, by its number.
    fish: [usize; 17],
    nulls: usize,
    /// The first line of what looks like a board.
    board_from: Option<u64>,
    /// The bites of a game go on in the next line.
    is_in_game: bool,
}

impl Notes {
    pub(super) fn add(&mut self, line: &Line) {
        let numbers = numbers_in(line, self.start_of_game(line));
        // As `f1,d1,f2,d2` and so on.
        let are_headings =
            line.values.is_empty() && numbers.iter().map(|it| it.number()).is_sorted();
        if are_headings && numbers.len() > 1 {
            return;
        }
        for &value in &numbers {
            self.remember(Noted { value, line: line.number });
            self.board_from = self.board_from.or_else(|| self.all_fish().or(self.half_board(2)));
        }
        if (3..=WIDEST_RECORD).contains(&numbers.len()) && self.are_lines_of(numbers.len()) {
            self.board_from = self.board_from.or(self.half_board(numbers.len()));
        }
        // A long list of answers has every small number in it, sooner or later.
        if let [Value::Number(17..)] | [_, Value::Number(17..)] = numbers[..] {
            self.forget();
        }
    }

    /// A board has been read, so what came before it was a label.
    pub(super) fn clear(&mut self) {
        if !self.recent.is_empty() {
            self.forget();
        }
        self.board_from = None;
    }

    pub(super) const fn look_like_a_board(&self) -> bool {
        self.board_from.is_some()
    }

    pub(super) const fn have_null(&self) -> bool {
        self.nulls > 0
    }

    pub(super) fn check(&self) -> Result<(), ReadError> {
        let Some(first) = self.board_from else { return Ok(()) };
        if self.have_null() {
            return Err(serde_form(first));
        }
        let extent = match self.recent.back() {
            Some(last) if last.line > first => format!("lines {first} to {} hold", last.line),
            _ => "this holds".to_owned(),
        };
        let cause = format!(
            "{extent} a board's fish in a form that is not read; give each cell's fish \
             and then its direction code, or delete what is no board"
        );
        Err(Kind::Notation.on(first, &cause))
    }

    /// Where the line starts to list the bites of a game, or else its end.
    fn start_of_game(&mut self, line: &Line) -> usize {
        let label = || GAME_LABELS.iter().find_map(|label| line.own_text().find(label));
        let start = if self.is_in_game { Some(0) } else { label() };
        self.is_in_game = start.is_some() && line.own_text().ends_with("),");
        line.bytes.start + start.unwrap_or(line.bytes.len())
    }

    fn forget(&mut self) {
        self.recent.clear();
        self.fish = [0; 17];
        self.nulls = 0;
    }

    fn remember(&mut self, noted: Noted) {
        if self.recent.len() == REMEMBERED
            && let Some(oldest) = self.recent.pop_front()
            && let Some(tally) = self.tally(oldest.value)
        {
            *tally -= 1;
        }
        self.recent.push_back(noted);
        if let Some(tally) = self.tally(noted.value) {
            *tally += 1;
        }
    }

    fn tally(&mut self, value: Value) -> Option<&mut usize> {
        match value {
            Value::Null => Some(&mut self.nulls),
            _ => Some(&mut self.fish[usize::from(value.fish()?.get())]),
        }
    }

    /// Where nearly all sixteen fish start, if they are here. A `null` stands for an eaten one.
    fn all_fish(&self) -> Option<u64> {
        let different = self.fish.iter().filter(|&&count| count > 0).count();
        if different + self.nulls < NEARLY_ALL {
            return None;
        }
        let latest = |value| self.recent.iter().rev().find(|noted| noted.value == value);
        let wanted = (1..=16).map(Value::Number).chain([Value::Null]);
        wanted.filter_map(latest).map(|noted| noted.line).min()
    }

    /// Where the last eight records of `width` numbers start, if each has a new fish and a direction.
    fn half_board(&self, width: usize) -> Option<u64> {
        let start = self.recent.len().checked_sub(HALF * width)?;
        let column = |at: usize| self.recent.range(start + at..).step_by(width).map(|it| it.value);
        let are_fish = |&at: &usize| {
            column(at).all(|it| it.fish().is_some())
                && repeats(column(at).filter_map(Value::fish)) == 0
        };
        let are_directions = |at: usize| column(at).all(|it| it.direction().is_some());
        // A column that counts up numbers the lines.
        let is_index = |at: usize| column(at).map(Value::number).is_sorted();
        let fish = (0..width).filter(are_fish).find(|&at| !is_index(at))?;
        (0..width).any(|at| at != fish && are_directions(at)).then(|| self.recent[start].line)
    }

    /// Whether each of the last eight records of `width` numbers has a line to itself.
    fn are_lines_of(&self, width: usize) -> bool {
        let Some(start) = self.recent.len().checked_sub(HALF * width) else { return false };
        let starts_line = |at: usize| self.recent[at].line != self.recent[at - 1].line;
        (1..HALF * width).all(|at| starts_line(start + at) == at.is_multiple_of(width))
    }
}

pub(super) fn serde_form(line: impl Into<Option<u64>>) -> ReadError {
    let cause = "a board with `null` cells is read only by serde; as text, give `S` and `. .`";
    Kind::Notation.on(line, cause)
}

/// Every value of the line before the byte `end`, and the digits in its words.
fn numbers_in(line: &Line, end: usize) -> Vec<Value> {
    let mut numbers = Vec::new();
    for token in line.tokens.iter().take_while(|token| token.bytes.start < end) {
        numbers.extend(token.value());
        if let Some(digits) = line.text_of(token).strip_prefix("0x") {
            numbers.extend(u8::from_str_radix(digits, 16).map(Value::Number));
        } else if token.sort == Sort::Word {
            let digits = line.text_of(token).split(|c: char| !c.is_ascii_digit());
            numbers.extend(digits.filter_map(|it| it.parse().ok()).map(Value::Number));
        }
    }
    numbers
}
