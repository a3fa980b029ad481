//! What is written outside the table's edges: the ways on and off it, and the troops that stay beyond it.

use std::collections::BTreeMap;

use super::Projection;
use super::contents::{Feature, Purpose};
use super::frame::MARGIN;
use super::labels::Label;
use super::notes::{self, Note, Notes};
use super::palette::Palette;
use super::text::{Caption, Font};
use crate::briefing::fonts::Style;
use crate::geometry::{Edge, Point};
use crate::rules::PlaceId;

/// In points. A name that would have to be narrower or taller than this is written on the table instead.
const NARROWEST: f64 = 60.0;
const TALLEST: f64 = 39.0;
const WIDEST: f64 = 300.0;
const GAP: f64 = 8.0;

/// A zone thinner than this on the page has no room for its name.
const THIN: f64 = 14.0;

struct EdgeName {
    /// None for troops that are off the table.
    place: Option<PlaceId>,
    /// On the table.
    stretch: [Point; 2],
    has_title: bool,
    caption: Caption,
}

#[derive(Default)]
pub(super) struct EdgeNames(BTreeMap<Edge, Vec<EdgeName>>);

pub(super) fn is_way(purpose: Purpose) -> bool {
    matches!(purpose, Purpose::Enter | Purpose::Exit)
}

impl EdgeNames {
    /// `projection` leaves no room for them yet, and only shows how long the edges are.
    pub(super) fn new(
        features: &[Feature],
        notes: &Notes,
        palette: Palette,
        projection: &Projection,
    ) -> Self {
        let table = projection.table;
        let bold = |colour| Font { style: Style::Bold, size: 7.0, colour };
        let mut wanted = BTreeMap::<Edge, Vec<_>>::new();
        for feature in features.iter().filter(|it| !it.is_marker()) {
            let Some(&(edge, from, to)) = feature.place.shape.edge_spans(&table).first() else { continue };
            let bounds = feature.place.shape.bounds();
            let is_thin = bounds.width().min(bounds.depth()) * projection.scale < THIN;
            let is_only_a_way =
                feature.look.is_none() && is_thin && feature.purposes.iter().all(|it| is_way(it.0));
            let colour = feature.sole_side().map_or(palette.ink(), |side| palette.side(side));
            let title = is_only_a_way.then(|| (feature.title.clone(), bold(colour)));
            let ways: Vec<&Note> = feature.notes.iter().filter(|note| is_way(note.purpose)).collect();
            if title.is_some() || !ways.is_empty() {
                wanted.entry(edge).or_default().push((Some(feature.id), [from, to], title, ways));
            }
        }
        for (&edge, notes) in &notes.of_edges {
            let title = ("Off the table".to_owned(), bold(palette.side(notes[0].side)));
            wanted.entry(edge).or_default().push((
                None,
                table.ends(edge).into(),
                Some(title),
                notes.iter().collect(),
            ));
        }
        let mut names = Self::default();
        for (edge, wanted) in wanted {
            // The table may yet be drawn smaller, by what is written beside it.
            let (from, to) = table.ends(edge);
            let room = (0.8 * from.distance(to) * projection.scale / wanted.len() as f64 - GAP).min(WIDEST);
            for (place, stretch, title, ways) in wanted.into_iter().filter(|_| room >= NARROWEST) {
                let has_title = title.is_some();
                let lines = title.into_iter().chain(notes::lines(ways.into_iter(), palette));
                let mut lines = lines.map(|(text, font)| font.wrapped(&text, room));
                let caption =
                    lines.next().map(|first| first.over(lines.collect())).filter(|it| it.height() <= TALLEST);
                let name = caption.map(|caption| EdgeName { place, stretch, has_title, caption });
                names.0.entry(edge).or_default().extend(name);
            }
        }
        names
    }

    /// The room that they need, beyond the margin.
    pub(super) fn depth(&self, edge: Edge) -> f64 {
        self.0.get(&edge).into_iter().flatten().map(|name| name.caption.height() + 1.5).fold(0.0, f64::max)
    }

    /// Whether the place's title is written here; none if its ways on and off are not either.
    pub(super) fn has_title(&self, place: PlaceId) -> Option<bool> {
        self.0.values().flatten().find(|name| name.place == Some(place)).map(|name| name.has_title)
    }

    /// Each as near the middle of its stretch as its neighbours allow.
    pub(super) fn labels(&self, projection: &Projection) -> Vec<Label> {
        let mut labels = Vec::new();
        for (&edge, names) in &self.0 {
            let outward = -Projection::direction(edge.inward());
            // Words at the sides have their feet toward the table.
            let along = if outward.x == 0.0 { Point::new(1.0, 0.0) } else { Point::new(0.0, outward.x) };
            let (from, to) = projection.table.ends(edge);
            let ends = [from, to].map(|end| projection.point(end));
            let middle = |name: &EdgeName| projection.point(name.stretch[0].lerp(name.stretch[1], 0.5));
            let mut row: Vec<(f64, &EdgeName)> =
                names.iter().map(|name| (middle(name).dot(along), name)).collect();
            row.sort_by(|a, b| a.0.total_cmp(&b.0));
            let [first, last] = [f64::min, f64::max].map(|pick| pick(ends[0].dot(along), ends[1].dot(along)));
            let mut free = first - MARGIN / 2.0;
            for (at, name) in &mut row {
                *at = at.max(free + name.caption.width / 2.0);
                free = *at + name.caption.width / 2.0 + GAP;
            }
            free = last + MARGIN / 2.0;
            for (at, name) in row.iter_mut().rev() {
                *at = at.min(free - name.caption.width / 2.0);
                free = *at - name.caption.width / 2.0 - GAP;
            }
            for (at, name) in row {
                let (tip, caption) = (middle(name), name.caption.clone());
                let shift = at - tip.dot(along);
                let area =
                    caption.at(tip + along * shift + outward * (MARGIN + caption.height() / 2.0), along);
                let leader = (shift.abs() > caption.width / 2.0).then(|| [area.nearest_point(tip), tip]);
                labels.push(Label { caption, area, leader });
            }
        }
        labels
    }
}
