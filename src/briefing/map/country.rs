//! Drawing the natural ground: hills, woods, rough country and water.

use std::ops::Range;

use super::brush::{Brush, wobble};
use super::natural;
use super::palette::Tones;
use super::region::Region;
use super::svg::{Ink, Level, Path};
use crate::geometry::Point;

const MOST_CONTOURS: usize = 6;

/// A rounded, lobed outline, as of a tree seen from above.
pub(super) fn crown(path: &mut Path, centre: Point, radius: f64, lobes: u32, seed: Point) {
    let turn = wobble(seed, 4) * 180.0;
    let spoke = |step: f64| Point::from_bearing(turn + step * 360.0 / f64::from(lobes)) * radius;
    path.start(centre + spoke(0.0) * 0.8);
    for lobe in 0..lobes {
        let bulge = 1.3 + 0.15 * wobble(seed, 5 + u64::from(lobe));
        let lobe = f64::from(lobe);
        path.curve(centre + spoke(lobe + 0.5) * bulge, centre + spoke(lobe + 1.0) * 0.8);
    }
    path.close();
}

impl Brush<'_> {
    /// A wash with a faint edge, so that players can see where the piece ends.
    pub(super) fn patch(&mut self, dashes: &'static str) {
        self.wash(Level::Wash);
        self.outline(Level::Relief, self.pen(0.45).dashed(dashes));
    }

    /// A point given in the motif's own measure, from `origin`.
    fn offset(&self, origin: Point, x: f64, y: f64) -> Point {
        origin + Point::new(x, y) * self.size
    }

    /// A contour for each level above the one that it stands on, with hachures down the slope to it.
    pub(super) fn hill(&mut self, levels: Range<u32>) {
        let count = levels.len().min(MOST_CONTOURS);
        let step = (self.region.thickness() * 0.72 / (count as f64 + 0.6)).min(13.0);
        let is_plain = self.sparseness > 2.0;
        let inner =
            (1..count).take_while(|_| !is_plain).map_while(|index| self.region.inset(step * index as f64));
        let inner: Vec<Region> = inner.map(|it| it.reshaped(|rim| natural::weathered(rim, step))).collect();
        for (level, region) in levels.zip([self.region].into_iter().chain(&inner)) {
            let tones = Tones { wash: self.palette.height(level), ..self.tones };
            let mut brush = Brush { canvas: self.canvas, region, tones, kin: &[], ..*self };
            brush.wash(Level::Wash);
            brush.outline(Level::Relief, brush.pen(0.6));
            brush.wedges(Level::Relief, (step * 0.3).clamp(2.2, 3.2), (0.9, step * 0.8), 0.75, 0.4);
        }
    }

    pub(super) fn cliff(&mut self) {
        self.wash(Level::Wash);
        if let Some(width) = self.region.width().filter(|&width| width < 40.0) {
            return self.scarp(width);
        }
        self.outline(Level::Relief, self.pen(1.1));
        let drop = (self.region.thickness() * 0.45).min(8.0);
        self.wedges(Level::Relief, 3.2, (drop, 0.0), 2.6, 0.4);
        for spot in self.open_spots(11.0, drop + 3.0, 0.3) {
            let crag = [(-3.0, 2.0), (-0.8, -2.2), (0.6, 0.0), (1.4, -1.0), (3.0, 2.0)];
            let crag = crag.map(|(x, y)| self.offset(spot, x, y));
            self.stroke(Level::Relief, 0.6).line(&crag);
        }
    }

    /// A line of cliff: a heavy brink along one side, with its face falling toward the other.
    fn scarp(&mut self, width: f64) {
        self.outline(Level::Relief, self.pen(0.3));
        let stations: Vec<_> = self.region.along_spines(3.0 * self.sparseness * self.sparseness).collect();
        for (index, station) in stations.iter().enumerate() {
            let down = station.along.right() * -width;
            let (brink, half) = (station.at - down * 0.48, station.along * 1.6);
            let foot = brink + down * ([0.88, 0.5][index % 2] + 0.1 * wobble(station.at, 3));
            let is_on_table = self.region.bounds.contains(brink) && self.region.bounds.contains(foot);
            if is_on_table && self.is_unlettered(station.at, 1.0) {
                self.stroke(Level::Relief, 1.3).line(&[brink - half, brink + half]);
                let face = self.canvas.path(Level::Relief, Ink::fill(self.tones.line));
                face.ring(&[brink - half * 0.7, foot, brink + half * 0.7]);
            }
        }
    }

    pub(super) fn gully(&mut self) {
        self.wash(Level::Wash);
        self.outline(Level::Relief, self.pen(0.7));
        self.wedges(Level::Relief, 2.8, ((self.region.thickness() * 0.36).min(7.0), 0.0), 1.1, 0.35);
        self.stipple(7.0);
    }

    pub(super) fn woods(&mut self) {
        self.patch("");
        let radius = (self.region.thickness() * 0.2 / self.size).clamp(2.2, 3.9);
        for spot in self.open_spots(radius * 2.65, radius * 0.95, 0.16) {
            let radius = radius * self.size * (1.0 + 0.16 * wobble(spot, 3));
            let shade = self.canvas.path(Level::Shadow, Ink::fill(self.tones.line));
            shade.circle(spot + Point::new(0.2, 0.25) * radius, radius * 0.92);
            let leaves = Ink::fill(self.tones.body).edged(self.tones.line, 0.4);
            crown(self.canvas.path(Level::Growth, leaves), spot, radius, 6, spot);
        }
    }

    /// Trees in rows, along its longest side.
    pub(super) fn orchard(&mut self) {
        self.patch("");
        let spacing = (self.region.thickness() * 0.45).clamp(6.5, 10.0) * self.size * self.sparseness;
        let radius = (spacing * 0.27).min(2.7);
        for spot in self.rows(self.region.grain(), spacing) {
            if self.region.holds(spot, radius + 0.4) && self.is_clear(spot, radius) {
                let leaves = Ink::fill(self.tones.body).edged(self.tones.line, 0.45);
                self.canvas.path(Level::Growth, leaves).circle(spot, radius);
                self.stroke(Level::Ripples, 0.8).dot(spot);
            }
        }
    }

    pub(super) fn palms(&mut self) {
        self.patch("");
        for spot in self.open_spots(12.5, 4.6, 0.16) {
            let lean = wobble(spot, 3);
            let top = self.offset(spot, lean, -2.0);
            let trunk = (self.offset(spot, -lean * 0.6, 0.5), self.offset(spot, 0.0, 4.5));
            let fronds =
                [(4.0, 1.6), (3.6, -1.2), (1.4, -2.8)].into_iter().flat_map(|(x, y)| [(x, y), (-x, y)]);
            let fronds: Vec<_> = fronds
                .map(|(x, y)| (self.offset(top, x * 0.55, y * 0.4 - 1.4), self.offset(top, x, y)))
                .collect();
            for (bend, end) in fronds.into_iter().chain([trunk]) {
                self.stroke(Level::Growth, 0.7).start(top).curve(bend, end);
            }
        }
    }

    pub(super) fn scrub(&mut self) {
        self.patch("2 1.8");
        self.stipple(8.0);
        for spot in self.open_spots(10.5, 2.6, 0.3) {
            let radius = self.size * (1.9 + 0.5 * wobble(spot, 3));
            let leaves = Ink::fill(self.tones.body).edged(self.tones.line, 0.4);
            crown(self.canvas.path(Level::Growth, leaves), spot, radius, 5, spot);
        }
    }

    pub(super) fn rough(&mut self) {
        self.patch("2 1.8");
        self.stipple(5.5);
        for spot in self.open_spots(12.0, 2.8, 0.33) {
            let radius = self.size * (1.8 + 0.7 * wobble(spot, 3));
            let corner = |index: u32| {
                let bearing = f64::from(index) * 72.0
                    + 50.0 * wobble(spot, 4)
                    + 20.0 * wobble(spot, 5 + u64::from(index));
                let spoke = Point::from_bearing(bearing) * radius;
                spot + Point::new(spoke.x * 1.2, spoke.y * 0.85)
            };
            let stone = Ink::fill(self.tones.body).edged(self.tones.line, 0.45);
            self.canvas.path(Level::Growth, stone).ring(&[0, 1, 2, 3, 4].map(corner));
        }
    }

    pub(super) fn sand(&mut self) {
        self.patch("2 1.8");
        self.stipple(7.5);
        for spot in self.open_spots(19.0, 5.0, 0.25) {
            let reach = 6.0 + wobble(spot, 3);
            let [left, crest, lee, right] =
                [(-reach, 1.8), (1.0, -4.2), (0.5, -1.8), (reach, 1.8)].map(|(x, y)| self.offset(spot, x, y));
            let dune = self.canvas.path(Level::Growth, Ink::fill(self.tones.line));
            dune.start(left).curve(crest, right).curve(lee, left).close();
        }
    }

    pub(super) fn marsh(&mut self) {
        self.patch("2 1.8");
        for spot in self.open_spots(13.0, 4.0, 0.22) {
            for (lean, height) in [(-2.0, 1.8), (-1.0, 3.0), (0.0, 3.8), (1.0, 3.0), (2.0, 1.8)] {
                let blade = [self.offset(spot, lean * 0.7, 1.0), self.offset(spot, lean * 1.4, 1.0 - height)];
                self.stroke(Level::Growth, 0.45).line(&blade);
            }
            for (reach, y) in [(4.2, 1.4), (2.2, 2.9)] {
                let water = [self.offset(spot, -reach, y), self.offset(spot, reach, y)];
                self.stroke(Level::Growth, 0.45).line(&water);
            }
        }
    }

    pub(super) fn field(&mut self) {
        self.wash(Level::Wash);
        self.outline(Level::Relief, self.pen(0.6));
        self.hatch(Level::Relief, self.pen(0.4).dashed("5 1.6"), self.region.grain(), 3.4);
    }

    /// All banks are drawn before any water, so that waters run into one another.
    pub(super) fn water(&mut self, level: Level, bank: f64) {
        self.outline(Level::Banks, self.pen(bank * 2.0));
        self.wash(level);
        let Some(width) = self.region.width().filter(|&width| width < 40.0) else {
            for spot in self.spots(17.0, 5.0, 0.2) {
                let at = [(-4.0, 0.0), (-2.0, 2.0), (0.0, 0.0), (2.0, 2.0), (4.0, 0.0)];
                let at = at.map(|(x, y)| self.offset(spot, x, y - 0.5));
                self.stroke(Level::Ripples, 0.4).start(at[0]).curve(at[1], at[2]).curve(at[3], at[4]);
            }
            return;
        };
        if width < 4.0 {
            return;
        }
        let spacing = (11.0 * self.size * self.sparseness * self.sparseness).max(3.0);
        for (index, station) in self.region.along_spines(spacing).enumerate() {
            let lane = [-0.2, 0.2, 0.0][index % 3] + 0.06 * wobble(station.at, 3);
            let (middle, across) =
                (station.at + station.along.right() * (lane * width), station.along.right());
            let reach = station.along * (4.0 * self.size);
            let is_inside = [middle - reach, middle + reach].iter().all(|&end| self.region.holds(end, 0.8));
            if is_inside && self.is_unlettered(middle, 4.0) {
                let path = self.stroke(Level::Ripples, 0.4).start(middle - reach);
                path.curve(middle - reach * 0.5 + across, middle)
                    .curve(middle + reach * 0.5 - across, middle + reach);
            }
        }
    }
}
