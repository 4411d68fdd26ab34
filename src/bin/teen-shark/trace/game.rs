//! A game as turns, ready to be shown in any form.

use teen_shark::{Board, Event, FishId, Grid, SharkMove, replay, shark_moves, solve};

use crate::error::{Error, Result};
use crate::tree::after;

pub struct Turn {
    pub before: Board,
    pub bite: SharkMove,
    /// The sum eaten, with this bite.
    pub score: u32,
    pub bitten: Grid,
    pub fish_steps: Vec<Event>,
    pub after: Board,
}

pub struct Game {
    pub start: Board,
    pub turns: Vec<Turn>,
    pub best_score: u32,
}

impl Game {
    fn new(start: &Board, best_score: u32) -> Self {
        Self { start: *start, turns: Vec::new(), best_score }
    }

    pub fn best(start: &Board) -> Self {
        let best = solve(start);
        let mut game = Self::new(start, best.score());
        for &bite in best.moves() {
            game.play(bite);
        }
        game
    }

    /// The game that eats `prey` in order. The entry is no choice, so it need not be named.
    pub fn chosen(start: &Board, mut prey: &[FishId]) -> Result<Self> {
        let mut game = Self::new(start, solve(start).score());
        if start.shark().is_none() {
            let entry = shark_moves(start)[0];
            prey = prey.strip_prefix(&[entry.fish.id]).unwrap_or(prey);
            game.play(entry);
        }
        for &id in prey {
            let options = shark_moves(game.end());
            let Some(&bite) = options.iter().find(|bite| bite.fish.id == id) else {
                let ids: Vec<_> = options.iter().map(|bite| bite.fish.id.to_string()).collect();
                let why = if ids.is_empty() {
                    "the game is over".to_owned()
                } else {
                    format!("it can eat {}", ids.join(" or "))
                };
                let turn = game.turns.len() + 1;
                return Err(Error::Usage(format!(
                    "in turn {turn} the shark cannot eat {id}: {why}"
                )));
            };
            game.play(bite);
        }
        Ok(game)
    }

    fn play(&mut self, bite: SharkMove) {
        let before = *self.end();
        let mut fish_steps = replay(&before, &[bite]).expect("the library's own moves are legal");
        let bitten = *fish_steps.remove(0).grid();
        let score = self.score() + u32::from(bite.fish.id.get());
        self.turns.push(Turn {
            before,
            bite,
            score,
            bitten,
            fish_steps,
            after: after(&before, bite),
        });
    }

    pub fn end(&self) -> &Board {
        self.turns.last().map_or(&self.start, |turn| &turn.after)
    }

    pub fn score(&self) -> u32 {
        self.turns.last().map_or(0, |turn| turn.score)
    }
}
