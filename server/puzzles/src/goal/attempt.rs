//! The effect of an alg, from each way of holding the puzzle that the alg suggests.

use alg_grammar::{Stage, Turn};

use crate::{Case, Effect, State};

/// An alg to be judged against a goal. Its last layer may be on top as it starts, or only after
/// its leading rotations: both `x R U ...` and `z2 R U ...` can be PLLs.
#[derive(Clone)]
pub struct Attempt {
    /// The effect that solves the case, so the inverse of a setup.
    pub effect: State,
    /// The same effect, starting after each leading rotation.
    after_rotations: Vec<State>,
}

impl Attempt {
    /// `rotations` are those that the alg starts with. A setup makes its case instead of solving it.
    #[inline]
    pub fn new(effect: &State, rotations: &[Turn], is_setup: bool) -> Attempt {
        if is_setup {
            let (solution, rotation) = (effect.inverse(), effect.net_rotation());
            let upright =
                (!rotation.turns.is_empty()).then(|| rotation.state.followed_by(&solution));
            return Attempt { after_rotations: Vec::from_iter(upright), effect: solution };
        }
        let after_rotations = rotations.iter().scan(effect.clone(), |rest, rotation| {
            *rest = State::of_turns(effect.puzzle(), [rotation.inverse()]).followed_by(rest);
            Some(rest.clone())
        });
        Attempt { after_rotations: after_rotations.collect(), effect: effect.clone() }
    }

    pub fn effects(&self) -> impl Iterator<Item = &State> + Clone {
        std::iter::once(&self.effect).chain(&self.after_rotations)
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
