//! What the tests of the rewrites share: snippets, and random files in every notation.

use std::cell::Cell;
use std::sync::Arc;

use alg_grammar::{Dialect, Edit, Form, Notation, Puzzle, Role, Span};
use alg_puzzles::State;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::Rewrite;
use crate::edit::SourceChange;
use alg_semantics::Document;
use alg_semantics::fixture::Fixture;

/// Checks the text after a change and its notes, or its refusal.
#[track_caller]
pub fn check_change(
    change: impl Fn(&Document, Span) -> Result<SourceChange, String>,
    before: &str,
    after: &str,
) {
    let fixture = Fixture::new(before);
    let actual = match change(&fixture.document, fixture.selection) {
        Ok(SourceChange { edits, notes }) => {
            notes.iter().fold(fixture.edited(&edits), |text, note| text + "\nnote: " + note)
        }
        Err(reason) => format!("refused: {reason}"),
    };
    assert_eq!(actual, after);
}

#[track_caller]
pub fn check(how: Rewrite, before: &str, after: &str) {
    check_change(|document, span| crate::rewrite(document, span, how), before, after);
}

/// Checks one line below some others.
#[track_caller]
pub fn check_in(above: &str, how: Rewrite, before: &str, after: &str) {
    let after =
        if after.starts_with("refused") { after.into() } else { format!("{above}\n{after}") };
    check(how, &format!("{above}\n$0{before}"), &after);
}

pub fn rewritten(text: &str, how: Rewrite) -> Result<String, String> {
    let document = Document::alone(text);
    Ok(Edit::apply(text, &crate::rewrite(&document, document.span(), how)?.edits))
}

pub fn seeded<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let config =
        Config { cases, failure_persistence: None, max_shrink_iters: 0, ..Config::default() };
    let rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let outcome = TestRunner::new_with_rng(config, rng).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap();
}

/// Writes an alg from a list of random numbers.
struct Author<'a> {
    dialect: &'a Dialect,
    choices: std::iter::Cycle<std::slice::Iter<'a, u16>>,
    /// Few, so that they often cancel.
    words: Vec<&'a str>,
    name: Option<&'a str>,
}

impl Author<'_> {
    fn below(&mut self, count: usize) -> usize {
        usize::from(*self.choices.next().unwrap()) % count
    }

    fn sequence(&mut self, depth: u8) -> String {
        let gap = |author: &mut Self| [" /* c */ ", " ", " ", " ", " ", " "][author.below(6)];
        (0..self.below(4)).fold(self.node(depth), |text, _| text + gap(self) + &self.node(depth))
    }

    fn node(&mut self, depth: u8) -> String {
        let syntax = self.dialect.syntax();
        let forms: Vec<_> = syntax.forms().map(|(_, form)| form).collect();
        let text = match (self.below(if depth == 0 { 6 } else { 10 }), syntax.group, self.name) {
            (5, _, Some(name)) => name.into(),
            (6, Some(_), _) => format!("({})", self.sequence(depth - 1)),
            (7, ..) => format!("{}{{{}}}", self.dialect.id(), self.sequence(depth - 1)),
            (8 | 9, ..) if !forms.is_empty() => {
                let (a, b) = (self.sequence(depth - 1), self.sequence(depth - 1));
                match forms[self.below(forms.len())] {
                    Form::Enclosed { separator, .. } => format!("[{a}{separator} {b}]"),
                    Form::Prefix { mark, .. } => return format!("<{a}>{mark}({b})"),
                    Form::Postinfix { operator } => return format!("({b}){operator}({a})"),
                }
            }
            _ => {
                let index = self.below(self.words.len());
                return self.words[index].into();
            }
        };
        let count = syntax.repeat.as_ref().map(|sign| format!("{sign}2"));
        let suffixes = [syntax.invert.first(), count.as_ref(), syntax.mirror.as_ref(), None, None];
        text + suffixes[self.below(5)].map_or("", |suffix| suffix)
    }
}

/// A macro and a labelled entry, in any notation on any kind of puzzle.
fn any_file() -> impl Strategy<Value = String> {
    use Puzzle::*;
    let on_three = Notation::builtin_ids().filter_map(|id| Dialect::builtin(id, Puzzle::THREE));
    let in_wca =
        [Cube(2), Cube(3), Cube(4), Cube(7), Megaminx, Pyraminx, Skewb, Clock, Clock, Square1]
            .map(Dialect::wca);
    let others =
        [("snyder", Cube(5)), ("snyder", Megaminx), ("fridrich", Cube(3)), ("touchard", Cube(3))];
    let others = others.map(|(id, puzzle)| Dialect::builtin(id, puzzle).unwrap());
    let all = on_three.chain(in_wca).chain(others).filter(|dialect| dialect.moves().is_some());
    let dialects: Vec<&Arc<Dialect>> = all.collect();
    (prop::sample::select(dialects), prop::collection::vec(any::<u16>(), 97)).prop_map(
        |(dialect, choices)| {
            let vocabulary = dialect.moves().unwrap().vocabulary();
            let word =
                |choice: &u16| vocabulary[usize::from(*choice) % vocabulary.len()].0.as_str();
            let mut words: Vec<&str> = choices[..5].iter().map(word).collect();
            let special =
                vocabulary.iter().filter(|(word, turn)| turn.is_rotation() || word == "/");
            words.extend(
                special.cycle().nth(usize::from(choices[5] % 16)).map(|(word, _)| word.as_str()),
            );
            let mut author = Author { dialect, choices: choices.iter().cycle(), words, name: None };
            let body = author.sequence(1);
            author.name = Some("trigger_");
            let (puzzle, id) = (dialect.puzzle(), dialect.id());
            format!(
                "@puzzle {puzzle}\n@notation {id}\ntrigger_ = {body}\n\"a\": {} // end\n",
                author.sequence(2)
            )
        },
    )
}

fn last_entry(document: &Document) -> (State, Span) {
    let is_plain =
        |item: &crate::Item<'_>| item.entry().is_some_and(|entry| entry.role == Role::Plain);
    let item = document.items(document.span()).filter(is_plain).last().unwrap();
    assert_eq!(item.title(), Some("a"), "{}", document.text());
    let state =
        item.effect().unwrap_or_else(|| panic!("{:?} in {}", item.fault(), document.text()));
    (state.clone(), item.entry().unwrap().alg.span)
}

/// Refusals that are right for some random files.
fn is_expected(refusal: &str) -> bool {
    [
        "symmetric only",
        "inverse scramble",
        "only a Clock",
        "select more",
        "would not read the same in a definition",
        "no macro here",
    ]
    .iter()
    .any(|words| refusal.contains(words))
}

fn check_law(
    text: &str,
    change: Result<SourceChange, String>,
    law: &dyn Fn(&State, &State) -> bool,
) -> bool {
    let change = match change {
        Ok(change) if change.notes.is_empty() => change,
        Ok(SourceChange { notes, .. })
            if notes.iter().all(|note| is_expected(note) || note.contains("flipped")) =>
        {
            return false;
        }
        Err(refusal) if is_expected(&refusal) || refusal.contains("flipped") => return false,
        other => panic!("{text}{other:?}"),
    };
    let after = Edit::apply(text, &change.edits);
    let states = [text, &after].map(|text| last_entry(&Document::alone(text)).0);
    assert!(law(&states[0], &states[1]), "{text}became\n{after}");
    assert!(
        after.matches("/* c */").count() >= text.matches("/* c */").count(),
        "{text}became\n{after}"
    );
    !change.edits.is_empty()
}

/// Checks what a rewrite of an entry, and of its whole file, does to the entry's state.
pub fn for_random_files(how: Rewrite, law: impl Fn(&State, &State) -> bool) {
    let changed = Cell::new(0);
    seeded(150, any_file(), |text| {
        let document = Document::alone(&text);
        for span in [last_entry(&document).1, document.span()] {
            changed.set(
                changed.get()
                    + u32::from(check_law(&text, crate::rewrite(&document, span, how), &law)),
            );
        }
    });
    assert!(changed.get() >= 5, "hardly any file was rewritten");
}

/// Checks that a change at a random place of an entry keeps its state.
pub fn for_random_places(change: impl Fn(&Document, Span) -> Result<SourceChange, String>) {
    let changed = Cell::new(0);
    seeded(200, (any_file(), any::<[prop::sample::Index; 2]>()), |(text, ends)| {
        let document = Document::alone(&text);
        let alg = last_entry(&document).1;
        let [a, b] =
            ends.map(|end| text.floor_char_boundary(alg.start as usize + end.index(alg.len())));
        let span = Span::new(a.min(b), text.ceil_char_boundary(a.max(b) + 1));
        let is_changed =
            check_law(&text, change(&document, span), &|before, after| after.looks_like(before));
        changed.set(changed.get() + u32::from(is_changed));
    });
    assert!(changed.get() >= 5, "hardly any file was changed");
}
