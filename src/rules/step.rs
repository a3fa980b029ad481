//! Steps, which alone roll dice and change the game, and the declarations that hold them.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::{
    CounterId, Deed, Deeds, Event, Expr, ForceId, Local, Neighbours, PhaseId, PlaceId, ProcedureId, Prompt,
    Provenance, Who, WordId,
};

#[derive(Debug, Clone)]
pub(crate) struct Step {
    pub kind: StepKind,
    pub provenance: Provenance,
}

#[derive(Debug, Clone)]
pub(crate) enum StepKind {
    Do(Effect),
    If {
        condition: Expr,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
    /// Over those of the crowd that are on the table.
    For {
        name: String,
        crowd: Crowd,
        body: Vec<Step>,
    },
    /// Holds for the rest of its block.
    Let(Local, Expr),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Crowd {
    Near(Neighbours),
    Captors,
    Force(ForceId),
}

#[derive(Debug, Clone)]
pub(crate) enum Effect {
    Mark(Who, WordId),
    Clear(Who, WordId),
    Change(Who, CounterId, Expr),
    Set(Who, CounterId, Expr),
    Lose(Who, Expr),
    /// Never past the strength that it began with.
    Gain(Who, Expr),
    Destroy(Who),
    Capture(Who),
    /// Straight ahead, by a move.
    Advance(Who, Expr),
    /// Straight away from the other unit in the rule, by a move. It ends any contact.
    Retire(Who, Expr),
    Flee(Who),
    TurnAbout(Who),
    Spend(Who),
    Wins(Who),
    Cancel,
    EndPhase,
    BreakSide,
    Remove(PlaceId),
    Discover(PlaceId),
    MarkPlace(PlaceId, WordId),
    ClearPlace(PlaceId, WordId),
    /// An `effect` of the rules, with this as its `unit`.
    Run(ProcedureId, Who),
    /// The same, with the second as its `enemy`.
    RunAgainst(ProcedureId, Who, Who),
    /// The first fires at the second, here and now, if it has a shot.
    Shoot(Who, Who),
}

impl Effect {
    /// The unit that it falls on, if it falls on one.
    pub(crate) fn target(&self) -> Option<&Who> {
        match self {
            Self::Mark(who, _)
            | Self::Clear(who, _)
            | Self::Change(who, ..)
            | Self::Set(who, ..)
            | Self::Wins(who)
            | Self::Lose(who, _)
            | Self::Gain(who, _)
            | Self::Destroy(who)
            | Self::Capture(who)
            | Self::Advance(who, _)
            | Self::Retire(who, _)
            | Self::Flee(who)
            | Self::TurnAbout(who)
            | Self::Spend(who)
            | Self::Shoot(who, _)
            | Self::RunAgainst(_, who, _)
            | Self::Run(_, who) => Some(who),
            Self::Cancel
            | Self::EndPhase
            | Self::BreakSide
            | Self::Remove(_)
            | Self::Discover(_)
            | Self::MarkPlace(..)
            | Self::ClearPlace(..) => None,
        }
    }

    /// The second unit, if it is about two.
    pub(crate) fn opponent(&self) -> Option<&Who> {
        if let Self::RunAgainst(_, _, other) | Self::Shoot(_, other) = self { Some(other) } else { None }
    }
}

impl StepKind {
    /// The expression that the step itself reads, if it has one.
    pub(crate) fn expression(&self) -> Option<&Expr> {
        match self {
            Self::If { condition: expr, .. }
            | Self::Let(_, expr)
            | Self::Do(
                Effect::Change(_, _, expr)
                | Effect::Set(_, _, expr)
                | Effect::Lose(_, expr)
                | Effect::Gain(_, expr)
                | Effect::Advance(_, expr)
                | Effect::Retire(_, expr),
            ) => Some(expr),
            Self::For { crowd: Crowd::Near(near), .. } => Some(&near.within),
            Self::For { .. }
            | Self::Do(
                Effect::Mark(..)
                | Effect::Wins(_)
                | Effect::Cancel
                | Effect::EndPhase
                | Effect::Clear(..)
                | Effect::Destroy(_)
                | Effect::Capture(_)
                | Effect::Flee(_)
                | Effect::TurnAbout(_)
                | Effect::Spend(_)
                | Effect::BreakSide
                | Effect::Remove(_)
                | Effect::Discover(_)
                | Effect::MarkPlace(..)
                | Effect::ClearPlace(..)
                | Effect::Shoot(..)
                | Effect::RunAgainst(..)
                | Effect::Run(..),
            ) => None,
        }
    }
}

impl Step {
    /// The deepest that one `for` may lie inside others.
    pub(crate) const MOST_LOOPS: usize = 4;
    /// How many plain steps a `shoot` counts for, in the limits on work.
    pub(crate) const COST_OF_A_SHOT: u32 = 100;

    /// Visits these steps and all inside them, but not the procedures that they run.
    pub(crate) fn walk<'a>(steps: &'a [Self], visit: &mut impl FnMut(&'a StepKind)) {
        for step in steps {
            visit(&step.kind);
            match &step.kind {
                StepKind::Do(_) | StepKind::Let(..) => {}
                StepKind::If { then, otherwise, .. } => {
                    Self::walk(then, visit);
                    Self::walk(otherwise, visit);
                }
                StepKind::For { body, .. } => Self::walk(body, visit),
            }
        }
    }
}

/// An `effect` declaration. Its steps know `unit`, and `enemy` if it is run with two.
#[derive(Debug, Clone)]
pub(crate) struct Procedure {
    pub name: String,
    pub title: String,
    pub steps: Vec<Step>,
    pub provenance: Provenance,
}

#[derive(Debug, Clone)]
pub(crate) struct Trigger {
    pub cue: Cue,
    pub condition: Option<Expr>,
    pub steps: Vec<Step>,
    pub provenance: Provenance,
}

/// What an `on` waits for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cue {
    Event(Event),
    /// The start of the phase, for each unit whose turn it is.
    Phase(PhaseId),
    /// An order to do any of these, before it is carried out.
    Before(Deeds),
}

/// An action, or with a `prompt` a reaction.
#[derive(Debug, Clone)]
pub(crate) struct Action {
    pub name: String,
    pub title: String,
    pub prompt: Option<Prompt>,
    pub condition: Option<Expr>,
    /// Whom the player picks, where an action's condition names a `friend` or an `enemy`.
    pub partner: Option<Partner>,
    /// Taken after the unit's order rather than in place of it.
    pub free: bool,
    pub advice: Advice,
    pub steps: Vec<Step>,
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Partner {
    Friend,
    Enemy,
}

/// A hint that only bots read.
#[derive(Debug, Clone)]
pub(crate) enum Advice {
    None,
    Always,
    If(Expr),
}

/// One deed of a `forbid` line.
#[derive(Debug, Clone)]
pub(crate) struct Forbid {
    pub deed: Deed,
    pub condition: Expr,
    /// Whether the condition reads `enemy`, at any remove, and so bars only some targets.
    pub reads_enemy: bool,
    pub provenance: Provenance,
}

#[derive(Debug, Clone)]
pub(crate) struct Requirement {
    pub condition: Expr,
    pub message: String,
    pub provenance: Provenance,
}
