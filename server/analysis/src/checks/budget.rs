//! How much the checks of one file may keep, which bounds their memory.

use alg_grammar::limits;

use super::Checked;

#[derive(Clone, Copy, Default)]
pub(crate) struct Kept {
    /// Errors and warnings.
    pub findings: usize,
    /// Units of which there is anything to say.
    pub detailed: usize,
}

impl Kept {
    pub fn of(checked: &Checked) -> Kept {
        Kept { findings: checked.findings().len(), detailed: checked.details.is_some().into() }
    }

    pub fn add(&mut self, more: Kept) {
        self.findings += more.findings;
        self.detailed += more.detailed;
    }

    pub fn has_room(self) -> bool {
        self.findings <= limits::FILE_PROBLEMS && self.detailed <= limits::FILE_DETAILS
    }

    /// Why the check stopped, if it did.
    pub fn passed_limit(self) -> Option<String> {
        let (most, what) = match self.findings > limits::FILE_PROBLEMS {
            true => (limits::FILE_PROBLEMS, "errors and warnings"),
            false => (limits::FILE_DETAILS, "headings and entries with macros, cases or hints"),
        };
        (!self.has_room())
            .then(|| format!("a file is checked only as far as its first {most} {what}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Document;

    #[test]
    fn plain_entries_cost_nothing_and_the_rest_have_a_limit() {
        let document = Document::alone("# Heading\nsexy = R U\nR U\n[R, U]\nsexy\nR R\nQ\n");
        let mut kept = Kept::default();
        document.units_from(0).for_each(|unit| kept.add(Kept::of(unit.checked(&document))));
        assert_eq!((kept.findings, kept.detailed, kept.passed_limit()), (1, 4, None));
        kept.add(Kept { findings: 0, detailed: limits::FILE_DETAILS });
        assert!(kept.passed_limit().unwrap().contains("3000000 headings"));
    }
}
