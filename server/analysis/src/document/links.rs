//! The other files that a document depends on: imports and notation tables.

use std::collections::BTreeMap;
use std::sync::Arc;

use alg_grammar::{Notation, Source, TableError, limits};
use rustc_hash::FxHashMap;

use super::split::Splitter;
use crate::macros::Declared;
use crate::{Files, Scope};

/// The key of the file in which a path is written, and the path.
type Reference = (Arc<str>, String);

#[derive(Clone)]
pub(crate) struct Links {
    pub key: Arc<str>,
    tables: BTreeMap<Reference, Result<Table, String>>,
    /// An error, or the key of the imported file.
    imports: BTreeMap<Reference, Result<Arc<str>, String>>,
    imported: FxHashMap<Arc<str>, Arc<Imported>>,
}

#[derive(Clone)]
pub(crate) struct Table {
    pub source: Source,
    pub notation: Result<Arc<Notation>, Arc<[TableError]>>,
}

pub(crate) struct Imported {
    pub source: Source,
    /// Each with the offset of its statement.
    pub declarations: Vec<(u32, Arc<Declared>)>,
}

impl Links {
    pub fn new(key: &str) -> Links {
        Links {
            key: key.into(),
            tables: BTreeMap::new(),
            imports: BTreeMap::new(),
            imported: FxHashMap::default(),
        }
    }

    pub fn table(&self, from: &Arc<str>, path: &str) -> Option<&Result<Table, String>> {
        self.tables.get(&(from.clone(), path.to_owned()))
    }

    /// The notation of a table that has been loaded.
    pub fn notation(&self, from: &Arc<str>, path: &str) -> Option<Arc<Notation>> {
        self.table(from, path)?.as_ref().ok()?.notation.clone().ok()
    }

    pub fn load_table(
        &mut self,
        from: &Arc<str>,
        path: &str,
        files: &dyn Files,
    ) -> Option<Arc<Notation>> {
        self.tables.entry((from.clone(), path.to_owned())).or_insert_with(|| {
            let source = files.read(from, path)?;
            let notation = Notation::from_table(path, &source.text).map_err(Arc::from);
            Ok(Table { source, notation })
        });
        self.notation(from, path)
    }

    /// Lets the document name a table that was loaded elsewhere, by its id.
    pub fn lend_table(&mut self, notation: &Arc<Notation>) {
        let source = Source { key: notation.id().into(), text: "".into() };
        let table = Table { source, notation: Ok(notation.clone()) };
        self.tables.entry((self.key.clone(), notation.id().into())).or_insert(Ok(table));
    }

    /// `Ok(None)` is the document itself.
    pub fn import(&self, from: &Arc<str>, path: &str) -> Result<Option<&Arc<Imported>>, &str> {
        match self.imports.get(&(from.clone(), path.to_owned())) {
            Some(Ok(key)) => Ok(self.imported.get(key)),
            Some(Err(reason)) => Err(reason),
            None => Ok(None),
        }
    }

    /// The links that these declarations need, read only if they are new.
    pub fn resolved(
        &self,
        declarations: &[Arc<Declared>],
        scope: &Arc<Scope>,
        files: &dyn Files,
    ) -> Links {
        let mut links = Links::new(&self.key);
        let mut pending = Vec::new();
        let references = |from: &Arc<str>, declared: &Arc<Declared>| {
            (!matches!(**declared, Declared::Macro(_))).then(|| (from.clone(), declared.clone()))
        };
        pending.extend(declarations.iter().filter_map(|declared| references(&self.key, declared)));
        // Tables are shared with `self`, because scopes compare notations by identity.
        links.tables.clone_from(&self.tables);
        let mut tables_in_use = std::collections::BTreeSet::new();
        while let Some((from, declared)) = pending.pop() {
            match &*declared {
                Declared::Table { path, .. } => drop(tables_in_use.insert((from, path.clone()))),
                Declared::Import { path, .. } => {
                    if let Some(new) = links.load_import((from, path.clone()), self, scope, files) {
                        let further = new.declarations.iter();
                        pending.extend(
                            further
                                .filter_map(|(_, declared)| references(&new.source.key, declared)),
                        );
                    }
                }
                Declared::Macro(_) => {}
            }
        }
        links.tables.retain(|reference, _| tables_in_use.contains(reference));
        links
    }

    /// Gives the imported file if it was not known before.
    fn load_import(
        &mut self,
        reference: Reference,
        old: &Links,
        scope: &Arc<Scope>,
        files: &dyn Files,
    ) -> Option<Arc<Imported>> {
        if self.imports.contains_key(&reference) {
            return None;
        }
        let known =
            old.imports.get(&reference).and_then(|key| old.imported.get(key.as_ref().ok()?));
        let source =
            known.map_or_else(|| read_import(&reference, files), |known| Ok(known.source.clone()));
        self.imports.insert(
            reference,
            source.as_ref().map(|source| source.key.clone()).map_err(String::clone),
        );
        let source = source
            .ok()
            .filter(|source| source.key != self.key && !self.imported.contains_key(&source.key))?;
        let imported = match old.imported.get(&source.key).filter(|old| old.source == source) {
            Some(unchanged) => unchanged.clone(),
            None => {
                // The splitter resolves tables from the file that `key` names.
                let own_key = std::mem::replace(&mut self.key, source.key.clone());
                let pieces = Splitter::new(&source.text, scope.clone(), self, files);
                let declarations = pieces.flat_map(|piece| piece.declarations).collect();
                self.key = own_key;
                Arc::new(Imported { source, declarations })
            }
        };
        self.imported.insert(imported.source.key.clone(), imported.clone());
        Some(imported)
    }

    /// Makes [`Links::resolved`] read every import again.
    pub fn forget_imports(&mut self) {
        self.imports.clear();
    }

    pub fn tables_changed(&self, files: &dyn Files) -> bool {
        self.tables.iter().any(|((from, path), table)| {
            files.read(from, path).as_ref() != table.as_ref().map(|table| &table.source)
        })
    }

    pub fn imports_changed(&self, files: &dyn Files) -> bool {
        self.imports.iter().any(|(reference, known)| match (read_import(reference, files), known) {
            (Ok(now), Ok(key)) => {
                now.key != *key || self.imported.get(key).is_some_and(|old| old.source != now)
            }
            (now, known) => now.as_ref().err() != known.as_ref().err(),
        })
    }

    pub fn dependencies(&self) -> Vec<Arc<str>> {
        let tables = self.tables.values().flatten().map(|table| &table.source.key);
        tables.chain(self.imported.keys()).cloned().collect()
    }

    pub fn has_missing_files(&self) -> bool {
        self.tables.values().any(Result::is_err) || self.imports.values().any(Result::is_err)
    }
}

fn read_import((from, path): &Reference, files: &dyn Files) -> Result<Source, String> {
    let source = files.read(from, path)?;
    match source.text.len() > limits::FILE_BYTES {
        true => Err(limits::file_too_long()),
        false => Ok(source),
    }
}
