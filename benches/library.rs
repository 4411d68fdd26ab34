//! The library, with or without `simd`, beside the baseline. Every benchmark asserts its result.

mod support;

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use support::common::numbers::{self, Dealer};
use support::common::{after, known, known_boards};
use support::{Race, Set, take_turns};
use teen_shark::{Board, eat, read_boards, shark_moves, solve, step_fish};

/// A build has one `solve`, so each is compared with the baseline of its own run.
const SOLVE: &str = if cfg!(feature = "simd") { "solve_simd" } else { "solve" };

fn solving(criterion: &mut Criterion) {
    let samples = known_boards().iter().take(4).map(|known| known.numbers).collect();
    for (name, set) in [
        ("samples", Set::new(samples)),
        ("uniform", Set::dealt(Dealer::uniform)),
        ("inward", Set::dealt(Dealer::inward)),
        ("largest_tree", Set::new(vec![known("largest game tree").numbers])),
    ] {
        Race::new(criterion, name, &set).enter(SOLVE, || {
            let scores = black_box(&set.boards).iter().map(|board| black_box(solve(board)).score());
            assert!(scores.eq(set.answers.iter().copied()));
        });
    }
}

/// The baseline here solves the boards that the library only reads.
fn reading(criterion: &mut Criterion) {
    let set = Set::dealt(Dealer::uniform);
    let clean: String = set.numbers.iter().map(numbers::text).collect();
    let commented = clean.replace('\n', " # a row\n");
    let mut race = Race::new(criterion, "reading", &set);
    for (name, text) in [("read_clean", clean), ("read_commented", commented)] {
        race.enter(name, || {
            let boards = read_boards(black_box(text.as_bytes())).map(Result::unwrap);
            assert!(boards.eq(set.boards.iter().copied()));
        });
    }
}

/// One turn of sample one, after the entry. Results are checked against the worked example.
fn rules(criterion: &mut Criterion) {
    let fresh = known("sample one").board;
    let entry = shark_moves(&fresh)[0];
    let bitten = eat(&fresh, entry).unwrap();
    let entered: Board = "S 6 2 4 9 3 10 1   6 1 12 2 1 8 14 7   \
                          16 1 5 2 15 6 13 1   3 4 4 3 11 4 8 7"
        .parse()
        .unwrap();
    assert_eq!(after(&fresh, entry), entered);

    // Each result is checked in the same way, so that the times differ only by the work.
    let mut step = || assert_eq!(step_fish(black_box(&bitten)), entered);
    let mut moves = || assert_eq!(black_box(shark_moves(black_box(&entered))).len(), 3);
    let mut turn = || {
        let mut board = *black_box(&fresh);
        let undo = board.make(black_box(entry)).unwrap();
        assert_eq!(board, entered);
        board.unmake(undo);
        assert_eq!(board, fresh);
    };
    let (mut group, mut samples) = (criterion.benchmark_group("rules"), 0);
    group.throughput(Throughput::Elements(1));
    group.bench_function("step_fish", |bencher| bencher.iter(step));
    group.bench_function("shark_moves", |bencher| bencher.iter(moves));
    group.bench_function("make_unmake", |bencher| {
        samples += 1;
        bencher.iter(turn);
    });
    if samples > 1 {
        // A call is too short for the clock, so a run is a thousand.
        let often = |call: &mut dyn FnMut()| (0..1000).for_each(|_| call());
        let [step, moves, turn] = take_turns(
            1000,
            [&mut || often(&mut step), &mut || often(&mut moves), &mut || often(&mut turn)],
        );
        println!("step_fish {step:.0} ns, shark_moves {moves:.0}, make and unmake {turn:.0}\n");
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    solving(&mut criterion);
    reading(&mut criterion);
    rules(&mut criterion);
    criterion.final_summary();
}
