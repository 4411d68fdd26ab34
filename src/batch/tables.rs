//! The geometry as tables of sixteen bytes, which one shuffle looks up for every lane.
//!
//! They come from [`Cell::neighbor`] and [`Direction::turned`], as the scalar tables do.

use crate::model::{Cell, Direction, Heading};
use crate::simd::tables::{Table, byte};

/// The heading of an eaten fish. It is open from every cell, and leads nowhere.
pub(super) const STAY: u8 = byte(Heading::EATEN.index());

pub(super) struct Tables {
    /// By heading: its bit.
    pub(super) bit: Table,
    /// By heading: the next one, counter-clockwise.
    pub(super) turned: Table,
    /// By cell: the heading that a fish reaches by turning away from the wall.
    ///
    /// The closed headings of a cell are one arc, so it is the same from any of them.
    pub(super) off_the_wall: Table,
}

pub(super) const TABLES: Tables = {
    let mut tables = Tables { bit: [u8::MAX; 16], turned: [STAY; 16], off_the_wall: [0; 16] };
    let mut pair = 0;
    while pair < 16 * 8 {
        let (cell, direction) = (Cell::ALL[pair / 8], Direction::ALL[pair % 8]);
        let (from, heading, turned) = (cell.index(), direction.index(), direction.turned());
        tables.bit[heading] = 1 << heading;
        tables.turned[heading] = byte(turned.index());
        if cell.neighbor(direction).is_none() && cell.neighbor(turned).is_some() {
            tables.off_the_wall[from] = byte(turned.index());
        }
        pair += 1;
    }
    tables
};
