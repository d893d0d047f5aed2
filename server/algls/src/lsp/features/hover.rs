//! Hovers and inlay hints.

use alg_grammar::Span;
use serde::Serialize;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;

use crate::lsp::snapshot::{Context, File};

pub fn hover(context: &Context, file: &File, offset: u32) -> Result<Option<Hover>> {
    Ok(file.document.hover(offset, &context.settings.options).map(|hover| {
        let (kind, value) = match context.abilities.markdown_hovers {
            true => (MarkupKind::Markdown, hover.markdown),
            false => (MarkupKind::PlainText, hover.plain),
        };
        let contents = HoverContents::Markup(MarkupContent { kind, value });
        Hover { contents, range: Some(file.text.range(hover.span)) }
    }))
}

/// The part of the protocol's `InlayHint` that is used, at a quarter of its size.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Hint {
    position: Position,
    label: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    tooltip: String,
    padding_left: bool,
}

/// Neovim asks for the whole file at each key, so the work is done in steps that can be abandoned.
pub fn inlay_hints(context: &Context, file: &File, range: Range) -> Result<Vec<Hint>> {
    const STEP_BYTES: u32 = 64 << 10;
    let span = file.text.span(range);
    let (mut hints, mut sweep, mut done) = (Vec::new(), file.text.sweep(), None);
    for start in (span.start..=span.end).step_by(STEP_BYTES as usize) {
        context.check(file)?;
        let step = Span { start, end: span.end.min(start + STEP_BYTES) };
        let mut found = file.document.inlay_hints(step, &context.settings.options);
        found.retain(|hint| Some(hint.offset) > done);
        done = done.max(found.iter().map(|hint| hint.offset).max());
        hints.extend(found.into_iter().map(|hint| Hint {
            position: sweep.position(hint.offset),
            label: hint.label,
            tooltip: hint.tooltip,
            padding_left: true,
        }));
    }
    Ok(hints)
}
