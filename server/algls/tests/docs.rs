//! Checks the manual's examples, links and list of diagnostic codes.

use std::path::{Path, PathBuf};

use alg_grammar::{Code, Severity, Source};
use alg_ide::{Document, Files, Scope};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn pages() -> Vec<(PathBuf, String)> {
    let walk = ignore::WalkBuilder::new(root()).require_git(false).build();
    let paths = walk.map(|entry| entry.unwrap().into_path());
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// The code blocks in one language, each with the line before its text.
fn fences<'a>(page: &'a str, language: &str) -> Vec<(usize, &'a str)> {
    let opening = format!("```{language}\n");
    let starts = page.match_indices(&opening).map(|(at, _)| at + opening.len());
    starts
        .map(|start| (page[..start].lines().count(), page[start..].split("```").next().unwrap()))
        .collect()
}

/// An example's table is the first `toml` block of its page.
struct Table<'a>(Option<&'a str>);

impl Files for Table<'_> {
    fn read(&self, _from: &str, path: &str) -> Result<Source, String> {
        let table = self.0.filter(|_| path.ends_with(".toml")).ok_or("no such file")?;
        Ok(Source { key: path.into(), text: table.into() })
    }
}

fn mistakes(example: &str, table: &Table<'_>) -> Vec<String> {
    let mut expected: Vec<(usize, String)> = Vec::new();
    for (index, line) in example.lines().enumerate() {
        let comment = line.rsplit_once("// ").map_or("", |(_, comment)| comment);
        if ["error: ", "warning: ", "hint: "].iter().any(|severity| comment.starts_with(severity)) {
            expected.push((index, comment.to_owned()));
        }
    }
    let mut mistakes = Vec::new();
    for found in
        alg_ide::diagnostics(&Document::new("example.alg", example, Scope::default(), table))
    {
        let line = example[..found.span.start as usize].matches('\n').count();
        let found_as = (line, format!("{}: {}", found.severity.name(), found.code.name()));
        match expected.iter().position(|wanted| *wanted == found_as) {
            Some(index) => drop(expected.remove(index)),
            None if found.severity == Severity::Hint => {}
            None => mistakes.push(format!("line {}: {}", line + 1, found.message)),
        }
    }
    mistakes
        .extend(expected.iter().map(|(line, wanted)| format!("line {}: no {wanted}", line + 1)));
    mistakes
}

#[test]
fn every_example_gets_the_diagnostics_that_it_says() {
    let (mut examples, mut failures) = (0, Vec::new());
    for (path, page) in pages() {
        let table = Table(fences(&page, "toml").first().map(|(_, table)| *table));
        for (line, example) in fences(&page, "alg") {
            examples += 1;
            let place = |mistake| format!("{}, example at line {line}, {mistake}", path.display());
            failures.extend(mistakes(example, &table).into_iter().map(place));
        }
    }
    assert!(examples > 20, "only {examples} examples were found");
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_link_leads_to_a_file() {
    let mut dead = Vec::new();
    for (path, page) in pages() {
        let prose: String = page.split('`').step_by(2).collect();
        let targets = prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        let missing =
            targets.filter(|target| !target.contains(':') && !path.with_file_name(target).exists());
        dead.extend(missing.map(|target| format!("{}: {target}", path.display())));
    }
    assert!(dead.is_empty(), "{}", dead.join("\n"));
}

#[test]
fn every_code_is_documented() {
    let page = std::fs::read_to_string(root().join("docs/diagnostics.md")).unwrap();
    let missing: Vec<_> =
        Code::ALL.iter().filter(|code| !page.contains(&format!("| `{}` |", code.name()))).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
