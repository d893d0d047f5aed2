//! The algls binary.

fn main() {}
