//! Files and entries at and past the limits.

use alg_grammar::limits;

use super::codes;
use crate::Document;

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
