//! Runs a command line, and keeps what a program may rely on: its status, output and writes.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::compare::{Additions, Answer, form_of};
use crate::files::Files;

/// Splits at spaces, except inside double quotes.
fn words(line: &str) -> Vec<&str> {
    let parts = line.split('"').enumerate();
    let split = parts.map(|(index, part)| match index % 2 {
        0 => part.split_whitespace().collect(),
        _ => vec![part],
    });
    split.flatten().collect()
}

pub fn run(program: &Path, files: &Files, line: &str) -> Answer {
    let folder = tempfile::tempdir().unwrap();
    files.write(folder.path());
    let (line, input) = match line.split_once(" < ") {
        Some((line, name)) => (line, File::open(folder.path().join(name)).unwrap().into()),
        None => (line, Stdio::null()),
    };
    let arguments = &words(line)[1..];
    let mut command = Command::new(program);
    command.args(arguments).current_dir(&folder).env_remove("CLICOLOR_FORCE").stdin(input);
    let output = command.output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();

    let mut rows = vec![json!({ "status": output.status.code() })];
    let mut additions = Additions::None;
    let as_json = |line: &str| serde_json::from_str(line).unwrap_or(Value::from(line));
    match arguments {
        ["eval", ..] => rows.extend(printed.lines().map(as_json)),
        ["check", ..] if line.contains("json") => {
            rows.extend(printed.lines().map(as_json));
            additions = Additions::WarningsAndHints;
        }
        // Their text is all messages, to which a new hint may add.
        ["check", ..] | ["fmt", "--check", ..] => {}
        ["convert" | "rewrite" | "fmt" | "import", ..] => {
            rows.extend(printed.split_inclusive('\n').map(Value::from));
        }
        _ => rows.push(json!({ "output": form_of(&printed) })),
    }
    for (name, bytes) in Files::read(folder.path()).0 {
        if files.0.get(&name) != Some(&bytes) {
            rows.push(json!({ "wrote": name, "bytes": bytes.escape_ascii().to_string() }));
        }
    }
    Answer::new(rows, additions)
}
