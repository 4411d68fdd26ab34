use std::{fmt, io};

use crate::model::{BoardError, FishId};

/// Why text could not be read as a board. The message gives the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct ReadError {
    line: Option<u64>,
    cause: Cause,
}

impl ReadError {
    pub(super) const NO_BOARD: Self = Self { line: None, cause: Cause::NoBoard };

    /// The line at fault, counted from 1, or `None` if the text has no board at all.
    #[must_use]
    pub const fn line(&self) -> Option<u64> {
        self.line
    }

    /// The reader's own error, if it was the reader that failed and not the text.
    #[must_use]
    pub const fn io_error(&self) -> Option<&io::Error> {
        match &self.cause {
            Cause::Io(error) => Some(error),
            _ => None,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("{0}")]
    Io(io::Error),
    #[error("longer than 64 KiB")]
    LongLine,
    #[error("a NUL byte; is this a text file?")]
    Nul,
    #[error("the UTF-16 text ends in the middle of a character")]
    HalfCharacter,
    #[error("no board found: expected four rows of eight numbers")]
    NoBoard,
    #[error("a second board, where only one is expected")]
    SecondBoard,
    #[error("the board that starts here has {0} of 4 rows")]
    ShortBoard(usize),
    #[error("the row has {0} numbers, not 8 (or 32 for a whole board)")]
    RowLength(usize),
    #[error("the numbers of a row must be set apart by spaces or commas")]
    Separators,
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
        ReadError { line: Some(line), cause: self }
    }
}

/// A piece of the input that is short and safe to print.
#[derive(Debug)]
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
