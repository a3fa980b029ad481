//! The map of the table, as one SVG file with its own legend.
//!
//! Signs and names are placed first, and the ground is then drawn round them.

mod brush;
mod buildings;
mod clutter;
mod contents;
mod country;
mod curve;
mod edges;
mod frame;
mod labels;
mod legend;
mod lines;
mod names;
mod natural;
mod notes;
mod overlay;
mod palette;
mod projection;
mod region;
mod shaping;
mod signs;
mod suggested;
mod svg;
mod symbols;
mod terrain;
#[cfg(test)]
mod tests;
mod text;
mod works;

use edges::EdgeNames;
use frame::MARGIN;
use labels::Board;
use legend::Legend;
use names::Lettering;
use notes::Notes;
use overlay::Overlay;
use palette::Palette;
pub(crate) use projection::Projection;
use signs::Signs;
use svg::{Canvas, Ink, Level};
pub(crate) use symbols::Emblem;
use terrain::Piece;

use super::fonts;
use crate::document::Livery;
use crate::geometry::{Bounds, Edge, Point, Table};
use crate::rules::{GroupId, PlaceId, SideId, UnitId};
use crate::setup::{Setup, Viewer};

/// In points: the width of the text on a sheet, at which the lettering is meant to be read.
const WIDTH: f64 = 510.0;

/// The same on a phone, which then shows the lettering at about the size that it has on paper.
const NARROW_WIDTH: f64 = 290.0;

/// The deepest that a table is drawn.
const DEEPEST: f64 = 345.0;

/// A table drawn shallower than this gets a gutter above and below, for the names that it has no room for.
const SHALLOW: f64 = 150.0;
const GUTTER: f64 = 30.0;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Options<'a> {
    pub mono: bool,
    /// Leaves out even the units that the author fixed, for a page that draws its own.
    pub without_units: bool,
    pub faults: &'a [Fault],
    /// For a phone: the table is drawn smaller, and the lettering is not.
    pub narrow: bool,
    /// For a cover: with no squares and no legend.
    pub is_ornament: bool,
}

/// A numbered mark on a draft.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Fault {
    pub number: usize,
    pub at: Spot,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spot {
    Unit(UnitId),
    Place(PlaceId),
    /// Marked where it deploys or enters.
    Group(GroupId),
}

#[derive(Debug, Clone)]
pub(crate) struct Map {
    pub svg: String,
    /// In points, which are also the units of its `viewBox`.
    pub height: f64,
    pub projection: Projection,
}

impl Map {
    /// The SVG with more elements drawn on top.
    pub(crate) fn with_overlay(&self, elements: &str) -> String {
        format!("{}{elements}</svg>\n", self.svg.trim_end().trim_end_matches("</svg>"))
    }
}

pub(crate) fn draw(setup: &Setup, options: &Options) -> Map {
    compose(setup, options).0
}

fn compose(setup: &Setup, options: &Options) -> (Map, Lettering) {
    let palette = Palette { mono: options.mono, liveries: SideId::BOTH.map(|side| Livery::of(setup, side)) };
    let width = if options.narrow { NARROW_WIDTH } else { WIDTH };

    let notes = if setup.viewer() == Viewer::Ground { Notes::default() } else { Notes::of(setup) };
    let features = contents::features(setup, &notes);
    let edges =
        EdgeNames::new(&features, &notes, palette, &lay_out(setup.table, width, &EdgeNames::default()).0);
    let (projection, field) = lay_out(setup.table, width, &edges);
    let places = contents::shown(features, &projection);
    let pieces: Vec<Piece> = places
        .iter()
        .filter_map(|shown| {
            Some(Piece {
                look: shown.feature.look?,
                region: &shown.region,
                height: shown.feature.place.height,
            })
        })
        .collect();

    let mut canvas = Canvas::default();
    canvas.path(Level::Paper, Ink::fill(palette.paper())).ring(&projection.frame().corners());
    canvas.path(Level::Frame, Ink::line(palette.ink(), 1.1)).ring(&projection.frame().corners());
    if !options.is_ornament {
        frame::draw(setup, &projection, palette, &mut canvas);
    }
    let mut board = Board::new(field, options.narrow, places.iter().map(|shown| &shown.region));
    frame::margins(projection.frame()).into_iter().for_each(|margin| board.reserve(margin));
    terrain::mark(&pieces, &mut board.clutter);

    let signs = Signs { palette, canvas: &mut canvas };
    let mut overlay = Overlay {
        setup,
        projection: &projection,
        signs,
        edges: &edges,
        board: &mut board,
        legend: Vec::new(),
    };
    let units = units_shown(setup, options);
    let suggested = if options.without_units { Vec::new() } else { suggested::positions(setup, &units) };
    let lettering = overlay.draw(&places, &notes, &units, &suggested, options.faults);
    let mut entries = legend::tidied(overlay.legend);
    entries.splice(0..0, legend::ground(setup, &places));
    terrain::paint(&pieces, palette, 1.0, &board.clutter, &mut canvas);

    // Gutters that no name has needed are trimmed off.
    let framed = projection.frame().grown(MARGIN);
    let used =
        lettering.labels.iter().fold(framed, |used, label| used.union(&label.area.bounds().grown(1.0)));
    let mut key = Canvas::default();
    let mut legend = Legend { setup, reader: setup.own_side(), palette, canvas: &mut key, width };
    let bottom = match options.is_ornament && lettering.keys.is_empty() {
        true => used.max.y,
        false => legend.draw(&entries, &lettering, projection.scale, used.max.y + 6.0),
    };

    let height = bottom.ceil();
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}pt\" height=\"{height}pt\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"{}, Verdana, sans-serif\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>{}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}<g aria-label=\"Legend\">\n{}</g>\n</svg>\n",
        fonts::FAMILY,
        svg::escaped(&text::cleaned(&setup.title)),
        canvas.elements(),
        key.elements(),
    );
    (Map { svg, height, projection }, lettering)
}

/// Where the table goes, and the field that names may use.
fn lay_out(table: Table, page: f64, edges: &EdgeNames) -> (Projection, Bounds) {
    let [north, south, west, east] =
        [Edge::North, Edge::South, Edge::West, Edge::East].map(|edge| edges.depth(edge));
    let room = page - 2.0 * MARGIN - west - east;
    let scale = (room / table.width).min((DEEPEST - (north + south) / 2.0) / table.depth);
    let (width, depth) = (table.width * scale, table.depth * scale);
    let [top, bottom] = [north, south]
        .map(|names| MARGIN + names.max(if depth < SHALLOW && page == WIDTH { GUTTER } else { 0.0 }));
    let projection =
        Projection { table, corner: Point::new(MARGIN + west + (room - width) / 2.0, top), scale };
    (projection, Bounds::between(Point::new(1.0, 1.0), Point::new(page - 1.0, top + depth + bottom - 1.0)))
}

/// Those that the author fixed, and those with a fault. An attached unit has no place of its own.
fn units_shown(setup: &Setup, options: &Options) -> Vec<UnitId> {
    let is_faulty = |id| options.faults.iter().any(|fault| fault.at == Spot::Unit(id));
    let is_fixed = |id: UnitId| setup.units[id].position.is_some_and(|position| position.fixed);
    let seen = setup.units.ids().filter(|&id| setup.units[id].with.is_none());
    let has_units = !options.without_units && setup.viewer() != Viewer::Ground;
    seen.filter(|&id| (is_fixed(id) && has_units) || is_faulty(id)).collect()
}
