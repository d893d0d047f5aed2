//! Times the search for one-move repairs of an alg that does not solve its case.

use alg_grammar::Span;
use alg_ide::Document;

use crate::measure::{Latencies, row};

/// 20 moves, of which the seventh should be `R'`.
const SLIPPED: &str = "F perm: U R' U' F' R U R U' R' F R2 U' R' U' R U R' U R U'";

pub fn run() {
    let document = Document::alone(SLIPPED);
    let times =
        Latencies::of(200, |_| assert!(!alg_ide::repairs(&document, Span::at(0)).is_empty()));
    row("Repairs for 20 moves", &times.summary());
}
