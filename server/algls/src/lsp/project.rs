//! All the files that a search covers: the open buffers, and those in the workspace's folders.

use std::collections::HashSet;
use std::path::PathBuf;

use alg_ide::{Document, Scope};
use tower_lsp::lsp_types::Url;

use super::positions::Text;
use super::snapshot::{Context, File};
use super::tasks::CancelToken;
use crate::disk;

pub struct Project {
    pub open: Vec<File>,
    pub folders: Vec<PathBuf>,
}

impl Project {
    pub fn file(&self, uri: &Url) -> Option<&File> {
        self.open.iter().find(|file| file.uri == *uri)
    }

    /// Open buffers first. Other files are read lazily, and are not cached.
    pub fn documents<'a>(&'a self, context: &'a Context) -> impl Iterator<Item = Document> {
        let open = self.open.iter().map(|file| file.document.clone());
        let mut seen: HashSet<String> = open.clone().map(|it| it.key().to_owned()).collect();
        let entries = self.folders.iter().flat_map(ignore::Walk::new).flatten();
        let saved = entries
            .take_while(|_| !context.cancel.is_cancelled())
            .filter(|entry| disk::is_alg_file(entry.path()))
            .filter_map(move |entry| {
                let key = disk::key(entry.path());
                let saved = seen.insert(key.clone()).then(|| disk::read(entry.path()))?.ok()?;
                Some(Document::new(&key, &saved.text, Scope::default(), &context.sources))
            });
        open.chain(saved)
    }

    /// Adds the URI and position index to one of [`Project::documents`], or to one of their imports.
    pub fn file_of(&self, context: &Context, document: Document) -> Option<File> {
        if let Some(open) = self.open.iter().find(|file| file.document.key() == document.key()) {
            return Some(open.clone());
        }
        Some(File {
            uri: context.sources.uri(document.key())?,
            version: None,
            revision: 0,
            superseded: CancelToken::default(),
            text: Text::new(&document.text(), context.capabilities.encoding),
            document,
        })
    }
}
