//! Reads expressions against a world.

use smallvec::SmallVec;

use super::{
    Arithmetic, Chance, Constant, CounterId, Dice, Expr, Fact, Figure, Function, Meaning, Neighbours,
    Occasion, Partner, Relation, Roll, Scope, SideId, Thing, UNLIMITED, UnitId, Who, WordId, World,
};

/// The rules as they apply to one unit, and perhaps its enemy.
pub(crate) struct Reader<'a, W> {
    pub world: &'a W,
    pub scope: Scope,
    pub occasion: &'a Occasion<'a>,
}

impl<'a, W: World> Reader<'a, W> {
    pub(crate) fn new(world: &'a W, scope: Scope) -> Self {
        Self { world, scope, occasion: &Occasion::NONE }
    }

    pub(crate) fn about(world: &'a W, unit: UnitId, enemy: Option<UnitId>) -> Self {
        Self::new(world, Scope { side: world.side_of(unit), unit: Some(unit), enemy, friend: None })
    }

    #[inline(always)]
    pub(crate) fn who(&self, who: &Who) -> Option<UnitId> {
        match who {
            Who::Unit => self.scope.unit,
            Who::Enemy => self.scope.enemy,
            Who::Friend => self.scope.friend,
            Who::Each(depth) => self.occasion.each[usize::from(*depth)],
            Who::Named(unit) => Some(*unit),
            Who::Side(_) => None,
            Who::Related(relation, who) => self.relative(*relation, who),
        }
    }

    #[inline(never)]
    fn relative(&self, relation: Relation, who: &Who) -> Option<UnitId> {
        self.world.related(relation, self.who(who)?)
    }

    /// The side that keeps a side's counter for this unit.
    pub(crate) fn side(&self, who: &Who) -> Option<SideId> {
        match who {
            Who::Side(side) => Some(side.unwrap_or(self.scope.side)),
            _ => self.who(who).map(|unit| self.world.side_of(unit)),
        }
    }

    fn counter(&self, counter: CounterId, who: &Who) -> i32 {
        if self.world.rules().counters[counter].for_side {
            return self.side(who).map_or(0, |side| self.world.side_counter(side, counter));
        }
        self.who(who).map_or(0, |unit| match self.occasion.counters {
            Some((whose, counters)) if whose == unit => counters[counter.0 as usize],
            _ => self.world.counter(unit, counter),
        })
    }

    pub(crate) fn neighbours(&self, near: &Neighbours) -> SmallVec<[UnitId; 8]> {
        let Some(unit) = self.scope.unit else { return SmallVec::new() };
        let against = if near.kind == Partner::Enemy { Some(unit) } else { self.scope.enemy };
        let wants_leaders = near.words.contains(&Fact::Leader.word());
        let is_troops =
            |other| ![Fact::Leader, Fact::Attached].iter().any(|&it| self.world.fact(it, other, None));
        let mut found = self.world.neighbours(unit, near.kind, self.number(&near.within));
        found.retain(|&mut other| {
            (wants_leaders || is_troops(other))
                && self.turned(Some(other), against).is_all(Some(other), &near.words)
        });
        found
    }

    /// The other unit in the rule, as `unit` sees it.
    pub(crate) fn opposite(&self, unit: Option<UnitId>) -> Option<UnitId> {
        let is_enemy =
            unit == self.scope.enemy || (unit == self.occasion.near_enemy && unit != self.scope.unit);
        if unit.is_some() && is_enemy { self.scope.unit } else { self.scope.enemy }
    }

    /// The same rules, about another unit.
    pub(super) fn turned(&self, unit: Option<UnitId>, enemy: Option<UnitId>) -> Self {
        let side = unit.map_or(self.scope.side, |unit| self.world.side_of(unit));
        Self { scope: Scope { side, unit, enemy, friend: None }, ..*self }
    }

    fn turned_for(&self, unit: &Who, enemy: Option<&Who>) -> Self {
        let unit = self.who(unit);
        self.turned(unit, enemy.map_or_else(|| self.opposite(unit), |enemy| self.who(enemy)))
    }

    pub(crate) fn is(&self, unit: UnitId, word: WordId) -> bool {
        let worked = |value| self.turned(Some(unit), self.opposite(Some(unit))).truth_of(value);
        match &self.world.rules().words[word].meaning {
            Meaning::Stored(stored) => {
                self.world.words(unit).meets(stored.shown_by) || stored.also_if.is_some_and(worked)
            }
            Meaning::Worked(value) => worked(*value),
            Meaning::Fact(fact) => self.world.fact(*fact, unit, self.opposite(Some(unit))),
        }
    }

    pub(super) fn is_all(&self, unit: Option<UnitId>, words: &[WordId]) -> bool {
        words.iter().all(|&word| unit.is_some_and(|unit| self.is(unit, word)))
    }

    pub(crate) fn allows(&self, condition: Option<&Expr>) -> bool {
        condition.is_none_or(|condition| self.truth(condition))
    }

    pub(crate) fn truth(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Is(who, words) => self.is_all(self.who(who), words),
            Expr::Not(part) => !self.truth(part),
            Expr::All(parts) => parts.iter().all(|part| self.truth(part)),
            Expr::Any(parts) => parts.iter().any(|part| self.truth(part)),
            Expr::Compare(comparison, pair) => comparison.holds(self.number(&pair[0]), self.number(&pair[1])),
            Expr::GroundIs { kinds, .. } => self.occasion.ground.0 & kinds != 0,
            Expr::InForce(who, force) => {
                self.who(who).is_some_and(|unit| self.world.members(*force).binary_search(&unit).is_ok())
            }
            Expr::InPlace(who, place) => {
                self.who(who).is_some_and(|unit| self.world.is_in_place(unit, *place))
            }
            Expr::Value { value, unit, enemy } => self.turned_for(unit, enemy.as_ref()).truth_of(*value),
            Expr::PlaceIs(place, status) => self.world.rules().shows(self.world.marks_of(*place), *status),
            Expr::Judged(fact) => self.world.judged(*fact),
            Expr::Passes(chance) => self.successes(None, chance) == 1,
            Expr::Constant(Constant::Truth(truth)) => *truth,
            _ => self.number(expr) != 0.0,
        }
    }

    /// Any expression, as [`Constant::number`] would give it.
    #[inline(always)]
    pub(crate) fn number(&self, expr: &Expr) -> f64 {
        match expr {
            Expr::Constant(Constant::Number(number) | Constant::Length(number) | Constant::Angle(number)) => {
                *number
            }
            Expr::Figure(Figure::Strength, Who::Unit) => {
                self.world.figure(Figure::Strength, self.scope.unit, None, self.scope.side)
            }
            _ => self.worked_number(expr),
        }
    }

    fn worked_number(&self, expr: &Expr) -> f64 {
        match expr {
            Expr::Constant(constant) => constant.number(),
            Expr::Param(param) => self.world.rules().params[*param].values[self.scope.side].number(),
            Expr::Value { value, unit, enemy } => self.turned_for(unit, enemy.as_ref()).number_of(*value),
            Expr::Counter(counter, who) => self.counter(*counter, who).into(),
            Expr::Rolled(face) => self.occasion.roller.map_or(0, |roller| roller.rolled(*face)).into(),
            Expr::Count(near) => self.neighbours(near).len() as f64,
            Expr::Local(_) | Expr::LookUp(..) => self.constant(expr).number(),
            Expr::Figure(figure, who) => self.figure(*figure, who),
            Expr::Distance(from, to) => self.distance(from, to),
            Expr::Measure(measure) => self.world.measure(*measure),
            Expr::Decided(decision) => self.world.decided(*decision).unwrap_or(0.0),
            Expr::Arithmetic(operator, pair) => operator.apply(self.number(&pair[0]), self.number(&pair[1])),
            Expr::Negate(part) => -self.number(part),
            Expr::Call(function, arguments) => match &arguments[..] {
                [first, second] => function.apply(self.number(first), self.number(second)),
                others => function.apply(others.first().map_or(0.0, |only| self.worked_number(only)), 0.0),
            },
            Expr::AtMost(..) => Constant::Chance(self.chance(expr)).number(),
            Expr::Successes(pair) => self.successes(Some(&pair[0]), &pair[1]).into(),
            Expr::Total(pair) => {
                let (rolls, dice) = (self.number(&pair[0]), self.dice(&pair[1]));
                let dice = Dice { count: count(rolls * f64::from(dice.count)), ..dice };
                let param = if let Expr::Param(param) = pair[0] { Some(param) } else { None };
                self.occasion.roller.map_or(0, |roller| roller.total(dice, param)).into()
            }
            Expr::Judged(_)
            | Expr::PlaceIs(..)
            | Expr::Is(..)
            | Expr::GroundIs { .. }
            | Expr::InForce(..)
            | Expr::InPlace(..)
            | Expr::Not(_)
            | Expr::All(_)
            | Expr::Any(_)
            | Expr::Compare(..)
            | Expr::Passes(_) => u8::from(self.truth(expr)).into(),
        }
    }

    pub(crate) fn roll(&self, expr: &Expr) -> Roll {
        if let Expr::Arithmetic(operator, pair) = expr {
            return self.roll(&pair[0]).with(*operator, self.roll(&pair[1]));
        }
        self.constant(expr).roll()
    }

    pub(crate) fn chance(&self, expr: &Expr) -> Chance {
        match self.constant(expr) {
            Constant::Chance(chance) => chance,
            other => Chance::percent(other.number()),
        }
    }

    pub(crate) fn dice(&self, expr: &Expr) -> Dice {
        match self.constant(expr) {
            Constant::Dice(dice) => dice,
            _ => Dice::D6,
        }
    }

    /// For the types that are more than a number; any other comes back as a plain number.
    pub(super) fn constant(&self, expr: &Expr) -> Constant {
        match expr {
            Expr::Constant(constant) => *constant,
            Expr::Param(param) => self.world.rules().params[*param].values[self.scope.side],
            Expr::Value { value, unit, enemy } => self.turned_for(unit, enemy.as_ref()).constant_of(*value),
            Expr::Local(local) => {
                self.occasion.locals.get(local.slot).copied().unwrap_or(Constant::Number(0.0))
            }
            Expr::LookUp(value, key) => {
                let occasion = Occasion { key: self.number(key), ..*self.occasion };
                Reader { world: self.world, scope: self.scope, occasion: &occasion }.constant_of(*value)
            }
            Expr::AtMost(need, dice) => {
                Constant::Chance(Chance { dice: *dice, need: self.number(need) as i32, at_most: true })
            }
            _ => Constant::Number(self.number(expr)),
        }
    }

    fn successes(&self, pool: Option<&Expr>, chance: &Expr) -> u32 {
        let rolls = pool.map_or(1, |pool| count(self.number(pool)));
        let test = match chance {
            Expr::Value { value, unit, .. } => Some((*value, self.who(unit))),
            _ => None,
        };
        self.occasion.roller.map_or(0, |roller| roller.successes(rolls, pool, self.chance(chance), test))
    }

    fn figure(&self, figure: Figure, who: &Who) -> f64 {
        match figure {
            Figure::Hits => self.occasion.hits.into(),
            Figure::HitsAgainst => self.occasion.hits_against.into(),
            Figure::Ones => self.occasion.ones.into(),
            _ => {
                let unit = self.who(who);
                self.world.figure(figure, unit, self.opposite(unit), self.scope.side)
            }
        }
    }

    fn distance(&self, from: &Thing, to: &Thing) -> f64 {
        let nearest = |distances: &mut dyn Iterator<Item = f64>| distances.fold(UNLIMITED, f64::min);
        let from_unit = |unit: UnitId, to: &Thing| match to {
            Thing::Unit(who) => self.who(who).map_or(UNLIMITED, |other| self.world.distance(unit, other)),
            Thing::Place(place) => self.world.distance_to_place(unit, *place),
            Thing::Force(force) => {
                let others = self.world.members(*force).iter().filter(|&&other| other != unit);
                nearest(&mut others.map(|&other| self.world.distance(unit, other)))
            }
        };
        let exact = match (from, to) {
            (Thing::Unit(who), to) | (to, Thing::Unit(who)) => {
                self.who(who).map_or(UNLIMITED, |unit| from_unit(unit, to))
            }
            (Thing::Force(force), to) | (to, Thing::Force(force)) => {
                nearest(&mut self.world.members(*force).iter().map(|&unit| from_unit(unit, to)))
            }
            (Thing::Place(_), Thing::Place(_)) => UNLIMITED,
        };
        // To a hundredth of a millimetre, so that things that touch are 0 apart.
        (exact / 10.0).round() * 10.0
    }
}

impl Function {
    /// `round_down` takes no notice of `second`.
    pub(crate) fn apply(self, first: f64, second: f64) -> f64 {
        match self {
            Self::Min => first.min(second),
            Self::Max => first.max(second),
            Self::ShareOf => (Arithmetic::Divide.apply(first, second) - 1e-9).ceil() + 0.0,
            Self::RoundDown => (first + 1e-9).floor(),
        }
    }
}

pub(super) fn count(number: f64) -> u32 {
    (number as u32).min(Dice::MOST)
}
