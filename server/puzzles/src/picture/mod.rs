//! Pictures of a state, as SVG and as text.

mod clock;
mod grid;
mod last_layer;
mod net;
mod row;
mod scheme;
mod square1;
mod stickers;
mod svg;
#[cfg(test)]
mod tests;

pub use grid::{Cell, Grid};
pub use last_layer::LastLayerView;
pub use row::Captioned;
pub use scheme::{Colour, Scheme};

use crate::State;
use crate::state::Repr;

/// A state in a colour scheme, ready to be drawn as SVG or as a [`Grid`] of text.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    state: &'a State,
    scheme: &'a Scheme,
    last_layer: Option<LastLayerView>,
}

impl<'a> Picture<'a> {
    /// The whole puzzle, laid out as on a scramble sheet.
    pub fn of(state: &'a State, scheme: &'a Scheme) -> Picture<'a> {
        Picture { state, scheme, last_layer: None }
    }

    /// The top layer of a cube up to 7x7 from above, as on an alg sheet. The case that an alg solves is
    /// the alg's inverse. However the cube is held, its top is given the scheme's top colour.
    pub fn last_layer(
        state: &'a State,
        scheme: &'a Scheme,
        view: LastLayerView,
    ) -> Option<Picture<'a>> {
        let fits = matches!(state.puzzle(), alg_grammar::Puzzle::Cube(..=7));
        fits.then_some(Picture { state, scheme, last_layer: Some(view) })
    }

    pub fn puzzle(&self) -> alg_grammar::Puzzle {
        self.state.puzzle()
    }

    /// At most 180 pixels high, on a transparent background, and without any text of the user's.
    pub fn svg(&self) -> String {
        self.image().svg()
    }

    fn image(&self) -> svg::Image {
        let Picture { state, scheme, .. } = *self;
        match (self.last_layer, &state.0) {
            (Some(view), _) => last_layer::Diagram::new(state, scheme, view).image(),
            (_, Repr::Clock(clock)) => clock::image(clock),
            (_, Repr::Square1(square1)) => square1::image(square1, scheme),
            _ => state
                .with_stickers(|model, at| stickers::image(model, at, scheme))
                .unwrap_or_default(),
        }
    }

    pub fn grid(&self) -> Grid {
        let Picture { state, scheme, .. } = *self;
        match (self.last_layer, &state.0) {
            (Some(view), _) => last_layer::Diagram::new(state, scheme, view).grid(),
            (_, Repr::Clock(clock)) => clock::grid(clock),
            (_, Repr::Square1(square1)) => square1::grid(square1, scheme),
            _ => state
                .with_stickers(|model, at| stickers::grid(model, at, scheme))
                .unwrap_or_default(),
        }
    }
}
