//! What the general notes about the game before he gives orders.

use super::abilities::{Card, Stance};
use super::tasks::Task;
use super::way::Way;
use super::{General, Staff};
use crate::geometry::Point;
use crate::resolver::Scene;
use crate::rules::{SideId, UnitId};

/// What he knows of one unit.
pub(super) struct KnownUnit {
    pub stance: Stance,
    pub card: Card,
    /// What it is worth at full strength.
    pub value: f64,
    pub task: Task,
    /// Its way to its exit, if it is expected to take it.
    pub track: Option<Way>,
    /// Whether it is hidden, and waiting for its moment.
    pub lurks: bool,
    /// How far off the nearest enemy was when it last looked out of hiding.
    pub last_sighting: f64,
    /// Where it stood when it was last ordered to move.
    pub came_from: Option<Point>,
    /// The side's moves that were left when it last changed formation.
    pub last_drilled: f64,
}

impl KnownUnit {
    pub(super) fn new(staff: &Staff<'_>, side: SideId, unit: UnitId) -> Self {
        let (setup, stance) = (staff.stage.known_to(side), staff.abilities.as_it_began(unit));
        let began = &setup.units[unit];
        Self {
            stance,
            card: staff.abilities.card(&stance),
            value: staff.values[side][unit],
            task: Task::Wait,
            track: None,
            lurks: began.side == side
                && setup.entry_of(unit).is_none()
                && setup.is_hidden(unit)
                && setup.off_table(unit).is_none(),
            last_sighting: f64::INFINITY,
            came_from: None,
            last_drilled: f64::INFINITY,
        }
    }

    /// What it is worth as it now is. A worn unit keeps some worth, since it still holds ground.
    pub(super) fn worth(&self) -> f64 {
        self.value * (0.3 + 0.7 * self.card.health)
    }

    /// What one hit on it is worth.
    pub(super) fn hit(&self) -> f64 {
        self.value / self.card.endurance
    }
}

#[derive(Default)]
pub(super) struct Clock {
    pub turn: u32,
    /// The side's moves from now on, with the one being made.
    pub moves_left: f64,
    pub moves_in_all: f64,
    /// The share of the game that has been played.
    pub elapsed: f64,
    has_moved: bool,
}

impl General<'_> {
    pub(super) fn survey(&mut self, view: &Scene<'_>, is_to_move: bool) {
        let is_new_turn = self.clock.turn != view.turn();
        let tempo = &self.staff.tempo[self.side];
        if is_new_turn {
            let moves_left = tempo.moves_from(view, self.side, view.turn());
            self.clock = Clock {
                turn: view.turn(),
                moves_left,
                moves_in_all: tempo.moves_from(view, self.side, 1).max(1.0),
                elapsed: 0.0,
                has_moved: false,
            };
        } else if is_to_move && self.clock.has_moved {
            self.clock.moves_left = (self.clock.moves_left - 1.0).max(1.0);
        }
        self.clock.has_moved |= is_to_move;
        self.clock.elapsed = 1.0 - self.clock.moves_left / self.clock.moves_in_all;
        for (unit, _) in SideId::BOTH.into_iter().flat_map(|side| view.units_of(side)) {
            self.refresh(view, unit);
            if !self.staff.exits[self.side][unit].is_empty() {
                self.trace(view, unit);
            }
        }
        self.blinds = view.blinds(self.side.other());
        if is_new_turn {
            // Where the enemy's losses count, any blind may be troops that have yet to be beaten.
            let is_in_doubt =
                !self.blinds.is_empty() && self.staff.aims[self.side].attrition[self.side.other()] > 0.0;
            self.is_ahead = !is_in_doubt && view.seems_won_by(self.side);
            self.choose_ground(view);
            self.relief = self.find_relief(view);
            self.give_tasks(view);
            self.spring_ambushes(view);
        }
        let moving = self.convoy.iter().filter(|&&unit| view.shows(unit));
        self.convoy_urgency = moving.map(|&unit| self.urgency_to_exit(unit)).fold(0.0, f64::max);
    }

    pub(super) fn refresh(&mut self, view: &Scene<'_>, unit: UnitId) {
        let (abilities, known_unit) = (&self.staff.abilities, &mut self.units[unit]);
        let stance = abilities.stance(view, unit);
        if stance != known_unit.stance {
            (known_unit.stance, known_unit.card) = (stance, abilities.card(&stance));
        }
        if view.stage().judging.orders_read_the_table {
            abilities.fit_to_the_table(&mut known_unit.card, view, unit);
        }
    }

    /// Of something that must be done by the end of the game.
    pub(super) fn urgency(&self, moves_needed: f64) -> f64 {
        urgency_within(self.clock.moves_left, moves_needed)
    }
}

/// From 0, with time in hand for something that needs so many moves, to 1 with none.
pub(super) fn urgency_within(time: f64, moves_needed: f64) -> f64 {
    let slack = time - 1.15 * moves_needed - 0.5;
    let pressure = (1.0 - slack / (3.0 + 0.25 * moves_needed)).clamp(0.0, 1.0);
    pressure * pressure
}
