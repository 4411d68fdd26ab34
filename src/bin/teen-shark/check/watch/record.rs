//! Running the program under the watcher for its language.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use super::snapshot::Ending;
use super::stops::Stops;
use crate::check::program::{Built, JVM_FLAGS, Toolchain, run_tool};
use crate::check::running::{Judge, Launch, Outcome, Trial};
use crate::error::Result;

/// The recording's name in the build folder.
pub const LOG: &str = "watch.log";
/// A long run is judged on the way, from this time on, and ended at its first wrong step.
const FIRST_LOOK: Duration = Duration::from_millis(1500);
const MOST_BYTES: usize = 32 << 20;
/// A run in which nothing has changed for this long is stuck where it was last seen.
const STALL: Duration = Duration::from_secs(1);

pub struct Recording {
    pub log: String,
    pub ending: Ending,
    /// What the build that was watched does with the board.
    pub trial: Trial,
}

/// The inner error says why the program could not be watched, and what would help.
pub fn record(
    built: &Built,
    judge: &Judge<'_>,
    failure: &Trial,
    shows_enough: impl Fn(&str) -> bool,
) -> Result<std::result::Result<Recording, String>> {
    let mut trial = failure.clone();
    let (watcher, seconds) = match &built.toolchain {
        Toolchain::Python { python } => {
            let script =
                built.write("python_watcher.py", include_str!("watchers/python_watcher.py"))?;
            (built.launch.instead(python).args(["-B".as_ref(), &*script]), 8)
        }
        Toolchain::Java { javac, java, main_class } => {
            let Some(watcher) = java_watcher(built, javac, java)? else {
                return Ok(Err(
                    "The run was not watched: that needs a full JDK, with its debugger interface."
                        .into(),
                ));
            };
            let options =
                format!("{} -cp \"{}\"", JVM_FLAGS.join(" "), built.folder.path().display());
            (watcher.args([main_class, &options]), 30)
        }
        Toolchain::Native { compile } => {
            let Ok(gdb) = which::which("gdb") else {
                return Ok(Err(
                    "The run was not watched: install gdb to see the first wrong step.".into(),
                ));
            };
            let program = built.folder.path().join(format!("watched{EXE_SUFFIX}"));
            if run_tool(&compile.clone().args(["-g", "-O0", "-o"]).args([&program]))?.is_err() {
                return Ok(Err("The run was not watched: it does not build with -g -O0.".into()));
            }
            if failure.outcome != Outcome::TimedOut {
                trial = judge.run_once(&built.launch.instead(&program), failure.board)?;
            }
            let script = built.write("gdb_watcher.py", include_str!("watchers/gdb_watcher.py"))?;
            // Else gdb may ask a server for the symbols of system libraries.
            let gdb = built.launch.instead(gdb).env("DEBUGINFOD_URLS", "");
            (
                gdb.args(["-batch", "-nx", "-iex", "set auto-load off", "-x"])
                    .args([script, program]),
                30,
            )
        }
        Toolchain::Other => {
            return Ok(Err("The run was not watched: only Python, Java, C and C++ can be.".into()));
        }
    };

    let (path, stops) = (built.write(LOG, "")?, Stops::of(&built.source.lexed.code));
    let watcher = watcher
        .env("WATCH_LOG", &path)
        .env("WATCH_BYTES", MOST_BYTES.to_string())
        .env("WATCH_SOURCE", &built.copy)
        .env("WATCH_STORES", format!("{:?}", stops.stores))
        .env("WATCH_STOPS", format!("{:?}", stops.others));
    // One that hangs uses all the time that it gets.
    let seconds = if failure.outcome == Outcome::TimedOut { seconds / 3 } else { seconds };
    let read = || String::from_utf8_lossy(&fs::read(&path).unwrap_or_default()).into_owned();
    let (start, mut next_look) = (Instant::now(), FIRST_LOOK);
    let run =
        watcher.run_until(&format!("{}\n", failure.board), Duration::from_secs(seconds), || {
            let is_time = start.elapsed() > next_look;
            next_look += if is_time { next_look / 2 } else { Duration::ZERO };
            is_time && shows_enough(&read())
        })?;

    let log = read();
    let quiet = fs::metadata(&path).ok().and_then(|file| file.modified().ok()?.elapsed().ok());
    let ending = match log.lines().next_back() {
        None if trial.answer().is_some() => {
            let said = run.stderr.text();
            let said = said.lines().rfind(|line| !line.trim().is_empty()).unwrap_or("no message");
            return Ok(Err(format!(
                "The run was not watched: the watcher failed ({}).",
                said.trim()
            )));
        }
        Some("end") => Ending::Finished,
        _ if failure.outcome == Outcome::TimedOut && quiet.is_some_and(|it| it > STALL) => {
            Ending::Stalled
        }
        _ => Ending::CutShort,
    };
    Ok(Ok(Recording { log, ending, trial }))
}

fn java_watcher(built: &Built, javac: &Path, java: &Path) -> Result<Option<Launch>> {
    built.write("SharkWatcher.java", include_str!("watchers/SharkWatcher.java"))?;
    // Java 8 keeps the debugger interface apart.
    let tools = fs::canonicalize(javac).unwrap_or_default().with_file_name("../lib/tools.jar");
    let classes = std::env::join_paths([built.folder.path(), &tools]).unwrap_or_default();
    let compile =
        built.javac(javac).args(["-cp".as_ref(), &*classes, "SharkWatcher.java".as_ref()]);
    let watcher = built.launch.instead(java).args(JVM_FLAGS).args(["-cp".as_ref(), &*classes]);
    Ok(run_tool(&compile)?.is_ok().then(|| watcher.args(["SharkWatcher"])))
}
