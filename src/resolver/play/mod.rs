//! The referee, with a file for each mechanism that changes the board.

mod arrival;
mod blinds;
mod casualties;
mod charge;
mod decisions;
mod draw;
mod effects;
mod fire;
mod melee;
mod movement;
mod phase;
mod roll_terms;
mod spotting;
mod steps;
mod triggers;
mod turn;

use std::cell::RefCell;

pub(super) use fire::Salvo;
use smallvec::SmallVec;
use triggers::Chain;
pub(crate) use triggers::Runaway;
pub(crate) use turn::Ending;

use super::{Board, DiceSource, Event, Observer, Player};
use crate::rules::{Constant, UnitId};

/// Plays out orders on a board.
pub(crate) struct Referee<'r, 's> {
    pub board: Board<'s>,
    players: [&'r mut dyn Player; 2],
    /// Steps roll dice in the middle of reading the board.
    tray: RefCell<Tray<'r>>,
    chain: Chain,
    /// What each `let` of the steps now running has named.
    locals: SmallVec<[Constant; 4]>,
    /// Whether the order in hand has been wasted.
    is_cancelled: bool,
    /// Of the melee by steps that is in hand.
    winner: Option<UnitId>,
}

struct Tray<'r> {
    dice: &'r mut dyn DiceSource,
    observer: &'r mut dyn Observer,
    /// How many dice of the rule's latest roll showed each of the faces that it asks about.
    counts: SmallVec<[u32; 4]>,
}

impl Tray<'_> {
    /// Tells of an event, with the dice rolled since the last.
    fn report(&mut self, board: &Board<'_>, event: Event) {
        let faces = self.dice.faces();
        self.observer.see(board, &event, faces);
        faces.clear();
    }
}

impl<'r, 's> Referee<'r, 's> {
    pub(crate) fn new(
        board: Board<'s>,
        players: [&'r mut dyn Player; 2],
        dice: &'r mut dyn DiceSource,
        observer: &'r mut dyn Observer,
    ) -> Self {
        let tray = RefCell::new(Tray { dice, observer, counts: SmallVec::new() });
        Self {
            board,
            players,
            tray,
            chain: Chain::default(),
            locals: SmallVec::new(),
            is_cancelled: false,
            winner: None,
        }
    }

    fn dice(&mut self) -> &mut dyn DiceSource {
        self.tray.get_mut().dice
    }

    fn report(&mut self, event: Event) {
        self.tray.get_mut().report(&self.board, event);
    }
}
