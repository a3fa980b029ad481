//! Sides, groups and units.

use std::iter;

use super::{Odds, Setup};
use crate::geometry::{Edge, Footprint, Point};
use crate::rules::{
    Chance, CounterId, Expr, ForceId, GroupId, PlaceId, SideId, Stat, TroopId, UnitId, WordSet,
};

/// A statement, with the author's own wording of it if he gave one.
#[derive(Debug, Clone)]
pub(crate) struct Worded<T> {
    pub rule: T,
    pub printed: Option<String>,
}

#[derive(Debug, Clone)]
pub(crate) struct Side {
    pub group: GroupId,
    pub home: Edge,
}

/// Holds only the statements written in it: [`Setup::inherited`] finds those that apply to a unit.
#[derive(Debug, Clone)]
pub(crate) struct Group {
    pub name: String,
    pub title: String,
    pub side: SideId,
    /// None for a side.
    pub parent: Option<GroupId>,
    pub start: Option<Worded<Start>>,
    pub arrival: Option<Worded<Arrival>>,
    /// Whether the player sets the order in which its units march on.
    pub any_order: Option<Worded<()>>,
    /// Any one of the places.
    pub exit: Option<Worded<Vec<PlaceId>>>,
    pub stay: Option<Worded<bool>>,
    /// Once this has held, the group is free for good. `until turn 6` is `turn >= 6`.
    pub held_until: Option<Worded<Expr>>,
    pub hidden: Option<Worded<bool>>,
    /// How many dummies there are besides a marker for each unit. The units themselves are hidden.
    pub blinds: Option<Worded<u32>>,
    pub plan: Option<Worded<Plan>>,
    pub player: Option<String>,
    pub briefing: Option<String>,
    pub goals: Vec<Worded<Goal>>,
    pub stats: Vec<Stat>,
    pub notes: Vec<String>,
}

/// One player's private aim, judged when the game ends.
#[derive(Debug, Clone)]
pub(crate) struct Goal {
    pub title: String,
    pub condition: Expr,
}

/// An inner group's `deploy` or `enter` replaces either of an outer group's.
#[derive(Debug, Clone)]
pub(crate) enum Start {
    Deploy(Deployment),
    Enter(Entry),
}

#[derive(Debug, Clone)]
pub(crate) struct Deployment {
    /// Any one of them, at the player's choice. There may be none, with `near` or `off`.
    pub places: Vec<PlaceId>,
    /// A compass bearing in degrees.
    pub facing: Option<f64>,
    pub from_enemy: Option<f64>,
    pub near: Option<Near>,
    /// The edge that the units stay beyond, with no position. They may fire from any point of it.
    pub off: Option<Edge>,
}

/// Each unit starts within `distance` of some unit of the force, from edge to edge.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Near {
    pub distance: f64,
    pub force: ForceId,
}

impl Deployment {
    /// Whether its zones alone say where the units may stand.
    pub(crate) fn is_by_zone(&self) -> bool {
        self.near.is_none() && self.off.is_none()
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub choices: Vec<EntryChoice>,
    /// Whether the units are put down in the place, rather than marching on from its edge.
    pub appears: bool,
    pub each: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct EntryChoice {
    pub place: PlaceId,
    pub odds: Odds,
}

#[derive(Debug, Clone)]
pub(crate) struct Arrival {
    pub timing: Timing,
    /// How many turns after that they come.
    pub delay: u32,
    /// Whether they then wait until their player calls for them.
    pub is_called: bool,
    /// Whether each unit waits for the one before it, and then for the timing to be met again in a later turn.
    pub singly: bool,
    pub each: bool,
}

#[derive(Debug, Clone)]
pub(crate) enum Timing {
    /// In order of turn. A step that falls in the enemy's turn is rolled in the side's next.
    Steps(Vec<ArrivalStep>),
    /// A roll in each of the side's turns from this one on.
    From {
        turn: u32,
        chance: Chance,
    },
    When(Expr),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct ArrivalStep {
    pub turn: u32,
    /// None where it is certain.
    pub chance: Option<Chance>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Plan {
    Hold(PlaceId),
    Attack(ForceId),
    /// `plan attack` with the name of a place.
    Take(PlaceId),
    Escort(ForceId),
    Exit,
}

#[derive(Debug, Clone)]
pub(crate) struct Unit {
    /// Its id: lower case, and `camels.1` for one of a `count`.
    pub name: String,
    pub title: String,
    /// The name and title that it shares with the others of its `count`.
    pub batch: Option<(String, String)>,
    pub side: SideId,
    /// The innermost group that it is written in, which a leader commands.
    pub group: GroupId,
    pub troop: TroopId,
    /// A leader takes up no room.
    pub is_leader: bool,
    pub words: WordSet,
    pub strength: u32,
    /// The counters that it keeps track of, and where they start. Any other starts at 0.
    pub counters: Vec<(CounterId, i32)>,
    /// Frontage and depth, where the author gave them for it or its troop.
    pub size: Option<(f64, f64)>,
    /// The unit that it is attached to, which is itself attached to none. It shares that unit's position,
    /// arrival and exit, and takes up no room.
    pub with: Option<UnitId>,
    /// False only in a settled setup, of a unit that a roll or a choice has left out.
    pub takes_part: bool,
    /// Its own `facing`, as a compass bearing.
    pub facing: Option<f64>,
    /// None if it enters later, or is off the table.
    pub position: Option<Position>,
    pub stats: Vec<Stat>,
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Position {
    pub centre: Point,
    /// A compass bearing in degrees.
    pub facing: f64,
    /// Whether the author gave it with `at`, rather than the compiler finding it.
    pub fixed: bool,
}

/// A unit, a `count`, a group or a side, as a condition names it.
#[derive(Debug, Clone)]
pub(crate) struct Force {
    pub name: String,
    pub title: String,
    pub side: SideId,
    /// The group or side, if that is what was named.
    pub group: Option<GroupId>,
    /// Sorted, and with the leaders, whom `in`, `for` and `distance` take in.
    pub members: Vec<UnitId>,
}

impl Group {
    /// Whether it hides its units or shows them, if it says.
    pub(crate) fn hides(&self) -> Option<bool> {
        self.blinds.as_ref().map(|_| true).or(self.hidden.as_ref().map(|hidden| hidden.rule))
    }

    pub(crate) fn deploys_in(&self, place: PlaceId) -> bool {
        matches!(&self.start, Some(Worded { rule: Start::Deploy(it), .. }) if it.places.contains(&place))
    }
}

impl Entry {
    pub(crate) fn places(&self) -> impl Iterator<Item = PlaceId> + Clone {
        self.choices.iter().map(|choice| choice.place)
    }
}

impl Start {
    pub(crate) fn places(&self) -> Vec<PlaceId> {
        match self {
            Self::Deploy(deployment) => deployment.places.clone(),
            Self::Enter(entry) => entry.places().collect(),
        }
    }
}

impl Setup {
    /// The group, then each that it lies inside, ending with the side.
    pub(crate) fn lineage(&self, group: GroupId) -> impl Iterator<Item = GroupId> {
        iter::successors(Some(group), |&group| self.groups[group].parent)
    }

    /// The innermost statement of some kind that holds for the unit, and the group that gives it.
    pub(crate) fn inherited<'a, T>(
        &'a self,
        unit: UnitId,
        statement: impl Fn(&'a Group) -> &'a Option<Worded<T>>,
    ) -> Option<(GroupId, &'a T)> {
        self.lineage(self.units[unit].group)
            .take_while(|_| self.units[unit].takes_part)
            .find_map(|id| Some((id, &statement(&self.groups[id]).as_ref()?.rule)))
    }

    /// The unit that it is attached to, or else itself.
    pub(crate) fn host(&self, unit: UnitId) -> UnitId {
        self.units[unit].with.unwrap_or(unit)
    }

    pub(crate) fn start_of(&self, unit: UnitId) -> Option<(GroupId, &Start)> {
        self.inherited(self.host(unit), |group| &group.start)
    }

    pub(crate) fn entry_of(&self, unit: UnitId) -> Option<(GroupId, &Entry)> {
        match self.start_of(unit)? {
            (group, Start::Enter(entry)) => Some((group, entry)),
            (_, Start::Deploy(_)) => None,
        }
    }

    /// The same, for a unit that marches on from an edge.
    pub(crate) fn edge_entry_of(&self, unit: UnitId) -> Option<(GroupId, &Entry)> {
        self.entry_of(unit).filter(|(_, entry)| !entry.appears)
    }

    /// The edge that the unit stays beyond, if it is off the table for the whole game.
    pub(crate) fn off_table(&self, unit: UnitId) -> Option<Edge> {
        match self.start_of(unit)? {
            (_, Start::Deploy(deployment)) => deployment.off,
            (_, Start::Enter(_)) => None,
        }
    }

    pub(crate) fn arrival_of(&self, unit: UnitId) -> Option<(GroupId, &Arrival)> {
        self.entry_of(unit).and(self.inherited(self.host(unit), |group| &group.arrival))
    }

    pub(crate) fn exits_of(&self, unit: UnitId) -> &[PlaceId] {
        self.inherited(self.host(unit), |group| &group.exit).map_or(&[], |(_, places)| places)
    }

    pub(crate) fn stays(&self, unit: UnitId) -> bool {
        self.inherited(unit, |group| &group.stay).is_some_and(|(_, stays)| *stays)
            || self.off_table(unit).is_some()
    }

    pub(crate) fn is_hidden(&self, unit: UnitId) -> bool {
        let is_hidden = |unit| self.hider_of(unit).is_some_and(|it| self.groups[it].hides() == Some(true));
        is_hidden(unit) || is_hidden(self.host(unit))
    }

    /// The innermost group that says whether the unit is hidden.
    fn hider_of(&self, unit: UnitId) -> Option<GroupId> {
        let unit = &self.units[unit];
        self.lineage(unit.group)
            .find(|&group| self.groups[group].hides().is_some())
            .filter(|_| unit.takes_part)
    }

    /// The group whose `blinds` gives the unit a marker of its own.
    pub(crate) fn blinds_of(&self, unit: UnitId) -> Option<GroupId> {
        self.hider_of(unit).filter(|&group| self.groups[group].blinds.is_some() && self.takes_room(unit))
    }

    pub(crate) fn on_blinds(&self, group: GroupId) -> impl Iterator<Item = UnitId> + Clone {
        self.units.ids().filter(move |&unit| self.blinds_of(unit) == Some(group))
    }

    /// The innermost group that names a player for this one.
    pub(crate) fn player_of(&self, group: GroupId) -> Option<GroupId> {
        self.lineage(group).find(|&it| self.groups[it].player.is_some())
    }

    /// Whether both groups name the same player, on one side.
    pub(crate) fn share_a_player(&self, one: GroupId, other: GroupId) -> bool {
        let player = |id: GroupId| self.groups[id].player.as_ref().map(|it| it.trim().to_lowercase());
        self.groups[one].side == self.groups[other].side
            && player(one).is_some()
            && player(one) == player(other)
    }

    /// The outermost groups, within the side, that name the same player as this one.
    pub(crate) fn command_of(&self, own: GroupId) -> Vec<GroupId> {
        let is_his = |id: GroupId| self.groups[id].parent.is_some() && self.share_a_player(id, own);
        self.groups.ids().filter(|&id| is_his(id) && !self.lineage(id).skip(1).any(is_his)).collect()
    }

    pub(crate) fn goals(&self) -> impl Iterator<Item = (GroupId, &Worded<Goal>)> {
        self.groups.entries().flat_map(|(id, group)| group.goals.iter().map(move |goal| (id, goal)))
    }

    /// The group that makes the unit's roll for a statement given by `giver`: with `each`, the one just inside it.
    pub(crate) fn rolling_group(&self, unit: UnitId, giver: GroupId, each: bool) -> GroupId {
        let inner =
            self.lineage(self.units[self.host(unit)].group).take_while(|&group| group != giver).last();
        inner.filter(|_| each).unwrap_or(giver)
    }

    /// The units that the victory measures count: leaders only where nobody else is named.
    pub(crate) fn counted(&self, force: ForceId) -> impl Iterator<Item = UnitId> + Clone {
        let force = &self.forces[force];
        force.members.iter().copied().filter(|&unit| force.group.is_none() || !self.units[unit].is_leader)
    }

    /// Whether it may have to wait at its entry for others who come in the same turn.
    pub(crate) fn may_queue(&self, unit: UnitId) -> bool {
        self.takes_room(unit) && !self.arrival_of(unit).is_some_and(|(_, arrival)| arrival.singly)
    }

    /// Whether it keeps other units off the ground that it stands on.
    pub(crate) fn takes_room(&self, unit: UnitId) -> bool {
        !self.units[unit].is_leader && self.units[unit].with.is_none()
    }

    /// The unit as it starts, if it were to stand at `centre` and face the compass bearing `facing`.
    pub(crate) fn footprint_at(&self, unit: UnitId, centre: Point, facing: f64) -> Footprint {
        let (frontage, depth) = self.roster_world().size(self.host(unit));
        Footprint {
            centre,
            facing: Point::from_bearing(facing),
            half_front: frontage / 2.0,
            half_depth: depth / 2.0,
        }
    }

    /// The way that it faces if it is deployed, as a unit vector.
    pub(crate) fn facing_at_start(&self, unit: UnitId) -> Point {
        let ordered = match self.start_of(unit) {
            Some((_, Start::Deploy(deployment))) => deployment.facing,
            Some((_, Start::Enter(_))) | None => None,
        };
        self.units[unit]
            .facing
            .or(ordered)
            .map_or(self.sides[self.units[unit].side].home.inward(), Point::from_bearing)
    }

    /// Where the unit starts, if it starts on the table.
    pub(crate) fn footprint(&self, unit: UnitId) -> Option<Footprint> {
        self.units[unit].position.map(|position| self.footprint_at(unit, position.centre, position.facing))
    }
}
