//! The signs that are laid over the ground: zones, arrows, markers, stars and numbers.

use super::curve::{self, Station};
use super::palette::{Palette, WHITE};
use super::region::Region;
use super::svg::{Canvas, Colour, Ink, Level};
use super::text::Font;
use crate::briefing::fonts::Style;
use crate::geometry::{Footprint, Point};
use crate::rules::SideId;

/// The radius of a star, a marker or any other round sign.
pub(super) const BADGE: f64 = 5.5;

pub(super) const ARROW_LENGTH: f64 = 19.0;

/// The box round a round sign.
pub(super) fn disc(centre: Point, radius: f64) -> Footprint {
    Footprint { centre, facing: Point::NORTH, half_front: radius, half_depth: radius }
}

pub(super) struct Signs<'a> {
    pub palette: Palette,
    pub canvas: &'a mut Canvas,
}

impl Signs<'_> {
    /// A terrain piece is not tinted, so that it still looks like itself.
    pub(super) fn deployment(&mut self, region: &Region, side: SideId, is_tinted: bool) {
        if is_tinted {
            region.fill(self.canvas.path(Level::Tints, self.palette.tint(side)));
        }
        if region.rims.is_empty() {
            region.fill(self.canvas.path(Level::Zones, self.palette.boundary(side)));
        }
        self.boundary(region, self.palette.boundary(side));
    }

    fn boundary(&mut self, region: &Region, ink: Ink) {
        region.rims.iter().for_each(|rim| self.canvas.behind_names(Level::Zones, ink, rim));
    }

    pub(super) fn zone(&mut self, region: &Region) {
        region.rims.iter().for_each(|rim| self.limit(rim));
    }

    pub(super) fn limit(&mut self, line: &[Point]) {
        self.canvas.behind_names(Level::Zones, Ink::line(self.palette.ink(), 0.6).dashed("3 2.4"), line);
    }

    pub(super) fn hidden(&mut self, region: &Region) {
        region.fill(self.canvas.path(Level::Zones, self.palette.hidden()));
    }

    /// A stretch of the table's edge, with a tick at each end.
    pub(super) fn bracket(&mut self, [from, to]: [Point; 2], inward: Point, side: Option<SideId>) {
        let colour = side.map_or(self.palette.ink(), |side| self.palette.side(side));
        let (near, far) = (inward * 1.3, inward * 5.5);
        self.canvas.path(Level::Zones, Ink::line(colour, 1.9)).line(&[
            from + far,
            from + near,
            to + near,
            to + far,
        ]);
    }

    /// It fills the box, and points the way that the box faces.
    pub(super) fn arrow(&mut self, area: &Footprint, side: SideId) {
        let at = |(aside, ahead): (f64, f64)| {
            area.centre
                + area.facing.right() * (aside * area.half_front)
                + area.facing * (ahead * area.half_depth)
        };
        let outline =
            [(0.0, 1.0), (1.0, 0.1), (0.42, 0.1), (0.42, -1.0), (-0.42, -1.0), (-0.42, 0.1), (-1.0, 0.1)];
        let ink = Ink::fill(self.palette.counter(side).0).edged(self.palette.side(side), 0.9);
        self.canvas.path(Level::Units, ink).ring(&outline.map(at));
    }

    /// Teeth along an edge, pointing onto the table.
    pub(super) fn off_table(&mut self, ends: [Point; 2], inward: Point, side: SideId) {
        for Station { at, along } in curve::stations(&ends, 9.0) {
            let tooth = [at - along * 2.2, at + inward * 4.2, at + along * 2.2];
            self.canvas.path(Level::Zones, Ink::fill(self.palette.side(side))).ring(&tooth);
        }
    }

    /// An entry or an exit that is not at the table's edge: an arrow up from a line, or on to one.
    pub(super) fn inland_way(&mut self, centre: Point, is_entry: bool, side: SideId) {
        let (fill, marks) = self.palette.counter(side);
        let at = |x, y| centre + Point::new(x, y);
        self.canvas
            .path(Level::Badges, Ink::fill(fill).edged(self.palette.side(side), 0.8))
            .circle(centre, BADGE);
        let path = self.canvas.path(Level::Badges, Ink::line(marks, 1.0));
        if is_entry {
            path.line(&[at(0.0, 2.4), at(0.0, -3.2)]).line(&[at(-2.0, -1.2), at(0.0, -3.2), at(2.0, -1.2)]);
            path.line(&[at(-2.6, 2.7), at(2.6, 2.7)]);
            return;
        }
        path.line(&[at(-3.4, 0.0), at(1.2, 0.0)]).line(&[at(-0.8, -2.0), at(1.2, 0.0), at(-0.8, 2.0)]);
        path.line(&[at(2.9, -2.6), at(2.9, 2.6)]);
    }

    /// An objective, in the colours of the side that has it at the start.
    pub(super) fn star(&mut self, centre: Point, holder: Option<SideId>) {
        let plain = (self.palette.gold(), self.palette.ink());
        let (ground, star) = holder.map_or(plain, |side| self.palette.counter(side));
        let ink = match holder {
            Some(side) => {
                let ground = Ink::fill(ground).edged(self.palette.side(side), 0.8);
                self.canvas.path(Level::Badges, ground).circle(centre, BADGE);
                Ink::fill(star)
            }
            None => Ink::fill(ground).edged(star, 0.7),
        };
        let reach = if holder.is_some() { BADGE - 0.9 } else { BADGE + 0.5 };
        let corner = |index: u32| {
            centre
                - Point::from_bearing(f64::from(index) * 36.0)
                    * (reach * if index.is_multiple_of(2) { 1.0 } else { 0.42 })
        };
        self.canvas.path(Level::Badges, ink).ring(&(0..10).map(corner).collect::<Vec<_>>());
    }

    /// A marker's point, with its letter if it has one.
    pub(super) fn marker(&mut self, centre: Point, letter: Option<&str>) {
        let ink = self.palette.ink();
        match letter {
            Some(letter) => self.token(centre, letter, WHITE, ink, ink),
            None => {
                self.canvas.path(Level::Badges, Ink::fill(WHITE).edged(ink, 0.8)).circle(centre, 3.0);
                self.canvas.path(Level::Badges, Ink::fill(ink)).circle(centre, 1.2);
            }
        }
    }

    /// The number of a name that is listed under the map.
    pub(super) fn key(&mut self, centre: Point, number: usize) {
        let ink = self.palette.ink();
        self.canvas
            .path(Level::Badges, Ink::fill(WHITE).edged(ink, 0.4))
            .ring(&disc(centre, BADGE - 1.2).corners());
        Font { style: Style::Regular, size: 6.0, colour: ink }
            .line(&number.to_string())
            .write_centred(centre, self.canvas);
    }

    pub(super) fn fault(&mut self, centre: Point, number: &str) {
        self.token(centre, number, self.palette.fault(), WHITE, WHITE);
    }

    pub(super) fn faulty_outline(&self) -> Ink {
        Ink::line(self.palette.fault(), 2.0)
    }

    fn token(&mut self, centre: Point, text: &str, fill: Colour, rim: Colour, colour: Colour) {
        self.canvas.path(Level::Badges, Ink::fill(fill).edged(rim, 0.8)).circle(centre, BADGE);
        let size = if text.chars().count() > 1 { 5.5 } else { 7.0 };
        Font { style: Style::Bold, size, colour }.line(text).write_centred(centre, self.canvas);
    }
}
