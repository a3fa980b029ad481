//! Truths and numbers that are only partly known.

use std::ops::Not;

use crate::rules::{Arithmetic, Comparison, Function};

/// In this order, `min` is "and" and `max` is "or".
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Truth {
    No,
    Maybe,
    Yes,
}

impl Truth {
    /// Stops at the first that is false.
    pub(crate) fn all(truths: impl IntoIterator<Item = Self>) -> Self {
        let mut so_far = Self::Yes;
        for truth in truths {
            so_far = so_far.min(truth);
            if so_far == Self::No {
                break;
            }
        }
        so_far
    }

    /// Stops at the first that is true.
    pub(crate) fn any(truths: impl IntoIterator<Item = Self>) -> Self {
        !Self::all(truths.into_iter().map(Self::not))
    }

    pub(crate) fn is_possible(self) -> bool {
        self != Self::No
    }

    /// What is known of a truth that is one or the other.
    pub(crate) fn either(self, other: Self) -> Self {
        if self == other { self } else { Self::Maybe }
    }

    fn of(is_sure: bool, is_possible: bool) -> Self {
        Self::from(is_sure).either(is_possible.into())
    }
}

impl From<bool> for Truth {
    fn from(truth: bool) -> Self {
        if truth { Self::Yes } else { Self::No }
    }
}

impl Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::No => Self::Yes,
            Self::Maybe => Self::Maybe,
            Self::Yes => Self::No,
        }
    }
}

/// Both ends are finite and included.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Range {
    pub low: f64,
    pub high: f64,
}

impl Range {
    pub(crate) const ANY: Self = Self { low: -1e30, high: 1e30 };
    pub(crate) const NOT_NEGATIVE: Self = Self { low: 0.0, ..Self::ANY };

    pub(crate) fn exactly(number: f64) -> Self {
        Self { low: number, high: number }
    }

    pub(crate) fn from_to(low: impl Into<f64>, high: impl Into<f64>) -> Self {
        Self { low: low.into(), high: high.into() }
    }

    pub(crate) fn of_truth(truth: Truth) -> Self {
        Self::from_to(u8::from(truth == Truth::Yes), u8::from(truth.is_possible()))
    }

    pub(crate) fn either(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub(crate) fn compare(self, comparison: Comparison, other: Self) -> Truth {
        let at = |left, right| comparison.holds(left, right);
        match comparison {
            Comparison::Less | Comparison::AtMost => {
                Truth::of(at(self.high, other.low), at(self.low, other.high))
            }
            Comparison::Greater | Comparison::AtLeast => {
                Truth::of(at(self.low, other.high), at(self.high, other.low))
            }
            Comparison::Equal => {
                self.compare(Comparison::AtMost, other).min(self.compare(Comparison::AtLeast, other))
            }
            Comparison::NotEqual => !self.compare(Comparison::Equal, other),
        }
    }

    pub(crate) fn arithmetic(self, operator: Arithmetic, other: Self) -> Self {
        self.corners(other, operator == Arithmetic::Divide, |left, right| operator.apply(left, right))
    }

    pub(crate) fn call(self, function: Function, other: Self) -> Self {
        self.corners(other, function == Function::ShareOf, |first, second| function.apply(first, second))
    }

    /// Every operation of the language is at its extremes when its operands are, unless it divides
    /// by a range that holds 0.
    fn corners(self, other: Self, divides: bool, apply: impl Fn(f64, f64) -> f64) -> Self {
        if divides && other.low <= 0.0 && other.high >= 0.0 && other.low < other.high {
            return Self::ANY;
        }
        let at = |left, right| Self::exactly(apply(left, right));
        let with = |left| at(left, other.low).either(at(left, other.high));
        with(self.low).either(with(self.high))
    }
}
