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
        let (mut dialect, mut dialect_fields) = (None, Vec::new());
        input.document.check_each(|item| {
            if item.entry().is_none() {
                return Ok(());
            }
            if dialect.as_ref() != Some(&item.scope.dialect) {
                dialect = Some(item.scope.dialect.clone());
                dialect_fields = format!(r#","puzzle":"{}""#, item.puzzle()).into_bytes();
                write_text(&mut dialect_fields, "notation", Some(item.scope.dialect.id()))?;
            }
            out.write_all(br#"{"line":"#)?;
            to_writer(&mut out, &lines.line(item.statement.code.start as usize))?;
            write_text(&mut out, "label", item.title())?;
            out.write_all(&dialect_fields)?;
            write_results(&mut out, item)
        })?;
        out.flush()?;
        Ok(input.report_errors())
    }
}

fn write_results(out: &mut impl Write, item: &Item<'_>) -> io::Result<()> {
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

#[inline(always)]
fn write_key(out: &mut impl Write, key: &str) -> io::Result<()> {
    out.write_all(b",\"")?;
    out.write_all(key.as_bytes())?;
    out.write_all(b"\":")
}

#[inline(always)]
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
    write_key(out, "metrics")?;
    for (index, &metric) in Metric::of(item.puzzle()).iter().enumerate() {
        out.write_all(if index == 0 { b"{\"" } else { b",\"" })?;
        out.write_all(metric.name().as_bytes())?;
        out.write_all(b"\":")?;
        to_writer(&mut *out, &tally.count(metric))?;
    }
    out.write_all(b"}")
}

fn write_state(out: &mut impl Write, state: &State) -> io::Result<()> {
    if let Some(facelets) = state.facelets() {
        out.write_all(br#","facelets":""#)?;
        out.write_all(facelets.as_bytes())?;
        out.write_all(b"\"")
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
