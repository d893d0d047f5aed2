//! Puts new text into its line, and reads the line again before trusting it.
//!
//! Text can change its meaning by where it stands: `R': U` is a setup but `L: U'` is a label,
//! and moves that were run together may fuse in a new order.

use std::cell::Cell;

use alg_grammar::{
    Alg, Code, Edit, Entry, Names, Node, NodeKind, Span, Statement, scan, short_initial,
};
use alg_puzzles::{State, Tally};

use crate::edit::Written;
use crate::edit::select::Run;
use crate::edit::writer::{Writer, is_bare_pair};
use alg_semantics::Item;
use alg_semantics::eval::OWN_FILE;

/// What the new line must have in common with the old one.
#[derive(Clone, Copy)]
pub(super) enum Law<'a> {
    SameState,
    NewState,
    /// It uses a macro that is not yet defined.
    NewName(&'a str),
}

type Write<'a> = &'a dyn Fn(Writer<'_>, &[Node]) -> Written;

/// One edit that gives the runs their new text, or `None` if that is the text they have.
pub(super) fn rewrite_runs(
    item: &Item<'_>,
    runs: &[Run<'_>],
    law: Law<'_>,
    write: Write<'_>,
) -> Result<Option<Edit>, String> {
    if let Some(fault) = item.fault() {
        return Err(fault.0);
    }
    let (line, has_joined) = (Line { item, law }, Cell::new(false));
    let edits = |joined| {
        let moves = Cell::new(0);
        let edit = |run: &Run<'_>| {
            let writer = Writer { item, dialect: run.dialect, joined, moves: &moves };
            writer.placed(run, write(writer, run.nodes())?)
        };
        runs.iter().map(edit).collect::<Result<Vec<Edit>, String>>()
    };
    let joined = edits(Some(&has_joined))?;
    if joined.iter().all(|edit| item.text(edit.span) == edit.text) {
        return Ok(None);
    }
    let edits = match has_joined.get() {
        true => {
            Some(edits(None)?).filter(|spaced| !line.read_alike(spaced, &joined)).unwrap_or(joined)
        }
        false => joined,
    };
    let mut refusal = match line.accepts(&edits) {
        Ok(()) => return Ok(line.as_one(&edits)),
        Err(refusal) => refusal,
    };
    for edits in line.enclosed(&edits) {
        match line.accepts(&edits) {
            Ok(()) => return Ok(line.as_one(&edits)),
            Err(limit @ Some(_)) => refusal = limit,
            Err(None) => {}
        }
    }
    Err(refusal.unwrap_or("the result would not read back as the same kind of line".into()))
}

struct Line<'a> {
    item: &'a Item<'a>,
    law: Law<'a>,
}

impl Names for Line<'_> {
    fn contains(&self, name: &str) -> bool {
        matches!(self.law, Law::NewName(new) if new == name)
            || self.item.document.macros().get(name).is_some()
    }

    fn short_initials(&self) -> u128 {
        let new = if let Law::NewName(name) = self.law { short_initial(name) } else { 0 };
        new | self.item.document.macros().seen_from(OWN_FILE).short_initials()
    }
}

impl Line<'_> {
    fn read(&self, edits: &[Edit]) -> Option<Statement> {
        let (span, scope) = (self.item.statement.span, &self.item.scope);
        let text = self.item.document.slice_after(span, edits);
        let extent = scan(&text, &scope.dialect);
        Some(scope.reader(self).statement(&text, &extent, span.start))
            .filter(|read| read.span.len() == text.len())
    }

    fn state(&self, alg: &Alg) -> State {
        self.item.evaluate(|evaluator| evaluator.alg(alg))
    }

    fn read_alike(&self, a: &[Edit], b: &[Edit]) -> bool {
        let turns = |alg| self.item.evaluate(|evaluator| evaluator.alg::<Tally>(alg)).turn_count();
        let (Some(a), Some(b)) = (self.read(a), self.read(b)) else { return false };
        let Some((one, other)) = a.entry().zip(b.entry()) else { return false };
        a.findings.diagnostics.len() == b.findings.diagnostics.len()
            && one.sides().zip(other.sides()).all(|(one, other)| {
                turns(one) == turns(other) && self.state(one).looks_like(&self.state(other))
            })
    }

    /// The error has a message if a limit is the reason.
    fn accepts(&self, edits: &[Edit]) -> Result<(), Option<String>> {
        let (old, new) = (&self.item.statement, self.read(edits).ok_or(None)?);
        if let Some(error) = new.findings.first_error() {
            return Err((error.code == Code::Limit)
                .then(|| format!("the result passes a limit: {}", error.message)));
        }
        let (before, after) = old.entry().zip(new.entry()).ok_or(None)?;
        let frame = |entry: &Entry| {
            (
                entry.role,
                entry.label.as_ref().map(|label| label.span),
                entry.equals.len(),
                entry.counts.is_some(),
            )
        };
        let doubts = |statement: &Statement, entry: &Entry| {
            let found = statement.findings.diagnostics.iter();
            found.filter(|found| found.code == Code::Ambiguous).count()
                + usize::from(entry.doubt.is_some())
        };
        let holds = |(before, after): (&Alg, &Alg)| match self.law {
            Law::SameState => self.state(before).looks_like(&self.state(after)),
            // Without its prime, `m'3` could be a macro called `m3`.
            Law::NewState => names(after).is_subset(&names(before)),
            Law::NewName(_) => true,
        };
        let is_sound = frame(before) == frame(after)
            && doubts(&new, after) <= doubts(old, before)
            && before.sides().zip(after.sides()).all(holds);
        if is_sound { Ok(()) } else { Err(None) }
    }

    /// The edits with brackets round the first side, which then cannot be taken for a label.
    fn enclosed(&self, edits: &[Edit]) -> Vec<Vec<Edit>> {
        let Some(entry) = self.item.entry() else { return Vec::new() };
        let dialect = &self.item.scope.dialect;
        let is_bare = is_bare_pair(&entry.alg.items);
        let group = dialect.syntax().group.filter(|_| !dialect.syntax().niss && !is_bare);
        let group = group.map(|bracket| (bracket.open().to_string(), bracket.close().to_string()));
        let others = [("[".into(), "]".into()), (format!("{}{{", dialect.id()), "}".into())];
        let Span { start, end } = entry.alg.span;
        let around = |(open, close): (String, String)| {
            [&[Edit::insert(start, open)], edits, &[Edit::insert(end, close)]].concat()
        };
        group.into_iter().chain(others).map(around).collect()
    }

    fn as_one(&self, edits: &[Edit]) -> Option<Edit> {
        let span = edits.iter().map(|edit| edit.span).reduce(Span::to)?;
        Some(Edit::replace(span, self.item.document.slice_after(span, edits)))
    }
}

fn names(alg: &Alg) -> rustc_hash::FxHashSet<&str> {
    let mut names = rustc_hash::FxHashSet::default();
    alg.walk(&mut |node| {
        if let NodeKind::Name(name) = &node.kind {
            names.insert(&**name);
        }
    });
    names
}

#[cfg(test)]
mod tests {
    use crate::Rewrite::{Invert, Mirror, Simplify};
    use crate::assists::rewrite::testing::check;

    #[test]
    fn a_setup_does_not_become_a_label() {
        check(Mirror(None), "R': U", "[L: U']");
        check(Mirror(None), "R': U, D", "[L: U', D']");
        check(Simplify, "R R: U", "[R2: U]");
    }

    #[test]
    fn an_equation_does_not_become_a_definition() {
        check(Invert, "sexy = R U\n$0sexy' = U' R'", "sexy = R U\n(sexy) = R U");
    }

    #[test]
    fn joined_moves_stay_joined_unless_they_would_fuse() {
        check(Invert, "RUR'U'", "URU'R'");
        check(Invert, "r'R'", "R r");
        check(Invert, "@puzzle 4x4\n$02R'U'", "@puzzle 4x4\nU 2R");
    }

    #[test]
    fn a_broken_entry_is_refused_with_its_error() {
        check(Invert, "R (U", "refused: this `(` is never closed");
    }
}
