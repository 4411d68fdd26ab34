//! Just enough of six languages to tell code from comments and strings.

use std::ops::Range;

use super::source::Language;

pub struct Lexed {
    /// The text with comments and the insides of strings blanked. Offsets and lines are the text's.
    pub code: String,
    /// The insides of the strings.
    pub(super) strings: Vec<Range<usize>>,
}

impl Lexed {
    pub(super) fn new(text: &str, language: Language) -> Self {
        let comments: &[_] = match language {
            Language::Python => &[("#", "\n")],
            _ => &[("//", "\n"), ("/*", "*/")],
        };
        let quotes: &[_] = match language {
            Language::Python | Language::Java => &["\"\"\"", "'''", "\"", "'"],
            Language::JavaScript => &["\"", "'", "`"],
            Language::C | Language::Cpp => &["\"", "'"],
            // Its `'` also starts a lifetime.
            Language::Rust => &["\""],
        };
        let mut lexed = Self { code: String::new(), strings: Vec::new() };
        while let Some(next) = text[lexed.code.len()..].chars().next() {
            let rest = &text[lexed.code.len()..];
            if let Some((_, end)) = comments.iter().find(|(start, _)| rest.starts_with(start)) {
                lexed.blank(&rest[..rest.find(end).map_or(rest.len(), |at| at + end.len())]);
            } else if let Some(quote) = quotes.iter().find(|&quote| rest.starts_with(quote)) {
                lexed.code += quote;
                let (start, rest) = (lexed.code.len(), &rest[quote.len()..]);
                let length = string_length(rest, quote);
                lexed.blank(&rest[..length]);
                lexed.strings.push(start..start + length);
                lexed.code += if rest[length..].starts_with(quote) { quote } else { "" };
            } else {
                lexed.code.push(next);
            }
        }
        lexed
    }

    fn blank(&mut self, text: &str) {
        self.code.extend(text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    }

    /// The words and single marks of the code, with their offsets.
    pub(super) fn tokens(&self) -> Vec<(usize, &str)> {
        let mut tokens = Vec::new();
        let mut at = 0;
        while let Some(first) = self.code[at..].chars().next() {
            let rest = &self.code[at..];
            let length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
            if !first.is_whitespace() {
                tokens.push((at, &rest[..length]));
            }
            at += length;
        }
        tokens
    }
}

pub(super) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Up to the closing quote. A short string ends with its line, so a stray quote spoils no more.
fn string_length(rest: &str, quote: &str) -> usize {
    let is_short = matches!(quote, "\"" | "'");
    let mut chars = rest.char_indices();
    while let Some((at, c)) = chars.next() {
        if rest[at..].starts_with(quote) || (c == '\n' && is_short) {
            return at;
        } else if c == '\\' {
            chars.next();
        }
    }
    rest.len()
}
