//! A scene as the world that the rules read.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use smallvec::SmallVec;

use super::Scene;
use crate::geometry::{Point, TOUCH};
use crate::resolver::Bout;
use crate::resolver::terrain::marks_of;
use crate::rules::{
    Ask, CounterId, DecisionId, Fact, FactId, Figure, ForceId, Measure, Partner, PlaceId, Relation, Rules,
    Shortcuts, SideId, UNLIMITED, UnitId, WordSet, World,
};

/// The cosine, and the sine, of the 45° that bound a unit's front.
pub(crate) const FRONT: f64 = std::f64::consts::FRAC_1_SQRT_2;

impl World for Scene<'_> {
    fn rules(&self) -> &Rules {
        &self.setup().rules
    }

    fn shortcuts(&self) -> Option<&Shortcuts<'_>> {
        Some(&self.stage().shortcuts)
    }

    fn side_of(&self, unit: UnitId) -> SideId {
        self.board.units[unit].side
    }

    #[inline]
    fn words(&self, unit: UnitId) -> WordSet {
        self.unit(unit).words
    }

    fn counter(&self, unit: UnitId, counter: CounterId) -> i32 {
        self.board.counter(unit, counter)
    }

    fn side_counter(&self, side: SideId, counter: CounterId) -> i32 {
        self.board.side_counter(side, counter)
    }

    fn neighbours(&self, unit: UnitId, kind: Partner, within: f64) -> SmallVec<[UnitId; 8]> {
        let own = self.unit(unit);
        let others = self.units_of(if kind == Partner::Friend { own.side } else { own.side.other() });
        let near = others.filter(|&(id, other)| {
            own.least_distance(other) <= within + TOUCH
                && (other.known || kind == Partner::Friend)
                && id != unit
                && Some(id) != own.host
                && self.distance(unit, id) <= within + TOUCH
        });
        near.map(|(id, _)| id).collect()
    }

    #[inline]
    fn fact(&self, fact: Fact, unit: UnitId, other: Option<UnitId>) -> bool {
        let (state, kinds) = (self.unit(unit), &self.stage().kinds);
        let is_calm = || self.bout.is_none() && self.bouts().is_empty();
        match fact {
            Fact::Leader => state.is_leader,
            Fact::Led => self.related(Relation::Leader, unit).is_some(),
            Fact::Attached => state.host.is_some(),
            Fact::Accompanied => self.related(Relation::Companion, unit).is_some(),
            Fact::BeyondCommand => self.is_beyond_command(unit),
            Fact::Charging => !is_calm() && self.charge_of(unit).is_some(),
            Fact::Engaged => !is_calm() && self.is_engaged(unit),
            Fact::Flanked => !is_calm() && self.is_flanked(unit),
            Fact::LastFell => state.last_fell,
            Fact::Moved => self.unit(self.host(unit)).moved,
            Fact::Threatening => other.is_some_and(|other| self.threatens(unit, other)),
            Fact::AbleToCharge => other.is_some_and(|other| self.could_charge(unit, self.host(other))),
            Fact::UnderFire => self.is_under_fire(unit),
            Fact::InCover => state.ground.0 & kinds.cover != 0 || self.lines_cover(unit, other),
            Fact::InRough => state.ground.0 & kinds.rough != 0,
            Fact::InStructure => state.ground.0 & kinds.structure != 0,
            Fact::OnHill => self.is_elevated(unit),
            Fact::OnRoad => self.is_on_road(unit),
            Fact::AtHome => self.is_at_home(unit),
            Fact::Staying => self.stage().roles[unit].stays,
            Fact::Exiting => !self.stage().roles[unit].exits.is_empty(),
        }
    }

    #[inline]
    fn figure(&self, figure: Figure, unit: Option<UnitId>, other: Option<UnitId>, side: SideId) -> f64 {
        match (figure, unit) {
            (Figure::Turn, _) => self.turn().into(),
            (Figure::WorthLost, _) => self.worth(side, true),
            (Figure::WorthTotal, _) => self.worth(side, false),
            (Figure::Strength, Some(unit)) => self.unit(unit).strength.into(),
            (Figure::FirstStrength, Some(unit)) => self.unit(unit).first_strength.into(),
            (Figure::Height, Some(unit)) => self.height_at(self.unit(unit).footprint.centre).into(),
            (Figure::NearestEnemy, Some(unit)) => {
                self.nearest_enemy(unit).map_or(UNLIMITED, |(_, distance)| distance)
            }
            (Figure::RoomBehind, Some(unit)) => self.room_behind(unit, other),
            (Figure::DistanceMoved, Some(unit)) => {
                let state = self.unit(self.host(unit));
                // To a hundredth of a millimetre, as other distances are.
                if state.moved { (f64::from(state.distance_moved) / 10.0).round() * 10.0 } else { 0.0 }
            }
            (Figure::ChargeLeft, Some(unit)) => self.charge_of(unit).map_or(0.0, |bout| bout.charge_left),
            (Figure::WinChance, Some(unit)) => 100.0 * self.chance_in_melee(unit, other),
            (
                Figure::FirstStrength
                | Figure::Height
                | Figure::Strength
                | Figure::NearestEnemy
                | Figure::DistanceMoved
                | Figure::RoomBehind
                | Figure::ChargeLeft
                | Figure::WinChance,
                None,
            )
            | (Figure::Hits | Figure::HitsAgainst | Figure::Ones, _) => 0.0,
        }
    }

    fn related(&self, relation: Relation, unit: UnitId) -> Option<UnitId> {
        match relation {
            Relation::Leader => self.board.attached(unit).find(|&it| self.unit(it).is_leader),
            Relation::Companion => self.board.attached(unit).find(|&it| !self.unit(it).is_leader),
            Relation::Commander => self.commander(unit),
        }
    }

    fn members(&self, force: ForceId) -> &[UnitId] {
        &self.setup().forces[force].members
    }

    fn is_in_place(&self, unit: UnitId, place: PlaceId) -> bool {
        let Some(place) = self.place(place) else { return false };
        self.shows(unit)
            && !self.unit(unit).is_beyond_edge
            && self.setup().places[place].shape.contains(self.unit(unit).footprint.centre)
    }

    fn distance(&self, unit: UnitId, other: UnitId) -> f64 {
        if !(self.shows(unit) && self.shows(other)) {
            return UNLIMITED;
        }
        self.unit(unit).footprint.distance(&self.unit(other).footprint)
    }

    fn distance_to_place(&self, unit: UnitId, place: PlaceId) -> f64 {
        let Some(place) = self.place(place) else { return UNLIMITED };
        // A hidden piece can be searched for, but one that has been removed is nowhere.
        let is_gone = !self.is_in_force(place) && !self.setup().places[place].hidden;
        if is_gone || !self.shows(unit) {
            return UNLIMITED;
        }
        self.setup().places[place].shape.distance_to(&self.unit(unit).footprint)
    }

    fn measure(&self, measure: Measure) -> f64 {
        self.take_measure(measure)
    }

    fn decided(&self, decision: DecisionId) -> Option<f64> {
        self.answer(decision)?.value().map(|value| value.number())
    }

    fn marks_of(&self, place: PlaceId) -> WordSet {
        self.place(place).map_or(WordSet::EMPTY, |place| marks_of(&self.board.terrain.marks, place))
    }

    fn judged(&self, fact: FactId) -> bool {
        self.setup().facts[fact].value
    }
}

impl Scene<'_> {
    /// The melee being fought, if the unit is in it; else all that wait for it.
    pub(in crate::resolver) fn bouts_of(&self, unit: UnitId) -> impl Iterator<Item = &Bout> {
        let unit = self.host(unit);
        let current = self.bout.filter(|bout| bout.involves(unit));
        current.map_or(self.bouts(), std::slice::from_ref).iter().filter(move |bout| bout.involves(unit))
    }

    /// Whether it is in a melee that goes on from an earlier phase.
    pub(crate) fn is_locked(&self, unit: UnitId) -> bool {
        self.bouts().iter().any(|bout| bout.goes_on && bout.involves(unit))
    }
    fn charge_of(&self, unit: UnitId) -> Option<&Bout> {
        self.bouts_of(unit).find(|bout| bout.attacker == self.host(unit) && !bout.goes_on)
    }

    fn is_engaged(&self, unit: UnitId) -> bool {
        self.bouts_of(unit).next().is_some()
    }

    #[inline(never)]
    fn is_flanked(&self, unit: UnitId) -> bool {
        self.bouts_of(unit).any(|bout| bout.defender == self.host(unit) && self.is_flanking(bout))
    }

    #[inline(never)]
    fn is_beyond_command(&self, unit: UnitId) -> bool {
        !self.unit(unit).is_leader
            && !self.unit(unit).is_taken
            && !self.stage().roles[unit].commanders.is_empty()
            && self.commander(unit).is_none()
    }

    pub(crate) fn is_flanking(&self, bout: &Bout) -> bool {
        bout.from.is_some_and(|from| !self.unit(bout.defender).footprint.has_in_arc(from, FRONT, FRONT))
            && self.about(bout.defender, Some(bout.attacker)).ask_truth(Ask::HasFlanks)
    }

    /// The innermost leader over the unit that has it within his range.
    fn commander(&self, unit: UnitId) -> Option<UnitId> {
        self.stage().roles[unit].commanders.iter().copied().find(|&leader| {
            let distance = self.distance(unit, leader);
            distance < UNLIMITED && distance <= self.about(leader, None).ask_number(Ask::CommandRange) + TOUCH
        })
    }

    /// The nearest that its side knows of, leaving out leaders, and how far off it is.
    pub(crate) fn nearest_enemy(&self, unit: UnitId) -> Option<(UnitId, f64)> {
        let state = self.unit(unit);
        let troops = self.enemies(unit).filter(|(_, enemy)| state.is_on_table() && !enemy.is_leader);
        troops.fold(None, |nearest: Option<(UnitId, f64)>, (id, enemy)| {
            let best = nearest.map_or(UNLIMITED, |(_, distance)| distance);
            if state.least_distance(enemy) >= best {
                return nearest;
            }
            let distance = state.footprint.distance(&enemy.footprint);
            if distance < best { Some((id, distance)) } else { nearest }
        })
    }

    /// The way that a unit falls back: straight away from `threat`, or else to its rear.
    pub(crate) fn line_of_retreat(&self, unit: UnitId, threat: Option<UnitId>) -> Point {
        let footprint = &self.unit(unit).footprint;
        let away = |threat: UnitId| {
            let threat = &self.unit(threat).footprint;
            let from_edge = (footprint.centre - threat.nearest_point(footprint.centre)).unit();
            from_edge.or((footprint.centre - threat.centre).unit())
        };
        threat.and_then(away).unwrap_or(-footprint.facing)
    }

    /// How far it could fall back from `threat` before it met another enemy.
    #[inline(never)]
    fn room_behind(&self, unit: UnitId, threat: Option<UnitId>) -> f64 {
        let (footprint, away) = (&self.unit(unit).footprint, self.line_of_retreat(unit, threat));
        let others = self.enemies(unit).filter(|&(id, enemy)| Some(id) != threat && enemy.takes_room());
        let in_the_way = others.filter_map(|(_, enemy)| footprint.sweep(away, &enemy.footprint));
        let ahead = in_the_way.filter(|&(_, clears)| clears > TOUCH);
        ahead.map(|(meets, _)| (meets.max(0.0) / 10.0).round() * 10.0).fold(UNLIMITED, f64::min)
    }

    /// Within half a base width of such a piece, which lies between it and the enemy in question.
    #[inline(never)]
    fn lines_cover(&self, unit: UnitId, enemy: Option<UnitId>) -> bool {
        let footprint = &self.unit(unit).footprint;
        self.board.terrain.linings.iter().any(|&place| {
            let shape = &self.setup().places[place].shape;
            let shields = |enemy: UnitId| {
                !shape.crossings(footprint.centre, self.unit(enemy).footprint.centre).is_empty()
            };
            shape.distance_to(footprint) <= self.setup().base_width / 2.0 + TOUCH
                && (shape.overlaps(footprint) || enemy.is_none_or(shields))
        })
    }

    fn is_on_road(&self, unit: UnitId) -> bool {
        let (state, roadway) = (self.unit(unit), self.stage().kinds.roadway);
        // A column bends with its road, so its centre and its route stand for all of it.
        state.ground.0 & roadway != 0 && !state.leaves_road
    }

    #[inline(never)]
    fn is_at_home(&self, unit: UnitId) -> bool {
        let (state, setup) = (self.unit(unit), self.setup());
        let home = setup.sides[state.side].home;
        let gap = setup.table.distance_to(home, state.footprint.centre)
            - state.footprint.extent_along(home.inward());
        gap <= setup.base_width
    }
}
