//! Everywhere that a unit's centre may begin.

use super::reckoner::Reckoner;
use super::way::open_stretches;
use crate::geometry::{Bounds, Edge, Form, Point, Router, Shape};
use crate::rules::{PlaceId, UnitId};
use crate::setup::{Deployment, Near, Start};

pub(crate) struct Starts {
    /// A player may deploy anywhere in a zone, so all of it counts. Empty if no entry is open.
    pub(crate) shapes: Vec<Shape>,
    /// How far its centre is from the edge once it has entered. Its first move pays for that.
    pub(crate) lead_in: f64,
}

fn line(from: Point, to: Point) -> Shape {
    Shape::new(Form::Line { from, to })
}

impl Reckoner<'_> {
    /// None if its position or entry has an error of its own.
    pub(crate) fn starts(&self, unit: UnitId, router: &Router) -> Option<Starts> {
        let (setup, position) = (self.setup, self.setup.units[unit].position);
        let own = position.map(|it| line(it.centre, it.centre));
        let shapes = match setup.start_of(unit).map(|(_, start)| start) {
            Some(Start::Enter(entry)) if entry.appears => {
                entry.choices.iter().map(|choice| setup.places[choice.place].shape.clone()).collect()
            }
            Some(Start::Deploy(Deployment { near: Some(near), places, .. }))
                if places.is_empty() && !position?.fixed =>
            {
                self.starts_near(unit, *near)
            }
            Some(Start::Enter(entry)) => {
                entry.places().all(|place| !self.atlas.edge_spans(place).is_empty()).then_some(())?;
                let shapes = entry.places().flat_map(|place| self.entry_lines(unit, place, router)).collect();
                return Some(Starts { shapes, lead_in: setup.roster_world().size(unit).1 / 2.0 });
            }
            Some(Start::Deploy(deployment)) if !position?.fixed => {
                let zones = deployment.places.iter().map(|&place| setup.places[place].shape.clone());
                // Under a guessed size it may have spilled out of its zone.
                zones.chain(own.filter(|_| setup.heading.system.is_some())).collect()
            }
            _ => vec![own?],
        };
        Some(Starts { shapes, lead_in: 0.0 })
    }

    /// All the ground within reach of wherever the force may start: the whole table, where that is hard to say.
    fn starts_near(&self, unit: UnitId, near: Near) -> Vec<Shape> {
        const MOST_ANCHORS: usize = 16;
        let setup = self.setup;
        let around = |anchor: UnitId| {
            let reach = near.distance + self.mobility(unit).reach + self.mobility(anchor).reach;
            let position = setup.units[anchor].position.filter(|_| setup.heading.system.is_none())?;
            match setup.start_of(anchor) {
                _ if position.fixed => Some(vec![line(position.centre, position.centre).grown(reach)]),
                Some((_, Start::Deploy(it))) if !it.places.is_empty() => {
                    Some(it.places.iter().map(|&place| setup.places[place].shape.grown(reach)).collect())
                }
                _ => None,
            }
        };
        let anchors: Vec<UnitId> = setup.counted(near.force).map(|anchor| setup.host(anchor)).collect();
        let shapes: Option<Vec<Vec<Shape>>> =
            (anchors.len() <= MOST_ANCHORS).then(|| anchors.into_iter().map(around).collect()).flatten();
        let mut shapes = shapes
            .map_or_else(|| vec![Shape::rect(Point::default(), setup.table.bounds().max)], |it| it.concat());
        shapes.dedup();
        shapes
    }

    /// Where its centre may be when it stands with its back to the edge, at an entry that is open to it.
    pub(crate) fn entry_lines(&self, unit: UnitId, place: PlaceId, router: &Router) -> Vec<Shape> {
        let (table, (front, depth)) = (self.setup.table, self.setup.roster_world().size(unit));
        let has_area = !matches!(self.setup.places[place].shape.form(), Form::Line { .. });
        let standing_line = |&(edge, from, to): &(Edge, Point, Point)| {
            let (inward, along) = (edge.inward(), (to - from).unit().unwrap_or(edge.inward().right()));
            let on_edge = |end: Point, way: f64| table.clamp(end + along * (way * front / 2.0));
            let is_open =
                has_area || !open_stretches(router, on_edge(from, -1.0), on_edge(to, 1.0)).is_empty();
            let margin = Point::new(along.x.abs(), along.y.abs()) * (front / 2.0);
            let room = Bounds::between(table.bounds().min + margin, table.bounds().max - margin);
            let inside =
                |end: Point, way: f64| table.clamp(room.clamp(end + (inward + along * way) * (depth / 2.0)));
            let (from, to) = (inside(from, -1.0), inside(to, 1.0));
            (is_open && !open_stretches(router, from, to).is_empty()).then(|| line(from, to))
        };
        self.atlas.edge_spans(place).iter().filter_map(standing_line).collect()
    }
}
