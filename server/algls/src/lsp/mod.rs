//! The language server.
//!
//! One thread runs the message loop, which stores edits in the order that they arrive. Requests
//! and checks run on snapshots in a pool of other threads, so they never hold up an edit.

mod checker;
mod client_capabilities;
mod diagnostics;
mod features;
mod guard;
mod positions;
mod project;
mod protocol;
mod server;
mod server_capabilities;
mod settings;
mod snapshot;
mod sources;
mod state;
mod wire;
mod workspace;

use std::process::ExitCode;

/// Serves on standard input and output until the client says `exit` or goes away.
pub fn run() -> ExitCode {
    wire::serve(protocol::service).unwrap_or_else(|error| {
        eprintln!("algls: cannot start the server: {error}");
        ExitCode::FAILURE
    })
}
