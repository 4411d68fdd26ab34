//! Rule 1: the values of a line.

use std::ops::Range;

use super::cells::{ROW, Value, repeats};
use super::error::ReadError;
use super::tokens::{Depth, Scanner, Sort, Token, with_ascii_numbers};

/// A field this long is a row or more, though it may have lost a value. Shorter ones are captions.
const LONG_FIELD: usize = ROW - 1;

/// A line, or the part of one between two `\n` that are written out.
pub(super) struct Line<'a> {
    pub(super) number: u64,
    /// The whole line.
    pub(super) text: &'a str,
    /// Where this part of it is.
    pub(super) bytes: Range<usize>,
    /// With those of its comments and captions.
    pub(super) tokens: &'a [Token],
    /// That of its least commented values, which are the only ones kept.
    pub(super) depth: Depth,
    pub(super) values: &'a [Value],
}

impl Line<'_> {
    pub(super) fn own_text(&self) -> &str {
        &self.text[self.bytes.clone()]
    }

    pub(super) fn is_blank(&self) -> bool {
        self.bytes.len() == self.text.len() && self.text.trim_start().is_empty()
    }

    /// The tokens outside the comments that are ignored.
    pub(super) fn heeded(&self) -> impl Iterator<Item = &Token> + Clone {
        self.tokens.iter().filter(|token| token.depth <= self.depth)
    }

    /// Whether it is live, and nothing but values.
    pub(super) fn is_bare(&self) -> bool {
        self.depth == 0 && self.heeded().all(|token| token.value().is_some())
    }

    pub(super) fn text_of(&self, token: &Token) -> &str {
        &self.text[token.bytes.clone()]
    }

    /// The tokens of these sorts, run together and without digits, so that `row1` is like `row2`.
    #[inline]
    pub(super) fn spelling(&self, sorts: &[Sort]) -> String {
        let mut spelling = String::new();
        for token in self.heeded().filter(|token| sorts.contains(&token.sort)) {
            spelling.extend(self.text_of(token).chars().filter(|c| !c.is_ascii_digit()));
        }
        spelling
    }

    /// Whether words or marks cut what would be a row into pieces, which are not each a cell.
    pub(super) fn is_broken(&self) -> bool {
        let longest = fields(self.tokens, self.depth).map(<[Token]>::len).max().unwrap_or(0);
        (3..LONG_FIELD).contains(&longest) && fields(self.tokens, self.depth).count() > 1
    }
}

/// The stretches of values at `depth` that nothing interrupts.
fn fields(tokens: &[Token], depth: Depth) -> impl Iterator<Item = &[Token]> {
    let cuts = move |token: &Token| token.depth != depth || token.value().is_none();
    tokens.split(cuts).filter(|field| !field.is_empty())
}

/// Makes [`Line`]s, in buffers that it uses again.
#[derive(Default)]
pub(super) struct Splitter {
    scanner: Scanner,
    tokens: Vec<Token>,
    values: Vec<Value>,
}

impl Splitter {
    pub(super) const fn is_in_comment(&self) -> bool {
        self.scanner.is_in_block_comment
    }

    pub(super) fn split(
        &mut self,
        number: u64,
        text: &str,
        mut take: impl FnMut(&Line) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let text = &*with_ascii_numbers(text);
        self.scanner.scan(text, &mut self.tokens);
        let ends = self.tokens.iter().filter(|token| token.sort == Sort::LineEnd);
        let mut ends = ends.map(|token| token.bytes.end);
        let mut start = 0;
        for tokens in self.tokens.split(|token| token.sort == Sort::LineEnd) {
            let bytes = start..ends.next().unwrap_or(text.len());
            start = bytes.end;
            if is_comparison(tokens) {
                continue;
            }
            let with_values = tokens.iter().filter(|token| token.value().is_some());
            let depth = with_values.map(|token| token.depth).min().unwrap_or(0);
            collect_values(tokens, depth, &mut self.values);
            take(&Line { number, text, bytes, tokens, depth, values: &self.values })?;
        }
        Ok(())
    }
}

fn collect_values(tokens: &[Token], depth: Depth, values: &mut Vec<Value>) {
    let has_captions = fields(tokens, depth).any(|field| field.len() >= LONG_FIELD);
    let kept = || fields(tokens, depth).filter(|it| !has_captions || it.len() >= LONG_FIELD);
    // In an arrow grid, one `.` is a whole cell.
    let is_drawn = kept().flatten().any(|token| matches!(token.sort, Sort::Arrow(_)))
        || kept().flatten().map(Token::value).eq([Some(Value::Empty); 4]);

    values.clear();
    for value in kept().flatten().filter_map(Token::value) {
        values.push(value);
        if is_drawn && value == Value::Empty {
            values.push(value);
        }
    }
}

/// Whether it is a line of three arrow grids that have fish in common, as in a report of `check`.
fn is_comparison(tokens: &[Token]) -> bool {
    let cells = tokens.iter().filter(|token| matches!(token.sort, Sort::Value(_)));
    tokens.iter().any(|token| matches!(token.sort, Sort::Arrow(_)))
        && tokens.iter().all(|token| token.sort != Sort::Word)
        && cells.clone().count() == 3 * 4
        && repeats(cells.filter_map(|token| token.value()?.fish())) > 0
}
