//! Converting and formatting must keep the state of every entry.

use alg_grammar::{Edit, Notation};
use alg_ide::{Document, NoFiles};

use crate::features::assert_apart;
use crate::input::Input;

/// A byte for the notation, one for the puzzle, one for the notation to convert to, then a file.
pub fn convert(input: &[u8]) {
    let (mut input, ids) = (Input(input), Notation::builtin_ids().collect::<Vec<_>>());
    let scope = input.scope(&ids);
    let target = Notation::builtin(input.choose(&ids)).expect("the ids are built in");
    let source = scope.dialect.notation().clone();
    let original = Document::new("main", &input.text(), scope, &NoFiles);

    let formatted = keeping_states(&original, &alg_ide::format(&original, original.span()));
    let again = Edit::apply(&formatted.text(), &alg_ide::format(&formatted, formatted.span()));
    assert_eq!(again, formatted.text(), "formatting is not idempotent");

    let mut document = original;
    for notation in [target, source] {
        let Ok(conversion) = alg_ide::convert(&document, document.span(), &notation) else {
            return;
        };
        document = keeping_states(&document, &conversion.edits);
    }
}

/// The edited document.
fn keeping_states(before: &Document, edits: &[Edit]) -> Document {
    let old = before.text();
    assert_apart(&old, edits);
    let new = Edit::apply(&old, edits);
    let after = Document::new("main", &new, before.start_scope().clone(), &NoFiles);
    let states = |document: &Document| -> Vec<_> {
        let entries = document.items(document.span()).filter(|item| item.entry().is_some());
        entries.map(|item| item.state().ok()).collect()
    };
    let (old_states, new_states) = (states(before), states(&after));
    let is_kept = old_states.len() == new_states.len()
        && old_states.iter().zip(&new_states).all(|states| match states {
            (Some(old), Some(new)) => old.looks_like(new),
            (old, _) => old.is_none(),
        });
    assert!(is_kept, "in {:?}, {old:?} became {new:?}", before.start_scope().dialect);
    after
}
