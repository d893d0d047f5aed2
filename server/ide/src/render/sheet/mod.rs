//! One printable HTML page with a picture for each case.

mod card;
#[cfg(test)]
mod tests;

use alg_grammar::{Role, StatementKind};
use alg_semantics::{Document, Item};

use self::card::Card;
use crate::render::text::file_name;
use crate::{Options, limits};

const STYLE: &str = include_str!("style.css");

/// The page has no scripts and loads nothing.
pub fn sheet(document: &Document, options: &Options) -> String {
    let mut sheet = Sheet {
        options,
        html: String::new(),
        cards: String::new(),
        card: None,
        notes: Vec::new(),
        has_room: true,
    };
    for item in document.items(document.span()) {
        if sheet.len() > limits::LISTED_BYTES {
            sheet.announce(&no_more_algs());
            break;
        }
        sheet.add(&item);
    }
    sheet.finish_cards();
    let name = file_name(document.key());
    let title = escape(match name.strip_suffix(".alg").unwrap_or(name) {
        "" | "-" => "Algorithms",
        stem => stem,
    });
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n\
         <body>\n<main>\n{}</main>\n</body>\n</html>\n",
        sheet.html
    )
}

struct Sheet<'a> {
    options: &'a Options,
    html: String,
    /// Cards in a row share one grid. Headings stay outside, where a page break avoids them.
    cards: String,
    /// The last card, which alternatives and steps are still added to.
    card: Option<Card>,
    /// Comments on lines of their own, which belong to what follows.
    notes: Vec<String>,
    /// Whether more pictures may be drawn.
    has_room: bool,
}

impl Sheet<'_> {
    fn add(&mut self, item: &Item<'_>) {
        match &item.statement.kind {
            StatementKind::Heading(heading) => {
                self.finish_cards();
                let (level, title) = (heading.level.min(3), escape(item.text(heading.title)));
                self.html += &format!("<h{level}>{title}</h{level}>\n");
            }
            StatementKind::Entry(entry) => {
                let goes_on = match entry.role {
                    Role::Alternative { .. } => true,
                    Role::Scramble { .. } => false,
                    _ => item.step.is_some(),
                };
                match &mut self.card {
                    Some(card) if goes_on => {
                        self.notes.drain(..).for_each(|note| card.add_note(&note));
                        card.add(item, self.options);
                    }
                    _ => {
                        match self.notes.is_empty() {
                            true => self.cards.extend(self.card.take().map(Card::html)),
                            false => self.finish_cards(),
                        }
                        self.check_room();
                        self.card = Some(Card::new(item, self.options, self.has_room));
                    }
                }
                return;
            }
            _ if let Some(error) = item.statement.findings.first_error() => {
                self.finish_cards();
                let (line, error) =
                    (escape(item.text(item.statement.code)), escape(&error.message));
                self.html += &format!("<p class=\"error\"><code>{line}</code>: {error}</p>\n");
            }
            _ => {}
        }
        self.notes.extend(comments(item));
    }

    fn check_room(&mut self) {
        if self.has_room && self.len() > limits::DRAWN_BYTES {
            self.has_room = false;
            self.announce(&no_more_pictures());
        }
    }

    fn announce(&mut self, limit: &str) {
        self.finish_cards();
        self.html += &format!("<p class=\"error\">{limit}</p>\n");
    }

    fn len(&self) -> usize {
        self.html.len() + self.cards.len() + self.card.as_ref().map_or(0, Card::len)
    }

    fn finish_cards(&mut self) {
        self.cards.extend(self.card.take().map(Card::html));
        if !self.cards.is_empty() {
            self.html += &format!("<section>\n{}</section>\n", std::mem::take(&mut self.cards));
        }
        if !self.notes.is_empty() {
            self.html += &format!("<p class=\"note\">{}</p>\n", self.notes.join("<br>"));
            self.notes.clear();
        }
    }
}

/// The words of the comments around a statement as HTML, without `algls: allow` comments.
fn comments(item: &Item<'_>) -> Vec<String> {
    let code = item.statement.code;
    let is_entry = item.entry().is_some();
    let outer =
        item.statement.findings.comments.iter().filter(|span| !is_entry || !code.covers(**span));
    let words = outer.map(|span| match item.text(*span) {
        text if let Some(block) = text.strip_prefix("/*") => block.trim_end_matches("*/").trim(),
        text => text.trim_start_matches(['/', '#']).trim(),
    });
    words.filter(|words| !words.is_empty() && !words.starts_with("algls:")).map(escape).collect()
}

/// What stands in the output where its pictures stop.
pub fn no_more_pictures() -> String {
    format!("The pictures stop here, at the limit of {} MiB.", limits::DRAWN_BYTES >> 20)
}

/// What ends an output that would be too long even without pictures.
pub fn no_more_algs() -> String {
    format!("The list stops here, at the limit of {} MiB.", limits::LISTED_BYTES >> 20)
}

/// Text for the content of an HTML or SVG element.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
