//! Turns to states, counts, cycles and pictures.
//!
//! This crate is internal to algls. Its items may change in any version.
#![doc(hidden)]

mod cases;
mod effect;
mod geometry;
mod picture;
mod rotation;
mod state;
mod tally;
#[cfg(test)]
mod testing;
mod words;

pub use cases::{Case, Disturbed, Named, ThreeCycle, has_stage, solves_only_corners};
pub use effect::Effect;
pub use picture::{Captioned, Cell, Colour, Grid, LastLayer, Picture, Scheme, SchemeError};
pub use rotation::{Orientation, orientations, rotated};
pub use state::{Dials, Layers, State};
pub use tally::Tally;
pub use words::{Change, Changes, PieceChanges, Spin, describe, listed};
