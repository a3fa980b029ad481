//! One phase: chips, orders, answers and melees.

use smallvec::{SmallVec, smallvec};

use super::Referee;
use super::fire::Salvo;
use crate::resolver::{Aim, Event, Offer, Order, Refusal};
use crate::rules::{ActionId, Cue, Deed, Lasts, Lay, Phase, PhaseId, Prompt, SideId, UnitId, WordId};

impl Referee<'_, '_> {
    pub(in crate::resolver) fn play_phase(&mut self, id: PhaseId) {
        let phase = &self.board.setup.rules.phases[id];
        let sides = self.sides_in(Cue::Phase(id));
        self.report(Event::PhaseBegan { phase: id });
        self.board.phase_ended = [false; 2];
        self.ready_for_orders();
        if phase.moves || phase.charge || phase.arrive {
            self.release_held_groups();
            for unit in self.board.units.ids() {
                if sides.contains(&self.board.unit(unit).side) {
                    self.board.forget_trail(unit);
                }
            }
        }
        self.raise_for_each_unit(Cue::Phase(id));
        if let Some(lay) = &phase.lay {
            sides.iter().for_each(|&side| self.lay_chips(side, lay));
        }
        if phase.reveal {
            self.turn_chips();
        }
        let mut salvoes = Vec::new();
        if let Some(draw) = phase.drawn {
            self.draw_for_orders(id, draw);
        }
        for &side in &sides {
            if phase.drawn.is_none() {
                self.take_orders(side, id, &mut salvoes);
            }
            if phase.arrive && !self.board.broken[side] {
                self.bring_on(side, phase);
            }
        }
        if !salvoes.is_empty() {
            self.fire(&salvoes);
        }
        if phase.react && phase.drawn.is_none() {
            self.answer_charges();
        }
        if let Some(fight) = phase.fight {
            self.fight_all(fight);
        }
        self.board.phase_ended = [false; 2];
        self.search_secret_places();
        self.lapse(Lasts::Phase);
        self.board.update_control();
    }

    pub(in crate::resolver) fn ready_for_orders(&mut self) {
        for &unit in self.board.on_table.iter().flatten() {
            self.board.units[unit].spent = false;
        }
    }

    pub(in crate::resolver) fn lapse(&mut self, lasts: Lasts) {
        let statuses = self.board.stage.lapsing(lasts);
        SideId::BOTH.into_iter().for_each(|side| self.board.lapse(side, statuses));
    }

    fn lay_chips(&mut self, side: SideId, lay: &Lay) {
        let Some(&first) = lay.chips.first() else { return };
        let count = self.times(&lay.count, side) as usize;
        for unit in self.board.units.ids() {
            let view = self.board.view(side);
            let is_manned = view.unit(unit).side == side && view.unit(unit).strength > 0;
            if !is_manned || !(view.shows(unit) || view.entry(unit).is_some()) {
                continue;
            }
            let mut chips: SmallVec<[WordId; 4]> = smallvec![first; count];
            if !self.board.broken[side] {
                self.players[side].lay(&view, unit, &lay.chips, &mut chips);
            }
            let laid =
                chips.into_iter().rev().map(|chip| if lay.chips.contains(&chip) { chip } else { first });
            self.board.chips[unit] = laid.collect();
        }
    }

    fn turn_chips(&mut self) {
        let (rules, sides) = (&self.board.setup.rules, self.active_sides());
        for unit in self.board.units.ids() {
            let state = &mut self.board.units[unit];
            if !state.presence.is_standing() || !sides.contains(&state.side) {
                continue;
            }
            state.words = state.words.without(self.board.stage.chips);
            if let Some(chip) = self.board.chips[unit].pop() {
                state.words = rules.marked(state.words, chip);
                self.report(Event::ChipTurned { unit, chip });
            }
        }
    }

    /// Fire that is to fall all at once is left in `salvoes`.
    fn take_orders(&mut self, side: SideId, id: PhaseId, salvoes: &mut Vec<Salvo>) {
        let phase = &self.board.setup.rules.phases[id];
        if !(phase.moves || phase.charge || phase.act || phase.fire) {
            return;
        }
        for unit in self.arranged(side, id) {
            if self.may_be_ordered(unit) && self.board.unit(unit).side == side {
                self.take_order(unit, phase, salvoes);
            }
        }
    }

    /// The side's units that the phase is for, in the order that their player wants.
    pub(super) fn arranged(&mut self, side: SideId, id: PhaseId) -> SmallVec<[UnitId; 16]> {
        let (view, phase) = (self.board.view(side), &self.board.setup.rules.phases[id]);
        let eligible: SmallVec<[UnitId; 16]> =
            view.units_of(side).map(|(unit, _)| unit).filter(|&unit| view.passes_gate(unit, phase)).collect();
        let mut units = eligible.clone();
        self.players[side].arrange(&view, id, &mut units);
        units.retain(|unit| eligible.binary_search(unit).is_ok());
        units
    }

    pub(super) fn may_be_ordered(&self, unit: UnitId) -> bool {
        let state = self.board.unit(unit);
        state.is_on_table()
            && !state.spent
            && !self.board.broken[state.side]
            && !self.board.phase_ended[state.side]
    }

    pub(super) fn take_order(&mut self, unit: UnitId, phase: &Phase, salvoes: &mut Vec<Salvo>) {
        let side = self.board.unit(unit).side;
        let view = self.board.view(side);
        let offer = view.offer(unit, phase);
        if !(offer.turn || offer.charge || offer.fire || offer.act) {
            return;
        }
        let is_carried_out = match self.players[side].order(&view, unit, offer) {
            Order::Move { to, facing } if offer.moves => {
                if self.goes_ahead(unit, Deed::Move, None) {
                    self.march(unit, to, facing, 0.0);
                }
                true
            }
            Order::Turn(facing) if offer.turn => {
                !self.goes_ahead(unit, Deed::Move, None) || self.turn_to(unit, facing)
            }
            Order::Charge(target) if offer.charge => self.charge(unit, target).is_ok(),
            Order::Act { action, partner } if offer.act => self.act(unit, action, partner).is_ok(),
            Order::Fire if offer.fire => {
                let salvo = view.main_shot(unit).and_then(|given| {
                    let Aim { target, split } = self.players[side].aim(&view, unit, given);
                    let other = target.filter(|&target| target != given.target);
                    let main = other.map_or(Ok(given), |target| view.aimed_shot(unit, target)).ok()?;
                    view.salvo(unit, main, &split).ok()
                });
                let is_aimed = salvo.is_some();
                let salvo = salvo.filter(|salvo| self.goes_ahead(unit, Deed::Fire, Some(salvo.target())));
                if phase.at_once {
                    salvoes.extend(salvo);
                } else {
                    self.fire(salvo.as_slice());
                }
                is_aimed
            }
            _ => false,
        };
        self.board.units[unit].spent |= is_carried_out;
        if offer.act && self.board.stage.has_free_actions && !self.board.phase_ended[side] {
            self.take_free_action(unit);
        }
        self.lapse(Lasts::Action);
    }

    fn take_free_action(&mut self, unit: UnitId) {
        let side = self.board.unit(unit).side;
        let offer = Offer { act: true, free: true, ..Offer::default() };
        if self.board.unit(unit).is_on_table()
            && let Order::Act { action, partner } =
                self.players[side].order(&self.board.view(side), unit, offer)
            && self.board.setup.rules.actions.get(action.0 as usize).is_some_and(|action| action.free)
        {
            // A refused order counts as holding.
            let _ = self.act(unit, action, partner);
        }
    }

    pub(in crate::resolver) fn act(
        &mut self,
        unit: UnitId,
        action: ActionId,
        partner: Option<UnitId>,
    ) -> Result<(), Refusal> {
        let view = self.board.view(self.board.unit(unit).side);
        view.may(unit, Deed::Act)?;
        view.may_take(unit, action, partner)?;
        if self.board.setup.rules.actions[action].free || self.goes_ahead(unit, Deed::Act, None) {
            self.perform(unit, action, partner);
        }
        Ok(())
    }

    /// Asks the unit's player for a reaction, and tells whether he took one.
    pub(in crate::resolver) fn invite(&mut self, unit: UnitId, enemy: UnitId, prompt: Prompt) -> bool {
        let side = self.board.unit(unit).side;
        if self.board.broken[side] || !self.board.unit(unit).is_on_table() {
            return false;
        }
        let view = self.board.view(side);
        let choices = view.reactions(unit, enemy, prompt);
        let answer =
            (!choices.is_empty()).then(|| self.players[side].react(&view, unit, enemy, &choices)).flatten();
        let taken = answer.filter(|reaction| choices.contains(reaction));
        if let Some(reaction) = taken {
            self.perform(unit, reaction, Some(enemy));
        }
        taken.is_some()
    }
}
