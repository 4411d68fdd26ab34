//! The boards that a program is tried on.

mod dice;
mod explore;
mod feature;
#[cfg(test)]
mod suite_tests;

pub use dice::Dice;
pub use feature::{Feature, features};
use teen_shark::Board;
use teen_shark::generate::{Kind, Score, boards};

pub use crate::input::suite;
use explore::Explorer;

/// An endless mix: half chosen for coverage, and half of the library's kinds.
pub fn generated(seed: u64) -> impl Iterator<Item = Board> {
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
