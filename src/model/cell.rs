use std::fmt;
use std::iter::successors;

use super::Direction;
use super::nibbles::Nibble;

/// One of the sixteen cells, counted from `(0, 0)` at the top left.
///
/// It is displayed as `(row, column)`.
///
/// ```
/// use teen_shark::{Cell, Direction};
///
/// assert_eq!(Cell::ENTRY.neighbor(Direction::Down), Cell::new(1, 0));
/// assert_eq!(Cell::ENTRY.neighbor(Direction::Up), None);
/// assert_eq!(Cell::new(4, 0), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(super) Nibble);

impl Cell {
    /// The top left cell, where the shark enters.
    pub const ENTRY: Self = Self(Nibble::N0);

    /// Every cell, row by row.
    pub const ALL: [Self; 16] = {
        let mut all = [Self::ENTRY; 16];
        let mut index = 0;
        while index < 16 {
            all[index] = Self::at(index);
            index += 1;
        }
        all
    };

    /// The cell in this row and column, or `None` if either is outside 0 to 3.
    #[must_use]
    #[inline]
    pub const fn new(row: u8, col: u8) -> Option<Self> {
        if row < 4 && col < 4 { Some(Self::at((row * 4 + col) as usize)) } else { None }
    }

    /// The row, from 0 at the top to 3.
    #[must_use]
    #[inline]
    pub const fn row(self) -> u8 {
        self.0 as u8 / 4
    }

    /// The column, from 0 at the left to 3.
    #[must_use]
    #[inline]
    pub const fn col(self) -> u8 {
        self.0 as u8 % 4
    }

    /// The next cell in `direction`, or `None` at the edge of the grid.
    #[must_use]
    #[inline]
    pub const fn neighbor(self, direction: Direction) -> Option<Self> {
        let (down, right) = direction.offset();
        // One step before 0 wraps to 255, which is off the grid too.
        Self::new(self.row().wrapping_add_signed(down), self.col().wrapping_add_signed(right))
    }

    /// The cells from here to the edge in `direction`, nearest first, without this one.
    ///
    /// ```
    /// use teen_shark::{Cell, Direction};
    ///
    /// assert!(Cell::ENTRY.ray(Direction::DownRight).map(Cell::index).eq([5, 10, 15]));
    /// ```
    pub fn ray(self, direction: Direction) -> impl Iterator<Item = Self> + Clone {
        successors(self.neighbor(direction), move |cell| cell.neighbor(direction))
    }

    /// The place in [`Self::ALL`]: four times the row, plus the column.
    #[must_use]
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// `ALL[index % 16]`, without a load.
    #[inline]
    pub(crate) const fn at(index: usize) -> Self {
        Self(Nibble::low(index as u64))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("({}, {})", self.row(), self.col()))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cell{self}")
    }
}
