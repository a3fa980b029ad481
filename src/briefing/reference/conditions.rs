//! From the conditions of the rules to claims about units.

use super::ReferenceWriter;
use super::claim::{Claim, Verb};
use super::words::{Parts, lowered, with_article};
use crate::english::number;
use crate::rules::{Ask, Chance, Comparison, Constant, Expr, Figure, GroundWord, Thing, Trait, Who};
use crate::wording::{Bound, exactly};

/// "2 or more", for a count that is never below 0.
fn so_many(bound: Bound) -> String {
    let Bound { comparison, limit } = bound.on_whole_numbers();
    let count = exactly(limit);
    match comparison {
        Comparison::Equal | Comparison::AtMost if limit == 0.0 => "no".to_owned(),
        Comparison::NotEqual if limit == 0.0 => "any".to_owned(),
        Comparison::AtLeast if limit == 1.0 => "any".to_owned(),
        Comparison::Equal => format!("exactly {count}"),
        Comparison::NotEqual => format!("other than {count}"),
        Comparison::Less | Comparison::AtMost => format!("{count} or fewer"),
        Comparison::Greater | Comparison::AtLeast => format!("{count} or more"),
    }
}

/// The roll that a chance fails on.
fn failure(chance: Chance) -> Chance {
    Chance {
        need: chance.need.saturating_add(if chance.at_most { 1 } else { -1 }),
        at_most: !chance.at_most,
        ..chance
    }
}

impl ReferenceWriter<'_> {
    pub(super) fn clause(&self, claim: &Claim, parts: &Parts) -> String {
        claim.clause(&|who| self.who(who, parts))
    }

    pub(super) fn tag(&self, condition: &Expr, parts: &Parts) -> String {
        self.claim(condition, parts).tag(&|who| self.who(who, parts))
    }

    /// "if it is prone", or "unless it is prone".
    pub(super) fn proviso(&self, condition: &Expr, parts: &Parts) -> String {
        match self.claim(condition, parts) {
            claim if claim.is_denial() => {
                format!("unless {}", self.clause(&self.claim(&condition.clone().negated(), parts), parts))
            }
            claim => format!("if {}", self.clause(&claim, parts)),
        }
    }

    pub(super) fn claim(&self, condition: &Expr, parts: &Parts) -> Claim {
        let mut rolls = 0;
        condition.walk(&mut |part| rolls += u32::from(matches!(part, Expr::Passes(_))));
        self.said(condition, false, &Parts { rolls_often: rolls > 1, ..parts.clone() })
    }

    fn said(&self, condition: &Expr, is_denied: bool, parts: &Parts) -> Claim {
        let each =
            |inner: &[Expr]| inner.iter().map(|part| self.said(part, is_denied, parts)).collect::<Vec<_>>();
        let is = |who: &Who, words: String| {
            Claim::about(who, if is_denied { Verb::IsNot } else { Verb::Is }, words)
        };
        if let Some(meaning) = self.spelt_out(condition) {
            return self.said(&self.pruned(meaning), is_denied, parts);
        }
        match condition {
            Expr::Not(inner) => self.said(inner, !is_denied, parts),
            Expr::All(inner) => Claim::joined(is_denied, each(inner)),
            Expr::Any(inner) => Claim::joined(!is_denied, each(inner)),
            Expr::Is(who, words) => {
                Claim::joined(is_denied, self.words(words).into_iter().map(|it| is(who, it)))
            }
            Expr::InForce(who, force) => {
                is(who, self.person(*force).unwrap_or_else(|| format!("part of {}", self.force(*force))))
            }
            Expr::InPlace(who, place) => is(who, self.voiced(|voice| voice.within(*place))),
            Expr::GroundIs { word, .. } => self.ground(*word, is_denied),
            Expr::Value { value, unit, enemy } if (value.0 as usize) < Ask::ALL.len() => {
                let rule = format!("covered by the rule “{}”", self.rules.values[*value].printed());
                is(unit, rule + &self.against(enemy.as_ref(), parts))
            }
            Expr::Value { value, unit, enemy } => {
                self.mention_value(*value);
                is(unit, lowered(&self.rules.values[*value].printed()) + &self.against(enemy.as_ref(), parts))
            }
            Expr::Passes(chance) => self.test(chance, is_denied, parts),
            Expr::Param(param) => {
                let state = if is_denied { "off" } else { "on" };
                Claim::whole(format!("“{}” is {state}", self.rules.params[*param].title))
            }
            Expr::Constant(truth) => {
                Claim::whole(if (truth.number() != 0.0) != is_denied { "always" } else { "never" })
            }
            Expr::Compare(comparison, pair) if !is_of_scenario(condition) => {
                self.comparison(if is_denied { comparison.opposite() } else { *comparison }, pair, parts)
            }
            Expr::Compare(..) | Expr::Judged(_) | Expr::PlaceIs(..) | Expr::Decided(_) | Expr::Measure(_) => {
                let condition = if is_denied { condition.clone().negated() } else { condition.clone() };
                Claim::whole(self.voiced(|voice| voice.condition(&condition)))
            }
            Expr::Local(_) | Expr::LookUp(..) => Claim::whole(format!(
                "{} is {}",
                self.amount(condition, parts),
                if is_denied { "no" } else { "yes" }
            )),
            // These are never truths.
            Expr::Counter(..)
            | Expr::Figure(..)
            | Expr::Distance(..)
            | Expr::Arithmetic(..)
            | Expr::Negate(_)
            | Expr::Call(..)
            | Expr::AtMost(..)
            | Expr::Successes(_)
            | Expr::Rolled(_)
            | Expr::Count(_)
            | Expr::Total(_) => Claim::whole(self.amount(condition, parts)),
        }
    }

    /// What the rules answer to an ask that is a truth, if it is one line. Its own title could not follow "is".
    fn spelt_out(&self, condition: &Expr) -> Option<&Expr> {
        let Expr::Value { value, unit: Who::Unit, enemy: None } = condition else { return None };
        let (value, is_ask) = (&self.rules.values[*value], (value.0 as usize) < Ask::ALL.len());
        let [line] = &value.lines[..] else { return None };
        line.kind.amount().filter(|_| is_ask && line.condition.is_none() && value.chart.is_none())
    }

    fn ground(&self, word: GroundWord, is_denied: bool) -> Claim {
        let (place, clause) = match word {
            GroundWord::Kind(kind) => (lowered(&self.rules.kinds[kind].title), None),
            GroundWord::Status(status) => (format!("ground that is {}", self.word(status)), None),
            GroundWord::Trait(Trait::RoughGoing) => ("rough going".to_owned(), None),
            GroundWord::Trait(Trait::Roadway) => ("road".to_owned(), None),
            GroundWord::Trait(Trait::Structure) => ("a structure".to_owned(), None),
            GroundWord::Trait(it @ (Trait::Impassable | Trait::Elevated)) => {
                (format!("{} ground", it.phrase()), Some(it))
            }
            GroundWord::Trait(Trait::Water) => ("water".to_owned(), None),
            GroundWord::Trait(
                other @ (Trait::Cover | Trait::CoverWhenLined | Trait::Screens | Trait::SpansWater),
            ) => (format!("ground that {}", other.phrase()), None),
        };
        let what = clause.map_or(place.as_str(), |it| it.phrase());
        match is_denied {
            true => Claim::Whole {
                clause: format!("the ground is not {what}"),
                tag: format!("on any ground but {place}"),
            },
            false => Claim::Whole { clause: format!("the ground is {what}"), tag: format!("in {place}") },
        }
    }

    fn test(&self, chance: &Expr, is_denied: bool, parts: &Parts) -> Claim {
        let verb = if is_denied { "fails" } else { "passes" };
        let fresh = if parts.rolls_often { "fresh " } else { "" };
        match (self.constant(chance), chance) {
            (Some(constant), _) => {
                let chance =
                    if let Constant::Chance(it) = constant { it } else { Chance::percent(constant.number()) };
                let roll = if is_denied { failure(chance) } else { chance }.in_words();
                Claim::whole(format!(
                    "{} {roll}",
                    if parts.rolls_often { "a fresh roll gives" } else { "you roll" }
                ))
            }
            (None, Expr::Value { value, unit, enemy }) => {
                self.mention_value(*value);
                let title = self.rules.values[*value].printed();
                let test = match () {
                    () if title.ends_with("test") || title.ends_with("roll") => lowered(&title),
                    () if !title.contains(' ') => format!("{} test", lowered(&title)),
                    () => format!("roll for “{title}”"),
                };
                let test = with_article(&format!("{fresh}{test}"));
                Claim::about(unit, Verb::Own, format!("{verb} {test}{}", self.against(enemy.as_ref(), parts)))
            }
            _ => Claim::whole(format!("a {fresh}roll that needs {} {verb}", self.operand(chance, parts))),
        }
    }

    fn comparison(&self, comparison: Comparison, [left, right]: &[Expr; 2], parts: &Parts) -> Claim {
        if self.constant(left).is_some() && self.constant(right).is_none() {
            return self.comparison(comparison.mirrored(), &[right.clone(), left.clone()], parts);
        }
        let bound = self.constant(right).map(|limit| Bound { comparison, limit: limit.number() });
        bound.and_then(|bound| self.bound(left, bound, parts)).unwrap_or_else(|| {
            let [left, right] =
                [left, right].map(|side| self.formula(parts, |formula| formula.compared(side)));
            let is_many = left.ends_with('s') && !left.ends_with("ss") && left.split(' ').count() <= 3;
            Claim::whole(format!(
                "{left} {} {} {right}",
                if is_many { "are" } else { "is" },
                comparison.in_words()
            ))
        })
    }

    /// The usual way to say that something is so much, if there is one.
    fn bound(&self, what: &Expr, bound: Bound, parts: &Parts) -> Option<Claim> {
        let many = so_many(bound);
        let is_one = many.ends_with(" 1");
        let showing = |face: i64| {
            Claim::whole(match many.as_str() {
                "any" | "no" | "exactly 1" => format!("{many} die shows a {face}"),
                _ => format!("{many} dice show a {face}"),
            })
        };
        let length = self.length(bound.limit);
        // How many enemies it must be true of, and how it is said.
        let reach = match bound.comparison {
            Comparison::AtMost | Comparison::Equal if bound.limit == 0.0 => {
                Some(("an", "touching".to_owned()))
            }
            Comparison::Less => Some(("an", format!("less than {length} from"))),
            Comparison::AtMost => Some(("an", format!("within {length} of"))),
            Comparison::AtLeast => Some(("every", format!("at least {length} from"))),
            Comparison::Greater => Some(("every", format!("more than {length} from"))),
            Comparison::Equal | Comparison::NotEqual => None,
        };
        Some(match (what, reach) {
            (Expr::Figure(Figure::Strength, who), _) => {
                let left = if many == "no" || many == "any" { " left" } else { "" };
                Claim::about(who, Verb::Has, format!("{many} {}{left}", self.strength_word(!is_one)))
            }
            (Expr::Counter(counter, who), _)
                if self.rules.counters[*counter].least >= 0
                    && (!self.rules.counters[*counter].for_side || matches!(who, Who::Side(_))) =>
            {
                Claim::about(who, Verb::Has, format!("{many} {}", self.counter_word(*counter, !is_one)))
            }
            (Expr::Figure(Figure::NearestEnemy, who), Some((any, reach))) => {
                Claim::about(who, Verb::Is, format!("{reach} {any} enemy"))
            }
            (
                Expr::Distance(Thing::Unit(who), other) | Expr::Distance(other, Thing::Unit(who)),
                Some((_, reach)),
            ) => Claim::about(who, Verb::Is, format!("{reach} {}", self.thing(other, parts))),
            (Expr::Figure(Figure::Hits, _), _) => Claim::about(
                &Who::Unit,
                Verb::Own,
                format!("scored {many} hit{}", if is_one { "" } else { "s" }),
            ),
            (Expr::Figure(Figure::Ones, _), _) => showing(1),
            (Expr::Rolled(face), _) => showing(i64::from(*face)),
            (Expr::Figure(Figure::Turn, _), _) => {
                let Bound { comparison, limit } = bound.on_whole_numbers();
                let turn = number(limit);
                let (tag, clause) = match comparison {
                    Comparison::AtLeast | Comparison::Greater => {
                        ("from", format!("it is turn {turn} or later"))
                    }
                    Comparison::AtMost | Comparison::Less => {
                        ("up to", format!("it is turn {turn} or earlier"))
                    }
                    Comparison::Equal => ("in", format!("it is turn {turn}")),
                    Comparison::NotEqual => return None,
                };
                Claim::Whole { clause, tag: format!("{tag} turn {turn}") }
            }
            _ => return None,
        })
    }
}

/// Whether it reads only victory measures and constants, which the scenario's own wording knows best.
fn is_of_scenario(condition: &Expr) -> bool {
    let (mut has_measure, mut has_other) = (false, false);
    condition.walk(&mut |part| {
        let is_measure =
            matches!(part, Expr::Measure(_) | Expr::Judged(_) | Expr::PlaceIs(..) | Expr::Decided(_));
        has_measure |= is_measure;
        has_other |= !is_measure
            && !matches!(
                part,
                Expr::Constant(_) | Expr::Compare(..) | Expr::Arithmetic(..) | Expr::Negate(_)
            );
    });
    has_measure && !has_other
}
