//! The length of a solve so far, once moves have cancelled between its steps.

use std::cell::OnceCell;

use alg_grammar::{Alg, Metric, Puzzle, Turn};
use alg_puzzles::{Effect, Tally};

use super::StepKind;
use crate::Item;
use crate::evaluate::with_sides;
use crate::item::Items;
use crate::rewrite::simplify_turns;

/// A step of more turns has no running total, and nor has any after it.
const MOST_TURNS: usize = 1000;

/// A count in each of [`Metric::ALL`].
#[derive(Clone, Copy, Default)]
struct Counts([u64; Metric::ALL.len()]);

impl Counts {
    /// The counts once some turns have given way to others.
    fn replacing(self, puzzle: Puzzle, old: &[Turn], new: &[Turn]) -> Counts {
        let [old, new] = [old, new].map(|turns| Tally::of_turns(puzzle, turns.iter().copied()));
        Counts(std::array::from_fn(|at| {
            let metric = Metric::ALL[at];
            (self.0[at] + new.count(metric)).saturating_sub(old.count(metric))
        }))
    }

    fn get(self, metric: Metric) -> u64 {
        Metric::ALL.iter().position(|&known| known == metric).map_or(0, |at| self.0[at])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Totals {
    before: Counts,
    apart: Counts,
    joined: Counts,
}

impl Totals {
    pub fn before(&self, metric: Metric) -> u64 {
        self.before.get(metric)
    }

    /// The moves on the scramble meet those on its inverse only once no more are to come between.
    pub fn after(&self, metric: Metric, sides_meet: bool) -> u64 {
        if sides_meet { self.joined } else { self.apart }.get(metric)
    }
}

/// The totals of a solve by the start of each line. They cost far more than reading it does, so
/// they are found only when asked for.
#[derive(Default)]
pub(super) struct RunningTotals(OnceCell<Vec<(u32, Totals)>>);

impl RunningTotals {
    /// `None` for the scramble, and once a line has been too long to write out.
    pub fn at(&self, line: &Item<'_>) -> Option<&Totals> {
        let all = self.0.get_or_init(|| {
            let unit = line.document.units_from(line.statement.span.start).next();
            add_up(unit.into_iter().flat_map(|unit| Items::new(line.document, unit)))
        });
        find(all, line)
    }
}

fn find<'a>(all: &'a [(u32, Totals)], line: &Item<'_>) -> Option<&'a Totals> {
    let index = all.binary_search_by_key(&line.statement.span.start, |&(start, _)| start).ok()?;
    Some(&all[index].1)
}

fn add_up<'a>(lines: impl Iterator<Item = Item<'a>>) -> Vec<(u32, Totals)> {
    let (mut all, mut ledger) = (Vec::new(), Some(Ledger::default()));
    for line in lines {
        let Some(step) = &line.step else { continue };
        let moves = step.before.as_ref().zip(line.sound_alg());
        let totals = moves.and_then(|(before, alg)| match step.kind {
            StepKind::Scramble => None,
            StepKind::Step => ledger.as_mut()?.step(&line, alg, before.switched),
            StepKind::Alternative => {
                find(&all, line.above.as_ref()?)?;
                ledger.as_ref()?.instead(&line, alg, before.switched)
            }
            StepKind::Solution => Ledger::default().step(&line, alg, false),
        });
        ledger.take_if(|_| step.kind == StepKind::Step && totals.is_none());
        all.extend(totals.map(|totals| (line.statement.span.start, totals)));
    }
    all
}

/// The turns so far, on the scramble and on its inverse, with nothing left to cancel.
#[derive(Default)]
struct Ledger {
    sides: [Vec<Turn>; 2],
    counts: Counts,
    /// The last step, which is kept apart because its alternatives start from before it.
    last: Option<Change>,
}

struct Change {
    /// For each side, how many turns stay, and what follows them.
    ends: [(usize, Vec<Turn>); 2],
    totals: Totals,
}

impl Ledger {
    fn step(&mut self, item: &Item<'_>, alg: &Alg, switched: bool) -> Option<Totals> {
        if let Some(Change { ends, totals }) = self.last.take() {
            for (side, (kept, end)) in self.sides.iter_mut().zip(ends) {
                side.truncate(kept);
                side.extend(end);
            }
            self.counts = totals.apart;
        }
        self.last = self.change(item, alg, switched);
        Some(self.last.as_ref()?.totals)
    }

    /// The totals with an alg in place of the last step.
    fn instead(&self, item: &Item<'_>, alg: &Alg, switched: bool) -> Option<Totals> {
        Some(self.change(item, alg, switched)?.totals)
    }

    fn change(&self, item: &Item<'_>, alg: &Alg, switched: bool) -> Option<Change> {
        item.tally().filter(|tally| tally.turn_count() <= MOST_TURNS as u64)?;
        let (puzzle, mut counts) = (item.puzzle(), self.counts);
        let mut ends = [(0, Vec::new()), (0, Vec::new())];
        for (on_inverse, (side, end)) in
            [false, true].into_iter().zip(self.sides.iter().zip(&mut ends))
        {
            let nodes = with_sides(alg, switched).filter(|node| node.1 == on_inverse);
            let nodes: Vec<_> = nodes.map(|(node, _)| (node, false)).collect();
            let turns = crate::expand::expand(&nodes, item.document.macros(), puzzle, MOST_TURNS)
                .turns()?;
            // A step reaches back only so far, which keeps a long solve linear.
            let kept = side.len().saturating_sub(4 * turns.len() + 32);
            *end = (kept, simplify_turns(puzzle, side[kept..].iter().copied().chain(turns)));
            counts = counts.replacing(puzzle, &side[kept..], &end.1);
        }
        let [(_, normal), (_, inverse)] = &ends;
        let joined = match inverse.is_empty() {
            true => counts,
            false => {
                let undone = inverse.iter().rev().map(|turn| turn.inverse());
                let met = simplify_turns(puzzle, normal.iter().copied().chain(undone));
                counts.replacing(puzzle, normal, &met).replacing(puzzle, inverse, &[])
            }
        };
        Some(Change { ends, totals: Totals { before: self.counts, apart: counts, joined } })
    }
}
