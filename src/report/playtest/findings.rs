//! The few things that an author should take away from a playtest.

use super::Summary;
use super::summary::{average_turn, share};
use crate::english::{counted, listed, number, sentence, uncapitalised};
use crate::playtest::{Rate, unjudged_actions};
use crate::report::bar::percent;
use crate::resolver::Judging;
use crate::rules::{Constant, SideId, UnitId};
use crate::setup::Setup;
use crate::wording::Voice;

/// The share of decided games from which a side is favoured, and from which the game is lopsided.
const FAVOURED: f64 = 0.6;
const LOPSIDED: f64 = 0.75;
/// Something that happens in fewer games than this might as well not happen.
const SELDOM: f64 = 0.05;
/// The most units or lines that one finding names.
const MOST_NAMED: usize = 5;

pub(super) fn of(voice: &Voice<'_>, summary: &Summary) -> Vec<String> {
    if summary.games == 0 {
        return Vec::new();
    }
    let findings = [
        Some(balance(voice, summary)),
        draws(summary),
        super::sway::finding(summary),
        contact(voice.setup, summary),
        stranded(voice, summary),
        absentees(voice, summary),
        bystanders(voice, summary),
        dead_lines(voice, summary),
        spare_turns(voice.setup, summary),
    ];
    findings.into_iter().flatten().map(|finding| sentence(&finding)).collect()
}

fn balance(voice: &Voice<'_>, summary: &Summary) -> String {
    let Some(first_share) = summary.balance() else {
        return "every game was drawn, so look at what the victory lines ask for".to_owned();
    };
    let ahead = if first_share >= 0.5 { SideId::First } else { SideId::Second };
    let Rate { rate, low, high } = Rate::of(summary.sides[ahead].wins.wins, summary.decided());
    let lead = format!("{} won {} of the games that were not drawn", voice.side(ahead), percent(rate));
    match rate {
        _ if summary.sides[0].bot != summary.sides[1].bot => {
            format!("{lead}. The sides had different bots, so this is no measure of balance")
        }
        ..FAVOURED if high < LOPSIDED => format!("the game is well balanced: {lead}"),
        _ if low <= 0.5 => {
            format!("{lead}, but these are too few games to be sure of the balance; play more with --games")
        }
        ..LOPSIDED => format!("one side has the edge, though both can win: {lead}"),
        _ => format!("the game is lopsided: {lead}. {}", sentence(&remedy(voice, ahead.other()))),
    }
}

fn remedy(voice: &Voice<'_>, behind: SideId) -> String {
    let help = format!("give {} more troops, more time or an easier task", voice.side(behind));
    let lever = voice.setup.params.iter().find_map(|param| match param.value {
        Constant::Number(value) if value >= 1.0 => Some((&param.name, value.round())),
        _ => None,
    });
    match lever {
        Some((name, value)) => {
            let reach = (value / 3.0).ceil().clamp(4.0, 10.0);
            format!(
                "{help}; --sweep {name}={}..{} would show whether that param can even it",
                (value - reach).max(1.0),
                value + reach
            )
        }
        None => format!(
            "{help}; make a strength or a turn into a `param`, and --sweep will find its fairest value"
        ),
    }
}

fn draws(summary: &Summary) -> Option<String> {
    let drawn = share(summary.draws, summary.games);
    (drawn > 0.4 && summary.decided() > 0).then(|| {
        format!(
            "{} of the games were drawn. More turns, or an easier minor victory, would settle more of them",
            percent(drawn)
        )
    })
}

fn contact(setup: &Setup, summary: &Summary) -> Option<String> {
    let fought = share(summary.first_contact.values().sum(), summary.games);
    let turn = average_turn(summary.first_contact.iter().map(|(&turn, &games)| (turn, games))).unwrap_or(0.0);
    let turns = setup.turn_range().0;
    if fought < 0.75 {
        Some(format!(
            "nobody fired or charged in {} of the games. Start the sides closer, or give them one objective to fight over",
            percent(1.0 - fought)
        ))
    } else {
        (turn > 2.0 && turn > f64::from(turns) / 2.0).then(|| {
            format!(
                "the fighting starts late, about turn {} of {turns}. Start the sides closer",
                number(turn.round())
            )
        })
    }
}

/// Units with an exit that mostly neither got there nor were stopped.
fn stranded(voice: &Voice<'_>, summary: &Summary) -> Option<String> {
    let setup = voice.setup;
    let is_stranded = |&unit: &UnitId| {
        let fates = &summary.units[unit.index()];
        !setup.exits_of(unit).is_empty()
            && !setup.roster_world().is_fighting(unit)
            && !setup.units[unit].is_leader
            && fates.standing > 0.5
    };
    let names = named(setup.units.ids().filter(is_stranded).map(|unit| voice.unit(unit)))?;
    Some(format!(
        "most games ended with {names} still on the table, neither safe nor taken. Allow more turns, or shorten the way"
    ))
}

fn absentees(voice: &Voice<'_>, summary: &Summary) -> Option<String> {
    let rare = summary.arrivals.iter().filter(|arrival| arrival.rate < 0.5);
    let names =
        named(rare.map(|arrival| format!("{} ({})", voice.group(arrival.id), percent(arrival.rate))))?;
    Some(format!(
        "fewer than half the games saw the arrival of {names}. A player with only those troops would have little to do"
    ))
}

fn bystanders(voice: &Voice<'_>, summary: &Summary) -> Option<String> {
    let setup = voice.setup;
    let is_idle = |&unit: &UnitId| {
        let fates = &summary.units[unit.index()];
        fates.fought < SELDOM
            && fates.losses < 0.5
            && fates.never_arrived < 0.5
            && !setup.units[unit].is_leader
            && setup.roster_world().is_fighting(unit)
    };
    let idle: Vec<UnitId> = setup.units.ids().filter(is_idle).collect();
    let how_often = if idle.iter().all(|unit| summary.units[unit.index()].fought == 0.0) {
        "never"
    } else {
        "hardly ever"
    };
    let names = named(idle.into_iter().map(|unit| voice.unit(unit)))?;
    Some(format!("{names} {how_often} fought. Bring them closer, or on sooner, or leave them in the box"))
}

/// By its result alone where no other line gave that result either, and else in full.
fn dead_lines(voice: &Voice<'_>, summary: &Summary) -> Option<String> {
    let lines = || voice.setup.victory.iter().map(|line| &line.rule).zip(&summary.victory);
    let mut missing: Vec<String> = Vec::new();
    for (line, counted) in lines().filter(|(_, counted)| counted.games == 0) {
        let came_otherwise = lines()
            .any(|(other, it)| it.games > 0 && (other.winner, &other.level) == (line.winner, &line.level));
        let name = match came_otherwise {
            true => format!("“{}”", counted.text.trim_end_matches('.')),
            false => format!("a {}", uncapitalised(&voice.result(line))),
        };
        missing.extend((!missing.contains(&name)).then_some(name));
    }
    Some(format!("some victory lines never decided a game: {}", named(missing.into_iter())?))
}

fn spare_turns(setup: &Setup, summary: &Summary) -> Option<String> {
    let (turns, &last) = (setup.turns.rule.count, summary.last_turn.keys().next_back()?);
    (4 * last <= 3 * turns).then(|| {
        format!(
            "every game was over by turn {last}, so {} would be enough, rather than {turns}",
            counted(last, "turn")
        )
    })
}

/// None if there are none.
fn named(names: impl Iterator<Item = String>) -> Option<String> {
    let mut names: Vec<String> = names.collect();
    if names.len() > MOST_NAMED {
        let others = names.split_off(MOST_NAMED - 1).len();
        names.push(format!("{others} others"));
    }
    (!names.is_empty()).then(|| listed(names, "and"))
}

pub(super) fn not_played(setup: &Setup) -> Vec<String> {
    let system = setup.heading.system.iter().map(|system| {
        let rules = setup.rules.ruleset().map_or("", |book| &book.title);
        format!("The scenario is meant for {system}, but the bots played {rules}, so these figures are only a guide.")
    });
    let specials =
        setup.specials.iter().map(|special| format!("The special rule “{}” was not played.", special.title));
    let facts = setup
        .facts
        .iter()
        .map(|fact| format!("“{}” is for the umpire to judge, and was taken as {}.", fact.title, fact.value));
    let rules = &setup.rules;
    let unjudged = unjudged_actions(rules).into_iter().map(|action| &rules.actions[action]).map(|it| {
        format!(
            "The general cannot judge “{}”, and never chose it. Add `advised if …` to tell him when to.",
            it.title
        )
    });
    let neighbours = Judging::of(rules).counts_neighbours.then(|| {
"The rules that count neighbours were played, but the general weighs a fight as if no other troops were near.".to_owned()
});
    let unordered = Judging::of(rules).shoots_unordered.then(|| {
        "Fire that a rule sets off with `shoot` was played, but the general does not foresee it when he moves.".to_owned()
    });
    system.chain(specials).chain(facts).chain(unjudged).chain(neighbours).chain(unordered).collect()
}
