//! A logged game as one HTML page that steps through it on the map.

use std::collections::{BTreeMap, BTreeSet};

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Serialize;

use super::account::{Passage, passages};
use crate::briefing::map::{self, Emblem, Projection};
use crate::document::Livery;
use crate::geometry::{MILLIMETRE, Point};
use crate::rules::{SideId, Symbol};
use crate::setup::Setup;
use crate::store::record::{GameRecord, LoggedEvent, State, UnitFrame};

const STYLE: &str = include_str!("replay.css");
const SCRIPT: &str = include_str!("replay.js");

/// What one step of the page does to the map. Its lengths are points on the map.
#[derive(Default, Serialize)]
struct Step {
    turn: u32,
    /// The indices of the unit that acts and of its target.
    actor: Option<usize>,
    target: Option<usize>,
    units: Vec<Token>,
    /// Places that have changed: where, the word for it, and whether that word now holds.
    marks: Vec<(f64, f64, String, bool)>,
}

#[derive(Serialize)]
struct Token {
    unit: usize,
    /// x, y, bearing, frontage and depth; none when it is off the table.
    place: Option<[f64; 5]>,
    hidden: bool,
    strength: u32,
    state: String,
}

struct Stagehand<'a> {
    setup: &'a Setup,
    projection: Projection,
    units: BTreeMap<&'a str, usize>,
}

pub(crate) fn page(setup: &Setup, record: &GameRecord) -> serde_json::Result<String> {
    let drawn = map::draw(setup, &map::Options { without_units: true, ..map::Options::default() });
    let units = setup.units.iter().enumerate().map(|(index, unit)| (unit.name.as_str(), index)).collect();
    let stagehand = Stagehand { setup, projection: drawn.projection, units };
    let (mut told, mut steps) = (Vec::new(), vec![Step::default()]);
    for passage in passages(&record.events) {
        let is_told = passage.sentences().next().is_some();
        if is_told {
            steps.push(Step { turn: passage.entries[0].turn, ..Step::default() });
        }
        steps.last_mut().into_iter().for_each(|step| stagehand.add(step, passage.entries));
        told.extend(is_told.then_some(passage));
    }
    steps.push(Step { turn: record.result.turn, ..Step::default() });
    // With every `<` spelt out, no text in the data can close the script that holds it.
    let data = serde_json::to_string(&steps)?.replace('<', "\\u003c");
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (setup.title()) ": a game between bots" }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header { h1 dir="auto" { (setup.title()) } p { "A game between bots, seed " (record.seed) ". The map shows hidden troops faintly." } }
                main {
                    section #table {
                        figure { (PreEscaped(drawn.with_overlay(&tokens(setup).into_string()))) }
                        (controls(steps.len() - 1))
                        (key(setup))
                    }
                    section #words aria-label="What happened" { (words(&told, record)) }
                    (roster(setup))
                }
                script #steps type="application/json" { (PreEscaped(data)) }
                script { (PreEscaped(SCRIPT)) }
            }
        }
    };
    Ok(page.into_string() + "\n")
}

impl Stagehand<'_> {
    fn add(&self, step: &mut Step, entries: &[LoggedEvent]) {
        let index = |name: &Option<String>| self.units.get(name.as_deref()?).copied();
        for entry in entries {
            if step.actor.is_none() {
                (step.actor, step.target) = (index(&entry.unit), index(&entry.target));
            }
            step.units.extend(entry.changes.iter().filter_map(|frame| self.token(frame)));
            let word = match (entry.kind.as_str(), &entry.status) {
                (LoggedEvent::TERRAIN_REMOVED, _) => "gone",
                (LoggedEvent::TERRAIN_FOUND, _) => "found",
                (_, Some(status)) => status,
                _ => continue,
            };
            let holds = entry.kind != LoggedEvent::PLACE_CLEARED;
            let place = self.setup.places.iter().find(|place| Some(&place.name) == entry.place.as_ref());
            let spot = place.map(|place| self.projection.point(place.shape.anchor(&self.setup.table)));
            step.marks.extend(spot.map(|spot| (spot.x, spot.y, word.to_owned(), holds)));
        }
    }

    fn token(&self, frame: &UnitFrame) -> Option<Token> {
        let unit = *self.units.get(frame.unit.as_str())?;
        let place = frame.footprint.map(|it| {
            let (centre, scale) = (
                self.projection.point(Point::new(it.x_mm, it.y_mm) * MILLIMETRE),
                self.projection.scale * MILLIMETRE,
            );
            [centre.x, centre.y, it.facing_deg, it.frontage_mm * scale, it.depth_mm * scale]
                .map(|it| (10.0 * it).round() / 10.0)
        });
        let state = match frame.state {
            State::Standing => frame.notes.join(", "),
            State::Waiting => "still to come".to_owned(),
            State::Absent => "takes no part".to_owned(),
            State::Exited => "got away".to_owned(),
            State::Lost => "lost".to_owned(),
            State::Captured => "captured".to_owned(),
        };
        Some(Token { unit, place, hidden: frame.hidden, strength: frame.strength, state })
    }
}

/// A numbered counter for each unit, which the script moves.
fn tokens(setup: &Setup) -> Markup {
    html! {
        g #marks {}
        line #strike {}
        @for (id, unit) in setup.units.entries() {
            g .token .(class(Emblem::of(setup, id))) .attached[unit.with.is_some()] color=(Livery::of(setup, unit.side).colour()) {
                title { (unit.title) }
                g { (counter(Emblem::of(setup, id))) }
                text { (id.index() + 1) }
            }
        }
    }
}

fn class(emblem: Emblem) -> &'static str {
    match emblem {
        Emblem::Troops(symbol) => symbol.map_or("troops", Symbol::name),
        Emblem::Leader => "leader",
    }
}

/// A block, a nose to show its facing, and a device whose `x,y` points the script stretches from a unit square.
fn counter(emblem: Emblem) -> Markup {
    let device = match emblem {
        Emblem::Troops(Some(Symbol::Foot)) => "M-.5,-.5 .5,.5M.5,-.5 -.5,.5",
        Emblem::Troops(Some(Symbol::Horse)) => "M-.5,.5 .5,-.5 .5,.5z",
        // A barrel between two wheels.
        Emblem::Troops(Some(Symbol::Guns)) => {
            "M-.08,-.62 .08,-.62 .08,.43 -.08,.43zM-.4,-.25 -.26,-.25 -.26,0 .26,0 .26,-.25 .4,-.25 .4,.35 .26,.35 .26,.12 \
             -.26,.12 -.26,.35 -.4,.35z"
        }
        Emblem::Troops(Some(Symbol::Vehicles)) => "M-.2,-.3 .2,-.3 .38,0 .2,.3 -.2,.3 -.38,0z",
        Emblem::Troops(Some(Symbol::Baggage) | None) | Emblem::Leader => "",
    };
    html! { rect {} path .device d=(device) data-unit=(device) {} path .nose {} }
}

/// What each sort of counter in this game stands for.
fn key(setup: &Setup) -> Markup {
    let emblems: BTreeSet<Emblem> = setup.units.ids().map(|id| Emblem::of(setup, id)).collect();
    html! {
        ul #key { @for emblem in emblems {
            li { svg .sample .(class(emblem)) viewBox="-10 -7 20 14" aria-hidden="true" { (counter(emblem)) } (emblem.title()) }
        } }
    }
}

fn controls(last: usize) -> Markup {
    html! {
        nav aria-label="Step through the game" {
            button #turn-back title="Back a turn (Page Up)" { "« Turn" }
            button #back title="Back a step (left arrow)" { "‹ Back" }
            button #run { "Play" }
            button #next title="On a step (right arrow)" { "Next ›" }
            button #turn-on title="On a turn (Page Down)" { "Turn »" }
            input #position type="range" min="0" max=(last) value="0" aria-label="Step";
            output #turn {}
        }
    }
}

fn words(told: &[Passage<'_>], record: &GameRecord) -> Markup {
    html! {
        p .step { "The troops are set out." }
        @for (index, passage) in told.iter().enumerate() {
            @let earlier = index.checked_sub(1).map(|earlier| &told[earlier]).filter(|earlier| earlier.turn == passage.turn);
            @if earlier.is_none() && !passage.turn.is_empty() { h2 { (passage.turn) } }
            @if earlier.is_none_or(|earlier| earlier.phase != passage.phase) && !passage.phase.is_empty() { h3 { (passage.phase) } }
            p .step { @for entry in passage.sentences() {
                (entry.text) " "
                @for handful in &entry.dice { span .dice { @for face in handful { kbd { (face) } } } " " }
            } }
        }
        h2 { "Result" }
        p .step .result { (record.result.text) }
    }
}

fn roster(setup: &Setup) -> Markup {
    html! {
        section #roster { @for side in SideId::BOTH {
            table style={ "--side:" (Livery::of(setup, side).colour()) } {
                caption { (setup.side_group(side).title) }
                @for (id, unit) in setup.units.entries().filter(|(_, unit)| unit.side == side) {
                    tr #{ "unit-" (id.index()) } { th scope="row" { (id.index() + 1) } td { (unit.title) } td .strength {} td .state {} }
                }
            }
        } }
    }
}
