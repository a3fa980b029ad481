//! What the rules may read of the game.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::{Ask, vocabulary};
use crate::rules::{Type, WordId};

vocabulary! {
    /// Words that the resolver works out. Each phrase follows "is".
    Fact {
        Leader = "leader", "a leader";
        Led = "led", "joined by a leader";
        Attached = "attached", "attached to a unit";
        Accompanied = "accompanied", "joined by other troops";
        BeyondCommand = "beyond_command", "beyond the range of every leader over it";
        Charging = "charging", "charging";
        Engaged = "engaged", "in contact";
        Flanked = "flanked", "taken in flank or rear";
        LastFell = "last_fell", "left with its last duellist dead";
        Moved = "moved", "on the move this turn";
        Threatening = "threatening", "charging or able to fire on the unit";
        AbleToCharge = "able_to_charge", "able to reach the unit with a charge";
        UnderFire = "under_fire", "exposed to enemy fire";
        InCover = "in_cover", "in cover";
        InRough = "in_rough", "in rough going";
        InStructure = "in_structure", "in a structure";
        OnHill = "on_hill", "on high ground";
        OnRoad = "on_road", "wholly on a road";
        AtHome = "at_home", "at its home edge";
        Staying = "staying", "ordered to stay";
        Exiting = "exiting", "bound for an exit";
    }
}

/// What the resolver asks in order to know whether one unit can fire on another, besides `forbid fire`.
const ASKS_TO_FIRE: &[Ask] = &[Ask::Range, Ask::Arc, Ask::FireDice, Ask::BlocksSight, Ask::OverheadFire];
/// The same, for a charge.
const ASKS_TO_CHARGE: &[Ask] =
    &[Ask::ChargePace, Ask::ChargeArc, Ask::Going, Ask::LetsFriendsPass, Ask::Frontage, Ask::Depth];

impl Fact {
    pub(crate) fn word(self) -> WordId {
        WordId(self as u32)
    }

    /// The values that working it out reads, none of which may read it in turn.
    pub(crate) fn reads(self) -> &'static [Ask] {
        match self {
            Self::BeyondCommand => &[Ask::CommandRange],
            Self::Flanked => &[Ask::HasFlanks],
            Self::Threatening | Self::UnderFire => ASKS_TO_FIRE,
            Self::AbleToCharge => ASKS_TO_CHARGE,
            Self::Leader
            | Self::Led
            | Self::Attached
            | Self::Accompanied
            | Self::Charging
            | Self::Engaged
            | Self::LastFell
            | Self::Moved
            | Self::InCover
            | Self::InRough
            | Self::InStructure
            | Self::OnHill
            | Self::OnRoad
            | Self::AtHome
            | Self::Staying
            | Self::Exiting => &[],
        }
    }

    /// Whether working it out reads the `forbid fire` lines.
    pub(crate) fn reads_fire_forbids(self) -> bool {
        self.reads() == ASKS_TO_FIRE
    }

    pub(crate) fn reads_charge_forbids(self) -> bool {
        self.reads() == ASKS_TO_CHARGE
    }

    /// Whether it is said of one unit toward another, and so is false where there is no other.
    pub(crate) fn is_of_a_pair(self) -> bool {
        matches!(self, Self::Threatening | Self::AbleToCharge)
    }

    /// Whether the roster settles it for the whole game.
    pub(crate) fn is_fixed(self) -> bool {
        match self {
            Self::Leader | Self::Staying | Self::Exiting => true,
            Self::Led
            | Self::Attached
            | Self::Accompanied
            | Self::BeyondCommand
            | Self::Charging
            | Self::Engaged
            | Self::Flanked
            | Self::LastFell
            | Self::Moved
            | Self::Threatening
            | Self::AbleToCharge
            | Self::UnderFire
            | Self::InCover
            | Self::InRough
            | Self::InStructure
            | Self::OnHill
            | Self::OnRoad
            | Self::AtHome => false,
        }
    }
}

vocabulary! {
    /// Numbers and lengths that the resolver supplies.
    Figure {
        Strength = "strength", "strength";
        FirstStrength = "first_strength", "the strength at the start";
        Height = "height", "the height of the ground, in levels";
        Turn = "turn", "the turn number";
        NearestEnemy = "nearest_enemy", "the distance to the nearest enemy";
        RoomBehind = "room_behind", "the distance to the nearest enemy behind";
        ChargeLeft = "charge_left", "the charge move left on contact";
        DistanceMoved = "distance_moved", "the distance moved this turn";
        WorthLost = "worth_lost", "the worth that the side has lost";
        WorthTotal = "worth_total", "the side’s whole worth";
        Hits = "hits", "hits";
        HitsAgainst = "hits_against", "hits taken";
        Ones = "ones", "natural 1s";
        WinChance = "win_chance", "the chance to win the melee";
    }
}

impl Figure {
    pub(crate) fn ty(self) -> Type {
        match self {
            Self::NearestEnemy | Self::RoomBehind | Self::ChargeLeft | Self::DistanceMoved => Type::Length,
            Self::WinChance => Type::Percentage,
            Self::Strength
            | Self::FirstStrength
            | Self::Height
            | Self::Turn
            | Self::WorthLost
            | Self::WorthTotal
            | Self::Hits
            | Self::HitsAgainst
            | Self::Ones => Type::Number,
        }
    }

    /// Whether it belongs to a unit, so that `strength(enemy)` makes sense.
    pub(crate) fn is_of_unit(self) -> bool {
        match self {
            Self::Strength
            | Self::FirstStrength
            | Self::Height
            | Self::NearestEnemy
            | Self::RoomBehind
            | Self::DistanceMoved
            | Self::ChargeLeft => true,
            Self::Turn
            | Self::WorthLost
            | Self::WorthTotal
            | Self::Hits
            | Self::HitsAgainst
            | Self::Ones
            | Self::WinChance => false,
        }
    }
}

vocabulary! {
    /// One unit, found from another. Each phrase follows "the unit's".
    Relation {
        Leader = "leader_of", "attached leader";
        Companion = "companion_of", "attached unit";
        Commander = "commander_of", "commanding leader";
    }
}

impl Relation {
    /// The values that working it out reads, none of which may read it in turn.
    pub(crate) fn reads(self) -> &'static [Ask] {
        match self {
            Self::Commander => Fact::BeyondCommand.reads(),
            Self::Leader | Self::Companion => &[],
        }
    }
}

vocabulary! {
    /// `min`, `max` and `share_of` take two arguments, and `round_down` one.
    Function {
        Min = "min", "the lesser of";
        Max = "max", "the greater of";
        ShareOf = "share_of", "divided by, rounding up";
        RoundDown = "round_down", "rounded down";
    }
}
