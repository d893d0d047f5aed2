//! The page that shows the same algs in every notation.

use alg_grammar::{Notation, Puzzle};
use alg_semantics::Document;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/notations/side-by-side.md");

/// The rows of a section's table that start with a notation's id, without backticks.
fn rows(section: &str) -> Vec<Vec<&str>> {
    let rows = section.lines().filter_map(|line| line.strip_prefix("| `")?.strip_suffix("` |"));
    rows.map(|row| row.split("` | `").collect()).collect()
}

#[test]
fn every_notation_has_a_row_and_every_column_one_state() {
    let page = std::fs::read_to_string(PAGE).unwrap();
    let sections: Vec<&str> = page.split("\n## ").skip(1).collect();
    assert!(sections.len() > 1);
    for section in sections {
        let title = section.lines().next().unwrap();
        let puzzle = Puzzle::from_name(title.split(':').next().unwrap()).unwrap();
        let rows = rows(section);
        let is_for_puzzle = |id: &&str| Notation::builtin(id).unwrap().puzzles().contains(&puzzle);
        let ids: Vec<_> = Notation::builtin_ids().filter(is_for_puzzle).collect();
        assert_eq!(rows.iter().map(|row| row[0]).collect::<Vec<_>>(), ids, "{title}");
        let states = |row: &Vec<&str>| {
            let text = format!("@puzzle {puzzle}\n@notation {}\n{}", row[0], row[1..].join("\n"));
            let document = Document::alone(&text);
            let entries = document.items(document.span()).filter(|item| item.entry().is_some());
            entries.map(|item| item.state().unwrap().permutation().unwrap()).collect::<Vec<_>>()
        };
        for row in &rows {
            assert_eq!(states(row), states(&rows[0]), "{title}: {row:?}");
        }
    }
}
