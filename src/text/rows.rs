//! Boards of four rows, and what is wrong with rows that make none.

use std::io::BufRead;

use super::error::{Cause, ReadError};
use super::numbers::Place;
use super::row::{Break, Row, board_from};
use super::scanner::Scanner;
use crate::model::Board;

/// A board's rows are looked for among this many.
const REACH: usize = 12;

impl<R: BufRead> Scanner<R> {
    /// The board that starts with the next row, and which rows ahead are its own.
    pub(super) fn board_of_rows(&mut self) -> Option<(Board, [usize; 4])> {
        let (board, own) = self.gather_best(0)?;
        (!self.runs_into_the_next(own)).then_some((board, own))
    }

    /// Whether a board starts with one of the rows before `place`.
    pub(super) fn has_board_of_rows_before(&mut self, place: Place) -> bool {
        let count = self.rows.iter().take_while(|row| row.start() <= place).count();
        (0..count).any(|first| self.gather_best(first).is_some())
    }

    /// The next four rows or, if they make no board, the next four that are commented alike.
    fn gather_best(&mut self, first: usize) -> Option<(Board, [usize; 4])> {
        let Some((board, own)) = self.gather(first, false) else { return self.gather(first, true) };
        // An earlier version of the last row, commented out, makes a sound board too.
        let replaced = [own[0], own[1], own[2], own[3] + 1];
        let is_odd = self.rows[own[3]].comments > self.rows[first].comments;
        let alike = is_odd.then(|| self.gather(first, true)).flatten();
        let is_left_over = |this: &mut Self| this.gather(replaced[3], false).is_none();
        alike.filter(|&(_, own)| own == replaced && is_left_over(self)).or(Some((board, own)))
    }

    fn gather(&mut self, first: usize, only_alike: bool) -> Option<(Board, [usize; 4])> {
        let head = self.row(first)?;
        let comments = head.comments;
        let (mut rows, mut own) = ([head.sound()?; 4], [first; 4]);
        let mut count = 1;
        for index in first + 1..first + REACH {
            let row = self.row(index)?;
            match row.sound() {
                None if row.is_firm => return None,
                Some(sound) if row.comments == comments || !only_alike => {
                    (rows[count], own[count]) = (sound, index);
                    count += 1;
                }
                _ => {}
            }
            if count == 4 {
                return Some((board_from(&rows).ok()?, own));
            }
        }
        None
    }

    /// Whether the later rows rather start a board of their own: the same board, kept twice and
    /// once without its first row, would otherwise be read with its rows in another order.
    fn runs_into_the_next(&mut self, own: [usize; 4]) -> bool {
        let breaks = [1, 2, 3].map(|at| self.rows[own[at]].break_after(&self.rows[own[at - 1]]));
        let Some(at) = widest(breaks) else { return false };
        let next = own[3] + 1;
        self.gather(own[at], true).is_some()
            && self.rows[next].break_after(&self.rows[own[3]]) < breaks[at - 1]
            && self.gather(next, false).is_none()
    }

    /// Why `strays` and the rows ahead make no board.
    pub(super) fn fault_of(&mut self, strays: &[Row]) -> ReadError {
        let is_telling = |row: &Row| row.is_firm || (7..=9).contains(&row.width);
        let mut rows = strays[strays.iter().position(is_telling).unwrap_or(0)..].to_vec();
        let mut ahead = 0..REACH;
        let mut fill = |rows: &mut Vec<Row>, count| {
            while rows.len() < count
                && rows.iter().all(|row| row.cells.is_ok())
                && let Some(row) = ahead.next().and_then(|index| self.row(index))
            {
                rows.extend((row.comments == rows[0].comments).then(|| row.clone()));
            }
        };
        fill(&mut rows, 4);
        let short = |rows: &[Row], count| Cause::ShortBoard(count).on(rows[0].line);
        if let Some((row, cause)) = rows.iter().find_map(|it| Some((it, it.cells.as_ref().err()?)))
        {
            return cause.clone().on(row.line);
        }
        let sound: Vec<_> = rows.iter().filter_map(Row::sound).collect();
        let Some(four) = sound.first_chunk() else {
            return self.cut_short_or(short(&rows, rows.len()));
        };

        // A break among the rows was a stray, or the end of a short board. A fifth row tells which.
        let breaks = [1, 2, 3].map(|at| rows[at].break_after(&rows[at - 1]));
        if let Some(at) = widest(breaks) {
            fill(&mut rows, 5);
            if rows.get(4).is_some_and(|fifth| fifth.break_after(&rows[3]) < breaks[at - 1]) {
                return short(&rows, at);
            }
        }
        board_from(four).err().unwrap_or_else(|| short(&rows, widest(breaks).unwrap_or(3)))
    }
}

/// The number of rows before the widest break, unless the rows are evenly spaced.
fn widest(breaks: [Break; 3]) -> Option<usize> {
    let widest = breaks.into_iter().max().filter(|&widest| breaks != [widest; 3])?;
    Some(1 + breaks.iter().position(|&it| it == widest)?)
}
