//! Running the program under the watcher for its language.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use teen_shark::game_tree;

use super::breakpoints::Breakpoints;
use super::conclude::{Examiner, Finish, Watched};
use super::helpers::Helpers;
use super::snapshot::Ending;
use crate::check::program::{Built, JVM_FLAGS, Program, Toolchain, run_tool};
use crate::check::running::{End, Judge, Launch, Outcome, Trial, printable};
use crate::error::Result;
use crate::look::Look;

/// The recording's name in the build folder.
pub const LOG: &str = "watch.log";
/// The limit is a count, so that a slow machine gives the same report. A turn takes about a hundred
/// snapshots, and one in Python costs a tenth of one in a debugger.
const SNAPSHOTS_A_TURN: usize = 400;
const SNAPSHOTS_A_TURN_IN_PYTHON: usize = 2000;
/// These two limits are a last resort.
const MOST_TIME: Duration = Duration::from_secs(60);
const MOST_BYTES: usize = 64 << 20;
/// A run that is known to hang, and in which nothing has changed for this long, has hung.
const STALL: Duration = Duration::from_secs(2);
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// The inner error says why the program cannot be watched, and what would help.
type Attempt<T> = Result<std::result::Result<T, String>>;

pub fn watch(program: &Program, judge: &Judge<'_>, failure: &Trial, look: Look) -> Result<Watched> {
    let Some(built) = program.built() else {
        let remark = "A command is not watched. To see the first wrong step, give the source \
                      file: teen-shark check FILE.";
        return Ok(Watched::Remark(remark.to_owned()));
    };
    let watched = record(built, judge, failure, look)?;
    Ok(watched.unwrap_or_else(|why| {
        Watched::Remark(printable(&format!("The run was not watched: {why}.")))
    }))
}

fn record(built: &Built, judge: &Judge<'_>, failure: &Trial, look: Look) -> Attempt<Watched> {
    let (board, hangs) = (failure.board, failure.outcome == Outcome::TimedOut);
    let unoptimised = built.folder.path().join(format!("watched{EXE_SUFFIX}"));
    let watcher = match &built.toolchain {
        Toolchain::Python { python } => {
            let script =
                built.write("python_watcher.py", include_str!("watchers/python_watcher.py"))?;
            Ok(built.launch.instead(python).args(["-B".as_ref(), &*script]))
        }
        Toolchain::Java { javac, java, main_class } => {
            java_watcher(built, javac, java, main_class)?
        }
        Toolchain::Native { compile } => native_watcher(built, compile, &unoptimised)?,
        Toolchain::Other => Err("only Python, Java, C and C++ can be".to_owned()),
    };
    let (path, lines) = (built.write(LOG, "")?, Breakpoints::of(&built.source.lexed.code));
    let is_python = matches!(built.toolchain, Toolchain::Python { .. });
    let a_turn = if is_python { SNAPSHOTS_A_TURN_IN_PYTHON } else { SNAPSHOTS_A_TURN };
    let watcher = match watcher {
        Ok(watcher) => watcher
            .env("WATCH_LOG", &path)
            .env("WATCH_INPUT", built.write("watch.in", &format!("{board}\n"))?)
            .env("WATCH_SNAPSHOTS", (a_turn * (game_tree(&board).count() + 1)).to_string())
            .env("WATCH_SOURCE", &built.copy)
            .env("WATCH_STORES", format!("{:?}", lines.stores))
            .env("WATCH_STOPS", format!("{:?}", lines.others)),
        Err(why) => return Ok(Err(why)),
    };
    let mut examiner = Examiner::new(board, Helpers::of(&built.source.lexed.code, is_python), look);
    let read = || String::from_utf8_lossy(&fs::read(&path).unwrap_or_default()).into_owned();
    let (mut found, mut has_stalled, mut length, mut grew_at) = (None, false, 0, Instant::now());
    let run = watcher.run_until(&format!("{board}\n"), MOST_TIME, || {
        if grew_at.elapsed() > BETWEEN_LOOKS {
            let log = read();
            if log.len() > length {
                (found, length, grew_at) =
                    (examiner.early_finding(&log), log.len(), Instant::now());
            }
            has_stalled = hangs && length > 0 && grew_at.elapsed() > STALL;
        }
        found.is_some() || has_stalled || length > MOST_BYTES
    })?;
    if let Some(found) = found {
        return Ok(Ok(found));
    }

    let log = read();
    let ending = match log.lines().next_back() {
        Some("end") => Ending::Finished,
        None if !matches!(run.end, End::TimedOut) => {
            let said = run.stderr.text();
            let said = said.lines().rfind(|line| !line.trim().is_empty()).unwrap_or("no message");
            return Ok(Err(format!(
                "our watcher failed, through no fault of your program ({})",
                said.trim()
            )));
        }
        _ if has_stalled => Ending::Stalled,
        _ => Ending::CutShort,
    };
    let trial = if unoptimised.exists() && ending == Ending::Finished {
        &judge.run_once(&built.launch.instead(&unoptimised), board)?
    } else {
        failure
    };
    let has_crashed = ending == Ending::Finished && matches!(trial.outcome, Outcome::Crashed(_));
    let ending = if has_crashed { Ending::Crashed } else { ending };
    let is_right_unoptimised = trial.passed() && !failure.passed();
    Ok(Ok(examiner.conclude(&log, Finish { ending, answer: trial.answer(), is_right_unoptimised })))
}

/// The debugger of this name, if it is installed and has Python.
fn debugger(name: &str, ask: [&str; 3]) -> Attempt<PathBuf> {
    let Ok(path) = which::which(name) else { return Ok(Err(format!("no {name} is installed"))) };
    let said = run_tool(&Launch::new(&path).args(ask))?;
    let has_python = said.is_ok_and(|run| run.stdout.text().contains("42"));
    Ok(if has_python { Ok(path) } else { Err(format!("this {name} was built without Python")) })
}

fn native_watcher(built: &Built, compile: &Launch, program: &Path) -> Attempt<Launch> {
    built.write("native_values.py", include_str!("watchers/native_values.py"))?;
    built.write("native_watcher.py", include_str!("watchers/native_watcher.py"))?;
    let gdb = if cfg!(target_os = "macos") {
        Err("gdb cannot work on macOS".to_owned())
    } else {
        debugger("gdb", ["-batch", "-ex", "python print(6 * 7)"])?
    };
    let watcher = match gdb {
        Ok(gdb) => {
            let script = built.write("gdb_watcher.py", include_str!("watchers/gdb_watcher.py"))?;
            let gdb = built.launch.instead(gdb);
            gdb.args(["-batch", "-nx", "-iex", "set auto-load off", "-x"]).args([script])
        }
        Err(no_gdb) => match debugger("lldb", ["-b", "-o", "script print(6 * 7)"])? {
            Ok(lldb) => {
                built.write("lldb_watcher.py", include_str!("watchers/lldb_watcher.py"))?;
                built.launch.instead(lldb).args([
                    "-b",
                    "-x",
                    "-o",
                    "command script import lldb_watcher",
                ])
            }
            Err(no_lldb) => {
                let cure = if cfg!(target_os = "macos") {
                    "run xcode-select --install"
                } else {
                    "install gdb or lldb, with Python,"
                };
                return Ok(Err(format!(
                    "{no_gdb}, and {no_lldb}; {cure} to see the first wrong step"
                )));
            }
        },
    };
    if run_tool(&compile.clone().args(["-g", "-O0", "-o"]).args([program]))?.is_err() {
        return Ok(Err("it does not build with -g -O0".into()));
    }
    // Else a debugger may ask a server for the symbols of system libraries.
    let watcher = watcher.env("DEBUGINFOD_URLS", "").env("PYTHONPATH", built.folder.path());
    Ok(Ok(watcher.args([program])))
}

fn java_watcher(built: &Built, javac: &Path, java: &Path, main_class: &str) -> Attempt<Launch> {
    built.write("SharkWatcher.java", include_str!("watchers/SharkWatcher.java"))?;
    built.write("SharkProbe.java", include_str!("watchers/SharkProbe.java"))?;
    // Java 8 keeps the debugger interface apart. The `javac` on the PATH may be only a launcher.
    let settings = run_tool(&built.tool(java).args(["-XshowSettings:properties", "-version"]))?;
    let settings = settings.map(|run| run.stderr.text()).unwrap_or_default();
    let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    let tools = Path::new(home.unwrap_or_default()).with_file_name("lib").join("tools.jar");
    let classes = std::env::join_paths([built.folder.path(), &tools]).unwrap_or_default();
    let compile = built.javac(javac).args(["-cp".as_ref(), &*classes]);
    if run_tool(&compile.args(["-XDstringConcat=inline", "SharkWatcher.java", "SharkProbe.java"]))?
        .is_err()
    {
        return Ok(Err("that needs a full JDK, with its debugger interface".into()));
    }
    let start = |launch: Launch, class| {
        launch.args(JVM_FLAGS).args(["-cp".as_ref(), &*classes]).args([class])
    };
    Ok(Ok(start(start(built.launch.instead(java), "SharkWatcher").args([java]), main_class)))
}
