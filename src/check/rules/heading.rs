//! The statements that a ruleset or a scenario gives just once: `measure`, `base_width` and their like.

use crate::check::Context;
use crate::check::expr::Fixed;
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{BookId, BookKind};
use crate::syntax::tree::{Block, Line, Measure, Statement};

type Test = fn(&Statement) -> bool;

/// Each statement that a ruleset must have, with a sample of it.
const REQUIRED: [(&str, &str, Test); 4] = [
    ("strength", "strength figure, figures", |it| matches!(it, Statement::Strength { .. })),
    ("measure", "measure in", |it| matches!(it, Statement::Measure(_))),
    ("base_width", "base_width 40mm", |it| matches!(it, Statement::BaseWidth(_))),
    ("sequence", "sequence together { phase movement: arrive, move }", |it| {
        matches!(it, Statement::Sequence(_))
    }),
];

impl<'a> Context<'a> {
    /// The first statement of a kind. Any others are reported.
    pub(super) fn only(
        &mut self,
        body: &'a Block<Statement>,
        keyword: &str,
        is_it: impl Fn(&Statement) -> bool,
    ) -> Option<&'a Line<Statement>> {
        let mut lines = body.lines.iter().filter(|line| is_it(&line.kind));
        let first = lines.next()?;
        for again in lines {
            self.report(Self::twice(&format!("`{keyword}`"), first.head, again.head));
        }
        Some(first)
    }

    pub(super) fn ruleset_book(&self) -> Option<BookId> {
        self.rules().books.find(|book| book.kind == BookKind::Ruleset)
    }

    /// Settles the measure and the base width: the scenario's, or else the ruleset's.
    pub(super) fn settle_measures(&mut self, scenario: Option<&'a Block<Statement>>) {
        let book = self.ruleset_book();
        let mut base_width = None;
        if let Some(file) = book.and_then(|book| self.rulebook.shelves[book].file) {
            let body = &file.tree.body;
            for (keyword, sample, is_it) in REQUIRED {
                if let Some(heading) = &file.tree.heading
                    && !body.lines.iter().any(|line| is_it(&line.kind))
                    && !body.may_have_lost(keyword)
                {
                    let message = format!("the ruleset has no `{keyword}`");
                    let fault = Diagnostic::new(Code::MissingField, heading.head, message);
                    self.report(fault.help(format!("add it, as in `{sample}`")));
                }
            }
            self.fixed.rules_measure = self.measure_in(body);
            base_width = self.base_width_in(body, book);
        }
        if let Some(body) = scenario {
            // In an example, bare coordinates may also be in the ruleset's measure.
            let spare = self.fixed.rules_measure.filter(|_| self.example.is_some());
            self.fixed.coordinates = self.measure_in(body).or(spare);
            self.fixed.said_no_measure |= body.may_have_lost("measure");
            base_width = self.base_width_in(body, None).or(base_width);
        }
        self.fixed.base_width = Some(base_width.unwrap_or(Fixed::SPARE_BASE_WIDTH));
    }

    fn measure_in(&mut self, body: &'a Block<Statement>) -> Option<Measure> {
        let line = self.only(body, "measure", |it| matches!(it, Statement::Measure(_)))?;
        let Statement::Measure(measure) = &line.kind else { return None };
        if !matches!(measure.kind, Measure::Inches | Measure::Centimetres | Measure::BaseWidths) {
            let message = format!("a table is not measured in `{}`", measure.kind.symbol());
            let help = "write `measure in`, `measure cm` or `measure BW`";
            self.report(Diagnostic::new(Code::BadValue, measure.span, message).help(help));
        }
        Some(measure.kind)
    }

    fn base_width_in(&mut self, body: &'a Block<Statement>, book: Option<BookId>) -> Option<f64> {
        let line = self.only(body, "base_width", |it| matches!(it, Statement::BaseWidth(_)))?;
        let Statement::BaseWidth(width) = &line.kind else { return None };
        self.extent_in(width, "a base width", book)
    }
}
