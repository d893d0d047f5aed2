//! The files that documents import: open buffers first, and the disk for the rest.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::SystemTime;

use alg_grammar::Source;
use alg_ide::Files;
use tower_lsp::lsp_types::Url;

use super::positions::Text;
use crate::disk::{self, Disk};

/// A clone is cheap, and is a snapshot of the open buffers.
#[derive(Clone, Default)]
pub struct Sources {
    open: Arc<HashMap<Arc<str>, Arc<OpenFile>>>,
    /// Each path that was looked up on the disk, with its stamp from just before the read.
    seen: Arc<Mutex<HashMap<PathBuf, Option<Stamp>>>>,
}

struct OpenFile {
    uri: Url,
    text: Text,
    /// Copied out of the rope only if another file asks for it.
    contents: OnceLock<Arc<str>>,
}

/// A file's canonical path, modification time and size.
type Stamp = (PathBuf, Option<SystemTime>, u64);

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some((path.canonicalize().ok()?, metadata.modified().ok(), metadata.len()))
}

/// Like [`disk::key`], but a file that is not saved yet gets the key that it will have.
pub fn key_of_path(path: &Path) -> Arc<str> {
    match (path.exists(), path.parent(), path.file_name()) {
        (false, Some(folder), Some(name)) => disk::key(&Path::new(&disk::key(folder)).join(name)),
        _ => disk::key(path),
    }
    .into()
}

/// The key of a buffer without a path, such as an untitled one, is its URI.
pub fn key_of_uri(uri: &Url) -> Arc<str> {
    path_of(uri).map_or_else(|| uri.as_str().into(), |path| key_of_path(&path))
}

pub fn path_of(uri: &Url) -> Option<PathBuf> {
    (uri.scheme() == "file").then(|| uri.to_file_path().ok())?
}

impl Sources {
    pub fn set(&mut self, key: &Arc<str>, uri: &Url, text: &Text) {
        let open = OpenFile { uri: uri.clone(), text: text.clone(), contents: OnceLock::new() };
        Arc::make_mut(&mut self.open).insert(key.clone(), Arc::new(open));
    }

    pub fn remove(&mut self, key: &str) {
        Arc::make_mut(&mut self.open).remove(key);
    }

    /// The URI for a key. For an open file it is the client's own, which may be escaped differently.
    pub fn uri(&self, key: &str) -> Option<Url> {
        self.open.get(key).map(|open| open.uri.clone()).or_else(|| Url::from_file_path(key).ok())
    }

    /// Whether a file that was read has changed since, or one that was missing has appeared.
    /// Such a path is not polled again until it is next read.
    pub fn poll_disk(&self) -> bool {
        let mut changed = self.seen().clone();
        changed.retain(|path, old| stamp(path) != *old);
        self.seen().retain(|path, _| !changed.contains_key(path));
        !changed.is_empty()
    }

    fn seen(&self) -> MutexGuard<'_, HashMap<PathBuf, Option<Stamp>>> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Sources {
    fn read(&self, from: &str, path: &str) -> Result<Source, String> {
        let whole = Path::new(from).with_file_name(path);
        if !whole.is_absolute() {
            return Err("save this file first, so that it has a folder to look in".into());
        }
        let key = key_of_path(&whole);
        if let Some(open) = self.open.get(&key) {
            let text = open.contents.get_or_init(|| open.text.contents().into()).clone();
            return Ok(Source { key, text });
        }
        self.seen().entry(whole).or_insert_with_key(|whole| stamp(whole));
        Disk.read(from, path)
    }

    fn list(&self, from: &str, folder: &str) -> Vec<String> {
        const MAX_ENTRIES: usize = 10_000;
        let folder = Path::new(from).with_file_name(folder);
        let entries = folder.is_absolute().then(|| folder.read_dir().ok()).flatten();
        let name = |entry: std::fs::DirEntry| {
            let slash = if entry.path().is_dir() { "/" } else { "" };
            Some(entry.file_name().into_string().ok()? + slash)
        };
        entries.into_iter().flatten().take(MAX_ENTRIES).flatten().filter_map(name).collect()
    }
}
