//! The moves that are worth weighing.

use smallvec::SmallVec;

use super::abilities::Footing;
use super::appraisal::{Appraisal, Spot};
use super::foes::Foe;
use super::orders::{Best, Choice};
use super::tasks::Task;
use crate::geometry::{Footprint, Point};
use crate::resolver::{Destination, FRONT, Order, UnitState, fan};
use crate::rules::UnitId;

/// A move shorter than this share of the unit's pace is not worth an order.
const SHUFFLE: f64 = 0.12;
/// What troops must gain by a move of less than twice that, or by one back to where they have just come from.
const FIDGETING: f64 = 0.05;
/// It tries a slant only if going straight on keeps less than this share of what the progress is worth.
const FAIR_PROGRESS: f64 = 0.7;
/// What baggage must gain by leaving its way.
const SWERVING: f64 = 0.04;

impl Appraisal<'_> {
    pub(super) fn moves(&self, best: &mut Best<'_>) {
        let (course, pace, here) = (&self.course, self.mine.card.pace, self.own.footprint.centre);
        let router = self.view.router(self.unit);
        let is_leaving = self.mine.task == Task::Exit;
        let reach = course.way.reach(router, pace).min(course.wanted());
        if is_leaving && course.way.arrives && course.way.length <= reach + self.own.footprint.half_depth {
            let order = Order::Move { to: course.destination(), facing: None };
            return best.weigh(Choice { order, worth: self.mine.value, volley: 0.0 });
        }
        let onward = course
            .way
            .path
            .at(reach)
            .filter(|_| reach > SHUFFLE * pace || (reach > 0.0 && course.near_enough == 0.0));
        // Baggage cannot outrun anybody, so it leaves its way only for one who could charge it now.
        let is_baggage = is_leaving && !self.mine.card.fights;
        let is_near =
            |foe: &Foe<'_>| foe.gap <= if is_baggage { foe.his.card.lunge() } else { foe.horizon + pace };
        let threat = self.foes.iter().find(|foe| foe.his.card.fights && is_near(foe));
        let stride = pace / router.going_on(self.own.ground).weight().min(2.0);
        let mut goals = SmallVec::<[Point; 10]>::new();
        if let Some((_, heading)) = onward {
            let ((clear, blocker), standing) = (self.clear_length(reach, heading), best.floor());
            if clear > 0.0 {
                self.try_along(clear, heading, course.destination(), best);
            }
            if best.is_settled() {
                return;
            }
            if threat.is_some() && clear == reach && reach > pace / 3.0 && self.mine.card.fights {
                self.try_along(reach / 2.0, heading, Destination::Point(course.way.at(reach / 2.0)), best);
            }
            let is_costly = best.floor() - standing <= FAIR_PROGRESS * course.pull * reach / pace;
            let may_impede = self.mine.card.fights && !self.general.convoy.is_empty();
            if blocker.is_some() || (is_costly && (threat.is_some() || may_impede)) {
                let length = stride.min(course.wanted() + self.own.radius);
                goals.extend(fan(heading)[1..3].iter().map(|&way| here + way * length));
            }
            let obstacle =
                blocker.map(|it| self.view.unit(it)).filter(|it| !it.moved || it.side != self.own.side);
            if let Some(obstacle) = obstacle.filter(|_| clear < reach / 2.0 && course.wanted() > reach) {
                self.try_sidestep(obstacle, heading, stride, best);
            }
        }
        if self.obstruction(&self.own.footprint) > 0.0 {
            let ways = fan(self.own.footprint.facing);
            goals.extend(ways.map(|way| here + way * (1.5 * self.own.radius)));
            goals.extend(ways[..3].iter().map(|&way| here + way * stride));
        }
        if let Some(foe) = threat {
            self.add_tactical_goals(foe, &mut goals);
        }
        if !is_leaving && (threat.is_some() || onward.is_none()) {
            goals.extend(self.nearest_shelter());
        }
        for spot in goals.into_iter().filter_map(|goal| self.spot_toward(goal, stride)) {
            let mut choice = self.choice(&spot, Destination::Point(spot.point), best);
            choice.worth -= if is_baggage { SWERVING } else { 0.0 };
            if choice.worth > best.floor() && self.may_reach(&spot) {
                best.weigh(choice);
            }
            if best.is_settled() {
                return;
            }
        }
    }

    /// How much of a step along its way the unit has room for, and who stops it going farther.
    fn clear_length(&self, reach: f64, heading: Point) -> (f64, Option<UnitId>) {
        let mut blocker = None;
        for length in [1.0, 0.7, 0.4, 0.15].map(|share| share * reach) {
            let there =
                Footprint { centre: self.course.way.at(length), facing: heading, ..self.own.footprint };
            match self.view.occupant(self.unit, &there) {
                None => return (length, blocker),
                occupant => blocker = occupant,
            }
        }
        (0.0, blocker)
    }

    /// A step round something that will not move. It counts as progress, and keeps to the hand that it began on.
    fn try_sidestep(&self, obstacle: &UnitState, heading: Point, stride: f64, best: &mut Best<'_>) {
        let (own, right, room) = (&self.own.footprint, heading.right(), self.view.briefed().base_width / 4.0);
        let (here, there) = (own.centre, obstacle.footprint.centre);
        let drift =
            self.mine.came_from.map(|from| right.dot(here - from)).filter(|it| it.abs() > stride / 4.0);
        let aside = right * drift.unwrap_or(right.dot(here - there)).signum();
        let across = obstacle.footprint.extent_along(right) + own.half_front + room;
        let abreast = heading * heading.dot(there - here).max(0.0);
        let to_lane = |(hand, lanes): (Point, f64)| {
            let step = hand * (hand.dot(there - here) + across + lanes * (2.0 * own.half_front + room));
            let is_open = self
                .is_open(here + step, Footprint { centre: here + step + abreast, facing: heading, ..*own });
            is_open.then_some([step + abreast, step + abreast * 0.5, step])
        };
        let lanes =
            [(aside, 0.0), (-aside, 0.0), (aside, 1.0), (-aside, 1.0)].into_iter().filter_map(to_lane);
        // With no lane past a friend it waits its turn, while there is time.
        let must_pass =
            obstacle.side != self.own.side || self.mine.task == Task::Exit || self.course.urgency > 0.6;
        let blindly = [aside + heading * 0.5, aside, aside - heading * 0.5, -aside].map(|way| way * stride);
        let steps = lanes.flatten().chain(blindly.into_iter().filter(|_| must_pass));
        let mut spots = steps.filter_map(|step| self.spot_toward(here + step, stride));
        if let Some(spot) = spots.find(|spot| self.may_reach(spot)) {
            let left = spot.left.min(self.course.way.length - 0.6 * stride);
            best.weigh(self.choice(&Spot { left, ..spot }, Destination::Point(spot.point), best));
        }
    }

    /// Whether it could go straight from a point to a footprint, and would have room there.
    fn is_open(&self, from: Point, to: Footprint) -> bool {
        let router = self.view.router(self.unit);
        self.view.has_room(self.unit, &to)
            && (!router.has_barriers() || router.leg_cost(from, to.centre).is_finite())
    }

    fn try_along(&self, length: f64, heading: Point, to: Destination, best: &mut Best<'_>) {
        let point = self.course.way.at(length);
        let footing = self.footing_at(point);
        let facing = (!self.mine.card.fights).then_some(heading);
        best.weigh(self.choice(
            &Spot { point, footing, left: self.course.way.length - length, facing },
            to,
            best,
        ));
    }

    /// Where a straight move would end, unless that is too near to be worth it.
    fn spot_toward(&self, goal: Point, stride: f64) -> Option<Spot> {
        let own = &self.own.footprint;
        let (heading, length) = ((goal - own.centre).unit()?, own.centre.distance(goal).min(stride));
        let table = self.view.briefed().table.bounds().grown(-self.own.radius);
        let point = table.clamp(own.centre + heading * length);
        (own.centre.distance(point) > SHUFFLE * stride).then(|| Spot {
            point,
            footing: self.footing_at(point),
            left: self.course.way.left_from(point),
            facing: (!self.mine.card.fights).then_some(heading),
        })
    }

    fn footing_at(&self, point: Point) -> Footing {
        let near_cover = self.mine.card.fights
            && self.general.staff.shelters[self.general.side]
                .iter()
                .any(|(_, bounds)| bounds.contains(point));
        if near_cover {
            Footing::on(self.view.landscape().ground_at(point), self.view.stage())
        } else {
            Footing::Open
        }
    }

    /// Whether it could go straight there, and would have room.
    fn may_reach(&self, spot: &Spot) -> bool {
        let own = &self.own.footprint;
        let toward =
            self.foes.first().map_or(spot.point - own.centre, |foe| foe.footprint.centre - spot.point);
        let facing = spot.facing.or(toward.unit()).unwrap_or(own.facing);
        self.is_open(own.centre, Footprint { centre: spot.point, facing, ..*own })
    }

    fn choice(&self, spot: &Spot, to: Destination, best: &Best<'_>) -> Choice {
        let (card, length) = (&self.mine.card, spot.point.distance(self.own.footprint.centre));
        let (here, step) = (self.own.footprint.centre, spot.point - self.own.footprint.centre);
        // To go back over the same ground must gain the more, the farther it goes.
        let retraced = self.mine.came_from.map_or(0.0, |from| {
            let back = from - here;
            let along = step.dot(back) / back.length().max(1.0);
            if along > FRONT * length { along.min(back.length()) / card.stride() } else { 0.0 }
        });
        // In a queue, a short move is all that can be had.
        let is_needless = length < 2.0 * SHUFFLE * card.pace && self.course.wanted() < card.pace;
        let is_fidgeting = is_needless || retraced > 0.0;
        let fidgeting = if card.fights && is_fidgeting { FIDGETING * (1.0 + retraced) } else { 0.0 };
        let verdict = self.judge(spot, None, best.floor() + fidgeting);
        let order = Order::Move { to, facing: verdict.facing };
        Choice {
            order,
            worth: verdict.worth + self.volley_on_the_move(&verdict) - fidgeting,
            volley: verdict.volley,
        }
    }

    /// Back from the foe, to the edge of its own range, to the edge of his reach, clear of a friend who masks
    /// its fire, and round his flank.
    fn add_tactical_goals(&self, foe: &Foe<'_>, goals: &mut SmallVec<[Point; 10]>) {
        let (own, card) = (&self.own.footprint, &self.mine.card);
        let Some(toward) = (foe.footprint.centre - own.centre).unit() else { return };
        let at_gap = |gap: f64| own.centre + toward * (foe.gap - gap);
        let his_reach = foe.his.card.lunge().max(if foe.fire_in.range < 4.0 * card.pace {
            foe.fire_in.range
        } else {
            0.0
        });
        if foe.gap < 1.15 * his_reach + card.pace && his_reach > 0.0 {
            goals.push(at_gap(1.15 * his_reach));
        }
        if foe.fire_out.range > 0.0 && (foe.gap - foe.fire_out.range).abs() < card.pace {
            goals.push(at_gap(0.9 * foe.fire_out.range));
        }
        if foe.fire_out.range > 0.0
            && foe.gap < foe.fire_out.range + card.pace
            && self.is_masked(own.centre, foe.footprint.centre)
        {
            goals.extend(fan(toward)[1..3].iter().map(|&way| own.centre + way * card.pace));
        }
        if let Some(reach) =
            card.reach.filter(|reach| foe.gap < reach.mean + 2.0 * card.pace && !self.own.is_leader)
        {
            let (his, side) = (foe.footprint, foe.footprint.facing.right());
            let out = his.half_front + own.half_depth + 0.6 * reach.mean;
            goals.push(his.centre + side * (out * side.dot(own.centre - his.centre).signum()));
        }
    }

    /// A spot just inside the nearest cover, if it is in the open and some is within a move.
    fn nearest_shelter(&self) -> Option<Point> {
        let (here, setup) = (self.own.footprint.centre, self.view.briefed());
        if !self.mine.card.fights || self.here().footing != Footing::Open {
            return None;
        }
        let shelters = self.general.staff.shelters[self.general.side]
            .iter()
            .filter(|(_, bounds)| bounds.distance_to_point(here) < self.mine.card.pace);
        let near = shelters
            .filter(|(place, _)| self.view.is_in_force(*place))
            .map(|&(place, _)| &setup.places[place].shape);
        let edges = near.map(|shape| (shape.nearest_point(here), shape));
        let (edge, shape) = edges.min_by(|a, b| a.0.distance(here).total_cmp(&b.0.distance(here)))?;
        let inward = (edge - here).unit()?;
        [0.5, 0.02]
            .into_iter()
            .map(|depth| edge + inward * (depth * setup.base_width))
            .find(|&it| shape.contains(it))
    }
}
