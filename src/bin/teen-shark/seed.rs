//! A seed for those who give none.

use std::hash::{BuildHasher, RandomState};

/// A different number each time, short enough to type again.
pub fn fresh() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
