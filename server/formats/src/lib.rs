//! Turns a collection kept as text, Markdown or a spreadsheet into an `.alg` file.
//!
//! A reader for the format gives `Piece`s. Passes over them then attach names, and work out the
//! directives, before they are written.
//!
//! This crate is internal to algls. Its items may change in any version.

mod cell;
mod delimited;
mod dialects;
mod grid;
mod judge;
mod markdown;
mod names;
mod solves;
mod stage;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod write;

use std::sync::Arc;

use alg_grammar::{Face, Notation, Puzzle};

use self::judge::Judge;

/// What the user knows about a collection. The rest is worked out from it.
#[derive(Default)]
pub struct ImportOptions {
    /// Its extension gives the format, and its words may name a puzzle or a stage.
    pub file_name: String,
    pub puzzle: Option<Puzzle>,
    pub notation: Option<Arc<Notation>>,
    /// The buffer of a 3-style grid.
    pub buffer: Option<Vec<Face>>,
}

pub struct ImportedCollection {
    pub text: String,
    pub algs: usize,
    /// How many lines and cells were not understood, and are now comments.
    pub unread: usize,
    /// What was worked out rather than read, for the user to confirm.
    pub notes: Vec<String>,
}

enum Piece {
    Blank,
    Heading {
        level: usize,
        title: String,
    },
    /// Text that may name what follows. `is_marked` if brackets or a colon show that it does.
    Name {
        name: String,
        is_marked: bool,
    },
    Alg(Line),
    /// A directive or a comment, already in the `.alg` language.
    Verbatim(String),
    /// Text that was never meant as an alg, such as a column's title.
    Remark(String),
    Unread(String),
}

#[derive(Clone, Default)]
struct Line {
    label: Option<String>,
    /// May be a whole macro or equation, or start with a label that is best left as typed.
    code: String,
    /// Whether `code` holds more than an alg, so that it can take no label.
    is_whole: bool,
    is_alternative: bool,
    comment: String,
}

impl Line {
    fn add_comment(&mut self, comment: &str) {
        if !self.comment.is_empty() && !comment.is_empty() {
            self.comment += "; ";
        }
        self.comment += comment;
    }
}

impl Piece {
    fn line(&self) -> Option<&Line> {
        if let Piece::Alg(line) = self { Some(line) } else { None }
    }
}

/// What the readers of all formats share.
struct Collector<'a> {
    options: &'a ImportOptions,
    judge: &'a Judge,
    pieces: Vec<Piece>,
    notes: Vec<String>,
}

/// How many lines and cells a collection can have. All of them are in memory at once.
pub const MOST_CELLS: usize = 4_000_000;

/// An upper bound on the lines and cells of a text, whatever its format.
pub fn count_cells(text: &str) -> usize {
    text.matches(['\n', '\r', ',', ';', '\t', '|']).count() - text.matches("\r\n").count()
}

pub fn import(text: &str, options: &ImportOptions) -> ImportedCollection {
    let text = text.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n");
    let judge = &Judge::new(&text, options);
    let mut collector = Collector { options, judge, pieces: Vec::new(), notes: Vec::new() };
    let (stem, extension) = options.file_name.rsplit_once('.').unwrap_or((&options.file_name, ""));
    match extension.to_lowercase().as_str() {
        "md" | "markdown" => markdown::read(&text, &mut collector),
        "csv" | "tsv" => delimited::read(&text, &mut collector),
        _ if markdown::is_markdown(&text) => markdown::read(&text, &mut collector),
        _ if delimited::is_table(&text, judge) => delimited::read(&text, &mut collector),
        _ => text::read(&text, &mut collector),
    }
    let Collector { pieces, mut notes, .. } = collector;
    let pieces = solves::mark_scrambles(names::attach(pieces), &mut notes);
    let dialects = dialects::choose(&pieces, stem, options, judge, &mut notes);
    let written = write::write(&pieces, &dialects, judge);
    ImportedCollection {
        text: stage::declare(written, &pieces, stem, &mut notes),
        algs: pieces.iter().filter_map(Piece::line).count(),
        unread: pieces.iter().filter(|piece| matches!(piece, Piece::Unread(_))).count(),
        notes,
    }
}

/// The words of a title or a file name, in lower case.
fn title_words(title: &str) -> Vec<String> {
    let words = title.split(|c: char| !c.is_alphanumeric() && c != '×');
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
