//! The rules' own tables, as rows of sixteen bytes that one shuffle looks up.

use crate::model::{Cell, Direction, Heading};
use crate::rules::{RAYS, STEPS};

pub(crate) type Table = [u8; 16];

/// The heading of an eaten fish. It is open from every cell, and leads nowhere.
pub(crate) const STAY: u8 = byte(Heading::EATEN.index());

#[expect(clippy::cast_possible_truncation, reason = "cells and headings are below 16")]
pub(crate) const fn byte(index: usize) -> u8 {
    index as u8
}

pub(super) const LANES: Table = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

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

/// By the low four bits of an offset, which tell all nine apart: its heading.
pub(super) const HEADINGS: Table = {
    let mut headings = [STAY; 16];
    let mut way = 0;
    while way < 8 {
        headings[OFFSETS[way] as usize % 16] = byte(way);
        way += 1;
    }
    headings
};

/// By the shark's cell, the fish's heading and the fish's cell: where it goes. A heading is
/// eaten if it has the bit of `STAY`.
pub(super) static TARGETS: [[Table; 16]; 16] = {
    let mut targets = [[[0; 16]; 16]; 16];
    let mut at = 0;
    while at < 16 * 16 * 16 {
        let (shark, heading, from) = (at / 256, at / 16 % 16, at % 16);
        let known = if heading < STAY as usize { heading } else { STAY as usize };
        targets[shark][heading][from] = byte(STEPS[shark][known][from].to.index());
        at += 1;
    }
    targets
};

/// By the shark's cell, its direction and a cell: how far ahead that is, or 0.
pub(super) static DISTANCES: [[Table; 8]; 16] = {
    let mut distances = [[[0; 16]; 8]; 16];
    let mut at = 0;
    while at < 16 * 8 * 3 {
        let (shark, way, passed) = (at / 24, at / 3 % 8, at % 3);
        let cell = RAYS[shark][way][passed].index();
        distances[shark][way][cell] = if cell == shark { 0 } else { byte(passed + 1) };
        at += 1;
    }
    distances
};

/// The same before the shark has entered.
pub(super) const ENTRY: Table = {
    let mut distances = [0; 16];
    distances[Cell::ENTRY.index()] = 1;
    distances
};
