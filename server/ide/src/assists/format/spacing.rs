//! The spaces between the tokens of one statement.

use alg_grammar::{
    Alg, Dialect, Edit, Entry, Label, Layout, Node, NodeKind, Pair, Role, Span, StatementKind,
    Suffix, Turn, is_blank,
};
use alg_semantics::Item;

use super::change;
use crate::edit::writer::Writer;

/// Whether moves touch where their notation has them do so, as in Fridrich's `R'D`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Joins {
    AsUsual,
    Never,
}

struct Spacer<'a> {
    item: &'a Item<'a>,
    writer: Writer<'a>,
    joins: Joins,
    edits: Vec<Edit>,
}

/// In order.
pub(super) fn edits(item: &Item<'_>, joins: Joins) -> Vec<Edit> {
    let mut spacer = Spacer { item, writer: Writer::new(item), joins, edits: Vec::new() };
    match &item.statement.kind {
        StatementKind::Entry(entry) => spacer.entry(entry),
        StatementKind::Label(label) => spacer.label(label),
        StatementKind::Directive(directive) => {
            spacer.space(directive.keyword.end, directive.value.start, " ");
        }
        StatementKind::Heading(_) | StatementKind::Blank => {}
    }
    spacer.line_ends();
    spacer.edits.sort_by_key(|edit| edit.span);
    spacer.edits
}

impl<'a> Spacer<'a> {
    /// Sets a gap, unless it holds a comment or a line break.
    fn space(&mut self, start: u32, end: u32, wanted: &str) {
        let span = Span { start, end: end.max(start) };
        let gap = self.item.text(span);
        if gap.chars().all(|c| is_blank(c) && c != '\n' && c != '\r') {
            self.edits.extend(change(span, gap, wanted));
        }
    }

    fn line_ends(&mut self) {
        let (span, comments) = (self.item.statement.span, &self.item.statement.findings.comments);
        let mut start = span.start;
        for line in self.item.text(span).split(['\n', '\r']) {
            let end = start + line.len() as u32;
            let comment = comments.get(comments.partition_point(|comment| comment.end <= end));
            if comment.is_none_or(|comment| comment.start >= end) {
                self.space(start + line.trim_end_matches([' ', '\t']).len() as u32, end, "");
            }
            start = end + 1;
        }
    }

    fn entry(&mut self, entry: &Entry) {
        let alg_start = entry.alg.span.start;
        let after_role = entry.label.as_ref().map_or(alg_start, |label| label.span.start);
        match entry.role {
            Role::Macro { name, equals } => {
                self.space(name.end, equals.start, " ");
                self.space(equals.end, alg_start, " ");
            }
            Role::Alternative { bar: sign } | Role::Scramble { keyword: Some(sign) } => {
                self.space(sign.end, after_role, " ");
            }
            Role::Plain | Role::Scramble { keyword: None } => {}
        }
        if let Some(label) = &entry.label {
            self.label(label);
            // Tabs and dashes make columns, and may be what ends the label.
            let divider = self.item.text(Span { start: label.text.end, end: alg_start });
            if !divider.contains('\t') && !self.item.text(label.span).ends_with(' ') {
                self.space(label.span.end, alg_start, " ");
            }
        }
        let (dialect, mut end) = (self.writer.dialect, entry.alg.span.end);
        self.sequence(&entry.alg, dialect);
        for (sign, side) in &entry.equals {
            self.space(end, sign.start, " ");
            self.space(sign.end, side.span.start, " ");
            self.sequence(side, dialect);
            end = side.span.end;
        }
        if let Some(counts) = &entry.counts {
            self.space(end, counts.span.start, " ");
        }
    }

    fn label(&mut self, label: &Label) {
        let text = self.item.text(label.span);
        for (divider, gap) in [(':', ""), ('=', " ")] {
            if let Some(words) = text.strip_suffix(divider) {
                let end = label.span.start + words.trim_end_matches(' ').len() as u32;
                self.space(end, label.span.end - 1, gap);
            }
        }
    }

    fn sequence(&mut self, alg: &Alg, dialect: &'a Dialect) {
        alg.items.iter().for_each(|node| self.node(node, dialect));
        for pair in alg.items.windows(2) {
            let (left, right) = (&pair[0], &pair[1]);
            let touches = match (&left.kind, &right.kind) {
                (NodeKind::Pause, NodeKind::Pause) => left.span.end == right.span.start,
                (NodeKind::Turn(_), NodeKind::Turn(_)) if self.joins == Joins::AsUsual => {
                    let [left, right] = [left, right].map(|node| self.item.text(node.span));
                    self.writer.in_dialect(dialect).printer().joins(left, 0, right)
                }
                _ => false,
            };
            self.space(left.span.end, right.span.start, if touches { "" } else { " " });
        }
    }

    fn node(&mut self, node: &Node, dialect: &'a Dialect) {
        match &node.kind {
            NodeKind::Turn(turn @ Turn::Square1(_)) => {
                let typed = self.item.text(node.span);
                let usual = dialect.spell(&[*turn]).unwrap_or_default();
                if usual.replace(' ', "") == typed.replace(' ', "") {
                    self.edits.extend(change(node.span, typed, &usual));
                }
            }
            // A sign may stand apart from its move: `D -`.
            NodeKind::Turn(_) if !dialect.syntax().tight_suffixes => self.close_up(node.span, 0),
            NodeKind::Cycle(_) => {
                let list = self.item.text(node.span).find('(');
                list.into_iter().for_each(|start| self.close_up(node.span, start));
            }
            NodeKind::Group(group) => {
                self.within(self.writer.room(node, group), &group.body, "");
                self.sequence(&group.body, node.inner_dialect(dialect));
            }
            NodeKind::Pair(pair) => self.pair(node, pair, dialect),
            NodeKind::Suffixed(suffixed) => {
                self.node(&suffixed.operand, dialect);
                let mut end = suffixed.operand.span.end;
                let mut takes_digits =
                    matches!(suffixed.operand.kind, NodeKind::Group(_) | NodeKind::Pair(_));
                for &(suffix, span) in &suffixed.suffixes {
                    // `D 2` is two moves and `D2` one; `(R U) x3` is not quite `(R U)x3`.
                    let is_count = matches!(suffix, Suffix::Repeat(_));
                    if !dialect.syntax().tight_suffixes && (takes_digits || !is_count) {
                        self.space(end, span.start, "");
                    }
                    (end, takes_digits) = (span.end, !is_count);
                }
            }
            _ => {}
        }
    }

    /// Removes the spaces from a token, after its first `kept` bytes.
    fn close_up(&mut self, span: Span, kept: usize) {
        let typed = self.item.text(span);
        if typed.contains(' ') && !typed.contains(['\n', '\r', '/', '#', '[']) {
            let closed = typed[..kept].to_owned() + &typed[kept..].replace(' ', "");
            self.edits.extend(change(span, typed, &closed));
        }
    }

    /// Sets the gap before a sequence that lies between two signs, and closes the gap after it.
    fn within(&mut self, room: Span, alg: &Alg, before: &str) {
        if alg.items.is_empty() {
            return self.space(room.start, room.end, "");
        }
        self.space(room.start, alg.span.start, before);
        self.space(alg.span.end, room.end, "");
    }

    fn pair(&mut self, node: &Node, pair: &Pair, dialect: &'a Dialect) {
        let [first, second] = self.writer.rooms(node, pair);
        let gap = match pair.layout {
            Layout::Enclosed(_) if pair.separator.is_empty() => {
                self.space(first.start, pair.a.span.start, "");
                self.space(pair.a.span.end, pair.b.span.start, "");
                self.space(pair.b.span.end, second.end, "");
                return node.sequences().for_each(|alg| self.sequence(alg, dialect));
            }
            Layout::Enclosed(_) => {
                self.writer.in_dialect(dialect).printer().after_separator(pair.construct)
            }
            Layout::Bare if self.item.text(pair.separator) != "/" => " ",
            Layout::Bare | Layout::Prefix | Layout::Postinfix => "",
        };
        for (alg, (room, before)) in node.sequences().zip([(first, ""), (second, gap)]) {
            self.within(room, alg, before);
            self.sequence(alg, dialect);
        }
    }
}
