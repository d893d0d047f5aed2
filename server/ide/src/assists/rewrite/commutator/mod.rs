//! `R2 D R' U R D' R' U' R'` becomes `[R: [R D R', U]]`.

mod search;

use alg_grammar::{Construct, Dialect, Node, NodeKind, Puzzle, Turn};
use rustc_hash::FxHashMap;

use self::search::{Found, LONGEST, search};
use crate::edit::Written;
use crate::edit::nodes::span_of;
use crate::edit::writer::Writer;

const NO_COMMUTATOR: &str = "these moves are not a commutator";

pub(super) fn nodes(writer: Writer<'_>, nodes: &[Node]) -> Written {
    if is_commutator(nodes) {
        return Ok(writer.text(span_of(nodes)).into());
    }
    if writer.item.puzzle() == Puzzle::Clock {
        return Err(
            "the wheels of a Clock can be turned in any order, so it has no use for commutators"
                .into(),
        );
    }
    if nodes.iter().any(Node::uses_niss) {
        return Err("moves on the inverse scramble cannot be part of a commutator".into());
    }
    let actions = writer.expansion(nodes)?;
    let turns: Option<Vec<Turn>> = actions.iter().map(|(action, _)| action.turn()).collect();
    let turns = turns.ok_or(NO_COMMUTATOR)?;
    let mut costs = FxHashMap::default();
    let words = |turn| writer.dialect.moves()?.spell(turn).map(|words| words.len());
    // Of two answers with as many moves, the one with fewer half turns is the one that people learn.
    let cost =
        |turn: Turn| LONGEST * words(turn).unwrap_or(LONGEST) + usize::from(turn == turn.inverse());
    let found = search(&turns, |turn| *costs.entry(turn).or_insert_with(|| cost(turn)))?;
    let found = found.ok_or(NO_COMMUTATOR)?;
    let mut spellings = FxHashMap::default();
    for (turn, (_, like)) in turns.iter().zip(&actions) {
        spellings.entry(*turn).or_insert(*like);
    }
    let text = match written(writer, &found, &spellings) {
        Some(text) => text,
        None => {
            let wca = writer.in_dialect(Dialect::wca(writer.item.puzzle()));
            wca.block(&written(wca, &found, &FxHashMap::default()).ok_or(NO_COMMUTATOR)?)?
        }
    };
    writer.with_comments(text, span_of(nodes))
}

fn is_commutator(nodes: &[Node]) -> bool {
    let [Node { kind: NodeKind::Pair(pair), .. }] = nodes else { return false };
    matches!(pair.construct, Construct::Commutator | Construct::Slash)
        || is_commutator(&pair.b.items)
}

/// `None` if the notation lacks the brackets.
fn written(writer: Writer<'_>, found: &Found, spellings: &FxHashMap<Turn, &str>) -> Option<String> {
    let printer = writer.printer();
    let moves = |turns: &[Turn]| {
        let like = |turn: Turn| spellings.get(&turn).or(spellings.get(&turn.inverse())).copied();
        let spell = |&turn: &Turn| match like(turn) {
            Some(like) => Some(vec![writer.turn(turn, like).ok()?]),
            None => printer.words(turn, None),
        };
        Some(printer.moves(turns.iter().map(spell).collect::<Option<Vec<_>>>()?.concat()))
    };
    let [b, c] = &found.halves;
    let commutator = printer.pair(Construct::Commutator, moves(b)?, moves(c)?)?;
    let whole = match found.setup.is_empty() {
        true => commutator,
        false => printer.pair(Construct::Conjugate, moves(&found.setup)?, commutator)?,
    };
    Some(whole.into_text())
}

#[cfg(test)]
mod tests {

    use alg_semantics::Document;

    use crate::Rewrite::{Commutator, Expand, Simplify};
    use crate::assists::rewrite::testing::{check, check_in, rewritten};
    use crate::random_file::Random;

    #[test]
    fn finds_the_setup_and_both_halves() {
        check(Commutator, "R U R' U'", "[R, U]");
        check(Commutator, "R2 D R' U R D' R' U' R'", "[R: [R D R', U]]");
        check(Commutator, "a: M' U2 M U2 // edges", "a: [M', U2] // edges");
        check(Commutator, "U D R U R' D' R U' R' U'", "[U: [D, R U R']]");
    }

    #[test]
    fn uses_the_brackets_of_the_notation() {
        check_in("@notation fridrich", Commutator, "F R U R' U' F'", "[F*[R;U]]");
        check_in("@notation touchard", Commutator, "A D H D- H- A-", "[D,H]/A");
    }

    #[test]
    fn refuses_what_is_none() {
        check(Commutator, "R U R'", "refused: these moves are not a commutator");
        check(Commutator, "R R'", "refused: these moves are not a commutator");
        check(Commutator, "(R U R' U')2", "refused: these moves are not a commutator");
        let refusal =
            "refused: commutators are only looked for in up to 60 moves, not counting the setup";
        check(Commutator, "(R U F)20000", refusal);
    }

    #[test]
    fn finds_any_commutator_after_it_has_cancelled() {
        let words = ["R", "R'", "R2", "U", "U'", "U2", "D", "D'", "F", "F'"];
        let mut random = Random::new(4);
        let mut part = |least: usize| {
            let len = least + random.below(4 - least);
            (0..len).map(|_| random.pick(&words)).collect::<Vec<_>>().join(" ")
        };
        for _ in 0..100 {
            let (a, b, c) = (part(0), part(1), part(1));
            let text = format!("[() {a}: [{b}, {c}]]");
            let flat = rewritten(&rewritten(&text, Expand).unwrap(), Simplify).unwrap();
            if flat != "()" {
                let found =
                    rewritten(&flat, Commutator).unwrap_or_else(|why| panic!("{text}: {why}"));
                let state = |text| Document::alone(text).item_at(0).unwrap().state().unwrap();
                assert!(found.contains(',') && state(&found).looks_like(&state(&text)), "{text}");
            }
        }
    }
}
