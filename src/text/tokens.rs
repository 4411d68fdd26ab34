//! One pass from a line to its values, each with what stands before it.

use std::{iter, mem, ops::Range, sync::Arc};

use crate::model::{Direction, FishId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Value {
    /// A number that is negative or too large is `u8::MAX`.
    Number(u8),
    Shark,
    /// Half of an empty cell. `. .` makes two of these, and so does `null`.
    Empty,
}

/// The text between two values. A greater gap sets them further apart.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gap {
    pub(super) line_ends: u8,
    brackets: u8,
    pub(super) has_words: bool,
    has_marks: bool,
}

#[derive(Clone)]
pub(super) struct Token {
    pub(super) value: Value,
    pub(super) line: u64,
    /// The whole line, from which an error quotes.
    pub(super) text: Arc<str>,
    pub(super) bytes: Range<usize>,
    pub(super) gap: Gap,
    /// How many comments deep it stands.
    pub(super) comments: u8,
    /// Other text stands before it on its line, as in `old: 3` or `-- 3`.
    pub(super) is_captioned: bool,
    /// It touches other text, as in `6x` or `f3`.
    pub(super) is_glued: bool,
    /// It is the last of a phrase, which ends with the line, a comment mark, `:` or `=`.
    pub(super) ends_phrase: bool,
}

impl Token {
    pub(super) fn number(&self) -> Option<u8> {
        if let Value::Number(number) = self.value { Some(number) } else { None }
    }

    pub(super) fn fish(&self) -> Option<FishId> {
        FishId::new(self.number()?)
    }

    pub(super) fn direction(&self) -> Option<Direction> {
        Direction::from_code(self.number()?)
    }
}

/// What one line passes on to the next.
#[derive(Default)]
pub(super) struct Tokeniser {
    pub(super) gap: Gap,
    is_in_block_comment: bool,
}

impl Tokeniser {
    pub(super) fn scan(&mut self, line: u64, text: &str, tokens: &mut Vec<Token>) {
        let (mut shared, mut at, mut comments, mut is_captioned) = (None, 0, 0, false);
        let count = |counter: &mut u8| *counter = counter.saturating_add(1);
        while let Some(c) = text[at..].chars().next() {
            if let Some((value, length)) = leading_value(&text[..at], &text[at..]) {
                let token = Token {
                    value,
                    line,
                    text: Arc::clone(shared.get_or_insert_with(|| text.into())),
                    bytes: at..at + length,
                    gap: mem::take(&mut self.gap),
                    comments: u8::saturating_add(comments, self.is_in_block_comment.into()),
                    is_captioned,
                    is_glued: ends_in_field(&text[..at])
                        || text[at + length..].starts_with(is_in_field),
                    ends_phrase: false,
                };
                tokens.extend(iter::repeat_n(token, if c == 'n' { 2 } else { 1 }));
                at += length;
                continue;
            }
            let mark = PHRASE_ENDS.into_iter().find(|mark| text[at..].starts_with(mark));
            match (mark, c) {
                (Some("\\n"), _) => count(&mut self.gap.line_ends),
                (Some("#" | "//"), _) => count(&mut comments),
                (Some("/*" | "*/"), _) => self.is_in_block_comment = c == '/',
                (_, '(' | ')' | '[' | ']' | '{' | '}') => count(&mut self.gap.brackets),
                _ => self.gap.has_words |= c.is_alphabetic(),
            }
            self.gap.has_marks |= !c.is_whitespace() && !c.is_alphabetic();
            is_captioned |= mark.is_some() || is_in_field(c);
            tokens.last_mut().into_iter().for_each(|token| token.ends_phrase |= mark.is_some());
            at += mark.map_or(c.len_utf8(), str::len);
        }
        count(&mut self.gap.line_ends);
        tokens.last_mut().into_iter().for_each(|token| token.ends_phrase = true);
    }
}

const PHRASE_ENDS: [&str; 8] = ["#", "//", "/*", "*/", ":", "=", "\\n", "\\r"];

pub(super) fn is_in_field(c: char) -> bool {
    !c.is_whitespace() && !",;|[](){}<>/\\#:=\"'`“”‘’\u{FEFF}\u{200B}\u{1A}".contains(c)
}

fn ends_in_field(text: &str) -> bool {
    text.ends_with(is_in_field) && !PHRASE_ENDS.iter().any(|mark| text.ends_with(mark))
}

/// The value that `rest` starts with, and its length.
pub(super) fn leading_value(before: &str, rest: &str) -> Option<(Value, usize)> {
    if !rest.starts_with(|c: char| c.is_ascii_digit()) {
        let names = [("S", Value::Shark), (".", Value::Empty), ("null", Value::Empty)];
        let (name, value) = names.into_iter().find(|(name, _)| rest.starts_with(name))?;
        let goes_on = rest[name.len()..].starts_with(|c: char| c.is_alphanumeric() || c == '.');
        return (!ends_in_field(before) && !goes_on).then_some((value, name.len()));
    }
    // A dash between two numbers or after a word is no sign.
    let unsigned = before.strip_suffix(['-', '−']);
    let is_negative = unsigned.is_some_and(|text| !text.ends_with(char::is_alphanumeric));
    let mut length = rest.bytes().take_while(u8::is_ascii_digit).count();
    let mut number = rest[..length].parse().ok();
    // `3.`, `3.0` and `3.0e+00` are whole. Any other fraction is a number of its own.
    if rest[length..].starts_with('.')
        && let decimal = rest.bytes().take_while(|byte| b"0123456789.eE+".contains(byte)).count()
        && let Ok(Ok(whole)) = rest[..decimal].parse().map(|it: f64| it.to_string().parse())
    {
        (number, length) = (Some(whole), decimal);
    }
    Some((Value::Number(number.filter(|_| !is_negative).unwrap_or(u8::MAX)), length))
}
