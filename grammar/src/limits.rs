//! The sizes past which reading gives a `limit` error.

pub const ENTRY_BYTES: usize = 1 << 20;
pub const NESTED_BRACKETS: usize = 64;
pub const REPEAT_COUNT: u32 = i32::MAX as u32;
/// How many diagnostics of each severity one entry can get.
pub const ENTRY_PROBLEMS: usize = 1000;
/// Bounds recursion over a tree, which also deepens without brackets: `D/A/H/...`.
pub(crate) const TREE_DEPTH: u16 = 3 * NESTED_BRACKETS as u16 + 8;
