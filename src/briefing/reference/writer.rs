//! What is being written: from which books, for whom, and what it has had to assume.

use std::cell::Cell;
use std::collections::BTreeSet;

use super::mentions::Mentions;
use crate::document::Text;
use crate::rules::{
    Ask, BookId, BookKind, Constant, Expr, Origin, Params, PartialEvaluator, Provenance, Rules,
};
use crate::setup::Measuring;
use crate::wording::{Voice, stands_in};

/// Which lines of a value are being printed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lines {
    /// Those that no passage words.
    Unworded,
    /// All, where a passage asks for them.
    Tabled,
    /// As if no later book had amended it.
    UpTo(BookId),
    /// Those that later books have added, and no passage words.
    After(BookId),
}

pub(super) struct ReferenceWriter<'a> {
    pub rules: &'a Rules,
    pub measuring: Measuring,
    pub base_width: f64,
    pub params: Params,
    /// None outside a scenario, where the rules can name no troops or places.
    pub voice: Option<&'a Voice<'a>>,
    /// The book that the sheet is confined to.
    pub only: Option<BookId>,
    /// The names of the kinds of terrain to tell of, if not those on the table.
    pub ground: Option<&'a BTreeSet<String>>,
    pub mentions: Mentions,
    /// A ruleset that has no source at all, whose rules it would say nothing to mark one by one.
    pub invented: Option<BookId>,
    pub has_assumptions: Cell<bool>,
    pub lines: Cell<Lines>,
}

impl<'a> ReferenceWriter<'a> {
    pub(super) fn new(rules: &'a Rules, measuring: Measuring, base_width: f64) -> Self {
        let ruleset = rules.books.find(|book| book.kind == BookKind::Ruleset);
        Self {
            rules,
            measuring,
            base_width,
            params: Params::Open,
            voice: None,
            only: None,
            ground: None,
            mentions: Mentions::default(),
            invented: ruleset.filter(|&book| is_invented(rules, book)),
            has_assumptions: Cell::default(),
            lines: Cell::new(Lines::Unworded),
        }
    }

    pub(super) fn of_game(voice: &'a Voice<'a>) -> Self {
        let plain = Self::new(&voice.setup.rules, voice.setup.measuring, voice.setup.base_width);
        Self { voice: Some(voice), params: Params::Common, ..plain }
    }

    pub(super) fn confined_to(self, book: BookId) -> Self {
        Self { only: Some(book), ..self }
    }

    /// Something of the scenario's, in the reader's terms.
    pub(super) fn voiced(&self, words: impl FnOnce(&Voice) -> String) -> String {
        self.voice.map(words).unwrap_or_default()
    }

    /// False of a ruleset that only stands in for another rulebook, whose figures are not the players'.
    pub(super) fn may_read(&self, provenance: &Provenance) -> bool {
        let is_too_late = matches!(self.lines.get(), Lines::UpTo(last) if provenance.book > Some(last));
        !is_too_late && self.voice.is_none_or(|voice| !stands_in(voice.setup, provenance.book))
    }

    /// Where the author has worded a house rule, that is read instead.
    pub(super) fn shows_book(&self, book: Option<BookId>) -> bool {
        match self.only {
            Some(only) => book == Some(only),
            None => book.is_none_or(|book| self.rules.books[book].printed.is_none()),
        }
    }

    pub(super) fn shows(&self, provenance: &Provenance) -> bool {
        let is_unworded = self.shows_book(provenance.book) && provenance.passage.is_none();
        match self.lines.get() {
            Lines::Unworded => is_unworded,
            Lines::After(book) => is_unworded && provenance.book > Some(book),
            Lines::UpTo(_) => true,
            Lines::Tabled => {
                self.shows_book(provenance.book)
                    || provenance.book.is_none_or(|book| self.rules.books[book].printed.is_none())
            }
        }
    }

    pub(super) fn showing<T>(&self, lines: Lines, write: impl FnOnce() -> T) -> T {
        let before = self.lines.replace(lines);
        let written = write();
        self.lines.set(before);
        written
    }

    pub(super) fn house_rule(&self, provenance: &Provenance) -> Option<&'a str> {
        let book = &self.rules.books[provenance.book?];
        (book.kind == BookKind::HouseRule).then_some(&book.title)
    }

    pub(super) fn evaluating<T>(&self, work: impl FnOnce(PartialEvaluator) -> T) -> T {
        work(PartialEvaluator { rules: self.rules, params: self.params, reads: &|it| self.may_read(it) })
    }

    /// What it always comes to, where that can be printed in its place.
    pub(super) fn constant(&self, expr: &Expr) -> Option<Constant> {
        self.evaluating(|evaluator| evaluator.constant(expr))
    }

    /// Without the parts that are settled.
    pub(super) fn pruned(&self, condition: &Expr) -> Expr {
        self.evaluating(|evaluator| evaluator.condition(condition))
    }

    /// What is left of a condition, unless it can never hold.
    pub(super) fn live(&self, condition: Option<&Expr>) -> Option<Expr> {
        Some(condition.map_or(Expr::YES, |condition| self.pruned(condition))).filter(|left| *left != Expr::NO)
    }

    pub(super) fn can_hold(&self, wanted: &[(&Expr, bool)]) -> bool {
        self.evaluating(|evaluator| super::overlap::can_hold(evaluator, wanted))
    }

    /// Whether a rule is assumed, or takes its figure from one that is.
    pub(super) fn is_assumed(&self, provenance: &Provenance, expr: Option<&Expr>) -> bool {
        let is_assumed = says_assumed(provenance) && provenance.book != self.invented;
        self.has_assumptions.set(self.has_assumptions.get() || is_assumed);
        is_assumed || expr.is_some_and(|expr| self.rests_on_assumption(expr))
    }

    /// Whether an assumed value has been printed in it as a bare figure.
    pub(super) fn rests_on_assumption(&self, expr: &Expr) -> bool {
        let mut rests = false;
        expr.walk(&mut |part| {
            if let Expr::Value { value, .. } = part
                && self.constant(part).is_some()
            {
                rests |= self.is_assumed(&self.rules.values[*value].provenance, None);
            }
        });
        rests
    }

    /// With the name of the house rule that it comes from, where that stands among other rules.
    pub(super) fn credited(&self, text: Text, provenance: &Provenance) -> Text {
        match self.house_rule(provenance).filter(|_| self.only.is_none()) {
            Some(title) => text.plain(" ").aside(format!("({title})")),
            None => text,
        }
    }

    pub(super) fn marked(&self, text: impl Into<Text>, provenance: &Provenance, expr: Option<&Expr>) -> Text {
        self.credited(text.into(), provenance).assumed_if(self.is_assumed(provenance, expr))
    }
}

fn says_assumed(provenance: &Provenance) -> bool {
    matches!(provenance.origin, Some(Origin::Assumed(_)))
}

fn is_invented(rules: &Rules, book: BookId) -> bool {
    let lines =
        rules.values.iter().take(Ask::ALL.len()).flat_map(|value| &value.lines).map(|line| &line.provenance);
    let mut all = [&rules.sequence.provenance]
        .into_iter()
        .chain(lines)
        .chain(rules.triggers.iter().map(|trigger| &trigger.provenance));
    all.all(|provenance| provenance.book != Some(book) || says_assumed(provenance))
}
