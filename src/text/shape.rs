//! Rule 2: whether a line is a row, judged alone.

use super::cells::{BOARD, Content, ROW, Value, are_cells, cell_error, pair_up};
use super::error::{ReadError, ReadErrorKind as Kind, excerpt};
use super::tokens::{Token, is_separator};
use super::values::Line;

pub(super) enum Shape<'a> {
    /// The values of one row or of several.
    Rows {
        index: Option<Value>,
        values: &'a [Value],
    },
    /// The numbers of a table's columns.
    Headings,
    Other,
}

impl<'a> Shape<'a> {
    /// A row with a typo in it is an error.
    pub(super) fn of(line: &Line<'a>) -> Result<Self, ReadError> {
        let shape = match line.values {
            _ if line.is_broken() => Self::Other,
            [index, values @ ..] if values.len() == ROW && are_cells(values) => {
                Self::Rows { index: Some(*index), values }
            }
            values if !values.len().is_multiple_of(ROW) => Self::Other,
            values if are_headings(values) => Self::Headings,
            values if line.is_bare() || are_cells(&values[..ROW]) => {
                Self::Rows { index: None, values }
            }
            _ => Self::Other,
        };
        if let Self::Other = shape
            && let Some(word) = typo(line)
        {
            return Err(not_a_number(line, word));
        }
        Ok(shape)
    }
}

/// `1 2 3 4 5 6 7 8` is also a row, so only the rows after it can show that it is headings.
fn are_headings(values: &[Value]) -> bool {
    let counts_from = |first| (first..).zip(values).all(|(it, &value)| value == Value::Number(it));
    match values.len() {
        ROW => counts_from(0),
        // A legend, `1↑ 2↖` and so on.
        16 => values.iter().map(|it| it.number()).eq((1..=8).flat_map(|code| [Some(code); 2])),
        BOARD => counts_from(0) || counts_from(1),
        _ => false,
    }
}

/// The one word that keeps a live line from being rows: it stands for a value, or among them.
fn typo<'a>(line: &'a Line) -> Option<&'a Token> {
    let tokens: Vec<_> = line.heeded().collect();
    let values: Vec<_> = tokens.iter().filter_map(|token| token.value()).collect();
    if line.depth > 0 || values.len() < ROW - 1 {
        return None;
    }
    let first = tokens.iter().position(|token| token.value().is_some())?;
    let end = tokens.iter().rposition(|token| token.value().is_some())? + 1;
    let words: Vec<_> = (first..end).filter(|&at| tokens[at].value().is_none()).collect();
    let candidates = match words[..] {
        [] => [first.checked_sub(1), Some(end)],
        [start, ..] => {
            let spread = tokens[start].bytes.start..tokens[*words.last()?].bytes.end;
            let is_one_word = words.last() == Some(&(start + words.len() - 1))
                && !line.text[spread].contains(char::is_whitespace);
            [is_one_word.then_some(start), None]
        }
    };
    candidates.into_iter().flatten().find_map(|at| {
        let word = *tokens.get(at)?;
        let is_caption_mark = matches!(line.text_of(word), ":" | "=");
        let (before, after) = values.split_at(at.saturating_sub(first));
        let fits = match values.len() % ROW {
            0 => (first..end).contains(&at) && pair_up(&values),
            7 => pair_up(before) && pair_up(&after[after.len() % 2..]),
            _ => false,
        };
        (fits && !is_caption_mark).then_some(word)
    })
}

/// It quotes the word with whatever touches it.
pub(super) fn not_a_number(line: &Line, word: &Token) -> ReadError {
    let is_in_field = |c| !is_separator(c);
    let start = line.text[..word.bytes.start].trim_end_matches(is_in_field).len();
    let end = line.text.len() - line.text[word.bytes.end..].trim_start_matches(is_in_field).len();
    let cause = format!("`{}` is not a number", excerpt(&line.text[start..end]));
    Kind::NotANumber.on(line.number, &cause)
}

pub(super) fn wrong_count(line: u64, count: usize) -> ReadError {
    let cause = format!("the row has {count} numbers, not 8 (or 32 for a whole board)");
    Kind::Incomplete.on(line, &cause)
}

/// The four cells of a row.
#[inline]
pub(super) fn cells_of(row: &[Value], line: u64) -> Result<[Content; 4], ReadError> {
    let mut cells = [Content::Empty; 4];
    for (cell, &[who, way]) in cells.iter_mut().zip(row.as_chunks().0) {
        *cell = Content::new(who, way).ok_or_else(|| cell_error([who, way], [line; 2]))?;
    }
    Ok(cells)
}

/// What is wrong with a line that is no row, supposing that it was meant as one.
pub(super) fn fault_as_row(line: &Line) -> ReadError {
    match cells_of(line.values, line.number) {
        Err(error) if line.values.len() == ROW => error,
        _ if line.values.len() == ROW => Kind::Incomplete
            .on(line.number, "the row is not four different fish and their directions"),
        _ => wrong_count(line.number, line.values.len()),
    }
}
