//! Lengths, points and directions in the author's own measure.

use super::Outcome;
use super::writer::replace;
use crate::check::builtin::{self, CONSTANTS};
use crate::diagnostic::Edit;
use crate::geometry::{INCH, Point};
use crate::rules::Constant;
use crate::source::SourceFile;
use crate::syntax::tree::{Expr, ExprKind, Measure, UnaryOp};

/// Every amount that it takes or gives is in `measure`.
#[derive(Clone, Copy)]
pub(crate) struct Ruler<'a> {
    pub(super) source: &'a SourceFile,
    pub(crate) measure: Measure,
    pub(super) base_width: f64,
    /// The scenario has a `measure`, so that a point needs no unit.
    pub(super) has_bare_points: bool,
}

pub(super) fn snapped(amount: f64, step: f64) -> f64 {
    (amount / step).round() * step
}

pub(super) fn snapped_point(point: Point, step: f64) -> Point {
    Point::new(snapped(point.x, step), snapped(point.y, step))
}

/// To three places at most.
pub(super) fn numeral(amount: f64) -> String {
    ((amount * 1e3).round() / 1e3 + 0.0).to_string()
}

pub(super) fn directions() -> impl Iterator<Item = (&'static str, f64)> {
    CONSTANTS.into_iter().filter_map(|(name, constant)| match constant {
        Constant::Angle(bearing) => Some((name, bearing)),
        _ => None,
    })
}

/// By its name, if it has one.
pub(super) fn direction(bearing: f64) -> String {
    let bearing = bearing.round().rem_euclid(360.0);
    directions().find(|(_, own)| *own == bearing).map_or(format!("{bearing}deg"), |(name, _)| name.to_owned())
}

/// The bearing, if it is written out.
pub(super) fn bearing_of(expr: &Expr) -> Option<f64> {
    match &expr.kind {
        ExprKind::Degrees(bearing) => Some(*bearing),
        ExprKind::Unary(UnaryOp::Negate, inner) => bearing_of(inner).map(|bearing| -bearing),
        ExprKind::Name(name) => directions().find(|(own, _)| *own == name.key).map(|(_, bearing)| bearing),
        _ => None,
    }
}

/// The amount, and the unit if it has one. `None` for a param or a sum.
fn literal(expr: &Expr) -> Option<(f64, Option<Measure>)> {
    match &expr.kind {
        ExprKind::Number(amount) => Some((*amount, None)),
        ExprKind::Length(amount, measure) => Some((*amount, Some(*measure))),
        ExprKind::Unary(UnaryOp::Negate, inner) => literal(inner).map(|(amount, measure)| (-amount, measure)),
        _ => None,
    }
}

impl Ruler<'_> {
    fn size_of(self, measure: Measure) -> f64 {
        builtin::size_of(measure, self.base_width)
    }

    /// One of its measure, as a setup counts lengths.
    pub(crate) fn unit(self) -> f64 {
        self.size_of(self.measure)
    }

    /// A round amount that is about so many inches.
    pub(super) fn about(self, inches: f64) -> f64 {
        let amount = inches * INCH / self.unit();
        snapped(amount, if amount < 2.0 { 0.5 } else { 1.0 }).max(0.5)
    }

    pub(super) fn read(self, expr: &Expr) -> Option<f64> {
        literal(expr).map(|(amount, own)| amount * self.size_of(own.unwrap_or(self.measure)) / self.unit())
    }

    pub(super) fn read_point(self, expr: &Expr) -> Option<Point> {
        let ExprKind::Point(x, y) = &expr.kind else { return None };
        Some(Point::new(self.read(x)?, self.read(y)?))
    }

    pub(super) fn length(self, amount: f64) -> String {
        numeral(amount) + self.measure.symbol()
    }

    pub(super) fn point(self, point: Point) -> String {
        let [x, y] =
            [point.x, point.y].map(|it| if self.has_bare_points { numeral(it) } else { self.length(it) });
        format!("({x}, {y})")
    }

    pub(super) fn points(self, points: &[Point]) -> String {
        points.iter().map(|&point| self.point(point)).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn not_written_out(self, expr: &Expr) -> String {
        format!(
            "`{}` on line {} comes from a param or a sum, so it is not overwritten. Change it in the text.",
            self.source.slice(expr.span),
            self.source.position(expr.span.range().start).line
        )
    }

    /// Only the digits change, unless the new amount would not be round in the unit that it was written in.
    pub(super) fn set(self, expr: &Expr, amount: f64) -> Outcome<Option<Edit>> {
        let (old, own) = literal(expr).ok_or_else(|| self.not_written_out(expr))?;
        let in_own = amount * self.unit() / self.size_of(own.unwrap_or(self.measure));
        if (in_own - old).abs() < 1e-6 {
            return Ok(None);
        }
        let written = self.source.slice(expr.span);
        let symbol = written.rfind(|it: char| it.is_ascii_digit()).map_or("", |last| &written[last + 1..]);
        let is_round =
            own.is_none_or(|own| own == self.measure) || (snapped(in_own, 0.05) - in_own).abs() < 1e-6;
        let is_plain = written.trim_end_matches(symbol).trim_start_matches('-').parse::<f64>().is_ok();
        let text = match own {
            None => numeral(amount),
            Some(_) if is_round && is_plain && !symbol.contains(')') => numeral(in_own) + symbol,
            Some(_) => self.length(amount),
        };
        Ok(Some(replace(expr.span, text)))
    }

    pub(super) fn shift(self, expr: &Expr, by: f64) -> Outcome<Option<Edit>> {
        if by == 0.0 {
            return Ok(None);
        }
        self.set(expr, self.read(expr).ok_or_else(|| self.not_written_out(expr))? + by)
    }

    pub(super) fn set_point(self, expr: &Expr, to: Point) -> Outcome<Vec<Edit>> {
        let ExprKind::Point(x, y) = &expr.kind else { return Err(self.not_written_out(expr)) };
        Ok(self.set(x, to.x)?.into_iter().chain(self.set(y, to.y)?).collect())
    }

    /// A point that has a param for one coordinate can still move along the other.
    pub(super) fn shift_point(self, expr: &Expr, by: Point) -> Outcome<Vec<Edit>> {
        let ExprKind::Point(x, y) = &expr.kind else { return Err(self.not_written_out(expr)) };
        Ok(self.shift(x, by.x)?.into_iter().chain(self.shift(y, by.y)?).collect())
    }
}
