//! A Square-1 as 24 slots of 30 degrees, and a record of where its slashes cut.

use alg_grammar::Square1Turn;

use super::permutation::{self, lcm};

/// The piece in each slot, clockwise from the front end of the cut. A corner fills two slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers {
    pub top: [&'static str; 12],
    pub bottom: [&'static str; 12],
    /// `square` or `kite`.
    pub equator: &'static str,
}

/// The piece that starts in each slot: the top layer, then the bottom.
pub const PIECES: [&str; 24] = [
    "UFL", "UFL", "UL", "UBL", "UBL", "UB", "UBR", "UBR", "UR", "UFR", "UFR", "UF", //
    "DF", "DFR", "DFR", "DR", "DBR", "DBR", "DB", "DBL", "DBL", "DL", "DFL", "DFL",
];

/// Turns are applied as if a corner could be cut in two, so any two states compose. `cut` shows
/// afterwards whether a real puzzle would have been blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square1 {
    /// The slot where the wedge that is now in each slot started.
    pub wedges: [u8; 24],
    pub kite: bool,
    /// One bit for each wedge that a slash has separated from the wedge before it.
    cut: u32,
}

pub fn is_second_half_of_corner(wedge: usize) -> bool {
    wedge > 0 && PIECES[wedge] == PIECES[wedge - 1]
}

impl Square1 {
    pub fn solved() -> Square1 {
        Square1 { wedges: std::array::from_fn(|slot| slot as u8), kite: false, cut: 0 }
    }

    pub fn turn(&mut self, turn: Square1Turn) {
        let (upper, lower) = self.wedges.split_at_mut(12);
        match turn {
            Square1Turn::Layers { top, bottom } => {
                upper.rotate_right(usize::from(top % 12));
                lower.rotate_right(usize::from(bottom % 12));
            }
            Square1Turn::Slash => {
                self.cut |= 1 << upper[0] | 1 << upper[6] | 1 << lower[0] | 1 << lower[6];
                upper[6..].swap_with_slice(&mut lower[..6]);
                self.kite = !self.kite;
            }
        }
    }

    pub fn then(&self, next: &Square1) -> Square1 {
        let newly_cut = (0..24).filter(|slot| next.cut >> slot & 1 == 1);
        Square1 {
            wedges: next.wedges.map(|slot| self.wedges[usize::from(slot)]),
            kite: self.kite != next.kite,
            cut: newly_cut.fold(self.cut, |cut, slot| cut | 1 << self.wedges[slot]),
        }
    }

    pub fn inverse(&self) -> Square1 {
        let mut inverse = Square1 { cut: 0, ..*self };
        for (slot, wedge) in (0..).zip(self.wedges) {
            inverse.wedges[usize::from(wedge)] = slot;
            inverse.cut |= (self.cut >> wedge & 1) << slot;
        }
        inverse
    }

    pub fn is_blocked(&self) -> bool {
        (0..24).any(|wedge| self.cut >> wedge & 1 == 1 && is_second_half_of_corner(wedge))
    }

    /// The order if corners could be cut.
    pub fn order_ignoring_blocks(&self) -> Option<u64> {
        let order = permutation::order(&self.wedges.map(u16::from), |wedge| wedge as u8)?;
        lcm(order, 1 + u64::from(self.kite))
    }

    pub fn layers(&self) -> Layers {
        let layer = |start| std::array::from_fn(|at| PIECES[usize::from(self.wedges[start + at])]);
        let equator = if self.kite { "kite" } else { "square" };
        Layers { top: layer(0), bottom: layer(12), equator }
    }
}
