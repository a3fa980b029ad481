//! What an expression may read, by where it stands.

use crate::rules::{BookId, Event, Local};
use crate::source::Span;

/// A name that a `let` gives.
#[derive(Clone)]
pub(in crate::check) struct Binding<'r> {
    pub(in crate::check) key: &'r str,
    pub(in crate::check) span: Span,
    /// None if its line is at fault.
    pub(in crate::check) local: Option<Local>,
}

/// What some steps are the body of, where that bears on what they may do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::check) enum Body {
    Before,
    Effect,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::check) enum Level {
    /// Known when the scenario is compiled.
    Constant,
    /// Also the params of the rules, which may differ between the sides.
    Params,
    Game,
}

#[derive(Clone, Copy)]
pub(in crate::check) struct Reach<'r> {
    pub(in crate::check) level: Level,
    /// The rules that it is written in; none for the scenario's own statements.
    pub(in crate::check) book: Option<BookId>,
    pub(in crate::check) unit: bool,
    pub(in crate::check) enemy: bool,
    pub(in crate::check) friend: bool,
    pub(in crate::check) ground: bool,
    pub(in crate::check) dice: bool,
    /// In `advised if`.
    pub(in crate::check) hint: bool,
    pub(in crate::check) event: Option<Event>,
    /// The name that each `for` around it gives, outermost first.
    pub(in crate::check) loops: &'r [&'r str],
    /// How deep the innermost `for` over `enemies_within` lies.
    pub(in crate::check) near_enemy: Option<u8>,
    pub(in crate::check) locals: &'r [Binding<'r>],
    pub(in crate::check) body: Body,
    /// Whether an earlier step of the rule may have rolled dice.
    pub(in crate::check) has_rolled: bool,
}

impl Reach<'static> {
    pub(in crate::check) const SCENARIO: Self = Self {
        level: Level::Game,
        book: None,
        unit: false,
        enemy: false,
        friend: false,
        ground: false,
        dice: false,
        hint: false,
        event: None,
        loops: &[],
        near_enemy: None,
        locals: &[],
        body: Body::Other,
        has_rolled: false,
    };

    pub(in crate::check) fn constant(book: Option<BookId>) -> Self {
        Self { level: Level::Constant, book, ..Self::SCENARIO }
    }

    /// A rule about a unit, and perhaps its enemy.
    pub(in crate::check) fn rule(book: Option<BookId>, enemy: bool) -> Self {
        Self { book, unit: true, enemy, ..Self::SCENARIO }
    }
}
