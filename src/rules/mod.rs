//! How the fish and the shark move.

mod fish;
mod shark;
mod tables;
mod turn;

pub use fish::step_fish;
pub(crate) use fish::step_fish_watched;
pub use shark::{IllegalMove, SharkMove, SharkMoves, eat, shark_moves};
pub use turn::Undo;
