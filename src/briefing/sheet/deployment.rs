//! Where each side's troops start and what they are told, and what a player knows of the enemy's.

use std::collections::{BTreeMap, BTreeSet};

use super::{nonempty, roster, run_on, section};
use crate::briefing::reference;
use crate::document::{Align, Block, Column, Row, Span, Table, Text};
use crate::english::{capitalised, counted, listed, sentence};
use crate::rules::{GroupId, PlaceId, SideId, UnitId};
use crate::setup::{Group, Setup, Start};
use crate::wording::{Voice, place_title};

/// The most units whose fixed positions are mentioned by name.
const MOST_NAMED: usize = 4;

pub(super) fn blocks(voice: &Voice) -> Vec<Block> {
    let setup = voice.setup;
    let band = |title: &str| Row::Band { text: capitalised(title).into(), depth: 0 };
    let known = voice.setup.own_side().map(|side| enemy(voice, side.other()));
    let mut rows = Vec::new();
    for side in SideId::BOTH.into_iter().filter(|&side| voice.setup.commands(side)) {
        match &known {
            None => {
                let home = format!("— home is the {} edge", setup.sides[side].home.name());
                let text = Text::from(capitalised(&setup.side_group(side).title)).plain(" ").aside(home);
                rows.push(Row::Band { text, depth: 0 });
            }
            Some(known) => rows.extend((!known.is_empty()).then(|| band("Your troops"))),
        }
        let groups = setup.groups.entries().filter(|(_, group)| group.side == side);
        let is_all_fixed =
            unattached(setup).all(|unit| setup.units[unit].side != side || is_fixed(setup, unit));
        let mut told = BTreeSet::new();
        for (id, group) in groups {
            let outer =
                setup.lineage(id).filter(|it| told.contains(it) && setup.groups[*it].parent.is_some());
            let row = orders(voice, id, is_all_fixed, outer.count());
            told.extend(row.is_some().then_some(id));
            let is_deployed = matches!(&group.start, Some(start) if matches!(start.rule, Start::Deploy(_)));
            match (rows.last_mut(), row) {
                // Groups that are told the same share a row.
                (Some(Row::Cells(last)), Some(Row::Cells(new))) if is_deployed && last[1] == new[1] => {
                    last[0] = std::mem::take(&mut last[0]).with(Span::LineBreak).then(new[0].clone());
                }
                (_, row) => rows.extend(row),
            }
        }
    }
    let mut opening = precedence(voice);
    let mut seen = Vec::new();
    match known {
        Some(known) if known.is_empty() => opening += " No enemy is in sight when the game begins.",
        Some(known) => seen.extend([band("What you can see of the enemy")].into_iter().chain(known)),
        None => {}
    }
    let table = |rows| {
        let columns = vec![Column::new("", Align::Left, 1), Column::new("", Align::Left, 3)];
        Block::Table(Table { columns, rows })
    };
    // The reader's own rolls come before the enemy.
    let arrivals = super::arrivals::table(voice);
    if arrivals.is_none() {
        rows.append(&mut seen);
    }
    let mut blocks = vec![Block::Together(section("Deployment", [Block::paragraph(opening), table(rows)]))];
    blocks.extend(arrivals.into_iter().chain(nonempty(seen).map(table)));
    let is_hiding =
        |group: &Group| group.hidden.as_ref().is_some_and(|hidden| hidden.rule && hidden.printed.is_none());
    if setup.groups.iter().any(|group| voice.setup.commands(group.side) && is_hiding(group)) {
        blocks.push(Block::note(
            "Keep hidden troops off the table until they fire, move in the enemy’s sight or are spotted.",
        ));
    }
    if !setup.enemy_blinds().is_empty() || setup.groups.iter().any(|group| group.blinds.is_some()) {
        blocks.push(Block::note(
            "A blind is a marker that may be a unit or a dummy. It is turned over when it fires, moves in the \
             enemy’s sight or is spotted: a unit then takes its place, and a dummy leaves the table.",
        ));
    }
    if let Some(notes) = nonempty(ground_notes(voice)) {
        blocks.extend(
            [Block::subheading("The ground")].into_iter().chain(notes.into_iter().map(Block::Paragraph)),
        );
    }
    blocks
}

fn precedence(voice: &Voice) -> String {
    let setup = voice.setup;
    let is_drawn = setup.rules.phases.iter().filter(|it| it.moves).all(|it| it.drawn.is_some());
    let order = match setup.first {
        _ if is_drawn && setup.heading.system.is_none() => voice.side_does(SideId::First, "deploy", "first"),
        _ if setup.is_first_open() => {
            format!("{}, and the dice say who moves first", voice.side_does(SideId::First, "deploy", "first"))
        }
        SideId::First => voice.side_does_both(SideId::First, ["deploy", "move"], "first"),
        side => {
            let deploys = voice.side_does(SideId::First, "deploy", "first");
            format!("{deploys}, and {}", voice.side_does(side, "move", "first"))
        }
    };
    let home = setup.own_side().map(|side| {
        let [own, other] = [side, side.other()].map(|side| setup.sides[side].home.name());
        format!(" Your home edge is the {own}, and the enemy’s the {other}.")
    });
    sentence(&order) + &home.unwrap_or_default()
}

/// A row for a group that has orders of its own, or units that the author has placed. It is set in under the
/// `depth` rows of groups that it is part of.
fn orders(voice: &Voice, id: GroupId, is_all_fixed: bool, depth: usize) -> Option<Row> {
    let setup = voice.setup;
    let group = &setup.groups[id];
    let placing = match group.parent {
        None if is_all_fixed && !voice.starts_as_drawn(id) => Some("Place them as shown on the map.".into()),
        _ if is_all_fixed || voice.starts_as_drawn(id) => None,
        _ => fixed_units(voice, id),
    };
    let own_orders = voice.orders(id);
    let title = match group.parent {
        Some(_) => capitalised(&group.title),
        None if own_orders.is_empty() && !is_all_fixed => "Fixed positions".to_owned(),
        None => "All troops".to_owned(),
    };
    let orders = match group.start {
        Some(_) => run_on(own_orders.into_iter().chain(placing)),
        None => run_on(placing.into_iter().chain(own_orders)),
    };
    if orders.is_empty() {
        return None;
    }
    let mut title = Text::from("\u{2003}".repeat(depth.min(3))).strong(title);
    if has_exceptions(setup, id) {
        title = title.plain(" ").aside("(except\u{a0}as\u{a0}below)");
    }
    Some(Row::Cells(vec![title, orders]))
}

/// Whether some of the group's orders do not hold for a group inside it.
fn has_exceptions(setup: &Setup, id: GroupId) -> bool {
    let outer = &setup.groups[id];
    let given = |it: &Group| {
        let deploys = it.start.as_ref().is_some_and(|start| matches!(start.rule, Start::Deploy(_)));
        let is_timed = it.arrival.is_some() || deploys;
        [
            it.start.is_some(),
            is_timed,
            it.exit.is_some(),
            it.stay.is_some(),
            it.held_until.is_some(),
            it.hides().is_some(),
        ]
    };
    let mut inner = setup.groups.entries().filter(|&(inner, it)| inner != id && given(it).contains(&true));
    let differs = |it: &Group| given(outer).into_iter().zip(given(it)).any(|(outer, inner)| outer && inner);
    inner.any(|(inner, it)| differs(it) && setup.lineage(inner).any(|group| group == id))
}

fn fixed_units(voice: &Voice, group: GroupId) -> Option<Text> {
    let setup = voice.setup;
    let own: Vec<UnitId> = unattached(setup).filter(|&unit| setup.units[unit].group == group).collect();
    let fixed = nonempty(own.iter().copied().filter(|&unit| is_fixed(setup, unit)).collect())?;
    let is_whole = fixed.len() == own.len() && setup.groups.iter().all(|inner| inner.parent != Some(group));
    let who = match fixed.len() {
        _ if is_whole => "these troops".to_owned(),
        ..=MOST_NAMED => listed(fixed.iter().map(|&unit| voice.unit(unit)), "and"),
        _ => return Some("Units drawn on the map start where they are drawn.".into()),
    };
    Some(format!("Place {who} as shown on the map.").into())
}

fn unattached(setup: &Setup) -> impl Iterator<Item = UnitId> {
    setup.units.ids().filter(|&unit| setup.units[unit].with.is_none())
}

pub(super) fn is_fixed(setup: &Setup, unit: UnitId) -> bool {
    setup.units[unit].with.is_none() && setup.units[unit].position.is_some_and(|position| position.fixed)
}

/// What the map cannot show of places: the author's own words, heights, capacities, and that a piece is solid or hidden.
fn ground_notes(voice: &Voice) -> Vec<Text> {
    let notes = voice.setup.places.iter().filter_map(|place| {
        let title = Text::new().strong(format!("{}.", capitalised(&place_title(voice.setup, place))));
        let hidden = place.hidden.then(|| {
            let kind = place.kind().filter(|_| voice.setup.heading.system.is_none());
            let effects =
                kind.map(|kind| format!(" Then: {}.", reference::effects_of(&voice.setup.rules.kinds[kind])));
            format!(
                "On your map only, and of no effect until it is discovered.{}",
                effects.unwrap_or_default()
            )
            .into()
        });
        let height = (place.height > 1)
            .then(|| format!("It is {} levels high, and overlooks any lower hill.", place.height).into());
        let capacity =
            place.capacity.map(|units| format!("Holds no more than {}.", counted(units, "unit")).into());
        let solid = voice.setup.solid_enclosure(place).filter(|_| voice.setup.heading.system.is_none());
        let solid = solid
            .map(|kind| format!("All the ground inside counts as {}.", kind.title.to_lowercase()).into());
        let own = place.printed.iter().chain(&place.notes).map(|words| sentence(words).into());
        let words = nonempty(
            own.chain([height, solid, capacity, hidden].into_iter().flatten()).collect::<Vec<Text>>(),
        )?;
        Some(run_on([title].into_iter().chain(words)))
    });
    notes.collect()
}

/// A row for each body of the enemy's that is in plain view.
fn enemy(voice: &Voice, side: SideId) -> Vec<Row> {
    let setup = voice.setup;
    let mut bodies = BTreeMap::<(GroupId, &[PlaceId], &[PlaceId]), Vec<UnitId>>::new();
    for unit in setup.units.ids().filter(|&unit| setup.units[unit].side == side) {
        let start = setup.start_of(unit);
        let places: &[PlaceId] = match start {
            Some((_, Start::Deploy(deployment))) => &deployment.places,
            _ => &[],
        };
        let exit = setup.inherited(setup.host(unit), |group| &group.exit).map(|(group, _)| group);
        let outward: Vec<GroupId> = setup.lineage(setup.units[unit].group).collect();
        // The innermost group that has orders, or else the outermost within the side.
        let has_orders =
            |&group: &GroupId| Some(group) == exit || start.is_some_and(|(giver, _)| giver == group);
        let within = &outward[..outward.len().saturating_sub(1)];
        let group = within
            .iter()
            .copied()
            .find(has_orders)
            .or(within.last().copied())
            .unwrap_or(setup.sides[side].group);
        let exits = setup.exits_of(unit);
        bodies.entry((group, places, exits)).or_default().push(unit);
    }
    let rows = bodies.into_iter().map(|((group, places, exits), units)| {
        let start = (!places.is_empty()).then(|| format!(" Deployed {}.", voice.within_any_of(places)));
        let off = setup
            .off_table(units[0])
            .map(|edge| format!(" Off the table, to the {}, and out of reach.", edge.name()));
        let start = start.or(off).or_else(|| {
            units.iter().any(|&unit| is_fixed(setup, unit)).then(|| " Placed as on the map.".to_owned())
        });
        let exit = (!exits.is_empty()).then(|| format!(" Making for {}.", voice.any_of(exits)));
        let report = format!(
            "{}.{}{}",
            roster::summary(voice, &units),
            start.unwrap_or_default(),
            exit.unwrap_or_default()
        );
        Row::Cells(vec![Text::new().strong(capitalised(&setup.groups[group].title)), report.into()])
    });
    let blinds = setup.enemy_blinds().iter().map(|blinds| {
        let count = blinds.count.map_or("Some blinds".to_owned(), |count| counted(count, "blind"));
        let places = (!blinds.places.is_empty()).then(|| format!(" {}", voice.within_any_of(&blinds.places)));
        format!("{count}{}.", places.unwrap_or_default())
    });
    let blinds = nonempty(blinds.collect())
        .map(|reports| Row::Cells(vec![Text::new().strong("Unknown troops"), reports.join(" ").into()]));
    rows.chain(blinds).collect()
}
