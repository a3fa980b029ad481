//! Checks the positions that were given, by `at` or by a stored setup. A unit gets one error at most.

use super::{deployment_of, has_guessed_size, softened};
use crate::check::SpanMap;
use crate::deploy::{Field, Occupant, Stand};
use crate::diagnostic::{Code, Diagnostic};
use crate::english::counted;
use crate::geometry::{Edge, Ground, Point};
use crate::rules::{Trait, UnitId};
use crate::setup::{Place, Setup};
use crate::source::Span;

pub(super) fn check(field: &mut Field<'_>, spans: &SpanMap) -> Vec<Diagnostic> {
    let (setup, mut diagnostics) = (field.setup, Vec::new());
    for (unit, _) in setup.units.entries().filter(|(_, it)| it.position.is_some() && it.with.is_none()) {
        let stand = field.stand(unit);
        let given = Given { field, setup, spans, stand, name: &setup.units[unit].name };
        let checks = [
            Given::off_table,
            Given::impassable,
            Given::overlap,
            Given::one_too_many,
            Given::outside_zone,
            Given::too_near,
        ];
        let mut faults = checks.iter().filter_map(|check| check(&given));
        let first = faults.next();
        // A fault that rests on a guess gives way to one that is certain.
        let certain =
            first.as_ref().filter(|it| !it.is_error()).and_then(|_| faults.find(Diagnostic::is_error));
        let fault = certain.or(first);
        // A unit that is in the wrong place will be moved, so it is in nobody's way.
        if setup.takes_room(unit) && fault.as_ref().is_none_or(|it| !it.is_error()) {
            field.room.add(stand.occupant);
        }
        diagnostics.extend(fault);
    }
    diagnostics
}

struct Given<'a> {
    field: &'a Field<'a>,
    setup: &'a Setup,
    spans: &'a SpanMap,
    stand: Stand,
    name: &'a str,
}

impl Given<'_> {
    fn span_of(&self, unit: UnitId) -> Span {
        self.spans.units[unit].at.unwrap_or(self.spans.units[unit].name)
    }

    /// `at_centre` is whether the fault would be there however small the unit were.
    fn fault(&self, code: Code, message: String, help: String, at_centre: bool) -> Diagnostic {
        let unit = self.stand.unit();
        let is_found = self.setup.units[unit].position.is_some_and(|it| !it.fixed);
        let mut diagnostic = Diagnostic::new(code, self.span_of(unit), message).help(help);
        if !at_centre {
            let (footprint, length) =
                (self.stand.footprint(), |half: f64| self.setup.length_in_words(half * 2.0));
            let (front, depth) = (length(footprint.half_front), length(footprint.half_depth));
            diagnostic = diagnostic.label(format!("the centre of a unit {front} wide and {depth} deep"));
        }
        let is_spilled = is_found && self.setup.heading.system.is_some();
        softened(diagnostic, is_spilled || (!at_centre && has_guessed_size(self.setup, unit)))
    }

    fn off_table(&self) -> Option<Diagnostic> {
        let (table, footprint) = (&self.setup.table, self.stand.footprint());
        if table.holds(footprint) {
            return None;
        }
        let beyond =
            |edge: Edge| footprint.extent_along(edge.inward()) - table.distance_to(edge, footprint.centre);
        let edge = Edge::ALL.into_iter().max_by(|&a, &b| beyond(a).total_cmp(&beyond(b)))?;
        let (name, by) = (self.name, self.setup.length_rounded_up(beyond(edge)));
        let size = [table.width, table.depth].map(|it| self.setup.length_in_words(it));
        let help = format!("move it {by} {}; the table is {} x {}", edge.opposite().name(), size[0], size[1]);
        Some(if table.contains(footprint.centre) {
            self.fault(
                Code::OffTable,
                format!("`{name}` hangs over the {} edge of the table", edge.name()),
                help,
                false,
            )
        } else {
            self.fault(
                Code::OffTable,
                format!("`{name}` is off the table, to the {}", edge.name()),
                help,
                true,
            )
        })
    }

    fn impassable(&self) -> Option<Diagnostic> {
        let (ground, at_centre) = self.field.closed_ground_under(&self.stand)?;
        let (setup, name, footprint) = (self.setup, self.name, self.stand.footprint());
        let piece = setup.places.entries().find(|(_, place)| {
            let bit = place.kind().map_or(0, |kind| kind.bit()) & ground.0;
            !place.hidden
                && self.field.bars(&self.stand, Ground(bit))
                && place.shape.distance_to(footprint) == 0.0
        });
        let Some((piece, place)) = piece else {
            let message = format!("`{name}` stands on ground that is closed to it");
            let help = if self.stand.is_confined {
                "it keeps to roads, so put its centre on one"
            } else {
                "move it clear"
            };
            return Some(self.fault(Code::ImpassableStart, message, help.to_owned(), at_centre));
        };
        let how = if at_centre { "stands in" } else { "stands partly in" };
        let message = format!("`{name}` {how} `{}`, which it cannot enter", place.name);
        let mut help = self
            .way_out(|it| self.field.closed_ground_under(it).is_none(), "move it until all of it is clear");
        let is_crossing =
            |it: &&Place| it.kind().is_some_and(|kind| setup.rules.kinds[kind].has(Trait::SpansWater));
        if let Some(crossing) = setup
            .places
            .iter()
            .filter(is_crossing)
            .find(|it| !at_centre && it.shape.contains(footprint.centre))
        {
            help = format!(
                "it hangs over the side of `{}`: widen that, give the unit a smaller `size`, or {help}",
                crossing.name
            );
        }
        Some(
            self.fault(Code::ImpassableStart, message, help, at_centre)
                .also(self.spans.places[piece].name, "this ground"),
        )
    }

    fn overlap(&self) -> Option<Diagnostic> {
        let room = &self.field.room;
        let other =
            room.overlapped_by(&self.stand.occupant).filter(|_| self.setup.takes_room(self.stand.unit()))?;
        let message = format!("`{}` overlaps `{}`", self.name, self.setup.units[other.unit].name);
        let help = self.way_out(|it| !it.footprint().overlaps(&other.footprint), "move one of them");
        let (centre, is_guess) = (self.stand.footprint().centre, has_guessed_size(self.setup, other.unit));
        let fault = self.fault(Code::Overlap, message, help, centre == other.footprint.centre);
        let is_guess = is_guess && centre != other.footprint.centre && fault.is_error();
        Some(softened(fault, is_guess).also(self.span_of(other.unit), "already stands there"))
    }

    fn one_too_many(&self) -> Option<Diagnostic> {
        let (place, capacity) = self.field.full_place_under(&self.stand, &[])?;
        let message = format!(
            "`{}` is one too many for `{}`, which holds only {}",
            self.name,
            self.setup.places[place].name,
            counted(capacity, "unit")
        );
        let help = "move it out, or raise the `capacity`".to_owned();
        Some(self.fault(Code::Overlap, message, help, true).also(self.spans.places[place].name, "this place"))
    }

    fn outside_zone(&self) -> Option<Diagnostic> {
        let (group, deployment) =
            deployment_of(self.setup, self.stand.unit()).filter(|(_, it)| !it.places.is_empty())?;
        let zones = || deployment.places.iter().map(|&place| self.field.zone(place));
        let is_held = |stand: &Stand| zones().any(|zone| zone.holds(stand));
        if is_held(&self.stand) || !zones().all(|zone| zone.shape.is_on(&self.setup.table)) {
            return None;
        }
        let centre = self.stand.footprint().centre;
        let at_centre = !zones().any(|zone| zone.shape.contains(centre));
        let how = if at_centre { "is outside" } else { "is partly outside" };
        let message = format!(
            "`{}` {how} {}, where its group deploys",
            self.name,
            self.setup.places_by_name(&deployment.places)
        );
        let apart = zones().map(|zone| zone.shape.distance_to_point(centre)).fold(f64::INFINITY, f64::min);
        let how_far = if at_centre {
            format!(" (its centre is {} away)", self.setup.length_rounded_up(apart))
        } else {
            String::new()
        };
        let way_in = self.way_out(is_held, &format!("move all of it inside{how_far}"));
        let help = format!("{way_in}, or leave out `at` to have it placed for you");
        Some(self.with_deploy(
            self.fault(Code::OutsideZone, message, help, at_centre),
            self.spans.groups[group].start,
        ))
    }

    fn too_near(&self) -> Option<Diagnostic> {
        let (setup, own) = (self.setup, &self.stand.occupant);
        let other: &Occupant = self.field.room.enemy_too_near(own)?;
        let (least, apart) = (own.distance_from(other), own.footprint.distance(&other.footprint));
        let message = format!(
            "`{}` starts {} from `{}`, but they must be {} apart",
            self.name,
            setup.length_in_words(apart),
            setup.units[other.unit].name,
            setup.length_in_words(least)
        );
        let help = format!("move one of them {} farther off", setup.length_rounded_up(least - apart));
        let at_centre = own.footprint.centre.distance(other.footprint.centre) < least;
        let shy = if own.from_enemy >= other.from_enemy { own.unit } else { other.unit };
        let deploy = deployment_of(setup, shy).and_then(|(group, _)| self.spans.groups[group].start);
        let fault = self
            .fault(Code::OutsideZone, message, help, at_centre)
            .also(self.span_of(other.unit), "the enemy");
        Some(self.with_deploy(fault, deploy))
    }

    fn with_deploy(&self, fault: Diagnostic, deploy: Option<Span>) -> Diagnostic {
        deploy.into_iter().fold(fault, |fault, span| fault.also(span, "as ordered here"))
    }

    /// The shortest move north, east, south or west, in quarters of the measure, that mends a fault.
    fn way_out(&self, is_mended: impl Fn(&Stand) -> bool, otherwise: &str) -> String {
        const STEPS: u32 = 64;
        let (setup, centre) = (self.setup, self.stand.footprint().centre);
        let quarter = setup.measuring.unit(setup.base_width) / 4.0;
        let mut moves =
            (1..=STEPS).flat_map(|step| Edge::ALL.map(|toward| (quarter * f64::from(step), toward)));
        let found = moves.find(|&(length, toward)| {
            let moved: Point = centre - toward.inward() * length;
            let moved = self.stand.at(moved);
            setup.table.holds(moved.footprint()) && is_mended(&moved)
        });
        found.map_or_else(
            || otherwise.to_owned(),
            |(length, toward)| format!("move it {} {}", setup.length_in_words(length), toward.name()),
        )
    }
}
