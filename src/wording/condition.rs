//! Conditions as clauses.

use super::Voice;
use super::amount::Sum;
use super::clause::{Clause, Subject};
use crate::english::{counted, is_plural, number};
use crate::rules::{Comparison, Expr, Figure, Measure, SideId, Who};
use crate::setup::Setup;

const COUNTED: [&str; 3] = ["more", "fewer", "many"];

/// How a number stands to a constant.
#[derive(Clone, Copy)]
pub(crate) struct Bound {
    pub comparison: Comparison,
    pub limit: f64,
}

impl Bound {
    pub(super) fn holds(self, value: f64) -> bool {
        self.comparison.holds(value, self.limit)
    }

    pub(super) fn words(self) -> &'static str {
        self.comparison.in_words()
    }

    /// The same bound on a whole number, as "at least", "at most", "equal" or "not equal".
    pub(crate) fn on_whole_numbers(self) -> Self {
        let near = self.limit.round();
        let (comparison, limit) = match self.comparison {
            Comparison::Greater | Comparison::AtLeast => {
                (Comparison::AtLeast, near + f64::from(!self.holds(near)))
            }
            Comparison::Less | Comparison::AtMost => {
                (Comparison::AtMost, near - f64::from(!self.holds(near)))
            }
            Comparison::Equal | Comparison::NotEqual => (self.comparison, self.limit),
        };
        Self { comparison, limit }
    }
}

impl Voice<'_> {
    /// A clause that can follow "if", "when" or "until".
    pub(crate) fn condition(&self, condition: &Expr) -> String {
        self.clause(&self.evaluator().condition(condition), false).statement()
    }

    /// The turn from which a condition holds, if that is all that it asks.
    pub(crate) fn first_turn_of(&self, condition: &Expr) -> Option<u32> {
        let bound = self.bound_on_turn(condition)?;
        matches!(bound.comparison, Comparison::AtLeast | Comparison::Equal)
            .then_some(bound.limit.max(1.0) as u32)
    }

    /// "hold the fort by turn 8", for one aim and a last turn.
    pub(super) fn with_deadline(&self, condition: &Expr) -> Option<Clause> {
        let Expr::All(parts) = condition else { return None };
        let [first, second] = &parts[..] else { return None };
        [(first, second), (second, first)].into_iter().find_map(|(aim, deadline)| {
            let last = self.bound_on_turn(deadline).filter(|bound| bound.comparison == Comparison::AtMost)?;
            let mut clause = self.clause(aim, false);
            let Clause::Simple { rest, is_denied: false, .. } = &mut clause else { return None };
            *rest += &format!(" by {}", turn_named(self.setup, last.limit));
            Some(clause)
        })
    }

    fn bound_on_turn(&self, condition: &Expr) -> Option<Bound> {
        let Expr::Compare(comparison, pair) = condition else { return None };
        let (sum, bound) = self.bounded(*comparison, pair)?;
        matches!(sum.terms[..], [(_, Expr::Figure(Figure::Turn, _))]).then(|| bound.on_whole_numbers())
    }

    pub(super) fn clause(&self, condition: &Expr, is_denied: bool) -> Clause {
        let each = |parts: &[Expr]| parts.iter().map(|part| self.clause(part, is_denied)).collect::<Vec<_>>();
        let is = |who: &Who, rest: String| {
            let name = self.who(who);
            Subject::new(&name, is_plural(&name)).does("be", rest).denied_if(is_denied)
        };
        match condition {
            Expr::Not(inner) => self.clause(inner, !is_denied),
            Expr::All(parts) => Clause::joined(is_denied, each(parts)),
            Expr::Any(parts) => Clause::joined(!is_denied, each(parts)),
            Expr::Compare(comparison, pair) => {
                self.comparison(if is_denied { comparison.opposite() } else { *comparison }, pair)
            }
            Expr::Measure(Measure::Holds(side, place)) => {
                self.party(*side).does("hold", self.place(*place)).denied_if(is_denied)
            }
            Expr::Measure(Measure::Controls(side, place)) => {
                self.party(*side).does("control", self.place(*place)).denied_if(is_denied)
            }
            Expr::Measure(Measure::Broken(side)) => self.morale(*side, !is_denied),
            Expr::Measure(Measure::Removed(place)) => {
                let name = self.place(*place);
                Subject::new(&name, is_plural(&name))
                    .does("be", "removed from the table")
                    .denied_if(is_denied)
            }
            Expr::Decided(decision) => Clause::Whole(self.decided_truth(*decision, !is_denied)),
            Expr::Judged(fact) => {
                let fact = self.lowered(self.setup.facts[*fact].title.trim_end_matches('.'));
                Clause::Whole(if is_denied { format!("it is not true that {fact}") } else { fact })
            }
            Expr::Is(who, words) => Clause::joined(
                is_denied,
                words.iter().map(|&word| is(who, self.setup.rules.words[word].printed())),
            ),
            Expr::PlaceIs(place, status) => {
                let (name, status) = (self.place(*place), self.setup.rules.words[*status].printed());
                Subject::new(&name, is_plural(&name)).does("be", status).denied_if(is_denied)
            }
            Expr::InPlace(who, place) => is(who, self.within(*place)),
            Expr::InForce(who, force) => is(who, format!("part of {}", self.force(*force))),
            Expr::Value { value, unit, enemy } => {
                is(unit, self.setup.rules.values[*value].printed() + &self.facing(enemy.as_ref()))
            }
            Expr::LookUp(..) => Clause::Whole(format!(
                "{} is {}",
                self.amount(condition),
                if is_denied { "no" } else { "yes" }
            )),
            Expr::Param(param) => Clause::Whole(format!(
                "“{}” is {}",
                self.setup.rules.params[*param].title,
                if is_denied { "off" } else { "on" }
            )),
            Expr::Constant(truth) => fixed((truth.number() != 0.0) != is_denied),
            // These are never truths, or never a scenario's.
            Expr::Measure(
                Measure::Exited(_)
                | Measure::Captured(_)
                | Measure::Lost(_)
                | Measure::Standing(_)
                | Measure::Inside(..)
                | Measure::Losses(_)
                | Measure::Score(_)
                | Measure::Strength(_)
                | Measure::ExitedStrength(_)
                | Measure::Count(..),
            )
            | Expr::GroundIs { .. }
            | Expr::Counter(..)
            | Expr::Figure(..)
            | Expr::Distance(..)
            | Expr::Arithmetic(..)
            | Expr::Negate(_)
            | Expr::Call(..)
            | Expr::AtMost(..)
            | Expr::Passes(_)
            | Expr::Successes(_)
            | Expr::Rolled(_)
            | Expr::Local(_)
            | Expr::Count(_)
            | Expr::Total(_) => fixed(is_denied),
        }
    }

    fn morale(&self, side: SideId, is_broken: bool) -> Clause {
        match self.setup.own_side() {
            _ if !is_broken => self.party(side).does("remain", "unbroken"),
            Some(own) if own == side => Clause::Whole("your army’s morale breaks".to_owned()),
            Some(_) => Subject::you().does("break", "the enemy’s morale"),
            None => Clause::Whole(format!("the morale of {} breaks", self.side(side))),
        }
    }

    /// A comparison as a bound on a sum whose first term counts once.
    fn bounded<'e>(&self, comparison: Comparison, pair: &'e [Expr; 2]) -> Option<(Sum<'e>, Bound)> {
        let mut sum = self.difference(&pair[0], &pair[1]);
        let scale = sum.terms.first()?.0;
        sum.terms.iter_mut().for_each(|term| term.0 /= scale);
        let comparison = if scale < 0.0 { comparison.mirrored() } else { comparison };
        let bound = Bound { comparison, limit: -sum.constant / scale + 0.0 };
        bound.limit.is_finite().then_some((sum, bound))
    }

    fn comparison(&self, comparison: Comparison, pair: &[Expr; 2]) -> Clause {
        if let (Some(conditions), Some(limit)) =
            (self.setup.counted_conditions(&pair[0]), self.constant(&pair[1]))
        {
            return self.so_many_of(&conditions, Bound { comparison, limit });
        }
        self.bounded(comparison, pair).and_then(|(sum, bound)| self.familiar(&sum, bound)).unwrap_or_else(
            || {
                let [left, right] =
                    pair.each_ref().map(|side| self.formula(|formula| formula.compared(side)));
                let is_equal = comparison == Comparison::Equal;
                let relation =
                    if is_equal { "equals".to_owned() } else { format!("is {}", comparison.in_words()) };
                Clause::Whole(format!("{left} {relation} {right}"))
            },
        )
    }

    /// The comparisons that English has a shorter way to say.
    fn familiar(&self, sum: &Sum, bound: Bound) -> Option<Clause> {
        match sum.terms[..] {
            [(_, Expr::Figure(Figure::Turn, _))] => Some(turn(self.setup, bound)),
            [(_, Expr::Measure(Measure::Losses(force)))] => Some(self.losses(*force, bound)),
            [(_, Expr::Measure(Measure::Strength(force)))] => Some(self.strength_left(*force, bound)),
            [(_, Expr::Measure(Measure::ExitedStrength(force)))] => Some(self.strength_away(*force, bound)),
            [(_, Expr::Measure(Measure::Score(side)))] => Some(
                self.party(*side)
                    .does("score", format!("{} {}", bound.words(), counted(bound.limit, "point"))),
            ),
            [(_, Expr::Measure(Measure::Score(side))), (-1.0, Expr::Measure(Measure::Score(other)))]
                if side != other =>
            {
                self.lead(*side, bound)
            }
            [(_, Expr::Measure(own)), (times, Expr::Measure(other))] if times < 0.0 && bound.limit == 0.0 => {
                self.against(*own, -times, *other, bound.comparison)
            }
            _ => {
                let measures = sum.terms.iter().map(|term| match term {
                    (1.0, Expr::Measure(measure)) => Some(*measure),
                    _ => None,
                });
                self.count(&measures.collect::<Option<Vec<_>>>()?, bound)
            }
        }
    }

    /// One side's losses or score, set against so many times the other's.
    fn against(&self, own: Measure, times: f64, other: Measure, comparison: Comparison) -> Option<Clause> {
        let side_of = |force| self.is_whole_side(force).then(|| self.setup.forces[force].side);
        let (sides, verb, noun, [more, less, much]) = match (own, other) {
            (Measure::Score(own), Measure::Score(other)) => ([own, other], "score", "points", COUNTED),
            (Measure::Lost(own), Measure::Lost(other)) => {
                ([side_of(own)?, side_of(other)?], "lose", "units", COUNTED)
            }
            (Measure::Standing(own), Measure::Standing(other)) => {
                ([side_of(own)?, side_of(other)?], "have", "units in play", COUNTED)
            }
            (Measure::Losses(own), Measure::Losses(other)) => {
                ([side_of(own)?, side_of(other)?], "lose", "in proportion", ["more", "less", "much"])
            }
            _ => return None,
        };
        let multiple = match times {
            // "0.33 times" would not be exact.
            _ if sides[0] == sides[1] || (2.0 * times).fract() != 0.0 => return None,
            0.5 => "half ".to_owned(),
            1.0 => String::new(),
            2.0 => "twice ".to_owned(),
            _ => format!("{} times ", number(times)),
        };
        let amount = match comparison {
            Comparison::NotEqual => return None,
            Comparison::Greater if times == 1.0 => format!("{more} {noun} than"),
            Comparison::Less if times == 1.0 => format!("{less} {noun} than"),
            Comparison::AtMost if times == 1.0 => format!("no {more} {noun} than"),
            Comparison::Equal
            | Comparison::Less
            | Comparison::AtMost
            | Comparison::Greater
            | Comparison::AtLeast => format!("{} {multiple}as {much} {noun} as", comparison.in_words()),
        };
        Some(self.party(sides[0]).does(verb, format!("{amount} {}", self.side(sides[1]))))
    }

    /// A bound on how far the side's score is above the other's.
    fn lead(&self, side: SideId, bound: Bound) -> Option<Clause> {
        let is_upper = matches!(bound.comparison, Comparison::Less | Comparison::AtMost);
        if bound.limit < 0.0 || (bound.limit == 0.0 && is_upper) {
            return self.lead(
                side.other(),
                Bound { comparison: bound.comparison.mirrored(), limit: 0.0 - bound.limit },
            );
        }
        let other = self.side(side.other());
        let rest = match bound.comparison {
            Comparison::Equal if bound.limit == 0.0 => {
                return Some(Clause::Whole("the scores are level".to_owned()));
            }
            Comparison::NotEqual => return None,
            Comparison::Greater if bound.limit == 0.0 => format!("more points than {other}"),
            _ if bound.limit == 0.0 => format!("at least as many points as {other}"),
            _ if is_upper => {
                let rest = format!("by {} {}, or not at all", bound.words(), counted(bound.limit, "point"));
                return Some(self.party(side).does("lead", rest));
            }
            Comparison::Greater => {
                let rest = format!("{other} by more than {}", counted(bound.limit, "point"));
                return Some(self.party(side).does("lead", rest));
            }
            Comparison::Equal | Comparison::Less | Comparison::AtMost | Comparison::AtLeast => {
                format!("{} {} more than {other}", bound.words(), counted(bound.limit, "point"))
            }
        };
        Some(self.party(side).does("score", rest))
    }
}

/// A limit may be one that no turn has.
fn turn_named(setup: &Setup, turn: f64) -> String {
    if turn >= 1.0 && turn.fract() == 0.0 {
        setup.turn_in_words(turn as u32)
    } else {
        format!("turn {}", number(turn))
    }
}

fn turn(setup: &Setup, bound: Bound) -> Clause {
    let bound = bound.on_whole_numbers();
    let turn = turn_named(setup, bound.limit);
    Clause::Whole(match bound.comparison {
        Comparison::AtLeast | Comparison::Greater => format!("it is {turn} or later"),
        Comparison::AtMost | Comparison::Less => format!("it is {turn} or earlier"),
        Comparison::NotEqual => format!("it is not {turn}"),
        Comparison::Equal => format!("it is {turn}"),
    })
}

fn fixed(truth: bool) -> Clause {
    Clause::Whole(if truth { "the game is in play" } else { "the impossible happens" }.to_owned())
}
