//! cubing.js and cubing.rs on the same lines, with their states as facelets.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;

use cubing::alg::{Alg, AlgNode, Move};
use cubing::kpuzzle::{KTransformation, KTransformationBuffer};
use cubing::puzzles::cube3x3x3_kpuzzle;
use nix::sys::resource::UsageWho;
use rustc_hash::FxHashMap;

use crate::measure::cpu_ms;

/// The facelets of each place in the peers' order: edges, corners, centres.
#[rustfmt::skip]
const PLACES: [&[&[usize]]; 3] = [
    &[&[7, 19], &[5, 10], &[1, 46], &[3, 37], &[28, 25], &[32, 16], &[34, 52], &[30, 43], &[23, 12], &[21, 41], &[48, 14], &[50, 39]],
    &[&[8, 9, 20], &[2, 45, 11], &[0, 36, 47], &[6, 18, 38], &[29, 26, 15], &[27, 44, 24], &[33, 53, 42], &[35, 17, 51]],
    &[&[4], &[40], &[22], &[13], &[49], &[31]],
];

/// `orbits` has the piece and its orientation in each place.
fn facelets(orbits: &[Vec<(usize, usize)>]) -> String {
    let mut letters = ['?'; 54];
    for (places, pieces) in PLACES.iter().zip(orbits) {
        for (place, &(piece, orientation)) in places.iter().zip(pieces) {
            for (side, home) in places[piece].iter().enumerate() {
                letters[place[(side + orientation) % place.len()]] =
                    char::from(b"URFDLB"[home / 9]);
            }
        }
    }
    letters.iter().collect()
}

fn cubing_js(task: &str, file: &Path) -> String {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("cubing-js.mjs");
    let output =
        Command::new("node").arg(script).arg(task).arg(file).output().expect("node starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).expect("JSON lines")
}

pub fn js_ms(file: &Path) -> f64 {
    cubing_js("time", file).trim().parse().expect("a time")
}

pub fn js_facelets(file: &Path) -> Vec<String> {
    let as_facelets = |row| facelets(&serde_json::from_str::<Vec<_>>(row).expect("orbits"));
    cubing_js("states", file).lines().map(as_facelets).collect()
}

/// cubing.rs at its quickest: each move is derived once, and applied without allocating.
#[derive(Default)]
struct CachedMoves(FxHashMap<Move, KTransformation>);

impl CachedMoves {
    fn evaluate(&mut self, alg: &Alg) -> KTransformation {
        let puzzle = cube3x3x3_kpuzzle();
        let mut state = KTransformationBuffer::from(puzzle.identity_transformation());
        let mut apply = |step: &KTransformation| state.apply_transformation(step);
        for node in &alg.nodes {
            match node {
                AlgNode::MoveNode(turn) => match self.0.get(turn) {
                    Some(known) => apply(known),
                    None => apply(
                        self.0
                            .entry(turn.clone())
                            .or_insert(puzzle.transformation_from_move(turn).expect("a 3x3 move")),
                    ),
                },
                AlgNode::GroupingNode(group) => {
                    let body = self.evaluate(&group.alg);
                    (0..group.amount).for_each(|_| apply(&body));
                }
                AlgNode::CommutatorNode(pair) => {
                    let (a, b) = (self.evaluate(&pair.a), self.evaluate(&pair.b));
                    [&a, &b, &a.invert(), &b.invert()].into_iter().for_each(&mut apply);
                }
                AlgNode::ConjugateNode(pair) => {
                    let (a, b) = (self.evaluate(&pair.a), self.evaluate(&pair.b));
                    [&a, &b, &a.invert()].into_iter().for_each(&mut apply);
                }
                _ => {}
            }
        }
        state.current().clone()
    }
}

pub fn rs_ms(text: &str) -> f64 {
    let mut moves = CachedMoves::default();
    cpu_ms(UsageWho::RUSAGE_SELF, || {
        for line in text.lines() {
            black_box(moves.evaluate(&line.parse().expect("an alg")));
        }
    })
}

pub fn rs_facelets(text: &str) -> Vec<String> {
    let mut moves = CachedMoves::default();
    let evaluate = |line: &str| moves.evaluate(&line.parse().expect("an alg"));
    let as_facelets = |state: KTransformation| {
        let orbits = cube3x3x3_kpuzzle().orbit_info_iter().map(|orbit| {
            let piece = |place| {
                (
                    state.get_permutation_idx(orbit, place).into(),
                    state.get_orientation_delta(orbit, place).into(),
                )
            };
            (0..orbit.num_pieces).map(piece).collect()
        });
        facelets(&orbits.collect::<Vec<_>>())
    };
    text.lines().map(evaluate).map(as_facelets).collect()
}
