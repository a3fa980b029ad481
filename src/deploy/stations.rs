//! Deployment by a player: where each of his units may stand, and the nearest to where he wants it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::field::{Field, Stand};
use super::{deployment_of, roads};
use crate::geometry::{Bounds, Footprint, Point, TOUCH};
use crate::rules::{GroupId, List, PlaceId, SideId, UnitId};
use crate::setup::Setup;

/// A side with more units than this to deploy keeps the positions that the compiler found.
const MOST_UNITS: usize = 60;
/// The spots of a zone lie on a lattice with so many steps across its front, and so many to its rear.
const STEPS: [u32; 2] = [18, 8];
/// A step back counts for this many to the side, so that units form a line.
const COST_OF_DEPTH: f64 = 2.0;

/// Where a player wants a unit.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Station {
    pub unit: UnitId,
    /// Counts round the places of its `deploy`.
    pub zone: usize,
    /// From 0 at the zone's left, as the unit faces, to 1 at its right.
    pub across: f64,
    /// From 0 at its front to 1 at its rear.
    pub back: f64,
}

pub(crate) struct Stations {
    /// The units that are each player's to place, leaders last.
    free: [Vec<UnitId>; 2],
    /// For each place of the unit's `deploy`.
    areas: List<UnitId, Arc<[Area]>>,
    from_enemy: List<UnitId, f64>,
    capacities: Vec<(PlaceId, u32)>,
}

/// The spots of one zone on which a unit could stand if it were alone. `x` runs to its right, and `y` ahead.
struct Area {
    spots: Vec<Point>,
    bounds: Bounds,
}

/// A unit that is down.
pub(crate) type Placed = (UnitId, Footprint);

impl Stations {
    /// `setup` has the positions that the compiler found.
    pub(crate) fn of(setup: &Setup) -> Self {
        let field = Field::new(setup);
        // Troops that others must start near are left where those others can.
        let anchors: Vec<_> = setup.units.ids().filter_map(|it| deployment_of(setup, it)?.1.near).collect();
        let is_free = |&unit: &UnitId| {
            setup.units[unit].position.is_some_and(|it| !it.fixed)
                && setup.host(unit) == unit
                && deployment_of(setup, unit).is_some_and(|(_, it)| it.is_by_zone())
                && !anchors.iter().any(|it| setup.forces[it.force].members.binary_search(&unit).is_ok())
        };
        let free = SideId::BOTH.map(|side| {
            let own = setup.units.ids().filter(|&unit| setup.units[unit].side == side);
            let mut units: Vec<UnitId> = own.filter(is_free).collect();
            units.sort_by_key(|&unit| setup.units[unit].is_leader);
            if units.len() > MOST_UNITS { Vec::new() } else { units }
        });
        let mut areas: List<UnitId, Arc<[Area]>> = setup.units.iter().map(|_| Arc::default()).collect();
        let mut alike = FxHashMap::default();
        for &unit in free.iter().flatten() {
            let (Some((group, deployment)), stand) = (deployment_of(setup, unit), field.stand(unit)) else {
                continue;
            };
            let size = [stand.footprint().half_front, stand.footprint().half_depth, stand.facing];
            let key = (group, setup.units[unit].words, size.map(f64::to_bits));
            let found = alike.entry(key).or_insert_with(|| {
                deployment
                    .places
                    .iter()
                    .map(|&place| Area::of(&field, &stand, place))
                    .collect::<Arc<[Area]>>()
            });
            areas[unit] = Arc::clone(found);
        }
        let from_enemy = |unit| deployment_of(setup, unit).and_then(|(_, it)| it.from_enemy).unwrap_or(0.0);
        Self {
            free,
            areas,
            from_enemy: setup.units.ids().map(from_enemy).collect(),
            capacities: setup.capacities(|_, place| !place.hidden),
        }
    }

    pub(crate) fn free(&self, side: SideId) -> &[UnitId] {
        &self.free[side]
    }

    /// New footprints for the units that are `wanted`, the first having first pick. `table` has every unit that is
    /// down. A group that cannot be fitted in so is left as it stands.
    pub(crate) fn arrange(&self, setup: &Setup, table: &[Placed], mut wanted: Vec<Station>) -> Vec<Placed> {
        let group = |unit| deployment_of(setup, unit).map(|(group, _)| group);
        wanted.retain(|it| !self.areas[it.unit].is_empty());
        wanted.sort_by_key(|it| setup.units[it.unit].is_leader);
        let mut packed: Vec<Option<GroupId>> = Vec::new();
        loop {
            let stays =
                |&(unit, _): &Placed| setup.takes_room(unit) && wanted.iter().all(|it| it.unit != unit);
            let mut down: Vec<Placed> = table.iter().copied().filter(stays).collect();
            let first = down.len();
            let failed = wanted.iter().find(|station| {
                let found = table.iter().find(|(unit, _)| *unit == station.unit).and_then(|(_, own)| {
                    self.spot(setup, station, own, &down, packed.contains(&group(station.unit)))
                });
                down.extend(found.map(|footprint| (station.unit, footprint)));
                found.is_none() && setup.takes_room(station.unit)
            });
            match failed.map(|it| group(it.unit)) {
                None => return down.split_off(first),
                Some(crowded) if packed.contains(&crowded) => wanted.retain(|it| group(it.unit) != crowded),
                Some(crowded) => packed.push(crowded),
            }
        }
    }

    /// To pack a group, it is laid from a corner and with no gaps.
    fn spot(
        &self,
        setup: &Setup,
        wish: &Station,
        own: &Footprint,
        down: &[Placed],
        packs: bool,
    ) -> Option<Footprint> {
        let (ahead, aside, areas) = (own.facing, own.facing.right(), &self.areas[wish.unit]);
        let by_troops =
            self.behind_his_troops(setup, wish.unit, down).map(|it| Point::new(it.dot(aside), it.dot(ahead)));
        let nearest = |area: &Area, gap: f64| {
            let Bounds { min, max } = area.bounds;
            let [across, back] =
                [wish.across, wish.back].map(|share| if packs { share.round() } else { share });
            let goal = by_troops.unwrap_or(Point::new(min.lerp(max, across).x, max.lerp(min, back).y));
            let mut best = (f64::INFINITY, None);
            for spot in &area.spots {
                let cost = (spot.x - goal.x).powi(2) + (COST_OF_DEPTH * (spot.y - goal.y)).powi(2);
                if cost < best.0 {
                    let there = own.at(aside * spot.x + ahead * spot.y);
                    if self.is_clear(setup, wish.unit, &there, gap, down) {
                        best = (cost, Some(there));
                    }
                }
            }
            best
        };
        if by_troops.is_some() {
            return areas.iter().map(|area| nearest(area, 0.0)).min_by(|a, b| a.0.total_cmp(&b.0))?.1;
        }
        let gaps = &[setup.base_width / 4.0, 0.0][usize::from(packs)..];
        let in_turn = (0..areas.len()).map(|step| &areas[(wish.zone + step) % areas.len()]);
        in_turn
            .flat_map(|area| gaps.iter().map(move |&gap| (area, gap)))
            .find_map(|(area, gap)| nearest(area, gap).1)
    }

    fn behind_his_troops(&self, setup: &Setup, leader: UnitId, down: &[Placed]) -> Option<Point> {
        let command = Some(&setup.units[leader]).filter(|it| it.is_leader)?.group;
        let is_his = |unit: UnitId| {
            setup.takes_room(unit) && setup.lineage(setup.units[unit].group).any(|it| it == command)
        };
        let troops = down.iter().filter(|(unit, _)| is_his(*unit));
        let rears = troops.map(|(_, it)| it.centre - it.facing * (it.half_depth + setup.base_width / 2.0));
        let (sum, count) = rears.fold((Point::default(), 0.0), |(sum, count), it| (sum + it, count + 1.0));
        (count > 0.0).then(|| sum * (1.0 / count))
    }

    fn is_clear(&self, setup: &Setup, unit: UnitId, there: &Footprint, gap: f64, down: &[Placed]) -> bool {
        let (own, roomy) = (&setup.units[unit], there.grown(gap));
        let keeps_clear = |(id, other): &Placed| {
            let is_friend = setup.units[*id].side == own.side;
            let apart = if is_friend { 0.0 } else { self.from_enemy[unit].max(self.from_enemy[*id]) };
            let near = apart + roomy.half_front + roomy.half_depth + other.half_front + other.half_depth;
            (other.centre - there.centre).length_squared() > near * near
                || (is_friend && (own.is_leader || !setup.takes_room(*id)))
                || (!other.overlaps(&roomy) && (apart == 0.0 || other.distance(there) >= apart - TOUCH))
        };
        let has_room = |&(place, capacity): &(PlaceId, u32)| {
            let shape = &setup.places[place].shape;
            let inside = down.iter().filter(|(id, it)| setup.takes_room(*id) && shape.contains(it.centre));
            own.is_leader || !shape.contains(there.centre) || inside.count() < capacity as usize
        };
        down.iter().rev().all(keeps_clear) && self.capacities.iter().all(has_room)
    }
}

impl Area {
    fn of(field: &Field<'_>, stand: &Stand, place: PlaceId) -> Self {
        let (zone, table, own) = (field.zone(place), field.setup.table, stand.footprint());
        let (ahead, aside) = (own.facing, own.facing.right());
        let seen = |point: Point| Point::new(point.dot(aside), point.dot(ahead));
        let corners = zone.shape.bounds().corners().map(|corner| seen(table.clamp(corner)));
        let (whole, inset) =
            (Bounds::around(corners), Point::new(own.half_front + 1.0, own.half_depth + 1.0));
        let (min, max) = (whole.min + inset, whole.max - inset);
        let share = |step: u32, axis: usize| f64::from(step) / f64::from(STEPS[axis]);
        // From the middle outward, so that the scan for the nearest soon has a spot that is hard to better.
        let outward = |step: u32| match step % 2 {
            0 => STEPS[0] / 2 + step / 2,
            _ => STEPS[0] / 2 - step.div_ceil(2),
        };
        let lattice = (0..=STEPS[1]).flat_map(|row| {
            (0..=STEPS[0]).map(move |column| {
                aside * min.lerp(max, share(outward(column), 0)).x + ahead * max.lerp(min, share(row, 1)).y
            })
        });
        let on_roads = if stand.is_confined { roads::spots(field, stand, zone) } else { Vec::new() };
        let fits = |&point: &Point| field.fits(&stand.at(point), zone);
        let mut spots: Vec<Point> = on_roads.into_iter().filter(fits).map(seen).collect();
        if spots.is_empty() {
            spots = lattice.filter(fits).map(seen).collect();
        }
        let bounds = if spots.is_empty() { whole } else { Bounds::around(spots.iter().copied()) };
        Self { spots, bounds }
    }
}
