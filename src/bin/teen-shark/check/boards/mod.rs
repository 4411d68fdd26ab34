//! The boards that a program is tried on.

mod climb;
mod explore;
mod feature;

pub use climb::Climber;
pub use feature::{Feature, features};
use teen_shark::Board;
use teen_shark::generate::{Kind, Score, boards};

use crate::input::built_in;
use explore::Explorer;

/// Boards chosen to cover the [`Feature`]s, rare ones included. The first has a single bite.
pub fn suite() -> impl Iterator<Item = Board> {
    built_in(include_str!("suite.txt"))
}

/// An endless mix: half chosen for coverage, and half of the library's kinds.
pub fn generated(seed: u64) -> impl Iterator<Item = Board> + Send {
    let mut explorer = Explorer::new(seed);
    let [mut uniform, mut long, mut bushy, mut all_eaten] =
        [Kind::Uniform, Kind::Long, Kind::Bushy, Kind::AllEaten].map(|kind| boards(seed, kind));
    (0_u64..).filter_map(move |index| match (index % 8, index / 8) {
        (1, round) => {
            // 59 and 136 share no factor, so 136 rounds give each score, and a few are spread out.
            let score = Score::new(u32::try_from(round * 59 % 136).ok()? + 1)?;
            boards(seed.wrapping_add(round), Kind::Score(score)).next()
        }
        (3, _) => long.next(),
        // Those that end at the first fish are all alike.
        (5, _) => uniform.find(|board| teen_shark::solve(board).moves().len() > 1),
        (7, round) if round % 8 == 0 => all_eaten.next(),
        (7, round) if round % 2 == 1 => bushy.next(),
        _ => Some(explorer.next_board()),
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::input::samples;
    use crate::tree::Tree;

    fn covered(boards: impl Iterator<Item = Board>) -> HashSet<Feature> {
        boards.flat_map(|board| features(&Tree::of(&board))).collect()
    }

    #[test]
    fn the_suite_has_every_depth_with_every_ending() {
        let covered = covered(suite());
        // No search has found a board for these.
        let unknown = [(15, 3), (16, 2), (16, 3)];
        for bites in 1..=16 {
            // Each bite after the first leaves one empty cell.
            for cells_ahead in (0..bites.min(4)).filter(|&ahead| !unknown.contains(&(bites, ahead)))
            {
                let feature = Feature::Ending { bites, cells_ahead };
                assert!(covered.contains(&feature), "{feature:?}");
            }
        }
        assert_eq!(Tree::of(&suite().next().unwrap()).size(), 1);
    }

    #[test]
    fn the_fixed_boards_have_every_score_leap_and_last_pose() {
        let covered = covered(samples().chain(suite()));
        assert!((1..=136).all(|score| covered.contains(&Feature::Score(score))));
        // 84 of one cell, 48 of two and 20 of three, over any number of empty cells.
        let leaps = covered.iter().filter(|feature| matches!(feature, Feature::Leap { .. }));
        assert_eq!(leaps.count(), 84 + 48 * 2 + 20 * 3);
        let poses = covered.iter().filter(|feature| matches!(feature, Feature::LastPose(_)));
        assert_eq!(poses.count(), 16 * 8);
    }

    #[test]
    fn generated_boards_reach_every_score_and_depth() {
        let trees: Vec<_> = generated(1).take(1100).map(|board| Tree::of(&board)).collect();
        assert!((1..=136).all(|score| trees.iter().any(|tree| tree.answer == score)));
        assert!((1..=16).all(|depth| trees.iter().any(|tree| tree.depth() == depth)));
    }
}
