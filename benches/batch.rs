//! The `batch` feature, on one thread and on all.

mod support;

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use support::{Set, quick_criterion};
use teen_shark::batch::{best_scores, par_best_scores};

fn many_boards(criterion: &mut Criterion) {
    for Set { name, boards, answers, .. } in Set::all() {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat).sample_size(20);
        group.throughput(Throughput::Elements(boards.len() as u64));
        assert!(par_best_scores(&boards) == answers);
        group.bench_function("best_scores", |bencher| {
            bencher.iter(|| best_scores(black_box(&boards)));
        });
        group.bench_function("par_best_scores", |bencher| {
            bencher.iter(|| par_best_scores(black_box(&boards)));
        });
    }
}

criterion_group! {
    name = benches;
    config = quick_criterion();
    targets = many_boards
}
criterion_main!(benches);
