//! The cases under a heading: how many of a set are there, and which are missing.

use alg_grammar::{Span, Stage};
use alg_puzzles::{Case, Claim, NamedCase, solves_only_corners};
use rustc_hash::FxHashSet;

use crate::claims::{claim_of_name, shape_name};
use crate::diagnostics::checked_blocks;
use crate::document::cache::SectionMark;
use crate::{CaseName, Document};

/// How much of a set of cases a section has algs for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    /// `PLL`, `COLL` and so on.
    pub set: String,
    pub found: usize,
    pub total: usize,
    /// `Ja perm`, or in sets whose cases have no names `Sune (2)`.
    pub missing: Vec<String>,
}

/// The coverage of the heading at an offset, with its subsections. If those hold several sets, it is
/// of the set with most cases. `None` for a heading that names a single case.
pub fn coverage(document: &Document, offset: u32) -> Option<Coverage> {
    let blocks = checked_blocks(document, offset);
    let mut marks =
        blocks.flat_map(|(block, summary)| summary.marks.at(block.start)).skip_while(|mark| {
            let (SectionMark::Heading { span, .. } | SectionMark::Case { span, .. }) = mark;
            span.end < offset
        });
    let SectionMark::Heading { level, span } = marks.next()? else { return None };
    if span.start > offset {
        return None;
    }
    let (mut found, mut sets) = (FxHashSet::default(), Vec::<(Case, Span, usize)>::new());
    for mark in marks {
        match mark {
            SectionMark::Heading { level: other, .. } if other <= level => break,
            SectionMark::Case { case, span, .. } if found.insert(case) => {
                let kind = |case: Case| (case.puzzle, case.stage);
                match sets.iter_mut().find(|set| kind(set.0) == kind(case)) {
                    Some(set) => set.2 += 1,
                    None => sets.push((case, span, 1)),
                }
            }
            _ => {}
        }
    }
    sets.retain(|(case, ..)| Case::all(case.puzzle, case.stage).is_some());
    let &(Case { puzzle, stage, .. }, first, _) = sets.iter().rev().max_by_key(|set| set.2)?;
    let mut all: Vec<Case> = Case::all(puzzle, stage)?.collect();
    let name = document.item_at(offset)?.scope.heading;
    match name.and_then(|name| claim_of_name(name, &document.scope_at(first.start), stage)) {
        Some(Claim::OneOf(cases, _)) if matches!(name, Some(CaseName::Full(_))) => {
            all.retain(|case| case.named().is_some_and(|named| cases.contains(named)))
        }
        Some(Claim::Corners(shape, _)) if stage != Stage::Oll => {
            all.retain(|case| case.corner_shape() == Some(shape))
        }
        Some(_) => return None,
        None => {}
    }
    let total = Some(all.len()).filter(|&total| total > 1)?;
    all.retain(|case| !found.contains(case));
    let set = stage.name().to_uppercase();
    Some(Coverage { set, found: total - all.len(), total, missing: names(&all, stage) })
}

fn names(cases: &[Case], stage: Stage) -> Vec<String> {
    if !solves_only_corners(stage) && stage != Stage::Zbll {
        let named = NamedCase::all().filter(|named| cases.contains(&named.case()));
        return named.map(|named| named.to_string()).collect();
    }
    let mut shapes: Vec<_> = cases.iter().map(|case| case.corner_shape()).collect();
    shapes.sort_unstable();
    let group = |same: &[Option<NamedCase>]| {
        format!("{} ({})", same[0].map_or("Corners oriented", shape_name), same.len())
    };
    shapes.chunk_by(PartialEq::eq).map(group).collect()
}
