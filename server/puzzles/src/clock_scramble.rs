//! The WCA's scramble for a state of a Clock.

use alg_grammar::{ClockRotation, ClockTurn, Pins, Puzzle, Turn};

use crate::{Dials, Effect, State};

const CORNERS: [Pins; 4] = [Pins::UR, Pins::DR, Pins::DL, Pins::UL];
/// U, R, D and L: the pins on both sides of a corner and the one before it.
const SIDES: [Pins; 4] = [Pins(9), Pins(3), Pins(6), Pins(12)];
/// `y2`, which turns the Clock over.
pub const CLOCK_FLIP: Turn = Turn::Clock(ClockTurn::Rotate(ClockRotation::Y2));

/// The pins of each move of a WCA scramble. `None` is its `y2`.
pub const CLOCK_SCRAMBLE_ORDER: [Option<Pins>; 15] = {
    let ([ur, dr, dl, ul], [u, r, d, l], all) = (CORNERS, SIDES, Some(Pins::ALL));
    let [u, r, d, l] = [Some(u), Some(r), Some(d), Some(l)];
    [Some(ur), Some(dr), Some(dl), Some(ul), u, r, d, l, all, None, u, r, d, l, all]
};

/// The moves, in the standard order, that set these dials on a solved Clock.
pub fn clock_scramble(dials: Dials) -> Vec<Turn> {
    // The side that is turned last ends in front, and nothing else moves its centre and edges.
    let last = side_and_all(dials.front.map(i32::from), [0; 4]);
    let by_last = State::of_turns(Puzzle::Clock, last.iter().copied()).dials().unwrap_or_default();
    let first: [i32; 9] =
        std::array::from_fn(|dial| i32::from(dials.back[dial]) - i32::from(by_last.back[dial]));
    // A corner pin is the only setting that turns the centre but not the far corner or its edges.
    let corners = [[6, 3, 7], [0, 1, 3], [2, 1, 5], [8, 5, 7]]
        .map(|[far, edge, other]| first[4] + first[far] - first[edge] - first[other]);
    let singles = CORNERS.into_iter().zip(corners).map(|(pins, hours)| wheel(pins, hours));
    singles.chain(side_and_all(first, corners)).chain([CLOCK_FLIP]).chain(last).collect()
}

/// U, R, D, L and ALL, given the hours of the corner pins.
fn side_and_all(dials: [i32; 9], corners: [i32; 4]) -> Vec<Turn> {
    const FAR_EDGES: [usize; 4] = [7, 3, 1, 5];
    let sides: [i32; 4] = std::array::from_fn(|side| {
        dials[4] - dials[FAR_EDGES[side]] - corners[side] - corners[(side + 3) % 4]
    });
    let all = dials[4] - sides.iter().chain(&corners).sum::<i32>();
    SIDES
        .into_iter()
        .zip(sides)
        .chain([(Pins::ALL, all)])
        .map(|(pins, hours)| wheel(pins, hours))
        .collect()
}

fn wheel(pins: Pins, hours: i32) -> Turn {
    Turn::Clock(ClockTurn::Wheel { pins, hours: hours.rem_euclid(12) as u8 })
}
