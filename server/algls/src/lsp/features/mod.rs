//! Turns the answers of the analysis into the protocol's types, one group of requests to a file.

pub mod custom;
