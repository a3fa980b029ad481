//! A playtest as a document.

use super::summary::{SideSummary, Wins, average_turn, share};
use super::{Summary, best_play, charts, grouped, table};
use crate::document::{Block, Text};
use crate::english::{capitalised, listed, number};
use crate::playtest::Rate;
use crate::report::bar::{bar, percent};
use crate::rules::{SideId, UnitId};
use crate::setup::Setup;

/// Where the document will be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    /// With bars made of text.
    Terminal,
    /// With charts and a map.
    Browser,
    /// The same, with no word of the command line.
    WebEditor,
    /// A short part of the umpire's sheet.
    UmpiresSheet,
}

pub(super) const ONLY_BOTS: &str = "These are games between bots, not people. A person may find a way that they did not, so take the figures as a guide.";
const ONLY_DICE: &str = "The intervals cover only the dice. The search has luck of its own, so another seed may move a share by several points more.";

pub(crate) fn blocks(setup: &Setup, summary: &Summary, medium: Medium) -> Vec<Block> {
    if medium == Medium::UmpiresSheet {
        let opening =
            [Block::heading("How it plays"), Block::paragraph(opening(summary)), results(summary, medium)];
        let advice = summary.findings.iter().chain(&summary.not_played).map(String::as_str);
        return vec![Block::Together(opening.into()), Block::bullets(advice), Block::note(ONLY_BOTS)];
    }
    let mut blocks = vec![
        Block::Part(format!("Playtest of {}", setup.title()).into()),
        Block::paragraph(opening(summary)),
    ];
    let drawn = |chart: &dyn Fn() -> Block| matches!(medium, Medium::Browser | Medium::WebEditor).then(chart);
    blocks.extend([Block::heading("Findings"), Block::bullets(summary.findings.iter().map(String::as_str))]);
    if !summary.not_played.is_empty() {
        blocks.extend([
            Block::heading("Not played, or not foreseen"),
            Block::bullets(summary.not_played.iter().map(String::as_str)),
        ]);
    }
    blocks.push(Block::heading("Who won"));
    blocks.extend(drawn(&|| charts::results(setup, summary)));
    blocks.push(results(summary, medium));
    blocks.extend(summary.best_play.as_ref().map(|_| Block::note(ONLY_DICE)));
    blocks.extend(best_play::blocks(setup, summary, medium != Medium::Terminal));
    blocks.extend([Block::heading("How the games ended"), endings(summary)]);
    blocks.extend(drawn(&|| charts::turns(setup, summary)));
    blocks.extend([Block::heading("The fighting"), Block::paragraph(fighting(summary))]);
    blocks.extend(drawn(&|| charts::heat_map(setup, summary)));
    blocks.extend(units(setup, summary));
    if !summary.arrivals.is_empty() {
        let rows = summary
            .arrivals
            .iter()
            .map(|it| vec![capitalised(&it.title).into(), percent(it.rate).into(), turn(it.average_turn)]);
        blocks.extend([Block::heading("Reinforcements"), table(&["Group", "Came", "Average turn"], rows)]);
    }
    if !summary.goals.is_empty() {
        let rows = summary.goals.iter().map(|it| {
            let player = it.player.clone().unwrap_or_default();
            vec![
                format!("{player}: {}", it.title).into(),
                percent(it.rate.rate).into(),
                interval(it.rate).into(),
            ]
        });
        blocks.extend([
            Block::heading("The players’ own goals"),
            table(&["Goal", "Met", "95% interval"], rows),
        ]);
        blocks.push(Block::note(
            "Bots play for their side, so a player who sets out to meet a goal will do better.",
        ));
    }
    blocks.extend(super::sway::blocks(summary));
    if medium != Medium::WebEditor {
        blocks.extend(typical_games(summary));
    }
    blocks.push(Block::note(ONLY_BOTS));
    blocks
}

fn opening(summary: &Summary) -> String {
    let players = summary.sides.iter().map(|side| format!("{} ({} bot)", side.in_sentence, side.bot));
    let stopped = if summary.interrupted { " The playtest was stopped early." } else { "" };
    let games = if summary.games == 1 { "game" } else { "games" };
    let search = summary.best_play.as_ref().map_or(String::new(), |best| {
        format!(
            " They first looked for their best strategies, in {} other games.",
            grouped(best.search_games)
        )
    });
    format!(
        "{} {games} between bots: {}.{search}{stopped}",
        grouped(summary.games),
        listed(players, "against")
    )
}

pub(super) fn interval(rate: Rate) -> String {
    format!("{} to {}", percent(rate.low), percent(rate.high))
}

fn turn(average: Option<f64>) -> Text {
    average.map_or("–".to_owned(), |turn| format!("{turn:.1}")).into()
}

fn results(summary: &Summary, medium: Medium) -> Block {
    let row = |label: Text, Wins { wins, rate }: Wins| {
        let cells = [label, grouped(wins).into(), percent(rate.rate).into(), interval(rate).into()];
        cells
            .into_iter()
            .chain((medium == Medium::Terminal).then(|| bar(rate.rate, 1.5).into()))
            .collect::<Vec<Text>>()
    };
    let side_rows = |side: &SideSummary| {
        let has_levels = side.levels.iter().any(|level| level.level.is_some());
        let levels = side.levels.iter().filter(|_| has_levels).map(|level| {
            row(format!("– {}", level.level.as_deref().unwrap_or("with no level")).into(), level.wins)
        });
        std::iter::once(row(Text::new().strong(capitalised(&side.title)), side.wins))
            .chain(levels)
            .collect::<Vec<_>>()
    };
    let draws = row(
        Text::new().strong("Drawn"),
        Wins { wins: summary.draws, rate: Rate::of(summary.draws, summary.games) },
    );
    let headings = ["Result", "Games", "Share", "95% interval", ""];
    table(&headings[..draws.len()], summary.sides.iter().flat_map(side_rows).chain([draws]))
}

fn endings(summary: &Summary) -> Block {
    let rows = summary.victory.iter().map(|line| {
        let how_often =
            if line.games == 0 { "never".to_owned() } else { percent(share(line.games, summary.games)) };
        vec![line.text.as_str().into(), how_often.into(), turn(line.average_turn)]
    });
    table(&["Victory line", "Games", "Average turn"], rows)
}

fn fighting(summary: &Summary) -> String {
    let contact = match average_turn(summary.first_contact.iter().map(|(&turn, &games)| (turn, games))) {
        Some(turn) => format!(
            "On average the first shot or charge came on turn {}.",
            number((10.0 * turn).round() / 10.0)
        ),
        None => "Nobody ever fired or charged.".to_owned(),
    };
    let losses =
        summary.sides.iter().map(|side| format!("{} for {}", percent(side.losses), side.in_sentence));
    format!("{contact} Losses averaged {}.", listed(losses, "and"))
}

/// A table of the troops of each side, and one of the units that have somewhere to be or cannot fight.
fn units(setup: &Setup, summary: &Summary) -> Vec<Block> {
    let is_baggage = |&unit: &UnitId| !setup.units[unit].is_leader && !setup.roster_world().is_fighting(unit);
    let row = |unit: UnitId, figures: &[f64]| {
        let title = capitalised(&setup.units[unit].title).into();
        std::iter::once(title)
            .chain(figures.iter().map(|&share| percent(share).into()))
            .collect::<Vec<Text>>()
    };
    let mut blocks = Vec::new();
    for side in SideId::BOTH {
        let troops = setup
            .units
            .entries()
            .filter(|(id, unit)| unit.side == side && !unit.is_leader && !is_baggage(id));
        let rows = troops
            .map(|(id, _)| (id, &summary.units[id.index()]))
            .map(|(id, it)| row(id, &[it.fought, it.losses, it.destroyed + it.captured]));
        blocks.push(table(
            &[&capitalised(&summary.sides[side].title), "Fought", "Average losses", "Lost outright"],
            rows,
        ));
    }
    let is_sent_out = |unit: &UnitId| !setup.units[*unit].is_leader && !setup.exits_of(*unit).is_empty();
    let bound: Vec<UnitId> = setup.units.ids().filter(|unit| is_baggage(unit) || is_sent_out(unit)).collect();
    if !bound.is_empty() {
        let fates = |id: UnitId| {
            let it = &summary.units[id.index()];
            row(id, &[it.exited, it.captured, it.destroyed, it.standing + it.never_arrived])
        };
        blocks.push(Block::heading("Who got through"));
        blocks.push(table(
            &["Unit", "Got away", "Captured", "Destroyed", "Still in play"],
            bound.into_iter().map(fates),
        ));
    }
    blocks
}

fn typical_games(summary: &Summary) -> Vec<Block> {
    let flags = |side: &SideSummary| {
        let game = summary.game_to_read(side)?;
        let strategies = game.strategies.iter().map(|(side, code)| format!(" --strategy {side}={code}"));
        Some(format!("--seed {}{}", game.seed, strategies.collect::<String>()))
    };
    let games: Vec<String> = summary
        .sides
        .iter()
        .filter_map(|side| Some(format!("For {}: {}", side.in_sentence, flags(side)?)))
        .collect();
    if games.is_empty() {
        return Vec::new();
    }
    let advice =
        "To read a typical win, run sandtable play with the same file and settings, and these flags.";
    vec![Block::heading("Games to read"), Block::paragraph(advice), Block::bullets(games)]
}
