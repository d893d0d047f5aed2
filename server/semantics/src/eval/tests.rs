use alg_puzzles::{Effect, State};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::Document;
use crate::diagnostics::diagnostics;
use crate::eval::Action;

/// Each line is an equation, which the checker must find true.
#[track_caller]
fn holds(text: &str) {
    let document = Document::alone(text);
    let equations = document
        .items(document.span())
        .filter(|item| item.entry().is_some_and(|entry| !entry.equals.is_empty()));
    assert!(equations.count() > 0);
    let mut diagnostics = diagnostics(&document);
    diagnostics.retain(|found| found.code != alg_grammar::Code::Cancels);
    assert_eq!(diagnostics, []);
}

#[test]
fn snyder_means_what_its_description_says() {
    holds(
        "@notation snyder
        R+o' U2 R' U' R U' R'o+ U2 L U L' U = wca{R L U2 R' U' R U' R' L' U2 L U L' U}
        Ro2o U Ro2o U2 Ro2o U Ro2o = wca{M2 U M2 U2 M2 U M2}
        R+o2 Lo'o R+++ U222 = wca{R L2 M' x y2}
        @puzzle 4x4
        F''o+ = wca{Fw' B'}",
    );
}

#[test]
fn fridrich_means_what_its_description_says() {
    holds(
        "@notation fridrich
        Us Ra = U D' R L
        UsSu = u
        [R*U][R;U] = R U R' R U R'U'
        (R U)^ = L'U'
        R + FLU+ = R +(+FLU)
        + (UR,LF+) = +(+UR,LF)
        @mirror fb
        (F U)^ = B'U'",
    );
}

#[test]
fn touchard_means_what_its_description_says() {
    holds(
        "@notation touchard\n(D H A)-3 = (A- H- D-)3\n(D/A) = A D A-\n[AD] . = A D A- D-\nD~ A\u{303}2s = wca{M' S2}\nHs Ha = H B- H B",
    );
}

#[test]
fn niss_moves_are_undone_at_the_end() {
    holds("F ^(R U') B = F B U R'\n@notation fmc\nF (R) B (U)2 = F NISS R U U NISS B = F B U2 R'");
}

#[test]
fn huge_repeats_are_not_expanded() {
    holds("((R U)2147483625)2147483647 = ()");
}

fn fridrich_alg() -> impl Strategy<Value = String> {
    let leaf = select(
        &[
            "R",
            "U'",
            "F2",
            "Sr",
            "d",
            "Ba",
            "+(+UR,LF)",
            "+(-URF,UBR,DFR)",
            "twist",
            "wca{F ^(R U) D}",
        ][..],
    );
    leaf.prop_map(String::from).prop_recursive(4, 24, 2, |inner| {
        let shapes = select(
            &[
                "A B",
                "(A B)'",
                "(A B)3",
                "(A)0 B",
                "(A B)^",
                "[A;B]",
                "[A*B]'2",
                "wca{[fridrich{A}/fridrich{B}]}",
            ][..],
        );
        (shapes, inner.clone(), inner)
            .prop_map(|(shape, a, b)| shape.replace('B', "%").replace('A', &a).replace('%', &b))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn expanding_and_cutting_an_alg_agree_with_evaluating_it(alg in fridrich_alg()) {
        let document = Document::alone(&format!("twist = [R', D]\n@notation fridrich\n{alg}"));
        let item = document.item_at(document.span().end).unwrap();
        let (alg, whole) = (item.sound_alg().unwrap(), item.effect().unwrap());
        let mut expanded = State::identity(item.puzzle());
        for (action, _) in item.expand(alg, 1 << 20).actions {
            match action {
                Action::Turn(turn) => expanded.turn(turn),
                Action::Cycle(cycle) => expanded.cycle(&cycle),
            }
        }
        prop_assert!(expanded.looks_like(whole));
        alg.walk(&mut |node| {
            let mut cut = item.evaluator().around::<State>(alg, node.span).unwrap();
            cut.before.then(&cut.node);
            cut.before.then(&cut.after);
            assert!(cut.before.looks_like(whole));
        });
    }
}
