//! Checked expressions: the formulas of the rules and the conditions of a scenario.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use std::sync::Arc;

use super::{
    Constant, CounterId, DecisionId, Dice, FactId, Figure, ForceId, Function, KindId, ParamId, Partner,
    PlaceId, Relation, SideId, Trait, Type, UnitId, ValueId, WordId,
};

/// Well typed by construction. It keeps the author's shape, so that it can be put into words again.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Expr {
    /// A literal, or a scenario's param.
    Constant(Constant),
    /// A param of the rules, which each side may set for itself.
    Param(ParamId),
    Judged(FactId),
    /// The result of a roll or a choice: a truth, a number or a length.
    Decided(DecisionId),
    /// Every one of the words holds.
    Is(Who, Vec<WordId>),
    /// `kinds` is [`Rules::kinds_that_are`](super::Rules::kinds_that_are) of `word`.
    GroundIs {
        word: GroundWord,
        kinds: u64,
    },
    /// The place has been marked with the status.
    PlaceIs(PlaceId, WordId),
    InForce(Who, ForceId),
    InPlace(Who, PlaceId),
    /// Without an `enemy`, the value of the enemy is read against the unit, and any other against the enemy.
    Value {
        value: ValueId,
        unit: Who,
        enemy: Option<Who>,
    },
    Counter(CounterId, Who),
    Figure(Figure, Who),
    Distance(Thing, Thing),
    Measure(Measure),
    Not(Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
    /// Of the two sides' [`Constant::number`]s.
    Compare(Comparison, Box<[Expr; 2]>),
    Arithmetic(Arithmetic, Box<[Expr; 2]>),
    Negate(Box<Expr>),
    Call(Function, Vec<Expr>),
    AtMost(Box<Expr>, Dice),
    /// Rolls a chance; like the next two, only in steps.
    Passes(Box<Expr>),
    /// How many of a number of rolls pass a chance.
    Successes(Box<[Expr; 2]>),
    /// The total of a number of rolls of some dice.
    Total(Box<[Expr; 2]>),
    /// How many dice of the rule's latest roll showed this face.
    Rolled(u32),
    Local(Local),
    Count(Neighbours),
    /// A chart of bands, read by an amount.
    LookUp(ValueId, Box<Expr>),
}

/// What a `let` names.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Local {
    /// How many are named ahead of it, in its own block and those around it.
    pub slot: usize,
    pub title: Arc<str>,
    pub ty: Type,
}

/// The other units near `unit` that have all of some words. Leaders are among them only if `leader` is one.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Neighbours {
    pub kind: Partner,
    pub within: Box<Expr>,
    pub words: Vec<WordId>,
}

/// A unit that a rule speaks of. It may be absent, and then it has no words and its numbers are 0.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Who {
    Unit,
    Enemy,
    Friend,
    /// The subject of a `for`, counting from the outermost in the same body.
    Each(u8),
    Named(UnitId),
    Related(Relation, Box<Who>),
    /// Only as the keeper of a side's counter. None is the side that the rule is about.
    Side(Option<SideId>),
}

/// One end of a distance. For a force, the nearest of its units on the table, leaving out the other end.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Thing {
    Unit(Who),
    Force(ForceId),
    Place(PlaceId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum GroundWord {
    Kind(KindId),
    Trait(Trait),
    /// The status of a place there. It has a bit that no kind has.
    Status(WordId),
}

/// The victory measures.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Measure {
    Exited(ForceId),
    Captured(ForceId),
    Lost(ForceId),
    Standing(ForceId),
    Inside(ForceId, PlaceId),
    Losses(ForceId),
    Holds(SideId, PlaceId),
    Controls(SideId, PlaceId),
    Broken(SideId),
    Score(SideId),
    Strength(ForceId),
    ExitedStrength(ForceId),
    /// The force's units that fit, in the place if there is one.
    Count(ForceId, Description, Option<PlaceId>),
    Removed(PlaceId),
}

/// The words after the `is` of a `count`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Description {
    words: [WordId; Self::MOST_WORDS],
    len: u8,
    pub is_denied: bool,
    /// Whether it is of those that have left by their exit, and not of those on the table.
    pub has_exited: bool,
}

impl Description {
    pub(crate) const MOST_WORDS: usize = 4;

    pub(crate) fn new(given: &[WordId], is_denied: bool) -> Option<Self> {
        let mut words = [WordId(0); Self::MOST_WORDS];
        words.get_mut(..given.len())?.copy_from_slice(given);
        Some(Self { words, len: given.len() as u8, is_denied, has_exited: false })
    }

    pub(crate) fn words(&self) -> &[WordId] {
        &self.words[..self.len.into()]
    }

    /// As a test of `unit`.
    pub(crate) fn test(&self) -> Expr {
        let has_words = Expr::Is(Who::Unit, self.words().to_vec());
        if self.is_denied { Expr::Not(Box::new(has_words)) } else { has_words }
    }
}

impl Measure {
    pub(crate) fn ty(self) -> Type {
        match self {
            Self::Exited(_)
            | Self::Captured(_)
            | Self::Lost(_)
            | Self::Standing(_)
            | Self::Inside(..)
            | Self::Score(_)
            | Self::Strength(_)
            | Self::ExitedStrength(_)
            | Self::Count(..) => Type::Number,
            Self::Losses(_) => Type::Percentage,
            Self::Holds(..) | Self::Controls(..) | Self::Broken(_) | Self::Removed(_) => Type::Truth,
        }
    }

    /// The place that it looks for units in.
    pub(crate) fn place(self) -> Option<PlaceId> {
        match self {
            Self::Inside(_, place) | Self::Holds(_, place) | Self::Controls(_, place) => Some(place),
            Self::Count(_, _, place) => place,
            Self::Exited(_)
            | Self::Captured(_)
            | Self::Lost(_)
            | Self::Standing(_)
            | Self::Losses(_)
            | Self::Broken(_)
            | Self::Score(_)
            | Self::Strength(_)
            | Self::ExitedStrength(_)
            | Self::Removed(_) => None,
        }
    }

    /// The force, if it counts what has left by an exit.
    pub(crate) fn exits_of(self) -> Option<ForceId> {
        if let Self::Exited(force)
        | Self::ExitedStrength(force)
        | Self::Count(force, Description { has_exited: true, .. }, _) = self
        {
            Some(force)
        } else {
            None
        }
    }

    /// Whether it starts at a value that does not depend on where the players deploy.
    pub(crate) fn starts_as_on_roster(self) -> bool {
        self.place().is_none() && !matches!(self, Self::Score(_) | Self::Count(..))
    }

    /// The force, if it is a number of that force's units.
    pub(crate) fn units_of(self) -> Option<ForceId> {
        match self {
            Self::Exited(force)
            | Self::Captured(force)
            | Self::Lost(force)
            | Self::Standing(force)
            | Self::Inside(force, _)
            | Self::Count(force, ..) => Some(force),
            Self::Losses(_)
            | Self::Holds(..)
            | Self::Controls(..)
            | Self::Broken(_)
            | Self::Score(_)
            | Self::Strength(_)
            | Self::ExitedStrength(_)
            | Self::Removed(_) => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    /// As it stands between "is" and a number.
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Equal => "exactly",
            Self::NotEqual => "other than",
            Self::Less => "less than",
            Self::AtMost => "no more than",
            Self::Greater => "more than",
            Self::AtLeast => "at least",
        }
    }

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
        }
    }

    /// With its two sides changed over.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            Self::Equal | Self::NotEqual => self,
        }
    }

    pub(crate) fn holds(self, left: f64, right: f64) -> bool {
        // Shares such as a third are inexact, and must still equal themselves.
        let equal = (left - right).abs() <= 1e-9;
        match self {
            Self::Equal => equal,
            Self::NotEqual => !equal,
            Self::Less => left < right && !equal,
            Self::AtMost => left < right || equal,
            Self::Greater => left > right && !equal,
            Self::AtLeast => left > right || equal,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Arithmetic {
    /// Always finite: dividing by nothing gives 0.
    pub(crate) fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => (left * right).clamp(-1e30, 1e30),
            Self::Divide if right == 0.0 => 0.0,
            Self::Divide => (left / right).clamp(-1e30, 1e30),
        }
    }
}

impl Expr {
    /// `turn >= first`
    pub(crate) fn from_turn(first: u32) -> Self {
        Self::not_before(Self::Constant(Constant::Number(first.into())))
    }

    pub(crate) fn not_before(turn: Self) -> Self {
        Self::Compare(Comparison::AtLeast, Box::new([Self::Figure(Figure::Turn, Who::Unit), turn]))
    }

    /// The expressions directly inside this one.
    pub(crate) fn parts(&self) -> &[Expr] {
        match self {
            Self::Not(part) | Self::Negate(part) | Self::AtMost(part, _) | Self::Passes(part) => {
                std::slice::from_ref(part)
            }
            Self::LookUp(_, part) | Self::Count(Neighbours { within: part, .. }) => {
                std::slice::from_ref(part)
            }
            Self::All(parts) | Self::Any(parts) | Self::Call(_, parts) => parts,
            Self::Compare(_, pair)
            | Self::Arithmetic(_, pair)
            | Self::Successes(pair)
            | Self::Total(pair) => &**pair,
            Self::Constant(_)
            | Self::Param(_)
            | Self::Judged(_)
            | Self::PlaceIs(..)
            | Self::Decided(_)
            | Self::Is(..)
            | Self::GroundIs { .. }
            | Self::InForce(..)
            | Self::InPlace(..)
            | Self::Value { .. }
            | Self::Counter(..)
            | Self::Figure(..)
            | Self::Distance(..)
            | Self::Rolled(_)
            | Self::Local(_)
            | Self::Measure(_) => &[],
        }
    }

    /// The conditions of a `count(A, B, …)`, which is kept as their sum. Nothing else adds truths.
    pub(crate) fn counted_conditions(&self, is_truth: impl Fn(&Self) -> bool) -> Option<Vec<&Self>> {
        let (mut first, mut conditions) = (self, Vec::new());
        while let Self::Arithmetic(Arithmetic::Add, pair) = first
            && is_truth(&pair[1])
        {
            conditions.insert(0, &pair[1]);
            first = &pair[0];
        }
        (!conditions.is_empty()).then(|| [vec![first], conditions].concat())
    }

    /// Whether it, or any part of it, is left to the dice.
    pub(crate) fn rolls_dice(&self) -> bool {
        match self {
            Self::Passes(_) | Self::Successes(_) | Self::Total(_) => true,
            Self::Constant(_)
            | Self::Param(_)
            | Self::Judged(_)
            | Self::PlaceIs(..)
            | Self::Decided(_)
            | Self::Is(..)
            | Self::GroundIs { .. }
            | Self::InForce(..)
            | Self::InPlace(..)
            | Self::Value { .. }
            | Self::Counter(..)
            | Self::Figure(..)
            | Self::Distance(..)
            | Self::Measure(_)
            | Self::Not(_)
            | Self::All(_)
            | Self::Any(_)
            | Self::Compare(..)
            | Self::Arithmetic(..)
            | Self::Negate(_)
            | Self::Call(..)
            | Self::Rolled(_)
            | Self::Local(_)
            | Self::Count(_)
            | Self::LookUp(..)
            | Self::AtMost(..) => self.parts().iter().any(Self::rolls_dice),
        }
    }

    /// Whether the test holds of this expression or of any inside it.
    pub(crate) fn has_part(&self, test: impl Fn(&Expr) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |part| found = found || test(part));
        found
    }

    /// Visits this expression and all inside it, but not the values that they name.
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        self.parts().iter().for_each(|part| part.walk(visit));
    }
}
