//! Writes a twist as a product of the moves that a notation has on its axis.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::{Puzzle, Twist};

/// With more layers than this there are too many twists to find the best spelling of each.
const MAX_SEARCHED_LAYERS: u8 = 5;

pub(super) struct Speller {
    words: FxHashMap<Twist, String>,
    axes: Vec<AxisMoves>,
}

#[derive(Default)]
struct AxisMoves {
    /// Cheapest first.
    moves: Vec<Twist>,
    /// For each twist that can be spelt, the last move of its cheapest spelling.
    last_moves: OnceLock<FxHashMap<Twist, Twist>>,
    basis: OnceLock<Basis>,
}

impl Speller {
    /// Of several words for one twist, the first is used.
    pub fn new(puzzle: Puzzle, all: impl Iterator<Item = (String, Twist)>) -> Speller {
        let mut axes: Vec<AxisMoves> = puzzle.axes().iter().map(|_| AxisMoves::default()).collect();
        let mut words = FxHashMap::default();
        for (word, twist) in all.filter(|(_, twist)| !twist.is_still()) {
            words.entry(twist).or_insert_with(|| {
                axes[usize::from(twist.axis())].moves.push(twist);
                word
            });
        }
        for axis in &mut axes {
            axis.moves.sort_by_key(|&twist| cost(twist));
        }
        Speller { words, axes }
    }

    pub fn spell(&self, twist: Twist) -> Option<Vec<String>> {
        if let Some(word) = self.words.get(&twist) {
            return Some(vec![word.clone()]);
        }
        let axis = self.axes.get(usize::from(twist.axis()))?;
        let mut moves = match twist.layers() <= MAX_SEARCHED_LAYERS {
            true => axis.cheapest(twist)?,
            false => {
                let solved = axis.basis.get_or_init(|| Basis::new(&axis.moves)).solve(twist)?;
                let greedy = axis.greedy(twist).filter(|greedy| greedy.len() <= solved.len());
                greedy.unwrap_or(solved)
            }
        };
        let far = is_nearer_far_end(twist);
        moves.sort_by_key(|m| (m.is_rotation(), m.steps(far).position(|steps| steps != 0)));
        moves.iter().map(|twist| self.words.get(twist).cloned()).collect()
    }
}

/// Whether a twist is better described from the far end of its axis.
pub(super) fn is_nearer_far_end(twist: Twist) -> bool {
    let turning = |far| twist.steps(far).map(|steps| steps != 0);
    turning(true).gt(turning(false))
}

/// Fewer moves always win; then fewer layers, which makes a wide turn a face and a slice
/// rather than the opposite face and a rotation.
fn cost(twist: Twist) -> u32 {
    1000 + twist.turning_layers().count_ones()
}

fn sum(a: Twist, b: Twist) -> Twist {
    a.merged(b).unwrap_or(a)
}

impl AxisMoves {
    fn cheapest(&self, mut twist: Twist) -> Option<Vec<Twist>> {
        let last_moves = self.last_moves.get_or_init(|| self.search(twist.times(0)));
        let mut moves = Vec::new();
        while !twist.is_still() {
            let &last = last_moves.get(&twist)?;
            moves.push(last);
            twist = sum(twist, last.inverse());
        }
        Some(moves)
    }

    /// Dijkstra's search over all the twists of the axis.
    fn search(&self, still: Twist) -> FxHashMap<Twist, Twist> {
        let mut best = FxHashMap::from_iter([(still, (0, still))]);
        let mut reached = vec![still];
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((so_far, index))) = queue.pop() {
            for &step in &self.moves {
                let (next, total) = (sum(reached[index], step), so_far + cost(step));
                if best.get(&next).is_none_or(|&(known, _)| total < known) {
                    best.insert(next, (total, step));
                    queue.push(Reverse((total, reached.len())));
                    reached.push(next);
                }
            }
        }
        best.into_iter().map(|(twist, (_, last))| (twist, last)).collect()
    }

    /// Repeatedly takes the move that leaves the fewest [`cuts`]. For cubes only.
    fn greedy(&self, twist: Twist) -> Option<Vec<Twist>> {
        const TWO_BITS: u64 = 0o333_333_333_333_333_333_333;
        const FULL_TURNS: u64 = 0o444_444_444_444_444_444_444;
        let without = |left: u64, step: &Twist| ((left | FULL_TURNS) - step.packed()) & TWO_BITS;
        let cuts = |left| cuts(left, twist.layers());
        let (mut left, mut moves) = (twist.packed(), Vec::new());
        while left != 0 {
            let now = cuts(left);
            let tried = self.moves.iter().map(|step| (step, cuts(without(left, step))));
            let (step, _) =
                tried.filter(|(_, after)| *after < now).min_by_key(|(_, after)| after.0)?;
            left = without(left, step);
            moves.push(*step);
        }
        Some(moves)
    }
}

/// How often a cube's amounts change along the axis: with the two outer faces, and without.
fn cuts(packed: u64, layers: u8) -> (u32, u32) {
    let changes = packed ^ (packed >> 3);
    let changes = (changes | changes >> 1) & 0o111_111_111_111_111_111_111;
    let inner = changes & ((1 << (3 * (layers - 1))) - 1);
    (changes.count_ones() + u32::from(packed & 3 != 0), inner.count_ones())
}

/// The moves of an axis in echelon form, which tells exactly which twists they can make.
struct Basis {
    /// The moves that added something new.
    moves: Vec<Twist>,
    /// All moves, to write a power of one as a single move where there is one.
    all: Vec<Twist>,
    /// For each layer, a product whose first turning layer it is.
    pivots: FxHashMap<u8, Product>,
}

#[derive(Clone)]
struct Product {
    twist: Twist,
    /// How often each of [`Basis::moves`] is taken. Missing entries are 0.
    powers: Vec<u8>,
}

impl Product {
    fn add(&mut self, other: &Product, times: u8) {
        let order = self.twist.order();
        self.twist = sum(self.twist, other.twist.times(times.into()));
        self.powers.resize(self.powers.len().max(other.powers.len()), 0);
        for (power, other) in self.powers.iter_mut().zip(&other.powers) {
            *power = (*power + other * times) % order;
        }
    }
}

impl Basis {
    fn new(all: &[Twist]) -> Basis {
        let mut basis = Basis { moves: Vec::new(), all: all.to_vec(), pivots: Default::default() };
        for &twist in all {
            let mut powers = vec![0; basis.moves.len()];
            powers.push(1);
            let mut product = Product { twist, powers };
            if basis.reduce(&mut product).is_none() {
                continue;
            }
            basis.moves.push(twist);
            while let Some(layer) = basis.reduce(&mut product) {
                // What remains to be placed is the half-turn pivot that this one displaces, or
                // else its own double, which may be still in this layer and not in later ones.
                match basis.pivots.insert(layer, product.clone()) {
                    Some(displaced) => product = displaced,
                    None => product.add(&product.clone(), 1),
                }
            }
        }
        basis
    }

    /// Adds pivots until the product turns nothing, or returns the first layer that none cancels.
    fn reduce(&self, product: &mut Product) -> Option<u8> {
        let order = product.twist.order();
        for layer in 0..product.twist.layers() {
            let amount = product.twist.amount(layer);
            if amount == 0 {
                continue;
            }
            let Some(pivot) = self.pivots.get(&layer) else { return Some(layer) };
            let stops =
                |times: &u8| (amount + pivot.twist.amount(layer) * times).is_multiple_of(order);
            let Some(times) = (1..order).find(stops) else { return Some(layer) };
            product.add(pivot, times);
        }
        None
    }

    fn solve(&self, twist: Twist) -> Option<Vec<Twist>> {
        let mut product = Product { twist: twist.inverse(), powers: Vec::new() };
        if self.reduce(&mut product).is_some() {
            return None;
        }
        let mut moves = Vec::new();
        for (&step, &power) in self.moves.iter().zip(&product.powers) {
            match step.times(power.into()) {
                whole if whole.is_still() => {}
                whole if self.all.contains(&whole) => moves.push(whole),
                _ => moves.extend(std::iter::repeat_n(step, power.into())),
            }
        }
        Some(moves)
    }
}
