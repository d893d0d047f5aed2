//! Reads Markdown: headings, tables, code, and algs set off in running text.

use std::mem::take;
use std::ops::Range;

use alg_grammar::one_line;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::cell::{Cell, Row};
use super::judge::words;
use super::{Collector, Line, Piece, delimited, table, text};

/// Whether a text has marks that plain text and spreadsheets would not.
pub fn is_markdown(text: &str) -> bool {
    text.lines().map(str::trim).any(|line| {
        let is_table_rule =
            line.contains("--") && line.contains('|') && line.chars().all(|c| "|-: ".contains(c));
        let is_twice_in =
            |mark: &&str| line.matches(*mark).count() > 1 && line.contains(char::is_alphabetic);
        // A backtick after a move is a prime.
        let has_code =
            (line.starts_with('`') || line.contains(" `")) && line.matches('`').count() > 1;
        let has_emphasis =
            ["**", "__"].iter().any(is_twice_in) && !line.contains("***") && !line.contains("___");
        is_table_rule
            || has_code
            || has_emphasis
            || ["](http", "![", "<img "].iter().any(|it| line.contains(it))
    })
}

pub fn read(source: &str, collector: &mut Collector<'_>) {
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    let mut reader = Reader {
        collector,
        inline: Cell::default(),
        set_off: Vec::new(),
        open: Vec::new(),
        rows: None,
        numbers: Vec::new(),
    };
    let mut html = String::new();
    for (event, range) in Parser::new_ext(source, options).into_offset_iter() {
        match event {
            // A tag may run over several lines of a block.
            Event::Html(line) => html += &line,
            Event::End(TagEnd::HtmlBlock) => {
                reader.html(&take(&mut html));
                reader.end_lines();
            }
            event => reader.event(event, &source[range]),
        }
    }
}

struct Reader<'a, 'b> {
    collector: &'a mut Collector<'b>,
    /// The line, cell or block being read.
    inline: Cell,
    /// The stretches of `inline` that are code or emphasised.
    set_off: Vec<Range<usize>>,
    open: Vec<usize>,
    /// Inside a table.
    rows: Option<Vec<Row>>,
    /// The number of the next item of each open list that has numbers.
    numbers: Vec<Option<u64>>,
}

impl Reader<'_, '_> {
    fn event(&mut self, event: Event<'_>, source: &str) {
        let at = self.inline.text.len();
        match event {
            Event::Text(text) => self.inline.text += &text,
            Event::Code(code) => {
                self.inline.text += &code;
                self.set_off.push(at..at + code.len());
            }
            Event::InlineHtml(html) => self.html(&html),
            Event::SoftBreak | Event::HardBreak => self.inline.text.push('\n'),
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough) => {
                self.inline.text += if source.starts_with("~~") { "~~" } else { "~" };
            }
            Event::Start(Tag::Emphasis | Tag::Strong) => self.open.push(at),
            Event::End(TagEnd::Emphasis | TagEnd::Strong) => {
                self.set_off.extend(self.open.pop().map(|start| start..at));
            }
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                self.open.push(at);
                self.inline.links.push(dest_url.into_string());
            }
            Event::End(end @ (TagEnd::Link | TagEnd::Image)) => self.end_link(end, source),
            Event::Start(tag) => self.start_block(&tag),
            Event::End(tag) => self.end_block(tag),
            _ => {}
        }
    }

    fn end_link(&mut self, end: TagEnd, source: &str) {
        let start = self.open.pop().unwrap_or(0).min(self.inline.text.len());
        if end == TagEnd::Image {
            let caption = self.inline.text.split_off(start);
            self.inline.links.extend(Some(caption).filter(|caption| !caption.is_empty()));
        } else if source.len() < 1000 && self.collector.judge.is_sound(source) {
            // `[R, U](U2)` is no link.
            self.inline.text.replace_range(start.., source);
            self.inline.links.pop();
        } else {
            self.inline.links.pop_if(|address| address.starts_with('#'));
            self.set_off.push(start..self.inline.text.len());
        }
    }

    fn start_block(&mut self, tag: &Tag<'_>) {
        match tag {
            Tag::TableHead | Tag::TableRow => {
                self.rows.iter_mut().for_each(|it| it.push(Row::new()))
            }
            Tag::Item => {
                if let Some(Some(number)) = self.numbers.last_mut() {
                    self.inline.text = format!("{number}. ");
                    *number += 1;
                }
            }
            Tag::TableCell | Tag::Paragraph => {}
            _ => self.end_lines(),
        }
        match tag {
            Tag::Table(_) => self.rows = Some(Vec::new()),
            Tag::List(first) => self.numbers.push(*first),
            _ => {}
        }
    }

    fn end_block(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::TableCell => {
                let Cell { text, links } = self.take_inline();
                if let Some(row) = self.rows.as_mut().and_then(|rows| rows.last_mut()) {
                    row.push(Cell { text: text.trim().into(), links });
                }
                return;
            }
            TagEnd::TableHead | TagEnd::TableRow => return,
            TagEnd::Item => return self.end_lines(),
            TagEnd::Table => table::read(self.rows.take().unwrap_or_default(), self.collector),
            TagEnd::Heading(level) => {
                let Cell { text, links } = self.take_inline();
                let heading = Piece::Heading { level: level as usize, title: one_line(&text) };
                self.collector.pieces.push(heading);
                self.collector.pieces.extend(links.into_iter().map(Piece::Remark));
                return;
            }
            TagEnd::CodeBlock => {
                let (code, first) = (self.take_inline().text, self.collector.pieces.len());
                match delimited::is_table(&code, self.collector.judge) {
                    true => delimited::read(&code, self.collector),
                    false => text::read(&code, self.collector),
                }
                // Only Markdown's own headings make the outline.
                for piece in &mut self.collector.pieces[first..] {
                    if let Piece::Heading { title, .. } = piece {
                        *piece = Piece::Remark(take(title));
                    }
                }
            }
            TagEnd::List(_) => drop(self.numbers.pop()),
            _ => self.end_lines(),
        }
        self.collector.pieces.push(Piece::Blank);
    }

    /// Keeps the text and the addresses of some HTML.
    fn html(&mut self, mut html: &str) {
        while let Some((before, rest)) = html.split_once('<') {
            let end = if rest.starts_with("!--") { "-->" } else { ">" };
            let Some((tag, after)) = rest.split_once(end) else { break };
            self.inline.text += &unescape(before);
            let name =
                tag.split(|c: char| c.is_whitespace()).next().unwrap_or("").trim_matches('/');
            match name.to_lowercase().as_str() {
                _ if tag.starts_with("!--") => self.inline.links.push(one_line(&tag[3..])),
                // Superset's `<R>U`.
                _ if name.len() == 1 && name.starts_with(char::is_uppercase) => {
                    self.inline.text += &format!("<{tag}>")
                }
                "br" | "p" | "div" | "tr" | "li" => self.inline.text.push('\n'),
                "td" | "th" => self.inline.text.push('\t'),
                _ => {}
            }
            let addresses = ["src=\"", "href=\""]
                .into_iter()
                .filter_map(|key| tag.split_once(key)?.1.split('"').next());
            self.inline.links.extend(addresses.map(String::from));
            html = after;
        }
        self.inline.text += &unescape(html);
    }

    fn take_inline(&mut self) -> Cell {
        self.set_off.clear();
        take(&mut self.inline)
    }

    fn end_lines(&mut self) {
        let mut set_off = take(&mut self.set_off);
        set_off.sort_by_key(|range| (range.start, std::cmp::Reverse(range.end)));
        set_off.dedup_by(|inner, outer| inner.start < outer.end);
        let (Cell { text, links }, judge) = (self.take_inline(), self.collector.judge);
        let (mut set_off, mut end) = (set_off.into_iter().peekable(), 0);
        for line in text.split_inclusive('\n') {
            end += line.len();
            let stretches = std::iter::from_fn(|| set_off.next_if(|range| range.start < end));
            // Three moves in a sentence are an illustration rather than an alg.
            let algs: Vec<&str> = (stretches.filter_map(|range| text.get(range)))
                .filter(|alg| {
                    words(alg).nth(3).is_some() && !alg.contains('\n') && judge.is_plainly_alg(alg)
                })
                .collect();
            let pieces = &mut self.collector.pieces;
            match text::piece(line, judge) {
                Piece::Blank => {}
                Piece::Alg(whole)
                    if algs.is_empty()
                        || judge.is_sound(&whole.code)
                        || whole.is_whole
                        || algs == [&whole.code] =>
                {
                    pieces.push(Piece::Alg(whole));
                }
                piece if algs.is_empty() || line.trim_start().starts_with("~~") => {
                    pieces.push(piece)
                }
                Piece::Alg(named) if named.label.is_some() && algs.len() == 1 => {
                    let alg = Line { code: one_line(algs[0]), ..named };
                    pieces.extend([Piece::Remark(one_line(line)), Piece::Alg(alg)]);
                }
                _ => {
                    pieces.push(Piece::Remark(one_line(line)));
                    pieces.extend(algs.iter().map(|alg| text::piece(alg, judge)));
                }
            }
        }
        self.collector.pieces.extend(links.into_iter().map(Piece::Remark));
    }
}

fn unescape(html: &str) -> String {
    let entities = [
        ("&#39;", "'"),
        ("&apos;", "'"),
        ("&rsquo;", "’"),
        ("&prime;", "′"),
        ("&nbsp;", " "),
        ("&quot;", "\""),
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&amp;", "&"),
    ];
    entities.iter().fold(html.to_owned(), |text, (entity, plain)| text.replace(entity, plain))
}
