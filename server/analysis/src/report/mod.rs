//! The diagnostics of a whole file: those of its units, and those that need all of it in view.

mod declarations;
mod guess;
mod names;
#[cfg(test)]
mod tests;

use alg_grammar::{Code, Diagnostic, Severity, Span, limits};
use rustc_hash::FxHashSet;

pub(crate) use self::names::Spellings;
use crate::Document;
use crate::checks::{Finding, Finish};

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
        self.report_where(limit, |_| true)
    }

    /// The diagnostics that touch a span, however many the rest of the file has.
    pub fn diagnostics_at(&self, span: Span, limit: usize) -> Vec<Diagnostic> {
        self.report_where(limit, |found| found.touches(span)).diagnostics
    }

    /// Checks what is not yet checked, unless `should_stop` says so first; says if it finished.
    pub fn check(&self, should_stop: impl Fn() -> bool) -> bool {
        self.blocks().all(|block| {
            block.summary(self);
            !should_stop()
        })
    }

    pub fn has_errors(&self) -> bool {
        self.report(1).diagnostics.iter().any(Diagnostic::is_error)
    }

    fn report_where(&self, limit: usize, is_wanted: impl Fn(Span) -> bool) -> Report {
        let mut placed = self.findings();
        let mut finished = guess::explain(self, &mut placed);
        finished.extend(declarations::problems(self));
        if self.span().len() > limits::FILE_BYTES {
            let message = format!("a file can be at most {} MiB long", limits::FILE_BYTES >> 20);
            finished.push(Diagnostic::new(Code::Limit, Span::at(0), message));
        }
        let mut duplicates = self.duplicates();
        duplicates.retain(|duplicate| is_wanted(duplicate.span));
        placed.retain(|placed| is_wanted(placed.span()));
        finished.retain(|diagnostic| is_wanted(diagnostic.span));

        let mut diagnostics = Vec::new();
        for severity in [Severity::Error, Severity::Warning, Severity::Hint] {
            let ready =
                finished.iter().filter(|diagnostic| diagnostic.severity == severity).cloned();
            let of_units =
                placed.iter().filter(|placed| placed.finding.diagnostic.severity == severity);
            let room = limit - diagnostics.len();
            diagnostics.extend(ready.chain(of_units.map(|placed| self.finish(*placed))).take(room));
        }
        let room = limit - diagnostics.len();
        diagnostics.extend(duplicates.iter().take(room).map(|duplicate| duplicate.diagnostic()));
        diagnostics.sort_by_key(|diagnostic| (diagnostic.span.start, diagnostic.severity));
        Report {
            omitted: placed.len() + finished.len() + duplicates.len() - diagnostics.len(),
            diagnostics,
        }
    }

    /// The findings of all units, less those that repeat an earlier one.
    fn findings(&self) -> Vec<Placed<'_>> {
        let (mut cycles, mut macros) = (FxHashSet::default(), FxHashSet::default());
        let blocks = self.blocks().filter(|block| block.summary(self).findings > 0);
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
