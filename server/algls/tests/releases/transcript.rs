//! A text of steps: each is a `$ ` line, followed by its answer as one JSON value a line.

use std::fmt::{self, Display};
use std::path::Path;

use serde_json::Value;

pub struct Transcript {
    pub steps: Vec<Step>,
}

pub struct Step {
    /// The blank lines and `#` comments above it.
    comments: String,
    pub input: String,
    pub rows: Vec<Value>,
}

impl Transcript {
    pub fn read(path: &Path) -> Transcript {
        let (mut steps, mut comments) = (Vec::new(), String::new());
        for line in std::fs::read_to_string(path).unwrap().lines() {
            if let Some(input) = line.strip_prefix("$ ") {
                let comments = std::mem::take(&mut comments);
                steps.push(Step { comments, input: input.into(), rows: Vec::new() });
            } else if line.is_empty() || line.starts_with('#') {
                comments += &format!("{line}\n");
            } else {
                let row = serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {line}"));
                steps.last_mut().expect("a step above its answer").rows.push(row);
            }
        }
        assert!(!steps.is_empty(), "{} has no steps", path.display());
        Transcript { steps }
    }
}

impl Display for Transcript {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for step in &self.steps {
            writeln!(out, "{}$ {}", step.comments, step.input)?;
            step.rows.iter().try_for_each(|row| writeln!(out, "{row}"))?;
        }
        Ok(())
    }
}
