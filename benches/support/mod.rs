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

    fn run_baseline(&self) {
        let scores = black_box(&self.numbers).iter().map(baseline::best_score);
        assert!(scores.eq(self.answers.iter().copied()));
    }

    /// Enough seeded boards that the processor cannot learn their branches.
    pub fn dealt(deal: fn(&mut Dealer) -> Numbers) -> Self {
        let mut dealer = Dealer::new(19_236);
        Self::new((0..100_000).map(|_| deal(&mut dealer)).collect())
    }
}

/// Rounds in which the runs that are compared take turns.
const ROUNDS: usize = 21;
/// A turn repeats its work for at least this long.
const TURN: Duration = Duration::from_millis(20);

/// A criterion group that starts with the baseline, and prints the ratio of each later entry to it.
pub struct Race<'a> {
    group: BenchmarkGroup<'a, WallTime>,
    set: &'a Set,
}

impl<'a> Race<'a> {
    pub fn new(criterion: &'a mut Criterion, name: &str, set: &'a Set) -> Self {
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(set.boards.len() as u64));
        group.sampling_mode(SamplingMode::Flat).sample_size(20);
        group.bench_function("baseline", |bencher| bencher.iter(|| set.run_baseline()));
        Self { group, set }
    }

    pub fn enter(&mut self, name: &str, mut run: impl FnMut()) {
        let mut samples = 0;
        self.group.bench_function(name, |bencher| {
            samples += 1;
            bencher.iter(&mut run);
        });
        // Else it was filtered out, or only run once as a test.
        if samples > 1 {
            let [baseline, entry] =
                take_turns(self.set.boards.len(), [&mut || self.set.run_baseline(), &mut run]);
            let ratio = baseline / entry;
            println!(
                "{name}: {ratio:.1}× the baseline, {entry:.0} ns a board against {baseline:.0}\n"
            );
        }
    }
}

/// Nanoseconds for one of the `count` items of each run, in the round with the median ratio of the
/// first run to the last. Criterion times runs seconds apart, and a shared machine changes its pace
/// sooner, so only these times can be compared with one another.
pub fn take_turns<const N: usize>(count: usize, mut runs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut rounds: Vec<_> = (0..ROUNDS).map(|_| runs.each_mut().map(time)).collect();
    rounds.sort_by(|one, other| (one[0] / one[N - 1]).total_cmp(&(other[0] / other[N - 1])));
    rounds[ROUNDS / 2].map(|seconds| seconds * 1e9 / f64::from(u32::try_from(count).unwrap()))
}

/// The seconds that `run` takes.
fn time(mut run: impl FnMut()) -> f64 {
    let (start, mut count) = (Instant::now(), 0);
    while start.elapsed() < TURN {
        run();
        count += 1;
    }
    start.elapsed().as_secs_f64() / f64::from(count)
}
