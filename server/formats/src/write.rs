//! Writes pieces as the lines of an `.alg` file.

use std::sync::Arc;

use alg_grammar::{Code, Dialect, Notation, Puzzle, one_line};

use super::judge::Judge;
use super::stage::NO_STAGE;
use super::{Line, Piece};

/// `dialects` has one for each alg.
pub fn write(pieces: &[Piece], dialects: &[Arc<Dialect>], judge: &Judge) -> String {
    let (mut lines, mut dialects) = (Vec::new(), dialects.iter().peekable());
    let mut current = Dialect::wca(Puzzle::THREE);
    if let Some(first) = dialects.peek().copied() {
        switch(&mut current, first, &mut lines);
        gap(&mut lines);
    }
    for (index, piece) in pieces.iter().enumerate() {
        match piece {
            Piece::Blank => gap(&mut lines),
            Piece::Heading { level, title } => {
                gap(&mut lines);
                lines.push(format!("{} {title}", "#".repeat(*level)).trim_end().to_owned());
                let mut section = pieces[index + 1..]
                    .iter()
                    .take_while(|it| !matches!(it, Piece::Heading { .. }));
                if let Some(next) =
                    dialects.peek().filter(|_| section.any(|it| it.line().is_some()))
                {
                    switch(&mut current, next, &mut lines);
                }
            }
            Piece::Alg(line) => {
                if let Some(next) = dialects.next() {
                    switch(&mut current, next, &mut lines);
                }
                lines.push(entry(line, current, judge));
            }
            Piece::Verbatim(text) if text == NO_STAGE && dialects.peek().is_none() => {}
            Piece::Verbatim(text) => lines.push(text.clone()),
            Piece::Remark(text) | Piece::Unread(text) | Piece::Name { name: text, .. } => {
                lines.push(format!("// {}", one_line(text)));
            }
        }
    }
    lines.pop_if(|line| line.is_empty());
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

fn gap(lines: &mut Vec<String>) {
    if lines.last().is_some_and(|line| !line.is_empty()) {
        lines.push(String::new());
    }
}

fn switch<'a>(current: &mut &'a Arc<Dialect>, next: &'a Arc<Dialect>, lines: &mut Vec<String>) {
    if next.puzzle() != current.puzzle() {
        lines.push(format!("@puzzle {}", next.puzzle()));
    }
    if next.id() != current.id() {
        let quote = if Notation::builtin(next.id()).is_some() { "" } else { "\"" };
        lines.push(format!("@notation {quote}{}{quote}", next.id()));
    }
    *current = next;
}

fn entry(line: &Line, dialect: &Dialect, judge: &Judge) -> String {
    let Line { label, code, comment, .. } = line;
    let bar = if line.is_alternative { "  | " } else { "" };
    let code =
        label.as_ref().map_or_else(|| code.clone(), |label| labelled(label, code, dialect, judge));
    match comment.as_str() {
        "" => format!("{bar}{code}"),
        _ => format!("{bar}{code}  // {}", one_line(comment)),
    }
}

/// The simplest way to write a label so that it reads back as that label, with no warning.
fn labelled(label: &str, code: &str, dialect: &Dialect, judge: &Judge) -> String {
    let reads_back = |line: &String| {
        let statement = judge.reader(dialect).first_statement(line);
        let Some(entry) = statement.entry().filter(|entry| entry.ambiguity.is_none()) else {
            return false;
        };
        let Some(read) = entry.label.as_ref() else { return false };
        let mut diagnostics = statement.findings.diagnostics.iter();
        line[read.text.range()] == *label
            && !diagnostics
                .any(|found| found.code == Code::Ambiguous && read.span.covers(found.span))
    };
    let mut spellings = [format!("{label}: {code}"), format!("\"{label}\": {code}")].into_iter();
    spellings.find(reads_back).unwrap_or_else(|| {
        // There is no way to escape a quote.
        format!("\"{}\": {code}", label.replace(['"', '“', '”', '„'], "''"))
    })
}
