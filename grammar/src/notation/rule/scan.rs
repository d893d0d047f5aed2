//! A cursor over the text of one move.

#[derive(Clone, Copy)]
pub(super) struct Scan<'a> {
    text: &'a str,
    pub len: usize,
}

impl<'a> Scan<'a> {
    pub fn new(text: &'a str) -> Scan<'a> {
        Scan { text, len: 0 }
    }

    pub fn taken(&self) -> &'a str {
        &self.text[..self.len]
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.len..]
    }

    pub fn sees(&self, test: impl Fn(char) -> bool) -> bool {
        self.rest().starts_with(test)
    }

    pub fn eat(&mut self, expected: &str) -> bool {
        let found = self.rest().starts_with(expected);
        self.len += if found { expected.len() } else { 0 };
        found
    }

    pub fn letter(&mut self) -> Option<char> {
        let letter = self.rest().chars().next().filter(char::is_ascii_alphabetic)?;
        self.len += 1;
        Some(letter)
    }

    pub fn run(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let run = &rest[..rest.find(|c| !test(c)).unwrap_or(rest.len())];
        self.len += run.len();
        run
    }

    /// A run of digits. One too large to hold gives `u32::MAX`.
    pub fn number(&mut self) -> Option<u32> {
        let digits = self.run(|c| c.is_ascii_digit());
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
    }
}
