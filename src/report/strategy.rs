//! A strategy in words.

use crate::english::{capitalised, direction, listed, plural, sentence};
use crate::playtest::{Body, Corner, Instruction, Mission, Rank, Repertoire, Strategy, Timing};
use crate::rules::{GroupId, PlaceId, UnitId};
use crate::setup::Setup;
use crate::wording::Voice;

/// Troops that are no group are named up to so many lines.
const MOST_NAMED: usize = 3;

/// A sentence for each body that has instructions, the whole side first.
pub(super) fn in_sentences(voice: &Voice<'_>, repertoire: &Repertoire, strategy: &Strategy) -> Vec<String> {
    let given: Vec<_> = repertoire.read(strategy).collect();
    let has_exceptions = given.iter().any(|(body, it)| {
        body.rank != Rank::Side && matches!(it, Instruction::Mission(_) | Instruction::Timing(_))
    });
    let bodies = given.chunk_by(|a, b| a.0 == b.0).map(|given| {
        let body = given[0].0;
        let orders = given.iter().map(|(_, instruction)| order(voice, body, instruction));
        let name = match body.rank {
            Rank::Side if has_exceptions => "All, unless told otherwise".to_owned(),
            Rank::Side => "All".to_owned(),
            Rank::Group | Rank::Part => troops(voice, &body.units),
        };
        sentence(&format!("{name}: {}", orders.collect::<Vec<_>>().join("; ")))
    });
    bodies.collect()
}

/// "have the escort hold the mill".
pub(super) fn in_a_clause(voice: &Voice<'_>, body: &Body, instruction: &Instruction) -> String {
    let order = order(voice, body, instruction);
    match (body.rank, instruction) {
        (_, Instruction::Answer(..) | Instruction::AsPlanned) => order,
        (Rank::Side, _) => format!("have the whole force {order}"),
        (Rank::Group | Rank::Part, _) => format!("have {} {order}", troops(voice, &body.units)),
    }
}

fn order(voice: &Voice<'_>, body: &Body, instruction: &Instruction) -> String {
    match instruction {
        Instruction::AsPlanned => "follow the scenario’s own plans".to_owned(),
        Instruction::Mission(mission) => match mission {
            Mission::Hold(place) if starts_as_the_enemys(voice.setup, body, *place) => {
                format!("take and hold {}", voice.place(*place))
            }
            Mission::Hold(place) => format!("hold {}", voice.place(*place)),
            Mission::HoldEach(places) => {
                format!("divide, and hold {}", listed(places.iter().map(|&it| voice.place(it)), "and"))
            }
            Mission::Take(place) => format!("take {}", voice.place(*place)),
            Mission::Attack(units) => format!("attack {}", troops(voice, units)),
            Mission::Escort(units) => format!("escort {}", troops(voice, units)),
            Mission::Exit => "make for the exit".to_owned(),
            Mission::Fight => "seek out the enemy".to_owned(),
            Mission::Stand => "stand fast".to_owned(),
            Mission::Withdraw => "keep away from the enemy".to_owned(),
        },
        Instruction::Timing(timing) => match timing {
            Timing::Press => "press on at any risk".to_owned(),
            Timing::Careful => "take few risks".to_owned(),
            Timing::WaitUntil(turn) => format!("wait until turn {turn}"),
            Timing::AwaitRelief => "wait for the reinforcements".to_owned(),
            Timing::WithoutRelief => "go in without waiting for the reinforcements".to_owned(),
            Timing::FallBackOnRelief => "fall back on the reinforcements".to_owned(),
        },
        Instruction::Zone(_, place) => format!("deploy {}", voice.within(*place)),
        Instruction::Corner(corner) => {
            let ahead = voice.setup.facing_at_start(body.units[0]);
            let way = match corner {
                Corner::Left => -ahead.right(),
                Corner::Right => ahead.right(),
                Corner::Rear => -ahead,
            };
            format!("deploy as far {} as allowed", direction((way.bearing() / 45.0).round() * 45.0))
        }
        Instruction::Entry(place) => format!("enter by {}", voice.place(*place)),
        Instruction::Exit(place) => format!("leave by {}", voice.place(*place)),
        Instruction::Via(place) => format!("go by way of {}", voice.place(*place)),
        Instruction::SlowestFirst => "march on with the slowest in front".to_owned(),
        Instruction::CallOn(turn) => format!("stay off the table until turn {turn}"),
        Instruction::Answer(id, answer) => {
            format!("choose {} for “{}”", voice.answer(*id, *answer), voice.decision_title(*id))
        }
    }
}

fn starts_as_the_enemys(setup: &Setup, body: &Body, place: PlaceId) -> bool {
    let (enemy, place) = (setup.units[body.units[0]].side.other(), &setup.places[place]);
    let mut enemies = setup.units.iter().filter(|it| it.side == enemy).filter_map(|it| it.position);
    place.controlled_by == Some(enemy) || enemies.any(|it| place.shape.contains(it.centre))
}

/// By the title of the group that they are the whole of, or else by their own.
pub(super) fn troops(voice: &Voice<'_>, units: &[UnitId]) -> String {
    let setup = voice.setup;
    let has_troops = units.iter().any(|&unit| setup.takes_room(unit));
    let units: Vec<UnitId> =
        units.iter().copied().filter(|&unit| !has_troops || setup.takes_room(unit)).collect();
    let Some(&first) = units.first() else { return "nobody".to_owned() };
    let members = |group: GroupId| {
        let is_in = move |&unit: &UnitId| {
            setup.takes_room(unit) && setup.lineage(setup.units[unit].group).any(|it| it == group)
        };
        setup.units.ids().filter(is_in)
    };
    match setup.lineage(setup.units[first].group).find(|&group| members(group).eq(units.iter().copied())) {
        Some(group) if setup.groups[group].parent.is_some() => return voice.group(group),
        Some(_) if units.len() > 1 => return voice.side(setup.units[first].side),
        _ => {}
    }
    let batch = |unit: UnitId| setup.units[unit].batch.as_ref();
    let lines = units.chunk_by(|&a, &b| batch(a).is_some() && batch(a) == batch(b)).map(|line| {
        match (line, batch(line[0])) {
            ([_, _, ..], Some((_, title))) => format!("{} {}", line.len(), plural(&capitalised(title))),
            _ => voice.unit(line[0]),
        }
    });
    let mut names: Vec<String> = lines.collect();
    if names.len() > MOST_NAMED {
        names.truncate(MOST_NAMED - 1);
        names.push("the rest".to_owned());
    }
    listed(names, "and")
}
