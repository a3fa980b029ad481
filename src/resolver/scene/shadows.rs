//! What is surely out of sight from one point, so that most of a large army need not be looked for.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::geometry::{Disc, Point};

/// How many wedges the circle round the eye is cut into.
const WEDGES: usize = 512;
const USUAL_OBSTACLES: usize = 100;

pub(super) struct Shadows {
    eye: Point,
    /// For each wedge, the distance beyond which all of it is hidden.
    depths: [f32; WEDGES],
    /// The centres of the obstacles that have cast theirs, as bits.
    obstacles: FxHashSet<[u64; 2]>,
}

/// The wedges that something may lie in, and the least that its distance can be.
#[derive(Clone)]
pub(super) struct Silhouette {
    /// They may run on past the last, and so round to the first.
    wedges: Range<u16>,
    distance: f32,
}

/// The wedges, as fractions, from one direction anticlockwise to another.
fn sweep(first: Point, last: Point) -> (f64, f64) {
    // It grows as the angle does, which is all that matters here, and needs no trigonometry.
    let wedge = |way: Point| {
        let slant = way.y / (way.x.abs() + way.y.abs());
        WEDGES as f64 / 4.0 * if way.x < 0.0 { 3.0 - slant } else { 1.0 + slant }
    };
    let (from, to) = (wedge(first), wedge(last));
    (from, if to < from { to + WEDGES as f64 } else { to })
}

impl Shadows {
    pub(super) fn new(eye: Point) -> Self {
        Self {
            eye,
            depths: [f32::INFINITY; WEDGES],
            obstacles: FxHashSet::with_capacity_and_hasher(USUAL_OBSTACLES, Default::default()),
        }
    }

    /// Whether the obstacle with this centre is met for the first time.
    pub(super) fn meets(&mut self, centre: Point) -> bool {
        self.obstacles.insert([centre.x, centre.y].map(f64::to_bits))
    }

    /// Nothing that is past this segment, and farther than `depth`, can be seen.
    pub(super) fn cast(&mut self, ends: [Point; 2], depth: f64) {
        let [a, b] = ends.map(|end| end - self.eye);
        let (from, to) = if a.cross(b) > 0.0 { sweep(a, b) } else { sweep(b, a) };
        if to - from < WEDGES as f64 / 2.0 {
            let (first, end, depth) = (from as usize + 1, to as usize, (depth * 1.001) as f32);
            let deepen = |known: &mut f32| *known = if depth < *known { depth } else { *known };
            for wedges in [first..end.min(WEDGES), first.saturating_sub(WEDGES)..end.saturating_sub(WEDGES)] {
                self.depths.get_mut(wedges).unwrap_or_default().iter_mut().for_each(deepen);
            }
        }
    }

    /// None for a disc too near to be worth asking about.
    pub(super) fn silhouette(&self, disc: Disc) -> Option<Silhouette> {
        let way = disc.centre - self.eye;
        let distance = way.length() - disc.radius;
        (distance > disc.radius / 4.0).then(|| {
            let aside = way.right() * (disc.radius / distance + 1e-6);
            let (from, to) = sweep(way + aside, way - aside);
            Silhouette { wedges: from as u16..to as u16 + 1, distance: distance as f32 }
        })
    }

    #[inline]
    pub(super) fn hide(&self, thing: &Silhouette) -> bool {
        let (first, end) = (usize::from(thing.wedges.start), usize::from(thing.wedges.end));
        let is_dark = |wedge: usize| self.depths[wedge % WEDGES] < thing.distance;
        match self.depths.get(first..end) {
            Some(depths) => depths.iter().all(|&depth| depth < thing.distance),
            None => (first..end).all(is_dark),
        }
    }
}
