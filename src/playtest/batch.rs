//! Many games, on many threads.

use std::ops::Range;

use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::tally::Scorer;
use super::{Bot, Mix, Staff, Tally, play_game};
use crate::resolver::{Board, Runaway};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Batch {
    pub games: u64,
    pub seed: u64,
    pub bots: [Bot; 2],
    /// Whether the generals just follow the author's plans, and no strategy is looked for.
    pub is_quick: bool,
}

/// Asked before each game.
pub(crate) type GoOn<'a> = &'a (dyn Fn() -> bool + Sync);

impl Batch {
    pub(crate) const MOST_GAMES: u64 = 1_000_000_000;
    pub(crate) const USUAL_GAMES: u64 = 1000;

    /// The games that `playtest` plays unless it is told otherwise.
    pub(crate) fn of(games: u64) -> Self {
        Self { games: games.min(Self::MOST_GAMES), seed: 1, bots: Default::default(), is_quick: false }
    }

    /// Batch 1 plays the games whose seeds are 1, 2, 3 and so on, and neighbouring batches share none.
    pub(crate) fn game_seed(&self, index: u64) -> u64 {
        self.seed.wrapping_sub(1).wrapping_mul(Self::MOST_GAMES).wrapping_add(index + 1)
    }

    /// Plays these of its games, on the present thread pool. A side with no mix follows the author's plans.
    pub(crate) fn tally(
        &self,
        staff: &Staff<'_>,
        mixes: [Option<&Mix>; 2],
        games: Range<u64>,
        go_on: GoOn<'_>,
    ) -> Result<Tally, Runaway> {
        let (setup, start) = (staff.stage.setup, Board::new(staff.stage));
        let add_game = |mut tally: Tally, index: u64| {
            let (seed, mut scorer) = (self.game_seed(index), Scorer::new(&mut tally, setup));
            let strategies = Mix::draw(mixes, setup.first, seed);
            let (ending, board) = play_game(
                staff,
                start.clone(),
                self.bots,
                strategies.each_ref().map(Option::as_ref),
                seed,
                &mut scorer,
            )?;
            scorer.finish(&board, ending, seed);
            Ok(tally)
        };
        let tallies =
            games.into_par_iter().take_any_while(|_| go_on()).try_fold(|| Tally::new(setup), add_game);
        tallies.try_reduce(|| Tally::new(setup), |first, second| Ok(first.merged(second)))
    }
}
