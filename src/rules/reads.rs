//! What some values and expressions depend on, at any remove.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use std::collections::BTreeSet;

use super::{
    Ask, CounterId, DecisionId, Expr, Fact, Figure, ForceId, Meaning, Rules, ValueId, Who, WordId, WordSet,
};

#[derive(Debug, Clone, Default)]
pub(crate) struct Reads {
    pub words: WordSet,
    pub counters: Vec<CounterId>,
    pub facts: Vec<Fact>,
    pub figures: Vec<Figure>,
    /// Those that `in` names.
    pub forces: Vec<ForceId>,
    pub decisions: Vec<DecisionId>,
    pub params: bool,
    /// Whether it counts neighbours.
    pub neighbours: bool,
    /// Whether it reads a counter of a side, or of one unit that is found from another.
    pub distant_counters: bool,
    /// Anything else that may differ from one moment or unit to another.
    pub others: bool,
    /// Each that it has come to, and whether that was through a unit that is found from another.
    values: BTreeSet<(ValueId, bool)>,
    /// Whether it is inside such a value now.
    is_distant: bool,
}

impl Reads {
    pub(crate) fn of_asks(rules: &Rules, asks: &[Ask]) -> Self {
        let mut reads = Self::default();
        asks.iter().for_each(|ask| reads.note_value(rules, ask.id()));
        reads
    }

    /// Every expression inside the values that it has come to.
    pub(crate) fn parts_of_values<'a>(&self, rules: &'a Rules) -> Vec<&'a Expr> {
        let mut parts = Vec::new();
        let exprs = self.values.iter().flat_map(|&(id, _)| rules.values[id].expressions());
        exprs.for_each(|expr| expr.walk(&mut |part| parts.push(part)));
        parts
    }

    /// Whether a unit's side, stored words and strength settle it all.
    pub(crate) fn is_all_on_the_roster(&self) -> bool {
        let lists_are_empty = self.counters.is_empty() && self.facts.is_empty() && self.forces.is_empty();
        lists_are_empty
            && self.decisions.is_empty()
            && !self.others
            && self.figures.iter().all(|&figure| figure == Figure::Strength)
    }

    pub(crate) fn note_value(&mut self, rules: &Rules, id: ValueId) {
        if !self.values.insert((id, self.is_distant)) {
            return;
        }
        let value = &rules.values[id];
        if let Some(chart) = &value.chart {
            let headings = chart.rows.iter().map(|row| &row.words).chain(&chart.columns);
            headings.flatten().for_each(|&word| self.note_word(rules, word));
        }
        value.expressions().for_each(|expr| self.note(rules, expr));
    }

    pub(crate) fn note(&mut self, rules: &Rules, expr: &Expr) {
        expr.walk(&mut |part| match part {
            Expr::Is(who, words) => {
                self.others |= *who != Who::Unit;
                words.iter().for_each(|&word| self.note_word(rules, word));
            }
            Expr::Value { value, unit, enemy } => {
                self.others |= *unit != Who::Unit || enemy.is_some();
                let was_distant = self.is_distant;
                self.is_distant |= matches!(unit, Who::Related(..));
                self.note_value(rules, *value);
                self.is_distant = was_distant;
            }
            Expr::Param(_) => self.params = true,
            Expr::Decided(decision) => add(&mut self.decisions, *decision),
            Expr::Counter(counter, who) => {
                self.distant_counters |=
                    self.is_distant || rules.counters[*counter].for_side || matches!(who, Who::Related(..));
                add(&mut self.counters, *counter);
            }
            Expr::LookUp(value, _) => self.note_value(rules, *value),
            Expr::Count(near) => {
                (self.others, self.neighbours) = (true, true);
                near.words.iter().for_each(|&word| self.note_word(rules, word));
            }
            Expr::Figure(figure, who) => {
                self.others |= *who != Who::Unit;
                add(&mut self.figures, *figure);
            }
            Expr::InForce(_, force) => add(&mut self.forces, *force),
            Expr::InPlace(..) | Expr::PlaceIs(..) | Expr::Distance(..) | Expr::Measure(_) => {
                self.others = true
            }
            Expr::Constant(_)
            | Expr::Judged(_)
            | Expr::GroundIs { .. }
            | Expr::Not(_)
            | Expr::All(_)
            | Expr::Any(_)
            | Expr::Compare(..)
            | Expr::Arithmetic(..)
            | Expr::Negate(_)
            | Expr::Call(..)
            | Expr::AtMost(..)
            | Expr::Passes(_)
            | Expr::Successes(_)
            | Expr::Rolled(_)
            | Expr::Local(_)
            | Expr::Total(_) => {}
        });
    }

    fn note_word(&mut self, rules: &Rules, id: WordId) {
        let word = &rules.words[id];
        match word.meaning {
            Meaning::Stored(stored) => self.words = self.words.with(stored.shown_by),
            Meaning::Fact(fact) => add(&mut self.facts, fact),
            Meaning::Worked(_) => {}
        }
        word.condition().into_iter().for_each(|value| self.note_value(rules, value));
    }
}

fn add<T: PartialEq>(set: &mut Vec<T>, item: T) {
    if !set.contains(&item) {
        set.push(item);
    }
}
