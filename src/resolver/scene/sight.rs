//! Who can see whom.

use std::cell::LazyCell;

use smallvec::SmallVec;

use super::Scene;
use super::shadows::Shadows;
use crate::geometry::{Bounds, Disc, Footprint, Point, Ray};
use crate::resolver::UnitState;
use crate::resolver::terrain::Screen;
use crate::rules::{Ask, UnitId};

/// Where along a target sight is tested, from one end to the other.
const SAMPLES: [f64; 5] = [0.0, -0.4, 0.4, -0.8, 0.8];

/// Troops are taken to be smaller by this, so that a neighbour whose edge a line starts on does not block it.
const HAIR: f64 = 50.0;

enum Obstacle<'a> {
    Troops(UnitId, &'a Footprint),
    Piece(&'a Screen),
}

type Obstacles<'a> = SmallVec<[Obstacle<'a>; 4]>;

impl<'a> Scene<'a> {
    /// The share of the target that can be seen from the middle of the unit's front.
    pub(crate) fn share_in_view(&self, unit: UnitId, target: UnitId) -> f64 {
        self.samples_in_view(unit, target, SAMPLES.len()) as f64 / SAMPLES.len() as f64
    }

    pub(crate) fn sees(&self, unit: UnitId, target: UnitId) -> bool {
        self.samples_in_view(unit, target, 1) > 0
    }

    fn samples_in_view(&self, unit: UnitId, target: UnitId, enough: usize) -> usize {
        let seen = &self.unit(target).footprint;
        let eye = self.eye(unit, seen.centre);
        let whole = Disc { centre: seen.centre, radius: self.unit(target).radius };
        let points = LazyCell::new(|| {
            let across = seen.centre - eye;
            let (frontage, depth) = (seen.facing.right() * seen.half_front, seen.facing * seen.half_depth);
            let widest =
                if frontage.cross(across).abs() >= depth.cross(across).abs() { frontage } else { depth };
            SAMPLES.map(|sample| seen.centre + widest * sample)
        });
        let overhead = LazyCell::new(|| {
            (self.is_elevated(unit) || self.is_elevated(target))
                && self.about(unit, Some(target)).ask_truth(Ask::OverheadFire)
        });
        let is_blocked =
            |point: Point, by: &Obstacles<'_>| by.iter().any(|it| it.blocks(eye, point, || *overhead));
        let (mut obstacles, mut is_hidden) = (Obstacles::new(), [false; SAMPLES.len()]);
        // A crowded line is tried as it is searched, since it is mostly blocked long before its end.
        self.find_obstacles(unit, Some(target), whole, |obstacle| {
            if obstacles.len() == obstacles.inline_size() {
                is_hidden
                    .iter_mut()
                    .zip(*points)
                    .for_each(|(it, point)| *it = *it || is_blocked(point, &obstacles));
                obstacles.clear();
            }
            obstacles.push(obstacle);
            is_hidden == [true; SAMPLES.len()]
        });
        if obstacles.is_empty() {
            return enough;
        }
        let in_view = points
            .iter()
            .zip(is_hidden)
            .filter(|&(&point, is_hidden)| !is_hidden && !is_blocked(point, &obstacles));
        in_view.take(enough).count()
    }

    /// The middle of its front or, for a unit beyond an edge, the point of that edge nearest to what it looks at.
    #[inline]
    fn eye(&self, unit: UnitId, toward: Point) -> Point {
        let own = self.unit(unit);
        if own.is_beyond_edge { own.footprint.nearest_point(toward) } else { own.footprint.front() }
    }

    /// Whether terrain hides one point from another.
    pub(crate) fn is_screened(&self, from: Point, to: Point) -> bool {
        let (terrain, ray) = (&*self.board.terrain, Ray::new(from, to));
        for number in terrain.screen_index.near(from, to, 0.0) {
            let screen = &terrain.screens[number];
            if ray.may_meet(&screen.disc, 0.0)
                && screen.shape.lies_across(from, to)
                && !screen.is_overlooked_from(self.vantage(from, to))
            {
                return true;
            }
        }
        false
    }

    /// The height of the higher end of a line of sight; or 0, where all hills are alike and it cannot matter.
    #[inline]
    fn vantage(&self, from: Point, to: Point) -> u32 {
        if self.board.terrain.has_tiers { self.height_at(from).max(self.height_at(to)) } else { 0 }
    }

    /// In levels, from 0 on the flat.
    pub(crate) fn height_at(&self, point: Point) -> u32 {
        let near = self.board.terrain.heights_near(self.setup(), Bounds::between(point, point));
        near.filter(|it| it.shape.contains(point)).map(|it| it.height).max().unwrap_or(0)
    }

    /// Adds the shadows, to an eye on level ground, of the target and all between the unit and its latest move.
    pub(super) fn cast_shadows(&self, unit: UnitId, target: UnitId, shadows: &mut Shadows) {
        let eye = self.unit(unit).footprint.front();
        self.find_obstacles(unit, None, self.board.courses[target].disc, |obstacle| {
            match obstacle {
                Obstacle::Troops(id, footprint) if shadows.meets(footprint.centre) => {
                    // A unit hides no part of its own move.
                    let course = self.board.courses[id].disc;
                    let [a, b, c, d] = footprint.grown(-2.0 * HAIR).corners();
                    for ends in [[a, c], [b, d]] {
                        shadows.cast(ends, eye.distance(course.centre) + course.radius);
                    }
                }
                Obstacle::Piece(Screen { shape, disc, .. })
                    if shadows.meets(disc.centre) && !shape.contains(eye) =>
                {
                    let aside = (disc.centre - eye).unit().unwrap_or(Point::NORTH).right() * disc.radius;
                    let (left, right) = (disc.centre - aside, disc.centre + aside);
                    for (enters, leaves) in shape.crossings(left, right) {
                        let inside = [0.01, 0.99].map(|share| enters + share * (leaves - enters));
                        let depth = eye.distance(disc.centre) + disc.radius;
                        shadows.cast(inside.map(|at| left.lerp(right, at)), depth);
                    }
                }
                Obstacle::Troops(..) | Obstacle::Piece(_) => {}
            }
            false
        });
    }

    /// Visits whatever lies near enough to the line from the unit to `seen` to matter, but for `target`, until it `is_last`.
    fn find_obstacles(
        &self,
        unit: UnitId,
        target: Option<UnitId>,
        seen: Disc,
        mut is_last: impl FnMut(Obstacle<'a>) -> bool,
    ) {
        let (own, eye) = (self.unit(unit), self.eye(unit, seen.centre));
        let from = if own.is_beyond_edge { eye } else { own.footprint.centre };
        let (to, host) = (seen.centre, self.host(unit));
        let (ray, vantage) = (Ray::new(eye, to), self.vantage(from, to));
        for number in self.board.terrain.screen_index.near(eye, to, seen.radius) {
            let screen = &self.board.terrain.screens[number];
            // Sight reaches into a piece and out of it.
            if ray.may_meet(&screen.disc, seen.radius)
                && !screen.is_overlooked_from(vantage)
                && !screen.shape.contains(from)
                && !screen.shape.contains(to)
                && is_last(Obstacle::Piece(screen))
            {
                return;
            }
        }
        let (line, length) = (to - eye, eye.distance(to));
        let note = |id, other: &'a UnitState| {
            // The lines of sight fan out from the eye, so only the far end needs the target's breadth.
            let (offset, reach) = (other.footprint.centre - eye, other.radius * length);
            let along = offset.dot(line) + reach;
            let spread = seen.radius * (along / (length - seen.radius).max(0.0)).min(length);
            let is_near_line =
                length <= seen.radius || (along >= 0.0 && offset.cross(line).abs() <= reach + spread);
            is_near_line
                && id != host
                && Some(id) != target
                && self.about(id, None).ask_truth(Ask::BlocksSight)
                && is_last(Obstacle::Troops(id, &other.footprint))
        };
        self.find_among(([eye, to], seen.radius), |disc| ray.may_meet(disc, seen.radius), note);
    }

    pub(super) fn is_elevated(&self, unit: UnitId) -> bool {
        self.height_at(self.unit(unit).footprint.centre) > 0
    }
}

impl Obstacle<'_> {
    fn blocks(&self, eye: Point, point: Point, overhead: impl Fn() -> bool) -> bool {
        // Overhead fire needs the target to be farther from the obstacle than the firer is.
        let stops =
            |(enters, leaves): (f64, f64), is_high: bool| is_high || 1.0 - leaves <= enters || !overhead();
        match *self {
            Self::Troops(_, footprint) => {
                footprint.grown(-HAIR).crossing(eye, point, 0.0).is_some_and(|span| stops(span, false))
            }
            Self::Piece(Screen { shape, height, .. }) => {
                shape.is_passed_through(eye, point, |span| stops(span, *height > 0))
            }
        }
    }
}
