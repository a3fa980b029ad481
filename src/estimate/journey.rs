//! One unit's way from wherever it may start to one of some places.

use std::cell::OnceCell;
use std::rc::Rc;

use super::Luck;
use super::atlas::{LONG_WORK, Map};
use super::mobility::Mobility;
use super::reckoner::Reckoner;
use super::starts::Starts;
use super::timetable::{Delays, Move};
use super::way::{self, Way};
use crate::geometry::{Going, MILLIMETRE, Point, Shape, Survey};
use crate::rules::{PlaceId, UnitId};
use crate::setup::{Setup, Start};

/// Units that ask the same question share its findings.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Question {
    map: usize,
    origin: Origin,
    places: Vec<PlaceId>,
    /// The bits of its reach, of the weight of a lost die, and of its size if it enters.
    measures: [u64; 4],
}

#[derive(PartialEq, Eq, Hash)]
enum Origin {
    Zones(Vec<PlaceId>),
    Entries(Vec<PlaceId>),
    Own(UnitId),
}

impl Origin {
    fn of(setup: &Setup, unit: UnitId) -> Self {
        let is_its_own =
            setup.units[unit].position.is_some_and(|it| it.fixed || setup.heading.system.is_some());
        match setup.start_of(unit).filter(|_| !is_its_own) {
            Some((_, Start::Deploy(deployment))) if deployment.places.is_empty() => Self::Own(unit),
            Some((_, Start::Enter(entry))) if entry.appears => Self::Zones(entry.places().collect()),
            Some((_, Start::Deploy(deployment))) => Self::Zones(deployment.places.clone()),
            Some((_, Start::Enter(entry))) => Self::Entries(entry.places().collect()),
            None => Self::Own(unit),
        }
    }
}

pub(crate) struct Findings {
    starts: Starts,
    goals: Vec<Shape>,
    way: OnceCell<Option<Way>>,
    is_cut_off: OnceCell<bool>,
    dead_end: OnceCell<Option<(Point, Point)>>,
    least_cost: OnceCell<f64>,
}

pub(crate) struct Journey<'a> {
    pub(crate) unit: UnitId,
    pub(crate) mobility: Rc<Mobility>,
    reckoner: &'a Reckoner<'a>,
    map: Rc<Map>,
    findings: Rc<Findings>,
}

impl<'a> Journey<'a> {
    /// It ends when the unit's footprint reaches an exit.
    pub(crate) fn to_exit(reckoner: &'a Reckoner<'a>, unit: UnitId) -> Option<Self> {
        let exits = reckoner.setup.exits_of(unit);
        (!exits.is_empty()).then(|| Self::new(reckoner, unit, exits, reckoner.mobility(unit).reach))?
    }

    /// It ends when the unit's centre is in the place.
    pub(crate) fn into_place(reckoner: &'a Reckoner<'a>, unit: UnitId, place: PlaceId) -> Option<Self> {
        Self::new(reckoner, unit, &[place], MILLIMETRE)
    }

    /// None if the unit or a place has an error of its own.
    fn new(reckoner: &'a Reckoner<'a>, unit: UnitId, places: &[PlaceId], reach: f64) -> Option<Self> {
        let (setup, mobility) = (reckoner.setup, reckoner.mobility(unit));
        let map = reckoner.atlas.map(&mobility.going);
        let position = setup.units[unit].position;
        let is_sound = |point| setup.table.contains(point) && map.router.going_at(point) != Going::Closed;
        position.map_or(setup.entry_of(unit).is_some(), |it| is_sound(it.centre)).then_some(())?;
        let origin = Origin::of(setup, unit);
        let (front, depth) = if position.is_none() { setup.roster_world().size(unit) } else { (0.0, 0.0) };
        let measures =
            [reach, mobility.weight(Going::DropHighest, Luck::Best), front, depth].map(f64::to_bits);
        let question = Question { map: map.number, origin, places: places.to_vec(), measures };
        let findings = || {
            let shapes = places.iter().map(|&place| &setup.places[place].shape);
            let goals =
                shapes.map(|it| it.is_on(&setup.table).then(|| it.grown(reach))).collect::<Option<_>>()?;
            let (way, is_cut_off, dead_end, least_cost) = Default::default();
            Some(Rc::new(Findings {
                starts: reckoner.starts(unit, &map.router)?,
                goals,
                way,
                is_cut_off,
                dead_end,
                least_cost,
            }))
        };
        let findings =
            reckoner.atlas.findings.borrow_mut().entry(question).or_insert_with(findings).clone()?;
        Some(Self { unit, mobility, reckoner, map, findings })
    }

    /// A good way, if one was found.
    pub(crate) fn way(&self) -> Option<&Way> {
        let Findings { starts, goals, way, .. } = &*self.findings;
        let find = || {
            let atlas = &self.reckoner.atlas;
            atlas.can_afford(goals.len() * way::MOST_STARTS).then_some(())?;
            let found = Way::find(&self.map.router, self.position(), &starts.shapes, goals);
            // A search that fails has been everywhere.
            atlas.spend(if found.is_none() { LONG_WORK } else { 0 });
            Some(found?.after(starts.lead_in))
        };
        way.get_or_init(find).as_ref()
    }

    /// How much of its moves that way would take.
    pub(crate) fn cost(&self, luck: Luck) -> Option<f64> {
        Some(self.way()?.cost(|going| self.mobility.weight(going, luck)))
    }

    /// Whether it is certain that there is no way at all.
    pub(crate) fn is_cut_off(&self) -> bool {
        let Findings { starts, goals, is_cut_off, .. } = &*self.findings;
        let is_proved = || self.survey(1).is_some_and(|survey| !survey.may_connect(&starts.shapes, goals));
        // Once there is a survey, it is quicker to ask than a search that fails.
        let may_be = || self.map.is_surveyed() || self.way().is_none();
        *is_cut_off.get_or_init(|| starts.shapes.is_empty() || (may_be() && is_proved()))
    }

    /// Whether no entry of it is open to it.
    pub(crate) fn is_barred(&self) -> bool {
        self.findings.starts.shapes.is_empty()
    }

    /// Where it is stopped: the nearest that it gets, and the goal's nearest point to that.
    pub(crate) fn dead_end(&self) -> Option<(Point, Point)> {
        let Findings { starts, goals, dead_end, .. } = &*self.findings;
        *dead_end.get_or_init(|| {
            self.reckoner.atlas.can_afford(LONG_WORK).then_some(())?;
            way::dead_end(&self.map.router, self.position(), &starts.shapes, goals)
        })
    }

    pub(crate) fn map(&self) -> &Map {
        &self.map
    }

    pub(crate) fn delays(&self, luck: Luck) -> Option<Delays> {
        Some(Delays {
            queued: self.reckoner.queued(self.unit, luck),
            ..self.reckoner.delays(self.unit, luck)?
        })
    }

    /// False for a unit that is due after the game has ended, which has its own error.
    pub(crate) fn may_start(&self) -> bool {
        self.reckoner.may_start(self.unit)
    }

    /// The move that ends the good way.
    pub(crate) fn end(&self, luck: Luck) -> Option<Move> {
        self.move_that_covers(self.cost(luck)?, luck)
    }

    pub(crate) fn move_that_covers(&self, cost: f64, luck: Luck) -> Option<Move> {
        self.reckoner.moves(&self.mobility, self.delays(luck)?, luck).find(|it| it.covered >= cost)
    }

    /// Its last move up to the end of a turn.
    pub(crate) fn last_move_by(&self, turn: u32, luck: Luck) -> Option<Move> {
        self.reckoner.moves(&self.mobility, self.delays(luck)?, luck).take_while(|it| it.turn <= turn).last()
    }

    /// Whether it is there by the end of the game's set length, at average dice.
    pub(crate) fn is_comfortable(&self) -> bool {
        self.cost(Luck::Average) == Some(0.0) && self.reckoner.setup.entry_of(self.unit).is_none()
            || self.end(Luck::Average).is_some_and(|end| end.turn <= self.reckoner.setup.turns.rule.count)
    }

    /// Whether it is certain that no dice and no way get it there before the game ends.
    pub(crate) fn is_too_far(&self) -> bool {
        if self.is_comfortable() || self.mobility.may_be_carried {
            return false;
        }
        let last_move = self.last_move_by(self.reckoner.setup.turns.rule.last_possible(), Luck::Best);
        let covered = last_move.map_or(0.0, |it| it.covered + self.mobility.swing);
        self.cost(Luck::Best).is_none_or(|cost| cost > covered) && self.least_cost() > covered
    }

    /// No way takes less of its moves than this.
    pub(crate) fn least_cost(&self) -> f64 {
        let Findings { starts, goals, least_cost, .. } = &*self.findings;
        *least_cost.get_or_init(|| {
            let weight = |going| self.mobility.weight(going, Luck::Best);
            let surveyed = self.cost(Luck::Best).and_then(|known| {
                self.survey(LONG_WORK)?.least_cost(&starts.shapes, goals, weight, known - starts.lead_in)
            });
            (surveyed.unwrap_or(0.0) + starts.lead_in).max(self.straight_distance())
        })
    }

    /// No more than the distance from any start to any goal.
    pub(crate) fn straight_distance(&self) -> f64 {
        let Findings { starts, goals, .. } = &*self.findings;
        let pairs =
            starts.shapes.iter().flat_map(|start| goals.iter().map(move |goal| start.least_distance(goal)));
        pairs.fold(f64::INFINITY, f64::min) + starts.lead_in
    }

    fn position(&self) -> Option<Point> {
        self.reckoner.setup.units[self.unit].position.map(|position| position.centre)
    }

    /// For a query that costs as much as this many quick routes.
    fn survey(&self, routes: usize) -> Option<&Survey> {
        let atlas = &self.reckoner.atlas;
        atlas.survey(&self.map, &self.mobility.going).filter(|_| atlas.can_afford(routes))
    }
}
