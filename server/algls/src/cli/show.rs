//! `algls show`.

use std::io::Write;

use alg_analysis::Item;
use alg_puzzles::{Picture, Scheme};
use clap::Args;

use super::input::OneInput;
use super::output::{self, Outcome, printable};

/// Draw the puzzle after each alg
#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    input: OneInput,
}

impl Show {
    pub fn run(self) -> Outcome {
        let input = self.input.open()?;
        let mut out = output::stdout();
        for item in input.document.items(input.document.span()) {
            if let (Some(_), Ok(state)) = (item.entry(), Item::state(&item)) {
                let grid = Picture::of(&state, &Scheme::default()).grid();
                let picture = if output::has_colour() { grid.ansi() } else { grid.letters() };
                writeln!(out, "{}\n{picture}\n", printable(item.text(item.statement.code)))?;
            }
        }
        out.flush()?;
        Ok(input.report_errors())
    }
}
