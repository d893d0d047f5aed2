//! `algls eval`. Rows are written piece by piece: building JSON values costs more than the cubing.

use std::io::{self, Write};

use alg_analysis::{Item, NoState};
use alg_grammar::Metric;
use alg_puzzles::State;
use clap::Args;
use serde_json::to_writer;

use super::input::OneInput;
use super::lines::Lines;
use super::output::{self, Outcome, write_json};

/// Print the state, counts and order of each alg, as one JSON object a line
#[derive(Args)]
#[command(after_help = "\
Examples:
  algls eval -e \"[R, U]\"
  algls eval --puzzle square1 -e \"/ (3,0) /\"
  algls eval pll.alg | jq .metrics.htm")]
pub struct Eval {
    #[command(flatten)]
    input: OneInput,
}

impl Eval {
    pub fn run(self) -> Outcome {
        let input = self.input.open()?;
        let (mut out, lines) = (output::stdout(), Lines::new(&input.text));
        input.document.check_each(|item| match item.entry() {
            Some(_) => write_row(&mut out, lines.line(item.statement.code.start as usize), item),
            None => Ok(()),
        })?;
        out.flush()?;
        Ok(input.report_errors())
    }
}

fn write_row(out: &mut impl Write, line: usize, item: &Item<'_>) -> io::Result<()> {
    out.write_all(br#"{"line":"#)?;
    to_writer(&mut *out, &line)?;
    write_text(out, "label", item.title())?;
    write!(out, r#","puzzle":"{}""#, item.puzzle())?;
    write_text(out, "notation", Some(item.scope.dialect.id()))?;
    write_metrics(out, item)?;
    let state = item.state();
    write_key(out, "order")?;
    to_writer(&mut *out, &state.as_ref().ok().and_then(State::order))?;
    write_text(out, "case", item.case().and_then(|case| case.name).as_deref())?;
    match &state {
        Ok(state) => write_state(out, state)?,
        Err(NoState(message)) => write_text(out, "error", Some(message))?,
    }
    out.write_all(b"}\n")
}

fn write_key(out: &mut impl Write, key: &str) -> io::Result<()> {
    [",\"", key, "\":"].iter().try_for_each(|piece| out.write_all(piece.as_bytes()))
}

fn write_text(out: &mut impl Write, key: &str, text: Option<&str>) -> io::Result<()> {
    write_key(out, key)?;
    match text {
        Some(text) => write_json(out, text),
        None => out.write_all(b"null"),
    }
}

fn write_object<V: serde::Serialize>(
    out: &mut impl Write,
    key: &str,
    pairs: impl IntoIterator<Item = (&'static str, V)>,
) -> io::Result<()> {
    write_key(out, key)?;
    Ok(serde::Serializer::collect_map(&mut serde_json::Serializer::new(out), pairs)?)
}

fn write_metrics(out: &mut impl Write, item: &Item<'_>) -> io::Result<()> {
    let Some(tally) = item.tally() else { return write_text(out, "metrics", None) };
    let metrics = Metric::of(item.puzzle()).iter();
    write_object(out, "metrics", metrics.map(|&metric| (metric.name(), tally.count(metric))))
}

fn write_state(out: &mut impl Write, state: &State) -> io::Result<()> {
    if let Some(facelets) = state.facelets() {
        write!(out, r#","facelets":"{facelets}""#)
    } else if let Some(dials) = state.dials() {
        write_object(out, "dials", [("front", dials.front), ("back", dials.back)])
    } else if let Some(layers) = state.layers() {
        let [top, bottom] = [layers.top, layers.bottom].map(|slots| slots.join(r#"",""#));
        let equator = layers.equator;
        write!(out, r#","layers":{{"top":["{top}"],"bottom":["{bottom}"],"equator":"{equator}"}}"#)
    } else {
        write_object(out, "stickers", state.stickers().unwrap_or_default())
    }
}
