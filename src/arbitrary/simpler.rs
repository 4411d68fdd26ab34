//! What is one step simpler than a position or a game. The boldest steps come first, because
//! proptest allows only so many tries.

use crate::{Bitten, Board, Cell, Direction, Fish, FishId, Game, SharkMove};

type Piece = (Cell, Fish);
/// Some of the pieces, which are in reading order.
type Span = std::ops::Range<usize>;
type Edit = fn(Vec<Piece>, Span) -> Vec<Piece>;

pub(super) fn boards(board: &Board) -> Vec<Board> {
    let mut pieces: Vec<Piece> = board.fish().collect();
    pieces.sort_by_key(|&(cell, _)| cell);
    // A board with no shark has all sixteen fish.
    let edits: &[Edit] =
        if board.shark().is_some() { &[remove, face_up, renumber] } else { &[face_up, renumber] };

    let mut simpler = Vec::new();
    for span in spans(pieces.len()) {
        for edit in edits {
            let edited = edit(pieces.clone(), span.clone());
            if edited != pieces {
                simpler.extend(Board::place(board.shark(), edited));
            }
        }
    }
    simpler
}

pub(super) fn bitten(bitten: &Bitten) -> Vec<Bitten> {
    let with_fish_to_move = |board: Board| Bitten { grid: *board.grid(), shark: bitten.shark };
    boards(&bitten.end_turn()).into_iter().map(with_fish_to_move).collect()
}

pub(super) fn games(game: &Game) -> Vec<Game> {
    let (start, moves) = (*game.start(), game.moves());
    let shorter = (0..moves.len()).filter_map(|kept| visiting(start, &moves[..kept]));
    let plainer = boards(&start).into_iter().filter_map(|start| visiting(start, moves));
    shorter.chain(plainer).collect()
}

/// The game in which the shark goes to the same cells as in `moves`, if it can.
fn visiting(start: Board, moves: &[SharkMove]) -> Option<Game> {
    let mut game = Game::new(start);
    for &SharkMove { cell, .. } in moves {
        let fish = game.board().fish_at(cell)?;
        game.play(SharkMove { cell, fish }).ok()?;
    }
    Some(game)
}

/// All the pieces, then halves and so on, down to each alone.
fn spans(count: usize) -> impl Iterator<Item = Span> {
    let sizes = [16, 8, 4, 2, 1].into_iter().filter(move |&size| size < 2 * count);
    sizes.flat_map(move |size| (0..count).step_by(size).map(move |at| at..count.min(at + size)))
}

fn remove(mut pieces: Vec<Piece>, span: Span) -> Vec<Piece> {
    pieces.drain(span);
    pieces
}

fn face_up(mut pieces: Vec<Piece>, span: Span) -> Vec<Piece> {
    for (_, fish) in &mut pieces[span] {
        fish.direction = Direction::Up;
    }
    pieces
}

/// The first piece is fish 1 and so on. A fish that had that number takes the old one.
fn renumber(mut pieces: Vec<Piece>, span: Span) -> Vec<Piece> {
    for rank in span {
        let (old, new) = (pieces[rank].1.id, FishId::ALL[rank]);
        if let Some((_, holder)) = pieces.iter_mut().find(|(_, fish)| fish.id == new) {
            holder.id = old;
        }
        pieces[rank].1.id = new;
    }
    pieces
}
