//! Boards as text. A board is its own checksum: each of sixteen fish once, each before a code from
//! 1 to 8, does not occur by chance. So no notation has code of its own. `lines` become `tokens`,
//! the `search` takes four rows of sound `cells`, and the `leftovers` are a label or an error.

mod cells;
mod error;
mod leftovers;
mod lines;
mod read;
mod search;
mod tokens;
mod write;

pub use error::{ReadError, ReadErrorKind};
pub use read::read_boards;
