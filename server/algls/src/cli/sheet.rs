//! `algls sheet`: prints a file as an HTML page with pictures.

use alg_ide::Options;
use clap::Args;

use super::input::OneInput;
use super::output::{self, Outcome};

/// Print one HTML page with a picture for each case, ready to put on paper
#[derive(Args)]
#[command(after_help = "Example:\n  algls sheet pll.alg > pll.html")]
pub struct Sheet {
    #[command(flatten)]
    input: OneInput,
}

impl Sheet {
    pub fn run(self) -> Outcome {
        let input = self.input.open()?;
        output::print(&alg_ide::sheet(&input.document, &Options::default()))?;
        Ok(input.report_errors())
    }
}
