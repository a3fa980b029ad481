//! The small lines under a place's name: who stands there, and who comes or goes there, and when.

use std::collections::{BTreeMap, BTreeSet};

use super::contents::Purpose;
use super::palette::Palette;
use super::text::Font;
use crate::briefing::fonts::Style;
use crate::english::capitalised;
use crate::geometry::Edge;
use crate::rules::{GroupId, PlaceId, SideId, UnitId};
use crate::setup::{Setup, Start, Timing};
use crate::wording::{Voice, leads_off};

/// Past this many lines for one purpose, the rest are only counted.
const MOST_LINES: usize = 3;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Note {
    pub purpose: Purpose,
    pub side: SideId,
    /// Empty where it would say nothing new.
    pub text: String,
}

#[derive(Default)]
pub(super) struct Notes {
    pub of_places: BTreeMap<PlaceId, Vec<Note>>,
    /// Of the troops that are off the table.
    pub of_edges: BTreeMap<Edge, Vec<Note>>,
}

impl Notes {
    pub(super) fn of(setup: &Setup) -> Self {
        let (mut notes, mut done, voice) = (Self::default(), BTreeSet::new(), Voice::new(setup));
        let title = |group: GroupId| capitalised(&setup.groups[group].title);
        let may_be =
            |places: &[PlaceId]| -> Vec<PlaceId> { places.iter().flat_map(|&it| setup.may_be(it)).collect() };
        for (id, unit) in setup.units.entries() {
            // All the units of a group start and leave alike.
            if !done.insert(setup.units[setup.host(id)].group) {
                continue;
            }
            let add = |notes: &mut Vec<Note>, purpose, text| {
                let note = Note { purpose, side: unit.side, text };
                notes.extend((!notes.contains(&note)).then_some(note));
            };
            match setup.start_of(id) {
                Some((group, Start::Deploy(deployment))) => {
                    let places = may_be(&deployment.places);
                    let hidden = if setup.is_hidden(id) { ", hidden" } else { "" };
                    for place in places {
                        let is_new = !echoes(&title(group), &setup.places[place].title);
                        let text = if is_new { format!("{}{hidden}", title(group)) } else { String::new() };
                        add(notes.of_places.entry(place).or_default(), Purpose::Deploy, text);
                    }
                    if let Some(edge) = deployment.off {
                        add(notes.of_edges.entry(edge).or_default(), Purpose::Deploy, title(group));
                    }
                }
                Some((group, Start::Enter(entry))) => {
                    let inner = setup.arrival_of(id).map_or(group, |(timed, _)| timed.max(group));
                    let places = may_be(&entry.choices.iter().map(|choice| choice.place).collect::<Vec<_>>());
                    let doubt = if places.len() > 1 { " may come here" } else { "" };
                    let text = format!("{}{doubt}{}", title(inner), when(&voice, id));
                    let purpose = if entry.appears { Purpose::Appear } else { Purpose::Enter };
                    for place in places {
                        add(notes.of_places.entry(place).or_default(), purpose, text.clone());
                    }
                }
                None => {}
            }
            if let Some((group, places)) = setup.inherited(setup.host(id), |group| &group.exit) {
                for place in may_be(places) {
                    let (purpose, lead) = if leads_off(setup, place) {
                        (Purpose::Exit, "Exit")
                    } else {
                        (Purpose::Refuge, "Safety")
                    };
                    add(
                        notes.of_places.entry(place).or_default(),
                        purpose,
                        format!("{lead} for {}", voice.group(group)),
                    );
                }
            }
        }
        for blinds in setup.enemy_blinds() {
            for place in may_be(&blinds.places) {
                let note = Note { purpose: Purpose::Deploy, side: blinds.side, text: "Blinds".to_owned() };
                let notes = notes.of_places.entry(place).or_default();
                notes.extend((!notes.contains(&note)).then_some(note));
            }
        }
        notes
    }
}

/// Whether a group's title only repeats its place's: "In the fort".
fn echoes(group: &str, place: &str) -> bool {
    let (group, place) = (group.to_lowercase(), place.to_lowercase());
    group == place
        || group.ends_with(&format!(" {}", place.trim_start_matches("the ")))
            && group.split(' ').next().is_some_and(|it| it.len() == 2)
}

/// ", turn 4". Nothing where the author has put the timing in his own words.
fn when(voice: &Voice, unit: UnitId) -> String {
    let setup = voice.setup;
    let side = setup.units[unit].side;
    let Some((giver, arrival)) = setup.arrival_of(unit) else {
        return format!(", turn {}", voice.own_turn(side, 1));
    };
    if setup.groups[giver].arrival.as_ref().is_some_and(|it| it.printed.is_some()) {
        return String::new();
    }
    let tries = voice.tries(side, &arrival.timing);
    let is_open =
        (0..tries.as_ref().map_or(1, Vec::len)).any(|step| voice.open_arrival(giver, step).is_some());
    match (&arrival.timing, tries.as_deref()) {
        _ if is_open || arrival.delay > 0 => ", later".to_owned(),
        (Timing::From { turn, .. }, None) => format!(", from turn {}", voice.own_turn(side, *turn)),
        (_, Some([first, ..])) if arrival.is_called => format!(", from turn {}", first.turn),
        (_, Some([only])) if only.chance.is_none() => format!(", turn {}", only.turn),
        (_, Some([only])) => format!(", perhaps on turn {}", only.turn),
        (_, Some([first, .., last])) if last.chance.is_none() => {
            format!(", turn {} to {}", first.turn, last.turn)
        }
        (_, Some([first, ..])) => format!(", from turn {}", first.turn),
        (_, Some([]) | None) => ", later".to_owned(),
    }
}

/// Each in its side's colour, and cut short if there are many.
pub(super) fn lines<'a>(notes: impl Iterator<Item = &'a Note>, palette: Palette) -> Vec<(String, Font)> {
    let font = |side| Font { style: Style::Regular, size: 6.3, colour: palette.side(side) };
    let mut lines: Vec<_> =
        notes.filter(|note| !note.text.is_empty()).map(|note| (note.text.clone(), font(note.side))).collect();
    if lines.len() > MOST_LINES {
        let rest = lines.split_off(MOST_LINES - 1);
        lines.push((format!("and {} more", rest.len()), rest[0].1));
    }
    lines
}
