//! The way that a unit takes to its exit, and that an enemy is expected to take to his.

use super::General;
use super::tasks::Task;
use super::way::Way;
use crate::geometry::Goal;
use crate::resolver::Scene;
use crate::rules::{PlaceId, UnitId};

/// In moves: what he would go round to avoid an average enemy unit on the way, and to keep to the way he has chosen.
const DANGER: f64 = 6.0;
const HABIT: f64 = 2.0;
/// How many of the first moves along a way are looked at for enemies.
const MOVES_WATCHED: u32 = 16;

impl General<'_> {
    /// Keeps the unit's track up to date.
    pub(super) fn trace(&mut self, view: &Scene<'_>, unit: UnitId) {
        let (state, role, known_unit) = (view.unit(unit), &view.stage().roles[unit], &self.units[unit]);
        let is_baggage = !role.fighting && !state.is_leader;
        let is_bound =
            is_baggage || self.staff.aims[self.side].stakes[unit] > 0.0 || known_unit.task == Task::Exit;
        let is_fresh =
            || known_unit.track.as_ref().is_some_and(|track| track.start() == state.footprint.centre);
        if !is_bound || is_fresh() || state.host.is_some() || view.briefed().stays(unit) {
            return;
        }
        self.note_arrival_via(view, unit);
        let (orders, exits) = (&self.orders.units[unit], self.staff.exits[self.side][unit]);
        let open =
            exits.iter().filter(|&&exit| orders.exit.is_none_or(|it| it == exit || !exits.contains(&it)));
        let has_choice = state.side == self.side && open.clone().count() > 1;
        let ways = open.zip(self.leanings.iter().cycle()).map(|(&exit, leaning)| {
            let way = self.way_out(view, unit, view.likely_place(exit));
            let cost = if has_choice {
                self.moves_and_danger(view, unit, &way) * (1.0 + 0.3 * leaning)
            } else {
                way.remoteness()
            };
            (cost, way)
        });
        self.units[unit].track = ways.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, way)| way);
    }

    /// Only as far as the place that it is to go by, if it has yet to get there; but with the cost of the whole.
    fn way_out(&self, view: &Scene<'_>, unit: UnitId, exit: PlaceId) -> Way {
        let shape = &view.briefed().places[exit].shape;
        let Some(via) = self.orders.units[unit].via else {
            return Way::find(view, unit, Goal::Shape(shape)).ending_in(exit);
        };
        let way = Way::find(view, unit, Goal::Point(self.staff.posts(via)[0].point));
        Way { cost: way.cost + shape.distance_to_point(way.end()), ..way }
    }

    pub(super) fn note_arrival_via(&mut self, view: &Scene<'_>, unit: UnitId) {
        let (own, near) = (view.unit(unit), view.briefed().base_width);
        let is_there =
            |via: &mut PlaceId| own.footprint.distance_to_point(self.staff.posts(*via)[0].point) < near;
        self.orders.units[unit].via.take_if(is_there);
    }

    fn moves_and_danger(&self, view: &Scene<'_>, unit: UnitId, way: &Way) -> f64 {
        let mine = &self.units[unit];
        let moves = mine.card.moves_for(way.remoteness().min(1e12));
        let enemies = view.enemies(unit).filter(|&(id, _)| self.staff.is_troop(id));
        let danger = enemies.map(|(id, enemy)| {
            let (his, from) = (&self.units[id], enemy.footprint.centre);
            let steps = (1..=MOVES_WATCHED.min(moves.ceil() as u32)).map(f64::from);
            let meetings = steps.map(|step| (step, way.at(step * mine.card.stride())));
            let Some((step, point)) =
                meetings.min_by(|a, b| a.1.distance(from).total_cmp(&b.1.distance(from)))
            else {
                return 0.0;
            };
            let straight = his.card.moves_for((point.distance(from) - his.card.lunge()).max(0.0));
            let is_barred = view.router(id).leg_cost(from, point).is_infinite();
            his.worth() / (1.0 + if is_barred { 3.0 * straight + 8.0 } else { 2.0 * straight } / (step + 1.0))
        });
        let lateness = (moves - self.clock.moves_left).max(0.0);
        let is_chosen = mine.track.as_ref().is_some_and(|track| track.place == way.place);
        moves + DANGER * danger.sum::<f64>() + 20.0 * lateness + if is_chosen { 0.0 } else { HABIT }
    }
}
