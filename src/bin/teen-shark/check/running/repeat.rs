//! What it means when a failure is run again with nothing else running.

use super::trial::Outcome;

/// How the failing run had been made.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    /// A command runs in the current folder. A source file gets a new one each time.
    pub(super) shared_a_folder: bool,
    pub(super) was_beside_others: bool,
}

impl Setting {
    /// Whether anything but the program could have made a run end like this.
    pub(super) fn could_spoil(self, outcome: Outcome) -> bool {
        outcome == Outcome::TimedOut || (self.shared_a_folder && self.was_beside_others)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    Same,
    /// It was our load, or runs that got in each other's way. It is off the record.
    Cleared,
    /// The program does not always do the same with this board.
    Unsteady,
}

/// `reruns` are of the same board, each alone.
pub(super) fn classify(failure: Outcome, reruns: &[Outcome], setting: Setting) -> Repeat {
    // A time-out may be the machine's, so it contradicts no other outcome.
    let mut ends = reruns.iter().filter(|&&outcome| outcome != Outcome::TimedOut);
    let Some(&first) = ends.next() else { return Repeat::Same };
    if ends.any(|&outcome| outcome != first) {
        Repeat::Unsteady
    } else if first == failure {
        Repeat::Same
    } else if setting.could_spoil(failure) {
        Repeat::Cleared
    } else {
        Repeat::Unsteady
    }
}

#[test]
fn only_a_time_out_or_a_shared_folder_clears_a_failure() {
    use Outcome::{Answer, NoAnswer, TimedOut};
    let [own, shared, shared_but_alone] = [(false, true), (true, true), (true, false)]
        .map(|(shared_a_folder, was_beside_others)| Setting { shared_a_folder, was_beside_others });
    let [wrong, right] = [Answer(1), Answer(33)];
    for (failure, reruns, setting, expected) in [
        (wrong, &[wrong][..], own, Repeat::Same),
        (wrong, &[TimedOut, wrong], own, Repeat::Same),
        (wrong, &[right, right], own, Repeat::Unsteady),
        (NoAnswer, &[right, right], own, Repeat::Unsteady),
        (wrong, &[right, right], shared, Repeat::Cleared),
        (wrong, &[right, wrong], shared, Repeat::Unsteady),
        (wrong, &[right, right], shared_but_alone, Repeat::Unsteady),
        (TimedOut, &[right], own, Repeat::Cleared),
        (TimedOut, &[TimedOut], own, Repeat::Same),
    ] {
        assert_eq!(classify(failure, reruns, setting), expected, "{failure:?} {reruns:?}");
    }
}
