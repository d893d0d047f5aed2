//! Builds nodes from what the grammar matched, and reports what is missing.

use super::separators::Parts;
use crate::lexer::Opener;
use crate::{
    Alg, Code, Construct, Diagnostic, Edit, Findings, Group, GroupKind, Layout, Node, NodeKind,
    Pair, Span, Suffix, Suffixed, Turn, limits,
};

pub(super) struct Builder {
    pub atoms: Vec<Node>,
    pub findings: Findings,
}

pub(super) enum Item {
    Run(usize, usize),
    Node(Node),
}

pub(super) struct Bracketed<'a> {
    pub opener: Opener<'a>,
    pub open: Span,
    pub parts: Parts,
    pub close: Option<(Option<Construct>, Span)>,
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

fn take_atom(atom: &mut Node) -> Node {
    Node { span: atom.span, kind: std::mem::replace(&mut atom.kind, NodeKind::Error) }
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

impl Builder {
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.findings.diagnostics.push(diagnostic);
    }

    pub fn take_atom(&mut self, index: usize) -> Node {
        take_atom(&mut self.atoms[index])
    }

    pub fn append(&mut self, mut items: Vec<Node>, item: Item) -> Vec<Node> {
        match item {
            Item::Run(0, to) if to == self.atoms.len() && items.is_empty() => {
                return std::mem::take(&mut self.atoms);
            }
            Item::Run(from, to) => {
                if items.capacity() == 0 {
                    // Room for a bracket after the run, and for all the rest after the first run.
                    items = Vec::with_capacity(if from == 0 {
                        self.atoms.len()
                    } else {
                        to - from + 1
                    });
                }
                items.extend(self.atoms[from..to].iter_mut().map(take_atom));
            }
            Item::Node(node) => items.push(node),
        }
        items
    }

    pub fn stray_operator(&mut self, span: Span) -> Node {
        let message = "this needs a move or a bracket before it";
        self.report(Diagnostic::new(Code::Syntax, span, message).suggest_removal());
        Node { span, kind: NodeKind::Error }
    }

    pub fn group(&mut self, kind: GroupKind, open: Span, body: Alg, span: Span) -> Node {
        let depth = body.depth() + 1;
        self.within_depth(NodeKind::Group(Box::new(Group { kind, open, body, depth })), span)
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
        if self.findings.diagnostics.last().is_none_or(|last| last.code != Code::Limit) {
            let message =
                format!("setups and brackets can be nested at most {} deep", limits::TREE_DEPTH);
            self.report(Diagnostic::new(Code::Limit, span, message));
        }
        Node { span, kind: NodeKind::Error }
    }

    pub fn postinfix(&mut self, body: Node, sign: (Construct, Span), setup: Option<Node>) -> Node {
        let setup = setup.map(only).unwrap_or_else(|| {
            let message =
                format!("this {} lacks its setup, which comes after the sign", sign.0.name());
            self.report(Diagnostic::new(Code::Syntax, sign.1, message).suggest_removal());
            Alg::new(Vec::new(), sign.1.end)
        });
        self.pair(sign, [setup, only(body)], Layout::Postinfix)
    }

    pub fn prefixed(&mut self, prefixes: Vec<Bracketed<'_>>, mut body: Option<Node>) -> Node {
        for Bracketed { opener, open, parts, close } in prefixes.into_iter().rev() {
            let setup = self.without_separators(parts, &opener, open, close.map(|close| close.1));
            let sign = match close {
                Some((construct, span)) => (construct.unwrap_or(Construct::Conjugate), span),
                None => (Construct::Conjugate, self.unclosed(&opener, open, setup.span.end)),
            };
            if body.is_none() && close.is_some() {
                let message = "this setup needs a move or a bracket after it";
                self.report(Diagnostic::new(Code::Syntax, open.to(sign.1), message));
            }
            let operand = Alg::new(body.into_iter().collect(), sign.1.end);
            let node = self.pair(sign, [setup, operand], Layout::Prefix);
            body = Some(Node { span: open.to(node.span), ..node });
        }
        body.expect("there is at least one prefix")
    }

    /// Reports a bracket that is still open at `end`, and gives the place of its missing closer.
    fn unclosed(&mut self, opener: &Opener<'_>, open: Span, end: u32) -> Span {
        let (opened, closer) = (opener.bracket.open(), opener.bracket.close());
        let diagnostic = Diagnostic::new(
            Code::UnclosedBracket,
            open,
            format!("this `{opened}` is never closed"),
        )
        .related(Span::at(end), format!("expected `{closer}` by here"))
        .fix(format!("add `{closer}`"), [Edit::insert(end, closer)]);
        self.report(diagnostic);
        Span::at(end)
    }

    pub fn bracketed(&mut self, Bracketed { opener, open, parts, close }: Bracketed<'_>) -> Node {
        let close = match close {
            Some((_, span)) => span,
            None => self.unclosed(&opener, open, parts.end().unwrap_or(open.end)),
        };
        self.enclosed(parts, &opener, open, close)
    }
}
