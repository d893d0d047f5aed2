//! Splits the input into message bodies, and resynchronises after a bad header.

use std::io::{BufRead, Read};

/// Room for the largest file that is analysed, with every byte escaped.
const MAX_BODY_BYTES: u64 = 8 * alg_ide::limits::FILE_BYTES as u64;
const MAX_HEADER_BYTES: usize = 4096;
const LENGTH_HEADER: &[u8] = b"content-length:";

/// A body, or what was wrong with its headers.
pub type Frame = Result<Vec<u8>, &'static str>;

pub struct Frames<R> {
    input: R,
    /// Input that was read as part of a body, but starts the next headers.
    unread: Vec<u8>,
}

impl<R: BufRead> Frames<R> {
    pub fn new(input: R) -> Frames<R> {
        Frames { input, unread: Vec::new() }
    }

    /// Only the end of a long line is kept: a header may follow a body that was skipped.
    fn line(&mut self) -> Option<Vec<u8>> {
        let mut line = std::mem::take(&mut self.unread);
        while !line.ends_with(b"\n") {
            line.drain(..line.len().saturating_sub(MAX_HEADER_BYTES));
            self.read_line(MAX_HEADER_BYTES as u64, &mut line)?;
        }
        Some(line)
    }

    fn read_line(&mut self, most: u64, into: &mut Vec<u8>) -> Option<usize> {
        (&mut self.input).take(most).read_until(b'\n', into).ok().filter(|&count| count > 0)
    }

    /// Reads a body. If `length` was too large, the start of the next message goes to `unread`.
    fn body(&mut self, length: u64) -> Option<Vec<u8>> {
        let mut body = Vec::new();
        while (body.len() as u64) < length {
            let start = body.len();
            self.read_line(length - start as u64, &mut body)?;
            let tail = start.max(body.len().saturating_sub(MAX_HEADER_BYTES));
            // JSON has no line end inside a string, so this cannot be a user's text.
            if body.ends_with(b"\n")
                && let Some((at, Some(_))) = find_length(&body[tail..])
            {
                self.unread = body.split_off(tail + at);
                return Some(body);
            }
        }
        let end = body.iter().rposition(|&byte| byte == b'}').map_or(0, |at| at + 1);
        if body[end..].first().is_some_and(|byte| byte.eq_ignore_ascii_case(&LENGTH_HEADER[0])) {
            self.unread = body.split_off(end);
        }
        Some(body)
    }
}

/// Where the last length header in a line starts, and its value if that is a number.
fn find_length(line: &[u8]) -> Option<(usize, Option<u64>)> {
    let mut windows = line.windows(LENGTH_HEADER.len());
    let at = windows.rposition(|window| window.eq_ignore_ascii_case(LENGTH_HEADER))?;
    let value = str::from_utf8(&line[at + LENGTH_HEADER.len()..]).ok();
    Some((at, value.and_then(|value| value.trim().parse().ok())))
}

impl<R: BufRead> Iterator for Frames<R> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        let mut length = Err("a message needs a Content-Length header");
        let mut has_headers = false;
        loop {
            let line = self.line()?;
            let is_blank = line.trim_ascii().is_empty();
            if is_blank && has_headers {
                return match length {
                    Ok(length) => self.body(length).map(Ok),
                    Err(reason) => Some(Err(reason)),
                };
            }
            has_headers |= !is_blank;
            match find_length(&line) {
                Some((_, Some(value))) if value <= MAX_BODY_BYTES => length = Ok(value),
                Some(_) => length = Err("the Content-Length is not a possible size"),
                None => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NEXT: &str = "Content-Length: 7\r\n\r\n{\"b\":2}";

    fn bodies(input: &str) -> Vec<String> {
        let shown =
            |frame: Frame| frame.map_or("!".into(), |body| String::from_utf8(body).unwrap());
        Frames::new(input.as_bytes()).map(shown).collect()
    }

    #[test]
    fn headers_may_vary() {
        let input = "\r\ncontent-length:3\nContent-Type: x; charset=utf8\n\n{\n}";
        assert_eq!(bodies(&format!("{input}{NEXT}")), ["{\n}", "{\"b\":2}"]);
    }

    #[test]
    fn a_wrong_length_never_costs_the_next_message() {
        for length in 0..200 {
            let found = bodies(&format!("Content-Length: {length}\r\n\r\n{{\"a\":1}}{NEXT}"));
            assert_eq!(found.last().unwrap(), "{\"b\":2}", "with {length}");
            assert!(length < 7 || found[0] == "{\"a\":1}", "with {length}");
        }
    }

    #[test]
    fn a_body_without_a_usable_length_is_skipped() {
        let long = "x".repeat(3 * MAX_HEADER_BYTES - 10);
        for header in ["Hello: 2", "Content-Length: -1", "Content-Length: 99999999999999"] {
            assert_eq!(bodies(&format!("{header}\r\n\r\n{long}{NEXT}")), ["!", "{\"b\":2}"]);
        }
    }

    #[test]
    fn a_header_inside_a_string_is_text() {
        let body = "{\"a\":\"Content-Length: 5\"\n}";
        assert_eq!(bodies(&format!("Content-Length: {}\r\n\r\n{body}", body.len())), [body]);
    }
}
