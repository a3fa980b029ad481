//! The mixes that the two sides have had, each against each, and the blend of them that neither side can better.
//!
//! Where each answer has its own answer, the search goes round in a circle, and its last mix is only a point on that.

use serde::{Deserialize, Serialize};

use super::mix::{Habits, Mix};
use crate::rules::SideId;

/// One that scores a standard error less than another is played about a third as often. This is the least such error.
const LEAST_SOFTNESS: f64 = 0.03;
/// One with less of the blend than this is dropped.
const LEAST_SHARE: f64 = 0.03;
/// A pairing is taken to have had this many more games, at the average of them all.
const IMAGINED_GAMES: f64 = 4.0;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct PlayOff {
    /// Whether the first side moves first, and so takes its candidates in turn the faster.
    leads: bool,
    candidates: [Vec<Habits>; 2],
    /// Of the blend, by candidate; 0 for one that has been dropped.
    shares: [Vec<f64>; 2],
    /// By the first side's candidate and then the second's: the games played, and the first side's reward.
    pairings: Vec<Vec<(f64, f64)>>,
}

impl PlayOff {
    pub(super) fn new(leads: bool) -> Self {
        Self { leads, ..Self::default() }
    }

    pub(super) fn has_begun(&self) -> bool {
        !self.pairings.is_empty()
    }

    /// Takes in those of each side's habits that are new, and gives every candidate a new chance.
    pub(super) fn add(&mut self, habits: [Vec<Habits>; 2]) {
        for (candidates, habits) in self.candidates.iter_mut().zip(habits) {
            for new in habits {
                candidates.extend(candidates.iter().all(|it| it.differs_from(&new)).then_some(new));
            }
        }
        self.pairings.resize(self.candidates[0].len(), Vec::new());
        self.pairings.iter_mut().for_each(|row| row.resize(self.candidates[1].len(), (0.0, 0.0)));
        self.shares = self.candidates.each_ref().map(|it| vec![1.0 / it.len() as f64; it.len()]);
    }

    fn pairing_in(&self, game: u64) -> [usize; 2] {
        let live = |side: SideId| {
            (0..self.shares[side].len()).filter(|&it| self.shares[side][it] > 0.0).collect::<Vec<_>>()
        };
        let ([first, second], game) = (SideId::BOTH.map(live), game as usize);
        let [own, other] = if self.leads { [game, game / first.len()] } else { [game / second.len(), game] };
        [first[own % first.len()], second[other % second.len()]]
    }

    pub(super) fn habits_in(&self, game: u64, side: SideId) -> &Habits {
        &self.candidates[side][self.pairing_in(game)[side]]
    }

    /// The first side's reward in each game of a round.
    pub(super) fn learn(&mut self, rewards: &[f64]) {
        for (game, reward) in (0..).zip(rewards) {
            let [first, second] = self.pairing_in(game);
            let (games, sum) = &mut self.pairings[first][second];
            (*games, *sum) = (*games + 1.0, *sum + reward);
        }
        self.shares = self.solved().map(|shares| super::mix::pruned(shares, LEAST_SHARE));
    }

    fn totals(&self) -> (f64, f64) {
        self.pairings.iter().flatten().fold((1e-9, 0.0), |sums, it| (sums.0 + it.0, sums.1 + it.1))
    }

    /// The first side's, with each of this side's candidates against the other's in these shares.
    fn scores(&self, side: SideId, others: &[f64]) -> Vec<f64> {
        let (all_games, all) = self.totals();
        let score = |own: usize, other: usize| {
            let (games, sum) =
                if side == SideId::First { self.pairings[own][other] } else { self.pairings[other][own] };
            (sum + IMAGINED_GAMES * all / all_games) / (games + IMAGINED_GAMES)
        };
        let against_all =
            |own| others.iter().enumerate().map(|(other, share)| share * score(own, other)).sum();
        (0..self.candidates[side].len()).map(against_all).collect()
    }

    /// Each side leans toward its better replies to the other's shares, by ever smaller steps.
    fn solved(&self) -> [Vec<f64>; 2] {
        let reply = |side: SideId, others: &[f64]| {
            let error = 0.5 * (self.candidates[side].len() as f64 / self.totals().0).sqrt();
            let sharpness = if side == SideId::First { 1.0 } else { -1.0 } / error.max(LEAST_SOFTNESS);
            let scores = self.scores(side, others).into_iter().zip(&self.shares[side]);
            super::mix::as_shares(
                scores
                    .map(|(score, &share)| if share > 0.0 { libm::exp(sharpness * score) } else { 0.0 })
                    .collect(),
            )
        };
        let mut shares = self.shares.clone();
        for step in 2..1000 {
            let replies = SideId::BOTH.map(|side| reply(side, &shares[side.other()]));
            for (share, reply) in shares.iter_mut().flatten().zip(replies.iter().flatten()) {
                *share += (reply - *share) * 2.0 / f64::from(step + 1);
            }
        }
        shares
    }

    pub(super) fn mix(&self, side: SideId) -> Mix {
        let blend = self.shares[side].iter().copied().zip(self.candidates[side].iter().cloned());
        Mix::of(blend.filter(|(share, _)| *share > 0.0).collect())
    }
}
