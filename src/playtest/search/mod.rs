//! Each side looks for its best way to play, in answer to the other's.
//!
//! At first both sides try changes to their habits at once, and each leans toward the best answer that its games show.
//! Part way through, the author's plans challenge those habits. The habits that each side has had then play off, which
//! gives its mix. While there are games to spare, each side finds its best reply to the other's mix, and that joins
//! the play-off too: the double-oracle method. docs/bots.md says why it is done this way.

mod estimates;
mod luck;
mod mix;
mod play_off;
#[cfg(test)]
mod tests;
mod trial;

use std::ops::Range;

use estimates::Estimates;
use luck::LuckModel;
use mix::Habits;
pub(crate) use mix::Mix;
use play_off::PlayOff;
use rayon::iter::{IntoParallelIterator, ParallelIterator};
use serde::{Deserialize, Serialize};
pub(super) use trial::Outcome;

use super::batch::GoOn;
use super::bots::BotDice;
use super::{Batch, Bot, Staff, Strategy};
use crate::resolver::{Board, Runaway};
use crate::rules::SideId;

/// For each game of the verdict the search may make so many moves and volleys, within these numbers of games.
const DEEDS: f64 = 2000.0;
const GAMES_A_GAME: [f64; 2] = [2.0, 24.0];
const MOST_GAMES: u64 = 2_000_000;
/// The games that the first stage needs for each question. Each further such number buys each side a reply.
const GAMES_A_QUESTION: f64 = 450.0;
const MOST_REPLIES: u64 = 4;
/// The rounds that a side takes over a reply, and the share of its old evidence that it starts with.
const REPLY_ROUNDS: u64 = 4;
const KEPT_FOR_A_REPLY: f64 = 0.25;
/// The first stage has a round for so many games, within these numbers.
const GAMES_A_ROUND: u64 = 100;
const ROUNDS: [u64; 2] = [8, 24];
/// As shares of those rounds: how long only the whole side is instructed, and when the plans have their chance.
const BROAD_ROUNDS: f64 = 0.1;
const CHALLENGE: f64 = 0.5;
/// The share of the search's games that each pairing of the challenge has, and each of the last check.
const PAIRING: f64 = 0.015;
/// The share of them that goes to the play-off, and the number of its last rounds.
const PLAY_OFF: f64 = 0.18;
const PLAY_OFF_ROUNDS: u64 = 3;
/// A side's first candidates there are the habits that it had so many rounds before the last, as shares of all its rounds.
const LOOKS_BACK: [f64; 6] = [0.0, 0.15, 0.3, 0.45, 0.6, 0.75];
/// The plans are taken up if they score this much more than the side's answer, and by more than chance.
const BETTER: f64 = 0.05;

#[derive(Serialize, Deserialize)]
pub(super) struct Search {
    seed: u64,
    /// Whether the side that is written first moves first.
    leads: bool,
    play_off: PlayOff,
    luck: LuckModel,
    /// None for a side that has no general.
    sides: [Option<Seeker>; 2],
    rounds: Vec<Round>,
    /// An index into them.
    round: usize,
    /// The first side's score against the second's sharpest answer, and with its own.
    pub range: [f64; 2],
    pub played: u64,
}

#[derive(Serialize, Deserialize)]
struct Seeker {
    estimates: Estimates,
    has_plans: bool,
    /// After each round since the last play-off.
    habits: Vec<Habits>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Round {
    kind: Kind,
    games: u64,
    /// Sets its seeds, and does not depend on which other rounds there are.
    number: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Kind {
    Broad,
    Detailed,
    /// In turn: mix against mix, one side's plans against a mix, and the other's.
    Challenge,
    PlayOff,
    /// In turn: each side tries changes against the other's mix.
    Reply,
    /// In turn: each side's sharpest answer against the other's mix.
    Check,
}

impl Seeker {
    /// Some of the habits that it has had, and the sharpest strategy that it knows.
    fn take_candidates(&mut self, looks_back: &[f64]) -> Vec<Habits> {
        let habits = std::mem::take(&mut self.habits);
        let then = |back: &f64| habits.iter().rev().nth((back * habits.len() as f64) as usize).cloned();
        let sharpest = self.estimates.habits().settled_on(&self.estimates.sharpest());
        looks_back.iter().filter_map(then).chain([sharpest]).collect()
    }
}

impl Search {
    pub(super) fn new(staff: &Staff<'_>, batch: &Batch) -> Self {
        let sides = SideId::BOTH.map(|side| {
            (batch.bots[side] == Bot::General).then(|| Seeker {
                estimates: Estimates::new(staff.repertoire(side)),
                has_plans: staff.has_plans(side),
                habits: Vec::new(),
            })
        });
        let each =
            (DEEDS / trial::deeds_in_a_game(staff, batch.bots)).clamp(GAMES_A_GAME[0], GAMES_A_GAME[1]);
        let games = (each * batch.games as f64).min(MOST_GAMES as f64);
        let seekers = SideId::BOTH.into_iter().filter(|&side| sides[side].is_some());
        let questions: usize = seekers.map(|side| staff.repertoire(side).questions.len()).sum();
        let replies = ((games / GAMES_A_QUESTION / questions as f64) as u64).clamp(1, 1 + MOST_REPLIES) - 1;
        // The first stage has twice the games of a reply.
        let (share, stage) =
            (|share: f64| (share * games).ceil() as u64, (1.0 - PLAY_OFF) / (2 + replies) as f64);
        let count = (share(2.0 * stage) / GAMES_A_ROUND).clamp(ROUNDS[0], ROUNDS[1]);
        let kind =
            |number| if (number as f64) < BROAD_ROUNDS * count as f64 { Kind::Broad } else { Kind::Detailed };
        let play_off = (Kind::PlayOff, share(PLAY_OFF / (replies + PLAY_OFF_ROUNDS) as f64));
        let reply = || {
            [play_off]
                .into_iter()
                .chain((0..REPLY_ROUNDS).map(|_| (Kind::Reply, share(stage / REPLY_ROUNDS as f64))))
        };
        let all = ((0..count).map(|number| (kind(number), share(2.0 * stage / count as f64))))
            .chain((0..replies).flat_map(|_| reply()))
            .chain((0..PLAY_OFF_ROUNDS).map(|_| play_off))
            .chain([(Kind::Check, 2 * share(PAIRING))]);
        let mut rounds: Vec<Round> =
            all.zip(1..).map(|((kind, games), number)| Round { kind, games, number }).collect();
        if sides.iter().flatten().any(|side| side.has_plans) {
            let challenge = Round { kind: Kind::Challenge, games: 3 * share(PAIRING), number: 0 };
            rounds.insert((CHALLENGE * count as f64) as usize, challenge);
        }
        let leads = staff.stage.setup.first == SideId::First;
        Self {
            seed: batch.seed,
            leads,
            play_off: PlayOff::new(leads),
            luck: LuckModel::default(),
            sides,
            rounds,
            round: 0,
            range: [0.0, 1.0],
            played: 0,
        }
    }

    pub(super) fn most_games(&self) -> u64 {
        self.rounds.iter().map(|round| round.games).sum()
    }

    /// None once it is done.
    pub(super) fn games_in_round(&self) -> Option<u64> {
        self.rounds.get(self.round).map(|round| round.games)
    }

    /// No game that measures a strategy has a seed that helped to find it.
    fn seed_of(&self, index: u64) -> u64 {
        let number = self.rounds[self.round].number;
        1 << 63 | self.seed.wrapping_mul(1 << 32).wrapping_add(number << 24 | index)
    }

    /// 0 for the side that moves first. Games are shared out by this, so that it does not matter which is written first.
    fn rank(&self, side: SideId) -> usize {
        usize::from((side == SideId::First) != self.leads)
    }

    fn strategies_of(&self, index: u64) -> [Option<Strategy>; 2] {
        let (kind, seed) = (self.rounds[self.round].kind, self.seed_of(index));
        SideId::BOTH.map(|side| {
            let (estimates, dice) = (
                &self.sides[side].as_ref()?.estimates,
                &mut BotDice::for_strategy(self.rank(side) == 0, seed),
            );
            Some(match kind {
                Kind::Challenge if index % 3 == 1 + self.rank(side) as u64 => estimates.planned(),
                Kind::Check if index % 2 == self.rank(side) as u64 => estimates.sharpest(),
                Kind::Challenge => estimates.habits().drawn(dice),
                Kind::PlayOff => self.play_off.habits_in(index, side).drawn(dice),
                Kind::Reply if index % 2 == self.rank(side) as u64 => estimates.worth_trying(true, dice),
                Kind::Reply | Kind::Check => self.play_off.mix(side).drawn(dice),
                Kind::Broad | Kind::Detailed => estimates.worth_trying(kind == Kind::Detailed, dice),
            })
        })
    }

    /// Some of the present round's games, on the present thread pool.
    pub(super) fn play(
        &self,
        staff: &Staff<'_>,
        batch: &Batch,
        games: Range<u64>,
        go_on: GoOn<'_>,
    ) -> Result<Vec<Outcome>, Runaway> {
        let start = Board::new(staff.stage);
        let outcomes = games.into_par_iter().take_any_while(|_| go_on()).map(|index| {
            let strategies = self.strategies_of(index);
            trial::play(
                staff,
                start.clone(),
                batch.bots,
                strategies.each_ref().map(Option::as_ref),
                self.seed_of(index),
                index,
            )
        });
        outcomes.collect()
    }

    /// From all of the round's games, in any order.
    pub(super) fn learn(&mut self, mut outcomes: Vec<Outcome>) {
        outcomes.sort_by_key(|outcome| outcome.game);
        self.played += outcomes.len() as u64;
        let kind = self.rounds[self.round].kind;
        match kind {
            Kind::Broad | Kind::Detailed => self.answer(&outcomes, [true; 2], kind),
            Kind::Challenge => self.judge_plans(&outcomes),
            Kind::PlayOff => self.play_off.learn(&trial::rewards(&outcomes, &mut self.luck)),
            Kind::Reply => SideId::BOTH.into_iter().for_each(|side| {
                let own: Vec<Outcome> = outcomes.iter().copied().skip(self.rank(side)).step_by(2).collect();
                self.answer(&own, SideId::BOTH.map(|it| it == side), kind);
            }),
            Kind::Check => self.range = SideId::BOTH.map(|side| score(&outcomes, self.rank(side.other()), 2)),
        }
        self.round += 1;
        match self.rounds.get(self.round).map(|next| next.kind).filter(|&next| next != kind) {
            Some(Kind::PlayOff) => {
                let looks_back = &LOOKS_BACK[..if self.play_off.has_begun() { 1 } else { LOOKS_BACK.len() }];
                // A side that has no general has one candidate, which is to give no instruction.
                let candidates = |side: &mut Option<Seeker>| {
                    side.as_mut().map_or_else(|| vec![Habits::default()], |it| it.take_candidates(looks_back))
                };
                self.play_off.add(self.sides.each_mut().map(candidates));
            }
            Some(Kind::Reply) => {
                self.sides.iter_mut().flatten().for_each(|it| it.estimates.fade(KEPT_FOR_A_REPLY))
            }
            _ => {}
        }
    }

    /// `learns` is whether each side was trying changes in these games.
    fn answer(&mut self, outcomes: &[Outcome], learns: [bool; 2], kind: Kind) {
        let rewards = trial::rewards(outcomes, &mut self.luck);
        let games: Vec<_> = outcomes.iter().map(|it| self.strategies_of(it.game)).zip(rewards).collect();
        let [first, second] = &mut self.sides;
        let mut learners = [first.as_mut().filter(|_| learns[0]), second.as_mut().filter(|_| learns[1])];
        if games.is_empty() {
            return;
        }
        estimates::learn(learners.each_mut().map(|side| side.as_mut().map(|it| &mut it.estimates)), &games);
        let mut kept = 1.0;
        for side in learners.iter_mut().flatten() {
            kept *= side.estimates.answer(kind != Kind::Broad, kind == Kind::Reply);
            side.habits.push(side.estimates.habits());
        }
        learners.into_iter().flatten().for_each(|side| side.estimates.fade(kept));
    }

    fn judge_plans(&mut self, outcomes: &[Outcome]) {
        let mixes = score(outcomes, 0, 3);
        let [first, second] = SideId::BOTH.map(|side| score(outcomes, 1 + self.rank(side), 3));
        let least = BETTER + (1.5 / outcomes.len() as f64).sqrt();
        for (seeker, gain) in self.sides.iter_mut().zip([first - mixes, mixes - second]) {
            if let Some(seeker) = seeker.as_mut().filter(|it| it.has_plans && gain > least) {
                seeker.estimates.start_from_plans();
            }
        }
    }

    /// None until it is done.
    pub(super) fn mixes(&self) -> [Option<Mix>; 2] {
        SideId::BOTH.map(|side| {
            (self.sides[side].is_some() && self.games_in_round().is_none()).then(|| self.play_off.mix(side))
        })
    }
}

/// The first side's, in one of the pairings that took turns in a round.
fn score(outcomes: &[Outcome], pairing: usize, of: usize) -> f64 {
    let games = outcomes.iter().skip(pairing).step_by(of);
    games.clone().map(|it| it.score()).sum::<f64>() / games.count().max(1) as f64
}
