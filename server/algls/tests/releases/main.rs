//! Replays what each release answered. `tests/releases/README.md` has the promises and the format.

#[allow(dead_code, reason = "the tests of the server use the rest")]
#[path = "../lsp/client.rs"]
mod client;
mod command;
mod compare;
mod files;
mod request;
mod transcript;

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::compare::Answer;
use crate::files::Files;
use crate::transcript::Transcript;

/// Gives a program's answer to one step of a transcript.
type Ask = fn(program: &Path, files: &Files, step: &str) -> Answer;

const COMMANDS: (&str, Ask) = ("commands.txt", command::run);
const REQUESTS: (&str, Ask) = ("requests.txt", request::send);

fn releases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/releases")
}

fn replay((name, ask): (&str, Ask)) {
    let entries = releases().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<PathBuf> = entries.filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty());
    let mut breaks = Vec::new();
    for folder in folders {
        let files = Files::read(&folder.join("files"));
        let release = folder.file_name().unwrap().display();
        for step in Transcript::read(&folder.join(name)).steps {
            assert!(!step.rows.is_empty(), "{release}: `{}` has no recorded answer", step.input);
            let answer = ask(env!("CARGO_BIN_EXE_algls").as_ref(), &files, &step.input);
            if let Err(difference) = answer.keeps(&step.rows) {
                breaks.push(format!("{release}/{name}: {}\n{difference}", step.input));
            }
        }
    }
    assert!(breaks.is_empty(), "a promise is broken:\n\n{}\n", breaks.join("\n\n"));
}

#[test]
fn commands_answer_as_in_every_release() {
    replay(COMMANDS);
}

#[test]
fn the_server_answers_as_in_every_release() {
    replay(REQUESTS);
}

/// Fills in the steps that have no answer yet. It never replaces an answer.
#[test]
#[ignore = "records a release: RELEASED must name its binary"]
fn record() {
    let program = std::env::var_os("RELEASED").expect("RELEASED names the released binary");
    let version = Command::new(&program).arg("--version").output().unwrap().stdout;
    let version = String::from_utf8(version).unwrap();
    let folder = releases().join(version.trim().strip_prefix("algls ").unwrap());
    let files = Files::read(&folder.join("files"));
    for (name, ask) in [COMMANDS, REQUESTS] {
        let mut transcript = Transcript::read(&folder.join(name));
        for step in transcript.steps.iter_mut().filter(|step| step.rows.is_empty()) {
            step.rows = ask(program.as_ref(), &files, &step.input).rows;
            assert!(!step.rows.is_empty(), "`{}` has an empty answer", step.input);
        }
        std::fs::write(folder.join(name), transcript.to_string()).unwrap();
    }
}
