//! The sets of boards, and timing beside the baseline.

#[path = "../../tests/common/mod.rs"]
pub mod common;

use std::hint::black_box;
use std::time::{Duration, Instant};

use common::baseline;
use common::numbers::{self, Dealer, Numbers};
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};
use teen_shark::Board;

/// The same boards as the baseline and the library take them, and the baseline's answers.
pub struct Set {
    pub numbers: Vec<Numbers>,
    pub boards: Vec<Board>,
    pub answers: Vec<u32>,
}

impl Set {
    pub fn new(numbers: Vec<Numbers>) -> Self {
        Self {
            boards: numbers.iter().map(numbers::board).collect(),
            answers: numbers.iter().map(baseline::best_score).collect(),
            numbers,
        }
    }

    /// Enough seeded boards that the processor cannot learn their branches.
    pub fn dealt(deal: fn(&mut Dealer) -> Numbers) -> Self {
        let mut dealer = Dealer::new(19_236);
        Self::new((0..100_000).map(|_| deal(&mut dealer)).collect())
    }
}

/// A criterion group that starts with the baseline, and prints the ratio of each later entry to it.
pub struct Race<'a> {
    group: BenchmarkGroup<'a, WallTime>,
    baseline: Option<Duration>,
}

impl<'a> Race<'a> {
    pub fn new(criterion: &'a mut Criterion, name: &str, set: &Set) -> Self {
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(set.boards.len() as u64));
        group.sampling_mode(SamplingMode::Flat).sample_size(20);
        let baseline = median_time(&mut group, "baseline", || {
            let scores = black_box(&set.numbers).iter().map(baseline::best_score);
            assert!(scores.eq(set.answers.iter().copied()));
        });
        Self { group, baseline }
    }

    pub fn enter(&mut self, name: &str, run: impl FnMut()) {
        if let (Some(time), Some(baseline)) =
            (median_time(&mut self.group, name, run), self.baseline)
        {
            println!("{name}: {:.1}× the baseline\n", baseline.div_duration_f64(time));
        }
    }
}

/// Benchmarks `run`. Gives `None` if it was filtered out, or only run once as a test.
fn median_time(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    mut run: impl FnMut(),
) -> Option<Duration> {
    let mut samples = Vec::new();
    group.bench_function(name, |bencher| {
        bencher.iter_custom(|iterations| {
            let start = Instant::now();
            (0..iterations).for_each(|_| run());
            let elapsed = start.elapsed();
            samples.push(elapsed / u32::try_from(iterations).unwrap());
            elapsed
        });
    });
    samples.sort_unstable();
    (samples.len() > 1).then(|| samples[samples.len() / 2])
}
