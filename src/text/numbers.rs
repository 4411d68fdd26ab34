//! Every number of a line, whatever stands around it.

use std::collections::VecDeque;
use std::mem;

/// The value of a number that is negative or far out of range.
const OTHER: u8 = u8::MAX;

/// A line from 1, and a byte in it.
pub(super) type Place = (u64, usize);

#[derive(Clone, Copy)]
pub(super) struct Number {
    pub(super) value: u8,
    pub(super) place: Place,
    /// What stands before it.
    pub(super) gap: Gap,
}

/// The text between two numbers. A greater gap sets them further apart.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gap {
    pub(super) line_ends: u8,
    brackets: u8,
    pub(super) has_words: bool,
    has_marks: bool,
}

impl Gap {
    pub(super) fn end_line(&mut self) {
        self.line_ends = self.line_ends.saturating_add(1);
    }

    /// Whether they are the same notation. Bare numbers may be wrapped anywhere.
    pub(super) fn is_like(self, other: Self) -> bool {
        let is_bare = |gap: Self| gap.brackets == 0 && !gap.has_words;
        self == other || (is_bare(self) && is_bare(other))
    }

    fn add(&mut self, c: char) {
        match c {
            '(' | ')' | '[' | ']' | '{' | '}' => self.brackets = self.brackets.saturating_add(1),
            _ if c.is_alphabetic() => self.has_words = true,
            _ => self.has_marks |= !c.is_whitespace(),
        }
    }
}

/// The whole number that `text` starts with, and its length: `3`, `03`, `3.`, `3.0` or `3.0e+00`.
///
/// Any other fraction is left to be a number of its own, which no row has room for.
pub(super) fn leading_number(text: &str) -> Option<(u8, usize)> {
    let digits = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let integer = Some(digits(0)).filter(|&end| end > 0)?;
    let fraction = if text[integer..].starts_with('.') { digits(integer + 1) } else { integer };
    let is_scaled = ["e+0", "E+0"].iter().any(|start| text[fraction..].starts_with(start));
    let end = if is_scaled { digits(fraction + 2) } else { fraction };
    if end > integer
        && let Ok(value) = text[..end].parse::<f64>()
        && value.fract() == 0.0
    {
        return Some((value.to_string().parse().unwrap_or(OTHER), end));
    }
    Some((text[..integer].parse().unwrap_or(OTHER), integer))
}

/// Adds the numbers of a line. `gap` carries what stands after one line's last number to the next.
pub(super) fn scan(line: u64, text: &str, gap: &mut Gap, numbers: &mut VecDeque<Number>) {
    let mut at = 0;
    while let Some(c) = text[at..].chars().next() {
        if let Some((value, length)) = leading_number(&text[at..]) {
            // A dash between two numbers or after a word is no sign.
            let before_sign = text[..at].strip_suffix(['-', '−']);
            let is_negative = before_sign.is_some_and(|it| !it.ends_with(char::is_alphanumeric));
            let value = if is_negative { OTHER } else { value };
            numbers.push_back(Number { value, place: (line, at), gap: mem::take(gap) });
            at += length;
        } else if c == 'S'
            && !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + 1..].starts_with(char::is_alphanumeric)
        {
            // The shark, or else a label's number could stand in for the one fish that it has eaten.
            numbers.push_back(Number { value: OTHER, place: (line, at), gap: mem::take(gap) });
            at += 1;
        } else if text[at..].starts_with("\\n") {
            gap.end_line();
            at += 2;
        } else {
            gap.add(c);
            at += c.len_utf8();
        }
    }
    gap.end_line();
}

/// A set of fish, for the checksum.
#[derive(Clone, Copy, Default)]
pub(super) struct School(u32);

impl School {
    /// Adds `number`. False if it is no fish, or is there already.
    pub(super) fn admit(&mut self, number: u8) -> bool {
        let before = self.0;
        self.0 |= if (1..=16).contains(&number) { 1 << number } else { 0 };
        self.0 != before
    }

    /// How many different fish are among `numbers`.
    pub(super) fn count(numbers: impl IntoIterator<Item = u8>) -> usize {
        let mut school = Self::default();
        numbers.into_iter().filter(|&number| school.admit(number)).count()
    }
}

/// Whether each value is as far beyond the one `lag` before it, as in an index.
pub(super) fn counts_evenly(values: &[u8], lag: usize) -> bool {
    let step = |at: usize| values[at].wrapping_sub(values[at - lag]);
    (lag..values.len()).all(|at| step(at) == step(lag))
}
