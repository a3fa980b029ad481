//! When to hold back: waiting for a turn or for reinforcements, and keeping away from the enemy.

use super::General;
use super::course::Course;
use super::instructions::Timing;
use super::tasks::Task;
use crate::geometry::Point;
use crate::resolver::{Scene, fan};
use crate::rules::{SideId, UnitId, World};

/// Nobody waits for reinforcements once this share of the game has gone.
pub(super) const LONGEST_WAIT: f64 = 0.6;
/// What a move away from the enemy is worth.
const RETREAT: f64 = 0.3;

/// The side's reinforcements, taken together.
#[derive(Clone, Copy)]
pub(super) struct Relief {
    /// Where they are, or will come on.
    point: Point,
    is_on_table: bool,
    /// Whether the troops that are there already are too weak without them, and not with them.
    is_needed: bool,
}

impl General<'_> {
    /// The worth of the side's fighting troops that are in sight.
    pub(super) fn worth_on_table(&self, view: &Scene<'_>, side: SideId) -> f64 {
        let troops = view.units_of(side).filter(|&(id, _)| self.staff.is_troop(id));
        troops.map(|(id, _)| self.units[id].worth()).sum()
    }

    /// None once they are past waiting for.
    pub(super) fn find_relief(&self, view: &Scene<'_>) -> Option<Relief> {
        let coming = self.staff.relief[self.side].iter().filter(|_| self.clock.elapsed < LONGEST_WAIT);
        let (mut sum, mut worth, mut arrived) = (Point::default(), 0.0, 0.0);
        for &unit in coming.filter(|&&unit| view.unit(unit).presence.is_standing()) {
            let entry = || view.briefed().entry_of(unit).and_then(|(_, entry)| entry.choices.first());
            let point = match view.shows(unit) || view.entry(unit).is_some() {
                true => self.whereabouts(view, unit),
                false => self.staff.posts(view.likely_place(entry()?.place))[0].point,
            };
            let own = self.units[unit].worth();
            (sum, worth, arrived) =
                (sum + point * own, worth + own, arrived + if view.shows(unit) { own } else { 0.0 });
        }
        (worth > 0.0).then(|| {
            let [own, enemy] = [self.side, self.side.other()].map(|side| self.worth_on_table(view, side));
            let first = own - arrived;
            Relief {
                point: sum * (1.0 / worth),
                is_on_table: 2.0 * arrived >= worth,
                is_needed: enemy > 1.6 * first && worth > 0.4 * first,
            }
        })
    }

    /// What the unit does in place of its task, if the time for that has not come.
    pub(super) fn delayed(&self, view: &Scene<'_>, unit: UnitId, task: Task) -> Option<Task> {
        let (orders, state) = (&self.orders.units[unit], view.unit(unit));
        let is_in_place = matches!(task, Task::Hold(place, _) if view.is_in_place(unit, place));
        if state.is_leader || !state.is_on_table() || matches!(task, Task::Wait | Task::Withdraw(_)) {
            return None;
        }
        let relief =
            || self.relief.filter(|it| self.staff.arrival_turns[unit] == 1 && !self.is_up(view, unit, it));
        let must_be_fought_for = || match task {
            Task::Hold(place, _) => view.holder(place) == Some(self.side.other()),
            Task::Attack(quarry) => self.units[quarry].card.fights && self.units[quarry].track.is_none(),
            _ => task == Task::Fight,
        };
        match orders.timing {
            Some(Timing::FallBackOnRelief) => relief().map(|it| Task::Withdraw(Some(it.point))),
            _ if is_in_place => None,
            Some(Timing::WaitUntil(turn)) => (view.turn() < turn).then_some(Task::Wait),
            Some(Timing::AwaitRelief) => relief().map(|_| Task::Wait),
            None if orders.mission.is_none() => relief()
                .filter(|it| it.is_needed && must_be_fought_for() && self.is_near_the_enemy(view, unit))
                .map(|_| Task::Wait),
            None | Some(Timing::Press | Timing::Careful | Timing::WithoutRelief) => None,
        }
    }

    /// Whether another move and a half would bring it where some enemy could strike at it.
    fn is_near_the_enemy(&self, view: &Scene<'_>, unit: UnitId) -> bool {
        let (own, stride) = (view.unit(unit), self.units[unit].card.stride());
        view.enemies(unit).any(|(id, enemy)| {
            let his = &self.units[id].card;
            his.fights && own.least_distance(enemy) < his.lunge().max(his.longest_range) + 1.5 * stride
        })
    }

    /// Whether it is within a move of being as near to the enemy as the unit is.
    fn is_up(&self, view: &Scene<'_>, unit: UnitId, relief: &Relief) -> bool {
        let here = view.unit(unit).footprint.centre;
        let enemies = view.enemies(unit).map(|(_, it)| it.footprint.centre);
        let enemy = enemies.min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)));
        let enemy = enemy.unwrap_or(view.briefed().table.centre());
        relief.is_on_table
            && relief.point.distance(enemy) <= here.distance(enemy) + self.units[unit].card.stride()
    }

    /// Toward `refuge` if there is one, and else to wherever the enemy would take the longest to reach.
    pub(super) fn course_to_withdraw(&self, view: &Scene<'_>, unit: UnitId, refuge: Option<Point>) -> Course {
        let (own, stride) = (view.unit(unit), self.units[unit].card.stride());
        if let Some(refuge) = refuge {
            // It keeps clear of where its friends are coming on.
            return Course {
                near_enough: stride + own.radius,
                ..Course::to_point(view, unit, refuge, RETREAT)
            };
        }
        let (here, table) = (
            own.footprint.centre,
            view.briefed().table.bounds().grown(-own.footprint.half_depth - view.briefed().base_width),
        );
        let enemies = view.enemies(unit).filter(|&(id, _)| self.units[id].card.fights);
        let moves_to_strike = |point: Point| {
            let moves = enemies.clone().map(|(id, enemy)| {
                let his = &self.units[id].card;
                let strike = his.lunge().max(his.longest_range.min(3.0 * his.stride()));
                (point.distance(enemy.footprint.centre) - strike) / his.stride()
            });
            moves.fold(f64::INFINITY, f64::min)
        };
        let nearest = enemies
            .clone()
            .map(|(_, it)| it.footprint.centre)
            .min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)));
        let away = nearest.and_then(|enemy| (here - enemy).unit());
        let Some(away) = away.filter(|_| moves_to_strike(here) < self.clock.moves_left + 1.0) else {
            return Course::nowhere(view, unit);
        };
        let along = |way: Point, moves: f64| table.clamp(here + way * (moves * stride));
        let safety = |way: Point| moves_to_strike(along(way, 1.0)) + moves_to_strike(along(way, 3.0));
        let ways = fan(away).into_iter().take(5).map(|way| (safety(way), way));
        let best = ways.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(away, |(_, way)| way);
        Course::to_point(view, unit, along(best, 1.5), RETREAT)
    }
}
