//! Building a copy of the source in a temporary folder.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::java::JavaNames;
use super::lexer::regex;
use super::redirects::{Redirect, redirects};
use super::source::{Language, Source};
use super::tools::{find, interpreter, run_tool};
use crate::check::running::{Launch, Stage, printable};
use crate::error::{Error, Result};

/// A run is short, so the JVM is set for a quick start.
pub const JVM_FLAGS: [&str; 3] =
    ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"];
const JVM_UTF_8: [&str; 2] = ["-Dfile.encoding=UTF-8", "-Dstderr.encoding=UTF-8"];
/// The judge's usual standard first. Older code may use names that later standards took.
const CPP_STANDARDS: [&str; 3] = ["-std=gnu++17", "-std=gnu++20", "-std=gnu++11"];

/// What `bits/stdc++.h` holds where the compiler has none.
const CPP_HEADERS: &str = "algorithm array bitset cassert cctype climits cmath cstdint cstdio \
    cstdlib cstring deque fstream functional iomanip iostream list map numeric queue random set \
    sstream stack string tuple unordered_map unordered_set utility vector";
/// Modules that Python has without `site`, which can take longer to load than the rest of a run.
const STANDARD_MODULES: &str = "__future__ abc bisect collections copy dataclasses enum functools \
    heapq io itertools math operator os pprint sys threading time typing";

/// What a watcher needs to know of the build.
pub enum Toolchain {
    Python {
        python: PathBuf,
    },
    Java {
        javac: PathBuf,
        java: PathBuf,
        main_class: String,
    },
    /// The compiler's command, but for the level of optimisation and the output.
    Native {
        compile: Launch,
    },
    Other,
}

pub struct Built {
    pub source: Source,
    pub folder: TempDir,
    /// The name of the source's copy in that folder.
    pub copy: String,
    pub launch: Launch,
    pub toolchain: Toolchain,
    pub redirects: Vec<Redirect>,
    /// What the judge would refuse, but for a redirect.
    pub notes: Vec<String>,
}

impl Built {
    pub(super) fn new(source: Source) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("teen-shark-").tempdir();
        let mut built = Self {
            folder: folder.map_err(|error| Error::file(&env::temp_dir(), error))?,
            copy: String::new(),
            launch: Launch::new(""),
            toolchain: Toolchain::Other,
            redirects: redirects(&source),
            notes: Vec::new(),
            source,
        };
        built.launch.stage = Some(Stage {
            root: built.folder.path().to_owned(),
            script: None,
            inputs: built.redirects.iter().filter_map(|it| it.relative.clone()).collect(),
        });
        built.launch = match built.source.language {
            Language::Python => built.python(),
            Language::JavaScript => built.javascript(),
            Language::Java => built.java(),
            Language::C | Language::Cpp => built.native(),
            Language::Rust => built.rust(),
        }?;
        Ok(built)
    }

    /// Writes a file in the build folder.
    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.folder.path().join(name);
        let written =
            fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(&path, text));
        written.map_err(|error| Error::file(&path, error))?;
        Ok(path)
    }

    /// A tool that runs in the build folder.
    pub fn tool(&self, path: &Path) -> Launch {
        let mut tool = Launch::new(path);
        tool.folder = Some(self.folder.path().to_owned());
        tool.own_names.clone_from(&self.launch.own_names);
        // A compiler that is killed leaves its temporary files, so they go with our folder.
        ["TMPDIR", "TMP", "TEMP"]
            .into_iter()
            .fold(tool, |it, name| it.env(name, self.folder.path()))
    }

    pub fn javac(&self, path: &Path) -> Launch {
        let flags = JVM_FLAGS.iter().chain(&JVM_UTF_8).map(|flag| format!("-J{flag}"));
        self.tool(path).args(flags).args(["-g", "-nowarn", "-encoding", "UTF-8", "-d", "."])
    }

    /// The copy is UTF-8 under an ASCII name, which every tool takes in every locale.
    fn write_copy(&mut self, name: &str, text: &str) -> Result {
        self.write(name, text)?;
        name.clone_into(&mut self.copy);
        self.launch.own_names.insert(0, (name.to_owned(), self.source.name.clone()));
        Ok(())
    }

    /// Each run gets the script in its own folder, since it may look for its input beside itself.
    fn script(&mut self, interpreter: &Path, flags: &[&str]) -> Launch {
        self.launch.stage.iter_mut().for_each(|stage| stage.script = Some(self.copy.clone()));
        self.launch.instead(interpreter).args(flags).args([&self.copy])
    }

    /// Runs the `attempts` until one succeeds, and returns which. If none does, the error is that
    /// of the attempt with the fewest, since the others may also be about the wrong standard. One
    /// that does not name the file is the last choice: an old compiler has refused the standard.
    fn compile(&self, attempts: &[Launch], last_args: &[&str]) -> Result<usize> {
        let mut complaints = Vec::new();
        for (index, attempt) in attempts.iter().enumerate() {
            match run_tool(&attempt.clone().args(last_args))? {
                Ok(_) => return Ok(index),
                Err(message) => complaints.push(message),
            }
        }
        let rank = |it: &String| (!it.contains(&self.source.name), it.matches("error").count());
        let complaint = complaints.into_iter().min_by_key(rank);
        let lines: Vec<_> = complaint.unwrap_or_default().lines().map(printable).collect();
        Err(Error::Usage(format!("{} does not compile:\n{}", self.source.name, lines.join("\n"))))
    }

    fn python(&mut self) -> Result<Launch> {
        let ask = ["-c", "import sys; assert sys.version_info[0] > 2; print(sys.executable)"];
        let python = interpreter(&["python3", "python", "py"], ask, &self.source.name)?;
        // A `coding` comment would no longer be true of the copy.
        let lines = self.source.text.split('\n').enumerate();
        let is_coding = |at, line: &str| at < 2 && line.starts_with('#') && line.contains("coding");
        let lines = lines.map(|(at, line)| if is_coding(at, line) { "" } else { line });
        self.write_copy("solution.py", &lines.collect::<Vec<_>>().join("\n"))?;
        let utf_8 = |launch: Launch| launch.env("PYTHONUTF8", "1").env("PYTHONIOENCODING", "utf-8");
        self.compile(&[utf_8(self.tool(&python))], &["-m", "py_compile", &self.copy])?;

        let modules = self.source.python_imports();
        let is_standard = |module: &&str| STANDARD_MODULES.split(' ').any(|it| it == *module);
        let others: Vec<_> = modules.into_iter().filter(|it| !is_standard(it)).collect();
        let exits = regex(r"[^.]\b(exit|quit)\b").is_match(&self.source.lexed.code);
        let skips_site = others.is_empty() && !exits;
        let has_neighbour = others
            .iter()
            .map(|it| self.source.folder.join(it))
            .any(|module| module.with_extension("py").is_file() || module.is_dir());

        let mut launch =
            utf_8(self.script(&python, if skips_site { &["-B", "-S"] } else { &["-B"] }));
        if has_neighbour {
            launch = launch.env("PYTHONPATH", &self.source.folder);
        }
        self.toolchain = Toolchain::Python { python };
        Ok(launch)
    }

    fn javascript(&mut self) -> Result<Launch> {
        let node = interpreter(&["node", "nodejs"], ["-p", "process.execPath"], &self.source.name)?;
        let is_module = self.source.lexed.code.lines().any(|line| line.starts_with("import "));
        let name = if is_module { "solution.mjs" } else { "solution.js" };
        self.write_copy(name, &self.source.text.clone())?;
        self.compile(&[self.tool(&node)], &["--check", name])?;
        Ok(self.script(&node, &[]))
    }

    fn java(&mut self) -> Result<Launch> {
        let javac = find(&["javac"], &self.source.name)?;
        // Another `java` on the PATH may be too old for these classes.
        let beside = which::which(javac.with_file_name("java"));
        let java = beside.or_else(|_| find(&["java"], &self.source.name))?;
        let JavaNames { text, aliases, file, main_class, notes } = JavaNames::of(&self.source);
        (self.launch.own_names, self.notes) = (aliases, notes);
        self.write_copy(&file, &text)?;
        self.compile(&[self.javac(&javac)], &["-cp", ".", &file])?;
        let launch = self.launch.instead(&java).args(JVM_FLAGS).args(JVM_UTF_8);
        let launch = launch.args(["-cp".as_ref(), self.folder.path(), main_class.as_ref()]);
        self.toolchain = Toolchain::Java { javac, java, main_class };
        Ok(launch)
    }

    fn native(&mut self) -> Result<Launch> {
        let is_c = self.source.language == Language::C;
        self.write_copy(
            if is_c { "solution.c" } else { "solution.cpp" },
            &self.source.text.clone(),
        )?;
        let includes = CPP_HEADERS.split(' ').map(|header| format!("#include <{header}>\n"));
        self.write("bits/stdc++.h", &includes.collect::<Vec<_>>().concat())?;
        let compiler = |path: &Path, language, flags: &[&str]| {
            // On Windows the compiler's own DLLs are seldom on the PATH.
            let tool = self.tool(path).args(cfg!(windows).then_some("-static")).args(flags);
            let tool = tool.args(["-w", "-DONLINE_JUDGE", "-DBOJ", "-idirafter", ".", "-iquote"]);
            // The judge's g++ allows narrowing in braces.
            let tool = tool.args([&self.source.folder]).args(["-Wno-narrowing", "-x", language]);
            // Windows has its mathematics in the C library, and a clang for MSVC finds no `m.lib`.
            tool.args([&self.copy]).args((!cfg!(windows)).then_some("-lm"))
        };
        let find = |names| match find(names, &self.source.name) {
            Err(Error::Usage(missing)) if which::which("cl").is_ok() => Err(Error::Usage(format!(
                "{missing}. With MSVC, build it yourself and run: teen-shark check -- program.exe"
            ))),
            found => found,
        };
        let mut attempts = Vec::new();
        if is_c {
            let c = find(&["gcc", "clang", "cc"])?;
            attempts.push(compiler(&c, "c", &["-std=gnu11"]));
        }
        // A `.c` file often holds C++.
        match find(&["g++", "clang++", "c++"]) {
            Ok(cpp) => {
                attempts.extend(CPP_STANDARDS.map(|it| compiler(&cpp, "c++", &[it])));
                let with_every_header = [CPP_STANDARDS[0], "-include", "bits/stdc++.h"];
                attempts.push(compiler(&cpp, "c++", &with_every_header));
            }
            Err(missing) if !is_c => return Err(missing),
            Err(_) => {}
        }
        let output = format!("solution{EXE_SUFFIX}");
        let index = self.compile(&attempts, &["-O2", "-o", &output])?;
        if is_c && index > 0 {
            self.notes.push("It compiles only as C++, so submit it as that.".to_owned());
        }
        if index > 0 && index == attempts.len() - 1 {
            self.notes.push(
                "It lacks an #include that this compiler needs, and the judge's may too."
                    .to_owned(),
            );
        }
        let compile = attempts.swap_remove(index);
        self.toolchain = Toolchain::Native { compile };
        Ok(self.launch.instead(self.folder.path().join(output)))
    }

    fn rust(&mut self) -> Result<Launch> {
        let rustc = find(&["rustc"], &self.source.name)?;
        self.write_copy("solution.rs", &self.source.text.clone())?;
        let attempts = ["2021", "2024"].map(|year| self.tool(&rustc).args(["--edition", year]));
        self.compile(&attempts, &["-O", "-Awarnings", &self.copy])?;
        Ok(self.launch.instead(self.folder.path().join(format!("solution{EXE_SUFFIX}"))))
    }
}
