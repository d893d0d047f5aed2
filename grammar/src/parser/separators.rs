//! What a bracket means: its separators decide.

use super::build::{Bracketed, Builder, Parts, only};
use super::nesting::Open;
use crate::lexer::Separator;
use crate::{
    Alg, Bracket, Code, Construct, Diagnostic, Dialect, Edit, GroupKind, Layout, Node, NodeKind,
    Span,
};

/// Whether a bracket that holds these items must go on with a separator, as `[R U` must.
pub(super) fn needs_separator(open: Open<'_>, items: &[Node]) -> bool {
    let syntax = open.dialect.syntax();
    if syntax.group == Some(open.bracket) || open.is_prefix || !syntax.holds_pairs(open.bracket) {
        return false;
    }
    let is_whole = match items.iter().filter(|node| node.is_operand()).count() {
        1 => syntax.tight_suffixes,
        2 => syntax.bare_commutator,
        _ => false,
    };
    // An unreadable sign may have been meant as the separator.
    !is_whole && !items.iter().any(|node| matches!(node.operand().kind, NodeKind::Error))
}

impl Builder<'_> {
    /// A whole entry, or the inside of an `ID{ }` block.
    #[inline]
    pub fn top_level(&mut self, parts: Parts, dialect: &Dialect, place: u32) -> Alg {
        match parts.rest.is_empty() {
            true => Alg::new(parts.first, place),
            false => self.bare_pairs(parts, dialect, place),
        }
    }

    /// `A: B, C` with no brackets around it.
    fn bare_pairs(&mut self, parts: Parts, dialect: &Dialect, place: u32) -> Alg {
        let needs_brackets = |((separator, _), _): &&((Separator, Span), _)| {
            !dialect.syntax().habits && separator.sign != ':'
        };
        if let Some(((separator, span), _)) = parts.rest.iter().find(needs_brackets) {
            let message = format!(
                "a {} needs its brackets in `{}` notation",
                separator.construct.name(),
                dialect.id()
            );
            self.report(Diagnostic::new(Code::Syntax, *span, message));
            return flattened(parts, place);
        }
        self.joined(parts, dialect)
    }

    /// `<A><B>C`, where `body` is the `C`.
    pub fn prefixed(&mut self, prefixes: Vec<Bracketed<'_>>, mut body: Option<Node>) -> Node {
        for prefix in prefixes.into_iter().rev() {
            let (open, sign) = (prefix.open.span, prefix.close_span());
            let construct = prefix.close.and_then(|close| close.construct);
            let halves =
                [self.without_separators(prefix), Alg::new(Vec::from_iter(body), sign.end)];
            let construct = construct.unwrap_or(Construct::Conjugate);
            let node = self.pair((construct, sign), halves, Layout::Prefix);
            body = Some(Node { span: open.to(node.span), ..node });
        }
        body.expect("there is at least one prefix")
    }

    /// A group, or a pair with brackets of its own.
    pub fn enclosed(&mut self, bracketed: Bracketed<'_>) -> Node {
        let (open, close) = (bracketed.open, bracketed.close_span());
        let Open { dialect, bracket, .. } = open;
        let (span, start) = (open.span.to(close), open.span.end);
        let mut parts = bracketed.parts;
        let body = if let GroupKind::Block(_) = open.kind {
            self.top_level(parts, dialect, start)
        } else if parts.rest.is_empty() {
            return self.group_or_bare_commutator(Alg::new(parts.first, start), open, close);
        } else if !dialect.uses_bracket(bracket) {
            // The lexer has reported the bracket itself.
            flattened(parts, start)
        } else if !dialect.syntax().holds_pairs(bracket) {
            self.without_separators(Bracketed { parts, ..bracketed })
        } else if self.has_foreign_separator(&parts, open) {
            flattened(parts, start)
        } else if let [((separator, sign), second)] = &mut parts.rest[..] {
            // The usual case, with no list of parts to nest.
            let halves =
                [Alg::new(parts.first, sign.start), Alg::new(std::mem::take(second), sign.end)];
            return Node {
                span,
                ..self.separated(halves, (*separator, *sign), dialect, Layout::Enclosed(bracket))
            };
        } else {
            let mut body = self.joined(parts, dialect);
            if let [Node { kind: NodeKind::Pair(pair), .. }] = &mut body.items[..] {
                pair.layout = Layout::Enclosed(bracket);
                return Node { span, ..body.items.remove(0) };
            }
            body
        };
        self.group(open, body, span)
    }

    fn has_foreign_separator(&mut self, parts: &Parts, open: Open<'_>) -> bool {
        let (dialect, syntax) = (open.dialect, open.dialect.syntax());
        for (index, ((separator, span), _)) in parts.rest.iter().enumerate() {
            let usual = syntax.separator(open.bracket, separator.construct);
            let diagnostic = if index > 0 && !syntax.tight_suffixes {
                second_separator(*span, parts.rest[0].0.1)
            } else if !syntax.habits
                && !usual.is_some_and(|usual| usual.starts_with(separator.sign))
            {
                let message = format!(
                    "`{}` separates nothing in `{}` notation",
                    separator.sign,
                    dialect.id()
                );
                usual
                    .into_iter()
                    .fold(Diagnostic::new(Code::Syntax, *span, message), Diagnostic::suggest)
            } else {
                continue;
            };
            self.report(diagnostic);
            return true;
        }
        false
    }

    /// The inside of a bracket that holds one sequence only.
    fn without_separators(&mut self, Bracketed { open, parts, close }: Bracketed<'_>) -> Alg {
        // An unclosed bracket has its error, and the separator may belong to the one outside it.
        if let (Some(((separator, span), _)), Some(close)) = (parts.rest.first(), close) {
            let (sign, opener, closer) =
                (separator.sign, open.bracket.open(), open.bracket.close());
            let message = format!("`{sign}` cannot stand directly inside `{opener} {closer}`");
            let mut diagnostic = Diagnostic::new(Code::Syntax, *span, message)
                .related(open.span, "the bracket opens here");
            if open.dialect.syntax().holds_pairs(Bracket::Square) {
                let title = format!("use `[ ]` for a {}", separator.construct.name());
                diagnostic = diagnostic.fix(title, open.changed_to(Bracket::Square, close.span));
            }
            self.report(diagnostic);
        }
        flattened(parts, open.span.end)
    }

    /// A bracket with no separator is a group, unless it is a commutator like Touchard's `[AD]`.
    fn group_or_bare_commutator(&mut self, mut body: Alg, open: Open<'_>, close: Span) -> Node {
        let (syntax, span) = (open.dialect.syntax(), open.span.to(close));
        if !syntax.bare_commutator
            || !syntax.holds_pairs(open.bracket)
            || body.operands().count() != 2
        {
            return self.group(open, body, span);
        }
        let first_end = body.operands().next().map_or(open.span.end, |first| first.span.end);
        let second =
            body.items.split_off(body.items.partition_point(|node| node.span.end <= first_end));
        let halves = [Alg::new(body.into_items(), open.span.end), Alg::new(second, close.start)];
        let sign = (Construct::Commutator, Span::at(first_end));
        Node { span, ..self.pair(sign, halves, Layout::Enclosed(open.bracket)) }
    }

    /// Nests two or more parts into pairs. A colon binds loosest, and to the right.
    fn joined(&mut self, parts: Parts, dialect: &Dialect) -> Alg {
        let mut setups = Vec::new();
        let mut current = Alg::new(parts.first, parts.rest[0].0.1.start);
        let (mut inner_separator, mut has_too_many) = (None, false);
        for ((separator, span), items) in parts.rest {
            let next = Alg::new(items, span.end);
            if separator.construct == Construct::Conjugate {
                setups.push((std::mem::replace(&mut current, next), separator, span));
                inner_separator = None;
            } else if let Some(first) = inner_separator {
                if !std::mem::replace(&mut has_too_many, true) {
                    self.report(second_separator(span, first));
                }
                current.span = current.span.to(next.span);
                current.items.extend(next.into_items());
            } else {
                inner_separator = Some(span);
                current =
                    only(self.separated([current, next], (separator, span), dialect, Layout::Bare));
            }
        }
        setups.into_iter().rev().fold(current, |body, (setup, separator, span)| {
            only(self.separated([setup, body], (separator, span), dialect, Layout::Bare))
        })
    }

    fn separated(
        &mut self,
        halves: [Alg; 2],
        (separator, span): (Separator, Span),
        dialect: &Dialect,
        layout: Layout,
    ) -> Node {
        let Separator { construct, sign } = separator;
        let empty = halves.iter().position(|half| half.items.is_empty());
        if let Some(half) = empty.filter(|_| dialect.syntax().tight_suffixes || sign == ':') {
            let message = format!(
                "this {} has nothing {} its `{sign}`",
                construct.name(),
                ["before", "after"][half]
            );
            self.report(Diagnostic::new(Code::Syntax, span, message));
        } else if dialect.syntax().habits {
            self.check_ambiguous_separator(&halves, separator, span);
        }
        self.pair((construct, span), halves, layout)
    }

    fn check_ambiguous_separator(&mut self, [a, b]: &[Alg; 2], separator: Separator, span: Span) {
        let holds_pair = matches!(&b.items[..], [Node { kind: NodeKind::Pair(_), .. }]);
        if separator.sign == ';' && holds_pair {
            self.spellings.push(Edit::replace(span, ":"));
        } else if separator.sign == ';' {
            let message =
                "`;` is read as a setup (A B A'), not as Fridrich's commutator (A B A' B')";
            let diagnostic =
                Diagnostic::new(Code::Ambiguous, span, message).suggest(":").suggest(",");
            self.report(diagnostic.into_hint());
        } else if separator.construct == Construct::Slash && a.operands().count() > 2 {
            let message = "`A/B` is read as the commutator A B A2 B' A, not as \"A or B\"";
            let as_written = [Edit::insert(a.span.start, "("), Edit::insert(a.span.end, ")")];
            let diagnostic = Diagnostic::new(Code::Ambiguous, span, message)
                .fix("make the second alg an alternative", [Edit::replace(span, "\n|")])
                .fix("keep the commutator: group its first part", as_written);
            self.report(diagnostic);
        }
    }
}

fn second_separator(span: Span, first: Span) -> Diagnostic {
    let message = "a commutator has only two parts; nest brackets to combine more";
    Diagnostic::new(Code::Syntax, span, message).related(first, "its separator is here")
}

/// The parts as one sequence, for when their separators are in error.
fn flattened(parts: Parts, place: u32) -> Alg {
    let mut items = parts.first;
    for ((_, span), part) in parts.rest {
        items.push(Node { span, kind: NodeKind::Error });
        items.extend(part);
    }
    Alg::new(items, place)
}
