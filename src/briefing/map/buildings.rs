//! Drawing walls and buildings.

use super::brush::Brush;
use super::curve;
use super::region::Region;
use super::svg::{Ink, Level};
use crate::geometry::{Form, Point};

/// A building thicker than this, in points, has ranges round a court, rather than one roof.
const THICKEST_ROOF: f64 = 27.0;

/// A piece of wall thicker than this, in points, is drawn as walls round a yard.
pub(super) const THICKEST_WALL: f64 = 7.0;

/// The way that the light falls on roofs.
const LIGHT: Point = Point::new(0.6, 0.8);

impl Brush<'_> {
    pub(super) fn wall(&mut self) {
        let is_ring = self.region.spines.iter().any(|line| line.first() == line.last());
        let yard = Ink::fill(self.tones.body);
        match self.region.width() {
            Some(width) => {
                if is_ring {
                    self.region.fill_solid(self.canvas.path(Level::Yards, yard));
                }
                self.outline(Level::Verges, self.pen(1.4));
                self.wash(Level::Works);
                self.joints(&self.region.spines, width);
            }
            None if self.region.thickness() < THICKEST_WALL => {
                self.outline(Level::Verges, self.pen(1.4));
                self.wash(Level::Works);
            }
            None => {
                const WIDTH: f64 = 2.8;
                self.region.fill(self.canvas.path(Level::Wash, yard));
                self.outline(Level::Verges, self.pen(WIDTH + 1.4));
                self.outline(Level::Works, Ink::line(self.tones.wash, WIDTH));
                self.joints(&self.region.rims, WIDTH);
            }
        }
    }

    fn joints(&mut self, lines: &[Vec<Point>], width: f64) {
        let spacing = 4.0 * self.sparseness * self.sparseness;
        for joint in lines.iter().flat_map(|line| curve::stations(line, spacing)) {
            let half = joint.along.right() * (width / 2.0).clamp(1.0, 20.0);
            self.stroke(Level::Detail, 0.5).line(&[joint.at - half, joint.at + half]);
        }
    }

    pub(super) fn building(&mut self) {
        let (region, thickness) = (self.region, self.region.thickness());
        region.fill(self.canvas.path(Level::Works, Ink::fill(self.tones.body)));
        self.outline(Level::Detail, self.pen(1.0));
        match (region.oblong(), region.shape.form()) {
            _ if thickness > THICKEST_ROOF => self.ranges(),
            (Some(corners), _) => self.hipped_roof(corners),
            (None, &Form::Circle { centre, radius })
                if region.bounds.grown(0.1).holds(&region.shape.bounds()) =>
            {
                for bearing in (0..8).map(|step| 45.0 * f64::from(step)) {
                    self.stroke(Level::Detail, 0.4)
                        .line(&[centre, centre + Point::from_bearing(bearing) * radius]);
                }
            }
            (None, _) => {
                if let Some(top) = region.inset(thickness * 0.3) {
                    top.fill(self.canvas.path(Level::Works, Ink::fill(self.tones.wash)));
                    self.hips(&top);
                }
            }
        }
    }

    /// The first two corners end a short side.
    fn hipped_roof(&mut self, [a, b, c, d]: [Point; 4]) {
        let (near, far) = (a.lerp(b, 0.5), c.lerp(d, 0.5));
        let inset = (far - near).unit().unwrap_or_default() * (a.distance(b) * 0.38);
        let (near, far) = (near + inset, far - inset);
        for slope in [vec![a, b, near], vec![b, c, far, near], vec![c, d, far], vec![d, a, near, far]] {
            if (slope[0].lerp(slope[1], 0.5) - near.lerp(far, 0.5)).dot(LIGHT) < 0.0 {
                self.canvas.path(Level::Works, Ink::fill(self.tones.wash)).ring(&slope);
            }
        }
        self.stroke(Level::Detail, 0.5).line(&[a, near, b]).line(&[c, far, d]).line(&[near, far]);
    }

    /// The edge of the top of a roof, and a line to it from each corner.
    fn hips(&mut self, top: &Region) {
        top.edge(self.stroke(Level::Detail, 0.5));
        let reach = self.region.thickness();
        for corner in self.region.rims.iter().flat_map(|rim| curve::corners(rim)).take(40) {
            let ends = top.rims.iter().filter_map(|rim| curve::nearest(rim, corner)).map(|it| it.at);
            let end = ends.min_by(|a, b| a.distance(corner).total_cmp(&b.distance(corner)));
            if let Some(end) = end.filter(|end| end.distance(corner) < reach) {
                self.stroke(Level::Detail, 0.5).line(&[corner, end]);
            }
        }
    }

    fn ranges(&mut self) {
        const DEPTH: f64 = 9.0;
        let Some(court) = self.region.inset(DEPTH) else { return };
        court.fill(self.canvas.path(Level::Courts, Ink::fill(self.palette.court())));
        self.hips(&court);
        self.region
            .inset(DEPTH / 2.0)
            .into_iter()
            .for_each(|ridge| ridge.edge(self.stroke(Level::Detail, 0.35)));
    }
}
