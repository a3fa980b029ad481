//! Checks the places themselves: on the table, entries on its edge, and opposing zones apart.

use std::collections::BTreeMap;

use crate::check::SpanMap;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::geometry::{Edge, Form, MILLIMETRE};
use crate::rules::{GroupId, PlaceId, SideId};
use crate::setup::{Entry, Setup, Start};

/// The budget of `zones-overlap`, in pairs of zones cut against each other.
const MOST_PAIRS: usize = 2_000;

/// Less than this may be only the seam between a place and one that is cut round it.
const LEAST_SHARED: f64 = 25.0 * MILLIMETRE * MILLIMETRE;

pub(super) fn check(setup: &Setup, spans: &SpanMap) -> Vec<Diagnostic> {
    let mut diagnostics: Vec<_> =
        setup.places.ids().filter_map(|place| off_table(setup, spans, place)).collect();
    for (id, group) in setup.groups.entries() {
        if let Some(Start::Enter(entry)) = group.start.as_ref().map(|start| &start.rule) {
            diagnostics.extend(if entry.appears {
                no_room_to_appear(setup, spans, id, entry)
            } else {
                bad_entry(setup, spans, id, entry).or_else(|| wrong_edge(setup, spans, id, entry))
            });
        }
    }
    diagnostics.extend(setup.places.ids().filter_map(|place| solid_wall(setup, spans, place)));
    diagnostics.extend(zones_overlap(setup, spans));
    diagnostics
}

fn off_table(setup: &Setup, spans: &SpanMap, id: PlaceId) -> Option<Diagnostic> {
    let (place, table) = (&setup.places[id], &setup.table);
    let is_off = |id: PlaceId| !setup.places[id].shape.is_on(table);
    (is_off(id) && !place.site.places().into_iter().any(is_off)).then(|| {
        let [width, depth] = [table.width, table.depth].map(|it| setup.length_in_words(it));
        Diagnostic::new(
            Code::OffTable,
            spans.places[id].line,
            format!("`{}` lies wholly off the table", place.name),
        )
        .help(format!("the table runs {width} east and {depth} north from (0, 0), its south-west corner"))
    })
}

fn solid_wall(setup: &Setup, spans: &SpanMap, id: PlaceId) -> Option<Diagnostic> {
    let place = &setup.places[id];
    let kind = setup.solid_enclosure(place)?.title.to_lowercase();
    let message = format!("`{}` is solid: all the ground inside it is {kind}", place.name);
    let fault = Diagnostic::new(Code::SolidWall, spans.places[id].line, message);
    Some(fault.help("for a line round the shape, put `outline of` before it"))
}

fn no_room_to_appear(setup: &Setup, spans: &SpanMap, group: GroupId, entry: &Entry) -> Option<Diagnostic> {
    let mut places = entry.choices.iter().map(|choice| &setup.places[choice.place]);
    let name = &places.find(|place| matches!(place.shape.form(), Form::Line { .. }))?.name;
    let message = format!("`{name}` is only a stretch of the table's edge, with no room to appear in");
    let span = spans.groups[group].start_line();
    Some(Diagnostic::new(Code::BadEntry, span, message).help(format!("write `enter by {name}`")))
}

fn bad_entry(setup: &Setup, spans: &SpanMap, group: GroupId, entry: &Entry) -> Option<Diagnostic> {
    let table = &setup.table;
    let (number, id) = entry.places().enumerate().find(|&(_, place)| {
        let shape = &setup.places[place].shape;
        shape.is_on(table) && shape.edge_spans(table).is_empty()
    })?;
    let (place, group) = (&setup.places[id], &spans.groups[group]);
    let short_of = |edge| {
        place
            .shape
            .bounds()
            .corners()
            .map(|it| table.distance_to(edge, it))
            .into_iter()
            .fold(f64::MAX, f64::min)
    };
    let edge = Edge::ALL.into_iter().min_by(|&a, &b| short_of(a).total_cmp(&short_of(b)))?;
    let span = group.start_place(number);
    let message = format!("troops cannot enter by `{}`, which touches no edge of the table", place.name);
    let gap = setup.length_rounded_up(short_of(edge).max(0.0));
    Some(
        Diagnostic::new(Code::BadEntry, span, message)
            .also(spans.places[id].name, format!("{gap} short of the {} edge", edge.name()))
            .help(format!(
                "name a place on an edge, such as `zone entry: edge {}`, or use `appear in` or `deploy in`",
                edge.name()
            )),
    )
}

/// A road across the table reaches two edges. Troops take the first that has room, which may not be their own.
fn wrong_edge(setup: &Setup, spans: &SpanMap, group: GroupId, entry: &Entry) -> Option<Diagnostic> {
    let home = setup.sides[setup.groups[group].side].home;
    entry.places().enumerate().find_map(|(number, place)| {
        let place = &setup.places[place];
        let edges: Vec<Edge> = place.shape.edge_spans(&setup.table).iter().map(|span| span.0).collect();
        (edges.first() == Some(&home.opposite()) && edges.contains(&home)).then(|| {
            let (own, far) = (home.name(), home.opposite().name());
            let message = format!(
                "`{}` reaches two edges, so these troops come on at the {far}, and not at their own in the {own}",
                place.name
            );
            Diagnostic::new(Code::BadEntry, spans.groups[group].start_place(number), message)
                .severity(Severity::Warning)
                .help(format!("enter by just the stretch that you mean, as in `zone way_in: edge {own} from … to …`"))
        })
    })
}

/// A `deploy` that keeps its distance from the enemy shares ground on purpose.
fn zones_overlap(setup: &Setup, spans: &SpanMap) -> Vec<Diagnostic> {
    let mut zones: [BTreeMap<PlaceId, GroupId>; 2] = Default::default();
    for (id, group) in setup.groups.entries() {
        if let Some(Start::Deploy(deployment)) = group.start.as_ref().map(|start| &start.rule)
            && deployment.from_enemy.is_none()
        {
            for &place in &deployment.places {
                zones[group.side].entry(place).or_insert(id);
            }
        }
    }
    let (mut budget, mut diagnostics) = (MOST_PAIRS, BTreeMap::new());
    let span = |group: GroupId| spans.groups[group].start_line();
    for (&later, &group) in &zones[SideId::Second] {
        let place = &setup.places[later];
        let mut touching = None;
        let shared = zones[SideId::First].iter().find(|&(&earlier, &enemy)| {
            let other = &setup.places[earlier].shape;
            let may_share = budget > 0 && place.shape.meets(other);
            budget -= usize::from(may_share);
            touching = touching.or(may_share.then_some((earlier, enemy)));
            may_share && place.shape.shared_area(other, &setup.table) > LEAST_SHARED
        });
        if let Some((&earlier, &enemy)) = shared {
            let message = if earlier == later {
                format!("both sides deploy in `{}`", place.name)
            } else {
                format!(
                    "`{}` shares ground with `{}`, where the enemy deploys",
                    place.name, setup.places[earlier].name
                )
            };
            let diagnostic = Diagnostic::new(Code::ZonesOverlap, span(group), message)
                .also(span(enemy), "the enemy deploys here")
                .help("draw the zones apart, or keep the troops apart by adding `, 12in from enemy`");
            diagnostics.entry(group).or_insert(diagnostic);
        } else if let Some((earlier, enemy)) = touching {
            let message = format!(
                "`{}` touches `{}`, so enemies may start in contact",
                place.name, setup.places[earlier].name
            );
            let diagnostic = Diagnostic::new(Code::ZonesTouch, span(group), message)
                .also(span(enemy), "the enemy deploys here")
                .help(
                    "leave a gap between the zones, or keep the troops apart by adding `, 12in from enemy`",
                );
            diagnostics.entry(group).or_insert(diagnostic);
        }
    }
    diagnostics.into_values().collect()
}
