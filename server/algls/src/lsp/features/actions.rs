//! Code actions and formatting.

use alg_grammar::Edit;
use serde::{Deserialize, Serialize};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;

use super::navigation::workspace_edit;
use crate::lsp::diagnostics;
use crate::lsp::guard::refusal;
use crate::lsp::snapshot::{Context, File, Locator};

/// Shows its argument. It is how a client that cannot resolve hears what an action left undone.
pub const TELL_COMMAND: &str = "algls.tell";

/// What a client hands back to have an action's edit built.
#[derive(Serialize, Deserialize)]
pub struct Ticket {
    pub uri: Url,
    revision: u64,
    id: String,
}

pub fn kinds() -> Vec<CodeActionKind> {
    use CodeActionKind as Kind;
    let refactors = [Kind::REFACTOR_REWRITE, Kind::REFACTOR_EXTRACT, Kind::REFACTOR_INLINE];
    [Kind::QUICKFIX, Kind::SOURCE_FIX_ALL].into_iter().chain(refactors).collect()
}

pub fn list(
    context: &Context,
    file: &File,
    range: Range,
    only: &[CodeActionKind],
) -> Result<Vec<CodeAction>> {
    let only: Vec<String> = only.iter().map(|kind| kind.as_str().to_owned()).collect();
    let found = file.document.actions(file.text.span(range), &only, &context.settings.conversions);
    let (mut actions, mut locator) = (Vec::new(), Locator::new(context, file));
    for found in found {
        context.check(file)?;
        let mended = found.diagnostic.map(|it| vec![diagnostics::convert(&it, file, &mut locator)]);
        let mut action = CodeAction {
            title: found.title,
            kind: Some(found.kind.into()),
            diagnostics: mended,
            is_preferred: found.is_preferred.then_some(true),
            ..Default::default()
        };
        if let Some(edits) = found.edits {
            action.edit = Some(edit_of(context, file, edits));
        } else if context.abilities.resolves_actions {
            let ticket = Ticket { uri: file.uri.clone(), revision: file.revision, id: found.id };
            action.data = serde_json::to_value(ticket).ok();
        } else {
            match file.document.resolve_action(&found.id) {
                Ok(change) => {
                    action.edit = Some(edit_of(context, file, change.edits));
                    action.command = summary(&change.notes).map(|notes| {
                        Command::new("Tell".into(), TELL_COMMAND.into(), Some(vec![notes.into()]))
                    });
                }
                Err(reason) if context.abilities.shows_disabled_actions => {
                    action.disabled = Some(CodeActionDisabled { reason });
                }
                Err(_) => continue,
            }
        }
        actions.push(action);
    }
    Ok(actions)
}

/// The action with its edit, and what the user should be told of it.
pub fn resolve(
    context: &Context,
    file: Option<File>,
    ticket: &Ticket,
    action: CodeAction,
) -> Result<(CodeAction, Option<String>)> {
    let file = file.filter(|file| file.revision == ticket.revision);
    let file = file.ok_or_else(|| refusal("the file has changed since this action was offered"))?;
    let change = file.document.resolve_action(&ticket.id).map_err(refusal)?;
    let edit = Some(edit_of(context, &file, change.edits));
    Ok((CodeAction { edit, ..action }, summary(&change.notes)))
}

fn edit_of(context: &Context, file: &File, edits: Vec<Edit>) -> WorkspaceEdit {
    workspace_edit(context, [(file.clone(), Edit::joined(edits))])
}

/// Short enough for a notification.
fn summary(notes: &[String]) -> Option<String> {
    const MOST: usize = 3;
    match notes.len() {
        0 => None,
        1..=MOST => Some(notes.join("\n")),
        count => Some(format!("{}\nAnd {} more.", notes[..MOST].join("\n"), count - MOST)),
    }
}

/// The whole file if there is no range.
pub fn format(file: &File, range: Option<Range>) -> Vec<TextEdit> {
    let span = range.map_or(file.document.span(), |range| file.text.span(range));
    file.text.edits(file.document.format(span))
}
