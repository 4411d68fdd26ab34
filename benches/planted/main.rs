//! Plants bugs in right programs, and scores what `check` says of them. `README.md` gives the method.
//!
//! `cargo bench --features cli --bench planted -- [FOLDER [BUGS_IN_EACH]]`

#![allow(dead_code, unused_imports, reason = "only a part of the command's modules is used")]

mod check;
#[path = "../../src/bin/teen-shark/error.rs"]
mod error;
#[path = "../../src/bin/teen-shark/games.rs"]
mod games;
#[path = "../../src/bin/teen-shark/look.rs"]
mod look;
#[path = "../../src/bin/teen-shark/shell.rs"]
mod shell;
#[path = "../../src/bin/teen-shark/signals.rs"]
mod signals;

mod claim;
mod course;
mod drawing;
mod fakes;
mod mutate;
mod readings;
mod score;
mod subject;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::{env, fs};

use teen_shark::generate::{Kind, boards};
use teen_shark::{Board, game_tree};

use claim::Claim;
use course::RightRun;
use fakes::FAKES;
use mutate::mutants;
use score::{Score, Scorer};
use subject::watch;

const OWN_PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/planted/programs");
const BUGS_IN_EACH: usize = 52;
/// The bites in the trees of the boards. Any tree but the first has empty cells and second choices.
const TREE_SIZES: [usize; 10] = [1, 4, 4, 5, 5, 6, 7, 8, 10, 12];

/// As a test, it plants this many in each Python program, and so many must be on target.
const BUGS_IN_A_TEST: usize = 30;
const ON_TARGET_IN_A_TEST: usize = 55;

#[derive(Default)]
struct Tally {
    scores: Vec<Score>,
    /// By fake.
    fake_scores: [Vec<Score>; FAKES.len()],
    seconds: Vec<f64>,
    at_the_limit: usize,
    right_programs: usize,
    right_accused: usize,
    unread: usize,
}

fn main() {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let is_bench = arguments.iter().any(|word| word == "--bench");
    let mut words = arguments.iter().filter(|word| is_bench && *word != "--bench");
    let folder = words.next().map_or(OWN_PROGRAMS, String::as_str);
    let Ok(files) = fs::read_dir(folder) else {
        return println!("planted: {folder} is no folder of programs, so nothing is measured");
    };
    let bugs = words.next().map_or(BUGS_IN_EACH, |word| word.parse().expect("a number of bugs"));
    let mut programs: Vec<PathBuf> = files.map(|file| file.unwrap().path()).collect();
    programs.sort();

    let mut tallies: BTreeMap<_, Tally> = BTreeMap::new();
    for program in &programs {
        let language = match program.extension().and_then(|it| it.to_str()) {
            Some("py") => "Python",
            Some("java") if is_bench => "Java",
            Some("c" | "cc" | "cpp") if is_bench => "C and C++",
            _ => continue,
        };
        let bugs = if is_bench { bugs } else { BUGS_IN_A_TEST };
        measure(program, bugs, tallies.entry(language).or_default());
    }
    print_table(&mut tallies);
    if !is_bench {
        assert_scores(&tallies["Python"]);
    }
}

fn measure(program: &Path, bugs: usize, tally: &mut Tally) {
    let name = program.file_name().unwrap().to_str().unwrap();
    let text = String::from_utf8_lossy(&fs::read(program).unwrap()).replace('\r', "");
    let mut uniform = boards(19_236, Kind::Uniform);
    let boards = TREE_SIZES.map(|size| uniform.find(|it| game_tree(it).count() == size).unwrap());

    let mut is_accused = false;
    let mut right_run = |board: Board| {
        let right = watch(name, &text, &[board])?;
        if let Claim::Finding(_) = right.claim {
            println!("Accused: {name}, which is right: {}", right.said);
            is_accused = true;
        }
        RightRun::of(&board, &right.log)
    };
    let largest = boards[boards.len() - 1];
    let mut right_runs = HashMap::from([(largest, right_run(largest))]);
    let is_read = right_runs[&largest].is_some();

    let mutants = mutants(&text, program.extension().is_some_and(|it| it == "py"));
    // Each starts at another board, or nearly all would be judged on the smallest.
    let failing = mutants.iter().enumerate().filter_map(|(index, mutant)| {
        let mut boards = boards;
        boards.rotate_left(index % TREE_SIZES.len());
        Some((mutant, watch(name, &mutant.text, &boards)?))
    });
    for (mutant, wrong) in failing.take(if is_read { bugs } else { 0 }) {
        let right = right_runs.entry(wrong.board).or_insert_with(|| right_run(wrong.board));
        let Some(right) = right else { continue };
        let scorer = Scorer::new(right, &wrong.log);
        let score = scorer.score(&wrong.claim);
        if score == Score::OnTarget {
            for ((_, fake), scores) in FAKES.iter().zip(&mut tally.fake_scores) {
                scores
                    .extend(fake(&wrong.claim).map(|it| scorer.score(&Claim::Finding(it.into()))));
            }
        } else {
            println!("{score:?}: {name}:{}\n{}", mutant.change, wrong.said);
        }
        tally.scores.push(score);
        tally.seconds.push(wrong.seconds);
        tally.at_the_limit += usize::from(wrong.said.contains("limit"));
    }
    tally.right_programs += 1;
    tally.right_accused += usize::from(is_accused);
    tally.unread += usize::from(!is_read);
}

fn count(scores: &[Score], wanted: Score) -> usize {
    scores.iter().filter(|&&score| score == wanted).count()
}

fn count_false(scores: &[Score]) -> usize {
    scores.iter().filter(|score| matches!(score, Score::False(_))).count()
}

fn print_table(tallies: &mut BTreeMap<&str, Tally>) {
    println!(
        "\n| Language | Bugs | On target | Broke down first | Late | Silent | False | Median s | Slowest | At the limit \
         | Right programs accused | Not read |\n{}|",
        "|---".repeat(12)
    );
    for (language, tally) in tallies.iter_mut() {
        tally.seconds.sort_by(f64::total_cmp);
        let Tally { scores, seconds, at_the_limit, right_accused, right_programs, unread, .. } =
            &tally;
        let [on_target, broke_down, late, silent] =
            [Score::OnTarget, Score::ClearToABreakdown, Score::Late, Score::Silent]
                .map(|it| count(scores, it));
        let median = seconds.get(seconds.len() / 2).unwrap_or(&0.0);
        let slowest = seconds.last().unwrap_or(&0.0);
        println!(
            "| {language} | {} | {on_target} | {broke_down} | {late} | {silent} | {} | {median:.1} | \
             {slowest:.1} | {at_the_limit} | {right_accused} of {right_programs} | {unread} |",
            scores.len(),
            count_false(scores)
        );
    }
    for (at, (name, _)) in FAKES.iter().enumerate() {
        let scores: Vec<_> = tallies.values().flat_map(|it| it.fake_scores[at].clone()).collect();
        println!(
            "A report {name}: {} of {} on target",
            count(&scores, Score::OnTarget),
            scores.len()
        );
    }
}

fn assert_scores(tally: &Tally) {
    assert_eq!((count_false(&tally.scores), tally.right_accused, tally.unread), (0, 0, 0));
    assert!(count(&tally.scores, Score::OnTarget) >= ON_TARGET_IN_A_TEST);
    for ((name, _), scores) in FAKES.iter().zip(&tally.fake_scores) {
        let on_target = count(scores, Score::OnTarget);
        assert!(scores.len() >= 5 && 10 * on_target <= scores.len(), "a report {name} scores well");
    }
}
