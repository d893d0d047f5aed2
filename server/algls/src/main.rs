//! The algls binary: a language server and a command line over the same analysis.

mod cli;
mod disk;
mod lsp;

fn main() -> std::process::ExitCode {
    cli::run()
}
