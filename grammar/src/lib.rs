//! Text to tree and back: notation tables, the lexer, the parser and the printer.
//!
//! This crate is internal to algls. Its items may change in any version.
#![doc(hidden)]

mod cycle;
mod metric;
mod notation;
mod puzzle;
mod turn;
mod twist;

pub use cycle::{Cycle, Place};
pub use metric::Metric;
pub use notation::{
    Bracket, CycleSyntax, Form, Meaning, MoveToken, Moves, Notation, Remark, Spacing, Syntax,
    TableError,
};
pub use puzzle::{Axis, Face, Mirror, Pole, Puzzle};
pub use turn::{ClockRotation, ClockTurn, Pins, Square1Turn, Turn};
pub use twist::Twist;
