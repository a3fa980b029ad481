//! From the terrain kinds, a ruleset, its options and a scenario's own rules to [`Rules`].

mod action;
mod declare;
mod details;
mod dice;
mod formula;
mod graph;
mod heading;
mod hiding;
mod kind;
mod lexicon;
mod lineage;
mod load;
mod needs;
mod place_status;
mod reading;
mod sequence;
mod setting;
mod status;
mod step;
#[cfg(test)]
mod tests;
mod troop;
mod unit;
mod unknown;
mod value;
mod wording;

use std::sync::Arc;

pub(super) use lexicon::{Item, Space};
pub(super) use load::is_declaration;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Context;
use super::expr::Reach;
use crate::rules::{
    BookId, BookKind, Event, Expr, List, Origin, ProcedureId, Provenance, Rules, TroopId, Type, ValueId,
    WordId, spaced,
};
use crate::setup::Unit;
use crate::source::Span;
use crate::syntax::tree::{self, Block, Line, Notes, Statement, Titled};

/// The rules so far, and all that is needed to check the rest of them.
#[derive(Default)]
pub(crate) struct Rulebook<'a> {
    pub(super) rules: Rules,
    shelves: List<BookId, load::Shelf<'a>>,
    /// The scenario's statements, after those of its libraries.
    bodies: Vec<&'a Block<Statement>>,
    /// Every declaration, in load order.
    declarations: Vec<Declaration<'a>>,
    names: FxHashMap<(Space, &'a str), lexicon::LexiconItem>,
    /// What each name stood for before a later book hid it, earliest first.
    hidden: FxHashMap<(Space, &'a str), Vec<lexicon::LexiconItem>>,
    /// Names whose declarations are missing or at fault, which has been reported.
    lost: FxHashSet<&'a str>,
    /// Whether a whole file of rules is missing, so that no unknown name is news.
    partial: bool,
    /// Whether a ruleset or an option was named and not found.
    has_unknown_book: bool,
    /// Each name that a book declared a second time, so that its own uses of it are in doubt.
    clashes: FxHashSet<(Option<BookId>, &'a str)>,
    /// Whether an option is being checked with no scenario to meet its needs.
    wants_stand_ins: bool,
    said_too_many_kinds: bool,
    /// Those that `ground is` asks about.
    ground_statuses: Vec<WordId>,
    said_too_costly: bool,
    bits_taken: usize,
    troops: List<TroopId, troop::Draft<'a>>,
    /// Each after the one that it is like.
    troop_order: Vec<TroopId>,
    values: List<ValueId, value::Draft<'a>>,
    /// The values whose types are being worked out, outermost first.
    open: Vec<ValueId>,
    links: Vec<status::Link>,
    sites: Vec<reading::Site>,
    moves: dice::Moves,
    wordings: Vec<wording::Wording<'a>>,
    /// Each value that is read where there is no unit.
    unitless: Vec<(ValueId, Span)>,
    /// Each step that runs an effect on one unit alone.
    lone_runs: Vec<(ProcedureId, Span)>,
    effect_sites: FxHashMap<ProcedureId, usize>,
    /// Each verb that says `by steps`, with the event whose rules must give them.
    left_to_steps: Vec<(Event, Span)>,
}

#[derive(Clone)]
struct Declaration<'a> {
    line: &'a Line<Statement>,
    provenance: Provenance,
}

impl<'a> Context<'a> {
    /// As far as they have been checked.
    pub(crate) fn rules(&self) -> &Rules {
        &self.rulebook.rules
    }

    /// Checks all that may name the scenario's units and places, which must have their ids by now.
    pub(crate) fn check_rules(&mut self) {
        let declarations = std::mem::take(&mut self.rulebook.declarations);
        self.check_needs();
        let settings = self.apply_settings();
        declarations.iter().for_each(|declaration| self.link_status(declaration));
        self.spread_statuses();
        self.check_values(&declarations);
        self.check_sequence(&declarations, &settings);
        let is_written = |span: &Span| self.overrides.iter().all(|given| given.value.span != *span);
        self.record.rules.settings =
            settings.into_iter().map(|(key, at)| (key, Some(at).filter(is_written))).collect();
        for declaration in &declarations {
            self.check_conduct(declaration);
        }
        self.check_lone_runs();
        self.check_wordings();
        self.check_steps_are_given(&declarations);
    }

    /// What follows an `if` in a rule.
    fn rule_condition(&mut self, written: &tree::Expr, reach: Reach) -> Option<Expr> {
        let condition = self.checked(written, Type::Truth, reach)?;
        if reach.book.is_some_and(|book| self.rules().books[book].kind == BookKind::HouseRule) {
            self.record.rules.conditions.insert(written.span, condition.clone());
        }
        Some(condition)
    }

    /// What a score line counts or tests.
    pub(crate) fn score_formula(&mut self, expr: &tree::Expr, wanted: Type) -> Option<Expr> {
        let formula = self.checked(expr, wanted, Reach::SCENARIO)?;
        self.note(reading::Node::Score, expr.span, None, [&formula]);
        Some(formula)
    }

    /// Proves the rules safe to read, once every condition has been checked, and hands them over.
    /// Each unit gains the words for those troop types that something tests.
    pub(crate) fn finish_rules(&mut self, units: &mut [Unit]) -> Rules {
        self.check_script();
        self.adopt_answers();
        self.prove_safe();
        let names = self.name_troops();
        for unit in units {
            unit.words = unit.words.with(names[unit.troop]);
        }
        std::mem::take(&mut self.rulebook).rules
    }
}

impl Rulebook<'_> {
    pub(super) fn note_unitless(&mut self, value: ValueId, span: Span) {
        self.unitless.push((value, span));
    }
}

/// A line's own `cite` or `assumed`, or else that of the block around it.
fn inherit(notes: &Notes, outer: &Provenance) -> Provenance {
    let own = match (&notes.assumed, &notes.cite) {
        (Some(reason), _) => Some(Origin::Assumed(Arc::from(reason.value.as_str()))),
        (None, Some(source)) => Some(Origin::Cited(Arc::from(source.value.as_str()))),
        (None, None) => None,
    };
    let label = notes.printed.as_ref().map(|text| Arc::from(text.value.as_str()));
    Provenance { origin: own.or_else(|| outer.origin.clone()), label, ..*outer }
}

fn own_title(id: &Titled) -> Option<String> {
    id.title.as_ref().map(|title| title.value.clone())
}

fn title(id: &Titled) -> String {
    own_title(id).unwrap_or_else(|| spaced(&id.name.text))
}
