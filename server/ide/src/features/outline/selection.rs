//! What a selection grows to, step by step.

use alg_grammar::{Alg, Layout, NodeKind, Span, StatementKind};
use alg_semantics::document::UnitRef;
use alg_semantics::{Document, Item};

use super::parts::{entry_groups, sections, solve_span};

/// For each offset, ever larger spans around it. The last is the whole file.
pub fn selection_ranges(document: &Document, offsets: &[u32]) -> Vec<Vec<Span>> {
    let sections = sections(document);
    let around = |&offset: &u32| {
        let cursor = Span::at(offset.min(document.span().end));
        let above = sections.partition_point(|section| section.span.start <= cursor.start);
        let enclosing = std::iter::successors(above.checked_sub(1), |&at| sections[at].parent);
        let mut spans = vec![document.span()];
        spans.extend(enclosing.map(|at| sections[at].span));
        spans[1..].reverse();
        if let Some(unit) = document.units_from(offset).next() {
            in_unit(document, unit, cursor, &mut spans);
        }
        spans.retain(|span| span.covers(cursor));
        spans.dedup_by(|inner, outer| inner == outer || inner.is_empty() || !outer.covers(*inner));
        spans.reverse();
        spans
    };
    offsets.iter().map(around).collect()
}

/// Adds spans from the outside in. Some may miss the cursor.
fn in_unit(document: &Document, unit: UnitRef<'_>, cursor: Span, spans: &mut Vec<Span>) {
    let mut inner = Vec::new();
    let entry_groups = entry_groups(document, unit, |item| {
        if inner.is_empty() && item.statement.span.covers(cursor) {
            in_statement(item, cursor, &mut inner);
        }
    });
    spans.extend(solve_span(&entry_groups));
    spans.extend(entry_groups.iter().map(|group| group.span));
    spans.extend(inner);
}

fn in_statement(item: &Item<'_>, cursor: Span, spans: &mut Vec<Span>) {
    let statement = &item.statement;
    spans.push(statement.code);
    match &statement.kind {
        StatementKind::Blank => {}
        StatementKind::Heading(heading) => spans.push(heading.title),
        StatementKind::Directive(directive) => spans.extend([directive.keyword, directive.value]),
        StatementKind::Label(label) => spans.push(label.text),
        StatementKind::Entry(entry) => {
            spans.extend(item.label);
            spans.extend(entry.counts.as_ref().map(|counts| counts.span));
            spans.extend(item.macro_span());
            entry.sides().for_each(|side| in_alg(side, cursor, spans));
        }
    }
    spans.extend(&statement.findings.comments);
}

fn in_alg(alg: &Alg, cursor: Span, spans: &mut Vec<Span>) {
    spans.push(alg.span);
    // Between two moves that touch, the cursor is on the later.
    let Some(node) = alg.items.iter().rfind(|node| node.span.covers(cursor)) else { return };
    spans.extend([node.span, node.operand().span]);
    if let NodeKind::Pair(pair) = &node.operand().kind
        && let Layout::Enclosed(_) = pair.layout
    {
        spans.push(pair.a.span.to(pair.b.span));
    }
    if let Some(inner) = node.sequences().filter(|inner| inner.span.covers(cursor)).last() {
        in_alg(inner, cursor, spans);
    }
}
