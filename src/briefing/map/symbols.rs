//! The usual military symbols.

use super::palette::{Palette, WHITE};
use super::svg::{Canvas, Ink, Level, Path};
use crate::geometry::{Footprint, Point};
use crate::rules::{SideId, Symbol, UnitId};
use crate::setup::Setup;

/// Half the frontage and half the depth, in points, below which a symbol could not be read.
const SMALLEST: (f64, f64) = (4.5, 3.0);

/// How a unit is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Emblem {
    Troops(Option<Symbol>),
    Leader,
}

impl Emblem {
    pub(crate) fn of(setup: &Setup, id: UnitId) -> Self {
        let unit = &setup.units[id];
        if unit.is_leader {
            return Self::Leader;
        }
        let unarmed = || (!setup.roster_world().is_fighting(id)).then_some(Symbol::Baggage);
        Self::Troops(setup.rules.troops[unit.troop].symbol.or_else(unarmed))
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Troops(symbol) => symbol.map_or("Troops", Symbol::phrase),
            Self::Leader => "Leader",
        }
    }

    /// The room that it takes on the page, for a unit with this footprint there.
    pub(super) fn extent(self, footprint: &Footprint) -> Footprint {
        match self {
            Self::Troops(_) => Footprint {
                half_front: footprint.half_front.max(SMALLEST.0),
                half_depth: footprint.half_depth.max(SMALLEST.1),
                ..*footprint
            },
            Self::Leader => Footprint {
                centre: footprint.centre + Point::new(3.0, -5.0),
                facing: Point::NORTH,
                half_front: 5.0,
                half_depth: 6.5,
            },
        }
    }

    /// Lightly and at its true size, with a firm line for its front, for a position that is only suggested.
    pub(super) fn sketch(self, area: &Footprint, side: SideId, palette: Palette, canvas: &mut Canvas) {
        let colour = palette.side(side);
        canvas
            .path(
                Level::Units,
                Ink::fill(palette.pale(side)).thinned(0.75).edged(colour, 0.55).dashed("1.6 1.4"),
            )
            .ring(&area.corners());
        let half = area.facing.right() * area.half_front;
        canvas.path(Level::Units, Ink::line(colour, 1.1)).line(&[area.front() - half, area.front() + half]);
        if let Self::Troops(Some(symbol)) = self
            && area.half_front.min(area.half_depth) > 1.5
        {
            let ink = if symbol == Symbol::Guns { Ink::fill(colour) } else { Ink::line(colour, 0.35) };
            device(symbol, &area.grown(-0.5), canvas.path(Level::Units, ink));
        }
    }

    pub(super) fn draw(self, footprint: &Footprint, side: SideId, palette: Palette, canvas: &mut Canvas) {
        let (fill, marks) = palette.counter(side);
        let body = Ink::fill(fill).edged(palette.side(side), 0.7);
        let Self::Troops(symbol) = self else {
            let at = |x, y| footprint.centre + Point::new(x, y);
            canvas.path(Level::Units, Ink::line(WHITE, 2.4)).line(&[at(0.0, 0.0), at(0.0, -11.0)]);
            let pennant = [at(0.0, -11.0), at(7.5, -11.0), at(5.5, -8.5), at(7.5, -6.0), at(0.0, -6.0)];
            canvas
                .path(Level::Units, body)
                .ring(&pennant)
                .line(&[at(0.0, -6.0), at(0.0, 0.0)])
                .circle(at(0.0, 0.0), 1.3);
            return;
        };
        let area = self.extent(footprint);
        canvas.path(Level::Units, body).ring(&area.corners());
        let (front, half) = (area.front(), area.facing.right() * 2.0);
        let nose = Ink::fill(palette.side(side));
        canvas.path(Level::Units, nose).ring(&[front - half, front + area.facing * 2.6, front + half]);
        if let Some(symbol) = symbol {
            let ink = if symbol == Symbol::Guns { Ink::fill(marks) } else { Ink::line(marks, 0.7) };
            device(symbol, &area.grown(-0.5), canvas.path(Level::Units, ink));
        }
    }
}

fn device(symbol: Symbol, area: &Footprint, path: &mut Path) {
    let [a, b, c, d] = area.corners();
    let radius = area.half_front.min(area.half_depth);
    match symbol {
        Symbol::Foot => path.line(&[a, c]).line(&[b, d]),
        Symbol::Horse => path.line(&[a, c]),
        Symbol::Guns => path.circle(area.centre, (radius * 0.6).min(3.2)),
        Symbol::Vehicles => {
            // A track: two half circles, joined along the longer side.
            let along = if area.half_front < area.half_depth { area.facing } else { area.facing.right() };
            let reach = 0.8 * area.half_front.max(area.half_depth) - 0.55 * radius;
            let rim = (0..=8).map(|step| Point::from_bearing(22.5 * f64::from(step)));
            let end =
                rim.map(|way| along * reach + (along * way.x + along.right() * way.y) * (0.55 * radius));
            let track = end.clone().chain(end.map(|at| -at)).map(|at| area.centre + at);
            path.ring(&track.collect::<Vec<_>>())
        }
        Symbol::Baggage => {
            let radius = (radius * 0.8).min(4.5);
            for bearing in [0.0, 60.0, 120.0] {
                let spoke = Point::from_bearing(bearing) * radius;
                path.line(&[area.centre - spoke, area.centre + spoke]);
            }
            path.circle(area.centre, radius)
        }
    };
}
