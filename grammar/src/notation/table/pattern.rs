//! Text with placeholders, such as `T{i}{F}{a}`.

/// Characters that the file syntax keeps for itself.
const RESERVED: [char; 8] = [':', '=', '#', '|', '@', '{', '}', '"'];
const MAX_TOKEN_LEN: usize = 32;
const MAX_PATTERN_LEN: usize = 1000;

#[derive(Clone)]
pub(super) struct Pattern(Vec<Part>);

#[derive(Clone)]
enum Part {
    Text(String),
    Placeholder(String),
}

impl Pattern {
    pub fn parse(mut text: &str) -> Result<Pattern, String> {
        if text.len() > MAX_PATTERN_LEN {
            return Err(format!("this is too long: the most is {MAX_PATTERN_LEN} bytes"));
        }
        let mut parts = Vec::new();
        while let Some((before, after)) = text.split_once('{') {
            let (name, rest) =
                after.split_once('}').ok_or("this `{` has no `}` to end its placeholder")?;
            parts.extend([Part::Text(before.into()), Part::Placeholder(name.into())]);
            text = rest;
        }
        parts.push(Part::Text(text.into()));
        Ok(Pattern(parts))
    }

    /// A pattern whose results are tokens.
    pub fn parse_token(text: &str) -> Result<Pattern, String> {
        let pattern = Pattern::parse(text)?;
        check_characters(&pattern.fill(|_| Some("x")).unwrap_or_default())?;
        Ok(pattern)
    }

    pub fn placeholders(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|part| match part {
            Part::Placeholder(name) => Some(name.as_str()),
            Part::Text(_) => None,
        })
    }

    /// `None` if a placeholder has no value.
    pub fn fill<'a>(&'a self, value: impl Fn(&str) -> Option<&'a str>) -> Option<String> {
        let text = |part: &'a Part| match part {
            Part::Text(text) => Some(text.as_str()),
            Part::Placeholder(name) => value(name),
        };
        self.0.iter().map(text).collect()
    }
}

/// Refuses characters that would be misread in a token or a mark, such as `:` and `#`.
fn check_characters(text: &str) -> Result<(), String> {
    if text.contains(|c: char| c.is_whitespace() || c.is_control()) {
        Err("a token cannot hold white space".into())
    } else if let Some(c) = text.chars().find(|c| RESERVED.contains(c)) {
        Err(format!("a token cannot hold `{c}`, which has a meaning in every file"))
    } else if let Some(opener) = ["//", "/*"].iter().find(|opener| text.contains(*opener)) {
        Err(format!("a token cannot hold `{opener}`, which starts a comment"))
    } else {
        Ok(())
    }
}

/// Refuses a token, or a part of one, that is too long or holds the wrong characters.
pub(super) fn check_spelling(text: &str) -> Result<(), String> {
    if text.len() > MAX_TOKEN_LEN {
        return Err(format!("a token can be at most {MAX_TOKEN_LEN} bytes long"));
    }
    check_characters(text)
}
