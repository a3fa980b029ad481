//! Finds the few boxes, of many, that lie near a point or a line.

use crate::geometry::{Bounds, Point, Table, lesser};

/// Up to the first number of boxes are quicker to try one by one. Up to the second, a line is not worth cutting up.
const FEW: [usize; 2] = [3, 24];
/// How many strips the table is cut into, each way.
const STRIPS: usize = 128;
/// A line is searched along in at most this many pieces, each about this many strips long.
const MOST_PIECES: usize = 8;
const STRIPS_A_PIECE: f64 = 12.0;

/// The strips of a box's west and south edges, and of its east and north edges counted from the far end.
/// Two boxes may meet only if each number of one is no more than that of the other turned inside out.
type Edges = [u8; 4];

/// The boxes round the pieces of a line, turned inside out, up to the first that is [`NOWHERE`].
type Pieces = [Edges; MOST_PIECES];
/// For 64 boxes, each edge and each strip: a bit for every box whose edge is not past that strip.
type Strips = [[u64; STRIPS]; 4];

/// Those of a box that has not been set, which meets nothing.
const NOWHERE: Edges = [STRIPS as u8; 4];

/// Numbered boxes that may move. It gives numbers in ascending order, so using it never changes a game.
#[derive(Clone)]
pub(super) struct StripIndex {
    count: usize,
    /// Strips to a unit of length, each way.
    scale: Point,
    edges: Vec<Edges>,
    bits: Vec<Strips>,
}

impl StripIndex {
    pub(super) fn new(table: &Table, count: usize) -> Self {
        let indexed = if count > FEW[0] { count } else { 0 };
        Self {
            count,
            scale: Point::new(STRIPS as f64 / table.width, STRIPS as f64 / table.depth),
            edges: vec![NOWHERE; indexed],
            bits: vec![[[0; STRIPS]; 4]; indexed.div_ceil(64)],
        }
    }

    pub(super) fn of(table: &Table, boxes: impl ExactSizeIterator<Item = Bounds>) -> Self {
        let mut index = Self::new(table, boxes.len());
        boxes.enumerate().for_each(|(number, bounds)| index.set(number, || bounds));
        index
    }

    #[inline(always)]
    fn edges_of(&self, min: Point, max: Point) -> Edges {
        let (strip, last) = (|at: f64| (at as u8).min(STRIPS as u8 - 1), STRIPS as u8 - 1);
        let Point { x, y } = self.scale;
        [strip(min.x * x), strip(min.y * y), last - strip(max.x * x), last - strip(max.y * y)]
    }

    #[inline]
    pub(super) fn set(&mut self, number: usize, bounds: impl FnOnce() -> Bounds) {
        if number >= self.edges.len() {
            return;
        }
        let Bounds { min, max } = bounds();
        let now = self.edges_of(min, max);
        let before = std::mem::replace(&mut self.edges[number], now);
        for (edge, strips) in self.bits[number / 64].iter_mut().enumerate() {
            let crossed = usize::from(before[edge].min(now[edge]))..usize::from(before[edge].max(now[edge]));
            strips[crossed].iter_mut().for_each(|bits| *bits ^= 1 << (number % 64));
        }
    }

    /// Every box that comes within `margin` of the segment, which may have no length, and perhaps some others.
    #[inline(always)]
    pub(super) fn near(&self, from: Point, to: Point, margin: f64) -> Near<'_> {
        let mut near = Near { rest: &[], pieces: [NOWHERE; MOST_PIECES], first: 0, found: 0 };
        match &self.bits[..] {
            [] => near.found = (1 << self.count) - 1,
            [strips] if self.count <= FEW[1] => {
                near.found = meeting(strips, self.inside_out(from, to, margin))
            }
            [strips, rest @ ..] => {
                near = Near { rest, pieces: self.pieces(from, to, margin), ..near };
                near.found = meeting_any(strips, near.pieces);
            }
        }
        near
    }

    #[inline(always)]
    fn inside_out(&self, from: Point, to: Point, margin: f64) -> Edges {
        let Bounds { min, max } = Bounds::between(from, to).grown(margin);
        self.edges_of(max, min)
    }

    #[inline(never)]
    fn pieces(&self, from: Point, to: Point, margin: f64) -> Pieces {
        let (way, mut pieces) = (to - from, [NOWHERE; MOST_PIECES]);
        let across = (way.x * self.scale.x).abs().min((way.y * self.scale.y).abs());
        let count = (1 + (across / STRIPS_A_PIECE) as usize).min(MOST_PIECES);
        let step = way * (1.0 / count as f64);
        // Each piece's edges are the last one's, a step further on. The slack allows for rounding.
        let Bounds { min, max } = Bounds::between(from, from + step).grown(margin);
        let (Point { x, y }, slack) = (self.scale, 1e-6);
        let mut edges =
            [max.x * x, max.y * y, STRIPS as f64 - min.x * x, STRIPS as f64 - min.y * y].map(|it| it + slack);
        let steps = [step.x * x, step.y * y, -step.x * x, -step.y * y];
        for piece in &mut pieces[..count] {
            *piece = edges.map(|at| lesser(at, (STRIPS - 1) as f64) as u8);
            edges = std::array::from_fn(|edge| edges[edge] + steps[edge]);
        }
        pieces
    }
}

/// A bit for each of 64 boxes that may meet one that has been turned inside out.
#[inline(always)]
fn meeting(strips: &Strips, edges: Edges) -> u64 {
    let bits = |edge: usize| strips[edge][usize::from(edges[edge]) % STRIPS];
    bits(0) & bits(1) & bits(2) & bits(3)
}

#[inline(never)]
fn meeting_any(strips: &Strips, pieces: Pieces) -> u64 {
    pieces.into_iter().take_while(|&it| it != NOWHERE).fold(0, |found, it| found | meeting(strips, it))
}

pub(super) struct Near<'a> {
    rest: &'a [Strips],
    pieces: Pieces,
    /// A bit for each box still to be given, counting from `first`.
    found: u64,
    first: usize,
}

impl Iterator for Near<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.found == 0 {
            self.found = meeting_any(self.rest.split_off_first()?, self.pieces);
            self.first += 64;
        }
        let number = self.first + self.found.trailing_zeros() as usize;
        self.found &= self.found - 1;
        Some(number)
    }
}
