//! Checks written counts such as `(7)`, and that a `Solution` solves its scramble.

use alg_grammar::{Code, CountKind, Diagnostic, Entry, Metric, WrittenCount};
use alg_puzzles::State;

use super::Sink;
use crate::Item;
use crate::document::StepCounts;
use crate::eval::StepKind;

pub(super) fn check(item: &Item<'_>, entry: &Entry, sink: &mut Sink<'_>) {
    if item.step_kind() == Some(StepKind::Solution)
        && let Some(state) = item.state().ok().filter(|state| !state.is_solved())
    {
        let message = format!("this solution does not solve the scramble{}", remainder(&state));
        sink.report(Diagnostic::new(Code::NotSolved, entry.alg.span, message));
    }
    let Some(written) = &entry.counts else { return };
    // `(6-1/10, 8q)` is two groups, each in its own metric.
    let groups = written.counts.chunk_by(|_, next| !matches!(next.kind, CountKind::Moves(_)));
    for group in groups {
        stale_counts(item, group).into_iter().flatten().for_each(|stale| sink.report(stale));
    }
}

/// What is left to solve, if it is little.
fn remainder(state: &State) -> String {
    const LONGEST: usize = 80;
    let left = state.changes().pieces.join("; ");
    let left = Some(left).filter(|left| (1..=LONGEST).contains(&left.chars().count()));
    left.map_or(String::new(), |left| format!(" ({left})"))
}

fn stale_counts(item: &Item<'_>, group: &[WrittenCount]) -> Option<Vec<Diagnostic>> {
    let CountKind::Moves(named) = group.first()?.kind else { return None };
    let named = named.filter(|metric| Metric::of(item.puzzle()).contains(metric));
    let metric = named.unwrap_or(item.scope.metric());
    let moves = item.tally()?.count(metric);
    // A step of six moves of which one cancels may be counted as `(5/10)` or as `(6-1/10)`.
    let may_be_net = matches!(group, [_, WrittenCount { kind: CountKind::Total, .. }]);
    let against = |step: Option<StepCounts>| -> Vec<Diagnostic> {
        let (step, unit) = (step.filter(|step| step.total.is_some()), metric.name());
        let stale = |count: &WrittenCount| {
            let is_net = may_be_net
                && step.is_some_and(|step| count.value.checked_add(step.cancelled) == Some(moves));
            let (actual, subject) = match count.kind {
                CountKind::Moves(_) if is_net => return None,
                CountKind::Moves(_) => (moves, "this alg is"),
                CountKind::Cancelled => (step?.cancelled, "this step cancels"),
                CountKind::Total => (step?.total?, "the total so far is"),
            };
            (actual != count.value).then(|| {
                let message = format!("{subject} {actual} {unit}, not {}", count.value);
                Diagnostic::new(Code::StaleCount, count.span, message).suggest(&actual.to_string())
            })
        };
        group.iter().filter_map(stale).collect()
    };
    // Solvers differ on when moves on the inverse scramble start to cancel with the others.
    let fits = |sides_meet| against(StepCounts::assuming(item, metric, sides_meet)).is_empty();
    (!fits(true) && !fits(false)).then(|| against(StepCounts::of(item, metric)))
}
