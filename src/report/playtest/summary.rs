//! A tally as named figures. Its serialized form is the JSON of `playtest`.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::best_play::{BestPlaySummary, GameToRead};
use super::{Recompile, findings, levers};
use crate::english::sentence;
use crate::playtest::{self, Batch, Rate, Results, Staff, Tally};
use crate::resolver::Presence;
use crate::rules::{GroupId, SideId, UnitId};
use crate::setup::Setup;
use crate::wording::Voice;

/// Each `rate`, and each of a unit's fates, is a share of all the games.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Summary {
    pub games: u64,
    pub draws: u64,
    #[serde(serialize_with = "by_name")]
    pub sides: [SideSummary; 2],
    pub seed: u64,
    /// Whether it was stopped before all its games were played.
    pub interrupted: bool,
    /// None where the games were played as written.
    pub best_play: Option<BestPlaySummary>,
    /// For each victory line, in order.
    pub victory: Vec<LineSummary>,
    /// The number of games that ended on each turn.
    pub last_turn: BTreeMap<u32, u64>,
    /// The number of games whose first shot or charge came on each turn.
    pub first_contact: BTreeMap<u32, u64>,
    pub arrivals: Vec<ArrivalSummary>,
    pub units: Vec<UnitSummary>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<super::sway::Sway>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub goals: Vec<GoalSummary>,
    pub findings: Vec<String>,
    /// What the games could not take account of.
    pub not_played: Vec<String>,
    #[serde(skip)]
    pub fighting: Vec<u64>,
    /// Whether it has special rules, or is meant for another rulebook.
    #[serde(skip)]
    pub has_unplayed_rules: bool,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct SideSummary {
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub in_sentence: String,
    pub title: String,
    pub bot: &'static str,
    #[serde(flatten)]
    pub wins: Wins,
    pub levels: Vec<LevelSummary>,
    /// The average share of its fighting strength that it lost.
    pub losses: f64,
    /// For `play --seed`: a win as written, by its commonest line, on that line's commonest turn.
    pub typical_seed: Option<u64>,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Wins {
    pub wins: u64,
    #[serde(flatten)]
    pub rate: Rate,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct LevelSummary {
    pub level: Option<String>,
    #[serde(flatten)]
    pub wins: Wins,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct LineSummary {
    pub text: String,
    pub winner: Option<String>,
    pub level: Option<String>,
    pub games: u64,
    pub average_turn: Option<f64>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct GoalSummary {
    pub group: String,
    pub player: Option<String>,
    pub title: String,
    pub games: u64,
    #[serde(flatten)]
    pub rate: Rate,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct ArrivalSummary {
    #[serde(skip)]
    pub id: GroupId,
    pub group: String,
    pub title: String,
    pub rate: f64,
    pub average_turn: Option<f64>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct UnitSummary {
    pub id: String,
    pub title: String,
    pub standing: f64,
    pub exited: f64,
    pub captured: f64,
    #[serde(rename = "lost")]
    pub destroyed: f64,
    #[serde(rename = "waiting")]
    pub never_arrived: f64,
    #[serde(skip_serializing_if = "is_never")]
    pub absent: f64,
    pub fought: f64,
    /// The average share of its strength that it lost.
    pub losses: f64,
}

fn by_name<S: Serializer>(sides: &[SideSummary; 2], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(sides.iter().map(|side| (&side.name, side)))
}

fn is_never(share: &f64) -> bool {
    *share == 0.0
}

/// 0 of nothing.
pub(super) fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// The average turn of some counted games.
pub(super) fn average_turn(counts: impl IntoIterator<Item = (u32, u64)>) -> Option<f64> {
    let (turns, games) = counts
        .into_iter()
        .fold((0, 0), |(turns, all), (turn, games)| (turns + u64::from(turn) * games, all + games));
    (games > 0).then(|| share(turns, games))
}

impl Summary {
    /// With `recompile`, a lopsided game has its params tried.
    pub(crate) fn new(
        staff: &Staff<'_>,
        batch: &Batch,
        results: &Results,
        recompile: Option<Recompile<'_>>,
    ) -> Self {
        let (setup, tally, best_play) = (staff.stage.setup, &results.tally, results.best_play.as_ref());
        let (voice, as_planned) = (&Voice::new(setup), best_play.map_or(tally, |it| &it.as_planned));
        let typical = SideId::BOTH.map(|side| typical_seed(setup, tally, side));
        let mut last_turn = BTreeMap::new();
        tally
            .endings
            .iter()
            .for_each(|(&(_, turn), count)| *last_turn.entry(turn).or_insert(0) += count.games);
        let mut summary = Self {
            games: tally.games,
            draws: tally.won_by(setup, None).map(|(.., count)| count.games).sum(),
            sides: SideId::BOTH.map(|side| SideSummary {
                typical_seed: typical_seed(setup, as_planned, side),
                ..side_summary(voice, batch, tally, side)
            }),
            seed: batch.seed,
            interrupted: !results.is_whole,
            best_play: best_play.map(|best| BestPlaySummary::new(voice, staff, batch, best, typical)),
            victory: (0..setup.victory.len()).map(|line| line_summary(voice, tally, line)).collect(),
            last_turn,
            arrivals: arrivals(setup, tally),
            units: setup.units.ids().map(|unit| unit_summary(setup, tally, unit)).collect(),
            rolls: super::sway::of(voice, tally),
            goals: goals(setup, tally),
            findings: Vec::new(),
            not_played: findings::not_played(setup),
            first_contact: tally.first_contact.clone(),
            fighting: tally.fighting.clone(),
            has_unplayed_rules: !setup.specials.is_empty() || setup.heading.system.is_some(),
        };
        let lever = |side: SideId| {
            let now = Rate::of(summary.wins().by[side], summary.decided());
            levers::best_for(
                (side, now),
                staff,
                batch,
                best_play?.mixes.each_ref().map(Option::as_ref),
                recompile?,
            )
        };
        summary.findings = findings::of(voice, &summary, [tally, as_planned], lever);
        summary
    }

    /// A typical win, of the kind of game that the report is about.
    pub(crate) fn game_to_read(&self, side: &SideSummary) -> Option<GameToRead> {
        match &self.best_play {
            Some(best) => best.games_to_read.get(&side.name).cloned(),
            None => side.typical_seed.map(|seed| GameToRead { seed, strategies: BTreeMap::new() }),
        }
    }

    pub(super) fn wins(&self) -> playtest::Wins {
        playtest::Wins { games: self.games, by: self.sides.each_ref().map(|side| side.wins.wins) }
    }

    pub(super) fn decided(&self) -> u64 {
        self.games - self.draws
    }

    /// The first side's share of the games that were not drawn.
    pub(super) fn balance(&self) -> Option<f64> {
        (self.decided() > 0).then(|| share(self.sides[0].wins.wins, self.decided()))
    }
}

fn side_summary(voice: &Voice<'_>, batch: &Batch, tally: &Tally, side: SideId) -> SideSummary {
    let setup = voice.setup;
    let wins = |counts: &dyn Fn(usize) -> bool| {
        let won = tally.won_by(setup, Some(side)).filter(|(line, ..)| line.is_some_and(counts));
        let wins = won.map(|(.., count)| count.games).sum();
        Wins { wins, rate: Rate::of(wins, tally.games) }
    };
    let mut levels: Vec<LevelSummary> = Vec::new();
    for line in setup.victory.iter().map(|line| &line.rule).filter(|line| line.winner == Some(side)) {
        if !levels.iter().any(|known| known.level == line.level) {
            let wins = wins(&|other| setup.victory[other].rule.level == line.level);
            levels.push(LevelSummary { level: line.level.clone(), wins });
        }
    }
    let troops = setup
        .units
        .entries()
        .filter(|&(id, unit)| unit.side == side && !unit.is_leader && setup.roster_world().is_fighting(id));
    let (lost, began) = troops.fold((0, 0), |(lost, began), (id, _)| {
        (lost + tally.units[id].strength_lost, began + tally.units[id].first_strength)
    });
    let group = setup.side_group(side);
    SideSummary {
        name: group.name.clone(),
        in_sentence: voice.side(side),
        title: group.title.clone(),
        bot: batch.bots[side].name(),
        wins: wins(&|_| true),
        levels,
        losses: share(lost, began),
        typical_seed: None,
    }
}

fn typical_seed(setup: &Setup, tally: &Tally, side: SideId) -> Option<u64> {
    let won = || tally.won_by(setup, Some(side));
    let by_line = |line| won().filter(|it| it.0 == line).map(|(.., count)| count.games).sum::<u64>();
    won().max_by_key(|&(line, _, count)| (by_line(line), count.games)).map(|(.., count)| count.lowest_seed)
}

fn line_summary(voice: &Voice<'_>, tally: &Tally, index: usize) -> LineSummary {
    let line = &voice.setup.victory[index].rule;
    let endings = tally.endings.range((Some(index), 0)..=(Some(index), u32::MAX));
    let turns = endings.map(|(&(_, turn), count)| (turn, count.games));
    LineSummary {
        text: sentence(&crate::report::account::line_in_words(voice, line)),
        winner: line.winner.map(|side| voice.setup.side_group(side).name.clone()),
        level: line.level.clone(),
        games: turns.clone().map(|(_, games)| games).sum(),
        average_turn: average_turn(turns),
    }
}

fn goals(setup: &Setup, tally: &Tally) -> Vec<GoalSummary> {
    let summaries = setup.goals().zip(&tally.goals).map(|((group, goal), &games)| GoalSummary {
        group: setup.groups[group].name.clone(),
        player: setup.player_of(group).and_then(|it| setup.groups[it].player.clone()),
        title: goal.rule.title.clone(),
        games,
        rate: Rate::of(games, tally.games),
    });
    summaries.collect()
}

/// For each group that has a roll or a time of its own, judged by the unit that leads it on.
fn arrivals(setup: &Setup, tally: &Tally) -> Vec<ArrivalSummary> {
    let mut leading = BTreeMap::new();
    for unit in setup.units.ids() {
        if let Some((giver, arrival)) = setup.arrival_of(unit) {
            leading.entry(setup.rolling_group(unit, giver, arrival.each)).or_insert(setup.host(unit));
        }
    }
    let summary = |(id, unit): (GroupId, UnitId)| {
        let came = tally.games
            - tally.units[unit].ended(Presence::Waiting)
            - tally.units[unit].ended(Presence::Absent);
        let (group, title) = (setup.groups[id].name.clone(), setup.groups[id].title.clone());
        let average_turn = (came > 0).then(|| share(tally.units[unit].entry_turns, came));
        ArrivalSummary { id, group, title, rate: share(came, tally.games), average_turn }
    };
    leading.into_iter().map(summary).collect()
}

fn unit_summary(setup: &Setup, tally: &Tally, id: UnitId) -> UnitSummary {
    let (unit, count) = (&setup.units[id], &tally.units[id]);
    let ended = |presence| share(count.ended(presence), tally.games);
    UnitSummary {
        id: unit.name.clone(),
        title: unit.title.clone(),
        standing: ended(Presence::OnTable),
        exited: ended(Presence::Exited),
        captured: ended(Presence::Captured),
        destroyed: ended(Presence::Destroyed),
        never_arrived: ended(Presence::Waiting),
        absent: ended(Presence::Absent),
        fought: share(count.fought, tally.games),
        losses: share(count.strength_lost, count.first_strength),
    }
}
