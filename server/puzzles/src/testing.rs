//! What the tests share: turns from short text, random sequences and a seeded runner.

use alg_grammar::{
    ClockRotation, ClockTurn, Cycle, Face, Mirror, Pins, Place, Pole, Puzzle, Square1Turn, Turn,
    Twist,
};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::Effect;

pub const PUZZLES: [Puzzle; 9] = {
    use Puzzle::*;
    [Cube(2), Cube(3), Cube(4), Cube(7), Megaminx, Pyraminx, Skewb, Clock, Square1]
};

pub fn check<S: Strategy>(strategy: S, test: impl Fn(S::Value)) {
    let config = Config { cases: 200, failure_persistence: None, ..Config::default() };
    let rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let outcome = TestRunner::new_with_rng(config, rng).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap();
}

/// Reads turns such as `R'`, `y2`, `R[0,1,0]` (steps of each layer), `UR5-`, `(1,0)` and `/`.
pub fn read(puzzle: Puzzle, text: &str) -> Vec<Turn> {
    let numbers = |list: &str| -> Vec<i32> {
        list[1..list.len() - 1].split(',').map(|number| number.parse().unwrap()).collect()
    };
    let turn = |word: &str| match puzzle {
        Puzzle::Clock => Turn::Clock(clock_turn(word)),
        Puzzle::Square1 if word == "/" => Turn::Square1(Square1Turn::Slash),
        Puzzle::Square1 => {
            let [top, bottom] = [0, 1].map(|layer| numbers(word)[layer].rem_euclid(12) as u8);
            Turn::Square1(Square1Turn::Layers { top, bottom })
        }
        _ => {
            let (name, suffix) = word.split_at(word.find(['2', '\'', '[']).unwrap_or(word.len()));
            let rotation = "xyz".find(name).map(|axis| ["R", "U", "F"][axis]);
            let pole = puzzle.pole(rotation.unwrap_or(name)).unwrap();
            Turn::Twist(Twist::new(puzzle, pole, |layer| match suffix {
                _ if suffix.starts_with('[') => numbers(suffix)[usize::from(layer)],
                _ if layer > 0 && rotation.is_none() => 0,
                "'" => -1,
                "2" => 2,
                _ => 1,
            }))
        }
    };
    text.split_whitespace().map(turn).collect()
}

fn clock_turn(word: &str) -> ClockTurn {
    use ClockRotation::*;
    let rotations = [("x2", X2), ("y2", Y2), ("z", Z), ("z2", Z2), ("z'", ZPrime)];
    if let Some(&(_, rotation)) = rotations.iter().find(|(name, _)| *name == word) {
        return ClockTurn::Rotate(rotation);
    }
    let names = "B UR DR R DL / D ul UL U \\ dl L dr ur ALL";
    let (name, amount) = word.split_at(word.find(char::is_numeric).unwrap_or(word.len()));
    let pins = Pins(names.split(' ').position(|known| known == name).unwrap() as u8);
    match amount.as_bytes() {
        [digit, b'+'] => ClockTurn::Wheel { pins, hours: digit - b'0' },
        [digit, _] => ClockTurn::Wheel { pins, hours: 12 - (digit - b'0') },
        _ => ClockTurn::LeaveUp(pins),
    }
}

pub fn after<E: Effect>(puzzle: Puzzle, text: &str) -> E {
    E::of_turns(puzzle, read(puzzle, text))
}

/// A cycle of places such as `UR1 UF2`.
pub fn cycle(twist: i8, places: &str) -> Cycle {
    let place = |name: &str| Place {
        faces: name.chars().filter_map(Face::from_letter).collect(),
        number: name.trim_start_matches(char::is_alphabetic).parse().unwrap_or(0),
    };
    Cycle { places: places.split(' ').map(place).collect(), twist }
}

/// Mostly single layers of one axis, so that neighbours often merge.
pub fn any_turn(puzzle: Puzzle) -> BoxedStrategy<Turn> {
    match puzzle {
        Puzzle::Clock => prop_oneof![
            3 => (prop_oneof![0..2_u8, 0..16_u8], 0..12_u8)
                .prop_map(|(pins, hours)| ClockTurn::Wheel { pins: Pins(pins), hours }),
            1 => prop::sample::select(&["x2", "y2", "z", "z2", "z'"][..]).prop_map(clock_turn),
        ]
        .prop_map(Turn::Clock)
        .boxed(),
        Puzzle::Square1 => prop_oneof![
            Just(Square1Turn::Slash),
            (0..12_u8, 0..4_u8).prop_map(|(top, by)| Square1Turn::Layers { top, bottom: by * 3 }),
        ]
        .prop_map(Turn::Square1)
        .boxed(),
        _ => {
            let axis = prop_oneof![2 => Just(0), 1 => 0..puzzle.axes().len() as u8];
            let single = (0..puzzle.layers()).prop_map(|layer| 1 << layer);
            let layers = prop_oneof![6 => single, 1 => any::<i32>()];
            let twist = move |(axis, layers, steps): (u8, i32, i32)| {
                let layers = if puzzle == Puzzle::Skewb && axis > 3 { 3 } else { layers };
                Twist::new(puzzle, Pole { axis, far: false }, |at| (layers >> at & 1) * steps)
            };
            (axis, layers, 1..3).prop_map(twist).prop_map(Turn::Twist).boxed()
        }
    }
}

/// A sequence built with every operation of [`Effect`].
#[derive(Clone, Debug)]
pub enum Tree {
    Turns(Vec<Turn>),
    Then(Box<Tree>, Box<Tree>),
    Inverse(Box<Tree>),
    Power(Box<Tree>, u32),
    Mirrored(Box<Tree>, Mirror),
}

impl Tree {
    pub fn any(puzzle: Puzzle) -> impl Strategy<Value = Tree> {
        let leaf = prop::collection::vec(any_turn(puzzle), 0..7).prop_map(Tree::Turns);
        leaf.prop_recursive(4, 12, 2, move |inner| {
            let inner = inner.prop_map(Box::new);
            let mirrors = [Mirror::LeftRight, Mirror::FrontBack, Mirror::UpDown, Mirror::Centre];
            prop_oneof![
                3 => (inner.clone(), inner.clone()).prop_map(|(a, b)| Tree::Then(a, b)),
                2 => (inner.clone(), 0..8_u32).prop_map(|(tree, count)| Tree::Power(tree, count)),
                1 => inner.clone().prop_map(Tree::Inverse),
                1 => (inner, 0..4_usize).prop_map(move |(tree, mirror)| match puzzle {
                    Puzzle::Cube(_) => Tree::Mirrored(tree, mirrors[mirror]),
                    _ => *tree,
                }),
            ]
        })
    }

    pub fn effect<E: Effect>(&self, puzzle: Puzzle) -> E {
        match self {
            Tree::Turns(turns) => E::of_turns(puzzle, turns.iter().copied()),
            Tree::Then(first, second) => {
                let mut effect: E = first.effect(puzzle);
                effect.then(&second.effect(puzzle));
                effect
            }
            Tree::Inverse(tree) => tree.effect::<E>(puzzle).inverse(),
            Tree::Power(tree, count) => tree.effect::<E>(puzzle).power(*count),
            Tree::Mirrored(tree, mirror) => tree.effect::<E>(puzzle).mirrored(*mirror),
        }
    }

    pub fn expanded(&self, puzzle: Puzzle) -> Vec<Turn> {
        let turns = |tree: &Tree| tree.expanded(puzzle).into_iter();
        match self {
            Tree::Turns(turns) => turns.clone(),
            Tree::Then(first, second) => turns(first).chain(turns(second)).collect(),
            Tree::Inverse(tree) => turns(tree).rev().map(Turn::inverse).collect(),
            Tree::Power(tree, count) => tree.expanded(puzzle).repeat(*count as usize),
            Tree::Mirrored(tree, mirror) => {
                turns(tree).map(|turn| turn.mirrored(puzzle, *mirror).unwrap()).collect()
            }
        }
    }
}
