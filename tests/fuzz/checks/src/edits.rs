//! A document that is edited must answer as one that is read afresh.

use alg_grammar::Span;
use alg_ide::{Document, Scope};

use crate::input::{Input, OtherFiles};

const MOST_EDITS: usize = 12;
const FILES: OtherFiles<'_> = OtherFiles(&[
    ("lib", "@import \"main\"\nlib = foo R\nfoo = M\n"),
    ("table", "extends = \"touchard\"\n"),
    ("main", ""),
]);

/// A file, then for each edit a `$`, two bytes for its place, one for how much it removes, and its text.
pub fn edits(input: &[u8]) {
    let mut parts = input.split(|&byte| byte == b'$').map(Input);
    let mut text = parts.next().map(padded).unwrap_or_default();
    let mut document = Document::new("main", &text, Scope::default(), &FILES);
    alg_ide::diagnostics(&document);
    for mut edit in parts.take(MOST_EDITS) {
        let place = edit.number() + (edit.number() << 8);
        let start = text.floor_char_boundary(place % (text.len() + 1));
        let end = text.ceil_char_boundary(start + edit.number());
        let (typed, snapshot) = (padded(edit), document.clone());
        text.replace_range(start..end, &typed);
        document.edit(Span::new(start, end), &typed, &FILES);
        // Reading the old snapshot must not change the results of the new one.
        alg_ide::diagnostics(&snapshot);
        let fresh = Document::new("main", &text, Scope::default(), &FILES);
        assert_eq!(document.text(), text);
        assert_eq!(answers(&document), answers(&fresh), "{text:?}");
    }
}

/// The first few `%` stand for many lines each, so that a short input spans several blocks.
fn padded(input: Input<'_>) -> String {
    input.text().replacen('%', &"R\n".repeat(31), 5)
}

fn answers(document: &Document) -> String {
    let items = document.items(document.span());
    let items: Vec<_> = items.map(|item| (item.statement.span, item.label, item.scope)).collect();
    format!("{:?}\n{items:?}", alg_ide::diagnostics(document))
}
