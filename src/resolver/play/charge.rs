//! Charges, and the answers to them.

use smallvec::SmallVec;

use super::Referee;
use super::movement::Journey;
use super::triggers::Happening;
use crate::resolver::path::Path;
use crate::resolver::{Approach, Bout, Destination, Event, Gait, Refusal};
use crate::rules::{self, Ask, Deed, Prompt, UNLIMITED, UnitId, World};

impl Referee<'_, '_> {
    /// Units this share of a base width apart are still in contact.
    pub(super) const CONTACT: f64 = 0.125;

    /// Rolls for the charge, and either makes contact or falls short.
    pub(in crate::resolver) fn charge(&mut self, unit: UnitId, target: UnitId) -> Result<(), Refusal> {
        let side = self.board.unit(unit).side;
        let view = self.board.view(side);
        view.may(unit, Deed::Charge)?;
        let mut approach = view.approach(unit, target)?;
        if !self.board.stage.triggers(rules::Cue::Before(rules::Deeds::of([Deed::Charge]))).is_empty() {
            // The steps may change its pace, or leave it no way to charge, which wastes the order.
            let goes = self.goes_ahead(unit, Deed::Charge, Some(target));
            let Some(now) = self.board.view(side).approach(unit, target).ok().filter(|_| goes) else {
                return Ok(());
            };
            approach = now;
        }
        if self.board.unknown[side.other()] > 0 {
            // Troops that it knew nothing of may be in the way, and then it only moves until it finds them.
            let Ok(real) = self.board.scene().approach(unit, target) else {
                self.march(unit, Destination::Point(approach.footprint.centre), None, 0.0);
                return Ok(());
            };
            approach = real;
        }
        self.reveal(unit);
        let (allowance, ones) = self.roll_move(approach.pace);
        let reach = approach.reach(allowance);
        let contact = approach.arrives(reach);
        self.report(Event::Charged { unit, target, reach, needed: approach.needed, contact });
        if contact {
            self.make_contact(unit, target, &approach, (reach - approach.needed).max(0.0), ones);
        } else {
            let path = Path::new(self.board.unit(unit).footprint.centre, [approach.footprint.centre]);
            self.travel(unit, Journey::new(path, Gait::Charge, None), allowance);
            self.raise_charge(unit, target, ones);
            self.raise_about(rules::Event::ShortCharge, unit, Some(target));
        }
        Ok(())
    }

    /// A charge that is taken to arrive with every figure.
    pub(in crate::resolver) fn charge_home(&mut self, unit: UnitId, target: UnitId, approach: &Approach) {
        self.make_contact(unit, target, approach, UNLIMITED, 0);
    }

    fn raise_charge(&mut self, unit: UnitId, target: UnitId, ones: u32) {
        self.raise_happening(Happening { ones, ..self.happening(rules::Event::Charge, unit, Some(target)) });
    }

    fn make_contact(
        &mut self,
        unit: UnitId,
        target: UnitId,
        approach: &Approach,
        charge_left: f64,
        ones: u32,
    ) {
        let (from, to) = (self.board.unit(unit).footprint.centre, approach.footprint.centre);
        self.board.trails[unit] = [from, to].into();
        self.board.place(unit, approach.footprint);
        self.board.units[unit].note_move(from.distance(to));
        self.report(Event::Moved { unit, gait: Gait::Charge, distance: from.distance(to) });
        self.break_lost_contacts(unit);
        self.spot_after_move(unit);
        // It also meets the escort of what it would capture, and whatever it could capture beside its opponent.
        let (scene, margin) = (self.board.scene(), Self::CONTACT * self.board.setup.base_width);
        let is_drawn_in = |&other: &UnitId| {
            other != target
                && scene.side_of(other) == scene.side_of(target)
                && scene.distance(unit, other) <= margin
                && scene.is_fighting(target) != scene.is_fighting(other)
        };
        let bout = |defender| Bout::of_charge(unit, defender, from, charge_left);
        let mut bouts = SmallVec::<[Bout; 2]>::from_elem(bout(target), 1);
        scene.each_near(to, approach.footprint.radius() + margin, |other, _| {
            bouts.extend(is_drawn_in(&other).then(|| bout(other)));
        });
        self.board.bouts.retain(|old| !(old.goes_on && old.is_between([unit, target])));
        self.board.bouts.extend(bouts);
        self.raise_charge(unit, target, ones);
    }

    /// After a move, the unit is no longer in contact with those that it has left.
    pub(super) fn break_lost_contacts(&mut self, unit: UnitId) {
        let (units, margin) = (&self.board.units, Self::CONTACT * self.board.setup.base_width);
        self.board.bouts.retain(|bout| {
            !bout.involves(unit)
                || units[bout.attacker].footprint.distance(&units[bout.defender].footprint) <= margin
        });
    }

    /// Each charged unit that has had no order this phase may answer the swiftest of its chargers, once.
    pub(in crate::resolver) fn answer_charges(&mut self) {
        let mut asked = SmallVec::<[UnitId; 8]>::new();
        for Bout { defender, .. } in self.board.bouts.clone().into_iter().filter(Bout::awaits_answer) {
            if !asked.contains(&defender)
                && !self.board.unit(defender).spent
                && let Some(attacker) = self.swiftest_charger(defender)
            {
                asked.push(defender);
                let has_answered = self.invite(defender, attacker, Prompt::Charge);
                self.board.units[defender].spent |= has_answered;
                for bout in self.board.bouts.iter_mut().filter(|bout| bout.defender == defender) {
                    bout.is_answered |= has_answered;
                }
            }
        }
    }

    /// Across country; of equals, the first to make contact.
    fn swiftest_charger(&self, defender: UnitId) -> Option<UnitId> {
        let scene = self.board.scene();
        let chargers = scene
            .bouts()
            .iter()
            .filter(|bout| bout.defender == defender && bout.awaits_answer())
            .map(|bout| bout.attacker);
        let pace = |unit| scene.pace_off_road(unit, Some(defender), Ask::ChargePace).average();
        chargers.min_by(|&a, &b| pace(b).total_cmp(&pace(a)))
    }
}
