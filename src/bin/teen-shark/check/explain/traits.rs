//! What a board may have in common with the others that a program fails on.

use std::collections::HashSet;

use teen_shark::{Event, replay, shark_moves};

use crate::check::running::Trial;
use crate::tree::{Node, Tree};

/// Where a trait is looked for, and so which failures it can account for.
#[derive(Clone, Copy)]
pub enum Scope {
    /// Anywhere in the game tree: every failure.
    Tree,
    /// In the best game: answers that are too low, which have lost that game.
    ///
    /// The grid is full after the entry, so any shark that moves at all has
    /// three fish to choose from. That its tree has a choice or a long jump tells nothing.
    BestGame,
}

impl Scope {
    pub fn accounts_for(self, trial: &Trial) -> bool {
        match self {
            Self::Tree => !trial.passed(),
            Self::BestGame => trial.is_too_low(),
        }
    }

    /// The number of bites in which a bug can show.
    pub fn bites(self, tree: &Tree) -> usize {
        match self {
            Self::Tree => tree.size(),
            Self::BestGame => tree.best_game().count(),
        }
    }
}

/// Something that happens, or does not, in a board's games.
pub struct Trait {
    /// Its name in JSON, which never changes.
    pub id: &'static str,
    pub scope: Scope,
    /// Completes "only when".
    pub when: &'static str,
    pub advice: &'static str,
    /// How much of it there is, or 0.
    pub amount: fn(&Tree) -> usize,
}

impl Trait {
    pub fn holds(&self, tree: &Tree) -> bool {
        (self.amount)(tree) > 0
    }
}

const RESTORE: &str = "Check how you restore state between branches: a deep copy at each depth, \
    with the directions and the eaten fish. Then check that no branch is skipped or pruned, and \
    that the fish passed over are left alone.";

/// Where several fit, the earlier is tested first, so a special case stands before the general one.
pub const TRAITS: &[Trait] = &[
    Trait {
        id: "first-fish-alone",
        scope: Scope::Tree,
        when: "the game ends at the first fish",
        advice: "Check the result when the shark cannot move at all: it is the fish at (0, 0).",
        amount: |tree| (tree.size() == 1).into(),
    },
    Trait {
        id: "ends-facing-empty",
        scope: Scope::Tree,
        when: "the best game ends with empty cells ahead of the shark",
        advice: "Check that the score is recorded however a game ends.",
        amount: |tree| tree.best_game().next_back().map_or(0, Node::cells_ahead),
    },
    Trait {
        id: "choice",
        scope: Scope::BestGame,
        when: "the shark has a choice, and must take another fish than the nearest",
        advice: RESTORE,
        amount: |tree| {
            tree.best_game().filter(|node| shark_moves(&node.before)[0] != node.bite).count()
        },
    },
    Trait {
        id: "choice",
        scope: Scope::BestGame,
        when: "the shark has a choice, and must take another fish than the farthest",
        advice: RESTORE,
        amount: |tree| {
            tree.best_game()
                .filter(|node| shark_moves(&node.before).last() != Some(&node.bite))
                .count()
        },
    },
    Trait {
        id: "jump-over-empty",
        scope: Scope::BestGame,
        when: "the best game passes over an empty cell",
        advice: "Check what the shark's loop does at an empty cell: it must look further.",
        amount: |tree| tree.best_game().map(Node::empty_cells_passed).sum(),
    },
    Trait {
        id: "jump-of-three",
        scope: Scope::BestGame,
        when: "the best game jumps three cells",
        advice: "Check the last step of the shark's loop.",
        amount: |tree| tree.best_game().filter(|node| node.passed().count() == 2).count(),
    },
    Trait {
        id: "long-jump",
        scope: Scope::BestGame,
        when: "the shark jumps two or three cells, and the best game goes on from there",
        advice: "Check which cell you clear: the one that the shark left, not one that it passes.",
        amount: |tree| tree.best_game().rev().skip(1).map(|node| node.passed().count()).sum(),
    },
    Trait {
        id: "shark-returns",
        scope: Scope::BestGame,
        when: "the best game comes back to a cell where the shark has been",
        advice: "The shark may eat in the same cell again. Check for a mark that is never cleared.",
        amount: |tree| {
            let cells: HashSet<_> = tree.best_game().map(|node| node.bite.cell).collect();
            tree.best_game().count() - cells.len()
        },
    },
    Trait {
        id: "fish-enters-empty",
        scope: Scope::Tree,
        when: "a fish moves into an empty cell",
        advice: "Check that move: no eaten fish may be swapped, moved or brought back, and the \
                 cell that the fish left must become empty.",
        amount: |tree| {
            // Such a move can matter only where the shark has a cell to look at.
            let weight = |node: &Node| 1 + 8 * node.cells_ahead();
            tree.nodes.iter().map(|node| weight(node) * moves_into_empty_cells(node)).sum()
        },
    },
    Trait {
        id: "turn-wraps",
        scope: Scope::Tree,
        when: "a fish turns from up-right (8) on to up (1)",
        advice: "Check that a turned direction wraps round before it is stored.",
        amount: |tree| tree.nodes.iter().map(wraps).sum(),
    },
];

fn moves_into_empty_cells(node: &Node) -> usize {
    let events = replay(&node.before, &[node.bite]).into_iter().flatten();
    events.filter(|event| matches!(event, Event::FishStep { displaced: None, .. })).count()
}

/// A fish that the shark can eat next weighs most, since the shark takes its direction.
fn wraps(node: &Node) -> usize {
    let prey = shark_moves(&node.after);
    let wrapped = node.fish_turns().filter(|(old, new)| new.direction < *old);
    wrapped.map(|(_, fish)| if prey.iter().any(|bite| bite.fish == fish) { 16 } else { 1 }).sum()
}

/// A size of a board, above which a program may break.
pub struct Measure {
    /// Its name in JSON, which never changes.
    pub id: &'static str,
    /// Completes "only when", with `{}` for the size.
    pub when: &'static str,
    pub advice: &'static str,
    pub of: fn(&Tree) -> usize,
}

pub const MEASURES: &[Measure] = &[
    Measure {
        id: "deep-game",
        when: "a game has {} bites or more",
        advice: "Check limits on depth, and arrays with a slot for each: a game can have 16 bites.",
        of: Tree::depth,
    },
    Measure {
        id: "long-best-game",
        when: "the best game has {} bites or more",
        advice: "Check for a limit on depth that ends the search early: a game can have 16 bites.",
        of: |tree| tree.best_game().count(),
    },
    Measure {
        id: "high-score",
        when: "the answer is {} or more",
        advice: "Check the type of the score, and any bound on it: it can reach 136.",
        of: |tree| tree.answer as usize,
    },
    Measure {
        id: "large-tree",
        when: "the game tree has {} bites or more",
        advice: "Check the size of any queue or table, and the work done for each bite: a tree can \
                 have over 400.",
        of: Tree::size,
    },
];
