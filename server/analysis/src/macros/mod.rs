//! The macros that a document can see: its own, and those of the files that it imports.

mod survivors;
mod values;

use std::sync::{Arc, Mutex, OnceLock};

use alg_grammar::{Dialect, Mirror, Names, Source, Span, short_initial};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::survivors::Survivors;
use self::values::Values;
pub(crate) use self::values::{Fault, Value, ValueId};
use crate::Scope;
use crate::document::{Imported, Links};
use crate::report::Spellings;

/// A statement that matters beyond its own unit. Spans count from the statement's start.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Declared {
    Macro(Definition),
    Import { path: String, span: Span },
    Table { path: String, span: Span },
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Definition {
    pub name: Arc<str>,
    pub name_span: Span,
    /// The whole statement.
    pub text: Box<str>,
    pub dialect: Arc<Dialect>,
    pub mirror: Mirror,
}

impl Definition {
    pub fn new(text: &str, name_span: Span, scope: &Scope) -> Definition {
        let (name, dialect) = (text[name_span.range()].into(), scope.dialect.clone());
        Definition { name, name_span, text: text.into(), dialect, mirror: scope.mirror }
    }
}

/// An index into the files of a table: the document, then its imports as they are reached.
pub(crate) type FileId = usize;
pub(crate) const OWN_FILE: FileId = 0;

pub(crate) struct Macro {
    declared: Arc<Declared>,
    pub file: FileId,
    /// Which of the document's declarations is this macro, or imports it.
    pub ordinal: u32,
    /// Where its statement starts, if it is imported.
    pub offset: u32,
    /// The next macro of the same name.
    next: Option<usize>,
}

impl Macro {
    pub fn definition(&self) -> &Definition {
        match &*self.declared {
            Declared::Macro(definition) => definition,
            _ => unreachable!("only definitions enter the table"),
        }
    }
}

struct File {
    /// `None` for the document itself.
    imported: Option<Arc<Imported>>,
    imports: Vec<FileId>,
    /// Itself and all that it imports, directly or not.
    reach: OnceLock<FxHashSet<FileId>>,
}

/// An import or a table, here or in an imported file, with the document's declaration that leads to it.
pub(crate) struct Reference {
    pub declared: Arc<Declared>,
    pub file: FileId,
    pub ordinal: u32,
    pub offset: u32,
}

#[derive(Default)]
pub(crate) struct Macros {
    /// In order of precedence.
    all: Vec<Macro>,
    /// The first and the last macro of each name.
    by_name: FxHashMap<Arc<str>, (usize, usize)>,
    files: Vec<File>,
    references: Vec<Reference>,
    short_initials: u128,
    values: Mutex<Values>,
    spellings: OnceLock<Spellings>,
}

impl Macros {
    pub fn new(declarations: &[Arc<Declared>], links: &Links) -> Macros {
        let mut macros = Macros::default();
        macros.by_name.reserve(declarations.len());
        macros.files.push(File { imported: None, imports: Vec::new(), reach: OnceLock::new() });
        let mut file_ids = FxHashMap::default();
        let mut pending = Vec::new();
        for (declared, ordinal) in declarations.iter().zip(0..) {
            pending.push(Reference {
                declared: declared.clone(),
                file: OWN_FILE,
                ordinal,
                offset: 0,
            });
            while let Some(reference) = pending.pop() {
                if let Declared::Macro(_) = &*reference.declared {
                    macros.add(reference);
                    continue;
                }
                let from = macros.source(reference.file).map_or(&links.key, |source| &source.key);
                if let Declared::Import { path, .. } = &*reference.declared
                    && let Ok(imported) = links.import(from, path)
                {
                    let file = imported.map_or(OWN_FILE, |imported| {
                        *file_ids.entry(imported.source.key.clone()).or_insert_with(|| {
                            let file = macros.files.len();
                            macros.files.push(File {
                                imported: Some(imported.clone()),
                                imports: Vec::new(),
                                reach: OnceLock::new(),
                            });
                            let inner = imported.declarations.iter().rev();
                            pending.extend(inner.map(|(offset, declared)| Reference {
                                declared: declared.clone(),
                                file,
                                ordinal,
                                offset: *offset,
                            }));
                            file
                        })
                    });
                    macros.files[reference.file].imports.push(file);
                }
                macros.references.push(reference);
            }
        }
        macros
    }

    fn add(&mut self, Reference { declared, file, ordinal, offset }: Reference) {
        let (added, index) =
            (Macro { declared, file, ordinal, offset, next: None }, self.all.len());
        let name = &added.definition().name;
        self.short_initials |= short_initial(name);
        let (_, last) = self.by_name.entry(name.clone()).or_insert((index, index));
        if *last != index {
            self.all[std::mem::replace(last, index)].next = Some(index);
        }
        self.all.push(added);
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The macro that a name means in the document.
    pub fn get(&self, name: &str) -> Option<&Macro> {
        self.find(name, OWN_FILE).map(|index| &self.all[index])
    }

    /// The macros that hold, in the order of their definitions.
    pub fn visible(&self) -> impl Iterator<Item = &Macro> {
        let holds =
            |(index, found): &(usize, &Macro)| self.by_name[&found.definition().name].0 == *index;
        self.all.iter().enumerate().filter(holds).map(|(_, found)| found)
    }

    /// Each macro whose name was already taken, with the one that holds.
    pub fn duplicates(&self) -> impl Iterator<Item = (&Macro, &Macro)> {
        let searched = if self.by_name.len() < self.all.len() { &self.all[..] } else { &[] };
        searched.iter().filter_map(|earlier| {
            Some((&self.all[earlier.next?], self.get(&earlier.definition().name)?))
        })
    }

    pub fn references(&self) -> &[Reference] {
        &self.references
    }

    /// `None` for the document itself.
    pub fn source(&self, file: FileId) -> Option<&Source> {
        self.files[file].imported.as_ref().map(|imported| &imported.source)
    }

    /// In the order of their definitions, and as often as each is defined.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.all.iter().map(|found| &*found.definition().name)
    }

    /// Every file that is imported, directly or not.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        (0..self.files.len()).filter_map(|file| self.source(file))
    }

    pub fn spellings(&self) -> &Spellings {
        self.spellings.get_or_init(|| Spellings::new(self.by_name.keys().cloned()))
    }

    /// An imported file sees only its own macros and imports, so it means the same to every importer.
    fn find(&self, name: &str, from: FileId) -> Option<usize> {
        let (first, _) = *self.by_name.get(name)?;
        let mut namesakes = std::iter::successors(Some(first), |&index| self.all[index].next);
        namesakes.find(|&index| self.sees(from, self.all[index].file))
    }

    fn sees(&self, from: FileId, file: FileId) -> bool {
        let reach = || {
            let (mut reached, mut pending) = (FxHashSet::from_iter([from]), vec![from]);
            while let Some(file) = pending.pop() {
                pending.extend(
                    self.files[file].imports.iter().filter(|&&import| reached.insert(import)),
                );
            }
            reached
        };
        from == OWN_FILE
            || from == file
            || self.files[from].imports.contains(&file)
            || self.files[from].reach.get_or_init(reach).contains(&file)
    }

    pub fn seen_from(&self, file: FileId) -> SeenFrom<'_> {
        SeenFrom { macros: self, file }
    }
}

pub(crate) struct SeenFrom<'a> {
    macros: &'a Macros,
    file: FileId,
}

impl Names for SeenFrom<'_> {
    fn contains(&self, name: &str) -> bool {
        self.macros.find(name, self.file).is_some()
    }

    fn short_initials(&self) -> u128 {
        self.macros.short_initials
    }
}
