//! Names, checks, previews, hints and rewrites, as plain functions over byte offsets.
//!
//! This crate is internal to algls. Its items may change in any version.
#![doc(hidden)]

mod actions;
mod allowances;
mod checks;
mod claims;
mod complete;
mod convert;
mod counts;
mod document;
mod evaluate;
mod expand;
mod files;
#[cfg(test)]
mod fixture;
mod format;
mod highlight;
mod hints;
mod hover;
mod import;
mod item;
mod macros;
pub mod markdown;
mod navigate;
mod options;
mod outline;
mod player;
mod preview;
#[cfg(test)]
mod random_file;
mod read_back;
mod report;
mod rewrite;
mod scope;
mod sheet;
mod solve;
mod summary;

pub use actions::CodeAction;
pub use claims::{Coverage, Recognised};
pub use complete::{Completion, CompletionKind, Completions};
pub use document::Document;
pub use files::{Files, NoFiles};
pub use highlight::{Token, TokenKind};
pub use hints::InlayHint;
pub use hover::Hover;
pub use import::{ImportOptions, ImportedCollection, import};
pub use item::{Item, NoState};
pub use navigate::{Destination, FileEdits, FileMentions, Mention, Workspace};
pub use options::{Options, PreviewStyle, WantedHints};
pub use outline::{Fold, FoldKind, FoundSymbol, Symbol, SymbolKind};
pub use player::Player;
pub use preview::{Context, Preview};
pub use report::Report;
pub use rewrite::{Change, Rewrite};
pub use scope::Scope;
pub use sheet::{escape as escape_markup, no_more_algs, no_more_pictures};
pub use solve::StepCounts;
