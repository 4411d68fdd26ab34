//! Boards as text. [`read_boards`] states the rules, and each stage imports only from earlier ones:
//!
//! ```text
//! bytes → lines → fields, the values between words → list → boards
//! ```

mod cells;
mod error;
mod fields;
mod labels;
mod lines;
mod list;
mod pieces;
mod read;
mod value;
mod write;

pub use error::{ReadError, ReadErrorKind};
pub use read::read_boards;
