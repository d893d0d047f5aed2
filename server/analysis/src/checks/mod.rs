//! Checks one unit. What needs the whole file is left to [`crate::report`].

mod blocked;
mod budget;
mod cancels;
mod equation;
mod macro_use;
mod scramble_order;
mod written;

use std::sync::{Arc, OnceLock};

use alg_grammar::{Code, Diagnostic, Dialect, Puzzle, Role, Severity, StatementKind, limits};

pub(crate) use self::budget::Kept;
use crate::claims::{self, Mark, Marks};
use crate::document::{Unit, UnitRef};
use crate::item::Items;
use crate::macros::ValueId;
use crate::{Document, Item};

/// What is kept of a unit's check.
#[derive(Clone)]
pub(crate) struct Checked {
    /// `None` for one entry of which there is nothing to say. Most units are such, and stay small.
    details: Option<Arc<Details>>,
}

#[derive(Default)]
struct Details {
    entries: u32,
    unreadable: u32,
    /// The errors and warnings.
    findings: Vec<Finding>,
    hint_count: usize,
    /// Found again when asked for: a file may have a hint on every line, and show only a few.
    hints: OnceLock<Box<[Diagnostic]>>,
    uses: Vec<ValueId>,
    mark: Option<Mark>,
}

/// A diagnostic whose spans count from the start of its unit.
pub(crate) struct Finding {
    pub diagnostic: Diagnostic,
    pub finish: Finish,
}

/// What is still to do to a finding once the whole file is in view.
#[derive(PartialEq)]
pub(crate) enum Finish {
    Nothing,
    /// It is an error in reading, which may give way to a guess at the notation.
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

impl Checked {
    pub fn entries(&self) -> u32 {
        self.details.as_ref().map_or(1, |details| details.entries)
    }

    /// Entries with errors that another notation or puzzle might explain.
    pub fn unreadable(&self) -> u32 {
        self.details.as_ref().map_or(0, |details| details.unreadable)
    }
    fn hint_count(&self) -> usize {
        self.details.as_ref().map_or(0, |details| details.hint_count)
    }

    /// The errors and warnings.
    pub fn findings(&self) -> &[Finding] {
        self.details.as_ref().map_or(&[], |details| &details.findings)
    }

    pub fn uses(&self) -> &[ValueId] {
        self.details.as_ref().map_or(&[], |details| &details.uses)
    }
}

impl<'a> UnitRef<'a> {
    /// With spans that count from the start of the unit.
    pub fn hints(self, document: &'a Document) -> &'a [Diagnostic] {
        let details =
            self.checked(document).details.as_ref().filter(|details| details.hint_count > 0);
        let find = || check_with(document, self, |_| ()).1.into();
        details.map_or(&[], |details| details.hints.get_or_init(find))
    }
}

/// The checks of a block, added up so that most blocks need no closer look.
#[derive(Clone, Default)]
pub(crate) struct Summary {
    pub kept: Kept,
    pub hints: usize,
    pub unreadable: u32,
    pub entries: u32,
    pub uses: Vec<ValueId>,
    pub marks: Marks,
    /// The dialect of all its units, if they share one.
    pub dialect: Option<Arc<Dialect>>,
}

impl Summary {
    pub fn of<'a>(units: impl Iterator<Item = (&'a Unit, &'a Checked)>) -> Summary {
        let mut summary = Summary::default();
        for (index, (unit, checked)) in units.enumerate() {
            summary.kept.add(Kept::of(checked));
            summary.hints += checked.hint_count();
            summary.unreadable += checked.unreadable();
            summary.entries += checked.entries();
            summary.uses.extend(checked.uses());
            if let Some(mark) = checked.details.as_ref().and_then(|details| details.mark) {
                summary.marks.push(mark.moved(0, unit.span.start));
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

/// Collects what the checks of one item find.
struct Sink<'a> {
    item: &'a Item<'a>,
    unit_start: u32,
    details: &'a mut Details,
    hints: &'a mut Vec<Diagnostic>,
    /// By severity.
    reported: [usize; 3],
}

impl Sink<'_> {
    fn report(&mut self, diagnostic: Diagnostic) {
        self.report_unfinished(diagnostic, Finish::Nothing);
    }

    /// A unit has at most one heading or listed alg.
    fn mark(&mut self, mark: Mark) {
        self.details.mark = Some(mark.moved(self.unit_start, 0));
    }

    fn report_unfinished(&mut self, diagnostic: Diagnostic, finish: Finish) {
        let start = diagnostic.span.start.max(self.item.statement.span.start);
        if !diagnostic.is_error() && self.item.allows(diagnostic.code, start) {
            return;
        }
        let (severity, most) = (diagnostic.severity, limits::ENTRY_PROBLEMS);
        let earlier = self.reported[severity as usize];
        self.reported[severity as usize] += 1;
        if earlier < most {
            self.keep(diagnostic, finish);
        } else if earlier == most {
            let message =
                format!("an entry gets at most {most} {}s; this one has more", severity.name());
            let limit = Diagnostic::new(Code::Limit, diagnostic.span, message);
            self.keep(Diagnostic { severity, ..limit }, Finish::Nothing);
        }
    }

    /// One solve can fill a file, so a unit needs the file's limit too.
    fn keep(&mut self, diagnostic: Diagnostic, finish: Finish) {
        let diagnostic = diagnostic.moved(self.unit_start, 0);
        if diagnostic.severity == Severity::Hint {
            self.details.hint_count += 1;
            if self.hints.len() < limits::FILE_PROBLEMS {
                self.hints.push(diagnostic);
            }
        } else if self.details.findings.len() <= limits::FILE_PROBLEMS {
            self.details.findings.push(Finding { diagnostic, finish });
        }
    }
}

pub(crate) fn is_reading_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.is_error()
        && matches!(
            diagnostic.code,
            Code::Syntax | Code::UnknownMove | Code::UnknownName | Code::BadDirective
        )
}

/// Shows each item to `visit`, and gives the hints apart from what is kept.
pub(crate) fn check_with(
    document: &Document,
    unit: UnitRef<'_>,
    mut visit: impl FnMut(&Item<'_>),
) -> (Checked, Vec<Diagnostic>) {
    let (mut details, mut hints) = (Details::default(), Vec::new());
    let mut items = Items::new(document, unit);
    while let Some(item) = &items.next() {
        let sink = &mut Sink {
            item,
            unit_start: unit.start,
            details: &mut details,
            hints: &mut hints,
            reported: [0; 3],
        };
        check_item(item, sink);
        visit(item);
    }
    let Details { entries, findings, hint_count, uses, mark, .. } = &mut details;
    if *entries == 1 && findings.len() + *hint_count + uses.len() == 0 && mark.is_none() {
        return (Checked { details: None }, hints);
    }
    findings.shrink_to_fit();
    (Checked { details: Some(Arc::new(details)) }, hints)
}

fn check_item(item: &Item<'_>, sink: &mut Sink<'_>) {
    let mut is_unreadable = false;
    for diagnostic in &item.statement.findings.diagnostics {
        let unreadable = item.entry().is_some() && is_reading_error(diagnostic);
        sink.report_unfinished(
            diagnostic.clone(),
            if unreadable { Finish::Unreadable } else { Finish::Nothing },
        );
        is_unreadable |= unreadable;
    }
    if let StatementKind::Heading(heading) = &item.statement.kind {
        sink.mark(Mark::Heading { level: heading.level, span: item.statement.span });
    }
    let Some(entry) = item.entry() else { return };
    sink.details.entries += 1;
    sink.details.unreadable += u32::from(is_unreadable);
    macro_use::check(item, entry, sink);
    if let (Role::Alternative { bar }, None) = (entry.role, &item.above) {
        let message = "`|` marks another alg for the entry above, but there is none";
        sink.report(Diagnostic::new(Code::Syntax, bar, message).suggest_removal());
    }
    if item.fault().is_some() {
        return;
    }
    let verdict = claims::check(item, entry);
    let doubt = entry.doubt.as_deref().filter(|_| !verdict.settles_label);
    doubt.cloned().into_iter().chain(verdict.warning).for_each(|found| sink.report(found));
    verdict.mark.into_iter().for_each(|mark| sink.mark(mark));
    blocked::check(item, entry, sink);
    cancels::check(item, entry, sink);
    scramble_order::check(item, entry, sink);
    equation::check(item, entry, sink);
    written::check(item, entry, sink);
}
