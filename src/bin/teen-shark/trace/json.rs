//! Games and trees as one JSON object a line.

use std::io::{Result, Write};

use serde::Serialize;
use teen_shark::{Board, Cell, Direction, Event, Fish, FishId, Grid, SharkMove, shark_moves};

use super::game::Game;
use crate::tree::Tree;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Line<'a> {
    Start {
        grid: Grid,
    },
    Bite {
        turn: u32,
        options: &'a [SharkMove],
        cell: Cell,
        fish: Fish,
        score: u32,
        grid: Grid,
    },
    FishStep {
        turn: u32,
        id: FishId,
        from: Cell,
        to: Cell,
        old_direction: Direction,
        new_direction: Direction,
        displaced: Option<Fish>,
        grid: Grid,
    },
    FishMoved {
        turn: u32,
        grid: Grid,
    },
    End {
        score: u32,
        best_score: u32,
        options: &'a [SharkMove],
    },
    Node {
        depth: usize,
        cell: Cell,
        fish: Fish,
        score: u32,
        best: bool,
    },
}

impl Line<'_> {
    fn write(&self, out: &mut impl Write) -> Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        writeln!(out)
    }
}

pub fn write_game(out: &mut impl Write, game: &Game, each_fish: bool) -> Result<()> {
    Line::Start { grid: *game.start.grid() }.write(out)?;
    for (turn, played) in (1..).zip(&game.turns) {
        let SharkMove { cell, fish } = played.bite;
        let options = &shark_moves(&played.before);
        Line::Bite { turn, options, cell, fish, score: played.score, grid: played.bitten }
            .write(out)?;
        for &event in played.fish_steps.iter().filter(|_| each_fish) {
            if let Event::FishStep {
                id,
                from,
                to,
                old_direction,
                new_direction,
                displaced,
                grid,
                ..
            } = event
            {
                Line::FishStep {
                    turn,
                    id,
                    from,
                    to,
                    old_direction,
                    new_direction,
                    displaced,
                    grid,
                }
                .write(out)?;
            }
        }
        Line::FishMoved { turn, grid: *played.after.grid() }.write(out)?;
    }
    let options = &shark_moves(game.end());
    Line::End { score: game.score(), best_score: game.best_score, options }.write(out)
}

pub fn write_tree(out: &mut impl Write, board: &Board) -> Result<()> {
    Tree::of(board).nodes.iter().try_for_each(|node| {
        let SharkMove { cell, fish } = node.bite;
        Line::Node { depth: node.depth, cell, fish, score: node.score, best: node.is_best }
            .write(out)
    })
}
