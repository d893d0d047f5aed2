//! What a request sees: the state of things when it arrived.

use std::collections::HashMap;
use std::sync::Arc;

use alg_analysis::Document;
use alg_grammar::{Source, Span};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{Location, Url};

use super::client_capabilities::Abilities;
use super::guard::Stop;
use super::positions::Text;
use super::settings::Settings;
use super::sources::Sources;

#[derive(Clone)]
pub struct File {
    pub uri: Url,
    /// The client's number for this text. `None` for a file that is not open.
    pub version: Option<i32>,
    /// Also changes with the files that it depends on, and is never used twice.
    pub revision: u64,
    pub superseded: Stop,
    pub text: Text,
    pub document: Document,
}

pub struct Context {
    pub abilities: Abilities,
    pub settings: Arc<Settings>,
    pub sources: Sources,
    pub stop: Stop,
}

impl Context {
    /// Fails once a request is cancelled, or a long file has changed under it. A short file's
    /// answer is about as quick as an error.
    pub fn check(&self, file: &File) -> Result<()> {
        const LONG_FILE_BYTES: usize = 256 << 10;
        match file.superseded.is_set() && file.document.span().len() > LONG_FILE_BYTES {
            true => Err(Error::content_modified()),
            false => self.stop.check(),
        }
    }
}

/// Finds spans in a file and in those that it names, indexing each of them once.
pub struct Locator<'a> {
    context: &'a Context,
    file: &'a File,
    others: HashMap<Arc<str>, Text>,
}

impl<'a> Locator<'a> {
    pub fn new(context: &'a Context, file: &'a File) -> Locator<'a> {
        Locator { context, file, others: HashMap::new() }
    }

    /// `None` stands for the file itself.
    pub fn locate(&mut self, source: Option<&Source>, span: Span) -> Option<Location> {
        let Some(source) = source else {
            return Some(Location::new(self.file.uri.clone(), self.file.text.range(span)));
        };
        let index = || Text::new(&source.text, self.context.abilities.encoding);
        let text = self.others.entry(source.key.clone()).or_insert_with(index);
        Some(Location::new(self.context.sources.uri(&source.key)?, text.range(span)))
    }
}
