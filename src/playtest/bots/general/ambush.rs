//! Hidden troops lie still until showing themselves pays.

use smallvec::SmallVec;

use super::General;
use super::foes::Foes;
use super::instructions::Timing;
use super::tasks::Task;
use crate::resolver::Scene;
use crate::rules::{GroupId, UnitId, World};

impl General<'_> {
    /// A group rises together, once any of it has cause to.
    pub(super) fn spring_ambushes(&mut self, view: &Scene<'_>) {
        let group_of = |unit: UnitId| view.briefed().units[unit].group;
        let mut risen = SmallVec::<[GroupId; 4]>::new();
        for (unit, state) in view.units_of(self.side) {
            if self.units[unit].lurks && (state.known || self.has_cause_to_rise(view, unit)) {
                risen.push(group_of(unit));
            }
        }
        for (unit, _) in view.units_of(self.side).filter(|_| !risen.is_empty()) {
            // A leader goes with any of those under him.
            let commands =
                |&group: &GroupId| view.briefed().lineage(group).any(|outer| outer == group_of(unit));
            let rises =
                risen.contains(&group_of(unit)) || (view.unit(unit).is_leader && risen.iter().any(commands));
            self.units[unit].lurks &= !rises;
        }
    }

    pub(super) fn lies_low(&self, view: &Scene<'_>, unit: UnitId) -> bool {
        self.units[view.host(unit)].lurks && !view.unit(unit).known
    }

    fn has_cause_to_rise(&mut self, view: &Scene<'_>, unit: UnitId) -> bool {
        let task = self.units[unit].task;
        if task == Task::Exit || !view.unit(unit).takes_room() {
            return task == Task::Exit;
        }
        let (mut foes, card) = (Foes::new(), &self.units[unit].card);
        self.find_foes(view, unit, &mut foes);
        let is_at_mercy = foes.iter().any(|foe| {
            let close_range = (0.75 * foe.fire_out.range).min(2.0 * card.stride());
            foe.gap <= close_range.max(card.reach.map_or(0.0, |reach| reach.mean))
        });
        let nearest = foes.iter().map(|foe| foe.gap).fold(f64::INFINITY, f64::min);
        let is_coming = nearest < self.units[unit].last_sighting - view.briefed().base_width / 2.0;
        let is_late = || self.course(view, unit, &foes).urgency > 0.1;
        let has_cause = is_at_mercy
            || match task {
                Task::Hold(place, _) if view.is_in_place(unit, place) => false,
                Task::Wait | Task::Withdraw(_) => false,
                _ if self.orders.units[unit].timing == Some(Timing::Press) => true,
                Task::Attack(quarry) if self.units[quarry].track.is_some() => {
                    self.is_passing(view, unit, quarry) || is_late()
                }
                Task::Fight if self.is_ahead => false,
                _ if foes.is_empty() => self.clock.elapsed > 0.4 || is_late(),
                _ => !is_coming || is_late(),
            };
        drop(foes);
        self.units[unit].last_sighting = nearest;
        has_cause
    }

    /// Whether it must start now to meet the quarry where his track comes nearest.
    fn is_passing(&self, view: &Scene<'_>, unit: UnitId, quarry: UnitId) -> bool {
        let (here, card) = (view.unit(unit).footprint.centre, &self.units[unit].card);
        let steps = (0..=self.clock.moves_left.min(32.0) as u32).map(f64::from);
        let apart = steps.map(|moves| (here.distance(self.ahead_of(view, quarry, moves)), moves));
        let (distance, his_moves) = apart.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        his_moves <= card.moves_for(distance) + 0.5
    }
}
