//! Plants bugs in right programs, and scores what `check` says of them. `benches/README.md` gives
//! the method.
//!
//! `cargo bench --features cli --bench planted -- [FOLDER [BUGS_IN_EACH]]`

mod mutate;
mod readings;
mod score;

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;
use teen_shark::generate::{Kind, boards};
use teen_shark::{Board, game_tree};

use mutate::mutants;
use score::{RightRun, Score};

const OWN_PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/planted/programs");
const BUGS_IN_EACH: usize = 52;
/// The bites in the trees of the boards. Like `check`, the measure takes the smallest that fails.
const TREE_SIZES: [usize; 10] = [1, 4, 4, 5, 5, 6, 7, 8, 10, 12];

/// One run of `check` that was watched.
struct Watched {
    board: Board,
    log: String,
    failure: Value,
    report: String,
    seconds: f64,
}

#[derive(Default)]
struct Tally {
    scores: Vec<Score>,
    seconds: Vec<f64>,
    at_the_limit: usize,
    right_programs: usize,
    right_accused: usize,
    unread: usize,
}

fn main() {
    let arguments: Vec<_> = env::args().skip(1).collect();
    // As a test, it only shows that the measure still runs.
    let is_bench = arguments.iter().any(|word| word == "--bench");
    let mut words = arguments.iter().filter(|word| is_bench && *word != "--bench");
    let folder = words.next().map_or(OWN_PROGRAMS, String::as_str);
    let bugs = words.next().map_or(BUGS_IN_EACH, |word| word.parse().expect("a number of bugs"));
    let Ok(files) = fs::read_dir(folder) else {
        return println!("planted: {folder} is no folder of programs, so nothing is measured");
    };
    let mut programs: Vec<PathBuf> = files.map(|file| file.unwrap().path()).collect();
    programs.retain(|path| is_bench || path.ends_with("copying.py"));
    programs.sort();

    let mut tallies: BTreeMap<_, Tally> = BTreeMap::new();
    for program in &programs {
        let language = match program.extension().and_then(|it| it.to_str()) {
            Some("py") => "Python",
            Some("java") => "Java",
            Some("c" | "cc" | "cpp") => "C and C++",
            _ => continue,
        };
        measure(program, if is_bench { bugs } else { 2 }, tallies.entry(language).or_default());
    }
    println!(
        "\n| Language | Bugs | On target | Late | Silent | False | Median s | Slowest | At the limit | Right programs accused | Not read |"
    );
    println!("{}|", "|---".repeat(11));
    for (language, tally) in &mut tallies {
        let count = |score| tally.scores.iter().filter(|&&it| it == score).count();
        let [on_target, late, silent, untrue] =
            [Score::OnTarget, Score::Late, Score::Silent, Score::False].map(count);
        tally.seconds.sort_by(f64::total_cmp);
        let median = tally.seconds.get(tally.seconds.len() / 2).unwrap_or(&0.0);
        let slowest = tally.seconds.last().unwrap_or(&0.0);
        let Tally { scores, at_the_limit, right_accused, right_programs, unread, .. } = &tally;
        println!(
            "| {language} | {} | {on_target} | {late} | {silent} | {untrue} | {median:.1} | \
             {slowest:.1} | {at_the_limit} | {right_accused} of {right_programs} | {unread} |",
            scores.len()
        );
    }
}

fn measure(program: &Path, bugs: usize, tally: &mut Tally) {
    let name = program.file_name().unwrap().to_str().unwrap();
    let text = String::from_utf8_lossy(&fs::read(program).unwrap()).into_owned();
    let mut uniform = boards(19_236, Kind::Uniform);
    let boards = TREE_SIZES.map(|size| uniform.find(|it| game_tree(it).count() == size).unwrap());

    let mut is_accused = false;
    let mut right_run = |board: Board| {
        let right = watch(name, &text, &[board])?;
        if let Some(summary) = right.failure["first_wrong_step"]["summary"].as_str() {
            println!("Accused: {name}, which is right: {summary}");
            is_accused = true;
        }
        RightRun::of(&board, &right.log)
    };
    let largest = boards[boards.len() - 1];
    let mut right_runs = HashMap::from([(largest, right_run(largest))]);
    let is_read = right_runs[&largest].is_some();

    let mut mutants = mutants(&text, program.extension().is_some_and(|it| it == "py"));
    mutants.sort_by_key(|mutant| {
        let mut hasher = DefaultHasher::new();
        mutant.change.hash(&mut hasher);
        hasher.finish()
    });
    let failing = mutants.iter().filter_map(|it| Some((it, watch(name, &it.text, &boards)?)));
    for (mutant, wrong) in failing.take(if is_read { bugs } else { 0 }) {
        let right = right_runs.entry(wrong.board).or_insert_with(|| right_run(wrong.board));
        let Some(right) = right else { continue };
        let score = right.score(&wrong.log, &wrong.failure, &wrong.report);
        let said = wrong.failure["first_wrong_step"]["summary"].as_str();
        if score != Score::OnTarget {
            let said = said.or(wrong.failure["watched"].as_str()).unwrap_or_default();
            println!("{score:?}: {name}:{}\n    {said}", mutant.change);
        }
        tally.scores.push(score);
        tally.seconds.push(wrong.seconds);
        tally.at_the_limit += usize::from(wrong.failure["watched"].to_string().contains("limit"));
    }
    tally.right_programs += 1;
    tally.right_accused += usize::from(is_accused);
    tally.unread += usize::from(!is_read);
}

/// Watches the first of the `boards` that fails, or the only one. `None` if there is none, or if the
/// program does not compile.
fn watch(name: &str, text: &str, boards: &[Board]) -> Option<Watched> {
    let folder = tempfile::tempdir().unwrap();
    let [program, input, log] = [name, "boards.txt", "log"].map(|it| folder.path().join(it));
    fs::write(&program, text).unwrap();
    fs::write(&input, boards.iter().map(Board::to_string).collect::<Vec<_>>().join("\n\n"))
        .unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_teen-shark"))
        .args(["check", "--codes", "--jobs", "1", "--time-limit", "1.5", "--boards"])
        .args([&input, &program])
        .env("TEEN_SHARK_MEASURE", &log)
        .output()
        .unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    let [seconds, json, report] = *output.splitn(3, '\n').collect::<Vec<_>>() else { return None };
    let failure = serde_json::from_str::<Value>(json).unwrap()["failure"].take();
    Some(Watched {
        board: failure["board"].as_str().unwrap().parse().unwrap(),
        log: fs::read_to_string(log).unwrap_or_default(),
        failure,
        report: report.to_owned(),
        seconds: seconds.parse().unwrap(),
    })
}
