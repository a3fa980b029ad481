//! Numbers, lengths, dice, chances and points, as they are written.

use super::{Reach, Typed, types};
use crate::check::Context;
use crate::diagnostic::{Code, Diagnostic};
use crate::geometry::{MILLIMETRE, Point};
use crate::rules::{Chance, Constant, Dice, Expr, Roll, Type, UNLIMITED};
use crate::source::Span;
use crate::syntax::tree::{self, ExprKind, Measure};

const BILLION: f64 = 1e9;

/// The most that the dice of a chance can total, which bounds the work of finding its odds.
const MOST_TOTAL: u32 = 6000;

impl Context<'_> {
    pub(super) fn literal(&mut self, expr: &tree::Expr, hint: Option<Type>, reach: Reach) -> Option<Typed> {
        let span = expr.span;
        let constant = match &expr.kind {
            ExprKind::Number(number) => Constant::Number(*number),
            ExprKind::Percent(percent) => Constant::Percentage(*percent),
            ExprKind::Time(time) => Constant::Number(self.turn_at(*time, span)?.into()),
            ExprKind::Degrees(degrees) => Constant::Angle(*degrees),
            ExprKind::Truth(truth) => Constant::Truth(*truth),
            ExprKind::Length(amount, measure) => {
                Constant::amount(Type::Length, amount * self.size_of(*measure, span)?)
            }
            ExprKind::Dice { count, sides, measure } => {
                let dice = self.dice(*count, *sides, span)?;
                match measure {
                    Some(measure) => {
                        Constant::Move(Roll { dice, pip: self.size_of(*measure, span)?, flat: 0.0 })
                    }
                    None => Constant::Dice(dice),
                }
            }
            ExprKind::AtLeast { target, on } => {
                let dice = on.as_ref().map_or(Some(Dice::D6), |on| self.dice_of_chance(on, reach))?;
                Constant::Chance(Chance { dice, need: *target as i32, at_most: false })
            }
            ExprKind::AtMost { target, on } => {
                let (need, dice) =
                    (self.checked(target, Type::Number, reach), self.dice_of_chance(on, reach));
                return self.folded(Expr::AtMost(Box::new(need?), dice?), Type::Chance, span);
            }
            ExprKind::Point(x, y) => {
                let (x, y) = (self.coordinate(x, reach), self.coordinate(y, reach));
                Constant::Point(Point::new(x?, y?))
            }
            _ => return self.refuse(text_as_value(span, hint)),
        };
        self.bounded(constant, span)
    }

    /// The expression, or its value if all its parts are known.
    pub(super) fn folded(&mut self, expr: Expr, ty: Type, span: Span) -> Option<Typed> {
        match expr.folded(|part| if let Expr::Constant(constant) = part { Some(*constant) } else { None }) {
            Some(constant) => self.bounded(constant, span),
            None => Some(Typed::new(expr, ty)),
        }
    }

    fn bounded(&mut self, constant: Constant, span: Span) -> Option<Typed> {
        let size = match constant {
            Constant::Length(UNLIMITED) => 0.0,
            Constant::Length(length) => length / MILLIMETRE,
            Constant::Move(roll) => roll.pip.abs().max(roll.flat.abs()) / MILLIMETRE,
            Constant::Point(point) => point.x.abs().max(point.y.abs()) / MILLIMETRE,
            Constant::Number(number) | Constant::Percentage(number) | Constant::Angle(number) => number,
            _ => 0.0,
        };
        if size.abs() <= BILLION {
            return Some(Typed::of(constant));
        }
        let is_length = matches!(constant.ty(), Type::Length | Type::Move | Type::Point);
        let unit = if is_length { " millimetres" } else { "" };
        let message = format!("{} comes to more than a billion{unit}", self.quoted(span));
        self.refuse(Diagnostic::new(Code::TooLarge, span, message).help("use a smaller value"))
    }

    /// One of the measure, in micrometres.
    fn size_of(&mut self, measure: Measure, span: Span) -> Option<f64> {
        if measure == Measure::BaseWidths && self.fixed.base_width.is_none() {
            let fault = Diagnostic::new(Code::BadValue, span, "the base width is given in base widths");
            return self.refuse(fault.help("give it in another measure, as in `base_width 40mm`"));
        }
        Some(super::builtin::size_of(measure, self.base_width()))
    }

    fn dice(&mut self, count: u32, sides: u32, span: Span) -> Option<Dice> {
        let (code, message) = if count > Dice::MOST {
            (Code::TooLarge, format!("one roll has at most {} dice", Dice::MOST))
        } else if sides > Dice::MOST_SIDES {
            (Code::TooLarge, format!("a die has at most {} sides", Dice::MOST_SIDES))
        } else if count == 0 {
            (Code::BadValue, "a roll has at least one die".to_owned())
        } else if sides < 2 {
            (Code::BadValue, "a die has at least two sides".to_owned())
        } else {
            return Some(Dice { count, sides });
        };
        self.refuse(Diagnostic::new(code, span, message).help(types::sample(Type::Dice)))
    }

    fn dice_of_chance(&mut self, expr: &tree::Expr, reach: Reach) -> Option<Dice> {
        let Constant::Dice(dice) = self.constant_in(expr, Type::Dice, reach.book)? else { return None };
        if dice.count * dice.sides <= MOST_TOTAL {
            return Some(dice);
        }
        let message = format!("the dice of a chance may total at most {MOST_TOTAL}");
        self.refuse(
            Diagnostic::new(Code::TooLarge, expr.span, message).help("use fewer dice, or a percentage"),
        )
    }

    fn coordinate(&mut self, expr: &tree::Expr, reach: Reach) -> Option<f64> {
        let constant = self.any_constant(expr, Some(Type::Length), reach.book)?;
        match (constant, self.fixed.coordinates) {
            (Constant::Length(length), _) => Some(length),
            (Constant::Number(number), Some(measure)) => {
                Some(Constant::amount(Type::Length, number * self.size_of(measure, expr.span)?).number())
            }
            // One `measure` line mends every bare coordinate, so only the first is blamed.
            (Constant::Number(_), None) if std::mem::replace(&mut self.fixed.said_no_measure, true) => None,
            (Constant::Number(_), None) => {
                let unit = self.fixed.usual_measure().symbol();
                let message = format!("the coordinate {} has no measure", self.quoted(expr.span));
                let help = format!(
                    "add the line `measure {unit}` to read all bare coordinates so, or write `(24{unit}, 36{unit})`"
                );
                self.refuse(Diagnostic::new(Code::MissingMeasure, expr.span, message).help(help))
            }
            _ => self.refuse(self.mismatch(constant.ty(), Type::Length, expr.span)),
        }
    }
}

fn text_as_value(span: Span, hint: Option<Type>) -> Diagnostic {
    let wanted = hint.map_or("a value", types::described);
    let help = hint.map_or("leave out the quotes", types::sample);
    Diagnostic::new(Code::TypeMismatch, span, format!("text in quotes cannot stand for {wanted}")).help(help)
}
