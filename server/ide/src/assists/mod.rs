//! Everything that changes a file at the user's request.

pub mod actions;
pub mod convert;
pub mod format;
pub mod repair;
pub mod rewrite;
