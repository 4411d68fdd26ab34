//! The command that runs a program under the watcher for its language.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use crate::check::program::{Built, JVM_FLAGS, Toolchain, run_tool};
use crate::check::running::Launch;
use crate::error::Result;

/// The inner error says why the program cannot be watched, and what would help.
type Attempt<T> = Result<std::result::Result<T, String>>;

pub fn watcher(built: &Built) -> Attempt<Launch> {
    match &built.toolchain {
        Toolchain::Python { python } => {
            let script = built.write("python_watcher.py", include_str!("python_watcher.py"))?;
            Ok(Ok(built.launch.instead(python).args(["-B".as_ref(), &*script])))
        }
        Toolchain::Java { javac, java, main_class } => java_watcher(built, javac, java, main_class),
        Toolchain::Native { compile } => native_watcher(built, compile, &unoptimised(built)),
        Toolchain::Other => Ok(Err("only Python, Java, C and C++ can be".to_owned())),
    }
}

/// C and C++ are built again to be watched, and that build may behave otherwise.
pub fn unoptimised(built: &Built) -> PathBuf {
    built.folder.path().join(format!("watched{EXE_SUFFIX}"))
}

/// The debugger of this name, if it is installed and has Python.
fn debugger(name: &str, ask: [&str; 3]) -> Attempt<PathBuf> {
    let Ok(path) = which::which(name) else { return Ok(Err(format!("no {name} is installed"))) };
    let said = run_tool(&Launch::new(&path).args(ask))?;
    let has_python = said.is_ok_and(|run| run.stdout.text().contains("42"));
    Ok(if has_python { Ok(path) } else { Err(format!("this {name} was built without Python")) })
}

fn native_watcher(built: &Built, compile: &Launch, program: &Path) -> Attempt<Launch> {
    built.write("native_values.py", include_str!("native_values.py"))?;
    built.write("native_watcher.py", include_str!("native_watcher.py"))?;
    let gdb = if cfg!(target_os = "macos") {
        Err("gdb cannot work on macOS".to_owned())
    } else {
        debugger("gdb", ["-batch", "-ex", "python print(6 * 7)"])?
    };
    let watcher = match gdb {
        Ok(gdb) => {
            let script = built.write("gdb_watcher.py", include_str!("gdb_watcher.py"))?;
            let gdb = built.launch.instead(gdb);
            gdb.args(["-batch", "-nx", "-iex", "set auto-load off", "-x"]).args([script])
        }
        Err(no_gdb) => match debugger("lldb", ["-b", "-o", "script print(6 * 7)"])? {
            Ok(lldb) => {
                built.write("lldb_watcher.py", include_str!("lldb_watcher.py"))?;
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
    built.write("SharkWatcher.java", include_str!("SharkWatcher.java"))?;
    built.write("SharkProbe.java", include_str!("SharkProbe.java"))?;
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
