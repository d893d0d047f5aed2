//! What a line of an `.alg` file is read into.

use super::{Directive, WrittenCounts};
use crate::{Alg, Diagnostic, Findings, Span};

#[derive(Clone, Debug)]
pub struct Statement {
    /// Its whole lines, without the last line end.
    pub span: Span,
    /// Without the indentation and the comments at either end.
    pub code: Span,
    pub kind: StatementKind,
    pub findings: Findings,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    /// Nothing, or only comments.
    Blank,
    Heading(Heading),
    Directive(Directive),
    /// A label alone, which names the next alg.
    Label(Label),
    Entry(Entry),
}

#[derive(Clone, Debug)]
pub struct Heading {
    /// How many `#` it starts with.
    pub level: usize,
    pub title: Span,
}

impl Statement {
    pub fn entry(&self) -> Option<&Entry> {
        match &self.kind {
            StatementKind::Entry(entry) => Some(entry),
            _ => None,
        }
    }

    /// The label that it holds, alone or before an alg.
    pub fn label(&self) -> Option<&Label> {
        match &self.kind {
            StatementKind::Label(label) => Some(label),
            _ => self.entry()?.label.as_ref(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub role: Role,
    pub label: Option<Label>,
    pub alg: Alg,
    /// The further sides of an equation, each with the `=` before it.
    pub equals: Vec<(Span, Alg)>,
    pub counts: Option<Box<WrittenCounts>>,
    /// A hint that a one-word label could be a setup, or the reverse. A case check may settle it.
    pub ambiguity: Option<Box<Diagnostic>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    Macro {
        name: Span,
        equals: Span,
    },
    Alternative {
        bar: Span,
    },
    /// With the span of `@scramble`, if it is not an entry labelled `Scramble`.
    Scramble {
        keyword: Option<Span>,
    },
}

impl Entry {
    /// The alg, and any that it is said to equal.
    pub fn sides(&self) -> impl Iterator<Item = &Alg> {
        std::iter::once(&self.alg).chain(self.equals.iter().map(|(_, side)| side))
    }
}

#[derive(Clone, Debug)]
pub struct Label {
    /// The label's words, without quotes.
    pub text: Span,
    /// With the quotes and with the colon, `=`, tab or dash that ends it.
    pub span: Span,
}
