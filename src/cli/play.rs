//! `sandtable play`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::bots::{BotArgs, side_named};
use super::progress::Progress;
use super::scenario::ScenarioArgs;
use super::{Failure, files, output};
use crate::playtest::{Batch, Bot, Mix, Playtest, Staff, Strategy};
use crate::report::account;
use crate::resolver::Stage;
use crate::store::write_log;
use crate::syntax::tree::key_of;

/// Play one game between bots, and tell it in words
#[derive(Args)]
#[command(after_help = "Examples:
  sandtable play raid.sand
  sandtable play raid.sand --best
  sandtable play raid.sand --seed 7 --log game.json")]
pub(super) struct Play {
    #[command(flatten)]
    scenario: ScenarioArgs,

    /// Which game to play: the same seed gives the same game
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    bots: BotArgs,

    /// First search for each side's best strategy, as `playtest` does, and play by those
    #[arg(long, conflicts_with = "strategies")]
    best: bool,

    /// Have a side play a strategy that `playtest` found, by its code; may be repeated
    #[arg(long = "strategy", value_name = "SIDE=CODE", value_parser = side_and_code)]
    strategies: Vec<(String, String)>,

    /// Also save the game in this file, for `replay`
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,

    /// The form of the account
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

fn side_and_code(text: &str) -> Result<(String, String), &'static str> {
    let (side, code) =
        text.split_once('=').ok_or("give a side's name and a code from `playtest`, as in `raiders=2a5c`")?;
    Ok((key_of(side.trim()), code.to_owned()))
}

impl Play {
    fn strategies(&self, staff: &Staff<'_>, bots: [Bot; 2]) -> Result<[Option<Strategy>; 2], Failure> {
        if self.best {
            let batch = Batch { bots, ..Batch::of(Batch::USUAL_GAMES) };
            let playtest = Playtest::new(staff, &batch);
            let progress = Progress::new(playtest.games_to_search(), "games");
            let search = || {
                playtest.best_mixes(staff, &batch, &|| {
                    progress.advance(1);
                    true
                })
            };
            let mixes = super::playtest::pool(None)?.install(search)?;
            return Ok(Mix::draw(mixes.each_ref().map(Option::as_ref), staff.stage.setup.first, self.seed));
        }
        let mut strategies = [None, None];
        for (name, code) in &self.strategies {
            let side = side_named(staff.stage.setup, name)?;
            if bots[side] != Bot::General {
                return Err(Failure::Call(format!(
                    "only the general can follow a strategy, and `{name}` has another bot"
                )));
            }
            strategies[side] = Some(staff.repertoire(side).decode(code).ok_or_else(|| {
                Failure::Call(format!(
                    "`{code}` is no strategy of `{name}`; a code holds only for the scenario as it was playtested, so run `playtest` again"
                ))
            })?);
        }
        Ok(strategies)
    }

    pub(super) fn run(self) -> Result<(), Failure> {
        let setup = self.scenario.load()?;
        let (stage, bots) = (Stage::new(&setup), self.bots.for_sides(&setup)?);
        let staff = Staff::new(&stage);
        let strategies = self.strategies(&staff, bots)?;
        let record = account::record(&staff, bots, strategies.each_ref().map(Option::as_ref), self.seed)?;
        if let Some(path) = &self.log {
            files::write_result(Some(path), &self.scenario.file, &write_log(&setup, &record)?)?;
        }
        match self.format {
            Format::Text => output::print(&account::in_words(&setup, &record)),
            Format::Json => output::print(&(serde_json::to_string_pretty(&record)? + "\n")),
        }
    }
}
