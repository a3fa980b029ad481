//! The types of the language, and their values.

use super::{Arithmetic, Chance, Dice};
use crate::geometry::{Going, Point};

/// A length greater than any on a table.
pub(crate) const UNLIMITED: f64 = 1e15;

/// Only two types stand in for another: a length for a move, and a percentage for a chance or a going.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Type {
    Number,
    Length,
    /// A length that may be diced.
    Move,
    Percentage,
    Chance,
    Dice,
    /// An angle or a compass direction.
    Angle,
    Truth,
    Going,
    Point,
}

impl Type {
    /// Whether a value of it is a plain sum of its lines.
    pub(super) fn is_summed(self) -> bool {
        matches!(self, Self::Number | Self::Length | Self::Angle | Self::Percentage)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Constant {
    Number(f64),
    /// In micrometres.
    Length(f64),
    Move(Roll),
    /// Out of 100.
    Percentage(f64),
    Chance(Chance),
    Dice(Dice),
    /// In degrees.
    Angle(f64),
    Truth(bool),
    Going(Going),
    Point(Point),
}

impl Constant {
    pub(crate) fn ty(self) -> Type {
        match self {
            Self::Number(_) => Type::Number,
            Self::Length(_) => Type::Length,
            Self::Move(_) => Type::Move,
            Self::Percentage(_) => Type::Percentage,
            Self::Chance(_) => Type::Chance,
            Self::Dice(_) => Type::Dice,
            Self::Angle(_) => Type::Angle,
            Self::Truth(_) => Type::Truth,
            Self::Going(_) => Type::Going,
            Self::Point(_) => Type::Point,
        }
    }

    /// What it is compared by: a chance as a percentage, and dice by their average.
    pub(crate) fn number(self) -> f64 {
        match self {
            Self::Number(n) | Self::Length(n) | Self::Percentage(n) | Self::Angle(n) => n,
            Self::Move(roll) => roll.average(),
            Self::Chance(chance) => 100.0 * chance.probability(),
            Self::Dice(dice) => f64::from(dice.count) * f64::from(dice.sides + 1) / 2.0,
            Self::Truth(truth) => f64::from(u8::from(truth)),
            Self::Going(going) => going.percent(),
            Self::Point(_) => 0.0,
        }
    }

    /// As a move: any other amount is a fixed one.
    pub(super) fn roll(self) -> Roll {
        if let Self::Move(roll) = self { roll } else { Roll::fixed(self.number()) }
    }
}

/// A length of `flat`, plus `pip` for each pip on the dice.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Roll {
    pub dice: Dice,
    pub pip: f64,
    pub flat: f64,
}

impl Roll {
    pub(crate) fn fixed(length: f64) -> Self {
        Self { dice: Dice { count: 0, sides: 6 }, pip: 0.0, flat: length }
    }

    pub(crate) fn is_diced(self) -> bool {
        self.dice.count > 0
    }

    /// The length for a total of `pips`.
    pub(crate) fn length(self, pips: f64) -> f64 {
        (self.flat + self.pip * pips).max(0.0)
    }

    pub(crate) fn most(self) -> f64 {
        self.length(f64::from(self.dice.count) * f64::from(self.dice.sides))
    }

    pub(crate) fn average(self) -> f64 {
        self.length(Constant::Dice(self.dice).number())
    }

    /// One roll has one kind of die, so dice of a second kind are added as their average.
    pub(crate) fn plus(self, other: Self) -> Self {
        let flat = self.flat + other.flat;
        if !self.is_diced() {
            Self { flat, ..other }
        } else if other.dice.sides == self.dice.sides && other.pip == self.pip {
            let count = (self.dice.count + other.dice.count).min(Dice::MOST);
            Self { dice: Dice { count, ..self.dice }, flat, ..self }
        } else {
            Self { flat: flat + other.pip * Constant::Dice(other.dice).number(), ..self }
        }
    }

    pub(crate) fn with(self, operator: Arithmetic, other: Self) -> Self {
        match operator {
            Arithmetic::Add => self.plus(other),
            Arithmetic::Subtract => self.plus(other.times(-1.0)),
            Arithmetic::Multiply if other.is_diced() => other.times(self.flat),
            Arithmetic::Multiply => self.times(other.flat),
            Arithmetic::Divide => self.times(operator.apply(1.0, other.flat)),
        }
    }

    pub(crate) fn times(self, factor: f64) -> Self {
        Self { pip: self.pip * factor, flat: self.flat * factor, ..self }
    }
}
