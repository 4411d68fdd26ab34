//! Running someone's program on boards, and judging what it does.

mod judge;
mod process;
mod trial;

pub use judge::Judge;
pub use process::{Program, stop_on_interrupt};
pub use trial::{Outcome, Trial, printable};
