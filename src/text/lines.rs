//! From bytes to lines, in bounded memory.

use std::io::{self, BufRead};
use std::{char, mem};

use super::error::{Cause, ReadError};
use super::numbers::School;

const MAX_LINE_BYTES: usize = 64 * 1024;
const LF: u16 = b'\n' as u16;
const CR: u16 = b'\r' as u16;

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8, or any other encoding that agrees with ASCII.
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

impl Encoding {
    /// Tells UTF-16 by its byte order mark, or by the zero half of an ASCII character.
    fn starting_with(bytes: [u8; 2]) -> Self {
        match bytes {
            [0xFF, 0xFE] | [1..0x80, 0] => Self::Utf16(u16::from_le_bytes),
            [0xFE, 0xFF] | [0, 1..0x80] => Self::Utf16(u16::from_be_bytes),
            _ => Self::Bytes,
        }
    }
}

/// Lines that end in LF, CRLF or CR. It never waits for input beyond a line's end.
pub(super) struct Lines<R> {
    /// The bytes that were taken to tell the encoding, then the rest.
    input: io::Chain<io::Cursor<Vec<u8>>, R>,
    encoding: Option<Encoding>,
    after_cr: bool,
    number: u64,
    bytes: Vec<u8>,
    decoded: String,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(reader: R) -> Self {
        Self {
            input: io::Read::chain(io::Cursor::default(), reader),
            encoding: None,
            after_cr: false,
            number: 0,
            bytes: Vec::new(),
            decoded: String::new(),
        }
    }

    /// The next line and its number.
    pub(super) fn next_line(&mut self) -> Result<Option<(u64, &str)>, ReadError> {
        self.number += 1;
        let number = self.number;
        Ok(self.read()?.map(|line| (number, line)))
    }

    fn read(&mut self) -> Result<Option<&str>, ReadError> {
        let encoding = self.encoding().map_err(|error| ReadError::io(error, self.number))?;
        self.bytes.clear();
        loop {
            let end = match encoding {
                Encoding::Bytes => self.read_bytes()?,
                Encoding::Utf16(unit) => match self.read_units(unit) {
                    _ if hides_a_board(&self.bytes, unit) => {
                        Err(Cause::MixedEncodings.on(self.number))
                    }
                    end => end,
                }?,
            };
            let after_cr = mem::replace(&mut self.after_cr, end == Some(CR));
            match end {
                None if self.bytes.is_empty() => return Ok(None),
                Some(LF) if after_cr && self.bytes.is_empty() => {}
                Some(0) => return Err(Cause::Nul.on(self.number)),
                _ => return Ok(Some(self.decode(encoding))),
            }
        }
    }

    fn encoding(&mut self) -> io::Result<Encoding> {
        if let Some(encoding) = self.encoding {
            return Ok(encoding);
        }
        let (start, rest) = self.input.get_mut();
        io::Read::read_to_end(&mut io::Read::take(rest, 2), start.get_mut())?;
        let start = start.get_ref().as_slice().try_into();
        let encoding = start.map_or(Encoding::Bytes, Encoding::starting_with);
        Ok(*self.encoding.insert(encoding))
    }

    /// Reads up to the next line end or NUL, and returns it.
    fn read_bytes(&mut self) -> Result<Option<u16>, ReadError> {
        loop {
            let buffer = match self.input.fill_buf() {
                Ok([]) => return Ok(None),
                Ok(buffer) => buffer,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(ReadError::io(error, self.number)),
            };
            let room = MAX_LINE_BYTES - self.bytes.len();
            let mut within_reach = buffer.iter().take(room + 1);
            let end = within_reach.position(|&byte| ends_line(byte.into()));
            let length = end.unwrap_or(buffer.len());
            if length > room {
                return Err(Cause::LongLine.on(self.number));
            }
            self.bytes.extend_from_slice(&buffer[..length]);
            let end = end.map(|at| u16::from(buffer[at]));
            self.input.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(end);
            }
        }
    }

    /// [`Self::read_bytes`] for UTF-16.
    fn read_units(&mut self, unit: fn([u8; 2]) -> u16) -> Result<Option<u16>, ReadError> {
        let failed = |error| ReadError::io(error, self.number);
        let mut input = io::Read::bytes(&mut self.input).map(|byte| byte.map_err(failed));
        while let Some(first) = input.next() {
            let pair = [first?, input.next().ok_or(Cause::HalfCharacter.on(self.number))??];
            if ends_line(unit(pair)) {
                return Ok(Some(unit(pair)));
            }
            if self.bytes.len() >= MAX_LINE_BYTES {
                return Err(Cause::LongLine.on(self.number));
            }
            self.bytes.extend(pair);
        }
        Ok(None)
    }

    /// What cannot be decoded becomes U+FFFD: harmless in a label, an error in a row.
    fn decode(&mut self, encoding: Encoding) -> &str {
        self.decoded.clear();
        if let Encoding::Utf16(unit) = encoding {
            let units = self.bytes.as_chunks().0.iter().map(|&pair| unit(pair));
            let chars = char::decode_utf16(units);
            self.decoded.extend(chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
        } else if let Ok(line) = str::from_utf8(&self.bytes) {
            return line;
        } else {
            for chunk in self.bytes.utf8_chunks() {
                self.decoded.push_str(chunk.valid());
                match chunk.invalid() {
                    [] => {}
                    // The no-break space of the Western code pages.
                    [0xA0] => self.decoded.push(' '),
                    _ => self.decoded.push(char::REPLACEMENT_CHARACTER),
                }
            }
        }
        &self.decoded
    }
}

fn ends_line(unit: u16) -> bool {
    matches!(unit, LF | CR | 0)
}

/// Whether what UTF-16 takes for letters is a board in another encoding: the fish of two digits
/// are among their bytes.
fn hides_a_board(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> bool {
    let letters = bytes.as_chunks().0.iter().filter(|&&pair| unit(pair) > 0xFF).flatten();
    let letters: Vec<u8> = letters.copied().filter(|&byte| byte != 0).collect();
    let fish = letters.split(|byte| !byte.is_ascii_digit()).filter_map(|digits| match digits {
        [b'1', ones] => Some(10 + (ones - b'0')),
        _ => None,
    });
    School::count(fish) >= 5
}
