//! Watches a game, and writes down each event with its words, its dice and what it changed.

use std::collections::BTreeMap;

use super::is_told;
use super::narration::{Narrator, Told};
use crate::geometry::MILLIMETRE;
use crate::resolver::{Board, Event, Observer};
use crate::rules::{List, SideId, UnitId, WordId};
use crate::store::record::{FootprintFrame, LoggedEvent, UnitFrame};
use crate::wording::Voice;

pub(crate) struct Chronicle<'a> {
    narrator: Narrator<'a>,
    entries: Vec<LoggedEvent>,
    frames: List<UnitId, UnitFrame>,
    /// Chips are told together, once they have all been turned.
    chips: BTreeMap<(SideId, WordId), Vec<UnitId>>,
}

impl<'a> Chronicle<'a> {
    /// `board` is as the game starts.
    pub(crate) fn new(voice: &'a Voice<'a>, board: &Board<'_>) -> Self {
        let frames: List<_, _> = board.setup.units.ids().map(|unit| frame(board, unit)).collect();
        let start =
            LoggedEvent { kind: "start".to_owned(), changes: frames.to_vec(), ..LoggedEvent::default() };
        Self { narrator: Narrator::new(voice, board), entries: vec![start], frames, chips: BTreeMap::new() }
    }

    pub(crate) fn into_entries(self) -> Vec<LoggedEvent> {
        self.entries
    }

    fn changes(&mut self, board: &Board<'_>, units: impl Iterator<Item = UnitId>) -> Vec<UnitFrame> {
        let changed = |unit| {
            let now = frame(board, unit);
            (now != self.frames[unit]).then(|| {
                self.frames[unit] = now.clone();
                now
            })
        };
        units.filter_map(changed).collect()
    }

    fn tell_chips(&mut self, board: &Board<'_>) {
        for ((_, chip), units) in std::mem::take(&mut self.chips) {
            let (text, changes) = (self.narrator.chips(chip, &units), self.changes(board, units.into_iter()));
            self.entries.push(LoggedEvent {
                turn: board.turn,
                kind: "chips".to_owned(),
                text,
                changes,
                ..LoggedEvent::default()
            });
        }
    }
}

impl Observer for Chronicle<'_> {
    fn explains_rolls(&self) -> bool {
        true
    }

    fn see(&mut self, board: &Board<'_>, event: &Event, faces: &[u32]) {
        let setup = board.setup;
        if let Event::ChipTurned { unit, chip } = *event {
            // A chip is worth telling only where it could give the unit something to do.
            if board.unit(unit).host.is_none() || !board.unit(unit).is_leader {
                self.chips.entry((setup.units[unit].side, chip)).or_default().push(unit);
            }
            return;
        }
        self.tell_chips(board);
        let Told { kind, text, follows, unit, target, place } = self.narrator.tell(board, event);
        if *event == Event::Deployed {
            self.frames = setup.units.ids().map(|unit| frame(board, unit)).collect();
            self.entries[0].changes = self.frames.to_vec();
            return;
        }
        // Statuses lapse between phases without an event, so everybody is looked at then.
        let changes = match unit {
            _ if [LoggedEvent::PHASE, LoggedEvent::TURN, LoggedEvent::DECISION].contains(&kind) => {
                self.changes(board, setup.units.ids())
            }
            Some(unit) => self.changes(board, board.stage.roles[unit].attached.iter().copied().chain([unit])),
            None => Vec::new(),
        };
        let name = |unit: UnitId| setup.units[unit].name.clone();
        self.entries.push(LoggedEvent {
            turn: board.turn,
            kind: kind.to_owned(),
            text,
            follows,
            unit: unit.map(name),
            target: target.map(name),
            place: place.map(|place| setup.places[place].name.clone()),
            status: match event {
                Event::PlaceMarked { word, .. } => Some(setup.rules.words[*word].printed()),
                _ => None,
            },
            dice: handfuls(event, faces),
            changes,
        });
    }
}

fn handfuls(event: &Event, faces: &[u32]) -> Vec<Vec<u32>> {
    match event {
        _ if faces.is_empty() => Vec::new(),
        Event::Fought(report) => match report.chances {
            None => faces.chunks(2).map(<[u32]>::to_vec).collect(),
            Some([first, _]) => {
                let (attacker, defender) =
                    faces.split_at(((report.numbers[0] * first.dice.count) as usize).min(faces.len()));
                vec![attacker.to_vec(), defender.to_vec()]
            }
        },
        _ => vec![faces.to_vec()],
    }
}

fn frame(board: &Board<'_>, unit: UnitId) -> UnitFrame {
    let (setup, state) = (board.setup, board.unit(unit));
    let tenths = |amount: f64| (10.0 * amount).round() / 10.0 + 0.0;
    let millimetres = |length: f64| tenths(length / MILLIMETRE);
    let footprint = state.is_on_table().then(|| FootprintFrame {
        x_mm: millimetres(state.footprint.centre.x),
        y_mm: millimetres(state.footprint.centre.y),
        facing_deg: tenths(state.footprint.facing.bearing()),
        frontage_mm: millimetres(2.0 * state.footprint.half_front),
        depth_mm: millimetres(2.0 * state.footprint.half_depth),
    });
    let unusual = state.words.without(setup.rules.troops[setup.units[unit].troop].words);
    let words = setup.rules.words_in(unusual).filter(|_| state.is_on_table()).map(|(_, word)| word.printed());
    let counters =
        setup.rules.counters.entries().filter(|(_, counter)| is_told(&setup.rules, counter)).filter_map(
            |(id, counter)| {
                let count = board.counter(unit, id);
                (count != 0).then(|| format!("{} {count}", counter.title.to_lowercase()))
            },
        );
    UnitFrame {
        unit: setup.units[unit].name.clone(),
        state: state.fate().into(),
        strength: state.strength,
        footprint,
        hidden: !state.known,
        notes: words.chain(counters).collect(),
    }
}
