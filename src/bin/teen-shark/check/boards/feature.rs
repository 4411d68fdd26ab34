//! What can happen in a game, and decide its answer.

use teen_shark::{Cell, FishId, Shark, shark_moves};

use crate::tree::{Node, Tree};

/// Something that a program may get wrong. Most are events of the one best
/// game, so a program that mishandles the event cannot give the right answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    Score(u32),
    /// Exact for small trees, and rounded for large ones.
    TreeSize(usize),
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
    CellsAhead(usize),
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

pub fn features(tree: &Tree) -> Vec<Feature> {
    let size = tree.size();
    let rounded = if size < 20 { size } else { size / 10 * 10 };
    let mut found = vec![Feature::Score(tree.answer), Feature::TreeSize(rounded)];
    let Some(last) = tree.best_game().next_back() else { return found };
    let bites = last.depth;
    let others = || tree.nodes.iter().filter(|node| !node.is_best);
    if others().any(|node| node.score == tree.answer) {
        found.push(Feature::Tie { bites });
        return found;
    }

    let cells_ahead = last.cells_ahead();
    found.extend([
        Feature::FirstFish(tree.nodes[0].bite.fish.id),
        Feature::LastFish(last.bite.fish.id),
        Feature::Ending { bites, cells_ahead },
        Feature::CellsAhead(cells_ahead),
        Feature::LastPose(last.after.shark()),
        Feature::ShortWin(tree.depth() - bites),
    ]);
    if others().any(|node| node.score + 1 == tree.answer) {
        found.push(Feature::NarrowWin { bites });
    }
    for node in tree.best_game() {
        let depth = node.depth;
        add_move(node, &mut found);
        if depth < bites {
            let turns =
                node.fish_turns().map(|(old, new)| (8 + new.direction.code() - old.code()) % 8);
            let seen = turns.fold(0_u8, |seen, turns| seen | 1 << turns);
            let turns = (0..8).filter(|turns| seen >> turns & 1 == 1);
            found.extend(turns.map(|turns| Feature::Turns { depth, turns }));
        }
        for rival in others().filter(|rival| rival.depth == depth) {
            if rival.score > node.score {
                found.push(Feature::Behind { depth, tens: (rival.score - node.score) / 10 });
            } else if rival.score == node.score && rival.after.shark() == node.after.shark() {
                found.push(Feature::Lookalike { depth });
            }
        }
    }
    found
}

fn add_move(node: &Node, found: &mut Vec<Feature>) {
    let Some(shark) = node.before.shark() else { return };
    let (depth, passed, empty) = (node.depth, node.passed().count(), node.empty_cells_passed());
    found.extend([
        Feature::Leap { from: shark.cell, to: node.bite.cell, empty },
        Feature::Jump { depth, passed, empty },
        Feature::Choice { depth, options: shark_moves(&node.before).len(), taken: passed - empty },
    ]);
}
