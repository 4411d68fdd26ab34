//! What is said where no wrong step was seen.

use teen_shark::FishId;

use super::finding::Obstacle;
use super::truth::Turn;
use super::words::list;

#[derive(Clone, Copy)]
pub struct Answer {
    pub number: i64,
    /// It was taken from a last line that has other numbers too.
    pub is_from_a_list: bool,
}

pub fn all_true(has_directions: bool, turns: &[Turn], answer: Option<Answer>) -> String {
    let grids =
        if has_directions { "Every grid is right" } else { "Every fish is in its right cell" };
    let answer = answer.map_or("no answer was printed.".to_owned(), |it| of_answer(it, turns));
    format!("{grids} and the best game was played, but {answer}")
}

/// `sample` is the index of the one that a variable holds instead.
pub fn no_grid(sample: Option<usize>) -> String {
    match sample {
        Some(index) => {
            format!("Its grid holds sample {}, not the board that it was given.", index + 1)
        }
        None => {
            "No variable was seen to hold the grid. Either the board is not read as it is given, \
                 or it is kept in a form that cannot be watched, such as strings or bits."
                .to_owned()
        }
    }
}

fn of_answer(Answer { number, is_from_a_list }: Answer, turns: &[Turn]) -> String {
    if is_from_a_list {
        return format!(
            "the last line is a list, not an answer. The integer taken from it was {number}."
        );
    }
    let score = |turn: &Turn| i64::from(turn.node.score());
    let highest = turns.iter().map(score).max().unwrap_or(0);
    let is_best_less = |fish: FishId| number == highest - i64::from(fish.get());
    let mut readings = Vec::new();
    if is_best_less(turns[0].prey()) {
        readings.push(format!("the best score less the first fish, {}", turns[0].prey()));
    }
    let mut best_games =
        turns.iter().filter(|&turn| score(turn) == highest && turn.eaten.len() > 1);
    if let Some(best) = best_games.find(|best| is_best_less(best.prey())) {
        readings.push(format!("the best score less the last fish, {}", best.prey()));
    } else if let Some(game) = turns.iter().find(|&turn| score(turn) == number) {
        readings.push(format!("the score of the game that eats {}", list(&game.eaten, "and")));
    }
    let hint = if is_best_less(turns[0].prey()) {
        " The fish that the shark eats as it enters counts too."
    } else {
        ""
    };
    match &readings[..] {
        [] => format!("the answer that it printed is {number}."),
        _ => format!("the answer, {number}, is {}.{hint}", readings.join(", and also ")),
    }
}

pub fn stopped(eaten: &[FishId], obstacle: Obstacle) -> String {
    let why = match obstacle {
        Obstacle::Limit => "Then watching reached its limit.",
        Obstacle::Breakdown if eaten.is_empty() => "The run broke down before any fish moved.",
        Obstacle::Breakdown => "The run broke down after that, before any fish moved again.",
        Obstacle::HiddenBite => {
            "The next round goes wrong, and no variable shows which fish was eaten before it."
        }
        Obstacle::LastBiteUnseen => {
            "The best game ends with one more bite. A program may only add that fish to its score, \
             and the score is not followed."
        }
        Obstacle::NothingMoves => {
            "A variable holds the board, but no fish is eaten or moves in it."
        }
    };
    match eaten {
        [] => format!("No wrong step was seen. {why}"),
        _ => format!(
            "No wrong step was seen up to the turn that eats {}. {why}",
            list(eaten, "then")
        ),
    }
}
