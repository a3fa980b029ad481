//! The state of one game.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Stage;
use super::decided::Decided;
use super::strip_index::StripIndex;
use super::terrain::{Mark, Terrain};
use crate::geometry::{Bounds, Disc, Footprint, Ground, Point};
use crate::rules::{CounterId, GroupId, List, PlaceId, SideId, UnitId, WordId, WordSet};
use crate::setup::Setup;

#[derive(Clone)]
pub(crate) struct Board<'s> {
    pub stage: &'s Stage<'s>,
    pub setup: &'s Setup,
    /// From 1.
    pub turn: u32,
    pub(super) decided: Decided,
    /// The side that moves first, unless the dice say otherwise later.
    pub(super) first: SideId,
    pub(super) units: List<UnitId, UnitState>,
    /// Each side's units on the table, in the order written.
    pub(super) on_table: [Vec<UnitId>; 2],
    /// A row for each unit.
    counters: Vec<i32>,
    /// A pair for each counter.
    side_counters: SmallVec<[i32; 8]>,
    /// Whether a step has ended this phase for each side.
    pub(super) phase_ended: [bool; 2],
    /// The chips that each unit has face down, the next one last.
    pub(super) chips: List<UnitId, SmallVec<[WordId; 4]>>,
    /// The points of each unit's latest move, while it is fresh enough to be fired on.
    pub(super) trails: List<UnitId, SmallVec<[Point; 2]>>,
    pub(super) courses: List<UnitId, Course>,
    /// Of the courses.
    pub(super) index: StripIndex,
    /// In order of contact.
    pub(super) bouts: Vec<Bout>,
    /// The one being fought.
    pub(super) bout: Option<Bout>,
    pub(super) terrain: Arc<Terrain>,
    /// The pieces that a rule has removed, whether or not they had been discovered.
    pub(super) removed: Vec<PlaceId>,
    /// For each of the stage's contested places.
    pub(super) controllers: Vec<Option<SideId>>,
    pub(super) waves: Vec<WaveState>,
    /// The place that each of the stage's doors has rolled.
    pub(super) doors: Vec<Option<PlaceId>>,
    /// The groups that are still held.
    pub(super) held: Vec<GroupId>,
    pub(super) broken: [bool; 2],
    /// How many units of each side the enemy has yet to learn of.
    pub(super) unknown: [u32; 2],
    /// The dummy blinds on the table.
    pub(super) dummies: Vec<Dummy>,
    /// The groups whose dummies have yet to be put there.
    pub(super) dummies_to_place: Vec<GroupId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Presence {
    Waiting,
    OnTable,
    Exited,
    Destroyed,
    Captured,
    /// A roll or a choice has left it out of the game.
    Absent,
}

impl Presence {
    pub(crate) fn is_lost(self) -> bool {
        matches!(self, Self::Destroyed | Self::Captured)
    }

    pub(crate) fn is_standing(self) -> bool {
        matches!(self, Self::Waiting | Self::OnTable)
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct UnitState {
    pub presence: Presence,
    pub side: SideId,
    pub is_leader: bool,
    /// Whether it is in play beyond an edge, out of all reach. Its footprint then runs the length of that edge.
    pub is_beyond_edge: bool,
    /// An attached unit has its host's. It may be smaller than the rules say, where there is no more room.
    pub footprint: Footprint,
    /// Of the footprint.
    pub radius: f64,
    /// At its centre.
    pub ground: Ground,
    pub words: WordSet,
    pub strength: u32,
    /// What it began with.
    pub first_strength: u32,
    pub host: Option<UnitId>,
    /// Whether the enemy has learnt of it.
    pub known: bool,
    /// Since its turn began.
    pub moved: bool,
    /// How far, if it has.
    pub distance_moved: f32,
    /// Whether it has had its order this phase.
    pub spent: bool,
    /// Whether the move being measured leaves the road.
    pub leaves_road: bool,
    pub last_fell: bool,
    /// Whether it has been captured and has stayed on the table, so that `side` is now its captor's.
    pub is_taken: bool,
}

impl UnitState {
    pub(crate) fn is_on_table(&self) -> bool {
        self.presence == Presence::OnTable
    }

    /// How it stands for the side that it began on.
    pub(crate) fn fate(&self) -> Presence {
        if self.is_taken { Presence::Captured } else { self.presence }
    }

    pub(super) fn note_move(&mut self, distance: f64) {
        self.distance_moved = distance as f32 + if self.moved { self.distance_moved } else { 0.0 };
        self.moved = true;
    }

    pub(crate) fn takes_room(&self) -> bool {
        !self.is_leader && self.host.is_none() && !self.is_beyond_edge
    }

    /// No more than the distance from edge to edge, and far cheaper.
    pub(crate) fn least_distance(&self, other: &Self) -> f64 {
        self.footprint.centre.distance(other.footprint.centre) - self.radius - other.radius
    }
}

/// All the ground that a unit stands on, or has passed over along its trail.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub disc: Disc,
    /// False only if its centre was never on high ground.
    pub may_be_high: bool,
}

impl Course {
    const NOWHERE: Self =
        Self { disc: Disc { centre: Point::new(0.0, 0.0), radius: 0.0 }, may_be_high: false };
}

/// A charger in contact, waiting for the melee.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Bout {
    pub attacker: UnitId,
    pub defender: UnitId,
    /// Where the charger's centre started; none where the defender has come to a friend's help.
    pub from: Option<Point>,
    /// What was left of the charge move on contact.
    pub charge_left: f64,
    /// Whether the two have fought already, so that the attacker is no longer charging.
    pub goes_on: bool,
    /// Whether they have done so in this phase.
    pub is_fought: bool,
    /// Whether the defender has taken a reaction to it.
    pub is_answered: bool,
}

impl Bout {
    pub(crate) fn of_charge(attacker: UnitId, defender: UnitId, from: Point, charge_left: f64) -> Self {
        Self {
            attacker,
            defender,
            from: Some(from),
            charge_left,
            goes_on: false,
            is_fought: false,
            is_answered: false,
        }
    }

    pub(crate) fn awaits_answer(&self) -> bool {
        !self.goes_on && !self.is_answered
    }

    pub(crate) fn is_between(&self, units: [UnitId; 2]) -> bool {
        units.iter().all(|&unit| self.involves(unit))
    }

    pub(crate) fn involves(&self, unit: UnitId) -> bool {
        self.attacker == unit || self.defender == unit
    }
}

/// A blind with nothing under it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Dummy {
    /// The unit whose size it has, and which it is spotted like.
    pub like: UnitId,
    pub footprint: Footprint,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct WaveState {
    pub due: bool,
    /// If it is due, the turn in which it fell due.
    pub came_on: u32,
    pub steps_rolled: usize,
    /// The turn in which its time came, if it has. It may still have to wait.
    pub ready_since: Option<u32>,
}

impl<'s> Board<'s> {
    /// The table as the setup lays it, at the start of turn 1.
    pub(crate) fn new(stage: &'s Stage<'s>) -> Self {
        Self::deployed(stage, stage.setup)
    }

    /// The same, with the units as a settled copy of the setup has them.
    pub(super) fn deployed(stage: &'s Stage<'s>, settled: &Setup) -> Self {
        let setup = stage.setup;
        let mut board = Self {
            stage,
            setup,
            turn: 1,
            decided: Decided::typical(setup),
            first: setup.first,
            units: List::default(),
            on_table: [Vec::new(), Vec::new()],
            counters: vec![0; setup.units.len() * setup.rules.counters.len()],
            side_counters: SmallVec::from_elem(0, 2 * setup.rules.counters.len()),
            phase_ended: [false; 2],
            chips: setup.units.iter().map(|_| SmallVec::new()).collect(),
            trails: setup.units.iter().map(|_| SmallVec::new()).collect(),
            courses: setup.units.iter().map(|_| Course::NOWHERE).collect(),
            index: StripIndex::new(&setup.table, setup.units.len()),
            bouts: Vec::new(),
            bout: None,
            terrain: Arc::clone(&stage.terrain),
            removed: Vec::new(),
            controllers: stage.contested.iter().map(|&place| setup.places[place].controlled_by).collect(),
            waves: vec![WaveState::default(); stage.waves.len()],
            doors: vec![None; stage.doors.len()],
            held: setup.groups.ids().filter(|&group| setup.groups[group].held_until.is_some()).collect(),
            broken: [false; 2],
            unknown: [0; 2],
            dummies: Vec::new(),
            dummies_to_place: setup
                .groups
                .ids()
                .filter(|&group| setup.groups[group].blinds.is_some())
                .collect(),
        };
        setup.units.ids().for_each(|unit| board.lay_out(settled, unit));
        board.update_control();
        board
    }

    fn lay_out(&mut self, setup: &Setup, id: UnitId) {
        let unit = &setup.units[id];
        let beyond = setup.off_table(id).map(|edge| setup.table.beyond(edge));
        let placed = setup.footprint(id).or(beyond);
        let footprint = placed.unwrap_or_else(|| setup.footprint_at(id, Point::default(), 0.0));
        let known = !setup.is_hidden(id);
        self.units.push(UnitState {
            presence: match placed {
                _ if !unit.takes_part => Presence::Absent,
                Some(_) => Presence::OnTable,
                None => Presence::Waiting,
            },
            side: unit.side,
            is_leader: unit.is_leader,
            is_beyond_edge: beyond.is_some(),
            footprint,
            radius: footprint.radius(),
            ground: placed
                .filter(|_| beyond.is_none())
                .map_or(Ground::OPEN, |_| self.terrain.landscape.ground_at(footprint.centre)),
            words: unit.words,
            strength: unit.strength,
            first_strength: unit.strength,
            host: unit.with,
            known,
            moved: false,
            distance_moved: 0.0,
            spent: false,
            leaves_road: false,
            last_fell: false,
            is_taken: false,
        });
        self.unknown[unit.side] += u32::from(!known);
        if placed.is_some() {
            self.on_table[unit.side].push(id);
            self.note_position(id);
        }
        for &(counter, value) in &unit.counters {
            *self.counter_mut(id, counter) = value;
        }
    }

    /// The umpire's view of a unit.
    pub(crate) fn unit(&self, unit: UnitId) -> &UnitState {
        &self.units[unit]
    }

    fn counter_slot(&self, unit: UnitId, counter: CounterId) -> usize {
        unit.index() * self.setup.rules.counters.len() + counter.0 as usize
    }

    /// 0 once the unit is out of play.
    pub(crate) fn counter(&self, unit: UnitId, counter: CounterId) -> i32 {
        if self.units[unit].presence.is_standing() {
            self.counters[self.counter_slot(unit, counter)]
        } else {
            0
        }
    }

    /// All of them, of a unit that is still in play.
    pub(super) fn counters(&self, unit: UnitId) -> &[i32] {
        let count = self.setup.rules.counters.len();
        &self.counters[unit.index() * count..][..count]
    }

    pub(super) fn counter_mut(&mut self, unit: UnitId, counter: CounterId) -> &mut i32 {
        let slot = self.counter_slot(unit, counter);
        &mut self.counters[slot]
    }

    pub(crate) fn side_counter(&self, side: SideId, counter: CounterId) -> i32 {
        self.side_counters[2 * counter.0 as usize + side as usize]
    }

    pub(super) fn side_counter_mut(&mut self, side: SideId, counter: CounterId) -> &mut i32 {
        &mut self.side_counters[2 * counter.0 as usize + side as usize]
    }

    /// Whether a terrain piece is on the table: not hidden, and not removed.
    pub(crate) fn is_in_force(&self, place: PlaceId) -> bool {
        self.terrain.in_force[place]
    }

    /// The units that are still attached to this one.
    pub(crate) fn attached(&self, host: UnitId) -> impl Iterator<Item = UnitId> {
        self.stage.roles[host]
            .attached
            .iter()
            .copied()
            .filter(move |&unit| self.units[unit].host == Some(host))
    }

    /// Puts the unit, and those attached to it, on this footprint.
    pub(super) fn place(&mut self, unit: UnitId, footprint: Footprint) {
        let (radius, ground) = (footprint.radius(), self.terrain.landscape.ground_at(footprint.centre));
        for &id in self.stage.roles[unit].attached.iter().chain([&unit]) {
            let state = &mut self.units[id];
            if id == unit || state.host == Some(unit) {
                (state.footprint, state.radius, state.ground) = (footprint, radius, ground);
                self.note_position(id);
            }
        }
    }

    fn note_position(&mut self, unit: UnitId) {
        let (state, here) = (&self.units[unit], self.units[unit].footprint.centre);
        let centres = Bounds::around(self.trails[unit].iter().copied().chain([here]));
        let radius = centres.min.distance(centres.max) / 2.0 + state.radius;
        self.index.set(unit.index(), || centres.grown(state.radius));
        let may_be_high = self.terrain.may_be_high(self.setup, centres);
        self.courses[unit] = Course { disc: Disc { centre: centres.centre(), radius }, may_be_high };
    }

    /// Its latest move can no longer be fired on.
    pub(super) fn forget_trail(&mut self, unit: UnitId) {
        if !self.trails[unit].is_empty() {
            self.trails[unit].clear();
            self.note_position(unit);
        }
    }

    /// Gives the unit to the other side, with no strength.
    pub(super) fn change_hands(&mut self, unit: UnitId) {
        self.set_presence(unit, Presence::Captured);
        let state = &mut self.units[unit];
        (state.side, state.strength, state.is_taken) = (state.side.other(), 0, !state.is_taken);
        self.set_presence(unit, Presence::OnTable);
    }

    pub(super) fn set_presence(&mut self, unit: UnitId, presence: Presence) {
        self.units[unit].presence = presence;
        let list = &mut self.on_table[self.units[unit].side];
        match (list.binary_search(&unit), presence) {
            (Err(slot), Presence::OnTable) => list.insert(slot, unit),
            (Ok(slot), gone) if gone != Presence::OnTable => drop(list.remove(slot)),
            _ => {}
        }
        self.bouts.retain(|bout| !bout.involves(unit));
    }

    /// Lets each side know of every enemy unit.
    pub(super) fn reveal_all(&mut self) {
        self.units.iter_mut().for_each(|unit| unit.known = true);
        self.unknown = [0; 2];
    }

    pub(super) fn update_control(&mut self) {
        for (slot, &place) in self.stage.contested.iter().enumerate() {
            self.controllers[slot] = self.scene().holder(place).or(self.controllers[slot]);
        }
    }

    pub(super) fn set_marks(&mut self, marks: Vec<Mark>) {
        self.terrain = Arc::new(Terrain::new(self.setup, self.terrain.in_force.clone(), marks.into()));
    }

    /// Takes these statuses off every unit of the side that is on the table, and off the places that it marked.
    pub(super) fn lapse(&mut self, side: SideId, statuses: WordSet) {
        let lapses = |mark: &Mark| mark.side == side && mark.status.meets(statuses);
        if self.terrain.marks.iter().any(lapses) {
            self.set_marks(self.terrain.marks.iter().copied().filter(|mark| !lapses(mark)).collect());
        }
        if statuses != WordSet::EMPTY {
            for &unit in &self.on_table[side] {
                self.units[unit].words = self.units[unit].words.without(statuses);
            }
        }
    }
}
