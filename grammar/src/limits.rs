//! The sizes past which the answer is a `limit` error.

pub const FILE_BYTES: usize = 64 << 20;
pub const ENTRY_BYTES: usize = 1 << 20;
pub const NESTED_BRACKETS: usize = 64;
pub const REPEAT_COUNT: u32 = i32::MAX as u32;
pub const REWRITTEN_MOVES: u64 = 100_000;
/// Of each severity.
pub const ENTRY_PROBLEMS: usize = 1000;
/// A file is checked no further once it has more errors and warnings, and no more are listed.
pub const FILE_PROBLEMS: usize = 500_000;
/// Likewise for headings, and entries with macros, cases or hints, whose checks take memory.
pub const FILE_DETAILS: usize = 3_000_000;
/// With imports and tables. A file with more is not read.
pub const FILE_MACROS: usize = 1_000_000;
/// A sheet or an SVG draws no more pictures once it is this long.
pub const DRAWN_BYTES: usize = 32 << 20;
/// Nor does it list any more algs once it is this long.
pub const LISTED_BYTES: usize = 128 << 20;
/// Of a collection to import, all of whose pieces are held at once.
pub const IMPORTED_CELLS: usize = 4_000_000;
/// Bounds recursion over a tree, which also deepens without brackets: `D/A/H/...`.
pub(crate) const TREE_DEPTH: u16 = 3 * NESTED_BRACKETS as u16 + 8;

/// What is said of a file past [`FILE_BYTES`].
pub fn file_too_long() -> String {
    format!("a file can be at most {} MiB long", FILE_BYTES >> 20)
}
