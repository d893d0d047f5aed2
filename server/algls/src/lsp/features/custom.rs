//! The `algls/` requests, which the editor plugins use.

use alg_grammar::{Notation, Puzzle};
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{Position, TextDocumentIdentifier};

use crate::lsp::snapshot::{Context, File};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NotationsParams {
    pub text_document: Option<TextDocumentIdentifier>,
    pub position: Option<Position>,
}

pub fn context(context: &Context, file: &File, offset: u32) -> Result<Option<Value>> {
    let scope = file.document.scope_at(offset);
    Ok(Some(json!({
        "puzzle": scope.puzzle().to_string(),
        "notation": scope.dialect.id(),
        "metric": scope.shown_metric(context.settings.options.metric).name(),
    })))
}

pub fn notations(file: Option<&File>, position: Option<Position>) -> Value {
    let puzzle = file.map_or(Puzzle::THREE, |file| {
        file.document.scope_at(file.text.offset(position.unwrap_or_default())).puzzle()
    });
    let describe = |notation: &Notation| {
        let puzzles = notation.puzzles();
        let mut shown_on = [puzzle, Puzzle::THREE].into_iter().chain(puzzles.iter().copied());
        json!({
            "id": notation.id(),
            "name": notation.name(),
            "puzzles": puzzles.iter().map(Puzzle::to_string).collect::<Vec<_>>(),
            "sample": shown_on.find_map(|puzzle| notation.sample(puzzle)).unwrap_or_default(),
            "applies": puzzles.contains(&puzzle),
        })
    };
    Notation::builtin_ids().filter_map(Notation::builtin).map(|it| describe(&it)).collect()
}

pub fn palette(context: &Context) -> Value {
    let colours = |puzzle| -> Value {
        let faces = context.settings.options.scheme.faces(puzzle);
        faces.into_iter().map(|(face, colour)| (face, colour.to_string())).collect()
    };
    json!({
        "cube": colours(Puzzle::THREE),
        "megaminx": colours(Puzzle::Megaminx),
        "pyraminx": colours(Puzzle::Pyraminx),
        "skewb": colours(Puzzle::Skewb),
        "square1": colours(Puzzle::Square1),
    })
}
