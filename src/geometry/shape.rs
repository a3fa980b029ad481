use std::sync::Arc;

use smallvec::SmallVec;

use super::bounds::{greater, lesser};
use super::segment::{Segment, Span, common, slab};
use super::skeleton::Skeleton;
use super::{Bounds, Footprint, Outline, Point, TOUCH};

/// A point this near a boundary is on it. It absorbs the error of arithmetic.
pub(super) const GRAZE: f64 = 1e-3;

/// Sorted, separate ranges of fractions of a segment.
pub(crate) type Spans = SmallVec<[(f64, f64); 2]>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form {
    Polygon(Vec<Point>),
    /// Polygons that lie apart, and may have holes. The inside is to the left of each ring.
    Pieces(Vec<Outline>),
    Circle {
        centre: Point,
        radius: f64,
    },
    /// Its bends and ends are round.
    Path {
        points: Vec<Point>,
        width: f64,
    },
    /// A stretch of a table edge, with no area.
    Line {
        from: Point,
        to: Point,
    },
    /// A shape of any other form, and everything within `distance` of it.
    Around {
        shape: Arc<Shape>,
        distance: f64,
    },
}

/// A part of the plane, boundary included. Every form is all that lies within some radius of a
/// chain of segments, or of the polygon that they close.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    form: Form,
    pub(super) core: Arc<Skeleton>,
    pub(super) radius: f64,
    bounds: Bounds,
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.form == other.form
    }
}

impl Shape {
    pub(crate) fn new(form: Form) -> Self {
        let (core, radius) = match &form {
            Form::Polygon(points) => (Skeleton::new(points, true), 0.0),
            Form::Pieces(pieces) => {
                (Skeleton::of_chains(&pieces.iter().flat_map(Outline::rings).collect::<Vec<_>>(), true), 0.0)
            }
            Form::Circle { centre, radius } => (Skeleton::new(&[*centre], false), *radius),
            Form::Path { points, width } => (Skeleton::new(points, false), width / 2.0),
            Form::Line { from, to } => (Skeleton::new(&[*from, *to], false), 0.0),
            Form::Around { shape, distance } => (Arc::clone(&shape.core), shape.radius + distance),
        };
        Self { form, bounds: core.bounds.grown(radius), core, radius }
    }

    /// The upright rectangle with these opposite corners.
    pub(crate) fn rect(a: Point, b: Point) -> Self {
        Self::new(Form::Polygon(Bounds::between(a, b).corners().to_vec()))
    }

    /// The shape and everything within `distance` of it.
    pub(crate) fn grown(&self, distance: f64) -> Self {
        Self::new(match &self.form {
            Form::Around { shape, distance: own } => {
                Form::Around { shape: Arc::clone(shape), distance: own + distance }
            }
            _ => Form::Around { shape: Arc::new(self.clone()), distance },
        })
    }

    pub(crate) fn form(&self) -> &Form {
        &self.form
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// How many segments it is drawn from, for budgets of work.
    pub(crate) fn complexity(&self) -> usize {
        self.core.segments.len()
    }

    /// From edge to edge; for very intricate shapes, only from box to box, which is no farther.
    pub(crate) fn least_distance(&self, other: &Self) -> f64 {
        const MOST_PAIRS: usize = 10_000;
        if self.complexity() * other.complexity() > MOST_PAIRS {
            return self.bounds.distance(&other.bounds);
        }
        let is_within = |a: &Self, b: &Self| b.core.first_points().any(|it| a.core.encloses(it));
        if is_within(self, other) || is_within(other, self) {
            return 0.0;
        }
        let pairs =
            self.core.segments.iter().flat_map(|a| other.core.segments.iter().map(|b| a.nearest_pair(b)));
        greater(
            pairs.map(|(a, b)| a.distance(b)).fold(f64::INFINITY, lesser) - self.radius - other.radius,
            0.0,
        )
    }

    /// Whether the shapes overlap or touch.
    pub(crate) fn meets(&self, other: &Self) -> bool {
        let is_near = |side: &Segment| !other.crossings_within(self.radius, side.from, side.to).is_empty();
        self.bounds.meets(&other.bounds)
            && (other.core.first_points().any(|it| self.contains(it))
                || self.core.segments.iter().any(is_near))
    }

    pub(crate) fn contains(&self, point: Point) -> bool {
        let (core, reach) = (&*self.core, self.radius + GRAZE);
        let near = Bounds { min: point, max: point }.grown(reach);
        core.bounds.meets(&near)
            && (core.encloses(point)
                || core.index.any(|it| it.meets(&near), |n| core.segments[n].is_within(reach, point)))
    }

    /// 0 for a point inside.
    pub(crate) fn distance_to_point(&self, point: Point) -> f64 {
        greater(self.nearest_on_core(point).distance(point) - self.radius, 0.0)
    }

    /// The point itself, if it is inside.
    pub(crate) fn nearest_point(&self, point: Point) -> Point {
        let on_core = self.nearest_on_core(point);
        let apart = on_core.distance(point);
        if apart <= self.radius { point } else { on_core.lerp(point, self.radius / apart) }
    }

    /// From edge to edge; 0 if they touch or overlap.
    pub(crate) fn distance_to(&self, footprint: &Footprint) -> f64 {
        if self.core.encloses(footprint.centre) {
            return 0.0;
        }
        let slack = footprint.half_front + footprint.half_depth;
        let (least, _) = self.core.nearest(footprint.centre, slack, |segment| gap(segment, footprint));
        greater(least - self.radius, 0.0)
    }

    /// Whether the footprint is wholly inside. It may touch the boundary.
    pub(crate) fn holds(&self, footprint: &Footprint) -> bool {
        let inner = footprint.grown(-TOUCH);
        if !self.bounds.grown(GRAZE).holds(&inner.bounds()) || !self.contains(inner.centre) {
            return false;
        }
        if self.core.is_filled && !self.core_comes_within(0.0, &inner) {
            return self.core.encloses(inner.centre) || self.holds_sides_of(&inner);
        }
        // Its sides may all be inside, and a hole between them.
        let surrounds_hole = || self.core.first_points().any(|it| inner.distance_to_point(it) <= 0.0);
        self.holds_sides_of(&inner) && !(matches!(self.form, Form::Pieces(_)) && surrounds_hole())
    }

    /// Touching is no overlap.
    pub(crate) fn overlaps(&self, footprint: &Footprint) -> bool {
        let inner = footprint.grown(-TOUCH);
        self.bounds.meets(&inner.bounds())
            && (self.core.encloses(inner.centre) || self.core_comes_within(self.radius, &inner))
    }

    /// Whether a segment passes through it, from outside to outside.
    pub(crate) fn lies_across(&self, from: Point, to: Point) -> bool {
        let Some(span) = self.plain_crossing(&Segment::new(from, to), self.radius + GRAZE) else {
            let spans = self.crossings(from, to);
            return spans
                .first()
                .zip(spans.last())
                .is_some_and(|(first, last)| first.0 > 0.0 && last.1 < 1.0);
        };
        span.is_some_and(|(enters, leaves)| enters > 0.0 && leaves < 1.0)
    }

    /// Whether a segment enters it and leaves again, over fractions of which `matters` is true.
    #[inline]
    pub(crate) fn is_passed_through(&self, from: Point, to: Point, matters: impl Fn(Span) -> bool) -> bool {
        let passes = |(enters, leaves): Span| {
            enters > 0.0 && leaves < 1.0 && leaves > enters && matters((enters, leaves))
        };
        match self.plain_crossing(&Segment::new(from, to), self.radius + GRAZE) {
            Some(span) => span.is_some_and(passes),
            None => self.crossings(from, to).into_iter().any(passes),
        }
    }

    /// The fractions of a segment that lie inside.
    pub(crate) fn crossings(&self, from: Point, to: Point) -> Spans {
        self.crossings_within(0.0, from, to)
    }

    /// The fractions of a segment that lie inside, or within `margin` of the shape.
    pub(crate) fn crossings_within(&self, margin: f64, from: Point, to: Point) -> Spans {
        let (core, reach) = (&*self.core, self.radius + margin + GRAZE);
        let mut spans = Spans::new();
        if !core.bounds.grown(reach).meets_segment(from, to) {
            return spans;
        }
        let (line, vector) = (Segment::new(from, to), to - from);
        if vector.length_squared() < GRAZE * GRAZE {
            spans.extend((self.distance_to_point(from) <= margin + GRAZE).then_some((0.0, 1.0)));
            return spans;
        }
        if let Some(span) = self.plain_crossing(&line, reach) {
            if let Some(span) = span.and_then(|span| common(span, (0.0, 1.0))) {
                spans.push(span);
            }
            return spans;
        }
        let mut add = |span| {
            if let Some(span) = common(span, (0.0, 1.0)) {
                merge(&mut spans, span);
            }
        };
        let (aside, is_bare_polygon) = (reach * vector.length(), core.is_filled && reach <= GRAZE);
        if core.is_filled && !core.add_enclosed(&line, aside, &mut add) && is_bare_polygon {
            return spans;
        }
        let near = line.bounds().grown(reach);
        core.index.each(
            |it| it.meets(&near) && it.grown(reach).straddles(from, vector),
            |number| {
                let side = &core.segments[number];
                let (a, b) = (vector.cross(side.from - from), vector.cross(side.to - from));
                // The cuts have found all of a polygon but the sides that the line runs along.
                let matters = if is_bare_polygon {
                    greater(a.abs(), b.abs()) <= aside
                } else {
                    lesser(a, b) <= aside && greater(a, b) >= -aside
                };
                if matters && let Some(span) = line.span_near(side, reach) {
                    add(span);
                }
            },
        );
        spans
    }

    /// For a circle, or an upright rectangle with no margin, the one span of an endless line that lies inside.
    #[inline]
    fn plain_crossing(&self, line: &Segment, reach: f64) -> Option<Option<Span>> {
        let (Bounds { min, max }, vector) = (self.core.bounds, line.vector());
        if min == max {
            return Some(line.span_in_circle(min, reach));
        }
        (self.core.is_upright_box && reach <= GRAZE).then(|| {
            let (start, half) = (line.from - self.core.bounds.centre(), (max - min) * 0.5);
            common(slab(start.x, vector.x, half.x + reach)?, slab(start.y, vector.y, half.y + reach)?)
        })
    }

    pub(super) fn nearest_on_core(&self, point: Point) -> Point {
        if self.core.encloses(point) {
            return point;
        }
        let (_, segment) = self.core.nearest(point, 0.0, |it| it.nearest_point(point).distance(point));
        segment.nearest_point(point)
    }

    fn core_comes_within(&self, distance: f64, footprint: &Footprint) -> bool {
        let near = footprint.bounds().grown(distance);
        self.core.index.any(
            |it| it.meets(&near),
            |number| {
                let segment = &self.core.segments[number];
                footprint.crossing(segment.from, segment.to, distance).is_some()
                    && gap(segment, footprint) <= distance
            },
        )
    }

    fn holds_sides_of(&self, footprint: &Footprint) -> bool {
        let corners = footprint.corners();
        (0..4).all(|side| self.crossings(corners[side], corners[(side + 1) % 4])[..] == [(0.0, 1.0)])
    }
}

fn gap(segment: &Segment, footprint: &Footprint) -> f64 {
    if segment.from == segment.to {
        return footprint.distance_to_point(segment.from);
    }
    if footprint.crossing(segment.from, segment.to, 0.0).is_some() {
        return 0.0;
    }
    let from_corners = footprint.corners().map(|it| (segment.nearest_point(it) - it).length_squared());
    let from_ends =
        lesser(footprint.distance_to_point(segment.from), footprint.distance_to_point(segment.to));
    lesser(from_corners.into_iter().fold(f64::INFINITY, lesser).sqrt(), from_ends)
}

/// Adds a span, joining it to those that it meets.
#[inline]
fn merge(spans: &mut Spans, span: (f64, f64)) {
    if spans.last().is_none_or(|last| last.1 < span.0) { spans.push(span) } else { merge_within(spans, span) }
}

fn merge_within(spans: &mut Spans, mut span: (f64, f64)) {
    let first = spans.partition_point(|it| it.1 < span.0);
    while let Some(&met) = spans.get(first).filter(|it| it.0 <= span.1) {
        span = (lesser(span.0, met.0), greater(span.1, met.1));
        spans.remove(first);
    }
    spans.insert(first, span);
}
