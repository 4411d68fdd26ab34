//! Boards as text.
//!
//! A board is its own checksum: each of sixteen fish once, each before a code from 1 to 8, does
//! not occur by chance. So the text is seen in two ways at once, as `rows` and as loose `numbers`,
//! and whichever makes a sound board is one. What is `skipped` is searched for a damaged board.

mod error;
mod lines;
mod loose;
mod numbers;
mod parts;
mod read;
mod row;
mod rows;
mod scanner;
mod skipped;
mod write;

pub use error::{ReadError, ReadErrorKind};
pub use read::read_boards;
