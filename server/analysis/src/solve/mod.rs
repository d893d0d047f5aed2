//! The state that carries from line to line after a scramble.

#[cfg(test)]
mod tests;
mod totals;

use std::rc::Rc;

use alg_grammar::{Alg, Metric, NodeKind, Puzzle, Role};
use alg_puzzles::{Effect, State};

use self::totals::RunningTotals;
use crate::Item;
use crate::evaluate::{Evaluator, with_sides};

/// How far a solve has come.
#[derive(Clone)]
pub(crate) struct Progress {
    /// The scramble and the steps done on it.
    normal: State,
    /// The steps done on the inverse scramble.
    inverse: State,
    /// Whether a `NISS` has switched to the inverse scramble.
    pub switched: bool,
}

impl Progress {
    pub fn new(scramble: State) -> Progress {
        Progress { inverse: State::identity(scramble.puzzle()), normal: scramble, switched: false }
    }

    pub fn after(&self, step: &Alg, evaluator: Evaluator<'_>) -> Progress {
        let mut next = self.clone();
        if !self.switched && !step.uses_niss() {
            next.normal.then(&evaluator.alg(step));
            return next;
        }
        for (node, on_inverse) in with_sides(step, self.switched) {
            let side = if on_inverse { &mut next.inverse } else { &mut next.normal };
            side.then(&evaluator.node(node));
            next.switched ^= matches!(node.kind, NodeKind::NissSwitch);
        }
        next
    }

    /// The puzzle as the solver has it: moves on the inverse scramble are undone before it.
    pub fn state(&self) -> State {
        let mut state = self.inverse.inverse();
        state.then(&self.normal);
        state
    }
}

/// An entry's part in a solve.
#[derive(Clone)]
pub(crate) struct Step {
    pub kind: StepKind,
    /// `None` once a line has had no state.
    pub before: Option<Rc<Progress>>,
    pub after: Option<Rc<Progress>>,
    totals: Rc<RunningTotals>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StepKind {
    Scramble,
    Step,
    /// Another way to do the step above, which the solve does not go on from.
    Alternative,
    /// Starts from the scramble, and must solve it.
    Solution,
}

/// Follows a solve from line to line. Each part is `None` once a line that it needs has failed.
#[derive(Default)]
pub(crate) struct Solve {
    has_scramble: bool,
    scrambled: Option<Rc<Progress>>,
    progress: Option<Rc<Progress>>,
    totals: Rc<RunningTotals>,
}

impl Solve {
    pub fn step(&mut self, item: &Item<'_>, role: Role) -> Option<Step> {
        let is_solution = item.label.is_some_and(|label| names_solution(item.text(label)));
        let above = item.above.as_ref().and_then(|above| above.step.as_ref());
        let (kind, before) = match role {
            Role::Macro { .. } => return None,
            Role::Alternative { .. } => match above?.kind {
                StepKind::Solution => (StepKind::Solution, self.scrambled.clone()),
                _ => (StepKind::Alternative, above?.before.clone()),
            },
            _ if !self.has_scramble => {
                (StepKind::Scramble, Some(Rc::new(Progress::new(State::identity(item.puzzle())))))
            }
            _ if is_solution => (StepKind::Solution, self.scrambled.clone()),
            _ => (StepKind::Step, self.progress.clone()),
        };
        let moves = before.as_ref().zip(item.sound_alg());
        let after = moves.map(|(before, alg)| {
            Rc::new(item.evaluate(|evaluator| match kind {
                StepKind::Scramble => Progress::new(evaluator.alg(alg)),
                _ => before.after(alg, evaluator),
            }))
        });
        let usable = after
            .clone()
            .filter(|after| item.puzzle() != Puzzle::Square1 || !after.state().is_blocked());
        match kind {
            StepKind::Scramble => {
                (self.has_scramble, self.scrambled, self.progress) = (true, usable.clone(), usable)
            }
            StepKind::Step => self.progress = usable,
            StepKind::Alternative | StepKind::Solution => {}
        }
        Some(Step { kind, before, after, totals: self.totals.clone() })
    }
}

/// `Solution`, `Solution 2` or `Final solution`.
fn names_solution(label: &str) -> bool {
    let words = label.trim_end_matches(|c: char| c.is_ascii_digit() || matches!(c, ' ' | '#'));
    ["solution", "final solution"].iter().any(|name| words.eq_ignore_ascii_case(name))
}

/// What a line of a solve comes to, in one metric.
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

impl Item<'_> {
    /// `None` outside a solve, for its scramble, and for a line that has no state.
    pub fn step_counts(&self, metric: Metric) -> Option<StepCounts> {
        let is_solved = self.step.as_ref().and_then(|_| self.state().ok())?.is_solved();
        self.step_counts_if(metric, is_solved)
    }

    /// `sides_meet` lets the moves on the scramble cancel with those on its inverse.
    pub(crate) fn step_counts_if(&self, metric: Metric, sides_meet: bool) -> Option<StepCounts> {
        let step = self.step.as_ref().filter(|step| step.kind != StepKind::Scramble)?;
        let (is_solved, moves) = (self.state().ok()?.is_solved(), self.tally()?.count(metric));
        let totals = step.totals.at(self);
        let total = totals.map(|totals| totals.after(metric, sides_meet));
        let cancelled = totals
            .zip(total)
            .map_or(0, |(totals, total)| (totals.before(metric) + moves).saturating_sub(total));
        Some(StepCounts { moves, cancelled, total, is_solved })
    }
}
