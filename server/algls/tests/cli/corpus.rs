//! Public collections, kept beside the checkout, whose mistakes are known.

use std::path::Path;

use expect_test::expect;

use crate::{pipe, run};

const COLLECTIONS: [&str; 10] = [
    "3style-corners.csv",
    "3style-edges.csv",
    "4x4-parity.md",
    "cheat-sheet.md",
    "fmc-niss.txt",
    "last-layer-notes.txt",
    "oll.csv",
    "pll-triggers.txt",
    "square-one.md",
    "zbll.txt",
];

#[test]
#[ignore = "reads ../shared: tests/run conformance"]
fn check_finds_the_known_mistakes_and_nothing_else() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/collections");
    let mut found = String::new();
    for name in COLLECTIONS {
        let imported = run(&["import", folder.join(name).to_str().unwrap()]);
        assert_eq!(imported.status, 0, "{}", imported.stderr);
        found += &format!("{name}: {}\n", imported.stderr.lines().last().unwrap());
        let lines: Vec<&str> = imported.stdout.lines().collect();
        let rows = pipe(&imported.stdout, &["check", "--format=json", "-"]).rows();
        for row in rows.iter().filter(|row| row["severity"] != "hint") {
            let number = row["line"].as_u64().unwrap() as usize;
            let code = lines[number - 1].split("//").next().unwrap();
            let label = code.split_once(": ").map(|(label, _)| label.to_owned());
            found += &format!("  {} {}\n", label.unwrap_or(format!("line {number}")), row["code"]);
        }
    }
    expect![[r#"
        3style-corners.csv: imported 378 algs
        3style-edges.csv: imported 440 algs; 1 line that is no alg is kept as a comment
          DF-FR-DB "wrong-case"
          DF-FL-UR "syntax"
          DF-RU-FU "wrong-case"
          DF-RD-BU "wrong-case"
          DF-BU-RU "wrong-case"
          DF-LF-UB "wrong-case"
        4x4-parity.md: imported 7 algs; 1 line that is no alg is kept as a comment
        cheat-sheet.md: imported 31 algs; 32 lines that are no algs are kept as comments
        fmc-niss.txt: imported 26 algs
        last-layer-notes.txt: imported 9 algs
          line 5 "breaks-stage"
          line 6 "breaks-stage"
          line 12 "breaks-stage"
        oll.csv: imported 49 algs
          OLL 19 "wrong-case"
        pll-triggers.txt: imported 21 algs; 21 lines that are no algs are kept as comments
        square-one.md: imported 7 algs; 7 lines that are no algs are kept as comments
        zbll.txt: imported 240 algs
    "#]]
    .assert_eq(&found);
}
