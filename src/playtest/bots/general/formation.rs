//! Changes of formation, and the actions that the rules advise.

use std::cell::LazyCell;

use super::General;
use super::abilities::Footing;
use super::appraisal::Appraisal;
use super::foes::Foe;
use super::orders::{Best, Choice};
use super::survey::KnownUnit;
use super::tasks::Task;
use crate::resolver::{Order, Scene, UnitState};
use crate::rules::{ActionId, Advice, Reader, UnitId, WordSet, World};

/// With more moves than this before it fights, a unit thinks only of marching.
const DISTANT: f64 = 2.3;
/// What a change of formation must gain: always, and besides that in the move after the last one.
const BOTHER: f64 = 0.02;
const DITHERING: f64 = 0.4;
/// A unit with less than this share of its strength left is too small to have a formation.
const REMNANT: f64 = 0.25;
/// No change is looked for while another order gains more than this, and its move besides.
const MOST_GAINED: f64 = 0.35;

/// What it is worth to be able to charge the enemy whom it must beat, where that has a fair chance.
const STORMING: f64 = 0.5;
const FAIR_CHANCE: f64 = 0.25;
/// In moves: it makes ready to charge him from so near, and does not give that up from so near.
const MAKES_READY: f64 = 1.3;
const KEEPS_READY: f64 = 4.0;

/// What a unit expects of its next moves.
struct Prospect<'a> {
    foe: Option<&'a Foe<'a>>,
    /// From 0 to 1: how soon it will fight him, and how likely he is to charge it.
    imminence: f64,
    is_charged: f64,
    /// How far it will go in its next formation.
    march: f64,
}

impl Appraisal<'_> {
    /// `busy` is what it is worth to spend the move where it stands.
    pub(super) fn drills(&self, busy: &Choice, best: &mut Best<'_>) {
        let (general, card, footing) = (self.general, &self.mine.card, self.here().footing);
        let is_settled = self.foes.is_empty() && self.course.wanted() <= card.pace;
        // With several moves to a turn, it thinks again only if it has stopped or a charge may come.
        let is_threatened = || self.foes.iter().any(|foe| foe.gap < foe.his.card.lunge());
        let has_thought = self.own.moved && !is_threatened();
        if card.drills == 0
            || is_settled
            || (card.health < REMNANT && card.pace > 0.0 && card.fire_share > 0.0)
            || has_thought
            || best.floor() - busy.worth > MOST_GAINED + self.course.pull
        {
            return;
        }
        let Prospect { foe, imminence, is_charged, march } = self.prospect();
        // Only an enemy that it cannot get away from is worth giving up its own pace and charge for.
        let is_outpaced =
            foe.is_some_and(|foe| foe.his.card.pace > 1.2 * card.march_pace && foe.his.card.reach.is_some());
        let is_dug_in = card.reach.is_none() && card.pace < card.march_pace / 2.0;
        let is_charged = if is_dug_in && !is_outpaced { 0.0 } else { is_charged };
        let merit_now =
            LazyCell::new(|| foe.map_or(0.0, |foe| general.merit(self.mine, foe, footing, is_charged)));
        let moves_at = |pace: f64| (march / pace.max(1.0)).min(1.5 + march / card.march_pace.max(1.0));
        let as_it_is = if card.pace > 0.0 { march / card.pace } else { moves_at(0.0) };
        let bother =
            BOTHER + DITHERING / (self.mine.last_drilled - general.clock.moves_left).max(1.0).powi(2);
        let drills = general
            .staff
            .abilities
            .drills
            .iter()
            .enumerate()
            .filter(|(index, _)| card.drills & 1 << index != 0);
        for (_, drill) in drills {
            let rules = self.view.rules();
            let changed = general.supposed(self.unit, drill.done(rules, self.mine.stance.words));
            let digs_in =
                changed.card.reach.is_none() && card.reach.is_some() && changed.card.pace < card.pace;
            let storming = self.gain_in_storming(&changed);
            if (storming <= 0.0 && imminence == 0.0 && changed.card.pace <= card.pace)
                || (digs_in && !is_outpaced)
            {
                continue;
            }
            let gain = foe.map_or(0.0, |foe| {
                let foe = general.foe(self.view, &self.own.footprint, &changed, foe.id);
                general.merit(&changed, &foe, footing, is_charged) - *merit_now
            });
            // Having marched in a worse formation, it will need a move to leave it.
            let redeploying = if (gain < -0.01 || foe.is_none()) && card.pace > 0.0 { 0.8 } else { 0.0 };
            let saved = as_it_is - moves_at(changed.card.pace) - redeploying;
            let worth = busy.worth
                + general.doctrine.readiness * imminence * gain
                + self.course.pull * saved
                + storming * (STORMING + self.course.pull)
                - bother;
            if worth <= best.floor() || self.view.may_take(self.unit, drill.action, None).is_err() {
                continue;
            }
            let formed = UnitState { words: drill.done(rules, self.own.words), ..*self.own };
            if let Some(footprint) = self.view.supposing(self.unit, &formed).room_to_form(self.unit) {
                let worth = worth + self.obstruction(&self.own.footprint) - self.obstruction(&footprint);
                best.weigh(Choice {
                    order: Order::Act { action: drill.action, partner: None },
                    worth,
                    volley: busy.volley,
                });
            }
        }
    }

    /// 1 if the change would let it charge an enemy in a building whom it must beat, and -1 if it would bar that.
    fn gain_in_storming(&self, changed: &KnownUnit) -> f64 {
        let must_beat = |foe: &&Foe<'_>| match self.mine.task {
            Task::Hold(place, _) => self.view.is_in_place(foe.id, place),
            _ => self.course.quarry == Some(foe.id),
        };
        let mut garrisons =
            self.foes.iter().filter(|foe| foe.footing == Footing::Structure && foe.his.card.fights);
        let Some(foe) = garrisons.find(must_beat) else { return 0.0 };
        let [now, then] = [self.mine, changed].map(|mine| {
            let chance =
                self.general.staff.abilities.assault_chance([&mine.card, &foe.his.card], foe.footing, false);
            chance.filter(|_| mine.card.reach.is_some())
        });
        match (now, then, foe.gap / self.mine.card.march_pace.max(1.0)) {
            (None, Some(chance), ..MAKES_READY) if chance >= FAIR_CHANCE * (1.0 - self.course.urgency) => 1.0,
            (Some(_), None, ..KEEPS_READY) => -1.0,
            _ => 0.0,
        }
    }

    fn prospect(&self) -> Prospect<'_> {
        let (card, wanted) = (&self.mine.card, self.course.wanted());
        let fighters = self.foes.iter().filter(|foe| foe.his.card.fights).take(3);
        let next = fighters.map(|foe| (self.moves_to_contact(foe), foe)).min_by(|a, b| a.0.total_cmp(&b.0));
        let (to_contact, foe) = (next.map_or(50.0, |(moves, _)| moves), next.map(|(_, foe)| foe));
        let closes = foe
            .and_then(|foe| Some(foe.access * foe.his.card.reach?.covers(foe.gap - 0.8 * foe.his.card.pace)));
        Prospect {
            foe,
            imminence: ((DISTANT - to_contact) / 1.2)
                .clamp(if wanted < card.stride() { 0.5 } else { 0.0 }, 1.0),
            is_charged: 0.08 + 0.7 * closes.unwrap_or(0.0),
            // It marches freely until it is about to fight, and goes on a little in its fighting formation.
            march: wanted.min((to_contact - 0.5).max(1.0) * card.stride()),
        }
    }

    fn moves_to_contact(&self, foe: &Foe<'_>) -> f64 {
        let (mine, his) = (&self.mine.card, &foe.his.card);
        let (here, there) = (self.own.footprint.centre, foe.footprint.centre);
        let is_in_sight =
            mine.longest_range > 0.0 && !self.view.is_screened(here, there) && !self.is_masked(here, there);
        let range = if is_in_sight {
            foe.fire_in.range.min(mine.longest_range).max(0.8 * mine.longest_range)
        } else {
            0.0
        };
        let strike = range.max(foe.access * mine.lunge().max(his.lunge()));
        (foe.gap - strike).max(0.0) / (mine.stride() + 0.3 * foe.access * his.pace)
            + foe.gap / (50.0 * mine.stride())
    }
}

impl General<'_> {
    /// The unit, if it had these words.
    pub(super) fn supposed(&self, unit: UnitId, words: WordSet) -> KnownUnit {
        let known_unit = &self.units[unit];
        let stance = known_unit.stance.with_words(words);
        KnownUnit { stance, card: self.staff.abilities.card(&stance), track: None, ..*known_unit }
    }

    pub(super) fn is_advised(
        view: &Scene<'_>,
        unit: UnitId,
        action: ActionId,
        other: Option<UnitId>,
    ) -> bool {
        match &view.rules().actions[action].advice {
            Advice::None => false,
            Advice::Always => true,
            Advice::If(hint) => Reader::new(view, view.scope_of(unit, action, other)).truth(hint),
        }
    }

    /// The first action that the rules both offer and advise: of the free ones, or of the others.
    pub(super) fn advised_action(&self, view: &Scene<'_>, unit: UnitId, free: bool) -> Option<Order> {
        let mut actions =
            self.staff.advised.iter().filter(|&&action| view.rules().actions[action].free == free);
        actions.find_map(|&action| {
            let partner = view
                .partners(unit, action)
                .into_iter()
                .find(|&partner| Self::is_advised(view, unit, action, partner))?;
            Some(Order::Act { action, partner })
        })
    }
}
