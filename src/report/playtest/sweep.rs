//! One playtest for each value of a param, and the fairest of them.

use serde_json::{Value, json};

use super::page::{Medium, ONLY_BOTS, interval};
use super::summary::share;
use super::{Summary, charts, findings, grouped, table};
use crate::document::{Block, Text};
use crate::english::capitalised;
use crate::report::bar::percent;
use crate::report::side_in_sentence;
use crate::rules::SideId;
use crate::setup::Setup;

/// The width of the bar that the two sides' wins and the draws share.
const BAR_COLUMNS: f64 = 16.0;
/// A sweep whose shares of wins all lie this close together has found nothing.
const FLAT: f64 = 0.05;

pub(crate) struct Sweep<'a> {
    pub name: &'a str,
    /// At any of the values that compiled.
    pub setup: &'a Setup,
    pub steps: Vec<Step>,
}

pub(crate) struct Step {
    /// As it was typed.
    pub value: String,
    /// Or why the scenario does not compile with this value.
    pub summary: Result<Summary, String>,
}

impl Sweep<'_> {
    pub(super) fn played(&self) -> impl Iterator<Item = (&str, &Summary)> + Clone {
        self.steps.iter().filter_map(|step| Some((step.value.as_str(), step.summary.as_ref().ok()?)))
    }

    /// The value at which the games that were not drawn split most evenly, and the first side's share of them.
    fn fairest(&self) -> Option<(&str, f64)> {
        // Two imaginary wins for the leader keep a value with a handful of decided games from looking fair by luck.
        let unevenness = |summary: &Summary| {
            let [first, second] = summary.sides.each_ref().map(|side| side.wins.wins);
            share(first.abs_diff(second) + 2, summary.decided() + 2)
        };
        let decided = self.played().filter(|(_, summary)| summary.decided() > 0);
        let (value, summary) = decided.min_by(|a, b| unevenness(a.1).total_cmp(&unevenness(b.1)))?;
        Some((value, summary.balance()?))
    }

    /// The first two neighbouring values that favour different sides.
    fn turning_point(&self) -> Option<(&str, &str)> {
        let leanings = self.played().filter_map(|(value, summary)| Some((value, summary.balance()? > 0.5)));
        let mut pairs = leanings.clone().zip(leanings.skip(1));
        pairs.find(|(one, next)| one.1 != next.1).map(|(one, next)| (one.0, next.0))
    }

    fn verdict(&self) -> String {
        let Some((value, balance)) = self.fairest() else {
            return "Every game was drawn, at every value.".to_owned();
        };
        let [first, second] = SideId::BOTH.map(|side| side_in_sentence(self.setup, side));
        let split = format!("{} to {first} and {} to {second}", percent(balance), percent(1.0 - balance));
        let verdict = format!(
            "The fairest value is {} = {value}. Of the games that were not drawn, it gave {split}.",
            self.name
        );
        let balances = self.played().filter_map(|(_, summary)| summary.balance());
        let spread = balances.clone().fold(0.0, f64::max) - balances.clone().fold(1.0, f64::min);
        if spread < FLAT && balances.count() > 1 {
            format!("{verdict} But this param makes little difference over these values.")
        } else if let Some((from, to)) = self.turning_point().filter(|_| (balance - 0.5).abs() > FLAT) {
            format!("{verdict} The advantage changes sides between {from} and {to}.")
        } else if (balance - 0.5).abs() > 0.25 {
            format!("{verdict} That is still lopsided: try values beyond it, or another param.")
        } else {
            verdict
        }
    }

    pub(crate) fn as_json(&self) -> serde_json::Result<Value> {
        let entry = |step: &Step| {
            let mut entry = serde_json::Map::from_iter([("value".to_owned(), json!(step.value))]);
            match step.summary.as_ref().map(serde_json::to_value) {
                Ok(summary) => entry.append(summary?.as_object_mut().unwrap_or(&mut serde_json::Map::new())),
                Err(fault) => _ = entry.insert("error".to_owned(), json!(fault)),
            }
            Ok(Value::Object(entry))
        };
        let values: Vec<Value> = self.steps.iter().map(entry).collect::<serde_json::Result<_>>()?;
        Ok(json!({ "sweep": self.name, "fairest": self.fairest().map(|(value, _)| value), "values": values }))
    }

    pub(crate) fn blocks(&self, medium: Medium) -> Vec<Block> {
        let games = self.played().map(|(_, summary)| summary.games).max().unwrap_or(0);
        let stopped = if self.played().any(|(_, summary)| summary.interrupted) {
            " The playtest was stopped early."
        } else {
            ""
        };
        let play = match self.played().all(|(_, summary)| summary.best_play.is_some()) {
            true => " At each value they first looked for their best strategies.",
            false => " This is only a first look, with the plans as written.",
        };
        let opening = format!(
            "{} {} between bots for each value of {}, on the same seeds.{play}{stopped}",
            grouped(games),
            if games == 1 { "game" } else { "games" },
            self.name
        );
        let mut blocks = vec![
            Block::Part(format!("Playtest of {}", self.setup.title()).into()),
            Block::paragraph(opening),
            Block::heading("Findings"),
            Block::paragraph(self.verdict()),
            Block::heading("Who won"),
        ];
        blocks.extend((medium == Medium::Browser).then(|| charts::curve(self)));
        let [first, second] = SideId::BOTH.map(|side| capitalised(&self.setup.side_group(side).title));
        let headings = [self.name, &first, "Drawn", &second, ""];
        let shown = if medium == Medium::Terminal { 5 } else { 4 };
        blocks.push(table(
            &headings[..shown],
            self.played().map(|(value, summary)| row(value, summary)[..shown].to_vec()),
        ));
        let failed: Vec<String> = (self.steps.iter())
            .filter_map(|step| {
                Some(format!("{} = {}: {}", self.name, step.value, step.summary.as_ref().err()?))
            })
            .collect();
        let not_played = findings::not_played(self.setup);
        for (heading, items) in
            [("Values that did not compile", failed), ("Not played, or not foreseen", not_played)]
        {
            if !items.is_empty() {
                blocks.extend([Block::heading(heading), Block::bullets(items)]);
            }
        }
        blocks.push(Block::note(ONLY_BOTS));
        blocks
    }
}

fn row(value: &str, summary: &Summary) -> [Text; 5] {
    let [first, second] = summary.sides.each_ref().map(|side| side.wins.rate);
    let wins = |rate: crate::playtest::Rate| {
        Text::from(percent(rate.rate)).plain(" ").aside(format!("({})", interval(rate)))
    };
    let (left, right) =
        ((first.rate * BAR_COLUMNS).round() as usize, ((1.0 - second.rate) * BAR_COLUMNS).round() as usize);
    let bar = "█".repeat(left)
        + &"·".repeat(right.saturating_sub(left))
        + &"░".repeat(BAR_COLUMNS as usize - right.max(left));
    [value.into(), wins(first), percent(share(summary.draws, summary.games)).into(), wins(second), bar.into()]
}
