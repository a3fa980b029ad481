//! What can happen, be forbidden, be answered or be done.

use super::{Figure, vocabulary};

vocabulary! {
    /// What `on` may name, besides a phase. Each phrase follows "When".
    Event {
        Move = "move", "a unit has moved";
        Charge = "charge", "a unit charges";
        ShortCharge = "short_charge", "a unit charges and falls short";
        Fire = "fire", "a unit fires";
        Volley = "volley", "a volley has been rolled";
        Shot = "shot", "a unit shoots";
        Combat = "combat", "a unit fights a melee";
        Melee = "melee", "a unit wins a melee";
        Capture = "capture", "a unit is captured";
        Loss = "loss", "a unit is lost";
        SideStart = "side_start", "a side’s turn starts";
        TurnStart = "turn_start", "a unit starts its turn";
        TurnEnd = "turn_end", "a unit ends its turn";
        SideEnd = "side_end", "a side’s turn ends";
    }
}

impl Event {
    pub(crate) fn has_unit(self) -> bool {
        !matches!(self, Self::SideStart | Self::SideEnd)
    }

    pub(crate) fn has_enemy(self) -> bool {
        matches!(
            self,
            Self::Charge
                | Self::ShortCharge
                | Self::Fire
                | Self::Volley
                | Self::Melee
                | Self::Capture
                | Self::Shot
                | Self::Combat
        )
    }

    /// The figures that only some events have, and this one does.
    pub(crate) fn figures(self) -> &'static [Figure] {
        match self {
            Self::Charge => &[Figure::Ones],
            Self::Volley => &[Figure::Hits, Figure::Ones],
            Self::Melee => &[Figure::Hits, Figure::HitsAgainst],
            _ => &[],
        }
    }
}

vocabulary! {
    /// What `forbid` may bar. `enemy` is the target, or for a capture the captor.
    Deed {
        Move = "move", "move";
        Charge = "charge", "charge";
        Fire = "fire", "fire";
        Act = "act", "take an action";
        Capture = "capture", "be captured";
    }
}

/// Some deeds, a bit for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Deeds(u8);

impl Deeds {
    pub(crate) fn of(deeds: impl IntoIterator<Item = Deed>) -> Self {
        Self(deeds.into_iter().fold(0, |bits, deed| bits | 1 << deed as u8))
    }

    pub(crate) fn has(self, deed: Deed) -> bool {
        self.0 >> deed as u8 & 1 == 1
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Deed> {
        Deed::ALL.iter().copied().filter(move |&deed| self.has(deed))
    }
}

vocabulary! {
    /// What a reaction answers.
    Prompt {
        Fire = "fire", "when fired on";
        Charge = "charge", "when charged";
        Melee = "melee", "just before a melee";
        Victory = "victory", "on winning a melee";
    }
}

vocabulary! {
    /// The built-in effects. In each phrase `{0}`, `{1}` and `{2}` stand for the arguments.
    EffectName {
        Mark = "mark", "{0} is now {1}";
        Clear = "clear", "{0} is no longer {1}";
        Change = "change", "{0} changes its {1} by {2}";
        Set = "set", "{0} sets its {1} to {2}";
        Lose = "lose", "{0} loses {1}";
        Gain = "gain", "{0} regains {1}";
        Destroy = "destroy", "{0} is removed from play";
        Capture = "capture", "{0} is captured";
        Advance = "advance", "{0} advances {1}";
        Retire = "retire", "{0} falls back {1}";
        Flee = "flee", "{0} runs for a spot out of enemy fire, or else for home";
        TurnAbout = "turn_about", "{0} faces about";
        Spend = "spend", "{0} does nothing else this phase";
        Shoot = "shoot", "{0} fires at {1} at once, if it has a shot";
        Wins = "wins", "{0} wins the melee";
        Cancel = "cancel", "the order is wasted";
        EndPhase = "end_phase", "the order is wasted, and the side gives no more in this phase";
        BreakSide = "break_side", "the side is broken";
        Remove = "remove", "{0} is removed from the table";
        Discover = "discover", "{0} is found and laid on the table";
    }
}
