//! Whole files: in process, and through `algls check` and `algls eval`.

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};

use alg_analysis::Document;
use nix::sys::resource::UsageWho;

use crate::collection::{LINES, generate};
use crate::measure::{cpu_ms, row};
use crate::peers;

const ROUNDS: usize = 9;
const RUNS: usize = 3;

fn parse_and_evaluate(text: &str) {
    let document = Document::alone(text);
    let mut items = document.items(document.span());
    while let Some(item) = &items.next() {
        black_box(item.effect().expect("a state"));
    }
}

fn command_ms(algls: &Path, command: &str, file: &Path) -> f64 {
    cpu_ms(UsageWho::RUSAGE_CHILDREN, RUNS, || {
        let status = Command::new(algls)
            .arg(command)
            .arg(file)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
        assert!(status.expect("algls starts").success());
    })
}

fn evaluated_facelets(algls: &Path, file: &Path) -> Vec<String> {
    let output = Command::new(algls).arg("eval").arg(file).output().expect("algls starts");
    let rows =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    rows.map(|row| row.expect("JSON")["facelets"].as_str().expect("facelets").to_owned()).collect()
}

fn least(times: &[f64]) -> f64 {
    times.iter().copied().fold(f64::INFINITY, f64::min)
}

/// Compares the best rounds, since a busy machine only ever adds time, and shows the worst too.
fn ratio(measure: &str, ours: &[f64], peer: &str, theirs: &[f64], target: f64) {
    let (ms, peer_ms) = (least(ours), least(theirs));
    let worst = least(&Vec::from_iter(ours.iter().zip(theirs).map(|(ours, theirs)| theirs / ours)));
    let measured = format!(
        "{:.1}x {peer} ({ms:.0} ms against {peer_ms:.0} ms); worst round {worst:.1}x",
        peer_ms / ms
    );
    row(measure, &measured, &format!("{target}x"), peer_ms / ms >= target);
}

pub fn run(algls: &Path) {
    let (text, folder) = (generate(LINES), tempfile::tempdir().expect("a scratch folder"));
    let (file, tenfold) = (folder.path().join("collection.alg"), folder.path().join("tenfold.alg"));
    std::fs::write(&file, &text).expect("room to write");
    std::fs::write(&tenfold, generate(10 * LINES)).expect("room to write");

    let (js, rs) = (peers::js_facelets(&file), peers::rs_facelets(&text));
    let ours = evaluated_facelets(algls, &file);
    let agreed =
        (0..LINES).filter(|&line| ours[line] == js[line] && ours[line] == rs[line]).count();
    row("States on which all three agree", &format!("{agreed} of {LINES}"), "all", agreed == LINES);
    assert_eq!(agreed, LINES, "times mean nothing unless the states agree");

    // All take turns, so that each meets the machine's quick and slow spells.
    let round = |_| {
        [
            peers::js_ms(&file),
            peers::rs_ms(&text, RUNS),
            cpu_ms(UsageWho::RUSAGE_SELF, RUNS, || parse_and_evaluate(&text)),
            command_ms(algls, "check", &file),
            command_ms(algls, "eval", &file),
            command_ms(algls, "check", &tenfold),
        ]
    };
    let rounds: Vec<_> = (0..ROUNDS).map(round).collect();

    let [js, rs, in_process, check, eval, tenfold] =
        std::array::from_fn(|index| Vec::from_iter(rounds.iter().map(|round| round[index])));
    ratio("Parse and evaluate, in process", &in_process, "cubing.js", &js, 60.0);
    ratio("Parse and evaluate, in process", &in_process, "cubing.rs", &rs, 4.0);
    ratio("`algls check`", &check, "cubing.js", &js, 40.0);
    ratio("`algls eval`", &eval, "cubing.js", &js, 15.0);
    let growth = least(&tenfold) / least(&check);
    row(
        "`algls check`, ten times the file",
        &format!("{growth:.1}x the time"),
        "12x",
        growth <= 12.0,
    );
}
