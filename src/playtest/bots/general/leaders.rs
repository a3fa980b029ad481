//! A leader keeps as many of his troops in command as he can, from behind them.

use smallvec::SmallVec;

use super::General;
use super::course::Course;
use super::foes::Foe;
use crate::geometry::Point;
use crate::resolver::Scene;
use crate::rules::UnitId;

/// How many of his units are tried as the heart of his command.
const MOST_TRIED: usize = 12;

impl General<'_> {
    pub(super) fn course_to_lead(&self, view: &Scene<'_>, leader: UnitId, foes: &[Foe<'_>]) -> Course {
        let (roles, card) = (&view.stage().roles, &self.units[leader].card);
        let under = |is_his: &dyn Fn(&[UnitId]) -> bool| -> SmallVec<[Point; 8]> {
            let troops =
                view.units_of(self.side).filter(|&(id, it)| it.takes_room() && self.units[id].card.fights);
            troops
                .filter(|&(id, _)| is_his(&roles[id].commanders))
                .map(|(_, it)| it.footprint.centre)
                .collect()
        };
        let mut troops = under(&|commanders| commanders.first() == Some(&leader));
        if troops.is_empty() {
            troops = under(&|commanders| commanders.contains(&leader));
        }
        if troops.is_empty() {
            let is_coming =
                |&unit: &UnitId| roles[unit].commanders.contains(&leader) && view.entry(unit).is_some();
            if self.staff.own[self.side].iter().any(is_coming) {
                return Course::nowhere(view, leader);
            }
            troops = under(&|_| true);
        }
        let range = card.command_range.min(3.0 * card.stride());
        let near = |heart: Point| troops.iter().copied().filter(move |it| it.distance(heart) < 1.6 * range);
        let Some(&heart) = troops.iter().take(MOST_TRIED).max_by_key(|&&heart| near(heart).count()) else {
            return self.course_to_withdraw(view, leader, None);
        };
        let middle = near(heart).fold(Point::default(), |sum, it| sum + it)
            * (1.0 / near(heart).count().max(1) as f64);
        let spare = range - near(heart).map(|it| it.distance(middle)).fold(0.0, f64::max);
        let rear = foes.first().and_then(|foe| (middle - foe.footprint.centre).unit());
        let rear = rear.unwrap_or(-view.briefed().sides[self.side].home.inward());
        let goal = middle + rear * (0.35 * spare).max(0.1 * range);
        Course { near_enough: 0.1 * range, ..Course::to_point(view, leader, goal, 4.0 * self.doctrine.pull) }
    }

    /// Where the unit's leaders are, and how far from each it can go and still be in command next turn.
    pub(super) fn leashes(&self, view: &Scene<'_>, unit: UnitId) -> SmallVec<[(Point, f64); 2]> {
        let commanders =
            view.stage().roles[unit].commanders.iter().filter(|_| self.staff.abilities.minds_command());
        let present = commanders.filter(|&&leader| view.shows(leader)).map(|&leader| {
            let follows = if view.host(leader) == unit {
                f64::MAX
            } else {
                0.5 * self.units[view.host(leader)].card.pace
            };
            (view.unit(leader).footprint.centre, self.units[leader].card.command_range + follows)
        });
        present.collect()
    }
}
