//! The shape of a file: symbols, folds and selection ranges.

// The protocol's structs cannot be built without naming their `deprecated` field.
#![expect(deprecated)]

use alg_analysis::{FoldKind, Symbol, SymbolKind as Kind};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;

use crate::lsp::project::Project;
use crate::lsp::snapshot::{Context, File};

/// Editors ask for the outline after every edit, and slow down with more than this.
const MOST_IN_OUTLINE: usize = 10_000;
const MOST_FOUND: usize = 500;
/// Each nests in the JSON of the one before, and some clients read only 128 levels.
const MOST_SELECTIONS: usize = 100;

pub fn symbols(context: &Context, file: &File) -> Result<DocumentSymbolResponse> {
    let mut symbols = file.document.outline(&|| context.check(file).is_err());
    context.check(file)?;
    prune(&mut symbols);
    if context.abilities.nests_symbols {
        return Ok(nested(file, symbols).into());
    }
    let mut list = Vec::new();
    flatten(file, &symbols, None, &mut list);
    Ok(list.into())
}

/// Keeps the outer levels, where the headings are.
fn prune(symbols: &mut Vec<Symbol>) {
    let (mut lists, mut room) = (std::collections::VecDeque::from([symbols]), MOST_IN_OUTLINE);
    while let Some(list) = lists.pop_front() {
        list.truncate(room);
        room -= list.len();
        lists.extend(list.iter_mut().map(|symbol| &mut symbol.children));
    }
}

fn nested(file: &File, symbols: Vec<Symbol>) -> Vec<DocumentSymbol> {
    let convert = |symbol: Symbol| DocumentSymbol {
        name: symbol.name,
        detail: symbol.detail,
        kind: kind(symbol.kind),
        range: file.text.range(symbol.span),
        selection_range: file.text.range(symbol.name_span),
        children: (!symbol.children.is_empty()).then(|| nested(file, symbol.children)),
        tags: None,
        deprecated: None,
    };
    symbols.into_iter().map(convert).collect()
}

fn flatten(
    file: &File,
    symbols: &[Symbol],
    parent: Option<&str>,
    list: &mut Vec<SymbolInformation>,
) {
    for symbol in symbols {
        list.push(information(file, symbol, parent));
        flatten(file, &symbol.children, Some(&symbol.name), list);
    }
}

fn information(file: &File, symbol: &Symbol, parent: Option<&str>) -> SymbolInformation {
    SymbolInformation {
        name: symbol.name.clone(),
        kind: kind(symbol.kind),
        location: Location::new(file.uri.clone(), file.text.range(symbol.span)),
        container_name: parent.map(str::to_owned),
        tags: None,
        deprecated: None,
    }
}

fn kind(kind: Kind) -> SymbolKind {
    match kind {
        Kind::Heading => SymbolKind::NAMESPACE,
        Kind::Macro => SymbolKind::FUNCTION,
        Kind::Entry => SymbolKind::CONSTANT,
        Kind::Solve => SymbolKind::EVENT,
    }
}

pub fn search(context: &Context, project: &Project, query: &str) -> Result<Vec<SymbolInformation>> {
    let mut list = Vec::new();
    for document in project.documents(context) {
        let found =
            document.find_symbols(query, MOST_FOUND - list.len(), &|| context.stop.is_set());
        if !found.is_empty()
            && let Some(file) = project.file_of(context, document)
        {
            list.extend(
                found.iter().map(|it| information(&file, &it.symbol, it.container.as_deref())),
            );
        }
        if list.len() >= MOST_FOUND {
            break;
        }
    }
    context.stop.check().map(|()| list)
}

pub fn folds(context: &Context, file: &File) -> Result<Vec<FoldingRange>> {
    let folds = file.document.folds(&|| context.check(file).is_err());
    context.check(file)?;
    let ranges = folds.into_iter().map(|fold| FoldingRange {
        start_line: file.text.position(fold.span.start).line,
        end_line: file.text.position(fold.span.end).line,
        kind: match fold.kind {
            FoldKind::Comment => Some(FoldingRangeKind::Comment),
            FoldKind::Section => Some(FoldingRangeKind::Region),
            _ => None,
        },
        ..Default::default()
    });
    Ok(ranges.collect())
}

pub fn selections(file: &File, positions: &[Position]) -> Vec<SelectionRange> {
    let offsets: Vec<u32> = positions.iter().map(|&position| file.text.offset(position)).collect();
    let chains = file.document.selection_ranges(&offsets).into_iter().map(|spans| {
        spans.into_iter().take(MOST_SELECTIONS).rev().fold(
            None,
            |parent: Option<SelectionRange>, span| {
                Some(SelectionRange { range: file.text.range(span), parent: parent.map(Box::new) })
            },
        )
    });
    chains.map(Option::unwrap_or_default).collect()
}
