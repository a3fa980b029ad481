//! The instructions that are worth trying on a body of troops, by the setup as its side knows it.

use super::Staff;
use super::bodies::{Body, FEW_GROUPS, Rank};
use super::instructions::{Corner, Instruction, Mission, Timing};
use crate::geometry::{Form, Point};
use crate::rules::{PlaceId, SideId, Trait, UnitId};
use crate::setup::{Decider, Decision, Odds, PlaceRole, Settles, Setup, Start};

/// The most that one question offers of objectives, of other ground, of targets, and of the answers to a `choose`.
const MOST_OBJECTIVES: usize = 5;
const MOST_GROUND: usize = 3;
const MOST_TARGETS: usize = 2;
const MOST_ANSWERS: usize = 12;

pub(super) struct Asker<'a> {
    staff: &'a Staff<'a>,
    side: SideId,
    setup: &'a Setup,
    /// Each question adds to the luck in a verdict, so a side with many groups is asked less about each.
    is_large: bool,
}

impl<'a> Asker<'a> {
    pub(super) fn new(staff: &'a Staff<'a>, side: SideId, bodies: &[Body]) -> Self {
        let small = Self { staff, side, setup: staff.stage.known_to(side), is_large: false };
        let groups =
            bodies.iter().filter(|it| it.rank == Rank::Group && !small.mobile_troops(&it.units).is_empty());
        Self { is_large: groups.count() > FEW_GROUPS, ..small }
    }

    fn mobile_troops(&self, units: &[UnitId]) -> Vec<UnitId> {
        units.iter().copied().filter(|&unit| self.staff.is_troop(unit) && !self.setup.stays(unit)).collect()
    }

    /// Whether it has troops to order, and they are not all that the side has, which have been asked about already.
    fn has_troops_of_its_own(&self, body: &Body) -> bool {
        let troops = self.mobile_troops(&body.units);
        !troops.is_empty()
            && (body.rank == Rank::Side || troops != self.mobile_troops(&self.staff.own[self.side]))
    }

    pub(super) fn missions(&self, body: &Body) -> Vec<Instruction> {
        if !self.has_troops_of_its_own(body) {
            return Vec::new();
        }
        let (staff, aims) = (self.staff, &self.staff.aims[self.side]);
        if self.is_large && body.rank == Rank::Side {
            let places =
                aims.objectives.iter().take(if aims.objectives.len() > 1 { MOST_OBJECTIVES } else { 0 });
            return places.map(|it| Instruction::Mission(Mission::Hold(it.place))).collect();
        }
        let enemies = staff.own[self.side.other()].iter().copied();
        let in_sight: Vec<UnitId> =
            enemies.clone().filter(|&unit| !staff.stage.setup.is_secret(unit)).collect();
        let mut targets = staff.groups(self.setup, &in_sight);
        let worth =
            |units: &Vec<UnitId>| units.iter().map(|&unit| staff.values[self.side][unit]).sum::<f64>();
        targets.sort_by_key(|units| -(100.0 * worth(units)).round() as i64);
        targets.truncate(if targets.len() > 1 { MOST_TARGETS } else { 0 });
        let prey: Vec<UnitId> = enemies.filter(|&unit| aims.stakes[unit] > 0.0).collect();
        let is_ward = |&unit: &UnitId| {
            aims.stakes[unit] > 0.0 && !body.units.iter().any(|&it| it == unit && staff.is_troop(it))
        };
        let wards: Vec<UnitId> = staff.own[self.side].iter().copied().filter(is_ward).collect();
        let leaves =
            body.units.iter().any(|&unit| staff.is_troop(unit) && !self.setup.exits_of(unit).is_empty());
        let all = (self.ground_for(body).into_iter().map(Mission::Hold))
            .chain(each_once([prey].into_iter().chain(targets)).map(Mission::Attack))
            .chain(
                each_once([wards.clone()].into_iter().chain(staff.groups(self.setup, &wards)))
                    .map(Mission::Escort),
            )
            .chain(leaves.then_some(Mission::Exit))
            .chain([Mission::Fight, Mission::Stand, Mission::Withdraw])
            .chain(self.crossings_for(body).map(Mission::HoldEach));
        all.map(Instruction::Mission).collect()
    }

    /// The bridges and fords, if it has the troops to hold each. To hold only some gains nothing, so the search
    /// would seldom come on this one group at a time.
    fn crossings_for(&self, body: &Body) -> Option<Vec<PlaceId>> {
        let setup = self.setup;
        let is_crossing = |&place: &PlaceId| {
            setup.places[place].kind().is_some_and(|it| setup.rules.kinds[it].has(Trait::SpansWater))
        };
        let crossings: Vec<PlaceId> = self.places_in_sight().filter(is_crossing).collect();
        (2..=self.mobile_troops(&body.units).len()).contains(&crossings.len()).then_some(crossings)
    }

    /// The objectives, and then the likeliest of the other ground.
    fn ground_for(&self, body: &Body) -> Vec<PlaceId> {
        let (setup, aims) = (self.setup, &self.staff.aims[self.side]);
        let anchor = |place: PlaceId| setup.places[place].shape.anchor(&setup.table);
        let start = self.start_of(&body.units).unwrap_or(setup.table.centre());
        let enemy = self.start_of(&self.staff.own[self.side.other()]).unwrap_or(setup.table.centre());
        let mut objectives: Vec<PlaceId> = aims.objectives.iter().map(|it| it.place).collect();
        // Rounded, so that the same ground is picked on a table that is mirrored.
        let rank = |place: PlaceId, length: f64| ((length / 1e3).round() as i64, &setup.places[place].name);
        objectives.sort_by_key(|&place| rank(place, start.distance(anchor(place))));
        objectives.dedup();
        objectives.truncate(MOST_OBJECTIVES);
        let own_units = || self.staff.own[self.side].iter().copied();
        let is_start = |place| {
            setup.groups.iter().filter_map(|it| it.start.as_ref()).any(|it| it.rule.places().contains(&place))
        };
        let is_exit_of = |side: SideId, place| {
            self.staff.own[side].iter().any(|&it| self.staff.exits[self.side][it].contains(&place))
        };
        // 0 for ground that the author drew for a purpose or that must be passed, and 1 for any other that is strong.
        let class = |place: PlaceId| match setup.places[place].role {
            _ if is_exit_of(self.side.other(), place) => Some(0),
            PlaceRole::Terrain(kind) => {
                let has = |wanted| setup.rules.kinds[kind].has(wanted);
                let is_strong = [Trait::Cover, Trait::Structure, Trait::Elevated].into_iter().any(has);
                has(Trait::SpansWater).then_some(0).or((is_strong && !has(Trait::Impassable)).then_some(1))
            }
            _ if is_start(place) || is_exit_of(self.side, place) => None,
            PlaceRole::Zone | PlaceRole::Marker => Some(0),
            PlaceRole::Decided(_) => None,
        };
        let goals: Vec<Point> = (objectives.iter().copied())
            .chain(own_units().flat_map(|unit| setup.exits_of(unit)).copied().take(1))
            .map(anchor)
            .chain([enemy])
            .collect();
        let detour = |point: Point| {
            start.distance(point) + goals.iter().map(|goal| goal.distance(point)).fold(f64::MAX, f64::min)
        };
        let others = self.places_in_sight().filter(|place| !objectives.contains(place));
        let mut others: Vec<_> = others
            .filter_map(|place| Some((class(place)?, rank(place, detour(anchor(place))), place)))
            .collect();
        others.sort();
        let wanted =
            others.iter().filter(|(class, ..)| *class == 0).count().clamp(MOST_GROUND, 2 * MOST_GROUND);
        let wanted = if self.is_large { MOST_GROUND - 1 } else { wanted };
        objectives.iter().copied().chain(others.into_iter().take(wanted).map(|(.., place)| place)).collect()
    }

    fn places_in_sight(&self) -> impl Iterator<Item = PlaceId> {
        let places = self.setup.places.entries();
        places
            .filter(|(_, it)| !it.name.is_empty() && !it.hidden && it.shape.is_on(&self.setup.table))
            .map(|(id, _)| id)
    }

    /// About where the units start, if that is known.
    fn start_of(&self, units: &[UnitId]) -> Option<Point> {
        let setup = self.setup;
        let start = |&unit: &UnitId| {
            let zone =
                || Some(setup.places[*setup.start_of(unit)?.1.places().first()?].shape.anchor(&setup.table));
            setup.units[unit].position.filter(|it| it.fixed).map(|it| it.centre).or_else(zone)
        };
        let points: Vec<Point> = units.iter().filter_map(start).collect();
        let sum = points.iter().fold(Point::default(), |sum, &point| sum + point);
        (!points.is_empty()).then(|| sum * (1.0 / points.len() as f64))
    }

    pub(super) fn timings(&self, body: &Body) -> Vec<Instruction> {
        let is_convoy =
            body.units.iter().all(|&it| !self.staff.is_troop(it) && !self.setup.exits_of(it).is_empty());
        let is_asked = body.rank == Rank::Side || (body.rank == Rank::Group && !self.is_large);
        if !(is_convoy || (is_asked && self.has_troops_of_its_own(body))) {
            return Vec::new();
        }
        let turns = self.setup.turn_range().0;
        let first = body.units.iter().map(|&unit| self.staff.arrival_turns[unit]).min().unwrap_or(1);
        let mut waits = [turns.div_ceil(4) + 1, turns / 2 + 1].to_vec();
        waits.dedup();
        waits.retain(|&turn| first == 1 && turn <= turns);
        let awaits = first == 1 && !self.staff.relief[self.side].is_empty();
        let all =
            ([Timing::Press, Timing::Careful].into_iter().chain(waits.into_iter().map(Timing::WaitUntil)))
                .chain(
                    [Timing::AwaitRelief, Timing::FallBackOnRelief, Timing::WithoutRelief]
                        .into_iter()
                        .filter(|_| awaits),
                );
        all.map(Instruction::Timing).collect()
    }

    /// How it deploys, or how it comes on.
    pub(super) fn starts(&self, body: &Body) -> Vec<Vec<Instruction>> {
        let (setup, unit) = (self.setup, body.units[0]);
        let is_free = body.units.iter().any(|&unit| !setup.units[unit].position.is_some_and(|it| it.fixed));
        match setup.start_of(unit).map(|(_, start)| start) {
            Some(Start::Deploy(deployment)) if is_free && deployment.is_by_zone() => {
                let zones = deployment
                    .places
                    .iter()
                    .enumerate()
                    .map(|(index, &place)| Instruction::Zone(index, place));
                vec![self.ways(zones), self.corners(body, &deployment.places)]
            }
            Some(Start::Enter(entry)) => {
                let entries = entry
                    .choices
                    .iter()
                    .filter(|it| it.odds == Odds::Chosen)
                    .map(|it| Instruction::Entry(it.place));
                let in_any_order = setup.inherited(unit, |group| &group.any_order).is_some();
                let is_called = setup.arrival_of(unit).is_some_and(|(_, arrival)| arrival.is_called);
                let (first, turns) = (self.staff.arrival_turns[unit], setup.turn_range().0);
                let calls = [1, 2].map(|thirds| first + thirds * turns.saturating_sub(first) / 3);
                let calls =
                    calls.into_iter().filter(|&turn| is_called && turn > first).map(Instruction::CallOn);
                vec![
                    self.ways(entries),
                    Vec::from_iter(in_any_order.then_some(Instruction::SlowestFirst)),
                    calls.collect(),
                ]
            }
            Some(Start::Deploy(_)) | None => Vec::new(),
        }
    }

    /// Only those that are a good way from where it would stand anyway.
    fn corners(&self, body: &Body, zones: &[PlaceId]) -> Vec<Instruction> {
        let (setup, unit) = (self.setup, body.units[0]);
        let (ahead, abilities) = (setup.facing_at_start(unit), &self.staff.abilities);
        let stride = abilities.card(&abilities.as_it_began(unit)).stride().min(setup.table.depth / 6.0);
        let span = |way: Point| {
            let spans = zones.iter().map(|&zone| {
                let along =
                    setup.places[zone].shape.bounds().corners().map(|it| setup.table.clamp(it).dot(way));
                along.into_iter().fold(f64::MIN, f64::max) - along.into_iter().fold(f64::MAX, f64::min)
            });
            spans.fold(0.0, f64::max)
        };
        let frontage: f64 = body.units.iter().map(|&it| setup.roster_world().size(it).0).sum();
        let least = if self.is_large { stride } else { stride / 3.0 };
        let slacks =
            [(span(ahead.right()) - frontage) / 2.0, span(ahead) - setup.roster_world().size(unit).1];
        let corners = [(Corner::Left, slacks[0]), (Corner::Right, slacks[0]), (Corner::Rear, slacks[1])];
        corners
            .into_iter()
            .filter(|&(_, slack)| slack > least)
            .map(|(corner, _)| Instruction::Corner(corner))
            .collect()
    }

    pub(super) fn exits(&self, body: &Body) -> Vec<Instruction> {
        self.ways(self.setup.exits_of(body.units[0]).iter().map(|&exit| Instruction::Exit(exit)))
    }

    /// By one bridge or ford rather than another, and for a convoy by one road.
    pub(super) fn ways_round(&self, body: &Body) -> Vec<Instruction> {
        let (setup, leaves) =
            (self.setup, body.rank == Rank::Group && self.setup.exits_of(body.units[0]).len() == 1);
        let such = |wanted: Trait| {
            let has = move |&place: &PlaceId| {
                setup.places[place].kind().is_some_and(|it| setup.rules.kinds[it].has(wanted))
            };
            self.places_in_sight().filter(has)
        };
        let roads =
            such(Trait::Roadway).filter(|&it| matches!(setup.places[it].shape.form(), Form::Path { .. }));
        match self.ways(such(Trait::SpansWater).map(Instruction::Via)) {
            crossings
                if !crossings.is_empty()
                    && (leaves || (body.rank == Rank::Side && self.has_troops_of_its_own(body))) =>
            {
                crossings
            }
            _ if leaves => self.ways(roads.map(Instruction::Via)),
            _ => Vec::new(),
        }
    }

    /// None where the enemy has troops or ground out of sight. Trial games would show which way avoids them, and
    /// the side may not know that: so the general then picks by what he can see, and by lot.
    fn ways(&self, ways: impl Iterator<Item = Instruction>) -> Vec<Instruction> {
        let whole = self.staff.stage.setup;
        let has_secrets = self.staff.own[self.side.other()].iter().any(|&unit| whole.is_secret(unit))
            || whole.places.iter().any(|place| place.hidden)
            || whole
                .decisions
                .iter()
                .any(|it| it.secret && it.pinned.is_some() && it.side != Some(self.side));
        let ways: Vec<Instruction> = ways.take(MOST_ANSWERS).collect();
        if has_secrets || ways.len() < 2 { Vec::new() } else { ways }
    }

    pub(super) fn choices(&self) -> Vec<Vec<Instruction>> {
        let is_his =
            |it: &Decision| it.by == Decider::Choice && it.side == Some(self.side) && it.pinned.is_none();
        let questions = self.setup.decisions.entries().filter(|(_, it)| is_his(it)).map(|(id, decision)| {
            let (count, offered) = (decision.answers.len(), decision.answers.len().min(MOST_ANSWERS));
            let answers =
                (0..offered).map(|step| Instruction::Answer(id, step * (count - 1) / (offered - 1).max(1)));
            if matches!(decision.settles, Settles::Place(_)) { self.ways(answers) } else { answers.collect() }
        });
        questions.collect()
    }
}

/// Without those that are empty, or the same as an earlier one.
fn each_once(forces: impl Iterator<Item = Vec<UnitId>>) -> impl Iterator<Item = Vec<UnitId>> {
    let mut kept: Vec<Vec<UnitId>> = Vec::new();
    forces.for_each(|units| kept.extend((!units.is_empty() && !kept.contains(&units)).then_some(units)));
    kept.into_iter().take(1 + MOST_TARGETS)
}
