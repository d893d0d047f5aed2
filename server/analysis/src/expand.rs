//! Writes a tree out turn by turn, for the features that need the turns themselves.

use std::sync::Arc;

use alg_grammar::{Alg, Cycle, Mirror, Node, NodeKind, Part, Puzzle, Span, Suffix, Turn};
use rustc_hash::FxHashMap;

use crate::evaluate::in_order;
use crate::macros::{FileId, Macros, OWN_FILE, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Turn(Turn),
    Cycle(Box<Cycle>),
}

pub(crate) struct Expansion {
    /// Each with the move or the macro's name that it comes from.
    pub actions: Vec<(Action, Span)>,
    /// False if the expansion stops short: it is too long, or mirrors a cycle of numbered pieces.
    pub is_complete: bool,
}

impl Expansion {
    /// The turns, if they are all of it.
    pub fn turns(&self) -> Option<Vec<Turn>> {
        let turn = |(action, _): &(Action, Span)| match action {
            Action::Turn(turn) => Some(*turn),
            Action::Cycle(_) => None,
        };
        self.actions.iter().map(turn).collect::<Option<_>>().filter(|_| self.is_complete)
    }
}

/// How the nodes around a node change it.
#[derive(Clone, Copy)]
struct Way {
    inverted: bool,
    /// A bit for each of [`Mirror::PLANES`].
    mirrors: u8,
    file: FileId,
    /// The use of the macro that it is in.
    origin: Option<Span>,
}

impl Way {
    fn inverted_if(self, inverted: bool) -> Way {
        Way { inverted: self.inverted != inverted, ..self }
    }

    fn mirrors(self) -> impl Iterator<Item = Mirror> {
        (0..3)
            .filter(move |plane| self.mirrors >> plane & 1 == 1)
            .map(|plane| Mirror::PLANES[plane])
    }
}

enum Task<'a> {
    Node(&'a Node, Way),
    Alg(&'a Alg, Way),
    /// Repeat what has been written from this index on.
    Repeat {
        from: usize,
        count: u64,
    },
}

struct Expander<'a> {
    puzzle: Puzzle,
    values: &'a UsedValues,
    limit: usize,
    /// A stack, since macros nest without limit.
    tasks: Vec<Task<'a>>,
    actions: Vec<(Action, Span)>,
}

/// By the file in which a name is used, then by the name.
type UsedValues = FxHashMap<FileId, FxHashMap<Arc<str>, Arc<Value>>>;

/// The first `limit` actions of some nodes of the document, each with whether it is inverted.
pub(crate) fn expand(
    nodes: &[(&Node, bool)],
    macros: &Macros,
    puzzle: Puzzle,
    limit: usize,
) -> Expansion {
    // Brackets around nothing can ask for any amount of work without writing a turn.
    const MOST_TASKS: usize = 4_000_000;
    let values = used_values(nodes, macros, puzzle);
    let way = Way { inverted: false, mirrors: 0, file: OWN_FILE, origin: None };
    let tasks = nodes
        .iter()
        .rev()
        .map(|&(node, inverted)| Task::Node(node, way.inverted_if(inverted)))
        .collect();
    let mut expander = Expander { puzzle, values: &values, limit, tasks, actions: Vec::new() };
    let mut is_complete = false;
    for _ in 0..MOST_TASKS {
        let Some(task) = expander.tasks.pop() else {
            is_complete = true;
            break;
        };
        if expander.run(task).is_none() || expander.actions.len() > limit {
            break;
        }
    }
    expander.actions.truncate(limit);
    Expansion { actions: expander.actions, is_complete }
}

fn used_values(nodes: &[(&Node, bool)], macros: &Macros, puzzle: Puzzle) -> UsedValues {
    let (mut values, mut pending) = (UsedValues::default(), Vec::new());
    let mut note = |node: &Node, file: FileId, pending: &mut Vec<Arc<Value>>| {
        if let NodeKind::Name(name) = &node.kind
            && let Some(value) =
                macros.value(name, file, puzzle).filter(|value| value.effects.is_ok())
            && values
                .entry(file)
                .or_default()
                .insert(value.definition().name.clone(), value.clone())
                .is_none()
        {
            pending.push(value);
        }
    };
    nodes.iter().for_each(|(node, _)| node.walk(&mut |node| note(node, OWN_FILE, &mut pending)));
    while let Some(value) = pending.pop() {
        value.alg.walk(&mut |node| note(node, value.file, &mut pending));
    }
    values
}

impl<'a> Expander<'a> {
    /// Schedules steps that are given in their written order.
    fn schedule(&mut self, steps: impl DoubleEndedIterator<Item = Task<'a>>, way: Way) {
        match way.inverted {
            true => self.tasks.extend(steps),
            false => self.tasks.extend(steps.rev()),
        }
    }

    fn run(&mut self, task: Task<'a>) -> Option<()> {
        match task {
            Task::Node(node, way) => return self.node(node, way),
            Task::Alg(alg, way) => {
                let steps = in_order(alg).into_iter();
                self.schedule(
                    steps.map(|(node, inverted)| Task::Node(node, way.inverted_if(inverted))),
                    way,
                );
            }
            Task::Repeat { from, count } => {
                let once = from..self.actions.len();
                for _ in 1..count {
                    if once.is_empty() || self.actions.len() > self.limit {
                        break;
                    }
                    self.actions.extend_from_within(once.clone());
                }
            }
        }
        Some(())
    }

    fn turn(&mut self, turn: Turn, span: Span, way: Way) -> Option<()> {
        let turn =
            way.mirrors().try_fold(turn, |turn, mirror| turn.mirrored(self.puzzle, mirror))?;
        self.actions.push((Action::Turn(if way.inverted { turn.inverse() } else { turn }), span));
        Some(())
    }

    fn node(&mut self, node: &'a Node, mut way: Way) -> Option<()> {
        let span = way.origin.unwrap_or(node.span);
        match &node.kind {
            NodeKind::Turn(turn) => self.turn(*turn, span, way)?,
            NodeKind::Turns(turns) if way.inverted => {
                turns.iter().rev().try_for_each(|turn| self.turn(*turn, span, way))?
            }
            NodeKind::Turns(turns) => {
                turns.iter().try_for_each(|turn| self.turn(*turn, span, way))?
            }
            NodeKind::Cycle(cycle) => {
                let cycle = way
                    .mirrors()
                    .try_fold((**cycle).clone(), |cycle, mirror| cycle.mirrored(mirror))?;
                self.actions.push((
                    Action::Cycle(Box::new(if way.inverted { cycle.inverse() } else { cycle })),
                    span,
                ));
            }
            NodeKind::Name(name) => {
                let value = self.values.get(&way.file)?.get(&**name)?;
                if value.effects.as_ref().is_ok_and(|(_, tally)| tally.turn_count() > 0) {
                    self.tasks.push(Task::Alg(
                        &value.alg,
                        Way { file: value.file, origin: Some(span), ..way },
                    ));
                }
            }
            NodeKind::Group(group) => self.tasks.push(Task::Alg(&group.body, way)),
            NodeKind::Pair(pair) => {
                let steps = pair.construct.parts().iter().map(|part| {
                    let half =
                        if matches!(part, Part::A | Part::InverseA) { &pair.a } else { &pair.b };
                    Task::Alg(
                        half,
                        way.inverted_if(matches!(part, Part::InverseA | Part::InverseB)),
                    )
                });
                self.schedule(steps, way);
            }
            NodeKind::Suffixed(suffixed) => {
                let mut count = 1_u64;
                for (suffix, _) in &suffixed.suffixes {
                    match *suffix {
                        Suffix::Invert => way.inverted ^= true,
                        Suffix::Repeat(times) => count = count.saturating_mul(times.into()),
                        Suffix::Mirror(mirror) => {
                            way.mirrors ^= Mirror::PLANES
                                .iter()
                                .position(|&plane| plane == mirror)
                                .map_or(0b111, |plane| 1 << plane);
                        }
                    }
                }
                if count > 0 {
                    self.tasks.push(Task::Repeat { from: self.actions.len(), count });
                    self.tasks.push(Task::Node(&suffixed.operand, way));
                }
            }
            NodeKind::Pause | NodeKind::NissSwitch => {}
            NodeKind::Error => return None,
        }
        Some(())
    }
}
