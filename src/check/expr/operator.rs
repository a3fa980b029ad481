//! Logic, comparison and arithmetic.

use super::{Reach, Typed, types};
use crate::check::Context;
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{Arithmetic, Comparison, Constant, Dice, Expr, Measure, Type};
use crate::source::Span;
use crate::syntax::notation::{percentage, plain_number};
use crate::syntax::tree::{self, BinaryOp, ExprKind, UnaryOp};

/// One side of an operator.
pub(super) type Operand = (Typed, Span);

impl Context<'_> {
    pub(super) fn unary(
        &mut self,
        operator: UnaryOp,
        part: &tree::Expr,
        span: Span,
        reach: Reach,
    ) -> Option<Typed> {
        if operator == UnaryOp::Not {
            let part = self.checked(part, Type::Truth, reach)?;
            return self.folded(Expr::Not(Box::new(part)), Type::Truth, span);
        }
        let Typed { expr, ty } = self.typed(part, None, reach)?;
        if !types::is_amount(ty) {
            let message =
                format!("{} is {}, which cannot be negative", self.quoted(part.span), types::described(ty));
            return self.refuse(Diagnostic::new(Code::TypeMismatch, span, message).help("take out the `-`"));
        }
        self.folded(Expr::Negate(Box::new(expr)), ty, span)
    }

    /// A long chain of operators leans to the left, so that side is followed in a loop.
    pub(super) fn binary(&mut self, expr: &tree::Expr, hint: Option<Type>, reach: Reach) -> Option<Typed> {
        let mut chain = Vec::new();
        let mut first = expr;
        while let ExprKind::Binary(operator, left, right) = &first.kind {
            chain.push((*operator, &**right, first.span));
            first = left;
        }
        let is_logic = |operator| matches!(operator, BinaryOp::And | BinaryOp::Or);
        let hint = match chain.last() {
            Some(&(operator, ..)) if is_logic(operator) => Some(Type::Truth),
            // What is more or less than something is no truth, which is worth knowing if the name is unknown.
            Some((
                BinaryOp::Less | BinaryOp::LessOrEqual | BinaryOp::Greater | BinaryOp::GreaterOrEqual,
                ..,
            )) if matches!(first.kind, ExprKind::Name(_)) => Some(Type::Number),
            _ => hint.filter(|&ty| ty != Type::Truth),
        };
        let mut left = self.typed(first, hint, reach).map(|typed| (typed, first.span));
        for (operator, right, span) in chain.into_iter().rev() {
            let hint =
                if is_logic(operator) { Some(Type::Truth) } else { left.as_ref().map(|(left, _)| left.ty) };
            let right = self.typed(right, hint, reach).map(|typed| (typed, right.span));
            left = self.combine(operator, left, right, span).map(|typed| (typed, span));
        }
        left.map(|(typed, _)| typed)
    }

    fn combine(
        &mut self,
        operator: BinaryOp,
        left: Option<Operand>,
        right: Option<Operand>,
        span: Span,
    ) -> Option<Typed> {
        let arithmetic = match operator {
            BinaryOp::Add => Arithmetic::Add,
            BinaryOp::Subtract => Arithmetic::Subtract,
            BinaryOp::Multiply => Arithmetic::Multiply,
            BinaryOp::Divide => Arithmetic::Divide,
            BinaryOp::And | BinaryOp::Or => return self.logic(operator == BinaryOp::And, left, right, span),
            BinaryOp::Equal => return self.compare(Comparison::Equal, left?, right?, span),
            BinaryOp::NotEqual => return self.compare(Comparison::NotEqual, left?, right?, span),
            BinaryOp::Less => return self.compare(Comparison::Less, left?, right?, span),
            BinaryOp::LessOrEqual => return self.compare(Comparison::AtMost, left?, right?, span),
            BinaryOp::Greater => return self.compare(Comparison::Greater, left?, right?, span),
            BinaryOp::GreaterOrEqual => return self.compare(Comparison::AtLeast, left?, right?, span),
        };
        self.arithmetic(arithmetic, left?, right?, span)
    }

    fn logic(
        &mut self,
        all: bool,
        left: Option<Operand>,
        right: Option<Operand>,
        span: Span,
    ) -> Option<Typed> {
        let [left, right] =
            [left, right].map(|side| side.and_then(|(typed, span)| self.fitted(typed, Type::Truth, span)));
        let flat = |expr| match (expr, all) {
            (Expr::All(parts), true) | (Expr::Any(parts), false) => parts,
            (other, _) => vec![other],
        };
        let mut parts = flat(left?);
        parts.extend(flat(right?));
        self.folded(if all { Expr::All(parts) } else { Expr::Any(parts) }, Type::Truth, span)
    }

    fn compare(
        &mut self,
        comparison: Comparison,
        left: Operand,
        right: Operand,
        span: Span,
    ) -> Option<Typed> {
        let is_order = !matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        if left.0.ty == Type::Truth && right.0.ty != Type::Truth && matches!(left.0.expr, Expr::Compare(..)) {
            let fault = Diagnostic::new(Code::TypeMismatch, span, "one comparison cannot lead into another");
            return self.refuse(fault.help("join two with `and`, as in `turn > 2 and turn < 6`"));
        }
        let ty = self.common_type(&left, &right)?;
        self.doubt_share_of_count(&left, &right);
        if ty == Type::Point || (is_order && matches!(ty, Type::Truth | Type::Going | Type::Dice)) {
            let message = format!(
                "{} is {}, which is neither more nor less",
                self.quoted(left.1),
                types::described(ty)
            );
            let help = if ty == Type::Point { "ask for a `distance` instead" } else { "use `==` or `!=`" };
            return self.refuse(Diagnostic::new(Code::TypeMismatch, span, message).help(help));
        }
        self.folded(Expr::Compare(comparison, Box::new([left.0.expr, right.0.expr])), Type::Truth, span)
    }

    /// `lost(X) >= 1/2` is not "half of them".
    fn doubt_share_of_count(&mut self, (left, at): &Operand, (right, span): &Operand) {
        if let (Expr::Measure(measure), Expr::Constant(Constant::Number(share))) = (&left.expr, &right.expr)
            && !matches!(measure, Measure::Score(_))
            && 0.0 < *share
            && *share < 1.0
            && plain_number(self.text(*span)).is_some()
        {
            let message =
                format!("{} looks like a share, but {} is a count", self.quoted(*span), self.quoted(*at));
            let help =
                format!("give the number itself, or compare `losses(GROUP)` with `{}`", percentage(*share));
            self.report(Diagnostic::new(Code::DoubtfulNotation, *span, message).help(help));
        }
    }

    /// The type that two operands share. Where they differ, a literal is blamed before anything else.
    pub(super) fn common_type(&mut self, left: &Operand, right: &Operand) -> Option<Type> {
        // `losses(x) > half` is a slip, though a going may be written as a percentage.
        let shared =
            types::common(left.0.ty, right.0.ty).filter(|&ty| ty != Type::Going || left.0.ty == right.0.ty);
        shared.or_else(|| {
            let is_fixed = |side: &Operand| matches!(side.0.expr, Expr::Constant(_));
            let blame_left = left.0.ty == Type::Dice
                || (is_fixed(left)
                    && (!is_fixed(right) || left.0.ty == Type::Number)
                    && right.0.ty != Type::Dice);
            let (blamed, other) = if blame_left { (left, right) } else { (right, left) };
            self.refuse(self.mismatch(blamed.0.ty, other.0.ty, blamed.1))
        })
    }

    fn arithmetic(
        &mut self,
        operator: Arithmetic,
        left: Operand,
        right: Operand,
        span: Span,
    ) -> Option<Typed> {
        let Some(ty) = types::result_of(operator, left.0.ty, right.0.ty) else {
            return self.bad_arithmetic(operator, &left, &right, span);
        };
        if operator == Arithmetic::Divide && matches!(right.0.expr, Expr::Constant(by) if by.number() == 0.0)
        {
            let fault = Diagnostic::new(Code::BadValue, right.1, "nothing can be divided by zero");
            return self.refuse(fault.help("divide by something else"));
        }
        let pair = [left.0.expr, right.0.expr];
        if left.0.ty == Type::Move && right.0.ty == Type::Move {
            if let [Expr::Constant(Constant::Move(first)), Expr::Constant(Constant::Move(second))] = pair
                && first.dice.count + second.dice.count > Dice::MOST
            {
                let fault = Diagnostic::new(Code::TooLarge, span, "this is more dice than one roll may have");
                return self.refuse(fault.help("roll fewer dice"));
            }
            self.rulebook.note_sum(&pair, span);
        }
        self.folded(Expr::Arithmetic(operator, Box::new(pair)), ty, span)
    }

    fn bad_arithmetic(
        &mut self,
        operator: Arithmetic,
        left: &Operand,
        right: &Operand,
        span: Span,
    ) -> Option<Typed> {
        let (first, second) = (types::described(left.0.ty), types::described(right.0.ty));
        let has = |ty| left.0.ty == ty || right.0.ty == ty;
        let is_sum = matches!(operator, Arithmetic::Add | Arithmetic::Subtract);
        if is_sum && !has(Type::Chance) && !has(Type::Dice) {
            self.common_type(left, right)?;
        }
        let message = match operator {
            Arithmetic::Add => format!("{second} cannot be added to {first}"),
            Arithmetic::Subtract => format!("{second} cannot be taken from {first}"),
            Arithmetic::Multiply => format!("{first} cannot be multiplied by {second}"),
            Arithmetic::Divide => format!("{first} cannot be divided by {second}"),
        };
        let help = if has(Type::Chance) {
            "give a chance a bonus with an `add` line in its value, as in `add 1 if unit is led`"
        } else if has(Type::Dice) {
            "give dice a measure, as in `2d6 in + 3in`, or roll them in a step with `total(2, d6)`"
        } else if is_sum && has(Type::Move) {
            "take away a fixed length instead"
        } else if is_sum {
            "only numbers, lengths, percentages and angles make sums"
        } else {
            "multiply or divide by a plain number, as in `2 * 6in`"
        };
        self.refuse(Diagnostic::new(Code::TypeMismatch, span, message).help(help))
    }
}
