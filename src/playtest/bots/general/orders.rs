//! Chooses each unit's order, and the chips that will allow it.

use smallvec::SmallVec;

use super::General;
use super::appraisal::{Appraisal, Spot, Verdict};
use super::foes::{Foe, Foes};
use super::tasks::Task;
use crate::geometry::{Footprint, Point};
use crate::resolver::{FRONT, Offer, Order, Scene};
use crate::rules::{UnitId, WordId};

/// An order, and what it is worth.
#[derive(Clone)]
pub(super) struct Choice {
    pub order: Order,
    pub worth: f64,
    /// What a volley would be worth, once it has been carried out.
    pub volley: f64,
}

/// The best order so far.
pub(super) struct Best<'a> {
    general: &'a General<'a>,
    choice: Choice,
    occasion: Occasion,
}

impl Best<'_> {
    /// No order that is worth less than this can be chosen.
    pub(super) fn floor(&self) -> f64 {
        self.choice.worth
    }

    /// To lay a chip, it is enough to know of one order that is better than standing.
    pub(super) fn is_settled(&self) -> bool {
        self.occasion == Occasion::Chips && self.choice.order != Order::Hold
    }

    pub(super) fn weigh(&mut self, choice: Choice) {
        // Between orders that are nearly as good as each other, chance decides.
        let lead = choice.worth - self.choice.worth;
        let bot_dice = self.general.doctrine.bot_dice;
        if lead > bot_dice || (lead > 0.0 && lead > bot_dice * self.general.bot_dice.borrow_mut().share()) {
            self.choice = choice;
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    /// Only the kind of order is wanted, and the unit may fire instead.
    Chips,
    Orders,
}

impl General<'_> {
    /// Those in front go first, so as to make room; the convoy follows, and leaders go last of all.
    pub(super) fn order_of_march(&self, view: &Scene<'_>, units: &mut [UnitId]) {
        let rank = |unit: UnitId| {
            let (known_unit, here) = (&self.units[unit], view.unit(unit).footprint.centre);
            let to_go = match known_unit.task {
                Task::Exit => known_unit.track.as_ref().map_or(0.0, |track| track.length),
                Task::Escort(ward, _) => {
                    self.units[ward].track.as_ref().map_or(0.0, |track| here.distance(track.end()))
                }
                Task::Hold(_, post) => here.distance(post),
                Task::Attack(quarry) if view.shows(quarry) => {
                    here.distance(view.unit(quarry).footprint.centre)
                }
                _ => 0.0,
            };
            (known_unit.task == Task::Lead, to_go as u32 / 100)
        };
        let mut ranked: SmallVec<[_; 16]> = units.iter().map(|&unit| (rank(unit), unit)).collect();
        ranked.sort_unstable();
        units.iter_mut().zip(ranked).for_each(|(slot, (_, unit))| *slot = unit);
    }

    pub(super) fn choose_order(&mut self, view: &Scene<'_>, unit: UnitId, offer: Offer) -> Order {
        if self.lies_low(view, unit) {
            return Order::Hold;
        }
        // A leader who is with a unit goes as it does.
        if offer.free || (view.unit(unit).is_leader && view.unit(unit).host.is_some()) {
            let action = self.advised_action(view, unit, offer.free).filter(|_| offer.act);
            return action.unwrap_or(if offer.fire { Order::Fire } else { Order::Hold });
        }
        let mut order = Order::Hold;
        if offer.moves || offer.turn || offer.charge || offer.act {
            if self.staff.tempo[self.side].is_drawn {
                // The enemy has acted since the survey.
                view.enemies(unit).for_each(|(enemy, _)| self.refresh(view, enemy));
            }
            self.refresh(view, unit);
            self.note_arrival_via(view, unit);
            if self.units[unit].task == Task::Exit {
                self.trace(view, unit);
            }
            order = self.deliberate(view, unit, offer, Occasion::Orders).0.order;
            match order {
                Order::Move { .. } => self.units[unit].came_from = Some(view.unit(unit).footprint.centre),
                Order::Act { .. } => self.units[unit].last_drilled = self.clock.moves_left,
                // Having stood a while, it may go back the way it came.
                Order::Hold => self.units[unit].came_from = None,
                _ => {}
            }
        }
        match order {
            Order::Hold if offer.fire && !(offer.may_react && self.would_answer(view, unit)) => Order::Fire,
            order => order,
        }
    }

    /// It lays a chip to move for as long as moving is worth more than firing.
    pub(super) fn choose_chips(&self, view: &Scene<'_>, unit: UnitId, chips: &mut [WordId]) {
        let tempo = &self.staff.tempo[self.side];
        let (Some(moving), Some(firing)) = (tempo.move_chip, tempo.fire_chip) else {
            return chips
                .fill(tempo.move_chip.or(tempo.fire_chip).or(chips.first().copied()).unwrap_or(WordId(0)));
        };
        let state = view.unit(unit);
        if !state.is_on_table() || self.units[unit].card.fire_share == 0.0 {
            return chips.fill(moving);
        }
        chips.fill(firing);
        if state.host.is_some() || self.lies_low(view, unit) {
            return;
        }
        let most = Offer { moves: true, turn: true, charge: true, act: true, ..Offer::default() };
        let offer = view.allowed_of(unit, most);
        let (choice, pull) = self.deliberate(view, unit, offer, Occasion::Chips);
        let moves = match choice.order {
            Order::Hold => 0,
            Order::Turn(_) => 1,
            Order::Move { .. } | Order::Act { .. } if choice.volley > pull => 1,
            _ => chips.len(),
        };
        chips.iter_mut().take(moves).for_each(|chip| *chip = moving);
    }

    /// The best order, and what a further move would be worth.
    fn deliberate(&self, view: &Scene<'_>, unit: UnitId, offer: Offer, occasion: Occasion) -> (Choice, f64) {
        let mut foes = Foes::new();
        self.find_foes(view, unit, &mut foes);
        let appraisal = Appraisal::new(self, view, unit, &foes);
        let (doctrine, here) = (&self.doctrine, appraisal.here());
        let mut still = appraisal.judge(&here, None, f64::MIN);
        let fires =
            offer.fire || occasion == Occasion::Chips || !self.staff.tempo[self.side].moving_costs_fire;
        let has_no_shot = |target| !view.has_shot(unit, target) && view.main_shot(unit).is_none();
        if fires && still.target.is_some_and(has_no_shot) {
            (still.worth, still.volley, still.hasty_volley) =
                (still.worth - still.volley * doctrine.rounds, 0.0, 0.0);
        }
        let worth = still.worth + doctrine.inertia + if fires { still.volley } else { 0.0 };
        let best = &mut Best {
            general: self,
            occasion,
            choice: Choice { order: Order::Hold, worth, volley: still.volley },
        };
        if offer.moves && appraisal.mine.card.pace > 0.0 {
            appraisal.moves(best);
        }
        if let Some(facing) = still.facing.filter(|_| offer.turn && !best.is_settled()) {
            appraisal.turn(Spot { facing: Some(facing), ..here }, facing, best);
        }
        if offer.charge && !best.is_settled() && !appraisal.own.is_leader {
            appraisal.charges(occasion, best);
        }
        if offer.act && !best.is_settled() {
            let busy = Choice {
                order: Order::Hold,
                worth: still.worth + appraisal.volley_on_the_move(&still),
                volley: still.volley,
            };
            if let Some(order) = self.advised_action(view, unit, false) {
                best.weigh(Choice { order, worth: busy.worth + doctrine.advice, ..busy });
            }
            appraisal.drills(&busy, best);
        }
        let goes_on = appraisal.course.wanted() > appraisal.mine.card.pace;
        (best.choice.clone(), if goes_on { appraisal.course.pull } else { 0.0 })
    }
}

impl Appraisal<'_> {
    /// What its fire is worth in the same round as a move or an action.
    pub(super) fn volley_on_the_move(&self, verdict: &Verdict) -> f64 {
        if self.general.staff.tempo[self.general.side].moving_costs_fire { 0.0 } else { verdict.hasty_volley }
    }

    fn turn(&self, turned: Spot, facing: Point, best: &mut Best<'_>) {
        if facing.dot(self.own.footprint.facing) > 0.95 {
            return;
        }
        // An enemy who is well off its front is worth facing before he can hurt it, unless he is far off and out of sight.
        let matters = |foe: &Foe<'_>| {
            foe.gap < foe.his.card.lunge() + foe.his.card.pace
                || !self.view.is_screened(turned.point, foe.footprint.centre)
        };
        let is_wary = facing.dot(self.own.footprint.facing) < FRONT && self.foes.first().is_none_or(matters);
        let habit = self.general.doctrine.inertia * if is_wary { 1.5 } else { -1.0 };
        let verdict = self.judge(&turned, None, best.floor() - habit);
        let worth = verdict.worth + self.volley_on_the_move(&verdict) + habit;
        if worth > best.floor() && self.view.has_room(self.unit, &Footprint { facing, ..self.own.footprint })
        {
            best.weigh(Choice { order: Order::Turn(facing), worth, volley: verdict.volley });
        }
    }
}
