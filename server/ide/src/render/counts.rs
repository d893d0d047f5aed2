//! Move counts in words.

use alg_grammar::{Metric, Puzzle};
use alg_puzzles::Tally;

/// Goes between the facts on one line.
pub(crate) const DOT: &str = " · ";

/// A count that has overflowed is shown as a lower bound.
pub(crate) fn number(count: u64) -> String {
    if count == u64::MAX { "over 10¹⁹".into() } else { count.to_string() }
}

/// `14 htm`, `1 slice`.
pub(crate) fn count(tally: &Tally, metric: Metric) -> String {
    let (count, name) = (tally.count(metric), metric.name());
    let unit = if count == 1 { name.trim_end_matches('s') } else { name };
    format!("{} {unit}", number(count))
}

/// The count in every metric of the puzzle.
pub(crate) fn all_counts(tally: &Tally, puzzle: Puzzle) -> String {
    let counts: Vec<_> = Metric::of(puzzle).iter().map(|&metric| count(tally, metric)).collect();
    counts.join(DOT)
}
