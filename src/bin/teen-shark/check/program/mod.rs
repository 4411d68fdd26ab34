//! From a source file or a command to something that runs.

mod build;
mod java;
mod lexer;
mod redirects;
mod source;
mod tools;

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub use build::{Built, JVM_FLAGS, Toolchain};
pub use lexer::regex;
pub use tools::run_tool;

use super::running::Launch;
use crate::error::{Error, Result};
use source::{Language, Source};

pub enum Program {
    Source(Box<Built>),
    Command(Launch),
}

impl Program {
    /// From `check FILE`.
    pub fn from_file(words: &[OsString]) -> Result<Self> {
        match (words, words.first().and_then(|path| Language::of(path.as_ref()))) {
            ([path], Some(language)) => {
                Ok(Self::Source(Box::new(Built::new(Source::read(path.as_ref(), language)?)?)))
            }
            _ => Err(Error::Usage(format!(
                "give one source file (.py, .java, .cpp, .cc, .c, .js or .rs), or a command after \
                 `--`: teen-shark check -- {}",
                words.join(" ".as_ref()).display()
            ))),
        }
    }

    /// From `check -- COMMAND`.
    pub fn from_command(words: &[OsString]) -> Result<Self> {
        let path = Path::new(&words[0]);
        if words.len() == 1 && Language::of(path).is_some() && path.is_file() && !is_script(path) {
            return Self::from_file(words);
        }
        Ok(Self::Command(Launch::new(located(path)).args(&words[1..])))
    }

    pub fn launch(&self) -> &Launch {
        match self {
            Self::Source(built) => &built.launch,
            Self::Command(launch) => launch,
        }
    }

    pub fn built(&self) -> Option<&Built> {
        match self {
            Self::Source(built) => Some(built),
            Self::Command(_) => None,
        }
    }
}

/// Whether the system can run this source file as it is.
fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    cfg!(unix)
        && which::which(Path::new(".").join(path)).is_ok()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"#!"
}

/// A bare name may be a program in the current folder: first on Windows, as in cmd, and else last.
fn located(name: &Path) -> PathBuf {
    match which::which(Path::new(".").join(name)) {
        Ok(here) if cfg!(windows) || which::which(name).is_err() => here,
        _ => name.to_owned(),
    }
}
