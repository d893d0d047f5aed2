//! The macros that a document can see: its own, and those of the files that it imports.

mod invalidation;
mod suggest;
mod values;

use std::sync::{Arc, Mutex, OnceLock};

use alg_grammar::{Names, Source, initial_bit};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::invalidation::Invalidation;
use self::suggest::NameIndex;
use self::values::Values;
use super::{Declaration, Definition, FileId, OWN_FILE};

/// An imported file.
pub(crate) struct Imported {
    pub source: Source,
    /// Each with the offset of its statement.
    pub declarations: Vec<(u32, Arc<Declaration>)>,
}

pub struct Macro {
    declared: Arc<Declaration>,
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
        self.declared.definition()
    }
}

struct File {
    /// `None` for the document itself.
    imported: Option<Arc<Imported>>,
    imports: Vec<FileId>,
    /// Itself and all that it imports, directly or not.
    reachable: OnceLock<FxHashSet<FileId>>,
}

/// An import or a table, here or in an imported file, with the document's declaration that leads to it.
pub(crate) struct Reference {
    pub declared: Arc<Declaration>,
    pub file: FileId,
    pub ordinal: u32,
    pub offset: u32,
}

#[derive(Default)]
pub struct Macros {
    /// In order of precedence.
    all: Vec<Macro>,
    /// The first and the last macro of each name.
    by_name: FxHashMap<Arc<str>, (usize, usize)>,
    files: Vec<File>,
    references: Vec<Reference>,
    initials: u128,
    values: Mutex<Values>,
    name_index: OnceLock<NameIndex>,
}

impl Macros {
    /// `import` finds the file for a path written in the file with some key, as `Links::import` does.
    pub(crate) fn new<'a>(
        declarations: &[Arc<Declaration>],
        own_key: &Arc<str>,
        import: impl Fn(&Arc<str>, &str) -> Result<Option<&'a Arc<Imported>>, &'a str>,
    ) -> Macros {
        let mut macros = Macros::default();
        macros.by_name.reserve(declarations.len());
        macros.files.push(File { imported: None, imports: Vec::new(), reachable: OnceLock::new() });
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
                if let Declaration::Macro(_) = &*reference.declared {
                    macros.add(reference);
                    continue;
                }
                let from = macros.source(reference.file).map_or(own_key, |source| &source.key);
                if let Declaration::Import { path, .. } = &*reference.declared
                    && let Ok(imported) = import(from, path)
                {
                    let file = imported.map_or(OWN_FILE, |imported| {
                        *file_ids.entry(imported.source.key.clone()).or_insert_with(|| {
                            let file = macros.files.len();
                            macros.files.push(File {
                                imported: Some(imported.clone()),
                                imports: Vec::new(),
                                reachable: OnceLock::new(),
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
        self.initials |= initial_bit(name);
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

    /// The first macro of each name, in the order of their definitions.
    pub fn visible(&self) -> impl Iterator<Item = &Macro> {
        let is_first =
            |(index, found): &(usize, &Macro)| self.by_name[&found.definition().name].0 == *index;
        self.all.iter().enumerate().filter(is_first).map(|(_, found)| found)
    }

    /// Each macro whose name was already taken, with the first of that name.
    pub fn duplicates(&self) -> impl Iterator<Item = (&Macro, &Macro)> {
        let searched = if self.by_name.len() < self.all.len() { &self.all[..] } else { &[] };
        searched.iter().filter_map(|earlier| {
            Some((&self.all[earlier.next?], self.get(&earlier.definition().name)?))
        })
    }

    pub(crate) fn references(&self) -> &[Reference] {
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

    /// The macro whose name is one typo away from a word.
    pub(crate) fn nearest_name(&self, typed: &str) -> Option<&str> {
        self.name_index.get_or_init(|| NameIndex::new(self.by_name.keys().cloned())).nearest(typed)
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
            || self.files[from].reachable.get_or_init(reach).contains(&file)
    }

    /// The names that one file can use.
    pub fn seen_from(&self, file: FileId) -> impl Names {
        SeenFrom { macros: self, file }
    }
}

/// The names that the document itself can use.
impl Names for Macros {
    fn contains(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    fn initials(&self) -> u128 {
        self.initials
    }
}

struct SeenFrom<'a> {
    macros: &'a Macros,
    file: FileId,
}

impl Names for SeenFrom<'_> {
    fn contains(&self, name: &str) -> bool {
        self.macros.find(name, self.file).is_some()
    }

    fn initials(&self) -> u128 {
        self.macros.initials
    }
}
