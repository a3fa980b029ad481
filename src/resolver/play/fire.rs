//! Fire.

use smallvec::SmallVec;

use super::Referee;
use super::triggers::{Declared, Happening};
use crate::resolver::dice::{Handful, Shown};
use crate::resolver::scene::Volley;
use crate::resolver::{Event, Refusal, Scene, Shot};
use crate::rules::{self, Prompt, UnitId};

/// One unit's declared fire.
#[derive(Debug, Clone)]
pub(in crate::resolver) struct Salvo {
    unit: UnitId,
    main: Shot,
    /// Other targets, and the dice split off for each.
    split: Vec<(Shot, u32)>,
}

impl Salvo {
    pub(super) fn target(&self) -> UnitId {
        self.main.target
    }
}

impl Scene<'_> {
    pub(in crate::resolver) fn salvo(
        &self,
        unit: UnitId,
        main: Shot,
        split: &[(UnitId, u32)],
    ) -> Result<Salvo, Refusal> {
        let mut salvo = Salvo { unit, main, split: Vec::new() };
        for &(target, dice) in split.iter().filter(|&&(target, dice)| target != main.target && dice > 0) {
            salvo.split.push((self.split_shot(unit, target)?, dice));
        }
        Ok(salvo)
    }
}

impl Referee<'_, '_> {
    /// The targets react, all the dice are counted, and only then does any of it take effect.
    pub(in crate::resolver) fn fire(&mut self, salvoes: &[Salvo]) {
        let mut answered = SmallVec::<[UnitId; 8]>::new();
        for salvo in salvoes {
            self.reveal(salvo.unit);
            for target in
                std::iter::once(salvo.main.target).chain(salvo.split.iter().map(|(shot, _)| shot.target))
            {
                if !answered.contains(&target) && self.invite(target, salvo.unit, Prompt::Fire) {
                    answered.push(target);
                }
            }
        }
        if self.board.stage.fires_by_steps {
            return self.fire_by_steps(salvoes);
        }
        let counted: SmallVec<[_; 8]> = salvoes.iter().map(|salvo| self.count_dice(salvo)).collect();
        for (salvo, volleys) in salvoes.iter().zip(counted) {
            for (target, volley) in volleys {
                self.roll_volley(salvo.unit, target, volley);
            }
            self.raise_about(rules::Event::Fire, salvo.unit, Some(salvo.main.target));
        }
    }

    /// Fire that a step calls for. It is no order, so no `before` rule is run and any target in reach will do.
    pub(super) fn shoot(&mut self, unit: UnitId, target: UnitId) {
        self.apart_from_chain(|referee| {
            let side = referee.board.unit(unit).side;
            let view = referee.board.view(side);
            let shot = view.may(unit, rules::Deed::Fire).and_then(|()| view.shot(unit, view.host(target)));
            if let Some(main) = shot.ok().filter(|_| !referee.board.broken[side]) {
                referee.fire(&[Salvo { unit, main, split: Vec::new() }]);
            }
        });
    }

    /// Each firer's steps read it as it stood before any of this fire.
    fn fire_by_steps(&mut self, salvoes: &[Salvo]) {
        let declare = |salvo: &Salvo| Declared {
            state: *self.board.unit(salvo.unit),
            counters: self.board.counters(salvo.unit).to_vec(),
        };
        let mut later = salvoes.iter().skip(1).map(declare).collect::<Vec<_>>().into_iter();
        for (index, salvo) in salvoes.iter().enumerate() {
            let (unit, target, now) = (salvo.unit, salvo.target(), self.board.unit(salvo.unit));
            let declared = (index > 0).then(|| later.next()).flatten().filter(|it| {
                (it.state.presence, it.state.strength, it.state.words)
                    != (now.presence, now.strength, now.words)
                    || it.counters != self.board.counters(unit)
            });
            if self.board.unit(target).is_on_table() {
                self.report(Event::Shot { unit, target });
                let shot = self.happening(rules::Event::Shot, unit, Some(target));
                self.raise_happening(Happening { declared: declared.map(Box::new), ..shot });
            }
            self.raise_about(rules::Event::Fire, unit, Some(target));
        }
    }

    /// The main target always keeps at least one die.
    fn count_dice(&self, salvo: &Salvo) -> SmallVec<[(UnitId, Volley); 1]> {
        let scene = self.board.scene();
        let mut volleys = SmallVec::from([(salvo.main.target, scene.volley(salvo.unit, &salvo.main))]);
        for (shot, wanted) in &salvo.split {
            let dice = (*wanted).min(volleys[0].1.dice.saturating_sub(1));
            volleys[0].1.dice -= dice;
            volleys.push((shot.target, Volley { dice, ..scene.volley(salvo.unit, shot) }));
        }
        volleys
    }

    fn roll_volley(&mut self, unit: UnitId, target: UnitId, Volley { dice, chance, most_hits }: Volley) {
        if dice == 0 {
            return;
        }
        let faces = self.board.stage.volley_faces;
        let Shown { sum, ones, counts } = if faces.is_empty() {
            let pool = self.dice().pool(dice, chance);
            Shown { sum: pool.hits, ones: pool.ones, counts: SmallVec::new() }
        } else {
            self.dice().handful(&Handful {
                rolls: dice,
                dice: chance.dice,
                chance: Some(chance),
                faces,
                counts_ones: true,
            })
        };
        let hits = sum.min(most_hits);
        self.report(Event::Fired { unit, target, dice, chance, hits });
        let volley = self.happening(rules::Event::Volley, unit, Some(target));
        self.raise_happening(Happening { hits, ones, counts, ..volley });
    }
}
