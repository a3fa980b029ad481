//! A playtest in parts, so that the page can share it among workers and stop it at any time.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Game;
use crate::briefing::html_page;
use crate::compile::Setting;
use crate::edit::Outcome;
use crate::english::{capitalised, sentence};
use crate::lsp::workspace::Workspace;
use crate::playtest::{Batch, Part, Playtest, Staff};
use crate::report::playtest::{Medium, Recompile, Step, Summary, Sweep, blocks, sweep_values};
use crate::report::{account, replay};
use crate::resolver::Stage;
use crate::rules::SideId;
use crate::setup::Setup;

const STRANGE: &str = "These games were of another scenario.";

/// The playtest that the page has asked for.
#[derive(Deserialize)]
pub(super) struct Testing {
    #[serde(flatten)]
    game: Game,
    games: u64,
    quick: bool,
    param: Option<String>,
}

impl Testing {
    fn batch(&self) -> Batch {
        Batch { is_quick: self.quick, ..Batch::of(self.games) }
    }

    fn setup(&self, workspace: &Workspace, value: &str) -> Outcome<Setup> {
        self.game.setup(workspace, setting(self.param.as_ref(), value))
    }

    /// With no `state`, it is at its start.
    fn playtest(&self, staff: &Staff<'_>, state: Option<&String>) -> Outcome<Playtest> {
        let playtest = state.map_or_else(|| Ok(Playtest::new(staff, &self.batch())), |state| read(state))?;
        if playtest.fits(staff) { Ok(playtest) } else { Err(STRANGE.to_owned()) }
    }
}

fn read<T: DeserializeOwned>(text: &str) -> Outcome<T> {
    serde_yaml::from_str(text).map_err(|_| STRANGE.to_owned())
}

fn written(value: &impl Serialize) -> Outcome<String> {
    serde_yaml::to_string(value).map_err(|error| error.to_string())
}

fn setting(param: Option<&String>, value: &str) -> Option<Setting> {
    param.map(|name| Setting { name: name.clone(), value: value.to_owned() })
}

#[derive(Deserialize)]
pub(super) struct Sweeping {
    param: String,
    values: String,
}

pub(super) fn sweep(Sweeping { param, values }: &Sweeping) -> Outcome<Vec<String>> {
    sweep_values(param, values).map_err(|why| sentence(&why))
}

#[derive(Deserialize)]
pub(super) struct Advancing {
    #[serde(flatten)]
    testing: Testing,
    value: String,
    /// None to begin.
    state: Option<String>,
    /// What [`play`] gave for that state's games.
    parts: Vec<String>,
}

/// The next state, how many games it is waiting for, and how many there are in all.
pub(super) fn advance(
    workspace: &Workspace,
    Advancing { testing, value, state, parts }: &Advancing,
) -> Outcome<Value> {
    let (setup, batch) = (testing.setup(workspace, value)?, testing.batch());
    let stage = Stage::new(&setup);
    let staff = Staff::new(&stage);
    let mut playtest = testing.playtest(&staff, state.as_ref())?;
    if state.is_some() {
        let parts: Vec<Part> = parts.iter().map(|part| read(part)).collect::<Outcome<_>>()?;
        parts.iter().all(|part| part.fits(&staff)).then_some(()).ok_or(STRANGE)?;
        playtest.advance(&batch, parts.into_iter().fold(Part::default(), Part::merged));
    }
    let games = playtest.games_in_step(&batch).unwrap_or(0);
    Ok(json!({"state": written(&playtest)?, "games": games, "all": playtest.most_games(&batch)}))
}

#[derive(Deserialize)]
pub(super) struct Playing {
    #[serde(flatten)]
    testing: Testing,
    value: String,
    state: String,
    from: u64,
    to: u64,
}

/// What those of the state's games gave, in a form that only [`advance`] reads.
pub(super) fn play(
    workspace: &Workspace,
    Playing { testing, value, state, from, to }: &Playing,
) -> Outcome<String> {
    let (setup, batch) = (testing.setup(workspace, value)?, testing.batch());
    let stage = Stage::new(&setup);
    let staff = Staff::new(&stage);
    let playtest = testing.playtest(&staff, Some(state))?;
    let games = *from..playtest.games_in_step(&batch).unwrap_or(0).min(*to);
    written(&playtest.play(&staff, &batch, games, &|| true).map_err(|why| sentence(&why.to_string()))?)
}

#[derive(Deserialize)]
pub(super) struct Reporting {
    #[serde(flatten)]
    testing: Testing,
    /// Each value of the param, with its last state if it has one. With no param there is one.
    steps: Vec<(String, Option<String>)>,
}

fn summary(
    workspace: &Workspace,
    testing: &Testing,
    setup: &Setup,
    state: Option<&String>,
) -> Outcome<Summary> {
    let (stage, batch) = (Stage::new(setup), testing.batch());
    let staff = Staff::new(&stage);
    let results = testing.playtest(&staff, state)?.into_results(&staff, &batch);
    (results.tally.games > 0).then_some(()).ok_or("It was stopped before any game was played.")?;
    let recompile =
        |name: &str, value: &str| testing.game.setup(workspace, setting(Some(&name.to_owned()), value)).ok();
    Ok(Summary::new(&staff, &batch, &results, testing.param.is_none().then_some(&recompile as Recompile<'_>)))
}

/// The page, and for each side a typical win: its title, the seed and the strategies.
pub(super) fn report(workspace: &Workspace, Reporting { testing, steps }: &Reporting) -> Outcome<Value> {
    let setups: Vec<_> = steps.iter().map(|(value, _)| testing.setup(workspace, value)).collect();
    let setup =
        setups.iter().find(|it| it.is_ok()).or(setups.first()).ok_or("No game was played.")?.as_ref()?;
    let summaries = setups.iter().zip(steps).map(|(setup, (value, state))| Step {
        value: value.clone(),
        summary: setup
            .as_ref()
            .map_err(String::clone)
            .and_then(|setup| summary(workspace, testing, setup, state.as_ref())),
    });
    let mut steps: Vec<Step> = summaries.collect();
    let (blocks, typical) = match &testing.param {
        Some(name) => (Sweep { name, setup, steps }.blocks(Medium::Browser), Vec::new()),
        None => {
            let summary = steps.swap_remove(0).summary?;
            let typical = summary.sides.iter().filter_map(|side| {
                let game = summary.game_to_read(side)?;
                Some((capitalised(&side.title), game.seed, game.strategies))
            });
            (blocks(setup, &summary, Medium::WebEditor), typical.collect())
        }
    };
    Ok(json!({"html": html_page(&format!("Playtest of {}", setup.title()), blocks), "typical": typical}))
}

#[derive(Deserialize)]
pub(super) struct Replaying {
    #[serde(flatten)]
    game: Game,
    seed: u64,
    /// Their codes, by side.
    #[serde(default)]
    strategies: BTreeMap<String, String>,
}

pub(super) fn replay(workspace: &Workspace, asked: &Replaying) -> Outcome<String> {
    let setup = asked.game.setup(workspace, None)?;
    let stage = Stage::new(&setup);
    let staff = Staff::new(&stage);
    let strategies = SideId::BOTH
        .map(|side| staff.repertoire(side).decode(asked.strategies.get(&setup.side_group(side).name)?));
    let record =
        account::record(&staff, Default::default(), strategies.each_ref().map(Option::as_ref), asked.seed);
    replay::page(&setup, &record.map_err(|why| sentence(&why.to_string()))?)
        .map_err(|error| error.to_string())
}
