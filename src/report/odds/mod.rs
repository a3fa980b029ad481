//! The odds of an action, as the question is asked at the table, or as JSON.

mod json;
mod modifiers;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use json::write_json;

use super::bar::{chart, percent};
use super::{harmless, is_told, wrapped};
use crate::english::{capitalised, counted, number, uncapitalised};
use crate::resolver::{Attack, Fate, Odds, Outcome, Presence, Trial};
use crate::rules::UnitId;
use crate::wording::Voice;

/// The most rows in a chart of losses; beyond it, neighbouring losses share a row.
const MOST_ROWS: u32 = 12;
/// Rarer losses than this, at either end, are folded into the row beside them.
const RARE: f64 = 0.005;

/// `runs` is the size of the sample, where the odds are not exact.
pub(crate) fn in_words(voice: &Voice<'_>, trial: &Trial<'_>, odds: &Odds, runs: Option<u64>) -> String {
    let (setup, question) = (voice.setup, trial.question);
    let units = [question.unit, question.target];
    let verb = if matches!(trial.attack, Attack::Fire(_)) { "firing at" } else { "charging" };
    let mut page = capitalised(&format!("{} {verb} {}", voice.unit(units[0]), voice.unit(units[1])));
    if let Some(reaction) = question.reaction {
        page += &format!(", reacting with \"{}\"", uncapitalised(&setup.rules.actions[reaction].title));
    }
    page = wrapped(&page, "", "");
    page += &runs.map_or("Exact odds.\n".to_owned(), |runs| {
        format!("From {} with real dice.\n", counted(runs as f64, "run"))
    });
    let wasted = trial.wasted();
    if wasted > 0.0 {
        let counted_in = if matches!(trial.attack, Attack::Fire(_)) {
            "What follows allows"
        } else {
            "The chance of contact allows"
        };
        page += &format!("\nChance that the order is wasted: {}\n{counted_in} for that.\n", percent(wasted));
    }
    if let Attack::Charge(approach, _) = &trial.attack {
        let slowed = if approach.drops_highest { ", less the highest die for the going" } else { "" };
        let pace = voice.value(crate::rules::Constant::Move(approach.pace));
        let needed = setup.length_in_words(approach.needed);
        page += &format!("\nChance of contact: {}\n", percent(trial.contact()));
        page += &wrapped(&format!("There is {needed} to go, with a charge move of {pace}{slowed}."), "", "");
        page += "What follows is for a charge that arrives in full.\n";
    }
    page += &modifiers::in_words(voice, trial);
    page += &winners(voice, trial, odds);
    for (index, unit) in units.into_iter().enumerate().rev() {
        page += &fortunes(voice, trial, odds, index, unit);
    }
    harmless(&page)
}

fn share(odds: &Odds, counts: impl Fn(&Outcome) -> bool) -> f64 {
    odds.outcomes.iter().filter(|(outcome, _)| counts(outcome)).fold(0.0, |sum, (_, chance)| sum + chance)
}

/// Empty if it never comes to a melee. An escort that is drawn in may win it.
fn winners(voice: &Voice<'_>, trial: &Trial<'_>, odds: &Odds) -> String {
    let mut winners: BTreeSet<UnitId> = odds.outcomes.iter().filter_map(|(it, _)| it.winner).collect();
    let drawn = share(odds, |it| it.is_drawn);
    if winners.is_empty() && drawn == 0.0 {
        return String::new();
    }
    let (unit, target) = (trial.question.unit, trial.question.target);
    winners.extend(trial.board.scene().is_fighting(target).then_some(target));
    winners.remove(&unit);
    let row =
        |unit: UnitId| (voice.setup.units[unit].title.clone(), share(odds, |it| it.winner == Some(unit)));
    let mut rows: Vec<_> = std::iter::once(unit).chain(winners).map(row).collect();
    rows.extend((drawn > 0.0).then(|| ("A draw".to_owned(), drawn)));
    let unfought = share(odds, |it| it.winner.is_none() && !it.is_drawn);
    rows.extend((unfought > 0.0).then(|| ("No melee".to_owned(), unfought)));
    format!("\nWho wins\n{}", chart(&rows, 1.0))
}

/// All that may become of one of the two units.
fn fortunes(voice: &Voice<'_>, trial: &Trial<'_>, odds: &Odds, index: usize, unit: UnitId) -> String {
    let (setup, before) = (voice.setup, trial.fate(&trial.board, unit));
    let of_fate = |counts: &dyn Fn(&Fate) -> bool| share(odds, |outcome| counts(&outcome.fates[index]));
    let mut rows = vec![
        ("captured".to_owned(), of_fate(&|fate| fate.presence == Presence::Captured)),
        ("destroyed or broken".to_owned(), of_fate(&|fate| fate.presence == Presence::Destroyed)),
    ];
    if rows[0].1 > 0.0 {
        rows.insert(1, ("not captured".to_owned(), 1.0 - rows[0].1));
    }
    for (word, status) in
        setup.rules.words.entries().filter(|(id, word)| word.is_status() && !before.statuses.contains(id))
    {
        rows.push((status.printed(), of_fate(&|fate| fate.statuses.contains(&word))));
    }
    for (slot, counter) in
        setup.rules.counters.iter().enumerate().filter(|(_, counter)| is_told(&setup.rules, counter))
    {
        let mut changes = BTreeMap::new();
        for (outcome, chance) in odds.outcomes.iter().filter(|(it, _)| it.fates[index].presence.is_standing())
        {
            *changes.entry(outcome.fates[index].counters[slot] - before.counters[slot]).or_insert(0.0) +=
                chance;
        }
        changes.remove(&0);
        rows.extend(
            changes
                .into_iter()
                .map(|(by, share)| (format!("{} {by:+}", counter.title.to_lowercase()), share)),
        );
    }
    rows.retain(|(_, share)| *share > 1e-12);
    let mut losses = BTreeMap::new();
    for (outcome, chance) in &odds.outcomes {
        *losses.entry(before.strength.saturating_sub(outcome.fates[index].strength)).or_insert(0.0) += chance;
    }
    let title = &setup.units[unit].title;
    let mut page =
        if rows.is_empty() { String::new() } else { format!("\n{title} afterwards\n{}", chart(&rows, 1.0)) };
    if losses.keys().any(|&lost| lost > 0) {
        let average: f64 = losses.iter().map(|(&lost, chance)| f64::from(lost) * chance).sum();
        let rows = loss_rows(&losses);
        let tallest = rows.iter().map(|(_, share)| *share).fold(0.0, f64::max);
        let whole = setup.strength_in_words(unit, before.strength);
        page += &format!(
            "\nLosses to {}: {} of {whole} on average\n",
            voice.unit(unit),
            number((average * 10.0).round() / 10.0)
        );
        page += &chart(&rows, tallest);
    }
    page
}

fn loss_rows(losses: &BTreeMap<u32, f64>) -> Vec<(String, f64)> {
    let common = || losses.iter().filter(|(_, share)| **share >= RARE).map(|(&lost, _)| lost);
    let (least, most) =
        (losses.keys().next().copied().unwrap_or(0), losses.keys().next_back().copied().unwrap_or(0));
    let (low, high) = (common().min().unwrap_or(least), common().max().unwrap_or(most));
    let step = (high - low + 1).div_ceil(MOST_ROWS);
    let row = |start: u32| {
        let from = if start == low { least } else { start };
        let to = if start + step > high { most } else { start + step - 1 };
        let label = if from == to { from.to_string() } else { format!("{from} to {to}") };
        (label, losses.range(from..=to).map(|(_, share)| share).sum())
    };
    (low..=high).step_by(step as usize).map(row).collect()
}
