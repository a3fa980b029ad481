//! The outline that a piece is drawn with: exact for what was built, and natural for what grew or wore away.

use super::natural::{self, Meander};
use super::region::{Region, Strip, UNSEEN};
use super::{Projection, curve, terrain};
use crate::geometry::{Bounds, Edge, Form, Point, Shape, Table};
use crate::rules::Look;

/// The furthest, in points, that a rounded bend strays from the true line.
const SOFTENING: f64 = 3.0;

/// A path with more visible bends than this is smoothed, as outlining it costs the square of their number.
const MOST_BENDS: usize = 400;

/// A rectangle this many times as long as it is wide runs in a line.
const LONG: f64 = 3.5;

/// Past this many of each, the rest do not affect the water.
const MOST_NEIGHBOURS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Exact,
    /// Exact, and along a line if it is long.
    Built,
    /// Along a line, with rounded bends.
    Way,
    Flowing,
    /// Natural, and along a line if it is a path.
    Worn,
}

fn manner(look: Look) -> Manner {
    match look {
        Look::Bridge | Look::Building | Look::Ruin => Manner::Exact,
        Look::Earthwork | Look::Field | Look::Orchard => Manner::Exact,
        Look::Wall | Look::Hedge | Look::Fence | Look::Trench => Manner::Built,
        Look::Road | Look::Track | Look::Railway => Manner::Way,
        Look::River | Look::Stream => Manner::Flowing,
        Look::Hill | Look::Rough | Look::Marsh | Look::Woods | Look::Lake | Look::Cliff => Manner::Worn,
        Look::Sand | Look::Scrub | Look::Palms | Look::Gully | Look::Ford | Look::Town => Manner::Worn,
    }
}

pub(super) struct Shaper<'a> {
    projection: &'a Projection,
    waters: Vec<&'a Shape>,
    crossings: Vec<Bounds>,
}

impl<'a> Shaper<'a> {
    pub(super) fn new(projection: &'a Projection, pieces: &[(Look, &'a Shape)]) -> Self {
        let shapes = |wanted: fn(Look) -> bool| {
            pieces
                .iter()
                .filter(move |(look, _)| wanted(*look))
                .map(|(_, shape)| *shape)
                .take(MOST_NEIGHBOURS)
        };
        let on_page = |shape: &Shape| Bounds::around(projection.points(&shape.bounds().corners()));
        Self {
            projection,
            waters: shapes(terrain::is_water).collect(),
            crossings: shapes(|look| matches!(look, Look::Bridge | Look::Ford)).map(on_page).collect(),
        }
    }

    pub(super) fn region(&self, shape: &Shape, look: Option<Look>) -> Region {
        let (projection, manner) = (self.projection, look.map_or(Manner::Exact, manner));
        let is_path = matches!(shape.form(), Form::Path { .. });
        let may_be_long =
            matches!(manner, Manner::Built | Manner::Way | Manner::Flowing) || look == Some(Look::Cliff);
        let Some((mut middle, width)) = middle_line(shape).filter(|_| is_path || may_be_long) else {
            let region = Region::new(shape, projection);
            return if matches!(manner, Manner::Worn | Manner::Flowing) {
                weathered(&region)
            } else {
                region
            };
        };
        middle = self.simplified(&middle);
        if matches!(manner, Manner::Way | Manner::Flowing | Manner::Worn) {
            middle = curve::softened(&middle, (SOFTENING / projection.scale).min(width / 2.0));
        }
        if manner == Manner::Flowing {
            return self.flowing(shape, middle, width, look == Some(Look::Stream));
        }
        if is_path && manner != Manner::Exact {
            each_end(&mut middle, |end, out| past_edge(&projection.table, end, out, width));
        }
        let strip = Strip { middle: projection.points(&middle), width: width * projection.scale };
        let path = is_path.then(|| Shape::new(Form::Path { points: middle, width }));
        let region = Region::new(path.as_ref().unwrap_or(shape), projection);
        if manner == Manner::Worn && look != Some(Look::Cliff) { weathered(&region) } else { region }
            .along(strip)
    }

    fn simplified(&self, points: &[Point]) -> Vec<Point> {
        let mut tolerance = UNSEEN / self.projection.scale;
        let mut points = curve::thinned(points, tolerance);
        while points.len() > MOST_BENDS {
            tolerance *= 2.0;
            points = curve::thinned(&points, tolerance);
        }
        points
    }

    /// Each end runs off the table, or into other water, or else, for a stream, dwindles to a spring.
    fn flowing(&self, shape: &Shape, mut middle: Vec<Point>, width: f64, may_dwindle: bool) -> Region {
        let (projection, is_ring) = (self.projection, middle.first() == middle.last());
        let is_path = matches!(shape.form(), Form::Path { .. });
        let mut springs = Vec::new();
        each_end(&mut middle, |end, out| {
            let others = self.waters.iter().filter(|other| !std::ptr::eq(**other, shape));
            let mouth = others.copied().find(|other| other.distance_to_point(end) <= width * 0.55);
            // The bank of a lake may have been drawn a little way in.
            let deeper = end + out * (natural::FURTHEST / projection.scale);
            match (past_edge(&projection.table, end, out, width), mouth) {
                (Some(beyond), _) => Some(beyond),
                (None, Some(other)) if other.contains(deeper + out * width) => Some(deeper),
                (None, Some(other))
                    if [0.25, 0.6].iter().any(|it| other.contains(end + out * (it * width))) =>
                {
                    None
                }
                (None, None) if may_dwindle && !is_ring => {
                    springs.push(projection.point(end));
                    None
                }
                // The round end keeps within a rectangle, as at the outside of a bend.
                (None, _) => (!is_path).then(|| end - out * (width / 2.0)),
            }
        });
        let (spine, drawn_width) = (projection.points(&middle), width * projection.scale);
        let (frame, crossings) = (projection.frame(), &self.crossings[..]);
        let meander = Meander { frame, crossings, spine: &spine, width: drawn_width, springs: &springs };
        let region = Region::new(&Shape::new(Form::Path { points: middle, width }), projection);
        let strip = Strip { middle: meander.chain(&spine), width: drawn_width };
        region.reshaped(|rim| meander.chain(rim)).along(strip)
    }
}

fn weathered(region: &Region) -> Region {
    let thickness = region.thickness();
    region.reshaped(|rim| natural::weathered(rim, thickness))
}

/// The middle line and the width of a path, or of a long rectangle.
fn middle_line(shape: &Shape) -> Option<(Vec<Point>, f64)> {
    match shape.form() {
        Form::Path { points, width } => Some((points.clone(), *width)),
        Form::Polygon(corners) => {
            let [a, b, c, d] = curve::oblong(corners)?;
            let (width, ends) = (a.distance(b), vec![a.lerp(b, 0.5), c.lerp(d, 0.5)]);
            (curve::length(&ends) >= LONG * width).then_some((ends, width))
        }
        Form::Pieces(_) | Form::Circle { .. } | Form::Line { .. } | Form::Around { .. } => None,
    }
}

/// Moves each end of an open line, if `moved` says where to, given the end and the way out from it.
fn each_end(line: &mut [Point], mut moved: impl FnMut(Point, Point) -> Option<Point>) {
    if line.len() < 2 || line.first() == line.last() {
        return;
    }
    let last = line.len() - 1;
    for (end, inner) in [(0, line[1]), (last, line[last - 1])] {
        let out = (line[end] - inner).unit();
        line[end] = out.and_then(|out| moved(line[end], out)).unwrap_or(line[end]);
    }
}

/// For a line that ends at the table's edge, a point so far beyond that no round end shows.
fn past_edge(table: &Table, end: Point, out: Point, width: f64) -> Option<Point> {
    let leaves_by = |edge: Edge| table.distance_to(edge, end) <= width / 2.0 && out.dot(edge.inward()) < -0.2;
    Edge::ALL.into_iter().any(leaves_by).then(|| end + out * (2.0 * width))
}
