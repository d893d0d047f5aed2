//! Questions that several assists ask of a tree.

use alg_grammar::{Alg, Layout, Node, NodeKind, Pair, Span, Suffix};

pub fn span_of(nodes: &[Node]) -> Span {
    nodes
        .first()
        .zip(nodes.last())
        .map_or(Span::default(), |(first, last)| first.span.to(last.span))
}

/// A copy of some nodes as an alg of their own.
pub fn alg_of(nodes: &[Node]) -> Alg {
    Alg { span: span_of(nodes), items: nodes.to_vec() }
}

/// Whether the node, or any node inside it, passes a test.
pub fn holds(node: &Node, test: impl Fn(&Node) -> bool) -> bool {
    let mut found = false;
    node.walk(&mut |node| found = found || test(node));
    found
}

pub fn has_mirror_suffix(node: &Node) -> bool {
    let NodeKind::Suffixed(suffixed) = &node.kind else { return false };
    suffixed.suffixes.iter().any(|(suffix, _)| matches!(suffix, Suffix::Mirror(_)))
}

/// Whether a sequence is a commutator or a conjugate with no brackets of its own.
pub fn is_bare_pair(nodes: &[Node]) -> bool {
    matches!(nodes, [Node { kind: NodeKind::Pair(pair), .. }] if pair.layout == Layout::Bare)
}

/// Takes something for A and for B to the order of the text, or back. Only `B/A` swaps them.
pub fn in_text_order<T>(pair: &Pair, [a, b]: [T; 2]) -> [T; 2] {
    if pair.layout == Layout::Postinfix { [b, a] } else { [a, b] }
}
