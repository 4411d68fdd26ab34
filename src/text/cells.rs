//! From pairs of tokens to cells, and from sixteen cells to a board.

use super::error::{ReadError, ReadErrorKind as Kind};
use super::tokens::{Token, Value};
use crate::model::{Board, BoardError, Cell, Fish, FishId, Shark};

/// Whether the tokens are whole cells, with no fish twice and no number spoilt by a letter.
pub(super) fn are_sound(tokens: &[Token]) -> bool {
    let is_cell = |[who, way]: &[Token; 2]| match who.value {
        Value::Empty => way.value == Value::Empty,
        _ => way.direction().is_some() && (who.fish().is_some() || who.value == Value::Shark),
    };
    let is_alike = |three: &[Token]| three[0].is_glued == three[2].is_glued;
    let (cells, []) = tokens.as_chunks() else { return false };
    let fish = cells.iter().rev().filter_map(|[who, _]| who.fish());
    are_different(fish) && cells.iter().all(is_cell) && tokens.windows(3).all(is_alike)
}

pub(super) fn are_different(mut fish: impl Iterator<Item = FishId>) -> bool {
    fish.try_fold(0, |seen, id| (seen >> id.get() & 1 == 0).then(|| seen | 1 << id.get())).is_some()
}

/// The checksum, over the 32 tokens of sixteen cells that are each sound.
pub(super) fn board_from(tokens: [&Token; 32]) -> Result<Board, ReadError> {
    let who = |cell: Cell| tokens[2 * cell.index()];
    let way = |cell: Cell| tokens[2 * cell.index() + 1].direction();
    let holding = |value| Cell::ALL.into_iter().filter(move |&cell| who(cell).value == value);
    let mut sharks = holding(Value::Shark);
    let shark = sharks.next().and_then(|cell| Some(Shark { cell, direction: way(cell)? }));
    if let (Some(first), Some(second)) = (shark, sharks.next()) {
        let cause = format!("a second shark; the first is on line {}", who(first.cell).line);
        return Err(Kind::Shark.on(who(second).line, &cause));
    } else if let (None, Some(empty)) = (shark, holding(Value::Empty).next()) {
        let cause = "an empty cell, but no shark (`S` and its direction)";
        return Err(Kind::Shark.on(who(empty).line, cause));
    }
    let fish = |cell| Some((cell, Fish { id: who(cell).fish()?, direction: way(cell)? }));
    Board::place(shark, Cell::ALL.into_iter().filter_map(fish)).map_err(|error| {
        let BoardError::DuplicateFish { id, first, second } = error else {
            return Kind::Shark.on(tokens[0].line, &error.to_string());
        };
        let [first, second] = [first, second].map(who);
        let [one, other] = [first, second].map(|it| it.text[..it.bytes.start].chars().count() + 1);
        let cause = if first.line == second.line {
            format!("fish {id} is in both column {one} and column {other}")
        } else {
            format!("fish {id} is already on line {}", first.line)
        };
        // In the middle of a game, a fish that is not there may just have been eaten.
        let is_missing = |&id: &FishId| Cell::ALL.iter().all(|&cell| who(cell).fish() != Some(id));
        let missing = FishId::ALL.into_iter().find(is_missing).filter(|_| shark.is_none());
        let missing = missing.map_or(String::new(), |id| format!("; fish {id} is missing"));
        Kind::DuplicateFish.on(second.line, &(cause + &missing))
    })
}
