use alg_grammar::Pins;
use alg_grammar::Puzzle::{Cube, Megaminx, Pyraminx, Skewb};
use alg_grammar::Square1Turn;
use expect_test::expect;
use proptest::collection::vec;

use super::*;
use crate::testing::{PUZZLES, Tree, after, any_turn, check, cycle, read};
use crate::{orientations, rotated};

fn state(puzzle: Puzzle, text: &str) -> State {
    after(puzzle, text)
}

fn pins_up(state: &State) -> Option<Pins> {
    if let Repr::Clock(clock) = &state.0 { clock.pins() } else { None }
}

#[test]
fn turns_move_the_right_stickers() {
    let states = [(Cube(3), "R"), (Cube(2), "U x"), (Pyraminx, "U[1,1,0]"), (Skewb, "DBR")];
    let lines = states.map(|(puzzle, text)| format!("{:?}\n", state(puzzle, text)));
    expect![[r#"
        3x3 UUFUUFUUF RRRRRRRRR FFDFFDFFD DDBDDBDDB LLLLLLLLL UBBUBBUBB
        2x2 RRFF RBRB DDDD BBLL FLFL UUUU
        pyraminx RRRRFFFFF FFFFLLLLL LLLLRRRRR DDDDDDDDD
        skewb UFUUU RDDDD FFFFL DBBBB LLLUL RBRRR
    "#]]
    .assert_eq(&lines.concat());
    let faces = state(Megaminx, "U").stickers().unwrap();
    assert_eq!(faces[1].1.concat(), "RRRFFFFFFFF");
}

#[test]
fn orders() {
    let expected = [
        (Cube(3), "R U", Some(105)),
        (Cube(3), "R y", Some(1260)),
        (Cube(3), "", Some(1)),
        (Cube(2), "R U", Some(15)),
        (Puzzle::Clock, "UR1+", Some(12)),
        (Puzzle::Clock, "z", Some(4)),
        (Puzzle::Square1, "/", Some(2)),
        (Puzzle::Square1, "/ (-1,0)", None),
    ];
    for (puzzle, text, order) in expected {
        assert_eq!(state(puzzle, text).order(), order, "{text}");
    }
}

#[test]
fn a_clock_scramble() {
    let scramble = "UR2- DR5- DL3- UL1+ U2+ R1+ D4+ L5- ALL5- y2 U4- R3- D1+ L3- ALL3+";
    let dials = Dials { front: [0, 5, 3, 9, 6, 9, 6, 10, 10], back: [9, 4, 0, 6, 0, 7, 2, 11, 6] };
    assert_eq!(state(Puzzle::Clock, scramble).dials(), Some(dials));
}

#[test]
fn pins_stay_as_last_set() {
    let pins = |text| pins_up(&state(Puzzle::Clock, text)).map(|pins| pins.0);
    assert_eq!(pins("y2"), None);
    assert_eq!(pins("UR1+ z"), Some(Pins::DR.0));
    assert_eq!(pins("UR1+ y2"), Some(Pins::ALL.0 - Pins::UL.0));
    assert_eq!(pins("ALL1+ UR DL"), Some(Pins::UR.0 | Pins::DL.0));
}

#[test]
fn composing_does_what_expanding_does() {
    for puzzle in PUZZLES {
        check(Tree::any(puzzle), |tree| {
            let composed: State = tree.effect(puzzle);
            let expanded = State::of_turns(puzzle, tree.expanded(puzzle));
            assert!(composed.looks_like(&expanded));
            assert_eq!(composed.permutation(), expanded.permutation());
            assert_eq!(pins_up(&composed), pins_up(&expanded));
            assert_eq!(composed.is_blocked(), expanded.is_blocked());
        });
    }
}

#[test]
fn the_packed_3x3_agrees_with_its_stickers() {
    check(vec(any_turn(Cube(3)), 0..30), |turns| {
        let model = Cubies::model();
        let mut plain = State(Repr::Stickers(model, model.solved()));
        plain.turns(turns.iter().copied());
        let packed = State::of_turns(Cube(3), turns);
        assert_eq!((packed.permutation(), packed.order()), (plain.permutation(), plain.order()));
    });
}

#[test]
fn a_slash_is_blocked_when_a_corner_lies_across_it() {
    check(vec(any_turn(Puzzle::Square1), 0..8), |turns| {
        let (mut state, mut blocked) = (State::identity(Puzzle::Square1), false);
        for turn in turns {
            let Layers { top, bottom, .. } = state.layers().unwrap();
            let across = [top, bottom].iter().any(|at| at[11] == at[0] || at[5] == at[6]);
            blocked |= across && turn == Turn::Square1(Square1Turn::Slash);
            state.turn(turn);
            assert_eq!(state.is_blocked(), blocked);
        }
    });
}

#[test]
fn cycles_can_make_a_face_turn() {
    let mut cube = State::identity(Cube(3));
    cube.cycle(&cycle(0, "URF BRU DRB FRD"));
    cube.cycle(&cycle(0, "UR BR DR FR"));
    cube.cycle(&cycle(1, "R"));
    assert!(cube.looks_like(&state(Cube(3), "R")));
}

#[test]
fn cycles_twist_and_number_pieces() {
    let moved = |size, twist, places| {
        let mut cube = State::identity(Cube(size));
        cube.cycle(&cycle(twist, places));
        let arrivals = cube.permutation().unwrap().into_iter().zip(0..);
        arrivals.filter(|(from, to)| from != to).collect::<Vec<(u16, u16)>>()
    };
    assert_eq!(moved(3, 1, "FLU"), [(38, 6), (6, 18), (18, 38)]);
    assert_eq!(moved(3, 1, "FUL"), moved(3, 1, "FLU"));
    assert_eq!(moved(3, 1, "UR LF"), [(21, 5), (41, 10), (10, 21), (5, 41)]);
    assert_eq!(moved(4, 0, "UR1 UF2"), [(14, 7), (7, 14), (34, 18), (18, 34)]);
    assert_eq!(moved(7, 0, "U21 R"), [(73, 29), (29, 73)]);
    assert_eq!(moved(4, 0, "UR9 UF1"), []);
}

#[test]
fn rotations() {
    let ways = PUZZLES.map(|puzzle| orientations(puzzle).len());
    assert_eq!(ways, [24, 24, 24, 24, 60, 12, 24, 8, 1]);
    let (turned, rotated) = (state(Cube(3), "L"), state(Cube(3), "R[1,1,0]"));
    assert_eq!(turned.rotation_to(&rotated), Some(&read(Cube(3), "x")[..]));
    assert!(rotated.upright().looks_like(&turned));
    assert_eq!(turned.rotation_to(&state(Cube(3), "R")), None);
    assert!(state(Cube(4), "x y").is_solved() && !turned.is_solved());
    assert_eq!(state(Cube(4), "R U y").net_rotation().turns, read(Cube(4), "y"));
    assert_eq!(state(Cube(2), "R").net_rotation().turns, []);
    assert_eq!(state(Pyraminx, "U[1,1,0] L[1,1,0] B[1,1,0]").net_rotation().turns, []);
}

#[test]
fn a_rotated_turn_goes_before_the_rotation() {
    for puzzle in PUZZLES {
        check(any_turn(puzzle), |turn| {
            for held in orientations(puzzle) {
                let [rotation] = held.turns[..] else { continue };
                let Some(moved) = rotated(turn, rotation, puzzle) else {
                    assert_eq!(puzzle, Puzzle::Clock);
                    continue;
                };
                let before = State::of_turns(puzzle, [moved, rotation]);
                assert!(before.looks_like(&State::of_turns(puzzle, [rotation, turn])));
            }
        });
    }
}
