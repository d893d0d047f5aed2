//! Rewrites of a selection, an entry or a file.

mod merge;

#[allow(unused_imports)]
pub(crate) use self::merge::simplify_turns;
