//! What can be told from the start of a line without a notation: list numbers, quoted labels
//! and the start of a solve.

use crate::text::{QUOTES, digits_len, is_blank, word_len};

/// For a line that starts with `7.`, `7)` or `3. (9.41)`: the length of the digits, and of all that.
pub(super) fn list_number_len(text: &str) -> Option<(usize, usize)> {
    let digits = digits_len(text);
    let rest = text[digits..].strip_prefix(['.', ')']).filter(|_| digits > 0)?;
    if rest.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let rest = rest.trim_ascii_start();
    let word = rest.split_ascii_whitespace().next().unwrap_or("");
    let time = word.trim_matches(['(', ')', '+', 'D', 'N', 'F']);
    let is_time = word.trim_matches(['(', ')']) == "DNF"
        || time.contains('.')
            && time.starts_with(|c: char| c.is_ascii_digit())
            && time.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b':'));
    Some((digits, if is_time { text.len() - rest.len() + word.len() } else { digits + 1 }))
}

/// The length of the quoted label at the start of a line, with its quotes.
pub(super) fn quoted_label_len(line: &str) -> Option<usize> {
    let inner = line.strip_prefix(QUOTES)?;
    inner.match_indices(QUOTES).map(|(at, quote)| at + quote.len()).find_map(|end| {
        let after = inner[end..].trim_start_matches(' ');
        let is_divided = after.starts_with([':', '=', '\t']) || after.starts_with("- ");
        is_divided.then_some(line.len() - inner.len() + end)
    })
}

/// Whether a line starts with `@scramble`, `Scramble:`, `2. Scramble:` or `Scramble #2:`.
pub(super) fn starts_solve(code: &str) -> bool {
    const WORD: &str = "scramble";
    let is_space = |c| c != '\t' && is_blank(c);
    let is_digit = |c: char| c.is_ascii_digit();
    let label =
        list_number_len(code).map_or(code, |(_, len)| code[len..].trim_start_matches(is_space));
    let word = code.strip_prefix('@').or(label.strip_prefix('"')).unwrap_or(label);
    let Some((_, rest)) =
        word.split_at_checked(WORD.len()).filter(|(word, _)| word.eq_ignore_ascii_case(WORD))
    else {
        return false;
    };
    if code.starts_with('@') {
        return word_len(word) == WORD.len();
    }
    let rest = rest.trim_start_matches(|c| is_space(c) || is_digit(c) || c == '#');
    let rest = rest.strip_prefix('"').unwrap_or(rest).trim_start_matches(is_space);
    let is_macro = rest.trim_start().starts_with('=');
    !is_macro && (rest.starts_with([':', '：', '\t']) || rest.starts_with("- "))
}
