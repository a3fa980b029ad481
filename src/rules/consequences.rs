//! What each effect may do, for all that reasons about the rules without playing them.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::{CounterId, Effect, PlaceId, ProcedureId, WordId};

/// The proofs read this and never the [`Effect`] itself, so a new effect has one place to say what it does.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Consequences {
    pub marks: Option<WordId>,
    pub clears: Option<WordId>,
    pub counts: Option<CounterId>,
    /// Takes strength from a unit that may stay in play.
    pub wounds: bool,
    pub captures: bool,
    /// Moves a unit, besides its own moves, in a way that a player could plan a march on.
    pub carries: bool,
    pub breaks_side: bool,
    pub removes: Option<PlaceId>,
    pub discovers: Option<PlaceId>,
    pub marks_place: Option<(PlaceId, WordId)>,
    pub runs: Option<ProcedureId>,
}

impl Effect {
    pub(crate) fn consequences(&self) -> Consequences {
        let none = Consequences::default();
        match *self {
            Self::Mark(_, word) => Consequences { marks: Some(word), ..none },
            Self::Clear(_, word) => Consequences { clears: Some(word), ..none },
            Self::Lose(..) => Consequences { wounds: true, ..none },
            Self::Capture(_) => Consequences { captures: true, ..none },
            Self::Advance(..) | Self::Retire(..) => Consequences { carries: true, ..none },
            Self::BreakSide => Consequences { breaks_side: true, ..none },
            Self::Remove(place) => Consequences { removes: Some(place), ..none },
            Self::Discover(place) => Consequences { discovers: Some(place), ..none },
            Self::MarkPlace(place, word) => Consequences { marks_place: Some((place, word)), ..none },
            // The proofs take any status that a place may have as unknown.
            Self::ClearPlace(..) => none,
            Self::Run(procedure, _) | Self::RunAgainst(procedure, ..) => {
                Consequences { runs: Some(procedure), ..none }
            }
            // The proofs already allow for any counter, any strength up to the first, and the loss of any unit.
            Self::Gain(..) | Self::Destroy(_) => none,
            Self::Change(_, counter, _) | Self::Set(_, counter, _) => {
                Consequences { counts: Some(counter), ..none }
            }
            // All that fire does is done by the rules of its events, which the proofs allow for at any time.
            Self::Shoot(..) => none,
            // These bring no unit sooner to where it is bound.
            Self::Flee(_)
            | Self::TurnAbout(_)
            | Self::Spend(_)
            | Self::Wins(_)
            | Self::Cancel
            | Self::EndPhase => none,
        }
    }
}
