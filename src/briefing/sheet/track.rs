//! The turn track.

use std::collections::BTreeMap;

use super::run_on;
use crate::briefing::reference;
use crate::document::{Block, Text, Track, TrackTurn};
use crate::english::{capitalised, sentence};
use crate::rules::{BookId, BookKind, DecisionId, GroupId, SideId};
use crate::setup::{Settles, Setup, Start, Timing};
use crate::wording::Voice;

/// In a longer game, quiet turns share a box, five or a multiple of five at a time.
const MOST_BOXES: u32 = 52;
/// The most letters of a title that the list under the track gives.
const MOST_LETTERS: usize = 60;
const MOST_ACROSS: usize = 16;
const MOST_EVENTS: usize = 4;
const DUE: &str = "due to arrive";
const FREED: &str = "may move";

pub(super) fn blocks(voice: &Voice) -> Vec<Block> {
    let setup = voice.setup;
    let (least, most) = setup.turn_range();
    let mut events = BTreeMap::<u32, Vec<Text>>::new();
    for (id, group) in setup.groups.entries().filter(|(_, group)| voice.setup.commands(group.side)) {
        for (turn, event) in events_of(voice, id) {
            let link = if event.starts_with(FREED) { " " } else { ": " };
            let event = Text::new().strong(shortened(&group.title)).plain(link).plain(event);
            events.entry(turn).or_default().push(event);
        }
    }
    for (id, book) in setup.rules.books.entries().filter(|(_, book)| book.kind == BookKind::HouseRule) {
        if let Some(turn) = first_turn_in_force(voice, id).filter(|turn| (2..=most).contains(turn)) {
            events
                .entry(turn)
                .or_default()
                .push(Text::new().strong(shortened(&book.title)).plain(": the house rule takes effect"));
        }
    }
    let own = voice.setup.own_side().unwrap_or(setup.first);
    let mut boxes = Vec::new();
    let run = if most > MOST_BOXES { most.div_ceil(MOST_BOXES).next_multiple_of(5) } else { 1 };
    let mut turn = 1;
    while turn <= most {
        let ends = [least + 1, most + 1].into_iter().chain(events.keys().copied());
        let next_event = ends.filter(|&end| end >= turn).min().unwrap_or(turn);
        let last = turn.next_multiple_of(run).min(next_event - 1).max(turn);
        boxes.push(TrackTurn {
            label: if last == turn { turn.to_string() } else { format!("{turn}–{last}") },
            time: setup.heading.clock.map(|clock| clock.time_of(turn)),
            shaded: last == turn && !setup.is_turn_of(own, turn) && !setup.is_first_open(),
            doubtful: turn > least,
            events: fitted(events.remove(&turn).unwrap_or_default()),
        });
        turn = last + 1;
    }
    let across = boxes.len().div_ceil(boxes.len().div_ceil(MOST_ACROSS).max(1));
    let track = Track { turns: boxes, across };
    let length = voice.worded(&setup.turns, |turns| voice.game_length(turns));
    let clock = setup
        .heading
        .clock
        .map(|it| format!("Play starts at {}, and a turn is {}.", it.time_of(1), it.turn_in_words()));
    let key = run_on([length, clock.unwrap_or_default().into(), whose_turns(voice, own).into()]);
    vec![Block::Together(vec![Block::heading("Turn track"), Block::paragraph(key), Block::TurnTrack(track)])]
}

fn whose_turns(voice: &Voice, own: SideId) -> String {
    if !voice.setup.rules.sequence.alternating {
        return String::new();
    }
    if voice.setup.is_first_open() {
        return "The side that wins the roll for first move takes the odd turn, and the other the even one."
            .to_owned();
    }
    let (first, second) = if voice.setup.is_turn_of(own, 1) { ("odd", "even") } else { ("even", "odd") };
    let own_turns = voice.side_does(own, "take", &format!("the {first} turns"));
    sentence(&format!("{own_turns}, and {} the {second} ones (shaded)", voice.side(own.other())))
}

/// Nothing is shown to a player of a statement that the author has worded otherwise.
fn events_of(voice: &Voice, id: GroupId) -> Vec<(u32, String)> {
    let setup = voice.setup;
    let group = &setup.groups[id];
    let is_shown = |printed: &Option<String>| printed.is_none() || voice.tells_of_playtests;

    let mut events = Vec::new();
    match group
        .arrival
        .as_ref()
        .filter(|arrival| is_shown(&arrival.printed))
        .map(|arrival| &arrival.rule.timing)
    {
        Some(_) if let Some(open) = voice.open_arrival(id, 0) => events.extend(window(setup, open, DUE)),
        Some(_) if group.arrival.as_ref().is_some_and(|arrival| arrival.rule.delay > 0) => {}
        Some(Timing::Steps(steps)) => events.extend(
            steps.iter().enumerate().take_while(|(index, _)| voice.open_arrival(id, *index).is_none()).map(
                |(index, step)| {
                    let certain = if index == 0 { DUE } else { "due to arrive, if not yet on" };
                    (
                        step.turn,
                        step.chance.filter(|it| it.probability() < 1.0).map_or_else(
                            || certain.to_owned(),
                            |it| format!("roll to arrive, needing {}", it.in_words()),
                        ),
                    )
                },
            ),
        ),
        Some(Timing::From { turn, chance }) => {
            events.push((*turn, format!("start rolling to arrive, needing {}", chance.in_words())))
        }
        Some(Timing::When(condition)) => {
            events.extend(voice.first_turn_of(condition).map(|turn| (turn, DUE.to_owned())))
        }
        None => {
            let start = group.start.as_ref().filter(|start| is_shown(&start.printed));
            if start.is_some_and(|start| matches!(start.rule, Start::Enter(_))) && !voice.is_timed(id) {
                events.push((1, DUE.to_owned()));
            }
        }
    }
    let held = group.held_until.as_ref().filter(|held| is_shown(&held.printed));
    events.extend(held.and_then(|held| voice.first_turn_of(&held.rule)).map(|turn| (turn, FREED.to_owned())));
    let open = setup.decision_of(&Settles::HeldUntil(id));
    events.extend(open.into_iter().flat_map(|open| window(setup, open, FREED)));
    events.into_iter().map(|(turn, event)| (voice.own_turn(group.side, turn), event)).collect()
}

/// The turn that every line of a house rule waits for. A player is told only if his own wording of it names that turn.
fn first_turn_in_force(voice: &Voice, book: BookId) -> Option<u32> {
    let rules = &voice.setup.rules;
    let lines =
        rules.values.iter().flat_map(|value| &value.lines).map(|it| (&it.provenance, it.condition.as_ref()));
    let conditions = lines
        .chain(rules.triggers.iter().map(|it| (&it.provenance, it.condition.as_ref())))
        .chain(rules.forbids.iter().map(|it| (&it.provenance, Some(&it.condition))))
        .chain(rules.actions.iter().map(|it| (&it.provenance, it.condition.as_ref())));
    let own = conditions.filter(|(provenance, _)| provenance.book == Some(book));
    let mut turns =
        own.map(|(_, condition)| condition?.terms().iter().find_map(|it| voice.first_turn_of(it)));
    let first = turns.next()?.filter(|&first| turns.all(|turn| turn == Some(first)))?;
    let names_it = |words: &String| {
        reference::filled(voice, Some(book), words).to_lowercase().contains(&format!("turn {first}"))
    };
    (voice.setup.is_umpires() || rules.books[book].printed.as_ref().is_none_or(names_it)).then_some(first)
}

/// The first and the last turn that the dice may give.
fn window(setup: &Setup, turn: DecisionId, event: &str) -> Vec<(u32, String)> {
    match setup.decisions[turn].range() {
        (least, most) if least == most => vec![(least, event.to_owned())],
        (least, most) => {
            vec![(least, format!("{event}, at the earliest")), (most, format!("{event}, at the latest"))]
        }
    }
}

fn shortened(title: &str) -> String {
    let title = capitalised(title);
    match title.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{}…", &title[..title[..end].rfind(' ').unwrap_or(end)]),
        None => title,
    }
}

fn fitted(mut events: Vec<Text>) -> Vec<Text> {
    if events.len() > MOST_EVENTS {
        let more = events.split_off(MOST_EVENTS - 1).len();
        events.push(Text::new().emphasis(format!("and {more} more: see Deployment")));
    }
    events
}
