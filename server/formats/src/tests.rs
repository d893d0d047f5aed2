use alg_grammar::piece_faces;
use expect_test::{Expect, expect};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{ImportOptions, ImportedCollection, import};

fn named(file_name: &str) -> ImportOptions {
    ImportOptions { file_name: file_name.into(), ..ImportOptions::default() }
}

fn check_with(options: &ImportOptions, text: &str, expected: Expect) {
    let ImportedCollection { text, algs, unread, notes } = import(text, options);
    let notes: String = notes.iter().map(|note| format!("-- {note}\n")).collect();
    expected.assert_eq(&format!("{text}{notes}-- {algs} algs, {unread} unread\n"));
}

fn check(file_name: &str, text: &str, expected: Expect) {
    check_with(&named(file_name), text, expected);
}

#[test]
fn names_beside_an_alg_become_labels() {
    let text = "\
Sune - R U R' U R U2 R'
H,M2 U M2 U2 M2 U M2
Niklas\tR U' L' U R' U' L (left hand)
Full sledge R' F R F' # quick
F perm R' U' F' R U
- Bullet: R U R' U'
7. R U F
F: R' U' F' R
R U: R' D R, U2
";
    check(
        "a.txt",
        text,
        expect![[r#"
        Sune: R U R' U R U2 R'
        H: M2 U M2 U2 M2 U M2
        Niklas: R U' L' U R' U' L  // left hand
        Full sledge: R' F R F'  // quick
        F perm: R' U' F' R U
        Bullet: R U R' U'
        7. R U F
        F: R' U' F' R
        R U: R' D R, U2
        -- 9 algs, 0 unread
    "#]],
    );
}

#[test]
fn names_above_become_labels_or_headings() {
    let text = "\
My favourites

[F]
R' U' F' R U

Rb
R' U2 R U2
T
R U R' U'
Two of a kind:
R U R'
L' U' L
Nothing follows
";
    check(
        "a.txt",
        text,
        expect![[r##"
        # My favourites

        "F": R' U' F' R U

        "Rb": R' U2 R U2
        T: R U R' U'

        # Two of a kind
        R U R'
        L' U' L
        // Nothing follows
        -- 5 algs, 1 unread
    "##]],
    );
}

#[test]
fn a_broken_alg_stays_an_alg_and_words_do_not() {
    let text = "\
Slip: R U Q' U'
[R, U R'
RUR'Q'R'F
F sexy R U R' F'
Red
Do it with R and then U.
@home
";
    check(
        "a.txt",
        text,
        expect![[r#"
        Slip: R U Q' U'
        [R, U R'
        RUR'Q'R'F
        F sexy R U R' F'
        // Red
        // Do it with R and then U.
        // @home
        -- 4 algs, 3 unread
    "#]],
    );
}

#[test]
fn an_alg_file_keeps_its_meaning() {
    let text = "\
@notation fridrich
/* two
   lines */
trig = R U R' U'
Case: F trig F'
| Ra Ua Rs
(R U
  R')2
";
    check(
        "a.txt",
        text,
        expect![[r#"
        @notation fridrich
        /* two
           lines */
        trig = R U R' U'
        Case: F trig F'
        | Ra Ua Rs
        (R U
          R')2
        -- 4 algs, 0 unread
    "#]],
    );
}

#[test]
fn a_spreadsheet_may_be_untidy() {
    let text = "\
My sheet;;;;
;;;;
Set;Name;AUF;Algorithm;Alt;Setup
PLL;F;U';R' U' F' R;;
;\"Say \"\"hi\"\": #1\";;R U R', D;\"R U R' D\";D' R
;Slip;;R Q;;
;Later;;to do;;
";
    check(
        "a.csv",
        text,
        expect![[r##"
        # My sheet

        // Set | Name | AUF | Algorithm | Alt | Setup
        "F": R' U' F' R  // Set: PLL; AUF: U'
        "Say ''hi'': #1": R U R', D
          | R U R' D
        D' R  // Setup of Say "hi": #1
        Slip: R Q
        // Later | to do
        -- 5 algs, 1 unread
    "##]],
    );
}

#[test]
fn columns_are_found_without_a_header_or_an_extension() {
    let expected = "\"F\": R U R' U'\nOLL 2: [R, U]\n\"Rb\": F R U F'\n";
    for text in [
        "F,R U R' U'\nOLL 2,[R, U]\nRb,F R U F'\n",
        "F\tR U R' U'\r\nOLL 2\t[R, U]\r\nRb\tF R U F'\r\n",
        "sep=;\nR U R' U';F\n[R, U];OLL 2\nF R U F';Rb",
        "F,R U R' U'\nOLL 2,\"[R, U]\nRb,F R U F'\n",
    ] {
        assert_eq!(import(text, &named("")).text, expected, "{text}");
    }
}

#[test]
fn markdown_gives_up_its_algs() {
    let text = "\
# Cube *notes*

Try `R U R' U'` or **R' F R F'** here, not `R U`.

1. **Sune**: `R U R' U R U2 R'`
2. (R U)*2 (F D)*2 [R, U](U2)

~~R U R' F~~

**Niklas**

```
# by heart
R U' L' U R' U' L
```

| Case | Alg |
|---|---|
| ![](a.png) A | [R U R' F](https://example.org)<br>L' U L F |

<table><tr><td>Html</td><td>R U R&#39; D</td></tr></table>
";
    check(
        "",
        text,
        expect![[r#"
            # Cube notes
            // Try R U R' U' or R' F R F' here, not R U.
            R U R' U'
            R' F R F'

            1. Sune: R U R' U R U2 R'
            2. (R U)*2 (F D)*2 [R, U](U2)

            // ~~R U R' F~~

            // by heart
            Niklas: R U' L' U R' U' L

            // Case | Alg
            A: R U R' F  // a.png; https://example.org
              | L' U L F

            Html: R U R' D
            -- 8 algs, 1 unread
        "#]],
    );
}

#[test]
fn headings_and_moves_show_the_puzzle_and_the_notation() {
    let text = "\
# 2x2 block
R U M'
# Big (5x5)
## Edges
Rr U2 Ll' r
# Others
(1,0) / (3,3) /
(1,0) / (3, /
UR1+ ALL2-
R U R'
";
    check(
        "a.txt",
        text,
        expect![[r#"
            # 2x2 block
            R U M'

            # Big (5x5)

            ## Edges
            @puzzle 5x5
            @notation wca-2008
            Rr U2 Ll' r

            # Others
            @puzzle square1
            @notation wca
            (1,0) / (3,3) /
            (1,0) / (3, /
            @puzzle clock
            UR1+ ALL2-
            @puzzle 3x3
            R U R'
            -- wrote @puzzle 5x5, going by a heading
            -- wrote @notation wca-2008: moves like Rr show that r is the inner slice alone
            -- wrote @puzzle square1, going by the moves
            -- wrote @puzzle clock, going by the moves
            -- 6 algs, 0 unread
        "#]],
    );
}

const GRID: &str = "\
,UBL (A),UBR (B),RDF (P)
UBL (A),x,\"R2 B2 R F R' B2 R F' R\",\"U2, R' D' R\"
UBR (B),R' F R' B2 R F' R' B2 R2,,\"U, R' D' R\"
RDF (P),\"R' D' R, U2\",\"R' D' R, U\",
";

#[test]
fn a_grid_shows_its_buffer_and_its_order() {
    check(
        "a.csv",
        GRID,
        expect![[r#"
            @stage 3style
            @buffer UFR

            ## UBL (A)
            // UFR-UBL-UBL: x
            UFR-UBL-UBR: R' F R' B2 R F' R' B2 R2  // AB
            UFR-UBL-RDF: R' D' R, U2  // AP

            ## UBR (B)
            UFR-UBR-UBL: R2 B2 R F R' B2 R F' R  // BA
            UFR-UBR-RDF: R' D' R, U  // BP

            ## RDF (P)
            UFR-RDF-UBL: U2, R' D' R  // PA
            UFR-RDF-UBR: U, R' D' R  // PB
            -- a 3-style grid: each cell is the buffer UFR (found from the algs), then column, then row; 6 of 6 cells fit that
            -- 6 algs, 1 unread
        "#]],
    );
    let mut rows: Vec<Vec<String>> = (csv::ReaderBuilder::new().has_headers(false))
        .from_reader(GRID.as_bytes())
        .records()
        .map(|record| record.unwrap().iter().map(String::from).collect())
        .collect();
    rows = (0..4).map(|column| rows.iter().map(|row| row[column].clone()).collect()).collect();
    let text = rows.iter().map(|row| row.join("\t")).collect::<Vec<_>>().join("\n");
    let transposed = import(&text, &named("a.tsv"));
    assert_eq!(transposed.text, import(GRID, &named("a.csv")).text);
    assert!(transposed.notes[0].contains("row, then column"));
}

#[test]
fn a_grid_may_have_its_row_titles_on_the_right_and_in_lower_case() {
    let text = "ubl;rdf;\n;U2, R' D' R;ubl\nR' D' R, U2;;rdf\n";
    let imported = import(text, &named("a.csv")).text;
    assert!(imported.contains("UFR-UBL-RDF: R' D' R, U2\n"), "{imported}");
}

#[test]
fn doubtful_lines_keep_their_moves() {
    for (file_name, text, expected) in [
        ("a.csv", "R U R' U'\nR U R', D\n", "R U R' U'\nR U R', D\n"),
        ("a.csv", "Name,Alg\nSlip,RUQ\n", "// Name | Alg\nSlip: RUQ\n"),
        ("a.txt", "R U R' U' - sexy move", "R U R' U'  // sexy move\n"),
        ("a.txt", "R U R' (my best)", "R U R'  // my best\n"),
        ("a.txt", "F R U (sexy)", "F R U (sexy)\n"),
        ("a.md", "Jb - `R U R' F'` then stop", "// Jb - R U R' F' then stop\nJb: R U R' F'\n"),
    ] {
        assert_eq!(import(text, &named(file_name)).text, expected);
    }
}

#[test]
fn a_row_without_a_name_gets_no_label() {
    let imported = import("Name,Alg,Moves\n,R U R',3\n", &named("a.csv")).text;
    assert!(imported.ends_with("\nR U R'  // Moves: 3\n"), "{imported}");
}

#[test]
fn a_grid_of_letters_takes_its_stickers_from_the_algs() {
    let text = ",A,B,P\nA,,,\"U2, R' D' R\"\nB,,,\"U, R' D' R\"\nP,\"R' D' R, U2\",\"R' D' R, U\",";
    check(
        "a.csv",
        text,
        expect![[r#"
        @stage 3style
        @buffer UFR

        ## A
        UFR-UBL-RDF: R' D' R, U2  // AP

        ## B
        UFR-UBR-RDF: R' D' R, U  // BP

        ## P
        UFR-RDF-UBL: U2, R' D' R  // PA
        UFR-RDF-UBR: U, R' D' R  // PB
        -- a 3-style grid: each cell is the buffer UFR (found from the algs), then column, then row; 4 of 4 cells fit that
        -- 4 algs, 0 unread
    "#]],
    );
}

#[test]
fn a_wrong_buffer_is_obeyed_and_questioned() {
    let options = ImportOptions { buffer: piece_faces("DFL"), ..named("a.csv") };
    let imported = import(GRID, &options);
    assert!(imported.text.contains("DFL-UBL-RDF"));
    assert!(imported.notes[0].ends_with("only 0 fit DFL: is --buffer right?"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_word_is_lost(
        parts in prop::collection::vec(prop::sample::select(&[
            "R U R' U'", " ", "\n", "\n\n", ",", ";", "\t", ":", "\"", "[", "]", "(", ")", "|", "# ",
            "//", "/*", "**", "`", "é’", "UBL", "Name", "Alg", " = ", " - ", "1. ", "@", "WORD",
        ]), 0..30),
        extension in prop::sample::select(&["txt", "csv", "md"]),
    ) {
        let text = parts.concat();
        let imported = import(&text, &named(&format!("a.{extension}"))).text;
        prop_assert!(imported.matches("WORD").count() >= text.matches("WORD").count(), "{imported}");
    }
}

#[test]
fn other_dividers_and_addresses() {
    let text = "\
T perm -> R U R' U'
Ra | R U' R' U'
Ua perm—M2 U M U2
Ub,M2 U' M U2 M' U' M2
U,R D R'
Rr,U R U R'
R U R' U' https://example.com/a
https://example.com/b
";
    check(
        "a.txt",
        text,
        expect![[r#"
        T perm: R U R' U'
        Ra: R U' R' U'
        Ua perm: M2 U M U2
        "Ub": M2 U' M U2 M' U' M2
        U,R D R'
        Rr,U R U R'
        R U R' U'  // https://example.com/a
        // https://example.com/b
        -- 7 algs, 1 unread
    "#]],
    );
}

#[test]
fn further_algs_in_a_named_cell_are_alternatives() {
    let text = "Name,Alg\nH,\"M2 U M2 U2 M2 U M2\nM2 U' M2 U2 M2 U' M2\"\n";
    check(
        "a.csv",
        text,
        expect![[r#"
        // Name | Alg
        H: M2 U M2 U2 M2 U M2
          | M2 U' M2 U2 M2 U' M2
        -- 2 algs, 0 unread
    "#]],
    );
}
