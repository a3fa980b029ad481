//! Reads expressions for every game at once.

use std::cell::Cell;

use super::{Range, Truth};
use crate::rules::{
    Ask, Comparison, Constant, Dice, Expr, Figure, LineKind, Meaning, Measure, Rules, SideId, Step, UnitId,
    Who, WordId, WordSet, World,
};

/// A unit, and what is known of the state that it is in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Subject {
    pub unit: UnitId,
    /// The stored words that it surely has.
    pub sure: WordSet,
    /// Those that it may have, the sure ones included.
    pub possible: WordSet,
    /// Whether its strength and counters are still those that it began with.
    pub is_fresh: bool,
    /// Whether it surely has some strength left.
    pub has_strength: bool,
}

/// Who plays each part in a rule. None is anybody, or nobody.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Cast {
    pub unit: Option<Subject>,
    pub enemy: Option<Subject>,
    pub friend: Option<Subject>,
    pub each: [Option<Subject>; Step::MOST_LOOPS],
}

/// The side that a rule is about, and what its units are worth.
#[derive(Debug, Clone, Copy)]
pub(super) struct Army {
    side: SideId,
    worth: f64,
    lost: Range,
}

/// The three-valued counterpart of a [`Reader`](crate::rules::Reader). `world` is the game as it
/// starts, and is asked only for what cannot change.
pub(crate) struct Outlook<'a, W> {
    pub(super) world: &'a W,
    pub(super) cast: Cast,
    pub(super) turn: Range,
    pub(super) army: Option<Army>,
    /// Sets of kinds, each with whether the ground is one of them. Any other set is unknown.
    pub(super) ground: &'a [(u64, bool)],
    /// How many more values may be read before all are taken as unknown.
    pub(super) fuel: &'a Cell<u32>,
}

impl<'a, W: World> Outlook<'a, W> {
    /// The same, in these turns only.
    pub(crate) fn during(&self, first: u32, last: u32) -> Self {
        Self { turn: Range::from_to(first, last), ..*self }
    }

    /// The same, for the rules of a side whose units have these worths.
    pub(crate) fn of_army(&self, side: SideId, worths: &[f64]) -> Self {
        let sum = |bound: fn(f64, f64) -> f64| worths.iter().map(|&worth| bound(worth, 0.0)).sum::<f64>();
        let lost = Range::from_to(sum(f64::min), sum(f64::max));
        Self { army: Some(Army { side, worth: lost.low + lost.high, lost }), ..*self }
    }

    /// The same, while that side has lost nothing.
    pub(crate) fn unharmed(&self) -> Self {
        Self { army: self.army.map(|army| Army { lost: Range::exactly(0.0), ..army }), ..*self }
    }

    pub(super) fn rules(&self) -> &'a Rules {
        self.world.rules()
    }

    fn who(&self, who: &Who) -> Option<Subject> {
        match who {
            Who::Unit => self.cast.unit,
            Who::Enemy => self.cast.enemy,
            Who::Friend => self.cast.friend,
            Who::Each(depth) => self.cast.each[usize::from(*depth)],
            Who::Named(_) | Who::Related(..) | Who::Side(_) => None,
        }
    }

    /// The same rules, about another unit.
    pub(super) fn turned(&self, unit: &Who, enemy: Option<&Who>) -> Self {
        let enemy = match (enemy, unit) {
            (Some(enemy), _) => self.who(enemy),
            (None, Who::Unit) => self.cast.enemy,
            (None, Who::Enemy) => self.cast.unit,
            (None, _) => None,
        };
        let army = self.army.filter(|_| *unit == Who::Unit);
        Self { cast: Cast { unit: self.who(unit), enemy, ..Cast::default() }, army, ..*self }
    }

    pub(crate) fn is(&self, who: &Who, word: WordId) -> Truth {
        let Some(subject) = self.who(who) else { return Truth::Maybe };
        let worked = |value| self.turned(who, None).truth_of(value);
        match self.rules().words[word].meaning {
            Meaning::Stored(stored) if subject.sure.meets(stored.shown_by) => Truth::Yes,
            Meaning::Stored(stored) => {
                let is_stored =
                    if subject.possible.meets(stored.shown_by) { Truth::Maybe } else { Truth::No };
                stored.also_if.map_or(is_stored, |value| is_stored.max(worked(value)))
            }
            Meaning::Worked(value) => worked(value),
            Meaning::Fact(fact) if fact.is_fixed() => self.world.fact(fact, subject.unit, None).into(),
            Meaning::Fact(_) => Truth::Maybe,
        }
    }

    pub(crate) fn is_all(&self, who: &Who, words: &[WordId]) -> Truth {
        Truth::all(words.iter().map(|&word| self.is(who, word)))
    }

    pub(crate) fn allows(&self, condition: Option<&Expr>) -> Truth {
        condition.map_or(Truth::Yes, |condition| self.truth(condition))
    }

    pub(crate) fn truth(&self, expr: &Expr) -> Truth {
        match expr {
            Expr::Is(who, words) => self.is_all(who, words),
            Expr::Not(part) => !self.truth(part),
            Expr::All(parts) => Truth::all(parts.iter().map(|part| self.truth(part))),
            Expr::Any(parts) => Truth::any(parts.iter().map(|part| self.truth(part))),
            Expr::Compare(comparison, pair) => {
                self.range(&pair[0]).compare(*comparison, self.range(&pair[1]))
            }
            Expr::GroundIs { kinds, .. } => {
                self.ground.iter().find(|(set, _)| set == kinds).map_or(Truth::Maybe, |&(_, is)| is.into())
            }
            Expr::InForce(who, force) => self.who(who).map_or(Truth::Maybe, |subject| {
                self.world.members(*force).binary_search(&subject.unit).is_ok().into()
            }),
            Expr::Value { value, unit, enemy } => self.turned(unit, enemy.as_ref()).truth_of(*value),
            Expr::InPlace(..) | Expr::Judged(_) | Expr::PlaceIs(..) | Expr::Passes(_) => Truth::Maybe,
            Expr::Constant(_)
            | Expr::Param(_)
            | Expr::Decided(_)
            | Expr::Counter(..)
            | Expr::Figure(..)
            | Expr::Distance(..)
            | Expr::Measure(_)
            | Expr::Arithmetic(..)
            | Expr::Negate(_)
            | Expr::Call(..)
            | Expr::AtMost(..)
            | Expr::Successes(_)
            | Expr::Rolled(_)
            | Expr::Local(_)
            | Expr::Count(_)
            | Expr::LookUp(..)
            | Expr::Total(_) => self.range(expr).compare(Comparison::NotEqual, Range::exactly(0.0)),
        }
    }

    /// Any expression, as [`Constant::number`] would give it.
    pub(crate) fn range(&self, expr: &Expr) -> Range {
        match expr {
            Expr::Constant(_) | Expr::Param(_) => {
                let [first, second] = self.constants(expr).map(|it| Range::exactly(it.number()));
                first.either(second)
            }
            Expr::Value { value, unit, enemy } => self.turned(unit, enemy.as_ref()).range_of(*value),
            Expr::Counter(counter, who) => match self.who(who) {
                Some(subject) if subject.is_fresh && !self.rules().counters[*counter].for_side => {
                    Range::exactly(self.world.counter(subject.unit, *counter).into())
                }
                _ => {
                    let counter = &self.rules().counters[*counter];
                    Range::from_to(counter.least.min(0), counter.most.max(0))
                }
            },
            Expr::Figure(Figure::Turn, _) => self.turn,
            Expr::LookUp(value, _) => self.range_of(*value),
            Expr::Local(_) => Range::ANY,
            Expr::Decided(decision) => self.world.decided(*decision).map_or(Range::ANY, Range::exactly),
            Expr::Figure(Figure::Strength, who) => self.who(who).map_or(Range::NOT_NEGATIVE, |subject| {
                let side = self.world.side_of(subject.unit);
                let start = self.world.figure(Figure::Strength, Some(subject.unit), None, side);
                let regained = self.rules().values[Ask::RegainsUpTo.id()].lines.iter().map(|line| {
                    let LineKind::Plain(Expr::Constant(most)) = line.kind else { return Range::ANY.high };
                    most.number()
                });
                match subject.is_fresh {
                    true => Range::exactly(start),
                    false => Range::from_to(u8::from(subject.has_strength), regained.fold(start, f64::max)),
                }
            }),
            Expr::Measure(measure) => self.measure(*measure),
            Expr::Figure(Figure::WorthLost, _) => self.army.map_or(Range::ANY, |army| army.lost),
            Expr::Figure(Figure::WorthTotal, _) => {
                self.army.map_or(Range::ANY, |army| Range::exactly(army.worth))
            }
            Expr::Total(pair) if let Expr::Constant(Constant::Dice(dice)) = pair[1] => {
                let Range { low, high } = self.range(&pair[0]);
                let count =
                    |rolls: f64| (rolls * f64::from(dice.count)).floor().clamp(0.0, Dice::MOST.into());
                Range::from_to(count(low), count(high) * f64::from(dice.sides))
            }
            Expr::Figure(
                Figure::FirstStrength
                | Figure::Height
                | Figure::NearestEnemy
                | Figure::DistanceMoved
                | Figure::RoomBehind
                | Figure::ChargeLeft
                | Figure::Hits
                | Figure::HitsAgainst
                | Figure::Ones
                | Figure::WinChance,
                _,
            )
            | Expr::Distance(..)
            | Expr::AtMost(..)
            | Expr::Successes(_)
            | Expr::Rolled(_)
            | Expr::Count(_)
            | Expr::Total(_) => Range::NOT_NEGATIVE,
            Expr::Arithmetic(operator, pair) => {
                self.range(&pair[0]).arithmetic(*operator, self.range(&pair[1]))
            }
            Expr::Negate(part) => {
                let Range { low, high } = self.range(part);
                Range::from_to(-high, -low)
            }
            Expr::Call(function, arguments) => {
                let argument = |index| arguments.get(index).map_or(Range::exactly(0.0), |it| self.range(it));
                argument(0).call(*function, argument(1))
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
            | Expr::Passes(_) => Range::of_truth(self.truth(expr)),
        }
    }

    /// The two values that a constant or a param may have: a param has one for each side.
    pub(super) fn constants(&self, expr: &Expr) -> [Constant; 2] {
        if let Expr::Param(param) = expr {
            let own = self.cast.unit.map(|subject| self.world.side_of(subject.unit));
            let known = own.or(self.army.map(|army| army.side));
            return SideId::BOTH.map(|side| self.rules().params[*param].values[known.unwrap_or(side)]);
        }
        [if let Expr::Constant(constant) = expr { *constant } else { Constant::Number(0.0) }; 2]
    }

    fn measure(&self, measure: Measure) -> Range {
        match measure {
            Measure::Exited(force)
            | Measure::Captured(force)
            | Measure::Lost(force)
            | Measure::Standing(force)
            | Measure::Inside(force, _)
            | Measure::Count(force, ..) => Range::from_to(0, self.world.members(force).len() as u32),
            Measure::Losses(_) => Range::from_to(0, 100),
            Measure::Holds(..) | Measure::Controls(..) | Measure::Broken(_) | Measure::Removed(_) => {
                Range::from_to(0, 1)
            }
            Measure::Strength(_) | Measure::ExitedStrength(_) => Range::from_to(0, u32::MAX),
            Measure::Score(_) => Range::ANY,
        }
    }
}
