//! A short cut past every stage, for nearly all of a large file. They would read the same board.

use std::hint::select_unpredictable;

use super::cells::{BOARD, ROW};
use crate::model::Board;

/// A longer comment is left to the stages, which know the limit of a line.
const LONGEST_COMMENT: usize = 256;

/// The board that `bytes` start with, if it is four plain rows, and what follows it.
#[inline]
pub(super) fn plain_board(mut bytes: &[u8]) -> Option<(Board, &[u8])> {
    let mut numbers = [0; BOARD];
    for row in numbers.as_chunks_mut().0 {
        bytes = past_line_end(plain_row(bytes, row)?)?;
    }
    Some((Board::from_numbers(&numbers).ok()?, bytes))
}

/// Eight numbers below 20, with one space, comma or tab between them.
#[inline]
fn plain_row<'a>(bytes: &'a [u8], row: &mut [u8; ROW]) -> Option<&'a [u8]> {
    let mut at = 0;
    for (place, number) in row.iter_mut().enumerate() {
        if place > 0 {
            if !matches!(bytes.get(at)?, b' ' | b',' | b'\t') {
                return None;
            }
            at += 1;
        }
        let [first, second] = bytes.get(at..)?.first_chunk()?.map(|it| it.wrapping_sub(b'0'));
        if first > 9 {
            return None;
        }
        // How many digits a number has cannot be predicted, so nothing branches on it.
        let is_long = first == 1 && second <= 9;
        *number = select_unpredictable(is_long, second.wrapping_add(10), first);
        at += 1 + usize::from(is_long);
    }
    bytes.get(at..)
}

/// What follows the end of the line, if no more than spaces and a comment come before it.
#[inline]
fn past_line_end(bytes: &[u8]) -> Option<&[u8]> {
    let spaces = bytes.iter().take(LONGEST_COMMENT).position(|&byte| byte != b' ')?;
    let mut rest = &bytes[spaces..];
    if let [b'#', ..] | [b'/', b'/', ..] = rest {
        let ends_comment = |byte: &u8| matches!(byte, b'\n' | b'\r' | b'\\' | 0);
        rest = &rest[rest.iter().take(LONGEST_COMMENT).position(ends_comment)?..];
    }
    rest.strip_prefix(b"\n").or_else(|| rest.strip_prefix(b"\r\n"))
}
