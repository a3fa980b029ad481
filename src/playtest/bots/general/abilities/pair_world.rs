//! A world of two units and no table.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use smallvec::SmallVec;

use super::Stance;
use crate::geometry::Ground;
use crate::resolver::Stage;
use crate::rules::{
    CounterId, DecisionId, Fact, FactId, Figure, ForceId, Measure, Partner, PlaceId, Reader, Relation, Rules,
    Shortcuts, SideId, UNLIMITED, UnitId, WordSet, World,
};
use crate::setup::Setup;

/// The ids of the two units, which no unit of a setup has.
pub(super) const PAIR: [UnitId; 2] = [UnitId(u32::MAX - 1), UnitId(u32::MAX)];

/// The ground under a unit, as far as it bears on fighting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Footing {
    Open,
    Cover,
    Structure,
}

impl Footing {
    pub(crate) const ALL: [Self; 3] = [Self::Open, Self::Cover, Self::Structure];

    /// Ground that gives it.
    pub(super) fn ground(self, stage: &Stage<'_>) -> Ground {
        let kinds = &stage.kinds;
        Ground(match self {
            Self::Open => 0,
            Self::Cover => kinds.cover & !kinds.structure & !kinds.roadway,
            Self::Structure => kinds.structure & !kinds.roadway,
        })
    }

    pub(crate) fn on(ground: Ground, stage: &Stage<'_>) -> Self {
        match ground.0 {
            kinds if kinds & stage.kinds.structure != 0 => Self::Structure,
            kinds if kinds & (stage.kinds.cover | stage.kinds.lining) != 0 => Self::Cover,
            _ => Self::Open,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct PairWorld<'a> {
    pub setup: &'a Setup,
    pub shortcuts: &'a Shortcuts<'a>,
    pub stances: [Stance; 2],
    pub footings: [Footing; 2],
    pub apart: f64,
    /// Whether the first has moved this turn.
    pub moved: bool,
    /// Whether the first is charging the second, and whether in its flank.
    pub charging: bool,
    pub flanking: bool,
}

impl<'a> PairWorld<'a> {
    /// Standing in the open, out of each other's reach.
    pub(super) fn of(stage: &'a Stage<'a>, stances: [Stance; 2]) -> Self {
        let (setup, shortcuts, footings) = (stage.setup, &stage.shortcuts, [Footing::Open; 2]);
        Self {
            setup,
            shortcuts,
            stances,
            footings,
            apart: UNLIMITED,
            moved: false,
            charging: false,
            flanking: false,
        }
    }

    /// The rules about one of the two, with the other as its enemy.
    pub(super) fn about(&self, slot: usize) -> Reader<'_, Self> {
        Reader::about(self, PAIR[slot], Some(PAIR[1 - slot]))
    }

    fn slot(unit: UnitId) -> Option<usize> {
        unit.0.checked_sub(PAIR[0].0).map(|slot| slot as usize & 1)
    }

    /// The unit of the setup that it stands for. One that a rule names stands for itself.
    fn real(&self, unit: UnitId) -> UnitId {
        Self::slot(unit).map_or(unit, |slot| self.stances[slot].kind)
    }
}

impl World for PairWorld<'_> {
    fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    fn shortcuts(&self) -> Option<&Shortcuts<'_>> {
        Some(self.shortcuts)
    }

    fn side_of(&self, unit: UnitId) -> SideId {
        self.setup.units[self.real(unit)].side
    }

    fn words(&self, unit: UnitId) -> WordSet {
        Self::slot(unit).map_or_else(|| self.setup.units[unit].words, |slot| self.stances[slot].words)
    }

    fn counter(&self, unit: UnitId, counter: CounterId) -> i32 {
        let kept = Self::slot(unit).and_then(|slot| self.stances[slot].counter(counter));
        kept.unwrap_or_else(|| self.setup.roster_world().counter(self.real(unit), counter))
    }

    fn side_counter(&self, _: SideId, _: CounterId) -> i32 {
        0
    }

    fn neighbours(&self, _: UnitId, _: Partner, _: f64) -> SmallVec<[UnitId; 8]> {
        SmallVec::new()
    }

    fn fact(&self, fact: Fact, unit: UnitId, _: Option<UnitId>) -> bool {
        let slot = Self::slot(unit);
        match fact {
            Fact::Leader | Fact::Staying | Fact::Exiting => {
                self.setup.roster_world().fact(fact, self.real(unit), None)
            }
            Fact::BeyondCommand => slot.is_some_and(|slot| self.stances[slot].beyond_command),
            Fact::InCover | Fact::InRough => slot.is_some_and(|slot| self.footings[slot] != Footing::Open),
            Fact::InStructure => slot.is_some_and(|slot| self.footings[slot] == Footing::Structure),
            Fact::Engaged => slot.is_some() && self.charging,
            Fact::Charging => slot == Some(0) && self.charging,
            Fact::Moved => slot == Some(0) && self.moved,
            Fact::Flanked => slot == Some(1) && self.flanking,
            Fact::Led
            | Fact::Attached
            | Fact::Accompanied
            | Fact::LastFell
            | Fact::Threatening
            | Fact::AbleToCharge
            | Fact::UnderFire
            | Fact::OnHill
            | Fact::OnRoad
            | Fact::AtHome => false,
        }
    }

    fn figure(&self, figure: Figure, unit: Option<UnitId>, other: Option<UnitId>, side: SideId) -> f64 {
        let slot = unit.and_then(Self::slot);
        let own = match figure {
            Figure::Turn => Some(self.stances[0].turn.into()),
            Figure::Strength => slot.map(|slot| self.stances[slot].strength.into()),
            Figure::NearestEnemy => slot.map(|_| self.apart),
            Figure::DistanceMoved => slot.filter(|&slot| slot == 0 && self.moved).map(|_| {
                PairWorld { moved: false, ..*self }.about(0).ask_roll(crate::rules::Ask::Pace).average()
            }),
            Figure::FirstStrength
            | Figure::Height
            | Figure::RoomBehind
            | Figure::ChargeLeft
            | Figure::WorthLost
            | Figure::WorthTotal
            | Figure::Hits
            | Figure::HitsAgainst
            | Figure::Ones
            | Figure::WinChance => None,
        };
        own.unwrap_or_else(|| {
            self.setup.roster_world().figure(figure, unit.map(|unit| self.real(unit)), other, side)
        })
    }

    fn related(&self, _: Relation, _: UnitId) -> Option<UnitId> {
        None
    }

    fn members(&self, force: ForceId) -> &[UnitId] {
        let is_member = |unit| self.setup.forces[force].members.binary_search(&self.real(unit)).is_ok();
        &PAIR[usize::from(!is_member(PAIR[0]))..1 + usize::from(is_member(PAIR[1]))]
    }

    fn is_in_place(&self, _: UnitId, _: PlaceId) -> bool {
        false
    }

    fn distance(&self, unit: UnitId, other: UnitId) -> f64 {
        if Self::slot(unit).and(Self::slot(other)).is_some() { self.apart } else { UNLIMITED }
    }

    fn distance_to_place(&self, _: UnitId, _: PlaceId) -> f64 {
        UNLIMITED
    }

    fn measure(&self, measure: Measure) -> f64 {
        self.setup.roster_world().measure(measure)
    }

    fn decided(&self, decision: DecisionId) -> Option<f64> {
        self.setup.typical_value(decision).map(|value| value.number())
    }

    fn marks_of(&self, _: PlaceId) -> WordSet {
        WordSet::EMPTY
    }

    fn judged(&self, fact: FactId) -> bool {
        self.setup.facts[fact].value
    }
}
