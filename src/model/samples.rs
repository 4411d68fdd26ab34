//! The boards of the puzzle's statement.

use super::{Board, Cell, Direction, FishId, Grid, Heading};

impl Board {
    /// The four samples of the puzzle's statement.
    ///
    /// ```
    /// use teen_shark::{Board, solve};
    ///
    /// assert_eq!(Board::SAMPLES.map(|board| solve(&board).score()), [33, 43, 76, 39]);
    /// ```
    pub const SAMPLES: [Self; 4] = [
        sample([
            [7, 6, 2, 3, 15, 6, 9, 8],
            [3, 1, 1, 8, 14, 7, 10, 1],
            [6, 1, 13, 6, 4, 3, 11, 4],
            [16, 1, 8, 7, 5, 2, 12, 2],
        ]),
        sample([
            [16, 7, 1, 4, 4, 3, 12, 8],
            [14, 7, 7, 6, 3, 4, 10, 2],
            [5, 2, 15, 2, 8, 3, 6, 4],
            [11, 8, 2, 4, 13, 5, 9, 4],
        ]),
        sample([
            [12, 6, 14, 5, 4, 5, 6, 7],
            [15, 1, 11, 7, 3, 7, 7, 5],
            [10, 3, 8, 3, 16, 6, 1, 1],
            [5, 8, 2, 7, 13, 6, 9, 2],
        ]),
        sample([
            [2, 6, 10, 8, 6, 7, 9, 4],
            [1, 7, 16, 6, 4, 2, 5, 8],
            [3, 7, 8, 6, 7, 6, 14, 8],
            [12, 7, 15, 4, 11, 3, 13, 3],
        ]),
    ];
}

/// A wrong number here stops the build.
const fn sample(rows: [[u8; 8]; 4]) -> Board {
    let numbers = rows.as_flattened();
    let mut grid = Grid::empty(None);
    let mut index = 0;
    while index < 16 {
        let id = FishId::new(numbers[2 * index]).unwrap();
        let direction = Direction::from_code(numbers[2 * index + 1]).unwrap();
        assert!(grid.cell_of(id).is_none());
        grid.move_fish(id, grid.place(id), Cell::at(index), Heading::facing(direction));
        index += 1;
    }
    Board(grid)
}
