//! The cached results of checks, for each unit and each block.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, Mutex, OnceLock};

use alg_grammar::{Diagnostic, Dialect, Puzzle, Span};
use alg_puzzles::Case;

use super::Unit;
use crate::eval::ValueId;
use crate::limits;

/// The result of checking a unit.
#[derive(Clone)]
pub(crate) struct UnitCheck {
    /// `None` for one entry with nothing to record. Most units are such, and so stay small.
    pub details: Option<Arc<Details>>,
}

#[derive(Default)]
pub(crate) struct Details {
    pub entries: u32,
    /// Entries with errors that another notation or puzzle might explain.
    pub unreadable: u32,
    pub problems: Vec<Problem>,
    pub hint_count: usize,
    /// Found again when asked for: a file may have a hint on every line, and show only a few.
    pub hints: OnceLock<Box<[Diagnostic]>>,
    /// The macro values that the result depends on.
    pub uses: Vec<ValueId>,
    pub mark: Option<SectionMark>,
}

/// An error or a warning, with spans that count from the start of its unit.
pub(crate) struct Problem {
    pub diagnostic: Diagnostic,
    pub followup: Followup,
}

/// Work on a problem that needs the whole file, and so is left until it is reported.
#[derive(PartialEq)]
pub(crate) enum Followup {
    Nothing,
    /// Suggest a macro for an unknown name, or replace the error by a guess at the notation.
    Unreadable,
    /// Show the cycle that this macro is in, once for each cycle.
    Cycle {
        id: ValueId,
        puzzle: Puzzle,
    },
    /// Point at an error inside a macro. `once` shows only the first use of that macro.
    InMacro {
        name: Arc<str>,
        error: Arc<Diagnostic>,
        once: bool,
    },
}

impl UnitCheck {
    pub fn entries(&self) -> u32 {
        self.details.as_ref().map_or(1, |details| details.entries)
    }

    pub fn unreadable(&self) -> u32 {
        self.details.as_ref().map_or(0, |details| details.unreadable)
    }

    pub fn problems(&self) -> &[Problem] {
        self.details.as_ref().map_or(&[], |details| &details.problems)
    }

    pub fn uses(&self) -> &[ValueId] {
        self.details.as_ref().map_or(&[], |details| &details.uses)
    }
}

/// The checks of a block, added up so that most blocks need no closer look.
#[derive(Clone, Default)]
pub(crate) struct BlockSummary {
    pub usage: Usage,
    pub hints: usize,
    pub unreadable: u32,
    pub entries: u32,
    pub uses: Vec<ValueId>,
    pub marks: SectionMarks,
    /// The dialect of all its units, if they share one.
    pub dialect: Option<Arc<Dialect>>,
}

impl BlockSummary {
    pub fn of<'a>(units: impl Iterator<Item = (&'a Unit, &'a UnitCheck)>) -> BlockSummary {
        let mut summary = BlockSummary::default();
        for (index, (unit, check)) in units.enumerate() {
            summary.usage.add(Usage::of(check));
            summary.entries += check.entries();
            if let Some(details) = &check.details {
                summary.hints += details.hint_count;
                summary.unreadable += details.unreadable;
                summary.uses.extend(&details.uses);
                if let Some(mark) = details.mark {
                    summary.marks.push(mark.moved(0, unit.span.start));
                }
            }
            if index == 0 {
                summary.dialect = Some(unit.scope.dialect.clone());
            }
            summary.dialect.take_if(|dialect| *dialect != unit.scope.dialect);
        }
        summary.uses.sort_unstable();
        summary.uses.dedup();
        summary
    }
}

/// How much some cached checks hold, to be compared with the limits of a file.
#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub problems: usize,
    /// Units that have [`Details`].
    pub details: usize,
}

impl Usage {
    pub fn of(check: &UnitCheck) -> Usage {
        Usage { problems: check.problems().len(), details: check.details.is_some().into() }
    }

    pub fn add(&mut self, more: Usage) {
        self.problems += more.problems;
        self.details += more.details;
    }

    pub fn has_room(self) -> bool {
        self.problems <= limits::FILE_PROBLEMS && self.details <= limits::FILE_DETAILS
    }

    /// Why checking stopped, if it did.
    pub fn passed_limit(self) -> Option<String> {
        let (most, what) = match self.problems > limits::FILE_PROBLEMS {
            true => (limits::FILE_PROBLEMS, "errors and warnings"),
            false => (limits::FILE_DETAILS, "headings and entries with macros, cases or hints"),
        };
        (!self.has_room())
            .then(|| format!("a file is checked only as far as its first {most} {what}"))
    }
}

/// A unit's heading, or the case that its alg solves. Coverage and duplicates need only these, so
/// they parse nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SectionMark {
    Heading { level: usize, span: Span },
    Case { case: Case, span: Span, must_be_new: bool },
}

impl SectionMark {
    /// The same mark when the text that began at `from` begins at `to`.
    pub fn moved(mut self, from: u32, to: u32) -> SectionMark {
        let (SectionMark::Heading { span, .. } | SectionMark::Case { span, .. }) = &mut self;
        *span = span.moved(from, to);
        self
    }
}

/// The marks of a block, with spans that count from its start.
#[derive(Clone, Default)]
pub(crate) struct SectionMarks {
    list: Vec<SectionMark>,
    pub has_heading: bool,
    /// A hash of the cases after its last heading. It is a sum, so it can be added across blocks.
    pub digest: u64,
    /// `None` if no case here must be new.
    pub duplicates: Option<Arc<DuplicateCount>>,
}

/// The digest of the cases above a block, and how many duplicates the block has under those.
type DuplicateCount = Mutex<Option<(u64, usize)>>;

impl SectionMarks {
    fn push(&mut self, mark: SectionMark) {
        match mark {
            SectionMark::Heading { .. } => (self.has_heading, self.digest) = (true, 0),
            SectionMark::Case { case, must_be_new, .. } => {
                let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(case);
                self.digest = self.digest.wrapping_add(hash);
                if must_be_new {
                    self.duplicates.get_or_insert_default();
                }
            }
        }
        self.list.push(mark);
    }

    /// The marks with their places in the document.
    pub fn at(&self, block_start: u32) -> impl Iterator<Item = SectionMark> {
        self.list.iter().map(move |mark| mark.moved(0, block_start))
    }
}
