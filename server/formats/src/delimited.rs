//! Reads CSV and TSV, whichever sign divides the cells.

use super::cell::{Cell, Row, filled};
use super::judge::Judge;
use super::{Collector, Piece, table};

/// How many rows decide what kind of file it is.
const SAMPLE: usize = 100;

pub fn read(text: &str, collector: &mut Collector<'_>) {
    let (delimiter, text) =
        split_declared(text).unwrap_or_else(|| (delimiter(text, collector.judge), text));
    if has_unclosed_quote(text, delimiter) {
        collector.notes.push("a quote is never closed, so each line is read as one row".into());
    }
    let mut rows: Vec<Row> = rows(text, delimiter).collect();
    if delimiter == b',' {
        rejoin_commutators(&mut rows, collector.judge);
    }
    table::read(rows, collector);
    collector.pieces.push(Piece::Blank);
}

/// Whether a text has its algs in columns, for a file whose extension does not say.
pub fn is_table(text: &str, judge: &Judge) -> bool {
    let delimiter = delimiter(text, judge);
    let rows: Vec<Row> =
        rows(text, delimiter).filter(|row| filled(row).count() > 0).take(SAMPLE).collect();
    let is_of_table = |row: &&Row| {
        let has_alg = filled(row).any(|cell| judge.is_plainly_alg(&cell.text));
        filled(row).count() > 1 && (has_alg || table::is_header(row, judge))
    };
    let is_mostly_cells = rows.iter().filter(is_of_table).count() * 2 >= rows.len().max(1);
    let lines = text.lines().filter(|line| line.contains(char::from(delimiter))).take(SAMPLE);
    let (sound, others): (Vec<_>, Vec<_>) = lines.partition(|line| judge.entry(line).is_some());
    split_declared(text).is_some()
        || is_mostly_cells && (delimiter == b'\t' || others.len() * 2 >= sound.len())
}

/// Excel's `sep=;` line.
fn split_declared(text: &str) -> Option<(u8, &str)> {
    let (first, rest) = text.split_once('\n')?;
    let [delimiter] = first.trim_matches('"').strip_prefix("sep=")?.as_bytes() else { return None };
    Some((*delimiter, rest))
}

/// The sign that leaves the most text in cells that are sound algs, or else that makes most rows.
fn delimiter(text: &str, judge: &Judge) -> u8 {
    let score = |&delimiter: &u8| {
        let divided: Vec<Row> =
            rows(text, delimiter).take(SAMPLE).filter(|row| row.len() > 1).collect();
        let lines = divided.iter().flatten().flat_map(|cell| cell.text.lines());
        (lines.filter(|line| judge.is_sound(line)).map(str::len).sum::<usize>(), divided.len())
    };
    (*b"|;\t,").into_iter().max_by_key(score).unwrap_or(b',')
}

/// A quote that is never closed would make one cell of all the rows below it.
fn has_unclosed_quote(text: &str, delimiter: u8) -> bool {
    let has_run_on =
        |cell: &Cell| cell.text.contains('\n') && cell.text.contains(char::from(delimiter));
    text.matches('"').count() % 2 == 1
        && records(text, delimiter).flatten().any(|cell| has_run_on(&cell))
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let is_by_line = has_unclosed_quote(text, delimiter);
    text.split(move |c| is_by_line && c == '\n').flat_map(move |part| records(part, delimiter))
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    // A record cannot fail, because the input is valid text and rows may differ in length.
    let records = builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
    records.map(move |record| {
        let cells = rejoin_brackets(record.iter().collect(), char::from(delimiter));
        cells.iter().map(|text| Cell { text: text.trim().to_owned(), links: Vec::new() }).collect()
    })
}

/// In a file of one column, `R U R', D` is one alg, not an alg named `D`.
fn rejoin_commutators(rows: &mut [Row], judge: &Judge) {
    let with_algs = rows
        .iter()
        .take(SAMPLE)
        .filter(|row| row.iter().any(|cell| judge.is_plainly_alg(&cell.text)));
    if with_algs.map(|row| if row.len() == 1 { 1 } else { -1 }).sum::<isize>() < 0 {
        return;
    }
    for row in rows.iter_mut().filter(|row| row.len() == 2) {
        let text = format!("{}, {}", row[0].text, row[1].text);
        if judge.is_sound(&text) {
            *row = vec![Cell { text, links: Vec::new() }];
        }
    }
}

/// Mends `[R, U]` and `(1,0)` that were typed without quotes and so fell into several cells.
fn rejoin_brackets(cells: Vec<&str>, delimiter: char) -> Vec<String> {
    let depth = |text: &str| {
        text.matches(['[', '(']).count() as isize - text.matches([']', ')']).count() as isize
    };
    let mut joined: Vec<String> = Vec::new();
    let mut open = 0;
    for cell in cells {
        let closes_first = cell.find([']', ')']).is_some_and(|at| !cell[..at].contains(['[', '(']));
        match joined.last_mut() {
            Some(last) if open > 0 && (closes_first || depth(cell) < 0) => {
                last.push(delimiter);
                last.push_str(cell);
                open += depth(cell);
            }
            _ => {
                joined.push(cell.to_owned());
                open = depth(cell);
            }
        }
    }
    joined
}
