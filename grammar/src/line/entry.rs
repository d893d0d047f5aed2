//! Lines that hold an alg: entries, macros, equations, alternatives and scrambles.

use std::ops::Range;

use super::brackets::outside_brackets;
use super::label::{Head, Labeller};
use super::marks::{COLUMN, DIVIDER, EQUALS, NOT_PLAIN};
use super::prose;
use super::scan::{Extent, Shape};
use super::{Entry, Role, StatementKind, count};
use crate::plain::Plain;
use crate::{Alg, Code, Diagnostic, Edit, Findings, Reader, Span, limits, quoted};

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

    if let Some(error) = prose::bare_address(reader, text, code.clone(), base) {
        findings.diagnostics.push(error);
        entry.alg.span = Span::at(whole.end);
        return StatementKind::Entry(entry);
    }

    let may_divide = extent.marks & DIVIDER != 0;
    let takes_label = !matches!(role, Role::Macro { .. } | Role::Scramble { keyword: Some(_) });
    let Head { label, mut rest, doubt } = match takes_label
        && (may_divide || plain.text[rest.clone()].starts_with(|c: char| c.is_ascii_digit()))
    {
        true => Labeller {
            reader,
            plain: &plain,
            may_have_column: extent.marks & COLUMN != 0,
            findings,
        }
        .split(rest),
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
    read_sides(&mut entry, reader, &plain, rest, extent.marks & EQUALS != 0, findings);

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
        prose::explain_errors(&entry, reader, &plain, findings);
    } else if let Some(error) = doubled_sign(&entry, &plain) {
        findings.diagnostics.push(error);
    } else if entry.alg.items.is_empty()
        && (entry.equals.is_empty() || matches!(role, Role::Macro { .. }))
    {
        findings.diagnostics.push(no_moves(&entry, &plain, whole));
    } else {
        report_empty_sides(&entry, findings);
        findings.diagnostics.extend(prose::doubt_comma(&entry, &plain));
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
    may_be_equation: bool,
    findings: &mut Findings,
) {
    let searched = if may_be_equation { &plain.text[range.clone()] } else { "" };
    let mut signs = outside_brackets(searched, *b"=").map(|at| range.start + at).peekable();
    let mut side = |start: usize, end: Option<&usize>| {
        reader.parse(plain, plain.trim(start..end.copied().unwrap_or(range.end)), findings)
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

/// `==` and `:=`, which would else be reported as sides with no moves.
fn doubled_sign(entry: &Entry, plain: &Plain<'_>) -> Option<Diagnostic> {
    if entry.equals.is_empty() || entry.sides().all(|side| !side.items.is_empty()) {
        return None;
    }
    let start = plain.text.find(":=").or_else(|| plain.text.find("=="))?;
    let after = plain.text[start + 1..].trim_start_matches('=');
    let span = plain.span(start, plain.text.len() - after.len());
    let message = format!("{} means nothing here", quoted(plain.typed(span)));
    let error = Diagnostic::new(Code::Syntax, span, message);
    Some(if start == 0 || after.is_empty() {
        prose::comment_from(error, span.start)
    } else {
        Diagnostic { message: error.message + "; macros and equations have one `=`", ..error }
            .suggest("=")
    })
}
