//! A playtest from step to step. The games of a step may be shared among threads or workers in any way.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::batch::GoOn;
use super::search::{Outcome, Search};
use super::{Batch, Bot, Mix, Staff, Tally, Wins};
use crate::resolver::Runaway;
use crate::rules::SideId;

/// For so many games of the verdict, one is played with both sides as planned, and one with each side as planned.
const AS_PLANNED: u64 = 5;
const ONE_AS_PLANNED: u64 = 8;
/// Neither needs more games than this.
const MOST_BESIDES: u64 = 20_000;

/// It is serialized only to pass between the web editor's workers.
#[derive(Serialize, Deserialize)]
pub(crate) struct Playtest {
    step: Step,
    /// None where no side looks for a strategy.
    search: Option<Search>,
    /// Those of the steps that are done, in order.
    tallies: Vec<Tally>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Step {
    AsPlanned,
    Search,
    /// One side plays its best, and the other as planned.
    FirstAtBest,
    SecondAtBest,
    BothAtBest,
    Done,
}

/// What some of a step's games gave.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Part {
    tally: Option<Tally>,
    outcomes: Vec<Outcome>,
}

pub(crate) struct Results {
    /// Of the games at best play, if any were played, and else of those as planned.
    pub tally: Tally,
    pub best_play: Option<BestPlay>,
    pub is_whole: bool,
}

pub(crate) struct BestPlay {
    /// None for a side that has no general.
    pub mixes: [Option<Mix>; 2],
    pub as_planned: Tally,
    /// With that side at its best, and the other as planned.
    pub one_at_best: [Wins; 2],
    /// The first side's score against the second's sharpest answer to its mix, and with its own.
    pub range: [f64; 2],
    pub search_games: u64,
}

impl Part {
    pub(crate) fn merged(mut self, other: Self) -> Self {
        self.outcomes.extend(other.outcomes);
        Self { tally: self.tally.into_iter().chain(other.tally).reduce(Tally::merged), ..self }
    }

    pub(crate) fn fits(&self, staff: &Staff<'_>) -> bool {
        self.tally.iter().all(|tally| tally.fits(staff.stage.setup))
    }
}

impl Playtest {
    pub(crate) fn new(staff: &Staff<'_>, batch: &Batch) -> Self {
        let searches = !batch.is_quick && batch.bots.contains(&Bot::General);
        Self {
            step: Step::AsPlanned,
            search: searches.then(|| Search::new(staff, batch)),
            tallies: Vec::new(),
        }
    }

    /// Whether it could be of this scenario.
    pub(crate) fn fits(&self, staff: &Staff<'_>) -> bool {
        self.tallies.iter().all(|tally| tally.fits(staff.stage.setup))
    }

    /// Plays every step that is left, on the present thread pool.
    pub(crate) fn finish(
        mut self,
        staff: &Staff<'_>,
        batch: &Batch,
        go_on: GoOn<'_>,
    ) -> Result<Results, Runaway> {
        while let Some(games) = self.games_in_step(batch) {
            let part = self.play(staff, batch, 0..games, go_on)?;
            self.advance(batch, part);
        }
        Ok(self.into_results(staff, batch))
    }

    /// The strategies that the search finds, with no game played to measure them.
    pub(crate) fn best_mixes(
        mut self,
        staff: &Staff<'_>,
        batch: &Batch,
        go_on: GoOn<'_>,
    ) -> Result<[Option<Mix>; 2], Runaway> {
        let Some(search) = &mut self.search else { return Ok([None, None]) };
        while let Some(games) = search.games_in_round() {
            search.learn(search.play(staff, batch, 0..games, go_on)?);
        }
        Ok(search.mixes())
    }

    /// None once it is done.
    pub(crate) fn games_in_step(&self, batch: &Batch) -> Option<u64> {
        match self.step {
            Step::Search => self.search.as_ref()?.games_in_round(),
            Step::Done => None,
            step => Some(self.games_of(step, batch)),
        }
    }

    fn games_of(&self, step: Step, batch: &Batch) -> u64 {
        match (step, &self.search) {
            (Step::AsPlanned, None) | (Step::BothAtBest, Some(_)) => batch.games,
            (Step::AsPlanned, Some(_)) => batch.games.div_ceil(AS_PLANNED).min(MOST_BESIDES),
            (Step::Search, Some(search)) => search.most_games(),
            (Step::FirstAtBest | Step::SecondAtBest, Some(_)) => {
                batch.games.div_ceil(ONE_AS_PLANNED).min(MOST_BESIDES)
            }
            _ => 0,
        }
    }

    pub(crate) fn games_to_search(&self) -> u64 {
        self.search.as_ref().map_or(0, Search::most_games)
    }

    /// Of all its steps.
    pub(crate) fn most_games(&self, batch: &Batch) -> u64 {
        let steps = [Step::AsPlanned, Step::Search, Step::FirstAtBest, Step::SecondAtBest, Step::BothAtBest];
        steps.into_iter().map(|step| self.games_of(step, batch)).sum()
    }

    /// Some of the present step's games.
    pub(crate) fn play(
        &self,
        staff: &Staff<'_>,
        batch: &Batch,
        games: Range<u64>,
        go_on: GoOn<'_>,
    ) -> Result<Part, Runaway> {
        let at_best = match (self.step, &self.search) {
            (Step::Search, Some(search)) => {
                return Ok(Part { outcomes: search.play(staff, batch, games, go_on)?, tally: None });
            }
            (Step::FirstAtBest, _) => [true, false],
            (Step::SecondAtBest, _) => [false, true],
            (step, _) => [step == Step::BothAtBest; 2],
        };
        let mixes = self.search.as_ref().map(Search::mixes).unwrap_or_default();
        let mixes = SideId::BOTH.map(|side| mixes[side].as_ref().filter(|_| at_best[side]));
        Ok(Part { tally: Some(batch.tally(staff, mixes, games, go_on)?), outcomes: Vec::new() })
    }

    /// Takes in all that the step's games gave. If some were not played, it goes no further.
    pub(crate) fn advance(&mut self, batch: &Batch, part: Part) {
        let played = part.tally.as_ref().map_or(part.outcomes.len() as u64, |tally| tally.games);
        let is_whole = Some(played) == self.games_in_step(batch);
        self.tallies.extend(part.tally);
        self.step = match (self.step, &mut self.search) {
            _ if !is_whole => Step::Done,
            (Step::AsPlanned, Some(_)) => Step::Search,
            (Step::Search, Some(search)) => {
                search.learn(part.outcomes);
                if search.games_in_round().is_some() { Step::Search } else { Step::FirstAtBest }
            }
            (Step::FirstAtBest, _) => Step::SecondAtBest,
            (Step::SecondAtBest, _) => Step::BothAtBest,
            _ => Step::Done,
        };
    }

    pub(crate) fn into_results(self, staff: &Staff<'_>, batch: &Batch) -> Results {
        let setup = staff.stage.setup;
        let mut tallies = self.tallies.into_iter();
        let as_planned = tallies.next().unwrap_or_else(|| Tally::new(setup));
        match (&self.search, [tallies.next(), tallies.next(), tallies.next()]) {
            (Some(search), [Some(first), Some(second), Some(tally)]) if tally.games > 0 => {
                let best_play = BestPlay {
                    mixes: search.mixes(),
                    as_planned,
                    one_at_best: [first, second].map(|it| it.wins(setup)),
                    range: search.range,
                    search_games: search.played,
                };
                Results { is_whole: tally.games == batch.games, tally, best_play: Some(best_play) }
            }
            _ => {
                let is_whole = self.search.is_none() && as_planned.games == batch.games;
                Results { tally: as_planned, best_play: None, is_whole }
            }
        }
    }
}
