//! Quick fixes: those of the diagnostics at a span, repairs of a slip, and ways to silence a diagnostic.

use alg_grammar::{Code, Diagnostic, Edit, Fix, Span};
use alg_semantics::Document;
use alg_semantics::diagnostics::{diagnostics_at, hints};

use super::Menu;
use crate::assists::repair::repairs;
use crate::assists::rewrite::build_rewrite_fixes;
use crate::edit::counts::with_true_counts;

const QUICK_FIX: &str = "quickfix";
const FIX_ALL: &str = "source.fixAll";
/// Keeps the menu short, since a selection may hold any number of diagnostics.
const MOST_DIAGNOSTICS: usize = 20;

pub(super) fn list(document: &Document, menu: &mut Menu<'_>) {
    let title = "use the usual spellings in the whole file";
    if menu.wants(QUICK_FIX) {
        let mut diagnostics = diagnostics_at(document, menu.span, MOST_DIAGNOSTICS);
        build_rewrite_fixes(document, &mut diagnostics);
        for diagnostic in &diagnostics {
            for (index, mut fix) in diagnostic.fixes.iter().cloned().enumerate() {
                if diagnostic.rewrite.is_some() {
                    fix.edits = with_true_counts(document, fix.edits);
                }
                add(menu, fix, Some(diagnostic), index == 0);
            }
        }
        let is_claim = |code| {
            matches!(code, Code::WrongCase | Code::BreaksStage | Code::NotSolved | Code::Unequal)
        };
        let failure = diagnostics.iter().find(|diagnostic| is_claim(diagnostic.code));
        for Fix { title, edits } in repairs(document, menu.span) {
            add(menu, Fix { title, edits: with_true_counts(document, edits) }, failure, false);
        }
        if diagnostics.iter().any(|diagnostic| diagnostic.code == Code::UnusualSpelling) {
            menu.add(QUICK_FIX, title, "spellings");
        }
        for diagnostic in diagnostics.iter().filter(|diagnostic| !diagnostic.is_error()) {
            let is_new = |fix: &Fix| {
                menu.actions.iter().all(|action| action.edits.as_ref() != Some(&fix.edits))
            };
            if let Some(fix) = allowance(document, diagnostic).filter(is_new) {
                add(menu, fix, Some(diagnostic), false);
            }
        }
    }
    // Editors ask for source actions by name, as on saving.
    if !menu.only.is_empty() && menu.wants(FIX_ALL) && usual_spellings(document).next().is_some() {
        menu.add(FIX_ALL, title, "spellings");
    }
}

fn add(menu: &mut Menu<'_>, fix: Fix, diagnostic: Option<&Diagnostic>, is_preferred: bool) {
    let action = menu.add(QUICK_FIX, &fix.title, &format!("fix {}", menu.actions.len()));
    (action.edits, action.diagnostic, action.is_preferred) =
        (Some(fix.edits), diagnostic.cloned(), is_preferred);
}

pub(super) fn resolve(document: &Document, span: Span, id: &str) -> Option<Vec<Edit>> {
    let mut menu = Menu { span, only: &[], actions: Vec::new() };
    list(document, &mut menu);
    menu.actions.into_iter().find(|action| action.id == id)?.edits
}

/// The fixes of every `unusual-spelling` hint. They never reach into a comment or a label.
pub(super) fn usual_spellings(document: &Document) -> impl Iterator<Item = Edit> {
    let found = hints(document, document.span()).filter(|hint| hint.code == Code::UnusualSpelling);
    found.filter_map(|hint| hint.fixes.into_iter().next()).flat_map(|fix| fix.edits)
}

/// Adds `// algls: allow CODE` to the line of a diagnostic, or the code to such a comment.
fn allowance(document: &Document, diagnostic: &Diagnostic) -> Option<Fix> {
    const REQUEST: &str = "algls: allow";
    let (start, code) = (diagnostic.span.start, diagnostic.code.name());
    let item = document.item_at(start)?;
    let rest = item
        .text(Span { start: start.max(item.statement.span.start), end: item.statement.span.end });
    let end = item.statement.span.end
        - (rest.len() - rest.find(['\n', '\r']).unwrap_or(rest.len())) as u32;
    let last_comment = item
        .statement
        .findings
        .comments
        .iter()
        .find(|comment| comment.start < end && end <= comment.end);
    let edit = match last_comment.map(|&comment| (comment, item.text(comment))) {
        Some((comment, text)) if let Some(at) = text.find(REQUEST) => {
            Edit::insert(comment.start + (at + REQUEST.len()) as u32, format!(" {code},"))
        }
        // The line ends inside a `/* */`.
        Some((comment, _)) if end < comment.end => {
            Edit::insert(comment.start, format!("/* {REQUEST} {code} */ "))
        }
        _ => Edit::insert(end, format!(" // {REQUEST} {code}")),
    };
    Some(Fix { title: format!("allow `{code}` on this line"), edits: vec![edit] })
}
