//! The players that the program supplies.

mod bot_dice;
mod general;
mod random;
#[cfg(test)]
pub(super) mod tests;

pub(super) use bot_dice::BotDice;
pub(crate) use general::{
    Body, Corner, Instruction, Mission, Rank, Repertoire, Staff, Strategy, Timing, unjudged_actions,
};

use crate::resolver::Player;
use crate::rules::SideId;

/// A player that the program supplies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bot {
    /// Plays to win.
    #[default]
    General,
    /// Gives any legal order.
    Random,
    /// Gives no orders, and takes no reactions.
    Idle,
}

impl Bot {
    pub(crate) const ALL: [Self; 3] = [Self::General, Self::Random, Self::Idle];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::General => "general",
            Self::Random => "random",
            Self::Idle => "idle",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|bot| bot.name().eq_ignore_ascii_case(name))
    }

    /// A player for one game. With no strategy the general follows the author's plans. Both sides may be given the game's own seed.
    pub(crate) fn player<'s>(
        self,
        staff: &'s Staff<'s>,
        side: SideId,
        strategy: Option<&Strategy>,
        seed: u64,
    ) -> Box<dyn Player + 's> {
        let dice = BotDice::new(side == staff.stage.setup.first, seed);
        match self {
            Self::General => Box::new(general::General::new(staff, side, strategy, dice)),
            Self::Random => Box::new(random::Random(dice)),
            Self::Idle => Box::new(Idle),
        }
    }
}

struct Idle;

impl Player for Idle {}
