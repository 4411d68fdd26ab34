//! To and from plain numbers.

use super::{Board, BoardError, Cell, Direction, Fish, FishId};

/// A number that is no [`FishId`], [`Direction`] code or [`Cell`] index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what} {value} is outside {} to {}", range.0, range.1)]
pub struct OutOfRange {
    what: &'static str,
    value: u8,
    range: (u8, u8),
}

impl OutOfRange {
    /// The number that was refused.
    #[must_use]
    pub const fn value(&self) -> u8 {
        self.value
    }
}

/// From the number, 1 to 16.
impl TryFrom<u8> for FishId {
    type Error = OutOfRange;

    fn try_from(value: u8) -> Result<Self, OutOfRange> {
        Self::new(value).ok_or(OutOfRange { what: "fish number", value, range: (1, 16) })
    }
}

/// From the code, 1 to 8.
impl TryFrom<u8> for Direction {
    type Error = OutOfRange;

    fn try_from(value: u8) -> Result<Self, OutOfRange> {
        Self::from_code(value).ok_or(OutOfRange { what: "direction", value, range: (1, 8) })
    }
}

/// From the [index](Cell::index), 0 to 15.
impl TryFrom<u8> for Cell {
    type Error = OutOfRange;

    fn try_from(value: u8) -> Result<Self, OutOfRange> {
        Self::new(value / 4, value % 4).ok_or(OutOfRange { what: "cell", value, range: (0, 15) })
    }
}

/// The number, 1 to 16.
impl From<FishId> for u8 {
    fn from(id: FishId) -> Self {
        id.get()
    }
}

/// The number, in the type of a score.
impl From<FishId> for u32 {
    fn from(id: FishId) -> Self {
        id.get().into()
    }
}

/// The code, 1 to 8.
impl From<Direction> for u8 {
    fn from(direction: Direction) -> Self {
        direction.code()
    }
}

/// The [index](Cell::index), 0 to 15.
impl From<Cell> for u8 {
    fn from(cell: Cell) -> Self {
        cell.0 as Self
    }
}

impl Board {
    /// A board from the input's 32 numbers: each cell's fish and its direction code, row by row.
    ///
    /// # Errors
    ///
    /// If there are not 32, one is out of range, or a fish is there twice.
    ///
    /// ```
    /// use teen_shark::{Board, solve};
    ///
    /// let mut numbers = [
    ///     7, 6, 2, 3, 15, 6, 9, 8,   3, 1, 1, 8, 14, 7, 10, 1,
    ///     6, 1, 13, 6, 4, 3, 11, 4,  16, 1, 8, 7, 5, 2, 12, 2,
    /// ];
    /// let board = Board::from_numbers(&numbers)?;
    /// assert_eq!(solve(&board).score(), 33);
    /// assert_eq!(board.to_numbers(), Some(numbers));
    ///
    /// numbers[5] = 9;
    /// let error = Board::from_numbers(&numbers).unwrap_err();
    /// assert_eq!(error.to_string(), "index 5, for cell (0, 2): direction 9 is outside 1 to 8");
    /// # Ok::<(), teen_shark::BoardError>(())
    /// ```
    pub fn from_numbers(numbers: &[u8]) -> Result<Self, BoardError> {
        if numbers.len() != 32 {
            return Err(BoardError::WrongCount { found: numbers.len() });
        }
        let mut fish = [Fish { id: FishId::ALL[0], direction: Direction::Up }; 16];
        for (cell, fish) in Cell::ALL.into_iter().zip(&mut fish) {
            let bad = |index| move |cause| BoardError::BadNumber { index, cell, cause };
            let at = 2 * cell.index();
            fish.id = numbers[at].try_into().map_err(bad(at))?;
            fish.direction = numbers[at + 1].try_into().map_err(bad(at + 1))?;
        }
        Self::place(None, Cell::ALL.into_iter().zip(fish))
    }

    /// The input's 32 numbers, or `None` once the shark has entered.
    #[must_use]
    pub fn to_numbers(&self) -> Option<[u8; 32]> {
        let mut numbers = [0; 32];
        for (cell, pair) in Cell::ALL.into_iter().zip(numbers.as_chunks_mut().0) {
            let fish = self.fish_at(cell)?;
            *pair = [fish.id.get(), fish.direction.code()];
        }
        Some(numbers)
    }
}

/// From the input's 32 numbers, as [`Board::from_numbers`].
impl TryFrom<[u8; 32]> for Board {
    type Error = BoardError;

    fn try_from(numbers: [u8; 32]) -> Result<Self, BoardError> {
        Self::from_numbers(&numbers)
    }
}

/// From the input's four rows, as [`Board::from_numbers`].
impl TryFrom<[[u8; 8]; 4]> for Board {
    type Error = BoardError;

    fn try_from(rows: [[u8; 8]; 4]) -> Result<Self, BoardError> {
        Self::from_numbers(rows.as_flattened())
    }
}

/// From four rows of `(fish, direction code)`, as [`Board::from_numbers`].
impl TryFrom<[[(u8, u8); 4]; 4]> for Board {
    type Error = BoardError;

    fn try_from(rows: [[(u8, u8); 4]; 4]) -> Result<Self, BoardError> {
        Self::from_numbers(rows.map(|row| row.map(<[u8; 2]>::from)).as_flattened().as_flattened())
    }
}
