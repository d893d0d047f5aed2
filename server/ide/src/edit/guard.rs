//! Whether a statement is still the same sort of line once its text has been changed.

use std::mem::discriminant;

use alg_grammar::{Severity, Statement};

use alg_semantics::Item;

/// Whether `new`, read from all of `new_text`, has this statement's role, label, sides,
/// counts and comments, and no new problem. The moves are for the caller to compare.
pub(crate) fn has_same_outline(item: &Item<'_>, new: &Statement, new_text: &str) -> bool {
    let old = &item.statement;
    let problems = |statement: &Statement| {
        let diagnostics = statement.findings.diagnostics.iter();
        diagnostics.filter(|diagnostic| diagnostic.severity != Severity::Hint).count()
    };
    let parts = |statement: &Statement| {
        statement.entry().map(|entry| {
            let counts = entry.counts.as_ref().map(|written| written.counts.len());
            (discriminant(&entry.role), entry.equals.len(), counts)
        })
    };
    new.span.len() == new_text.len()
        && discriminant(&old.kind) == discriminant(&new.kind)
        && parts(old) == parts(new)
        && old.label().map(|label| item.text(label.text))
            == new.label().map(|label| &new_text[label.text.range()])
        && new.findings.first_error().is_none()
        && problems(new) <= problems(old)
        && new.findings.comments.len() >= old.findings.comments.len()
}
