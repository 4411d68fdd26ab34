//! The serde forms, which the crate's documentation lists.
//!
//! Each type goes through a plain form with no invariants, and is read back
//! through the same checks as any other input.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{
    Bitten, Board, Cell, Direction, Fish, FishId, Game, Grid, Shark, SharkMove, SharkMoves,
    Solution,
};

/// Implements both traits for `$type`, from a conversion to `$form` and a checked one back.
macro_rules! through_form {
    ($type:ty, $form:ty, $write:expr, $read:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let write: fn(&Self) -> $form = $write;
                write(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let read: fn($form) -> Result<Self, String> = $read;
                read(<$form>::deserialize(deserializer)?).map_err(de::Error::custom)
            }
        }
    };
}

through_form!(Direction, u8, |direction| direction.code(), |code| {
    Direction::try_from(code).map_err(|error| error.to_string())
});

through_form!(FishId, u8, |id| id.get(), |number| {
    FishId::try_from(number).map_err(|error| error.to_string())
});

#[derive(Serialize, Deserialize)]
#[serde(rename = "Cell")]
struct CellForm {
    row: u8,
    col: u8,
}

through_form!(Cell, CellForm, |cell| CellForm { row: cell.row(), col: cell.col() }, |form| {
    let CellForm { row, col } = form;
    Cell::new(row, col).ok_or_else(|| format!("cell ({row}, {col}) is off the grid"))
});

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid")]
struct GridForm {
    shark: Option<Shark>,
    rows: [[Option<Fish>; 4]; 4],
}

impl GridForm {
    fn of(grid: &Grid) -> Self {
        Self { shark: grid.shark(), rows: grid.rows() }
    }

    fn check(self) -> Result<Board, String> {
        let cells = || Cell::ALL.into_iter().zip(self.rows.as_flattened());
        if let (None, Some((cell, _))) = (self.shark, cells().find(|(_, fish)| fish.is_none())) {
            return Err(format!("cell {cell} is empty, but there is no shark"));
        }
        let fish = cells().filter_map(|(cell, &fish)| Some((cell, fish?)));
        Board::place(self.shark, fish).map_err(|error| error.to_string())
    }
}

through_form!(Grid, GridForm, GridForm::of, |form| Ok(*form.check()?.grid()));

through_form!(Board, GridForm, |board| GridForm::of(board.grid()), GridForm::check);

through_form!(Bitten, GridForm, |bitten| GridForm::of(bitten.grid()), |form| {
    let shark = form.shark.ok_or("a position after a bite needs a shark")?.cell;
    Ok(Bitten { grid: *form.check()?.grid(), shark })
});

#[derive(Serialize, Deserialize)]
#[serde(rename = "Solution")]
struct SolutionForm {
    score: u32,
    moves: Vec<SharkMove>,
}

impl SolutionForm {
    fn of(solution: &Solution) -> Self {
        Self { score: solution.score(), moves: solution.moves().to_vec() }
    }

    fn check(self) -> Result<Solution, String> {
        let mut solution = Solution::EMPTY;
        for (number, next) in (1..).zip(self.moves) {
            // This also keeps the game within sixteen moves.
            if solution.moves().iter().any(|earlier| earlier.fish.id == next.fish.id) {
                return Err(format!("move {number} eats fish {} again", next.fish.id));
            }
            if let Some(last) = solution.moves().last()
                && !last.cell.ray(last.fish.direction).any(|cell| cell == next.cell)
            {
                return Err(format!("move {number} is not ahead of the shark"));
            }
            solution.push(next);
        }
        if solution.score() != self.score {
            return Err(format!("the moves add up to {}, not {}", solution.score(), self.score));
        }
        Ok(solution)
    }
}

through_form!(Solution, SolutionForm, SolutionForm::of, SolutionForm::check);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct GameForm {
    start: Board,
    moves: Vec<SharkMove>,
}

impl GameForm {
    fn of(game: &Game) -> Self {
        Self { start: *game.start(), moves: game.moves().to_vec() }
    }
}

through_form!(Game, GameForm, GameForm::of, |form| {
    Game::from_moves(form.start, &form.moves).map_err(|error| error.to_string())
});

impl Serialize for SharkMoves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}
