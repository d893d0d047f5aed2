//! Recursion, and macros that do not work where they are used.

use alg_grammar::{Code, Diagnostic, Entry, Role, quoted};

use super::Sink;
use crate::Item;
use crate::document::cache::Followup;
use crate::eval::{Fault, OWN_FILE};

pub(super) fn check(item: &Item<'_>, entry: &Entry, sink: &mut Sink<'_>) {
    let (macros, puzzle) = (item.document.macros(), item.puzzle());
    let mut own_id = None;
    if let Role::Macro { name, .. } = entry.role
        && !item.uses.is_empty()
        && let Some(value) = macros.value(item.text(name), OWN_FILE, puzzle)
    {
        sink.check.uses.push(value.id);
        own_id = Some(value.id);
        if let Err(Fault::Recursive) = value.effects {
            let message = format!("the macro {} uses itself", quoted(item.text(name)));
            sink.report_with(
                Diagnostic::new(Code::RecursiveMacro, name, message),
                Followup::Cycle { id: value.id, puzzle },
            );
        }
    }
    for (span, value) in &item.uses {
        sink.check.uses.push(value.id);
        let culprit = match &value.effects {
            Ok(_) => continue,
            Err(_) if own_id == Some(value.id) => continue,
            Err(Fault::Unreadable { name, .. } | Fault::UsesRecursive(name)) => name,
            Err(Fault::Recursive) => &value.definition().name,
        };
        let Some(found) = macros.get(culprit) else { continue };
        let as_defined = macros.value(culprit, OWN_FILE, found.definition().dialect.puzzle());
        sink.check.uses.extend(as_defined.as_ref().map(|value| value.id));
        let is_broken_as_defined = as_defined.is_some_and(|value| value.effects.is_err());
        // The error is reported at the definition, unless that is in another file.
        if is_broken_as_defined && found.file == OWN_FILE {
            continue;
        }
        let (code, error, reason) = match &value.effects {
            Err(Fault::Unreadable { error, .. }) => {
                (error.code, error.clone(), error.message.as_str())
            }
            _ => {
                let error = Diagnostic::new(
                    Code::RecursiveMacro,
                    found.definition().name_span,
                    "it uses itself",
                );
                (error.code, error.into(), "it uses itself")
            }
        };
        let message = match is_broken_as_defined {
            true => format!("the imported macro {} is broken: {reason}", quoted(culprit)),
            false => format!("the macro {} does not work on {puzzle}: {reason}", quoted(culprit)),
        };
        let followup =
            Followup::InMacro { name: culprit.clone(), error, once: is_broken_as_defined };
        sink.report_with(Diagnostic::new(code, *span, message), followup);
    }
}
