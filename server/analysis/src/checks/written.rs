//! What an entry says of itself: its written counts, and that it is a solution.

use alg_grammar::{Code, CountKind, Diagnostic, Entry, Metric};

use super::Sink;
use crate::Item;
use crate::solve::StepKind;

pub(super) fn check(item: &Item<'_>, entry: &Entry, sink: &mut Sink<'_>) {
    let is_solution = item.step.as_ref().is_some_and(|step| step.kind == StepKind::Solution);
    if is_solution && item.state().is_ok_and(|state| !state.is_solved()) {
        sink.report(Diagnostic::new(
            Code::NotSolved,
            entry.alg.span,
            "this solution does not solve the scramble",
        ));
    }
    let Some((written, tally)) =
        entry.counts.as_ref().and_then(|counts| Some((counts, item.tally()?)))
    else {
        return;
    };
    for count in &written.counts {
        let CountKind::Moves(metric) = count.kind else { continue };
        let metric = metric
            .filter(|metric| Metric::of(item.puzzle()).contains(metric))
            .unwrap_or(item.scope.metric());
        let actual = tally.count(metric);
        if actual != count.value {
            let message = format!("this alg is {actual} {}, not {}", metric.name(), count.value);
            sink.report(
                Diagnostic::new(Code::StaleCount, count.span, message).suggest(&actual.to_string()),
            );
        }
    }
}
