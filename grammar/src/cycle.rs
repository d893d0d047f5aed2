//! Permutation cycles, which move a cube's pieces without turning anything.

use crate::{Face, Mirror};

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

impl Cycle {
    pub fn inverse(mut self) -> Cycle {
        self.places.reverse();
        self.turned_back()
    }

    /// `None` if it names numbered pieces, whose numbers a mirror would shuffle.
    pub fn mirrored(mut self, mirror: Mirror) -> Option<Cycle> {
        let faces = self.places.iter_mut().flat_map(|place| &mut place.faces);
        faces.for_each(|face| *face = mirror.face(*face));
        self.places.iter().all(|place| place.number == 0).then(|| self.turned_back())
    }

    fn turned_back(self) -> Cycle {
        let is_edge = self.places.first().is_some_and(|place| place.faces.len() == 2);
        let is_half_turn = is_edge || self.twist == 2;
        Cycle { twist: if is_half_turn { self.twist } else { -self.twist }, ..self }
    }
}
