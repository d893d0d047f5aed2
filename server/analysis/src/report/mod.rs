//! The diagnostics of a whole file: those of its units, and those that need all of it in view.

mod declarations;
mod guess;
mod names;
#[cfg(test)]
mod tests;

use alg_grammar::{Code, Diagnostic, Severity, Span};
use rustc_hash::FxHashSet;

pub(crate) use self::names::Spellings;
use crate::Document;
use crate::checks::{Finding, Finish, Kept};
use crate::document::BlockRef;

pub struct Report {
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// How many more there are.
    pub omitted: usize,
}

/// A finding with the offset of its unit.
#[derive(Clone, Copy)]
struct Placed<'a> {
    unit_start: u32,
    finding: &'a Finding,
}

impl Placed<'_> {
    fn span(self) -> Span {
        self.finding.diagnostic.span.moved(0, self.unit_start)
    }

    fn diagnostic(self) -> Diagnostic {
        self.finding.diagnostic.clone().moved(0, self.unit_start)
    }
}

impl Document {
    /// Every diagnostic of the file.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.report(usize::MAX).diagnostics
    }

    /// At most `limit` diagnostics: errors first, then warnings, then hints.
    pub fn report(&self, limit: usize) -> Report {
        self.report_in(None, limit)
    }

    /// The diagnostics that touch a span, however many the rest of the file has.
    pub fn diagnostics_at(&self, span: Span, limit: usize) -> Vec<Diagnostic> {
        self.report_in(Some(span), limit).diagnostics
    }

    /// Checks what is not yet checked, unless `should_stop` says so first; says if it finished.
    pub fn check(&self, should_stop: impl Fn() -> bool) -> bool {
        self.checked_blocks().all(|_| !should_stop())
    }

    pub(crate) fn checked_blocks(&self) -> impl Iterator<Item = BlockRef<'_>> {
        self.checked_blocks_from(0)
    }

    /// Checks each block as it is reached, up to the one that passes a limit.
    pub(crate) fn checked_blocks_from(&self, offset: u32) -> impl Iterator<Item = BlockRef<'_>> {
        let mut kept = Kept::default();
        self.blocks_from(offset).take_while(move |block| {
            let has_room = kept.has_room();
            if has_room {
                kept.add(block.summary(self).kept);
            }
            has_room
        })
    }

    pub fn has_errors(&self) -> bool {
        self.report(1).diagnostics.iter().any(Diagnostic::is_error)
    }

    /// `omitted` is right only for the whole file.
    fn report_in(&self, span: Option<Span>, limit: usize) -> Report {
        let is_wanted = |found: Span| span.is_none_or(|span| found.touches(span));
        let mut placed = self.findings();
        let explanations = guess::explain(self, &placed);
        placed.retain(|placed| {
            is_wanted(placed.span())
                && !explanations.replace(
                    &placed.finding.diagnostic,
                    placed.unit_start,
                    placed.finding.finish == Finish::Unreadable,
                )
        });
        let (mut kept, mut hint_count) = (Kept::default(), 0);
        for block in self.checked_blocks() {
            kept.add(block.summary(self).kept);
            hint_count += block.summary(self).hints;
        }
        let passed_limit = self.why_unread().or_else(|| kept.passed_limit());
        let mut errors =
            Vec::from_iter(passed_limit.map(|why| Diagnostic::new(Code::Limit, Span::at(0), why)));
        errors.extend(declarations::problems(self));
        errors.extend(explanations.diagnostics.iter().cloned());
        errors.retain(|diagnostic| is_wanted(diagnostic.span));
        let duplicate_count = self.duplicate_count();
        let mut total = errors.len() + placed.len() + hint_count + duplicate_count;

        let of_units = |severity| {
            let alike =
                placed.iter().filter(move |placed| placed.finding.diagnostic.severity == severity);
            alike.map(|placed| self.finish(*placed))
        };
        let searched = |count| if count > 0 { span.unwrap_or(self.span()) } else { Span::at(0) };
        let hints = self.hints(searched(hint_count)).filter(|hint| {
            let is_replaced = explanations.replace(hint, hint.span.start, false);
            total -= usize::from(is_replaced);
            is_wanted(hint.span) && !is_replaced
        });
        let mut diagnostics: Vec<_> = (errors.into_iter().chain(of_units(Severity::Error)))
            .chain(of_units(Severity::Warning))
            .chain(hints)
            .chain(self.duplicates(searched(duplicate_count)))
            .take(limit)
            .collect();
        diagnostics.sort_by_key(|diagnostic| (diagnostic.span.start, diagnostic.severity));
        Report { omitted: total - diagnostics.len(), diagnostics }
    }

    /// The hints of the blocks that a span touches.
    fn hints(&self, span: Span) -> impl Iterator<Item = Diagnostic> {
        let blocks = (self.checked_blocks())
            .skip_while(move |block| block.end() < span.start)
            .take_while(move |block| block.start <= span.end);
        let units =
            blocks.filter(|block| block.summary(self).hints > 0).flat_map(|block| block.units());
        units.flat_map(|unit| {
            unit.hints(self).iter().map(move |hint| hint.clone().moved(0, unit.start))
        })
    }

    /// The errors and warnings of all units, less those that repeat an earlier one.
    fn findings(&self) -> Vec<Placed<'_>> {
        let (mut cycles, mut macros) = (FxHashSet::default(), FxHashSet::default());
        let blocks = self.checked_blocks().filter(|block| block.summary(self).kept.findings > 0);
        let all = blocks.flat_map(|block| block.units()).flat_map(|unit| {
            unit.checked(self)
                .findings()
                .iter()
                .map(move |finding| Placed { unit_start: unit.start, finding })
        });
        all.filter(|placed| match &placed.finding.finish {
            Finish::Cycle { id, .. } => cycles.insert(*id),
            Finish::InMacro { name, once: true, .. } => macros.insert(name),
            _ => true,
        })
        .collect()
    }

    fn finish(&self, placed: Placed<'_>) -> Diagnostic {
        let mut diagnostic = placed.diagnostic();
        match &placed.finding.finish {
            Finish::Unreadable => names::suggest(self, &mut diagnostic, placed.unit_start),
            Finish::Cycle { id, puzzle } => names::trace_cycle(self, &mut diagnostic, *id, *puzzle),
            Finish::InMacro { name, error, .. } => {
                let inside = self
                    .macros()
                    .get(name)
                    .map(|found| self.related_in(found, error.span, &error.message));
                diagnostic.related.extend(inside);
            }
            Finish::Nothing => {}
        }
        diagnostic
    }
}
