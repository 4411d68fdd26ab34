//! Boards as text.
//!
//! Reading goes from bytes to lines, from lines to rows and labels, and from
//! rows to boards.

mod error;
mod grammar;
mod lines;
mod read;
mod row;
mod write;

pub use error::ReadError;
pub use read::read_boards;
