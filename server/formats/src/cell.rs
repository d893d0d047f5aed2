//! The cells of a spreadsheet or a Markdown table.

use alg_grammar::one_line;

use super::{Collector, Line, Piece, text};

#[derive(Default)]
pub struct Cell {
    pub text: String,
    /// The addresses of its links and pictures.
    pub links: Vec<String>,
}

pub type Row = Vec<Cell>;

pub fn filled(row: &Row) -> impl Iterator<Item = &Cell> {
    row.iter().filter(|cell| !cell.text.is_empty())
}

/// The text and links of some cells, on one line.
pub fn joined_text<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> String {
    let parts = cells.into_iter().flat_map(|cell| [&cell.text].into_iter().chain(&cell.links));
    parts.filter(|part| !part.is_empty()).map(|part| one_line(part)).collect::<Vec<_>>().join(" | ")
}

/// Adds the algs of a cell, one a line. The first gets the label and the comment of `first`,
/// and the others are then its alternatives.
pub fn read_cell(cell: &Cell, first: Line, collector: &mut Collector<'_>) {
    let judge = collector.judge;
    let is_named = first.label.is_some() || first.is_alternative;
    let mut first = Some(first);
    for written in cell.text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (code, comment) = text::split_comment(written, judge);
        if !judge.could_be_alg(code) {
            collector.pieces.push(Piece::Unread(written.to_owned()));
            continue;
        }
        let further = Line { is_alternative: is_named, ..Line::default() };
        let mut line = Line { code: one_line(code), ..first.take().unwrap_or(further) };
        line.add_comment(comment);
        collector.pieces.push(Piece::Alg(line));
    }
    if let Some(Line { label, comment, .. }) = first {
        let unused = label.into_iter().chain([comment]).filter(|text| !text.is_empty());
        collector.pieces.extend(unused.map(Piece::Remark));
    }
}
