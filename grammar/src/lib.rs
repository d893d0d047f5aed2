//! Text to tree and back: notation tables, the lexer, the parser and the printer.
//!
//! This crate is internal to algls. Its items may change in any version.
#![doc(hidden)]

mod construct;
mod cycle;
mod diagnostic;
mod dialect;
mod lexer;
pub mod limits;
mod line;
mod metric;
mod notation;
mod parser;
mod plain;
mod print;
mod puzzle;
mod reader;
mod span;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod turn;
mod twist;

pub use construct::{Construct, Part};
pub use cycle::{Cycle, Place};
pub use diagnostic::{Code, Diagnostic, Fix, Related, RewriteFix, Severity, Source, quoted};
pub use dialect::Dialect;
pub use lexer::reads_as_moves;
pub use line::{
    CompactExtent, CountKind, Directive, Entry, Extent, Heading, Label, Role, Setting, Shape,
    Stage, Statement, StatementKind, WrittenCount, WrittenCounts, address_start, piece_faces, scan,
};
pub use metric::Metric;
pub use notation::{
    Bracket, CycleSyntax, Form, Meaning, MoveToken, Moves, Notation, Remark, Spacing, Syntax,
    TableError,
};
pub use print::{Phrase, Printer};
pub use puzzle::{Axis, Face, Mirror, Pole, Puzzle};
pub use reader::{Findings, NO_NAMES, Names, Reader};
pub use span::{Edit, Span};
pub use text::{WordKind, initial_bit, is_blank, is_name};
pub use tree::{Alg, Group, GroupKind, Layout, Node, NodeKind, Pair, Suffix, Suffixed};
pub use turn::{ClockRotation, ClockTurn, Pins, Square1Turn, Turn};
pub use twist::Twist;
