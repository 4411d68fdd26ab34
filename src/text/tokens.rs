//! From a line of text to its tokens, in one pass.

use std::borrow::Cow;
use std::ops::Range;

use super::cells::Value;

const ARROWS: [char; 8] = ['↑', '↖', '←', '↙', '↓', '↘', '→', '↗'];

/// The most tokens from a fish to its arrow, as in `7, "dir": "↘"` or `7번 물고기 방향 ↘`.
const NAME_LENGTH: usize = 8;

/// How many comments something stands in: 0 if it is live.
pub(super) type Depth = u8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Value(Value),
    /// A direction, by its code.
    Arrow(u8),
    /// Letters, with any digits that touch them.
    Word,
    /// Any other sign that is no separator, such as `:`, `=` or `+`.
    Mark,
    /// `\n`, written out.
    LineEnd,
}

pub(super) struct Token {
    pub(super) sort: Sort,
    pub(super) bytes: Range<usize>,
    pub(super) depth: Depth,
}

impl Token {
    pub(super) const fn value(&self) -> Option<Value> {
        match self.sort {
            Sort::Value(value) => Some(value),
            Sort::Arrow(code) => Some(Value::Number(code)),
            Sort::Word | Sort::Mark | Sort::LineEnd => None,
        }
    }
}

/// Characters that stand between values and mean nothing.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;|[](){}/\\\"'`“”‘’，、\u{FEFF}\u{200B}\u{1A}".contains(c)
}

/// `text` with full-width digits and the minus sign as their ASCII twins.
pub(super) fn with_ascii_numbers(text: &str) -> Cow<'_, str> {
    let twin = |c: char| match c {
        '０'..='９' => char::from_digit(u32::from(c) - u32::from('０'), 10).unwrap_or(c),
        '−' => '-',
        _ => c,
    };
    if text.is_ascii() { Cow::Borrowed(text) } else { text.chars().map(twin).collect() }
}

/// It carries one thing from line to line: whether a block comment is open.
#[derive(Default)]
pub(super) struct Scanner {
    pub(super) is_in_block_comment: bool,
}

impl Scanner {
    pub(super) fn scan(&mut self, text: &str, tokens: &mut Vec<Token>) {
        tokens.clear();
        let is_path = is_path(text);
        let mut line_comments: Depth = 0;
        let mut is_quoted = false;
        let mut at = 0;
        let mut end_of_escape = 0;
        while let Some(c) = text[at..].chars().next() {
            // The `t` of `\t` does not touch what follows it.
            let before = text[end_of_escape..at].chars().next_back().unwrap_or(' ');
            let (piece, length) = piece(before, c, &text[at..]);
            let sort = match piece {
                Piece::Token(Sort::Arrow(_)) if is_path || !awaits_direction(tokens) => {
                    Some(Sort::Mark)
                }
                // In `"error": null` it is no cell.
                Piece::Token(Sort::Value(Value::Null)) if text[..at].trim_end().ends_with(':') => {
                    Some(Sort::Word)
                }
                Piece::Token(sort) => Some(sort),
                Piece::LineComment | Piece::BlockComment { .. } if is_quoted => Some(Sort::Mark),
                Piece::LineComment => {
                    line_comments = line_comments.saturating_add(1);
                    None
                }
                Piece::BlockComment { opens } => {
                    // `# see src/*.txt` opens nothing.
                    self.is_in_block_comment = opens && line_comments == 0;
                    None
                }
                Piece::Separator => None,
            };
            if let Some(sort) = sort {
                let depth = line_comments.saturating_add(self.is_in_block_comment.into());
                tokens.push(Token { sort, bytes: at..at + length, depth });
            }
            is_quoted ^= c == '"';
            at += length;
            if c == '\\' {
                end_of_escape = at;
            }
        }
    }
}

/// Whether the last value is not itself an arrow, as it would be in a list of the directions.
fn awaits_direction(tokens: &[Token]) -> bool {
    let last = tokens.iter().rev().take(NAME_LENGTH).find(|token| token.value().is_some());
    last.is_some_and(|token| matches!(token.sort, Sort::Value(_)))
}

/// Whether the line's arrows only lead from one thing to the next, as in `7 → 15 → 11`.
fn is_path(text: &str) -> bool {
    text.contains(" → ") && !text.replace(" → ", "").contains(ARROWS)
}

enum Piece {
    Token(Sort),
    LineComment,
    BlockComment { opens: bool },
    Separator,
}

/// What `rest` starts with, and its length. `c` is its first character.
fn piece(before: char, c: char, rest: &str) -> (Piece, usize) {
    let is_apart = !before.is_alphanumeric() && before != '.';
    match rest.as_bytes() {
        [b'0'..=b'9', ..] => number(rest),
        // A dash between two numbers is no sign.
        [b'-' | b'.', b'0'..=b'9', ..] if is_apart => number(rest),
        [b'-', b'0'..=b'9', ..] if before.is_ascii_digit() => (Piece::Separator, 1),
        [b'#', ..] => (Piece::LineComment, 1),
        [b'/', b'/', ..] => (Piece::LineComment, 2),
        [b'/', b'*', ..] => (Piece::BlockComment { opens: true }, 2),
        [b'*', b'/', ..] => (Piece::BlockComment { opens: false }, 2),
        [b'<', b'!', b'-', b'-', ..] => (Piece::BlockComment { opens: true }, 4),
        [b'-', b'-', b'>', ..] => (Piece::BlockComment { opens: false }, 3),
        [b'\\', b'n', ..] => (Piece::Token(Sort::LineEnd), 2),
        [b'\\', b't' | b'r' | b'"', ..] => (Piece::Separator, 2),
        [b'.', ..] if is_apart && !")]}".contains(before) && !goes_on(&rest[1..]) => {
            (Piece::Token(Sort::Value(Value::Empty)), 1)
        }
        _ if is_in_word(c) => word(rest),
        _ if is_separator(c) => (Piece::Separator, c.len_utf8()),
        // What could not be decoded is a label in some other encoding.
        _ if c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER => {
            (Piece::Token(Sort::Word), c.len_utf8())
        }
        _ => {
            let code = (1..).zip(ARROWS).find(|&(_, arrow)| arrow == c);
            (Piece::Token(code.map_or(Sort::Mark, |(code, _)| Sort::Arrow(code))), c.len_utf8())
        }
    }
}

const fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// As after the start of `Shark`, `...` or `./main`.
fn goes_on(rest: &str) -> bool {
    rest.starts_with(|c: char| c.is_alphanumeric() || c == '.' || c == '/')
}

fn length_of(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

fn word(rest: &str) -> (Piece, usize) {
    let length = length_of(rest, is_in_word);
    let sort = match &rest[..length] {
        "S" if !goes_on(&rest[length..]) => Sort::Value(Value::Shark),
        "null" => Sort::Value(Value::Null),
        _ => Sort::Word,
    };
    (Piece::Token(sort), length)
}

/// `3`, `-3`, `3.`, `3.5` or `3.0e+00`. With a letter against it, as in `1O`, it is a word.
fn number(rest: &str) -> (Piece, usize) {
    let past_digits = |at: usize| at + length_of(&rest[at..], |c| c.is_ascii_digit());
    let mut length = past_digits(usize::from(rest.starts_with('-')));
    if rest[length..].starts_with('.') {
        length = past_digits(length + 1);
    }
    if let [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = rest.as_bytes()[length..] {
        length = past_digits(length + 2);
    }
    let letters = length_of(&rest[length..], is_in_word);
    let sort = match letters {
        0 => value_of(&rest[..length]).map_or(Sort::Word, Sort::Value),
        _ => Sort::Word,
    };
    (Piece::Token(sort), length + letters)
}

fn value_of(numeral: &str) -> Option<Value> {
    if let Ok(number) = numeral.parse() {
        return Some(Value::Number(number));
    }
    // A whole `f64` is displayed with no point.
    let number: f64 = numeral.parse().ok()?;
    Some(number.to_string().parse().map_or(Value::OtherNumber(number), Value::Number))
}
