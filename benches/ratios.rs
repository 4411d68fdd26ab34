//! Speed as a ratio to the baseline, with the two taking turns.
//!
//! Criterion times one entry after another, and a shared machine changes its pace in between.

mod support;

use std::env;
use std::time::{Duration, Instant};

use support::{SOLVE, Set};

const ROUNDS: usize = 11;
/// A turn repeats its work for at least this long.
const TURN: Duration = Duration::from_millis(20);

/// Work on a set of boards.
struct Entry<'a> {
    name: &'static str,
    run: Box<dyn Fn() + 'a>,
}

impl<'a> Entry<'a> {
    fn new<T>(name: &'static str, run: impl Fn() -> T + 'a) -> Self {
        Self { name, run: Box::new(move || drop(std::hint::black_box(run()))) }
    }

    fn seconds(&self) -> f64 {
        let start = Instant::now();
        let mut count = 0;
        while start.elapsed() < TURN {
            (self.run)();
            count += 1;
        }
        start.elapsed().as_secs_f64() / f64::from(count)
    }
}

/// The baseline first.
fn entries(set: &Set) -> Vec<Entry<'_>> {
    vec![
        Entry::new("baseline", || set.run_baseline()),
        Entry::new(SOLVE, || set.run_solve()),
        #[cfg(feature = "batch")]
        Entry::new("best_scores", || teen_shark::batch::best_scores(&set.boards)),
        #[cfg(feature = "batch")]
        Entry::new("par_best_scores", || teen_shark::batch::par_best_scores(&set.boards)),
    ]
}

/// Prints each entry's times in the round that has its median ratio to the baseline.
fn race(set: &Set) {
    let entries = entries(set);
    let round = |_| entries.iter().map(Entry::seconds).collect::<Vec<_>>();
    let mut rounds: Vec<_> = (0..ROUNDS).map(round).collect();
    let boards = f64::from(u32::try_from(set.boards.len()).unwrap());
    for (at, entry) in entries.iter().enumerate().skip(1) {
        let ratio = |round: &[f64]| round[0] / round[at];
        rounds.sort_by(|one, other| ratio(one).total_cmp(&ratio(other)));
        let median = &rounds[ROUNDS / 2];
        let [own, baseline] = [median[at], median[0]].map(|seconds| seconds * 1e9 / boards);
        let name = format!("{}/{}", set.name, entry.name);
        println!(
            "{name:28} {:5.1}× the baseline: {own:.0} ns against {baseline:.0}",
            ratio(median)
        );
    }
}

fn main() {
    let sets = Set::all();
    // `cargo bench` adds `--bench`. Without it this is a test, and any other option is criterion's.
    let (options, filters): (Vec<_>, Vec<_>) =
        env::args().skip(1).partition(|arg| arg.starts_with('-'));
    if options != ["--bench"] {
        return;
    }
    for set in sets {
        if filters.iter().all(|filter| set.name.contains(filter)) {
            race(&set);
        }
    }
}
