//! Whether an alg does what its label, its heading, its stage or the entry above says.

mod attempt;
mod claim;
mod duplicates;
mod explain;
mod goal;
mod name;
mod recognise;
mod repair;
mod sections;
mod slips;
#[cfg(test)]
mod tests;

use alg_grammar::{Code, Diagnostic, Entry, Stage};
use alg_puzzles::{Case, State};

use self::attempt::Attempt;
use self::claim::{Claim, Source};
pub(crate) use self::duplicates::Marks;
use self::explain::{Explainer, unlike_above};
use self::goal::{Goal, is_listed};
pub use self::name::Name;
pub use self::recognise::Recognised;
pub use self::sections::Coverage;
pub(crate) use self::sections::Mark;
use crate::Item;
use crate::solve::StepKind;

#[derive(Default)]
pub(crate) struct Verdict {
    pub warning: Option<Diagnostic>,
    /// Whether a word that could be a move has turned out to be the name of a case.
    pub settles_label: bool,
    /// What the entry adds to its section.
    pub mark: Option<Mark>,
}

pub(crate) fn check(item: &Item<'_>, entry: &Entry) -> Verdict {
    if item.step.is_some() {
        let differs = state_to_reach(item).zip(item.state().ok());
        let differs = differs.is_some_and(|(wanted, state)| state.rotation_to(&wanted).is_none());
        let message = || "this alternative does not reach the state of the line above".into();
        let warning = differs.then(|| unlike_above(item, entry, message()));
        return Verdict { warning, ..Verdict::default() };
    }
    let goal = Goal::of(item);
    let short = short_label(item, goal.as_ref());
    let set = match item.scope.heading {
        Some(Name::Set(set)) => Some(set),
        _ => None,
    };
    let is_asked = goal.is_some() || short.is_some() || set.is_some();
    let Some(attempt) = is_asked.then(|| item.attempt()).flatten() else {
        return Verdict::default();
    };
    let source = goal.as_ref().and_then(|goal| Some(goal.claim.as_ref()?.1));
    let mut settles_label = matches!(source, Some(Source::Label(_)));
    if let Some(miss) = goal.as_ref().and_then(|goal| goal.miss(&attempt)) {
        let warning = Some(Explainer { item, entry, attempt: &attempt }.warning(miss));
        return Verdict { warning, settles_label, mark: None };
    }
    let borne_out = short.and_then(|cases| {
        attempt.last_layer_case().filter(|case| case.named().is_some_and(|n| cases.contains(n)))
    });
    settles_label |= borne_out.is_some();
    let meant = goal.as_ref().and_then(|goal| meant_case(goal, &attempt));
    let (case, must_be_new) = match meant {
        Some((case, must_be_new)) => (Some(case), must_be_new),
        None => (set.and_then(|set| attempt.case(set)).or(borne_out), false),
    };
    let span = entry.alg.span;
    let mark = case.filter(|case| !case.is_solved() && is_listed(item)).map(|case| Mark::Case {
        case,
        span,
        must_be_new: must_be_new && !item.allows(Code::DuplicateCase, span.start),
    });
    Verdict { warning: None, settles_label, mark }
}

/// What a label such as `F` could name where no stage says that it does.
fn short_label(item: &Item<'_>, goal: Option<&Goal>) -> Option<name::Cases> {
    let is_claimed = goal.is_some_and(|goal| matches!(goal.claim, Some((_, Source::Label(_)))));
    match Name::read(item.text(item.case_label().filter(|_| !is_claimed)?))? {
        (Name::Short { cases, .. }, _) => Some(cases),
        _ => None,
    }
}

/// The case that the entry is listed for, and whether another entry for it would be a duplicate.
fn meant_case(goal: &Goal, attempt: &Attempt) -> Option<(Case, bool)> {
    match (goal.set(), &goal.claim) {
        (Some(set), Some((Claim::OneOf(_, stage), Source::Heading))) if set == *stage => {
            Some((attempt.case(set)?, false))
        }
        (Some(set), _) => Some((attempt.case(set)?, true)),
        (None, Some((Claim::Corners(..), Source::Label(_)))) => {
            Some((attempt.case(Stage::Oll)?, false))
        }
        _ => None,
    }
}

/// For an alternative in a solve, the state after the line above.
fn state_to_reach(item: &Item<'_>) -> Option<State> {
    item.step.as_ref().filter(|step| step.kind == StepKind::Alternative)?;
    item.above.as_ref().filter(|above| above.sound_alg().is_some())?.state().ok()
}
