//! What each effect does to the board.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use std::sync::Arc;

use smallvec::SmallVec;

use super::Referee;
use super::steps::Frame;
use crate::geometry::{Footprint, Going};
use crate::resolver::terrain::{Mark, Terrain};
use crate::resolver::{Event, Gait};
use crate::rules::{Ask, CounterId, Effect, Expr, PlaceId, SideId, UnitId, Who, WordId, WordSet};

impl Referee<'_, '_> {
    /// Whose side's counter the effect falls on, which, and the amount that it gives.
    pub(super) fn side_counter_of<'e>(&self, effect: &'e Effect) -> Option<(&'e Who, CounterId, &'e Expr)> {
        let (Effect::Change(who, counter, amount) | Effect::Set(who, counter, amount)) = effect else {
            return None;
        };
        self.board.setup.rules.counters[*counter].for_side.then_some((who, *counter, amount))
    }

    pub(super) fn apply(&mut self, effect: &Effect, frame: &Frame<'_>) {
        if let Some((who, counter, amount)) = self.side_counter_of(effect) {
            let Some(side) = self.read(frame, |reader| reader.side(who)) else { return };
            let (from, amount) =
                (self.board.side_counter(side, counter), self.read(frame, |it| it.number(amount)) as i32);
            let to = self.within_bounds(
                counter,
                if matches!(effect, Effect::Set(..)) { amount } else { from.saturating_add(amount) },
            );
            if to != from {
                *self.board.side_counter_mut(side, counter) = to;
                self.report(Event::SideCounterChanged { side, counter, to });
            }
            return;
        }
        #[expect(clippy::wildcard_enum_match_arm, reason = "`apply_to` names every effect")]
        match effect {
            Effect::BreakSide if self.board.broken[frame.scope.side] => {}
            Effect::BreakSide => {
                self.board.broken[frame.scope.side] = true;
                self.report(Event::SideBroken { side: frame.scope.side });
            }
            Effect::Cancel => self.is_cancelled = true,
            Effect::EndPhase => (self.is_cancelled, self.board.phase_ended[frame.scope.side]) = (true, true),
            // A unit may win a melee that it does not survive.
            Effect::Wins(who) => {
                let named =
                    self.read(frame, |reader| reader.who(who)).map(|unit| self.board.scene().host(unit));
                self.winner =
                    named.filter(|&unit| self.board.bout.is_some_and(|it| it.involves(unit))).or(self.winner);
            }
            Effect::Remove(place) => self.change_terrain(*place, false),
            Effect::Discover(place) => self.change_terrain(*place, true),
            Effect::MarkPlace(place, status) => self.change_marks(*place, *status, Some(frame.scope.side)),
            Effect::ClearPlace(place, status) => self.change_marks(*place, *status, None),
            Effect::RunAgainst(procedure, who, other) => {
                let [unit, enemy] = [who, other].map(|who| self.read(frame, |reader| reader.who(who)));
                // A firer that has been lost to fire that falls at once still fires.
                let declared = frame.declared.filter(|_| unit == frame.scope.unit);
                if let Some(unit) = unit.filter(|&it| declared.is_some() || self.board.unit(it).is_on_table())
                {
                    self.run_effect(*procedure, unit, enemy, declared);
                }
            }
            _ => {
                let find = |who: &Who| self.read(frame, |reader| reader.who(who));
                if let Some(unit) =
                    effect.target().and_then(find).filter(|&unit| self.board.unit(unit).is_on_table())
                {
                    self.apply_to(unit, effect, frame);
                }
            }
        }
    }

    fn apply_to(&mut self, unit: UnitId, effect: &Effect, frame: &Frame<'_>) {
        let (rules, state) = (&self.board.setup.rules, *self.board.unit(unit));
        let number = |amount| self.read(frame, |reader| reader.number(amount));
        let pace = |amount| self.read(frame, |reader| reader.roll(amount));
        let other = || self.read(frame, |reader| reader.opposite(Some(unit))).filter(|&other| other != unit);
        // An attached unit goes only where its host does.
        let may_go = state.host.is_none() && !state.is_beyond_edge;
        match effect {
            Effect::Mark(_, word) => self.set_words(unit, rules.marked(state.words, *word), *word),
            Effect::Clear(_, word) => self.set_words(unit, rules.cleared(state.words, *word), *word),
            Effect::Change(_, counter, amount) => self.set_counter(
                unit,
                *counter,
                self.board.counter(unit, *counter).saturating_add(number(amount) as i32),
            ),
            Effect::Set(_, counter, amount) => self.set_counter(unit, *counter, number(amount) as i32),
            Effect::Lose(_, amount) => {
                self.change_strength(unit, state.strength.saturating_sub(number(amount) as u32))
            }
            Effect::Gain(_, amount) => {
                let began = state.first_strength;
                let most = began.max(self.board.scene().about(unit, None).ask_count(Ask::RegainsUpTo));
                let to = state.strength.saturating_add(number(amount) as u32).min(most);
                self.change_strength(unit, to.max(state.strength));
            }
            Effect::Destroy(_) => self.destroy(unit),
            Effect::Capture(_) => {
                let is_enemy = |&it: &UnitId| self.board.unit(it).side != state.side;
                let captor = [frame.scope.unit, frame.scope.enemy].into_iter().flatten().find(is_enemy);
                if self.board.scene().may_be_captured(unit, captor) {
                    self.capture(unit, captor.into_iter().collect());
                }
            }
            Effect::Advance(_, amount) if may_go => {
                self.slide(unit, state.footprint.facing, pace(amount), Gait::Advance)
            }
            Effect::Retire(_, amount) if may_go => {
                let (way, pace) = (self.board.scene().line_of_retreat(unit, other()), pace(amount));
                self.board.bouts.retain(|bout| !bout.involves(unit));
                self.slide(unit, way, pace, Gait::Retire);
            }
            Effect::Flee(_) if may_go => self.flee(unit),
            Effect::TurnAbout(_) if may_go => {
                self.board.place(unit, Footprint { facing: -state.footprint.facing, ..state.footprint });
                self.report(Event::Moved { unit, gait: Gait::Turn, distance: 0.0 });
            }
            Effect::Spend(_) => self.board.units[unit].spent = true,
            Effect::Run(procedure, _) => self.run_effect(*procedure, unit, None, None),
            Effect::Shoot(_, target) => {
                if let Some(target) = self.read(frame, |reader| reader.who(target)) {
                    self.shoot(unit, target);
                }
            }
            Effect::Advance(..) | Effect::Retire(..) | Effect::Flee(_) | Effect::TurnAbout(_) => {}
            // `apply` has done these.
            Effect::Wins(_)
            | Effect::RunAgainst(..)
            | Effect::Cancel
            | Effect::EndPhase
            | Effect::BreakSide
            | Effect::Remove(_)
            | Effect::Discover(_)
            | Effect::MarkPlace(..)
            | Effect::ClearPlace(..) => {}
        }
    }

    fn set_words(&mut self, unit: UnitId, words: WordSet, word: WordId) {
        let before = std::mem::replace(&mut self.board.units[unit].words, words);
        if words != before {
            self.refit(unit);
            let is_added = words.without(before) != WordSet::EMPTY;
            self.report(if is_added { Event::Marked { unit, word } } else { Event::Cleared { unit, word } });
        }
    }

    fn within_bounds(&self, counter: CounterId, amount: i32) -> i32 {
        let declared = &self.board.setup.rules.counters[counter];
        amount.min(declared.most).max(declared.least)
    }

    fn set_counter(&mut self, unit: UnitId, counter: CounterId, to: i32) {
        let (from, to) = (self.board.counter(unit, counter), self.within_bounds(counter, to));
        if to != from {
            *self.board.counter_mut(unit, counter) = to;
            self.report(Event::CounterChanged { unit, counter, from, to });
        }
    }

    fn change_strength(&mut self, unit: UnitId, to: u32) {
        if to != self.board.unit(unit).strength {
            self.set_strength(unit, to);
            self.settle_strength(unit);
        }
    }

    fn change_terrain(&mut self, place: PlaceId, present: bool) {
        self.board.removed.retain(|&it| it != place);
        self.board.removed.extend((!present).then_some(place));
        if self.board.is_in_force(place) == present {
            return;
        }
        let mut in_force = self.board.terrain.in_force.clone();
        in_force[place] = present;
        self.board.terrain =
            Arc::new(Terrain::new(self.board.setup, in_force, Arc::clone(&self.board.terrain.marks)));
        self.report(Event::TerrainChanged { place, present });
        self.settle_on_new_ground();
    }

    /// `marker` is the side whose step gives the status, or none to take it away.
    fn change_marks(&mut self, place: PlaceId, word: WordId, marker: Option<SideId>) {
        let Some(place) = self.board.scene().place(place) else { return };
        let status = self.board.setup.rules.marked(WordSet::EMPTY, word);
        let mut marks = self.board.terrain.marks.to_vec();
        match (marks.iter().position(|it| (it.place, it.status) == (place, status)), marker) {
            (None, Some(side)) => marks.push(Mark { place, status, side }),
            (Some(slot), None) => _ = marks.remove(slot),
            (None, None) | (Some(_), Some(_)) => return,
        }
        self.board.set_marks(marks);
        self.report(Event::PlaceMarked { place, word, is_marked: marker.is_some() });
        self.settle_on_new_ground();
    }

    /// Troops on ground that has closed to them step off it.
    fn settle_on_new_ground(&mut self) {
        let standing: SmallVec<[UnitId; 16]> = self.board.on_table.iter().flatten().copied().collect();
        for unit in standing {
            let state = *self.board.unit(unit);
            if state.is_on_table() && state.host.is_none() && !state.is_beyond_edge {
                self.board.place(unit, state.footprint);
                if self.board.scene().router(unit).going_at(state.footprint.centre) == Going::Closed {
                    self.put_aside(unit);
                }
            }
        }
    }
}
