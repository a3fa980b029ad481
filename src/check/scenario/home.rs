//! The edge that each side's troops run to.

use super::roster::Roster;
use crate::check::Context;
use crate::geometry::{Edge, Point};
use crate::rules::SideId;
use crate::setup::Setup;
use crate::syntax::tree::Statement;

pub(super) fn written(cx: &mut Context, roster: &Roster) -> [Option<Edge>; 2] {
    let mut homes = [None; 2];
    for group in roster.groups.iter() {
        if let Some(Statement::Home(edge)) = group.singles.get("home").map(|line| &line.kind) {
            homes[group.side] = cx.edge(edge);
        }
    }
    homes
}

/// A side with no `home` takes the edge nearest to where it starts, other than the enemy's.
pub(super) fn settle(setup: &mut Setup, mut homes: [Option<Edge>; 2]) {
    for side in SideId::BOTH {
        let home = homes[side].unwrap_or_else(|| {
            let starts: Vec<_> = starts(setup, side).collect();
            let away = |&edge: &Edge| starts.iter().map(|&it| setup.table.distance_to(edge, it)).sum::<f64>();
            let edges = [Edge::South, Edge::North, Edge::West, Edge::East].into_iter();
            let free = edges.filter(|&edge| homes[side.other()] != Some(edge));
            free.min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or(Edge::South)
        });
        homes[side] = Some(home);
        setup.sides[side].home = home;
    }
}

/// Roughly where each of the side's units starts or enters.
fn starts(setup: &Setup, side: SideId) -> impl Iterator<Item = Point> {
    setup.units.entries().filter(move |(_, unit)| unit.side == side).filter_map(|(id, unit)| {
        let place = || setup.start_of(id)?.1.places().first().copied();
        unit.position.map(|it| it.centre).or_else(|| Some(setup.places[place()?].shape.bounds().centre()))
    })
}
