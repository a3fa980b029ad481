//! What a strategy tells the general, and what that comes to for each unit.

use super::Staff;
use super::repertoire::Strategy;
use crate::rules::{DecisionId, List, PlaceId, SideId, UnitId};
use crate::setup::{Plan, Setup};

/// Each is given to a body of troops. What it leaves unsaid is left to the general.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Instruction {
    /// Follow the author's `plan` lines.
    AsPlanned,
    Mission(Mission),
    Timing(Timing),
    /// An index into the places of its `deploy`, and that place.
    Zone(usize, PlaceId),
    Corner(Corner),
    Entry(PlaceId),
    Exit(PlaceId),
    /// Go by way of this place.
    Via(PlaceId),
    /// Where it may march on in any order: the reverse of the general's own.
    SlowestFirst,
    /// Where it comes when called: not before this turn.
    CallOn(u32),
    Answer(DecisionId, usize),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Mission {
    Hold(PlaceId),
    /// Share themselves out among the places.
    HoldEach(Vec<PlaceId>),
    /// Clear it of the enemy, and then go on.
    Take(PlaceId),
    Attack(Vec<UnitId>),
    Escort(Vec<UnitId>),
    Exit,
    /// Take on whichever enemy offers the best.
    Fight,
    /// Stay about where it starts.
    Stand,
    Withdraw,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Timing {
    Press,
    Careful,
    /// Stay where it is until this turn.
    WaitUntil(u32),
    /// Stay where it is, or give ground, until reinforcements have come up.
    AwaitRelief,
    FallBackOnRelief,
    /// Do neither, where the general would wait.
    WithoutRelief,
}

/// Of a zone, as its troops face. They otherwise start in the middle of its front.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Corner {
    Left,
    Right,
    Rear,
}

#[derive(Clone, Copy, Default)]
pub(super) struct UnitOrders<'s> {
    pub mission: Option<&'s Mission>,
    pub timing: Option<Timing>,
    pub zone: Option<usize>,
    pub corner: Option<Corner>,
    pub entry: Option<PlaceId>,
    pub exit: Option<PlaceId>,
    /// None once it has been there.
    pub via: Option<PlaceId>,
    pub slowest_first: bool,
    pub call_on: u32,
}

pub(super) struct Orders<'s> {
    pub units: List<UnitId, UnitOrders<'s>>,
    pub answers: Vec<(DecisionId, usize)>,
    /// False where the troops stand as the compiler put them.
    pub deploys: bool,
}

impl<'s> Orders<'s> {
    /// With no strategy, they are the author's plans.
    pub(super) fn new(staff: &'s Staff<'s>, side: SideId, strategy: Option<&Strategy>) -> Self {
        let units = staff.plans.iter().map(|_| UnitOrders::default()).collect();
        let mut orders = Self { units, answers: Vec::new(), deploys: strategy.is_some() };
        match strategy {
            None => orders.give(staff, &staff.own[side], &Instruction::AsPlanned),
            Some(strategy) => staff.repertoire(side).read(strategy).for_each(|(body, instruction)| {
                orders.give(staff, &body.units, instruction);
            }),
        }
        orders
    }

    fn give(&mut self, staff: &'s Staff<'s>, units: &[UnitId], instruction: &'s Instruction) {
        if let &Instruction::Answer(decision, answer) = instruction {
            return self.answers.push((decision, answer));
        }
        for &unit in units {
            let orders = &mut self.units[unit];
            match instruction {
                Instruction::AsPlanned => orders.mission = staff.plans[unit].as_ref(),
                Instruction::Mission(mission) if staff.is_troop(unit) => orders.mission = Some(mission),
                Instruction::Mission(_) | Instruction::Answer(..) => {}
                Instruction::Timing(timing) => orders.timing = Some(*timing),
                Instruction::Zone(zone, _) => orders.zone = Some(*zone),
                Instruction::Corner(corner) => orders.corner = Some(*corner),
                Instruction::Entry(place) => orders.entry = Some(*place),
                Instruction::Exit(place) => orders.exit = Some(*place),
                Instruction::Via(place) => orders.via = Some(*place),
                Instruction::SlowestFirst => orders.slowest_first = true,
                Instruction::CallOn(turn) => orders.call_on = *turn,
            }
        }
    }
}

impl Mission {
    pub(super) fn of_plan(setup: &Setup, plan: Plan) -> Self {
        match plan {
            Plan::Hold(place) => Self::Hold(place),
            Plan::Take(place) => Self::Take(place),
            Plan::Attack(force) => Self::Attack(setup.counted(force).collect()),
            Plan::Escort(force) => Self::Escort(setup.counted(force).collect()),
            Plan::Exit => Self::Exit,
        }
    }
}
