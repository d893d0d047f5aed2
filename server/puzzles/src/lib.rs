//! Turns to states, counts, cycles and pictures.
//!
//! This crate is internal to algls. Its items may change in any version.
#![doc(hidden)]

mod effect;
mod geometry;
mod rotation;
mod state;
mod tally;
#[cfg(test)]
mod testing;

pub use effect::Effect;
pub use rotation::{Orientation, orientations, rotated};
pub use state::{Dials, Layers, State};
pub use tally::Tally;
