//! Bots, the search for their best strategies, batches of games, and what they show.

mod batch;
mod bots;
mod game;
mod progress;
mod rate;
mod search;
mod tally;

pub(crate) use batch::Batch;
pub use bots::Bot;
pub(crate) use bots::{
    Body, Corner, Instruction, Mission, Rank, Repertoire, Staff, Strategy, Timing, unjudged_actions,
};
pub(crate) use game::play_game;
pub(crate) use progress::{BestPlay, Part, Playtest, Results};
pub(crate) use rate::Rate;
pub(crate) use search::Mix;
pub(crate) use tally::{Cause, Cells, Tally, Wins};
