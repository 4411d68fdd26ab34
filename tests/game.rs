//! One game with its history, and all the games.

mod common;

use common::{after, cell, fish, known, known_boards, strategies};
use proptest::prelude::*;
use teen_shark::{Board, Event, Game, SharkMove, eat, game_tree, shark_moves};

#[test]
fn the_worked_example_is_played_and_taken_back() {
    let start = known("sample one").board;
    let mut game = Game::new(start);
    let bite =
        |row, col, number, code| SharkMove { cell: cell(row, col), fish: fish(number, code) };
    let (entry, second) = (bite(0, 0, 7, 6), bite(3, 3, 8, 7));

    assert_eq!(game.play(second).unwrap_err().attempted(), second);
    assert_eq!((game.board(), game.score(), game.is_over()), (&start, 0, false));
    game.play(entry).unwrap();
    game.play(second).unwrap();
    assert_eq!((game.moves(), game.score(), game.is_over()), (&[entry, second][..], 15, true));
    assert_eq!([game.undo(), game.undo(), game.undo()], [Some(second), Some(entry), None]);
    assert_eq!((game.board(), game.score(), game.moves()), (&start, 0, &[][..]));
}

#[test]
fn the_worked_example_has_three_moves_and_three_leaves() {
    let mut game = Game::new(known("sample one").board);
    game.play(game.legal_moves()[0]).unwrap();
    let prey = |moves: &[SharkMove]| moves.iter().map(|it| it.fish.id.get()).collect::<Vec<_>>();
    assert_eq!(prey(&game.legal_moves()), [12, 15, 8]);
    assert_eq!(prey(&game.board().shark_moves()), [12, 15, 8]);
    let leaves = game_tree(&known("sample one").board).filter(teen_shark::Node::is_leaf);
    assert_eq!(leaves.map(|node| node.score()).collect::<Vec<_>>(), [25, 33, 15]);
}

#[test]
fn solutions_and_events_are_told_in_a_line() {
    let board = known("sample one").board;
    let best = teen_shark::solve(&board);
    assert_eq!(best.to_string(), "7 + 15 + 11 = 33");
    let end = best.moves().iter().fold(board, |board, &bite| after(&board, bite));
    assert_eq!(teen_shark::solve(&end).to_string(), "0");

    let events = teen_shark::replay(&board, best.moves()).unwrap();
    let told: Vec<_> = events.iter().map(ToString::to_string).collect();
    assert_eq!(told[0], "the shark eats 7↘ at (0, 0), for a score of 7");
    assert_eq!(told[1], "1↗ at (1, 1) swaps with 15↘ at (0, 2)");
    assert_eq!(told[2], "2← at (0, 1) turns to ↙ and swaps with 3↑ at (1, 0)");
    let alone: Board =
        "S 5 . . . . . .  1 7 . . . . . .  . . . . . . . .  . . . . . . 2 1".parse().unwrap();
    let events = teen_shark::replay(&alone, &alone.shark_moves()).unwrap();
    assert_eq!(events[1].to_string(), "2↑ at (3, 3) moves to (2, 3)");
}

#[test]
fn the_last_turn_has_the_games_own_score() {
    let mut game = Game::new(known("sample one").board);
    assert_eq!(game.last_turn(), []);
    game.play(game.legal_moves()[0]).unwrap();
    game.play(game.legal_moves()[1]).unwrap();
    let events = game.last_turn();
    assert_eq!(events[0].to_string(), "the shark eats 15↘ at (2, 2), for a score of 22");
    assert_eq!((events.len(), events[14].grid()), (1 + 14, game.board().grid()));
}

#[test]
fn games_are_equal_by_their_start_and_moves() {
    let [one, two, ..] = Board::SAMPLES;
    let mut game = Game::new(one);
    game.play(game.legal_moves()[0]).unwrap();
    assert_ne!(game, Game::new(one));
    assert_ne!(game, Game::new(*game.board()));
    let error = Game::from_moves(one, &game.moves().repeat(2)).unwrap_err();
    assert_eq!(error.to_string(), "move 2: the shark cannot eat 7↘ at (0, 0): no fish is there");
    game.undo();
    assert_eq!(game, Game::new(one));
    assert_ne!(game, Game::new(two));
}

#[test]
fn the_known_trees_have_their_sizes() {
    let sizes: Vec<_> = known_boards().iter().map(|it| game_tree(&it.board).count()).collect();
    assert_eq!(sizes, [6, 5, 18, 12, 1, 39, 8, 418, 17, 5, 5]);
}

#[cfg(unix)]
#[test]
fn the_longest_game_and_its_tree_allocate_nothing() {
    let board = known("highest score").board;
    let moves = common::naive_search(&board).1;
    let used = allocation_counter::measure(|| {
        let mut game = Game::new(board);
        moves.iter().try_for_each(|&bite| game.play(bite)).unwrap();
        assert_eq!((game.clone().score(), game.is_over()), (136, true));
        assert!(game.play(moves[0]).is_err());
        assert_eq!(game_tree(&board).map(|node| node.depth()).max(), Some(16));
        assert!(Board::from_numbers(&board.to_numbers().unwrap()).is_ok());
    });
    assert_eq!(used.count_total, 0);
}

/// Depth, score, the position before, and the move, by plain recursion.
fn walk(board: Board, depth: usize, score: u32) -> Vec<(usize, u32, Board, SharkMove)> {
    let below = |bite: SharkMove| {
        let score = score + u32::from(bite.fish.id.get());
        [vec![(depth, score, board, bite)], walk(after(&board, bite), depth + 1, score)].concat()
    };
    shark_moves(&board).into_iter().flat_map(below).collect()
}

proptest! {
    #![proptest_config(strategies::config(256))]

    #[test]
    fn the_tree_is_a_plain_recursion(board in strategies::position()) {
        let mut nodes = game_tree(&board);
        for (depth, score, before, bite) in walk(board, 1, 0) {
            let node = nodes.next().unwrap();
            prop_assert_eq!((node.depth(), node.score(), node.shark_move()), (depth, score, bite));
            prop_assert_eq!((*node.before(), node.bitten()), (before, eat(&before, bite).unwrap()));
            prop_assert_eq!(*node.after(), after(&before, bite));
            prop_assert_eq!(before.after(bite), Ok(after(&before, bite)));
        }
        prop_assert_eq!([nodes.next(), nodes.next()], [None, None]);
    }

    #[test]
    fn a_game_walks_the_tree_by_play_and_undo(board in strategies::position()) {
        let mut game = Game::new(board);
        for (depth, score, before, bite) in walk(board, 1, 0) {
            while game.moves().len() >= depth {
                game.undo();
            }
            prop_assert_eq!(*game.board(), before);
            game.play(bite).unwrap();
            prop_assert_eq!((game.score(), game.moves().last()), (score, Some(&bite)));
            prop_assert_eq!(&Game::from_moves(*game.start(), game.moves()).unwrap(), &game);
            let whole = teen_shark::replay(&board, game.moves()).unwrap();
            let last_bite = whole.iter().rposition(|it| matches!(it, Event::Bite { .. })).unwrap();
            prop_assert_eq!(game.last_turn(), &whole[last_bite..]);
        }
    }
}
