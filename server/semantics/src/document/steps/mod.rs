//! The move counts of the steps of a solve.

#[cfg(test)]
mod tests;

use alg_grammar::{Metric, Turn};

use super::Item;
use crate::eval::{RunningTotal, StepKind, Totals};

/// A step of more turns has no running total, and nor has any after it.
const MOST_TURNS: usize = 1000;

/// The counts of one line of a solve, in one metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepCounts {
    /// As written.
    pub moves: u64,
    /// How many fewer than `moves` it adds to the total.
    pub cancelled: u64,
    /// From the scramble to the end of this line, after cancellation.
    pub total: Option<u64>,
    pub is_solved: bool,
}

impl StepCounts {
    /// `None` outside a solve, for its scramble, and for a line that has no state.
    pub fn of(item: &Item<'_>, metric: Metric) -> Option<StepCounts> {
        let is_solved = item.step.as_ref().and_then(|_| item.state().ok())?.is_solved();
        StepCounts::assuming(item, metric, is_solved)
    }

    /// `sides_meet` lets the moves on the scramble cancel with those on its inverse.
    pub(crate) fn assuming(
        item: &Item<'_>,
        metric: Metric,
        sides_meet: bool,
    ) -> Option<StepCounts> {
        let step = item.step.as_ref().filter(|step| step.kind != StepKind::Scramble)?;
        let (is_solved, moves) = (item.state().ok()?.is_solved(), item.tally()?.count(metric));
        let totals = find(step.totals.get_or_init(|| add_up(item)), item);
        let total = totals.map(|totals| totals.after(metric, sides_meet));
        let cancelled = totals
            .zip(total)
            .map_or(0, |(totals, total)| (totals.before(metric) + moves).saturating_sub(total));
        Some(StepCounts { moves, cancelled, total, is_solved })
    }
}

fn find<'a>(all: &'a [(u32, Totals)], line: &Item<'_>) -> Option<&'a Totals> {
    let index = all.binary_search_by_key(&line.statement.span.start, |&(start, _)| start).ok()?;
    Some(&all[index].1)
}

/// The totals of each line of the solve that an item is in.
fn add_up(item: &Item<'_>) -> Vec<(u32, Totals)> {
    let (mut all, mut running) = (Vec::new(), Some(RunningTotal::default()));
    for line in item.document.items_in(item.unit) {
        let Some(step) = &line.step else { continue };
        let puzzle = line.puzzle();
        let totals = sides(&line).and_then(|sides| match step.kind {
            StepKind::Scramble => None,
            StepKind::Step => Some(running.as_mut()?.step(puzzle, sides)),
            StepKind::Alternative => {
                find(&all, line.above.as_ref()?)?;
                Some(running.as_ref()?.alternative(puzzle, sides))
            }
            StepKind::Solution => Some(RunningTotal::default().step(puzzle, sides)),
        });
        running.take_if(|_| step.kind == StepKind::Step && totals.is_none());
        all.extend(totals.map(|totals| (line.statement.span.start, totals)));
    }
    all
}

/// A line's turns on the scramble, and those on its inverse.
fn sides(line: &Item<'_>) -> Option<[Vec<Turn>; 2]> {
    line.tally().filter(|tally| tally.turn_count() <= MOST_TURNS as u64)?;
    Some([line.turns_on_side(false, MOST_TURNS)?, line.turns_on_side(true, MOST_TURNS)?])
}
