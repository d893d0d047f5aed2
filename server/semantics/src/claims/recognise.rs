//! The name and the diagram of the case that an entry solves.

use alg_grammar::{Puzzle, Stage};
use alg_puzzles::{Case, LastLayerView, NamedCase, State, solves_only_corners};

use super::attempt;
use crate::Item;

#[derive(Clone, Debug)]
pub struct Recognised {
    /// `OLL 27` or `T perm`, on the 3x3.
    pub name: Option<String>,
    pub nickname: Option<&'static str>,
    /// The case, and the way to draw it.
    pub state: State,
    pub view: LastLayerView,
}

/// The last-layer case of a cube that an entry solves, or under `@stage ... setups` makes.
pub fn recognise(item: &Item<'_>) -> Option<Recognised> {
    let Puzzle::Cube(_) = item.puzzle() else { return None };
    let attempt = attempt(item)?;
    // Every last-layer alg keeps at least Roux's blocks.
    let corners = attempt.case(Stage::Cmll)?;
    let whole = attempt.last_layer_case();
    let case = whole.unwrap_or(corners);
    if case.is_solved() {
        return None;
    }
    let view = match (item.scope.stage, case.stage) {
        (_, Stage::Cmll) => LastLayerView::Corners,
        (Some(stage), _) if solves_only_corners(stage) => LastLayerView::Corners,
        (_, Stage::Pll) => LastLayerView::Arrows,
        (Some(Stage::Zbll | Stage::Ll | Stage::ThreeStyle), _) => LastLayerView::Colours,
        _ => LastLayerView::Orientation,
    };
    let named = whole.and_then(Case::named);
    Some(Recognised {
        name: named.map(|named| named.to_string()),
        nickname: named.and_then(NamedCase::nickname),
        state: attempt.effects().find_map(|effect| effect.case_state(case.stage))?,
        view,
    })
}
