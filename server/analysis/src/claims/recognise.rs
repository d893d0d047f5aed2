//! The name and the diagram of the case that an entry solves.

use alg_grammar::{Puzzle, Stage};
use alg_puzzles::{Case, LastLayer, Named, State, solves_only_corners};

use super::attempt::{Attempt, leading_rotations};
use crate::Item;

#[derive(Clone, Debug)]
pub struct Recognised {
    /// `OLL 27` or `T perm`, on the 3x3.
    pub name: Option<String>,
    pub nickname: Option<&'static str>,
    /// The case, and the way to draw it.
    pub state: State,
    pub view: LastLayer,
}

impl Item<'_> {
    /// The last-layer case of a cube that it solves, or under `@stage ... setups` makes.
    pub fn case(&self) -> Option<Recognised> {
        let Puzzle::Cube(_) = self.puzzle() else { return None };
        let attempt = self.attempt()?;
        // Every last-layer alg keeps at least Roux's blocks.
        let corners = attempt.case(Stage::Cmll)?;
        let whole = attempt.last_layer_case();
        let case = whole.unwrap_or(corners);
        if case.is_solved() {
            return None;
        }
        let view = match (self.scope.stage, case.stage) {
            (_, Stage::Cmll) => LastLayer::Corners,
            (Some(stage), _) if solves_only_corners(stage) => LastLayer::Corners,
            (_, Stage::Pll) => LastLayer::Arrows,
            (Some(Stage::Zbll | Stage::Ll | Stage::ThreeStyle), _) => LastLayer::Colours,
            _ => LastLayer::Orientation,
        };
        let named = whole.and_then(Case::named);
        Some(Recognised {
            name: named.map(|named| named.to_string()),
            nickname: named.and_then(Named::nickname),
            state: attempt.effects().find_map(|effect| effect.case_state(case.stage))?,
            view,
        })
    }

    #[inline]
    pub(super) fn attempt(&self) -> Option<Attempt> {
        let (effect, alg) = (self.effect()?, &self.entry()?.alg);
        Some(Attempt::new(
            effect,
            &leading_rotations(alg),
            self.scope.setups && self.step.is_none(),
        ))
    }
}
