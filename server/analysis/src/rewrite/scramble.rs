//! `U2+ UR1- y2 /3+` becomes the fourteen moves of a WCA Clock scramble that set the same dials.

use alg_grammar::{ClockRotation, ClockTurn, Edit, Node, NodeKind, Pins, Puzzle, Role, Turn};
use alg_puzzles::{Dials, Effect, State};

use super::select::span_of;
use super::whole_file::MacroPlan;
use super::writer::Writer;
use super::{Rewrite, Written, rewrite_item};
use crate::Item;
use crate::solve::StepKind;

const CORNERS: [Pins; 4] = [Pins::UR, Pins::DR, Pins::DL, Pins::UL];
/// U, R, D and L: the pins on both sides of a corner and the one before it.
const SIDES: [Pins; 4] = [Pins(9), Pins(3), Pins(6), Pins(12)];
const FLIP: Turn = Turn::Clock(ClockTurn::Rotate(ClockRotation::Y2));

/// The pins of each move of a WCA scramble. `None` is its `y2`.
pub(crate) const STANDARD_ORDER: [Option<Pins>; 15] = {
    let ([ur, dr, dl, ul], [u, r, d, l], all) = (CORNERS, SIDES, Some(Pins::ALL));
    let [u, r, d, l] = [Some(u), Some(r), Some(d), Some(l)];
    [Some(ur), Some(dr), Some(dl), Some(ul), u, r, d, l, all, None, u, r, d, l, all]
};

/// The edit that writes an entry as the standard scramble.
pub(crate) fn standard_scramble(item: &Item<'_>) -> Option<Edit> {
    rewrite_item(
        item,
        item.statement.span,
        Rewrite::Scramble,
        &MacroPlan::default(),
        &Default::default(),
    )
    .ok()?
}

pub(super) fn nodes(writer: Writer<'_>, nodes: &[Node]) -> Written {
    let item = writer.item;
    let sequence = alg_grammar::Alg { span: span_of(nodes), items: nodes.to_vec() };
    let state: State = item.evaluate(|evaluator| evaluator.alg(&sequence));
    let dials = state.dials().ok_or("only a Clock has a standard scramble for each state")?;
    let follows_moves = item.step.as_ref().is_some_and(|step| step.kind != StepKind::Scramble)
        || matches!(item.entry().map(|entry| entry.role), Some(Role::Macro { .. }));
    if follows_moves && state.net_rotation().turns != [FLIP] {
        return Err("a scramble ends with the Clock flipped, which would change what these moves do after others".into());
    }
    let pins = nodes.iter().filter_map(|node| match node.kind {
        NodeKind::Turn(pin @ Turn::Clock(ClockTurn::LeaveUp(_))) => Some(pin),
        _ => None,
    });
    let turns: Vec<Turn> = scramble(dials).into_iter().chain(pins).collect();
    writer.with_comments(writer.turns(&turns, "")?, sequence.span)
}

/// The side that is turned last ends in front, and nothing else moves its centre and edges.
fn scramble(dials: Dials) -> Vec<Turn> {
    let last = side_and_all(dials.front.map(i32::from), [0; 4]);
    let by_last = State::of_turns(Puzzle::Clock, last.iter().copied()).dials().unwrap_or_default();
    let first: [i32; 9] =
        std::array::from_fn(|dial| i32::from(dials.back[dial]) - i32::from(by_last.back[dial]));
    // A corner pin is the only setting that turns the centre but not the far corner or its edges.
    let corners = [[6, 3, 7], [0, 1, 3], [2, 1, 5], [8, 5, 7]]
        .map(|[far, edge, other]| first[4] + first[far] - first[edge] - first[other]);
    let singles = CORNERS.into_iter().zip(corners).map(|(pins, hours)| wheel(pins, hours));
    singles.chain(side_and_all(first, corners)).chain([FLIP]).chain(last).collect()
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

#[cfg(test)]
mod tests {
    use crate::Rewrite::Scramble;
    use crate::rewrite::testing::{check, check_in, for_random_files};

    #[test]
    fn writes_the_fourteen_moves_in_order() {
        let scramble = "UR2- DR5- DL3- UL1+ U2+ R1+ D4+ L5- ALL5- y2 U4- R3- D1+ L3- ALL3+";
        let shuffled = "ALL5- L5- UR2- DR5- DL3- UL1+ U2+ R1+ D4+ y2 ALL3+ U4- R3- D1+ L3-";
        check_in("@puzzle clock", Scramble, shuffled, scramble);
        let zeros = "UR0+ DR0+ DL0+ UL0+ U0+ R0+ D0+ L0+ ALL0+ y2 U1+ R0+ D0+ L0+ ALL0+ UR";
        check_in("@puzzle clock", Scramble, "U1+ UR", zeros);
    }

    #[test]
    fn is_only_for_a_clock_from_solved() {
        check(Scramble, "R U", "refused: only a Clock has a standard scramble for each state");
        let refusal = "refused: a scramble ends with the Clock flipped, which would change what these moves do after others";
        check_in("@puzzle clock\n@scramble U1+", Scramble, "U1-", refusal);
    }

    #[test]
    fn sets_the_same_dials() {
        for_random_files(Scramble, |before, after| after.dials() == before.dials());
    }
}
