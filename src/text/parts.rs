//! The parts of a line that are meant as rows, sound or damaged.

use std::collections::VecDeque;
use std::mem;

use super::error::Cause;
use super::row::{Break, Content, Row, field_value};
use crate::model::{Direction, Fish, FishId};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// A whole number, `.` or `S`.
    Field,
    /// Starts like a number but is none: `3.5`, `7↘`, `0x1`.
    NearNumber,
    Word,
    /// Punctuation alone, such as a bullet or a `+` between strings.
    Mark,
}

#[derive(Clone, Copy)]
struct Token<'a> {
    kind: Kind,
    text: &'a str,
}

impl<'a> Token<'a> {
    fn new(text: &'a str) -> Self {
        let is_letter = |c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
        let kind = match text.chars().find(|&c| c.is_numeric() || is_letter(c)) {
            _ if field_value(text).is_some() || text == "." || text == "S" => Kind::Field,
            Some(c) if c.is_numeric() => Kind::NearNumber,
            Some(_) => Kind::Word,
            None => Kind::Mark,
        };
        Self { kind, text }
    }

    fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Mark)
    }

    /// Where it starts in the `line` that it is a slice of.
    fn start_in(&self, line: &str) -> usize {
        self.text.as_ptr().addr() - line.as_ptr().addr()
    }
}

fn is_separator(c: char) -> bool {
    let invisible = matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}');
    c.is_whitespace() || invisible || ",;|[](){}\"'`“”‘’".contains(c)
}

/// Cuts a line where a row can start or stop. Each part comes with the mark before it.
fn parts(line: &str) -> Vec<(&str, &str)> {
    let mut parts = Vec::new();
    let (mut start, mut at, mut mark) = (0, 0, "");
    while at < line.len() {
        let length = match line.as_bytes()[at..] {
            [b'#' | b'=' | b':', ..] => 1,
            [b'/', b'/' | b'*', ..] | [b'\\', b'n' | b'r', ..] | [b'*', b'/', ..] => 2,
            _ => {
                at += 1;
                continue;
            }
        };
        parts.push((mark, &line[start..at]));
        (mark, start) = (&line[at..at + length], at + length);
        at = start;
    }
    parts.push((mark, &line[start..]));
    parts
}

/// A shortcut for nearly every line of a large file: a sound row of digits, spaces and commas.
pub(super) fn plain_row(line: &str) -> Option<[Content; 4]> {
    let mut rest = line.as_bytes();
    let mut number = || {
        let (value, length) = match *rest {
            [b'1', ones @ b'0'..=b'9', ..] => (10 + (ones - b'0'), 2),
            [ones @ b'0'..=b'9', ..] => (ones - b'0', 1),
            _ => return None,
        };
        rest = match &rest[length..] {
            [b' ' | b',' | b'\t', after @ ..] | after @ [] => after,
            _ => return None,
        };
        Some(value)
    };
    let mut cell = || {
        let id = FishId::new(number()?)?;
        Some(Content::Fish(Fish { id, direction: Direction::from_code(number()?)? }))
    };
    let cells = [cell()?, cell()?, cell()?, cell()?];
    rest.is_empty().then_some(cells)
}

/// Adds the rows of a line. `since` carries what stands after one row to the next.
pub(super) fn scan(line: u64, text: &str, since: &mut Break, rows: &mut VecDeque<Row>) {
    let rows_before = rows.len();
    let (mut comments, mut is_aside, mut has_caption, mut has_tokens) = (0, false, false, false);
    for (mark, part) in parts(text) {
        let follows_row = rows.len() > rows_before;
        if matches!(mark, "#" | "//") || (mark == "/*" && follows_row) {
            comments += u32::from(comments == 0 || follows_row);
            is_aside = follows_row;
        }
        let tokens = part.split(is_separator).filter(|token| !token.is_empty());
        let tokens: Vec<_> = tokens.map(Token::new).collect();
        has_tokens |= !tokens.is_empty();
        let part = Part::new(&tokens);
        let has_word = |tokens: &[Token<'_>]| tokens.iter().any(|it| it.kind == Kind::Word);
        if !part.is_meant_as_rows() {
            let is_caption = !is_aside && tokens.iter().any(|it| it.kind != Kind::Mark);
            since.caption |= is_caption;
            has_caption |= is_caption;
            continue;
        }

        has_caption |= has_word(part.before);
        // A whole board on a line must not complete the rows before it.
        since.caption |= !is_aside && (has_word(part.before) || part.core.len() > 9);
        let ends_in_a_typo = (part.core.len(), part.after.len()) == (7, 1);
        let is_bare = comments == 0 && !has_caption && (ends_in_a_typo || !has_word(part.after));
        let is_firm = is_bare && part.looks_like_input();
        let is_whole = part.core.len().is_multiple_of(8);
        for fields in part.core.chunks(if is_whole { 8 } else { part.core.len() }) {
            let last = fields[fields.len() - 1];
            rows.push_back(Row {
                line,
                columns: fields[0].start_in(text)..last.start_in(text) + last.text.len(),
                width: fields.len(),
                cells: part.cells(fields),
                since: if is_aside { Break::default() } else { mem::take(since) },
                comments,
                is_aside,
                is_firm,
            });
        }
        since.caption |= !is_aside && has_word(part.after);
    }
    if rows.len() == rows_before {
        let is_label = has_tokens || text.contains("```") || text.contains("==");
        *(if is_label { &mut since.label } else { &mut since.blank }) = true;
    }
}

/// Tokens, with the text at either end set aside.
struct Part<'a> {
    before: &'a [Token<'a>],
    core: &'a [Token<'a>],
    after: &'a [Token<'a>],
}

impl<'a> Part<'a> {
    fn new(tokens: &'a [Token<'a>]) -> Self {
        let (before, rest) = tokens.split_at(tokens.iter().take_while(|it| it.is_text()).count());
        let text_after = rest.iter().rev().take_while(|it| it.is_text()).count();
        let (core, after) = rest.split_at(rest.len() - text_after);
        Self { before, core, after }
    }

    fn is_meant_as_rows(&self) -> bool {
        // One may be a typo. More make it prose, or a sum.
        let is_numbers = self.core.iter().filter(|it| it.is_text()).count() <= 1;
        let is_sized = matches!(self.core.len(), 4..=9 | 24..) || self.is_in_range();
        is_numbers && is_sized && !self.counts_from(0)
    }

    /// Whether it cannot be a note, if nothing else is on its line.
    fn looks_like_input(&self) -> bool {
        (matches!(self.core.len(), 7..=9 | 24..) || self.is_in_range()) && !self.counts_from(1)
    }

    /// Whether it is two sound cells or more, or a mid-game cell, which no label is.
    fn is_in_range(&self) -> bool {
        let mut cells = self.core.chunks_exact(2);
        let is_mid_game = self.core.len() == 2 && matches!(self.core[0].text, "S" | ".");
        (self.core.len() >= 4 || is_mid_game)
            && cells.all(|it| Content::parse(it[0].text, it[1].text).is_ok())
    }

    /// Whether it numbers the columns of a table.
    fn counts_from(&self, first: u8) -> bool {
        self.core.iter().zip(first..=u8::MAX).all(|(it, n)| field_value(it.text) == Some(n))
    }

    fn cells(&self, fields: &[Token<'_>]) -> Result<[Content; 4], Cause> {
        if let Some(token) = fields.iter().find(|it| it.kind != Kind::Field) {
            return Err(Cause::NotANumber(token.text.into()));
        }
        if fields.len() != 8 {
            // With one number too few, a word at either end is most likely its typo.
            let mut neighbours = self.before.last().into_iter().chain(self.after.first());
            let typo = neighbours.find(|it| it.kind == Kind::Word && fields.len() % 8 == 7);
            let wrong_length = Cause::RowLength(fields.len());
            return Err(typo.map_or(wrong_length, |it| Cause::NotANumber(it.text.into())));
        }
        let cell = |col: usize| Content::parse(fields[2 * col].text, fields[2 * col + 1].text);
        Ok([cell(0)?, cell(1)?, cell(2)?, cell(3)?])
    }
}
