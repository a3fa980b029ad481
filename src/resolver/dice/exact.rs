//! Dice that take every branch in turn, each on a fresh run of the same action.

use super::odds::{binomial, kept_totals, pools, possible, throws};
use super::{Contest, DiceSource, DuelResult, Duels, Faces, Handful, Pool, SeededFaces, Shown, Throw};
use crate::resolver::Melee;
use crate::rules::{Chance, Dice};

#[derive(Clone)]
enum Outcome {
    Count(u32),
    Pool(Pool),
    Throw(Throw),
    Shown(Shown),
    Duels(DuelResult),
    Contest([u32; 2]),
}

/// One roll on the way to the present branch.
struct Fork {
    outcomes: Vec<(Outcome, f64)>,
    taken: usize,
    /// The melee that it settles, which is the same on every run that comes this way.
    melee: Option<Melee>,
}

#[derive(Default)]
pub(crate) struct ExactDice {
    forks: Vec<Fork>,
    depth: usize,
    /// Outcomes listed so far, at every fork.
    work: usize,
    /// Which half of the first roll's outcomes these dice take: 0 or 1.
    half: usize,
    /// Whether that roll had outcomes enough to share.
    is_shared: bool,
    /// The melee that the next roll will settle.
    melee: Option<Melee>,
    no_faces: Vec<u32>,
    /// Picks the outcome of each roll, in dice that only sound how many branches there are.
    sounding: Option<SeededFaces>,
}

impl ExactDice {
    /// The most outcomes that one question may list.
    pub(crate) const BUDGET: usize = 1_000_000;

    /// Two sets of dice, which between them take every branch.
    pub(crate) fn halves() -> [Self; 2] {
        [0, 1].map(|half| Self { half, ..Self::default() })
    }

    /// Dice that take one branch at random on each run. They pick alike on every machine.
    pub(crate) fn for_sounding() -> Self {
        Self { sounding: Some(SeededFaces::new(0)), ..Self::default() }
    }

    /// After such a run: how many outcomes there would be to list if every branch were like this one, which on
    /// average is how many there are (Knuth's estimate). It readies the next run.
    pub(crate) fn take_sounding(&mut self) -> f64 {
        self.depth = 0;
        self.forks.drain(..).rev().fold(0.0, |below, fork| fork.outcomes.len() as f64 * (1.0 + below))
    }

    /// After a first run: whether the other half has all the branches.
    pub(crate) fn has_no_share(&self) -> bool {
        self.half == 1 && !self.is_shared
    }

    /// The chance of the branch just run.
    pub(crate) fn chance(&self) -> f64 {
        self.forks.iter().map(|fork| fork.outcomes[fork.taken].1).product()
    }

    pub(crate) fn is_over_budget(&self) -> bool {
        self.work > Self::BUDGET
    }

    /// Readies the next branch, if there is one.
    pub(crate) fn next_branch(&mut self) -> bool {
        self.depth = 0;
        while let Some(fork) = self.forks.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.outcomes.len() {
                return true;
            }
            self.forks.pop();
        }
        false
    }

    /// This branch's outcome of the next roll, or none once the budget has run out.
    fn fork<T>(
        &mut self,
        wrap: fn(T) -> Outcome,
        list: impl FnOnce() -> Option<Vec<(T, f64)>>,
    ) -> Option<&Outcome> {
        if self.depth == self.forks.len() {
            let listed = (!self.is_over_budget()).then(list).flatten().filter(|listed| !listed.is_empty());
            self.work += listed.as_ref().map_or(Self::BUDGET + 1, Vec::len);
            let listed = listed?;
            let taken =
                self.sounding.as_mut().map_or(0, |faces| faces.face(listed.len() as u32) as usize - 1);
            let shares_out = self.forks.is_empty() && listed.len() > 1 && self.sounding.is_none();
            self.is_shared |= shares_out;
            let (first, step) = if shares_out { (self.half, 2) } else { (0, 1) };
            let outcomes =
                listed.into_iter().skip(first).step_by(step).map(|(outcome, chance)| (wrap(outcome), chance));
            self.forks.push(Fork { outcomes: outcomes.collect(), taken, melee: self.melee.take() });
        }
        let fork = &self.forks[self.depth];
        self.depth += 1;
        Some(&fork.outcomes[fork.taken].0)
    }

    fn count(&mut self, odds: impl FnOnce() -> Vec<f64>) -> u32 {
        match self.fork(Outcome::Count, || Some(possible(odds()).collect())) {
            Some(&Outcome::Count(count)) => count,
            _ => 0,
        }
    }
}

// Past the budget any answer will do, since the run is thrown away.
impl DiceSource for ExactDice {
    fn successes(&mut self, rolls: u32, chance: Chance) -> u32 {
        self.count(|| binomial(rolls, chance.probability()))
    }

    fn pool(&mut self, rolls: u32, chance: Chance) -> Pool {
        match self.fork(Outcome::Pool, || Some(pools(rolls, chance))) {
            Some(&Outcome::Pool(pool)) => pool,
            _ => Pool { hits: 0, ones: 0 },
        }
    }

    fn total(&mut self, dice: Dice) -> u32 {
        self.count(|| kept_totals(dice, false))
    }

    fn throw(&mut self, dice: Dice) -> Throw {
        match self.fork(Outcome::Throw, || throws(dice, Self::BUDGET)) {
            Some(&Outcome::Throw(throw)) => throw,
            _ => Throw::default(),
        }
    }

    fn handful(&mut self, handful: &Handful) -> Shown {
        match self.fork(Outcome::Shown, || handful.outcomes(Self::BUDGET)) {
            Some(Outcome::Shown(shown)) => shown.clone(),
            _ => handful.nothing(),
        }
    }

    fn draw(&mut self, lots: u32) -> u32 {
        self.count(|| vec![1.0 / f64::from(lots); lots as usize])
    }

    fn melee(&mut self, read: &dyn Fn() -> Melee) -> Melee {
        let known = self.forks.get(self.depth).and_then(|fork| fork.melee.clone());
        known.unwrap_or_else(|| self.melee.insert(read()).clone())
    }

    fn duels(&mut self, duels: &Duels) -> DuelResult {
        match self.fork(Outcome::Duels, || duels.outcomes(Self::BUDGET)) {
            Some(Outcome::Duels(result)) => result.clone(),
            _ => duels.fight(|_| (0, false)),
        }
    }

    fn contest(&mut self, contest: &Contest) -> [u32; 2] {
        match self.fork(Outcome::Contest, || Some(contest.outcomes())) {
            Some(&Outcome::Contest(hits)) => hits,
            _ => [0; 2],
        }
    }

    fn faces(&mut self) -> &mut Vec<u32> {
        &mut self.no_faces
    }
}
