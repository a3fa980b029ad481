//! What one reader's map shows, and what each place is for.

use std::collections::BTreeSet;

use super::notes::{Note, Notes};
use super::region::Region;
use super::shaping::Shaper;
use super::{Projection, terrain};
use crate::english::capitalised;
use crate::rules::{Look, PlaceId, SideId};
use crate::setup::{Mentions, Place, PlaceRole, Setup, Viewer};
use crate::wording::place_title;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Purpose {
    Deploy,
    Enter,
    /// An entry that is not a way onto the table.
    Appear,
    Exit,
    /// An exit that is not a way off the table.
    Refuge,
}

/// A place on the map.
pub(super) struct Feature<'a> {
    pub id: PlaceId,
    pub place: &'a Place,
    pub title: String,
    pub look: Option<Look>,
    pub purposes: BTreeSet<(Purpose, SideId)>,
    pub notes: Vec<Note>,
    /// Whether a victory line or a score names it.
    pub is_objective: bool,
}

pub(super) struct Shown<'a> {
    pub feature: Feature<'a>,
    pub region: Region,
}

/// The map for anybody has the ground alone: no zones, and no sign of what a place is for.
pub(super) fn features<'a>(setup: &'a Setup, notes: &Notes) -> Vec<Feature<'a>> {
    let is_bare = setup.viewer() == Viewer::Ground;
    let objectives = if is_bare { BTreeSet::new() } else { objectives(setup) };
    let is_drawn = |place: &Place| match place.role {
        PlaceRole::Decided(_) => false,
        PlaceRole::Zone if is_bare => false,
        PlaceRole::Zone | PlaceRole::Marker | PlaceRole::Terrain(_) => place.shape.is_on(&setup.table),
    };
    let feature = |(id, place): (PlaceId, &'a Place)| {
        let notes = notes.of_places.get(&id).cloned().unwrap_or_default();
        Feature {
            id,
            place,
            title: if place.is_titled {
                place.title.clone()
            } else {
                capitalised(&place_title(setup, place))
            },
            look: place.kind().map(|kind| setup.rules.kinds[kind].look),
            purposes: notes.iter().map(|note| (note.purpose, note.side)).collect(),
            notes,
            is_objective: objectives.contains(&id),
        }
    };
    setup.places.entries().filter(|(_, place)| is_drawn(place)).map(feature).collect()
}

pub(super) fn shown<'a>(features: Vec<Feature<'a>>, projection: &Projection) -> Vec<Shown<'a>> {
    let pieces: Vec<_> = features.iter().filter_map(|it| Some((it.look?, &it.place.shape))).collect();
    let shaper = Shaper::new(projection, &pieces);
    let shown = |feature: Feature<'a>| {
        let mut region = shaper.region(&feature.place.shape, feature.look);
        region.has_motifs = feature.look.is_some_and(terrain::has_motifs);
        Shown { region, feature }
    };
    features.into_iter().map(shown).collect()
}

fn objectives(setup: &Setup) -> BTreeSet<PlaceId> {
    let mut named = Mentions::of(&setup.victory);
    named.add(&setup.scores);
    setup.goals().for_each(|(_, goal)| named.add(goal));
    named.places.into_iter().flat_map(|place| setup.may_be(place)).collect()
}

impl Feature<'_> {
    pub(super) fn is_marker(&self) -> bool {
        self.place.role == PlaceRole::Marker
    }

    pub(super) fn sides(&self, wanted: Purpose) -> impl Iterator<Item = SideId> {
        self.purposes.iter().filter(move |(purpose, _)| *purpose == wanted).map(|(_, side)| *side)
    }

    /// The side that uses it, if only one does.
    pub(super) fn sole_side(&self) -> Option<SideId> {
        let (_, side) = *self.purposes.first()?;
        self.purposes.iter().all(|(_, other)| *other == side).then_some(side)
    }

    /// Whether the rest of the sheet is likely to speak of it.
    pub(super) fn matters(&self) -> bool {
        self.is_objective || !self.purposes.is_empty() || self.look.is_none() || self.place.hidden
    }
}
