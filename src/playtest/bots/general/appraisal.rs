//! What it is worth to a unit to end its move on some spot.

use std::cell::Cell;

use smallvec::SmallVec;

use super::General;
use super::abilities::Footing;
use super::course::Course;
use super::foes::Foe;
use super::instructions::Timing;
use super::survey::KnownUnit;
use crate::geometry::{Footprint, Point, greater, lesser};
use crate::resolver::{FRONT, Scene, UnitState};
use crate::rules::{UnitId, World};

/// The cost of standing on the convoy's road, while it has time in hand.
const OBSTRUCTING: f64 = 0.25;
/// The cost to troops of going beyond every leader's range, and to baggage of outrunning its escort.
const STRAYING: f64 = 0.04;
const OUTRUNNING: f64 = 0.2;
/// Baggage cannot outrun an enemy, so it minds a distant one this many times as much as troops do.
const HELPLESS: f64 = 1.6;
/// It faces an enemy whom it stands to gain this much by charging, whoever else is about.
const TEMPTING: f64 = 0.3;

/// One unit's position, as its order is being chosen.
pub(super) struct Appraisal<'a> {
    pub general: &'a General<'a>,
    pub view: &'a Scene<'a>,
    pub unit: UnitId,
    pub own: &'a UnitState,
    pub mine: &'a KnownUnit,
    pub foes: &'a [Foe<'a>],
    pub course: Course,
    /// The share of the enemy's attention that it can expect, with the friends that it has near.
    exposure: f64,
    friends: SmallVec<[&'a Footprint; 8]>,
    leashes: SmallVec<[(Point, f64); 2]>,
}

#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub point: Point,
    pub footing: Footing,
    /// The length of its course that would be left.
    pub left: f64,
    /// None to face whichever way is best.
    pub facing: Option<Point>,
}

#[derive(Clone, Copy)]
pub(super) struct Verdict {
    /// Without the unit's own first volley.
    pub worth: f64,
    /// What one volley from there is worth, and the same just after a move.
    pub volley: f64,
    pub hasty_volley: f64,
    pub target: Option<UnitId>,
    /// The best way to face there; none if no enemy gives it cause to face any way.
    pub facing: Option<Point>,
}

/// A foe as seen from a spot.
struct Bearing<'a> {
    foe: &'a Foe<'a>,
    toward: Point,
    gap: f64,
    is_in_sight: Cell<Option<bool>>,
    /// The chance that he will still be in the fight.
    remains: f64,
    /// How likely he is to get a charge in.
    closes: f64,
    /// What a charge on him from there, next move, would gain.
    opening: f64,
}

impl<'a> Appraisal<'a> {
    pub(super) fn new(
        general: &'a General<'a>,
        view: &'a Scene<'a>,
        unit: UnitId,
        foes: &'a [Foe<'a>],
    ) -> Self {
        let (own, mine) = (view.unit(unit), &general.units[unit]);
        let near = 2.0 * mine.card.march_pace + own.radius;
        let mut friends = SmallVec::new();
        if !foes.is_empty() {
            view.each_near(own.footprint.centre, near, |id, friend| {
                let is_near = (friend.footprint.centre - own.footprint.centre).length_squared() < near * near;
                if is_near && id != unit && friend.side == general.side && general.units[id].card.fights {
                    friends.push(&friend.footprint);
                }
            });
        }
        let course = general.course(view, unit, foes);
        let company = if mine.card.fights { friends.len().min(4) as f64 } else { 0.0 };
        let wariness = match general.orders.units[unit].timing {
            Some(Timing::Press) => 0.6,
            Some(Timing::Careful) => 1.7,
            _ => 1.0,
        };
        let exposure = wariness * general.doctrine.caution * (1.0 - 0.5 * course.urgency)
            / (1.0 + general.doctrine.company * company);
        Self {
            general,
            view,
            unit,
            own,
            mine,
            foes,
            course,
            exposure,
            friends,
            leashes: if mine.card.fights {
                general.leashes(view, unit)
            } else {
                general.escorts_near(view, unit)
            },
        }
    }

    pub(super) fn here(&self) -> Spot {
        let (footprint, footing) = (&self.own.footprint, Footing::on(self.own.ground, self.view.stage()));
        Spot {
            point: footprint.centre,
            footing,
            left: self.course.way.length,
            facing: Some(footprint.facing),
        }
    }

    /// `beaten` is a foe that may be out of the fight by then, and the chance of that.
    /// Once it is plain that the spot is worth less than `floor`, how much less is not worked out.
    pub(super) fn judge(&self, spot: &Spot, beaten: Option<(UnitId, f64)>, floor: f64) -> Verdict {
        let mut verdict = Verdict {
            worth: self.progress(spot),
            volley: 0.0,
            hasty_volley: 0.0,
            target: None,
            facing: None,
        };
        if !self.mine.card.fights && verdict.worth < floor {
            return verdict;
        }
        let mut bearings = SmallVec::<[Bearing<'_>; 8]>::new();
        for foe in self.foes {
            if let Some(bearing) = self.bearing(spot.point, foe, beaten) {
                bearings.push(bearing);
            }
        }
        let (doctrine, bearings) = (&self.general.doctrine, &bearings[..]);
        verdict.facing = if self.mine.card.fights { self.best_facing(spot, bearings) } else { None };
        if let Some((risk, toward)) = self.general.risk_of_blinds(self.unit, spot.point) {
            verdict.worth -= self.exposure * risk;
            verdict.facing = verdict.facing.or(self.mine.card.fights.then_some(toward));
        }
        let front = spot.facing.or(verdict.facing).unwrap_or(self.own.footprint.facing);
        if self.mine.card.fights {
            self.add_gains(&mut verdict, spot, front, bearings);
        }
        let floor = floor - self.volley_on_the_move(&verdict);
        for bearing in bearings {
            if verdict.worth < floor {
                return verdict;
            }
            let harm = self.fire_from(bearing, spot) * (1.0 + doctrine.rounds)
                + self.charge_from(bearing, spot, front);
            verdict.worth -= self.exposure * bearing.remains * harm;
        }
        if verdict.worth >= floor {
            verdict.worth -=
                self.cost_to_friends(&Footprint { centre: spot.point, facing: front, ..self.own.footprint });
        }
        verdict
    }

    /// Adds what its fire and its next charge would be worth.
    fn add_gains(&self, verdict: &mut Verdict, spot: &Spot, front: Point, bearings: &[Bearing<'_>]) {
        let (doctrine, card) = (&self.general.doctrine, &self.mine.card);
        let (mut opening, mut prospect) = (0.0_f64, 0.0_f64);
        for bearing in bearings {
            let (foe, gap, fire) = (bearing.foe, bearing.gap, &bearing.foe.fire_out);
            let breadth = self.own.footprint.half_front + foe.footprint.half_front;
            let zeal = bearing.remains * self.course.zeal(foe.id);
            let may_bear = verdict.target.is_none() && fire.range > 0.0 && gap <= fire.range + card.pace;
            if may_bear && is_in_arc(front, breadth, bearing, fire.arc) && self.sees(spot, bearing) {
                let volley = zeal
                    * lesser(fire.hits_at(gap, spot.footing, foe.footing) * foe.his.hit(), foe.his.worth());
                if gap <= fire.range && !self.is_masked(spot.point, foe.footprint.centre) {
                    (verdict.volley, verdict.hasty_volley, verdict.target) =
                        (volley, volley * fire.having_moved, Some(foe.id));
                } else {
                    prospect = greater(prospect, doctrine.looming * volley);
                }
            }
            if zeal * bearing.opening > opening {
                let faces = card.reach.is_some_and(|reach| is_in_arc(front, breadth, bearing, reach.arc));
                opening = greater(opening, zeal * bearing.opening * if faces { 1.0 } else { 0.3 });
            }
        }
        let next_charge = if self.general.clock.moves_left > 1.0 { doctrine.opening * opening } else { 0.0 };
        verdict.worth += greater(verdict.volley, prospect) * doctrine.rounds + next_charge;
    }

    /// Toward a tempting charge, or else whoever could charge it, its target, or the nearest enemy.
    fn best_facing(&self, spot: &Spot, bearings: &[Bearing<'_>]) -> Option<Point> {
        let (mut tempting, mut charger) = ((TEMPTING, None), None);
        for bearing in bearings.iter().rev() {
            if bearing.opening > tempting.0 {
                tempting = (bearing.opening, Some(bearing));
            }
            if bearing.closes > 0.5 && bearing.foe.his.card.fights {
                charger = Some(bearing);
            }
        }
        let target = || bearings.iter().find(|it| it.gap < it.foe.fire_out.range && self.sees(spot, it));
        tempting.1.or(charger).or_else(target).or(bearings.first()).map(|it| it.toward)
    }

    fn sees(&self, spot: &Spot, bearing: &Bearing<'_>) -> bool {
        let is_in_sight = bearing
            .is_in_sight
            .get()
            .unwrap_or_else(|| !self.view.is_screened(spot.point, bearing.foe.footprint.centre));
        bearing.is_in_sight.set(Some(is_in_sight));
        is_in_sight
    }

    #[inline]
    fn bearing(&self, point: Point, foe: &'a Foe<'a>, beaten: Option<(UnitId, f64)>) -> Option<Bearing<'a>> {
        let gap = (foe.footprint.distance_to_point(point) - self.own.footprint.half_depth).max(0.0);
        if gap > foe.horizon {
            return None;
        }
        let toward = (foe.footprint.centre - point).unit()?;
        let his = &foe.his.card;
        let closes = his
            .reach
            .filter(|reach| gap < reach.mean + reach.spread + his.pace && !foe.is_tied_down)
            .map_or(0.0, |reach| {
                let faces = -toward.dot(foe.footprint.facing) >= reach.arc - 0.25;
                let at_once = if faces { reach.covers(gap - 0.05 * reach.mean) } else { 0.0 };
                let distant =
                    self.general.doctrine.distant * if self.mine.card.fights { 1.0 } else { HELPLESS };
                foe.access * greater(at_once, distant * reach.covers(gap - his.pace))
            });
        let remains = beaten.filter(|&(id, _)| id == foe.id).map_or(1.0, |(_, chance)| 1.0 - chance);
        let opening = self.opening_on(foe, point, toward, gap);
        Some(Bearing { foe, toward, gap, is_in_sight: Cell::new(None), remains, closes, opening })
    }

    /// Whether a friend stands on the line between two points.
    pub(super) fn is_masked(&self, from: Point, to: Point) -> bool {
        let line = to - from;
        self.friends.iter().any(|friend| {
            let (offset, size) = (friend.centre - from, friend.half_front + friend.half_depth);
            let aside = offset.cross(line);
            aside * aside <= size * size * line.length_squared()
                && offset.dot(line) > 0.0
                && friend.crossing(from, to, 0.0).is_some()
        })
    }

    fn fire_from(&self, bearing: &Bearing<'_>, spot: &Spot) -> f64 {
        let (foe, fire) = (bearing.foe, &bearing.foe.fire_in);
        if fire.range == 0.0 || bearing.gap > fire.range + foe.his.card.pace || !self.sees(spot, bearing) {
            return 0.0;
        }
        let (looming, faces) =
            (self.general.doctrine.looming, -bearing.toward.dot(foe.footprint.facing) >= fire.arc - 0.2);
        let likelihood = match (bearing.gap <= fire.range, faces) {
            (true, true) => 1.0,
            (true, false) => 0.5 + 0.5 * looming,
            (false, _) => looming,
        };
        let harm =
            lesser(fire.hits_at(bearing.gap, foe.footing, spot.footing) * self.mine.hit(), self.mine.worth());
        harm * likelihood
    }

    fn charge_from(&self, bearing: &Bearing<'_>, spot: &Spot, front: Point) -> f64 {
        if bearing.closes == 0.0 {
            return 0.0;
        }
        let in_flank =
            self.mine.card.fights && !is_in_arc(front, self.own.footprint.half_front, bearing, FRONT);
        let threat = self.general.threat(self.mine, bearing.foe, spot.footing, in_flank);
        let is_screened = threat > 0.0 && self.is_masked(spot.point, bearing.foe.footprint.centre);
        self.general.doctrine.threat * bearing.closes * threat * if is_screened { 0.3 } else { 1.0 }
    }

    fn opening_on(&self, foe: &Foe<'_>, point: Point, toward: Point, gap: f64) -> f64 {
        let card = &self.mine.card;
        let Some(reach) =
            card.reach.filter(|reach| gap < reach.mean + reach.spread + card.pace && !self.own.is_leader)
        else {
            return 0.0;
        };
        let drawing_away = foe.his.track.as_ref().map_or(0.0, |_| toward.dot(foe.footprint.facing).max(0.0));
        let gap = gap + drawing_away * foe.his.card.pace;
        let arrives = greater(
            reach.covers(gap + 0.05 * reach.mean),
            self.general.doctrine.distant * reach.covers(gap - card.pace),
        );
        if arrives == 0.0 {
            return 0.0;
        }
        foe.access
            * arrives
            * self.general.opening(self.mine, foe, !foe.footprint.has_in_arc(point, FRONT, FRONT))
    }

    /// What the spot does for the unit's task.
    fn progress(&self, spot: &Spot) -> f64 {
        let (course, setup) = (&self.course, self.view.briefed());
        let mut moves = (spot.left - course.near_enough).max(0.0) / self.mine.card.stride();
        if let Some(place) = course.ground {
            // Inside, its post is only a preference.
            // To charge an intruder is as good as to be inside, and a sally does no harm while there is time to return.
            let is_in_contact = spot.left == 0.0
                && course.quarry.is_some_and(|it| {
                    self.view.is_in_place(it, place) || self.general.clock.moves_left > 3.0
                });
            let is_inside = is_in_contact || setup.places[place].shape.contains(spot.point);
            moves = match (is_inside, course.quarry) {
                (true, Some(_)) => 0.6 * moves,
                (true, None) => 0.3 * moves,
                // It may charge out, but does not walk out to meet him.
                (false, Some(_)) if self.view.is_in_place(self.unit, place) => moves + 2.0,
                (false, _) => moves + 0.7,
            };
        }
        -course.pull * moves
    }

    fn cost_to_friends(&self, footprint: &Footprint) -> f64 {
        let strays = !self.leashes.is_empty()
            && self.leashes.iter().all(|&(holder, length)| footprint.distance_to_point(holder) > length);
        let straying = match strays {
            true if self.mine.card.fights => STRAYING,
            true if !self.draws_away(footprint.centre) => OUTRUNNING,
            _ => 0.0,
        };
        self.obstruction(footprint) + straying
    }

    /// Whether there are enemies about, and the point is farther than it is now from every one.
    fn draws_away(&self, point: Point) -> bool {
        let here = self.own.footprint.centre;
        let is_farther =
            |foe: &Foe<'_>| foe.footprint.centre.distance(point) > foe.footprint.centre.distance(here);
        !self.foes.is_empty() && self.foes.iter().all(is_farther)
    }

    /// What it costs the convoy for the unit to stand on this footprint.
    pub(super) fn obstruction(&self, footprint: &Footprint) -> f64 {
        let obstructs = self.mine.card.fights
            && self.own.takes_room()
            && self.general.is_in_the_way(self.view, footprint);
        if obstructs { OBSTRUCTING + 0.6 * self.general.convoy_urgency } else { 0.0 }
    }
}

/// `breadth` is how far to either side the arc is widened by the fronts of the two.
fn is_in_arc(front: Point, breadth: f64, bearing: &Bearing<'_>, cosine: f64) -> bool {
    let ahead = front.dot(bearing.toward);
    ahead >= cosine || (ahead > 0.0 && ahead + 0.5 * breadth / (bearing.gap + breadth) >= cosine)
}
