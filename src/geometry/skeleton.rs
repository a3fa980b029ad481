use std::cell::Cell;
use std::sync::Arc;

use smallvec::SmallVec;

use super::bounds::{greater, lesser};
use super::index::Index;
use super::segment::Segment;
use super::shape::GRAZE;
use super::{Bounds, Point};

/// The chain of segments, or the polygon that they close, round which a shape is drawn.
#[derive(Debug)]
pub(super) struct Skeleton {
    /// Never empty.
    pub(super) segments: Vec<Segment>,
    /// The number of the first segment of each chain.
    starts: SmallVec<[usize; 1]>,
    pub(super) is_filled: bool,
    /// Whether it fills its bounds.
    pub(super) is_upright_box: bool,
    pub(super) index: Index,
    pub(super) bounds: Bounds,
}

impl Skeleton {
    pub(super) fn new(points: &[Point], is_filled: bool) -> Arc<Self> {
        Self::of_chains(&[points], is_filled)
    }

    /// Filled, a point is inside if an odd number of the chains enclose it.
    pub(super) fn of_chains(chains: &[&[Point]], is_filled: bool) -> Arc<Self> {
        let (mut segments, mut starts) = (Vec::new(), SmallVec::<[usize; 1]>::new());
        for points in chains {
            starts.push(segments.len());
            let ends = points.iter().skip(1).chain(points.first().filter(|_| is_filled));
            segments
                .extend(points.iter().zip(ends).filter(|(a, b)| a != b).map(|(&a, &b)| Segment::new(a, b)));
        }
        let bounds = Bounds::around(chains.iter().copied().flatten().copied());
        if segments.is_empty() {
            segments.push(Segment::new(bounds.min, bounds.min));
        }
        starts.dedup();
        starts.retain(|start| *start < segments.len());
        let index = Index::new(segments.iter().map(Segment::bounds).collect());
        let is_a_side = |side: &Segment| side.from.x == side.to.x || side.from.y == side.to.y;
        let has_corner = |&corner: &Point| segments.iter().any(|side| side.from == corner);
        let is_upright_box = is_filled
            && segments.len() == 4
            && segments.iter().all(is_a_side)
            && bounds.corners().iter().all(has_corner);
        Arc::new(Self { segments, starts, is_filled, is_upright_box, index, bounds })
    }

    /// For each chain, the points that its segments join, each once if it is closed.
    pub(super) fn chains(&self) -> impl Iterator<Item = Vec<Point>> {
        let ends = self.starts.iter().skip(1).copied().chain([self.segments.len()]);
        self.starts.iter().zip(ends).map(|(&start, end)| {
            let segments = &self.segments[start..end];
            let last = segments.last().filter(|last| !self.is_filled && last.from != last.to);
            segments.iter().map(|segment| segment.from).chain(last.map(|last| last.to)).collect()
        })
    }

    pub(super) fn first_points(&self) -> impl Iterator<Item = Point> {
        self.starts.iter().map(|&start| self.segments[start].from)
    }

    pub(super) fn encloses(&self, point: Point) -> bool {
        if !self.is_filled || !self.bounds.contains(point) {
            return false;
        }
        let mut is_inside = false;
        self.index.each(
            |it| it.min.y <= point.y && point.y < it.max.y && point.x <= it.max.x,
            |number| {
                let side = &self.segments[number];
                let is_east = (side.vector().cross(point - side.from) > 0.0) == (side.to.y > side.from.y);
                is_inside ^= is_east && side.from.y != side.to.y;
            },
        );
        is_inside
    }

    /// The least `distance` of any segment, given that none is less than its distance from
    /// `centre` minus `slack`; and that segment.
    pub(super) fn nearest(
        &self,
        centre: Point,
        slack: f64,
        distance: impl Fn(&Segment) -> f64,
    ) -> (f64, &Segment) {
        let mut nearest = &self.segments[0];
        let least = Cell::new(distance(nearest));
        self.index.each(
            |it| (it.clamp(centre) - centre).length_squared() < (least.get() + slack) * (least.get() + slack),
            |number| {
                let segment = &self.segments[number];
                let apart = if number == 0 { f64::INFINITY } else { distance(segment) };
                if apart < least.get() {
                    least.set(apart);
                    nearest = segment;
                }
            },
        );
        (least.get(), nearest)
    }

    /// Adds the fractions of an endless line that the polygon encloses. Gives whether some side lies along the
    /// line, with neither end's cross product over `aside`.
    #[inline]
    pub(super) fn add_enclosed(&self, line: &Segment, aside: f64, mut add: impl FnMut((f64, f64))) -> bool {
        let vector = line.vector();
        let (mut cuts, mut lies_along) = (SmallVec::<[f64; 8]>::new(), false);
        let offsets =
            |side: &Segment| (vector.cross(side.from - line.from), vector.cross(side.to - line.from));
        let mut cut = |side: &Segment| {
            let (a, b) = offsets(side);
            lies_along |= a.abs() <= aside && b.abs() <= aside;
            if (a > 0.0) != (b > 0.0) {
                let cut = side.from.lerp(side.to, a / (a - b));
                cuts.push(vector.dot(cut - line.from) / vector.length_squared());
            }
        };
        match &self.index {
            // A side is quicker to try than its box.
            Index::List(_) => {
                for side in &self.segments {
                    let (a, b) = offsets(side);
                    if a * b <= aside * aside {
                        cut(side);
                    }
                }
            }
            tree => {
                tree.each(|it| it.grown(GRAZE).straddles(line.from, vector), |it| cut(&self.segments[it]))
            }
        }
        if let [a, b] = cuts[..] {
            add((lesser(a, b), greater(a, b)));
        } else {
            cuts.sort_unstable_by(f64::total_cmp);
            cuts.chunks_exact(2).for_each(|pair| add((pair[0], pair[1])));
        }
        lies_along
    }
}
