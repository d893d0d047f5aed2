use alg_grammar::Span;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::Document;
use crate::coverage::coverage;
use crate::diagnostics::diagnostics;
use crate::fixture::{self, Fixture, MemoryFiles};

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "\n", "\n", "\n", "\r\n", "\r", "\n  ", "\n\n", " ", "\t", "R U R' U'\n", "R U\nF\nD2\nL\n", "R", "U'", "M2", "D H",
    "4Rw", "(", ")", "[", "]", ",", ":", "=", "|", "{", "}", "\"", "’", "é", "🙂", "\u{200b}", "/*", "*/", "//", "#",
    "\n# PLL\n", "\n# T perm\n", "\na1 = ", "\na = R U\n", "\nfoo = bar a\n", "\nbar = foo\n", "\nbar = M\n", "\nUa = F\n",
    "foo", "bar", "a", "a1", "Ua", "lib", "deep", "\nfoo a: R\n", "\nName:\n", "\n| R U\n", "\nSune: R U R' U R U2 R'\n",
    "\n@puzzle 2x2\n", "\n@puzzle 3x3\n", "\n@puzzle clock\n", "\n@notation fridrich\n", "\n@notation wca\n", "touchard{",
    "\n@notation \"mine.toml\"\n", "\n@import \"lib.alg\"\n", "\n@import \"deep.alg\"\n", "\n@import \"main.alg\"\n",
    "\n@stage oll\n", "\n@stage none\n", "\n@metric qtm\n", "\n@mirror fb\n", "^", "\n@scramble R U\n",
    "\nSolution: U' R' (2)\n", "\n@stage pll\n", "\n# OLL 27\n", "\nR U R' U R U2 R'\n", "\nH: M2 U M2 U2 M2 U M2\n", "\n## Sune\n",
    "NISS", "// algls: allow unequal",
];
const LIBRARIES: &[&str] = &[
    "lib = R U\n",
    "lib = deep F\n@import \"deep.alg\"\n",
    "lib = (R\nfoo = U\n",
    "@import \"main.alg\"\nlib = a\n",
    "@import \"gone.alg\"\nlib = lib\n",
];

#[derive(Clone, Debug)]
enum Event {
    Replace {
        at: Index,
        removed: usize,
        text: String,
    },
    Library(&'static str),
    /// Leaves the document unchecked, as an editor does during quick typing.
    DoNotLook,
}

fn text(most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(FRAGMENTS), 0..most).prop_map(|fragments| fragments.concat())
}

fn event() -> impl Strategy<Value = Event> {
    let removed = prop_oneof![4 => Just(0), 4 => 0..4_usize, 1 => 0..80_usize];
    prop_oneof![
        12 => (any::<Index>(), removed, text(3)).prop_map(|(at, removed, text)| Event::Replace { at, removed, text }),
        1 => select(LIBRARIES).prop_map(Event::Library),
        2 => Just(Event::DoNotLook),
    ]
}

fn answers(document: &Document) -> String {
    let items: Vec<_> = document
        .items(document.span())
        .map(|item| {
            let state = item.entry().map(|_| {
                item.state().map(|state| (state.facelets(), state.dials().map(|dials| dials.front)))
            });
            (
                item.statement.span,
                item.label,
                item.scope.clone().into_owned(),
                state,
                coverage(document, item.statement.span.start),
            )
        })
        .collect();
    format!("{:?}\n{items:?}", diagnostics(document))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn edits_give_the_answers_of_a_fresh_analysis(mut text in text(80), events in prop::collection::vec(event(), 1..16)) {
        let files = [("lib.alg", LIBRARIES[0]), ("deep.alg", "deep = D\n"), ("main.alg", ""), ("mine.toml", "extends = \"touchard\"\n")];
        let mut files = MemoryFiles(files.map(|(key, text)| (key.into(), text.into())).into());
        let mut document = fixture::document(&text, &files);
        let mut looks = true;
        for event in events {
            let (snapshot, old_text) = (document.clone(), text.clone());
            match event {
                Event::Replace { at, removed, text: new } => {
                    let start = text.floor_char_boundary(at.index(text.len() + 1));
                    let end = text.ceil_char_boundary(start + removed);
                    text.replace_range(start..end, &new);
                    document.edit(Span::new(start, end), &new, &files);
                }
                Event::Library(new) => {
                    files.0[0].1 = new.into();
                    document.refresh(&files);
                }
                Event::DoNotLook => looks = !looks,
            }
            // A reader of the old snapshot must neither see the edit nor spoil its results.
            prop_assert_eq!(snapshot.text(), old_text);
            if looks {
                diagnostics(&snapshot);
                prop_assert_eq!(&document.text(), &text);
                let fresh = fixture::document(&text, &files);
                prop_assert!(answers(&document) == answers(&fresh), "{text:?}\n{}\n{}", answers(&document), answers(&fresh));
            }
        }
    }
}

fn unchecked_units(document: &Document) -> Vec<&str> {
    let units = document.units_from(0);
    units.filter(|unit| unit.unit.cached_check().is_none()).map(|unit| unit.text.trim()).collect()
}

fn rechecked_after(snippet: &str, typed: &str) -> Vec<String> {
    let Fixture { mut document, selection, files } = Fixture::new(snippet);
    diagnostics(&document);
    document.edit(selection, typed, &files);
    unchecked_units(&document).into_iter().map(String::from).collect()
}

#[test]
fn an_edit_rechecks_only_its_entry() {
    assert_eq!(rechecked_after("sexy = R U\nR\nsexy\nF $0\nD\nL\nB\nsexy2\n", "U"), ["F U"]);
}

#[test]
fn an_edit_of_a_macro_rechecks_only_what_depends_on_it() {
    let snippet = "one = R$0\ntwo = one F\nother = D\nR\nother\nL\nB\ntwo\n";
    assert_eq!(rechecked_after(snippet, "2"), ["one = R2", "two = one F", "two"]);
}

#[test]
fn closing_a_comment_far_below_hides_the_lines_between() {
    let Fixture { mut document, selection, files } =
        Fixture::new(&format!("/* open\n{}$0\nR\n", "Q\n".repeat(40)));
    assert_eq!(diagnostics(&document).len(), 41);
    document.edit(selection, "*/", &files);
    assert_eq!(diagnostics(&document), []);
}

#[test]
fn typing_in_a_heading_rechecks_its_section_only_if_it_names_another_case() {
    assert_eq!(rechecked_after("# My al$0\nR\nU\nF\nD\n", "gs"), ["# My algs"]);
    assert_eq!(rechecked_after("# OLL 2$0\nR\n# Next\nF\n", "7"), ["# OLL 27", "R", "# Next"]);
}
