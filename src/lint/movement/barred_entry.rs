//! `bad-entry`, as a warning: all the ground where troops would come on is closed to them.

use crate::check::SpanMap;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::estimate::reckoner::Reckoner;
use crate::geometry::{Edge, Going, Ground, Point};
use crate::rules::{GroupId, PlaceId, UnitId};

pub(super) fn check(
    reckoner: &Reckoner<'_>,
    spans: &SpanMap,
    group: GroupId,
    units: &[UnitId],
) -> Option<Diagnostic> {
    let setup = reckoner.setup;
    let (_, entry) = setup.entry_of(*units.first()?)?;
    let mut units = units.to_vec();
    units.dedup_by_key(|unit| setup.units[*unit].words);
    let is_closed = if entry.appears { has_no_footing } else { is_barred };
    let mut tries = (0..entry.choices.len()).flat_map(|choice| units.iter().map(move |&unit| (choice, unit)));
    let (choice, unit) =
        tries.find(|&(choice, unit)| is_closed(reckoner, unit, entry.choices[choice].place))?;
    let (place, written) = (&setup.places[entry.choices[choice].place].name, &spans.groups[group]);
    let help = if !entry.appears && reckoner.mobility(unit).going.on(Ground::OPEN) == Going::Closed {
        "it keeps to roads: run a road to the table's edge there"
    } else {
        "move the entry to ground that it can cross"
    };
    let message = format!(
        "`{}` cannot {} `{place}`, where all the ground is closed to it",
        setup.units[unit].name,
        if entry.appears { "appear in" } else { "come on by" }
    );
    let span = written.start_place(choice);
    Some(Diagnostic::new(Code::BadEntry, span, message).severity(Severity::Warning).help(help))
}

fn has_no_footing(reckoner: &Reckoner<'_>, unit: UnitId, place: PlaceId) -> bool {
    const STEPS: u32 = 32;
    let (shape, map) =
        (&reckoner.setup.places[place].shape, reckoner.atlas.map(&reckoner.mobility(unit).going));
    let (area, shares) = (shape.bounds(), || (0..=STEPS).map(|step| f64::from(step) / f64::from(STEPS)));
    let lattice = shares()
        .flat_map(|x| shares().map(move |y| area.min + Point::new(area.width() * x, area.depth() * y)));
    let spots = [shape.anchor(&reckoner.setup.table)].into_iter().chain(lattice);
    spots.filter(|&spot| shape.contains(spot)).all(|spot| map.router.going_at(spot) == Going::Closed)
}

fn is_barred(reckoner: &Reckoner<'_>, unit: UnitId, place: PlaceId) -> bool {
    let (atlas, roster_world) = (&reckoner.atlas, reckoner.setup.roster_world());
    let spans = atlas.edge_spans(place);
    let is_open_at_first = |&(edge, from, to): &(Edge, Point, Point)| {
        let is_open = |inset: Point| {
            let stretches = atlas.first_landscape().stretches(from + inset, to + inset);
            stretches.iter().any(|&(_, ground)| roster_world.about(unit).going(ground) != Going::Closed)
        };
        is_open(Point::default()) && is_open(edge.inward() * (roster_world.size(unit).1 / 2.0))
    };
    !spans.is_empty()
        && !spans.iter().any(is_open_at_first)
        && reckoner.entry_lines(unit, place, &atlas.map(&reckoner.mobility(unit).going).router).is_empty()
}
