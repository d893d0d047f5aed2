use alg_grammar::Metric;
use expect_test::{Expect, expect};

use super::StepCounts;
use crate::fixture::Fixture;

#[track_caller]
fn check(snippet: &str, expected: Expect) {
    let fixture = Fixture::new(snippet);
    let mut shown = String::new();
    for item in fixture.document.items(fixture.document.span()) {
        let Some(counts) = StepCounts::of(&item, item.scope.metric()) else { continue };
        let total = counts.total.map_or("?".into(), |total| total.to_string());
        let (line, solved) =
            (item.text(item.statement.code), ["", " solved"][usize::from(counts.is_solved)]);
        shown += &format!("{line} => {}-{}/{total}{solved}\n", counts.moves, counts.cancelled);
    }
    expected.assert_eq(&(shown + &fixture.diagnostics()));
}

#[test]
fn moves_cancel_between_steps() {
    check(
        "@scramble F' R2 U'\nU R\n| U R L\nR D\nD' F\nSolution: U R2 F (3)\n",
        expect![[r#"
        U R => 2-0/2
        | U R L => 3-0/3
        R D => 2-1/3
        D' F => 2-2/3 solved
        Solution: U R2 F (3) => 3-0/3 solved
        3:«U R L» warning[wrong-case] this alternative does not reach the state of the line above
          note 2:«U R» the entry above
    "#]],
    );
}

#[test]
fn scrambles_and_solutions_may_be_numbered() {
    check(
        "1. Scramble: R\nSolution 1: R'\nScramble #2: U\nFinal solution: R'\n3) Scramble: F\nF'\n",
        expect![[r#"
            Solution 1: R' => 1-0/1 solved
            Final solution: R' => 1-0/1
            F' => 1-0/1 solved
            4:«R'» warning[not-solved] this solution does not solve the scramble
        "#]],
    );
}

#[test]
fn the_middle_of_a_slash_is_one_move() {
    check(
        "@scramble F\n[D/R U R']\n[D2/R]\n",
        expect![[r#"
        [D/R U R'] => 9-0/9
        [D2/R] => 6-6/9
    "#]],
    );
}

#[test]
fn every_puzzle_has_totals() {
    check(
        "@puzzle clock\n@scramble UR3+\nUR1-\nUR2-\n",
        expect![[r#"
        UR1- => 1-0/1
        UR2- => 1-1/1 solved
    "#]],
    );
    check(
        "@puzzle square1\n@scramble (1,0) /\n/ (3,0)\n(-4,0)\n",
        expect![[r#"
        / (3,0) => 1-0/1
        (-4,0) => 0-0/1 solved
    "#]],
    );
    check(
        "@puzzle megaminx\n@scramble R2 U\nU' R\nR2\n",
        expect![[r#"
        U' R => 2-0/2
        R2 => 1-1/2 solved
    "#]],
    );
    check(
        "@puzzle pyraminx\n@scramble R U\nU' R\nR\n",
        expect![[r#"
        U' R => 2-0/2
        R => 1-1/2 solved
    "#]],
    );
    check(
        "@puzzle skewb\n@scramble R U\nU' R\nR\n",
        expect![[r#"
        U' R => 2-0/2
        R => 1-1/2 solved
    "#]],
    );
}

#[test]
fn the_two_sides_of_niss_meet_when_the_solve_ends() {
    check(
        "@notation fmc\n@scramble D' R2 F'\nF R\n(D')\n(R')\n",
        expect![[r#"
        F R => 2-0/2
        (D') => 1-0/3
        (R') => 1-1/3 solved
    "#]],
    );
    check(
        "@scramble D' R2 F'\nF R\nNISS\nD'\nR' (1-1/3)\n",
        expect![[r#"
        F R => 2-0/2
        NISS => 0-0/2
        D' => 1-0/3
        R' (1-1/3) => 1-1/3 solved
    "#]],
    );
}

#[test]
fn written_totals_are_checked() {
    check(
        "@scramble B\nR U (2/2)\nU F (2-1/3)\nF D (1/4)\nD L (2-0/6)\nR (2/6)\n",
        expect![[r#"
        R U (2/2) => 2-0/2
        U F (2-1/3) => 2-1/3
        F D (1/4) => 2-1/4
        D L (2-0/6) => 2-1/5
        R (2/6) => 1-0/6
        5:«0» warning[stale-count] this step cancels 1 htm, not 0
          fix write `1` => D L (2-1/6)
        5:«6» warning[stale-count] the total so far is 5 htm, not 6
          fix write `5` => D L (2-0/5)
        6:«2» warning[stale-count] this alg is 1 htm, not 2
          fix write `1` => R (1/6)
    "#]],
    );
    check("R U (2-1/10)\n", expect![[""]]);
}

#[test]
fn a_solution_says_what_it_leaves() {
    check(
        "Scramble: [R' D R, U] F\nSolution: F'\n| F' [U, R' D R]\n",
        expect![[r#"
        Solution: F' => 1-0/1
        | F' [U, R' D R] => 9-0/9 solved
        2:«F'» warning[not-solved] this solution does not solve the scramble (Corners: UFR → UBR → LDF)
    "#]],
    );
}

#[test]
fn a_huge_step_has_no_total() {
    check(
        "@scramble R\n(R U)1000000\nR\n",
        expect![[r#"
        (R U)1000000 => 2000000-0/?
        R => 1-0/?
    "#]],
    );
}

#[test]
fn a_long_solve_can_be_undone_to_the_last_move() {
    let text = format!("@scramble F\n{}{}F'\n", "R U\n".repeat(200), "U' R'\n".repeat(200));
    let document = Fixture::new(&text).document;
    let counts =
        StepCounts::of(&document.items(document.span()).last().unwrap(), Metric::Htm).unwrap();
    assert_eq!((counts.total, counts.is_solved), (Some(1), true));
}

#[test]
fn a_long_chain_of_aliases_is_followed_once() {
    let chain: String = (0..5_000).map(|n| format!("link{}_ = link{n}_\n", n + 1)).collect();
    let steps = "link5000_\nlink4000_'\n".repeat(50);
    let document =
        crate::Document::alone(&format!("link0_ = (R U)100\n{chain}@scramble F\n{steps}link5000_"));
    let counts =
        StepCounts::of(&document.items(document.span()).last().unwrap(), Metric::Htm).unwrap();
    assert_eq!(counts.total, Some(200));
}
