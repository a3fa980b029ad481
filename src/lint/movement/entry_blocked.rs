//! `entry-blocked`: troops stand in the way of an entry, and need never leave it.

use super::softened;
use crate::check::SpanMap;
use crate::diagnostic::{Code, Diagnostic};
use crate::estimate::reckoner::Reckoner;
use crate::geometry::{Bounds, Edge, Footprint, Point, TOUCH};
use crate::rules::{GroupId, PlaceId, UnitId};
use crate::setup::Setup;

/// How many spots are tried along each stretch of an entry: more than play tries.
const SPOTS: u32 = 32;

/// Past this many units in the way, an entry is not judged.
const MOST_BLOCKERS: usize = 64;

pub(super) fn check(
    reckoner: &Reckoner<'_>,
    spans: &SpanMap,
    group: GroupId,
    units: &[UnitId],
) -> Option<Diagnostic> {
    let setup = reckoner.setup;
    let (_, entry) = setup.edge_entry_of(*units.first()?)?;
    let mut units: Vec<_> = units.iter().copied().filter(|&unit| setup.takes_room(unit)).collect();
    units.dedup_by(|a, b| !setup.stays(*b) && setup.roster_world().size(*a) == setup.roster_world().size(*b));
    let (place, unit, blocker) = entry.choices.iter().find_map(|choice| {
        let (unit, blocker) = first_shut_out(reckoner, &units, choice.place)?;
        Some((choice.place, unit, blocker))
    })?;
    let (own, other) = (&setup.units[unit], &setup.units[blocker]);
    let (label, help) = if own.side != other.side {
        ("the enemy need never move this", "widen the entry, move it, or start the enemy farther from it")
    } else if other.position.is_some() {
        ("this never moves", "widen the entry, or start that unit clear of it")
    } else {
        ("this comes on first, and stays at the edge", "take out `stay`, widen the entry, or use `deploy in`")
    };
    let message = format!(
        "`{}` cannot come on by `{}`: `{}` is in the way",
        own.name, setup.places[place].name, other.name
    );
    let warning = Diagnostic::new(Code::EntryBlocked, spans.groups[group].start_line(), message);
    Some(softened(setup, warning.also(spans.units[blocker].name, label).help(help)))
}

/// The first of the units that finds no room, and one of those in its way.
fn first_shut_out(reckoner: &Reckoner<'_>, units: &[UnitId], place: PlaceId) -> Option<(UnitId, UnitId)> {
    let (setup, stretches) = (reckoner.setup, reckoner.atlas.edge_spans(place));
    reckoner.atlas.can_afford(1 + setup.units.len() / 100).then_some(())?;
    let sizes = units.iter().map(|&unit| setup.roster_world().size(unit));
    let reach = sizes.map(|(front, depth)| front + depth).reduce(f64::max)?;
    let ends = stretches.iter().map(|&(_, from, to)| Bounds::between(from, to));
    let near = ends.reduce(|all, more| all.union(&more))?.grown(reach);
    let side = setup.units[units[0]].side;
    // Where the author gave no position, the player may choose one that leaves the entry clear.
    let placed = setup
        .units
        .entries()
        .filter(|&(id, it)| it.position.is_some_and(|it| it.fixed) && setup.takes_room(id));
    let mut blockers: Vec<(UnitId, Footprint)> = placed
        .filter_map(|(id, _)| Some((id, setup.footprint(id)?)))
        .filter(|(_, footprint)| footprint.bounds().meets(&near))
        .filter(|&(id, _)| setup.units[id].side != side || never_moves(reckoner, id))
        .collect();
    for &unit in units {
        (blockers.len() <= MOST_BLOCKERS).then_some(())?;
        let in_way_of =
            |spot: &Footprint| blockers.iter().find(|(_, it)| it.overlaps(spot)).map(|&(id, _)| id);
        let mut spots = stretches.iter().flat_map(|&stretch| spots(setup, unit, stretch)).peekable();
        let first = *spots.peek()?;
        match spots.find(|spot| in_way_of(spot).is_none()) {
            Some(spot) => blockers.extend(setup.stays(unit).then_some((unit, spot))),
            None => return Some((unit, in_way_of(&first)?)),
        }
    }
    None
}

fn never_moves(reckoner: &Reckoner<'_>, unit: UnitId) -> bool {
    reckoner.setup.stays(unit) || reckoner.mobility(unit).longest_move() <= 0.0
}

/// Where the unit might stand with its back to a stretch of the table's edge.
fn spots(
    setup: &Setup,
    unit: UnitId,
    (edge, from, to): (Edge, Point, Point),
) -> impl Iterator<Item = Footprint> {
    let footprint = setup.footprint_at(unit, from, edge.inward().bearing());
    let half = footprint.at(Point::default()).grown(TOUCH).bounds().max;
    let room = Bounds::between(setup.table.bounds().min + half, setup.table.bounds().max - half);
    (0..=SPOTS).map(move |step| footprint.at(room.clamp(from.lerp(to, f64::from(step) / f64::from(SPOTS)))))
}
