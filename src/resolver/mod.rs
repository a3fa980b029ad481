//! Plays a setup by its rules. It owns geometry and the fire and melee procedures, and makes no choices.
//!
//! A [`Stage`] is what never changes and is shared by many games; a [`Board`] is one game's state; a
//! [`Scene`] answers questions about a board; and a [`Referee`] alone changes one.

mod board;
mod decided;
mod dice;
mod event;
mod example;
mod judging;
mod memo;
mod odds;
mod path;
mod play;
mod player;
mod proving;
mod refusal;
mod scene;
mod scripted;
mod stage;
mod strip_index;
mod terrain;
#[cfg(test)]
mod tests;
mod witness;

pub(crate) use board::{Board, Bout, Presence, UnitState};
pub(crate) use dice::{DiceSource, Faces, RolledDice, SeededFaces};
pub(crate) use event::{Event, Gait, MeleeReport, Observer, RollTerms};
pub(crate) use example::{ExampleFault, run_example};
pub(crate) use judging::{FIRE_ASKS, Judging, MELEE_ASKS};
pub(crate) use memo::{Memo, seldom};
pub(crate) use odds::{Attack, Fate, Odds, Outcome, Question, Trial};
pub(crate) use path::{Allowance, Path};
pub(crate) use play::{Ending, Referee, Runaway};
pub(crate) use player::{Aim, Destination, Offer, Order, Player, Query};
pub(crate) use proving::{Entrant, ProvingGround, WORN_OUT};
pub(crate) use refusal::Refusal;
pub(crate) use scene::{Approach, FRONT, Melee, Scene, Shot, fan};
pub(crate) use stage::Stage;
