//! The search, a vector of positions at a time.
//!
//! Positions stay in byte columns from the moment that their board is loaded.
//! Those waiting for a fish step are on a stack, and boards are loaded only when
//! it cannot fill a vector. So it never holds more than two vectors of boards'
//! open branches, however many boards there are.

use fearless_simd::prelude::*;

use super::lanes::{MAX_LANES, Pose, Positions};
use crate::model::Board;

/// The sixteen fish come first.
const SHARK: usize = 16;
const SCORE: usize = 17;
/// Two bytes for the index of the board that the position comes from.
const BOARD: usize = 18;
const COLUMNS: usize = 20;

const _: () = assert!(super::CHUNK <= 1 << 16);

/// A vector of positions, packed.
type Rows<S> = [<S as Simd>::u8s; COLUMNS];

/// Sets each of `scores` to the best of its board.
#[inline(always)]
pub(super) fn search<S: Simd>(simd: S, boards: &[Board], scores: &mut [u32]) {
    // Written before it is read: reading a fresh page first makes the system map it twice,
    // and stop the other threads to do so.
    scores.fill(0);
    let lanes = S::u8s::LEN;
    let mut stack = Stack::new();
    let mut groups = boards.chunks(lanes).enumerate();
    let zero = S::u8s::splat(simd, 0);
    let mut rows = [zero; COLUMNS];
    loop {
        let (positions, count);
        if stack.len < lanes
            && let Some((number, group)) = groups.next()
        {
            (positions, count) = (Positions::load(simd, group), group.len());
            // The number of lanes divides 256, so the high byte is the same in all.
            let [low, high, ..] = (number * lanes).to_le_bytes();
            rows[SCORE] = zero;
            rows[BOARD] = lane_numbers(simd) + low;
            rows[BOARD + 1] = zero + high;
        } else if stack.len > 0 {
            count = stack.pop(simd, &mut rows);
            let mut bitten = unpack::<S>(&rows);
            bitten.eat_and_step_fish();
            positions = bitten;
        } else {
            return;
        }
        branch(&positions, &mut rows, count, &mut stack, scores);
    }
}

/// Scores the shark's moves in the first `count` lanes, and stacks those that may go on.
#[inline(always)]
fn branch<S: Simd>(
    positions: &Positions<S>,
    rows: &mut Rows<S>,
    count: usize,
    stack: &mut Stack,
    scores: &mut [u32],
) {
    let before = rows[SCORE];
    let simd = before.token();
    let in_use = S::mask8s::from_bitmask(simd, u64::MAX >> (MAX_LANES - count));
    for (row, fish) in rows.iter_mut().zip(&positions.fish) {
        *row = fish.pack();
    }
    let mut best = before;
    for bite in positions.shark_moves() {
        rows[SHARK] = bite.shark.pack();
        rows[SCORE] = before + bite.worth;
        best = best.max(rows[SCORE]);
        stack.push::<S>(rows, in_use & bite.exists & !bite.shark.faces_wall());
    }

    let (low, high) = (rows[BOARD].as_slice(), rows[BOARD + 1].as_slice());
    for ((&best, &low), &high) in best.as_slice()[..count].iter().zip(low).zip(high) {
        let score = &mut scores[usize::from(u16::from_le_bytes([low, high]))];
        *score = (*score).max(best.into());
    }
}

#[inline(always)]
fn unpack<S: Simd>(rows: &Rows<S>) -> Positions<S> {
    let shark = Pose::unpack(rows[SHARK]);
    let mut fish = [shark; 16];
    for (fish, &row) in fish.iter_mut().zip(rows) {
        *fish = Pose::unpack(row);
    }
    Positions { fish, shark }
}

#[inline(always)]
fn lane_numbers<S: Simd>(simd: S) -> S::u8s {
    const NUMBERS: [u8; MAX_LANES] = {
        let mut numbers = [0; MAX_LANES];
        let mut lane = 0_u8;
        while (lane as usize) < MAX_LANES {
            numbers[lane as usize] = lane;
            lane += 1;
        }
        numbers
    };
    S::u8s::from_slice(simd, &NUMBERS[..S::u8s::LEN])
}

/// Positions as columns, one after another in `bytes`. Whole vectors are written
/// past `len`, and read back as lanes that are not in use.
struct Stack {
    bytes: Vec<u8>,
    height: usize,
    len: usize,
}

impl Stack {
    fn new() -> Self {
        // An odd number of cache lines, so that the columns do not compete for the same ones.
        let height = 15 * MAX_LANES;
        Self { bytes: vec![0; COLUMNS * height], height, len: 0 }
    }

    #[cold]
    fn grow(&mut self) {
        let height = 2 * self.height + MAX_LANES;
        let mut bytes = vec![0; COLUMNS * height];
        for (new, old) in bytes.chunks_mut(height).zip(self.bytes.chunks(self.height)) {
            new[..old.len()].copy_from_slice(old);
        }
        (self.bytes, self.height) = (bytes, height);
    }

    /// Pushes the `wanted` lanes.
    #[inline(always)]
    fn push<S: Simd>(&mut self, rows: &Rows<S>, wanted: S::mask8s) {
        let count = wanted.to_bitmask().count_ones() as usize;
        if count == 0 {
            return;
        }
        if self.len + S::u8s::LEN > self.height {
            self.grow();
        }
        let order = lane_numbers(rows[0].token()).compress(wanted);
        let (top, height) = (self.len, self.height);
        for (column, row) in rows.iter().enumerate() {
            row.swizzle_dyn(order)
                .store_slice(&mut self.bytes[column * height + top..][..S::u8s::LEN]);
        }
        self.len += count;
    }

    /// Pops a vector of positions, or all that are left, and returns how many.
    #[inline(always)]
    fn pop<S: Simd>(&mut self, simd: S, rows: &mut Rows<S>) -> usize {
        let count = self.len.min(S::u8s::LEN);
        self.len -= count;
        for (column, row) in rows.iter_mut().enumerate() {
            *row = S::u8s::from_slice(
                simd,
                &self.bytes[column * self.height + self.len..][..S::u8s::LEN],
            );
        }
        count
    }
}
