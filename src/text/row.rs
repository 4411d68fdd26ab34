//! From fields to rows, and from four rows to a board.

use super::error::{Cause, ReadError};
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

    fn fish(self) -> Option<Fish> {
        match self {
            Self::Fish(fish) => Some(fish),
            _ => None,
        }
    }
}

/// Whether `field` is digits alone, or a minus sign and digits.
pub(super) fn is_integer(field: &str) -> bool {
    let digits = field.strip_prefix('-').unwrap_or(field);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The value of an integer, or `None` if it is far out of range.
fn number(field: &str) -> Result<Option<u8>, Cause> {
    if is_integer(field) { Ok(field.parse().ok()) } else { Err(Cause::NotANumber(field.into())) }
}

fn fish_id(field: &str) -> Result<FishId, Cause> {
    let id = number(field)?.and_then(FishId::new);
    id.ok_or_else(|| Cause::FishNumber(field.into()))
}

fn direction(field: &str) -> Result<Direction, Cause> {
    match number(field)? {
        Some(0) => Err(Cause::DirectionZero),
        code => {
            code.and_then(Direction::from_code).ok_or_else(|| Cause::DirectionCode(field.into()))
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) cells: [Content; 4],
}

/// Checks what no single row can show.
pub(super) fn board_from(rows: &[Row; 4]) -> Result<Board, ReadError> {
    let line = |cell: Cell| rows[usize::from(cell.row())].line;
    let content = |cell: Cell| rows[usize::from(cell.row())].cells[usize::from(cell.col())];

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
        BoardError::CellTaken { cell } => Cause::Board(error).on(line(cell)),
    })
}
