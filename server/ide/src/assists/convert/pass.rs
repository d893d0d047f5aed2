//! One pass over the statements. It converts the wanted ones, and records the notation of all.

use alg_grammar::{Setting, StatementKind};
use alg_semantics::Item;

use super::directives::{Line, Mark, NotationLine};
use super::notes;
use super::statement::{Converter, Refusal};

#[derive(Default)]
pub(super) struct Pass<'a> {
    pub marks: Vec<Mark>,
    /// Labels on lines of their own, each with its index in `marks`. They are converted if their alg is.
    labels: Vec<(usize, Item<'a>)>,
    pub has_selected_label: bool,
    /// The start of the line after the directives that open the file.
    pub header_end: u32,
    follows_header_directive: bool,
    is_past_header: bool,
    pub has_converted: bool,
    pub refusal: Option<Refusal>,
}

impl<'a> Pass<'a> {
    pub fn take(
        &mut self,
        item: Item<'a>,
        is_wanted: bool,
        is_file: bool,
        converter: &mut Converter,
    ) -> Result<(), String> {
        let statement = &item.statement;
        if std::mem::take(&mut self.follows_header_directive) {
            self.header_end = statement.span.start;
        }
        match &statement.kind {
            StatementKind::Blank if statement.code.is_empty() => return Ok(()),
            StatementKind::Directive(_) => {
                self.follows_header_directive = !self.is_past_header;
                self.marks.extend(directive(&item)?.map(Mark::NotationLine));
                return Ok(());
            }
            StatementKind::Heading(_) => {}
            StatementKind::Label(_) => {
                self.has_selected_label = is_wanted;
                self.marks.push(Mark::Line(Line::new(&item)));
                self.labels.push((self.marks.len() - 1, item));
            }
            // A line of nothing but Harris's comments is blank only in that notation.
            StatementKind::Blank | StatementKind::Entry(_) => {
                let mut line = Line::new(&item);
                let outcome = is_wanted.then(|| converter.whole(&item));
                match outcome {
                    Some(Ok(())) => line.now = converter.target.clone(),
                    Some(Err((reason, span))) => {
                        converter.notes.add(reason, span);
                        self.refusal.get_or_insert((reason, span));
                    }
                    None => {}
                }
                let is_converted = outcome == Some(Ok(()));
                self.has_converted |= is_converted;
                if item.entry().is_some() {
                    self.settle_labels(is_converted && (is_file || line.is_changed()), converter);
                }
                self.marks.push(Mark::Line(line));
            }
        }
        self.is_past_header = true;
        Ok(())
    }

    pub fn settle_labels(&mut self, are_converted: bool, converter: &mut Converter) {
        self.has_selected_label = false;
        for (index, label) in self.labels.drain(..).filter(|_| are_converted) {
            if let (Mark::Line(line), Ok(())) = (&mut self.marks[index], converter.whole(&label)) {
                line.now = converter.target.clone();
            }
        }
    }
}

/// The directive, if it is `@notation`. One with an error stops the conversion, since the notation
/// of what follows is unknown.
fn directive(item: &Item<'_>) -> Result<Option<NotationLine>, String> {
    let statement = &item.statement;
    let StatementKind::Directive(directive) = &statement.kind else { return Ok(None) };
    let is_sound = match &directive.setting {
        Some(Setting::Notation(_)) => true,
        Some(Setting::Table(path)) => item.document.table_notation(path).is_some(),
        None if item.text(directive.keyword).eq_ignore_ascii_case("@notation") => false,
        _ => return Ok(None),
    };
    if !is_sound {
        let line = notes::line_number(item.document, statement.span.start);
        return Err(format!("the `@notation` on line {line} has an error; mend it first"));
    }
    Ok(Some(NotationLine::new(item, directive.value)))
}
