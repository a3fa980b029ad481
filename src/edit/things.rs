//! What can be picked on the map, and where.

use serde::Serialize;

use super::handles::{self, Handle};
use super::scenario::WrittenPlace;
use super::{Outcome, Scenario, gesture};
use crate::geometry::{Form, Point};
use crate::rules::{PlaceId, UnitId};
use crate::setup::PlaceRole;
use crate::source::Span;
use crate::syntax::tree::Unit;

/// Its points are in the author's measure.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Thing {
    key: String,
    role: Role,
    title: String,
    /// Its first and last lines, counting from 1. `None` if it is written in a library.
    lines: Option<[usize; 2]>,
    /// Two points for a stretch of an edge. A unit's front is its first side.
    rings: Vec<Vec<[f64; 2]>>,
    centre: [f64; 2],
    handles: Vec<Handle>,
    can_turn: bool,
    #[serde(skip)]
    pub(crate) subject: Subject,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    Place(PlaceId),
    Unit(UnitId),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Role {
    Terrain,
    Zone,
    Marker,
    Unit,
}

/// The statement behind a thing.
pub(super) enum Written<'a> {
    Place(PlaceId, WrittenPlace<'a>),
    Unit(UnitId, Span, &'a Unit),
}

pub(crate) fn things(scenario: &Scenario) -> Outcome<Vec<Thing>> {
    let (setup, _) = scenario.setup()?;
    let measured =
        |point: &Point| [point.x, point.y].map(|it| (it / scenario.ruler.unit() * 1e3).round() / 1e3);
    let places = setup.places.entries().filter_map(|(id, place)| {
        let role = match place.role {
            PlaceRole::Terrain(_) => Role::Terrain,
            PlaceRole::Zone => Role::Zone,
            PlaceRole::Marker => Role::Marker,
            PlaceRole::Decided(_) => return None,
        };
        let written = written_place(scenario, id);
        let rings = match place.shape.form() {
            Form::Line { from, to } => vec![vec![measured(from), measured(to)]],
            _ => {
                let outlines = place.shape.outline(&setup.table);
                outlines
                    .iter()
                    .flat_map(|it| it.rings())
                    .map(|ring| ring.iter().map(measured).collect())
                    .collect()
            }
        };
        Some(Thing {
            key: format!("place:{}", place.name),
            role,
            title: place.title.clone(),
            lines: written.map(|it| scenario.lines_of(it.line)),
            rings,
            centre: measured(&setup.table.clamp(place.shape.bounds().centre())),
            handles: written.map_or(Vec::new(), |it| handles::of(scenario, it.place)),
            can_turn: written.is_some_and(|it| gesture::can_turn(it.place)),
            subject: Subject::Place(id),
        })
    });
    let units = setup.units.entries().filter(|(_, unit)| unit.with.is_none()).filter_map(|(id, unit)| {
        let footprint = setup.footprint(id)?;
        let (ahead, aside) =
            (footprint.facing * footprint.half_depth, footprint.facing.right() * footprint.half_front);
        let corners = [ahead - aside, ahead + aside, aside - ahead, -ahead - aside];
        Some(Thing {
            key: format!("unit:{}", unit.name),
            role: Role::Unit,
            title: unit.title.clone(),
            lines: written_unit(scenario, id).map(|(line, _)| scenario.lines_of(line)),
            rings: vec![corners.iter().map(|&corner| measured(&(footprint.centre + corner))).collect()],
            centre: measured(&footprint.centre),
            handles: Vec::new(),
            can_turn: true,
            subject: Subject::Unit(id),
        })
    });
    Ok(places.chain(units).collect())
}

fn written_place<'a>(scenario: &Scenario<'a>, id: PlaceId) -> Option<WrittenPlace<'a>> {
    let name = scenario.setup().ok()?.1.places[id].name;
    scenario.places.iter().find(|written| written.line.contains(name)).copied()
}

fn written_unit<'a>(scenario: &Scenario<'a>, id: UnitId) -> Option<(Span, &'a Unit)> {
    let name = scenario.setup().ok()?.1.units[id].name;
    scenario.units.iter().find(|(line, _)| line.contains(name)).copied()
}

pub(super) fn find<'a>(scenario: &Scenario<'a>, key: &str) -> Outcome<Written<'a>> {
    let (setup, _) = scenario.setup()?;
    let written = match key.split_once(':') {
        Some(("place", name)) => (setup.places.find(|place| place.name == name))
            .map(|id| written_place(scenario, id).map(|written| Written::Place(id, written))),
        Some(("unit", name)) => (setup.units.find(|unit| unit.name == name))
            .map(|id| written_unit(scenario, id).map(|(line, unit)| Written::Unit(id, line, unit))),
        _ => None,
    };
    let written = written.ok_or("That is no longer on the map.")?;
    written.ok_or_else(|| {
        "That is written in a library, which other scenarios may share. Change it there.".to_owned()
    })
}
