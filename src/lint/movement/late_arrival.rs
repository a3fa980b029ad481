//! `late-arrival`: troops come on too late to reach the enemy, an objective or an exit.

use super::objectives::Objective;
use super::{Arrivals, softened};
use crate::check::SpanMap;
use crate::diagnostic::{Code, Diagnostic};
use crate::english::counted;
use crate::estimate::Luck;
use crate::estimate::reckoner::Reckoner;
use crate::geometry::Shape;
use crate::rules::{Ask, Deed, PlaceId, Subject, Truth, UnitId};
use crate::setup::Plan;

/// Troops that come this early, as a share of the game, leave the enemy time to come to them.
const EARLY: f64 = 0.5;

pub(super) fn check(
    reckoner: &Reckoner<'_>,
    spans: &SpanMap,
    arrivals: &Arrivals<'_>,
    objectives: &[Objective],
) -> Option<Diagnostic> {
    let (setup, first) = (reckoner.setup, *arrivals.units.first()?);
    let last = setup.turns.rule.last_possible();
    let due = setup.arrival_of(first).and(reckoner.arrival_turn(first, Luck::Best))?;
    if due <= 2 || f64::from(due) <= f64::from(last) * EARLY {
        return None;
    }
    let targets = targets(reckoner, first, objectives);
    let mut closest: Option<Shortfall> = None;
    let mut units: Vec<UnitId> =
        arrivals.units.iter().copied().filter(|&unit| setup.takes_room(unit)).collect();
    units.dedup_by_key(|unit| (setup.units[*unit].group, setup.units[*unit].words));
    for unit in units {
        let shortfall = shortfall(reckoner, unit, &targets).filter(|it| it.length() > 0.0)?;
        if closest.as_ref().is_none_or(|it| shortfall.length() < it.length()) {
            closest = Some(shortfall);
        }
    }
    let Shortfall { target, distance, covered, range, moves, turns_needed } = closest?;
    let sooner =
        turns_needed.filter(|&it| it < last).map(|it| format!("bring it on by turn {}, or ", last - it));
    let message = format!("`{}` arrives too late to reach anything", setup.groups[arrivals.group].name);
    let fires =
        if range > 0.0 { format!(", and it fires {}", setup.length_in_words(range)) } else { String::new() };
    let warning = Diagnostic::new(Code::LateArrival, arrivals.span, message)
        .label(format!(
            "this leaves {}, or about {}{fires}",
            counted(moves, "move"),
            setup.length_in_words(covered)
        ))
        .also(spans.turns, format!("the last turn is {last}"))
        .help(format!(
            "the nearest thing is `{target}`, {} away: {}let it enter closer",
            setup.length_in_words(distance),
            sooner.unwrap_or_default()
        ));
    Some(softened(setup, warning))
}

struct Shortfall<'a> {
    target: &'a str,
    distance: f64,
    covered: f64,
    range: f64,
    moves: u32,
    /// How many turns after its first it would get there.
    turns_needed: Option<u32>,
}

impl Shortfall<'_> {
    fn length(&self) -> f64 {
        self.distance - self.covered - self.range
    }
}

/// The farthest that the unit might ever fire: nothing, if it never can.
fn firing_range(reckoner: &Reckoner<'_>, subject: Subject) -> f64 {
    let outlook = reckoner.prospects.about(subject);
    let may_fire = outlook.forbids(Deed::Fire) != Truth::Yes
        && (reckoner.setup.rules.fires_by_steps() || outlook.range_of(Ask::FireDice.id()).high > 0.0);
    if may_fire { outlook.range_of(Ask::Range.id()).high.max(0.0) } else { 0.0 }
}

fn shortfall<'a>(
    reckoner: &Reckoner<'a>,
    unit: UnitId,
    targets: &[(&'a str, Shape)],
) -> Option<Shortfall<'a>> {
    let setup = reckoner.setup;
    reckoner.atlas.can_afford(1 + targets.len() / 100).then_some(())?;
    let mobility = reckoner.mobility(unit);
    let starts = reckoner.starts(unit, &reckoner.atlas.map(&mobility.going).router)?;
    let planned = match setup.inherited(unit, |group| &group.plan) {
        Some((_, Plan::Hold(place) | Plan::Take(place))) => Some(place),
        _ => None,
    };
    let own = setup
        .exits_of(unit)
        .iter()
        .chain(planned)
        .map(|&place| (&*setup.places[place].name, &setup.places[place].shape));
    // It must get to its own places, but need only come within range of the others.
    let range = firing_range(reckoner, mobility.subject);
    let all = own
        .map(|(name, shape)| (name, shape, 0.0))
        .chain(targets.iter().map(|(name, shape)| (*name, shape, range)));
    let apart = all.flat_map(|(name, shape, range)| {
        starts.shapes.iter().map(move |start| (name, start.least_distance(shape) + starts.lead_in, range))
    });
    let (target, distance, range) =
        apart.min_by(|a, b| (a.1 - a.2).total_cmp(&(b.1 - b.2))).filter(|_| !mobility.may_be_carried)?;
    let delays = reckoner.delays(unit, Luck::Best)?;
    let moves = || reckoner.moves(&mobility, delays, Luck::Average);
    let made = moves().take_while(|it| it.turn <= setup.turns.rule.last_possible()).last()?;
    let end = moves().find(|it| it.covered + mobility.reach + range >= distance);
    let turns_needed =
        end.zip(delays.due).map(|(end, due)| end.turn - due + u32::from(setup.rules.sequence.alternating));
    Some(Shortfall {
        target,
        distance,
        covered: made.covered + mobility.reach,
        range,
        moves: made.moves,
        turns_needed,
    })
}

/// All that is worth reaching for any troops of this one's side: objectives, and wherever the
/// enemy starts or is bound.
fn targets<'a>(reckoner: &Reckoner<'a>, unit: UnitId, objectives: &[Objective]) -> Vec<(&'a str, Shape)> {
    let setup = reckoner.setup;
    let enemy = setup.units[unit].side.other();
    let mut places: Vec<PlaceId> = objectives.iter().map(|objective| objective.place).collect();
    for group in setup.groups.iter().filter(|group| group.side == enemy) {
        places.extend(group.exit.iter().flat_map(|exit| &exit.rule));
        places.extend(group.start.iter().flat_map(|start| start.rule.places()));
    }
    places.sort_unstable();
    places.dedup();
    let places =
        places.into_iter().map(|place| (&*setup.places[place].name, setup.places[place].shape.clone()));
    let placed =
        setup.units.entries().filter(|(_, it)| it.side == enemy && it.position.is_some_and(|it| it.fixed));
    let units = placed.filter_map(|(id, it)| Some((&*it.name, setup.footprint(id)?.bounds())));
    places.chain(units.map(|(name, bounds)| (name, Shape::rect(bounds.min, bounds.max)))).collect()
}
