//! Where the reader's own units might stand, if the author has not said.

use std::borrow::Cow;

use crate::deploy::{self, Field, Stand};
use crate::geometry::{Footprint, Form, Point, Shape};
use crate::rules::{Look, SideId, UnitId};
use crate::setup::{Deployment, Place, PlaceRole, Setup, Start};

const MOST_UNITS: usize = 80;
const MOST_WORKS: usize = 200;
/// A block looks for clear ground on this many rings round it, which reach a quarter of the way along the table.
const RINGS: u32 = 30;
const WAYS: u32 = 16;

/// For those of the reader's units that are not `shown` already.
pub(super) fn positions(setup: &Setup, shown: &[UnitId]) -> Vec<(UnitId, Footprint)> {
    // Ground that waits on a roll, or on where the enemy stands, cannot be shown yet.
    let is_settled = |it: &Deployment, side: SideId| {
        it.off.is_none()
            && it.places.iter().all(|&place| setup.decision_at(place).is_none())
            && it.near.is_none_or(|near| setup.forces[near.force].side == side)
    };
    let free = setup.units.entries().filter_map(|(id, unit)| {
        let Some((_, Start::Deploy(deployment))) = setup.start_of(id) else { return None };
        let is_free = setup.commands(unit.side) && setup.takes_room(id) && shown.binary_search(&id).is_err();
        (is_free && is_settled(deployment, unit.side)).then_some((id, deployment))
    });
    let mut free: Vec<(UnitId, &Deployment)> = free.collect();
    if free.is_empty() || free.len() > MOST_UNITS {
        return Vec::new();
    }
    let mut field = Field::new(setup);
    // A player's setup has no found positions, since they would keep clear of troops that he does not know of.
    if !setup.is_umpires() {
        field.positions = deploy::positions_anyhow(setup);
    }
    free.retain(|&(id, _)| field.positions[id].is_some());
    // Troops that must stay near others are left where they were found.
    if free.iter().all(|(_, deployment)| deployment.near.is_none()) {
        free.iter().for_each(|&(id, deployment)| step_aside(&mut field, id, deployment));
    }
    free.into_iter().map(|(id, _)| (id, *field.stand(id).footprint())).collect()
}

/// Moves a unit off any building, wall, hedge or marker that it is not meant to hold, if there is room nearby.
fn step_aside<'a>(field: &mut Field<'a>, unit: UnitId, deployment: &Deployment) {
    let (setup, stand) = (field.setup, field.stand(unit));
    let step = setup.table.width.max(setup.table.depth) / f64::from(4 * RINGS);
    let obstacle = |place: &'a Place| match place.kind().map(|kind| setup.rules.kinds[kind].look) {
        Some(Look::Building | Look::Ruin | Look::Wall | Look::Hedge | Look::Fence) => {
            Some(Cow::Borrowed(&place.shape))
        }
        None if place.role == PlaceRole::Marker => Some(Cow::Owned(Shape::new(Form::Circle {
            centre: place.shape.bounds().centre(),
            radius: 1.5 * step,
        }))),
        _ => None,
    };
    let others = setup.places.entries().filter(|(id, _)| !deployment.places.contains(id));
    let works: Vec<Cow<Shape>> = others.filter_map(|(_, place)| obstacle(place)).take(MOST_WORKS).collect();
    let is_clear = |stand: &Stand, gap: f64| {
        let area = stand.footprint().grown(gap);
        !works.iter().any(|it| it.bounds().meets(&area.bounds()) && it.overlaps(&area))
    };
    if is_clear(&stand, 0.0) {
        return;
    }
    field.room.truncate(0);
    for other in setup.units.ids().filter(|&it| it != unit && setup.takes_room(it)) {
        if field.positions[other].is_some() {
            field.room.add(field.stand(other).occupant);
        }
    }
    let offsets = (1..=RINGS).flat_map(|ring| {
        (0..WAYS).map(move |way| {
            Point::from_bearing(f64::from(way * 360) / f64::from(WAYS)) * (step * f64::from(ring))
        })
    });
    let mut tries =
        offsets.map(|offset| stand.at(stand.footprint().centre + offset)).take_while(|_| !field.is_spent());
    let fits = |it: &Stand| deployment.places.iter().any(|&place| field.fits(it, field.zone(place)));
    if let Some(better) = tries.find(|it| is_clear(it, step / 2.0) && fits(it)) {
        field.put(&better);
    }
}
