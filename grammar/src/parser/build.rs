//! Builds nodes from what the grammar matched.

use super::nesting::{Close, Open, Recovery};
use crate::lexer::Separator;
use crate::{
    Alg, Code, Construct, Diagnostic, Edit, Group, Layout, Node, NodeKind, Pair, Span, Suffix,
    Suffixed, Turn, limits,
};

/// The state of the parser.
pub(super) struct Builder<'a> {
    /// The leaves from the lexer that are not yet in the tree.
    atoms: std::vec::IntoIter<Node>,
    pub recovery: Recovery,
    /// Found while building the last node, for the grammar to emit.
    pub problems: Vec<Diagnostic>,
    pub spellings: &'a mut Vec<Edit>,
    is_too_deep: bool,
}

pub(super) enum Item {
    /// This many atoms.
    Run(usize),
    Node(Node),
}

/// Sequences with separators between them.
pub(super) struct Parts {
    pub first: Vec<Node>,
    pub rest: Vec<Part>,
}

pub(super) type Part = ((Separator, Span), Vec<Node>);

impl Parts {
    pub fn end(&self) -> Option<u32> {
        match self.rest.last() {
            Some(((_, sign), items)) => Some(items.last().map_or(sign.end, |last| last.span.end)),
            None => self.first.last().map(|last| last.span.end),
        }
    }
}

pub(super) struct Bracketed<'a> {
    pub open: Open<'a>,
    pub parts: Parts,
    pub close: Option<Close>,
}

impl Bracketed<'_> {
    /// The closer, or the empty span where it is missing.
    pub fn close_span(&self) -> Span {
        let missing = || Span::at(self.parts.end().unwrap_or(self.open.span.end));
        self.close.map_or_else(missing, |close| close.span)
    }
}

pub(super) fn suffixed(operand: Node, suffixes: Vec<(Suffix, Span)>) -> Node {
    match (&operand.kind, &suffixes[..]) {
        (_, []) => operand,
        (NodeKind::Turn(turn), [(Suffix::Invert, last)]) => {
            Node { span: operand.span.to(*last), kind: NodeKind::Turn(turn.inverse()) }
        }
        (_, [.., (_, last)]) => Node {
            span: operand.span.to(*last),
            kind: NodeKind::Suffixed(Box::new(Suffixed { operand, suffixes })),
        },
    }
}

pub(super) fn only(node: Node) -> Alg {
    Alg { span: node.span, items: vec![node] }
}

/// One twist done twice, as one twist.
fn doubled(alg: &Alg) -> Option<Box<Alg>> {
    let [Node { span, kind: NodeKind::Turn(Turn::Twist(twist)) }] = alg.items[..] else {
        return None;
    };
    let twice = Some(twist.times(2)).filter(|twice| !twice.is_still())?;
    Some(Box::new(only(Node { span, kind: NodeKind::Turn(Turn::Twist(twice)) })))
}

impl<'a> Builder<'a> {
    pub fn new(atoms: Vec<Node>, spellings: &'a mut Vec<Edit>) -> Builder<'a> {
        let (recovery, problems) = Default::default();
        Builder { atoms: atoms.into_iter(), recovery, problems, spellings, is_too_deep: false }
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.problems.push(diagnostic);
    }

    pub fn next_atom(&mut self) -> Node {
        self.atoms.next().expect("the lexer gives an atom for each `Atom` token")
    }

    #[inline]
    pub fn append(&mut self, mut items: Vec<Node>, item: Item) -> Vec<Node> {
        match item {
            // This reuses the lexer's vector.
            Item::Run(len) if len == self.atoms.len() && items.is_empty() => {
                return std::mem::take(&mut self.atoms).collect();
            }
            Item::Run(len) => self.append_run(&mut items, len),
            Item::Node(node) => items.push(node),
        }
        items
    }

    fn append_run(&mut self, items: &mut Vec<Node>, len: usize) {
        // With room for a bracket after the run, and a few moves after that.
        items.reserve(len + (self.atoms.len() - len).min(8));
        items.extend(self.atoms.by_ref().take(len));
    }

    pub fn group(&mut self, open: Open<'_>, body: Alg, span: Span) -> Node {
        let group = Group { kind: open.kind, open: open.span, depth: body.depth() + 1, body };
        self.within_depth(NodeKind::Group(Box::new(group)), span)
    }

    pub fn pair(&mut self, sign: (Construct, Span), [a, b]: [Alg; 2], layout: Layout) -> Node {
        let (construct, separator) = sign;
        let (span, depth) = (a.span.to(b.span).to(separator), a.depth().max(b.depth()) + 1);
        let twice_a = if construct == Construct::Slash { doubled(&a) } else { None };
        let pair = Pair { construct, a, b, layout, separator, twice_a, depth };
        self.within_depth(NodeKind::Pair(Box::new(pair)), span)
    }

    fn within_depth(&mut self, kind: NodeKind, span: Span) -> Node {
        let node = Node { span, kind };
        if node.depth() <= limits::TREE_DEPTH {
            return node;
        }
        if !std::mem::replace(&mut self.is_too_deep, true) {
            let message =
                format!("setups and brackets can be nested at most {} deep", limits::TREE_DEPTH);
            self.report(Diagnostic::new(Code::Limit, span, message));
        }
        Node { span, kind: NodeKind::Error }
    }

    pub fn postinfix(&mut self, body: Node, sign: (Construct, Span), setup: Option<Node>) -> Node {
        let setup = Alg::new(setup.into_iter().collect(), sign.1.end);
        self.pair(sign, [setup, only(body)], Layout::Postinfix)
    }
}
