//! The `batch` feature beside the baseline. Every benchmark asserts its result.

mod support;

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use support::common::known;
use support::common::numbers::Dealer;
use support::{Race, Set, take_turns};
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
        let mut one_thread = || assert!(best_scores(black_box(&boards)) == answers);
        let mut threads = || assert!(par_best_scores(black_box(&boards)) == answers);
        let mut samples = 0;
        group.throughput(Throughput::Elements(boards.len() as u64));
        group.bench_function(BenchmarkId::new("par_best_scores", boards.len()), |bencher| {
            samples += 1;
            bencher.iter(threads);
        });
        if samples > 1 {
            let [one, all] = take_turns(boards.len(), [&mut one_thread, &mut threads]);
            println!("par_best_scores: {:.1}× best_scores\n", one / all);
        }
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    beside_the_baseline(&mut criterion);
    scaling(&mut criterion);
    criterion.final_summary();
}
