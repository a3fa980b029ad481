//! Deploys units that keep to roads: in file, along the middle of a road.

use std::sync::Arc;

use super::field::{Field, Stand, Zone};
use crate::geometry::{Form, Goal, Going, Ground, Piece, Point, Router};

/// The most spots tried on the roads of one zone.
const MOST_SPOTS: usize = 40_000;

/// Past this many roads in a zone, none is preferred for leading to the exit.
const FEW_ROADS: usize = 16;

/// Puts down as many as it can, and gives back the rest.
pub(super) fn arrange(field: &mut Field<'_>, stands: Vec<Stand>, zone: Zone<'_>, gap: f64) -> Vec<Stand> {
    let mut spots = spots(field, &stands[0], zone).into_iter();
    let mut left_over = Vec::new();
    for stand in stands {
        let has_room = |stand: &Stand| {
            let mut roomy = stand.occupant;
            roomy.footprint = roomy.footprint.grown(gap);
            field.spend(4);
            field.room.overlapped_by(&roomy).is_none()
        };
        let mut tried = spots.by_ref().take_while(|_| !field.is_spent()).map(|spot| stand.at(spot));
        match tried.find(|it| has_room(it) && field.fits(it, zone)) {
            Some(found) => field.put(&found),
            None => left_over.push(stand),
        }
    }
    left_over
}

/// Points in the middle of the zone's roads: road by road, and on each from the front.
pub(super) fn spots(field: &Field<'_>, stand: &Stand, zone: Zone<'_>) -> Vec<Point> {
    let footprint = stand.footprint();
    let spacing =
        (footprint.half_front.min(footprint.half_depth) / 2.0).max(field.setup.base_width / 16.0).max(1.0);
    let mut roads: Vec<Vec<Point>> = Vec::new();
    let mut budget = MOST_SPOTS;
    field.landscape.each_piece_near(zone.shape.bounds(), |piece| {
        if !field.is_closed(stand.unit(), Ground(piece.kind_bit)) {
            let spots: Vec<Point> = along(field, piece, zone, spacing).take(budget).collect();
            budget -= spots.len();
            roads.extend((!spots.is_empty()).then_some(spots));
        }
    });
    field.spend(MOST_SPOTS - budget);
    for road in &mut roads {
        if road[0].dot(footprint.facing) < road[road.len() - 1].dot(footprint.facing) {
            road.reverse();
        }
    }
    if (2..=FEW_ROADS).contains(&roads.len()) {
        put_best_road_first(field, stand, &mut roads);
    }
    roads.concat()
}

fn along<'a>(
    field: &'a Field<'_>,
    road: &'a Piece,
    zone: Zone<'a>,
    spacing: f64,
) -> impl Iterator<Item = Point> + 'a {
    let bends = if let Form::Path { points, .. } = road.shape.form() { &points[..] } else { &[] };
    let table = field.setup.table.footprint();
    let legs = bends.windows(2).filter_map(move |leg| {
        field.spend(1);
        let (enters, leaves) = table.crossing(leg[0], leg[1], 0.0)?;
        Some((leg[0].lerp(leg[1], enters), leg[0].lerp(leg[1], leaves)))
    });
    legs.flat_map(move |(from, to)| {
        zone.shape.crossings(from, to).into_iter().flat_map(move |(enters, leaves)| {
            let steps = (from.distance(to) * (leaves - enters) / spacing).ceil().max(1.0);
            let share = move |step: u32| enters + (leaves - enters) * f64::from(step) / steps;
            (0..=steps as u32).map(move |step| from.lerp(to, share(step)).rounded())
        })
    })
}

/// Sorts the roads by how soon they lead to the unit's exit.
fn put_best_road_first(field: &Field<'_>, stand: &Stand, roads: &mut [Vec<Point>]) {
    let setup = field.setup;
    let kinds = setup.rules.kinds.ids().map(|kind| kind.bit());
    let open = kinds.filter(|&bit| !field.is_closed(stand.unit(), Ground(bit))).sum::<u64>();
    let going = move |ground: Ground| if ground.0 & open == 0 { Going::Closed } else { Going::Full };
    let router = Router::new(Arc::clone(&field.landscape), going);
    field.spend(field.landscape.pieces().len() * 200);
    roads.sort_by_cached_key(|road| {
        let exits = setup
            .exits_of(stand.unit())
            .iter()
            .map(|&exit| setup.places[exit].shape.grown(stand.footprint().radius()));
        let costs = exits.filter_map(|exit| router.route_cost(road[0], Goal::Shape(&exit)));
        costs.map(|cost| cost as u64).min().unwrap_or(u64::MAX)
    });
}
