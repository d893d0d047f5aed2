//! What hovers, hints, the preview and the sheet all say of an entry.

use alg_grammar::{Metric, Role, Span, StatementKind};
use alg_puzzles::{Effect, Picture, Scheme, State};

use crate::solve::StepKind;
use crate::{Coverage, Item, Options, Recognised, StepCounts};

impl<'a> Item<'a> {
    /// Itself if it is an entry, or the entry that it names if it is a label alone.
    pub(crate) fn into_entry(self) -> Option<Item<'a>> {
        use StatementKind::{Blank, Directive, Label};
        let Label(label) = &self.statement.kind else {
            return self.entry().is_some().then_some(self);
        };
        let mut below = self.document.items(Span { end: u32::MAX, ..label.span }).skip(1);
        below
            .find(|item| !matches!(item.statement.kind, Blank | Directive(_)))
            .filter(|item| item.label == Some(label.text))
    }

    /// Its moves as written. Of a broken entry that is all after the label, as its tree may lack some.
    pub(crate) fn written(&self) -> &'a str {
        let code = self.statement.code;
        let Some(entry) = self.entry() else { return "" };
        if self.fault().is_none() {
            return self.text(entry.sides().fold(entry.alg.span, |all, side| all.to(side.span)));
        }
        let head = match entry.role {
            _ if let Some(label) = &entry.label => Some(label.span),
            Role::Macro { equals: mark, .. } | Role::Alternative { bar: mark } => Some(mark),
            Role::Scramble { keyword } => keyword,
            Role::Plain => None,
        };
        let start = head.map_or(code.start, |head| head.end.min(code.end));
        self.text(Span { start, ..code }).trim()
    }

    pub(crate) fn metric(&self, options: &Options) -> Metric {
        self.scope.shown_metric(options.metric)
    }

    /// Its last-layer case. A scramble that happens to solve one is not meant to.
    pub(crate) fn shown_case(&self) -> Option<Recognised> {
        let is_scramble = self.step.as_ref().is_some_and(|step| step.kind == StepKind::Scramble);
        if is_scramble { None } else { self.case() }
    }

    /// `T perm`, `OLL 27 (Sune)`.
    pub(crate) fn case_name(&self) -> Option<String> {
        let Recognised { name, nickname, .. } = self.shown_case()?;
        name.map(|name| nickname.map_or(name.clone(), |nickname| format!("{name} ({nickname})")))
    }

    /// The names of its case that a title does not already give.
    pub(crate) fn case_name_beside(&self, title: &str) -> Option<String> {
        let Recognised { name, nickname, .. } = self.shown_case()?;
        match (name, nickname) {
            (Some(name), _) if name.eq_ignore_ascii_case(title) => nickname.map(String::from),
            (name, Some(nickname)) if nickname.eq_ignore_ascii_case(title) => name,
            _ => self.case_name(),
        }
    }

    /// Whether it is there to solve something, rather than to make something.
    pub(crate) fn is_for_a_case(&self) -> bool {
        let is_macro = self.entry().is_some_and(|entry| matches!(entry.role, Role::Macro { .. }));
        let is_staged = self.scope.stage.is_some() && !is_macro;
        self.step.is_none() && !self.scope.setups && (is_staged || self.case().is_some())
    }

    /// The case of a Square-1 alg that cannot be turned from the solved shape.
    pub(crate) fn other_shape(&self) -> Option<State> {
        let effect = self.effect().filter(|effect| effect.is_blocked() && self.step.is_none())?;
        Some(effect.inverse()).filter(|case| !case.is_blocked())
    }

    /// How far its solve has come: `total 19`, `solved`.
    pub(crate) fn solve_facts(&self, metric: Metric) -> Vec<String> {
        let Some(StepCounts { total, is_solved, .. }) = self.step_counts(metric) else {
            return Vec::new();
        };
        let total = total.map(|total| format!("total {total}"));
        total.into_iter().chain(is_solved.then(|| "solved".into())).collect()
    }
}

impl Coverage {
    /// `19/21 PLL`
    pub(crate) fn fraction(&self) -> String {
        format!("{}/{} {}", self.found, self.total, self.set)
    }

    pub(crate) fn missing_words(&self) -> String {
        match self.missing.is_empty() {
            true => "Every case has an alg.".into(),
            false => format!("Missing: {}", self.missing.join(", ")),
        }
    }
}

impl Recognised {
    /// The view from above where the puzzle has one, else all of the puzzle.
    pub(crate) fn picture<'a>(&'a self, scheme: &'a Scheme) -> Picture<'a> {
        Picture::last_layer(&self.state, scheme, self.view)
            .unwrap_or(Picture::of(&self.state, scheme))
    }
}
