//! The state that carries from line to line after a scramble.

use std::rc::Rc;

use alg_grammar::{Alg, NodeKind};
use alg_puzzles::{Effect, State};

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
