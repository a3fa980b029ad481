//! The lints that rest on routes and time, a file for each.
//!
//! A quick route that arrives in time settles most questions. An error waits for a survey's proof.

mod barred_entry;
mod entry_blocked;
mod entry_jammed;
mod entry_shared;
mod late_arrival;
mod may_never_arrive;
mod never_arrives;
mod no_route;
mod objectives;
mod out_of_reach;
mod starts_at_exit;
#[cfg(test)]
mod tests;
mod tight_schedule;
mod too_far;

use std::collections::BTreeMap;

use crate::check::SpanMap;
use crate::diagnostic::{Diagnostic, Severity};
use crate::estimate::journey::Journey;
use crate::estimate::reckoner::Reckoner;
use crate::rules::{GroupId, UnitId};
use crate::setup::Setup;
use crate::source::Span;

pub(crate) fn run(setup: &Setup, spans: &SpanMap) -> Vec<Diagnostic> {
    let roster_world = setup.roster_world();
    let reckoner = Reckoner::new(setup, &roster_world);
    let mut diagnostics = Vec::new();
    let mut is_troubled = vec![false; setup.units.len()];
    for (&group, units) in &by_statement(setup, |unit| Some(setup.inherited(unit, |group| &group.exit)?.0)) {
        let convoy = Convoy::new(&reckoner, spans, group, units);
        let fault = no_route::check(&convoy)
            .or_else(|| too_far::check(&convoy))
            .or_else(|| tight_schedule::check(&convoy));
        units.iter().for_each(|unit| is_troubled[unit.index()] = fault.is_some());
        diagnostics.extend(fault.or_else(|| starts_at_exit::check(&reckoner, &convoy)));
    }
    let objectives = objectives::of(setup, spans);
    for (&group, units) in &by_statement(setup, |unit| {
        Some(setup.arrival_of(unit).map(|it| it.0).unwrap_or(setup.entry_of(unit)?.0))
    }) {
        let written = &spans.groups[group];
        let arrivals = Arrivals { group, units, span: written.arrive.unwrap_or(written.start_line()) };
        if let Some(fault) = never_arrives::check(&reckoner, spans, &arrivals) {
            diagnostics.push(fault);
            continue;
        }
        diagnostics.extend(may_never_arrive::check(&reckoner, &arrivals));
        if !units.iter().any(|unit| is_troubled[unit.index()]) {
            diagnostics.extend(late_arrival::check(&reckoner, spans, &arrivals, &objectives));
        }
    }
    let entering =
        by_statement(setup, |unit| Some(setup.entry_of(unit).filter(|_| !is_troubled[unit.index()])?.0));
    diagnostics.extend(out_of_reach::check(&reckoner, &objectives));
    for (&group, units) in &entering {
        let fault = barred_entry::check(&reckoner, spans, group, units)
            .or_else(|| entry_blocked::check(&reckoner, spans, group, units));
        units.iter().for_each(|unit| is_troubled[unit.index()] = fault.is_some());
        diagnostics.extend(fault);
    }
    diagnostics.extend(entry_jammed::check(&reckoner, spans, &is_troubled));
    diagnostics.extend(entry_shared::check(&reckoner, spans, &entering));
    diagnostics
}

/// The units that move by themselves, under the group whose statement of some kind they follow.
fn by_statement(setup: &Setup, giver: impl Fn(UnitId) -> Option<GroupId>) -> BTreeMap<GroupId, Vec<UnitId>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for unit in setup.units.ids().filter(|&unit| setup.units[unit].with.is_none()) {
        if let Some(group) = giver(unit) {
            groups.entry(group).or_default().push(unit);
        }
    }
    groups
}

/// The units that come on by one `arrive`, or by an `enter` that has none.
struct Arrivals<'a> {
    group: GroupId,
    units: &'a [UnitId],
    span: Span,
}

/// The units that one `exit` is meant for.
struct Convoy<'a> {
    setup: &'a Setup,
    spans: &'a SpanMap,
    group: GroupId,
    journeys: Vec<Journey<'a>>,
}

impl<'a> Convoy<'a> {
    /// Leaders, and troops told to `stay`, are taken to be exceptions unless there is nobody else.
    fn new(reckoner: &'a Reckoner<'a>, spans: &'a SpanMap, group: GroupId, units: &[UnitId]) -> Self {
        let setup = reckoner.setup;
        let rank = |unit: UnitId| (setup.units[unit].is_leader, setup.stays(unit));
        let first_rank = units.iter().map(|&unit| rank(unit)).min();
        let meant = units.iter().copied().filter(|&unit| Some(rank(unit)) == first_rank);
        Self {
            setup,
            spans,
            group,
            journeys: meant.filter_map(|unit| Journey::to_exit(reckoner, unit)).collect(),
        }
    }

    fn span(&self) -> Span {
        let written = &self.spans.groups[self.group];
        written.exit.unwrap_or(written.head)
    }

    /// "`train` cannot reach `fort`": of the group if `failing` is all of it, else of the unit.
    fn names(&self, unit: UnitId, failing: usize) -> (String, String) {
        let (setup, it) = (self.setup, &self.setup.units[unit]);
        let subject = if failing == self.journeys.len() && failing > 1 {
            &setup.groups[self.group].name
        } else {
            &it.name
        };
        (format!("`{subject}`"), setup.places_by_name(setup.exits_of(unit)))
    }
}

/// Under another rulebook our speeds are guesses, so what rests on them is no error.
fn softened(setup: &Setup, diagnostic: Diagnostic) -> Diagnostic {
    let Some(system) = &setup.heading.system else { return diagnostic };
    let help = diagnostic.help.clone().unwrap_or_default();
    diagnostic
        .severity(Severity::Warning)
        .help(format!("{help} (the speeds are only a guess at those of {system})"))
}
