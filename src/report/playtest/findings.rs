//! The few things that an author should take away from a playtest.

use std::collections::BTreeMap;

use super::levers::Lever;
use super::summary::{average_turn, share};
use super::{Summary, balance};
use crate::english::{counted, listed, number, sentence, uncapitalised};
use crate::playtest::{Bot, Tally, unjudged_actions};
use crate::report::bar::percent;
use crate::resolver::Judging;
use crate::rules::{SideId, UnitId};
use crate::setup::{Arrival, ArrivalStep, Setup, Timing};
use crate::wording::Voice;

/// Something that happens in fewer games than this might as well not happen.
const SELDOM: f64 = 0.05;
/// The share of the games from which a tie is worth telling.
const OFTEN_TIED: f64 = 0.1;
/// The average losses at which a side is all but wiped out.
const WIPED_OUT: f64 = 0.75;
/// That something never happened is no finding in fewer games than this.
const FEW_GAMES: u64 = 30;
/// The most units or lines that one finding names.
const MOST_NAMED: usize = 5;

/// `as_planned` is of the games in which both sides played as written. `lever` is asked only if a side needs help.
pub(super) fn of(
    voice: &Voice<'_>,
    summary: &Summary,
    [tally, as_planned]: [&Tally; 2],
    lever: impl FnOnce(SideId) -> Option<Lever>,
) -> Vec<String> {
    if summary.games == 0 {
        return Vec::new();
    }
    // Each of these would explain a lopsided result, and more troops would not mend it.
    let faults = [tie(summary, tally), never_meet(summary, as_planned), shut_out(voice, summary)];
    let behind = balance::weaker_side(summary).filter(|_| faults.iter().all(Option::is_none));
    let (has_met, all_come_on) = (faults[1].is_none(), faults[2].is_none());
    let of_balance = [
        balance::exploit(summary, SideId::First),
        balance::exploit(summary, SideId::Second),
        behind.map(|side| balance::remedy(voice.setup, summary, side, || lever(side))),
        balance::as_planned(summary),
    ];
    let of_play = [
        draws(summary),
        super::sway::finding(summary),
        bloodbath(summary),
        contact(voice.setup, summary, as_planned).filter(|_| has_met),
        stranded(voice, summary),
        absentees(voice, summary).filter(|_| all_come_on),
        bystanders(voice, summary).filter(|_| fought(&summary.first_contact, summary.games) > SELDOM),
        dead_lines(voice, summary, as_planned),
        spare_turns(voice.setup, summary),
    ];
    let of_play = of_play.into_iter().filter(|_| summary.games >= FEW_GAMES);
    let findings =
        [Some(balance::verdict(summary))].into_iter().chain(faults).chain(of_balance).chain(of_play);
    findings.flatten().map(|finding| sentence(&finding)).collect()
}

fn tie(summary: &Summary, tally: &Tally) -> Option<String> {
    let (&(line, rival), &games) = tally.ties.iter().max_by_key(|(_, games)| **games)?;
    let [line, rival] = [line, rival].map(|line| summary.victory[line].text.trim_end_matches('.'));
    (share(games, summary.games) >= OFTEN_TIED && games > 2).then(|| {
        format!(
            "the order of two victory lines settles a tie. In {} of the games both “{line}” and “{rival}” held, and the first won \
             only by being written first. Put a line above them that says what happens when both hold",
            percent(share(games, summary.games))
        )
    })
}

fn fought(first_contact: &BTreeMap<u32, u64>, games: u64) -> f64 {
    share(first_contact.values().sum(), games)
}

fn never_meet(summary: &Summary, as_planned: &Tally) -> Option<String> {
    let never = summary.first_contact.is_empty() && as_planned.first_contact.is_empty();
    let gives_orders = summary.sides.iter().any(|side| side.bot != Bot::Idle.name());
    (never && gives_orders && summary.games >= FEW_GAMES).then(|| {
        "the sides never met: nobody fired or charged in any game. See that there is a way between them and time to cover it, \
         that they are free to move, and that the victory lines give one of them cause to"
            .to_owned()
    })
}

/// Units that were due, and mostly found no room or no time to come on.
fn shut_out(voice: &Voice<'_>, summary: &Summary) -> Option<String> {
    let setup = voice.setup;
    let is_shut_out = |&unit: &UnitId| {
        let rolled = setup
            .arrival_of(unit)
            .filter(|(_, arrival)| !is_always_due(summary, arrival))
            .map(|(giver, arrival)| (setup.rolling_group(unit, giver, arrival.each), arrival.singly));
        let came = |group| summary.arrivals.iter().find(|it| it.id == group).map_or(1.0, |it| it.rate);
        let due = rolled.map_or(1.0, |(group, singly)| if singly { 0.0 } else { came(group) });
        setup.takes_room(unit) && summary.units[unit.index()].never_arrived - (1.0 - due) > 0.5
    };
    let names = named(setup.units.ids().filter(is_shut_out).map(|unit| voice.unit(unit)))?;
    Some(format!(
        "in most games {names} never got on to the table, though due. Widen the entry, or allow more turns"
    ))
}

/// Whether it was due before the end of every game.
fn is_always_due(summary: &Summary, arrival: &Arrival) -> bool {
    let shortest = summary.last_turn.keys().next().copied().unwrap_or(0);
    let is_sure = |step: &ArrivalStep| step.chance.is_none() && step.turn + arrival.delay < shortest;
    !arrival.is_called
        && !arrival.singly
        && matches!(&arrival.timing, Timing::Steps(steps) if steps.iter().any(is_sure))
}

fn bloodbath(summary: &Summary) -> Option<String> {
    let losses =
        summary.sides.each_ref().map(|side| format!("{} for {}", percent(side.losses), side.in_sentence));
    summary.sides.iter().all(|side| side.losses >= WIPED_OUT).then(|| {
        format!(
            "both sides were all but wiped out: losses averaged {}. Fewer turns, or a line that ends the game `at once` at some \
             share of losses, would stop it while there are troops to command",
            listed(losses, "and")
        )
    })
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

fn contact(setup: &Setup, summary: &Summary, as_planned: &Tally) -> Option<String> {
    let (could_fight, fought) =
        (fought(&as_planned.first_contact, as_planned.games), fought(&summary.first_contact, summary.games));
    let turn = average_turn(summary.first_contact.iter().map(|(&turn, &games)| (turn, games))).unwrap_or(0.0);
    let turns = setup.turn_range().0;
    if fought < 0.75 && could_fight >= 0.75 {
        Some(format!(
            "at best play nobody fired or charged in {} of the games, since it pays to keep away. Give the sides something that both must fight for",
            percent(1.0 - fought)
        ))
    } else if fought < 0.75 {
        Some(format!(
            "nobody fired or charged in {} of the games. Start the sides closer, or give them one objective to fight over",
            percent(1.0 - fought)
        ))
    } else {
        (turn.round() > f64::max(2.0, f64::from(turns) / 2.0)).then(|| {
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
fn dead_lines(voice: &Voice<'_>, summary: &Summary, as_planned: &Tally) -> Option<String> {
    let lines = || voice.setup.victory.iter().map(|line| &line.rule).zip(&summary.victory);
    let mut missing: Vec<String> = Vec::new();
    let came_as_planned = |index: usize| as_planned.endings.keys().any(|&(line, _)| line == Some(index));
    for (_, (line, counted)) in
        lines().enumerate().filter(|&(index, (_, it))| it.games == 0 && !came_as_planned(index))
    {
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
        "The general weighs a fight as if no other troops were near, so he does not arrange for supports or overlaps.".to_owned()
    });
    let unordered = Judging::of(rules).shoots_unordered.then(|| {
        "When he moves, the general does not foresee fire that a rule sets off with `shoot`.".to_owned()
    });
    system.chain(specials).chain(facts).chain(unjudged).chain(neighbours).chain(unordered).collect()
}
