//! Plays a policy of one's own, always the biggest fish, against the optimum.

use teen_shark::{Board, Game, solve};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("greedy  best");
    for board in Board::SAMPLES {
        let mut game = Game::new(board);
        while let Some(&biggest) = game.legal_moves().iter().max_by_key(|it| it.fish.id) {
            game.play(biggest)?;
        }
        println!("{:6} {:5}", game.score(), solve(&board).score());
    }
    Ok(())
}
