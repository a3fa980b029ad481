//! A coarse picture of what is already on the map, so that names and trees can keep clear of it.

use super::curve;
use super::region::Region;
use crate::geometry::{Bounds, Footprint, Point};

const CELL: f64 = 1.5;

#[derive(Debug, Clone, Copy)]
pub(super) enum Cover {
    /// A name, a symbol or an arrow.
    Lettering = 1,
    /// A road, water or a building, on which nothing grows.
    Bare = 2,
    Outline = 4,
    /// Houses, hachures or the bed of a gully, which a name would hide or seem to belong to.
    Detail = 16,
    Boundary = 8,
    /// Furrows or contours, over which a name may stand if it has a halo.
    Texture = 32,
}

#[derive(Debug)]
pub(super) struct Clutter {
    bounds: Bounds,
    columns: usize,
    cells: Vec<u8>,
}

impl Clutter {
    pub(super) fn new(bounds: Bounds) -> Self {
        let count = |length: f64| (length / CELL) as usize + 1;
        let columns = count(bounds.width());
        Self { bounds, columns, cells: vec![0; columns * count(bounds.depth())] }
    }

    fn cell(&self, point: Point) -> Option<usize> {
        let from_corner = point - self.bounds.min;
        let index = || (from_corner.y / CELL) as usize * self.columns + (from_corner.x / CELL) as usize;
        self.bounds.contains(point).then(index)
    }

    pub(super) fn has(&self, point: Point, cover: Cover) -> bool {
        self.cell(point).is_some_and(|cell| self.cells[cell] & cover as u8 != 0)
    }

    /// Whether the middle or the rim of a disc has the cover.
    pub(super) fn has_near(&self, centre: Point, radius: f64, cover: Cover) -> bool {
        let spokes = [Point::new(radius, 0.0), Point::new(radius * 0.7, radius * 0.7)];
        let rim = spokes.into_iter().flat_map(|spoke| [spoke, spoke.right(), -spoke, -spoke.right()]);
        self.has(centre, cover) || rim.into_iter().any(|spoke| self.has(centre + spoke, cover))
    }

    fn mark(&mut self, point: Point, cover: Cover) {
        if let Some(cell) = self.cell(point) {
            self.cells[cell] |= cover as u8;
        }
    }

    pub(super) fn mark_line(&mut self, chain: &[Point], cover: Cover) {
        for station in curve::stations(chain, CELL * 0.7) {
            self.mark(station.at, cover);
        }
    }

    pub(super) fn mark_rims(&mut self, region: &Region, cover: Cover) {
        region.rims.iter().for_each(|rim| self.mark_line(rim, cover));
    }

    pub(super) fn mark_region(&mut self, region: &Region, cover: Cover) {
        self.mark_rims(region, cover);
        for [from, to] in region.hatching(Point::new(1.0, 0.0), CELL) {
            if let (Some(first), Some(last)) = (self.cell(from), self.cell(Point::new(to.x, from.y))) {
                self.cells[first.min(last)..=last].iter_mut().for_each(|cell| *cell |= cover as u8);
            }
        }
    }

    pub(super) fn mark_box(&mut self, area: &Footprint, cover: Cover) {
        samples(area, CELL * 0.7).for_each(|point| self.mark(point, cover));
    }

    fn all_under(&self, area: &Footprint) -> u8 {
        samples(area, CELL).filter_map(|point| self.cell(point)).fold(0, |all, cell| all | self.cells[cell])
    }

    /// Whether any ground is drawn there that does not make way for a name.
    pub(super) fn is_drawn_on(&self, area: &Footprint) -> bool {
        self.all_under(area) & !(Cover::Lettering as u8 | Cover::Boundary as u8) != 0
    }

    /// What it costs a name to be struck through by a line, however little of the line it covers.
    pub(super) fn across(&self, area: &Footprint) -> f64 {
        let covers = self.all_under(area);
        let costs = [(Cover::Outline, 1.3), (Cover::Boundary, 1.3)];
        costs.iter().filter(|(cover, _)| covers & *cover as u8 != 0).map(|it| it.1).sum()
    }

    /// How much a name would hide there: 0 on open ground, and about 1 across a road or two.
    pub(super) fn under(&self, area: &Footprint) -> f64 {
        let weights =
            [(Cover::Bare, 1.2), (Cover::Detail, 0.6), (Cover::Outline, 3.0), (Cover::Boundary, 8.0)];
        let (mut sum, mut count) = (0.0, 0.0);
        for point in samples(area, CELL) {
            let covers = self.cell(point).map_or(0, |cell| self.cells[cell]);
            if covers != 0 {
                sum += weights
                    .iter()
                    .filter(|(cover, _)| covers & *cover as u8 != 0)
                    .map(|it| it.1)
                    .sum::<f64>();
            }
            count += 1.0;
        }
        sum / count
    }
}

/// Points all over a box, about `spacing` apart unless it is larger than any page.
fn samples(area: &Footprint, spacing: f64) -> impl Iterator<Item = Point> {
    let steps = |half: f64| ((half / spacing) as i32).min(300);
    let (across, deep) = (steps(area.half_front), steps(area.half_depth));
    let (centre, forward, sideways) = (area.centre, area.facing * spacing, area.facing.right() * spacing);
    (-deep..=deep).flat_map(move |row| {
        (-across..=across).map(move |column| centre + forward * f64::from(row) + sideways * f64::from(column))
    })
}
