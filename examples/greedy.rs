//! Plays a policy of one's own, always the biggest fish, against the optimum.

use teen_shark::{Game, read_boards, solve};

const BOARDS: &str = "
    7 6 2 3 15 6 9 8     3 1 1 8 14 7 10 1   6 1 13 6 4 3 11 4   16 1 8 7 5 2 12 2
    12 6 14 5 4 5 6 7    15 1 11 7 3 7 7 5   10 3 8 3 16 6 1 1   5 8 2 7 13 6 9 2
    12 7 11 4 16 4 8 6   10 3 4 7 6 2 7 8    3 5 14 5 1 7 15 1   9 3 5 1 13 1 2 4
    2 6 8 1 16 3 12 4    10 5 4 7 1 2 13 5   7 3 5 6 9 6 11 7    14 1 15 1 3 2 6 4";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("greedy  best");
    for board in read_boards(BOARDS.as_bytes()) {
        let board = board?;
        let mut game = Game::new(board);
        while let Some(&biggest) = game.legal_moves().iter().max_by_key(|it| it.fish.id) {
            game.play(biggest)?;
        }
        println!("{:6} {:5}", game.score(), solve(&board).score());
    }
    Ok(())
}
