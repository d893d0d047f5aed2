//! The state that carries from line to line after a scramble.

use std::cell::OnceCell;
use std::rc::Rc;

use alg_grammar::{Alg, NodeKind, Puzzle, Role};
use alg_puzzles::{Effect, State};

use super::{Evaluator, Totals, with_sides};

/// How far a solve has come.
#[derive(Clone)]
pub struct Progress {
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
pub struct Step {
    pub kind: StepKind,
    /// `None` once a line has had no state.
    pub before: Option<Rc<Progress>>,
    pub after: Option<Rc<Progress>>,
    /// Shared by the whole solve.
    pub(crate) totals: Rc<RunningTotals>,
}

/// The totals of a solve, by the offset of each line. They are slow to find, so they are found only
/// when asked for.
type RunningTotals = OnceCell<Vec<(u32, Totals)>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StepKind {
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

/// An entry in a solve.
pub(crate) struct SolveLine<'a> {
    pub role: Role,
    pub label: Option<&'a str>,
    /// `None` if it has an error.
    pub alg: Option<&'a Alg>,
    /// For an alternative, the step that it is an alternative to.
    pub above: Option<&'a Step>,
}

impl Solve {
    /// `None` for a line that is no part of the solve, such as a macro.
    pub fn step(&mut self, line: SolveLine<'_>, evaluator: Evaluator<'_>) -> Option<Step> {
        let SolveLine { role, label, alg, above } = line;
        let (kind, before) = match role {
            Role::Macro { .. } => return None,
            Role::Alternative { .. } => match above?.kind {
                StepKind::Solution => (StepKind::Solution, self.scrambled.clone()),
                _ => (StepKind::Alternative, above?.before.clone()),
            },
            _ if !self.has_scramble => (
                StepKind::Scramble,
                Some(Rc::new(Progress::new(State::identity(evaluator.puzzle)))),
            ),
            _ if label.is_some_and(names_solution) => (StepKind::Solution, self.scrambled.clone()),
            _ => (StepKind::Step, self.progress.clone()),
        };
        let moves = before.as_ref().zip(alg);
        let after = moves.map(|(before, alg)| {
            Rc::new(match kind {
                StepKind::Scramble => Progress::new(evaluator.alg(alg)),
                _ => before.after(alg, evaluator),
            })
        });
        let usable = after
            .clone()
            .filter(|after| evaluator.puzzle != Puzzle::Square1 || !after.state().is_blocked());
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
