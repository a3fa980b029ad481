//! Terrain pieces, zones and markers.

use std::collections::BTreeSet;

use super::{Setup, Site};
use crate::geometry::{Form, INCH, Landscape, Layer, Piece, Shape};
use crate::rules::{DecisionId, Kind, KindId, Look, PlaceId, SideId, Trait};

/// No wall is thicker than this.
const THICKEST_WALL: f64 = 2.5 * INCH;

#[derive(Debug, Clone)]
pub(crate) struct Place {
    pub name: String,
    /// The author's title, or else the name with spaces.
    pub title: String,
    pub is_titled: bool,
    pub role: PlaceRole,
    pub site: Site,
    /// What its site comes to.
    pub shape: Shape,
    /// The place that it lies around, or is another name for.
    pub around: Option<PlaceId>,
    /// On the umpire's map only, and without effect until a rule discovers it.
    pub hidden: bool,
    pub controlled_by: Option<SideId>,
    /// In levels: at least 1 for high ground, and 0 for all else.
    pub height: u32,
    /// The most units that may have their centres in it, not counting those that take up no room.
    pub capacity: Option<u32>,
    pub notes: Vec<String>,
    pub printed: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PlaceRole {
    Terrain(KindId),
    Zone,
    /// Its shape is a circle round the point.
    Marker,
    /// Stands for whichever place is rolled or chosen, and has the shape of a likely one.
    Decided(DecisionId),
}

impl PlaceRole {
    pub(crate) fn kind(self) -> Option<KindId> {
        match self {
            Self::Terrain(kind) => Some(kind),
            Self::Zone | Self::Marker | Self::Decided(_) => None,
        }
    }
}

impl Place {
    /// One with a shape, and nothing else said of it.
    pub(crate) fn plain(name: String, title: String, role: PlaceRole, shape: Shape) -> Self {
        Self {
            name,
            title,
            is_titled: true,
            role,
            site: Site::Drawn(shape.clone()),
            shape,
            around: None,
            hidden: false,
            controlled_by: None,
            height: 0,
            capacity: None,
            notes: Vec::new(),
            printed: None,
        }
    }

    pub(crate) fn kind(&self) -> Option<KindId> {
        self.role.kind()
    }
}

impl Setup {
    /// The kind of a wall or the like that fills its shape. A thin rectangle is a stretch of wall, but a broad or
    /// stubby shape was surely meant for a yard.
    pub(crate) fn solid_enclosure(&self, place: &Place) -> Option<&Kind> {
        let kind = &self.rules.kinds[place.kind()?];
        let is_line =
            matches!(place.site, Site::Outline { .. }) || matches!(place.shape.form(), Form::Path { .. });
        if is_line || !matches!(kind.look, Look::Wall | Look::Hedge | Look::Fence) || kind.has(Trait::Cover) {
            return None;
        }
        let (area, perimeter) = (place.shape.area(&self.table), place.shape.perimeter(&self.table));
        let is_stubby = perimeter * perimeter < 25.0 * area;
        (2.0 * area > perimeter * if is_stubby { THICKEST_WALL / 4.0 } else { THICKEST_WALL }).then_some(kind)
    }

    /// The places that this one is made from, at any remove.
    pub(crate) fn made_from(&self, place: PlaceId) -> BTreeSet<PlaceId> {
        let (mut found, mut waiting) = (BTreeSet::new(), vec![place]);
        while let Some(next) = waiting.pop() {
            waiting.extend(self.places[next].site.places().into_iter().filter(|&it| found.insert(it)));
        }
        found
    }

    /// The places that have a capacity, and what it is. Only terrain can be out of force.
    pub(crate) fn capacities(&self, in_force: impl Fn(PlaceId, &Place) -> bool) -> Vec<(PlaceId, u32)> {
        let places =
            self.places.entries().filter(|&(id, place)| place.kind().is_none() || in_force(id, place));
        places.filter_map(|(id, place)| Some((id, place.capacity?))).collect()
    }

    /// The ground made by the terrain pieces that are in force.
    pub(crate) fn landscape(&self, in_force: impl Fn(PlaceId, &Place) -> bool) -> Landscape {
        self.marked_landscape(in_force, |_| 0)
    }

    /// The same, where places have statuses. `marks` gives their bits, and makes ground even of a zone.
    pub(crate) fn marked_landscape(
        &self,
        in_force: impl Fn(PlaceId, &Place) -> bool,
        marks: impl Fn(PlaceId) -> u64,
    ) -> Landscape {
        let pieces = self.places.entries().filter_map(|(id, place)| {
            let (kind_bit, layer) = match place.kind() {
                Some(kind) if in_force(id, place) => (kind.bit() | marks(id), self.rules.kinds[kind].layer()),
                Some(_) => return None,
                None => (marks(id), Layer::Status),
            };
            (kind_bit != 0).then(|| Piece { shape: place.shape.clone(), kind_bit, layer })
        });
        Landscape::new(self.table, pieces.collect())
    }
}
