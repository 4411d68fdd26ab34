//! How to start a program, and the folder of its run.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use super::process::{Run, Running};
use crate::error::{Error, Result};

#[derive(Clone, Default)]
pub struct Launch {
    program: PathBuf,
    args: Vec<OsString>,
    env: Vec<(&'static str, OsString)>,
    /// Where it runs, if not in the current folder or on a stage.
    pub folder: Option<PathBuf>,
    pub stage: Option<Stage>,
    /// Names that we made up, each with the user's own, for what the program says.
    pub own_names: Vec<(String, String)>,
}

/// Gives each run a new folder.
#[derive(Clone)]
pub struct Stage {
    pub root: PathBuf,
    /// A file of `root` to copy there.
    pub script: Option<String>,
    /// Relative names under which the run finds its input.
    pub inputs: Vec<PathBuf>,
}

impl Launch {
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), ..Self::default() }
    }

    /// Another program in the same surroundings.
    pub fn instead(&self, program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), args: Vec::new(), ..self.clone() }
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.args.extend(args.into_iter().map(|arg| arg.as_ref().to_owned()));
        self
    }

    pub fn env(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.env.push((name, value.into()));
        self
    }

    pub fn run(&self, input: &str, limit: Duration) -> Result<Run> {
        self.run_until(input, limit, || false)
    }

    /// The run is also over, as if out of time, when `is_enough` says so.
    pub fn run_until(
        &self,
        input: &str,
        limit: Duration,
        is_enough: impl FnMut() -> bool,
    ) -> Result<Run> {
        self.start(input, limit)?.finish(is_enough)
    }

    pub(super) fn start(&self, input: &str, limit: Duration) -> Result<Running> {
        let start = || {
            let mut command = Command::new(&self.program);
            command.args(&self.args).envs(self.env.iter().cloned());
            let (scratch, folder) =
                self.stage.as_ref().map(|it| it.set(input)).transpose()?.unzip();
            let mut own_names = self.own_names.clone();
            if let Some(folder) = folder.as_ref().or(self.folder.as_ref()) {
                command.current_dir(folder);
                own_names.insert(0, (folder.join("").display().to_string(), String::new()));
            }
            Running::start(command, input, limit, scratch, own_names)
        };
        start().map_err(|error| Error::Run { program: self.program.display().to_string(), error })
    }
}

impl Stage {
    /// The run's scratch folder, and the current folder within it.
    fn set(&self, input: &str) -> io::Result<(TempDir, PathBuf)> {
        let scratch = tempfile::Builder::new().prefix("run-").tempdir_in(&self.root)?;
        // So deep that no `..` of any name leads out.
        let ups =
            |name: &PathBuf| name.components().filter(|&it| it == Component::ParentDir).count();
        let mut folder = scratch.path().to_owned();
        folder.extend(std::iter::repeat_n("in", self.inputs.iter().map(ups).max().unwrap_or(0)));
        fs::create_dir_all(&folder)?;
        if let Some(script) = &self.script {
            fs::copy(self.root.join(script), folder.join(script))?;
        }
        for path in self.inputs.iter().map(|name| folder.join(name)) {
            // A string that cannot be a file's name was not meant as one.
            let _ = fs::create_dir_all(path.with_file_name(""))
                .and_then(|()| File::create_new(&path)?.write_all(input.as_bytes()));
        }
        Ok((scratch, folder))
    }
}
