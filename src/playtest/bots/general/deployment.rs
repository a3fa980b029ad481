//! Where he asks for his units to start. All that his instructions leave free is settled by lot.

use super::General;
use super::instructions::Corner;
use crate::deploy::Station;
use crate::rules::{GroupId, UnitId};

/// As shares of its zone: how far a group may stand from where it was told to, and a unit from its group.
const GROUP_SCATTER: f64 = 0.3;
const UNIT_SCATTER: f64 = 0.1;
/// Any count of zones up to 10 goes into this.
const ZONE_LOTS: usize = 2520;

impl General<'_> {
    pub(super) fn stations(&mut self, units: &[UnitId]) -> Vec<Station> {
        let (setup, dice) = (self.staff.stage.known_to(self.side), self.bot_dice.get_mut());
        let mut lots: Vec<(GroupId, usize, f64)> = Vec::new();
        let mut stations = Vec::new();
        for &unit in units {
            let (group, orders) = (setup.units[unit].group, &self.orders.units[unit]);
            let (_, zone, aside) = lots.iter().copied().find(|it| it.0 == group).unwrap_or_else(|| {
                lots.push((group, dice.below(ZONE_LOTS), GROUP_SCATTER * (dice.share() - 0.5)));
                lots[lots.len() - 1]
            });
            let (across, back) = match orders.corner {
                None => (0.5, 0.0),
                Some(Corner::Left) => (0.05, 0.0),
                Some(Corner::Right) => (0.95, 0.0),
                Some(Corner::Rear) => (0.5, 1.0),
            };
            let across = across + aside + UNIT_SCATTER * (dice.share() - 0.5);
            let station = Station { unit, zone: orders.zone.unwrap_or(zone), across, back };
            // Troops have the pick of the ground before baggage.
            stations.push((!self.staff.is_troop(unit), dice.below(1000), station));
        }
        stations.sort_by_key(|&(is_baggage, lot, _)| (is_baggage, lot));
        stations.into_iter().map(|(.., station)| station).collect()
    }
}
