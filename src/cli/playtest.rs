//! `sandtable playtest`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::bots::BotArgs;
use super::progress::Progress;
use super::scenario::ScenarioArgs;
use super::sweep::SweepArg;
use super::{Failure, files, interrupt};
use crate::briefing;
use crate::compile::{Compiler, Setting};
use crate::document::Block;
use crate::playtest::{self, Batch, Staff};
use crate::report::harmless;
use crate::report::playtest::{Medium, Recompile, Step, Summary, Sweep, as_csv, blocks};
use crate::resolver::Stage;
use crate::setup::Setup;

/// Find each side's best strategy by games between bots, and say whether the scenario is fair
#[derive(Args)]
#[command(after_help = "Examples:
  sandtable playtest raid.sand
  sandtable playtest raid.sand --quick
  sandtable playtest raid.sand --sweep relief_turn=3..9
  sandtable playtest raid.sand --games 5000 --format html --out playtest.html")]
pub(super) struct Playtest {
    #[command(flatten)]
    scenario: ScenarioArgs,

    /// How many games to measure; the search for strategies grows with it. Ctrl-C stops early and gives the results so far
    #[arg(long, value_name = "N", default_value_t = Batch::USUAL_GAMES, value_parser = game_count())]
    games: u64,

    /// Only a first look: play the scenario's own plans, and search for no better ones
    #[arg(long)]
    quick: bool,

    /// Which games to play: the same seed gives the same results
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// How many games to play at once (default: one for each core); it never changes the results
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    bots: BotArgs,

    /// Play each value of a param and name the fairest: a range such as men=12..20, or a list such as men=12,16,20
    #[arg(long, value_name = "NAME=VALUES")]
    sweep: Option<SweepArg>,

    /// The form of the report
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// Write the report to this file rather than to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Html,
}

pub(super) fn game_count() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(1..=Batch::MOST_GAMES)
}

pub(super) fn pool(jobs: Option<NonZeroUsize>) -> Result<rayon::ThreadPool, Failure> {
    // More threads than cores gain nothing, and each takes memory.
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = jobs.map_or(cores, |jobs| jobs.get().min(4 * cores));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build();
    pool.map_err(|error| Failure::Call(format!("cannot start {threads} threads: {error}")))
}

impl Playtest {
    pub(super) fn run(self) -> Result<(), Failure> {
        let pool = pool(self.jobs)?;
        interrupt::allow_request();
        let report = pool.install(|| match &self.sweep {
            None => self.report_once(),
            Some(sweep) => self.report_sweep(sweep),
        });
        files::write_result(self.out.as_deref(), &self.scenario.file, &report?)
    }

    fn batch(&self, setup: &Setup) -> Result<Batch, Failure> {
        Ok(Batch {
            games: self.games,
            seed: self.seed,
            bots: self.bots.for_sides(setup)?,
            is_quick: self.quick,
        })
    }

    fn report_once(&self) -> Result<String, Failure> {
        let setup = self.scenario.load()?;
        let compiler = Compiler::disk();
        let recompile = |name: &str, value: &str| {
            let setting = Setting { name: name.to_owned(), value: value.to_owned() };
            self.scenario.with(setting).compile(&compiler).ok()?.into_setup()
        };
        let recompile = (!self.scenario.is_stored()).then_some(&recompile as Recompile<'_>);
        let summary = summarise(&setup, &self.batch(&setup)?, &Progress::new(0, "games"), 1, recompile)?;
        match self.format {
            Format::Json => Ok(serde_json::to_string_pretty(&summary)? + "\n"),
            Format::Csv => as_csv([("", Ok(&summary))]).map_err(csv_failure),
            Format::Text | Format::Html => Ok(self.page(&setup, |medium| blocks(&setup, &summary, medium))),
        }
    }

    fn report_sweep(&self, sweep: &SweepArg) -> Result<String, Failure> {
        let setups = sweep.compile(&self.scenario)?;
        let sound: Vec<&Setup> = setups.iter().filter_map(|(_, setup)| setup.as_ref().ok()).collect();
        let (progress, mut steps, mut left) = (Progress::new(0, "games"), Vec::new(), sound.len() as u64 + 1);
        for (value, setup) in setups.iter().take_while(|_| !interrupt::is_requested()) {
            let summary = match setup {
                Ok(setup) => {
                    left -= 1;
                    Ok(summarise(setup, &self.batch(setup)?, &progress, left, None)?)
                }
                Err(fault) => Err(fault.clone()),
            };
            steps.push(Step { value: value.clone(), summary });
        }
        let sweep = Sweep { name: &sweep.name, setup: sound.first().ok_or(Failure::Reported)?, steps };
        match self.format {
            Format::Json => Ok(format!("{:#}\n", sweep.as_json()?)),
            Format::Csv => {
                let rows = sweep
                    .steps
                    .iter()
                    .map(|step| (step.value.as_str(), step.summary.as_ref().map_err(String::as_str)));
                as_csv(rows).map_err(csv_failure)
            }
            Format::Text | Format::Html => Ok(self.page(sweep.setup, |medium| sweep.blocks(medium))),
        }
    }

    fn page(&self, setup: &Setup, blocks: impl Fn(Medium) -> Vec<Block>) -> String {
        match self.format {
            Format::Html => {
                briefing::html_page(&format!("Playtest of {}", setup.title()), blocks(Medium::Browser))
            }
            _ => harmless(&briefing::plain_text(&blocks(Medium::Terminal))),
        }
    }
}

/// What a playtest adds to the umpire's sheet.
pub(super) fn for_umpire(setup: &Setup, games: u64) -> Result<Vec<Block>, Failure> {
    let summary = summarise(setup, &Batch::of(games), &Progress::new(0, "games"), 1, None)?;
    Ok(blocks(setup, &summary, Medium::UmpiresSheet))
}

/// `left` is how many playtests like it the bar has still to show, with this one.
fn summarise(
    setup: &Setup,
    batch: &Batch,
    progress: &Progress,
    left: u64,
    recompile: Option<Recompile<'_>>,
) -> Result<Summary, Failure> {
    let stage = Stage::new(setup);
    let staff = Staff::new(&stage);
    let playtest = playtest::Playtest::new(&staff, batch);
    progress.expect(left * playtest.most_games(batch));
    let results = playtest.finish(&staff, batch, &|| {
        progress.advance(1);
        !interrupt::is_requested()
    })?;
    Ok(Summary::new(&staff, batch, &results, recompile))
}

fn csv_failure(error: csv::Error) -> Failure {
    Failure::Call(format!("cannot write the CSV: {error}"))
}
