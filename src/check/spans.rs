//! Where each part of a setup was written. A statement's span leaves out its block.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::rules::{DecisionId, Expr, GroupId, List, ParamId, PlaceId, SideId, UnitId};
use crate::source::Span;

#[derive(Clone, Debug)]
pub(crate) struct SpanMap {
    pub(crate) turns: Span,
    /// The name of each, or else its dice.
    pub(crate) decisions: List<DecisionId, Span>,
    /// Where a condition or a rule reads one by name.
    pub(crate) decision_reads: Vec<Span>,
    pub(crate) places: List<PlaceId, PlaceSpans>,
    pub(crate) groups: List<GroupId, GroupSpans>,
    /// The units of one `count` share theirs.
    pub(crate) units: List<UnitId, UnitSpans>,
    /// In the order of the setup's; so is `victory_lines`.
    pub(crate) scores: Vec<Span>,
    /// The word `victory`.
    pub(crate) victory: Span,
    pub(crate) victory_lines: Vec<Span>,
    pub(crate) specials: Vec<Span>,
}

/// Where the parts of the rules that the lints judge were written.
#[derive(Clone, Debug, Default)]
pub(crate) struct RuleSpans {
    /// What follows each `if` of the house rules.
    pub(crate) conditions: BTreeMap<Span, Expr>,
    /// Where a side's param is given another value than its default: nowhere, if from outside the text.
    pub(crate) settings: FxHashMap<(ParamId, SideId), Option<Span>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PlaceSpans {
    pub(crate) line: Span,
    pub(crate) name: Span,
}

/// Each statement is there just where the group has it.
#[derive(Clone, Debug)]
pub(crate) struct GroupSpans {
    pub(crate) head: Span,
    /// The `deploy` or the `enter`.
    pub(crate) start: Option<Span>,
    /// Each place that `start` names, in order.
    pub(super) start_places: Vec<Span>,
    pub(crate) arrive: Option<Span>,
    pub(crate) exit: Option<Span>,
    pub(crate) stay: Option<Span>,
    pub(crate) held: Option<Span>,
    pub(crate) stats: Vec<Span>,
    pub(crate) goals: Vec<Span>,
}

impl GroupSpans {
    pub(super) fn new(head: Span) -> Self {
        Self {
            head,
            start: None,
            start_places: Vec::new(),
            arrive: None,
            exit: None,
            stay: None,
            held: None,
            stats: Vec::new(),
            goals: Vec::new(),
        }
    }

    /// Its `deploy` or `enter`, or else its first line.
    pub(crate) fn start_line(&self) -> Span {
        self.start.unwrap_or(self.head)
    }

    /// Where that statement names one of its places.
    pub(crate) fn start_place(&self, index: usize) -> Span {
        self.start_places.get(index).copied().unwrap_or(self.start_line())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct UnitSpans {
    pub(crate) line: Span,
    /// Its name, or else its title.
    pub(crate) name: Span,
    pub(crate) at: Option<Span>,
    pub(crate) with: Option<Span>,
}
