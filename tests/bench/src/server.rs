//! The language server, as an editor meets it.

use std::path::Path;

use serde_json::json;

use crate::client::{Client, position};
use crate::collection::{LINES, generate};
use crate::measure::{Latencies, row, wall_ms};

const SAMPLES: usize = 2_000;
const SECTION: &str = "\
# Some cases
OLL 27: R U R' U R U2 R'
OLL 26: R U2 R' U' R U' R'
OLL 45: F [R, U] F'
OLL 33: R U R' U' R' F R F'
";

/// Spreads samples over a file.
fn line_for(sample: usize, lines: usize) -> usize {
    sample * 7_919 % lines
}

/// Types a mistake and deletes it again, waiting for the diagnostics each time.
fn keystrokes(client: &mut Client, lines: usize, count: usize, typed: &str) -> Latencies {
    Latencies::of(count, |sample| {
        let line = line_for(sample / 2, lines);
        let end =
            if typed.ends_with('\n') { position(line + 1, 0) } else { position(line, typed.len()) };
        match sample % 2 {
            0 => client.edit(position(line, 0), position(line, 0), typed),
            _ => client.edit(position(line, 0), end, ""),
        }
        client.await_diagnostics();
    })
}

fn compare_edits(measure: &str, small: &mut Client, large: &mut Client, typed: &str) {
    let base = keystrokes(small, 1_000, SAMPLES, typed).median();
    let times = keystrokes(large, LINES, SAMPLES, typed);
    let (median, p99) = (times.median(), times.p99());
    let measured = format!(
        "median {median:.2} ms, {:.1}x that in 1,000 lines; p99 {p99:.2} ms",
        median / base
    );
    row(measure, &measured, "3x; p99 10 ms", median <= 3.0 * base && p99 < 10.0);
}

fn request_row(measure: &str, times: &Latencies) {
    row(
        measure,
        &format!("median {:.2} ms, p99 {:.2} ms", times.median(), times.p99()),
        "p99 5 ms",
        times.p99() < 5.0,
    );
}

fn macro_edits(algls: &Path, text: &str) {
    let uses = text
        .lines()
        .enumerate()
        .map(|(index, line)| format!("{line}{}\n", if index % 10 == 0 { " trigger" } else { "" }));
    let mut client = Client::open(algls, &format!("trigger = R U\n{}", uses.collect::<String>()));
    let mut hovers = Vec::new();
    let edits = Latencies::of(200, |sample| {
        client.edit(position(0, 10), position(0, 11), ["F", "R"][sample % 2]);
        hovers.push(wall_ms(|| client.ask("hover", json!({ "position": position(LINES / 2, 0) }))));
        client.await_diagnostics();
    });
    let measured = format!("median {:.1} ms, p99 {:.1} ms", edits.median(), edits.p99());
    row("Editing a macro that 10,000 entries use", &measured, "50 ms", edits.p99() < 50.0);
    let hovers = Latencies::from_iter(hovers);
    let measured = format!("median {:.1} ms, p99 {:.1} ms", hovers.median(), hovers.p99());
    row(
        "A hover sent right behind that edit",
        &measured,
        "not blocked",
        hovers.median() < edits.median() / 2.0,
    );
}

pub fn run(algls: &Path) {
    let text = generate(LINES);
    let (mut small, mut large) =
        (Client::open(algls, &generate(1_000)), Client::open(algls, &text));
    let peak_when_open = large.peak_mib();
    compare_edits("An edit to its diagnostics", &mut small, &mut large, "Q ");
    compare_edits("The same, adding or removing a line", &mut small, &mut large, "R Q\n");
    let [mut few, mut many] = [1_000, LINES].map(|lines| {
        Client::open(
            algls,
            &format!("@stage oll\n{}", SECTION.repeat(lines / SECTION.lines().count())),
        )
    });
    compare_edits(
        "The same, under headings, with a case to check on each line",
        &mut few,
        &mut many,
        "R Q\n",
    );
    let hover =
        |sample| large.ask("hover", json!({ "position": position(line_for(sample, LINES), 0) }));
    request_row("Hover, with its SVG", &Latencies::of(SAMPLES, hover));
    let hints = |sample| {
        let line = line_for(sample, LINES - 60);
        large.ask(
            "inlayHint",
            json!({ "range": { "start": position(line, 0), "end": position(line + 60, 0) } }),
        );
    };
    request_row("Hints for 60 lines", &Latencies::of(SAMPLES, hints));
    macro_edits(algls, &text);

    let before = large.peak_mib();
    let [halfway, after] = [(); 2].map(|()| {
        keystrokes(&mut large, LINES, 100_000, "Q ");
        large.peak_mib()
    });
    let measured =
        format!("{before:.0} MiB; {halfway:.0} after 100,000 more edits, {after:.0} after 200,000");
    row(
        "The server's peak memory",
        &measured,
        "120 MiB, level",
        after < 120.0 && after < 1.05 * halfway,
    );
    let growth = Client::open(algls, &generate(10 * LINES)).peak_mib() / peak_when_open;
    row(
        "The server, ten times the file",
        &format!("{growth:.1}x the memory"),
        "12x",
        growth <= 12.0,
    );
}
