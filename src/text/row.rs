//! From fields to rows, and from four rows to a board.

use std::ops::Range;

use super::error::{Cause, ReadError};
use super::numbers::{Place, leading_number};
use crate::model::{Board, BoardError, Cell, Direction, Fish, FishId, Shark};

/// What two fields say of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Empty,
    Fish(Fish),
    Shark(Direction),
}

impl Content {
    /// Reads a fish's number, `S` or `.`, and the direction after it.
    pub(super) fn parse(who: &str, way: &str) -> Result<Self, Cause> {
        match (who, way) {
            (".", ".") => Ok(Self::Empty),
            (".", _) => Err(Cause::HalfEmpty(way.into())),
            ("S", _) => direction(way).map(Self::Shark),
            _ => Ok(Self::Fish(Fish { id: fish_id(who)?, direction: direction(way)? })),
        }
    }

    pub(super) fn fish(self) -> Option<Fish> {
        match self {
            Self::Fish(fish) => Some(fish),
            _ => None,
        }
    }
}

/// The value of a field that is one whole number; a negative one is far out of range.
pub(super) fn field_value(field: &str) -> Option<u8> {
    let digits = field.strip_prefix('-').unwrap_or(field);
    let (value, _) = leading_number(digits).filter(|&(_, length)| length == digits.len())?;
    Some(if digits == field { value } else { u8::MAX })
}

fn number(field: &str) -> Result<u8, Cause> {
    field_value(field).ok_or_else(|| Cause::NotANumber(field.into()))
}

fn fish_id(field: &str) -> Result<FishId, Cause> {
    FishId::new(number(field)?).ok_or_else(|| Cause::FishNumber(field.into()))
}

fn direction(field: &str) -> Result<Direction, Cause> {
    match number(field)? {
        0 => Err(Cause::DirectionZero),
        code => Direction::from_code(code).ok_or_else(|| Cause::DirectionCode(field.into())),
    }
}

/// What stands between two rows. A greater break sets them further apart.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[expect(clippy::struct_excessive_bools, reason = "any may stand with any other")]
pub(super) struct Break {
    /// A line of text.
    pub(super) label: bool,
    /// Text on a row's own line, but for a comment after it.
    pub(super) caption: bool,
    /// Only one of the two rows is commented out.
    comment: bool,
    pub(super) blank: bool,
}

/// Text that is meant as a row, or may be.
#[derive(Clone)]
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) columns: Range<usize>,
    /// The number of its fields.
    pub(super) width: usize,
    pub(super) cells: Result<[Content; 4], Cause>,
    /// What stands between it and the row before.
    pub(super) since: Break,
    /// How many comments deep it stands.
    pub(super) comments: u32,
    /// It is in a comment after another row.
    pub(super) is_aside: bool,
    /// It cannot be a note, so it is in a board or is an error.
    pub(super) is_firm: bool,
}

/// A sound row, and its line.
pub(super) type Sound = (u64, [Content; 4]);

impl Row {
    pub(super) fn start(&self) -> Place {
        (self.line, self.columns.start)
    }

    pub(super) fn end(&self) -> Place {
        (self.line, self.columns.end)
    }

    pub(super) fn sound(&self) -> Option<Sound> {
        Some((self.line, *self.cells.as_ref().ok()?))
    }

    pub(super) fn break_after(&self, earlier: &Self) -> Break {
        Break { comment: self.comments != earlier.comments, ..self.since }
    }
}

/// Checks what no single row can show.
pub(super) fn board_from(rows: &[Sound; 4]) -> Result<Board, ReadError> {
    let line = |cell: Cell| rows[usize::from(cell.row())].0;
    let content = |cell: Cell| rows[usize::from(cell.row())].1[usize::from(cell.col())];

    let mut shark: Option<Shark> = None;
    let mut empty = None;
    for cell in Cell::ALL {
        match (content(cell), shark) {
            (Content::Fish(_), _) => {}
            (Content::Empty, _) => empty = empty.or(Some(cell)),
            (Content::Shark(direction), None) => shark = Some(Shark { cell, direction }),
            (Content::Shark(_), Some(first)) => {
                return Err(Cause::SecondShark(line(first.cell)).on(line(cell)));
            }
        }
    }
    if let (None, Some(cell)) = (shark, empty) {
        return Err(Cause::EmptyWithoutShark.on(line(cell)));
    }

    let fish = || (Cell::ALL.into_iter()).filter_map(|cell| Some((cell, content(cell).fish()?)));
    Board::place(shark, fish()).map_err(|error| match error {
        BoardError::DuplicateFish { id, first, second } => {
            // In the middle of a game, a fish that is not there may just have been eaten.
            let is_missing =
                |&id: &FishId| shark.is_none() && fish().all(|(_, fish)| fish.id != id);
            let missing = FishId::ALL.into_iter().find(is_missing);
            let first = line(first);
            Cause::DuplicateFish { id, first, missing }.on(line(second))
        }
        _ => Cause::Board(error).on(line(Cell::ENTRY)),
    })
}
