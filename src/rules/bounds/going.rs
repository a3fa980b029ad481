//! The going that a unit may find, in any game.

use super::{Outlook, Prospects, Subject};
use crate::geometry::{Going, Ground};
use crate::rules::{Ask, Expr, GroundWord, Reads, World};

/// Past this many different questions about the ground, the rest are taken as unknown.
const MOST_QUESTIONS: usize = 8;

/// The best going that a mover may find on any ground. It borrows nothing, so a router can keep it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct GoingChart {
    /// The sets of kinds that the rules ask about.
    questions: Vec<u64>,
    /// Indexed by the answers, a bit for each.
    goings: Vec<Going>,
}

impl GoingChart {
    pub(crate) fn on(&self, ground: Ground) -> Going {
        let answers =
            self.questions.iter().enumerate().map(|(bit, kinds)| usize::from(ground.0 & kinds != 0) << bit);
        self.goings[answers.sum::<usize>()]
    }
}

impl<W: World> Prospects<'_, W> {
    /// The best going in any of a unit's states.
    pub(crate) fn going_chart(&self, states: &[Subject]) -> GoingChart {
        let rules = self.world.rules();
        let reads = Reads::of_asks(rules, &[Ask::Going]);
        let mut questions: Vec<u64> = Vec::new();
        for expr in reads.parts_of_values(rules) {
            if let Expr::GroundIs { word: GroundWord::Kind(_) | GroundWord::Trait(_), kinds } = expr
                && !questions.contains(kinds)
                && questions.len() < MOST_QUESTIONS
            {
                questions.push(*kinds);
            }
        }
        let mut states = states.to_vec();
        states.sort_by_key(|state| (state.sure.within(reads.words), state.possible.within(reads.words)));
        states.dedup_by_key(|state| (state.sure.within(reads.words), state.possible.within(reads.words)));
        let best = |answers: usize| {
            let ground: Vec<_> =
                questions.iter().enumerate().map(|(bit, &it)| (it, answers >> bit & 1 == 1)).collect();
            let goings =
                states.iter().map(|&state| Outlook { ground: &ground, ..self.about(state) }.best_going());
            goings.reduce(Going::best).unwrap_or(Going::Full)
        };
        GoingChart { goings: (0..1 << questions.len()).map(best).collect(), questions }
    }
}
