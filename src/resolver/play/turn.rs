//! Turns, and the end of the game.

use smallvec::SmallVec;

use super::{Referee, Runaway};
use crate::resolver::Event;
use crate::rules::{self, Cue, Expr, Lasts, Part, PhaseId, Reader, Scope, Sequence, SideId};
use crate::setup::Settles;

/// How a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Ending {
    pub turn: u32,
    /// The victory line that gave the result. Where none holds, the game is drawn.
    pub line: Option<usize>,
    pub winner: Option<SideId>,
}

impl Referee<'_, '_> {
    /// Plays the whole game.
    pub(crate) fn play(&mut self) -> Result<Ending, Runaway> {
        self.decide_and_deploy();
        self.spot_at_start();
        self.search_secret_places();
        loop {
            self.roll_for_first_move();
            self.begin_turn();
            self.play_sequence();
            self.end_turn();
            self.chain.check()?;
            let is_over =
                !self.has_another_turn() || self.tray.get_mut().observer.has_seen_enough(&self.board);
            let line = self.board.scene().deciding_line(is_over);
            if is_over || line.is_some() {
                let winner = line.and_then(|line| self.board.setup.victory[line].rule.winner);
                return Ok(Ending { turn: self.board.turn, line, winner });
            }
            self.board.turn += 1;
        }
    }

    /// The sides whose turn it is, in order.
    pub(super) fn active_sides(&self) -> SmallVec<[SideId; 2]> {
        let (scene, first) = (self.board.scene(), self.board.first);
        [first, first.other()].into_iter().filter(|&side| scene.is_turn_of(side, self.board.turn)).collect()
    }

    /// The sides whose units hear a cue. A phase that is drawn is both sides', whoever's turn it is.
    pub(super) fn sides_in(&self, cue: Cue) -> SmallVec<[SideId; 2]> {
        match cue {
            Cue::Phase(phase) if self.board.setup.rules.phases[phase].drawn.is_some() => {
                [self.board.first, self.board.first.other()].into()
            }
            _ => self.active_sides(),
        }
    }

    pub(in crate::resolver) fn begin_turn(&mut self) {
        let sides = self.active_sides();
        self.report(Event::TurnBegan { side: sides.first().copied().filter(|_| sides.len() == 1) });
        self.decide_for_turn();
        self.watch_for_cues();
        self.board.phase_ended = [false; 2];
        for side in sides {
            for &unit in &self.board.on_table[side] {
                self.board.units[unit].moved = false;
            }
            self.roll_arrivals(side);
        }
        for side in self.active_sides() {
            self.raise(rules::Event::SideStart, Scope::of_side(side));
        }
        self.raise_for_each_unit(Cue::Event(rules::Event::TurnStart));
    }

    fn play_sequence(&mut self) {
        for part in &self.board.setup.rules.sequence.parts {
            match part {
                Part::Phase(phase) => self.play_phase(*phase),
                Part::Repeat { count, phases } => {
                    let times = self.active_sides().into_iter().map(|side| self.times(count, side)).max();
                    for _ in 0..times.unwrap_or(0) {
                        phases.iter().for_each(|&phase| self.play_phase(phase));
                    }
                }
            }
        }
    }

    /// For both sides, and with no orders: all that the rules do of themselves before a phase's orders, from the
    /// start of the turn.
    pub(in crate::resolver) fn keep_house_until(&mut self, last: Option<PhaseId>) {
        SideId::BOTH.into_iter().for_each(|side| self.raise(rules::Event::SideStart, Scope::of_side(side)));
        let phases = self.board.setup.rules.phases.ids().filter(|&phase| Some(phase) <= last).map(Cue::Phase);
        for cue in std::iter::once(Cue::Event(rules::Event::TurnStart)).chain(phases) {
            self.raise_for_units_of(&SideId::BOTH, cue);
        }
    }

    /// The same, from then to the end of the turn.
    pub(in crate::resolver) fn keep_house_after(&mut self, last: Option<PhaseId>) {
        self.lapse(Lasts::Phase);
        let phases = self.board.setup.rules.phases.ids().filter(|&phase| Some(phase) > last).map(Cue::Phase);
        for cue in phases.chain([Cue::Event(rules::Event::TurnEnd)]) {
            self.raise_for_units_of(&SideId::BOTH, cue);
        }
        SideId::BOTH.into_iter().for_each(|side| self.raise(rules::Event::SideEnd, Scope::of_side(side)));
        self.lapse(Lasts::Turn);
    }

    /// A number of repeats or of chips, by the side's own params.
    pub(super) fn times(&self, count: &Expr, side: SideId) -> u32 {
        (Reader::new(&self.board.scene(), Scope::of_side(side)).number(count) as u32)
            .min(Sequence::MOST_REPEATS)
    }

    pub(in crate::resolver) fn end_turn(&mut self) {
        self.raise_for_each_unit(Cue::Event(rules::Event::TurnEnd));
        for side in self.active_sides() {
            self.raise(rules::Event::SideEnd, Scope::of_side(side));
            self.board.lapse(side, self.board.stage.lapsing(Lasts::Turn));
        }
        self.board.update_control();
        self.watch_for_cues();
    }

    fn has_another_turn(&mut self) -> bool {
        let (turns, turn) = (self.board.setup.turns.rule, self.board.turn);
        let scene = self.board.scene();
        let last = |written| scene.whole(&Settles::LastTurn, written).unwrap_or(u32::MAX);
        match turns.up_to.map(|(written, chance)| (last(written), chance)) {
            _ if turn < scene.whole(&Settles::Turns, turns.count).unwrap_or(u32::MAX) => true,
            Some((last, chance)) if turn < last => {
                let granted = self.dice().successes(1, chance) == 1;
                self.report(Event::ExtraTurnRolled { chance, granted });
                granted
            }
            _ => false,
        }
    }
}
