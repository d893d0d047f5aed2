//! One case with its algs, or one solve with its steps.

use alg_grammar::{Puzzle, Role};
use alg_puzzles::{Effect, Picture, Scheme, State};
use alg_semantics::claims::recognise;
use alg_semantics::{Item, NoState};

use super::{comments, escape};
use crate::Options;
use crate::render::counts::{DOT, count};
use crate::render::summary::{
    case_name_beside, case_picture, is_for_a_case, other_shape, solve_facts, written_moves,
};

pub(super) struct Card {
    figure: String,
    /// Its title and its rows so far.
    body: String,
}

impl Card {
    pub fn new(item: &Item<'_>, options: &Options, is_drawn: bool) -> Card {
        let is_scramble =
            item.entry().is_some_and(|entry| matches!(entry.role, Role::Scramble { .. }));
        let title = item.title().unwrap_or(if is_scramble { "Scramble" } else { "" });
        let tags = [
            case_name_beside(item, title),
            Some(item.puzzle()).filter(|&puzzle| puzzle != Puzzle::THREE).map(|p| p.to_string()),
            Some(item.scope.dialect.id()).filter(|&id| id != "wca").map(String::from),
        ];
        let tags = escape(&tags.into_iter().flatten().collect::<Vec<_>>().join(DOT));
        let body = match title.is_empty() && tags.is_empty() {
            true => String::new(),
            false => format!("<header><b>{}</b> <small>{tags}</small></header>\n", escape(title)),
        };
        let figure = if is_drawn { figure(item, &options.scheme) } else { String::new() };
        let mut card = Card { figure, body };
        card.add_row(item, None, options);
        card
    }

    /// An alternative or a step.
    pub fn add(&mut self, item: &Item<'_>, options: &Options) {
        self.add_row(item, item.title(), options);
    }

    pub fn add_note(&mut self, html: &str) {
        self.body += &format!("<p class=\"note\">{html}</p>\n");
    }

    fn add_row(&mut self, item: &Item<'_>, label: Option<&str>, options: &Options) {
        let Some(entry) = item.entry() else { return };
        let metric = item.scope.shown_metric(options.metric);
        let facts = item.tally().map(|tally| count(&tally, metric));
        let facts: Vec<_> = facts.into_iter().chain(solve_facts(item, metric)).collect();
        let class =
            if matches!(entry.role, Role::Alternative { .. }) { "alg other" } else { "alg" };
        let label = label.map(|label| format!("<i>{}</i> ", escape(label))).unwrap_or_default();
        self.body += &format!(
            "<p class=\"{class}\"><span>{label}<code>{}</code></span> <small>{}</small></p>\n",
            escape(written_moves(item)),
            facts.join(DOT)
        );
        comments(item).iter().for_each(|comment| self.add_note(comment));
        if let (Err(NoState(reason)), None) = (item.state(), other_shape(item)) {
            self.body += &format!("<p class=\"error\">Error: {}</p>\n", escape(&reason));
        }
    }

    pub fn len(&self) -> usize {
        self.figure.len() + self.body.len()
    }

    pub fn html(self) -> String {
        format!("<article>\n{}\n<div>\n{}</div>\n</article>\n", self.figure, self.body)
    }
}

/// A named alg is taken to solve something, unless it makes the very state that it solves.
fn shows_case(item: &Item<'_>, state: &State) -> bool {
    let case = state.inverse();
    let is_named = item.label.is_some() && item.step.is_none() && !item.scope.setups;
    !case.is_blocked() && (is_for_a_case(item) || is_named && !case.looks_like(state))
}

fn figure(item: &Item<'_>, scheme: &Scheme) -> String {
    if let Some(case) =
        recognise(item).filter(|_| item.step.is_none() && item.puzzle() <= Puzzle::Cube(7))
    {
        // Most people solve the white cross first, so their last layer is yellow.
        let scheme = if *scheme == Scheme::default() { &scheme.upside_down() } else { scheme };
        return format!("<figure class=\"top\">{}</figure>", case_picture(&case, scheme).svg());
    }
    let (state, caption) = match (other_shape(item), item.state()) {
        (Some(case), _) => (case, "solves"),
        (_, Ok(state)) if shows_case(item, &state) => (state.inverse(), "solves"),
        (_, Ok(state)) => (state, "makes"),
        (_, Err(_)) => return "<figure class=\"top broken\">?</figure>".into(),
    };
    let svg = Picture::of(&state, scheme).svg();
    let class =
        if matches!(item.puzzle(), Puzzle::Megaminx | Puzzle::Clock) { "wide" } else { "net" };
    format!("<figure class=\"{class}\">{svg}<figcaption>{caption}</figcaption></figure>")
}
