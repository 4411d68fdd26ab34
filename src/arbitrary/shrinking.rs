//! Shrinking by a list of simpler values.
//!
//! Proptest shrinks what a value was made from. Here that is a seed, and a smaller seed gives
//! no simpler board.

use std::fmt::Debug;

use proptest::strategy::{BoxedStrategy, NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

/// The values that are one step simpler. No chain of steps may be endless.
type Simpler<T> = fn(&T) -> Vec<T>;

/// The values of `source`. A failure shrinks until nothing `simpler` fails.
pub(super) fn shrinking<T: Clone + Debug + 'static>(
    source: impl Strategy<Value = T> + 'static,
    simpler: Simpler<T>,
) -> BoxedStrategy<T> {
    Shrinking { source, simpler }.boxed()
}

#[derive(Debug)]
struct Shrinking<S: Strategy> {
    source: S,
    simpler: Simpler<S::Value>,
}

impl<S: Strategy<Value: Clone>> Strategy for Shrinking<S> {
    type Value = S::Value;
    type Tree = Descent<S::Value>;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let failing = self.source.new_tree(runner)?.current();
        Ok(Descent { failing, on_trial: None, untried: None, simpler: self.simpler })
    }
}

struct Descent<T> {
    /// The simplest value that is known to fail.
    failing: T,
    on_trial: Option<T>,
    /// The values simpler than `failing`, last first, once they have been listed.
    untried: Option<Vec<T>>,
    simpler: Simpler<T>,
}

impl<T> Descent<T> {
    fn try_another(&mut self) {
        let list = || (self.simpler)(&self.failing).into_iter().rev().collect();
        self.on_trial = self.untried.get_or_insert_with(list).pop();
    }
}

impl<T: Clone + Debug> ValueTree for Descent<T> {
    type Value = T;

    fn current(&self) -> T {
        self.on_trial.as_ref().unwrap_or(&self.failing).clone()
    }

    /// The current value failed.
    fn simplify(&mut self) -> bool {
        if let Some(simpler) = self.on_trial.take() {
            self.failing = simpler;
            self.untried = None;
        }
        self.try_another();
        self.on_trial.is_some()
    }

    /// The current value passed.
    fn complicate(&mut self) -> bool {
        let was_on_trial = self.on_trial.is_some();
        if was_on_trial {
            self.try_another();
        }
        was_on_trial
    }
}
