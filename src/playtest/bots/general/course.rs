//! Where a unit's task takes it just now, and how much getting there is worth.

use super::General;
use super::foes::Foe;
use super::instructions::Timing;
use super::tasks::Task;
use super::way::Way;
use crate::geometry::{Goal, Point};
use crate::resolver::{Destination, Scene};
use crate::rules::{PlaceId, UnitId, World};

pub(super) struct Course {
    pub way: Way,
    /// What one move along it is worth.
    pub pull: f64,
    /// From 0 to 1: how short the time is.
    pub urgency: f64,
    /// It gains nothing by coming nearer to the end than this.
    pub near_enough: f64,
    /// A place that it should be inside.
    pub ground: Option<PlaceId>,
    /// The enemy that it should strike above any other.
    pub quarry: Option<UnitId>,
}

impl Course {
    fn along(way: Way, pull: f64) -> Self {
        Self { way, pull, urgency: 0.0, near_enough: 0.0, ground: None, quarry: None }
    }

    pub(super) fn to_point(view: &Scene<'_>, unit: UnitId, point: Point, pull: f64) -> Self {
        Self::along(Way::find(view, unit, Goal::Point(view.briefed().table.clamp(point))), pull)
    }

    pub(super) fn nowhere(view: &Scene<'_>, unit: UnitId) -> Self {
        Self::along(Way::nowhere(view.unit(unit).footprint.centre), 0.05)
    }

    pub(super) fn pressed(self, pull: f64, urgency: f64) -> Self {
        Self { pull, urgency, ..self }
    }

    /// How much more a blow at this enemy counts than at any other.
    pub(super) fn zeal(&self, enemy: UnitId) -> f64 {
        if self.quarry == Some(enemy) { 1.2 + 0.5 * self.urgency } else { 1.0 }
    }

    /// Only the first part of it is wanted.
    pub(super) fn for_only(self, length: f64) -> Self {
        Self { near_enough: (self.way.length - length).max(0.0), ..self }
    }

    /// How far along the way it wants to go.
    pub(super) fn wanted(&self) -> f64 {
        (self.way.length - self.near_enough).max(0.0)
    }

    /// The order that takes it as far along as it wants to go.
    pub(super) fn destination(&self) -> Destination {
        self.way.place.map_or_else(|| Destination::Point(self.way.at(self.wanted())), Destination::Place)
    }
}

impl General<'_> {
    pub(super) fn course(&self, view: &Scene<'_>, unit: UnitId, foes: &[Foe<'_>]) -> Course {
        let (orders, task) = (&self.orders.units[unit], self.units[unit].task);
        let course = match task {
            Task::Hold(..) | Task::Attack(_) | Task::Fight if let Some(via) = orders.via => {
                Course::to_point(view, unit, self.staff.posts(via)[0].point, 2.0 * self.doctrine.pull)
            }
            Task::Withdraw(refuge) => self.course_to_withdraw(view, unit, refuge),
            Task::Wait => Course::nowhere(view, unit),
            Task::Exit => self.course_to_exit(view, unit),
            Task::Hold(place, post) => self.course_to_hold(view, unit, place, post, foes),
            Task::Escort(ward, threat) if view.unit(ward).presence.is_standing() => {
                self.course_to_escort(view, unit, ward, threat)
            }
            Task::Attack(quarry) if view.shows(quarry) => self.course_to_attack(view, unit, quarry, foes),
            Task::Escort(..) | Task::Attack(_) | Task::Fight => self.course_to_fight(view, unit, foes),
            Task::Lead => self.course_to_lead(view, unit, foes),
        };
        match orders.timing {
            Some(Timing::Press) => Course { pull: course.pull + 1.5 * self.doctrine.pull, ..course },
            _ => course,
        }
    }

    pub(super) fn urgency_to_exit(&self, unit: UnitId) -> f64 {
        let known_unit = &self.units[unit];
        known_unit
            .track
            .as_ref()
            .map_or(0.0, |track| self.urgency(known_unit.card.moves_for(track.cost) + 1.0))
    }

    fn course_to_exit(&self, view: &Scene<'_>, unit: UnitId) -> Course {
        let known_unit = &self.units[unit];
        let Some(track) = known_unit.track.clone() else { return Course::nowhere(view, unit) };
        let urgency = self.urgency_to_exit(unit);
        Course::along(track, 0.0)
            .pressed(1.5 * self.doctrine.pull + 1.5 * self.doctrine.hurry * urgency, urgency)
    }

    fn course_to_hold(
        &self,
        view: &Scene<'_>,
        unit: UnitId,
        place: PlaceId,
        post: Point,
        foes: &[Foe<'_>],
    ) -> Course {
        let (shape, card) = (&view.briefed().places[place].shape, &self.units[unit].card);
        let is_inside = view.is_in_place(unit, place);
        let intruder = foes.iter().find(|foe| foe.his.card.fights && shape.contains(foe.footprint.centre));
        // One who could step in on the last move is best dealt with beforehand.
        let prowler = || {
            let is_near = |foe: &&Foe<'_>| {
                foe.his.card.fights && shape.distance_to_point(foe.footprint.centre) < 1.2 * foe.his.card.pace
            };
            foes.iter().filter(|_| is_inside && self.clock.elapsed > 0.3).find(is_near)
        };
        let course = match intruder.or_else(prowler) {
            Some(foe) if card.fights && (is_inside || foe.gap < 2.0 * card.stride()) => {
                let course = self.course_to_engage(view, unit, foe.id, foe.footprint.centre, foes);
                // With no time left to drive him out, being there too at least denies him the place.
                let must_enter = !is_inside && self.clock.moves_left < 3.5;
                if must_enter {
                    Course { quarry: Some(foe.id), ..Course::to_point(view, unit, post, 0.0) }
                } else {
                    course
                }
            }
            _ => Course {
                near_enough: view.briefed().base_width / 2.0,
                ..Course::to_point(view, unit, post, 0.0)
            },
        };
        let to_go = if is_inside { 0.0 } else { card.moves_for(course.way.cost) };
        let contest = match intruder {
            Some(_) => 1.3 + 0.15 * self.clock.moves_in_all,
            None => f64::from(u8::from(!foes.is_empty())),
        };
        let weight = self.objective(view, place).map_or(0.3, |objective| 0.5 + 0.5 * objective.weight);
        let urgency = self.urgency(to_go + contest);
        let pull = self.doctrine.pull * 0.6 + self.doctrine.hurry * weight * urgency * (0.4 + 0.6 * urgency);
        let near_enough = if is_inside || course.quarry.is_some() { course.near_enough } else { 0.0 };
        Course { ground: Some(place), near_enough, ..course.pressed(pull, urgency) }
    }
}
