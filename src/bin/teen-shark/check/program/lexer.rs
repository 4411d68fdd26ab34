//! Just enough of six languages to tell code from comments and strings.

use std::ops::Range;

use regex_lite::Regex;

use super::language::Language;

/// In `pattern`, `\w` is any letter of a name, in any script.
pub fn regex(pattern: &str) -> Regex {
    Regex::new(&pattern.replace(r"\w", r"[\w$\x{80}-\x{10FFFF}]")).expect("our patterns are sound")
}

pub struct Lexed {
    /// The text with comments and the insides of strings blanked. Offsets and lines are the text's.
    pub code: String,
    /// The insides of the strings.
    pub(super) strings: Vec<Range<usize>>,
}

impl Lexed {
    pub(super) fn new(text: &str, language: Language) -> Self {
        let comment = if language == Language::Python { "#.*" } else { r"//.*|(?s:/\*.*?\*/)" };
        let quotes: &[_] = match language {
            Language::Python | Language::Java => &["\"\"\"", "'''", "\"", "'"],
            Language::JavaScript => &["\"", "'", "`"],
            Language::C | Language::Cpp => &["\"", "'"],
            // Its `'` also starts a lifetime.
            Language::Rust => &["\""],
        };
        // A short string ends with its line, so a stray quote spoils no more.
        let end = |quote| if matches!(quote, "\"" | "'") { r"\n" } else { r"\z" };
        let strings =
            quotes.iter().map(|it| format!(r"|(?s:{it}((?:\\.|.)*?)(?:{it}|{}))", end(it)));
        let mut lexed = Self { code: text.to_owned(), strings: Vec::new() };
        for found in regex(&(comment.to_owned() + &strings.collect::<String>())).captures_iter(text)
        {
            // The last match is the inside of a string, or else the whole comment.
            let Some(blank) = found.iter().flatten().last() else { continue };
            let spaces = blank.as_str().bytes().map(|it| if it == b'\n' { '\n' } else { ' ' });
            lexed.code.replace_range(blank.range(), &spaces.collect::<String>());
            lexed.strings.extend((found.get(0) != Some(blank)).then(|| blank.range()));
        }
        lexed
    }

    /// The words and single marks of the code, with their offsets.
    pub(super) fn tokens(&self) -> Vec<(usize, &str)> {
        regex(r"\w+|\S").find_iter(&self.code).map(|it| (it.start(), it.as_str())).collect()
    }
}
