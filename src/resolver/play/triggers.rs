//! Events, and the `on` rules that they set off.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::Referee;
use crate::resolver::{Event, UnitState};
use crate::rules::{self, ActionId, Cue, Deed, Deeds, Scope, SideId, Step, Trigger, UnitId};

/// How many events deep one may set off another.
const MOST_DEPTH: u32 = 8;
/// How many steps of the rules one game may run.
const MOST_STEPS: u32 = 20_000_000;

/// The rules of a game ran past their work budget.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "the rules ran more than 20 million steps in one game; look for a `for` inside a `for` over large forces"
)]
pub(crate) struct Runaway;

/// An event, with all that its rules may read of it.
#[derive(Debug, Clone)]
pub(super) struct Happening {
    pub cue: Cue,
    pub scope: Scope,
    pub hits: u32,
    pub hits_against: u32,
    pub ones: u32,
    pub captors: SmallVec<[UnitId; 2]>,
    /// How many dice of a volley showed each of the faces that its rules ask about.
    pub counts: SmallVec<[u32; 4]>,
    pub declared: Option<Box<Declared>>,
}

/// A firer as it stood when its fire was declared, if other fire that falls at once has changed it since.
#[derive(Debug, Clone)]
pub(super) struct Declared {
    pub state: UnitState,
    pub counters: Vec<i32>,
}

impl Happening {
    fn new(cue: Cue, scope: Scope) -> Self {
        Self {
            cue,
            scope,
            hits: 0,
            hits_against: 0,
            ones: 0,
            captors: SmallVec::new(),
            counts: SmallVec::new(),
            declared: None,
        }
    }
}

/// Events that steps have raised wait here until those steps are done.
#[derive(Default)]
pub(super) struct Chain {
    waiting: VecDeque<(Happening, u32)>,
    /// Of the steps now running; 0 when none are.
    depth: u32,
    steps_run: u32,
    /// Whether the fire in hand was started by a step.
    is_shooting: bool,
}

impl Chain {
    /// Whether the budget allows one more step.
    pub(super) fn spend(&mut self) -> bool {
        self.steps_run = self.steps_run.saturating_add(1);
        self.check().is_ok()
    }

    pub(super) fn check(&self) -> Result<(), Runaway> {
        if self.steps_run > MOST_STEPS { Err(Runaway) } else { Ok(()) }
    }
}

impl Referee<'_, '_> {
    pub(in crate::resolver) fn within_budget(&self) -> Result<(), Runaway> {
        self.chain.check()
    }

    pub(super) fn happening(&self, event: rules::Event, unit: UnitId, enemy: Option<UnitId>) -> Happening {
        Happening::new(Cue::Event(event), self.board.scene().about(unit, enemy).scope)
    }

    pub(super) fn raise(&mut self, event: rules::Event, scope: Scope) {
        self.raise_happening(Happening::new(Cue::Event(event), scope));
    }

    pub(in crate::resolver) fn raise_about(
        &mut self,
        event: rules::Event,
        unit: UnitId,
        enemy: Option<UnitId>,
    ) {
        self.raise_happening(self.happening(event, unit, enemy));
    }

    /// For each unit on the table whose turn it is.
    pub(super) fn raise_for_each_unit(&mut self, cue: Cue) {
        if !self.board.stage.triggers(cue).is_empty() {
            self.raise_for_units_of(&self.sides_in(cue), cue);
        }
    }

    pub(super) fn raise_for_units_of(&mut self, sides: &[SideId], cue: Cue) {
        let triggers = self.board.stage.triggers(cue);
        for &side in sides.iter().filter(|_| !triggers.is_empty()) {
            for unit in SmallVec::<[UnitId; 16]>::from_slice(&self.board.on_table[side]) {
                let state = self.board.unit(unit);
                if state.is_on_table() && triggers.iter().any(|(_, wants)| wants.is_met_by(state.words)) {
                    self.raise_happening(Happening::new(
                        cue,
                        Scope { unit: Some(unit), ..Scope::of_side(side) },
                    ));
                }
            }
        }
    }

    pub(super) fn raise_happening(&mut self, happening: Happening) {
        if self.board.stage.triggers(happening.cue).is_empty() {
            return;
        }
        match self.chain.depth {
            0 => self.as_chain(|referee| referee.run_triggers(&happening)),
            MOST_DEPTH.. => self.report(Event::ChainCut),
            depth => self.chain.waiting.push_back((happening, depth + 1)),
        }
    }

    /// Runs the `before` rules of an order that has been given, and tells whether it is still to be carried out.
    #[inline]
    pub(in crate::resolver) fn goes_ahead(
        &mut self,
        unit: UnitId,
        deed: Deed,
        target: Option<UnitId>,
    ) -> bool {
        let cue = Cue::Before(Deeds::of([deed]));
        if self.board.stage.triggers(cue).is_empty() {
            return true;
        }
        let scope = self.board.scene().about(unit, target).scope;
        self.is_cancelled = false;
        let applies = |(trigger, _): &(&Trigger, _)| {
            self.board.scene().about(unit, target).allows(trigger.condition.as_ref())
        };
        if !self.board.stage.triggers(cue).iter().any(applies) {
            return true;
        }
        self.report(Event::Ordered { unit, deed, target });
        self.raise_happening(Happening::new(cue, scope));
        if self.is_cancelled {
            self.report(Event::Cancelled { unit, ends_phase: self.board.phase_ended[scope.side] });
        }
        !self.is_cancelled && self.board.unit(unit).is_on_table()
    }

    /// Runs the steps of an action or a reaction that has been chosen.
    pub(super) fn perform(&mut self, unit: UnitId, action: ActionId, other: Option<UnitId>) {
        self.report(Event::Acted { unit, action, other });
        let steps: &[Step] = &self.board.setup.rules.actions[action].steps;
        let frame = self.frame(self.board.scene().scope_of(unit, action, other), None, steps);
        self.as_chain(|referee| referee.run_steps(steps, &frame));
    }

    /// For a step that makes a unit fire: all that follows from the fire is played before the next step, and none
    /// of it can make another unit fire.
    pub(super) fn apart_from_chain(&mut self, fire: impl FnOnce(&mut Self)) {
        if !self.chain.is_shooting {
            let inner = Chain { steps_run: self.chain.steps_run, is_shooting: true, ..Chain::default() };
            let (outer, counts) =
                (std::mem::replace(&mut self.chain, inner), std::mem::take(&mut self.tray.get_mut().counts));
            fire(self);
            self.chain =
                Chain { steps_run: self.chain.steps_run.saturating_add(Step::COST_OF_A_SHOT), ..outer };
            self.tray.get_mut().counts = counts;
        }
    }

    /// Runs some steps, and then the rules of every event that follows from them.
    fn as_chain(&mut self, first: impl FnOnce(&mut Self)) {
        self.chain.depth = 1;
        first(self);
        while let Some((happening, depth)) = self.chain.waiting.pop_front() {
            self.chain.depth = depth;
            self.run_triggers(&happening);
        }
        self.chain.depth = 0;
    }

    fn run_triggers(&mut self, happening: &Happening) {
        for (trigger, wants) in self.board.stage.triggers(happening.cue) {
            // An order that has been wasted takes no more tests.
            if self.is_cancelled && matches!(happening.cue, Cue::Before(_)) {
                return;
            }
            let words =
                |unit| happening.declared.as_ref().map_or(self.board.unit(unit).words, |it| it.state.words);
            if happening.scope.unit.is_some_and(|unit| !wants.is_met_by(words(unit))) {
                continue;
            }
            let frame = self.frame(happening.scope, trigger.condition.as_ref(), &trigger.steps);
            let frame = self.told_of(happening, frame);
            if trigger.condition.as_ref().is_none_or(|condition| self.holds(condition, &frame))
                && !self.board.scene().is_work_done(&trigger.steps, happening.scope.side)
            {
                self.run_steps(&trigger.steps, &frame);
            }
        }
    }
}
