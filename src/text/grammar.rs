//! From a line to its rows and labels. [`read_boards`](super::read_boards) states the grammar.

use std::collections::VecDeque;

use super::error::Cause;
use super::row::{Content, Row, is_integer};
use crate::model::{Direction, Fish, FishId};

/// What the text is made of.
#[derive(Clone, Copy)]
pub(super) enum Piece {
    Row(Row),
    /// Anything that no board may span: a title, a count, an answer.
    Label,
    Blank,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// An integer, `.` or `S`.
    Field,
    /// Starts like a number but is none: `3.0`, `7↘`, `0x1`.
    NearNumber,
    Word,
    /// Punctuation alone, such as a bullet or a `+` between strings.
    Mark,
}

impl Kind {
    fn of(token: &str) -> Self {
        if is_integer(token) || token == "." || token == "S" {
            return Self::Field;
        }
        let is_letter = |c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
        match token.chars().find(|&c| c.is_numeric() || is_letter(c)) {
            Some(c) if c.is_numeric() => Self::NearNumber,
            Some(_) => Self::Word,
            None => Self::Mark,
        }
    }
}

fn is_separator(c: char) -> bool {
    let invisible = matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}');
    c.is_whitespace() || invisible || ",;|[](){}\"'`“”‘’".contains(c)
}

/// Cuts a line where a row can start or stop.
///
/// Each part comes with whether a comment mark stands before it.
fn parts(line: &str) -> Vec<(bool, &str)> {
    let mut parts = Vec::new();
    let (mut start, mut at, mut commented) = (0, 0, false);
    while at < line.len() {
        let (length, comment) = match line.as_bytes()[at..] {
            [b'#', ..] => (1, true),
            [b'/', b'/' | b'*', ..] => (2, true),
            [b'=' | b':', ..] => (1, false),
            [b'\\', b'n' | b'r', ..] | [b'*', b'/', ..] => (2, false),
            _ => {
                at += 1;
                continue;
            }
        };
        parts.push((commented, &line[start..at]));
        at += length;
        (start, commented) = (at, comment);
    }
    parts.push((commented, &line[start..]));
    parts
}

/// Adds the pieces of line `number`: at least one, unless it is an error.
pub(super) fn read_line(
    number: u64,
    line: &str,
    pieces: &mut VecDeque<Piece>,
) -> Result<(), Cause> {
    if let Some(cells) = plain_row(line) {
        pieces.push_back(Piece::Row(Row { line: number, cells }));
        return Ok(());
    }

    let parts = parts(line);
    let (mut has_row, mut has_tokens) = (false, false);
    for &(commented, part) in &parts {
        let tokens = part.split(is_separator).filter(|token| !token.is_empty());
        let tokens: Vec<_> = tokens.map(|token| (Kind::of(token), token)).collect();
        has_tokens |= !tokens.is_empty();
        if is_row(&tokens, parts.len() == 1) {
            read_rows(number, &tokens, pieces)?;
            has_row = true;
        } else if !(commented && has_row) && tokens.iter().any(|&(kind, _)| kind != Kind::Mark) {
            pieces.push_back(Piece::Label);
        }
    }
    if !has_row {
        if is_row_with_other_separators(line) {
            return Err(Cause::Separators);
        }
        let is_label = has_tokens || line.contains("```") || line.contains("==");
        pieces.push_back(if is_label { Piece::Label } else { Piece::Blank });
    }
    Ok(())
}

/// A shortcut for nearly every line of a large file: a sound row of digits, spaces and commas.
fn plain_row(line: &str) -> Option<[Content; 4]> {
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

/// Whether the tokens are meant as a row, sound or damaged.
fn is_row(tokens: &[(Kind, &str)], is_whole_line: bool) -> bool {
    let count = |wanted| tokens.iter().filter(|&&(kind, _)| kind == wanted).count();
    let (fields, words) = (count(Kind::Field), count(Kind::Word));
    let numbers = fields + count(Kind::NearNumber);
    numbers >= 7
        || (numbers >= 4 && numbers > words)
        || (fields >= 2 && fields == tokens.len() && is_whole_line)
}

/// Catches `7-6-2-3-15-6-9-8` and its like, or a whole board of them would go unseen.
fn is_row_with_other_separators(line: &str) -> bool {
    let runs = line.split(|c: char| !c.is_ascii_digit());
    runs.filter(|run| !run.is_empty()).count() >= 8 && !line.contains(char::is_alphabetic)
}

/// Reads one row or four. Words before and after them are labels.
fn read_rows(
    line: u64,
    tokens: &[(Kind, &str)],
    pieces: &mut VecDeque<Piece>,
) -> Result<(), Cause> {
    let is_text = |&&(kind, _): &&(Kind, &str)| matches!(kind, Kind::Word | Kind::Mark);
    let (before, rest) = tokens.split_at(tokens.iter().take_while(is_text).count());
    let (fields, after) = rest.split_at(rest.len() - rest.iter().rev().take_while(is_text).count());
    let word = |tokens: &[(Kind, &str)]| tokens.iter().any(|&(kind, _)| kind == Kind::Word);

    if let Some(&(_, token)) = fields.iter().find(|&&(kind, _)| kind != Kind::Field) {
        return Err(Cause::NotANumber(token.into()));
    }
    if !matches!(fields.len(), 8 | 32) {
        // With one number too few, a word at either end is most likely its typo.
        let mut neighbours = before.last().into_iter().chain(after.first());
        let typo = neighbours.find(|&&(kind, _)| kind == Kind::Word && fields.len() % 8 == 7);
        return Err(typo.map_or(Cause::RowLength(fields.len()), |&(_, token)| {
            Cause::NotANumber(token.into())
        }));
    }

    // A whole board must not complete the rows before it.
    if word(before) || fields.len() == 32 {
        pieces.push_back(Piece::Label);
    }
    for row in fields.chunks(8) {
        let cell = |col: usize| Content::parse(row[2 * col].1, row[2 * col + 1].1);
        let cells = [cell(0)?, cell(1)?, cell(2)?, cell(3)?];
        pieces.push_back(Piece::Row(Row { line, cells }));
    }
    if word(after) {
        pieces.push_back(Piece::Label);
    }
    Ok(())
}
