//! Keeps written counts true: `R R U (3)` becomes `R2 U (2)`.

use alg_grammar::{Code, Edit, Role, Span};
use rustc_hash::FxHashMap;

use crate::{Document, Item, NoFiles};

/// Learns from the rewritten items whether any count can have gone stale.
#[derive(Default)]
pub(super) struct Watch {
    sees_counts: bool,
    changes_macro: bool,
}

impl Watch {
    pub fn note(&mut self, item: &Item<'_>, is_changed: bool) {
        let Some(entry) = item.entry().filter(|_| is_changed) else { return };
        self.sees_counts |= entry.counts.is_some() || item.step.is_some();
        self.changes_macro |= matches!(entry.role, Role::Macro { .. });
    }

    pub fn kept_true(&self, document: &Document, edits: Vec<Edit>) -> Vec<Edit> {
        match self.sees_counts || self.changes_macro {
            true => document.with_true_counts(edits, self.changes_macro),
            false => edits,
        }
    }
}

impl Document {
    /// Adds edits for the counts that were true and that `edits` make stale, in the units that
    /// they touch or `everywhere`. The edits must be in order, and touch no count.
    pub(crate) fn with_true_counts(&self, mut edits: Vec<Edit>, everywhere: bool) -> Vec<Edit> {
        let (Some(first), Some(last)) = (edits.first(), edits.last()) else { return edits };
        let span = first.span.to(last.span);
        let text = applied(&self.slice(span), span.start, &edits);
        let mut after = self.clone();
        after.edit(span, &text, &NoFiles);
        let within =
            |span: Span, document: &Document| if everywhere { document.span() } else { span };
        let were_stale = self.stale_counts(within(span, self));
        let now = after.stale_counts(within(Span::new(0, text.len()).moved(0, span.start), &after));

        // Where each edit ends, in the new text and in the old.
        let mut growth = 0_i64;
        let ends = edits.iter().map(|edit| {
            growth += edit.text.len() as i64 - edit.span.len() as i64;
            ((i64::from(edit.span.end) + growth) as u32, edit.span.end)
        });
        let ends: Vec<_> = std::iter::once((0, 0)).chain(ends).collect();
        for (digits, number) in now {
            let (new, old) = ends[ends.partition_point(|&(new, _)| new <= digits.start) - 1];
            let digits = digits.moved(new, old);
            if !were_stale.contains_key(&digits) {
                edits.push(Edit::replace(digits, number));
            }
        }
        edits.sort_by_key(|edit| edit.span);
        edits
    }

    /// The digits of each stale count in the units that a span touches, and the true number.
    fn stale_counts(&self, span: Span) -> FxHashMap<Span, String> {
        let mut stale = FxHashMap::default();
        for unit in self.units_from(span.start).take_while(|unit| unit.start <= span.end) {
            let found = unit.checked(self).findings().iter().map(|finding| &finding.diagnostic);
            let fixes = found
                .filter(|found| found.code == Code::StaleCount)
                .filter_map(|found| found.fixes.first());
            let edits = fixes.flat_map(|fix| &fix.edits);
            stale.extend(edits.map(|edit| (edit.span.moved(0, unit.start), edit.text.clone())));
        }
        stale
    }
}

/// A text that starts at offset `base`, after edits inside it.
pub(super) fn applied(text: &str, base: u32, edits: &[Edit]) -> String {
    let inside = |edit: &Edit| Edit::replace(edit.span.moved(base, 0), edit.text.as_str());
    Edit::apply(text, &edits.iter().map(inside).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use crate::Rewrite::Simplify;
    use crate::rewrite::testing::check;

    #[test]
    fn true_counts_stay_true() {
        check(Simplify, "R R U U' (4f, 4q)", "R2 (1f, 2q)");
        check(Simplify, "$0m = R R\nF\nm U (3)", "m = R2\nF\nm U (2)");
    }

    #[test]
    fn a_wrong_count_is_not_quietly_mended() {
        check(Simplify, "R R U (7)", "R2 U (7)");
    }
}
