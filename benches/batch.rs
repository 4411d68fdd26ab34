//! The `batch` feature beside the baseline. Every benchmark asserts its result.

mod support;

use std::hint::black_box;
use std::time::Instant;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use support::common::known;
use support::common::numbers::Dealer;
use support::{Race, Set};
use teen_shark::Board;
use teen_shark::batch::{best_scores, par_best_scores};

fn beside_the_baseline(criterion: &mut Criterion) {
    for (name, set) in [
        ("batch_uniform", Set::dealt(Dealer::uniform)),
        ("batch_inward", Set::dealt(Dealer::inward)),
        ("batch_largest_tree", Set::new(vec![known("largest game tree").numbers; 1000])),
    ] {
        Race::new(criterion, name, &set).enter("best_scores", || {
            assert!(best_scores(black_box(&set.boards)) == set.answers);
        });
    }
}

/// One set of uniform boards, repeated; the vector code has no branch on a single board to learn.
fn scaling(criterion: &mut Criterion) {
    let set = Set::dealt(Dealer::uniform);
    let mut group = criterion.benchmark_group("scaling");
    group.sampling_mode(SamplingMode::Flat).sample_size(20);
    for repeats in [1, 10, 100] {
        let (boards, answers) = (set.boards.repeat(repeats), set.answers.repeat(repeats));
        group.throughput(Throughput::Elements(boards.len() as u64));
        let one_thread: fn(&[Board]) -> Vec<u32> = best_scores;
        for (name, score) in [("best_scores", one_thread), ("par_best_scores", par_best_scores)] {
            // The check runs on one thread, so it is left out of the time.
            let time_once = || {
                let start = Instant::now();
                let scores = score(black_box(&boards));
                let elapsed = start.elapsed();
                assert!(scores == answers);
                elapsed
            };
            group.bench_function(BenchmarkId::new(name, boards.len()), |bencher| {
                bencher.iter_custom(|iterations| (0..iterations).map(|_| time_once()).sum());
            });
        }
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    beside_the_baseline(&mut criterion);
    scaling(&mut criterion);
    criterion.final_summary();
}
