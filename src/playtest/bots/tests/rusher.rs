//! A yardstick for the general: it advances on the nearest enemy, and attacks.

use crate::resolver::{Destination, Offer, Order, Player, Scene, Shot};
use crate::rules::{Ask, Deed, UnitId, WordId, World};

pub(super) struct Rusher;

/// The nearest enemy, if a charge would more likely than not reach it.
fn within_charge(view: &Scene<'_>, unit: UnitId) -> Option<UnitId> {
    let (enemy, _) = view.nearest_enemy(unit)?;
    view.may(unit, Deed::Charge).ok()?;
    (view.approach(unit, enemy).ok()?.contact_chance() >= 0.5).then_some(enemy)
}

impl Player for Rusher {
    /// It moves on its first chip, and fires on the rest if it has a target.
    fn lay(&mut self, view: &Scene<'_>, unit: UnitId, kinds: &[WordId], chips: &mut [WordId]) {
        let fires = |&chip: &WordId| {
            view.setup().rules.phases.iter().any(|phase| phase.fire && phase.gate == Some(chip))
        };
        let has_target = view.may(unit, Deed::Fire).is_ok() && view.main_shot(unit).is_some();
        if let Some(chip) = kinds.iter().copied().find(fires).filter(|_| has_target) {
            chips.iter_mut().skip(1).for_each(|slot| *slot = chip);
        }
    }

    fn order(&mut self, view: &Scene<'_>, unit: UnitId, offer: Offer) -> Order {
        if let Some(enemy) = within_charge(view, unit).filter(|_| offer.charge) {
            return Order::Charge(enemy);
        }
        // Where a unit must choose between moving and firing, it fires from half its range.
        let is_close = |shot: Shot| {
            view.distance(unit, shot.target)
                < view.about(unit, Some(shot.target)).ask_number(Ask::Range) / 2.0
        };
        if offer.moves && offer.fire && view.main_shot(unit).is_some_and(is_close) {
            return Order::Fire;
        }
        match view.nearest_enemy(unit) {
            Some((enemy, _)) if offer.moves => {
                Order::Move { to: Destination::Point(view.unit(enemy).footprint.centre), facing: None }
            }
            _ if offer.fire => Order::Fire,
            _ => Order::Hold,
        }
    }

    fn supports(&mut self, _: &Scene<'_>, _: UnitId, _: UnitId) -> bool {
        true
    }
}
