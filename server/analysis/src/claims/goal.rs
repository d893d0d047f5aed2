//! All that an entry must do, in a form that can also judge other algs in its place.

use std::sync::LazyLock;

use alg_grammar::{Puzzle, Role, Square1Turn, Stage, Turn};
use alg_puzzles::{Case, Effect, State, has_stage};

use super::attempt::{Attempt, product};
use super::claim::{Claim, Source};
use crate::Item;

pub(super) struct Goal {
    pub stage: Option<Stage>,
    pub claim: Option<(Claim, Source)>,
    above: Option<Above>,
}

/// What an alternative must share with the entry above.
enum Above {
    Case(Case),
    Effect(Attempt),
}

pub(super) enum Miss<'a> {
    Stage(Stage),
    Claim(&'a Claim, Source),
    /// With the case of the entry above, if it solves one.
    Above(Option<Case>),
}

impl Goal {
    /// `None` if nothing is asked of the entry. The lines of a solve are judged by their states.
    #[inline]
    pub fn of(item: &Item<'_>) -> Option<Goal> {
        let scope = &item.scope;
        let is_free = scope.stage.is_none() && scope.heading.is_none() && item.label.is_none();
        if is_free && item.above.is_none() || item.step.is_some() {
            return None;
        }
        let is_listed = is_listed(item.above.as_deref().unwrap_or(item));
        let stage = scope.stage.filter(|&stage| is_listed && has_stage(item.puzzle(), stage));
        let inherited = || match item.above.as_deref() {
            Some(above) => (Claim::of_label(above).map(|(claim, _)| (claim, Source::LabelAbove)))
                .or_else(|| Claim::of_heading(above).filter(|_| is_listed)),
            None => Claim::of_heading(item).filter(|_| is_listed),
        };
        let mut goal = Goal { stage, claim: Claim::of_label(item).or_else(inherited), above: None };
        goal.above = item.above.as_deref().and_then(|above| goal.shared_with(above));
        (goal.stage.is_some() || goal.claim.is_some() || goal.above.is_some()).then_some(goal)
    }

    /// An entry that misses its own goal has its warning, and is no measure for its alternatives.
    fn shared_with(&self, above: &Item<'_>) -> Option<Above> {
        let attempt = above.attempt()?;
        if Goal::of(above).is_some_and(|goal| goal.miss(&attempt).is_some()) {
            return None;
        }
        if let Some(stage) = self.set() {
            return attempt.case(stage).map(Above::Case);
        }
        let case = {
            let others = [Stage::Cmll, Stage::F2l].into_iter().filter_map(|it| attempt.case(it));
            attempt.last_layer_case().into_iter().chain(others).find(|case| !case.is_solved())
        };
        Some(match (case, &self.claim) {
            (_, Some((Claim::Corners(..), _))) => return None,
            (Some(case), None) => Above::Case(case),
            _ => Above::Effect(attempt),
        })
    }

    /// The stage in whose terms two algs are the same case, if the entry tells.
    pub fn set(&self) -> Option<Stage> {
        match (self.stage, &self.claim) {
            (None | Some(Stage::Ll), Some((Claim::OneOf(_, stage), _))) => Some(*stage),
            (None, Some((Claim::Cycle(..), _))) => Some(Stage::ThreeStyle),
            (stage, _) => stage,
        }
    }

    /// The first thing that is wrong with an attempt.
    pub fn miss(&self, attempt: &Attempt) -> Option<Miss<'_>> {
        let stage = || self.stage.filter(|&stage| attempt.case(stage).is_none()).map(Miss::Stage);
        let claim = || {
            let (claim, source) = self.claim.as_ref()?;
            (!claim.holds(attempt)).then_some(Miss::Claim(claim, *source))
        };
        let above = || match self.above.as_ref()? {
            Above::Case(case) => {
                (attempt.case(case.stage) != Some(*case)).then_some(Miss::Above(Some(*case)))
            }
            Above::Effect(above) => {
                let is_alike = |ours| above.effects().any(|theirs| do_the_same(ours, theirs));
                (!attempt.effects().any(is_alike)).then_some(Miss::Above(None))
            }
        };
        match self.claim {
            Some((Claim::Cycle(..), _)) => claim().or_else(stage),
            _ => stage().or_else(claim),
        }
        .or_else(above)
    }
}

/// Whether it is an alg of the list, rather than a trigger or an identity beside it.
pub(super) fn is_listed(item: &Item<'_>) -> bool {
    item.entry().is_some_and(|entry| entry.role == Role::Plain && entry.equals.is_empty())
}

/// But for a final rotation, or on a Square-1 for quarter turns of its layers before and after.
fn do_the_same(ours: &State, theirs: &State) -> bool {
    if ours.puzzle() != Puzzle::Square1 {
        return ours.rotation_to(theirs).is_some() || product(&theirs.inverse(), ours).is_solved();
    }
    static ADJUSTMENTS: LazyLock<[State; 16]> = LazyLock::new(|| {
        std::array::from_fn(|quarters| {
            let [top, bottom] = [quarters / 4, quarters % 4].map(|quarters| quarters as u8 * 3);
            State::of_turns(Puzzle::Square1, [Turn::Square1(Square1Turn::Layers { top, bottom })])
        })
    });
    let undone = ours.inverse();
    ADJUSTMENTS.iter().any(|before| {
        let after = product(&product(&undone, before), theirs);
        ADJUSTMENTS.iter().any(|adjustment| adjustment.looks_like(&after))
    })
}
