//! How long the troops that must get through need to cross the table.

use std::collections::BTreeMap;

use super::{nonempty, section};
use crate::document::{Block, Text};
use crate::english::{capitalised, counted};
use crate::estimate::{Crossing, crossings};
use crate::rules::{GroupId, UnitId};
use crate::wording::{Voice, length};

pub(super) fn blocks(voice: &Voice) -> Vec<Block> {
    let setup = voice.setup;
    let moves_itself = |&unit: &UnitId| setup.takes_room(unit) && !setup.stays(unit);
    let units: Vec<UnitId> = setup.units.ids().filter(moves_itself).collect();
    let mut convoys = BTreeMap::<GroupId, Vec<Option<Crossing>>>::new();
    for (&unit, crossing) in units.iter().zip(crossings(setup, units.iter().copied())) {
        if let Some((group, _)) = setup.inherited(unit, |group| &group.exit) {
            convoys.entry(group).or_default().push(crossing);
        }
    }
    let lines = convoys.into_iter().filter_map(|(group, crossings)| line(voice, group, &crossings));
    let Some(lines) = nonempty(lines.collect()) else { return Vec::new() };
    let basis =
        if setup.heading.system.is_some() { "a guess at the rulebook’s speeds" } else { "average dice" };
    let note = Block::note(format!(
        "By the best way from the best start, with {basis} and no enemy to hinder them."
    ));
    vec![Block::Together(section("Time to cross", lines.into_iter().map(Block::Paragraph).chain([note])))]
}

fn line(voice: &Voice, id: GroupId, crossings: &[Option<Crossing>]) -> Option<Text> {
    let setup = voice.setup;
    let group = &setup.groups[id];
    let known = || crossings.iter().flatten();
    let (first, last) =
        (known().map(|it| it.turn_out).min()?, known().max_by_key(|it| (it.turn_out, it.moves))?);
    let unit = setup.unit();
    let way = length(setup, (last.length / unit).ceil() * unit);
    let exits = voice.any_of(&group.exit.as_ref()?.rule);
    let arrival = match last.turn_out {
        turn if known().count() < crossings.len() => format!("those that can get there do so by turn {turn}"),
        turn if first < turn => {
            format!("the first unit gets there on turn {first}, and the last on turn {turn}")
        }
        turn => format!("they get there on turn {turn}"),
    };
    let words = format!(
        " It is about {way}, or {}, to {exits}: {arrival} of {}.",
        counted(last.moves, "move"),
        setup.turns.rule.count
    );
    Some(Text::new().strong(format!("{}.", capitalised(&group.title))).plain(words))
}
