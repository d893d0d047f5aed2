//! The language server, driven over its standard streams as an editor would.

mod client;
mod diagnostics;
mod imports;
mod settings;
mod wire;
