//! Measures algls beside its peers, on one generated collection. `run` builds and starts it.

mod batch;
mod client;
mod collection;
mod measure;
mod peers;
mod repair;
mod server;

use std::path::Path;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (algls, parts) = arguments.split_first().expect("the path of algls");
    let is_wanted = |part: &str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    println!("| Measure | Measured | Target | Met |\n|---|---|---|---|");
    if is_wanted("batch") {
        batch::run(Path::new(algls));
    }
    if is_wanted("server") {
        server::run(Path::new(algls));
    }
    if is_wanted("repair") {
        repair::run();
    }
}
