use std::{fmt, io};

use crate::model::{BoardError, FishId};

/// Why text could not be read as a board. The message gives the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct ReadError {
    line: Option<u64>,
    cause: Source,
}

impl ReadError {
    pub(super) const NO_BOARD: Self = Self { line: None, cause: Source::Text(Cause::NoBoard) };

    pub(super) const fn io(error: io::Error, line: u64) -> Self {
        Self { line: Some(line), cause: Source::Io(error) }
    }

    /// The line at fault, counted from 1, or `None` if the text has no board at all.
    #[must_use]
    pub const fn line(&self) -> Option<u64> {
        self.line
    }

    /// What kind of fault it is, for a caller that acts on it.
    #[must_use]
    pub const fn kind(&self) -> ReadErrorKind {
        use {Cause as C, ReadErrorKind as Kind};
        let Source::Text(cause) = &self.cause else { return Kind::Io };
        match cause {
            C::LongLine => Kind::LongLine,
            C::Nul | C::HalfCharacter | C::MixedEncodings => Kind::Encoding,
            C::NoBoard => Kind::NoBoard,
            C::SecondBoard => Kind::SecondBoard,
            C::ShortBoard(_) | C::RowLength(_) | C::NearlyABoard => Kind::Incomplete,
            C::DirectionFirst | C::Apart | C::UnclearStart => Kind::Notation,
            C::NotANumber(_) | C::HalfEmpty(_) => Kind::NotANumber,
            C::FishNumber(_) | C::DirectionCode(_) | C::DirectionZero => Kind::OutOfRange,
            C::EmptyWithoutShark | C::SecondShark(_) => Kind::Shark,
            C::DuplicateFish { .. } | C::Board(_) => Kind::DuplicateFish,
        }
    }

    /// The reader's own error, if it was the reader that failed and not the text.
    #[must_use]
    pub const fn io_error(&self) -> Option<&io::Error> {
        match &self.cause {
            Source::Io(error) => Some(error),
            Source::Text(_) => None,
        }
    }
}

/// The kinds of [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The reader failed; see [`ReadError::io_error`].
    Io,
    /// The bytes are not text in one encoding.
    Encoding,
    /// A line is longer than 64 KiB.
    LongLine,
    /// One board was expected, and there is none.
    NoBoard,
    /// One board was expected, and there are more.
    SecondBoard,
    /// The rows or numbers do not add up to a whole board.
    Incomplete,
    /// A board is there, but the order of its numbers is not the input's, or is in doubt.
    Notation,
    /// A field of a row is not a whole number.
    NotANumber,
    /// A fish's number or a direction code is out of range.
    OutOfRange,
    /// A fish is there twice.
    DuplicateFish,
    /// A board with an empty cell has no shark, or a board has two.
    Shark,
}

#[derive(Debug, thiserror::Error)]
enum Source {
    #[error("{0}")]
    Io(io::Error),
    #[error("{0}")]
    Text(Cause),
}

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("longer than 64 KiB")]
    LongLine,
    #[error("a NUL byte: this is not text, or its encoding changes here")]
    Nul,
    #[error("the UTF-16 text ends in the middle of a character")]
    HalfCharacter,
    #[error("the text starts as UTF-16, but goes on here in another encoding")]
    MixedEncodings,
    #[error("no board found: expected four rows of eight numbers")]
    NoBoard,
    #[error("a second board, where only one is expected")]
    SecondBoard,
    #[error("the board that starts here has {0} of 4 rows")]
    ShortBoard(usize),
    #[error("the row has {0} numbers, not 8 (or 32 for a whole board)")]
    RowLength(usize),
    #[error("the numbers from here on are nearly a board, but one is missing, extra or wrong")]
    NearlyABoard,
    #[error("the board that starts here seems to give each direction before its fish")]
    DirectionFirst,
    #[error("a board starts here, but is not just each cell's fish and then its direction")]
    Apart,
    #[error("a board could start here or some numbers later; put a blank line before it")]
    UnclearStart,
    #[error("`{0}` is not a number")]
    NotANumber(Excerpt),
    #[error("fish number {0} is outside 1 to 16")]
    FishNumber(Excerpt),
    #[error("direction {0} is outside 1 to 8")]
    DirectionCode(Excerpt),
    #[error("direction 0 is outside 1 to 8; directions count from 1")]
    DirectionZero,
    #[error("an empty cell is `. .`, not `. {0}`")]
    HalfEmpty(Excerpt),
    #[error("an empty cell, but no shark (`S` and its direction)")]
    EmptyWithoutShark,
    #[error("a second shark; the first is on line {0}")]
    SecondShark(u64),
    #[error(
        "fish {id} is already on line {first}{}",
        missing.map_or(String::new(), |id| format!("; fish {id} is missing"))
    )]
    DuplicateFish { id: FishId, first: u64, missing: Option<FishId> },
    #[error("{0}")]
    Board(BoardError),
}

impl Cause {
    pub(super) const fn on(self, line: u64) -> ReadError {
        ReadError { line: Some(line), cause: Source::Text(self) }
    }
}

/// A piece of the input that is short and safe to print.
#[derive(Clone, Debug)]
pub(super) struct Excerpt(String);

impl From<&str> for Excerpt {
    fn from(text: &str) -> Self {
        let mut chars = text.chars();
        let shown = chars.by_ref().take(24).flat_map(char::escape_debug);
        let mut excerpt: String = shown.collect();
        excerpt.extend(chars.next().map(|_| '…'));
        Self(excerpt)
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
