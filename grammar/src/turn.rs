//! One turn of any puzzle.

use crate::{Mirror, Puzzle, Twist};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    Twist(Twist),
    Clock(ClockTurn),
    Square1(Square1Turn),
}

/// The pins that are up, as the viewer sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pins(pub u8);

impl Pins {
    pub const NONE: Pins = Pins(0);
    pub const UR: Pins = Pins(1);
    pub const DR: Pins = Pins(2);
    pub const DL: Pins = Pins(4);
    pub const UL: Pins = Pins(8);
    pub const ALL: Pins = Pins(15);

    pub fn contains(self, pins: Pins) -> bool {
        self.0 & pins.0 == pins.0
    }

    fn mirrored(self, mirror: Mirror) -> Option<Pins> {
        match mirror {
            Mirror::LeftRight => Some(Pins(self.0.reverse_bits() >> 4)),
            Mirror::UpDown => Some(Pins((self.0 & 0b0101) << 1 | (self.0 & 0b1010) >> 1)),
            Mirror::FrontBack | Mirror::Centre => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClockTurn {
    /// Set the pins, then turn a wheel beside a raised pin (any wheel if none is up) clockwise
    /// by `hours`, in `0..12`.
    Wheel {
        pins: Pins,
        hours: u8,
    },
    Rotate(ClockRotation),
    /// A pin left up at the very end of a scramble. No dial moves.
    LeaveUp(Pins),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClockRotation {
    X2,
    Y2,
    Z,
    Z2,
    ZPrime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Square1Turn {
    /// Clockwise twelfths of a turn of each layer, in `0..12`.
    Layers {
        top: u8,
        bottom: u8,
    },
    Slash,
}

/// Twelfths of a turn the short way round, from -5 to 6.
pub fn signed_twelfths(twelfths: u8) -> i32 {
    i32::from(twelfths) - if twelfths > 6 { 12 } else { 0 }
}

fn opposite_way(twelfths: u8) -> u8 {
    (12 - twelfths) % 12
}

impl ClockTurn {
    fn inverse(self) -> ClockTurn {
        use ClockRotation::{Z, ZPrime};
        match self {
            ClockTurn::Wheel { pins, hours } => {
                ClockTurn::Wheel { pins, hours: opposite_way(hours) }
            }
            ClockTurn::Rotate(Z) => ClockTurn::Rotate(ZPrime),
            ClockTurn::Rotate(ZPrime) => ClockTurn::Rotate(Z),
            other => other,
        }
    }

    fn mirrored(self, mirror: Mirror) -> Option<ClockTurn> {
        Some(match self.inverse() {
            ClockTurn::Wheel { pins, hours } => {
                ClockTurn::Wheel { pins: pins.mirrored(mirror)?, hours }
            }
            ClockTurn::LeaveUp(pins) => ClockTurn::LeaveUp(pins.mirrored(mirror)?),
            rotation => rotation,
        })
    }
}

impl Turn {
    pub fn inverse(self) -> Turn {
        match self {
            Turn::Twist(twist) => Turn::Twist(twist.inverse()),
            Turn::Clock(turn) => Turn::Clock(turn.inverse()),
            Turn::Square1(Square1Turn::Layers { top, bottom }) => {
                let (top, bottom) = (opposite_way(top), opposite_way(bottom));
                Turn::Square1(Square1Turn::Layers { top, bottom })
            }
            Turn::Square1(Square1Turn::Slash) => self,
        }
    }

    /// `None` where the puzzle has no such mirror, or no single turn is the image.
    pub fn mirrored(self, puzzle: Puzzle, mirror: Mirror) -> Option<Turn> {
        match self {
            Turn::Twist(twist) => twist.mirrored(puzzle, mirror).map(Turn::Twist),
            Turn::Clock(turn) => turn.mirrored(mirror).map(Turn::Clock),
            // The slash is slanted, so a Square-1 is symmetric only from top to bottom.
            Turn::Square1(_) if mirror != Mirror::UpDown => None,
            Turn::Square1(Square1Turn::Layers { top, bottom }) => {
                Some(Turn::Square1(Square1Turn::Layers { top: bottom, bottom: top }).inverse())
            }
            Turn::Square1(Square1Turn::Slash) => Some(self),
        }
    }

    /// Whether the whole puzzle turns as one.
    pub fn is_rotation(self) -> bool {
        match self {
            Turn::Twist(twist) => twist.is_rotation(),
            other => matches!(other, Turn::Clock(ClockTurn::Rotate(_))),
        }
    }
}
