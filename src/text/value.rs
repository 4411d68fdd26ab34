//! What a board is written with.

use std::fmt;

use super::error::Excerpt;
use crate::model::{Direction, FishId};

/// The values in a row.
pub(super) const ROW: usize = 8;
/// The values in a board.
pub(super) const BOARD: usize = 32;
/// Fewer values than this may be a label. A row with a number missing is still none.
pub(super) const SHORTEST_LIST: usize = ROW - 1;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Value {
    Number(u8),
    /// A negative or large number, as it was written.
    OtherNumber(Excerpt),
    /// `S`
    Shark,
    /// `.`, half of an empty cell.
    Empty,
}

impl Value {
    /// A whole number, such as `7`, `-7` or `7.0`.
    pub(super) fn number(token: &[u8]) -> Option<Self> {
        let token = str::from_utf8(token).ok()?;
        let (whole, fraction) = token.split_once('.').unwrap_or((token, "0"));
        let digits = whole.strip_prefix('-').unwrap_or(whole);
        let is_whole = !digits.is_empty()
            && digits.bytes().all(|byte| byte.is_ascii_digit())
            && !fraction.is_empty()
            && fraction.bytes().all(|byte| byte == b'0');
        let other = |_| Self::OtherNumber(Excerpt::of(whole.as_bytes()));
        is_whole.then(|| whole.parse().map_or_else(other, Self::Number))
    }

    /// The number, or else 0, which is no fish and no direction.
    pub(super) const fn byte(&self) -> u8 {
        if let Self::Number(number) = *self { number } else { 0 }
    }

    pub(super) fn fish(&self) -> Option<FishId> {
        FishId::new(self.byte())
    }

    pub(super) fn direction(&self) -> Option<Direction> {
        Direction::from_code(self.byte())
    }

    /// As the index of a table's row.
    pub(super) fn index(&self) -> Option<u64> {
        match self {
            Self::Number(number) => Some(u64::from(*number)),
            Self::OtherNumber(written) => written.text().parse().ok(),
            Self::Shark | Self::Empty => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::OtherNumber(written) => written.fmt(f),
            Self::Shark => "S".fmt(f),
            Self::Empty => ".".fmt(f),
        }
    }
}
