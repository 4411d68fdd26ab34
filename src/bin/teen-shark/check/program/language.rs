//! The languages that `check` can build.

use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Python,
    Java,
    Cpp,
    C,
    JavaScript,
    Rust,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        Some(match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "py" => Self::Python,
            "java" => Self::Java,
            "cpp" | "cc" | "cxx" => Self::Cpp,
            "c" => Self::C,
            "js" => Self::JavaScript,
            "rs" => Self::Rust,
            _ => return None,
        })
    }
}
