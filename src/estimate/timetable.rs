//! The moves that a unit gets, turn by turn.

use super::Luck;
use super::arrival::FAR_TURN;
use super::mobility::Mobility;
use super::reckoner::{Reckoner, RosterProspects};
use crate::rules::{Cast, Part, PhaseId, Sequence, UnitId, Who};
use crate::setup::Setup;

/// The phases of a turn in which anybody may enter or move, in order.
pub(crate) struct TurnPlan(Vec<PhaseId>);

impl TurnPlan {
    pub(crate) fn new(setup: &Setup, prospects: &RosterProspects<'_>) -> Self {
        let mut phases = Vec::new();
        for part in &setup.rules.sequence.parts {
            match part {
                Part::Phase(phase) => phases.push(*phase),
                Part::Repeat { count, phases: repeated } => {
                    let times = prospects.outlook(Cast::default()).range(count).high.ceil() as u32;
                    phases.extend(repeated.repeat(times.min(Sequence::MOST_REPEATS) as usize));
                }
            }
        }
        phases.retain(|&id| {
            let phase = &setup.rules.phases[id];
            phase.arrive || phase.moves || phase.charge
        });
        Self(phases)
    }
}

/// One order's move, and all that the unit has moved once it is over.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub(crate) turn: u32,
    pub(crate) moves: u32,
    pub(crate) longest: f64,
    pub(crate) covered: f64,
}

/// What holds a unit back.
#[derive(Clone, Copy)]
pub(crate) struct Delays {
    /// None for a unit that starts on the table.
    pub(crate) due: Option<u32>,
    /// How many chances to enter pass while those ahead of it do.
    pub(crate) queued: u32,
    /// The first turn in which it may move by choice.
    pub(crate) free_from: u32,
}

impl Reckoner<'_> {
    /// None if the unit never comes. The queue is left for the caller.
    pub(crate) fn delays(&self, unit: UnitId, luck: Luck) -> Option<Delays> {
        let setup = self.setup;
        let due = if setup.entry_of(unit).is_some() { Some(self.arrival_turn(unit, luck)?) } else { None };
        let held = setup.inherited(unit, |group| &group.held_until);
        let free_from = held.map_or(Some(1), |(_, condition)| self.first_turn_of(condition));
        Some(Delays {
            due,
            queued: 0,
            free_from: free_from.filter(|_| !setup.stays(unit)).unwrap_or(u32::MAX),
        })
    }

    /// Every move of the unit up to a far turn, if it does nothing else.
    pub(crate) fn moves<'m>(
        &'m self,
        mobility: &'m Mobility,
        delays: Delays,
        luck: Luck,
    ) -> impl Iterator<Item = Move> + 'm {
        let (setup, side) = (self.setup, self.setup.units[mobility.subject.unit].side);
        let outlook = self.prospects.about(mobility.subject);
        let phases = self.plan.0.iter().map(|&id| &setup.rules.phases[id]);
        let phases: Vec<_> = phases
            .filter(|it| it.gate.is_none_or(|gate| outlook.is(&Who::Unit, gate).is_possible()))
            .collect();
        let first = delays.due.unwrap_or(delays.free_from);
        let turns = (first..=FAR_TURN).filter(move |&turn| setup.is_turn_of(side, turn));
        let (count, lead_in) = (
            phases.len(),
            delays.due.map_or(0.0, |_| setup.roster_world().size(mobility.subject.unit).1 / 2.0),
        );
        let mut waits = delays.due.map(|_| delays.queued);
        let (mut moves, mut longest, mut covered) = (0, 0.0_f64, 0.0);
        turns.flat_map(move |turn| (0..count).map(move |phase| (turn, phase))).filter_map(
            move |(turn, phase)| {
                let (phase, pace) = (phases[phase], mobility.pace_in(turn));
                let usual = if moves == 0 { pace.average_at_first } else { pace.average };
                let length = match (waits, luck) {
                    (Some(_), _) if !phase.arrive => return None,
                    (Some(ahead), _) => {
                        waits = ahead.checked_sub(1);
                        let length = if luck == Luck::Best { pace.best_move } else { usual };
                        // However slow it is, it comes wholly onto the table.
                        (ahead == 0).then_some(if turn < delays.free_from {
                            lead_in
                        } else {
                            length.max(lead_in)
                        })?
                    }
                    _ if turn < delays.free_from => return None,
                    (None, Luck::Best) => {
                        let may = |is_allowed: bool, length: f64| if is_allowed { length } else { 0.0 };
                        Some(may(phase.moves, pace.best_move).max(may(phase.charge, pace.best_charge)))
                            .filter(|&it| it > 0.0)?
                    }
                    (None, Luck::Average) => {
                        (phase.moves && pace.average > 0.0).then_some(usual.min(pace.average))?
                    }
                };
                (moves, longest, covered) = (moves + 1, longest.max(length), covered + length);
                Some(Move { turn, moves, longest, covered })
            },
        )
    }
}
