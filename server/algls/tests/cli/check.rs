use expect_test::expect;

use crate::{Folder, pipe, run};

#[test]
fn a_snippet_shows_related_places_and_fixes() {
    let folder = Folder::with(&[
        ("a.alg", "@import \"lib/b.alg\"\nsexy = R U R' U'\n[R, U\n"),
        ("lib/b.alg", "sexy = R U\n"),
    ]);
    expect![[r#"
        error[duplicate-macro]: the macro `sexy` is already defined; the first definition holds
         --> a.alg:2:1
          |
        2 | sexy = R U R' U'
          | ^^^^
          |
         ::: lib/b.alg:1:1
          |
        1 | sexy = R U
          | ---- first defined here
          |
          = help: rename it to `sexy_2`

        error[unclosed-bracket]: this `[` is never closed
         --> a.alg:3:1
          |
        3 | [R, U
          | ^    - expected `]` by here
          |
          = help: add `]`

        stderr: checked 1 file: 2 errors
        exit 1
    "#]]
    .assert_eq(&folder.run(&["check", "a.alg"]).transcript());
}

#[test]
fn json_counts_columns_in_characters() {
    expect![[r#"
        {"file":"<stdin>","line":2,"column":8,"severity":"error","code":"unknown-move","message":"`Q` is not a move in `wca` notation on 3x3"}
        exit 1
    "#]].assert_eq(&pipe("R\rÉté: R Q", &["check", "--format", "json", "-"]).transcript());
}

#[test]
fn only_strict_fails_on_a_warning() {
    assert_eq!(run(&["check", "-e", "R = U"]).status, 0);
    assert_eq!(run(&["check", "--strict", "-e", "R = U"]).status, 1);
    assert_eq!(run(&["check", "--strict", "-e", "R’"]).status, 0);
}

#[test]
fn folders_are_walked_in_order_and_past_an_unreadable_file() {
    let folder = Folder::with(&[("d/b.alg", "R Q"), ("d/a/c.ALG", "R Q"), ("d/a.txt", "R Q")]);
    let checked = folder.run(&["check", "--format=json", "gone.alg", "d", "d/b.alg"]);
    assert_eq!(checked.places(), ["d/a/c.ALG:1:3 unknown-move", "d/b.alg:1:3 unknown-move"]);
    assert_eq!(checked.stderr, "algls: cannot read gone.alg: there is no such file\n");
    assert_eq!(checked.status, 2);
}

#[test]
fn a_long_line_is_shown_only_near_its_mistake() {
    let moves = "R U ".repeat(5000);
    let checked = pipe(&format!("{moves}Q {moves}"), &["check", "-"]);
    assert!(checked.stdout.contains("<stdin>:1:20001") && checked.stdout.len() < 500);
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let text = "\"a\x1b[2J\u{9b}\": R U\nR \x1b]0;x\x07 \u{9b}\n";
    for arguments in [&["check", "-"][..], &["show", "-"], &["show", "--svg", "-"], &["eval", "-"]]
    {
        let said = pipe(text, arguments).transcript();
        assert!(!said.contains(|c: char| c.is_control() && c != '\n'), "{said:?}");
    }
}
