//! `entry-jammed`: the game ends with troops still queueing at their entry.

use rustc_hash::FxHashMap;

use super::{by_statement, softened};
use crate::check::SpanMap;
use crate::diagnostic::{Code, Diagnostic};
use crate::english::counted;
use crate::estimate::Luck;
use crate::estimate::reckoner::Reckoner;
use crate::estimate::timetable::Delays;
use crate::rules::{GroupId, UnitId};
use crate::setup::Timing;

/// `is_troubled` marks the units of which something has been said already.
pub(super) fn check(reckoner: &Reckoner<'_>, spans: &SpanMap, is_troubled: &[bool]) -> Vec<Diagnostic> {
    let setup = reckoner.setup;
    let queued = queues(reckoner);
    let groups =
        by_statement(setup, |unit| Some(setup.edge_entry_of(unit).filter(|_| setup.takes_room(unit))?.0));
    let untroubled = groups.iter().filter(|(_, units)| !units.iter().any(|unit| is_troubled[unit.index()]));
    untroubled.filter_map(|(&group, units)| check_group(reckoner, spans, group, units, &queued)).collect()
}

/// How many chances to enter each unit lets pass. Groups that are sure to come to one place in one turn queue together.
fn queues(reckoner: &Reckoner<'_>) -> Vec<u32> {
    let (setup, mut columns) = (reckoner.setup, FxHashMap::default());
    let queued = |unit: UnitId| {
        let (_, entry) = setup.edge_entry_of(unit).filter(|_| setup.may_queue(unit))?;
        let is_certain = setup.arrival_of(unit).is_none_or(|(_, arrival)| {
            matches!(&arrival.timing, Timing::Steps(steps) if steps.iter().all(|step| step.chance.is_none()))
        });
        let ([only], true) = (&entry.choices[..], is_certain) else {
            return Some(reckoner.queued(unit, Luck::Average));
        };
        let column = (setup.units[unit].side, only.place, reckoner.arrival_turn(unit, Luck::Best));
        let moves: &mut f64 = columns.entry(column).or_default();
        *moves += reckoner.share_of_a_move(unit, reckoner.widest(entry));
        Some((*moves - 1e-6) as u32)
    };
    setup.units.ids().map(queued).map(Option::unwrap_or_default).collect()
}

fn check_group(
    reckoner: &Reckoner<'_>,
    spans: &SpanMap,
    group: GroupId,
    units: &[UnitId],
    queued: &[u32],
) -> Option<Diagnostic> {
    let setup = reckoner.setup;
    let last = setup.turns.rule.last_possible();
    let turn_on = |unit: UnitId| {
        let queued = Some(queued[unit.index()]).filter(|&it| it > 0 && reckoner.may_start(unit))?;
        let delays = Delays { queued, ..reckoner.delays(unit, Luck::Best)? };
        Some(reckoner.moves(&reckoner.mobility(unit), delays, Luck::Average).next()?.turn)
    };
    let tail = units.iter().copied().max_by_key(|unit| queued[unit.index()])?;
    let needed = turn_on(tail).filter(|&turn| turn > last)?;
    let left = units.iter().filter(|&&unit| turn_on(unit).is_some_and(|turn| turn > last)).count() as u32;
    let (_, entry) = setup.edge_entry_of(tail)?;
    let places: Vec<_> = entry.places().collect();
    let message = format!(
        "the game ends with about {} of `{}` still waiting to come on by {}",
        counted(left, "unit"),
        setup.groups[group].name,
        setup.places_by_name(&places)
    );
    let warning = Diagnostic::new(Code::EntryJammed, spans.groups[group].start_line(), message)
        .label(format!("{} wide", setup.length_in_words(reckoner.widest(entry))))
        .also(spans.turns, format!("the last turn is {last}"))
        .help(format!("the last would enter on turn {needed}: widen the entry, bring some on elsewhere, or allow more turns"));
    Some(softened(setup, warning))
}
