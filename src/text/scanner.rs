//! The text ahead, as rows and as numbers. It reads no further than it is asked to look.

use std::collections::VecDeque;
use std::io::BufRead;

use super::error::ReadError;
use super::lines::Lines;
use super::numbers::{self, Gap, Number};
use super::parts::{self, plain_row};
use super::row::{Break, Content, Row, board_from};
use crate::model::Board;

/// It looks no further for a board's next row than this many numbers, which bounds the memory.
const MOST_AHEAD: usize = 4096;

pub(super) struct Scanner<R> {
    lines: Lines<R>,
    pub(super) numbers: VecDeque<Number>,
    pub(super) rows: VecDeque<Row>,
    since_number: Gap,
    since_row: Break,
    has_ended: bool,
    /// Why it ended early. What was read before is used first.
    pub(super) error: Option<ReadError>,
}

impl<R: BufRead> Scanner<R> {
    pub(super) fn new(reader: R) -> Self {
        Self {
            lines: Lines::new(reader),
            numbers: VecDeque::new(),
            rows: VecDeque::new(),
            since_number: Gap::default(),
            since_row: Break::default(),
            has_ended: false,
            error: None,
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub(super) fn number(&mut self, index: usize) -> Option<Number> {
        while self.numbers.len() <= index && self.can_read_on() {
            self.read_line();
        }
        self.numbers.get(index).copied()
    }

    pub(super) fn row(&mut self, index: usize) -> Option<&Row> {
        while self.rows.len() <= index && self.can_read_on() {
            self.read_line();
        }
        self.rows.get(index)
    }

    fn can_read_on(&self) -> bool {
        !self.has_ended && self.numbers.len().max(self.rows.len()) < MOST_AHEAD
    }

    fn read_line(&mut self) {
        self.read_lines(0);
    }

    /// With nothing ahead, reads on. Four plain rows that make a board, as nearly all of a large
    /// file is, are returned with their first line and never queued.
    pub(super) fn read_afresh(&mut self) -> Option<(u64, Board)> {
        self.read_lines(4)
    }

    fn read_lines(&mut self, most_plain: usize) -> Option<(u64, Board)> {
        let mut plain = [(0, [Content::Empty; 4]); 4];
        let mut count = 0;
        let other = loop {
            let (line, text) = match self.lines.next_line() {
                Ok(Some(line)) => line,
                ended => {
                    (self.has_ended, self.error) = (true, ended.err());
                    break None;
                }
            };
            let Some(cells) = (count < most_plain).then(|| plain_row(text)).flatten() else {
                break Some((line, text));
            };
            plain[count] = (line, cells);
            count += 1;
            if count == 4 {
                let Ok(board) = board_from(&plain) else { break None };
                self.since_row = Break::default();
                return Some((plain[0].0, board));
            }
        };

        let mut scan = |line, text: &str| {
            numbers::scan(line, text, &mut self.since_number, &mut self.numbers);
            parts::scan(line, text, &mut self.since_row, &mut self.rows);
        };
        for (line, cells) in &plain[..count] {
            let fish = cells.iter().filter_map(|content| content.fish());
            let pairs = fish.map(|fish| format!("{} {}", fish.id, fish.direction.code()));
            scan(*line, &pairs.collect::<Vec<_>>().join(" "));
        }
        if let Some((line, text)) = other {
            scan(line, text);
        }
        None
    }

    /// The reader's own error if the text ended early, since that is then why `error` is.
    pub(super) fn cut_short_or(&mut self, error: ReadError) -> ReadError {
        self.error.take().unwrap_or(error)
    }
}
