use alg_grammar::limits;
use expect_test::{Expect, expect};

use crate::Document;
use crate::fixture::Fixture;

#[track_caller]
fn check(snippet: &str, expected: Expect) {
    expected.assert_eq(&Fixture::new(snippet).diagnostics());
}

#[test]
fn malformed_macros() {
    check(
        "a = (R U\nb1 = [R, U)\nc = [R U]\ndone =\nee = R U)\nff = [R,]\ng = [R, U, F]\nh = (R, U)\na b1 c done\n",
        expect![[r#"
            1:«(» error[unclosed-bracket] this `(` is never closed
              note 1:«» expected `)` by here
              fix add `)` => a = (R U)
            2:«)» error[unclosed-bracket] `[` is closed by `]`, not by `)`
              note 2:«[» the `[` opens here
              fix write `]` => b1 = [R, U]
            3:«[R U]» error[syntax] this bracket lacks its separator: `,` for a commutator or `:` for a conjugate
              fix add `,` for a commutator => c = [R, U]
              fix add `:` for a conjugate => c = [R: U]
              fix use `( )` to only group => c = (R U)
            4:«done =» error[empty-macro] the macro `done` has no moves after its `=`
            5:«)» error[syntax] this `)` closes nothing
              fix remove it => ee = R U
            6:«,» error[syntax] this commutator has nothing after its `,`
            7:«,» error[syntax] a commutator has only two parts; nest brackets to combine more
              note 7:«,» its separator is here
            8:«,» error[syntax] `,` cannot stand directly inside `( )`
              note 8:«(» the bracket opens here
              fix use `[ ]` for a commutator => h = [R, U]
        "#]],
    );
}

#[test]
fn two_mistakes_on_a_line_give_two_errors_and_spare_the_next() {
    check(
        "R Q (U $ F\nR U\n[R, (U F] 4Rw\nR\nR\nR\nR\n",
        expect![[r#"
        1:«Q» error[unknown-move] `Q` is not a move in `wca` notation on 3x3
        1:«(» error[unclosed-bracket] this `(` is never closed
          note 1:«» expected `)` by here
          fix add `)` => R Q (U $ F)
        1:«$» error[syntax] `$` means nothing here in `wca` notation
          fix remove it => R Q (U  F
        3:«(» error[unclosed-bracket] this `(` is never closed
          note 3:«» expected `)` by here
          fix add `)` => [R, (U F)] 4Rw
        3:«4Rw» error[unknown-move] a 3x3 has only 3 layers
    "#]],
    );
}

#[test]
fn unknown_names() {
    check(
        "sexy = R U R' U'\nF sexi3 F'\nsledge U\n",
        expect![[r#"
        2:«sexi3» error[unknown-name] `sexi3` is neither a move nor a macro; did you mean `sexy`?
          fix write `sexy` => F sexy3 F'
          fix create the macro `sexi3` => sexi3 = ()
        3:«sledge» error[unknown-name] `sledge` is neither a move nor a macro
          fix create the macro `sledge` => sledge = ()
    "#]],
    );
}

#[test]
fn a_cycle_of_macros_is_one_error() {
    check(
        "one = two R\ntwo = three\nthree = U one\nuser = one\nuser two\nself = self\n",
        expect![[r#"
        1:«one» error[recursive-macro] the macro `one` uses itself: `one` → `two` → `three` → `one`
          note 1:«two» `one` uses `two` here
          note 2:«three» `two` uses `three` here
          note 3:«one» `three` uses `one` here
        6:«self» error[recursive-macro] the macro `self` uses itself
          note 6:«self» `self` uses `self` here
    "#]],
    );
}

#[test]
fn duplicates() {
    check(
        "sexy = R U\nsexy = F\nsexy = R U\n",
        expect![[r#"
        2:«sexy» error[duplicate-macro] the macro `sexy` is already defined; the first definition holds
          note 1:«sexy» first defined here
          fix rename it to `sexy_2` => sexy_2 = F
        3:«sexy» error[duplicate-macro] the macro `sexy` is already defined; the first definition holds
          note 1:«sexy» first defined here
          fix remove this copy => 
          fix rename it to `sexy_2` => sexy_2 = R U
    "#]],
    );
}

#[test]
fn a_name_that_is_really_a_move() {
    check(
        "F = R U R'\nUa = M2 U\n@notation fridrich\nUa\n",
        expect![[r#"
            1:«F = R U R'» warning[unequal] `F` is a move in `wca`, so it cannot name a macro, and as an equation the sides differ
              fix make it a label: `F: ...` => F: R U R'
            4:«Ua» warning[ambiguous] `Ua` is read as moves in `fridrich`, though a macro has that name; rename the macro to use it here
        "#]],
    );
}

#[test]
fn equations() {
    check(
        "sexy = R U R' U' = [R, U]\nF sexy F' = [F: sexy]\nR U = U R\n[R, U] = [U, R]\nR U = F // algls: allow unequal\nR =\n@notation fridrich\ndFR'U = LF'Ud = LF'U\n",
        expect![[r#"
            3:«U R» warning[unequal] this side does not give the same state as the first
              note 3:«R U» the first side
            4:«[U, R]» warning[unequal] this side is the inverse of the first
              note 4:«[R, U]» the first side
            6:«=» error[syntax] `=` needs moves on both sides; write `()` for no moves
            8:«LF'U» hint[unequal] this side equals the first only after the rotation `d`
              note 8:«dFR'U» the first side
              fix add `d` => dFR'U = LF'Ud = LF'U d
        "#]],
    );
}

#[test]
fn a_macro_is_read_on_the_puzzle_where_it_is_used() {
    check(
        "slice = M2\nouter = slice U\n@puzzle 2x2\nouter\n@puzzle 5x5\nouter\n",
        expect![[r#"
        4:«outer» error[unknown-move] the macro `slice` does not work on 2x2: a 2x2 has no inner layer
          note 1:«M2» a 2x2 has no inner layer
    "#]],
    );
}

#[test]
fn labels_and_setups() {
    check(
        "F: R U R', D\nRb: R' U2 R\nR' D: U, R D R'\nUFR UBL RDF: [R, U]\nR U Q F: R, U\nF perm: R\nU\tR U\nSune - R U\n\"R U\": F\nOLL #27: R\n",
        expect![[r#"
            1:«F» hint[ambiguous] `F` is read as a setup, not as a label
              fix make it plainly a setup => [F: R U R', D]
              fix make it plainly a label => "F": R U R', D
            2:«Rb» hint[ambiguous] `Rb` is read as a label, not as a setup
              fix make it plainly a label => "Rb": R' U2 R
              fix make it plainly a setup => [Rb: R' U2 R]
            4:«UFR UBL RDF: [R, U]» warning[wrong-case] labelled UFR → UBL → RDF, but moves UBL, UBR, UFR, DFR, UB, UR and FR
            5:«R U Q F» warning[ambiguous] `R U Q F` is read as a label, but it looks like a setup with a mistake in it
              note 5:«Q» `Q` is not a move in `wca` notation on 3x3
              fix make it plainly a label => "R U Q F": R, U
            6:«F perm: R» warning[wrong-case] labelled F perm, but does not keep the first two layers: it disturbs DFR, DBR, FR, DR and BR
            7:«U» hint[ambiguous] `U` is read as a label, not as the first move
              fix make it plainly a label => "U"	R U
              fix make it the first move => U R U
            8:«Sune - R U» warning[wrong-case] labelled Sune, but does not keep the first two layers: it disturbs DFR, DBR, FR, DR and BR
            10:«OLL #27: R» warning[wrong-case] labelled OLL 27, but does not keep the first two layers: it disturbs DFR, DBR, FR, DR and BR
        "#]],
    );
}

#[test]
fn unusual_spellings_get_one_hint_a_line() {
    check(
        "R’ U′ Ri // it’s\n(R U)*3 – X2\nR\u{a0}U’2\nl’été: (R U)³\n",
        expect![[r#"
        1:«’» hint[unusual-spelling] `’` is usually written `'` (and 2 more on this line)
          fix use the usual spelling => R' U' R' // it’s
        2:«*3» hint[unusual-spelling] `*3` is usually written `3` (and 2 more on this line)
          fix use the usual spelling => (R U)3 . x2
        3:« » hint[unusual-spelling] U+00A0 is an unusual, invisible character (and 1 more on this line)
          fix use the usual spelling => R U2'
        4:«³» hint[unusual-spelling] `³` is usually written `3`
          fix use the usual spelling => l’été: (R U)3
    "#]],
    );
}

#[test]
fn ambiguous_spellings_offer_both_readings() {
    check(
        "(R U)x2\n(R U) x3\n(R U) x2\n[R; U]\nR U R' / L' U' L\n@puzzle 6x6\ny3Rw\nR (2f)\n",
        expect![[r#"
        1:«x2» warning[ambiguous] `x2` is read as 2 times, not as the rotation `x2`
          fix repeat: write `2` => (R U)2
          fix rotate: write ` x2` => 
        2:« x3» warning[ambiguous] `x3` is read as 3 times, not as the rotation `x'`
          fix repeat: write `3` => (R U)3
          fix rotate: write ` x'` => (R U) x'
        4:«;» hint[ambiguous] `;` is read as a setup (A B A'), not as Fridrich's commutator (A B A' B')
          fix write `:` => [R: U]
          fix write `,` => [R, U]
        5:«/» warning[ambiguous] `A/B` is read as the commutator A B A2 B' A, not as "A or B"
          fix make the second alg an alternative => R U R'  ⏎ | L' U' L
          fix keep the commutator: group its first part => (R U R') / L' U' L
        7:«y3Rw» hint[ambiguous] read as `y3 Rw`, not `y 3Rw`
          fix write `y3 Rw` => y3 Rw
          fix write `y 3Rw` => y 3Rw
        8:«(2f)» warning[ambiguous] `2f` is read as a move, not as a count
          fix write `2f` => R 2f
          fix write `(2 htm)` => R (2 htm)
    "#]],
    );
}

#[test]
fn prose_and_marks() {
    check(
        "use this one from the back\nLast layer\nR * U\nR [1] U\nF D 2\nR U '\nR\nR\nR\nR\n",
        expect![[r#"
            1:«use this one from the back» error[syntax] this line reads as words, not as moves
              fix make it a comment => // use this one from the back
            2:«Last layer» error[syntax] this line reads as words, not as moves
              fix make it a comment => // Last layer
              fix make it a heading => # Last layer
              fix make it the label of the next alg => Last layer:
            3:«*» error[syntax] `*` looks like an insertion mark, which algls does not read; define the inserted moves as a macro and write its name here
            4:«[1]» error[syntax] `[1]` looks like an insertion mark, which algls does not read; define the inserted moves as a macro and write its name here
            5:«2» error[syntax] `2` must touch the move or bracket that it belongs to
              fix remove the space => F D2
            6:«'» error[syntax] `'` must touch the move or bracket that it belongs to
              fix remove the space => R U'
        "#]],
    );
}

#[test]
fn an_undeclared_notation_is_one_error() {
    check(
        "# Mine\nD H D- H-\n(D H A)-3\n[AD] G2\n",
        expect![[r#"
        2:«H» error[unknown-move] 3 lines do not read as `wca` on 3x3, but do after `@notation touchard`
          note 2:«H» `H` is not a move in `wca` notation on 3x3
          fix write `@notation touchard` => @notation touchard
    "#]],
    );
    check(
        "R+o' U2\nRo2o U\n",
        expect![[r#"
        1:«+» error[unknown-move] 2 lines do not read as `wca` on 3x3, but do after `@notation snyder`
          note 1:«+» `+` means nothing here in `wca` notation
          fix write `@notation snyder` => @notation snyder
    "#]],
    );
    check(
        "@notation wca\nMR2 U\nCR U\n",
        expect![[r#"
            3:«CR» error[unknown-name] `CR` is neither a move nor a macro (it would read after `@notation bandelow-eng` or `@notation randelshofer-eng` or `@notation superset`)
              fix create the macro `CR` => CR = ()
              fix write `@notation bandelow-eng` => @notation bandelow-eng
              fix write `@notation randelshofer-eng` => @notation randelshofer-eng
              fix write `@notation superset` => @notation superset
        "#]],
    );
}

#[test]
fn an_undeclared_puzzle_is_one_error() {
    check(
        "UR1+ DL2-\nALL3+ y2\n",
        expect![[r#"
        1:«UR1+» error[unknown-move] 2 lines do not read as `wca` on 3x3, but do after `@puzzle clock`
          note 1:«UR1+» `UR1+` is a Clock move, and this is a 3x3
          fix write `@puzzle clock` => @puzzle clock
    "#]],
    );
    check(
        "@puzzle 3x3\n4Rw U\n4Rw' 5F\n",
        expect![[r#"
        2:«4Rw» error[unknown-move] 2 lines do not read as `wca` on 3x3, but do after `@puzzle 5x5`
          note 2:«4Rw» a 3x3 has only 3 layers
          fix write `@puzzle 5x5` => @puzzle 5x5
    "#]],
    );
    check(
        "R 4Rw\n",
        expect![[r#"
        1:«4Rw» error[unknown-move] a 3x3 has only 3 layers (it would read after `@puzzle 4x4`)
          fix write `@puzzle 4x4` => @puzzle 4x4
    "#]],
    );
    check(
        "@notation touchard\n@puzzle clock\nUR1+\nDL2-\n",
        expect![[r#"
        3:«UR1+» error[bad-directive] `touchard` notation has no moves for clock; it is for 3x3 (it would read after `@notation wca`)
          fix write `@notation wca` => @notation wca
    "#]],
    );
}

#[test]
fn directives() {
    check(
        "@puzle 3x3\n@puzzle 22x22\n@notation snider\n@METRIC QTM\n@stage\n@import lib.alg\n@scramble\n",
        expect![[r#"
            1:«@puzle» error[bad-directive] `@puzle` is not a directive; there are `@puzzle`, `@notation`, `@metric`, `@mirror`, `@stage`, `@buffer`, `@import`, `@scramble`
              fix write `@puzzle` => @puzzle 3x3
            2:«22x22» error[bad-directive] `@puzzle` takes 2x2 to 21x21, clock, megaminx, pyraminx, skewb or square1, not `22x22`
            3:«snider» error[bad-directive] `@notation` takes an id that `algls notations` lists, or the path of a table in quotes, not `snider`
              fix write `snyder` => @notation snyder
            5:«@stage» error[bad-directive] `@stage` takes one of f2l, oll, pll, ll, coll, cmll, zbll, cll, 3style, none
            6:«lib.alg» error[bad-directive] `@import` takes a path in quotes, not `lib.alg`
              fix write `"lib.alg"` => @import "lib.alg"
            7:«@scramble» error[bad-directive] this scramble has no moves
        "#]],
    );
}

#[test]
fn brackets_over_lines() {
    check(
        "[R U, // first\n\n  F\n]2\n(R\nU)\n/* open\nQ\n/* closed */\n",
        expect![[r#"
        5:«(» error[unclosed-bracket] this `(` is never closed
          note 5:«» expected `)` by here
          fix add `)` => (R)
        6:«)» error[syntax] this `)` closes nothing
          fix remove it => U
        7:«/*» error[syntax] this `/*` is never closed
          fix close it on this line => /* open */
        8:«Q» error[unknown-move] `Q` is not a move in `wca` notation on 3x3
    "#]],
    );
}

#[test]
fn imports() {
    check(
        "@import \"lib.alg\"\n@import \"gone.alg\"\ngood bad\nbad\nown = U\ngood = F\n//- lib.alg\n@import \"main.alg\"\ngood = R\nbad = (R\n",
        expect![[r#"
            2:«"gone.alg"» error[bad-import] cannot import `gone.alg`: no such file
            3:«bad» error[unclosed-bracket] the imported macro `bad` is broken: this `(` is never closed
              note lib.alg3:«(» this `(` is never closed
            6:«good» error[duplicate-macro] the macro `good` is already defined; the first definition holds
              note lib.alg2:«good» first defined here
              fix rename it to `good_2` => good_2 = F
        "#]],
    );
}

#[test]
fn a_mistake_in_a_table_is_shown_in_the_table() {
    check(
        "@notation \"mine.toml\"\nR\n//- mine.toml\nextends = \"nothing\"\n",
        expect![[r#"
        1:«"mine.toml"» error[bad-directive] the table `mine.toml` has a mistake: `nothing` is not a built-in notation: those are wca, snyder, fridrich, touchard, fmc, bandelow-eng, bandelow-ger, bandelow-phonetic, fridrich-alphabetical, harris, minimal, randelshofer-eng, randelshofer-ger, script-fra, singmaster, singmaster-spa, superset, wca-2008
          note mine.toml1:«"nothing"» `nothing` is not a built-in notation: those are wca, snyder, fridrich, touchard, fmc, bandelow-eng, bandelow-ger, bandelow-phonetic, fridrich-alphabetical, harris, minimal, randelshofer-eng, randelshofer-ger, script-fra, singmaster, singmaster-spa, superset, wca-2008
    "#]],
    );
}

#[test]
fn square1_reports_the_blocked_slash() {
    check(
        "@puzzle square1\n(1,0) / (3,3) / (1,0) / (1,1) / (2,0)\n(-1,0) /\n@scramble (-1,0) /\n",
        expect![[r#"
        2:«/» error[blocked-move] a corner lies across the cut, so this slash cannot turn
        4:«/» error[blocked-move] a corner lies across the cut, so this slash cannot turn
    "#]],
    );
}

#[test]
fn clock_pins_stand_alone_only_at_the_end() {
    check(
        "@puzzle clock\nU2+ UR DL\nUR U2+\n",
        expect![[r#"
            3:«UR» error[unknown-move] `UR` needs hours and a direction, as in `UR1+`; a pin stands alone only at the very end
        "#]],
    );
}

#[test]
fn cycles() {
    check(
        "@notation fridrich\n+(UD)\n+(UR,FLU)\n+(URF,ULF)\n+(UR,UF,RU)\n+(UR,+UF)\n+(UR,LF\n[R,U]\n",
        expect![[r#"
        2:«+(UD)» error[syntax] a 3x3 has no piece `UD`
        3:«+(UR,FLU)» error[syntax] `FLU` is another kind of piece than the first of its cycle
        4:«+(URF,ULF)» error[syntax] `ULF` is spelt the other way round from the first corner, so it would have to be mirrored
        5:«+(UR,UF,RU)» error[syntax] `RU` is in this cycle twice
        6:«+(UR,+UF)» error[syntax] a cycle takes one sign, before its first piece
        7:«+(» error[unclosed-bracket] this cycle is never closed
          fix add `)` => +(UR,LF)
        8:«,» error[syntax] `fridrich` notation separates a commutator with `;`, not `,`
          fix write `;` => [R;U]
    "#]],
    );
}

fn codes(text: &str) -> Vec<&'static str> {
    Document::alone(text).diagnostics().iter().map(|diagnostic| diagnostic.code.name()).collect()
}

#[test]
fn limits_are_errors_that_spare_the_rest() {
    let nested = |depth: usize| format!("{}R{}\n", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(codes(&nested(64)), [""; 0]);
    assert_eq!(codes(&format!("{}R{}\n", "[U: F, ".repeat(64), "]".repeat(64))), [""; 0]);
    assert_eq!(codes(&(nested(65) + "Q")), ["limit", "unknown-move"]);
    assert_eq!(codes("(R U)2147483647\n(R U)2147483648"), ["limit"]);
    assert_eq!(codes(&"R U ".repeat(300_000)), ["limit"]);
    assert_eq!(codes(&format!("@notation touchard\nD{}", "/A".repeat(5_000))), ["limit"]);
    assert_eq!(codes(&format!("{}R", "U': ".repeat(5_000))), ["limit"]);
}

#[test]
fn an_entry_gets_only_so_many_problems_of_each_severity() {
    for mistake in ["R ? ", ") ", "= "] {
        let found = codes(&(mistake.repeat(5_000) + "\nR = U"));
        assert_eq!(found[limits::ENTRY_PROBLEMS..], ["limit", "unequal"], "{mistake}");
    }
    let doubts = "(R U)x2 ".repeat(5_000);
    assert!(!Document::alone(&doubts).has_errors());
    assert!(Document::alone(&(doubts + "?")).has_errors());
}

#[test]
fn a_flood_of_errors_ends_the_check() {
    let document = Document::alone(&(") ".repeat(1_000) + "\n").repeat(2_000));
    let report = document.report(1);
    assert_eq!(report.diagnostics[0].code.name(), "limit");
    assert!((limits::FILE_PROBLEMS..2 * limits::FILE_PROBLEMS).contains(&report.omitted));
}

#[test]
fn a_file_with_too_many_macros_is_not_read_until_it_has_fewer() {
    let mut document = Document::alone(&"ab=\n".repeat(limits::FILE_MACROS + 1));
    let messages = |document: &Document| {
        Vec::from_iter(document.diagnostics().into_iter().map(|found| found.message))
    };
    assert_eq!(messages(&document), ["a file can define at most 1000000 macros"]);
    document.edit(alg_grammar::Span { start: 3, ..document.span() }, "R", &crate::NoFiles);
    assert_eq!(messages(&document), [""; 0]);
}

#[test]
fn chains_of_macros_have_no_depth_limit() {
    let chain: String =
        (0..20_000).map(|n| format!("link{n}_ = link{}_ link{0}_\n", n + 1)).collect();
    assert_eq!(codes(&(chain.clone() + "link20000_ = R\n(link0_) = ()")), [""; 0]);
    assert_eq!(codes(&(chain + "link20000_ = link0_")), ["recursive-macro"]);
}

#[test]
fn a_report_keeps_errors_before_hints() {
    let report = Document::alone("R’\nR’\nR = U\n(R\n").report(2);
    let kept: Vec<_> = report.diagnostics.iter().map(|diagnostic| diagnostic.code.name()).collect();
    assert_eq!((kept, report.omitted), (vec!["unequal", "unclosed-bracket"], 2));
}

#[test]
fn hints_past_the_limit_are_counted_and_still_found_by_place() {
    let document = Document::alone(&"R R'\n".repeat(50));
    let report = document.report(10);
    assert_eq!((report.diagnostics.len(), report.omitted), (10, 40));
    let last = document.diagnostics_at(alg_grammar::Span::at(document.span().end - 2), 10);
    assert_eq!(last, document.diagnostics()[49..]);
}

#[test]
fn a_repeated_misspelling_is_not_prose() {
    assert_eq!(codes("sexy = R U\nTriple: sexi sexi sexi"), ["unknown-name"; 3]);
}

#[test]
fn slips_and_missing_macros_suggest_no_other_notation() {
    check(
        "F sexy F'\nR sexy R'\nR U 2 R\nR'' U\n",
        expect![[r#"
        1:«sexy» error[unknown-name] `sexy` is neither a move nor a macro
          fix create the macro `sexy` => sexy = ()
        2:«sexy» error[unknown-name] `sexy` is neither a move nor a macro
          fix create the macro `sexy` => sexy = ()
        3:«2» error[syntax] `2` must touch the move or bracket that it belongs to
          fix remove the space => R U2 R
        4:«'» error[syntax] `'` belongs to no move
          fix remove it => R' U
    "#]],
    );
}

#[test]
fn stray_signs_give_one_error_for_one_mistake() {
    check(
        "R U\nR\nU\nF\n**R U**\n`R U'`\n<R U>\n{R U}\nR U^-1\nR -> U\nR, U, R', U'\nR U\" R\n3(R U)\nR В'\nR ? U ?\n",
        expect![[r#"
            5:«**» error[syntax] `**` means nothing here in `wca` notation
              fix remove both marks => 
            6:«`» error[syntax] ``` belongs to no move
              fix remove both marks => R U'
            7:«<» error[syntax] `<` means nothing here in `wca` notation
              fix remove both marks => 
            8:«{» error[syntax] `{` needs the id of a notation before it, as in `wca{ }`
              fix remove both marks => 
            9:«^-1» error[syntax] `wca` notation writes `^-1` as `'`
              fix write `'` => R U'
            10:«-» error[syntax] `-` means nothing here in `wca` notation
            11:«,» error[syntax] a commutator has only two parts; nest brackets to combine more
              note 11:«,» its separator is here
            12:«"» error[syntax] `wca` notation writes a half turn with `2`, not `"`
              fix write `2` => R U2 R
            13:«3» error[syntax] a repeat count goes after its bracket, as in `(R U)3`
            14:«В» error[unknown-move] `В` is not a move in `wca` notation on 3x3; it only looks like `B`, in another alphabet
              fix write `B` => R B'
            15:«?» error[syntax] `?` means nothing here in `wca` notation
              fix remove it => R  U ?
            15:«?» error[syntax] `?` means nothing here in `wca` notation
              fix remove it => R ? U 
        "#]],
    );
}

#[test]
fn a_letter_pair_is_no_setup() {
    check(
        "@buffer UFR\nUD: [R U R', D]\n[UD: [R U R', D]]\nU D: [R U R', D]\n@stage f2l\nUD: [R, U]\n",
        expect![[r#"
            2:«UD: [R U R', D]» warning[wrong-case] labelled UFR → DFL → UFL, but cycles UFR → RDF → FDL
              fix relabel it `PL` => PL: [R U R', D]
            6:«UD: [R, U]» warning[breaks-stage] under `@stage f2l` an alg must keep the cross and three slots, but this one disturbs FR
            6:«UD» hint[ambiguous] `UD` is read as a setup, not as a label
              fix make it plainly a setup => [UD: [R, U]]
              fix make it plainly a label => "UD": [R, U]
        "#]],
    );
}

#[test]
fn a_label_without_its_colon_is_one_error() {
    check(
        "OLL 27 R U R' U R U2 R'\nZ perm M2 U M2\nSune R U R' U R U2 R'\n",
        expect![[r#"
        1:«OLL 27» error[syntax] `OLL 27` needs a `:` to be a label
          fix add `:` => OLL 27: R U R' U R U2 R'
        2:«Z perm» error[syntax] `Z perm` needs a `:` to be a label
          fix add `:` => Z perm: M2 U M2
        3:«Sune» error[unknown-name] `Sune` is neither a move nor a macro
          fix make it a label => Sune: R U R' U R U2 R'
          fix create the macro `Sune` => Sune = ()
    "#]],
    );
}

#[test]
fn a_bullet_or_a_sign_after_a_keyword_has_a_fix_that_mends() {
    check(
        "R\nU\nF\n- R U\n@puzzle: 4x4\n@metric = qtm\n",
        expect![[r#"
        4:«-» error[syntax] `-` means nothing here in `wca` notation
          fix remove it =>  R U
        5:«: » error[bad-directive] only a space stands between `@puzzle` and its value
          fix write a space => @puzzle 4x4
        6:« = » error[bad-directive] only a space stands between `@metric` and its value
          fix write a space => @metric qtm
    "#]],
    );
}

#[test]
fn a_name_with_another_divider_is_one_error() {
    check(
        "H,M2 U M2 U2 M2 U M2\nT perm -> R U\nUa perm—M2 U M U2 M'\nRa | R U\nAnti-Sune R U2\nQ, R U R'\n",
        expect![[r#"
            1:«H» error[syntax] `H` needs a `:` to be a label
              fix add `:` => H: M2 U M2 U2 M2 U M2
            2:«T perm» error[syntax] `T perm` needs a `:` to be a label
              fix add `:` => T perm: R U
            3:«Ua perm» error[syntax] `Ua perm` needs a `:` to be a label
              fix add `:` => Ua perm: M2 U M U2 M'
            4:«Ra» error[syntax] `Ra` needs a `:` to be a label
              fix add `:` => Ra: R U
            5:«Anti-Sune» error[syntax] `Anti-Sune` needs a `:` to be a label
              fix add `:` => Anti-Sune: R U2
            6:«Q» error[unknown-move] `Q` is not a move in `wca` notation on 3x3
        "#]],
    );
}

#[test]
fn a_name_before_a_comma_is_not_silently_a_commutator() {
    check(
        "Ub,M2 U' M U2 M' U' M2\nE, R U R' U' R U R'\nE, R U R'\n",
        expect![[r#"
        1:«Ub» warning[ambiguous] `Ub` is read as the first part of a commutator, not as a label
          fix make it a label => "Ub": M2 U' M U2 M' U' M2
          fix make it plainly a commutator => [Ub,M2 U' M U2 M' U' M2]
        2:«E» hint[ambiguous] `E` is read as the first part of a commutator, not as a label
          fix make it a label => "E": R U R' U' R U R'
          fix make it plainly a commutator => [E, R U R' U' R U R']
    "#]],
    );
}

#[test]
fn titles_and_addresses_are_one_error() {
    check(
        "OLL\n[Z Perm]\nStep 1\n====\nSee https://example.com/a now\nR U http://example.com/b\n",
        expect![[r#"
            1:«OLL» error[syntax] this line reads as words, not as moves
              fix make it a comment => // OLL
              fix make it a heading => # OLL
              fix make it the label of the next alg => OLL:
            2:«[Z Perm]» error[syntax] this line reads as words, not as moves
              fix make it a comment => // [Z Perm]
              fix make it a heading => # Z Perm
              fix make it the label of the next alg => Z Perm:
            3:«Step 1» error[syntax] this line reads as words, not as moves
              fix make it a comment => // Step 1
              fix make it a heading => # Step 1
              fix make it the label of the next alg => Step 1:
            4:«====» error[syntax] `====` means nothing here
              fix make it a comment => // ====
            5:«https://example.com/a» error[syntax] a web address belongs in a comment
              fix make it a comment => // See https://example.com/a now
            6:«http://example.com/b» error[syntax] a web address belongs in a comment
              fix make it a comment => R U // http://example.com/b
        "#]],
    );
}

#[test]
fn signs_from_mathematics_and_programming() {
    check(
        "sexy := R U\nR U == R U\n(R U)^3\n(R U)^-1\n(R U)3x\n(R U)3x' (R U)3 x\n",
        expect![[r#"
            1:«:=» error[syntax] `:=` means nothing here; macros and equations have one `=`
              fix write `=` => sexy = R U
            2:«==» error[syntax] `==` means nothing here; macros and equations have one `=`
              fix write `=` => R U = R U
            3:«^3» error[syntax] `wca` notation writes `^3` as `3`
              fix write `3` => (R U)3
            4:«^-1» error[syntax] `wca` notation writes `^-1` as `'`
              fix write `'` => (R U)'
            5:«3x» warning[ambiguous] this `x` is read as a rotation after the repeat, not as "times"
              fix only repeat: remove the `x` => (R U)3
              fix rotate: write ` x` => (R U)3 x
        "#]],
    );
}

#[test]
fn joined_moves_with_two_readings() {
    check(
        "@puzzle 6x6\nR'3Rw\nR23Rw\n@puzzle megaminx\nDBR2' D BR\n",
        expect![[r#"
        2:«R'3Rw» hint[ambiguous] read as `R'3 Rw`, not `R' 3Rw`
          fix write `R'3 Rw` => R'3 Rw
          fix write `R' 3Rw` => R' 3Rw
        3:«R23Rw» hint[ambiguous] read as `R23 Rw`, not `R2 3Rw`
          fix write `R23 Rw` => R23 Rw
          fix write `R2 3Rw` => R2 3Rw
        5:«DBR2'» warning[ambiguous] `DBR2'` is read as `D BR2'`; the face that others call so is `DR` here
          fix write `D BR2'` => D BR2' D BR
          fix write `DR2'` => DR2' D BR
    "#]],
    );
}

#[test]
fn a_move_before_a_commutator_becomes_a_label_not_a_setup() {
    check(
        "F = [R, U]\n",
        expect![[r#"
        1:«F = [R, U]» warning[unequal] `F` is a move in `wca`, so it cannot name a macro, and as an equation the sides differ
          fix make it a label: `"F": ...` => "F": [R, U]
    "#]],
    );
}

#[test]
fn a_last_x3_is_not_silently_a_rotation() {
    assert_eq!(codes("R U x3\n(R U) (x6)\nx3 R\nR U x2\n"), ["ambiguous"; 2]);
}
