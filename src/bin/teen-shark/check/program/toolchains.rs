//! How each language is built and started, as nearly as can be like the judge.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use super::imports::{Import, python_modules};
use super::java::JavaNames;
use super::language::Language;
use super::lexer::regex;
use super::redirects::{DEV_STDIN, DEV_STDIN_STAND_IN};
use super::source::Source;
use super::tools::{find, interpreter, run_tool};
use super::workshop::{SourceCopy, Workshop};
use crate::check::running::{Launch, STACK_BYTES};
use crate::error::{Error, Result};

/// A run is short, so the JVM is set for a quick start.
pub const JVM_FLAGS: [&str; 3] =
    ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"];
const JVM_UTF_8: [&str; 2] = ["-Dfile.encoding=UTF-8", "-Dstderr.encoding=UTF-8"];
const JUDGES_JAVA: [&str; 2] = ["-DONLINE_JUDGE=1", "-DBOJ=1"];

/// Its `char` is signed, and its g++ allows narrowing in braces.
const JUDGES_C_AND_CPP: [&str; 4] = ["-DONLINE_JUDGE", "-DBOJ", "-fsigned-char", "-Wno-narrowing"];
/// Its gcc only warns of these, and newer compilers refuse them.
const JUDGES_C: [&str; 7] = [
    "-std=gnu11",
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-mismatch",
    "-Wno-return-type",
];
/// The judge's usual standard first. Older code may use names that later standards took.
const CPP_STANDARDS: [&str; 3] = ["-std=gnu++17", "-std=gnu++20", "-std=gnu++11"];
/// What `bits/stdc++.h` holds where the compiler has none.
const CPP_HEADERS: &str = "algorithm array bitset cassert cctype climits cmath cstdint cstdio \
    cstdlib cstring deque fstream functional iomanip iostream list map numeric queue random set \
    sstream stack string tuple unordered_map unordered_set utility vector";
/// Modules that Python has without `site`, which can take longer to load than the rest of a run.
const STANDARD_MODULES: &str = "__future__ abc bisect collections copy dataclasses enum functools \
    heapq io itertools math operator os pprint sys threading time typing";

pub(super) struct Product {
    pub(super) copy: SourceCopy,
    pub(super) launch: Launch,
    pub(super) toolchain: Toolchain,
    pub(super) notes: Vec<String>,
}

/// What a watcher needs to know of the build.
pub enum Toolchain {
    Python {
        python: PathBuf,
    },
    Java {
        javac: PathBuf,
        java: PathBuf,
    },
    /// The compiler's command, but for the level of optimisation and the output.
    Native {
        compile: Launch,
    },
    Other,
}

impl Toolchain {
    /// Whether `text` is still there after `#ifndef ONLINE_JUDGE` and the like.
    pub(super) fn compiles(&self, text: &str, workshop: &Workshop) -> Result<bool> {
        let Self::Native { compile } = self else { return Ok(true) };
        let output = workshop.path().join("preprocessed");
        let _ = run_tool(&compile.clone().args(["-E", "-o"]).args([&output]))?;
        Ok(fs::read(output).map_or(true, |bytes| String::from_utf8_lossy(&bytes).contains(text)))
    }
}

fn copy_of(source: &Source, text: &str, workshop: &Workshop, name: &str) -> Result<SourceCopy> {
    SourceCopy::new(workshop, name, &source.name, text.replace(DEV_STDIN, DEV_STDIN_STAND_IN))
}

/// `solution` and the extension, unless the script imports a file of that name.
fn script_name(extension: &str, imports: &[Import]) -> String {
    let mut name = format!("solution.{extension}");
    while imports.iter().any(|import| import.path.as_os_str().eq_ignore_ascii_case(&name)) {
        name.insert(0, '_');
    }
    name
}

pub(super) fn python(source: &Source, workshop: &Workshop, imports: &[Import]) -> Result<Product> {
    let ask = ["-c", "import sys; assert sys.version_info[0] > 2; print(sys.executable)"];
    let python = interpreter(&["python3", "python", "py"], ask, &source.name)?;
    // A `coding` comment would no longer be true of the copy.
    let is_coding = |at, line: &str| at < 2 && line.starts_with('#') && line.contains("coding");
    let lines = source.text.split('\n').enumerate();
    let lines: Vec<_> =
        lines.map(|(at, line)| if is_coding(at, line) { "" } else { line }).collect();
    let copy = copy_of(source, &lines.join("\n"), workshop, &script_name("py", imports))?;
    let utf_8 = |launch: Launch| launch.env("PYTHONUTF8", "1").env("PYTHONIOENCODING", "utf-8");
    copy.compile(&[utf_8(workshop.tool(&python))], &["-m", "py_compile", &copy.name])?;

    let is_standard = |module: &String| {
        STANDARD_MODULES.split(' ').any(|it| Some(it) == module.split('.').next())
    };
    let exits = regex(r"[^.]\b(exit|quit)\b").is_match(&source.lexed.code);
    let skips_site = python_modules(source).iter().all(is_standard) && !exits;
    let launch = utf_8(Launch::new(&python)).args(["-B"]).args(skips_site.then_some("-S"));
    let launch = launch.args([&copy.name]);
    Ok(Product { copy, launch, toolchain: Toolchain::Python { python }, notes: Vec::new() })
}

pub(super) fn javascript(
    source: &Source,
    workshop: &Workshop,
    imports: &[Import],
) -> Result<Product> {
    let node = interpreter(&["node", "nodejs"], ["-p", "process.execPath"], &source.name)?;
    let is_module = source.lexed.code.lines().any(|line| line.starts_with("import "));
    let name = script_name(if is_module { "mjs" } else { "js" }, imports);
    let copy = copy_of(source, &source.text, workshop, &name)?;
    copy.compile(&[workshop.tool(&node)], &["--check", &name])?;
    let launch = Launch::new(node).args([name]);
    Ok(Product { copy, launch, toolchain: Toolchain::Other, notes: Vec::new() })
}

pub fn javac(workshop: &Workshop, path: &Path) -> Launch {
    let flags = JVM_FLAGS.iter().chain(&JVM_UTF_8).map(|flag| format!("-J{flag}"));
    workshop.tool(path).args(flags).args(["-g", "-nowarn", "-encoding", "UTF-8", "-d", "."])
}

pub(super) fn java(source: &Source, workshop: &Workshop) -> Result<Product> {
    let compiler = find(&["javac"], &source.name)?;
    // Another `java` on the PATH may be too old for these classes.
    let beside = which::which(compiler.with_file_name("java"));
    let java = beside.or_else(|_| find(&["java"], &source.name))?;
    let JavaNames { text, aliases, file, main_class, notes } = JavaNames::of(source);
    let mut copy = copy_of(source, &text, workshop, &file)?;
    copy.own_names.extend(aliases);
    copy.compile(&[javac(workshop, &compiler)], &["-cp", ".", &file])?;
    let launch = Launch::new(&java).args(JVM_FLAGS).args(JVM_UTF_8).args(JUDGES_JAVA);
    let launch = launch.args(["-cp".as_ref(), workshop.path(), main_class.as_ref()]);
    Ok(Product { copy, launch, toolchain: Toolchain::Java { javac: compiler, java }, notes })
}

pub(super) fn native(source: &Source, workshop: &Workshop) -> Result<Product> {
    let is_c = source.language == Language::C;
    let name = if is_c { "solution.c" } else { "solution.cpp" };
    let copy = copy_of(source, &source.text, workshop, name)?;
    let includes = CPP_HEADERS.split(' ').map(|header| format!("#include <{header}>\n"));
    workshop.write("bits/stdc++.h", &includes.collect::<Vec<_>>().concat())?;
    let compiler = |path: &Path, language, flags: &[&str]| {
        // On Windows the compiler's own DLLs are seldom on the PATH.
        let tool = workshop.tool(path).args(cfg!(windows).then_some("-static")).args(flags);
        let tool = tool.args(cfg!(windows).then(|| format!("-Wl,--stack={STACK_BYTES}")));
        let tool = tool.args(JUDGES_C_AND_CPP).args(["-w", "-idirafter", ".", "-iquote"]);
        let tool = tool.args([&source.folder]).args(["-x", language, name]);
        // Windows has its mathematics in the C library, and a clang for MSVC finds no `m.lib`.
        tool.args((!cfg!(windows)).then_some("-lm"))
    };
    let mut attempts = Vec::new();
    if is_c {
        attempts.push(compiler(&find_compiler(&["gcc", "clang", "cc"], source)?, "c", &JUDGES_C));
    }
    // A `.c` file often holds C++.
    match find_compiler(&["g++", "clang++", "c++"], source) {
        Ok(cpp) => {
            attempts.extend(CPP_STANDARDS.map(|it| compiler(&cpp, "c++", &[it])));
            let with_every_header = [CPP_STANDARDS[0], "-include", "bits/stdc++.h"];
            attempts.push(compiler(&cpp, "c++", &with_every_header));
        }
        Err(missing) if !is_c => return Err(missing),
        Err(_) => {}
    }
    let output = format!("solution{EXE_SUFFIX}");
    let index = copy.compile(&attempts, &["-O2", "-o", &output])?;
    let mut notes = Vec::new();
    if is_c && index > 0 {
        notes.push("It compiles only as C++, so submit it as that.".to_owned());
    }
    if index > 0 && index == attempts.len() - 1 {
        notes
            .push("It lacks an #include that this compiler needs, and the judge's may too.".into());
    }
    let toolchain = Toolchain::Native { compile: attempts.swap_remove(index) };
    Ok(Product { copy, launch: Launch::new(workshop.path().join(output)), toolchain, notes })
}

fn find_compiler(names: &[&str], source: &Source) -> Result<PathBuf> {
    match find(names, &source.name) {
        Err(Error::Usage(missing)) if which::which("cl").is_ok() => Err(Error::Usage(format!(
            "{missing}. With MSVC, build it yourself and run: teen-shark check -- program.exe"
        ))),
        found => found,
    }
}

pub(super) fn rust(source: &Source, workshop: &Workshop) -> Result<Product> {
    let rustc = find(&["rustc"], &source.name)?;
    let copy = copy_of(source, &source.text, workshop, "solution.rs")?;
    let attempts = ["2021", "2024"].map(|year| workshop.tool(&rustc).args(["--edition", year]));
    copy.compile(&attempts, &["-O", "-Awarnings", &copy.name])?;
    let launch = Launch::new(workshop.path().join(format!("solution{EXE_SUFFIX}")));
    Ok(Product { copy, launch, toolchain: Toolchain::Other, notes: Vec::new() })
}
