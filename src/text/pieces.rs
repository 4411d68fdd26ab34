//! A direction, a cell or a fish's number, read as it is displayed.

use std::str::FromStr;

use super::error::{Excerpt, ReadError, ReadErrorKind as Kind};
use super::value::Value;
use crate::model::{Cell, Direction, FishId};

fn refusal(kind: Kind, text: &str, expected: &str) -> ReadError {
    kind.on(None, &format!("`{}` is not {expected}", Excerpt::of(text.as_bytes())))
}

/// From its arrow, such as `↘`.
impl FromStr for Direction {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let arrow = text.trim().as_bytes();
        let direction =
            Self::from_leading_arrow(arrow).filter(|_| arrow.len() == Self::ARROW_BYTES);
        direction.ok_or_else(|| refusal(Kind::Notation, text, "one of ↑ ↖ ← ↙ ↓ ↘ → ↗"))
    }
}

/// From its number, 1 to 16.
impl FromStr for FishId {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let Some(number) = Value::number(text.trim().as_bytes()) else {
            return Err(refusal(Kind::NotANumber, text, "a number"));
        };
        number.fish().ok_or_else(|| refusal(Kind::OutOfRange, text, "a fish number from 1 to 16"))
    }
}

/// From its row and column, such as `(0, 3)`.
impl FromStr for Cell {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        match row_and_column(text) {
            Some([Value::Number(row), Value::Number(col)]) => Self::new(row, col),
            Some(_) => None,
            None => return Err(refusal(Kind::Notation, text, "a cell, such as `(0, 3)`")),
        }
        .ok_or_else(|| refusal(Kind::OutOfRange, text, "a cell from (0, 0) to (3, 3)"))
    }
}

fn row_and_column(text: &str) -> Option<[Value; 2]> {
    let (row, col) = text.trim().strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
    Some([Value::number(row.trim().as_bytes())?, Value::number(col.trim().as_bytes())?])
}
