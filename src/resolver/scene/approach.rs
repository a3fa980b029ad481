//! Who may charge whom, by what line, and with what chance of arriving.

use super::Scene;
use crate::geometry::{Footprint, Going, MILLIMETRE, Point, TOUCH};
use crate::resolver::path::{Allowance, Path};
use crate::resolver::{Bout, Refusal, UnitState, dice};
use crate::rules::{Ask, Deed, Dice, Roll, UNLIMITED, UnitId, World};

/// The shares of its frontage that a charger tries, in order to find room in contact.
const NARROWINGS: [f64; 3] = [1.0, 0.5, 0.25];

/// A charge that the rules allow.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Approach {
    pub pace: Roll,
    /// The distance, with slow going counted double.
    pub needed: f64,
    /// Whether the going costs it the highest die.
    pub drops_highest: bool,
    /// Where it would stand in contact.
    pub footprint: Footprint,
}

impl Approach {
    pub(in crate::resolver) fn reach(&self, allowance: Allowance) -> f64 {
        allowance.slowed.filter(|_| self.drops_highest).unwrap_or(allowance.full)
    }

    pub(in crate::resolver) fn arrives(&self, reach: f64) -> bool {
        reach + TOUCH >= self.needed
    }

    /// Whether the best roll would bring it there.
    pub(crate) fn may_arrive(&self) -> bool {
        let Dice { count, sides } = self.pace.dice;
        let kept = count.saturating_sub(self.drops_highest.into());
        self.arrives(self.pace.length(f64::from(kept) * f64::from(sides)))
    }

    pub(crate) fn contact_chance(&self) -> f64 {
        if !self.pace.is_diced() {
            return f64::from(u8::from(self.arrives(self.pace.length(0.0))));
        }
        let totals = dice::kept_totals(self.pace.dice, self.drops_highest);
        let arriving =
            totals.into_iter().enumerate().filter(|&(pips, _)| self.arrives(self.pace.length(pips as f64)));
        arriving.fold(0.0, |sum, (_, chance)| sum + chance).min(1.0)
    }
}

impl Scene<'_> {
    /// A charge by a unit that [`Self::may`] charge.
    pub(crate) fn approach(&self, unit: UnitId, target: UnitId) -> Result<Approach, Refusal> {
        let approach = self.approach_from_afar(unit, target)?;
        if !approach.may_arrive() && self.about(unit, Some(target)).ask_truth(Ask::ChargeNeedsReach) {
            return Err(Refusal::OutOfReach);
        }
        Ok(approach)
    }

    /// Whether the unit could charge the target now, and arrive on the best roll.
    pub(crate) fn could_charge(&self, unit: UnitId, target: UnitId) -> bool {
        let farthest = self.about(unit, Some(target)).ask_roll(Ask::ChargePace).most() + TOUCH;
        self.unit(unit).least_distance(self.unit(target)) <= farthest
            && self.may(unit, Deed::Charge).is_ok()
            && self.approach_from_afar(unit, target).is_ok_and(|approach| approach.may_arrive())
    }

    /// However far off the target is.
    fn approach_from_afar(&self, unit: UnitId, target: UnitId) -> Result<Approach, Refusal> {
        self.may_target(unit, Deed::Charge, target)?;
        let rules = self.about(unit, Some(target));
        if !self.has_in_arc(unit, &self.unit(target).footprint, rules.ask_number(Ask::ChargeArc)) {
            return Err(Refusal::OutOfArc);
        }
        let (pace, own, struck) =
            (rules.ask_roll(Ask::ChargePace), self.unit(unit).footprint, self.unit(target).footprint);
        let full = self.full_footprint(unit, own.centre, own.facing);
        // The nearest point if it can; failing that, wherever else on the target there is a way and room.
        let [a, b, c, d] = struck.grown(-MILLIMETRE).corners();
        let mut others = [struck.centre, a, b, c, d];
        others[1..].sort_unstable_by(|a, b| own.centre.distance(*a).total_cmp(&own.centre.distance(*b)));
        let aims =
            std::iter::once((struck.nearest_point(own.centre), true)).chain(others.map(|aim| (aim, false)));
        aims.into_iter().find_map(|aim| self.approach_by(unit, target, full, aim, pace)).ok_or(Refusal::NoWay)
    }

    fn approach_by(
        &self,
        unit: UnitId,
        target: UnitId,
        full: Footprint,
        (aim, is_nearest): (Point, bool),
        pace: Roll,
    ) -> Option<Approach> {
        let (start, struck) = (full.centre, &self.unit(target).footprint);
        let facing = (aim - start).unit().unwrap_or(full.facing);
        let roadway = self.stage().kinds.roadway;
        let leaves_road = self.unit(unit).ground.0 & roadway != 0
            && !Path::new(start, [aim]).keeps_to(self.router(unit), roadway, UNLIMITED);
        let pace = if leaves_road { self.pace_off_road(unit, Some(target), Ask::ChargePace) } else { pace };
        let (weight, drops_highest) = self.going_of_charge(unit, start, aim, pace)?;
        let touched = struck.crossing(start, aim, 0.0).map_or(aim, |(enters, _)| start.lerp(aim, enters));
        let bars = |id: UnitId, it: &UnitState| {
            id != target
                && it.footprint.grown(-50.0).crossing(start, touched, 0.0).is_some()
                && self.blocks(id, unit)
        };
        if self.find_among(([start, touched], 0.0), |_| true, bars).is_some() {
            return None;
        }
        // A unit's ground may overhang a river, but its men are not there to be fought.
        let router = self.router(unit);
        if router.has_barriers() && router.leg_cost(aim, struck.centre).is_infinite() {
            return None;
        }
        NARROWINGS.into_iter().find_map(|share| {
            let turned = Footprint { facing, half_front: full.half_front * share, ..full };
            let swept = turned.sweep(facing, struck).filter(|_| !is_nearest).map(|(meets, _)| meets);
            let travel = swept.unwrap_or(start.distance(touched) - full.half_depth);
            let footprint = turned.at(start + facing * (travel - TOUCH / 2.0));
            let gap = self.distance(unit, target).max(if is_nearest { 0.0 } else { travel });
            self.may_stand(unit, &footprint).then_some(Approach {
                pace,
                needed: gap * weight,
                drops_highest,
                footprint,
            })
        })
    }

    /// What each length of the line counts for, and whether it costs the highest die; none if it is closed.
    fn going_of_charge(&self, unit: UnitId, start: Point, aim: Point, pace: Roll) -> Option<(f64, bool)> {
        let router = self.router(unit);
        if router.is_plainly_easy(start, aim) {
            return Some((1.0, false));
        }
        let (mut weight, mut drops_highest, mut walked) = (0.0, false, 0.0);
        for &(end, ground) in &self.landscape().stretches(start, aim) {
            let going = router.going_on(ground);
            let drops = going == Going::DropHighest && pace.is_diced();
            let rate = match going {
                Going::Closed => return None,
                _ if drops => 1.0,
                _ => going.rate(),
            };
            (weight, drops_highest, walked) = (weight + (end - walked) * rate, drops_highest || drops, end);
        }
        Some((weight, drops_highest))
    }

    /// The melee that would follow if the unit charged from where it stands, and every figure arrived.
    pub(crate) fn bout_if_charged(&self, unit: UnitId, target: UnitId) -> Bout {
        Bout::of_charge(unit, target, self.unit(unit).footprint.centre, UNLIMITED)
    }
}
