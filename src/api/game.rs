//! The library's public interface to playing a game.

use crate::playtest::{Bot, Staff};
use crate::report::account;
use crate::resolver::Stage;
use crate::rules::SideId;
use crate::setup::Setup;
use crate::syntax::tree::key_of;

/// One game between bots. The same setup, bots and seed give the same game within one release.
///
/// ```
/// use sandtable::{Bot, Game};
///
/// let compiled = sandtable::compile(
///     r#"scenario "The Well"
///     rules generic
///     table 4ft x 3ft
///     turns 8
///     marker well: at (24in, 18in)
///     side red { unit rifles: infantry, at (24in, 4in) }
///     side blue { unit lancers: cavalry, at (4in, 32in) }
///     victory {
///       red wins if holds(red, well)
///       blue wins otherwise
///     }"#,
/// );
/// let setup = compiled.setup().expect("it has no error");
/// let outcome = Game::new(setup, 7).with_bot("blue", Bot::Idle)?.play()?;
/// assert_eq!(outcome.winner(), Some("red"));
/// println!("{}", outcome.account());
/// # Ok::<(), sandtable::GameError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Game<'a> {
    setup: &'a Setup,
    seed: u64,
    bots: [Bot; 2],
}

/// How a [`Game`] went.
#[derive(Debug, Clone)]
pub struct Outcome {
    winner: Option<String>,
    level: Option<String>,
    turn: u32,
    account: String,
}

/// Why a [`Game`] could not be set up or finished.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{0}")]
pub struct GameError(String);

impl<'a> Game<'a> {
    /// With [`Bot::General`] on both sides.
    pub fn new(setup: &'a Setup, seed: u64) -> Self {
        Self { setup, seed, bots: Default::default() }
    }

    /// Gives the side of this name to another bot.
    ///
    /// # Errors
    ///
    /// If the scenario has no such side.
    pub fn with_bot(mut self, side: &str, bot: Bot) -> Result<Self, GameError> {
        let found = SideId::BOTH.into_iter().find(|&id| self.setup.side_group(id).name == key_of(side));
        self.bots[found.ok_or_else(|| GameError(format!("the scenario has no side named `{side}`")))?] = bot;
        Ok(self)
    }

    /// Plays to the end.
    ///
    /// # Errors
    ///
    /// If the scenario's own rules run past their work budget.
    pub fn play(&self) -> Result<Outcome, GameError> {
        let stage = Stage::new(self.setup);
        let record = account::record(&Staff::new(&stage), self.bots, [None; 2], self.seed)
            .map_err(|fault| GameError(fault.to_string()))?;
        let account = account::in_words(self.setup, &record);
        Ok(Outcome {
            winner: record.result.winner,
            level: record.result.level,
            turn: record.result.turn,
            account,
        })
    }
}

impl Outcome {
    /// The name of the side that won, or `None` for a draw.
    pub fn winner(&self) -> Option<&str> {
        self.winner.as_deref()
    }

    /// The level of the victory, such as `major`, where its line gives one.
    pub fn level(&self) -> Option<&str> {
        self.level.as_deref()
    }

    /// The turn after which the game ended.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// The whole game in words, as `sandtable play` prints it.
    pub fn account(&self) -> &str {
        &self.account
    }
}
