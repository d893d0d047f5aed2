//! The operations on sequences that both `State` and `Tally` implement.

use alg_grammar::{Cycle, Mirror, Puzzle, Turn};

/// A summary of a sequence, such as its state or its counts. Summaries combine directly, so
/// `(R U)1000000` is never written out.
///
/// Every turn, cycle or effect passed to a method must be for the same puzzle as `self`.
pub trait Effect: Clone {
    fn identity(puzzle: Puzzle) -> Self;

    fn turn(&mut self, turn: Turn) {
        self.turns(std::iter::once(turn));
    }

    /// Quicker than one [`Effect::turn`] after another.
    fn turns(&mut self, turns: impl Iterator<Item = Turn>);

    /// Appends a permutation cycle, such as Fridrich's `+(FD,RF)`.
    fn cycle(&mut self, cycle: &Cycle);

    /// Appends another sequence.
    fn then(&mut self, next: &Self);

    /// As [`Effect::then`], giving a new effect.
    #[must_use]
    fn followed_by(&self, next: &Self) -> Self {
        let mut both = self.clone();
        both.then(next);
        both
    }

    #[must_use]
    fn inverse(&self) -> Self;

    /// For cubes only.
    #[must_use]
    fn mirrored(&self, mirror: Mirror) -> Self;

    /// The sequence repeated `count` times.
    #[must_use]
    fn power(&self, count: u32) -> Self;

    fn of_turns(puzzle: Puzzle, turns: impl IntoIterator<Item = Turn>) -> Self {
        let mut effect = Self::identity(puzzle);
        effect.turns(turns.into_iter());
        effect
    }
}

pub(crate) fn power_by_squaring<E: Effect>(base: &E, puzzle: Puzzle, count: u32) -> E {
    let Some(top_bit) = count.checked_ilog2() else { return E::identity(puzzle) };
    let mut result = base.clone();
    for bit in (0..top_bit).rev() {
        result.then(&result.clone());
        if count >> bit & 1 == 1 {
            result.then(base);
        }
    }
    result
}
