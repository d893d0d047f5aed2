//! Entries that repeat a case since the last heading.
//!
//! How many a block has depends only on the block and on the cases of its section above it. So
//! each block remembers its number with a digest of those cases, and an edit recounts one section.

use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, Mutex, PoisonError};

use alg_grammar::{Code, Diagnostic, Span};
use alg_puzzles::Case;
use rustc_hash::FxHashMap;

use super::Mark;
use crate::Document;
use crate::document::BlockRef;

/// The headings and cases of a block, with spans that count from its start.
#[derive(Clone, Default)]
pub(crate) struct Marks {
    list: Vec<Mark>,
    has_heading: bool,
    /// Of the cases after its last heading. It is a sum, so the cuts between blocks do not matter.
    digest: u64,
    /// `None` if no case here must be new.
    counted: Option<Arc<Counted>>,
}

/// The digest of the cases above a block, and the duplicates counted in it under them.
type Counted = Mutex<Option<(u64, usize)>>;

impl Marks {
    pub fn push(&mut self, mark: Mark) {
        match mark {
            Mark::Heading { .. } => (self.has_heading, self.digest) = (true, 0),
            Mark::Case { case, must_be_new, .. } => {
                let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(case);
                self.digest = self.digest.wrapping_add(hash);
                if must_be_new {
                    self.counted.get_or_insert_default();
                }
            }
        }
        self.list.push(mark);
    }

    pub fn at(&self, block_start: u32) -> impl Iterator<Item = Mark> {
        self.list.iter().map(move |mark| mark.moved(0, block_start))
    }
}

struct Duplicate {
    span: Span,
    first: Span,
    case: Case,
}

impl Duplicate {
    fn diagnostic(self) -> Diagnostic {
        let case = self.case.named().map_or("this case".into(), |named| named.to_string());
        let message =
            format!("this section already has an alg for {case}; `|` marks an alternative");
        Diagnostic::new(Code::DuplicateCase, self.span, message)
            .related(self.first, "the first alg for it")
    }
}

/// Goes down a document, and reads the marks of a section only when asked about it.
struct Walk<'a> {
    document: &'a Document,
    /// Of the cases of the section above the next block.
    digest: u64,
    /// The first alg for each case, up to the block at `unread`.
    firsts: FxHashMap<Case, Span>,
    unread: u32,
}

impl<'a> Walk<'a> {
    fn new(document: &'a Document) -> Walk<'a> {
        Walk { document, digest: 0, firsts: FxHashMap::default(), unread: 0 }
    }

    fn count(&mut self, block: BlockRef<'a>, marks: &Marks) -> usize {
        let Some(counted) = &marks.counted else { return 0 };
        let lock = || counted.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, count)) = lock().filter(|&(digest, _)| digest == self.digest) {
            return count;
        }
        let count = self.find(block).len();
        *lock() = Some((self.digest, count));
        count
    }

    fn find(&mut self, block: BlockRef<'a>) -> Vec<Duplicate> {
        let unread = self.document.blocks_from(self.unread);
        let mut found = Vec::new();
        for next in unread.take_while(|next| next.start <= block.start) {
            found.clear();
            next.summary(self.document)
                .marks
                .at(next.start)
                .for_each(|mark| found.extend(self.read(mark)));
        }
        self.unread = block.end();
        found
    }

    fn read(&mut self, mark: Mark) -> Option<Duplicate> {
        let Mark::Case { case, span, must_be_new } = mark else {
            self.firsts = FxHashMap::default();
            return None;
        };
        match self.firsts.entry(case) {
            Entry::Occupied(first) => {
                must_be_new.then(|| Duplicate { span, first: *first.get(), case })
            }
            Entry::Vacant(unseen) => {
                unseen.insert(span);
                None
            }
        }
    }

    fn pass(&mut self, block: BlockRef<'a>, marks: &Marks) {
        if marks.has_heading {
            (self.digest, self.unread) = (0, self.unread.max(block.start));
        }
        self.digest = self.digest.wrapping_add(marks.digest);
    }
}

impl Document {
    pub(crate) fn duplicate_count(&self) -> usize {
        let mut walk = Walk::new(self);
        let count = |block| {
            let marks = &BlockRef::summary(block, self).marks;
            let count = walk.count(block, marks);
            walk.pass(block, marks);
            count
        };
        self.checked_blocks().map(count).sum()
    }

    /// The hints at duplicates that touch a span.
    pub(crate) fn duplicates(&self, span: Span) -> impl Iterator<Item = Diagnostic> {
        let (mut counting, mut finding) = (Walk::new(self), Walk::new(self));
        let blocks = self.checked_blocks().take_while(move |block| block.start <= span.end);
        let found = blocks.flat_map(move |block| {
            let marks = &block.summary(self).marks;
            let is_wanted = block.end() >= span.start && counting.count(block, marks) > 0;
            let found = if is_wanted { finding.find(block) } else { Vec::new() };
            counting.pass(block, marks);
            finding.pass(block, marks);
            found
        });
        found.filter(move |found| found.span.touches(span)).map(Duplicate::diagnostic)
    }
}
