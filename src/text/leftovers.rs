//! Tokens that no board took: a label, or a damaged board.

use super::cells::{are_different, are_sound, board_from};
use super::error::ReadError;
use super::error::ReadErrorKind::{self, Incomplete, NotANumber, Notation, OutOfRange};
use super::tokens::Value::{Empty, Number};
use super::tokens::{Token, is_in_field, leading_value};

pub(super) const DIRECTION_FIRST: &str =
    "the board that starts here seems to give each direction before its fish";

pub(super) fn phrases(tokens: &[Token]) -> impl DoubleEndedIterator<Item = &[Token]> {
    tokens.split_inclusive(|token| token.ends_phrase)
}

/// If the last token shows that these are no label, where the damaged board is first seen.
pub(super) fn ends_in_damage(tokens: &[Token]) -> Option<usize> {
    if let Some(row) = phrases(tokens).next_back().filter(|it| is_bare_row(it)) {
        return Some(tokens.len() - row.len());
    }
    let start = tokens.len().checked_sub(8)?;
    if is_regular_row(&tokens[start..]) {
        // One row alone, as in `# 1 5 11 8 16 4 4 2`, may be an earlier version of a live one.
        let is_note = tokens[start].is_captioned && !tokens[start + 1].gap.has_words;
        let earlier = tokens[..start].windows(8).position(is_regular_row);
        if earlier.is_some() || !(is_note || tokens[start].comments > 0) {
            return earlier.or(Some(start));
        }
    }
    // One slip leaves at least half of the cells in order.
    (1..=6).find_map(|width| start_of_records(tokens, 8, width))
}

/// Four cells that are written alike, and are not the headings of a table.
fn is_regular_row(row: &[Token]) -> bool {
    let is_alike = (3..8).all(|at| row[at].gap == row[at - 2].gap);
    let is_mid_game = row.iter().any(|token| token.value == Empty);
    let is_nearly_sound = || row[7].ends_phrase && start_of_records(row, 4, 2).is_some();
    (is_alike || is_mid_game) && (are_sound(row) || is_nearly_sound()) && !counts_up(row)
}

fn counts_up(row: &[Token]) -> bool {
    counts_evenly(row.iter(), 2) && row[2].value != row[0].value
}

/// Whether each number is as far beyond the one `lag` before it, as in an index.
fn counts_evenly<'a>(lane: impl Iterator<Item = &'a Token> + Clone, lag: usize) -> bool {
    let pairs = lane.clone().zip(lane.skip(lag));
    let mut steps = pairs.map(|(one, other)| Some(other.number()?.wrapping_sub(one.number()?)));
    steps.next().flatten().is_some_and(|first| steps.all(|step| step == Some(first)))
}

/// Where `count` records start that end the tokens, each with a fish, a code and perhaps indexes.
/// A `width` of 1 stands for two lists, one of the fish and one of the codes.
fn start_of_records(tokens: &[Token], count: usize, width: usize) -> Option<usize> {
    let (fields, apart) = if width == 1 { (2, 16) } else { (width, 1) };
    let start = tokens.len().checked_sub((count - 1) * width + (fields - 1) * apart + 1)?;
    let lane = |field: usize| tokens[start + field * apart..].iter().step_by(width).take(count);
    let fish = (0..fields).find(|&field| {
        let fish = lane(field).filter_map(Token::fish);
        fish.clone().count() == count && are_different(fish) && !counts_evenly(lane(field), 1)
    })?;
    let are_codes = |field| lane(field).all(|it| matches!(it.value, Number(..=8)));
    let is_heading = |field| lane(field).is_sorted_by(|one, next| one.number() < next.number());
    let is_index = |field: usize| field == fish || counts_evenly(lane(field), 4);
    let mut codes = (0..fields).filter(|&it| it != fish && are_codes(it) && !is_heading(it));
    codes.any(|codes| (0..fields).all(|it| it == codes || is_index(it))).then_some(start)
}

/// Whether 32 tokens are sixteen cells in which the gaps tie each fish to the code before it.
pub(super) fn is_direction_first(tokens: &[Token]) -> bool {
    let (within, between) = (tokens[1].gap, tokens[2].gap);
    (within < between || (within == between && within.has_words))
        && tokens.chunks(2).all(|cell| cell[0].direction().is_some() && cell[1].gap == within)
        && start_of_records(tokens, 16, 2).is_some()
}

/// The text of a phrase, cut at its separators. With `and_one` it takes in a word at either end.
fn fields(phrase: &[Token], and_one: bool) -> impl Iterator<Item = &str> {
    let (first, last) = (&phrase[0], &phrase[phrase.len() - 1]);
    let is_space = |c: char| and_one && (c.is_whitespace() || c == ',');
    let before = first.text[..first.bytes.start].trim_end_matches(is_space);
    let after = first.text[last.bytes.end..].trim_start_matches(is_space);
    let start = before.trim_end_matches(is_in_field).len();
    let end = first.text.len() - after.trim_start_matches(is_in_field).len();
    first.text[start..end].split(|c| !is_in_field(c)).filter(|field| !field.is_empty())
}

/// One word among the numbers may be a typo. More make it prose, or a sum.
fn has_row_shape(phrase: &[Token]) -> bool {
    let is_word = |it: &&str| !it.contains(char::is_numeric) && leading_value("", it).is_none();
    let least = if phrase[0].number().is_none() && are_sound(phrase) { 2 } else { 4 };
    let size = if phrase.len() < least { 0 } else { fields(phrase, false).count() };
    (size >= 24 || (least..10).contains(&size))
        && fields(phrase, false).filter(is_word).count() <= 1
}

/// Whether a phrase can only be meant as a row, sound or not.
pub(super) fn is_bare_row(phrase: &[Token]) -> bool {
    let (first, last) = (&phrase[0], &phrase[phrase.len() - 1]);
    (last.ends_phrase && first.comments == 0 && !first.is_captioned)
        && (matches!(phrase.len(), 7..=9 | 24..) || are_sound(phrase))
        && has_row_shape(phrase)
        && !counts_up(phrase)
}

/// What is wrong with a phrase that is meant as one row or as several.
fn fault_in(phrase: &[Token]) -> Option<(ReadErrorKind, String)> {
    let is_value = |it: &str| leading_value("", it).is_some_and(|(_, end)| end == it.len());
    let size = phrase.len();
    let mut all = fields(phrase, size % 8 == 7);
    if let Some(field) = all.find(|it| !is_value(it.strip_prefix('-').unwrap_or(it))) {
        return Some((NotANumber, format!("`{}` is not a number", excerpt(field))));
    } else if !size.is_multiple_of(8) {
        let cause = format!("the row has {size} numbers, not 8 (or 32 for a whole board)");
        return Some((Incomplete, cause));
    }
    let cell = phrase.chunks(2).find(|cell| !are_sound(cell))?;
    let [who, way] = [0, 1].map(|at| excerpt(fields(&cell[at..=at], false).next().unwrap_or("")));
    let hint = if way == "0" { "; directions count from 1" } else { "" };
    Some(match (cell[0].value, cell[1].number()) {
        (Empty, _) => (NotANumber, format!("an empty cell is `. .`, not `. {way}`")),
        (Number(0 | 17..), _) => (OutOfRange, format!("fish number {who} is outside 1 to 16")),
        (_, Some(_)) => (OutOfRange, format!("direction {way} is outside 1 to 8{hint}")),
        (_, None) => (NotANumber, format!("`{way}` is not a number")),
    })
}

/// A piece of the input that is short and safe to print.
fn excerpt(text: &str) -> String {
    let shown = text.chars().take(24).flat_map(char::escape_debug);
    shown.chain(text.chars().nth(24).map(|_| '…')).collect()
}

/// What is wrong with the board that is first seen at `start`, if its rows are plain to see.
pub(super) fn fault_in_rows(tokens: &[Token], start: usize) -> Option<ReadError> {
    let comments = tokens.get(start)?.comments;
    let is_row = |it: &&[Token]| it[0].comments == comments && has_row_shape(it);
    let start = tokens[..start].iter().rposition(|token| token.ends_phrase).map_or(0, |at| at + 1);
    let size = phrases(&tokens[start..]).next().filter(is_row)?.len();
    let rows: Vec<_> = phrases(&tokens[start..]).filter(is_row).collect();
    // The damage may not have shown in the first rows, as when they have captions.
    let earlier = phrases(&tokens[..start]).filter(|it| is_row(it) && it.len() + 1 >= size);
    let earlier: Vec<_> = earlier.rev().take(4 - rows.len().min(4)).collect();
    let mut cells = Vec::new();
    for row in earlier.into_iter().rev().chain(rows) {
        if let Some((kind, cause)) = fault_in(row) {
            return Some(kind.on(row[0].line, &cause));
        }
        cells.extend(row);
        if cells.len() >= 32 {
            return board_from(std::array::from_fn(|at| cells[at])).err();
        }
    }
    let cause = format!("the board that starts here has {} of 4 rows", cells.len() / 8);
    Some(Incomplete.on(cells[0].line, &cause))
}

/// What is wrong with the board that is first seen at `start`.
pub(super) fn fault(tokens: &[Token], start: usize) -> ReadError {
    let nearly = "the numbers from here on are nearly a board, but one is missing, extra or wrong";
    let records = |end| [1, 3, 4, 5, 6].map(|width| start_of_records(&tokens[..end], 16, width));
    let (rest, line) = (&tokens[start..], tokens[start].line);
    let sound = 2 * rest.chunks(2).take_while(|cell| are_sound(cell)).count();
    if let Some(board) = tokens.windows(32).find(|board| is_direction_first(board)) {
        Notation.on(board[0].line, DIRECTION_FIRST)
    } else if let Some(start) = (start..=tokens.len()).flat_map(records).flatten().next() {
        let cause = "a board starts here, but is not just each cell's fish and then its direction";
        Notation.on(tokens[start].line, cause)
    } else if rest.iter().take(32).any(|it| &it.text[it.bytes.clone()] == "null") {
        let cause = "a board with `null` cells is read only by serde; as text, give `S` and `. .`";
        Notation.on(line, cause)
    } else if let Some(error) = (start..start + 8).find_map(|at| fault_in_rows(tokens, at)) {
        error
    } else if sound + 1 >= rest.len() && tokens.len() < 31 {
        Incomplete.on(line, &format!("the board that starts here has {sound} of 32 numbers"))
    } else {
        Incomplete.on(tokens[start.min(tokens.len().saturating_sub(31))].line, nearly)
    }
}
