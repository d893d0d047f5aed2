//! Reads plain text, a line at a time.

use alg_grammar::{Role, Shape, StatementKind, address_start, is_blank, one_line, scan};

use super::judge::{Judge, words};
use super::{Collector, Line, Piece};

pub fn read(mut text: &str, collector: &mut Collector<'_>) {
    let judge = collector.judge;
    // The indentation of the headings above, which makes an outline of them.
    let mut outline: Vec<usize> = Vec::new();
    while !text.is_empty() {
        let extent = scan(text, judge.likeliest());
        let statement = text[..extent.len].trim_end();
        text = &text[extent.len..];
        if statement.contains('\n') && extent.shape == Shape::Blank {
            collector.pieces.push(Piece::Verbatim(statement.to_owned()));
        } else if statement.contains('\n') && judge.entry(statement).is_some() {
            let line = Line { code: statement.to_owned(), is_whole: true, ..Line::default() };
            collector.pieces.push(Piece::Alg(line));
        } else {
            for line in statement.split('\n') {
                let mut piece = piece(line, judge);
                if let Piece::Heading { level, .. } = &mut piece {
                    let indentation = line.len() - line.trim_start().len();
                    outline.truncate(outline.partition_point(|&outer| outer < indentation));
                    *level += outline.len();
                    outline.push(indentation);
                }
                collector.pieces.push(piece);
            }
        }
    }
}

/// What one line is.
pub fn piece(line: &str, judge: &Judge) -> Piece {
    let line = line.trim_matches(is_blank);
    let extent = scan(line, judge.likeliest());
    let end = code_end(line, extent.code.end).max(extent.code.start);
    let code = &line[extent.code.start..end];
    match extent.shape {
        _ if line.is_empty() => return Piece::Blank,
        Shape::Blank if line.starts_with("//") => return Piece::Verbatim(line.to_owned()),
        Shape::Blank => return Piece::Remark(line.to_owned()),
        Shape::Heading => return heading(line, judge),
        Shape::Directive if judge.reads_in(line, judge.likeliest()) => {
            return Piece::Verbatim(line.to_owned());
        }
        Shape::Directive => return Piece::Unread(line.to_owned()),
        _ if !line.contains(char::is_alphanumeric) && line != "/" => {
            return Piece::Remark(line.to_owned());
        }
        _ => {}
    }
    if let Some(name) = bracketed_name(line, judge) {
        return Piece::Name { name: one_line(name), is_marked: true };
    }
    let bulleted = ["- ", "* ", "• ", ": "].iter().find_map(|bullet| code.strip_prefix(bullet));
    if let Some(mut entry) = entry(bulleted.unwrap_or(code).trim_start(), judge) {
        entry.add_comment(line[..extent.code.start].trim());
        entry.add_comment(comment_text(&line[end..]));
        return Piece::Alg(entry);
    }
    match line.strip_suffix(':').map(str::trim_end) {
        Some(name) if is_title(name) => Piece::Name { name: one_line(name), is_marked: true },
        _ if is_title(line) && !line.starts_with(char::is_lowercase) => {
            Piece::Name { name: one_line(line), is_marked: false }
        }
        _ => Piece::Unread(line.to_owned()),
    }
}

/// The alg in a cell, and the comment or the aside after it.
pub fn split_comment<'a>(written: &'a str, judge: &Judge) -> (&'a str, &'a str) {
    let (code, comment) =
        written.split_at(code_end(written, scan(written, judge.likeliest()).code.end));
    let aside = split_aside(code, judge).filter(|_| comment.is_empty());
    aside.unwrap_or((code, comment_text(comment)))
}

/// A web address is a comment from its first letter, not from its `//`.
fn code_end(line: &str, scanned: usize) -> usize {
    address_start(line, scanned).map_or(scanned, |start| line[..start].trim_end().len())
}

fn comment_text(comment: &str) -> &str {
    let comment = comment.trim();
    comment.strip_prefix("//").or(comment.strip_prefix('#')).unwrap_or(comment).trim_start()
}

fn heading(line: &str, judge: &Judge) -> Piece {
    let marked = line.trim_start_matches('#');
    let title = marked.trim_end_matches('#').trim();
    match title {
        "" => Piece::Blank,
        _ if title.contains('\'') && judge.is_sound(title) => Piece::Remark(title.to_owned()),
        _ => Piece::Heading { level: line.len() - marked.len(), title: one_line(title) },
    }
}

/// `[Z Perm]` and `[F]` are names; `[R, U]` and `[U']` are moves.
fn bracketed_name<'a>(line: &'a str, judge: &Judge) -> Option<&'a str> {
    let name = line.strip_prefix('[')?.strip_suffix(']')?.trim();
    let is_word = name.starts_with(char::is_uppercase) && name.chars().all(char::is_alphabetic);
    let is_name = is_word || !judge.could_be_alg(name) && judge.entry(line).is_none();
    (is_name && !name.is_empty() && !name.contains(['[', ']'])).then_some(name)
}

fn is_title(text: &str) -> bool {
    text.starts_with(char::is_alphanumeric)
        && text.split_whitespace().nth(6).is_none()
        && !text.ends_with(['.', '!', '?', ','])
        && !text.contains("//")
}

/// A line without its comments, if it holds an alg.
fn entry(code: &str, judge: &Judge) -> Option<Line> {
    if let Some(line) = sound_entry(code, judge) {
        return Some(line);
    }
    if let Some((before, aside)) = split_aside(code, judge)
        && let Some(line) = sound_entry(before, judge)
    {
        return Some(Line { comment: aside.to_owned(), ..line });
    }
    let is_macro = matches!(scan(code, judge.likeliest()).shape, Shape::Macro { .. });
    let named = split_name(code, judge).filter(|_| !is_macro && !code.starts_with(['@', '|']));
    if let Some((name, alg)) = named {
        let label = Some(one_line(name.trim_matches('"')));
        return Some(Line { label, code: one_line(alg), ..Line::default() });
    }
    let is_whole = is_macro || code.starts_with(['@', '|']);
    let alg = if is_macro { code.split_once('=')?.1 } else { code };
    judge.is_alg(alg).then(|| Line { code: one_line(code), is_whole, ..Line::default() })
}

/// A line that the `.alg` language reads as it stands.
fn sound_entry(code: &str, judge: &Judge) -> Option<Line> {
    let statement = judge.entry(code)?;
    let StatementKind::Entry(entry) = statement.kind else { return None };
    // `F,R' U' F' ...` is a name and its alg, as `T,R U R' ...` is.
    let fixes = statement.findings.diagnostics.iter().flat_map(|diagnostic| &diagnostic.fixes);
    let mut colons = fixes.flat_map(|fix| &fix.edits).filter(|edit| edit.text.starts_with(':'));
    if let Some((name, alg)) = code.split_once(',')
        && colons.any(|colon| colon.span.start as usize == name.len())
    {
        return Some(Line { label: Some(one_line(name)), code: one_line(alg), ..Line::default() });
    }
    let is_plain = entry.role == Role::Plain && entry.ambiguity.is_none();
    let as_typed = Line { code: one_line(code), is_whole: true, ..Line::default() };
    let Some(label) = entry.label else {
        return Some(Line { is_whole: !is_plain || !entry.equals.is_empty(), ..as_typed });
    };
    let (name, alg) = (&code[label.text.range()], &code[label.span.end as usize..]);
    // An ambiguous label is left for `check` to point out, and a list number keeps its form.
    let is_mistyped_setup = name.split_whitespace().nth(2).is_some() && judge.is_alg(name);
    if !is_plain || is_mistyped_setup || code.starts_with(|c: char| c.is_ascii_digit()) {
        return Some(Line { code: code.to_owned(), ..as_typed });
    }
    Some(Line { label: Some(one_line(name)), code: one_line(alg), ..Line::default() })
}

/// Splits `R U R' (left hand)` and `R U R' - left hand` before the words.
fn split_aside<'a>(code: &'a str, judge: &Judge) -> Option<(&'a str, &'a str)> {
    // In brackets, the name of a trigger stands for its moves.
    let has_trigger = |aside: &str| aside.contains("sexy") || aside.contains("sledge");
    let bracketed = code.strip_suffix(')').and_then(|code| code.rsplit_once(" ("));
    let (before, aside) = bracketed.filter(|it| !has_trigger(it.1)).or(code.rsplit_once(" - "))?;
    let is_move = |word: &str| !word.chars().all(char::is_lowercase) && judge.is_move(word);
    let is_words = words(aside).any(|word| judge.is_prose(word)) && !words(aside).any(is_move);
    (is_words && words(before).nth(1).is_some()).then_some((before, aside))
}

/// Splits a name from the alg after it, which may be broken.
fn split_name<'a>(code: &'a str, judge: &Judge) -> Option<(&'a str, &'a str)> {
    let divided = ["\t", ":", " = ", " - ", "–", "—", "->", "=>", "→", "|", ",", ";"]
        .into_iter()
        .filter_map(|sign| {
            let (name, alg) = code.split_once(sign)?;
            let is_inside_brackets =
                name.matches(['[', '(']).count() > name.matches([']', ')']).count();
            let is_move_as_name =
                sign == ":" && name.chars().all(char::is_alphabetic) && !alg.contains([',', '/']);
            let is_name =
                is_move_as_name || !judge.is_alg(name) && name.contains(char::is_alphanumeric);
            let is_alg = judge.is_plainly_alg(alg.trim()) || sign == ":" && judge.could_be_alg(alg);
            (is_name && !name.is_empty() && !is_inside_brackets && is_alg).then_some((name, alg))
        });
    divided.min_by_key(|(name, _)| name.len()).or_else(|| split_at_space(code, judge))
}

/// `Sune R U R' U R U2 R'` and `F perm R' U' F' ...`, but not `F sexy R U R'`.
fn split_at_space<'a>(code: &'a str, judge: &Judge) -> Option<(&'a str, &'a str)> {
    let (at, _) = code.match_indices(' ').take(6).find(|&(at, _)| {
        let alg = &code[at..];
        let starts_with_move = words(alg).next().is_some_and(|word| judge.is_move(word));
        starts_with_move && words(alg).nth(3).is_some() && judge.is_sound(alg)
    })?;
    let name = &code[..at];
    let (first, lower) = (words(name).next()?, name.to_lowercase());
    let is_named = judge.is_prose(first) || words(name).nth(1).is_some() && !judge.is_move(first);
    let is_name = name.starts_with(char::is_uppercase) && is_named || lower.ends_with("perm");
    (is_name && !name.contains('\'') && !lower.contains("sexy")).then_some((name, &code[at..]))
}
