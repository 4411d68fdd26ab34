//! Boards as text. [`read_boards`] states the grammar, and each stage here is one of its rules:
//!
//! ```text
//! bytes → lines → tokens → values → rows ─────────→ boards
//!                                 ↘ runs, or notes ↗
//! ```
//!
//! A stage imports only from those before it, and from `cells` and `error`.

mod cells;
mod error;
mod lines;
mod notes;
mod plain;
mod read;
mod rows;
mod runs;
mod shape;
mod tokens;
mod values;
mod write;

pub use error::{ReadError, ReadErrorKind};
pub use read::read_boards;
