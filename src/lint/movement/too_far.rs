//! `too-far`: a unit cannot reach its exit in time, with the best dice and the earliest arrival.

use super::{Convoy, softened};
use crate::diagnostic::{Code, Diagnostic};
use crate::english::counted;
use crate::estimate::Luck;
use crate::estimate::journey::Journey;
use crate::estimate::timetable::Move;
use crate::geometry::{Going, Ground};
use crate::setup::Setup;

pub(super) fn check(convoy: &Convoy<'_>) -> Option<Diagnostic> {
    let (setup, last) = (convoy.setup, convoy.setup.turns.rule.last_possible());
    let late: Vec<&Journey> = convoy.journeys.iter().filter(|it| it.may_start() && it.is_too_far()).collect();
    let cost = |journey: &Journey<'_>| journey.cost(Luck::Best).unwrap_or(0.0).max(journey.least_cost());
    let end = |journey: &Journey<'_>| journey.move_that_covers(cost(journey), Luck::Best);
    let journey = late.iter().rev().max_by_key(|journey| end(journey).map_or(u32::MAX, |it| it.turn))?;
    let (subject, exits) = convoy.names(journey.unit, late.len());
    let error =
        Diagnostic::new(Code::TooFar, convoy.span(), format!("{subject} cannot reach {exits} in time"));
    let Some(end) = end(journey) else { return Some(never_gets_there(convoy, journey, error)) };
    let made = journey.last_move_by(last, Luck::Best);
    let short_by = setup.length_rounded_up(cost(journey) - made.map_or(0.0, |it| it.covered));
    let typical = journey.end(Luck::Average).filter(|it| it.turn > end.turn);
    let typical = typical.map(|it| format!(" ({} with average luck)", it.turn)).unwrap_or_default();
    let help = format!(
        "it needs {}: allow at least {} turns{typical}, or start it {short_by} closer",
        counted(end.moves, "move"),
        end.turn
    );
    let error = error.label(way_in_words(setup, journey, end, "up to")).help(help);
    Some(softened(setup, with_timing(convoy, journey, error, made, Luck::Best)))
}

fn never_gets_there(convoy: &Convoy<'_>, journey: &Journey<'_>, error: Diagnostic) -> Diagnostic {
    let (setup, unit) = (convoy.setup, journey.unit);
    let stay = setup
        .inherited(unit, |group| &group.stay)
        .filter(|it| *it.1)
        .and_then(|it| convoy.spans.groups[it.0].stay);
    let held = setup.inherited(unit, |group| &group.held_until).and_then(|it| convoy.spans.groups[it.0].held);
    let is_never_free = journey.delays(Luck::Best).is_some_and(|it| it.free_from == u32::MAX);
    match stay.or(held).filter(|_| is_never_free) {
        Some(order) => {
            let word = if stay.is_some() { "stay" } else { "held until" };
            error
                .also(order, "so it never moves")
                .help(format!("its `{word}` keeps it where it is: take away either that or the `exit`"))
        }
        None => {
            let help = "the rules give it too little movement to get there in any game: start it at its exit, or take away the `exit`";
            softened(
                setup,
                error.label(format!("{} away", setup.length_in_words(journey.least_cost()))).help(help),
            )
        }
    }
}

/// "31 BW by road, at 4 BW a move".
pub(super) fn way_in_words(setup: &Setup, journey: &Journey<'_>, end: Move, of_dice: &str) -> String {
    let length = |length| setup.length_in_words(length);
    let pace = journey.mobility.pace_in(end.turn);

    let is_steady = pace.best_move == pace.average && pace.average == journey.mobility.pace_in(1).average;
    let each = if is_steady { length(end.longest) } else { format!("{of_dice} {}", length(end.longest)) };
    let way = match journey.way() {
        None => format!("at least {}", length(journey.least_cost())),
        Some(way) if journey.map().router.going_on(Ground::OPEN) == Going::Closed => {
            format!("{} by road", length(way.length()))
        }
        Some(way) if way.slow_length() > way.length() / 50.0 => {
            format!("{}, {} of it in slow going", length(way.length()), length(way.slow_length()))
        }
        Some(way) => length(way.length()),
    };
    format!("{way}, at {each} a move")
}

/// Points at what limits the unit's moves.
pub(super) fn with_timing(
    convoy: &Convoy<'_>,
    journey: &Journey<'_>,
    mut fault: Diagnostic,
    made: Option<Move>,
    luck: Luck,
) -> Diagnostic {
    let (setup, spans, unit) = (convoy.setup, convoy.spans, journey.unit);
    let moves = made.map_or("no move".to_owned(), |it| counted(it.moves, "move"));
    let why = if setup.rules.sequence.alternating { ", since each is one side's go" } else { "" };
    fault = fault.also(spans.turns, format!("`{}` gets {moves} in these turns{why}", setup.units[unit].name));
    let Some(delays) = journey.delays(luck) else { return fault };
    let arrive = setup.arrival_of(unit).and_then(|(group, _)| spans.groups[group].arrive);
    if let Some((span, due)) = arrive.zip(delays.due) {
        fault = fault.also(span, format!("due on turn {due}"));
    }
    let enter = setup.entry_of(unit).and_then(|(group, _)| spans.groups[group].start);
    if let Some(span) = enter.filter(|_| delays.queued > 0) {
        fault =
            fault.also(span, format!("it waits {} for those ahead of it", counted(delays.queued, "move")));
    }
    let held =
        setup.inherited(unit, |group| &group.held_until).and_then(|(group, _)| spans.groups[group].held);
    if let Some(span) = held.filter(|_| delays.free_from > delays.due.unwrap_or(1)) {
        fault = fault.also(span, format!("not free to move before turn {}", delays.free_from));
    }
    fault
}
