//! The squares of the map, by which a reader finds a place that the text names.

use super::Voice;
use crate::geometry::{Bounds, Edge, Form, MILLIMETRE, Point};
use crate::rules::PlaceId;
use crate::setup::{Grid, Measuring, Setup};

/// The scenario's grid or, if it has none, one that depends only on the table, and so is the same for every reader.
pub(crate) fn grid(setup: &Setup) -> Grid {
    let longest = setup.table.width.max(setup.table.depth);
    let unit = setup.unit();
    let steps: &[f64] = match setup.measuring {
        Measuring::Inches => &[1.0, 3.0, 6.0, 12.0, 24.0, 48.0, 120.0, 240.0, 480.0],
        Measuring::Centimetres => &[2.0, 5.0, 10.0, 20.0, 30.0, 50.0, 100.0, 500.0, 1000.0],
        Measuring::BaseWidths => &[1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 500.0],
    };
    // The largest that gives at least six squares along the table.
    let step = steps.iter().rfind(|&&step| 6.0 * step * unit <= longest + MILLIMETRE).unwrap_or(&steps[0]);
    let square = (step * unit).max(longest / 24.0);
    setup.grid.unwrap_or(Grid { square, letters_from: Edge::West, numbers_from: Edge::South })
}

/// How many squares lie across the table from an edge. Unless the grid is the author's, a last sliver joins its neighbour.
pub(crate) fn count(setup: &Setup, from: Edge) -> u64 {
    let (table, sliver) = (setup.table, if setup.grid.is_some() { 1e-6 } else { 0.25 });
    (2.0 * table.distance_to(from, table.centre()) / grid(setup).square - sliver).ceil().max(1.0) as u64
}

impl Voice<'_> {
    /// "D4". Nothing for a place that is not on the reader's map, or for terrain too large to miss.
    pub(super) fn squares_of(&self, id: PlaceId) -> Option<String> {
        let (setup, place) = (self.setup, &self.setup.places[id]);
        let most = if matches!(place.shape.form(), Form::Path { .. }) { 6 } else { 16 };
        let found = (self.gives_squares && place.shape.is_on(&setup.table))
            .then(|| covering(setup, place.shape.bounds()));
        let found = found.filter(|&(_, count)| place.kind().is_none() || count <= most);
        found.map(|(squares, _)| squares)
    }
}

/// "D4", or "B2–C3" for the block of squares that the box lies in, with how many they are.
fn covering(setup: &Setup, area: Bounds) -> (String, u64) {
    let (grid, table) = (grid(setup), setup.table);
    let corners: [Point; 2] = [area.min, area.max].map(|corner| table.clamp(corner));
    let span = |from: Edge| {
        let [a, b] = corners.map(|corner| table.distance_to(from, corner) / grid.square);
        let last = (count(setup, from) - 1) as f64;
        // A square that it only grazes is not named.
        let slack = ((a - b).abs() / 2.0).min(0.15);
        let first = (a.min(b) + slack).floor().min(last);
        [first, ((a.max(b) - slack).ceil() - 1.0).clamp(first, last)].map(|index| index as u64)
    };
    let (letters, numbers) = (span(grid.letters_from), span(grid.numbers_from));
    let [first, last] = [0, 1].map(|end| format!("{}{}", Grid::letters(letters[end]), numbers[end] + 1));
    let count = (letters[1] - letters[0] + 1) * (numbers[1] - numbers[0] + 1);
    (if count == 1 { first } else { format!("{first}–{last}") }, count)
}
