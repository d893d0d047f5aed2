//! `algls import`: prints a text, Markdown, CSV or TSV file as `.alg`.

use std::path::PathBuf;

use alg_grammar::{Face, piece_faces};
use alg_ide::{ImportOptions, count_cells, import, limits};
use clap::{Args, ValueHint};

use super::input::{Origin, ScopeArgs, read_failure};
use super::output::{self, Failure, Outcome, Status, counted, note};

/// Turn a collection kept as text, Markdown, CSV or TSV into an .alg file
#[derive(Args)]
#[command(after_help = "\
What is not understood is kept as a comment. A broken alg stays an alg, for `algls check` to find.

Examples:
  algls import notes.md > notes.alg
  algls import --buffer UFR corners.csv | algls check -")]
pub struct Import {
    /// A .txt, .md, .csv or .tsv file, or - for standard input
    #[arg(required_unless_present = "alg", value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// One line, in place of a file
    #[arg(short = 'e', long, allow_hyphen_values = true, conflicts_with = "file")]
    alg: Option<String>,
    /// The buffer of a 3-style grid, such as UFR or DF [default: the one that the algs use]
    #[arg(long, value_name = "STICKER", value_parser = buffer)]
    buffer: Option<Buffer>,
    #[command(flatten)]
    scope_args: ScopeArgs,
}

/// Clap would take a field of type `Vec` for a repeated option.
type Buffer = Vec<Face>;

fn buffer(name: &str) -> Result<Buffer, &'static str> {
    piece_faces(&name.to_uppercase()).ok_or("name a corner or an edge, such as UFR or DF")
}

impl Import {
    pub fn run(self) -> Outcome {
        let origin = Origin::either(self.file.as_deref(), self.alg.as_deref());
        let scope = self.scope_args.scope()?;
        let text = origin.read().map_err(|error| read_failure(&origin.name(), &error))?.text;
        if text.trim_end_matches('\0').contains('\0') || text.starts_with("%PDF") {
            let name = origin.name();
            return Err(Failure::usage(format!(
                "{name} holds binary data; export it as CSV or text first"
            )));
        }
        let most = limits::IMPORTED_CELLS;
        if count_cells(&text) > most {
            return Err(Failure::input(format!(
                "{}: error[limit]: a collection to import can have at most {most} lines and cells; split it",
                origin.name()
            )));
        }
        let file_name = self.file.as_deref().and_then(|path| path.file_name()).unwrap_or_default();
        let options = ImportOptions {
            file_name: file_name.to_string_lossy().into_owned(),
            puzzle: self.scope_args.puzzle,
            notation: self.scope_args.notation.map(|_| scope.dialect.notation().clone()),
            buffer: self.buffer,
        };
        let imported = import(text.trim_end_matches(['\0', '\u{1a}']), &options);
        output::print(&imported.text)?;
        imported.notes.iter().for_each(|text| note(&format!("note: {text}")));
        let kept = match imported.unread {
            0 => String::new(),
            1 => "; 1 line that is no alg is kept as a comment".into(),
            lines => format!("; {lines} lines that are no algs are kept as comments"),
        };
        note(&format!("imported {}{kept}", counted(imported.algs, "alg")));
        Ok(Status::Clean)
    }
}
