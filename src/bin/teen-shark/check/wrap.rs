//! The width of a report's text.

const WIDTH: usize = 88;
/// The columns that a label takes.
pub const LABEL: usize = 11;
pub const NO_BREAK: &str = "\u{A0}";

/// In lines that fit beside a label. It does not break at a no-break space.
pub fn wrap(text: &str) -> String {
    let options = textwrap::Options::new(WIDTH - LABEL)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options).replace(NO_BREAK, " ")
}
