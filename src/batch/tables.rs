//! The geometry as tables of sixteen bytes, which one shuffle looks up for every lane.
//!
//! They come from [`Cell::neighbor`] and [`Direction::turned`], as the scalar tables do.

use crate::model::{Cell, Direction, Heading};

pub(super) type Table = [u8; 16];

/// The heading of an eaten fish. It is open from every cell, and leads nowhere.
pub(super) const STAY: u8 = byte(Heading::EATEN.index());

#[expect(clippy::cast_possible_truncation, reason = "cells and headings are below 16")]
const fn byte(index: usize) -> u8 {
    index as u8
}

pub(super) struct Tables {
    /// By heading: its bit.
    pub(super) bit: Table,
    /// By heading: what one step adds to a cell's index, wrapping.
    pub(super) offset: Table,
    /// By heading: the next one, counter-clockwise.
    pub(super) turned: Table,
    /// By cell: the bits of the headings that stay on the grid.
    pub(super) open: Table,
    /// By cell: the heading that a fish reaches by turning away from the wall.
    ///
    /// The closed headings of a cell are one arc, so it is the same from any of them.
    pub(super) off_the_wall: Table,
}

pub(super) const TABLES: Tables = {
    let mut tables = Tables {
        bit: [u8::MAX; 16],
        offset: [0; 16],
        turned: [STAY; 16],
        open: [0; 16],
        off_the_wall: [0; 16],
    };
    let mut pair = 0;
    while pair < 16 * 8 {
        let (cell, direction) = (Cell::ALL[pair / 8], Direction::ALL[pair % 8]);
        let (from, heading, turned) = (cell.index(), direction.index(), direction.turned());
        tables.bit[heading] = 1 << heading;
        tables.turned[heading] = byte(turned.index());
        if let Some(to) = cell.neighbor(direction) {
            tables.open[from] |= 1 << heading;
            tables.offset[heading] = byte(to.index()).wrapping_sub(byte(from));
        } else if cell.neighbor(turned).is_some() {
            tables.off_the_wall[from] = byte(turned.index());
        }
        pair += 1;
    }
    tables
};
