//! Lines that hold an alg: entries, macros, equations, alternatives and scrambles.

use std::ops::Range;

use super::StatementKind;
use super::count::{self, WrittenCounts};
use super::label::{Head, Label, Labeller, outside_brackets};
use super::scan::{DIVIDER, Extent, NOT_PLAIN, Shape};
use crate::plain::Plain;
use crate::{Alg, Code, Diagnostic, Edit, Findings, NodeKind, Reader, Span, lexer, limits, quoted};

#[derive(Clone, Debug)]
pub struct Entry {
    pub role: Role,
    pub label: Option<Label>,
    pub alg: Alg,
    /// The further sides of an equation, each with the `=` before it.
    pub equals: Vec<(Span, Alg)>,
    pub counts: Option<Box<WrittenCounts>>,
    /// A hint that a one-word label could be a setup, or the reverse. A case check may settle it.
    pub doubt: Option<Box<Diagnostic>>,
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

/// The entry, if it is nothing but everyday moves, as most are.
#[inline]
pub(super) fn read_only_moves(
    reader: Reader<'_>,
    text: &str,
    extent: &Extent,
    base: u32,
) -> Option<Entry> {
    if extent.marks != 0 || extent.shape != Shape::Entry || extent.code.len() > limits::ENTRY_BYTES
    {
        return None;
    }
    let span = Span::new(extent.code.start, extent.code.end).moved(0, base);
    let alg =
        Alg { span, items: lexer::only_moves(reader, &text[extent.code.clone()], span.start)? };
    Some(Entry {
        role: Role::Plain,
        label: None,
        alg,
        equals: Vec::new(),
        counts: None,
        doubt: None,
    })
}

pub(super) fn read(
    reader: Reader<'_>,
    text: &str,
    extent: &Extent,
    base: u32,
    findings: &mut Findings,
) -> StatementKind {
    let code = &extent.code;
    let whole = Span::new(code.start, code.end).moved(0, base);
    let is_too_long = code.len() > limits::ENTRY_BYTES;
    // Of an overlong entry only the head is read, so that a macro still has its name.
    let raw = match &extent.shape {
        Shape::Macro { name } if is_too_long => &text[name.clone()],
        _ if is_too_long => &text[code.start..text.ceil_char_boundary(code.start + 9)],
        _ => &text[code.clone()],
    };
    let inner = extent.comments.iter().filter(|comment| code.contains(&comment.start));
    let comments: Vec<_> =
        inner.map(|comment| comment.start - code.start..comment.end - code.start).collect();
    let plain = match comments.is_empty() && extent.marks & NOT_PLAIN == 0 || is_too_long {
        true => Plain::as_is(raw, whole.start),
        false => Plain::new(raw, whole.start, &comments, reader.dialect),
    };
    let (role, rest) = read_role(&plain, &extent.shape, whole.start);
    let mut entry = Entry {
        role,
        label: None,
        alg: Alg::default(),
        equals: Vec::new(),
        counts: None,
        doubt: None,
    };
    if is_too_long {
        let message = format!("an entry can be at most {} MiB long", limits::ENTRY_BYTES >> 20);
        findings.diagnostics.push(Diagnostic::new(Code::Limit, plain.span(0, raw.len()), message));
        entry.alg.span = Span::at(whole.end);
        return StatementKind::Entry(entry);
    }

    let may_divide = extent.marks & DIVIDER != 0;
    let takes_label = !matches!(role, Role::Macro { .. } | Role::Scramble { keyword: Some(_) });
    let Head { label, mut rest, doubt } = match takes_label
        && (may_divide || plain.text[rest.clone()].starts_with(|c: char| c.is_ascii_digit()))
    {
        true => Labeller { reader, plain: &plain, findings }.split(rest),
        false => Head { label: None, rest, doubt: None },
    };
    if let Some(label) = label.as_ref().filter(|_| rest.is_empty() && plain.text.ends_with(':'))
        && !matches!(role, Role::Alternative { .. })
    {
        return StatementKind::Label(label.clone());
    }
    (entry.label, entry.doubt) = (label, doubt.map(Box::new));
    entry.counts = count::split_off(&plain, &mut rest, reader.dialect, findings);
    let comments_before = findings.comments.len();
    read_sides(&mut entry, reader, &plain, rest.clone(), may_divide, findings);

    let label_text = entry.label.as_ref().map_or(Span::at(0), |label| label.span);
    // Where a look-alike is itself the error, as the backticks of Markdown are, it is no spelling.
    let is_misread =
        |edit: &Edit| findings.first_error().is_some_and(|error| error.span == edit.span);
    if !plain.respelt.first().is_some_and(is_misread) {
        let outside_label = plain.respelt.iter().filter(|edit| !label_text.covers(edit.span));
        findings.spellings.extend(outside_label.cloned());
    }
    let is_only_comments = findings.comments.len() > comments_before && entry.alg.items.is_empty();
    if is_only_comments && role == Role::Plain && entry.label.is_none() && entry.equals.is_empty() {
        return StatementKind::Blank;
    }
    if findings.first_error().is_some() {
        if !report_missing_colon(&entry, reader, &plain, findings) {
            report_prose(&entry, &plain, findings);
        }
    } else if entry.alg.items.is_empty()
        && (entry.equals.is_empty() || matches!(role, Role::Macro { .. }))
    {
        findings.diagnostics.push(no_moves(&entry, &plain, whole));
    } else {
        report_empty_sides(&entry, findings);
    }
    StatementKind::Entry(entry)
}

fn read_role(plain: &Plain<'_>, shape: &Shape, start: u32) -> (Role, Range<usize>) {
    let (role, len) = match shape {
        Shape::Alternative => (Role::Alternative { bar: plain.span(0, 1) }, 1),
        Shape::Scramble if plain.text.starts_with('@') => {
            let len = "@scramble".len();
            (Role::Scramble { keyword: Some(plain.span(0, len)) }, len)
        }
        Shape::Scramble => (Role::Scramble { keyword: None }, 0),
        Shape::Macro { name } => {
            let (at, end) = plain
                .text
                .find('=')
                .map_or((plain.text.len(), plain.text.len()), |at| (at, at + 1));
            let name = Span::new(0, name.len()).moved(0, start);
            (Role::Macro { name, equals: plain.span(at, end) }, end)
        }
        _ => (Role::Plain, 0),
    };
    (role, plain.trim(len..plain.text.len()))
}

fn read_sides(
    entry: &mut Entry,
    reader: Reader<'_>,
    plain: &Plain<'_>,
    range: Range<usize>,
    may_divide: bool,
    findings: &mut Findings,
) {
    let text = &plain.text[range.clone()];
    let searched = if may_divide && text.contains('=') { text } else { "" };
    let mut signs = outside_brackets(searched, b"=").map(|at| range.start + at).peekable();
    let mut side = |start: usize, end: Option<&usize>| {
        reader.part(plain, plain.trim(start..end.copied().unwrap_or(range.end)), findings)
    };
    entry.alg = side(range.start, signs.peek());
    while let Some(sign) = signs.next() {
        entry.equals.push((plain.span(sign, sign + 1), side(sign + 1, signs.peek())));
    }
}

fn no_moves(entry: &Entry, plain: &Plain<'_>, whole: Span) -> Diagnostic {
    let message = match entry.role {
        Role::Macro { name, equals } => {
            let message =
                format!("the macro {} has no moves after its `=`", quoted(plain.typed(name)));
            return Diagnostic::new(Code::EmptyMacro, name.to(equals), message);
        }
        Role::Scramble { .. } => {
            return Diagnostic::new(Code::BadDirective, whole, "this scramble has no moves");
        }
        Role::Alternative { .. } => "this alternative has no moves",
        Role::Plain => "this label has no moves; end it with `:` to name the alg on the next line",
    };
    Diagnostic::new(Code::Syntax, whole, message)
}

fn report_empty_sides(entry: &Entry, findings: &mut Findings) {
    for (index, (sign, side)) in entry.equals.iter().enumerate() {
        if side.items.is_empty() || index == 0 && entry.alg.items.is_empty() {
            let message = "`=` needs moves on both sides; write `()` for no moves";
            findings.diagnostics.push(Diagnostic::new(Code::Syntax, *sign, message));
        }
    }
}

/// Gives `T perm R U R' ...` one error, and says if it did. A lone word, as in `Sune R U R' ...`,
/// may as well be a missing macro, so it keeps its error and only gains the fix.
fn report_missing_colon(
    entry: &Entry,
    reader: Reader<'_>,
    plain: &Plain<'_>,
    findings: &mut Findings,
) -> bool {
    const SETS: [&str; 6] = ["perm", "oll", "pll", "f2l", "coll", "case"];
    if entry.role != Role::Plain || entry.label.is_some() || !reader.dialect.syntax().habits {
        return false;
    }
    let Some((first, (second, moves))) =
        plain.text.split_once(' ').and_then(|(first, rest)| Some((first, rest.split_once(' ')?)))
    else {
        return false;
    };
    let is_set = |word: &str| SETS.iter().any(|set| set.eq_ignore_ascii_case(word));
    let is_alg = |text: &str| reader.alg(text).1.first_error().is_none() && text.contains(' ');
    let colon_after = |name: Span| [Edit::insert(name.end, ":")];
    let word = plain.span(0, first.len());
    if (is_set(first) || is_set(second)) && !is_alg(&plain.text[first.len()..]) && is_alg(moves) {
        let name = plain.span(0, first.len() + 1 + second.len());
        let message = format!("{} needs a `:` to be a label", quoted(plain.typed(name)));
        findings.diagnostics =
            vec![Diagnostic::new(Code::Syntax, name, message).fix("add `:`", colon_after(name))];
        findings.spellings.retain(|edit| !name.covers(edit.span));
        return true;
    }
    if let [error] = &mut findings.diagnostics[..]
        && error.span == word
        && error.code == Code::UnknownName
        && first.starts_with(char::is_uppercase)
    {
        *error = error.clone().fix("make it a label", colon_after(word));
    }
    false
}

/// Gives a line of ordinary words one error instead of one for each word.
fn report_prose(entry: &Entry, plain: &Plain<'_>, findings: &mut Findings) {
    let is_word = |found: &&Diagnostic| {
        found.code == Code::UnknownName && plain.typed(found.span).contains(char::is_lowercase)
    };
    // One name misspelt three times is no sentence.
    let words = findings.diagnostics.iter().filter(is_word).map(|found| plain.typed(found.span));
    let words = words.collect::<rustc_hash::FxHashSet<_>>().len();
    if words < 2 || entry.role != Role::Plain || plain.text.contains(['\n', '\r']) {
        return;
    }
    let (mut moves, mut last_end, mut has_pair) = (0, None, false);
    for side in entry.sides() {
        side.walk(&mut |node| match &node.kind {
            // Letters run together are one word, even if they happen to be moves.
            NodeKind::Turn(_) | NodeKind::Name(_) => {
                moves += usize::from(last_end.replace(node.span.end) != Some(node.span.start))
            }
            NodeKind::Pair(pair) => has_pair |= pair.layout != crate::Layout::Bare,
            _ => {}
        });
    }
    let is_title =
        moves == 0 && entry.label.is_none() && plain.text.starts_with(char::is_uppercase);
    if !has_pair && (words > 2 && words > moves || is_title) {
        let span = plain.span(0, plain.text.len());
        let diagnostic =
            Diagnostic::new(Code::Syntax, span, "this line reads as words, not as moves");
        findings.diagnostics =
            vec![diagnostic.fix("make it a comment", [Edit::insert(span.start, "// ")])];
        findings.spellings.clear();
    }
}
