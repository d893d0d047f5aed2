//! What a bracket means: its separators decide.

use super::build::{Builder, only};
use crate::lexer::{Opener, Separator};
use crate::{
    Alg, Bracket, Code, Construct, Diagnostic, Dialect, Edit, Form, GroupKind, Layout, Node,
    NodeKind, Span,
};

/// Sequences with separators between them.
#[derive(Default)]
pub(super) struct Parts {
    pub first: Vec<Node>,
    pub rest: Vec<((Separator, Span), Vec<Node>)>,
}

impl Parts {
    pub fn end(&self) -> Option<u32> {
        match self.rest.last() {
            Some(((_, sign), items)) => Some(items.last().map_or(sign.end, |last| last.span.end)),
            None => self.first.last().map(|last| last.span.end),
        }
    }
}

/// The separator that a dialect writes for a construct inside a bracket.
fn separator_in(dialect: &Dialect, wanted: Bracket, construct: Construct) -> Option<&str> {
    dialect.syntax().forms().find_map(|(its, form)| match form {
        Form::Enclosed { bracket, separator } if its == construct && *bracket == wanted => {
            Some(separator.as_str())
        }
        _ => None,
    })
}

fn holds_pairs(dialect: &Dialect, bracket: Bracket) -> bool {
    dialect
        .syntax()
        .forms()
        .any(|(construct, _)| separator_in(dialect, bracket, construct).is_some())
}

fn has_error(items: &[Node]) -> bool {
    items.iter().any(|node| matches!(node.operand().kind, NodeKind::Error))
}

fn swap_brackets(open: Span, close: Span, bracket: Bracket) -> [Edit; 2] {
    [Edit::replace(open, bracket.open()), Edit::replace(close, bracket.close())]
}

impl Builder {
    /// A whole entry, or the inside of an `ID{ }` block.
    pub fn top_level(&mut self, parts: Parts, dialect: &Dialect, place: u32) -> Alg {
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
        self.joined(parts, dialect, place)
    }

    pub fn enclosed(
        &mut self,
        mut parts: Parts,
        opener: &Opener<'_>,
        open: Span,
        close: Span,
    ) -> Node {
        let (span, dialect, bracket) = (open.to(close), opener.dialect, opener.bracket);
        let body = if let GroupKind::Block(_) = opener.kind {
            self.top_level(parts, dialect, open.end)
        } else if !dialect.uses_bracket(bracket) {
            flattened(parts, open.end)
        } else if !holds_pairs(dialect, bracket) {
            self.without_separators(parts, opener, open, Some(close))
        } else if parts.rest.is_empty() {
            return self.lacking_separator(parts.first, opener, open, close);
        } else if self.has_foreign_separator(&parts, opener) {
            flattened(parts, open.end)
        } else if let [((separator, sign), second)] = &mut parts.rest[..] {
            // The usual case, with no list of parts to nest.
            let halves =
                [Alg::new(parts.first, sign.start), Alg::new(std::mem::take(second), sign.end)];
            return Node {
                span,
                ..self.separated(halves, (*separator, *sign), dialect, Layout::Enclosed(bracket))
            };
        } else {
            let mut body = self.joined(parts, dialect, open.end);
            if let [Node { kind: NodeKind::Pair(pair), .. }] = &mut body.items[..] {
                pair.layout = Layout::Enclosed(bracket);
                return Node { span, ..body.items.remove(0) };
            }
            body
        };
        self.group(opener.kind, open, body, span)
    }

    fn has_foreign_separator(&mut self, parts: &Parts, opener: &Opener<'_>) -> bool {
        let (dialect, syntax) = (opener.dialect, opener.dialect.syntax());
        for (index, ((separator, span), _)) in parts.rest.iter().enumerate() {
            let usual = separator_in(dialect, opener.bracket, separator.construct);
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
    pub fn without_separators(
        &mut self,
        parts: Parts,
        opener: &Opener<'_>,
        open: Span,
        close: Option<Span>,
    ) -> Alg {
        // An unclosed bracket has its error, and the separator may belong to the one outside it.
        if let Some(((separator, span), _)) = parts.rest.first().filter(|_| opener.closed) {
            let (sign, bracket) = (separator.sign, opener.bracket);
            let message = format!(
                "`{sign}` cannot stand directly inside `{} {}`",
                bracket.open(),
                bracket.close()
            );
            let mut diagnostic = Diagnostic::new(Code::Syntax, *span, message)
                .related(open, "the bracket opens here");
            if let Some(close) = close.filter(|_| holds_pairs(opener.dialect, Bracket::Square)) {
                let title = format!("use `[ ]` for a {}", separator.construct.name());
                diagnostic = diagnostic.fix(title, swap_brackets(open, close, Bracket::Square));
            }
            self.report(diagnostic);
        }
        flattened(parts, open.end)
    }

    fn lacking_separator(
        &mut self,
        items: Vec<Node>,
        opener: &Opener<'_>,
        open: Span,
        close: Span,
    ) -> Node {
        let (dialect, syntax, span) = (opener.dialect, opener.dialect.syntax(), open.to(close));
        let mut body = Alg::new(items, open.end);
        let operands = body.operands().count();
        let first_end = body.operands().next().map_or(open.end, |first| first.span.end);
        if syntax.bare_commutator && operands == 2 {
            let second =
                body.items.split_off(body.items.partition_point(|node| node.span.end <= first_end));
            let halves = [Alg::new(body.into_items(), open.end), Alg::new(second, close.start)];
            let sign = (Construct::Commutator, Span::at(first_end));
            return Node { span, ..self.pair(sign, halves, Layout::Enclosed(opener.bracket)) };
        }
        let is_group =
            syntax.group == Some(opener.bracket) || syntax.tight_suffixes && operands == 1;
        if !is_group && opener.closed && !has_error(&body.items) {
            let choices: Vec<(Construct, &str)> = [Construct::Commutator, Construct::Conjugate]
                .into_iter()
                .filter_map(|construct| {
                    Some((construct, separator_in(dialect, opener.bracket, construct)?))
                })
                .collect();
            let named: Vec<_> = choices
                .iter()
                .map(|(what, sign)| format!("`{sign}` for a {}", what.name()))
                .collect();
            let message = format!("this bracket lacks its separator: {}", named.join(" or "));
            let mut diagnostic = Diagnostic::new(Code::Syntax, span, message);
            for (construct, sign) in choices.into_iter().filter(|_| operands == 2) {
                let title = format!("add `{sign}` for a {}", construct.name());
                diagnostic = diagnostic.fix(title, [Edit::insert(first_end, sign)]);
            }
            if let Some(group) = syntax.group.filter(|_| !syntax.niss) {
                let title = format!("use `{} {}` to only group", group.open(), group.close());
                diagnostic = diagnostic.fix(title, swap_brackets(open, close, group));
            }
            self.report(diagnostic);
        }
        self.group(opener.kind, open, body, span)
    }

    /// Nests the parts into pairs. A colon binds loosest, and to the right.
    fn joined(&mut self, parts: Parts, dialect: &Dialect, place: u32) -> Alg {
        if parts.rest.is_empty() {
            return Alg::new(parts.first, place);
        }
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
            self.doubt_habit(&halves, separator, span);
        }
        self.pair((construct, span), halves, layout)
    }

    fn doubt_habit(&mut self, [a, b]: &[Alg; 2], separator: Separator, span: Span) {
        let holds_pair = matches!(&b.items[..], [Node { kind: NodeKind::Pair(_), .. }]);
        if separator.sign == ';' && holds_pair {
            self.findings.spellings.push(Edit::replace(span, ":"));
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
