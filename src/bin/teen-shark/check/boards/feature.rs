//! What can happen in a board's games. Boards are chosen, shrunk and told apart by it.

use teen_shark::{Board, Cell, FishId, Node, Shark, shark_moves};

use crate::games::Games;

/// Something that a program may get wrong. Most are events of the one best
/// game, so a program that mishandles the event cannot give the right answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    Score(usize),
    /// Exact for small trees, and rounded down for large ones.
    TreeSize(usize),
    /// The number of bites in the longest game.
    Depth(usize),
    /// The number of bites in the best game.
    Bites(usize),
    /// Two games reach the answer.
    Tie {
        bites: usize,
    },
    FirstFish(FishId),
    LastFish(FishId),
    Ending {
        bites: usize,
        cells_ahead: usize,
    },
    LastPose(Option<Shark>),
    Leap {
        from: Cell,
        to: Cell,
        empty: usize,
    },
    Jump {
        depth: usize,
        passed: usize,
        empty: usize,
    },
    Choice {
        depth: usize,
        options: usize,
        taken: usize,
    },
    /// A fish turns this many times before the shark's next bite.
    Turns {
        depth: usize,
        turns: u8,
    },
    /// Another game ends one point short.
    NarrowWin {
        bites: usize,
    },
    /// Another game is this many bites longer.
    ShortWin(usize),
    /// Another game leads by this many tens at this depth: it tempts unsound pruning.
    Behind {
        depth: usize,
        tens: u32,
    },
    /// Another game has the same score and shark at this depth: it tempts unsound memoising.
    Lookalike {
        depth: usize,
    },
}

pub fn features(board: &Board) -> Vec<Feature> {
    let games = Games::of(board);
    let Some(last) = games.best_game().next_back() else { return Vec::new() };
    let (size, bites, prey) = (games.nodes.len(), last.depth(), last.shark_move());
    let cells_ahead = prey.cell.ray(prey.fish.direction).count();
    let mut found = vec![
        Feature::Score(games.answer as usize),
        Feature::TreeSize(if size < 20 { size } else { size / 10 * 10 }),
        Feature::Depth(games.depth()),
        Feature::Bites(bites),
    ];
    let others: Vec<_> = games.marked().filter(|&(_, best)| !best).map(|(node, _)| node).collect();
    if others.iter().any(|node| node.score() == games.answer) {
        found.push(Feature::Tie { bites });
        return found;
    }

    found.extend([
        Feature::FirstFish(games.nodes[0].shark_move().fish.id),
        Feature::LastFish(prey.fish.id),
        Feature::Ending { bites, cells_ahead },
        Feature::LastPose(last.after().shark()),
        Feature::ShortWin(games.depth() - bites),
    ]);
    if others.iter().any(|node| node.score() + 1 == games.answer) {
        found.push(Feature::NarrowWin { bites });
    }
    for node in games.best_game() {
        let depth = node.depth();
        add_move(node, &mut found);
        if depth < bites {
            add_turns(node, &mut found);
        }
        for rival in others.iter().filter(|rival| rival.depth() == depth) {
            let is_alike = rival.after().shark() == node.after().shark();
            match rival.score().checked_sub(node.score()) {
                Some(0) if is_alike => found.push(Feature::Lookalike { depth }),
                Some(lead @ 1..) => found.push(Feature::Behind { depth, tens: lead / 10 }),
                _ => {}
            }
        }
    }
    found
}

fn add_move(node: &Node, found: &mut Vec<Feature>) {
    let (before, to, depth) = (node.before(), node.shark_move().cell, node.depth());
    let Some(shark) = before.shark() else { return };
    let cells = shark.cell.ray(shark.direction).take_while(|&cell| cell != to);
    let empty = cells.clone().filter(|&cell| before.fish_at(cell).is_none()).count();
    let passed = cells.count();
    found.extend([
        Feature::Leap { from: shark.cell, to, empty },
        Feature::Jump { depth, passed, empty },
        Feature::Choice { depth, options: shark_moves(before).len(), taken: passed - empty },
    ]);
}

fn add_turns(node: &Node, found: &mut Vec<Feature>) {
    let fish = node.bitten().grid().fish().zip(node.after().fish());
    let turns =
        fish.map(|((_, old), (_, new))| (8 + new.direction.code() - old.direction.code()) % 8);
    let seen = turns.fold(0_u8, |seen, turns| seen | 1 << turns);
    let turns = (0..8).filter(|turns| seen >> turns & 1 == 1);
    found.extend(turns.map(|turns| Feature::Turns { depth: node.depth(), turns }));
}
