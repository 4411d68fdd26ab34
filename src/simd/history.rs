//! The bites of a game so far, in two words.

use crate::model::FishId;

/// Orders games as `solve` does: by score, and then by the nearer move first.
///
/// From the top it holds the score, two bits of nearness for each bite, and where the next two go.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(u64);

impl Rank {
    const SCORE_SHIFT: u64 = 40;
    const FIRST_SHIFT: u64 = Self::SCORE_SHIFT - 2;
    const SHIFT_MASK: u64 = 63;

    /// Below that of any game with a bite.
    pub(super) const NO_BITE: Self = Self(Self::FIRST_SHIFT);

    /// `nearness` is 3 for the next cell, down to 1.
    #[inline]
    const fn after(self, fish: FishId, nearness: u8) -> Self {
        let worth = (fish.get() as u64) << Self::SCORE_SHIFT;
        Self(self.0 + worth + ((nearness as u64) << (self.0 & Self::SHIFT_MASK)) - 2)
    }

    const fn bites(self) -> u64 {
        (Self::FIRST_SHIFT - (self.0 & Self::SHIFT_MASK)) / 2
    }
}

#[derive(Clone, Copy)]
pub(super) struct History {
    pub(super) rank: Rank,
    /// The fish, a nibble each, with the latest in the lowest bits.
    eaten: u64,
}

impl History {
    pub(super) const EMPTY: Self = Self { rank: Rank::NO_BITE, eaten: 0 };

    #[inline]
    pub(super) const fn after(self, fish: FishId, nearness: u8) -> Self {
        Self { rank: self.rank.after(fish, nearness), eaten: self.eaten << 4 | fish.index() as u64 }
    }

    #[inline]
    pub(super) const fn latest(self) -> FishId {
        FishId::at((self.eaten % 16) as usize)
    }

    /// The fish in the order that they are eaten.
    #[inline]
    pub(super) fn fish(self) -> impl Iterator<Item = FishId> {
        let nibble = move |at: u64| FishId::at((self.eaten >> (4 * at) & 15) as usize);
        (0..self.rank.bites()).rev().map(nibble)
    }
}
