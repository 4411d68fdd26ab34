//! What the suite must cover, and a search that makes such a suite, in some minutes:
//!
//! `cargo test --release --features cli --bin teen-shark -- --ignored remake_the_suite`

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use teen_shark::generate::{Climber, Kind, boards};
use teen_shark::{Board, Cell, Direction, Shark, game_tree};

use super::suite;
use crate::check::boards::generated;
use crate::check::explain::{ENOUGH_FAILURES, Model};
use crate::games::Games;
use crate::input::built_in;

/// Lengths of the best game and empty cells ahead at its end for which no search has found a board.
const UNKNOWN_ENDINGS: [(usize, usize); 3] = [(15, 3), (16, 2), (16, 3)];

/// All but the score are events of the one best game, so a program that mishandles the event cannot
/// give the right answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Feature {
    Score(u32),
    Ending { bites: usize, cells_ahead: usize },
    LastPose(Option<Shark>),
    Leap { from: Cell, to: Cell, empty: usize },
}

fn features(board: &Board) -> Vec<Feature> {
    let games = Games::of(board);
    let mut found = vec![Feature::Score(games.answer)];
    if games.nodes.iter().filter(|node| node.score() == games.answer).count() > 1 {
        return found;
    }
    let last = games.best_game().last().unwrap();
    let prey = last.shark_move();
    let cells_ahead = prey.cell.ray(prey.fish.direction).count();
    found.push(Feature::Ending { bites: last.depth(), cells_ahead });
    found.push(Feature::LastPose(last.after().shark()));
    for node in games.best_game().skip(1) {
        let (shark, to) = (node.before().shark().unwrap(), node.shark_move().cell);
        let passed = shark.cell.ray(shark.direction).take_while(|&cell| cell != to);
        let empty = passed.filter(|&cell| node.before().fish_at(cell).is_none()).count();
        found.push(Feature::Leap { from: shark.cell, to, empty });
    }
    found
}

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
    let depth = |tree: &Games| tree.nodes.iter().map(teen_shark::Node::depth).max();
    assert!((1..=16).all(|bites| trees.iter().any(|tree| depth(tree) == Some(bites))));
}

/// A board with a feature that generated boards are too few to have.
fn board_with(wanted: Feature, climber: &mut Climber) -> Board {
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
    let mut summits = boards(2, Kind::Uniform).map(|start| climber.climb(start, 20_000, distance));
    summits.find(|board| distance(board) == 0).unwrap()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Goal {
    Has(Feature),
    /// The model with this index fails on it.
    Fails(usize),
}

#[test]
#[ignore = "it rewrites boards.txt"]
fn remake_the_suite() {
    let mut climber = Climber::new(1);
    let mut pool: Vec<_> = generated(1).take(5000).collect();
    let covered: HashSet<_> = pool.iter().flat_map(features).collect();
    let rare = wanted().into_iter().filter(|feature| !covered.contains(feature));
    pool.extend(rare.map(|feature| board_with(feature, &mut climber)));
    let models: Vec<_> = Model::singles().collect();
    let goals = |board: &Board| -> HashSet<_> {
        let fails = (0..models.len()).filter(|&at| models[at].fails_on(board)).map(Goal::Fails);
        features(board).into_iter().map(Goal::Has).chain(fails).collect()
    };
    let mut open: HashMap<_, _> = wanted().into_iter().map(|it| (Goal::Has(it), 1)).collect();
    open.extend((0..models.len()).map(|at| (Goal::Fails(at), ENOUGH_FAILURES + 2)));

    // The known extremes, and then whichever board meets most goals with the smallest tree.
    let mut chosen: Vec<_> =
        built_in(include_str!("../../../../tests/data/boards.txt")).skip(4).collect();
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
    let mut text = "# One board a line, made by the search in tests.rs.\n".to_owned();
    for board in chosen {
        writeln!(text, "{}", board.to_string().replace('\n', "  ")).unwrap();
    }
    std::fs::write("src/bin/teen-shark/suite/boards.txt", text).unwrap();
}
