//! `zone-too-small`: says how much room a party needs.

use crate::check::SpanMap;
use crate::deploy::Deploying;
use crate::deploy::{Field, Stand};
use crate::diagnostic::{Code, Diagnostic};
use crate::english::counted;
use crate::geometry::{Bounds, Footprint, Form, Ground, Point, TOUCH};
use crate::setup::{Measuring, Place, Setup};

/// A zone's polygon cuts its curves short, by less than this share of its area.
const AREA_ERROR: f64 = 1.01;

/// The error for a party that no search could fit in.
pub(super) fn surely_too_small(
    field: &Field<'_>,
    party: &Deploying<'_>,
    spans: &SpanMap,
) -> Option<Diagnostic> {
    let setup = field.setup;
    let zones = setup.places_by_name(&party.deployment.places);
    let error = |message: String| refusal(party, spans, message);
    if party.zones.iter().all(|zone| matches!(zone.shape.form(), Form::Line { .. })) {
        let help =
            "give the zone a depth, as in `edge west, depth 12in`, or march the units on with `enter by`";
        return Some(
            error(format!("{zones} is only a stretch of the table's edge, with no room to stand in"))
                .help(help),
        );
    }
    let capacities = party.deployment.places.iter().map(|&place| setup.places[place].capacity);
    if let Some(capacity) = capacities.sum::<Option<u32>>().filter(|&it| (it as usize) < party.stands.len()) {
        let message = format!(
            "{zones} holds only {}, and {} deploy there",
            counted(capacity, "unit"),
            party.stands.len()
        );
        return Some(error(message).help("raise the `capacity`, or deploy some of the units elsewhere"));
    }
    if let Some(stand) =
        party.stands.iter().find(|stand| stand.is_confined).filter(|it| !has_road(field, party, it))
    {
        let name = &setup.units[stand.unit()].name;
        let message = format!("{zones} has no ground that `{name}` may stand on");
        return Some(
            error(message)
                .label("no road runs through it")
                .help("deploy it in a zone that a road runs through"),
        );
    }
    if party.zones.iter().any(|zone| zone.judges_centre_of(&party.stands[0])) {
        return None;
    }
    let boxes: Vec<Bounds> = party.zones.iter().map(|zone| on_table(setup, zone.shape.bounds())).collect();
    let could_hold = |footprint: &Footprint| {
        let needs = footprint.grown(-TOUCH).bounds();
        boxes.iter().any(|it| needs.width() <= it.width() && needs.depth() <= it.depth())
    };
    if let Some(stand) = party.stands.iter().find(|stand| !could_hold(stand.footprint())) {
        let (needs, name) = (stand.footprint().bounds(), &setup.units[stand.unit()].name);
        let turned = Footprint { facing: stand.footprint().facing.right(), ..*stand.footprint() };
        let other_way = if could_hold(&turned) {
            "turn the unit with `facing`"
        } else {
            "give the unit a smaller footprint"
        };
        let all =
            if party.stands.len() > 1 { format!("; {}", need_in_words(setup, party)) } else { String::new() };
        return Some(
            error(format!("{zones} is too small for `{name}`, which needs {}", size_in_words(setup, needs)))
                .label(format!(
                    "{} on the table",
                    boxes.iter().map(|&it| size_in_words(setup, it)).collect::<Vec<_>>().join(" or ")
                ))
                .help(format!("enlarge the zone, or {other_way}{all}")),
        );
    }
    // Any zone is likely to cover this share of its box, so the true area is seldom needed.
    let needed = needed(party);
    let is_roomy = needed * 8.0 < boxes.iter().map(|it| it.width() * it.depth()).sum::<f64>();
    (!is_roomy && needed > area(setup, party) * AREA_ERROR).then(|| {
        error(format!("{zones} is too small: {}", need_in_words(setup, party)))
            .label(format!("only {}", area_in_words(setup, area(setup, party))))
            .help("enlarge the zone, or deploy some of the units elsewhere")
    })
}

pub(super) fn found_no_way(field: &Field<'_>, party: &Deploying<'_>, spans: &SpanMap) -> Diagnostic {
    let setup = field.setup;
    let zones = setup.places_by_name(&party.deployment.places);
    let who = match &party.stands[..] {
        [only] => format!("`{}`", setup.units[only.unit()].name),
        all => format!("these {} units", all.len()),
    };
    let shy = party.deployment.from_enemy.map(|it| format!(", {} from the enemy", setup.length_in_words(it)));
    if let Some(stand) =
        party.stands.iter().find(|it| !it.is_confined).filter(|it| seems_closed(field, party, it))
    {
        let name = &setup.units[stand.unit()].name;
        return refusal(
            party,
            spans,
            format!("the search found no ground in {zones} that `{name}` may stand on"),
        )
        .label("impassable terrain covers it")
        .help("move the zone or the terrain, or deploy somewhere else");
    }
    let is_met = |place: &&Place| party.zones.iter().any(|zone| zone.shape.meets(&place.shape));
    let has_limit = setup.places.iter().filter(|place| place.capacity.is_some()).any(|place| is_met(&place));
    let limit = if has_limit { ", within the `capacity` of the places there" } else { "" };
    let shy = shy.unwrap_or_default() + limit;
    let outcome = if field.is_spent() { "gave up before it found a way" } else { "found no way" };
    refusal(party, spans, format!("the search {outcome} to fit {who} in {zones}{shy}"))
        .label(format!(
            "{}, less any closed ground and other troops",
            area_in_words(setup, area(setup, party))
        ))
        .help(format!(
            "{}: enlarge the zone or, if there is a way, place the units yourself with `at`",
            need_in_words(setup, party)
        ))
}

fn refusal(party: &Deploying<'_>, spans: &SpanMap, message: String) -> Diagnostic {
    Diagnostic::new(Code::ZoneTooSmall, spans.groups[party.group].start_line(), message)
}

/// Whether every one of a spread of points in the zones is on ground that is closed to the unit.
fn seems_closed(field: &Field<'_>, party: &Deploying<'_>, stand: &Stand) -> bool {
    const SHARES: [f64; 5] = [0.1, 0.3, 0.5, 0.7, 0.9];
    let points = party.zones.iter().flat_map(|zone| {
        let Bounds { min, max } = on_table(field.setup, zone.shape.bounds());
        let rows =
            SHARES.map(|north| SHARES.map(|east| Point::new(min.lerp(max, east).x, min.lerp(max, north).y)));
        rows.into_iter().flatten().filter(|&point| zone.shape.contains(point))
    });
    let mut points = points.peekable();
    points.peek().is_some()
        && points.all(|point| field.is_closed(stand.unit(), field.landscape.ground_at(point)))
}

fn has_road(field: &Field<'_>, party: &Deploying<'_>, stand: &Stand) -> bool {
    let mut has_road = false;
    for zone in &party.zones {
        field.landscape.each_piece_near(zone.shape.bounds(), |piece| {
            has_road = has_road
                || (!field.is_closed(stand.unit(), Ground(piece.kind_bit)) && piece.shape.meets(zone.shape));
        });
    }
    has_road
}

fn on_table(setup: &Setup, bounds: Bounds) -> Bounds {
    Bounds::between(setup.table.clamp(bounds.min), setup.table.clamp(bounds.max))
}

fn needed(party: &Deploying<'_>) -> f64 {
    party.stands.iter().map(|it| it.footprint().half_front * it.footprint().half_depth * 4.0).sum()
}

fn area(setup: &Setup, party: &Deploying<'_>) -> f64 {
    party.zones.iter().map(|zone| zone.shape.area(&setup.table)).sum()
}

fn need_in_words(setup: &Setup, party: &Deploying<'_>) -> String {
    let area = area_in_words(setup, needed(party));
    match party.stands.len() {
        1 => format!("the unit needs {area}"),
        count => format!("the {count} units need at least {area}"),
    }
}

/// West to east, then south to north.
fn size_in_words(setup: &Setup, bounds: Bounds) -> String {
    format!("{} x {}", setup.length_in_words(bounds.width()), setup.length_in_words(bounds.depth()))
}

fn area_in_words(setup: &Setup, area: f64) -> String {
    let unit = setup.measuring.unit(setup.base_width);
    let name = match setup.measuring {
        Measuring::Inches => "inches",
        Measuring::Centimetres => "cm",
        Measuring::BaseWidths => "BW",
    };
    format!("{} square {name}", (area / unit / unit * 10.0).round() / 10.0)
}
