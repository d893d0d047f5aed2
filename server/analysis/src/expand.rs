//! Writes a tree out turn by turn, for the features that need the turns themselves.

use std::cell::OnceCell;
use std::sync::Arc;

use alg_grammar::{Alg, Cycle, Mirror, Node, NodeKind, Puzzle, Span, Suffix, Turn};
use rustc_hash::FxHashMap;

use crate::evaluate::in_order;
use crate::macros::{FileId, Macros, OWN_FILE, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Turn(Turn),
    Cycle(Box<Cycle>),
}

impl Action {
    fn inverse(&self) -> Action {
        match self {
            Action::Turn(turn) => Action::Turn(turn.inverse()),
            Action::Cycle(cycle) => Action::Cycle(Box::new(cycle.clone().inverse())),
        }
    }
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
    /// Keep what has been written from this index on as the actions of a macro, if that pays.
    Remember {
        from: usize,
        work_before: usize,
        value: &'a Value,
        inverted: bool,
    },
}

struct Expander<'a> {
    puzzle: Puzzle,
    macros: &'a Macros,
    /// The macros met so far, by the file in which the name is used.
    values: FxHashMap<(FileId, &'a str), &'a Value>,
    /// The free end of the list that holds them.
    held: &'a Held,
    limit: usize,
    /// A stack, since macros nest without limit.
    tasks: Vec<Task<'a>>,
    actions: Vec<(Action, Span)>,
    /// How many tasks have run, less those that no later expansion will have to repeat.
    work: usize,
}

/// A list that can grow while its values are borrowed.
#[derive(Default)]
struct Held(OnceCell<Box<(Arc<Value>, Held)>>);

/// Link by link, since it is as long as a chain of macros.
impl Drop for Held {
    fn drop(&mut self) {
        let mut next = self.0.take();
        while let Some(mut link) = next {
            next = link.1.0.take();
        }
    }
}

/// A macro of up to this many actions keeps them, so that a chain is not followed once for each use.
const MOST_REMEMBERED: usize = 128;
/// A longer one keeps them if each took more tasks than this, as through a chain of mere aliases.
const TASKS_AN_ACTION: usize = 8;

/// The first `limit` actions of some nodes of the document, each with whether it is inverted.
pub(crate) fn expand(
    nodes: &[(&Node, bool)],
    macros: &Macros,
    puzzle: Puzzle,
    limit: usize,
) -> Expansion {
    // Brackets around nothing can ask for any amount of work without writing a turn.
    const MOST_TASKS: usize = 4_000_000;
    let (held, values) = (Held::default(), FxHashMap::default());
    let way = Way { inverted: false, mirrors: 0, file: OWN_FILE, origin: None };
    let tasks = nodes
        .iter()
        .rev()
        .map(|&(node, inverted)| Task::Node(node, way.inverted_if(inverted)))
        .collect();
    let mut expander = Expander {
        puzzle,
        macros,
        values,
        held: &held,
        limit,
        tasks,
        actions: Vec::new(),
        work: 0,
    };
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

impl<'a> Expander<'a> {
    /// Schedules steps that are given in their written order.
    fn schedule(&mut self, steps: impl DoubleEndedIterator<Item = Task<'a>>, way: Way) {
        match way.inverted {
            true => self.tasks.extend(steps),
            false => self.tasks.extend(steps.rev()),
        }
    }

    fn run(&mut self, task: Task<'a>) -> Option<()> {
        self.work += 1;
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
            Task::Remember { from, work_before, value, inverted } => {
                let count = self.actions.len() - from;
                if count > MOST_REMEMBERED && self.work - work_before < TASKS_AN_ACTION * count {
                    return Some(());
                }
                self.work = work_before;
                let written = self.actions[from..].iter().map(|(action, _)| action);
                value.actions.get_or_init(|| match inverted {
                    true => written.rev().map(Action::inverse).collect(),
                    false => written.cloned().collect(),
                });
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

    fn cycle(&mut self, cycle: &Cycle, span: Span, way: Way) -> Option<()> {
        let cycle =
            way.mirrors().try_fold(cycle.clone(), |cycle, mirror| cycle.mirrored(mirror))?;
        let cycle = if way.inverted { cycle.inverse() } else { cycle };
        self.actions.push((Action::Cycle(Box::new(cycle)), span));
        Some(())
    }

    fn value(&mut self, name: &'a str, file: FileId) -> Option<&'a Value> {
        if let Some(known) = self.values.get(&(file, name)) {
            return Some(known);
        }
        let value = self.macros.value(name, file, self.puzzle)?;
        let (value, next) = &**self.held.0.get_or_init(|| Box::new((value, Held::default())));
        self.held = next;
        self.values.insert((file, name), value);
        Some(value)
    }

    fn name(&mut self, name: &'a str, span: Span, way: Way) -> Option<()> {
        let value = self.value(name, way.file)?;
        if let Some(actions) = value.actions.get() {
            let write = |action: &Action| match action {
                Action::Turn(turn) => self.turn(*turn, span, way),
                Action::Cycle(cycle) => self.cycle(cycle, span, way),
            };
            return match way.inverted {
                true => actions.iter().rev().try_for_each(write),
                false => actions.iter().try_for_each(write),
            };
        }
        if value.effects.as_ref().ok()?.1.turn_count() == 0 {
            return Some(());
        }
        if way.mirrors == 0 {
            let (from, inverted) = (self.actions.len(), way.inverted);
            self.tasks.push(Task::Remember { from, work_before: self.work, value, inverted });
        }
        self.tasks.push(Task::Alg(&value.alg, Way { file: value.file, origin: Some(span), ..way }));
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
            NodeKind::Cycle(cycle) => self.cycle(cycle, span, way)?,
            NodeKind::Name(name) => self.name(name, span, way)?,
            NodeKind::Group(group) => self.tasks.push(Task::Alg(&group.body, way)),
            NodeKind::Pair(pair) => {
                let steps = pair.parts().iter().map(|&part| {
                    Task::Alg(pair.moves_of(part), way.inverted_if(part.is_inverse()))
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
