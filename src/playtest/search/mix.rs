//! A side's best play, which is no one strategy but a lottery among those that do about as well as each other.

use serde::{Deserialize, Serialize};

use crate::playtest::Strategy;
use crate::playtest::bots::BotDice;
use crate::rules::SideId;

/// Two sets of habits are the same if no answer's share differs by more than this.
const ALIKE: f64 = 0.2;

/// How a side answers each question, by a lot for each.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Habits {
    /// By question and answer. Those of a question add up to 1.
    pub shares: Vec<Vec<f64>>,
    /// Likewise: how much better than no instruction each seemed, in log-odds.
    pub gains: Vec<Vec<f64>>,
}

/// Some sets of habits, each with its share of the games. Never empty, and the commonest first.
#[derive(Debug, Clone)]
pub(crate) struct Mix(Vec<(f64, Habits)>);

impl Habits {
    pub(super) fn drawn(&self, dice: &mut BotDice) -> Strategy {
        Strategy(self.shares.iter().map(|shares| drawn(shares, dice)).collect())
    }

    pub(super) fn settled_on(mut self, strategy: &Strategy) -> Self {
        for (shares, &answer) in self.shares.iter_mut().zip(&strategy.0) {
            *shares = only(answer.into(), shares.len());
        }
        self
    }

    pub(super) fn differs_from(&self, other: &Self) -> bool {
        self.shares
            .iter()
            .flatten()
            .zip(other.shares.iter().flatten())
            .any(|(one, other)| (one - other).abs() > ALIKE)
    }
}

impl Mix {
    pub(super) fn of(mut blend: Vec<(f64, Habits)>) -> Self {
        blend.sort_by(|a, b| b.0.total_cmp(&a.0));
        Self(blend)
    }

    /// The strategies of the game with this seed. Each side draws its own, unseen by the other.
    pub(crate) fn draw(mixes: [Option<&Self>; 2], first: SideId, seed: u64) -> [Option<Strategy>; 2] {
        SideId::BOTH.map(|side| Some(mixes[side]?.drawn(&mut BotDice::for_strategy(side == first, seed))))
    }

    pub(super) fn drawn(&self, dice: &mut BotDice) -> Strategy {
        let shares: Vec<f64> = self.0.iter().map(|(share, _)| *share).collect();
        self.0[usize::from(drawn(&shares, dice))].1.drawn(dice)
    }

    /// The commonest answer to each question, under the commonest habits.
    pub(crate) fn usual(&self) -> Strategy {
        Strategy(self.0[0].1.shares.iter().map(|shares| greatest(shares.iter().copied())).collect())
    }

    /// How much better than no instruction an answer seemed, under those habits.
    pub(crate) fn gain(&self, question: usize, answer: usize) -> f64 {
        self.0[0].1.gains[question][answer]
    }

    /// Each question and answer, with the share of all the games in which that answer is given.
    pub(crate) fn shares(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        let answers = self.0[0]
            .1
            .shares
            .iter()
            .enumerate()
            .flat_map(|(question, it)| (0..it.len()).map(move |answer| (question, answer)));
        answers.map(|(question, answer)| {
            (question, answer, self.0.iter().map(|(share, it)| share * it.shares[question][answer]).sum())
        })
    }
}

pub(super) fn drawn(shares: &[f64], dice: &mut BotDice) -> u8 {
    let mut lot = dice.share();
    let answer = shares.iter().position(|share| {
        lot -= share;
        lot < 0.0
    });
    answer.map_or_else(|| greatest(shares.iter().copied()), |answer| answer as u8)
}

/// The index of the first such.
pub(super) fn greatest(numbers: impl Iterator<Item = f64>) -> u8 {
    numbers
        .enumerate()
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
        .map_or(0, |(index, _)| index as u8)
}

/// Shares that always give this answer.
pub(super) fn only(answer: usize, of: usize) -> Vec<f64> {
    (0..of).map(|option| f64::from(u8::from(option == answer))).collect()
}

pub(super) fn as_shares(amounts: Vec<f64>) -> Vec<f64> {
    let sum: f64 = amounts.iter().sum();
    amounts.into_iter().map(|amount| amount / sum).collect()
}

/// With so much taken off each share, and the rest made up to 1 again. Unlike a cut-off, this has no edge to fall over.
pub(super) fn pruned(shares: Vec<f64>, least: f64) -> Vec<f64> {
    let least = least.min(shares.iter().copied().fold(0.0, f64::max) / 2.0);
    as_shares(shares.into_iter().map(|share| (share - least).max(0.0)).collect())
}
