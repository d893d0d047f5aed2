//! The notation tables that a document and its imports name.

use std::collections::BTreeMap;
use std::sync::Arc;

use alg_grammar::{Notation, Source, TableError};

use crate::Files;

/// The key of the file in which a path is written, and the path.
pub(super) type PathInFile = (Arc<str>, String);

/// An error says why the file cannot be read.
#[derive(Clone, Default)]
pub(crate) struct Tables(pub(super) BTreeMap<PathInFile, Result<Table, String>>);

#[derive(Clone)]
pub(crate) struct Table {
    pub source: Source,
    pub notation: Result<Arc<Notation>, Arc<[TableError]>>,
}

impl Tables {
    pub fn get(&self, from: &Arc<str>, path: &str) -> Option<&Result<Table, String>> {
        self.0.get(&(from.clone(), path.to_owned()))
    }

    /// The notation of a table that has been loaded.
    pub fn notation(&self, from: &Arc<str>, path: &str) -> Option<Arc<Notation>> {
        self.get(from, path)?.as_ref().ok()?.notation.clone().ok()
    }

    pub fn load(
        &mut self,
        from: &Arc<str>,
        path: &str,
        files: &dyn Files,
    ) -> Option<Arc<Notation>> {
        self.0.entry((from.clone(), path.to_owned())).or_insert_with(|| {
            let source = files.read(from, path)?;
            let notation = Notation::from_table(path, &source.text).map_err(Arc::from);
            Ok(Table { source, notation })
        });
        self.notation(from, path)
    }

    /// Adds a table that was loaded elsewhere. Its id is its path.
    pub fn insert(&mut self, from: &Arc<str>, notation: &Arc<Notation>) {
        let source = Source { key: notation.id().into(), text: "".into() };
        let table = Table { source, notation: Ok(notation.clone()) };
        self.0.entry((from.clone(), notation.id().into())).or_insert(Ok(table));
    }

    pub fn have_changed(&self, files: &dyn Files) -> bool {
        self.0.iter().any(|((from, path), table)| {
            files.read(from, path).as_ref() != table.as_ref().map(|table| &table.source)
        })
    }
}
