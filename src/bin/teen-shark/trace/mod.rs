//! `teen-shark trace`

mod game;
mod json;
mod svg;
mod text;

use std::io::{BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use teen_shark::{Board, FishId};

use crate::cases::write_new;
use crate::error::Result;
use crate::games::Games;
use crate::input::{SampleArg, Source};
use crate::look::{Look, STRONG, paint};
use crate::signals;
use game::Played;

const AFTER_LONG_HELP: &str = r#"JSON: one object a line, named by its "event".
  start       grid
  bite        turn, options, cell, fish, score, grid
  fish_step   turn, id, from, to, old_direction, new_direction, displaced, grid (with --fish)
  fish_moved  turn, grid
  end         score, best_score, options (not with --all, where turn is the depth)
  node        depth, cell, fish, score, best (with --tree, depth first, in place of the others)
A cell is {"row", "col"} from 0, a fish is {"id", "direction"}, and a grid is {"shark", "rows"}."#;

/// Show a game turn by turn: the grid, the shark's options, the bite and the score
///
/// It shows a best game of each board. Cells are (row, column), from (0, 0) at the top left.
/// Colour is used on a terminal, unless `NO_COLOR` is set.
#[derive(clap::Args)]
#[command(after_long_help = AFTER_LONG_HELP)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Args {
    /// A file of boards; with none, or for `-`, standard input is read
    file: Option<PathBuf>,
    #[command(flatten)]
    sample: SampleArg,
    /// Show only the Nth board of the input
    #[arg(long, value_name = "N")]
    board: Option<NonZeroUsize>,
    /// Also show each fish's turn and swap
    #[arg(long)]
    fish: bool,
    /// Show every game with its grids, depth first and nearest first, as a search visits them
    #[arg(long, conflicts_with_all = ["tree", "play", "svg"])]
    all: bool,
    /// Show the whole game tree instead, one line a bite, with the best line marked
    #[arg(long, conflicts_with_all = ["fish", "play"])]
    tree: bool,
    /// Show your own game: the numbers of the fish to eat, such as 7,12,6. The fish at (0, 0)
    /// may be left out
    #[arg(long, value_name = "FISH", value_delimiter = ',', value_parser = parse_fish)]
    play: Option<Vec<FishId>>,
    /// Print one JSON object a line, to compare with your own program's log
    #[arg(long)]
    json: bool,
    /// Draw the game as a picture in a new file, or for `-` on standard output. Each panel is a
    /// bite, and the fish move between panels
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fish", "tree", "json"])]
    svg: Option<PathBuf>,
    #[command(flatten)]
    look: Look,
}

fn parse_fish(text: &str) -> std::result::Result<FishId, &'static str> {
    text.trim().parse().ok().and_then(FishId::new).ok_or("fish are numbered from 1 to 16")
}

pub fn run(args: &Args) -> Result {
    if let Some(path) = &args.svg {
        if args.look.codes {
            crate::tell(
                "teen-shark: --codes is ignored, since a picture shows directions as shapes",
            );
        }
        if path.extension().is_some_and(|it| !it.eq_ignore_ascii_case("svg")) {
            crate::tell(format_args!(
                "teen-shark: {} will hold SVG, whatever its name says",
                path.display()
            ));
        }
    }
    let source = args.sample.or(args.file.as_ref());
    if args.board.is_some() || args.play.is_some() || args.svg.is_some() {
        return trace(args, &one_board(&source, args.board)?);
    }
    for (index, board) in source.boards()?.enumerate() {
        let board = board?;
        if index > 0 && !args.json {
            writeln!(
                anstream::stdout(),
                "\n{}\n",
                paint(STRONG, format_args!("Board {}", index + 1))
            )?;
        }
        trace(args, &board)?;
    }
    Ok(())
}

fn one_board(source: &Source, wanted: Option<NonZeroUsize>) -> Result<Board> {
    let mut boards = source.boards()?;
    let mut count = 0;
    while let Some(board) = boards.next().transpose()? {
        count += 1;
        if wanted.is_none() && !source.is_typed() && boards.next().transpose()?.is_some() {
            return Err(source.error("more than one board; choose one with --board N"));
        }
        if wanted.is_none_or(|wanted| wanted.get() == count) {
            return Ok(board);
        }
    }
    Err(source.error(format_args!("the last board is number {count}")))
}

fn trace(args: &Args, board: &Board) -> Result {
    let game = match &args.play {
        Some(prey) => Played::chosen(board, prey)?,
        None => Played::best(board),
    };
    let mut out = BufWriter::new(anstream::stdout().lock());
    match (&args.svg, args.tree, args.json) {
        (Some(path), ..) if path == Path::new("-") => out.write_all(svg::draw(&game).as_bytes())?,
        (Some(path), ..) => {
            signals::stop_on_interrupt()?;
            write_new(path, &svg::draw(&game))?;
        }
        (None, _, true) if args.all => {
            json::write_turns(&mut out, board, &Games::of(board).nodes, args.fish)?;
        }
        (None, _, false) if args.all => text::write_all(&mut out, board, args.fish, args.look)?,
        (None, true, true) => json::write_tree(&mut out, board)?,
        (None, true, false) => text::write_tree(&mut out, board, args.look)?,
        (None, false, true) => json::write_game(&mut out, &game, args.fish)?,
        (None, false, false) => text::write_game(&mut out, &game, args.fish, args.look)?,
    }
    Ok(out.flush()?)
}
