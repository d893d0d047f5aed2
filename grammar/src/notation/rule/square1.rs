//! Square-1 moves: a pair of layer turns, or a slash.

use super::amount::too_large;
use super::scan::Scan;
use crate::{MoveToken, Square1Turn, Turn, signed_twelfths};

const MALFORMED: &str = "a Square-1 turn is two whole numbers, top then bottom, as in `(1, -3)`";

fn signed_number(scan: &mut Scan) -> Option<i64> {
    let negative = !scan.eat("+") && scan.eat("-");
    scan.number().map(|number| if negative { -i64::from(number) } else { number.into() })
}

/// `1,0` or `(1, 0)`.
fn pair(scan: &mut Scan) -> Option<[i64; 2]> {
    let is_space = |c| matches!(c, ' ' | '\t');
    let bracketed = scan.eat("(");
    scan.run(|c| bracketed && is_space(c));
    let top = signed_number(scan)?;
    scan.run(is_space);
    scan.eat(",").then_some(())?;
    scan.run(is_space);
    let bottom = signed_number(scan)?;
    scan.run(|c| bracketed && is_space(c));
    (!bracketed || scan.eat(")")).then_some([top, bottom])
}

fn is_usual(pair: [i64; 2]) -> bool {
    pair.iter().all(|amount| amount.abs() <= 6)
}

/// The length of a bracketed pair such as a Square-1 alg would hold.
pub(super) fn pair_len(text: &str) -> Option<usize> {
    let mut scan = Scan::new(text);
    (text.starts_with('(') && is_usual(pair(&mut scan)?)).then_some(scan.len)
}

pub(super) fn read(text: &str) -> Option<MoveToken> {
    let mut scan = Scan::new(text);
    if scan.eat("/") {
        return Some(MoveToken::plain(scan.len, Turn::Square1(Square1Turn::Slash)));
    }
    let Some(pair) = pair(&mut scan) else { return malformed(text) };
    let bare = !text.starts_with('(');
    let mut after = scan;
    if bare && (after.eat(",") || after.eat(".")) && signed_number(&mut after).is_some() {
        return Some(MoveToken::invalid(after.len, MALFORMED.into(), Vec::new()));
    }
    if pair.iter().any(|amount| amount.abs() > i32::MAX.into()) {
        return Some(too_large(scan));
    }
    let [top, bottom] = pair.map(|amount| amount.rem_euclid(12) as u8);
    let turn = Square1Turn::Layers { top, bottom };
    let token = MoveToken::plain(scan.len, Turn::Square1(turn));
    Some(if bare || !is_usual(pair) { token.unusual(spell(turn)) } else { token })
}

/// The error for numbers in brackets that are not a pair, as in `(1 0)`.
/// A lone number is a count or a time, not a move.
fn malformed(text: &str) -> Option<MoveToken> {
    let mut scan = Scan::new(text);
    scan.eat("(").then_some(())?;
    let inside = scan.run(|c| c.is_ascii_digit() || " \t,.+-".contains(c)).trim();
    (inside.contains([',', ' ']) && scan.eat(")"))
        .then(|| MoveToken::invalid(scan.len, MALFORMED.into(), Vec::new()))
}

pub(super) fn spell(turn: Square1Turn) -> String {
    match turn {
        Square1Turn::Layers { top, bottom } => {
            format!("({}, {})", signed_twelfths(top), signed_twelfths(bottom))
        }
        Square1Turn::Slash => "/".into(),
    }
}

pub(super) fn words() -> Vec<String> {
    let pairs =
        (0..12).flat_map(|top| (0..12).map(move |bottom| Square1Turn::Layers { top, bottom }));
    std::iter::once(Square1Turn::Slash).chain(pairs).map(spell).collect()
}
