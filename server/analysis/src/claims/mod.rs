//! Whether an alg does what its label, its heading, its stage or the entry above says.

mod attempt;
mod recognise;

pub use recognise::Recognised;
