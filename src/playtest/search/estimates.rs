//! What each instruction is worth to a side, as its games have shown so far.
//!
//! A game's log-odds are taken to be the sum of the worths of one side's instructions, less the other's. So every
//! game tells of every question, for both sides at once. Older games count for less, since the enemy has moved on.

use serde::{Deserialize, Serialize};

use super::mix::{Habits, as_shares, drawn, greatest, only, pruned};
use crate::playtest::bots::BotDice;
use crate::playtest::{Repertoire, Strategy};
use crate::rules::SideId;

/// Before any game: most instructions are a little worse than the general's own judgement, and few are far from it.
const PRIOR_WORTH: f64 = -0.1;
const PRIOR_SPREAD: f64 = 0.28;
/// Evidence fades over about so many later games, but over no fewer rounds than the first number, or more than the second.
const MEMORY: f64 = 3500.0;
const ROUNDS_REMEMBERED: [f64; 2] = [5.0, 30.0];
/// It also fades to about a third as the sides change their play by this much, in log-odds: an instruction that
/// failed beside the old ones may work beside the new.
const STALE_AFTER: f64 = 1.0;
/// The chance that a question is reopened in a trial of an even game. A side that always loses adds this share to it.
const CURIOSITY: f64 = 0.45;
const DESPERATION: f64 = 0.5;
/// In an even game, an answer that is worth this much less than another is given about a third as often. It is about
/// the least that the games can tell, and a verdict that hung on less would be a matter of luck.
const SOFTNESS: f64 = 0.14;
/// How much readier he is to give some instruction than none, where they are worth the same.
const READINESS: f64 = 2.2;
/// Taken off every answer's share, so that those which are seldom the best are not given at all.
const LEAST_SHARE: f64 = 0.02;
/// Likewise, off the shares of a side's habits.
const TRACE: f64 = 0.04;
/// The share of the mix that each round's answers replace: against an enemy who is learning too, and one who is not.
const RENEWAL: [f64; 2] = [0.22, 0.6];

#[derive(Serialize, Deserialize)]
pub(super) struct Estimates {
    questions: Vec<Question>,
    /// The variance of one game's result, against that of an even game.
    closeness: f64,
    /// The side's own in the last round, from 0 to 1.
    score: f64,
}

#[derive(Serialize, Deserialize)]
struct Question {
    is_detail: bool,
    /// The first is of giving no instruction.
    options: Vec<Estimate>,
    /// How often each has lately been the answer.
    shares: Vec<f64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Estimate {
    prior: f64,
    /// The inverse of the variance of what the games show, and that times what they show.
    weight: f64,
    weighted: f64,
}

impl Estimate {
    fn precision(self) -> f64 {
        PRIOR_SPREAD.powi(-2) + self.weight
    }

    fn worth(self) -> f64 {
        (PRIOR_SPREAD.powi(-2) * self.prior + self.weighted) / self.precision()
    }

    fn error(self) -> f64 {
        self.precision().sqrt().recip()
    }
}

impl Question {
    /// That of the present mix of answers.
    fn worth(&self) -> f64 {
        self.shares.iter().zip(&self.options).map(|(share, option)| share * option.worth()).sum()
    }

    /// How often each option answers the enemy's present play.
    fn answers(&self, softness: f64) -> Vec<f64> {
        let best = self.options.iter().map(|it| it.worth()).fold(f64::MIN, f64::max);
        let readiness = |option| {
            if option == 0 { 1.0 } else { READINESS / (self.options.len() - 1) as f64 }
        };
        let pulls = self
            .options
            .iter()
            .enumerate()
            .map(|(option, it)| readiness(option) * libm::exp((it.worth() - best) / softness));
        pruned(as_shares(pulls.collect()), LEAST_SHARE)
    }
}

impl Estimates {
    pub(super) fn new(repertoire: &Repertoire) -> Self {
        let estimate = |option| Estimate {
            prior: if option == 0 { 0.0 } else { PRIOR_WORTH },
            weight: 0.0,
            weighted: 0.0,
        };
        let questions = repertoire.questions.iter().map(|it| Question {
            is_detail: it.is_detail,
            options: (0..=it.instructions.len()).map(estimate).collect(),
            shares: only(0, it.instructions.len() + 1),
        });
        Self { questions: questions.collect(), closeness: 1.0, score: 0.5 }
    }

    /// What was learnt without them no longer holds.
    pub(super) fn start_from_plans(&mut self) {
        self.fade(0.0);
        for (number, question) in self.questions.iter_mut().enumerate() {
            question.shares = only(usize::from(number == Repertoire::PLANS), question.options.len());
        }
    }

    /// Keeps only this share of the weight of its evidence.
    pub(super) fn fade(&mut self, kept: f64) {
        for estimate in self.questions.iter_mut().flat_map(|question| &mut question.options) {
            (estimate.weight, estimate.weighted) = (kept * estimate.weight, kept * estimate.weighted);
        }
    }

    /// The author's plans, with all else left to the general.
    pub(super) fn planned(&self) -> Strategy {
        Strategy((0..self.questions.len()).map(|number| u8::from(number == Repertoire::PLANS)).collect())
    }

    /// The one that seems best against the enemy's mix.
    pub(super) fn sharpest(&self) -> Strategy {
        let answers = self.questions.iter().enumerate().map(|(number, question)| match number {
            Repertoire::PLANS => greatest(question.shares.iter().copied()),
            _ => greatest(question.options.iter().map(|it| it.worth())),
        });
        Strategy(answers.collect())
    }

    /// One from the mix, with some questions reopened. An instruction is then tried as often as it is likely to be
    /// the best (Thompson sampling), so the weak are soon dropped.
    pub(super) fn worth_trying(&self, in_detail: bool, dice: &mut BotDice) -> Strategy {
        let curiosity = CURIOSITY * (1.0 + DESPERATION * (1.0 - 2.0 * self.score));
        let answers = self.questions.iter().enumerate().map(|(number, question)| {
            match number != Repertoire::PLANS
                && (in_detail || !question.is_detail)
                && dice.share() < curiosity
            {
                true => greatest(question.options.iter().map(|it| it.worth() + it.error() * dice.normal())),
                false => drawn(&question.shares, dice),
            }
        });
        Strategy(answers.collect())
    }

    fn worth(&self, strategy: &Strategy) -> f64 {
        self.questions
            .iter()
            .zip(&strategy.0)
            .map(|(it, &answer)| it.options[usize::from(answer)].worth())
            .sum()
    }

    /// Moves the mix toward the answers that the estimates now give. Gives the share of all evidence that still holds.
    pub(super) fn answer(&mut self, in_detail: bool, is_quickly: bool) -> f64 {
        // Where one side nearly always wins, log-odds are both harder to tell and less worth telling.
        let softness = SOFTNESS / self.closeness.sqrt();

        let open = self
            .questions
            .iter_mut()
            .enumerate()
            .filter(|(number, it)| *number != Repertoire::PLANS && (in_detail || !it.is_detail));
        let (renewal, mut change) = (if is_quickly { RENEWAL[1] } else { RENEWAL[0] }, 0.0);
        for (_, question) in open {
            let (before, answers) = (question.worth(), question.answers(softness));
            question
                .shares
                .iter_mut()
                .zip(answers)
                .for_each(|(share, answer)| *share += renewal * (answer - *share));
            change += (question.worth() - before).abs();
        }
        libm::exp(-change / STALE_AFTER)
    }

    /// Without the last traces of answers that have been given up.
    pub(super) fn habits(&self) -> Habits {
        let shares = |it: &Question| pruned(it.shares.clone(), TRACE);
        let gains =
            |it: &Question| it.options.iter().map(|option| option.worth() - it.options[0].worth()).collect();
        Habits {
            shares: self.questions.iter().map(shares).collect(),
            gains: self.questions.iter().map(gains).collect(),
        }
    }
}

/// Each game of a round has its strategies, and the first side's reward.
pub(super) fn learn(mut sides: [Option<&mut Estimates>; 2], games: &[([Option<Strategy>; 2], f64)]) {
    const SIGNS: [f64; 2] = [1.0, -1.0];
    let chance = |odds: f64| 1.0 / (1.0 + libm::exp(-odds));
    let lead = |strategies: &[Option<Strategy>; 2]| -> f64 {
        let worth =
            |side: SideId| Some(SIGNS[side] * sides[side].as_ref()?.worth(strategies[side].as_ref()?));
        SideId::BOTH.into_iter().filter_map(worth).sum()
    };
    let leads: Vec<f64> = games.iter().map(|(strategies, _)| lead(strategies)).collect();
    // The round's own level is whatever makes the games that it expects add up to those that it had.
    let (total, mut level) = (games.iter().map(|(_, reward)| reward).sum::<f64>(), [-20.0, 20.0]);
    for _ in 0..30 {
        let middle = (level[0] + level[1]) / 2.0;
        level[usize::from(leads.iter().map(|lead| chance(middle + lead)).sum::<f64>() > total)] = middle;
    }
    // Each game's surprise, and the variance that a toss would have had.
    let residuals: Vec<(f64, f64)> = (games.iter().zip(leads))
        .map(|((_, reward), lead)| (reward, chance(level[0] + lead)))
        .map(|(reward, expected)| (reward - expected, (expected * (1.0 - expected)).max(0.02)))
        .collect();
    // Where the games vary less than tosses would, each tells more.
    let (squares, tosses) = residuals
        .iter()
        .fold((0.25, 0.25), |sums, (surprise, toss)| (sums.0 + surprise * surprise, sums.1 + toss));
    let scatter = (squares / tosses).clamp(0.05, 1.0);
    let memory = 1.0 - 1.0 / (MEMORY / games.len() as f64).clamp(ROUNDS_REMEMBERED[0], ROUNDS_REMEMBERED[1]);
    for side in SideId::BOTH {
        let Some(estimates) = &mut sides[side] else { continue };
        estimates.closeness = 4.0 * tosses / (games.len() + 1) as f64;
        estimates.score = (0.5 + SIGNS[side] * (total / games.len() as f64 - 0.5)).clamp(0.0, 1.0);
        let before: Vec<Vec<Estimate>> = estimates.questions.iter().map(|it| it.options.clone()).collect();
        estimates.fade(memory);
        for (number, (question, before)) in estimates.questions.iter_mut().zip(before).enumerate() {
            let answers = games
                .iter()
                .filter_map(|(strategies, _)| strategies[side].as_ref())
                .map(|it| usize::from(it.0[number]));
            // A round that asked nothing of a question tells nothing of it.
            if answers.clone().min() == answers.clone().max() {
                continue;
            }
            for (answer, (surprise, toss)) in answers.zip(&residuals) {
                let estimate = &mut question.options[answer];
                estimate.weight += toss / scatter;
                estimate.weighted += (toss * before[answer].worth() + SIGNS[side] * surprise) / scatter;
            }
        }
    }
}
