//! The rules' own tables, as rows of sixteen bytes that one shuffle looks up.

use crate::model::{Cell, Direction};
use crate::rules::{RAYS, STEPS};

pub(crate) type Table = [u8; 16];

#[expect(clippy::cast_possible_truncation, reason = "cells and headings are below 16")]
pub(crate) const fn byte(index: usize) -> u8 {
    index as u8
}

/// By fish: all ones in its lane.
pub(super) static OWN: [Table; 16] = {
    let mut own = [[0; 16]; 16];
    let mut lane = 0;
    while lane < 16 {
        own[lane][lane] = u8::MAX;
        lane += 1;
    }
    own
};

/// By heading: what one step adds to a cell's index, wrapping.
pub(crate) const OFFSETS: Table = {
    let mut offsets = [0; 16];
    let (middle, mut way) = (Cell::ALL[5], 0);
    while way < 8 {
        if let Some(to) = middle.neighbor(Direction::ALL[way]) {
            offsets[way] = byte(to.index()).wrapping_sub(byte(middle.index()));
        }
        way += 1;
    }
    offsets
};

/// By the low four bits of an offset, which tell all nine apart: its heading, in the high four.
pub(super) const HEADINGS: Table = {
    let mut headings = [0; 16];
    let mut way = 0;
    while way < 8 {
        headings[OFFSETS[way] as usize % 16] = byte(way) << 4;
        way += 1;
    }
    headings
};

/// By the low four bits of an offset: the bit of its direction, as in `OPEN`.
pub(super) const BITS: Table = {
    let mut bits = [0; 16];
    let mut way = 0;
    while way < 8 {
        bits[OFFSETS[way] as usize % 16] = 1 << way;
        way += 1;
    }
    bits
};

/// What a fish's step adds to its cell, for one cell of the shark.
///
/// A heading in the high four bits is where its row starts. There is room for any byte, so that
/// finding the row takes no arithmetic and no check.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct StepOffsets([u8; 256 + 16]);

impl StepOffsets {
    /// By the fish's cell.
    #[inline]
    pub(super) fn row(&self, heading: u8) -> &Table {
        self.0[usize::from(heading)..].first_chunk().unwrap_or(&[0; 16])
    }
}

/// By the shark's cell.
pub(super) static STEP_OFFSETS: [StepOffsets; 16] = {
    let mut offsets = [StepOffsets([0; 256 + 16]); 16];
    let mut at = 0;
    while at < 16 * 8 * 16 {
        let (shark, way, from) = (at / 128, at / 16 % 8, at % 16);
        let to = STEPS[shark][way][from].to.index();
        offsets[shark].0[16 * way + from] = byte(to).wrapping_sub(byte(from));
        at += 1;
    }
    offsets
};

/// By the shark's cell, its direction and a cell: 3 if that is next, down to 1, or 0 if not ahead.
pub(super) static NEARNESS: [[Table; 8]; 16] = {
    let mut nearness = [[[0; 16]; 8]; 16];
    let mut at = 0;
    while at < 16 * 8 * 3 {
        let (shark, way, passed) = (at / 24, at / 3 % 8, at % 3);
        let cell = RAYS[shark][way][passed].index();
        nearness[shark][way][cell] = if cell == shark { 0 } else { byte(3 - passed) };
        at += 1;
    }
    nearness
};
