//! Checks `deploy within 6in of GROUP`, once positions have been found.

use std::collections::BTreeMap;

use super::{deployment_of, has_guessed_size, softened};
use crate::check::SpanMap;
use crate::diagnostic::{Code, Diagnostic};
use crate::geometry::{Footprint, TOUCH};
use crate::rules::{GroupId, UnitId};
use crate::setup::{Deployment, Near, Setup, Start};

pub(super) fn check(setup: &Setup, spans: &SpanMap) -> Vec<Diagnostic> {
    let mut parties = BTreeMap::<GroupId, (Near, Vec<UnitId>)>::new();
    for unit in setup.units.ids().filter(|&unit| setup.host(unit) == unit && setup.units[unit].takes_part) {
        if let Some((group, &Deployment { near: Some(near), .. })) = deployment_of(setup, unit) {
            parties.entry(group).or_insert_with(|| (near, Vec::new())).1.push(unit);
        }
    }
    let fault = |(group, (near, units)): (GroupId, (Near, Vec<UnitId>))| {
        let (code, message, help) =
            not_earlier(setup, group, near).or_else(|| not_near(setup, near, &units))?;
        let span = spans.groups[group].start_line();
        let is_guess = code == Code::OutsideZone && units.iter().any(|&unit| has_guessed_size(setup, unit));
        Some(softened(Diagnostic::new(code, span, message).help(help), is_guess))
    };
    parties.into_iter().filter_map(fault).collect()
}

type Fault = (Code, String, &'static str);

fn not_earlier(setup: &Setup, group: GroupId, near: Near) -> Option<Fault> {
    let (force, own) = (&setup.forces[near.force], &setup.groups[group]);
    let fault = |unit: UnitId| {
        let is_fixed = setup.units[setup.host(unit)].position.is_some_and(|it| it.fixed);
        Some(match setup.start_of(unit) {
            Some((giver, _)) if giver == group => {
                ("is part of it", "name other troops, which deploy before it")
            }
            _ if force.side != own.side && setup.is_hidden(unit) => {
                ("is hidden from its side", "name troops that the player can see")
            }
            _ if is_fixed => return None,
            Some((_, Start::Enter(_) | Start::Deploy(Deployment { off: Some(_), .. }))) => {
                ("does not start on the table", "name troops that have `deploy in` or `at`")
            }
            Some((giver, _)) if giver > group => ("deploys after it", "write that group above this one"),
            _ if !setup.takes_room(setup.host(unit)) && setup.units[unit].is_leader => {
                ("has no position of his own", "give him `at` or `with`, or name his group")
            }
            Some(_) | None => return None,
        })
    };
    let absent =
        force.members.is_empty().then_some(("takes no part", "name troops that are always in the game"));
    let (why, help) = absent.or_else(|| setup.counted(near.force).find_map(fault))?;
    Some((Code::BadValue, format!("`{}` cannot deploy near `{}`, which {why}", own.name, force.name), help))
}

fn not_near(setup: &Setup, near: Near, units: &[UnitId]) -> Option<Fault> {
    let (name, distance) = (&setup.forces[near.force].name, setup.length_in_words(near.distance));
    let anchors: Vec<Footprint> =
        setup.counted(near.force).filter_map(|unit| setup.footprint(unit)).collect();
    // Troops that found no room have an error of their own.
    anchors.first()?;
    units.iter().find_map(|&unit| {
        let own = &setup.units[unit].name;
        let Some(footprint) = setup.footprint(unit) else {
            let message = format!("the search found no room for `{own}` within {distance} of `{name}`");
            return Some((
                Code::ZoneTooSmall,
                message,
                "allow a greater distance, or place the units yourself with `at`",
            ));
        };
        anchors.iter().all(|anchor| anchor.distance(&footprint) > near.distance + TOUCH).then(|| {
            let message = format!("`{own}` starts more than {distance} from `{name}`");
            (Code::OutsideZone, message, "move it nearer, or leave out `at` to have it placed for you")
        })
    })
}
