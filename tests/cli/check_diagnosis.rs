//! `check` on programs with a mistake in their logic.

use serde_json::{Value, json};
use teen_shark::Board;

use crate::common::{self, baseline, numbers};
use crate::contestant::{check, failure};

/// Checks the report on a contestant with `faults`, whose failing tree can be as small as `at_most`.
#[track_caller]
fn assert_diagnosis(faults: &str, kind: &str, ids: &[&str], at_most: u32) -> Value {
    let failure = failure("", faults);
    let diagnosis = &failure["diagnosis"];
    assert_eq!((&diagnosis["kind"], &diagnosis["ids"]), (&json!(kind), &json!(ids)), "{failure:#}");

    let board: Board = failure["board"].as_str().unwrap().parse().unwrap();
    let expected = baseline::best_score(&numbers::of(&board));
    assert_eq!(failure["expected"], expected);
    assert_ne!(failure["stdout"], expected.to_string());
    let bites = common::bites_in_tree(&board);
    assert_eq!(failure["bites_in_tree"], bites);
    assert!(bites <= at_most, "{failure:#}");
    failure
}

macro_rules! diagnoses {
    ($kind:literal: $($test:ident: $faults:literal => $($id:literal)*, $at_most:literal;)*) => {$(
        #[test]
        fn $test() {
            assert_diagnosis($faults, $kind, &[$($id),*], $at_most);
        }
    )*};
}

diagnoses! { "mistake":
    old_direction: "old-direction" => "keeps-old-direction", 4;
    shark_does_not_block: "no-block" => "shark-does-not-block", 4;
    fish_avoid_the_origin: "avoids-origin" => "avoids-entry", 4;
    stops_at_an_empty_cell: "breaks-at-empty" => "stops-at-empty", 5;
    ends_if_the_next_cell_is_empty: "next-empty-ends" => "ends-if-next-empty", 5;
    looks_one_cell_ahead: "one-cell" => "looks-one-cell", 4;
    greedy: "greedy" => "takes-biggest", 5;
    trail_stays_blocked: "trail" => "empty-cells-blocked", 4;
    codes_off_by_one: "codes-from-zero" => "direction-codes", 1;
    rows_and_columns_swapped: "swapped-axes" => "rows-and-columns", 4;
    moves_twice: "scans-on" => "moves-twice", 4;
    turns_clockwise: "clockwise" => "turns-clockwise", 4;
    gives_up_after_five_turns: "five-turns" => "gives-up-turning", 5;
    loses_three_empty_cells: "only-off-grid" => "loses-three-empty", 10;
    loses_the_sixteenth: "returns-at-16" => "loses-sixteenth", 40;
    array_one_short: "short-array" => "crashes-at-sixteenth", 40;
    first_fish_alone_gives_zero: "first-alone" => "loses-first-alone", 1;
    first_fish_alone_crashes: "first-alone max-of-nothing" => "loses-first-alone", 1;
    wipes_the_fish_passed: "wipes-passed-fish" => "jump-clears-wrong-cell", 5;
    two_at_once: "old-direction greedy" => "keeps-old-direction" "takes-biggest", 4;
}

diagnoses! { "pattern":
    shallow_copy: "shallow-copy" => "choice", 5;
    shallow_copy_farthest_first: "shallow-copy far-first" => "choice", 5;
    directions_left_turned: "left-turned" => "choice", 5;
    eaten_fish_not_put_back: "not-put-back" => "choice", 6;
    one_backup_for_all_depths: "one-backup" => "choice", 6;
    swaps_with_a_dead_fish: "swaps-with-dead" => "fish-enters-empty", 5;
    leaves_a_copy_behind: "stale-cell" => "fish-enters-empty", 5;
    clears_the_wrong_cell: "clears-wrong-cell" => "long-jump", 5;
    direction_not_wrapped: "no-wrap" => "turn-wraps", 4;
    score_in_a_byte: "byte-score" => "high-score", 40;
    queue_too_small: "small-queue" => "large-tree", 165;
}

diagnoses! { "unknown":
    typo_in_the_direction_table: "table-typo" =>, 4;
    no_rhyme_or_reason: "arbitrary" =>, 1;
}

/// Each shows on fewer than 1 in 1,000 uniform boards, and has no model.
#[test]
fn rare_mistakes_are_found_and_not_misnamed() {
    for (faults, true_pattern) in [("memo", "choice"), ("rare-diagonal", "jump-over-empty")] {
        let ids = failure("", faults)["diagnosis"]["ids"].take();
        assert!(ids == json!([]) || ids == json!([true_pattern]), "{faults}: {ids}");
    }
}

#[test]
fn a_right_program_passes() {
    let report = check("--seed 1 --count 1000", "").run().success();
    let (count, rest) = report.strip_prefix("AC: right on all ").unwrap().split_once(' ').unwrap();
    assert!(count.parse::<u32>().unwrap() > 1200 && rest.contains("no proof"), "{report}");
}

#[test]
fn the_report_for_people() {
    let report = check("--seed 1 --jobs 1", "only-off-grid").run().report(1);
    let (before, rerun) = report.split_once("teen-shark check --seed 1 --jobs 1 -- ").unwrap();
    let (program, after) = rerun.split_once('\n').unwrap();
    assert!(program.starts_with(['\'', '"']) && program.ends_with(" only-off-grid"), "{program}");
    // How far the simplifying gets in its time depends on the machine.
    let shape = |line: &str| {
        line.split("  ").next().unwrap().replace(char::is_numeric, "").trim().to_owned()
    };
    let labels: Vec<_> =
        format!("{before}\n{after}").lines().map(shape).filter(|it| !it.is_empty()).collect();
    let expected =
        "WA: wrong answer|Expected|Actual|Best game|Mistake|Rule|Evidence|Seed|Rerun|Trace";
    assert_eq!(labels.join("|"), expected);

    let report = check("--seed 1 --jobs 1", "first-alone").run().report(1);
    let steady = report.lines().filter(|line| !line.starts_with("Rerun"));
    insta::assert_snapshot!(steady.collect::<Vec<_>>().join("\n"));
}
