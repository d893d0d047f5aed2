//! What holds for all files and all pairs of notations.

use alg_grammar::{Dialect, Notation, Puzzle, Span};
use alg_semantics::{Document, NoFiles, Scope};

use crate::random_file::{Random, assert_same_meaning, dialects};

fn converted(document: &Document, span: Span, to: &Dialect) -> Option<(Document, Vec<String>)> {
    let conversion = crate::convert(document, span, to.notation()).ok()?;
    let is_ordered = |pair: &[alg_grammar::Edit]| pair[0].span.end < pair[1].span.start;
    assert!(conversion.edits.windows(2).all(is_ordered), "{:?}", conversion.edits);
    let text = document.slice_after(document.span(), &conversion.edits);
    Some((Document::alone(&text), conversion.notes))
}

fn pairs() -> Vec<(&'static Dialect, &'static Dialect)> {
    let all = dialects();
    let pairs = all.iter().flat_map(|&from| all.iter().map(move |&to| (from, to)));
    pairs.filter(|(from, to)| from.puzzle() == to.puzzle()).collect()
}

#[test]
fn a_file_keeps_its_meaning_between_any_two_notations() {
    let mut random = Random::new(1);
    for (from, to) in pairs() {
        let old = Document::alone(&random.file(from));
        let (new, notes) = converted(&old, old.span(), to).unwrap();
        assert_same_meaning(&old, &new);
        // Keeping an entry's text is always safe, so check that it is not the way out of trouble.
        let gave_up = |note: &&String| note.contains("cannot say") && !note.ends_with("a block");
        assert_eq!(notes.iter().find(gave_up), None, "to {to:?} from\n{}", old.text());
    }
}

#[test]
fn any_selection_keeps_the_meaning_of_the_file() {
    let (mut random, mut changed) = (Random::new(2), 0);
    let pairs = pairs();
    for &(from, to) in &pairs {
        let text = random.file(from);
        let start = random.below(text.len());
        let len = [random.below(10), random.below(100)][random.below(2)];
        let [start, end] = [start, start + len].map(|at| text.floor_char_boundary(at));
        let old = Document::alone(&text);
        if let Some((new, _)) = converted(&old, Span::new(start, end), to) {
            assert_same_meaning(&old, &new);
            changed += usize::from(new.text() != text);
        }
    }
    assert!(changed > pairs.len() / 2, "only {changed} of {} changed", pairs.len());
}

#[test]
#[ignore = "reads ../shared: tests/run conformance"]
fn cubetwisters_patterns_survive_a_trip_through_wca() {
    let path = "/../../../shared/corpus/cubetwister/PatternExportTab.txt";
    let bytes = std::fs::read(env!("CARGO_MANIFEST_DIR").to_owned() + path).expect(path);
    let (table, ..) = encoding_rs::MACINTOSH.decode(&bytes);
    let scripts = table.split(['\r', '\n']).filter_map(|row| row.split('\t').nth(8));
    let scripts: Vec<&str> = scripts.filter(|script| !script.trim().is_empty()).collect();
    assert_eq!(scripts.len(), 4372);
    assert_survive_a_trip_through_wca(&scripts);
}

#[test]
fn supersets_constructs_survive_a_trip_through_wca() {
    assert_survive_a_trip_through_wca(&[
        "MR2 MF2 · SU' TR CD2",
        "(R U-)3 (F MD)* [R,TU]2",
        "<CU R>(MF D2) <F>'L\u{b}B2 (ur,uf) (+urf)",
    ]);
}

fn assert_survive_a_trip_through_wca(scripts: &[&str]) {
    let superset = Dialect::builtin("superset", Puzzle::THREE).unwrap();
    let wca = Notation::builtin("wca").unwrap();
    for script in scripts {
        // A bracket makes one entry of a script's lines.
        let text = format!("({}\n)", script.replace('\u{b}', "\n  "));
        let old = Document::new("", &text, Scope::new(superset.clone()), &NoFiles);
        assert!(old.item_at(0).unwrap().state().is_ok(), "{text}");
        let (there, notes) =
            converted(&old, old.span(), &Dialect::new(&wca, Puzzle::THREE)).unwrap();
        let (back, _) = converted(&there, there.span(), superset).unwrap();
        assert!(notes.iter().all(|note| note.ends_with("a block")), "{notes:?}");
        assert!(!back.text().contains('{'), "{}", back.text());
        assert_same_meaning(&old, &there);
        assert_same_meaning(&old, &back);
    }
}
