//! Gives a macro another name, unless that would change what any line means.

use std::collections::BTreeSet;
use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use alg_grammar::{
    Construct, Dialect, Edit, Names, NodeKind, Puzzle, Role, Span, Statement, Suffix, Turn,
    is_name, quoted, reads_as_moves, short_initial,
};

use super::references::{Sighting, Target, Workspace, file_key};
use super::{Name, items_with};
use alg_semantics::eval::Macros;
use alg_semantics::{Document, Item};

pub struct FileEdits {
    pub document: Document,
    /// In order, and never empty.
    pub edits: Vec<Edit>,
}

const NO_MACRO: &str = "only a macro can be renamed";

/// The name that a rename at the cursor would change, or why there is none.
pub fn prepare_rename(document: &Document, offset: u32) -> Result<Span, String> {
    Target::at(document, offset).map(|(_, span)| span).ok_or_else(|| NO_MACRO.into())
}

/// The edits for every file that names the macro at the cursor, or the reason to refuse.
pub fn rename(
    document: &Document,
    offset: u32,
    new_name: &str,
    workspace: Workspace<'_>,
) -> Result<Vec<FileEdits>, String> {
    let (target, _) = Target::at(document, offset).ok_or(NO_MACRO)?;
    let new = new_name.trim();
    if new == &*target.name {
        return Ok(Vec::new());
    }
    if !is_name(new) {
        let rule = "a name is a letter, then letters, digits or `_`";
        return Err(format!("{} is not a name: {rule}", quoted(new)));
    }
    let audience = target.audience(document, workspace, &[&target.name, new]);
    for document in &audience {
        if let Some(taken) = document.macros().get(new) {
            let file = file_name(file_key(document, taken));
            return Err(format!("{} is already a macro in {file}", quoted(new)));
        }
    }
    let units = audience.iter().flat_map(|document| document.units_from(0));
    let puzzles = units.map(|unit| unit.scope().puzzle()).collect();
    let mut renamer = Renamer { new, puzzles, cleared: Vec::new() };
    let mut files = Vec::new();
    for document in audience {
        let (sighting, words) = (target.seen_from(&document), [&*target.name, new]);
        let mut edits = Vec::new();
        for item in items_with(&document, &words) {
            if (workspace.should_stop)() {
                return Err("the rename was cancelled".into());
            }
            edits.extend(renamer.statement(&item, &sighting)?);
        }
        files.extend((!edits.is_empty()).then_some(FileEdits { document, edits }));
    }
    Ok(files)
}

fn file_name(key: &str) -> &str {
    key.rsplit(['/', '\\']).next().filter(|name| !name.is_empty()).unwrap_or("this file")
}

struct Renamer<'a> {
    new: &'a str,
    /// Those of all the files that see the macro.
    puzzles: BTreeSet<Puzzle>,
    /// The dialects in which the new name is no move, each with whether that holds on all `puzzles`.
    cleared: Vec<(Arc<Dialect>, bool)>,
}

impl Renamer<'_> {
    fn statement(&mut self, item: &Item<'_>, old: &Sighting<'_>) -> Result<Vec<Edit>, String> {
        let names = old.names(item);
        // A macro's text is read anew on each puzzle where it is used.
        let travels = item.entry().is_some_and(|entry| matches!(entry.role, Role::Macro { .. }));
        for name in &names {
            self.clear(name.dialect, travels && !name.is_definition)?;
        }
        let edits = |from: u32| -> Vec<Edit> {
            let edit = |name: &Name<'_>| Edit::replace(name.span.moved(from, 0), self.new);
            names.iter().map(edit).collect()
        };
        let Statement { span, code, .. } = item.statement;
        let edited = Edit::apply(item.text(span), &edits(span.start));
        let gone = old.holds.then_some(old.name);
        let visible = item.document.macros();
        let renamed = Renamed { visible, gone, new: self.new };
        let after = item.scope.reader(&renamed).first_statement(&edited);
        if reading(&item.statement, gone.map(|gone| (gone, self.new))) != reading(&after, None) {
            let (new, line) = (quoted(self.new), quoted(item.text(code)));
            let file = file_name(item.document.key());
            return Err(format!("the name {new} would change how {line} is read in {file}"));
        }
        Ok(edits(0))
    }

    fn clear(&mut self, dialect: &Arc<Dialect>, travels: bool) -> Result<(), String> {
        if self.cleared.iter().any(|known| known.0 == *dialect && known.1 == travels) {
            return Ok(());
        }
        let elsewhere = self.puzzles.iter().filter(|_| travels);
        let elsewhere = elsewhere.map(|&puzzle| Dialect::new(dialect.notation(), puzzle));
        let mut dialects = std::iter::once(dialect.clone()).chain(elsewhere);
        if let Some(clash) = dialects.find(|dialect| reads_as_moves(self.new, dialect)) {
            let (new, id, puzzle) = (quoted(self.new), clash.id(), clash.puzzle());
            return Err(format!("{new} reads as moves in `{id}` notation on {puzzle}"));
        }
        self.cleared.push((dialect.clone(), travels));
        Ok(())
    }
}

/// The names that a file sees after the rename.
struct Renamed<'a> {
    visible: &'a Macros,
    gone: Option<&'a str>,
    new: &'a str,
}

impl Names for Renamed<'_> {
    fn contains(&self, name: &str) -> bool {
        name == self.new || Some(name) != self.gone && self.visible.contains(name)
    }

    fn short_initials(&self) -> u128 {
        self.visible.short_initials() | short_initial(self.new)
    }
}

/// One fact about how a statement is read, whatever its place in the text.
#[derive(PartialEq)]
enum Fact<'a> {
    Entry { role: Discriminant<Role>, has_label: bool, has_error: bool },
    Sequence(usize),
    Turn(Turn),
    Name(&'a str),
    Pair(Construct),
    Suffix(Suffix),
    Other(Discriminant<NodeKind>),
}

/// With `renaming`, its first name counts as its second.
fn reading<'a>(statement: &'a Statement, renaming: Option<(&str, &'a str)>) -> Vec<Fact<'a>> {
    let Some(entry) = statement.entry() else { return Vec::new() };
    let mut facts = vec![Fact::Entry {
        role: discriminant(&entry.role),
        has_label: entry.label.is_some(),
        has_error: statement.findings.first_error().is_some(),
    }];
    for side in entry.sides() {
        facts.push(Fact::Sequence(side.items.len()));
        side.walk(&mut |node| {
            match &node.kind {
                NodeKind::Turn(turn) => facts.push(Fact::Turn(*turn)),
                NodeKind::Turns(turns) => facts.extend(turns.iter().copied().map(Fact::Turn)),
                NodeKind::Name(name) => facts.push(Fact::Name(match renaming {
                    Some((old, new)) if old == &**name => new,
                    _ => name,
                })),
                NodeKind::Pair(pair) => facts.push(Fact::Pair(pair.construct)),
                NodeKind::Suffixed(suffixed) => {
                    facts.extend(suffixed.suffixes.iter().map(|(suffix, _)| Fact::Suffix(*suffix)))
                }
                other => facts.push(Fact::Other(discriminant(other))),
            }
            facts.extend(node.sequences().map(|alg| Fact::Sequence(alg.items.len())));
        });
    }
    facts
}
