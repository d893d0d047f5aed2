//! Hints at a Clock scramble whose moves are not in the order that the WCA prescribes.

use alg_grammar::{ClockRotation, ClockTurn, Code, Diagnostic, Entry, Puzzle, RewriteFix, Turn};
use alg_puzzles::CLOCK_SCRAMBLE_ORDER;

use super::Sink;
use crate::Item;
use crate::eval::{Action, StepKind};

pub(super) fn check(item: &Item<'_>, entry: &Entry, sink: &mut Sink<'_>) {
    if item.puzzle() != Puzzle::Clock || item.step_kind() != Some(StepKind::Scramble) {
        return;
    }
    // Moves such as `U0+` may be left out, but `y2` may not.
    let mut expected = CLOCK_SCRAMBLE_ORDER.into_iter();
    let mut is_in_place = |action: &Action| match action {
        Action::Turn(Turn::Clock(ClockTurn::Wheel { pins, .. })) => {
            expected.by_ref().map_while(|pins| pins).any(|next| next == *pins)
        }
        Action::Turn(Turn::Clock(ClockTurn::Rotate(rotation))) => {
            *rotation == ClockRotation::Y2 && expected.any(|pins| pins.is_none())
        }
        _ => true,
    };
    let actions = item.expand(&entry.alg, CLOCK_SCRAMBLE_ORDER.len() + 1).actions;
    let Some(&(_, span)) = actions.iter().find(|(action, _)| !is_in_place(action)) else { return };
    let message =
        "this is out of place in a WCA scramble, which goes UR DR DL UL U R D L ALL y2 U R D L ALL";
    let hint = Diagnostic::new(Code::ScrambleOrder, span, message);
    sink.report(hint.fix_by_rewrite(RewriteFix::StandardScramble));
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::fixture::Fixture;

    #[test]
    fn marks_the_first_move_out_of_place() {
        expect![[r#"
            2:«U2+» hint[scramble-order] this is out of place in a WCA scramble, which goes UR DR DL UL U R D L ALL y2 U R D L ALL
              fix by StandardScramble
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
