//! Many boards at once. The tests of each vector level are in `src/batch`.

mod common;

use common::baseline;
use common::numbers::{self, Dealer};
use teen_shark::batch::{best_scores, par_best_scores};

#[test]
fn both_give_the_baselines_answers_in_order() {
    let mut dealer = Dealer::new(1);
    let dealt: Vec<_> = (0..30_000).map(|_| dealer.uniform()).collect();
    let boards: Vec<_> = dealt.iter().map(numbers::board).collect();
    let answers: Vec<_> = dealt.iter().map(baseline::best_score).collect();
    for length in [0, 1, 1000, 30_000] {
        assert!(best_scores(&boards[..length]) == answers[..length]);
        assert!(par_best_scores(&boards[..length]) == answers[..length]);
    }
}

#[cfg(unix)]
#[test]
fn working_memory_is_bounded_even_for_the_largest_trees() {
    let boards = vec![common::known("largest game tree").board; 20_000];
    let used = allocation_counter::measure(|| {
        assert!(best_scores(&boards).iter().all(|&score| score == 132));
    });
    assert!(used.bytes_max < 4 * 20_000 + 256 * 1024, "{used:?}");
}
