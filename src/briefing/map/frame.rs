//! The border of the map, with its squares and rulers.

use super::Projection;
use super::palette::Palette;
use super::svg::{Canvas, Ink, Level};
use super::text::Font;
use crate::briefing::fonts::Style;
use crate::geometry::{Bounds, Edge, Footprint, Point};
use crate::setup::{Grid, Setup};
use crate::wording::squares;

/// The width, in points, of the margin that holds the grid's letters and numbers.
pub(super) const MARGIN: f64 = 14.0;

/// The margins, which names keep out of.
pub(super) fn margins(frame: Bounds) -> [Footprint; 4] {
    let corners = frame.corners();
    [0, 1, 2, 3].map(|side| {
        let (from, to) = (corners[side], corners[(side + 1) % 4]);
        let outward = (to - from).unit().unwrap_or(Point::NORTH).right();
        Footprint {
            centre: from.lerp(to, 0.5) + outward * (MARGIN / 2.0),
            facing: outward,
            half_front: from.distance(to) / 2.0 + MARGIN,
            half_depth: MARGIN / 2.0,
        }
    })
}

/// The first of 1, 2, 5, 10, 20 … (or, for inches, 1, 2, 3, 6, 12, 24 …) that is at least `least`.
pub(super) fn round_step(least: f64, by_feet: bool) -> f64 {
    let decimals =
        (-3..12).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * libm::pow(10.0, f64::from(power))));
    let feet = [3.0, 6.0, 12.0, 24.0, 48.0].into_iter().filter(|_| by_feet && least > 2.0);
    feet.chain(decimals).find(|&step| step >= least).unwrap_or(least)
}

struct Border<'a> {
    projection: &'a Projection,
    palette: Palette,
    canvas: &'a mut Canvas,
    /// Along the south and west edges, in place of the names of the squares.
    has_rulers: bool,
}

pub(super) fn draw(setup: &Setup, projection: &Projection, palette: Palette, canvas: &mut Canvas) {
    let mut border = Border { projection, palette, canvas, has_rulers: setup.grid.is_none() };
    let Grid { square, letters_from, numbers_from } = squares::grid(setup);
    border.squares(setup, letters_from, Grid::letters);
    border.squares(setup, numbers_from, |index| (index + 1).to_string());
    if border.has_rulers {
        [Edge::West, Edge::South].into_iter().for_each(|from| border.ruler(setup, from, square));
    }
}

impl Border<'_> {
    /// The ends of the line that lies this far from an edge, and the way out of the table at each.
    fn line(&self, from: Edge, distance: f64) -> [(Point, Point); 2] {
        let (start, end) = self.projection.table.ends(from);
        let [start, end] = [start, end].map(|it| self.projection.point(it + from.inward() * distance));
        let way = (end - start).unit().unwrap_or_default();
        [(start, -way), (end, way)]
    }

    /// Those of its ends that are in the margins of the rulers, or else in those of the squares.
    fn ends(&self, from: Edge, distance: f64, of_ruler: bool) -> Vec<(Point, Point)> {
        let is_ruled = |outward: Point| self.has_rulers && (outward.y > 0.5 || outward.x < -0.5);
        self.line(from, distance).into_iter().filter(|&(_, outward)| is_ruled(outward) == of_ruler).collect()
    }

    fn breadth(&self, from: Edge) -> f64 {
        let table = self.projection.table;
        2.0 * table.distance_to(from, table.centre())
    }

    fn tick(&mut self, from: Edge, distance: f64, length: f64, of_ruler: bool) {
        for (end, outward) in self.ends(from, distance, of_ruler) {
            self.canvas
                .path(Level::Frame, Ink::line(self.palette.ink(), 0.5))
                .line(&[end, end + outward * length]);
        }
    }

    fn name(&mut self, from: Edge, distance: f64, name: &str, of_ruler: bool) {
        let (style, size) = if of_ruler { (Style::Regular, 6.0) } else { (Style::Bold, 7.0) };
        let mut font = Font { style, size, colour: self.palette.ink() };
        if matches!(from, Edge::North | Edge::South) {
            font.size = (font.size * ((MARGIN - 3.5) / font.line(name).width).min(1.0) * 10.0).floor() / 10.0;
        }
        for (end, outward) in self.ends(from, distance, of_ruler) {
            font.line(name).write_centred(end + outward * (MARGIN / 2.0 + 1.2), self.canvas);
        }
    }

    /// Where squares are too small to draw or to name them all, only every few are.
    fn squares(&mut self, setup: &Setup, from: Edge, name: impl Fn(u64) -> String) {
        let (square, count) = (squares::grid(setup).square, squares::count(setup, from));
        let (breadth, drawn) = (self.breadth(from), square * self.projection.scale);
        let every = |least: f64| round_step((least / drawn).max(1.0), false) as usize;
        for index in (0..count).step_by(every(5.0)).skip(1) {
            let ends = self.line(from, index as f64 * square).map(|(end, _)| end);
            self.canvas.behind_names(Level::Grid, self.palette.grid(), &ends);
            self.tick(from, index as f64 * square, if drawn < 12.0 { 2.0 } else { 4.0 }, false);
        }
        let longest = name(count.saturating_sub(1)).len() as f64;
        for index in (0..count).step_by(every(4.0 + 6.0 * longest)) {
            let (start, end) = (
                index as f64 * square,
                if index + 1 == count { breadth } else { (index + 1) as f64 * square },
            );
            if index == 0 || (end - start) * self.projection.scale >= drawn.min(7.0) - 1e-6 {
                self.name(from, (start + end) / 2.0, &name(index), false);
            }
        }
    }

    /// Distances from the south-west corner, as the scenario's own coordinates run. They fall on the lines of the squares.
    fn ruler(&mut self, setup: &Setup, from: Edge, square: f64) {
        let unit = setup.unit();
        let step = square / unit * (24.0 / (square * self.projection.scale)).ceil();
        let halves = (2.0 * self.breadth(from) / (step * unit) + 1e-6) as u32;
        for half in 0..=halves {
            let amount = f64::from(half) * step / 2.0;
            self.tick(from, amount * unit, if half % 2 == 0 { 3.0 } else { 1.8 }, true);
            if half % 2 == 0 && half > 0 {
                self.name(from, amount * unit, &((amount * 1e3).round() / 1e3).to_string(), true);
            }
        }
    }
}
