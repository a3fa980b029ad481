//! The one partial evaluator: what an expression comes to before any game is played.
#![deny(clippy::wildcard_enum_match_arm)]

use super::{
    Arithmetic, Chance, Comparison, Constant, Expr, Function, LineKind, Meaning, ParamId, Provenance, Roll,
    Rules, SideId, Type, ValueId, Who, WordId,
};

/// Which values the params of the rules are taken to have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Params {
    /// None: no scenario has set them yet.
    Open,
    /// Those that both sides are told of, before a side's own `set`.
    Common,
    /// Only those that are the same for both sides.
    Agreed,
    Of(SideId),
}

#[derive(Clone, Copy)]
pub(crate) struct PartialEvaluator<'a> {
    pub rules: &'a Rules,
    pub params: Params,
    /// Which lines of a value count.
    pub reads: &'a dyn Fn(&Provenance) -> bool,
}

impl<'a> PartialEvaluator<'a> {
    pub(crate) fn new(rules: &'a Rules, params: Params) -> Self {
        Self { rules, params, reads: &|_| true }
    }

    /// Its value, if nothing in a game can change it.
    pub(crate) fn constant(&self, expr: &Expr) -> Option<Constant> {
        if let Expr::Param(param) = expr {
            return self.param(*param);
        }
        if let Expr::Value { value, unit, .. } = expr {
            // Another unit may be of either side, and reads the params of its own.
            let is_unsure = matches!(self.params, Params::Of(_)) && *unit != Who::Unit;
            let params = if is_unsure { Params::Agreed } else { self.params };
            return Self { params, ..*self }.constant(self.formula(*value)?);
        }
        expr.folded(|part| self.constant(part))
    }

    /// The one line of a value that has no cases and no modifiers.
    pub(crate) fn formula(&self, id: ValueId) -> Option<&'a Expr> {
        let value = &self.rules.values[id];
        let mut lines = value.lines.iter().filter(|line| (self.reads)(&line.provenance));
        let line = lines.next().filter(|line| line.condition.is_none() && value.chart.is_none())?;
        if let (LineKind::Plain(amount), None) = (&line.kind, lines.next()) { Some(amount) } else { None }
    }

    /// The condition without the parts that are settled: [`Expr::YES`] or [`Expr::NO`] if that is all of it.
    pub(crate) fn condition(&self, condition: &Expr) -> Expr {
        if let Expr::Not(inner) = condition {
            return self.condition(inner).negated();
        }
        if let Expr::All(parts) | Expr::Any(parts) = condition {
            return Expr::joined(
                matches!(condition, Expr::Any(_)),
                parts.iter().map(|part| self.condition(part)),
            );
        }
        if let Expr::Compare(comparison, pair) = condition {
            for (fixed, other) in [(&pair[0], &pair[1]), (&pair[1], &pair[0])] {
                if let Some(Constant::Truth(truth)) = self.constant(fixed) {
                    let other = self.condition(other);
                    return if truth == (*comparison == Comparison::Equal) { other } else { other.negated() };
                }
            }
        }
        self.truth(condition)
            .map_or_else(|| condition.clone(), |truth| Expr::Constant(Constant::Truth(truth)))
    }

    fn truth(&self, condition: &Expr) -> Option<bool> {
        if let Expr::Passes(chance) = condition {
            let percent = self.constant(chance)?.number();
            return (percent <= 0.0 || percent >= 100.0).then_some(percent > 0.0);
        }
        if let Expr::Is(_, words) = condition {
            return words.iter().any(|&word| self.is_never(word)).then_some(false);
        }
        Some(self.constant(condition)?.number() != 0.0)
    }

    /// Whether the word is a term that holds of nobody.
    fn is_never(&self, word: WordId) -> bool {
        matches!(self.rules.words[word].meaning, Meaning::Worked(value) if self.formula(value) == Some(&Expr::NO))
    }

    fn param(&self, id: ParamId) -> Option<Constant> {
        let param = &self.rules.params[id];
        match self.params {
            Params::Open => None,
            Params::Common => Some(param.common),
            Params::Agreed => Some(param.values[0]).filter(|first| *first == param.values[1]),
            Params::Of(side) => Some(param.values[side]),
        }
    }
}

impl Expr {
    pub(crate) const YES: Self = Self::Constant(Constant::Truth(true));
    pub(crate) const NO: Self = Self::Constant(Constant::Truth(false));

    /// Its value, if `part` knows those of the expressions directly inside it, and it reads nothing else.
    pub(crate) fn folded(&self, part: impl Fn(&Self) -> Option<Constant>) -> Option<Constant> {
        let number = |inner: &Self| part(inner).map(Constant::number);
        let truths =
            |parts: &[Self]| parts.iter().map(|it| Some(number(it)? != 0.0)).collect::<Option<Vec<_>>>();
        Some(match self {
            Self::Constant(constant) => *constant,
            Self::Not(inner) => Constant::Truth(number(inner)? == 0.0),
            Self::All(parts) => Constant::Truth(!truths(parts)?.contains(&false)),
            Self::Any(parts) => Constant::Truth(truths(parts)?.contains(&true)),
            Self::Compare(comparison, pair) => {
                Constant::Truth(comparison.holds(number(&pair[0])?, number(&pair[1])?))
            }
            Self::Arithmetic(operator, pair) => worked_out(*operator, part(&pair[0])?, part(&pair[1])?),
            Self::Negate(inner) => part(inner).map(|it| Constant::amount(it.ty(), -it.number()))?,
            Self::Call(function, arguments) => {
                let first = part(arguments.first()?)?;
                let second = arguments.get(1).map_or(Some(0.0), number)?;
                let ty = if *function == Function::ShareOf { Type::Number } else { first.ty() };
                Constant::amount(ty, function.apply(first.number(), second))
            }
            Self::AtMost(need, dice) => {
                Constant::Chance(Chance { dice: *dice, need: number(need)? as i32, at_most: true })
            }
            Self::Param(_)
            | Self::Judged(_)
            | Self::Decided(_)
            | Self::PlaceIs(..)
            | Self::Is(..)
            | Self::GroundIs { .. }
            | Self::InForce(..)
            | Self::InPlace(..)
            | Self::Value { .. }
            | Self::Counter(..)
            | Self::Figure(..)
            | Self::Distance(..)
            | Self::Measure(_)
            | Self::Passes(_)
            | Self::Successes(_)
            | Self::Rolled(_)
            | Self::Local(_)
            | Self::Count(_)
            | Self::LookUp(..)
            | Self::Total(_) => return None,
        })
    }

    pub(crate) fn negated(self) -> Self {
        if let Self::Constant(Constant::Truth(truth)) = self {
            return Self::Constant(Constant::Truth(!truth));
        }
        if let Self::Not(inner) = self { *inner } else { Self::Not(Box::new(self)) }
    }

    /// All of the parts, or with `is_any` any of them, without those that make no difference.
    pub(crate) fn joined(is_any: bool, parts: impl IntoIterator<Item = Self>) -> Self {
        let (decisive, idle) = if is_any { (Self::YES, Self::NO) } else { (Self::NO, Self::YES) };
        let flat = parts.into_iter().flat_map(|part| match (part, is_any) {
            (Self::Any(inner), true) | (Self::All(inner), false) => inner,
            (part, _) => vec![part],
        });
        let mut kept: Vec<Self> = flat.filter(|part| *part != idle).collect();
        match kept.len() {
            _ if kept.contains(&decisive) => decisive,
            0 => idle,
            1 => kept.swap_remove(0),
            _ if is_any => Self::Any(kept),
            _ => Self::All(kept),
        }
    }

    /// The truth `then` where `condition` holds, and `otherwise` where it does not.
    pub(crate) fn either(condition: &Self, then: Self, otherwise: Self) -> Self {
        if then == Self::YES {
            return Self::joined(true, [condition.clone(), otherwise]);
        }
        let cases = [[condition.clone(), then], [condition.clone().negated(), otherwise]];
        Self::joined(true, cases.map(|case| Self::joined(false, case)))
    }

    /// The parts of a condition that must all hold.
    pub(crate) fn terms(&self) -> &[Self] {
        if let Self::All(terms) = self { terms } else { std::slice::from_ref(self) }
    }
}

impl Constant {
    /// Lengths are whole micrometres, and no zero is negative.
    pub(crate) fn amount(ty: Type, number: f64) -> Self {
        match ty {
            Type::Length => Self::Length(number.round() + 0.0),
            Type::Percentage => Self::Percentage(number + 0.0),
            Type::Angle => Self::Angle(number + 0.0),
            Type::Number
            | Type::Move
            | Type::Chance
            | Type::Dice
            | Type::Truth
            | Type::Going
            | Type::Point => Self::Number(number + 0.0),
        }
    }
}

fn worked_out(operator: Arithmetic, left: Constant, right: Constant) -> Constant {
    if [left, right].iter().any(|it| it.ty() == Type::Move) {
        let exact = left.roll().with(operator, right.roll());
        return Constant::Move(Roll {
            pip: exact.pip.round() + 0.0,
            flat: exact.flat.round() + 0.0,
            ..exact
        });
    }
    let ty = match (left.ty(), right.ty()) {
        (left, right) if operator == Arithmetic::Divide && left == right => Type::Number,
        (Type::Number, ty) | (ty, _) => ty,
    };
    Constant::amount(ty, operator.apply(left.number(), right.number()))
}
