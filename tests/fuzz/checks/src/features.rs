//! Asks a document what an editor would, and checks that every answer points into its text.

use alg_analysis::{Document, NoFiles, Options, Workspace};
use alg_grammar::{Edit, Span};

const OFFSETS_TRIED: usize = 3;

pub fn exercise(document: &Document) {
    let text = document.text();
    diagnostics(document, &text);
    whole_file(document, &text);
    for step in 1..=OFFSETS_TRIED {
        let offset = text.floor_char_boundary(text.len() * step / OFFSETS_TRIED);
        at_cursor(document, &text, offset as u32);
    }
}

#[track_caller]
pub fn assert_within(text: &str, span: Span) {
    assert!(text.get(span.range()).is_some(), "{span:?} is no part of {text:?}");
}

/// Edits that an editor can apply together.
#[track_caller]
pub fn assert_apart(text: &str, edits: &[Edit]) {
    let mut spans: Vec<_> = edits.iter().map(|edit| edit.span).collect();
    spans.sort();
    spans.iter().for_each(|&span| assert_within(text, span));
    assert!(spans.is_sorted_by(|a, b| a.end <= b.start), "{edits:?} overlap in {text:?}");
}

fn diagnostics(document: &Document, text: &str) {
    for diagnostic in document.diagnostics() {
        assert_within(text, diagnostic.span);
        diagnostic.fixes.iter().for_each(|fix| assert_apart(text, &fix.edits));
        for note in &diagnostic.related {
            assert_within(note.file.as_ref().map_or(text, |file| &file.text), note.span);
        }
    }
}

fn whole_file(document: &Document, text: &str) {
    let mut end = 0;
    for token in document.tokens(document.span()) {
        assert!(end <= token.span.start && !text[token.span.range()].contains(['\n', '\r']));
        end = token.span.end;
    }
    document.folds(&|| false).iter().for_each(|fold| assert_within(text, fold.span));
    let mut symbols = document.outline(&|| false);
    while let Some(symbol) = symbols.pop() {
        assert_within(text, symbol.span);
        assert!(symbol.span.covers(symbol.name_span), "{symbol:?}");
        symbols.extend(symbol.children);
    }
}

fn at_cursor(document: &Document, text: &str, offset: u32) {
    let options = Options::default();
    document
        .selection_ranges(&[offset])
        .concat()
        .iter()
        .for_each(|&span| assert_within(text, span));
    if let Some(completions) = document.complete(offset, &options) {
        assert_within(text, completions.token);
    }
    let workspace = Workspace { documents: &[], files: &NoFiles, should_stop: &|| false };
    for file in document.rename(offset, "other", workspace).into_iter().flatten() {
        assert_apart(&file.document.text(), &file.edits);
    }
}
