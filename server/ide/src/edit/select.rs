//! Snaps a selection to whole nodes.

use alg_grammar::{Alg, Dialect, Node, Span};
use alg_semantics::Item;

use crate::edit::nodes::span_of;

/// Neighbouring items of one sequence.
#[derive(Clone)]
pub struct Run<'a> {
    pub sequence: &'a Alg,
    pub range: std::ops::Range<usize>,
    /// The bracket or pair that the sequence is in.
    pub parent: Option<&'a Node>,
    pub dialect: &'a Dialect,
}

impl<'a> Run<'a> {
    pub fn nodes(&self) -> &'a [Node] {
        &self.sequence.items[self.range.clone()]
    }

    pub fn span(&self) -> Span {
        span_of(self.nodes())
    }

    pub fn is_whole(&self) -> bool {
        self.range.len() == self.sequence.items.len()
    }
}

/// The selected nodes in each side of an entry. A cursor, or a selection within the label, selects
/// the whole entry.
pub fn runs<'a>(item: &'a Item<'_>, span: Span) -> Vec<Run<'a>> {
    let Some(entry) = item.entry() else { return Vec::new() };
    let chosen =
        |span| entry.sides().filter_map(|side| run(side, span, &item.scope.dialect)).collect();
    let runs: Vec<_> = if span.is_empty() { Vec::new() } else { chosen(span) };
    match runs.is_empty() && item.statement.span.covers(span) {
        true => chosen(item.statement.span),
        false => runs,
    }
}

/// The items of a sequence that a span overlaps, if there are any.
pub fn overlap(sequence: &Alg, span: Span) -> Option<std::ops::Range<usize>> {
    let start = sequence.items.partition_point(|node| node.span.end <= span.start);
    let end = sequence.items.partition_point(|node| node.span.start < span.end);
    Some(start..end).filter(|range| !range.is_empty())
}

/// The deepest run that holds all of a side that a span overlaps.
pub fn run<'a>(side: &'a Alg, span: Span, dialect: &'a Dialect) -> Option<Run<'a>> {
    let mut run = Run { sequence: side, range: overlap(side, span)?, parent: None, dialect };
    while let [node] = run.nodes()
        && !span.covers(node.span)
    {
        let mut touched = node.sequences().filter_map(|inner| Some((inner, overlap(inner, span)?)));
        let (Some((sequence, range)), None) = (touched.next(), touched.next()) else { break };
        run = Run { sequence, range, parent: Some(node), dialect: node.inner_dialect(run.dialect) };
    }
    Some(run)
}

#[cfg(test)]
mod tests {
    use crate::Rewrite::Invert;
    use crate::assists::rewrite::testing::check;

    #[test]
    fn a_selection_grows_to_whole_nodes() {
        check(Invert, "F R$0w U$0' D", "F U Rw' D");
        check(Invert, "$0F (R$0 U) D", "(U' R') F' D");
        check(Invert, "[F: $0R U$0] D", "[F: U' R'] D");
        check(Invert, "[$0F, R$0 U] D", "[R U, F] D");
    }

    #[test]
    fn a_cursor_takes_the_entry_and_every_side() {
        check(Invert, "R\nna$0me: R U = r M U\nF", "R\nname: U' R' = U' M' r'\nF");
        check(Invert, "R\n$0# Title", "refused: there are no moves here");
    }

    #[test]
    fn a_selection_of_lines_stops_before_the_next() {
        check(Invert, "R\n$0U\nF\n$0D", "R\nU'\nF'\nD");
    }
}
