//! What each recovery reports, and the tree that it leaves.

use expect_test::{Expect, expect};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::tests::{assert_nested, show_alg};
use crate::{Alg, Code, Diagnostic, Dialect, Edit, Puzzle, Reader, limits};

fn parse(notation: &str, text: &str) -> (Alg, Vec<Diagnostic>) {
    let (alg, findings) = Reader::new(Dialect::builtin(notation, Puzzle::THREE).unwrap()).alg(text);
    (alg, findings.diagnostics)
}

fn codes(notation: &str, text: &str) -> Vec<Code> {
    parse(notation, text).1.iter().map(|found| found.code).collect()
}

#[track_caller]
fn check(notation: &str, texts: &[&str], expected: Expect) {
    let mut shown = String::new();
    for text in texts {
        let (alg, diagnostics) = parse(notation, text);
        shown += &format!("{text}  =>  {}\n", show_alg(&alg, text));
        for found in diagnostics {
            shown += &format!("  {:?} {}: {}\n", found.span, found.code.name(), found.message);
            for label in found.related {
                shown += &format!("  {:?} note: {}\n", label.span, label.message);
            }
            for fix in found.fixes {
                shown += &format!("  fix: {}\n", Edit::apply(text, &fix.edits));
            }
        }
    }
    expected.assert_eq(&shown);
}

#[test]
fn unclosed_brackets() {
    check(
        "wca",
        &["F (R U", "[R, (U] F", "[(R, U", "[R U", "harris{R (U} F"],
        expect![[r#"
        F (R U  =>  F group(R U)
          2..3 unclosed-bracket: this `(` is never closed
          6..6 note: expected `)` by here
          fix: F (R U)
        [R, (U] F  =>  Commutator(R | group(U)) F
          4..5 unclosed-bracket: this `(` is never closed
          6..6 note: expected `)` by here
          fix: [R, (U)] F
        [(R, U  =>  group(group(R error(,) U))
          1..2 unclosed-bracket: this `(` is never closed
          6..6 note: expected `)` by here
          fix: [(R, U)
          0..1 unclosed-bracket: this `[` is never closed
          6..6 note: expected `]` by here
          fix: [(R, U]
        [R U  =>  group(R U)
          0..1 unclosed-bracket: this `[` is never closed
          4..4 note: expected `]` by here
          fix: [R U]
        harris{R (U} F  =>  group(R group(U)) F
          9..10 unclosed-bracket: this `(` is never closed
          11..11 note: expected `)` by here
          fix: harris{R (U)} F
    "#]],
    );
}

#[test]
fn mismatched_brackets() {
    check(
        "wca",
        &["[R, U)2 F", "([R, U) F)", "[R U)"],
        expect![[r#"
        [R, U)2 F  =>  Commutator(R | U).Repeat(2) F
          5..6 unclosed-bracket: `[` is closed by `]`, not by `)`
          0..1 note: the `[` opens here
          fix: [R, U]2 F
        ([R, U) F)  =>  group(Commutator(R | U) F)
          6..7 unclosed-bracket: `[` is closed by `]`, not by `)`
          1..2 note: the `[` opens here
          fix: ([R, U] F)
        [R U)  =>  group(R U)
          0..5 syntax: this bracket lacks its separator: `,` for a commutator or `:` for a conjugate
          fix: [R, U)
          fix: [R: U)
          fix: (R U)
          4..5 unclosed-bracket: `[` is closed by `]`, not by `)`
          0..1 note: the `[` opens here
          fix: [R U]
    "#]],
    );
}

#[test]
fn stray_closers() {
    check(
        "wca",
        &["R U) F", "(R U))2", "[R, U)] F", ") ("],
        expect![[r#"
        R U) F  =>  R U error()) F
          3..4 syntax: this `)` closes nothing
          fix: R U F
        (R U))2  =>  group(R U) error()).Repeat(2)
          5..6 syntax: this `)` closes nothing
          fix: (R U)2
        [R, U)] F  =>  Commutator(R | U error())) F
          5..6 syntax: this `)` closes nothing
          fix: [R, U] F
        ) (  =>  error()) group()
          0..1 syntax: this `)` closes nothing
          fix:  (
          2..3 unclosed-bracket: this `(` is never closed
          3..3 note: expected `)` by here
          fix: ) ()
    "#]],
    );
}

#[test]
fn missing_separators() {
    check(
        "wca",
        &["[R U] F", "[R U F]", "[R $ U]"],
        expect![[r#"
        [R U] F  =>  group(R U) F
          0..5 syntax: this bracket lacks its separator: `,` for a commutator or `:` for a conjugate
          fix: [R, U] F
          fix: [R: U] F
          fix: (R U) F
        [R U F]  =>  group(R U F)
          0..7 syntax: this bracket lacks its separator: `,` for a commutator or `:` for a conjugate
          fix: (R U F)
        [R $ U]  =>  group(R error($) U)
          3..4 syntax: `$` means nothing here in `wca` notation
          fix: [R  U]
    "#]],
    );
    check(
        "touchard",
        &["[DH]", "[D H A]"],
        expect![[r#"
        [DH]  =>  Commutator(D | H)
        [D H A]  =>  group(D H A)
          0..7 syntax: this bracket lacks its separator: `,` for a commutator
          fix: (D H A)
    "#]],
    );
}

#[test]
fn misplaced_separators() {
    check(
        "wca",
        &["(R, U)", "[R, U, F]"],
        expect![[r#"
        (R, U)  =>  group(R error(,) U)
          2..3 syntax: `,` cannot stand directly inside `( )`
          0..1 note: the bracket opens here
          fix: [R, U]
        [R, U, F]  =>  group(Commutator(R | U) F)
          5..6 syntax: a commutator has only two parts; nest brackets to combine more
          2..3 note: its separator is here
    "#]],
    );
}

#[test]
fn missing_operands() {
    check(
        "wca",
        &["[R,] F", "[: U]"],
        expect![[r#"
        [R,] F  =>  Commutator(R | ) F
          2..3 syntax: this commutator has nothing after its `,`
        [: U]  =>  Conjugate( | U)
          1..2 syntax: this conjugate has nothing before its `:`
    "#]],
    );
    check(
        "touchard",
        &["(D/) H", "/A D", "D//A"],
        expect![[r#"
        (D/) H  =>  group(Conjugate( | D)) H
          2..3 syntax: this conjugate lacks its setup, which comes after the sign
          fix: (D) H
        /A D  =>  error(/) A D
          0..1 syntax: this needs a move or a bracket before it
          fix: A D
        D//A  =>  Conjugate(A | Conjugate( | D))
          1..2 syntax: this conjugate lacks its setup, which comes after the sign
          fix: D/A
    "#]],
    );
    check(
        "superset",
        &["(<R><U>) F", "<R U"],
        expect![[r#"
        (<R><U>) F  =>  group(Conjugate(R | Conjugate(U | ))) F
          4..7 syntax: this setup needs a move or a bracket after it
        <R U  =>  Conjugate(R U | )
          0..1 unclosed-bracket: this `<` is never closed
          4..4 note: expected `>` by here
          fix: <R U>
    "#]],
    );
}

/// Each way to nest: a notation, and what stands before and after the inner alg.
const NESTS: [(&str, &str, &str); 8] = [
    ("wca", "(", ")"),
    ("wca", "[R, ", "]"),
    ("wca", "[", ": R]"),
    ("wca", "wca{", "}"),
    ("fmc", "(", ")"),
    ("superset", "<", ">R"),
    ("superset", "<R>(", ")"),
    ("touchard", "D/(", ")"),
];

/// A grammar that backtracked would not finish these.
#[test]
fn the_deepest_nests_are_read_and_recovered() {
    const DEPTH: usize = limits::NESTED_BRACKETS;
    for (notation, open, close) in NESTS {
        let nest = |opens, closes| format!("{}D{}", open.repeat(opens), close.repeat(closes));
        assert_eq!(codes(notation, &nest(DEPTH, DEPTH)), [], "{open}");
        assert_eq!(codes(notation, &nest(DEPTH, 0)), [Code::UnclosedBracket; DEPTH], "{open}");
        assert_eq!(codes(notation, &nest(DEPTH + 1, DEPTH + 1)), [Code::Limit], "{open}");
        assert_eq!(codes(notation, &nest(100_000, 0)), [Code::Limit], "{open}");
    }
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    for (mistake, code) in [(") ", Code::Syntax), ("(R] ", Code::UnclosedBracket)] {
        let found = codes("wca", &mistake.repeat(10 * limits::ENTRY_PROBLEMS));
        assert_eq!(found, [code; limits::ENTRY_PROBLEMS + 1], "{mistake}");
    }
}

#[test]
fn a_flood_of_hints_hides_no_error() {
    let text = "[R; U] ".repeat(2 * limits::ENTRY_PROBLEMS) + "(";
    assert_eq!(codes("wca", &text).last(), Some(&Code::UnclosedBracket));
}

/// The tokens of a valid alg in `wca`.
fn valid_alg() -> impl Strategy<Value = Vec<&'static str>> {
    let moves = prop::collection::vec(prop::sample::select(vec!["R", "U'", "F2"]), 1..3);
    moves.prop_recursive(4, 24, 2, |inner| {
        (0..4, inner.clone(), inner).prop_map(|(form, a, b)| match form {
            0 => [a, b].concat(),
            1 => [&["("], &a[..], &[")"], &b].concat(),
            2 => [&["["], &a[..], &[","], &b, &["]"]].concat(),
            _ => [&["["], &a[..], &[":"], &b, &["]"]].concat(),
        })
    })
}

fn move_count(alg: &Alg) -> usize {
    let mut count = 0;
    alg.walk(&mut |node| count += usize::from(matches!(node.kind, crate::NodeKind::Turn(_))));
    count
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn one_wrong_closer_is_one_error_whose_fix_restores_the_alg(
        tokens in valid_alg(),
        index: prop::sample::Index,
    ) {
        let mut tokens = [&["("], &tokens[..], &[")"]].concat();
        let valid = tokens.join(" ");
        prop_assert_eq!(codes("wca", &valid), []);
        let closers: Vec<_> = (0..tokens.len()).filter(|&at| ")]".contains(tokens[at])).collect();
        let closer = &mut tokens[*index.get(&closers)];
        *closer = if *closer == ")" { "]" } else { ")" };
        let broken = tokens.join(" ");
        let (_, found) = parse("wca", &broken);
        prop_assert_eq!(found.len(), 1, "{}", broken);
        prop_assert_eq!(Edit::apply(&broken, &found[0].fixes[0].edits), valid);
    }

    #[test]
    fn recovery_keeps_every_move_and_reports_every_imbalance(
        notation in prop::sample::select(vec!["wca", "fmc", "snyder", "superset"]),
        tokens in prop::collection::vec(prop::sample::select(vec!["R2", "R2", "(", ")", "[", "]", ",", ":"]), 0..24),
    ) {
        let text = tokens.join(" ");
        let (alg, found) = parse(notation, &text);
        assert_nested(&alg, &text);
        prop_assert_eq!(move_count(&alg), text.matches('R').count());
        // Mending the brackets, and nothing else, must balance them.
        let is_of_bracket = |found: &&Diagnostic| {
            found.code == Code::UnclosedBracket || found.message.ends_with("closes nothing")
        };
        let edits: Vec<_> =
            found.iter().filter(is_of_bracket).flat_map(|found| found.fixes[0].edits.clone()).collect();
        let mut brackets = Edit::apply(&text, &edits).replace(['R', '2', ',', ':', ' '], "");
        while let Some(at) = brackets.find("()").or(brackets.find("[]")) {
            brackets.replace_range(at..at + 2, "");
        }
        prop_assert_eq!(brackets, "");
    }
}
