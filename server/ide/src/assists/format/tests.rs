use alg_semantics::Document;
use alg_semantics::fixture::Fixture;
use expect_test::{Expect, expect};

use crate::random_file::{self, Random};

fn formatted(snippet: &str) -> String {
    let fixture = Fixture::new(snippet);
    let span = if snippet.contains("$0") { fixture.selection } else { fixture.document.span() };
    fixture.edited(&crate::format(&fixture.document, span))
}

fn check(snippet: &str, expected: Expect) {
    expected.assert_eq(&formatted(snippet));
}

#[test]
fn spaces_are_made_regular() {
    let file = "@puzzle   3x3\nsexy=RUR'U'  \nT perm :( R  U2' )2[ R ,U ]sexy'   (13)\n   |F:[R/U]\n\
        [R,U]=sexy\nR'  D :U,R\n7.R U ...\nY perm\tR  U\nOther =R\n \t\n";
    check(
        file,
        expect![[r#"
        @puzzle 3x3
        sexy = R U R' U'
        T perm: (R U2')2 [R, U] sexy' (13)
           | F: [R/U]
        [R, U] = sexy
        R' D: U, R
        7. R U ...
        Y perm	R U
        Other = R

    "#]],
    );
}

#[test]
fn each_notation_has_its_own_spacing() {
    let file = "@notation fridrich\nR' D R2 B [ R ; U ] ( R U ) 2 + (UR, LF+) wca{ [R,U] }\n\
        @notation touchard\nD - H / A [ A D ] [A , DG] D 2\n@notation superset\n< R U > F ( ur , uf )\n\
        @notation wca\n@puzzle square1\n(1,0)/(-3,3)/\n";
    check(
        file,
        expect![[r#"
            @notation fridrich
            R'D R2B [R;U] (R U)2 + (UR,LF+) wca{[R, U]}
            @notation touchard
            D- H/A [AD] [A,D G] D2
            @notation superset
            <R U>F (ur,uf)
            @notation wca
            @puzzle square1
            (1, 0) / (-3, 3) /
        "#]],
    );
}

#[test]
fn a_setup_is_not_joined_into_a_label() {
    check(
        "@notation fridrich\nRa  U : F\nRs F = R\n",
        expect![[r#"
        @notation fridrich
        Ra U: F
        RsF = R
    "#]],
    );
}

#[test]
fn aligned_comments_stay_aligned() {
    let file = "R  U      // a\nR U R'    // b\n\nRUR'U'F // c\nR  U    // d\n\nR  U     // alone\nR//tight\n";
    check(
        file,
        expect![[r#"
        R U       // a
        R U R'    // b

        R U R' U' F // c
        R U         // d

        R U // alone
        R //tight
    "#]],
    );
    check(
        "R U      // a\nR$0  U R'  // b\nR  U     // c\n",
        expect![[r#"
        R U      // a
        R U R'   // b
        R  U     // c
    "#]],
    );
}

#[test]
fn lines_indentation_and_broken_entries_are_kept() {
    let file = "# Title\r\n    [ R  U ,  // first\r\n\t\tF   /* mid */  D  \r\n    ]\r\nR  ( U \r\nR  nmae\r\n";
    let expected =
        "# Title\r\n    [R U, // first\r\n\t\tF   /* mid */  D\r\n    ]\r\nR  ( U \r\nR  nmae\r\n";
    assert_eq!(formatted(file), expected);
}

#[test]
fn a_range_ends_where_it_ends() {
    check(
        "R  U\n$0R  F\n$0R  D\n",
        expect![[r#"
        R  U
        R F
        R  D
    "#]],
    );
}

#[test]
fn edits_touch_only_the_spaces_that_change() {
    let document = Document::alone("R U   F\nR'U\n");
    expect![[r#"[Edit { span: 4..6, text: "" }, Edit { span: 10..10, text: " " }]"#]]
        .assert_eq(&format!("{:?}", crate::format(&document, document.span())));
}

#[test]
fn formatting_keeps_meaning_and_settles_at_once() {
    let mut random = Random::new(3);
    for dialect in random_file::dialects() {
        for _ in 0..6 {
            let text = random.file(dialect);
            let once = formatted(&text);
            assert_eq!(formatted(&once), once, "from\n{text}");
            let [old, new] = [&text, &once].map(|text| Document::alone(text));
            random_file::assert_same_meaning(&old, &new);
            let ink = |text: &str| text.replace([' ', '\t'], "");
            assert_eq!(ink(&text), ink(&once));
        }
    }
}
