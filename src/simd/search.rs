//! The search over waiting bites. No branch in it depends on the board, but the loop's own.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::history::History;
use super::pair::{Options, School, WaitingBite, bite, move_fish, options};
use crate::model::{Board, FishId};
use crate::rules::shark_moves;
use crate::solution::Solution;

/// The most that the shark can choose from.
const CHOICES: usize = 3;

/// `None` if more than `STACK` bites could have to wait.
#[inline(always)]
pub(super) fn best_game<S: Simd, const STACK: usize>(simd: S, board: &Board) -> Option<Solution> {
    let start = WaitingBite { school: School::new(simd, board), history: History::EMPTY };
    let mut stack = Stack { bites: [start; STACK], len: 0 };
    let mut best = Best::new(start.school);
    for (nearness, first) in (1..=3).rev().zip(shark_moves(board)) {
        let history = History::EMPTY.after(first.fish.id, nearness);
        best.consider(history, &start.school, true);
        stack.bites[stack.len % STACK].history = history;
        stack.len += usize::from(!first.faces_wall());
    }

    while stack.len > 0 {
        // A bite that is alone plays in both halves, and the second is ignored.
        let is_pair = stack.len > 1;
        let top = stack.len - 1;
        stack.len = stack.len.saturating_sub(2);
        if stack.len + 2 * CHOICES > STACK {
            return None;
        }
        let pair = [&stack.bites[top % STACK], &stack.bites[stack.len % STACK]];
        let histories = pair.map(|waiting| waiting.history);
        let [one, mut other] = options(simd, &move_fish(simd, &bite(simd, pair)));
        other.going_on = select_unpredictable(is_pair, other.going_on, 0);

        stack.push(histories[0], &one);
        stack.push(histories[1], &other);
        best.consider_biggest(histories[0], &one);
        best.consider_biggest(histories[1], &other);
    }
    Some(best.solution())
}

struct Stack<const STACK: usize> {
    bites: [WaitingBite; STACK],
    len: usize,
}

impl<const STACK: usize> Stack<STACK> {
    /// Adds the bites after which the game may go on. It writes three, and counts the real ones.
    #[inline(always)]
    fn push(&mut self, history: History, options: &Options) {
        let mut left = options.going_on;
        for slot in self.len..self.len + CHOICES {
            let id = FishId::at(left.trailing_zeros() as usize);
            left &= left.wrapping_sub(1);
            let history = history.after(id, options.nearness[id.index()]);
            self.bites[slot % STACK] = WaitingBite { school: options.school, history };
        }
        self.len += options.going_on.count_ones() as usize;
    }
}

/// The best game so far.
struct Best {
    history: History,
    /// The position before its last bite is the second. A worse game's is written to the first.
    schools: [School; 2],
}

impl Best {
    #[inline(always)]
    const fn new(start: School) -> Self {
        Self { history: History::EMPTY, schools: [start; 2] }
    }

    /// Of the games that end with one of these bites, only that of the biggest fish can be best.
    #[inline(always)]
    fn consider_biggest(&mut self, history: History, options: &Options) {
        let biggest = FishId::at((options.ahead | 1).ilog2() as usize);
        let history = history.after(biggest, options.nearness[biggest.index()]);
        self.consider(history, &options.school, options.ahead != 0);
    }

    #[inline(always)]
    fn consider(&mut self, history: History, school: &School, is_legal: bool) {
        let is_better = is_legal && history.rank > self.history.rank;
        self.history = select_unpredictable(is_better, history, self.history);
        self.schools[usize::from(is_better)] = *school;
    }

    #[inline(always)]
    fn solution(&self) -> Solution {
        let mut game = Solution::EMPTY;
        for id in self.history.fish() {
            game.push(self.schools[1].bite_of(id));
        }
        game
    }
}
