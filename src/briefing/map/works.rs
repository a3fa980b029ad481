//! Drawing what people have built: roads, crossings, earthworks and towns.

use super::brush::{Brush, wobble};
use super::clutter::Cover;
use super::svg::{Ink, Level};
use crate::geometry::{Footprint, Point};

impl Brush<'_> {
    /// All verges are drawn before any surface, so that roads join cleanly.
    pub(super) fn road(&mut self) {
        self.outline(Level::Verges, self.pen(1.3));
        self.wash(Level::Road);
    }

    pub(super) fn track(&mut self) {
        self.outline(Level::Verges, self.pen(1.3).dashed("3 3.4"));
        self.wash(Level::Ripples);
    }

    /// Broken walls round a floor of rubble.
    pub(super) fn ruin(&mut self) {
        self.wash(Level::Wash);
        let thickness = (self.region.thickness() * 0.2).clamp(1.0, 2.0);
        self.outline(Level::Detail, self.pen(thickness).dashed("7 4.5 2 4 4 5"));
        for spot in self.open_spots(6.0, 2.4, 0.35) {
            let stone = Footprint {
                centre: spot,
                facing: Point::from_bearing(90.0 * wobble(spot, 3)),
                half_front: self.size * (1.3 + 0.5 * wobble(spot, 4)),
                half_depth: self.size * 0.8,
            };
            let ink = Ink::fill(self.tones.body).edged(self.tones.line, 0.35);
            self.canvas.path(Level::Growth, ink).ring(&stone.corners());
        }
    }

    /// The stretches of the rim that run with the traffic, which goes roughly along `course`.
    fn flanks(&self, course: Point) -> Vec<Vec<Point>> {
        let alignment = |side: &Point| side.dot(course).abs();
        let sides = self.region.sides().filter_map(Point::unit);
        let axis = sides.max_by(|a, b| alignment(a).total_cmp(&alignment(b))).unwrap_or(course);
        let is_flank = |&from: &Point, &to: &Point| {
            let axis = self.region.course_near(from.lerp(to, 0.5)).unwrap_or(axis);
            (to - from).unit().is_none_or(|side| side.dot(axis).abs() > 0.85)
        };
        let mut flanks: Vec<Vec<Point>> = Vec::new();
        for rim in &self.region.rims {
            let mut runs: Vec<_> = rim.chunk_by(is_flank).map(<[Point]>::to_vec).collect();
            if runs.len() > 1 && rim.first() == rim.last() {
                let first = runs.remove(0);
                runs.last_mut().into_iter().for_each(|last| last.extend(&first[1..]));
            }
            flanks.extend(runs.into_iter().filter(|run| run.len() > 1));
        }
        flanks
    }

    pub(super) fn bridge(&mut self, course: Point) {
        self.wash(Level::Works);
        self.hatch(Level::Detail, self.pen(0.25), course.right(), 2.6);
        let wing = (self.region.thickness() * 0.3).clamp(1.2, 3.2);
        for mut parapet in self.flanks(course) {
            let last = parapet.len() - 1;
            let (Some(start), Some(end)) =
                ((parapet[1] - parapet[0]).unit(), (parapet[last] - parapet[last - 1]).unit())
            else {
                continue;
            };
            parapet.push(parapet[last] + (end - end.right()) * wing);
            parapet.insert(0, parapet[0] - (start + start.right()) * wing);
            self.stroke(Level::Detail, 1.5).line(&parapet);
        }
    }

    pub(super) fn ford(&mut self) {
        self.region.fill(self.canvas.path(Level::Works, Ink::fill(self.tones.wash).thinned(0.8)));
        self.outline(Level::Detail, self.pen(0.5).dashed("1.6 1.8"));
        for spot in self.spots(5.0, 1.8, 0.2) {
            let pebble = Ink::fill(self.tones.body).edged(self.tones.line, 0.3);
            self.canvas.path(Level::Detail, pebble).circle(spot, 0.9 + 0.25 * wobble(spot, 3));
        }
    }

    pub(super) fn earthwork(&mut self) {
        self.wash(Level::Wash);
        self.outline(Level::Relief, self.pen(1.6));
        self.wedges(Level::Relief, 2.6, ((self.region.thickness() * 0.3).min(6.0), 0.0), 1.5, 0.0);
    }

    /// Houses face one another across lanes that wind along `course`, with gardens between, and leave the roads clear.
    pub(super) fn town(&mut self, course: Point) {
        self.wash(Level::Wash);
        self.outline(Level::Relief, self.pen(0.6));
        let plot = (self.region.thickness() * 0.24).clamp(7.0, 12.5) * self.size.max(0.66);
        let (bounds, spacing) = (self.region.bounds, plot * self.sparseness);
        let plots = (bounds.min.distance(bounds.max) / spacing / 2.0) as i32 + 1;
        let is_large = self.region.thickness() > 3.0 * plot;
        for (row, column) in
            (-plots..=plots).flat_map(|row| (-plots..=plots).map(move |column| (row, column)))
        {
            let along = f64::from(column) + 0.4 * f64::from(row & 1);
            let (sway, slope) = libm::sincos(0.8 * along + 3.0 * wobble(bounds.centre(), 5));
            let winding = if is_large { 0.25 } else { 0.0 };
            let across = 0.8 * f64::from(row) + 0.35 * f64::from((row + 1).div_euclid(2)) + winding * sway;
            let centre = bounds.centre() + (course * along + course.right() * across) * spacing;
            let lean = 0.8 * winding * slope + 0.1 * wobble(centre, 1);
            let house = Footprint {
                centre,
                facing: (course.right() - course * lean).unit().unwrap_or(course),
                half_front: plot * (0.35 + 0.09 * wobble(centre, 2)),
                half_depth: plot * (0.24 + 0.04 * wobble(centre, 3)),
            };
            let is_free = |&corner: &Point| {
                self.region.holds(corner, 0.6)
                    && !self.clutter.has(corner, Cover::Bare)
                    && !self.clutter.has(corner, Cover::Lettering)
            };
            let is_garden = is_large && wobble(centre, 6) > 0.62;
            if !is_garden && is_free(&centre) && house.corners().iter().all(is_free) {
                let roof = Ink::fill(self.tones.body).edged(self.tones.line, 0.4);
                self.canvas.path(Level::Growth, roof).ring(&house.corners());
                let half = house.facing.right() * house.half_front;
                self.stroke(Level::Detail, 0.3).line(&[centre - half, centre + half]);
            }
        }
    }
}
