//! Test snippets. `$0` marks the cursor, or twice a selection, and `//- name` starts another file.

use std::fmt::Write;

use alg_grammar::{Diagnostic, Edit, Source, Span};

use crate::diagnostics::diagnostics;
use crate::{Document, Files, Scope};

pub struct Fixture {
    pub document: Document,
    pub selection: Span,
    pub files: MemoryFiles,
}

#[derive(Default)]
pub struct MemoryFiles(pub Vec<(String, String)>);

impl Files for MemoryFiles {
    fn read(&self, _from: &str, path: &str) -> Result<Source, String> {
        let (key, text) = self.0.iter().find(|(key, _)| key == path).ok_or("no such file")?;
        Ok(Source { key: key.as_str().into(), text: text.as_str().into() })
    }
}

/// A snippet in which some well-known algs are written by name in capitals.
pub fn with_known_algs(snippet: &str) -> Fixture {
    let algs = [
        ("ANTISUNE", "R U2 R' U' R U' R'"),
        ("SUNE", "R U R' U R U2 R'"),
        ("NIKLAS", "R U' L' U R' U' L"),
        ("TPERM", "R U R' U' R' F R2 U' R' U' R U R' F'"),
        ("HPERM", "M2 U M2 U2 M2 U M2"),
        ("UAPERM", "M2 U M U2 M' U M2"),
    ];
    Fixture::new(&algs.iter().fold(snippet.to_owned(), |text, (name, alg)| text.replace(name, alg)))
}

/// The file `main.alg`, in blocks so small that a short text has several.
pub fn document(text: &str, files: &dyn Files) -> Document {
    Document::with_block_size("main.alg", text, Scope::default(), files, 3)
}

impl Fixture {
    pub fn new(snippet: &str) -> Fixture {
        let mut parts = snippet.split("//- ");
        let marked = parts.next().unwrap();
        let text = marked.replace("$0", "");
        let start = marked.find("$0").unwrap_or(0);
        let end = marked.replacen("$0", "", 1).find("$0").unwrap_or(start);
        let others = parts.map(|part| part.split_once('\n').unwrap());
        let all = others.chain([("main.alg", text.as_str())]);
        let files = MemoryFiles(all.map(|(key, text)| (key.into(), text.into())).collect());
        let document = document(&text, &files);
        Fixture { document, selection: Span::new(start, end), files }
    }

    pub fn edited(&self, edits: &[Edit]) -> String {
        Edit::apply(&self.document.text(), edits)
    }

    /// All diagnostics, as [`Fixture::show`] writes them.
    pub fn diagnostics(&self) -> String {
        diagnostics(&self.document).iter().map(|diagnostic| self.show(diagnostic)).collect()
    }

    /// A diagnostic with the text that it marks, its notes, and the lines that each fix makes.
    pub fn show(&self, diagnostic: &Diagnostic) -> String {
        let text = self.document.text();
        let place = |text: &str, span: Span| {
            let line = text[..span.start as usize].matches('\n').count() + 1;
            format!("{line}:«{}»", &text[span.range()])
        };
        let Diagnostic { code, severity, span, message, related, fixes, rewrite } = diagnostic;
        let mut shown =
            format!("{} {}[{}] {message}\n", place(&text, *span), severity.name(), code.name());
        for note in related {
            let (key, text) =
                note.file.as_ref().map_or(("", &*text), |file| (&file.key, &file.text));
            writeln!(shown, "  note {key}{} {}", place(text, note.span), note.message).unwrap();
        }
        for fix in fixes {
            let fixed = self.edited(&fix.edits);
            let changed: Vec<_> =
                fixed.lines().filter(|line| !text.lines().any(|old| old == *line)).collect();
            writeln!(shown, "  fix {} => {}", fix.title, changed.join(" ⏎ ")).unwrap();
        }
        shown.extend(rewrite.map(|rewrite| format!("  fix by {rewrite:?}\n")));
        shown
    }
}
