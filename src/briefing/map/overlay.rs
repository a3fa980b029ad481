//! Everything that is laid over the ground: zones, arrows, units, objectives, faults and names.

use super::clutter::Cover;
use super::contents::{Purpose, Shown};
use super::edges::{EdgeNames, is_way};
use super::labels::{Board, Subject};
use super::legend::LegendItem;
use super::names::{Lettering, Name, Rank, unit_names};
use super::notes::{self, Notes};
use super::signs::{ARROW_LENGTH, BADGE, Signs, disc};
use super::svg::Level;
use super::symbols::Emblem;
use super::text::{Font, cleaned};
use super::{Fault, Projection, Spot, terrain};
use crate::briefing::fonts::Style;
use crate::english::capitalised;
use crate::geometry::{Bounds, Edge, Footprint, Point, TOUCH};
use crate::rules::{Kind, Look, SideId, Trait, UnitId};
use crate::setup::{Place, Setup, Start};

/// A zone thinner than this, in points, is only a stretch of the table's edge.
const THINNEST_AREA: f64 = 0.3;

pub(super) struct Overlay<'a, 'c> {
    pub setup: &'a Setup,
    pub projection: &'a Projection,
    pub signs: Signs<'c>,
    pub edges: &'a EdgeNames,
    pub board: &'c mut Board<'a>,
    /// The signs that have been used.
    pub legend: Vec<LegendItem>,
}

impl<'a> Overlay<'a, '_> {
    pub(super) fn draw(
        &mut self,
        places: &'a [Shown<'a>],
        notes: &Notes,
        units: &[UnitId],
        suggested: &[(UnitId, Footprint)],
        faults: &[Fault],
    ) -> Lettering {
        let named: Vec<_> = units.iter().filter_map(|&unit| Some((unit, self.unit(unit)?))).collect();
        let mut names = unit_names(self.setup, named);
        let signs: Vec<_> = places.iter().map(|shown| self.place(shown)).collect();
        suggested.iter().for_each(|(unit, footprint)| self.suggestion(*unit, footprint));
        for (shown, object) in places.iter().zip(signs) {
            let subject = object.map_or(Subject::Ground(&shown.region), Subject::Object);
            self.badges(shown, subject);
            names.extend(self.noted_name(shown, subject));
        }
        for (&edge, notes) in &notes.of_edges {
            self.off_table(edge, notes[0].side);
        }
        faults.iter().for_each(|fault| self.fault(fault, places));
        self.letter(names)
    }

    fn suggestion(&mut self, id: UnitId, footprint: &Footprint) {
        let (side, emblem) = (self.setup.units[id].side, Emblem::of(self.setup, id));
        let area = self.projection.footprint(footprint);
        emblem.sketch(&area, side, self.signs.palette, self.signs.canvas);
        self.board.take(area.grown(0.5));
        self.used(LegendItem::Suggested(side));
        self.used(LegendItem::Emblem { emblem, is_sketched: true, side });
    }

    /// A band along the edge that troops stay beyond.
    fn off_table(&mut self, edge: Edge, side: SideId) {
        let (from, to) = self.setup.table.ends(edge);
        self.signs.off_table(
            [from, to].map(|end| self.projection.point(end)),
            Projection::direction(edge.inward()),
            side,
        );
        self.used(LegendItem::OffTable(side));
    }

    /// Its name over its notes, less what is written outside the table's edge.
    fn noted_name(&self, shown: &Shown, subject: Subject<'a>) -> Option<Name<'a>> {
        let (feature, at_edge) = (&shown.feature, self.edges.has_title(shown.feature.id));
        let name = self.name_of(shown, subject).filter(|_| at_edge != Some(true))?;
        let notes = feature.notes.iter().filter(|note| at_edge.is_none() || !is_way(note.purpose));
        let levels = feature.place.height;
        let height = (levels > 1).then(|| (format!("{levels} levels"), Font { size: 6.3, ..name.font }));
        Some(Name {
            notes: height.into_iter().chain(notes::lines(notes, self.signs.palette)).collect(),
            ..name
        })
    }

    fn used(&mut self, entry: LegendItem) {
        if !self.legend.contains(&entry) {
            self.legend.push(entry);
        }
    }

    fn drawn_footprint(&self, unit: UnitId) -> Option<Footprint> {
        let footprint = self.setup.footprint(unit)?;
        Some(self.projection.footprint(&footprint.at(self.setup.table.clamp(footprint.centre))))
    }

    fn unit(&mut self, id: UnitId) -> Option<Name<'a>> {
        let (unit, palette) = (&self.setup.units[id], self.signs.palette);
        let (emblem, footprint) = (Emblem::of(self.setup, id), self.drawn_footprint(id)?);
        let area = emblem.extent(&footprint).grown(1.0);
        emblem.draw(&footprint, unit.side, palette, self.signs.canvas);
        self.board.take(area);
        if emblem != Emblem::Leader {
            self.used(LegendItem::Troops(unit.side));
        }
        self.used(LegendItem::Emblem { emblem, is_sketched: false, side: unit.side });
        if self.setup.is_hidden(id) {
            self.signs.canvas.path(Level::Units, palette.hidden()).ring(&area.grown(1.0).corners());
            self.used(LegendItem::Hidden);
        }
        let font = Font { style: Style::Regular, size: 6.5, colour: palette.side(unit.side) };
        Some(Name {
            text: capitalised(&unit.title),
            font,
            notes: Vec::new(),
            subject: Subject::Object(area.grown(1.0)),
            rank: Rank::Unit,
        })
    }

    /// Draws what the place is for. Gives the sign that its name should stand beside, if not on the place itself.
    fn place(&mut self, shown: &Shown) -> Option<Footprint> {
        let Shown { feature, region } = shown;
        let mut is_outlined = false;
        for side in feature.sides(Purpose::Deploy) {
            self.signs.deployment(region, side, feature.look.is_none());
            self.used(LegendItem::Deployment { side, is_tinted: feature.look.is_none() });
            is_outlined = true;
        }
        if feature.place.hidden {
            self.signs.hidden(region);
            self.used(LegendItem::Hidden);
        } else if feature.look.is_none() && !is_outlined {
            self.signs.zone(region);
            if region.thickness() >= THINNEST_AREA {
                self.used(LegendItem::Zone);
            }
        }
        if is_outlined || feature.look.is_none() {
            self.board.clutter.mark_rims(region, Cover::Boundary);
        }
        let arrows = self.edge_signs(shown);
        if feature.is_marker() {
            return Some(self.marker(shown));
        }
        arrows.filter(|_| region.thickness() < 14.0 && feature.look.is_none())
    }

    fn marker(&mut self, shown: &Shown) -> Footprint {
        let centre = self.projection.frame().clamp(shown.region.shape.bounds().centre());
        // A unit that stands on the very spot must not be hidden by the sign. The circle still shows where it is.
        let is_covered =
            !self.board.is_free(&disc(centre, 1.0)) && self.projection.frame().grown(-BADGE).contains(centre);
        let centre = is_covered
            .then(|| self.board.place_badge(Subject::Ground(&shown.region)))
            .flatten()
            .unwrap_or(centre);
        let letter = letter_of(shown);
        let is_star = shown.feature.is_objective && letter.is_none();
        if is_star {
            self.star(centre, shown);
        } else {
            self.signs.marker(centre, letter.as_deref());
            if letter.is_none() {
                self.used(LegendItem::Marker);
            }
        }
        let area = disc(centre, if is_star || letter.is_some() { BADGE } else { 3.0 });
        self.board.take(area);
        area
    }

    /// Brackets and arrows where a place meets the table's edge. Gives the room that they take.
    fn edge_signs(&mut self, shown: &Shown) -> Option<Footprint> {
        let Shown { feature, .. } = shown;
        let ways: Vec<_> = feature.purposes.iter().filter(|(purpose, _)| is_way(*purpose)).collect();
        let is_line = feature.look.is_none() && shown.region.thickness() < THINNEST_AREA;
        if ways.is_empty() && !is_line {
            return None;
        }
        let &(edge, from, to) = feature.place.shape.edge_spans(&self.setup.table).first()?;
        let (ends, inward) =
            ([from, to].map(|end| self.projection.point(end)), Projection::direction(edge.inward()));
        if feature.look.is_none() {
            self.signs.bracket(ends, inward, feature.sole_side());
        }
        let middle = self.projection.point(self.road_between(edge, from, to).unwrap_or(from.lerp(to, 0.5)));
        let width = 13.0;
        let depth = if ways.is_empty() {
            3.0
        } else {
            ARROW_LENGTH.min(self.projection.frame().depth() / 3.0).max(9.0)
        };
        let row = Footprint {
            centre: middle + inward * (depth / 2.0 + 3.0),
            facing: inward,
            half_front: (width + 2.0) * ways.len() as f64 / 2.0,
            half_depth: depth / 2.0,
        };
        for (index, &&(purpose, side)) in ways.iter().enumerate() {
            let centre =
                row.centre + inward.right() * ((width + 2.0) * (index as f64 + 0.5) - row.half_front);
            let facing = if purpose == Purpose::Enter { inward } else { -inward };
            self.signs.arrow(&Footprint { centre, facing, half_front: width / 2.0, ..row }, side);
            self.used(LegendItem::Use(purpose, side));
        }
        self.board.take(row);
        Some(row)
    }

    /// The middle of a road where it meets this stretch of an edge.
    fn road_between(&self, edge: Edge, from: Point, to: Point) -> Option<Point> {
        let (setup, stretch) = (self.setup, Bounds::between(from, to).grown(TOUCH));
        let is_road = |place: &&Place| {
            !place.hidden && place.kind().is_some_and(|kind| setup.rules.kinds[kind].has(Trait::Roadway))
        };
        let near = setup.places.iter().filter(is_road).filter(|road| road.shape.bounds().meets(&stretch));
        let spans = near.flat_map(|road| road.shape.edge_spans(&setup.table)).filter(|span| span.0 == edge);
        spans.map(|(_, from, to)| from.lerp(to, 0.5)).find(|&middle| stretch.contains(middle))
    }

    fn star(&mut self, centre: Point, shown: &Shown) {
        let holder = shown.feature.place.controlled_by;
        self.signs.star(centre, holder);
        self.used(LegendItem::Objective(holder));
    }

    fn badge_spot(&mut self, subject: Subject, fallback: Point) -> Point {
        self.board.place_badge(subject).unwrap_or_else(|| {
            self.board.take(disc(fallback, BADGE));
            fallback
        })
    }

    fn badges(&mut self, shown: &Shown, subject: Subject) {
        let Shown { feature, region } = shown;
        if feature.is_objective && (!feature.is_marker() || letter_of(shown).is_some()) {
            let centre = self.badge_spot(subject, region.anchor);
            self.star(centre, shown);
        }
        for &(purpose, side) in &feature.purposes {
            if matches!(purpose, Purpose::Refuge | Purpose::Appear) {
                let centre = self.badge_spot(subject, region.anchor);
                self.signs.inland_way(centre, purpose == Purpose::Appear, side);
                self.used(LegendItem::Use(purpose, side));
            }
        }
    }

    fn name_of(&self, shown: &Shown, subject: Subject<'a>) -> Option<Name<'a>> {
        let (feature, palette) = (&shown.feature, self.signs.palette);
        let place = feature.place;
        // `woods`, `house2` and `w` are only handles for the author.
        let stem = place.name.trim_end_matches(|letter: char| letter.is_numeric() || letter == '_');
        let is_handle = |kind: &Kind| {
            stem.chars().count() <= 2
                || stem != place.name
                || kind.name.trim_end_matches('s') == stem.trim_end_matches('s')
        };
        let says_nothing_new =
            !place.is_titled && place.kind().is_some_and(|kind| is_handle(&self.setup.rules.kinds[kind]));
        if letter_of(shown).is_some() || (says_nothing_new && !feature.matters()) {
            return None;
        }
        let (style, colour) = match feature.look {
            None => (Style::Bold, feature.sole_side().map_or(palette.ink(), |side| palette.side(side))),
            Some(Look::Town | Look::Building | Look::Earthwork | Look::Ruin) => (Style::Bold, palette.ink()),
            Some(
                Look::Road
                | Look::Track
                | Look::Railway
                | Look::Bridge
                | Look::Ford
                | Look::Wall
                | Look::Trench,
            ) => (Style::Regular, palette.ink()),
            Some(look) if terrain::is_water(look) => (Style::Italic, palette.water_names()),
            Some(_) => (Style::Italic, palette.ink()),
        };
        let rank = match (feature.matters(), place.is_titled) {
            (true, _) => Rank::Needed,
            (false, true) => Rank::Titled,
            (false, false) => Rank::Untitled,
        };
        let font = Font { style, size: if style == Style::Italic { 7.5 } else { 7.0 }, colour };
        Some(Name { text: feature.title.clone(), font, notes: Vec::new(), subject, rank })
    }

    fn fault(&mut self, fault: &Fault, places: &[Shown]) {
        let ink = self.signs.faulty_outline();
        let start_of = |group| self.setup.lineage(group).find_map(|id| self.setup.groups[id].start.as_ref());
        let group_place = |group| match &start_of(group)?.rule {
            Start::Deploy(deployment) => deployment.places.first().copied(),
            Start::Enter(entry) => entry.choices.first().map(|choice| choice.place),
        };
        let (unit, place) = match fault.at {
            Spot::Unit(unit) => {
                (Some(unit), self.setup.start_of(unit).and_then(|(group, _)| group_place(group)))
            }
            Spot::Place(place) => (None, Some(place)),
            Spot::Group(group) => (None, group_place(group)),
        };
        let drawn = |unit| Some(Emblem::of(self.setup, unit).extent(&self.drawn_footprint(unit)?).grown(2.5));
        let shown = places.iter().find(|shown| Some(shown.feature.id) == place);
        let (subject, middle) = if let Some(area) = unit.and_then(drawn) {
            self.signs.canvas.path(Level::Badges, ink).ring(&area.corners());
            (Subject::Object(area), area.centre)
        } else if let Some(Shown { region, .. }) = shown {
            region.fill(self.signs.canvas.path(Level::Leaders, ink));
            (Subject::Ground(region), region.anchor)
        } else if let Some(place) =
            place.filter(|&place| !self.setup.places[place].shape.is_on(&self.setup.table))
        {
            let nearest = self
                .projection
                .point(self.setup.table.clamp(self.setup.places[place].shape.bounds().centre()));
            (Subject::Object(disc(nearest, 0.0)), nearest)
        } else {
            return;
        };
        let centre = self.badge_spot(subject, middle);
        self.signs.fault(centre, &fault.number.to_string());
        self.used(LegendItem::Fault);
    }
}

/// The title of a marker, if it is short enough to go inside the sign.
fn letter_of(shown: &Shown) -> Option<String> {
    let title = shown.feature.is_marker().then(|| cleaned(&shown.feature.place.title))?;
    let is_letter =
        title.chars().count() == 1 || (title.len() == 2 && title.ends_with(|it: char| it.is_ascii_digit()));
    is_letter.then_some(title)
}
