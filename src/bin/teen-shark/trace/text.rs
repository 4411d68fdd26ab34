//! Games and trees for people to read.

use std::io::{Result, Write};

use teen_shark::{Board, Cell, Event, shark_moves};

use super::game::{Game, Turn};
use crate::look::{GOOD, Look, STRONG, paint};
use crate::tree::Tree;

fn write_rows(out: &mut impl Write, rows: &[String]) -> Result<()> {
    rows.iter().try_for_each(|row| writeln!(out, "  {row}"))
}

fn option_cells(board: &Board) -> Vec<Cell> {
    shark_moves(board).iter().map(|bite| bite.cell).collect()
}

fn option_list(board: &Board, look: Look) -> String {
    shark_moves(board).iter().map(|&bite| look.bite(bite)).collect::<Vec<_>>().join(", ")
}

pub fn write_game(out: &mut impl Write, game: &Game, each_fish: bool, look: Look) -> Result<()> {
    writeln!(out, "{}", paint(STRONG, "Start"))?;
    write_rows(out, &look.rows(game.start.grid(), &option_cells(&game.start)))?;
    for (number, turn) in (1..).zip(&game.turns) {
        let title = paint(STRONG, format_args!("Turn {number}"));
        match turn.before.shark() {
            Some(_) => {
                writeln!(out, "\n{title}: the shark can eat {}.", option_list(&turn.before, look))?;
            }
            None => writeln!(out, "\n{title}: the shark enters.")?,
        }
        writeln!(out, "It eats {}. Score: {}.", look.bite(turn.bite), paint(GOOD, turn.score))?;
        if each_fish {
            write_fish_steps(out, turn, look)?;
        } else {
            write_side_by_side(out, turn, look)?;
        }
    }

    match option_list(game.end(), look) {
        options if options.is_empty() => writeln!(out, "\nNo fish is ahead: the game is over.")?,
        options => writeln!(out, "\nThe game is not over: the shark can eat {options}.")?,
    }
    let score = paint(GOOD, game.score());
    if game.score() == game.best_score {
        writeln!(out, "Score: {score}, the best possible.")
    } else {
        writeln!(out, "Score: {score}. The best possible is {}.", game.best_score)
    }
}

fn write_side_by_side(out: &mut impl Write, turn: &Turn, look: Look) -> Result<()> {
    let width = if look.ascii { 19 } else { 15 };
    writeln!(out, "  {:width$}     after the fish move", "after the bite")?;
    let moved = look.rows(turn.after.grid(), &option_cells(&turn.after));
    let mut rows = look.rows(&turn.bitten, &[]).into_iter().zip(moved);
    rows.try_for_each(|(left, right)| writeln!(out, "  {left}     {right}"))
}

fn write_fish_steps(out: &mut impl Write, turn: &Turn, look: Look) -> Result<()> {
    write_rows(out, &look.rows(&turn.bitten, &[]))?;
    for event in &turn.fish_steps {
        let Event::FishStep { id, from, to, old_direction, new_direction, displaced, .. } = *event
        else {
            continue;
        };
        let (old, new) = (look.arrow(old_direction), look.arrow(new_direction));
        let way =
            if old == new { format!("faces {old}") } else { format!("turns from {old} to {new}") };
        let step = match displaced {
            Some(other) => format!("swaps with {} at {to}", other.id),
            None => format!("moves to the empty cell {to}"),
        };
        writeln!(out, "Fish {id} at {from} {way} and {step}.")?;
        write_rows(out, &look.rows(event.grid(), &[from, to]))?;
    }
    Ok(())
}

pub fn write_tree(out: &mut impl Write, board: &Board, look: Look) -> Result<()> {
    write_rows(out, &look.rows(board.grid(), &option_cells(board)))?;
    writeln!(out, "\nEach line is a bite and the score so far; * marks the best game.")?;
    let tree = Tree::of(board);
    let mut indent = Vec::new();
    for node in &tree.nodes {
        let is_last = shark_moves(&node.before).last() == Some(&node.bite);
        let (branch, below) = match (is_last, look.ascii) {
            (false, false) => ("├─", "│  "),
            (true, false) => ("└─", "   "),
            (false, true) => ("|-", "|  "),
            (true, true) => ("`-", "   "),
        };
        let line = format!("{}: {}", look.bite(node.bite), node.score);
        let line = if node.is_best { paint(GOOD, line + " *") } else { line };
        indent.truncate(node.depth - 1);
        writeln!(out, "{}{branch} {line}", indent.concat())?;
        indent.push(below);
    }
    writeln!(out, "Bites in the tree: {}. Best score: {}.", tree.size(), paint(GOOD, tree.answer))
}
