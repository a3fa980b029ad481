//! What the general works out once from the setup as his side knows it, for every game of it.

use std::sync::OnceLock;

use super::abilities::{Abilities, Footing};
use super::aims::Aims;
use super::instructions::Mission;
use super::repertoire::Repertoire;
use super::tempo::Tempo;
use super::timing::LONGEST_WAIT;
use crate::geometry::{Bounds, Ground, Point};
use crate::resolver::Stage;
use crate::rules::{ActionId, Advice, List, PlaceId, SideId, UnitId};
use crate::setup::{Setup, Timing};

/// A place's posts lie on a grid with this many rows and columns each side of its middle.
const POSTS_ASIDE: i32 = 3;

pub(crate) struct Staff<'s> {
    pub(crate) stage: &'s Stage<'s>,
    pub(super) abilities: Abilities<'s>,
    pub(super) aims: [Aims; 2],
    pub(super) tempo: [Tempo; 2],
    pub(super) plans: List<UnitId, Option<Mission>>,
    /// The units that each side begins with.
    pub(super) own: [Vec<UnitId>; 2],
    /// About when each unit first could come on, and 1 for one that starts on the table.
    pub(super) arrival_turns: List<UnitId, u32>,
    /// Each side's troops that come later, and soon enough to be waited for.
    pub(super) relief: [Vec<UnitId>; 2],
    repertoires: [OnceLock<Repertoire>; 2],
    /// For each side, what each unit is worth to it at full strength, its own average unit being 1.
    pub(super) values: [List<UnitId, f64>; 2],
    /// The pieces that give cover.
    pub(super) shelters: [Vec<(PlaceId, Bounds)>; 2],
    /// For each side, where it takes each unit to be making for.
    pub(super) exits: [List<UnitId, &'s [PlaceId]>; 2],
    /// The actions that carry a hint.
    pub(super) advised: Vec<ActionId>,
    posts: List<PlaceId, OnceLock<Vec<Post>>>,
}

/// A spot to stand on inside a place.
#[derive(Clone, Copy)]
pub(super) struct Post {
    pub point: Point,
    pub ground: Ground,
}

impl<'s> Staff<'s> {
    pub(crate) fn new(stage: &'s Stage<'s>) -> Self {
        let (setup, abilities) = (stage.setup, Abilities::new(stage));
        let aims = SideId::BOTH.map(|side| Aims::of(stage, side));
        let advised = setup
            .rules
            .actions
            .entries()
            .filter(|(_, it)| it.prompt.is_none() && !matches!(it.advice, Advice::None));
        let own = SideId::BOTH
            .map(|side| Vec::from_iter(setup.units.ids().filter(|&it| setup.units[it].side == side)));
        let arrival_turns: List<UnitId, u32> =
            setup.units.ids().map(|unit| arrival_turn(setup, unit)).collect();
        let waited_for = 2..=(LONGEST_WAIT * f64::from(setup.turn_range().0)) as u32;
        let is_relief = |&unit: &UnitId| is_troop(stage, unit) && waited_for.contains(&arrival_turns[unit]);
        Self {
            stage,
            relief: own.each_ref().map(|units| units.iter().copied().filter(is_relief).collect()),
            own,
            arrival_turns,
            repertoires: Default::default(),
            values: SideId::BOTH.map(|side| values(stage, &abilities, side, &aims[side])),
            abilities,
            aims,
            tempo: SideId::BOTH.map(|side| Tempo::of(stage.known_to(side), side)),
            plans: setup
                .units
                .ids()
                .map(|unit| {
                    stage
                        .known_to(setup.units[unit].side)
                        .inherited(unit, |group| &group.plan)
                        .map(|(_, &plan)| Mission::of_plan(setup, plan))
                })
                .collect(),
            shelters: SideId::BOTH.map(|side| shelters(stage, side)),
            exits: SideId::BOTH.map(|side| exits(stage, side)),
            advised: advised.map(|(id, _)| id).collect(),
            posts: setup.places.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    pub(crate) fn repertoire(&self, side: SideId) -> &Repertoire {
        self.repertoires[side].get_or_init(|| Repertoire::of(self, side))
    }

    pub(crate) fn has_objectives(&self, side: SideId) -> bool {
        !self.aims[side].objectives.is_empty()
    }

    pub(crate) fn has_plans(&self, side: SideId) -> bool {
        self.own[side].iter().any(|&unit| self.plans[unit].is_some())
    }

    /// Whether it is one of the side's fighting units, and not a leader or baggage.
    pub(super) fn is_troop(&self, unit: UnitId) -> bool {
        is_troop(self.stage, unit)
    }

    /// What one hit on the unit is worth to its own side.
    pub(crate) fn worth_of_hit(&self, unit: UnitId) -> f64 {
        let began = &self.stage.setup.units[unit];
        self.values[began.side][unit] / self.abilities.card(&self.abilities.as_it_began(unit)).endurance
    }

    /// Never empty, and the first is the nearest to the middle. They lie alike seen from any edge.
    pub(super) fn posts(&self, place: PlaceId) -> &[Post] {
        self.posts[place].get_or_init(|| {
            let (setup, shape) = (self.stage.setup, &self.stage.setup.places[place].shape);
            let (min, max) = (setup.table.clamp(shape.bounds().min), setup.table.clamp(shape.bounds().max));
            let share = |step: i32| 0.5 + f64::from(step) / f64::from(2 * POSTS_ASIDE + 2);
            let steps = || -POSTS_ASIDE..=POSTS_ASIDE;
            let grid = steps().flat_map(|row| {
                steps().map(move |column| {
                    Point::new(min.lerp(max, share(column)).x, min.lerp(max, share(row)).y)
                })
            });
            let points = std::iter::once(shape.anchor(&setup.table))
                .chain(grid.filter(|&point| shape.contains(point)));
            points.map(|point| Post { point, ground: self.stage.landscape().ground_at(point) }).collect()
        })
    }
}

fn is_troop(stage: &Stage<'_>, unit: UnitId) -> bool {
    stage.roles[unit].fighting && !stage.setup.units[unit].is_leader
}

/// One that waits for an event is taken to come a third of the way through.
fn arrival_turn(setup: &Setup, unit: UnitId) -> u32 {
    let turn = setup.arrival_of(unit).map_or(1, |(_, arrival)| {
        arrival.delay
            + match &arrival.timing {
                Timing::Steps(steps) => steps.first().map_or(1, |step| step.turn),
                Timing::From { turn, .. } => *turn,
                Timing::When(_) => 1 + setup.turn_range().0 / 3,
            }
    });
    turn.max(1)
}

fn shelters(stage: &Stage<'_>, side: SideId) -> Vec<(PlaceId, Bounds)> {
    let shelters = stage.known_to(side).places.entries().filter(|(_, place)| {
        place.kind().is_some_and(|kind| Footing::on(Ground(kind.bit()), stage) != Footing::Open)
    });
    shelters.map(|(id, place)| (id, place.shape.bounds())).collect()
}

/// An enemy who appears later is taken to be going the way that the side has been told his force is.
fn exits<'s>(stage: &'s Stage<'s>, side: SideId) -> List<UnitId, &'s [PlaceId]> {
    let known = stage.known_to(side);
    let mut exits: List<UnitId, &[PlaceId]> = known.units.ids().map(|unit| known.exits_of(unit)).collect();
    for (id, force) in known.forces.entries() {
        let Some(glimpse) = known.glimpse(id) else { continue };
        let is_side = force.group == Some(known.sides[force.side].group);
        let told = force
            .members
            .first()
            .filter(|_| !is_side)
            .map_or(&glimpse.exits[..], |&unit| known.exits_of(unit));
        let later = stage.setup.counted(id).filter(|&unit| !told.is_empty() && stage.setup.is_secret(unit));
        later.for_each(|unit| exits[unit] = told);
    }
    exits
}

/// A leader's worth, and the least of a unit that the game is about.
const LEADER: f64 = 0.5;
const PRIZE: f64 = 1.5;

fn values(stage: &Stage<'_>, abilities: &Abilities<'_>, side: SideId, aims: &Aims) -> List<UnitId, f64> {
    let units = &stage.setup.units;
    let is_troop = |unit: UnitId| is_troop(stage, unit);
    let weight = |unit| abilities.card(&abilities.as_it_began(unit)).weight;
    let own: Vec<f64> =
        units.ids().filter(|&unit| units[unit].side == side && is_troop(unit)).map(weight).collect();
    let average = if own.is_empty() { 1.0 } else { own.iter().sum::<f64>() / own.len() as f64 };
    // A leader whom the game is about shares the fate of his unit.
    let carried =
        |unit: UnitId| stage.roles[unit].attached.iter().map(|&it| aims.stakes[it]).fold(0.0, f64::max);
    let value = |unit: UnitId| match aims.stakes[unit] {
        stake if is_troop(unit) => {
            weight(unit) / average * (1.0 + 0.4 * stake) + PRIZE * (carried(unit) - stake).max(0.0)
        }
        stake if units[unit].is_leader => LEADER + PRIZE * stake,
        0.0 => 0.2,
        stake => PRIZE * (0.6 + 0.6 * stake),
    };
    units.ids().map(value).collect()
}
