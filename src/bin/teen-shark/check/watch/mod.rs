//! Watching the failing run, and comparing the program's own grids with the true games.
//!
//! A watcher `record`s `snapshot`s. They are searched for the `layout`, which turns them into a
//! `timeline` of views. One `walk` aligns that with the `truth`. Where it stops, `step` or `choice`
//! isolates the fault, and the `audit` looks for an earlier cause. The finding is put into `words`.

mod accessor;
mod audit;
mod breakpoints;
mod choice;
mod compare;
mod conclude;
mod finding;
mod helpers;
mod layout;
mod places;
mod record;
mod snapshot;
mod step;
#[cfg(test)]
mod tests;
mod timeline;
mod truth;
mod walk;
mod watchers;
mod words;

pub use conclude::Watched;
pub use record::{LOG, watch};
pub use words::{Kind, WrongStep, list};
