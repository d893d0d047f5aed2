//! Turns the answers of the analysis into the protocol's types, one group of requests to a file.

pub mod actions;
pub mod completion;
pub mod custom;
pub mod hover;
pub mod navigation;
pub mod outline;
pub mod tokens;
