//! Keeps written counts true: `R R U (3)` becomes `R2 U (2)`.

use alg_grammar::Edit;

use crate::Document;
use crate::convert::counts::mended;

impl Document {
    /// The edits, in order, with more for the counts that were true and that they make stale.
    pub(crate) fn with_true_counts(&self, mut edits: Vec<Edit>) -> Vec<Edit> {
        edits.extend(mended(self, &edits, self.start_scope().dialect.notation()));
        edits.sort_by_key(|edit| edit.span);
        edits
    }
}

/// A text that starts at offset `base`, after edits inside it.
pub(super) fn applied(text: &str, base: u32, edits: &[Edit]) -> String {
    let inside = |edit: &Edit| Edit::replace(edit.span.moved(base, 0), edit.text.as_str());
    Edit::apply(text, &edits.iter().map(inside).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use crate::Rewrite::Simplify;
    use crate::rewrite::testing::check;

    #[test]
    fn true_counts_stay_true() {
        check(Simplify, "R R U U' (4f, 4q)", "R2 (1f, 2q)");
        check(Simplify, "$0m = R R\nF\nm U (3)", "m = R2\nF\nm U (2)");
    }

    #[test]
    fn a_count_does_not_become_a_move() {
        check(Simplify, "@puzzle 4x4\n$0R R R R R U (6f)", "@puzzle 4x4\nR U (2 f)");
    }

    #[test]
    fn a_wrong_count_is_not_quietly_mended() {
        check(Simplify, "R R U (7)", "R2 U (7)");
    }
}
