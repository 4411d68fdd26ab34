//! What is passed over between boards, in case it is one.

use super::error::{ReadError, ReadErrorKind as Kind};
use super::value::Value;
use crate::model::FishId;

/// More, and the text that was passed over is probably a board.
const MOST_FISH_SKIPPED: u32 = 12;

/// The fish that labels have named since the last board.
#[derive(Default)]
pub(super) struct Labels {
    /// A bit for each fish.
    named: u32,
}

impl Labels {
    pub(super) fn skip_values(&mut self, values: &[Value]) {
        values.iter().filter_map(Value::fish).for_each(|id| self.name(id));
    }

    /// Both numbers of `7.6` count, and none of `fish7`.
    pub(super) fn skip_word(&mut self, word: &[u8]) {
        for piece in String::from_utf8_lossy(word).split(|c: char| !c.is_alphanumeric() && c != '_')
        {
            let digits = piece.bytes().take_while(u8::is_ascii_digit).count();
            self.skip_digits(&piece.as_bytes()[..digits]);
        }
    }

    #[inline]
    pub(super) fn skip_comment(&mut self, comment: &[u8]) {
        let Some(start) = comment.iter().position(u8::is_ascii_digit) else { return };
        comment[start..].split(|byte| !byte.is_ascii_digit()).for_each(|run| self.skip_digits(run));
    }

    fn skip_digits(&mut self, digits: &[u8]) {
        let number = match *digits {
            [ones] => ones - b'0',
            [tens, ones] => 10 * (tens - b'0') + (ones - b'0'),
            _ => return,
        };
        if let Some(id) = FishId::new(number) {
            self.name(id);
        }
    }

    fn name(&mut self, id: FishId) {
        self.named |= 1 << id.get();
    }

    #[inline]
    pub(super) fn check(&self, line: u64) -> Result<(), ReadError> {
        if self.named == 0 || self.named.count_ones() <= MOST_FISH_SKIPPED {
            return Ok(());
        }
        let cause = "this may be a board in a form that is not read; \
                     write it as plain numbers or, if it is a note, start its lines with `#`";
        Err(Kind::Notation.on(line, cause))
    }
}
