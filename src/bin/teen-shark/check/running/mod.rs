//! Running someone's program on boards, and judging what it does.
//!
//! No thread is started: one loop polls every run, so only processes can run short.

mod judge;
mod launch;
mod output;
mod process;
mod signals;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod trial;

pub use judge::{Judge, Repeat, cores};
pub use launch::{Launch, Stage};
pub use output::printable;
pub use process::{End, OUTPUT_LIMIT_MIB, Run};
pub use signals::stop_on_interrupt;
pub use system::describe_exit;
pub use trial::{Outcome, Trial};
