//! Names, checks, previews, hints and rewrites, as plain functions over byte offsets.
//!
//! This crate is internal to algls. Its items may change in any version.
#![doc(hidden)]
#![allow(dead_code)]

mod checks;
mod claims;
mod document;
mod evaluate;
mod expand;
mod files;
#[cfg(test)]
mod fixture;
mod item;
mod macros;
pub mod markdown;
mod options;
mod report;
mod rewrite;
mod scope;
mod solve;

pub use claims::Recognised;
pub use document::Document;
pub use files::{Files, NoFiles};
pub use item::{Item, NoState};
pub use options::{Options, PreviewStyle, WantedHints};
pub use report::Report;
pub use scope::Scope;
