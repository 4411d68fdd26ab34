//! From bytes to lines, in bounded memory.

use std::borrow::Cow;
use std::io::{self, BufRead};
use std::mem;

use super::error::{ReadError, ReadErrorKind as Kind};

const MAX_LINE_BYTES: usize = 64 * 1024;
const NUL: &str = "a NUL byte: this is UTF-16, or not text; save it as UTF-8";

/// Lines that end in LF, CRLF or CR. It never waits for input beyond a line's end.
pub(super) struct Lines<R> {
    input: R,
    /// A terminal tells of its end only once.
    has_ended: bool,
    is_after_cr: bool,
    /// Of the next line, counted from 1.
    pub(super) number: u64,
    bytes: Vec<u8>,
}

impl<R: BufRead> Lines<R> {
    pub(super) const fn new(input: R) -> Self {
        Self { input, has_ended: false, is_after_cr: false, number: 1, bytes: Vec::new() }
    }

    /// The next line and its number.
    pub(super) fn next_line(&mut self) -> Result<Option<(u64, Cow<'_, str>)>, ReadError> {
        let line = self.number;
        self.bytes.clear();
        let end = self.read_to_line_end()?;
        self.number += 1;
        self.is_after_cr = end == Some(b'\r');
        match end {
            _ if self.bytes.len() > MAX_LINE_BYTES => {
                Err(Kind::LongLine.on(line, "longer than 64 KiB"))
            }
            None if self.bytes.is_empty() => Ok(None),
            Some(0) => Err(Kind::Encoding.on(line, NUL)),
            _ => Ok(Some((line, String::from_utf8_lossy(&self.bytes)))),
        }
    }

    /// Passes over whole lines that [`Self::at_hand`] has shown.
    pub(super) fn skip(&mut self, lines: u64, bytes: usize) {
        self.number += lines;
        self.input.consume(bytes);
    }

    /// Some of the bytes that come next, or none at the end.
    pub(super) fn at_hand(&mut self) -> Result<&[u8], ReadError> {
        let line = Some(self.number);
        let failed = |cause| ReadError { line, kind: Kind::Io, cause };
        while !self.has_ended {
            match self.input.fill_buf() {
                Ok([]) => self.has_ended = true,
                Ok([b'\n', ..]) if self.is_after_cr => {
                    self.input.consume(1);
                    self.is_after_cr = false;
                }
                Ok(_) => {
                    self.is_after_cr = false;
                    return self.input.fill_buf().map_err(failed);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(failed(error)),
            }
        }
        Ok(&[])
    }

    /// Reads up to the next line end or NUL, and returns it. It stops just past the limit.
    fn read_to_line_end(&mut self) -> Result<Option<u8>, ReadError> {
        let mut bytes = mem::take(&mut self.bytes);
        let mut end = None;
        while end.is_none() && bytes.len() <= MAX_LINE_BYTES && !self.has_ended {
            let at_hand = self.at_hand()?;
            let at_hand = &at_hand[..at_hand.len().min(MAX_LINE_BYTES + 1 - bytes.len())];
            let length = at_hand.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let length = length.unwrap_or(at_hand.len());
            end = at_hand.get(length).copied();
            bytes.extend_from_slice(&at_hand[..length]);
            self.input.consume(length + usize::from(end.is_some()));
        }
        self.bytes = bytes;
        Ok(end)
    }
}
