//! A phase in which the units of both sides act one at a time, as lots are drawn.

use smallvec::SmallVec;

use super::Referee;
use crate::resolver::Event;
use crate::rules::{Draw, PhaseId, SideId, UnitId};

type Units = SmallVec<[UnitId; 16]>;

impl Referee<'_, '_> {
    /// A unit that is lost, or has used its order in answering a charge, has its lot taken out.
    pub(super) fn draw_for_orders(&mut self, id: PhaseId, draw: Draw) {
        let phase = &self.board.setup.rules.phases[id];
        let mut waiting = SideId::BOTH.map(|side| self.arranged(side, id));
        loop {
            waiting.iter_mut().for_each(|units| units.retain(|unit| self.may_be_ordered(*unit)));
            let party = self.next_party(&waiting, draw);
            let Some(&first) = party.first() else { return };
            waiting.iter_mut().for_each(|units| units.retain(|unit| !party.contains(unit)));
            let side = self.board.unit(first).side;
            for unit in party {
                if !self.may_be_ordered(unit) || self.board.unit(unit).side != side {
                    continue;
                }
                self.take_order(unit, phase, &mut Vec::new());
                let state = self.board.unit(unit);
                if !state.spent && state.is_on_table() && state.host.is_none() {
                    self.report(Event::Idled { unit });
                }
                if self.board.bouts.iter().any(|bout| bout.attacker == unit && !bout.goes_on) {
                    if phase.react {
                        self.answer_charges();
                    }
                    phase.fight.into_iter().for_each(|fight| self.fight_charges(fight));
                }
            }
        }
    }

    /// The units that act on the next lot, in order. Those attached to a unit act with it.
    fn next_party(&mut self, waiting: &[Units; 2], draw: Draw) -> Units {
        let lot_of = |referee: &Self, unit: UnitId| {
            let scene = referee.board.scene();
            let leader = || scene.stage().roles[unit].commanders.iter().copied().find(|&it| scene.shows(it));
            match draw {
                Draw::Unit | Draw::Side => Some(scene.host(unit)),
                Draw::Leader if scene.unit(unit).is_leader => Some(unit),
                Draw::Leader => leader(),
            }
        };
        let all =
            SideId::BOTH.into_iter().flat_map(|side| waiting[side].iter().map(move |&unit| (side, unit)));
        let mut lots: Vec<_> = all.map(|(side, unit)| (side, lot_of(self, unit))).collect();
        lots.sort_unstable();
        lots.dedup();
        if lots.is_empty() {
            return Units::new();
        }
        let (side, mut lot) = lots[self.dice().draw(lots.len() as u32) as usize];
        if draw == Draw::Side {
            let picked = self.players[side].pick(&self.board.view(side), &waiting[side]);
            lot = lot_of(self, *waiting[side].get(picked).unwrap_or(&waiting[side][0]));
        }
        waiting[side].iter().copied().filter(|&unit| lot_of(self, unit) == lot).collect()
    }
}
