//! Whoever makes a side's choices.

use smallvec::SmallVec;

use super::{Scene, Shot};
use crate::deploy::Station;
use crate::geometry::Point;
use crate::rules::{ActionId, DecisionId, PhaseId, PlaceId, UnitId, WordId};
use crate::setup::Answer;

/// Each `view` shows only what the side may know. By default a player does nothing at all.
pub(crate) trait Player {
    /// An index into `answers`, which are never none.
    fn choose(&mut self, _view: &Scene<'_>, _query: Query, _answers: &[Answer]) -> usize {
        0
    }

    /// Where he wants any of the units that are his to deploy, the first having first pick of the ground. The others
    /// stand where the compiler put them.
    fn deploy(&mut self, _units: &[UnitId]) -> Vec<Station> {
        Vec::new()
    }

    /// Whether he is to be asked that at all.
    fn deploys(&self) -> bool {
        false
    }

    /// Sorts the units of a group that may march on in any order.
    fn order_entry(&mut self, _view: &Scene<'_>, _units: &mut [UnitId]) {}

    /// Fills `chips`, in the order that they will be turned, from `kinds`. They start as the first kind.
    fn lay(&mut self, _view: &Scene<'_>, _unit: UnitId, _kinds: &[WordId], _chips: &mut [WordId]) {}

    /// Sorts the units that are about to be asked for orders, which start in the order written.
    fn arrange(&mut self, _view: &Scene<'_>, _phase: PhaseId, _units: &mut [UnitId]) {}

    /// An index into `units`, which are never none and are as he arranged them: the one that takes a side's lot.
    fn pick(&mut self, _view: &Scene<'_>, _units: &[UnitId]) -> usize {
        0
    }

    /// An order that is not on offer, or that the rules refuse, counts as holding.
    fn order(&mut self, _view: &Scene<'_>, _unit: UnitId, _offer: Offer) -> Order {
        Order::Hold
    }

    /// Asked after an order to fire. `given` is the shot at the target that the rules give.
    fn aim(&mut self, _view: &Scene<'_>, _unit: UnitId, _given: Shot) -> Aim {
        Aim::default()
    }

    fn react(
        &mut self,
        _view: &Scene<'_>,
        _unit: UnitId,
        _enemy: UnitId,
        _choices: &[ActionId],
    ) -> Option<ActionId> {
        None
    }

    /// Whether the unit joins a friend's melee against `enemy`.
    fn supports(&mut self, _view: &Scene<'_>, _unit: UnitId, _enemy: UnitId) -> bool {
        false
    }

    /// The way that the winner of a melee turns, as a unit vector.
    fn face(&mut self, _view: &Scene<'_>, _unit: UnitId) -> Option<Point> {
        None
    }
}

/// A choice that the scenario gives a player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Query {
    Decision(DecisionId),
    /// Where this unit, and those that come with it, will enter.
    Entry(UnitId),
    /// Whether this unit, and those that are called with it, come now. The first answer is that they do.
    Call(UnitId),
}

/// The kinds of order that a unit may take now.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Offer {
    pub moves: bool,
    /// Turning on the spot, which even a unit that is held or must stay may do.
    pub turn: bool,
    pub charge: bool,
    pub fire: bool,
    pub act: bool,
    /// Only a free action: its order for the phase has been given.
    pub free: bool,
    /// Whether it may instead hold, and then answer a charge in this same phase.
    pub may_react: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Order {
    Hold,
    /// As far along the best route as its move allows. Without a `facing` it faces the way it went.
    Move {
        to: Destination,
        facing: Option<Point>,
    },
    /// To face along a unit vector.
    Turn(Point),
    Charge(UnitId),
    Fire,
    Act {
        action: ActionId,
        partner: Option<UnitId>,
    },
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Aim {
    /// None for the target that the rules give.
    pub target: Option<UnitId>,
    /// Other targets, and the dice split off for each.
    pub split: SmallVec<[(UnitId, u32); 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Destination {
    Point(Point),
    /// Its nearest part. A unit sent to one of its own exits leaves by it even if it starts there.
    Place(PlaceId),
}
