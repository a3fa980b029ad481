//! Moving, reshaping, turning, copying and deleting what is on the map.

use serde::Deserialize;

use super::draw::{along, checked_step, nearest_edge, table_of};
use super::handles::{self, detail, edge_of, is_compound, rotated, shape_details, turning};
use super::ruler::{bearing_of, direction, numeral, snapped, snapped_point};
use super::scenario::{WrittenPlace, end_of, end_of_unit};
use super::things::{self, Written};
use super::writer::{add_detail, after, before, replace};
use super::{Change, Outcome, Scenario};
use crate::diagnostic::Edit;
use crate::geometry::{Bounds, Edge, Point};
use crate::rules::{PlaceId, UnitId};
use crate::setup::Grid;
use crate::source::Span;
use crate::syntax::tree::{Detail, Expr, Name, Place, PlaceDetail, Square, Unit, UnitDetail};

/// How far a copy lies from its original, in inches each way.
const COPY_OFFSET: f64 = 3.0;

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum Gesture {
    Move {
        by: [f64; 2],
    },
    Pull {
        handle: usize,
        to: [f64; 2],
    },
    RemoveCorner {
        handle: usize,
    },
    /// Clockwise.
    Turn {
        degrees: f64,
    },
    Copy,
    Delete,
}

impl Gesture {
    pub(super) fn make(&self, scenario: &Scenario, thing: &str, step: f64) -> Outcome {
        let step = checked_step(step)?;
        let point = |[x, y]: [f64; 2]| Point::new(x, y);
        let edits = match (things::find(scenario, thing)?, self) {
            (Written::Place(_, WrittenPlace { line, .. }) | Written::Unit(_, line, _), Self::Delete) => {
                return scenario.delete(line);
            }
            (Written::Place(id, written), Self::Copy) => return copy_place(scenario, id, written),
            (Written::Unit(_, line, unit), Self::Copy) => return copy_unit(scenario, line, unit),
            (Written::Place(id, written), Self::Move { by }) => {
                move_place(scenario, id, written.place, point(*by), step)
            }
            (Written::Place(_, written), Self::Pull { handle, to }) => {
                handles::pull(scenario, written.place, *handle, point(*to), step)
            }
            (Written::Place(_, written), Self::RemoveCorner { handle }) => {
                handles::remove(scenario, written.place, *handle)
            }
            (Written::Place(_, written), Self::Turn { degrees }) => {
                turn_place(scenario, written.place, degrees.round(), step)
            }
            (Written::Unit(id, line, unit), Self::Move { by }) => {
                move_unit(scenario, id, line, unit, point(*by), step)
            }
            (Written::Unit(id, line, unit), Self::Turn { degrees }) => {
                turn_unit(scenario, id, line, unit, *degrees)
            }
            (Written::Unit(..), Self::Pull { .. } | Self::RemoveCorner { .. }) => {
                Err("A unit has no corners to pull.".to_owned())
            }
        };
        edits.map(Change::from)
    }
}

/// Every point in some details, at any depth.
fn points_in<'a>(details: &'a [Detail<PlaceDetail>], points: &mut Vec<&'a Expr>) {
    for detail in details {
        match &detail.kind {
            PlaceDetail::Path(corners) | PlaceDetail::Polygon(corners) => points.extend(corners),
            PlaceDetail::Rect(a, b) => points.extend([a, b]),
            PlaceDetail::Circle(centre) | PlaceDetail::At(centre) | PlaceDetail::Oval { centre, .. } => {
                points.push(centre)
            }
            PlaceDetail::Within { of, .. } | PlaceDetail::Outside { of, .. } | PlaceDetail::Outline(of) => {
                points_in(std::slice::from_ref(of), points);
            }
            PlaceDetail::Bracketed(inner) => points_in(inner, points),
            _ => {}
        }
    }
}

fn move_place(scenario: &Scenario, id: PlaceId, place: &Place, by: Point, step: f64) -> Outcome<Vec<Edit>> {
    let mut points = Vec::new();
    points_in(&place.details, &mut points);
    if !points.is_empty() {
        let moved =
            points.into_iter().map(|point| scenario.ruler.shift_point(point, snapped_point(by, step)));
        return Ok(moved.collect::<Outcome<Vec<_>>>()?.concat());
    }
    let shapes = place.details.iter().filter(|_| !is_compound(place));
    let mut moved = shapes.filter_map(|shape| match &shape.kind {
        PlaceDetail::Edge(edge) => Some(move_along_edge(scenario, id, place, edge, by, step)),
        PlaceDetail::Squares(first, last) => Some(move_squares(scenario, [Some(first), last.as_ref()], by)),
        _ => None,
    });
    moved
        .next_back()
        .unwrap_or_else(|| Err("This is made from other places, and moves when they do.".to_owned()))
}

/// It slides along its edge, or goes over to another that it is taken nearer to.
fn move_along_edge(
    scenario: &Scenario,
    id: PlaceId,
    place: &Place,
    written: &Expr,
    by: Point,
    step: f64,
) -> Outcome<Vec<Edit>> {
    let (ruler, table) = (scenario.ruler, table_of(scenario)?);
    let old = edge_of(written).ok_or_else(|| ruler.not_written_out(written))?;
    let centre = scenario.setup()?.0.places[id].shape.bounds().centre() * (1.0 / ruler.unit());
    let is_taken_off = by.dot(old.inward()) > table.distance_to(old, table.centre()) / 4.0;
    let edge = if is_taken_off { nearest_edge(table, centre + by) } else { old };
    let mut edits = Vec::from_iter((edge != old).then(|| replace(written.span, edge.name())));
    let stretch = detail(&place.details, |it| {
        if let PlaceDetail::Stretch { from, to } = it { Some([from, to]) } else { None }
    });
    if let Some((ends, _)) = stretch {
        let [from, to] = ends.map(|end| ruler.read(end).ok_or_else(|| ruler.not_written_out(end)));
        let (from, to, length) = (from?, to?, along(edge, Point::new(table.width, table.depth)));
        let shift = snapped(along(edge, centre + by) - along(old, centre), step).min(length - to).max(-from);
        edits.extend(ruler.shift(ends[0], shift)?.into_iter().chain(ruler.shift(ends[1], shift)?));
    }
    Ok(edits)
}

fn move_squares(scenario: &Scenario, squares: [Option<&Square>; 2], by: Point) -> Outcome<Vec<Edit>> {
    let grid = scenario.setup()?.0.grid.ok_or("The scenario has no grid.")?;
    let steps = |from: Edge| (by.dot(from.inward()) * scenario.ruler.unit() / grid.square).round() as i64;
    let moved = |square: &Square| {
        let column = (0..1000).position(|index| Grid::letters(index) == square.letters)? as u64;
        let letters = Grid::letters(column.checked_add_signed(steps(grid.letters_from))?);
        let number =
            u64::from(square.number).checked_add_signed(steps(grid.numbers_from)).filter(|&it| it > 0)?;
        Some(replace(square.span, format!("{letters}{number}")))
    };
    squares
        .into_iter()
        .flatten()
        .map(moved)
        .collect::<Option<_>>()
        .ok_or_else(|| "That is off the table.".to_owned())
}

pub(super) fn can_turn(place: &Place) -> bool {
    let has_sides = |detail: &Detail<PlaceDetail>| {
        matches!(
            detail.kind,
            PlaceDetail::Path(_) | PlaceDetail::Polygon(_) | PlaceDetail::Rect(..) | PlaceDetail::Oval { .. }
        )
    };
    !is_compound(place) && shape_details(place).any(has_sides)
}

fn turn_place(scenario: &Scenario, place: &Place, degrees: f64, step: f64) -> Outcome<Vec<Edit>> {
    let ruler = scenario.ruler;
    for shape in shape_details(place).filter(|_| can_turn(place)) {
        match &shape.kind {
            PlaceDetail::Path(corners) | PlaceDetail::Polygon(corners) => {
                let read =
                    corners.iter().map(|it| ruler.read_point(it).ok_or_else(|| ruler.not_written_out(it)));
                let points = read.collect::<Outcome<Vec<_>>>()?;
                let centre = Bounds::around(points.iter().copied()).centre();
                // Whole steps would bend a small shape out of true.
                let turned =
                    points.iter().map(|&it| snapped_point(rotated(it, centre, degrees), step.min(0.5)));
                let edits = corners.iter().zip(turned).map(|(corner, to)| ruler.set_point(corner, to));
                return Ok(edits.collect::<Outcome<Vec<_>>>()?.concat());
            }
            PlaceDetail::Rect(..) | PlaceDetail::Oval { .. } => {
                let written = turning(place);
                let old = written.map_or(Ok(0.0), |(angle, _)| {
                    bearing_of(angle).ok_or_else(|| ruler.not_written_out(angle))
                })?;
                let new = (old + degrees).rem_euclid(180.0);
                return Ok(match written {
                    None if new == 0.0 => Vec::new(),
                    None => vec![after(shape.span, format!(", turned {}deg", numeral(new)))],
                    Some((_, own)) if new == 0.0 => {
                        scenario.writer.remove_detail(end_of(&place.id), &place.details, own.span)
                    }
                    Some((angle, _)) => vec![replace(angle.span, format!("{}deg", numeral(new)))],
                });
            }
            _ => {}
        }
    }
    Err("This shape cannot be turned.".to_owned())
}

/// The statement again below itself, with some edits made and under a name of its own.
fn copy(scenario: &Scenario, line: Span, name: Option<&Name>, mut edits: Vec<Edit>) -> Change {
    edits.extend(name.map(|name| replace(name.span, scenario.new_names().numbered(&name.text))));
    edits.sort_by_key(|edit| edit.span);
    let text = Change::from(edits).applied_to(&scenario.source.text()[..line.range().end]);
    let indent = format!("\n{}", scenario.writer.indent_at(line.range().start));
    let statement = text[line.range().start..].replace(&indent, "\n");
    Change::writing(scenario.writer.add_below(line, &statement), &statement)
}

/// It is laid towards the middle of the table, or on its original if it cannot be moved.
fn copy_place(scenario: &Scenario, id: PlaceId, written: WrittenPlace) -> Outcome {
    let (setup, ruler) = (scenario.setup()?.0, scenario.ruler);
    let inward = setup.table.centre() - setup.places[id].shape.bounds().centre();
    let by = Point::new(inward.x.signum(), inward.y.signum()) * ruler.about(COPY_OFFSET);
    let moved = move_place(scenario, id, written.place, by, 0.5).unwrap_or_default();
    Ok(copy(scenario, written.line, Some(&written.place.id.name), moved))
}

pub(super) fn position_of(unit: &Unit) -> Option<(&Expr, &Detail<UnitDetail>)> {
    detail(&unit.details, |it| if let UnitDetail::At(point) = it { Some(point) } else { None })
}

/// It stands on the right of its original, if that has a position.
pub(super) fn copy_unit(scenario: &Scenario, line: Span, unit: &Unit) -> Outcome {
    let mut edits = Vec::new();
    if let Some((point, _)) = position_of(unit) {
        let (setup, spans) = scenario.setup()?;
        let footprint = spans.units.find(|it| line.contains(it.name)).and_then(|id| setup.footprint(id));
        let aside =
            footprint.map(|it| it.facing.right() * (2.0 * it.half_front / scenario.ruler.unit() + 1.5));
        edits = scenario
            .ruler
            .shift_point(point, snapped_point(aside.unwrap_or_default(), 1.0))
            .unwrap_or_default();
    }
    if let (None, Some(title)) = (&unit.name, &unit.title) {
        edits.push(before(title.span, scenario.new_names().numbered("unit") + " "));
    }
    Ok(copy(scenario, line, unit.name.as_ref(), edits))
}

fn move_unit(
    scenario: &Scenario,
    id: UnitId,
    line: Span,
    unit: &Unit,
    by: Point,
    step: f64,
) -> Outcome<Vec<Edit>> {
    let (ruler, compiled) = (scenario.ruler, &scenario.setup()?.0.units[id]);
    if let Some((point, _)) = position_of(unit) {
        return ruler.shift_point(point, snapped_point(by, step));
    }
    if compiled.batch.is_some() {
        return Err("This is one of several alike, which are placed together. Move their zone, or empty \
                    “How many alike” and copy the unit."
            .to_owned());
    }
    let centre =
        compiled.position.ok_or("This unit does not start on the table.")?.centre * (1.0 / ruler.unit());
    let at = format!("at {}", ruler.point(snapped_point(centre + by, step)));
    Ok(vec![add_detail(end_of_unit(line, unit), &unit.details, &at)])
}

fn turn_unit(scenario: &Scenario, id: UnitId, line: Span, unit: &Unit, degrees: f64) -> Outcome<Vec<Edit>> {
    let position = scenario.setup()?.0.units[id].position.ok_or("This unit does not start on the table.")?;
    let facing = direction(position.facing + degrees);
    match detail(&unit.details, |it| if let UnitDetail::Facing(way) = it { Some(way) } else { None }) {
        Some((way, _)) if bearing_of(way).is_none() => Err(scenario.ruler.not_written_out(way)),
        Some((way, _)) => Ok(vec![replace(way.span, facing)]),
        None => Ok(vec![add_detail(end_of_unit(line, unit), &unit.details, &format!("facing {facing}"))]),
    }
}
