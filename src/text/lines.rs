//! From bytes to lines, in bounded memory.

use std::io::{self, BufRead, Read};
use std::{char, mem};

use super::error::{ReadError, ReadErrorKind as Kind};

const MAX_LINE_BYTES: usize = 64 * 1024;
const LF: u16 = b'\n' as u16;
const CR: u16 = b'\r' as u16;

/// Makes a UTF-16 unit of two bytes.
type ByteOrder = fn([u8; 2]) -> u16;

/// Lines that end in LF, CRLF or CR. It never waits for input beyond a line's end.
pub(super) struct Lines<R> {
    /// The bytes that were taken to tell the encoding, then the rest.
    input: io::Chain<io::Cursor<Vec<u8>>, R>,
    /// `None` for UTF-8, or any other encoding that agrees with ASCII.
    utf_16: Option<ByteOrder>,
    after_cr: bool,
    /// The number of the last line read.
    pub(super) number: u64,
    bytes: Vec<u8>,
    decoded: String,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(reader: R) -> Self {
        let (input, decoded) = (io::Cursor::default().chain(reader), String::new());
        Self { input, utf_16: None, after_cr: false, number: 0, bytes: Vec::new(), decoded }
    }

    pub(super) fn next_line(&mut self) -> Result<Option<&str>, ReadError> {
        self.number += 1;
        let line = self.number;
        let failed = |cause| ReadError { line: Some(line), kind: Kind::Io, cause };
        if line == 1 {
            let (start, rest) = self.input.get_mut();
            rest.take(2).read_to_end(start.get_mut()).map_err(failed)?;
            // UTF-16 shows in its byte order mark, or in the zero half of an ASCII character.
            self.utf_16 = match start.get_ref()[..] {
                [0xFF, 0xFE] | [1..0x80, 0] => Some(u16::from_le_bytes),
                [0xFE, 0xFF] | [0, 1..0x80] => Some(u16::from_be_bytes),
                _ => None,
            };
        }
        self.bytes.clear();
        let cause = loop {
            let end = self.read_to_line_end();
            if self.utf_16.is_some_and(|order| hides_a_board(&self.bytes, order)) {
                break "the text starts as UTF-16, but goes on here in another encoding";
            } else if self.bytes.len() > MAX_LINE_BYTES {
                return Err(Kind::LongLine.on(line, "longer than 64 KiB"));
            }
            let end = end.map_err(failed)?;
            let after_cr = mem::replace(&mut self.after_cr, end == Some(CR));
            match end {
                None if self.bytes.is_empty() => return Ok(None),
                None if self.utf_16.is_some() && self.bytes.len() % 2 == 1 => {
                    break "the UTF-16 text ends in the middle of a character";
                }
                Some(LF) if after_cr && self.bytes.is_empty() => {}
                Some(0) => break "a NUL byte: this is not text, or its encoding changes here",
                _ => return Ok(Some(self.decode())),
            }
        };
        Err(Kind::Encoding.on(line, cause))
    }

    /// Reads up to the next line end or NUL, and returns it. It stops just past the limit.
    fn read_to_line_end(&mut self) -> io::Result<Option<u16>> {
        while self.bytes.len() <= MAX_LINE_BYTES + 1 {
            let buffer = match self.input.fill_buf() {
                Ok([]) => break,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            // UTF-16 comes a byte at a time, since a buffer may end inside a unit.
            let buffer = &buffer[..if self.utf_16.is_some() { 1 } else { buffer.len().min(1024) }];
            let end = buffer.iter().position(|&byte| matches!(byte.into(), LF | CR | 0));
            let length = end.map_or(buffer.len(), |at| at + 1);
            self.bytes.extend_from_slice(&buffer[..length]);
            self.input.consume(length);
            let (last, width) = match (self.utf_16, self.bytes.as_chunks()) {
                (Some(order), ([.., pair], [])) => (order(*pair), 2),
                (Some(_), _) => continue,
                (None, _) => (self.bytes[self.bytes.len() - 1].into(), 1),
            };
            if matches!(last, LF | CR | 0) {
                self.bytes.truncate(self.bytes.len() - width);
                return Ok(Some(last));
            }
        }
        Ok(None)
    }

    /// What cannot be decoded becomes U+FFFD: harmless in a label, an error in a row.
    fn decode(&mut self) -> &str {
        self.decoded.clear();
        if let Some(order) = self.utf_16 {
            let chars = char::decode_utf16(self.bytes.as_chunks().0.iter().copied().map(order));
            self.decoded.extend(chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
        } else if let Ok(line) = str::from_utf8(&self.bytes) {
            return line;
        } else {
            for chunk in self.bytes.utf8_chunks() {
                // 0xA0 is the no-break space of the Western code pages.
                let mend = |&byte| if byte == 0xA0 { ' ' } else { char::REPLACEMENT_CHARACTER };
                self.decoded.extend(chunk.valid().chars().chain(chunk.invalid().first().map(mend)));
            }
        }
        &self.decoded
    }
}

/// Whether what UTF-16 takes for letters is a board in another encoding: the fish of two digits
/// are among their bytes.
fn hides_a_board(bytes: &[u8], order: ByteOrder) -> bool {
    let letters = bytes.as_chunks().0.iter().filter(|&&pair| order(pair) > 0xFF).flatten();
    let letters: Vec<u8> = letters.copied().filter(|&byte| byte != 0).collect();
    let numbers = || letters.split(|byte| !byte.is_ascii_digit());
    (b'0'..=b'6').filter(|&ones| numbers().any(|digits| digits == [b'1', ones])).count() >= 5
}
