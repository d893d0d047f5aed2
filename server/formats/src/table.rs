//! Reads the rows of a spreadsheet or a Markdown table.

use alg_grammar::one_line;

use super::cell::{Cell, Row, filled, joined_text, read_cell};
use super::judge::Judge;
use super::{Collector, Line, Piece, grid, text, title_words};

pub fn read(rows: Vec<Row>, collector: &mut Collector<'_>) {
    let judge = collector.judge;
    let starts_table = |row: &Row| grid::is_header(row) || is_header(row, judge);
    for rows in rows.chunk_by(|_, next| !starts_table(next)) {
        if !grid::read(rows, collector) {
            read_list(rows, collector);
        }
    }
}

const NAME_TITLES: [&str; 6] = ["name", "case", "label", "title", "nom", "fall"];
/// The columns whose moves are not another way to solve the case.
const SIDE_TITLES: [&str; 6] = ["setup", "set", "scramble", "inverse", "mirror", "auf"];

fn has_word(title: &str, words: &[&str]) -> bool {
    title_words(title).iter().any(|word| words.contains(&word.trim_end_matches('s')))
}

fn is_alg_title(title: &str) -> bool {
    let starts = ["alg", "alt", "solution"];
    let is_alg = |word: &String| starts.iter().any(|start| word.starts_with(start));
    title_words(title).iter().any(is_alg) && !has_word(title, &SIDE_TITLES)
}

fn has_alg(cell: &Cell, judge: &Judge) -> bool {
    cell.text.lines().any(|line| judge.is_plainly_alg(line.trim()))
}

pub fn is_header(row: &Row, judge: &Judge) -> bool {
    let is_title = |cell: &Cell| {
        cell.text.len() < 30 && (is_alg_title(&cell.text) || has_word(&cell.text, &NAME_TITLES))
    };
    // `Case 3` names a row, not a column.
    filled(row).count() > 1
        && !row[0].text.contains(char::is_numeric)
        && row.iter().any(is_title)
        && !row.iter().any(|cell| has_alg(cell, judge))
}

struct Column {
    index: usize,
    title: String,
    holds_algs: bool,
}

/// A list has a case in each row.
fn read_list(rows: &[Row], collector: &mut Collector<'_>) {
    let judge = collector.judge;
    let header = rows.first().filter(|row| is_header(row, judge) || grid::is_header(row));
    let body = &rows[usize::from(header.is_some())..];
    collector.pieces.extend(header.map(|header| Piece::Remark(joined_text(header))));
    let mut lead = vec![0_isize; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in body.iter().filter(|row| filled(row).count() > 1) {
        for (lead, cell) in lead.iter_mut().zip(row).filter(|(_, cell)| !cell.text.is_empty()) {
            *lead += if has_alg(cell, judge) { 2 } else { -1 };
        }
    }
    let columns: Vec<Column> = (lead.iter().enumerate())
        .map(|(index, &lead)| {
            let title = header.and_then(|row| row.get(index)).map(|cell| one_line(&cell.text));
            let title = title.unwrap_or_default();
            let holds_algs = lead > 0 && !has_word(&title, &NAME_TITLES) || is_alg_title(&title);
            Column { index, title, holds_algs }
        })
        .collect();
    for row in body {
        read_row(row, &columns, collector);
    }
}

fn read_row(row: &Row, columns: &[Column], collector: &mut Collector<'_>) {
    let judge = collector.judge;
    let cells = row.iter().zip(columns).filter(|(cell, _)| !cell.text.is_empty());
    let (mut algs, others): (Vec<_>, Vec<_>) = cells.partition(|(cell, column)| match column {
        Column { holds_algs: true, .. } => cell.text.lines().any(|line| judge.could_be_alg(line)),
        Column { title, .. } => {
            title.is_empty() && cell.text.contains('\'') && has_alg(cell, judge)
        }
    });
    let links: Vec<&str> = row.iter().flat_map(|cell| &cell.links).map(String::as_str).collect();
    if algs.is_empty() || algs.len() + others.len() == 1 && links.is_empty() {
        match filled(row).collect::<Vec<_>>()[..] {
            [] if links.is_empty() => collector.pieces.push(Piece::Blank),
            [only] if links.is_empty() => {
                collector.pieces.extend(only.text.lines().map(|line| text::piece(line, judge)));
            }
            _ => collector.pieces.push(Piece::Unread(joined_text(row))),
        }
        return;
    }
    algs.sort_by_key(|(_, column)| has_word(&column.title, &SIDE_TITLES));
    let (name, mut remarks) = name_and_remarks(&others, algs[0].1.index, columns);
    remarks.extend(links.into_iter().map(String::from));
    let main = algs[0].1;
    let is_alternative = |column: &Column| is_alg_title(&column.title) && is_alg_title(&main.title);
    algs[1..].sort_by_key(|(_, column)| !is_alternative(column));
    for (index, (cell, column)) in algs.into_iter().enumerate() {
        let first = match index {
            0 => Line { label: name.clone(), comment: remarks.join("; "), ..Line::default() },
            _ if is_alternative(column) => Line { is_alternative: true, ..Line::default() },
            _ => {
                // As a label, `Scramble` would start a solve.
                let title = Some(column.title.as_str()).filter(|title| !title.is_empty());
                let parts: Vec<&str> = title.into_iter().chain(name.as_deref()).collect();
                Line { comment: parts.join(" of "), ..Line::default() }
            }
        };
        read_cell(cell, first, collector);
    }
}

/// The name of a row, and what else its cells say.
fn name_and_remarks(
    cells: &[(&Cell, &Column)],
    alg_index: usize,
    columns: &[Column],
) -> (Option<String>, Vec<String>) {
    let is_comment = |cell: &Cell| cell.text.starts_with("//") || cell.text.starts_with("# ");
    let titled = NAME_TITLES
        .iter()
        .find_map(|word| cells.iter().position(|it| has_word(&it.1.title, &[word])));
    let before = cells.iter().take_while(|(_, column)| column.index < alg_index).count();
    let named = match titled {
        Some(index) => index..index + 1,
        None if columns.iter().take(50).any(|column| has_word(&column.title, &NAME_TITLES)) => 0..0,
        None if cells.first().is_none_or(|(cell, _)| is_comment(cell)) => 0..0,
        None => 0..before.max(1),
    };
    let name: Vec<String> =
        cells[named.clone()].iter().map(|(cell, _)| one_line(&cell.text)).collect();
    let rest = cells[..named.start].iter().chain(&cells[named.end..]);
    let remarks = rest.map(|(cell, column)| match column.title.as_str() {
        "" => one_line(cell.text.trim_start_matches("//")),
        title => format!("{title}: {}", one_line(&cell.text)),
    });
    ((!name.is_empty()).then(|| name.join(" ")), remarks.collect())
}
