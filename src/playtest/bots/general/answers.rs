//! Reactions, and the other choices that come in the middle of a fight.

use super::General;
use super::abilities::{Assault, Footing, Odds};
use super::survey::KnownUnit;
use super::tasks::Task;
use crate::geometry::Point;
use crate::resolver::{Bout, Scene, UnitState};
use crate::rules::{ActionId, Advice, Deed, Effect, Prompt, Reader, Step, StepKind, UnitId, Who, World};

/// What a change of formation must add to its chance, to be worth more than a volley.
const WORTH_A_VOLLEY: f64 = 0.08;
/// With this chance in the melee, it stands rather than take advice to give ground.
const FAIR_CHANCE: f64 = 0.42;

impl General<'_> {
    pub(super) fn choose_reaction(
        &mut self,
        view: &Scene<'_>,
        unit: UnitId,
        enemy: UnitId,
        choices: &[ActionId],
    ) -> Option<ActionId> {
        let prompt = view.rules().actions[*choices.first()?].prompt?;
        let advised =
            || choices.iter().copied().find(|&action| Self::is_advised(view, unit, action, Some(enemy)));
        match prompt {
            Prompt::Charge => self.answer_to_charge(view, unit, enemy, choices, 0.0),
            Prompt::Fire => advised().or_else(|| self.answer_to_fire(view, unit, enemy, choices)),
            Prompt::Melee => advised(),
            Prompt::Victory => {
                self.refresh(view, unit);
                self.better_formation(view, unit, choices).or_else(advised)
            }
        }
    }

    /// One that saves it more than it gives up of its own fire, and does not lay it open to a charge.
    fn answer_to_fire(
        &mut self,
        view: &Scene<'_>,
        unit: UnitId,
        enemy: UnitId,
        choices: &[ActionId],
    ) -> Option<ActionId> {
        self.refresh(view, unit);
        let (mine, state) = (&self.units[unit], view.unit(unit));
        let [own, enemies] = [self.side, self.side.other()].map(|side| self.worth_on_table(view, side));
        // Where it is outnumbered, others will fire on it too. A side that is ahead has more to lose than to gain.
        let dread = (enemies / own.max(0.1)).clamp(1.0, 2.0) * if self.is_ahead { 1.6 } else { 1.2 };
        let footing = Footing::on(state.ground, view.stage());
        let merit = |mine: &KnownUnit| {
            let foe = self.foe(view, &state.footprint, mine, enemy);
            let (dealt, taken) = foe.exchange(mine, footing);
            let threat = if foe.gap < foe.his.card.lunge() {
                0.5 * self.threat(mine, &foe, footing, false)
            } else {
                0.0
            };
            (f64::from(u8::from(foe.gap <= foe.fire_out.range)) * dealt - dread * taken - threat, taken)
        };
        let drills = self.staff.abilities.drills.iter().filter(|drill| choices.contains(&drill.action));
        let merits = drills.map(|it| {
            (merit(&self.supposed(unit, it.surely_done(view.rules(), mine.stance.words))), it.action)
        });
        let (as_it_is, taken_now) = merit(mine);
        let better = merits.filter(|&((merit, taken), _)| merit > as_it_is && taken < 0.9 * taken_now);
        better.max_by(|a, b| a.0.0.total_cmp(&b.0.0)).map(|(_, action)| action)
    }

    /// Whether the unit has been charged, and has a better answer than its fire.
    pub(super) fn would_answer(&self, view: &Scene<'_>, unit: UnitId) -> bool {
        view.bouts().iter().find(|bout| bout.defender == unit && !bout.goes_on).is_some_and(|bout| {
            let choices = view.reactions(unit, bout.attacker, Prompt::Charge);
            view.main_shot(unit).is_none()
                || self.answer_to_charge(view, unit, bout.attacker, &choices, WORTH_A_VOLLEY).is_some()
        })
    }

    /// The formation that adds the most to its chance, and at least `least_gain`; or else what the rules advise.
    fn answer_to_charge(
        &self,
        view: &Scene<'_>,
        unit: UnitId,
        enemy: UnitId,
        choices: &[ActionId],
        least_gain: f64,
    ) -> Option<ActionId> {
        let (state, rules, drills) = (view.unit(unit), view.rules(), &self.staff.abilities.drills);
        let is_drill = |action: ActionId| drills.iter().any(|drill| drill.action == action);
        let advised_of = |gives_ground: bool| {
            let is_such =
                |it: ActionId| !is_drill(it) && leaves_its_ground(&rules.actions[it].steps) == gives_ground;
            choices.iter().copied().find(|&it| is_such(it) && Self::is_advised(view, unit, it, Some(enemy)))
        };
        let advised = || choices.iter().copied().find(|&it| Self::is_advised(view, unit, it, Some(enemy)));
        let Some(fight) = view.manner_of_fight().filter(|_| view.is_fighting(unit)) else { return advised() };
        let (abilities, footing) = (&self.staff.abilities, Footing::on(state.ground, view.stage()));
        let beaten = |words, bout: &Bout| {
            if !view.stage().judging.tries_melee {
                return Odds::of(&view.supposing(unit, &UnitState { words, ..*state }).melee(bout, fight))
                    .chance([1.0; 2]);
            }
            let mine = abilities.stance(view, unit).with_words(words.without(view.stage().chips));
            let pair = [abilities.stance(view, bout.attacker), mine].map(|it| abilities.card(&it));
            let chance = |it: &Assault| it.unanswered(pair.map(|card| card.share));
            abilities.assault(pair.each_ref(), footing, view.is_flanking(bout), chance).unwrap_or(0.0)
        };
        let chance_with = |words| {
            let charges = view.bouts().iter().filter(|bout| bout.defender == unit);
            charges.map(|bout| 1.0 - beaten(words, bout)).product::<f64>()
        };
        let as_it_is = chance_with(state.words);
        // The rules' own hint has the last word: a formation that is meant for one enemy is not taken against another.
        let is_apt = |it: ActionId| {
            matches!(rules.actions[it].advice, Advice::None) || Self::is_advised(view, unit, it, Some(enemy))
        };
        let changes =
            drills.iter().filter(|it| choices.contains(&it.action) && is_apt(it.action)).map(|drill| {
                let reader = Reader::new(view, view.scope_of(unit, drill.action, Some(enemy)));
                let works = drill.test.map_or(1.0, |test| reader.chance(test).probability());
                (works * (chance_with(drill.done(rules, state.words)) - as_it_is), drill.action)
            });
        let best = changes.filter(|(gain, _)| *gain > least_gain + 0.01).max_by(|a, b| a.0.total_cmp(&b.0));
        let must_stand = self.clock.moves_left <= 2.0
            && matches!(self.units[unit].task, Task::Hold(place, _) if view.is_in_place(unit, place));
        let stands = must_stand || as_it_is + best.map_or(0.0, |(gain, _)| gain) >= FAIR_CHANCE;
        // What a mark does may lie outside the melee itself, and then the rules know best.
        let unseen = || {
            let mut offered =
                drills.iter().filter(|it| choices.contains(&it.action) && !abilities.sees_in_melee(it));
            let does_no_harm = |words| chance_with(words) >= as_it_is - 0.02;
            offered.find(|it| {
                Self::is_advised(view, unit, it.action, Some(enemy))
                    && does_no_harm(it.done(rules, state.words))
            })
        };
        let retreat = (!stands).then(|| advised_of(true)).flatten();
        retreat
            .or(best.map(|(_, action)| action))
            .or_else(|| advised_of(false))
            .or_else(|| Some(unseen()?.action))
    }

    /// The choice, if any, that leaves it better able to meet the nearest enemy.
    fn better_formation(&self, view: &Scene<'_>, unit: UnitId, choices: &[ActionId]) -> Option<ActionId> {
        let (mine, own) = (&self.units[unit], &view.unit(unit).footprint);
        let enemy = self.next_enemy(view, unit)?;
        let footing = Footing::on(view.unit(unit).ground, view.stage());
        let merit = |mine: &KnownUnit| self.merit(mine, &self.foe(view, own, mine, enemy), footing, 0.3);
        let drills = self.staff.abilities.drills.iter().filter(|drill| choices.contains(&drill.action));
        let merits = drills.map(|drill| {
            let changed = self.supposed(unit, drill.done(view.rules(), mine.stance.words));
            (merit(&changed), drill.action)
        });
        merits
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|(best, _)| *best > merit(mine) + 0.02)
            .map(|(_, action)| action)
    }

    /// It joins a friend's melee unless that would only give the charger a second victory.
    pub(super) fn is_worth_joining(&mut self, view: &Scene<'_>, unit: UnitId, enemy: UnitId) -> bool {
        [unit, enemy].into_iter().for_each(|it| self.refresh(view, it));
        let (mine, his) = (&self.units[unit].card, &self.units[enemy].card);
        let footing = Footing::on(view.unit(unit).ground, view.stage());
        let beaten = self
            .staff
            .abilities
            .assault([his, mine], footing, false, |it| it.chance([0.9 * his.share, mine.share]));
        !self.lies_low(view, unit) && beaten.is_none_or(|chance| chance < 0.6)
    }

    pub(super) fn next_front(&self, view: &Scene<'_>, unit: UnitId) -> Option<Point> {
        let own = &view.unit(unit).footprint;
        let facing = (view.unit(self.next_enemy(view, unit)?).footprint.centre - own.centre).unit();
        facing.filter(|facing| facing.dot(own.facing) < 0.9)
    }

    /// The nearest that is still able to do harm.
    fn next_enemy(&self, view: &Scene<'_>, unit: UnitId) -> Option<UnitId> {
        let own = view.unit(unit);
        let able = view
            .enemies(unit)
            .filter(|&(id, _)| [Deed::Fire, Deed::Charge].iter().any(|&deed| view.may(id, deed).is_ok()));
        able.min_by(|a, b| own.least_distance(a.1).total_cmp(&own.least_distance(b.1))).map(|(id, _)| id)
    }
}

fn leaves_its_ground(steps: &[Step]) -> bool {
    let mut leaves = false;
    Step::walk(steps, &mut |step| {
        leaves |= matches!(
            step,
            StepKind::Do(Effect::Retire(Who::Unit, _) | Effect::Flee(Who::Unit) | Effect::Run(_, Who::Unit))
        );
    });
    leaves
}
