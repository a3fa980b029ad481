//! How near a game came to another result, by its victory lines read with soft edges.
//!
//! It tells the search more than who won, and shows the way where one side wins every game. Only what could change
//! the winner counts, so a side that is losing gains nothing by sparing its troops, unless that is how it could win.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::Staff;
use crate::resolver::{Board, Scene};
use crate::rules::{
    Arithmetic, Comparison, Expr, Figure, ForceId, Measure, PlaceId, Reader, Scope, SideId, UnitId, World,
};
use crate::setup::ScoreRule;

/// The share of a margin that goes by how much of the winner's army is left.
const EASE: f64 = 0.3;
/// The most that a count gains from units that have nearly counted. It is under a half, so no threshold is crossed.
const NEARLY: f64 = 0.45;
/// The share of holding a place that goes by who holds it, and not by how many troops each side has there.
const POSSESSION: f64 = 0.3;

/// A number, and how far it could have varied.
#[derive(Clone, Copy, Default)]
struct Amount {
    value: f64,
    span: f64,
}

struct SoftReader<'a> {
    staff: &'a Staff<'a>,
    scene: Scene<'a>,
}

impl Staff<'_> {
    /// The first side's, from -1 to 1.
    pub(crate) fn margin(&self, board: &Board<'_>, winner: Option<SideId>) -> f64 {
        let reader = SoftReader { staff: self, scene: board.scene() };
        let lines = board.setup.victory.iter().map(|line| &line.rule);
        // A side is as near to winning as its nearest line is to holding, with no earlier line in the way.
        let (mut nearest, mut unblocked) = ([-1.0_f64; 2], [1.0_f64; 2]);
        for line in lines.clone().filter(|it| it.at_once).chain(lines.filter(|it| !it.at_once)) {
            let holds = line.condition.as_ref().map_or(1.0, |it| reader.truth(it));
            for side in SideId::BOTH {
                match line.winner == Some(side) {
                    true => nearest[side] = nearest[side].max(holds.min(unblocked[side])),
                    false => unblocked[side] = unblocked[side].min(-holds),
                }
            }
        }
        let ease = winner.map_or(0.0, |side| side.sign() * reader.share_of_army(side, |_| 1.0));
        (1.0 - EASE) * (nearest[0] - nearest[1]) / 2.0 + EASE * ease
    }
}

impl SoftReader<'_> {
    /// From -1, where it is far from holding, to 1.
    fn truth(&self, expr: &Expr) -> f64 {
        let truth = if let Expr::Not(part) = expr {
            -self.truth(part)
        } else if let Expr::All(parts) = expr {
            parts.iter().map(|it| self.truth(it)).fold(1.0, f64::min)
        } else if let Expr::Any(parts) = expr {
            parts.iter().map(|it| self.truth(it)).fold(-1.0, f64::max)
        } else if let Expr::Compare(comparison, pair) = expr {
            let [left, right] = pair.each_ref().map(|it| self.amount(it));
            let excess = left.value - right.value;
            // A threshold lies half way between two whole numbers.
            let spare = match comparison {
                Comparison::AtLeast => excess + 0.5,
                Comparison::Greater => excess - 0.5,
                Comparison::AtMost => 0.5 - excess,
                Comparison::Less => -0.5 - excess,
                Comparison::Equal => 0.5 - excess.abs(),
                Comparison::NotEqual => excess.abs() - 0.5,
            };
            2.0 * spare / left.span.max(right.span).max(f64::EPSILON)
        } else {
            2.0 * self.amount(expr).value - 1.0
        };
        truth.clamp(-1.0, 1.0)
    }

    fn amount(&self, expr: &Expr) -> Amount {
        if let Expr::Measure(measure) = expr {
            return self.measure(*measure);
        }
        if let Expr::Arithmetic(operator, pair) = expr {
            let [left, right] = pair.each_ref().map(|it| self.amount(it));
            let span = match operator {
                Arithmetic::Add | Arithmetic::Subtract => left.span + right.span,
                Arithmetic::Multiply => left.span * right.value.abs() + right.span * left.value.abs(),
                Arithmetic::Divide => operator.apply(left.span, right.value.abs()),
            };
            return Amount { value: operator.apply(left.value, right.value), span };
        }
        let span = if matches!(expr, Expr::Figure(Figure::Turn, _)) { self.scene.turns() } else { 0 };
        Amount {
            value: Reader::new(&self.scene, Scope::of_side(SideId::First)).number(expr),
            span: span.into(),
        }
    }

    fn measure(&self, measure: Measure) -> Amount {
        let (setup, value) = (self.scene.setup(), self.scene.measure(measure));
        // A count, with what the units that are still in play have done toward it or against it.
        let count = |force: ForceId, nearly: &dyn Fn(UnitId) -> f64| {
            let in_play = setup.counted(force).filter(|&unit| self.scene.unit(unit).fate().is_standing());
            let (sum, units) = in_play.fold((0.0, 0.0), |(sum, units), it| (sum + nearly(it), units + 1.0));
            Amount {
                value: value + NEARLY * sum / f64::max(units, 1.0),
                span: setup.counted(force).count() as f64,
            }
        };
        let truth =
            |nearly: f64| Amount { value: POSSESSION * value + (1.0 - POSSESSION) * nearly, span: 1.0 };
        let progress = |unit: UnitId| {
            setup.exits_of(unit).iter().map(|&it| self.nearness(unit, it, 4.0)).fold(0.0, f64::max)
        };
        match measure {
            Measure::Exited(force) => count(force, &progress),
            Measure::Lost(force) => count(force, &|unit| 1.0 - self.health(unit)),
            Measure::Standing(force) => count(force, &|unit| self.health(unit) - 1.0),
            Measure::Inside(force, place) | Measure::Count(force, _, Some(place)) => {
                count(force, &|unit| self.nearness(unit, place, 1.0))
            }
            Measure::Captured(force) | Measure::Count(force, _, None) => count(force, &|_| 0.0),
            Measure::Losses(_) => Amount { value, span: 100.0 },
            Measure::Strength(force) | Measure::ExitedStrength(force) => Amount {
                value,
                span: setup.counted(force).map(|it| f64::from(setup.units[it].strength)).sum(),
            },
            Measure::Holds(side, place) | Measure::Controls(side, place) => {
                let there = |side| self.share_of_army(side, |unit| self.nearness(unit, place, 1.0));
                truth((1.0 + there(side) - there(side.other())) / 2.0)
            }
            Measure::Broken(side) => truth(value.max(1.0 - self.share_of_army(side, |_| 1.0))),
            Measure::Removed(_) => truth(value),
            Measure::Score(side) => self.score(side),
        }
    }

    fn score(&self, side: SideId) -> Amount {
        let lines = self.scene.setup().scores.iter().map(|line| &line.rule).filter(|line| line.side == side);
        lines.fold(Amount::default(), |sum, line| {
            let times = match &line.rule {
                ScoreRule::Per(amount) => self.amount(amount),
                ScoreRule::If(condition) => {
                    let holds = Reader::new(&self.scene, Scope::of_side(side)).truth(condition);
                    // Points are won or not, so nearly winning them counts for little.
                    Amount { value: 0.7 * f64::from(holds) + 0.15 * (1.0 + self.truth(condition)), span: 1.0 }
                }
            };
            Amount {
                value: sum.value + line.points * times.value,
                span: sum.span + line.points.abs() * times.span,
            }
        })
    }

    /// What is left of the side's troops, each weighted so, as a share of what they were worth.
    fn share_of_army(&self, side: SideId, weight: impl Fn(UnitId) -> f64) -> f64 {
        let troops = self.staff.own[side].iter().filter(|&&unit| self.staff.is_troop(unit));
        let (left, all) = troops.fold((0.0, 0.0), |(left, all), &unit| {
            let value = self.staff.values[side][unit];
            (left + value * self.health(unit) * weight(unit), all + value)
        });
        left / all.max(f64::EPSILON)
    }

    fn health(&self, unit: UnitId) -> f64 {
        let abilities = &self.staff.abilities;
        match self.scene.unit(unit).fate().is_lost() {
            true => 0.0,
            false => abilities.card(&abilities.stance(&self.scene, unit)).health.min(1.0),
        }
    }

    /// 1 inside the place, and less than a third of that from so many moves away.
    fn nearness(&self, unit: UnitId, place: PlaceId, moves: f64) -> f64 {
        let (state, abilities) = (self.scene.unit(unit), &self.staff.abilities);
        let shape = &self.scene.setup().places[self.scene.likely_place(place)].shape;
        let reach = moves * abilities.card(&abilities.as_it_began(unit)).stride();
        match shape.distance_to_point(state.footprint.centre) / reach {
            _ if !state.is_on_table() => 0.0,
            0.0 => 1.0,
            apart => 0.6 / (1.0 + apart * apart),
        }
    }
}
