use super::*;
use crate::{Dialect, Turn};

fn printer(id: &str, size: u8) -> Printer<'static> {
    let dialect = Dialect::builtin(id, Puzzle::Cube(size)).unwrap();
    Printer::new(Reader { names: &["sexy", "sexy3", "Fa", "R2B"], ..Reader::new(dialect) })
}

fn turns(wca: &str, puzzle: Puzzle) -> Vec<Turn> {
    let (alg, _) = Reader::new(Dialect::wca(puzzle)).alg(wca);
    let turn = |node: &Node| match node.kind {
        NodeKind::Turn(turn) => turn,
        _ => panic!("{wca} is not plain moves"),
    };
    alg.items.iter().map(turn).collect()
}

fn moves(printer: Printer<'_>, wca: &str) -> Phrase {
    printer.turns(turns(wca, printer.reader.dialect.puzzle())).unwrap()
}

#[test]
fn moves_are_spaced_as_the_notation_is() {
    let shown = |id, wca| moves(printer(id, 3), wca).text;
    assert_eq!(shown("wca", "R' D R2 F"), "R' D R2 F");
    assert_eq!(shown("fridrich", "R' D R2 F U' x"), "R'D R2F U' r");
    assert_eq!(shown("fridrich", "R2 B"), "R2 B", "`R2B` is a macro");
}

#[test]
fn a_suffix_never_runs_into_its_operand() {
    let repeated = |id, wca, count| {
        let printer = printer(id, 3);
        printer.suffixed(moves(printer, wca), Suffix::Repeat(count)).map(Phrase::into_text)
    };
    assert_eq!(repeated("fridrich", "R", 3).unwrap(), "R3");
    assert_eq!(repeated("fridrich", "R", 23).unwrap(), "(R)23");
    assert_eq!(repeated("wca", "R2", 3).unwrap(), "(R2)3");
    assert_eq!(repeated("harris", "R U", 3).unwrap(), "(R U)*3");
    assert_eq!(repeated("fmc", "R U", 3), None);

    let wca = printer("wca", 3);
    let times = |phrase, count| wca.suffixed(phrase, Suffix::Repeat(count)).unwrap();
    assert_eq!(times(wca.name("sexy").unwrap(), 3).text, "(sexy)3");
    assert_eq!(times(times(wca.name("sexy").unwrap(), 2), 4).text, "(sexy2)4");
}

#[test]
fn operands_of_pairs_are_grouped_where_they_must_be() {
    let conjugate = |id, a, b| {
        let printer = printer(id, 3);
        printer.pair(Construct::Conjugate, moves(printer, a), moves(printer, b)).unwrap().text
    };
    assert_eq!(conjugate("wca", "F", "R U"), "[F: R U]");
    assert_eq!(conjugate("wca", "", "R"), "[(): R]");
    assert_eq!(conjugate("fridrich", "F", "R U"), "[F*R U]");
    assert_eq!(conjugate("touchard", "F'", "R U"), "(D H)/A-");
    assert_eq!(conjugate("superset", "F U", "R U"), "<F U>(R U)");
}

#[test]
fn a_group_is_not_left_to_be_read_as_a_count() {
    let printer = printer("wca-2008", 6);
    assert_eq!(printer.group(moves(printer, "3F")).unwrap().text, "3f");
}

#[test]
fn moves_and_macros_do_not_hide_each_other() {
    let fridrich = printer("fridrich", 3);
    assert!(fridrich.name("Fa").is_none());
    let (Turn::Twist(front), Turn::Twist(back)) =
        (turns("F", Puzzle::THREE)[0], turns("B", Puzzle::THREE)[0])
    else {
        panic!("a cube's turns are twists")
    };
    let both = Turn::Twist(front.merged(back).unwrap());
    assert_eq!(fridrich.words(both, Some(false)), None);
    let from_back = |id| printer(id, 3).words(both, Some(true)).unwrap().join(" ");
    assert_eq!(["fridrich", "snyder", "wca"].map(from_back), ["Ba", "B+o'", "B F"]);
}
