//! Which tokens make a board.

use std::{array::from_fn, cmp::Ordering, io::BufRead, iter, ops::Range};

use super::cells::{are_different, are_sound, board_from};
use super::error::{ReadError, ReadErrorKind as Kind};
use super::leftovers::{DIRECTION_FIRST, ends_in_damage, is_direction_first};
use super::read::Reader;
use super::tokens::{Gap, Token};
use crate::model::Board;

/// A board's next row, or damage, is looked for among this many tokens. That bounds the memory.
pub(super) const REACH: usize = 256;
const UNCLEAR: &str = "a board could start here or some numbers later; put a blank line before it";

/// Four rows that pass the checksum. The rows are indexes of tokens.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) board: Board,
    pub(super) rows: [usize; 4],
}

/// What sets a row apart from another: nothing, a caption, or being commented out.
fn contrast(one: &Token, other: &Token) -> u8 {
    if one.comments == other.comments { (one.is_captioned != other.is_captioned).into() } else { 2 }
}

impl<R: BufRead> Reader<R> {
    /// The board that starts at a token, unless one that overlaps it is the better reading.
    pub(super) fn board_at(&mut self, start: usize) -> Result<Option<Reading>, ReadError> {
        let found = self.reading_at(start);
        let Some(reading) = found.filter(|it| !self.is_settled(it.rows)) else { return Ok(found) };
        let (line, flaws) = (self.tokens[start].line, self.flaws(reading.rows));
        // Shifted by one number, cells with the direction first make another sound board.
        for shifted in start.saturating_sub(3).max(self.leftovers)..=start + 1 {
            if self.has(shifted + 31) && is_direction_first(&self.tokens[shifted..shifted + 32]) {
                return Err(Kind::Notation.on(line, DIRECTION_FIRST));
            }
        }
        let rivals = (start + 1..reading.rows[3] + 8).filter_map(|at| {
            // An even run of 32 tokens can be rivalled only by another, which is quick to rule out.
            let is_even = matches!(flaws, (0, 0, 24, _));
            (!is_even || self.has(at + 31) && are_sound(&self.tokens[at..at + 32])).then_some(())?;
            let rival = self.reading_at(at)?;
            let order = self.flaws(rival.rows).cmp(&flaws);
            // A tie further on needs no error here: the row that is left over will give one.
            let is_rival = order.is_lt() || (order.is_eq() && at < start + 8);
            (is_rival && self.boards_after(reading) <= self.boards_after(rival)).then_some(order)
        });
        match rivals.min() {
            Some(Ordering::Equal) => Err(Kind::Notation.on(line, UNCLEAR)),
            better => Ok(found.filter(|_| better.is_none())),
        }
    }

    /// Rows that are alike are preferred. Failing any rows, 32 tokens may be wrapped anywhere.
    fn reading_at(&mut self, start: usize) -> Option<Reading> {
        if self.is_row(start)
            && let Some(reading) = (0..=2).find_map(|most| self.add_rows([start; 4], 1, most))
        {
            return Some(reading);
        }
        let (rows, end) = (from_fn(|row| start + 8 * row), start + 32);
        rows.iter().all(|&at| self.is_sound(at)).then_some(())?;
        let has_more = self.is_tight(end, rows[3])
            && self.tokens[end - 1..=end].iter().all(|token| !token.ends_phrase);
        (!has_more || self.is_sound(end)).then(|| self.checked(rows))?
    }

    /// Completes the first `count` rows with the nearest that have at `most` this contrast.
    fn add_rows(&mut self, mut rows: [usize; 4], count: usize, most: u8) -> Option<Reading> {
        self.find_past_labels(rows[count - 1] + 8, rows[0], |this, at| {
            rows[count] = at;
            let fits = contrast(&this.tokens[rows[0]], &this.tokens[at]) <= most && this.is_row(at);
            let cells = rows[..=count].iter().flat_map(|&at| this.tokens[at..].iter().take(8));
            (fits && are_different(cells.step_by(2).filter_map(Token::fish))).then_some(())?;
            if count == 3 { this.checked(rows) } else { this.add_rows(rows, count + 1, most) }
        })
    }

    /// Tries each token from `from` on, as long as those passed over are a label, or are commented
    /// out beside the token `own`.
    fn find_past_labels(
        &mut self,
        mut from: usize,
        own: usize,
        mut attempt: impl FnMut(&mut Self, usize) -> Option<Reading>,
    ) -> Option<Reading> {
        for at in (from..).take(REACH) {
            if ends_in_damage(&self.tokens[from..at]).is_some() || !self.has(at) {
                break;
            } else if let Some(reading) = attempt(self, at) {
                return Some(reading);
            } else if self.tokens[at].comments > self.tokens[own].comments {
                from = at + 1;
            }
        }
        None
    }

    /// Of two readings of the same tokens, the wrong one soon runs out of boards.
    fn boards_after(&mut self, first: Reading) -> usize {
        let mut after = |end, own| self.find_past_labels(end, own, Self::reading_at);
        iter::successors(Some(first), |last| after(last.rows[3] + 8, last.rows[0])).take(8).count()
    }

    /// It reads no further than the first unsound cell.
    fn is_sound(&mut self, at: usize) -> bool {
        let is_cell = |way: usize| self.has(way) && are_sound(&self.tokens[way - 1..=way]);
        (at + 1..at + 8).step_by(2).all(is_cell) && are_sound(&self.tokens[at..at + 8])
    }

    /// Whether four sound cells start here, with no gap among them wider than those at their ends.
    fn is_row(&mut self, at: usize) -> bool {
        // Tokens come a line at a time, and the next line is not waited for unless it could matter.
        let leaves_its_line = self.tokens[at].gap.line_ends == 0 && at + 8 > self.tokens.len();
        if leaves_its_line || !self.is_sound(at) {
            return false;
        }
        let widest = self.widest_gap(at + 1..at + 8);
        let is_last = at + 8 == self.tokens.len() && (widest.line_ends == 0 || !self.has(at + 8));
        (at == 0 || widest <= self.tokens[at].gap) && (is_last || widest <= self.tokens[at + 8].gap)
    }

    fn widest_gap(&self, tokens: Range<usize>) -> Gap {
        self.tokens[tokens].iter().map(|token| token.gap).max().unwrap_or_default()
    }

    /// Whether the gap before a token is no wider than those within a row.
    fn is_tight(&self, at: usize, row: usize) -> bool {
        self.tokens.get(at).is_some_and(|it| it.gap <= self.widest_gap(row + 1..row + 8))
    }

    /// The checksum cannot see a direction that is extra or missing where a row ends, so the layout
    /// must rule that out.
    fn checked(&self, rows: [usize; 4]) -> Option<Reading> {
        let tokens: [_; 32] = from_fn(|at| &self.tokens[rows[at / 8] + at % 8]);
        let end = rows[3] + 8;
        // Numbers may crowd between the rows only if they do so between all, as an index does.
        let joints = [(rows[0], rows[1]), (rows[1], rows[2]), (rows[2], rows[3])]
            .map(|(up, down)| (down - up, self.is_tight(up + 8, up), self.is_tight(down, down)));
        let is_uneven = joints != [joints[0]; 3]
            && joints.iter().any(|&(apart, above, below)| apart > 8 && (above || below));
        let has_ninth = (self.is_tight(end, rows[3]) && !joints[1].1)
            && (self.tokens[end].line == tokens[31].line && self.tokens[end].direction().is_some());
        // A cell that is written like no other has taken a number from the label beside it.
        let gap = |cell: usize| tokens[2 * cell + 1].gap;
        let is_unique = |cell| (0..16).all(|other| other == cell || gap(other) != gap(cell));
        let borrows = (0..16).step_by(if end - rows[0] > 32 { 1 } else { 15 }).any(is_unique);
        let is_in_doubt = is_uneven || has_ninth || (borrows && !self.is_settled(rows));
        (!is_in_doubt).then(|| board_from(tokens).ok())?.map(|board| Reading { board, rows })
    }

    /// Whether the rows are alike, evenly spaced and each on one line. Nothing can rival them.
    fn is_settled(&self, rows: [usize; 4]) -> bool {
        let token = |row: usize, at: usize| &self.tokens[rows[row] + at];
        let spacing = [1, 2, 3].map(|row| (rows[row] - rows[row - 1], token(row, 0).gap));
        (spacing == [spacing[0]; 3] && token(3, 7).ends_phrase)
            && (0..4).all(|row| contrast(token(0, 0), token(row, 0)) == 0)
            && (0..4).all(|row| token(row, 0).line == token(row, 7).line)
            && (rows[0] == 0 || self.tokens[rows[0] - 1].ends_phrase)
    }

    /// The better reading has rows that are written alike, then in less contrast, then closer.
    fn flaws(&self, rows: [usize; 4]) -> (usize, u8, usize, [Gap; 2]) {
        let gap = |at: usize| self.tokens[rows[at / 8] + at % 8].gap;
        let unlike = (8..32).filter(|&at| at % 8 > 0 && gap(at) != gap(at - 8)).count();
        let contrasts = rows.map(|at| contrast(&self.tokens[rows[0]], &self.tokens[at]));
        let gaps = [rows[0], rows[3]].map(|last| self.widest_gap(rows[0] + 1..last + 8));
        (unlike, contrasts.into_iter().fold(0, u8::max), rows[3] - rows[0], gaps)
    }
}
