//! All the stages, on a recording of a right program that plays sample one.

use serde_json::Value;
use teen_shark::Board;

use super::examine::{Examiner, Watched};
use super::helpers::Helpers;
use super::remarks::Answer;
use super::snapshot::Ending;
use crate::look::Look;

/// Its `sea` has four rows of `[number, direction - 1]`, and 0 for an eaten fish.
const RECORDING: &str = include_str!("../../../../../tests/data/sample-one.jsonl");

/// What is said when `edit` has changed each cell of the recording, given the snapshot's depth.
fn said(ending: Ending, snapshots: usize, edit: impl Fn(u64, &mut Value)) -> String {
    let lines = RECORDING.lines().take(snapshots).map(|line| {
        let mut snapshot: Value = serde_json::from_str(line).unwrap();
        let depth = snapshot["depth"].as_u64().unwrap();
        let rows = snapshot["locals"]["sea"].as_array_mut().unwrap();
        rows.iter_mut().flat_map(|row| row.as_array_mut().unwrap()).for_each(|it| edit(depth, it));
        format!("{snapshot}\n")
    });
    let answer = Some(Answer { number: 33, is_from_a_list: false });
    let examiner =
        Examiner::new(&Board::SAMPLES[0], Helpers::of("", true), Look::default(), answer);
    match examiner.conclude(&lines.collect::<String>(), ending) {
        Watched::Wrong(step) => step.summary,
        Watched::Remark(remark) => remark,
    }
}

#[test]
fn the_layout_is_learnt_from_the_values() {
    let layouts: [fn(i64, i64) -> Value; 4] = [
        |number, way| [number, way].into(),
        |number, way| [way + 1, number - 1].into(),
        |number, way| [number, (way + 1) % 8].into(),
        |n, way| (n > 0).then(|| Value::from_iter([("id", n), ("dir", way)])).into(),
    ];
    for layout in layouts {
        let edit =
            |_, it: &mut Value| *it = layout(it[0].as_i64().unwrap(), it[1].as_i64().unwrap());
        assert!(said(Ending::Finished, usize::MAX, edit).starts_with("Every grid is right"));
    }
}

#[test]
fn no_part_of_a_right_run_gives_a_finding_or_an_all_clear() {
    for snapshots in 1..RECORDING.lines().count() {
        let said = said(Ending::CutShort, snapshots, |_, _| {});
        assert!(said.ends_with("reached its limit."), "{snapshots}: {said}");
    }
}

#[test]
fn a_value_is_told_as_it_was_read() {
    let after_a_bite = |depth, cell: &mut Value| {
        if depth > 3 && cell[0] == 16 {
            cell[1] = (-4).into();
        }
    };
    assert!(
        said(Ending::Finished, usize::MAX, after_a_bite).contains("fish 16 faces -4 instead of ↑")
    );
}

#[test]
fn a_run_that_ends_early_has_not_tried_the_best_game() {
    let second_turn = RECORDING.lines().position(|line| line.contains(r#""search","depth":3"#));
    let said = said(Ending::Finished, second_turn.unwrap(), |_, _| {});
    assert!(said.contains("which eats 7, 15 and 11, needs 15 at (2, 2)"), "{said}");
}

#[test]
fn a_function_with_no_loop_is_a_helper() {
    let c = "struct F {\n F(int a) : n(a) {\n }\n};\nvoid swim() {\n for (;;) {}\n}\n";
    let python = "def put(\n a,\n):\n a[0] = 1\nx = 1\ndef swim():\n while 1: pass\n";
    let helpers =
        |code, is_python| (1..=7).filter(move |&line| Helpers::of(code, is_python).contain(line));
    assert!(helpers(c, false).eq([2, 3]) && helpers(python, true).eq(1..=4));
}
