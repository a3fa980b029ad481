//! The `--bot` argument of `play` and `playtest`.

use clap::Args;

use super::Failure;
use crate::english::listed;
use crate::playtest::Bot;
use crate::rules::SideId;
use crate::setup::Setup;
use crate::syntax::tree::key_of;

#[derive(Args, Clone)]
pub(super) struct BotArgs {
    /// Who plays a side: general (the default), random (any legal order) or idle (no orders); may be repeated
    #[arg(long = "bot", value_name = "SIDE=NAME", value_parser = side_and_bot)]
    choices: Vec<(String, Bot)>,
}

fn side_and_bot(text: &str) -> Result<(String, Bot), String> {
    let (side, name) = text.split_once('=').ok_or("give a side's name and a bot's, as in `raiders=idle`")?;
    let bot = Bot::named(&key_of(name.trim()));
    let bot =
        bot.ok_or_else(|| format!("the bots are {}", listed(Bot::ALL.iter().map(|bot| bot.name()), "and")))?;
    Ok((key_of(side.trim()), bot))
}

impl BotArgs {
    pub(super) fn for_sides(&self, setup: &Setup) -> Result<[Bot; 2], Failure> {
        let mut bots = [Bot::default(); 2];
        for (side, bot) in &self.choices {
            bots[side_named(setup, side)?] = *bot;
        }
        Ok(bots)
    }
}

pub(super) fn side_named(setup: &Setup, name: &str) -> Result<SideId, Failure> {
    let names = SideId::BOTH.map(|side| setup.side_group(side).name.as_str());
    SideId::BOTH.into_iter().find(|&side| names[side] == name).ok_or_else(|| {
        Failure::Call(format!(
            "the scenario has no side named `{name}`; its sides are {}",
            listed(names, "and")
        ))
    })
}
