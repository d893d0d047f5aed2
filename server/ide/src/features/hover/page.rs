//! A hover's text, written at once as Markdown and as plain text.

use alg_grammar::Span;
use alg_puzzles::{Captioned, Picture};

use super::Hover;
use crate::render::counts::DOT;
use crate::render::markdown;
use crate::{Options, PreviewStyle};

/// Text within a line.
#[derive(Clone, Default)]
pub(super) struct Phrase {
    markdown: String,
    plain: String,
}

impl Phrase {
    pub fn text(text: &str) -> Phrase {
        Phrase { markdown: markdown::escape(text), plain: markdown::one_line(text) }
    }

    pub fn strong(text: &str) -> Phrase {
        let Phrase { markdown, plain } = Phrase::text(&cut(text, 60));
        Phrase {
            markdown: if plain.is_empty() { markdown } else { format!("**{markdown}**") },
            plain,
        }
    }

    pub fn code(text: &str) -> Phrase {
        let text = cut(text, 60);
        Phrase { markdown: markdown::code(&text), plain: markdown::one_line(&text) }
    }

    /// A sentence that has code between backticks, as diagnostics do.
    pub fn message(text: &str) -> Phrase {
        let part = |(index, part): (usize, &str)| match index % 2 {
            1 => markdown::code(part),
            _ => {
                let space = |has: bool| if has { " " } else { "" };
                let (before, after) = (space(part.starts_with(' ')), part.trim_start());
                format!("{before}{}{}", markdown::escape(part), space(after.ends_with(' ')))
            }
        };
        // A backtick of the user's would turn code and text inside out.
        let is_paired = text.matches('`').count().is_multiple_of(2) && !text.contains("``");
        match is_paired {
            true => Phrase {
                markdown: text.split('`').enumerate().map(part).collect(),
                plain: markdown::one_line(text),
            },
            false => Phrase::text(text),
        }
    }

    pub fn link(text: &str, url: &str) -> Phrase {
        Phrase { markdown: format!("[{text}]({url})"), plain: url.to_owned() }
    }

    pub fn joined(phrases: impl IntoIterator<Item = Phrase>, separator: &str) -> Phrase {
        let (markdown, plain): (Vec<_>, Vec<_>) = (phrases.into_iter())
            .filter(|phrase| !phrase.plain.is_empty())
            .map(|phrase| (phrase.markdown, phrase.plain))
            .unzip();
        Phrase { markdown: markdown.join(separator), plain: plain.join(separator) }
    }

    /// Facts with dots between them.
    pub fn facts(phrases: impl IntoIterator<Item = Phrase>) -> Phrase {
        Phrase::joined(phrases, DOT)
    }
}

/// At most so many characters, and an ellipsis if there were more.
pub(super) fn cut(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((at, _)) => format!("{}…", &text[..at]),
        None => text.to_owned(),
    }
}

pub(super) struct Page<'a> {
    pub options: &'a Options,
    blocks: Vec<Phrase>,
}

impl<'a> Page<'a> {
    pub fn new(options: &'a Options) -> Page<'a> {
        Page { options, blocks: Vec::new() }
    }

    pub fn line(&mut self, line: Phrase) {
        self.blocks.push(line);
    }

    pub fn sentence(&mut self, text: &str) {
        self.line(Phrase::message(text));
    }

    /// Lines with no gap between them.
    pub fn lines(&mut self, lines: Vec<Phrase>) {
        let markdown = Phrase::joined(lines.iter().cloned(), "  \n").markdown;
        self.line(Phrase { markdown, ..Phrase::joined(lines, "\n") });
    }

    pub fn alg(&mut self, text: &str) {
        self.line(Phrase { markdown: markdown::fence("alg", text), plain: text.trim_end().into() });
    }

    pub fn picture(&mut self, picture: Picture<'_>) {
        let markdown = markdown::picture(picture, self.options.preview);
        self.drawing(markdown, &picture.grid());
    }

    pub fn pictures(&mut self, pictures: &[Captioned<'_>]) {
        let markdown = markdown::pictures(pictures, self.options.preview);
        self.drawing(markdown, &Picture::grid_row(pictures));
    }

    fn drawing(&mut self, markdown: String, grid: &alg_puzzles::Grid) {
        let is_lettered = self.options.preview == PreviewStyle::Letters;
        let plain = if is_lettered { grid.letters() } else { grid.emoji() };
        self.line(Phrase { markdown, plain: plain.trim_end().into() });
    }

    pub fn finish(self, span: Span) -> Hover {
        let Phrase { markdown, plain } = Phrase::joined(self.blocks, "\n\n");
        Hover { span, markdown, plain }
    }
}
