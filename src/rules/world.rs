//! What the evaluator needs of a game.

use smallvec::SmallVec;

use super::{
    Chance, Constant, CounterId, DecisionId, Dice, Expr, Fact, FactId, Figure, ForceId, Measure, ParamId,
    Partner, PlaceId, Relation, Rules, Shortcuts, SideId, Step, UnitId, ValueId, WordSet,
};
use crate::geometry::Ground;

/// A state that the rules can be read against. No method has a default, so that each world must answer a new question.
pub(crate) trait World {
    fn rules(&self) -> &Rules;
    /// The rules' conditions in compiled form, where the world is read often enough to keep them.
    fn shortcuts(&self) -> Option<&Shortcuts<'_>>;
    fn side_of(&self, unit: UnitId) -> SideId;
    fn words(&self, unit: UnitId) -> WordSet;
    fn counter(&self, unit: UnitId, counter: CounterId) -> i32;
    fn side_counter(&self, side: SideId, counter: CounterId) -> i32;
    /// The other units within a distance of it, edge to edge, as far as its side knows of them.
    fn neighbours(&self, unit: UnitId, kind: Partner, within: f64) -> SmallVec<[UnitId; 8]>;
    /// `other` is the other unit in the rule, if there is one.
    fn fact(&self, fact: Fact, unit: UnitId, other: Option<UnitId>) -> bool;
    /// Any figure but those of an [`Occasion`].
    fn figure(&self, figure: Figure, unit: Option<UnitId>, other: Option<UnitId>, side: SideId) -> f64;
    fn related(&self, relation: Relation, unit: UnitId) -> Option<UnitId>;
    fn members(&self, force: ForceId) -> &[UnitId];
    fn is_in_place(&self, unit: UnitId, place: PlaceId) -> bool;
    /// Edge to edge, or `UNLIMITED` if either is not on the table.
    fn distance(&self, unit: UnitId, other: UnitId) -> f64;
    fn distance_to_place(&self, unit: UnitId, place: PlaceId) -> f64;
    /// A truth is 0 or 1.
    fn measure(&self, measure: Measure) -> f64;
    /// The statuses that the place has been marked with.
    fn marks_of(&self, place: PlaceId) -> WordSet;
    fn judged(&self, fact: FactId) -> bool;
    /// As a number, or none if it is not yet known.
    fn decided(&self, decision: DecisionId) -> Option<f64>;
}

/// Whom a rule is about.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Scope {
    /// Whose params are read: the unit's side, where there is a unit.
    pub side: SideId,
    pub unit: Option<UnitId>,
    pub enemy: Option<UnitId>,
    pub friend: Option<UnitId>,
}

impl Scope {
    pub(crate) fn of_side(side: SideId) -> Self {
        Self { side, unit: None, enemy: None, friend: None }
    }
}

/// What only some rules can read: the ground being crossed, the figures of an event, and dice.
#[derive(Clone, Copy)]
pub(crate) struct Occasion<'a> {
    pub ground: Ground,
    pub hits: u32,
    pub hits_against: u32,
    pub ones: u32,
    pub each: [Option<UnitId>; Step::MOST_LOOPS],
    /// The subject of the innermost `for` over `enemies_within`, which is read against the rule's unit.
    pub near_enemy: Option<UnitId>,
    pub roller: Option<&'a dyn Roller>,
    /// What each `let` has named.
    pub locals: &'a [Constant],
    /// What a chart of bands is being read by.
    pub key: f64,
    /// A unit whose counters are read as they once stood.
    pub counters: Option<(UnitId, &'a [i32])>,
}

impl Occasion<'_> {
    pub(crate) const NONE: Occasion<'static> = Occasion {
        ground: Ground(0),
        hits: 0,
        hits_against: 0,
        ones: 0,
        each: [None; Step::MOST_LOOPS],
        near_enemy: None,
        roller: None,
        locals: &[],
        key: 0.0,
        counters: None,
    };
}

/// The dice that steps roll.
pub(crate) trait Roller {
    /// `test` is the value that gave the chance, and the unit that it was read of. `pool` gave the number of
    /// rolls, unless it is a single test.
    fn successes(
        &self,
        rolls: u32,
        pool: Option<&Expr>,
        chance: Chance,
        test: Option<(ValueId, Option<UnitId>)>,
    ) -> u32;
    /// `count` is the param that gave the number of dice.
    fn total(&self, dice: Dice, count: Option<ParamId>) -> u32;
    fn rolled(&self, face: u32) -> u32;
}

/// Some faces of a die, a bit for each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct FaceSet(u128);

impl FaceSet {
    pub(crate) const HIGHEST: u32 = 100;

    /// With those that `rolled` asks about in a rule, but not in the effects that it runs.
    pub(crate) fn with_those_of(mut self, condition: Option<&Expr>, steps: &[Step]) -> Self {
        let mut note = |expr: &Expr| {
            expr.walk(&mut |part| self.0 |= if let Expr::Rolled(face) = part { 1 << face } else { 0 });
        };
        condition.into_iter().for_each(&mut note);
        Step::walk(steps, &mut |step| step.expression().into_iter().for_each(&mut note));
        self
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its place among them, from the lowest.
    pub(crate) fn position(self, face: u32) -> Option<usize> {
        (face <= Self::HIGHEST && self.0 >> face & 1 == 1).then(|| Self(self.0 & ((1 << face) - 1)).len())
    }
}
