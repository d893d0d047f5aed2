//! Hints at a Clock scramble whose moves are not in the order that the WCA prescribes.

use alg_grammar::{ClockRotation, ClockTurn, Code, Diagnostic, Entry, Puzzle, Turn};

use super::Sink;
use crate::Item;
use crate::expand::Action;
use crate::rewrite::{STANDARD_ORDER, standard_scramble};
use crate::solve::StepKind;

pub(super) fn check(item: &Item<'_>, entry: &Entry, sink: &mut Sink<'_>) {
    if item.puzzle() != Puzzle::Clock
        || !item.step.as_ref().is_some_and(|step| step.kind == StepKind::Scramble)
    {
        return;
    }
    // Moves of no hours may be left out, but the flip may not be passed over.
    let mut expected = STANDARD_ORDER.into_iter();
    let mut is_in_place = |action: &Action| match action {
        Action::Turn(Turn::Clock(ClockTurn::Wheel { pins, .. })) => {
            expected.by_ref().map_while(|pins| pins).any(|next| next == *pins)
        }
        Action::Turn(Turn::Clock(ClockTurn::Rotate(rotation))) => {
            *rotation == ClockRotation::Y2 && expected.any(|pins| pins.is_none())
        }
        _ => true,
    };
    let actions = item.expand(&entry.alg, STANDARD_ORDER.len() + 1).actions;
    let Some(&(_, span)) = actions.iter().find(|(action, _)| !is_in_place(action)) else { return };
    let message =
        "this is out of place in a WCA scramble, which goes UR DR DL UL U R D L ALL y2 U R D L ALL";
    let hint = Diagnostic::new(Code::ScrambleOrder, span, message);
    let title = "write the standard scramble for the same dials";
    sink.report(
        standard_scramble(item).into_iter().fold(hint, |hint, edit| hint.fix(title, [edit])),
    );
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::fixture::Fixture;

    #[test]
    fn marks_the_first_move_out_of_place() {
        expect![[r#"
            2:«U2+» hint[scramble-order] this is out of place in a WCA scramble, which goes UR DR DL UL U R D L ALL y2 U R D L ALL
              fix write the standard scramble for the same dials => @scramble UR0+ DR0+ DL0+ UL0+ U2+ R1+ D0+ L0+ ALL0+ y2 U0+ R0+ D3- L0+ ALL0+
        "#]]
            .assert_eq(&Fixture::new("@puzzle clock\n@scramble R1+ U2+ y2 D3-").diagnostics());
    }

    #[test]
    fn leaves_standard_scrambles_and_other_entries() {
        let text = "@puzzle clock\nR1+ U2+\n@scramble DR1+ L2- y2 R1+\nR1+ U2+\n\
            @scramble UR2- DR5- DL3- UL1+ U2+ R0+ D4+ L5- ALL5- y2 U4- R3- D1+ L3- ALL3+ UR DL";
        assert_eq!(Fixture::new(text).diagnostics(), "");
    }
}
