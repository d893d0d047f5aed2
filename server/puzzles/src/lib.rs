//! Turns to states, counts, cycles and pictures.
//!
//! This crate is internal to algls. Its items may change in any version.
#![doc(hidden)]

mod cases;
mod clock_scramble;
mod effect;
mod geometry;
mod goal;
mod merge;
mod picture;
mod rotation;
mod state;
mod tally;
#[cfg(test)]
mod testing;
mod words;

pub use cases::{Case, Disturbed, Named, ThreeCycle, has_stage, solves_only_corners};
pub use clock_scramble::{CLOCK_FLIP, CLOCK_SCRAMBLE_ORDER, clock_scramble};
pub use effect::Effect;
pub use goal::{Attempt, Cases, Claim, Goal, Miss};
pub use merge::{Merging, is_still, merge, share_axis, simplify_turns, sum_of_turns};
pub use picture::{Captioned, Cell, Colour, Grid, LastLayer, Picture, Scheme, SchemeError};
pub use rotation::{Orientation, orientations, rotated};
pub use state::{Dials, Layers, State};
pub use tally::Tally;
pub use words::{Change, Changes, PieceChanges, Spin, describe, listed};
