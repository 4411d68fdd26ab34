//! One run of a program that may hang, flood, or leave children behind.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::error::{Error, Result};

/// More than this on standard output ends the run. It is also the most that a pipe can hold.
const OUTPUT_LIMIT: usize = 1 << 20;
const STDERR_TAIL: usize = 4096;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The programs are in groups of their own and do not get our Ctrl-C, so each run ends its own.
pub fn stop_on_interrupt() -> Result {
    ctrlc::set_handler(|| INTERRUPTED.store(true, SeqCst))
        .map_err(|error| Error::Usage(format!("cannot watch for Ctrl-C: {error}")))
}

#[derive(Clone, Copy)]
pub enum End {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

pub struct Run {
    pub end: End,
    pub time: Duration,
    pub stdout: Vec<u8>,
    pub stderr_tail: Vec<u8>,
}

pub struct Program<'a> {
    pub path: &'a OsString,
    pub args: &'a [OsString],
}

impl Program<'_> {
    pub fn run(&self, input: &str, limit: Duration) -> Result<Run> {
        let run = self.spawn().and_then(|child| watch(child, input, limit));
        if INTERRUPTED.load(SeqCst) {
            return Err(Error::Interrupted);
        }
        run.map_err(|error| Error::Run { program: self.path.display().to_string(), error })
    }

    fn spawn(&self) -> io::Result<Box<dyn ChildWrapper>> {
        let mut command = CommandWrap::with_new(self.path, |command| {
            command.args(self.args);
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn()
    }
}

fn watch(mut child: Box<dyn ChildWrapper>, input: &str, limit: Duration) -> io::Result<Run> {
    let start = Instant::now();
    if let Some(mut stdin) = child.stdin().take() {
        // A board fits in any pipe, so this never waits; and a program need not read it.
        let _ = stdin.write_all(input.as_bytes());
    }
    let (out_pipe, err_pipe) = (child.stdout().take(), child.stderr().take());
    let (over, flooded) = (AtomicBool::new(false), AtomicBool::new(false));
    let (mut stdout, mut stderr_tail) = (Vec::new(), Vec::new());

    let (end, time) = thread::scope(|scope| {
        scope.spawn(|| {
            drain(out_pipe, &over, |bytes| {
                if stdout.len() + bytes.len() > OUTPUT_LIMIT {
                    flooded.store(true, SeqCst);
                } else {
                    stdout.extend_from_slice(bytes);
                }
            });
        });
        scope.spawn(|| {
            drain(err_pipe, &over, |bytes| {
                stderr_tail.extend_from_slice(&bytes[bytes.len().saturating_sub(STDERR_TAIL)..]);
                stderr_tail.drain(..stderr_tail.len().saturating_sub(STDERR_TAIL));
            });
        });
        let ended = (wait(&mut *child, start, limit, &flooded), start.elapsed());
        // Also after a clean exit, for any children left. With none left it fails, which is fine.
        let _ = child.start_kill();
        // The program itself may have moved to another group.
        let _ = child.inner_mut().start_kill();
        let _ = child.wait();
        over.store(true, SeqCst);
        ended
    });
    let end = if flooded.into_inner() { End::Flooded } else { end? };
    Ok(Run { end, time, stdout, stderr_tail })
}

fn wait(
    child: &mut dyn ChildWrapper,
    start: Instant,
    limit: Duration,
    flooded: &AtomicBool,
) -> io::Result<End> {
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(End::Exited(status));
        } else if INTERRUPTED.load(SeqCst) {
            return Err(io::ErrorKind::Interrupted.into());
        } else if flooded.load(SeqCst) {
            return Ok(End::Flooded);
        } else if start.elapsed() > limit {
            return Ok(End::TimedOut);
        }
        // Often enough to add about 3% to a run of any length.
        thread::sleep(
            (start.elapsed() / 16).clamp(Duration::from_micros(200), Duration::from_millis(20)),
        );
    }
}

/// Reads to the end of the pipe or, once the run is `over`, of what is already in it.
///
/// A process that escaped its group may hold the pipe open, or write to it, for ever.
fn drain(pipe: Option<impl Pipe>, over: &AtomicBool, mut keep: impl FnMut(&[u8])) {
    let Some(mut pipe) = pipe else { return };
    let mut buffer = vec![0; 64 * 1024];
    let mut read_since_over = 0;
    while read_since_over <= OUTPUT_LIMIT {
        let was_over = over.load(SeqCst);
        if !pipe.is_readable_soon() {
            if was_over {
                return;
            }
            continue;
        }
        match pipe.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => return,
            Ok(length) => {
                keep(&buffer[..length]);
                read_since_over += if was_over { length } else { 0 };
            }
        }
    }
}

trait Pipe: Read {
    fn is_readable_soon(&self) -> bool;
}

#[cfg(unix)]
impl<P: Read + std::os::fd::AsFd> Pipe for P {
    fn is_readable_soon(&self) -> bool {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        let five_ms = Timespec { tv_sec: 0, tv_nsec: 5_000_000 };
        let ready = || poll(&mut [PollFd::new(self, PollFlags::IN)], Some(&five_ms));
        rustix::io::retry_on_intr(ready) != Ok(0)
    }
}

/// Nothing escapes a Windows job, so a read that waits always sees the pipe close.
#[cfg(not(unix))]
impl<P: Read> Pipe for P {
    fn is_readable_soon(&self) -> bool {
        true
    }
}
