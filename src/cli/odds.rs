//! `sandtable odds`.

use clap::{Args, ValueEnum};

use super::progress::Progress;
use super::scenario::ScenarioArgs;
use super::{Failure, output};
use crate::diagnostic::nearest;
use crate::english::listed;
use crate::report::{self, why_refused};
use crate::resolver::{Board, Question, Refusal, Stage, Trial};
use crate::rules::{ActionId, Deed, Prompt, UnitId};
use crate::setup::{Setup, Unit};
use crate::syntax::tree::key_of;
use crate::wording::Voice;

/// Give the exact odds of one volley or charge, between two units as the scenario places them
#[derive(Args)]
#[command(after_help = "Examples:
  sandtable odds raid.sand swordsmen charges escort
  sandtable odds raid.sand riders charges wagons.1 --react fall_back")]
pub(super) struct Odds {
    #[command(flatten)]
    scenario: ScenarioArgs,

    /// The name or title of the unit that acts
    unit: String,

    /// What it does
    #[arg(ignore_case = true)]
    action: Action,

    /// The name or title of its target
    target: String,

    /// The reaction that the target tries
    #[arg(long, value_name = "NAME")]
    react: Option<String>,

    /// Roll real dice this many times, in place of working the odds out
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    sample: Option<u64>,

    /// The form of the answer
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Action {
    Fires,
    Charges,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Odds {
    pub(super) fn run(self) -> Result<(), Failure> {
        let setup = self.scenario.load()?;
        let (unit, target) = (find_unit(&setup, &self.unit)?, find_unit(&setup, &self.target)?);
        let deed = if self.action == Action::Fires { Deed::Fire } else { Deed::Charge };
        let reaction = self.react.as_deref().map(|name| find_reaction(&setup, name, deed)).transpose()?;
        let stage = Stage::new(&setup);
        let voice = Voice::new(&setup);
        let board = Board::new(&stage);
        let trial =
            Trial::new(board.clone(), Question { unit, deed, target, reaction }).map_err(|refusal| {
                let verb = if deed == Deed::Fire { "fire at" } else { "charge" };
                let reason = match refusal {
                    Refusal::NotOnTable(unit) => {
                        format!("the scenario does not start with {} on the table", voice.unit(unit))
                    }
                    _ => why_refused(&voice, refusal, Some(&board.scene().about(unit, Some(target)))),
                };
                Failure::Input(report::harmless(&format!(
                    "{} cannot {verb} {}: {reason}",
                    voice.unit(unit),
                    voice.unit(target)
                )))
            })?;
        let odds = match self.sample {
            None => trial.exact().map_err(|_| {
                "this action can end in more ways than are worked out exactly (a million); add `--sample 100000` for a close estimate"
            }),
            Some(runs) => {
                let progress = Progress::new(runs, "runs");
                trial.sampled(runs, 0, || progress.advance(1)).map_err(|_| "the rules of this action run on without end")
            }
        };
        let odds = odds.map_err(|reason| Failure::Input(reason.to_owned()))?;
        if let Some(name) = self.react.filter(|_| !odds.reacted) {
            let reason = format!("the rules do not offer `{name}` to {} here", voice.unit(target));
            return Err(Failure::Input(report::harmless(&reason)));
        }
        match self.format {
            Format::Text => output::print(&report::odds::in_words(&voice, &trial, &odds, self.sample)),
            Format::Json => output::stream(|out| report::odds::write_json(&trial, &odds, out)),
        }
    }
}

fn find_unit(setup: &Setup, name: &str) -> Result<UnitId, Failure> {
    let key = key_of(name);
    let titled: Vec<_> = setup.units.ids().filter(|&id| key_of(&setup.units[id].title) == key).collect();
    let by_title = if let [only] = titled[..] { Some(only) } else { None };
    setup.units.find(|unit| unit.name == key).or(by_title).ok_or_else(|| {
        let names = || setup.units.iter().map(|unit| unit.name.as_str());
        let is_among =
            |unit: &Unit| unit.batch.iter().any(|(own, title)| *own == key || key_of(title) == key);
        if let Some(first) = setup.units.find(is_among).or(titled.first().copied()) {
            let first = &setup.units[first].name;
            return Failure::Call(format!(
                "`{name}` stands for several units, so name one, such as `{first}`"
            ));
        }
        let advice = match nearest(&key, names()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("its units are {}", listed(names().take(30), "and")),
        };
        Failure::Call(format!("the scenario has no unit named `{name}`; {advice}"))
    })
}

fn find_reaction(setup: &Setup, name: &str, deed: Deed) -> Result<ActionId, Failure> {
    let (key, actions) = (key_of(name), &setup.rules.actions);
    actions.find(|action| action.name == key && action.prompt.is_some()).ok_or_else(|| {
        let answers = |prompt: Prompt| (prompt == Prompt::Fire) == (deed == Deed::Fire);
        let mut names: Vec<_> =
            actions.iter().filter(|it| it.prompt.is_some_and(answers)).map(|it| it.name.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        let known = if names.is_empty() {
            "they have none to this".to_owned()
        } else {
            format!("they have {}", listed(names, "and"))
        };
        Failure::Call(format!("the rules have no reaction named `{name}`; {known}"))
    })
}
