//! The best opening under rules of one's own: before the game you may turn one fish or swap
//! two, and the shark is full after four bites.

use teen_shark::{Board, Cell, Direction, FishId, game_tree};

const BITES: usize = 4;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board = Board::try_from([
        [7, 6, 2, 3, 15, 6, 9, 8],
        [3, 1, 1, 8, 14, 7, 10, 1],
        [6, 1, 13, 6, 4, 3, 11, 4],
        [16, 1, 8, 7, 5, 2, 12, 2],
    ])?;
    let worth = |board: &Board| {
        let in_reach = game_tree(board).filter(|node| node.depth() <= BITES);
        in_reach.map(|node| node.score()).max().unwrap_or(0)
    };

    let turns = FishId::ALL.into_iter().flat_map(|id| {
        Direction::ALL.map(|way| (format!("turn fish {id} to {way}"), board.turned(id, way)))
    });
    let swaps = Cell::ALL.into_iter().flat_map(|one| {
        Cell::ALL.map(|other| (format!("swap {one} and {other}"), board.swapped(one, other)))
    });
    let (opening, best) =
        turns.chain(swaps).max_by_key(|(_, board)| worth(board)).ok_or("no opening")?;

    println!("As dealt, {BITES} bites are worth {}:\n{board:#}\n", worth(&board));
    println!("If you {opening}, they are worth {}:\n{best:#}\n", worth(&best));
    println!("As numbers: {:?}", best.to_numbers().ok_or("the shark has entered")?);
    Ok(())
}
