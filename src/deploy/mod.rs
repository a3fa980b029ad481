//! Finds a position for every unit that was given none.

mod arrange;
mod field;
mod leaders;
mod near;
mod plan;
mod roads;
mod room;
mod rows;
mod stations;

pub(crate) use field::{Field, Stand};
pub(crate) use plan::Deploying;
pub(crate) use room::Occupant;
pub(crate) use stations::{Placed, Station, Stations};

use crate::rules::{GroupId, List, UnitId};
use crate::setup::{Deployment, Position, Setup, Start};

pub(crate) type Positions = List<UnitId, Option<Position>>;

/// Told of the troops that do not fit.
pub(crate) trait Inspector {
    /// Whether they surely cannot, so that no search is needed.
    fn refuses(&mut self, field: &Field<'_>, troops: &Deploying<'_>) -> bool;
    fn found_no_way(&mut self, field: &Field<'_>, troops: &Deploying<'_>);
}

impl Inspector for () {
    fn refuses(&mut self, _: &Field<'_>, _: &Deploying<'_>) -> bool {
        false
    }

    fn found_no_way(&mut self, _: &Field<'_>, _: &Deploying<'_>) {}
}

/// For a game that must be played however the dice have fallen: troops that do not fit spill out of their zone.
pub(crate) fn positions_anyhow(setup: &Setup) -> Positions {
    let mut field = Field::new(setup);
    field.must_fit = true;
    for unit in
        setup.units.ids().filter(|&unit| setup.takes_room(unit) && setup.units[unit].position.is_some())
    {
        field.room.add(field.stand(unit).occupant);
    }
    positions(field, &mut ())
}

/// `field` already has the units whose positions were given. One for which none is found is left without.
pub(crate) fn positions(mut field: Field<'_>, inspector: &mut dyn Inspector) -> Positions {
    plan::deploy(&mut field, inspector);
    near::deploy(&mut field);
    leaders::deploy(&mut field, inspector);
    let beside_host = |unit| {
        let host = field.setup.host(unit);
        field.positions[host].map(|position| Position { fixed: host == unit && position.fixed, ..position })
    };
    field.setup.units.ids().map(beside_host).collect()
}

pub(crate) fn deployment_of(setup: &Setup, unit: UnitId) -> Option<(GroupId, &Deployment)> {
    match setup.start_of(unit)? {
        (group, Start::Deploy(deployment)) => Some((group, deployment)),
        (_, Start::Enter(_)) => None,
    }
}

/// Whether the unit's size is only our guess at another rulebook's.
pub(crate) fn has_guessed_size(setup: &Setup, unit: UnitId) -> bool {
    setup.heading.system.is_some() && setup.units[unit].size.is_none() && !setup.units[unit].is_leader
}
