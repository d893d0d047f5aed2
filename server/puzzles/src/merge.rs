//! Cancels and merges a plain sequence of turns.

use alg_grammar::{ClockRotation, ClockTurn, Dialect, Puzzle, Square1Turn, Turn, Twist};

use crate::{Effect, State};

/// How far back a turn looks among those that it commutes with, which keeps the time linear.
const LOOK_BACK: usize = 24;

/// The turns as a WCA writer would shorten them. The state is the same, and no count grows.
pub fn simplify_turns(puzzle: Puzzle, turns: impl IntoIterator<Item = Turn>) -> Vec<Turn> {
    let merged = merge(turns.into_iter().enumerate(), Dialect::wca(puzzle), Merging::AnyLayers);
    merged.into_iter().map(|(_, turn)| turn).collect()
}

/// Which turns may be merged into one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Merging {
    /// Only turns of the same layers, or neighbours at one pin setting: `R R`, but not `R M'`.
    SameLayers,
    AnyLayers,
}

/// Cancels and merges numbered turns, making only turns that are one move in `dialect`.
/// A merged turn keeps the number of its first part.
pub fn merge(
    turns: impl Iterator<Item = (usize, Turn)>,
    dialect: &Dialect,
    merging: Merging,
) -> Vec<(usize, Turn)> {
    // Turns of the same layers merge first, so that `R M' R` is `R2 M'` and not `r R`.
    let kept = Merger { dialect, merging: Merging::SameLayers }.all(turns);
    match merging {
        Merging::SameLayers => kept,
        Merging::AnyLayers => Merger { dialect, merging }.all(kept.into_iter()),
    }
}

/// Whether two neighbours can change places, or be written as one.
#[inline]
pub fn share_axis(a: Turn, b: Turn) -> bool {
    use {ClockRotation::*, ClockTurn::*, Square1Turn::*};
    match (a, b) {
        (Turn::Twist(a), Turn::Twist(b)) => a.axis() == b.axis(),
        (Turn::Clock(Wheel { .. }), Turn::Clock(Wheel { .. }))
        | (Turn::Square1(Layers { .. }), Turn::Square1(Layers { .. }))
        | (Turn::Square1(Slash), Turn::Square1(Slash)) => true,
        (Turn::Clock(Rotate(Z | Z2 | ZPrime)), Turn::Clock(Rotate(Z | Z2 | ZPrime))) => true,
        (Turn::Clock(Rotate(a)), Turn::Clock(Rotate(b))) => a == b,
        _ => false,
    }
}

/// Whether a turn does nothing, such as `R4`, `U0+` or `(0,0)`.
pub fn is_still(turn: Turn) -> bool {
    match turn {
        Turn::Twist(twist) => twist.is_still(),
        Turn::Clock(ClockTurn::Wheel { hours, .. }) => hours == 0,
        other => other == Turn::Square1(Square1Turn::Layers { top: 0, bottom: 0 }),
    }
}

/// Two turns as one, or as `Some(None)` if they undo each other. `None` if no turn does both.
pub fn sum_of_turns(a: Turn, b: Turn) -> Option<Option<Turn>> {
    use {ClockTurn::*, Square1Turn::*};
    let sum = match (a, b) {
        _ if !share_axis(a, b) => return None,
        _ if a == b.inverse() => return Some(None),
        (Turn::Twist(a), Turn::Twist(b)) => Turn::Twist(a.merged(b)?),
        (Turn::Clock(Wheel { pins, hours }), Turn::Clock(Wheel { pins: same, hours: more })) => {
            (pins == same).then_some(Turn::Clock(Wheel { pins, hours: (hours + more) % 12 }))?
        }
        (Turn::Square1(Layers { top, bottom }), Turn::Square1(Layers { top: t, bottom: b })) => {
            Turn::Square1(Layers { top: (top + t) % 12, bottom: (bottom + b) % 12 })
        }
        _ => *State::of_turns(Puzzle::Clock, [a, b]).net_rotation().turns.first()?,
    };
    Some(Some(sum))
}

struct Merger<'a> {
    dialect: &'a Dialect,
    merging: Merging,
}

impl Merger<'_> {
    fn all(&self, turns: impl Iterator<Item = (usize, Turn)>) -> Vec<(usize, Turn)> {
        let mut kept = Vec::new();
        for (number, turn) in turns.filter(|&(_, turn)| !is_still(turn)) {
            kept.push((number, turn));
            self.merge_last(&mut kept);
        }
        kept
    }

    /// Merges the last turn into those before it on its axis.
    fn merge_last(&self, kept: &mut Vec<(usize, Turn)>) {
        let mut moving = kept.len() - 1;
        let (_, last) = kept[moving];
        let reach = match (last, self.merging) {
            (Turn::Clock(_), Merging::SameLayers) => 2,
            _ => LOOK_BACK,
        };
        let on_axis = kept.iter().rev().take(reach).take_while(|(_, turn)| share_axis(*turn, last));
        let start = kept.len() - on_axis.count().max(1);
        while let Some((other, merged)) = (start..kept.len())
            .rev()
            .filter(|&other| other != moving)
            .find_map(|other| Some((other, self.merged(kept[other].1, kept[moving].1)?)))
        {
            kept.remove(other.max(moving));
            moving = other.min(moving);
            match merged {
                Some(turn) => kept[moving].1 = turn,
                None => {
                    kept.remove(moving);
                    break;
                }
            }
        }
        self.collapse(kept, start);
    }

    /// Three or more twists may add up to one move though no two do, as `R++` four times does.
    fn collapse(&self, kept: &mut Vec<(usize, Turn)>, start: usize) {
        let [(number, Turn::Twist(first)), rest @ ..] = &kept[start..] else { return };
        let total = rest.iter().try_fold(*first, |total, (_, turn)| match turn {
            Turn::Twist(twist) if self.may_merge(*first, *twist) => total.merged(*twist),
            _ => None,
        });
        let Some(total) = total.filter(|_| rest.len() > 1) else { return };
        if total.is_still() || self.is_one_move(total, *first) {
            let only = (!total.is_still()).then_some((*number, Turn::Twist(total)));
            kept.splice(start.., only);
        }
    }

    fn merged(&self, a: Turn, b: Turn) -> Option<Option<Turn>> {
        match (a, b, sum_of_turns(a, b)?) {
            (Turn::Twist(a), Turn::Twist(b), Some(Turn::Twist(sum)))
                if !self.may_merge(a, b) || !self.is_one_move(sum, a) =>
            {
                None
            }
            (.., sum) => Some(sum),
        }
    }

    fn may_merge(&self, a: Twist, b: Twist) -> bool {
        self.merging == Merging::AnyLayers || a.turning_layers() == b.turning_layers()
    }

    fn is_one_move(&self, sum: Twist, part: Twist) -> bool {
        // Spelling a scatter of layers on a big cube is a search, and nobody wants the result.
        const FEW_LAYERS: u8 = 5;
        let is_plausible = sum.layers() <= FEW_LAYERS
            || sum.turning_layers() == part.turning_layers()
            || is_block(sum);
        let words = || self.dialect.moves()?.spell(Turn::Twist(sum));
        is_plausible && words().is_some_and(|words| words.len() == 1)
    }
}

/// Whether neighbouring layers turn as one, and no others turn.
fn is_block(twist: Twist) -> bool {
    let mut steps = twist.steps(false).skip_while(|&steps| steps == 0);
    let first = steps.next();
    steps.skip_while(|&steps| Some(steps) == first).all(|steps| steps == 0)
}

#[cfg(test)]
mod tests {
    use alg_grammar::{NodeKind, Reader};

    use super::*;

    #[track_caller]
    fn check(puzzle: &str, before: &str, after: &str) {
        let dialect = Dialect::wca(Puzzle::from_name(puzzle).unwrap());
        let turns = Reader::new(dialect).alg(before).0.into_items().into_iter().map(|node| {
            match node.kind {
                NodeKind::Turn(turn) => turn,
                other => panic!("{other:?} is no turn"),
            }
        });
        assert_eq!(dialect.spell(&simplify_turns(dialect.puzzle(), turns)).unwrap(), after);
    }

    #[test]
    fn knows_the_order_of_each_turn() {
        check("3x3", "R R R", "R'");
        check("megaminx", "R R R", "R2'");
        check("megaminx", "R++ R++ R++ R++", "R--");
        check("pyraminx", "R R u u u", "R'");
        check("skewb", "R R x x", "R' x2");
    }

    #[test]
    fn cancels_across_an_axis_and_in_depth() {
        check("3x3", "F R L U U' R' L2 F", "F L' F");
        check("3x3", "R U F F' U' R'", "");
    }

    #[test]
    fn merges_layers_only_into_one_move() {
        check("3x3", "R M' U r R' U R L U R L' U R M' L'", "r U M' U R L U R L' U x");
        check("3x3", "R M' R", "R2 M'");
        check("7x7", "Rw 3R U R 3R", "3Rw U R 3R");
    }

    #[test]
    fn adds_up_clock_wheels_and_square1_pairs() {
        check("clock", "UR5+ U1+ UR3+ D0+ y2 UR1+ z z y2 y2", "UR4- U1+ y2 UR1+ z2");
        check("square1", "(1,0) / (3,0) (-3,0) / (2,-1) /", "(3, -1) /");
    }
}
