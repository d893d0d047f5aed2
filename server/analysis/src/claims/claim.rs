//! What a name comes to on the puzzle and under the stage in force.

use alg_grammar::{Face, Puzzle, Span, Stage, piece_faces};
use alg_puzzles::{Case, Named, State, ThreeCycle, solves_only_corners};

use super::attempt::Attempt;
use super::name::{Cases, Name, may_change_case};
use crate::{Item, Scope};

/// A longer one is prose, and each of its alternatives would have to read it again.
const LONGEST_LABEL: usize = 200;

#[derive(Clone)]
pub(super) enum Claim {
    /// Cases of one stage, OLL or PLL.
    OneOf(Cases, Stage),
    /// Any case of the stage whose corners are twisted as in this OLL.
    Corners(Named, Stage),
    Cycle(ThreeCycle, State),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// With the words that name the case.
    Label(Span),
    LabelAbove,
    Heading,
}

impl Claim {
    pub fn holds(&self, attempt: &Attempt) -> bool {
        match self {
            Claim::OneOf(cases, stage) => attempt
                .case(*stage)
                .and_then(Case::named)
                .is_some_and(|named| cases.contains(named)),
            Claim::Corners(shape, stage) => {
                attempt.case(*stage).and_then(Case::corner_shape) == Some(*shape)
            }
            Claim::Cycle(_, cycle) => {
                attempt.effects().any(|effect| effect.rotation_to(cycle).is_some())
            }
        }
    }

    pub fn of_label(item: &Item<'_>) -> Option<(Claim, Source)> {
        let (label, scope) = (item.case_label()?, &*item.scope);
        let text = item.text(label);
        if let Some(cycle) = three_cycle(text, scope) {
            return Some((Claim::Cycle(cycle, cycle.effect()), Source::Label(label)));
        }
        let (name, len) = Name::read(text)?;
        let words = Span { start: label.start, end: label.start + len as u32 };
        Some((Claim::of_name(name, scope, Stage::Cll)?, Source::Label(words)))
    }

    pub fn of_heading(item: &Item<'_>) -> Option<(Claim, Source)> {
        let name = item.scope.heading?;
        if item
            .label
            .is_some_and(|label| label.len() > LONGEST_LABEL || may_change_case(item.text(label)))
        {
            return None;
        }
        // A list of CMLL has the same headings as one of COLL.
        Some((Claim::of_name(name, &item.scope, Stage::Cmll)?, Source::Heading))
    }

    /// `assumed` is what the alg for a shape must keep if no stage is declared.
    pub fn of_name(name: Name, scope: &Scope, assumed: Stage) -> Option<Claim> {
        let Puzzle::Cube(size) = scope.puzzle() else { return None };
        let sorts_by_corners = |stage| {
            solves_only_corners(stage) || stage == Stage::Zbll || stage == Stage::Oll && size == 2
        };
        let one_of = |cases: Cases, stage: Stage| {
            let cases: Cases = cases.iter().filter(|named| named.stage() == stage).collect();
            (size == 3 && cases != Cases::default()).then_some(Claim::OneOf(cases, stage))
        };
        match (name, scope.stage) {
            // Where only corners count, `Y perm` is any alg that swaps two across.
            (Name::Full(_), Some(stage)) if solves_only_corners(stage) => None,
            (Name::Full(cases), _) => one_of(cases, cases.iter().next()?.stage()),
            (Name::Shape(shape), Some(Stage::Oll)) if size == 3 => {
                one_of(Cases::from_iter([shape]), Stage::Oll)
            }
            (Name::Shape(shape), None | Some(Stage::Ll)) if size == 3 => {
                Some(Claim::Corners(shape, assumed))
            }
            // In ZBLL `T`, `U` and `H` are also PLLs.
            (Name::Short { cases, .. }, Some(Stage::Zbll))
                if cases.iter().any(|named| named.stage() == Stage::Pll) =>
            {
                None
            }
            (Name::Shape(shape) | Name::Short { shape: Some(shape), .. }, Some(stage))
                if sorts_by_corners(stage) =>
            {
                Some(Claim::Corners(shape, stage))
            }
            (Name::Short { cases, .. }, Some(stage)) => one_of(cases, stage),
            _ => None,
        }
    }
}

impl Item<'_> {
    /// Its label, unless that is a list number, which only counts lines.
    pub(super) fn case_label(&self) -> Option<Span> {
        let label = self.label.filter(|label| label.len() <= LONGEST_LABEL)?;
        let own = self.entry()?.label.as_ref();
        let after = own.map(|own| self.text(Span { start: label.end, end: own.span.end }));
        (!after.is_some_and(|after| after.starts_with(['.', ')']))).then_some(label)
    }
}

fn three_cycle(label: &str, scope: &Scope) -> Option<ThreeCycle> {
    if let (&[first, second], Some(buffer)) = (label.as_bytes(), scope.lettering_buffer()) {
        return ThreeCycle::lettered(scope.puzzle(), buffer, [first, second]);
    }
    let mut words = label.split([' ', '-', '>', '→', ',']).filter(|word| !word.is_empty());
    let mut place = || -> Option<Vec<Face>> { piece_faces(words.next()?) };
    let (a, b, c) = (place()?, place()?, place()?);
    ThreeCycle::named(scope.puzzle(), [&a, &b, &c]).filter(|_| words.next().is_none())
}
