//! Says sequences of nodes in another notation.

use alg_grammar::{
    Alg, Dialect, GroupKind, Layout, Names, Node, NodeKind, Phrase, Printer, Reader, Span, Turn,
    Twist,
};
use rustc_hash::FxHashSet;

use super::way::Way;
use crate::limits;
use alg_semantics::Item;

/// Between them, these say every turn, suffix and cycle.
const FALLBACK_NOTATIONS: [&str; 3] = ["wca", "fridrich", "superset"];

pub(super) struct Translator<'a> {
    pub item: &'a Item<'a>,
    names: &'a dyn Names,
    /// How many more moves expansions may write.
    pub budget: u64,
    /// What was left in `ID{ }` blocks.
    pub fenced: Vec<Span>,
    /// Where the nodes start that were too long to expand.
    pub too_long: FxHashSet<u32>,
    /// Whether a line ends where no bracket is open any more.
    has_loose_break: bool,
}

/// Neighbours as the target says them, or else as they will stand in a block.
struct Said {
    /// What to keep before it, if that is more than the usual space.
    gap: Option<String>,
    phrase: Phrase,
    block: Option<(&'static Dialect, Span)>,
}

impl<'a> Translator<'a> {
    pub fn new(item: &'a Item<'a>, names: &'a dyn Names) -> Translator<'a> {
        let budget = limits::REWRITTEN_MOVES;
        let (fenced, too_long) = Default::default();
        Translator { item, names, budget, fenced, too_long, has_loose_break: false }
    }

    pub fn printer(&self, dialect: &'a Dialect) -> Printer<'a> {
        Printer::new(Reader { dialect, ..self.item.scope.reader(self.names) })
    }

    /// The alg of an entry, or one side of an equation.
    pub fn side(&mut self, alg: &Alg, way: Way<'a>) -> Option<Phrase> {
        // Only a step tells the inverse scramble in a block from the inverse scramble itself.
        let is_step = self.item.step.is_some();
        if let [node @ Node { kind: NodeKind::Group(group), .. }] = &alg.items[..]
            && let GroupKind::Block(from) = group.kind
            && (group.body.uses_niss() && !is_step && way.to.syntax().habits)
        {
            let body = self.body(node, group, Way { from, leaves_block: true, ..way })?;
            return self.standing_alone(body, way);
        }
        if let Some(phrase) = self.sequence(&alg.items, way) {
            return self.standing_alone(phrase, way);
        }
        let (dialect, phrase) = self.in_other_notation(&alg.items, way).filter(|_| !is_step)?;
        self.fenced.push(alg.span);
        self.printer(dialect).block(phrase)
    }

    /// Makes a phrase fit to stand where an alg must, on its line.
    pub fn standing_alone(&mut self, mut phrase: Phrase, way: Way<'a>) -> Option<Phrase> {
        let printer = self.printer(way.to);
        if phrase.is_nothing() {
            let comments = std::mem::replace(&mut phrase, printer.nothing());
            printer.append(&mut phrase, &comments);
        }
        match std::mem::take(&mut self.has_loose_break) {
            true => printer.group(phrase.clone()).or_else(|| printer.block(phrase)),
            false => Some(phrase),
        }
    }

    pub fn sequence(&mut self, items: &[Node], way: Way<'a>) -> Option<Phrase> {
        if items.iter().any(Node::uses_niss) && !(way.to.syntax().habits && way.is_direct()) {
            return None;
        }
        let before = (self.fenced.len(), self.has_loose_break);
        let Some(parts) = self.parts(items, way) else {
            self.forget_since(before);
            return None;
        };
        let printer = self.printer(way.to);
        let (mut sequence, mut kept) = (Phrase::default(), None::<String>);
        for Said { gap, mut phrase, block } in parts {
            if let Some((dialect, span)) = block {
                phrase = self.printer(dialect).block(phrase)?;
                self.fenced.push(span);
            }
            // Around something that was dropped, one run of spaces is enough.
            kept = match (kept, gap) {
                (Some(first), Some(second)) if !is_spaces(&second) => Some(first + &second),
                (first, second) => first.or(second),
            };
            if !phrase.text().is_empty() {
                match kept.take().filter(|gap| !(sequence.text().is_empty() && is_spaces(gap))) {
                    Some(gap) => sequence.push(&gap, &phrase),
                    None => printer.append(&mut sequence, &phrase),
                }
            }
        }
        Some(sequence.between("", &kept.filter(|gap| !is_spaces(gap)).unwrap_or_default()))
    }

    fn forget_since(&mut self, (fenced, had_loose_break): (usize, bool)) {
        self.fenced.truncate(fenced);
        self.has_loose_break = had_loose_break;
    }

    fn parts(&mut self, items: &[Node], way: Way<'a>) -> Option<Vec<Said>> {
        let mut order: Vec<&Node> = items.iter().collect();
        if way.inverted {
            order.reverse();
        }
        let mut parts: Vec<Said> = Vec::with_capacity(order.len());
        let mut at = 0;
        while let Some(&node) = order.get(at) {
            let gap = at.checked_sub(1).and_then(|last| self.gap_between(order[last], node, way));
            let before = (self.fenced.len(), self.has_loose_break);
            let said = self.merged(&order[at..], way).or_else(|| Some((1, self.node(node, way)?)));
            if let Some((len, phrase)) = said {
                parts.push(Said { gap, phrase, block: None });
                at += len;
                continue;
            }
            self.forget_since(before);
            let (dialect, phrase) = self
                .in_other_notation(std::slice::from_ref(node), way)
                .filter(|_| !node.is_niss())?;
            match parts.last_mut() {
                Some(Said { phrase: earlier, block: Some((its, span)), .. })
                    if *its == dialect && gap.is_none() =>
                {
                    self.printer(dialect).append(earlier, &phrase);
                    *span = span.to(node.span);
                }
                _ => parts.push(Said { gap, phrase, block: Some((dialect, node.span)) }),
            }
            at += 1;
        }
        Some(parts)
    }

    /// The contents of a block for what the target cannot say, in its own notation if possible.
    fn in_other_notation(
        &mut self,
        items: &[Node],
        way: Way<'a>,
    ) -> Option<(&'static Dialect, Phrase)> {
        let ids = std::iter::once(way.from.id()).chain(FALLBACK_NOTATIONS);
        ids.filter(|_| way.may_fence)
            .filter_map(|id| Some(&**Dialect::builtin(id, way.from.puzzle())?))
            .filter(|to| to.moves().is_some() && *to != way.to)
            .find_map(|to| {
                let way = Way { to, may_fence: false, leaves_block: false, ..way.enclosed() };
                Some((to, self.sequence(items, way)?))
            })
    }

    /// The most neighbours that turn different layers of one axis and make one move of the target.
    fn merged(&self, nodes: &[&Node], way: Way<'a>) -> Option<(usize, Phrase)> {
        let twist_of = |node: &Node| match node.kind {
            NodeKind::Turn(turn @ Turn::Twist(_)) => match way.turn(turn)? {
                Turn::Twist(twist) if !twist.is_still() => Some(twist),
                _ => None,
            },
            _ => None,
        };
        let first = twist_of(nodes[0])?;
        let (mut sums, mut sum): (Vec<Twist>, _) = (Vec::new(), first);
        for pair in nodes.windows(2) {
            let next = twist_of(pair[1])
                .filter(|next| next.turning_layers() & sum.turning_layers() == 0)
                .and_then(|next| sum.merged(next))
                .filter(|_| is_usual(self.item.text(between(pair[0], pair[1]))));
            let Some(next) = next else { break };
            sum = next;
            sums.push(sum);
        }
        if sums.is_empty() || way.keeps_spelling() {
            return None;
        }
        let far = self.printer(way.from).is_from_far(first, self.item.text(nodes[0].span));
        let printer = self.printer(way.to);
        sums.into_iter().enumerate().rev().find_map(|(index, sum)| {
            let words = printer.words(Turn::Twist(sum), Some(far))?;
            (words.len() == 1).then(|| (index + 2, printer.moves(words)))
        })
    }

    /// `None` if the target cannot say the node's outermost part.
    pub fn node(&mut self, node: &Node, way: Way<'a>) -> Option<Phrase> {
        let (printer, typed) = (self.printer(way.to), self.item.text(node.span));
        let is_bare = matches!(&node.kind, NodeKind::Pair(pair) if pair.layout == Layout::Bare);
        if way.from == way.to
            && way.is_direct()
            && !(way.is_copy || is_bare && way.leaves_block || way.may_fence && holds_block(node))
        {
            return Some(Phrase::written(typed, node));
        }
        match &node.kind {
            NodeKind::Turn(_) | NodeKind::Pause if way.keeps_spelling() && !way.is_copy => {
                Some(Phrase::written(typed, node))
            }
            NodeKind::Turn(turn) => {
                let far = match *turn {
                    Turn::Twist(twist) => Some(self.printer(way.from).is_from_far(twist, typed)),
                    _ => None,
                };
                Some(printer.moves(printer.words(way.turn(*turn)?, far)?))
            }
            NodeKind::Turns(turns) => {
                let mut turns: Vec<_> =
                    turns.iter().map(|turn| way.turn(*turn)).collect::<Option<_>>()?;
                if way.inverted {
                    turns.reverse();
                }
                printer.turns(turns)
            }
            NodeKind::Cycle(cycle) => printer.cycle(&way.cycle(cycle)?),
            NodeKind::Name(name) => way
                .suffixes()
                .try_fold(printer.name(name)?, |phrase, suffix| printer.suffixed(phrase, suffix)),
            NodeKind::Pause => Some(printer.pause().unwrap_or_default()),
            NodeKind::NissSwitch => Some(Phrase::written(typed, node)),
            NodeKind::Group(group) => self.group(node, group, way),
            NodeKind::Pair(pair) => self.pair(node, pair, way),
            NodeKind::Suffixed(suffixed) => self.suffixed(node, suffixed, way),
            NodeKind::Error => None,
        }
    }

    fn gap_between(&mut self, one: &Node, other: &Node, way: Way<'a>) -> Option<String> {
        let span = between(one, other);
        let may_touch = |node: &Node| {
            matches!(node.kind, NodeKind::Turn(_) | NodeKind::Pause)
                || way.from == way.to && !holds_block(node)
        };
        match self.item.text(span) {
            " " if way.keeps_spelling() => Some(" ".into()),
            "" if way.keeps_spelling() && !way.is_copy && may_touch(one) && may_touch(other) => {
                Some(String::new())
            }
            _ => self.gap(span, way),
        }
    }

    /// The white space and comments of a span, unless they are no more than a space.
    pub fn gap(&mut self, span: Span, way: Way<'a>) -> Option<String> {
        if way.is_copy || is_usual(self.item.text(span)) {
            return None;
        }
        let comments = &self.item.statement.findings.comments;
        let from = comments.partition_point(|comment| comment.start < span.start);
        let (mut gap, mut at) = (String::new(), span.start);
        let inside = comments[from..].iter().copied().take_while(|comment| span.covers(*comment));
        for comment in inside.chain([Span::at(span.end)]) {
            if comment.start < at {
                continue;
            }
            let blank = self.item.text(Span { start: at, end: comment.start });
            let is_break = blank.contains(['\n', '\r']);
            self.has_loose_break |= is_break && !way.is_enclosed;
            // In `wca` a tab would end a label.
            match is_break || way.from.syntax().habits || !way.to.syntax().habits {
                true => gap.push_str(blank),
                false => gap.push_str(&blank.replace('\t', " ")),
            }
            let text = self.item.text(comment);
            gap += &respelt_comment(text, way.from, way.to).unwrap_or_else(|| text.into());
            at = comment.end;
        }
        Some(gap)
    }
}

/// A comment in brackets, such as Harris's `[ ]`, as one that every notation reads.
pub(super) fn respelt_comment(text: &str, from: &Dialect, to: &Dialect) -> Option<String> {
    if text.starts_with(['/', '#']) || from.syntax().comment == to.syntax().comment {
        return None;
    }
    let mut words = text.chars();
    words.next().and(words.next_back())?;
    Some(block_comment(words.as_str()))
}

pub(super) fn block_comment(words: &str) -> String {
    format!("/* {} */", words.trim().replace("*/", "* /").replace("/*", "/ *"))
}

fn holds_block(node: &Node) -> bool {
    let is_block = |kind: &NodeKind| matches!(kind, NodeKind::Group(group) if matches!(group.kind, GroupKind::Block(_)));
    is_block(&node.operand().kind) || node.sequences().flat_map(|alg| &alg.items).any(holds_block)
}

fn between(one: &Node, other: &Node) -> Span {
    Span { start: one.span.end.min(other.span.end), end: one.span.start.max(other.span.start) }
}

fn is_usual(gap: &str) -> bool {
    matches!(gap, "" | " ")
}

pub(super) fn is_spaces(gap: &str) -> bool {
    gap.bytes().all(|byte| matches!(byte, b' ' | b'\t'))
}
