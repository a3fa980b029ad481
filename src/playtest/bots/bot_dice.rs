//! A bot's own source of chance.

use crate::resolver::{Faces, SeededFaces};

/// Keeps each side's choices apart from the other's, and from the dice of a game with the same seed. They go by
/// who moves first, so that it does not matter which side is written first.
const SALTS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f];

pub(in crate::playtest) struct BotDice(SeededFaces);

impl BotDice {
    pub(in crate::playtest) fn new(moves_first: bool, seed: u64) -> Self {
        Self(SeededFaces::new(seed ^ SALTS[usize::from(!moves_first)]))
    }

    /// For drawing a strategy, apart from the choices that are then made under it.
    pub(in crate::playtest) fn for_strategy(moves_first: bool, seed: u64) -> Self {
        Self(SeededFaces::new(seed ^ SALTS[usize::from(!moves_first)].rotate_left(17)))
    }

    /// About normal, with a mean of 0 and a standard deviation of 1.
    pub(in crate::playtest) fn normal(&mut self) -> f64 {
        2.0 * (self.share() + self.share() + self.share() - 1.5)
    }

    /// From 0 up to but not including `count`, which is not 0.
    pub(in crate::playtest) fn below(&mut self, count: usize) -> usize {
        self.0.face(count as u32) as usize - 1
    }

    /// From 0 to 1.
    pub(in crate::playtest) fn share(&mut self) -> f64 {
        self.below(1025) as f64 / 1024.0
    }
}
