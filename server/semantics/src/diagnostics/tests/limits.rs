//! Files and entries at and past the limits.

use super::codes;
use crate::diagnostics::checks::unit_check;
use crate::diagnostics::{diagnostics, diagnostics_at, has_errors, report};
use crate::document::cache::Usage;
use crate::fixture::Fixture;
use crate::{Document, limits};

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
        assert_eq!(found[alg_grammar::limits::ENTRY_PROBLEMS..], ["limit", "unequal"], "{mistake}");
    }
    let ambiguous = "(R U)x2 ".repeat(5_000);
    assert!(!has_errors(&Document::alone(&ambiguous)));
    assert!(has_errors(&Document::alone(&(ambiguous + "?"))));
}

#[test]
fn plain_entries_cost_nothing_and_the_rest_have_a_limit() {
    let document = Document::alone("# Heading\nsexy = R U\nR U\n[R, U]\nsexy\nR R\nQ\n");
    let mut usage = Usage::default();
    document.units_from(0).for_each(|unit| usage.add(Usage::of(unit_check(&document, unit))));
    assert_eq!((usage.problems, usage.details, usage.passed_limit()), (1, 4, None));
    usage.add(Usage { problems: 0, details: limits::FILE_DETAILS });
    assert!(usage.passed_limit().unwrap().contains("3000000 headings"));
}

#[test]
fn a_flood_of_errors_ends_the_check() {
    let document = Document::alone(&(") ".repeat(1_000) + "\n").repeat(2_000));
    let report = report(&document, 1);
    assert_eq!(report.diagnostics[0].code.name(), "limit");
    assert!((limits::FILE_PROBLEMS..2 * limits::FILE_PROBLEMS).contains(&report.omitted));
}

#[test]
fn a_file_with_too_many_macros_is_not_read_until_it_has_fewer() {
    let mut document = Document::alone(&"ab=\n".repeat(limits::FILE_MACROS + 1));
    let messages = |document: &Document| {
        Vec::from_iter(diagnostics(document).into_iter().map(|found| found.message))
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
    let report = report(&Document::alone("R’\nR’\nR = U\n(R\n"), 2);
    let kept: Vec<_> = report.diagnostics.iter().map(|diagnostic| diagnostic.code.name()).collect();
    assert_eq!((kept, report.omitted), (vec!["unequal", "unclosed-bracket"], 2));
}

#[test]
fn hints_past_the_limit_are_counted_and_still_found_by_place() {
    let document = Fixture::new(&"R R'\n".repeat(50)).document;
    let report = report(&document, 10);
    assert_eq!((report.diagnostics.len(), report.omitted), (10, 40));
    let last = diagnostics_at(&document, alg_grammar::Span::at(document.span().end - 2), 10);
    assert_eq!(last, diagnostics(&document)[49..]);
}
