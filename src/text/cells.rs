//! From two values to a cell, and from sixteen cells to a board.

use std::fmt;

use super::error::{ReadError, ReadErrorKind as Kind, excerpt};
use crate::model::{Board, BoardError, Cell, Direction, Fish, FishId, Shark};

/// The values in a row.
pub(super) const ROW: usize = 8;
/// The values in a board.
pub(super) const BOARD: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value {
    Number(u8),
    /// A number that is negative, large or not whole.
    OtherNumber(f64),
    /// `S`
    Shark,
    /// `.`, half of an empty cell.
    Empty,
    /// `null`, an empty cell of the serde form, which is refused.
    Null,
}

impl Value {
    pub(super) const fn number(self) -> Option<u8> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    pub(super) fn fish(self) -> Option<FishId> {
        FishId::new(self.number()?)
    }

    pub(super) fn direction(self) -> Option<Direction> {
        Direction::from_code(self.number()?)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::OtherNumber(number) => excerpt(&number.to_string()).fmt(f),
            Self::Shark => "S".fmt(f),
            Self::Empty => ".".fmt(f),
            Self::Null => "null".fmt(f),
        }
    }
}

/// What is in a cell.
#[derive(Clone, Copy)]
pub(super) enum Content {
    Fish(Fish),
    Shark(Direction),
    Empty,
}

impl Content {
    #[inline]
    pub(super) fn new(who: Value, way: Value) -> Option<Self> {
        match who {
            Value::Empty => (way == Value::Empty).then_some(Self::Empty),
            Value::Shark => way.direction().map(Self::Shark),
            _ => Some(Self::Fish(Fish { id: who.fish()?, direction: way.direction()? })),
        }
    }

    const fn fish(self) -> Option<Fish> {
        if let Self::Fish(fish) = self { Some(fish) } else { None }
    }
}

/// Why two values on these lines are no cell.
#[cold]
pub(super) fn cell_error([who, way]: [Value; 2], lines: [u64; 2]) -> ReadError {
    if who == Value::Empty {
        return Kind::NotANumber.on(lines[1], &format!("an empty cell is `. .`, not `. {way}`"));
    }
    let is_who_sound = who == Value::Shark || who.fish().is_some();
    let (value, line) = if is_who_sound { (way, lines[1]) } else { (who, lines[0]) };
    let (kind, cause) = match value {
        Value::OtherNumber(number) if number.fract().abs() > 0.0 => {
            (Kind::NotANumber, format!("`{value}` is not a whole number"))
        }
        Value::Shark | Value::Empty | Value::Null => {
            (Kind::NotANumber, format!("`{value}` is not a number"))
        }
        _ if !is_who_sound => (Kind::OutOfRange, format!("fish number {who} is outside 1 to 16")),
        Value::Number(0) => {
            (Kind::OutOfRange, "direction 0 is outside 1 to 8; directions count from 1".to_owned())
        }
        _ => (Kind::OutOfRange, format!("direction {way} is outside 1 to 8")),
    };
    kind.on(line, &cause)
}

/// Whether each whole pair of the values is a cell. A fish may be there twice.
pub(super) fn pair_up(values: &[Value]) -> bool {
    values.chunks_exact(2).all(|pair| Content::new(pair[0], pair[1]).is_some())
}

/// Whether the values are whole cells, with no fish twice.
pub(super) fn are_cells(values: &[Value]) -> bool {
    let fish = values.iter().step_by(2).filter_map(|who| who.fish());
    values.len().is_multiple_of(2) && pair_up(values) && repeats(fish) == 0
}

/// How many of the fish were there before.
pub(super) fn repeats(fish: impl Iterator<Item = FishId>) -> usize {
    let mut is_seen = [false; 17];
    fish.filter(|id| std::mem::replace(&mut is_seen[usize::from(id.get())], true)).count()
}

/// A board, and the line that it starts on.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub(super) line: u64,
    pub(super) board: Board,
}

/// Sixteen cells that are each sound, and their lines.
pub(super) struct Cells {
    pub(super) contents: [Content; 16],
    pub(super) lines: [u64; 16],
}

impl Cells {
    /// One fish twice is a slip. More than one shows rows from different boards.
    pub(super) fn mix_boards(&self) -> bool {
        repeats(self.fish().map(|(_, fish)| fish.id)) > 1
    }

    pub(super) fn board(&self) -> Result<Found, ReadError> {
        let shark = self.shark()?;
        match Board::place(shark, self.fish()) {
            Ok(board) => Ok(Found { line: self.lines[0], board }),
            Err(BoardError::DuplicateFish { id, first, second }) => {
                Err(self.duplicate(id, [first, second], shark.is_none()))
            }
            Err(error) => Err(Kind::Shark.on(self.lines[0], &error.to_string())),
        }
    }

    fn fish(&self) -> impl Iterator<Item = (Cell, Fish)> {
        let cells = Cell::ALL.into_iter().zip(&self.contents);
        cells.filter_map(|(cell, content)| Some((cell, content.fish()?)))
    }

    fn shark(&self) -> Result<Option<Shark>, ReadError> {
        let mut shark: Option<Shark> = None;
        let mut empty = None;
        for (cell, content) in Cell::ALL.into_iter().zip(self.contents) {
            match (content, shark) {
                (Content::Fish(_), _) => {}
                (Content::Empty, _) => empty = empty.or(Some(cell)),
                (Content::Shark(direction), None) => shark = Some(Shark { cell, direction }),
                (Content::Shark(_), Some(first)) => {
                    let first = self.lines[first.cell.index()];
                    let cause = format!("a second shark; the first is on line {first}");
                    return Err(Kind::Shark.on(self.lines[cell.index()], &cause));
                }
            }
        }
        if let (None, Some(cell)) = (shark, empty) {
            let cause = "an empty cell, but no shark (`S` and its direction)";
            return Err(Kind::Shark.on(self.lines[cell.index()], cause));
        }
        Ok(shark)
    }

    #[cold]
    fn duplicate(&self, id: FishId, [first, second]: [Cell; 2], is_fresh: bool) -> ReadError {
        let [first_line, line] = [first, second].map(|cell| self.lines[cell.index()]);
        let twice = if first_line == line {
            format!("fish {id} is in both cell {first} and cell {second}")
        } else {
            format!("fish {id} is already on line {first_line}")
        };
        let is_absent = |&id: &FishId| self.fish().all(|(_, fish)| fish.id != id);
        // In the middle of a game, a fish that is not there may just have been eaten.
        let cause = match FishId::ALL.into_iter().find(is_absent) {
            Some(missing) if is_fresh => format!("{twice}; fish {missing} is missing"),
            _ => twice,
        };
        Kind::DuplicateFish.on(line, &cause)
    }
}

/// How many of these line numbers come before their widest gap, if one gap is wider than the rest.
pub(super) fn count_before_break(lines: &[u64]) -> Option<usize> {
    let gaps = || lines.windows(2).map(|pair| pair[1] - pair[0]);
    let widest = gaps().max()?;
    let is_alone = gaps().filter(|&gap| gap == widest).count() == 1 && widest > 1;
    gaps().position(|gap| gap == widest && is_alone).map(|at| at + 1)
}
