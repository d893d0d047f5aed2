//! Whole files: in process, and through `algls check` and `algls eval`.

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};

use alg_analysis::Document;
use nix::sys::resource::UsageWho;

use crate::collection::{LINES, generate};
use crate::measure::{cpu_ms, row};
use crate::peers;

const RUNS: usize = 9;

fn parse_and_evaluate(text: &str) {
    let document = Document::alone(text);
    for item in document.items(document.span()) {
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

fn ratio(measure: &str, ms: f64, peer: &str, peer_ms: f64, target: f64) {
    let measured = format!("{:.1}x {peer} ({ms:.1} ms against {peer_ms:.0} ms)", peer_ms / ms);
    row(measure, &measured, &format!("{target}x"), peer_ms / ms >= target);
}

pub fn run(algls: &Path) {
    let (text, folder) = (generate(LINES), tempfile::tempdir().expect("a scratch folder"));
    let (file, tenfold) = (folder.path().join("collection.alg"), folder.path().join("tenfold.alg"));
    std::fs::write(&file, &text).expect("room to write");
    std::fs::write(&tenfold, generate(10 * LINES)).expect("room to write");

    let (js, rs) = (peers::cubing_js(&file), peers::cubing_rs(&text, RUNS));
    let ours = evaluated_facelets(algls, &file);
    let agreed = (0..LINES)
        .filter(|&line| ours[line] == js.facelets[line] && ours[line] == rs.facelets[line])
        .count();
    row("States on which all three agree", &format!("{agreed} of {LINES}"), "all", agreed == LINES);
    assert_eq!(agreed, LINES, "times mean nothing unless the states agree");

    let in_process = cpu_ms(UsageWho::RUSAGE_SELF, RUNS, || parse_and_evaluate(&text));
    ratio("Parse and evaluate, in process", in_process, "cubing.js", js.ms, 60.0);
    ratio("Parse and evaluate, in process", in_process, "cubing.rs", rs.ms, 4.0);
    let check = command_ms(algls, "check", &file);
    ratio("`algls check`", check, "cubing.js", js.ms, 40.0);
    ratio("`algls eval`", command_ms(algls, "eval", &file), "cubing.js", js.ms, 15.0);
    let growth = command_ms(algls, "check", &tenfold) / check;
    row(
        "`algls check`, ten times the file",
        &format!("{growth:.1}x the time"),
        "12x",
        growth <= 12.0,
    );
}
