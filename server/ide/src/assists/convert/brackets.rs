//! Groups, pairs and suffixes: kept where the target has them, expanded where it has not.

use alg_grammar::{
    Alg, Construct, Group, GroupKind, Layout, Node, NodeKind, Pair, Part, Phrase, Span, Suffix,
    Suffixed,
};

use super::context::Context;
use super::translate::{Translator, is_spaces};

/// A sequence, and the span between the signs on either side of it.
#[derive(Clone, Copy)]
struct Half<'n> {
    alg: &'n Alg,
    room: Span,
}

impl<'a> Translator<'a> {
    fn inside<'n>(&self, node: &Node, group: &'n Group) -> Half<'n> {
        Half { alg: &group.body, room: self.writer.room(node, group) }
    }

    /// A sequence with the comments and line breaks before it. Those after it are returned separately.
    fn half(
        &mut self,
        Half { alg, room }: Half<'_>,
        context: Context<'a>,
    ) -> Option<(Phrase, String)> {
        let span = if alg.items.is_empty() { Span::at(room.start) } else { alg.span };
        let [before, after] =
            [(room.start, span.start), (span.end, room.end)].map(|(start, end)| {
                self.gap(Span { start, end }, context)
                    .filter(|gap| !is_spaces(gap))
                    .unwrap_or_default()
            });
        Some((self.sequence(&alg.items, context)?.between(&before, ""), after))
    }

    fn whole_half(&mut self, half: Half<'_>, context: Context<'a>) -> Option<Phrase> {
        self.half(half, context).map(|(phrase, after)| phrase.between("", &after))
    }

    fn unbracketed(&mut self, half: Half<'_>, context: Context<'a>) -> Option<Phrase> {
        self.half(half, context).map(|(phrase, after)| phrase.between("", &indented(after)))
    }

    pub fn body(&mut self, node: &Node, group: &Group, context: Context<'a>) -> Option<Phrase> {
        self.whole_half(self.inside(node, group), context)
    }

    pub fn group(&mut self, node: &Node, group: &Group, context: Context<'a>) -> Option<Phrase> {
        let printer = self.printer(context.to);
        // Moves on the inverse scramble are undone at the end of their own bracket.
        let needs_bracket = group.body.uses_niss();
        match group.kind {
            GroupKind::Niss if context.transform.is_identity() => {
                printer.niss(self.body(node, group, context.enclosed())?)
            }
            GroupKind::Plain(_) if printer.group_bracket().is_some() => {
                printer.group(self.body(node, group, context.enclosed())?)
            }
            GroupKind::Plain(_) if !needs_bracket => {
                self.unbracketed(self.inside(node, group), context)
            }
            GroupKind::Block(from) => {
                let inner = Context { from, leaves_block: true, ..context };
                let body = self.inside(node, group);
                let opened = if needs_bracket { None } else { self.unbracketed(body, inner) };
                opened.or_else(|| {
                    self.in_blocks.extend((**from != *context.to).then_some(node.span));
                    let block = Phrase::written(self.writer.text(node.span), node);
                    context
                        .transform
                        .suffixes()
                        .try_fold(block, |block, suffix| printer.suffixed(block, suffix))
                })
            }
            _ => None,
        }
    }

    /// A and B, each without a bracket that only made it one operand, as in `(D H)/A`.
    fn halves<'n>(&self, node: &Node, pair: &'n Pair) -> [Half<'n>; 2] {
        let [first, second] = self.writer.rooms(node, pair);
        let operand = |alg: &'n Alg, room: Span| match &alg.items[..] {
            [only @ Node { kind: NodeKind::Group(group), .. }]
                if matches!(group.kind, GroupKind::Plain(_))
                    && self.writer.text(room).trim_matches(' ').len() == only.span.len() =>
            {
                self.inside(only, group)
            }
            _ => Half { alg, room },
        };
        match pair.layout {
            Layout::Postinfix => [operand(&pair.a, second), operand(&pair.b, first)],
            Layout::Prefix => [Half { alg: &pair.a, room: first }, operand(&pair.b, second)],
            _ => [Half { alg: &pair.a, room: first }, Half { alg: &pair.b, room: second }],
        }
    }

    /// The construct that the target writes for a pair, if it has one.
    fn construct_for(&self, pair: &Pair, context: Context<'a>) -> Option<Construct> {
        let printer = self.printer(context.to);
        let construct = match pair.construct {
            Construct::Slash if context.transform.inverted || may_become_ambiguous(pair) => {
                return None;
            }
            // A slash after more than two operands gets a warning, which a copy would repeat.
            Construct::Slash if context.is_copy && pair.a.operands().count() > 2 => return None,
            Construct::Rotation if !printer.has(Construct::Rotation) => Construct::Conjugate,
            construct => construct,
        };
        printer.has(construct).then_some(construct)
    }

    pub fn pair(&mut self, node: &Node, pair: &Pair, context: Context<'a>) -> Option<Phrase> {
        let keeps_signs = match pair.layout {
            Layout::Enclosed(_) => !pair.separator.is_empty(),
            Layout::Bare => !context.leaves_block,
            Layout::Prefix | Layout::Postinfix => false,
        };
        let construct = self.construct_for(pair, context);
        if keeps_signs && construct.is_some() && context.keeps_spelling() && !context.is_copy {
            return self.between_own_signs(node, pair, context);
        }
        let [a, b] = self.halves(node, pair);
        let Some(construct) = construct else {
            let context = self.count_expansion(node, context)?;
            return self.expanded(pair, [a, b], context);
        };
        // The inverse of [A, B] is [B, A], and that of [A: B] is [A: B'].
        let swaps = context.transform.inverted && construct == Construct::Commutator;
        let forward = Context { leaves_block: true, ..context.enclosed() }
            .inverted_if(context.transform.inverted);
        let a = self.whole_half(a, forward.inverted_if(construct != pair.construct))?;
        let b = self.whole_half(b, forward.inverted_if(context.transform.inverted && !swaps))?;
        let (a, b) = if swaps { (b, a) } else { (a, b) };
        self.printer(context.to).pair(construct, a, b)
    }

    fn between_own_signs(
        &mut self,
        node: &Node,
        pair: &Pair,
        context: Context<'a>,
    ) -> Option<Phrase> {
        let context = if pair.layout == Layout::Bare { context } else { context.enclosed() };
        let (mut text, mut at) = (String::new(), node.span.start);
        for alg in node.sequences().filter(|alg| !alg.items.is_empty()) {
            let phrase = self.sequence(&alg.items, context)?;
            text += self.writer.text(Span { start: at, end: alg.span.start });
            if phrase.is_nothing() {
                text += self.printer(context.to).nothing().text();
            }
            text += phrase.text();
            at = alg.span.end;
        }
        Some(Phrase::written(text + self.writer.text(Span { start: at, ..node.span }), node))
    }

    fn expanded(
        &mut self,
        pair: &Pair,
        halves: [Half<'_>; 2],
        context: Context<'a>,
    ) -> Option<Phrase> {
        if pair.a.uses_niss() || pair.b.uses_niss() {
            return None;
        }
        let mut parts = pair.parts().to_vec();
        if context.transform.inverted {
            parts.reverse();
        }
        let printer = self.printer(context.to);
        let (mut moves, mut end, mut seen) = (Phrase::default(), String::new(), [false; 2]);
        for part in parts {
            let index = usize::from(!part.is_of_a());
            let is_copy = std::mem::replace(&mut seen[index], true) || context.is_copy;
            let inner =
                Context { is_copy, leaves_block: true, ..context }.inverted_if(part.is_inverse());
            let (phrase, after) = match part {
                Part::TwiceA => (self.sequence(&pair.moves_of(part).items, inner)?, String::new()),
                _ => self.half(halves[index], inner)?,
            };
            // What stood before the closing bracket stays last.
            match index {
                0 => printer.append(&mut moves, &phrase.between("", &after)),
                _ => {
                    printer.append(&mut moves, &phrase);
                    end += &after;
                }
            }
        }
        Some(moves.between("", &indented(end)))
    }

    fn keeps_suffix(&self, operand: &Node, suffix: Suffix, context: Context<'a>) -> bool {
        let printer = self.printer(context.to);
        let is_operand = match &operand.kind {
            NodeKind::Name(_) => true,
            NodeKind::Pair(pair) => self.construct_for(pair, context).is_some(),
            _ => operand.is_niss(),
        };
        (is_operand || printer.group_bracket().is_some())
            && printer.sign(suffix).is_some()
            && !(context.transform.inverted && suffix == Suffix::Invert)
    }

    pub fn suffixed(
        &mut self,
        node: &Node,
        suffixed: &Suffixed,
        context: Context<'a>,
    ) -> Option<Phrase> {
        let operand = self.without_needless_group(&suffixed.operand);
        let (mut inner, mut kept, mut times) = (context, Vec::new(), 1_u64);
        for &(suffix, _) in &suffixed.suffixes {
            match suffix {
                _ if self.keeps_suffix(operand, suffix, context) => kept.push(suffix),
                Suffix::Repeat(count) => times = times.saturating_mul(count.into()),
                _ => inner.transform = inner.transform.with(suffix),
            }
        }
        if times != 1 {
            // Expanding a repeat of zero would lose the comments and macro uses inside it.
            inner.is_counted =
                self.count_expansion(node, context).filter(|_| times > 0)?.is_counted;
        }
        inner.is_enclosed |= !kept.is_empty();
        let (printer, mut phrase) = (self.printer(context.to), self.node(operand, inner)?);
        if times > 1 {
            let copy = self.node(operand, Context { is_copy: true, ..inner })?;
            (1..times).for_each(|_| printer.append(&mut phrase, &copy));
        }
        kept.into_iter().try_fold(phrase, |phrase, suffix| printer.suffixed(phrase, suffix))
    }

    /// In `(D/A)-` the group is there only for the suffix.
    fn without_needless_group<'n>(&self, node: &'n Node) -> &'n Node {
        let NodeKind::Group(group) = &node.kind else { return node };
        match (&group.body.items[..], group.kind) {
            ([only @ Node { kind: NodeKind::Pair(pair), .. }], GroupKind::Plain(_))
                if matches!(pair.layout, Layout::Prefix | Layout::Postinfix)
                    && self.inside(node, group).room == only.span =>
            {
                only
            }
            _ => node,
        }
    }

    /// Counts an expansion against the limit, before any of it is written.
    fn count_expansion(&mut self, node: &Node, context: Context<'a>) -> Option<Context<'a>> {
        if !context.is_counted {
            let left = self.budget.checked_sub(self.expanded_len(node, context));
            self.too_long.extend(left.is_none().then_some(node.span.start));
            self.budget = left?;
        }
        Some(Context { is_counted: true, ..context })
    }

    /// An empty sequence counts as a move, since copying it is work too.
    fn expanded_len(&self, node: &Node, context: Context<'a>) -> u64 {
        let len = |alg: &Alg| {
            let lens = alg.items.iter().map(|node| self.expanded_len(node, context));
            lens.fold(0, u64::saturating_add).max(1)
        };
        match &node.kind {
            NodeKind::Turns(turns) => turns.len() as u64,
            NodeKind::Group(group) => len(&group.body),
            NodeKind::Pair(pair) => {
                let (a, b) = (len(&pair.a), len(&pair.b));
                let parts = match self
                    .construct_for(pair, context.inverted_if(!context.transform.inverted))
                {
                    Some(_) => &[Part::A, Part::B],
                    None => pair.parts(),
                };
                let of = |part: &Part| if part.is_of_a() { a } else { b };
                parts.iter().map(of).fold(0, u64::saturating_add)
            }
            NodeKind::Suffixed(suffixed) => {
                let once = self.expanded_len(&suffixed.operand, context);
                suffixed.suffixes.iter().fold(once, |len, &(suffix, _)| match suffix {
                    Suffix::Repeat(count)
                        if !self.keeps_suffix(&suffixed.operand, suffix, context) =>
                    {
                        len.saturating_mul(count.max(1).into())
                    }
                    _ => len,
                })
            }
            _ => 1,
        }
    }
}

/// A line that started with a closing bracket needs indenting once that bracket is gone.
fn indented(before_closer: String) -> String {
    let breaks = before_closer.trim_end_matches([' ', '\t']).ends_with(['\n', '\r']);
    if breaks { before_closer + "  " } else { before_closer }
}

/// A slash after more than two operands gets a warning, and expanding a bracket can make more.
fn may_become_ambiguous(slash: &Pair) -> bool {
    let can_expand = !slash.a.uses_niss() && !slash.b.uses_niss();
    can_expand
        && slash.a.operands().count() <= 2
        && slash.a.items.iter().any(|node| node.sequences().next().is_some())
}
