//! An alg seen as an attempt to solve something.

use alg_grammar::{Alg, NodeKind, Stage, Turn};
use alg_puzzles::{Case, Effect, State};

/// The last layer is on top either as the alg starts, or after the rotations that it starts with.
#[derive(Clone)]
pub(super) struct Attempt {
    /// The effect that solves the case, so the inverse of a setup.
    pub effect: State,
    /// The same from each other way to hold the puzzle.
    regripped: Vec<State>,
}

impl Attempt {
    #[inline]
    pub fn new(effect: &State, rotations: &[Turn], is_setup: bool) -> Attempt {
        if is_setup {
            let (solution, rotation) = (effect.inverse(), effect.net_rotation());
            let upright = (!rotation.turns.is_empty()).then(|| product(&rotation.state, &solution));
            return Attempt { regripped: Vec::from_iter(upright), effect: solution };
        }
        let regripped = rotations.iter().scan(effect.clone(), |rest, rotation| {
            *rest = product(&State::of_turns(effect.puzzle(), [rotation.inverse()]), rest);
            Some(rest.clone())
        });
        Attempt { regripped: regripped.collect(), effect: effect.clone() }
    }

    pub fn effects(&self) -> impl Iterator<Item = &State> + Clone {
        std::iter::once(&self.effect).chain(&self.regripped)
    }

    /// `None` if it breaks the stage.
    #[inline]
    pub fn case(&self, stage: Stage) -> Option<Case> {
        self.effects().find_map(|effect| Case::solved_by(effect, stage))
    }

    /// Its PLL if the last layer stays oriented, else its OLL.
    #[inline]
    pub fn last_layer_case(&self) -> Option<Case> {
        let oll = self.case(Stage::Oll)?;
        if oll.is_solved() { self.case(Stage::Pll) } else { Some(oll) }
    }
}

/// The first few rotations that an alg starts with, also inside brackets that only group.
#[inline]
pub(super) fn leading_rotations(alg: &Alg) -> Vec<Turn> {
    const MOST: usize = 4;
    fn collect(alg: &Alg, rotations: &mut Vec<Turn>) -> bool {
        alg.operands().all(|node| match &node.kind {
            NodeKind::Turn(turn) if turn.is_rotation() && rotations.len() < MOST => {
                rotations.push(*turn);
                true
            }
            NodeKind::Group(group) => collect(&group.body, rotations),
            _ => false,
        })
    }
    let mut rotations = Vec::new();
    collect(alg, &mut rotations);
    rotations
}

pub(super) fn product(first: &State, second: &State) -> State {
    let mut product = first.clone();
    product.then(second);
    product
}
