//! What `suite.txt` must cover, and the search that makes it, in some minutes:
//!
//! `cargo test --release --features cli --bin teen-shark -- --ignored remake_the_suite`

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use teen_shark::{Board, Cell, Direction, Shark, game_tree};

use super::{Dice, Feature, features, generated, suite};
use crate::check::explain::{ENOUGH_FAILURES, Model};
use crate::games::Games;
use crate::input::built_in;

/// Lengths of the best game and empty cells ahead at its end for which no search has found a board.
const UNKNOWN_ENDINGS: [(usize, usize); 3] = [(15, 3), (16, 2), (16, 3)];

fn wanted() -> Vec<Feature> {
    let mut wanted: Vec<_> = (1..=136).map(Feature::Score).collect();
    // Each bite after the first leaves one empty cell.
    let endings = (1..=16).flat_map(|bites| (0..bites.min(4)).map(move |ahead| (bites, ahead)));
    let endings = endings.filter(|ending| !UNKNOWN_ENDINGS.contains(ending));
    wanted.extend(endings.map(|(bites, cells_ahead)| Feature::Ending { bites, cells_ahead }));
    for (cell, direction) in
        Cell::ALL.into_iter().flat_map(|cell| Direction::ALL.map(|it| (cell, it)))
    {
        wanted.push(Feature::LastPose(Some(Shark { cell, direction })));
        for (passed, to) in cell.ray(direction).enumerate() {
            wanted.extend((0..=passed).map(|empty| Feature::Leap { from: cell, to, empty }));
        }
    }
    wanted
}

#[test]
fn the_suite_has_every_score_ending_leap_and_last_pose() {
    // 84 leaps of one cell, 48 of two and 20 of three, over any number of empty cells.
    assert_eq!(wanted().len(), 136 + 55 + 16 * 8 + (84 + 48 * 2 + 20 * 3));
    let covered: HashSet<_> = suite().flat_map(|board| features(&board)).collect();
    assert_eq!(wanted().into_iter().find(|feature| !covered.contains(feature)), None);
    assert_eq!(game_tree(&suite().next().unwrap()).count(), 1);
}

#[test]
fn generated_boards_reach_every_score_and_depth() {
    let trees: Vec<_> = generated(1).take(1100).map(|board| Games::of(&board)).collect();
    assert!((1..=136).all(|score| trees.iter().any(|tree| tree.answer == score)));
    assert!((1..=16).all(|depth| trees.iter().any(|tree| tree.depth() == depth)));
}

/// A board with a feature that generated boards are too few to have.
fn board_with(wanted: Feature, dice: &mut Dice) -> Board {
    let distance = |board: &Board| {
        let off = |feature| match (feature, wanted) {
            _ if feature == wanted => Some(0),
            (
                Feature::Ending { bites, cells_ahead },
                Feature::Ending { bites: b, cells_ahead: c },
            ) => Some(bites.abs_diff(b) + cells_ahead.abs_diff(c)),
            // Any other is met by chance, among games that are long enough.
            (Feature::Ending { bites, .. }, _) => Some(1 + 8_usize.saturating_sub(bites)),
            _ => None,
        };
        features(board).into_iter().filter_map(off).min().unwrap_or(usize::MAX)
    };
    loop {
        let start = dice.uniform();
        let board = dice.climber.climb(start, 20_000, distance);
        if distance(&board) == 0 {
            return board;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Goal {
    Has(Feature),
    /// The model with this index fails on it.
    Fails(usize),
}

#[test]
#[ignore = "it rewrites suite.txt"]
fn remake_the_suite() {
    let mut dice = Dice::new(1);
    let mut pool: Vec<_> = generated(1).take(5000).collect();
    let covered: HashSet<_> = pool.iter().flat_map(features).collect();
    let rare = wanted().into_iter().filter(|feature| !covered.contains(feature));
    pool.extend(rare.map(|feature| board_with(feature, &mut dice)));
    let models: Vec<_> = Model::singles().collect();
    let goals = |board: &Board| -> HashSet<_> {
        let fails = (0..models.len()).filter(|&at| models[at].fails_on(board)).map(Goal::Fails);
        features(board).into_iter().map(Goal::Has).chain(fails).collect()
    };
    let mut open: HashMap<_, _> = wanted().into_iter().map(|it| (Goal::Has(it), 1)).collect();
    open.extend((0..models.len()).map(|at| (Goal::Fails(at), ENOUGH_FAILURES + 2)));

    // The known extremes, and then whichever board meets most goals with the smallest tree.
    let mut chosen: Vec<_> =
        built_in(include_str!("../../../../../tests/data/boards.txt")).skip(4).collect();
    let mut pool: Vec<_> =
        pool.into_iter().map(|it| (it, goals(&it), game_tree(&it).count())).collect();
    while !open.is_empty() {
        let met =
            |goals: &HashSet<Goal>| goals.iter().filter(|goal| open.contains_key(goal)).count();
        let best =
            (0..pool.len()).max_by_key(|&at| (met(&pool[at].1), Reverse(pool[at].2))).unwrap();
        let (board, goals, _) = pool.swap_remove(best);
        assert!(met(&goals) > 0, "out of reach: {open:?}");
        open.retain(|goal, count| {
            *count -= usize::from(goals.contains(goal));
            *count > 0
        });
        chosen.push(board);
    }

    // Small trees make quick runs and plain failures, so they come first.
    chosen.sort_by_key(|board| game_tree(board).count());
    let mut text = "# One board a line, made by suite_tests.rs.\n".to_owned();
    for board in chosen {
        writeln!(text, "{}", board.to_string().replace('\n', "  ")).unwrap();
    }
    std::fs::write("src/bin/teen-shark/suite.txt", text).unwrap();
}
