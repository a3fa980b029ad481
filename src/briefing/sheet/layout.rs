//! Measurements for laying out the table.

use super::deployment::is_fixed;
use super::{nonempty, section};
use crate::document::{Align, Block, Column, Row, Table, Text};
use crate::english::{capitalised, direction, listed, number, sentence};
use crate::geometry::{Bounds, Form, Join, Point, Shape};
use crate::setup::{Measuring, Place, PlaceRole, Site};
use crate::wording::{Voice, length, place_title, size};

/// A polygon with more is given by its extent, and laid out from the map.
const MOST_CORNERS: usize = 4;
/// A longer line is given by this many of its points.
const MOST_POINTS: usize = 12;

pub(super) fn blocks(voice: &Voice) -> Vec<Block> {
    let setup = voice.setup;
    let places = |is_terrain: bool| {
        let places = setup.places.iter().filter(|place| place.kind().is_some() == is_terrain);
        let places = places.filter(|place| !matches!(place.role, PlaceRole::Decided(_)));
        places.map(|place| Row::Cells(vec![name(voice, place), position(voice, place).into()])).collect()
    };
    let units = setup.units.entries().filter(|&(id, _)| is_fixed(setup, id)).filter_map(|(_, unit)| {
        let position = unit.position?;
        let words =
            format!("Centred on {}, facing {}.", voice.point(position.centre), direction(position.facing));
        Some(Row::Cells(vec![capitalised(&unit.title).into(), words.into()]))
    });
    let parts = [
        ("Terrain", places(true)),
        ("Zones and markers", places(false)),
        ("Troops in fixed positions", units.collect()),
    ];
    let rows = parts.into_iter().flat_map(|(title, rows): (&str, Vec<Row>)| {
        (!rows.is_empty()).then(|| Row::Band { text: title.into(), depth: 0 }).into_iter().chain(rows)
    });
    let columns = vec![Column::new("", Align::Left, 1), Column::new("", Align::Left, 3)];
    let table =
        nonempty(rows.collect()).map(|rows| Block::Compact(vec![Block::Table(Table { columns, rows })]));
    section("Laying out the table", [Block::paragraph(key(voice))].into_iter().chain(table))
}

fn key(voice: &Voice) -> String {
    let setup = voice.setup;
    let measure = match setup.measuring {
        Measuring::Inches => "inches".to_owned(),
        Measuring::Centimetres => "centimetres".to_owned(),
        Measuring::BaseWidths => format!("base widths of {}", setup.base_in_words()),
    };
    let squares =
        setup.grid.map(|grid| format!(" The map’s squares are {} across.", length(setup, grid.square)));
    format!(
        "The table is {}.{} A position is measured in {measure} from the south-west corner: first east, then north.",
        size(setup, setup.table.width, setup.table.depth),
        squares.unwrap_or_default(),
    )
}

/// Its title, and its kind where the title does not say it.
fn name(voice: &Voice, place: &Place) -> Text {
    let words = capitalised(&place_title(voice.setup, place));
    let title = Text::from(words.as_str());
    let kind = place.kind().map(|kind| voice.setup.rules.kinds[kind].title.to_lowercase());
    match kind.filter(|kind| !words.to_lowercase().contains(kind.trim_end_matches('s'))) {
        Some(kind) => title.plain(" ").aside(format!("({kind})")),
        None => title,
    }
}

fn position(voice: &Voice, place: &Place) -> String {
    sentence(&match (place.shape.form(), &place.site) {
        (Form::Circle { centre, radius }, _) if place.role == PlaceRole::Marker => {
            format!("all within {} of {}", length(voice.setup, *radius), voice.point(*centre))
        }
        (_, Site::Drawn(shape)) => measurements(voice, shape),
        (_, Site::Place(other)) => format!("the same ground as {}", voice.place(*other)),
        (_, site) => described(voice, site),
    })
}

fn described(voice: &Voice, site: &Site) -> String {
    let setup = voice.setup;
    let part = |site: &Site| match site {
        Site::Joined(..) => format!("({})", described(voice, site)),
        _ => described(voice, site),
    };
    let turned = |noun: &str, centre: Point, extent: Point, degrees: f64| {
        let turn = match degrees {
            0.0 => String::new(),
            ..=180.0 => format!(" and turned {}° clockwise", number(degrees)),
            _ => format!(" and turned {}° anticlockwise", number(360.0 - degrees)),
        };
        format!("{noun}, {}, centred on {}{turn}", size(setup, extent.x, extent.y), voice.point(centre))
    };
    match site {
        Site::Drawn(shape) => {
            let noun = match shape.form() {
                Form::Line { .. } => "",
                Form::Circle { .. } => "a circle ",
                Form::Path { .. } => "a strip ",
                Form::Polygon(_) | Form::Pieces(_) | Form::Around { .. } => "an area ",
            };
            format!("{noun}{}", measurements(voice, shape))
        }
        Site::Oval { centre, size, degrees } => turned("an oval", *centre, *size, *degrees),
        Site::TurnedRect { upright, degrees } => {
            turned("a rectangle", upright.centre(), upright.max - upright.min, *degrees)
        }
        Site::Place(place) => voice.place(*place),
        Site::Within { distance, of } => {
            format!("all within {} of {}", length(setup, *distance), described(voice, of))
        }
        Site::Outside { distance: 0.0, of } => format!("all the table outside {}", described(voice, of)),
        Site::Outside { distance, of } => {
            format!("all the table more than {} from {}", length(setup, *distance), described(voice, of))
        }
        Site::Outline { width, of } => {
            format!("{} wide, all round {}", length(setup, *width), described(voice, of))
        }
        Site::Joined(join, parts) => {
            let lead = if *join == Join::Except { described(voice, &parts[0]) } else { part(&parts[0]) };
            let rest: Vec<String> = parts[1..].iter().map(part).collect();
            match join {
                Join::Any => format!("{lead}, together with {}", listed(rest, "and")),
                Join::All => {
                    format!("the ground common to {}", listed([lead].into_iter().chain(rest), "and"))
                }
                Join::Except => format!("{lead}, but not {}", listed(rest, "or")),
            }
        }
    }
}

fn measurements(voice: &Voice, shape: &Shape) -> String {
    let setup = voice.setup;
    match shape.form() {
        Form::Circle { centre, radius } => {
            format!("{} across, centred on {}", length(setup, 2.0 * radius), voice.point(*centre))
        }
        Form::Path { points, width } => {
            let step = points.len().div_ceil(MOST_POINTS);
            let between = points.iter().take(points.len() - 1).step_by(step).skip(1);
            let by = nonempty(between.map(|&point| voice.point(point)).collect())
                .map(|points: Vec<String>| format!(" by {}", listed(points, "and")));
            let [from, to] = [0, points.len() - 1].map(|end| voice.point(points[end]));
            format!("{} wide, from {from}{} to {to}", length(setup, *width), by.unwrap_or_default())
        }
        Form::Line { from, to } => {
            let edge = shape.edge_spans(&setup.table).first().map_or("table’s", |(edge, ..)| edge.name());
            format!("the {edge} edge, from {} to {}", voice.point(*from), voice.point(*to))
        }
        Form::Polygon(_) | Form::Pieces(_) | Form::Around { .. } => area(voice, shape),
    }
}

fn area(voice: &Voice, shape: &Shape) -> String {
    let (setup, whole) = (voice.setup, shape.bounds());
    let bounds = Bounds::between(setup.table.clamp(whole.min), setup.table.clamp(whole.max));
    let extent = size(setup, bounds.width(), bounds.depth());
    let [from, to] = [bounds.min, bounds.max].map(|corner| voice.point(corner));
    let is_box = |points: &[Point]| points.len() == 4 && points.iter().all(|it| whole.corners().contains(it));
    match shape.form() {
        Form::Polygon(points) if is_box(points) => format!("{extent}, from {from} to {to}"),
        Form::Polygon(points) if points.len() <= MOST_CORNERS => {
            format!("with corners at {}", listed(points.iter().map(|&point| voice.point(point)), "and"))
        }
        _ => format!("{extent} overall, between {from} and {to}"),
    }
}
