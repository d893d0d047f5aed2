//! The formatter. It changes the spaces within lines, and nothing else.

mod comments;
mod spacing;
#[cfg(test)]
mod tests;

use std::mem::discriminant;

use alg_grammar::{Alg, Edit, Entry, Node, NodeKind, Span, Statement};

use self::comments::Column;
use self::spacing::Joins;
use crate::edit::guard::has_same_outline;
use alg_semantics::eval::OWN_FILE;
use alg_semantics::{Document, Item};

/// How far beyond a range to look for comments that those in it are aligned with, in bytes.
const NEIGHBOURHOOD: u32 = 2048;

/// Formats the statements that a span touches. The edits are in order and never overlap.
pub fn format(document: &Document, span: Span) -> Vec<Edit> {
    let start = span.start.saturating_sub(NEIGHBOURHOOD);
    let around = Span { start, end: span.end.saturating_add(NEIGHBOURHOOD) };
    let (mut edits, mut column) = (Vec::new(), Column::default());
    for item in document.items(around) {
        let line = item.statement.span;
        if item.statement.findings.first_error().is_some() {
            continue;
        }
        let is_wanted = line.touches(span) && (line.start < span.end || span.is_empty());
        let respaced = if is_wanted { respaced(&item) } else { Vec::new() };
        for comment in comments::trailing(&item, &respaced, is_wanted) {
            edits.extend(column.add(comment, document));
        }
        edits.extend(respaced);
    }
    edits.extend(column.close(document));
    edits.sort_by_key(|edit| edit.span);
    edits
}

/// In order. Spaces can decide how a line is read, so the result is read back to be sure.
fn respaced(item: &Item<'_>) -> Vec<Edit> {
    let names = item.document.macros().seen_from(OWN_FILE);
    let reader = item.scope.reader(&names);
    let is_harmless = |edits: &Vec<Edit>| {
        edits.is_empty() || {
            let text = item.document.slice_after(item.statement.span, edits);
            reads_alike(item, &reader.first_statement(&text), &text)
        }
    };
    let attempts = [Joins::AsUsual, Joins::Never].into_iter();
    attempts.map(|joins| spacing::edits(item, reader, joins)).find(is_harmless).unwrap_or_default()
}

fn reads_alike(item: &Item<'_>, new: &Statement, new_text: &str) -> bool {
    let has_same_algs = |(old, new): (&Entry, &Entry)| {
        old.sides().zip(new.sides()).all(|(old, new)| is_same_alg(old, new))
    };
    has_same_outline(item, new, new_text) && item.entry().zip(new.entry()).is_none_or(has_same_algs)
}

fn is_same_alg(old: &Alg, new: &Alg) -> bool {
    old.items.len() == new.items.len() && old.items.iter().zip(&new.items).all(is_same_node)
}

fn is_same_node((old, new): (&Node, &Node)) -> bool {
    match (&old.kind, &new.kind) {
        (NodeKind::Turn(old), NodeKind::Turn(new)) => old == new,
        (NodeKind::Turns(old), NodeKind::Turns(new)) => old == new,
        (NodeKind::Cycle(old), NodeKind::Cycle(new)) => old == new,
        (NodeKind::Name(old), NodeKind::Name(new)) => old == new,
        (NodeKind::Group(old), NodeKind::Group(new)) => is_same_alg(&old.body, &new.body),
        (NodeKind::Pair(old), NodeKind::Pair(new)) => {
            old.construct == new.construct
                && is_same_alg(&old.a, &new.a)
                && is_same_alg(&old.b, &new.b)
        }
        (NodeKind::Suffixed(old), NodeKind::Suffixed(new)) => {
            let suffixes = [old, new].map(|node| node.suffixes.iter().map(|(suffix, _)| suffix));
            let [old_suffixes, new_suffixes] = suffixes;
            old_suffixes.eq(new_suffixes) && is_same_node((&old.operand, &new.operand))
        }
        (old, new) => discriminant(old) == discriminant(new),
    }
}

/// The least edit that gives a span this text, if it has another now.
fn change(span: Span, old: &str, new: &str) -> Option<Edit> {
    let same = old.chars().zip(new.chars()).take_while(|(old, new)| old == new);
    let kept: usize = same.map(|(c, _)| c.len_utf8()).sum();
    (old != new)
        .then(|| Edit::replace(Span { start: span.start + kept as u32, ..span }, &new[kept..]))
}
