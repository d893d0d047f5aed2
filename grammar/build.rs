//! Lists the tables in `notations/`, so that adding a notation needs no Rust.

use std::path::PathBuf;
use std::{env, fs, io};

/// The notations that menus show first. The rest follow by name.
const FIRST: [&str; 5] = ["wca", "snyder", "fridrich", "touchard", "fmc"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=notations");
    let mut ids = Vec::new();
    for entry in fs::read_dir("notations")? {
        let name = entry?.file_name();
        ids.extend(name.to_str().and_then(|name| name.strip_suffix(".toml")).map(str::to_owned));
    }
    let rank = |id: &String| FIRST.iter().position(|first| first == id).unwrap_or(FIRST.len());
    ids.sort_by_key(|id| (rank(id), id.clone()));

    let row = |id| {
        let path = format!("/notations/{id}.toml");
        format!("({id:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),\n")
    };
    let rows: String = ids.iter().map(row).collect();
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(out.join("tables.rs"), format!("&[\n{rows}]\n"))
}
