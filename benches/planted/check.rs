//! The parts of the command that watch a program. They are no library, so they are built in here.

#[path = "../../src/bin/teen-shark/check/program/mod.rs"]
pub mod program;
#[path = "../../src/bin/teen-shark/check/running/mod.rs"]
pub mod running;
#[path = "../../src/bin/teen-shark/check/watch/mod.rs"]
pub mod watch;
#[path = "../../src/bin/teen-shark/check/wrap.rs"]
pub mod wrap;
