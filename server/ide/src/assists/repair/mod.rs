//! Quick fixes for an alg that is one slip away from doing what it should.

mod slips;
#[cfg(test)]
mod tests;

use alg_grammar::{Alg, Dialect, Edit, Fix, Puzzle, Span, Turn};
use alg_puzzles::{Attempt, Effect, Merging, State, merge, simplify_turns};
use alg_semantics::claims::{goal, leading_rotations, state_to_reach};
use alg_semantics::eval::{OWN_FILE, StepKind};
use alg_semantics::{Document, Item};

use self::slips::{Mend, Search, is_move};

const MOST_FIXES: usize = 5;
/// How many mends are written out and read again, to choose the best of them.
const MOST_FOUND: usize = 24;
const MOST_NODES: usize = 500;

/// Judges an effect, given the rotations that its alg starts with.
type Test<'a> = Box<dyn Fn(&State, &[Turn]) -> bool + 'a>;

/// A side of an entry, by its place in [`alg_grammar::Entry::sides`], that fails a test.
struct Failure<'a> {
    side: usize,
    test: Test<'a>,
}

struct Found {
    fix: Fix,
    /// The mended alg simplified, by which two ways to write one mend are known.
    turns: Option<Vec<Turn>>,
    /// How many of its turns cancel, which in a real alg is none.
    cancelled: usize,
    /// Whether a new move leaves the puzzle rotated, as `l'` does in place of a final `R'`.
    is_far_fetched: bool,
}

/// The single changes that mend the first failing entry in a span, the likeliest first.
pub fn repairs(document: &Document, span: Span) -> Vec<Fix> {
    const MOST_LINES: usize = 16;
    let mut all = document.items(span).take(MOST_LINES).map(|item| entry_repairs(&item));
    all.find(|fixes| !fixes.is_empty()).unwrap_or_default()
}

fn entry_repairs(item: &Item<'_>) -> Vec<Fix> {
    let mut fixes = Vec::new();
    for failure in failures(item).unwrap_or_default() {
        let mut found = mends(item, &failure).unwrap_or_default();
        if found.iter().any(|found| !found.is_far_fetched) {
            found.retain(|found| !found.is_far_fetched);
        }
        found.sort_by_key(|found| found.cancelled);
        let is_new = |index: usize| {
            let turns = &found[index].turns;
            turns.is_none() || found[..index].iter().all(|earlier| earlier.turns != *turns)
        };
        fixes.extend((0..found.len()).filter(|&at| is_new(at)).map(|at| found[at].fix.clone()));
    }
    fixes.truncate(MOST_FIXES);
    fixes
}

fn failures<'a>(item: &'a Item<'_>) -> Option<Vec<Failure<'a>>> {
    let (entry, effect) = (item.entry()?, item.effect()?);
    let looks_like =
        |wanted: State| -> Test<'_> { Box::new(move |state, _| state.looks_like(&wanted)) };
    for (side, (_, alg)) in (1..).zip(&entry.equals) {
        let state: State = item.evaluate(|evaluator| evaluator.alg(alg));
        if state.rotation_to(effect).is_none() {
            let mut failures = vec![Failure { side, test: looks_like(effect.clone()) }];
            // In a longer chain the other sides vouch for the first.
            if entry.equals.len() == 1 {
                failures.push(Failure { side: 0, test: looks_like(state) });
            }
            return Some(failures);
        }
    }
    let test: Test<'_> = match &item.step {
        Some(step) => {
            let before = step.before.as_ref().filter(|before| !before.switched)?.state();
            let wanted = match step.kind {
                StepKind::Solution => State::identity(item.puzzle()),
                _ => state_to_reach(item)?,
            };
            Box::new(move |effect, _| {
                let after = before.followed_by(effect);
                !after.is_blocked() && after.rotation_to(&wanted).is_some()
            })
        }
        None => {
            let goal = goal(item)?;
            Box::new(move |effect, rotations| {
                goal.miss(&Attempt::new(effect, rotations, item.scope.setups)).is_none()
            })
        }
    };
    (!test(effect, &leading_rotations(&entry.alg))).then(|| vec![Failure { side: 0, test }])
}

fn mends(item: &Item<'_>, failure: &Failure<'_>) -> Option<Vec<Found>> {
    let alg = item.entry()?.sides().nth(failure.side)?;
    let (mut nodes, mut moves) = (0, Vec::<Span>::new());
    alg.walk(&mut |node| {
        nodes += 1;
        // A move with a suffix is visited twice.
        if is_move(node) && !moves.last().is_some_and(|last| last.covers(node.span)) {
            moves.push(node.span);
        }
    });
    if nodes > MOST_NODES {
        return None;
    }
    let (rotations, mut found) = (leading_rotations(alg), Vec::new());
    let (mut tries, mut readings) = (most_tries(item.puzzle()), MOST_FOUND);
    item.evaluate(|evaluator| {
        Search::new(alg, &item.scope.dialect, evaluator).run(&mut |mend, effect| {
            tries = tries.checked_sub(1)?;
            if (failure.test)(effect, &rotations) {
                readings = readings.checked_sub(1)?;
                let writer = Writer { item, alg, moves: &moves, side: failure.side };
                found.extend(writer.fix(mend).and_then(|fix| confirmed(item, mend, fix, failure)));
            }
            Some(())
        })
    });
    Some(found)
}

/// Reads the edited text, since moves that run together may split in another way.
fn confirmed(item: &Item<'_>, mend: Mend<'_>, fix: Fix, failure: &Failure<'_>) -> Option<Found> {
    let span = item.statement.span;
    let local = |edit: &Edit| Edit::replace(edit.span.moved(span.start, 0), &edit.text);
    let text = Edit::apply(item.text(span), &fix.edits.iter().map(local).collect::<Vec<_>>());
    let names = item.document.macros().seen_from(OWN_FILE);
    let statement = item.scope.reader(&names).first_statement(&text);
    let alg = statement.entry()?.sides().nth(failure.side)?;
    let effect: State = item.evaluate(|evaluator| evaluator.alg(alg));
    if statement.findings.first_error().is_some()
        || !(failure.test)(&effect, &leading_rotations(alg))
    {
        return None;
    }
    let written = item.expand(alg, MOST_NODES).turns();
    let cancelled = written.as_ref().map_or(0, |turns| {
        let numbered = turns.iter().copied().enumerate();
        turns.len() - merge(numbered, &item.scope.dialect, Merging::SameLayers).len()
    });
    let turns = written.map(|turns| simplify_turns(item.puzzle(), turns));
    let rotation = |effect: &State| &effect.net_rotation().turns;
    let is_far_fetched =
        matches!(mend, Mend::Change(..) | Mend::AddBefore(..) | Mend::AddAfter(..))
            && !rotation(&effect).is_empty()
            && rotation(&effect) != rotation(item.effect()?);
    Some(Found { fix, turns, cancelled, is_far_fetched })
}

/// Enough for all slips of some hundred moves on a 3x3, and less where each try costs more.
fn most_tries(puzzle: Puzzle) -> usize {
    match puzzle {
        Puzzle::THREE => 50_000,
        Puzzle::Cube(size) => 200_000 / usize::from(size).pow(2),
        _ => 10_000,
    }
}

struct Writer<'a> {
    item: &'a Item<'a>,
    alg: &'a Alg,
    /// The written moves, in order.
    moves: &'a [Span],
    side: usize,
}

impl Writer<'_> {
    fn fix(&self, mend: Mend<'_>) -> Option<Fix> {
        let text = |span| self.item.text(span);
        let number = |span: Span| self.moves.binary_search(&span).ok().map(|index| index + 1);
        let called = |span| match number(span) {
            Some(number) => format!("move {number} ({})", text(span)),
            None => alg_grammar::quoted(text(span)),
        };
        let (mut title, edits) = match mend {
            Mend::Change(span, turn, dialect) => {
                let new = self.spell(turn, dialect)?;
                let title = format!("change move {} from {} to {new}", number(span)?, text(span));
                (title, vec![Edit::replace(span, new)])
            }
            Mend::Remove(span) => {
                (format!("remove {}", called(span)), vec![Edit::delete(self.with_gap(span))])
            }
            Mend::AddBefore(span, turn, dialect) => {
                let new = self.spell(turn, dialect)?;
                (
                    format!("add {new} before {}", called(span)),
                    vec![Edit::insert(span.start, new + " ")],
                )
            }
            Mend::AddAfter(span, turn, dialect) => {
                let new = self.spell(turn, dialect)?;
                (
                    format!("add {new} after {}", called(span)),
                    vec![Edit::insert(span.end, format!(" {new}"))],
                )
            }
            Mend::Swap(first, second) => (
                format!("swap {} and {}", called(first), called(second)),
                vec![Edit::replace(first, text(second)), Edit::replace(second, text(first))],
            ),
        };
        match self.item.entry()?.equals.len() {
            0 => {}
            1 => title += [" on the left", " on the right"][self.side],
            _ => title += &format!(" in side {}", self.side + 1),
        }
        Some(Fix { title, edits })
    }

    /// A wide move of a 3x3 is `r` unless the alg has one like `Rw`.
    fn spell(&self, turn: Turn, dialect: &Dialect) -> Option<String> {
        let usual = dialect.spell(&[turn])?;
        let uses_w = self.item.text(self.alg.span).contains('w');
        if dialect.puzzle() != Puzzle::THREE || usual.contains('w') == uses_w {
            return Some(usual);
        }
        let mut words = dialect.moves()?.vocabulary().iter();
        let same = words.find(|(word, meaning)| *meaning == turn && word.contains('w') == uses_w);
        Some(same.map_or(usual, |(word, _)| word.clone()))
    }

    /// A move with the space that would be left over without it.
    fn with_gap(&self, span: Span) -> Span {
        let before = self.item.text(Span { start: self.alg.span.start, end: span.start });
        let after = self.item.text(Span { start: span.end, end: self.alg.span.end });
        if after.starts_with(' ') && (before.is_empty() || before.ends_with([' ', '(', '[', '{'])) {
            Span { end: span.end + 1, ..span }
        } else if before.ends_with(' ')
            && (after.is_empty() || after.starts_with([')', ']', '}', ',', ':']))
        {
            Span { start: span.start - 1, ..span }
        } else {
            span
        }
    }
}
