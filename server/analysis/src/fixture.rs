//! Test snippets. `$0` marks the cursor, or twice a selection, and `//- name` starts another file.

use std::fmt::Write;

use alg_grammar::{Diagnostic, Edit, Source, Span};

use crate::{Document, Files, Scope};

pub(crate) struct Fixture {
    pub document: Document,
    pub selection: Span,
    pub files: MemoryFiles,
}

#[derive(Default)]
pub(crate) struct MemoryFiles(pub Vec<(String, String)>);

impl Files for MemoryFiles {
    fn read(&self, _from: &str, path: &str) -> Result<Source, String> {
        let (key, text) = self.0.iter().find(|(key, _)| key == path).ok_or("no such file")?;
        Ok(Source { key: key.as_str().into(), text: text.as_str().into() })
    }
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
        let document = Document::new("main.alg", &text, Scope::default(), &files);
        Fixture { document, selection: Span::new(start, end), files }
    }

    pub fn edited(&self, edits: &[Edit]) -> String {
        Edit::apply(&self.document.text(), edits)
    }

    /// Each diagnostic with the text that it marks, its notes, and the lines that each fix makes.
    pub fn diagnostics(&self) -> String {
        self.document.diagnostics().iter().map(|diagnostic| self.show(diagnostic)).collect()
    }

    fn show(&self, diagnostic: &Diagnostic) -> String {
        let text = self.document.text();
        let place = |text: &str, span: Span| {
            let line = text[..span.start as usize].matches('\n').count() + 1;
            format!("{line}:«{}»", &text[span.range()])
        };
        let Diagnostic { code, severity, span, message, related, fixes } = diagnostic;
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
        shown
    }
}
