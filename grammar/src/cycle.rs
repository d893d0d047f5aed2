//! Permutation cycles, which move a cube's pieces without turning anything.

use crate::Face;

/// The piece in each place goes to the next, and the last to the first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cycle {
    /// Distinct places of one kind; corners are all spelt the same way round.
    pub places: Vec<Place>,
    /// Clockwise steps that the piece turns on its way from the last place to the first.
    pub twist: i8,
}

/// A corner (three faces), an edge (two) or a centre (one), by the faces that it touches.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub faces: Vec<Face>,
    /// Which of several edges or centres, on a big cube. The middle one is 0.
    pub number: u16,
}
