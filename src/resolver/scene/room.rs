//! Where a unit may stand, and what stops it on the way.

use smallvec::SmallVec;

use super::Scene;
use crate::geometry::{Footprint, Going, MILLIMETRE, Point};
use crate::resolver::UnitState;
use crate::resolver::path::{Leg, Path};
use crate::rules::{Ask, Reader, Scope, SideId, UnitId};

/// The most units that one move steps round.
const MOST_DETOURS: usize = 3;
/// How many rings of spots are tried round a point, a base width apart.
const RINGS: u32 = 12;

impl<'a> Scene<'a> {
    /// The footprint that the rules now give the unit, at this spot.
    pub(crate) fn full_footprint(&self, unit: UnitId, centre: Point, facing: Point) -> Footprint {
        let (state, size) = (self.unit(unit), || self.setup().size_in(self, unit));
        let (frontage, depth) = match &self.stage().sizes {
            Some((words, sizes)) if !state.is_leader && self.setup().units[unit].size.is_none() => {
                sizes.get(&(state.side, state.words.within(*words), state.strength), size)
            }
            _ => size(),
        };
        Footprint { centre, facing, half_front: frontage / 2.0, half_depth: depth / 2.0 }
    }

    /// Another unit that the footprint would overlap. A leader may stand among friends.
    pub(crate) fn occupant(&self, unit: UnitId, footprint: &Footprint) -> Option<UnitId> {
        let mover = self.unit(unit);
        self.find_near(footprint.centre, footprint.radius(), |id, other| {
            id != unit
                && !(mover.is_leader && other.side == mover.side)
                && other.footprint.overlaps(footprint)
        })
    }

    /// Whether the point is in a place that the unit is not in yet, and that already holds all that it may.
    #[inline]
    pub(crate) fn is_full_at(&self, unit: UnitId, point: Point) -> bool {
        let own = self.unit(unit);
        self.board.terrain.capacities.iter().any(|&(place, capacity)| {
            let shape = &self.setup().places[place].shape;
            let is_in =
                |it: &UnitState| it.is_on_table() && it.takes_room() && shape.contains(it.footprint.centre);
            let others = SideId::BOTH.into_iter().flat_map(|side| self.units_of(side));
            own.takes_room()
                && shape.contains(point)
                && !is_in(own)
                && others.filter(|(_, it)| is_in(it)).count() >= capacity as usize
        })
    }

    /// Whether the footprint is on the table and clear of other units, whatever the going.
    pub(crate) fn has_room(&self, unit: UnitId, footprint: &Footprint) -> bool {
        self.setup().table.holds(footprint)
            && self.occupant(unit, footprint).is_none()
            && !self.is_full_at(unit, footprint.centre)
    }

    pub(crate) fn may_stand(&self, unit: UnitId, footprint: &Footprint) -> bool {
        self.has_room(unit, footprint) && self.router(unit).going_at(footprint.centre) != Going::Closed
    }

    /// The footprint slid the least that brings it wholly onto the table.
    pub(crate) fn brought_on_table(&self, footprint: Footprint) -> Footprint {
        let table = &self.setup().table;
        let (east, north) =
            (footprint.extent_along(Point::NORTH.right()), footprint.extent_along(Point::NORTH));
        let Point { x, y } = footprint.centre;
        footprint.at(Point::new(x.min(table.width - east).max(east), y.min(table.depth - north).max(north)))
    }

    /// The footprint that the rules now give the unit. One that has grown may shift to find room,
    /// by no more than it has grown, unless it is in contact.
    pub(crate) fn room_to_form(&self, unit: UnitId) -> Option<Footprint> {
        let own = &self.unit(unit).footprint;
        let full = self.full_footprint(unit, own.centre, own.facing);
        if self.has_room(unit, &full) {
            return Some(full);
        }
        let growth = (full.half_front - own.half_front).max(full.half_depth - own.half_depth);
        let may_shift = growth > 0.0 && self.bouts_of(unit).next().is_none();
        let shifts =
            [0.5, 1.0].into_iter().flat_map(|share| fan(-own.facing).map(|way| way * (share * growth)));
        shifts.take_while(|_| may_shift).map(|shift| full.at(own.centre + shift)).find(|spot| {
            self.may_stand(unit, spot) && self.router(unit).leg_cost(own.centre, spot.centre).is_finite()
        })
    }

    /// The nearest spot round the footprint where the unit may stand, trying its rear first.
    pub(in crate::resolver) fn room_near(&self, unit: UnitId, footprint: Footprint) -> Option<Footprint> {
        let spots = (0..=RINGS).flat_map(|ring| {
            let distance = f64::from(ring) * self.setup().base_width;
            fan(-footprint.facing).map(|way| footprint.at(footprint.centre + way * distance))
        });
        spots.into_iter().find(|spot| self.may_stand(unit, spot))
    }

    /// Whether `mover` may not move through the unit.
    pub(super) fn blocks(&self, unit: UnitId, mover: UnitId) -> bool {
        let (state, scope) =
            (self.unit(mover), Scope { friend: Some(mover), ..self.about(unit, None).scope });
        let lets_pass = || state.is_leader || Reader::new(self, scope).ask_truth(Ask::LetsFriendsPass);
        unit != mover && (self.unit(unit).side != state.side || !lets_pass())
    }

    /// Bends the first `reach` of a path round units in the way, if `steps_aside` and the ground allows.
    /// Gives how far along it the unit can then go.
    pub(in crate::resolver) fn clear_way(
        &self,
        unit: UnitId,
        path: &mut Path,
        reach: f64,
        steps_aside: bool,
    ) -> f64 {
        let (own, mut others) = (&self.unit(unit).footprint, SmallVec::<[_; 8]>::new());
        self.each_near(own.centre, reach + own.radius(), |id, other| {
            if id != unit {
                others.push((id, &other.footprint));
            }
        });
        // A unit narrows to pass a gap, but not to nothing.
        let margin = own.half_front.min(own.half_depth) + MILLIMETRE;
        let mut detours = if steps_aside { MOST_DETOURS } else { 0 };
        while !others.is_empty() {
            let first_on = |leg: Leg| {
                let meetings = others.iter().filter_map(|&(id, it)| {
                    meeting(it, leg, margin).filter(|_| self.blocks(id, unit)).map(|at| (at, leg, it))
                });
                meetings.min_by(|a, b| a.0.total_cmp(&b.0))
            };
            let Some((at, leg, blocker)) = path.legs().take_while(|leg| leg.start < reach).find_map(first_on)
            else {
                break;
            };
            let round =
                (detours > 0 && at < reach).then(|| self.way_round(unit, leg, blocker, margin)).flatten();
            let (Some(round), Some(slot)) = (round, path.0.iter().rposition(|&point| point == leg.to)) else {
                return at;
            };
            path.0.insert_many(slot, round);
            detours -= 1;
        }
        reach
    }

    /// Points that take a leg past one side of a unit, unless the leg ends there.
    fn way_round(
        &self,
        unit: UnitId,
        leg: Leg,
        blocker: &Footprint,
        margin: f64,
    ) -> Option<SmallVec<[Point; 2]>> {
        let ahead = (leg.to - leg.from).unit()?;
        let (aside, wide) = (ahead.right(), blocker.grown(margin + MILLIMETRE));
        let (along, across) = (wide.extent_along(ahead), wide.extent_along(aside));
        let offset = blocker.centre - leg.from;
        if offset.dot(ahead) + along >= leg.length {
            return None;
        }
        let nearer = if offset.dot(aside) > 0.0 { -1.0 } else { 1.0 };
        [nearer, -nearer].into_iter().find_map(|hand| {
            let abreast = blocker.centre + aside * (hand * across);
            let first = abreast - ahead * along.min(offset.dot(ahead).max(0.0));
            let points = [leg.from, first, abreast + ahead * along, leg.to];
            let is_open = |ends: &[Point]| {
                self.setup().table.contains(ends[1])
                    && self.router(unit).leg_cost(ends[0], ends[1]).is_finite()
            };
            points.windows(2).all(is_open).then(|| points[1..3].into())
        })
    }
}

/// How far along the path a leg runs into a unit. From close by, only the unit's own ground is in the way.
fn meeting(blocker: &Footprint, leg: Leg, margin: f64) -> Option<f64> {
    let (enters, _) = blocker.crossing(leg.from, leg.to, margin)?;
    let enters = if enters > 0.0 { enters } else { blocker.crossing(leg.from, leg.to, 0.0)?.0 };
    (enters > 0.0).then_some(leg.start + enters * leg.length)
}

/// Eight directions, beginning with this one and ending with its opposite.
pub(crate) fn fan(first: Point) -> [Point; 8] {
    let right = first.right();
    let between = |a: Point, b: Point| (a + b) * std::f64::consts::FRAC_1_SQRT_2;
    [
        first,
        between(first, right),
        between(first, -right),
        right,
        -right,
        between(-first, right),
        between(-first, -right),
        -first,
    ]
}
