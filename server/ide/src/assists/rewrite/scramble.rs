//! `U2+ UR1- y2 /3+` becomes the fourteen moves of a WCA Clock scramble that set the same dials.

use alg_grammar::{ClockTurn, Node, NodeKind, Turn};
use alg_puzzles::{CLOCK_FLIP, State, clock_scramble};
use alg_semantics::eval::StepKind;

use crate::edit::Written;
use crate::edit::nodes::alg_of;
use crate::edit::writer::Writer;

pub(super) fn nodes(writer: Writer<'_>, nodes: &[Node]) -> Written {
    let item = writer.item;
    let sequence = alg_of(nodes);
    let state: State = item.evaluator().alg(&sequence);
    let dials = state.dials().ok_or("only a Clock has a standard scramble for each state")?;
    let follows_moves = item.step.as_ref().is_some_and(|step| step.kind != StepKind::Scramble)
        || item.macro_name().is_some();
    if follows_moves && state.net_rotation().turns != [CLOCK_FLIP] {
        return Err("a scramble ends with the Clock flipped, which would change what these moves do after others".into());
    }
    let pins = nodes.iter().filter_map(|node| match node.kind {
        NodeKind::Turn(pin @ Turn::Clock(ClockTurn::LeaveUp(_))) => Some(pin),
        _ => None,
    });
    let turns: Vec<Turn> = clock_scramble(dials).into_iter().chain(pins).collect();
    writer.with_comments(writer.turns(&turns, "")?, sequence.span)
}

#[cfg(test)]
mod tests {
    use crate::Rewrite::Scramble;
    use crate::assists::rewrite::testing::{check, check_in, for_random_files};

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
