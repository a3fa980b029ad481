//! The rules as they read for units on the roster, before any is on the table.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use smallvec::SmallVec;

use super::{Setup, Unit};
use crate::rules::{
    Ask, CounterId, DecisionId, Fact, FactId, Figure, ForceId, Measure, Partner, PlaceId, Reader, Relation,
    Rules, Shortcuts, SideId, UNLIMITED, UnitId, WordSet, World,
};

/// A world in which it is turn 1, nothing has happened and nothing is near anything else.
#[derive(Clone, Copy)]
pub(crate) struct RosterWorld<'a> {
    setup: &'a Setup,
    plain_enemy_at: Option<f64>,
    words: Option<WordSet>,
    turn: u32,
    worth_lost: f64,
    worth_total: f64,
}

impl Setup {
    pub(crate) fn roster_world(&self) -> RosterWorld<'_> {
        RosterWorld {
            setup: self,
            plain_enemy_at: None,
            words: None,
            turn: 1,
            worth_lost: 0.0,
            worth_total: 0.0,
        }
    }

    /// Frontage and depth in some world: a point for a leader, else the author's `size`, else the rules'.
    pub(crate) fn size_in(&self, world: &impl World, unit: UnitId) -> (f64, f64) {
        if self.units[unit].is_leader {
            return (0.0, 0.0);
        }
        self.units[unit].size.unwrap_or_else(|| {
            let rules = Reader::about(world, unit, None);
            let length = |ask| rules.ask_number(ask).clamp(0.0, UNLIMITED);
            (length(Ask::Frontage), length(Ask::Depth))
        })
    }
}

impl RosterWorld<'_> {
    /// Each unit stands alone, this far from [`UnitId::UNKNOWN`]: an enemy of no type, that no word is true of.
    pub(crate) fn facing_plain_enemy(self, gap: f64) -> Self {
        Self { plain_enemy_at: Some(gap), ..self }
    }

    /// Each unit has these words in place of its own.
    pub(crate) fn with_words(self, words: WordSet) -> Self {
        Self { words: Some(words), ..self }
    }

    pub(crate) fn on_turn(self, turn: u32) -> Self {
        Self { turn, ..self }
    }

    /// Each side has lost this much of this whole worth.
    pub(crate) fn with_worth(self, worth_lost: f64, worth_total: f64) -> Self {
        Self { worth_lost, worth_total, ..self }
    }

    fn unit(&self, unit: UnitId) -> Option<&Unit> {
        (unit != UnitId::UNKNOWN).then(|| &self.setup.units[unit])
    }

    pub(crate) fn about(&self, unit: UnitId) -> Reader<'_, Self> {
        Reader::about(self, unit, None)
    }

    pub(crate) fn size(&self, unit: UnitId) -> (f64, f64) {
        self.setup.size_in(self, unit)
    }

    /// Whether it can hold ground and counts toward `losses`.
    pub(crate) fn is_fighting(&self, unit: UnitId) -> bool {
        self.about(unit).ask_truth(Ask::Fighting)
    }

    fn attached(&self, host: UnitId, is_leader: bool) -> Option<UnitId> {
        self.setup
            .units
            .find(|unit| unit.with == Some(host) && unit.is_leader == is_leader)
            .filter(|_| self.plain_enemy_at.is_none())
    }
}

impl World for RosterWorld<'_> {
    fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    fn shortcuts(&self) -> Option<&Shortcuts<'_>> {
        None
    }

    fn side_of(&self, unit: UnitId) -> SideId {
        self.unit(unit).map_or(SideId::First, |it| it.side)
    }

    fn words(&self, unit: UnitId) -> WordSet {
        self.unit(unit).map_or(WordSet::EMPTY, |it| self.words.unwrap_or(it.words))
    }

    fn counter(&self, unit: UnitId, counter: CounterId) -> i32 {
        self.unit(unit)
            .iter()
            .flat_map(|it| &it.counters)
            .find(|(id, _)| *id == counter)
            .map_or(0, |(_, value)| *value)
    }

    fn side_counter(&self, _: SideId, _: CounterId) -> i32 {
        0
    }

    fn neighbours(&self, _: UnitId, _: Partner, _: f64) -> SmallVec<[UnitId; 8]> {
        SmallVec::new()
    }

    fn fact(&self, fact: Fact, unit: UnitId, _: Option<UnitId>) -> bool {
        match fact {
            _ if unit == UnitId::UNKNOWN => false,
            Fact::Leader => self.setup.units[unit].is_leader,
            Fact::Led => self.attached(unit, true).is_some(),
            Fact::Accompanied => self.attached(unit, false).is_some(),
            Fact::Attached => self.setup.units[unit].with.is_some(),
            Fact::Staying => self.setup.stays(unit),
            Fact::Exiting => !self.setup.exits_of(unit).is_empty(),
            Fact::BeyondCommand
            | Fact::Charging
            | Fact::Engaged
            | Fact::Flanked
            | Fact::LastFell
            | Fact::Moved
            | Fact::Threatening
            | Fact::AbleToCharge
            | Fact::UnderFire
            | Fact::InCover
            | Fact::InRough
            | Fact::InStructure
            | Fact::OnHill
            | Fact::OnRoad
            | Fact::AtHome => false,
        }
    }

    fn figure(&self, figure: Figure, unit: Option<UnitId>, _: Option<UnitId>, _: SideId) -> f64 {
        match figure {
            Figure::Strength | Figure::FirstStrength => {
                unit.map_or(0, |unit| self.unit(unit).map_or(1, |it| it.strength)).into()
            }
            Figure::Turn => self.turn.into(),
            Figure::WorthLost => self.worth_lost,
            Figure::WorthTotal => self.worth_total,
            Figure::NearestEnemy | Figure::RoomBehind | Figure::ChargeLeft => UNLIMITED,
            Figure::Height
            | Figure::DistanceMoved
            | Figure::Hits
            | Figure::HitsAgainst
            | Figure::Ones
            | Figure::WinChance => 0.0,
        }
    }

    fn related(&self, relation: Relation, unit: UnitId) -> Option<UnitId> {
        match relation {
            Relation::Leader | Relation::Commander => self.attached(unit, true),
            Relation::Companion => self.attached(unit, false),
        }
    }

    fn members(&self, force: ForceId) -> &[UnitId] {
        &self.setup.forces[force].members
    }

    fn is_in_place(&self, _: UnitId, _: PlaceId) -> bool {
        false
    }

    fn distance(&self, unit: UnitId, other: UnitId) -> f64 {
        self.plain_enemy_at.filter(|_| [unit, other].contains(&UnitId::UNKNOWN)).unwrap_or(UNLIMITED)
    }

    fn distance_to_place(&self, _: UnitId, _: PlaceId) -> f64 {
        UNLIMITED
    }

    fn measure(&self, measure: Measure) -> f64 {
        match measure {
            Measure::Standing(force) => self.setup.counted(force).count() as f64,
            Measure::Strength(force) => {
                self.setup.counted(force).map(|unit| f64::from(self.setup.units[unit].strength)).sum()
            }
            Measure::Count(force, description, None) if !description.has_exited => {
                let test = description.test();
                let fits =
                    |&unit: &UnitId| self.setup.entry_of(unit).is_none() && self.about(unit).truth(&test);
                self.setup.counted(force).filter(fits).count() as f64
            }
            Measure::Exited(_)
            | Measure::Captured(_)
            | Measure::Lost(_)
            | Measure::Inside(..)
            | Measure::Losses(_)
            | Measure::Holds(..)
            | Measure::Controls(..)
            | Measure::Broken(_)
            | Measure::Score(_)
            | Measure::ExitedStrength(_)
            | Measure::Count(..)
            | Measure::Removed(_) => 0.0,
        }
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
