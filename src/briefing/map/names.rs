//! Which names the map gives, and what becomes of those that it has no room for.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::labels::{Label, Subject};
use super::overlay::Overlay;
use super::svg::{Colour, Ink, Level};
use super::text::{Font, cleaned};
use crate::english::capitalised;
use crate::geometry::Point;
use crate::rules::{GroupId, UnitId};
use crate::setup::Setup;

/// More names than this would hide the ground, and more keys would not fit under it.
const MOST_NAMES: usize = 110;
const MOST_KEYS: usize = 36;

/// With more units than this on the map, their groups are named instead.
const MOST_UNITS: usize = 60;

pub(super) struct Name<'a> {
    pub text: String,
    pub font: Font,
    /// Left out, if the name would be much better placed without them.
    pub notes: Vec<(String, Font)>,
    pub subject: Subject<'a>,
    pub rank: Rank,
}

/// Who chooses first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Needed,
    Unit,
    Titled,
    /// Left out, rather than keyed, if there is no room.
    Untitled,
}

/// What became of the names.
#[derive(Default)]
pub(super) struct Lettering {
    pub labels: Vec<Label>,
    /// Those that are shown by number, from 1.
    pub keys: Vec<String>,
    pub left_out: usize,
}

/// In a crowd, each group is named once, by its middle unit.
pub(super) fn unit_names<'a>(setup: &Setup, units: Vec<(UnitId, Name<'a>)>) -> Vec<Name<'a>> {
    let is_crowd = units.len() > MOST_UNITS;
    let (mut names, mut groups) = (Vec::new(), BTreeMap::<GroupId, Vec<Name>>::new());
    for (unit, name) in units {
        let group = setup.units[unit].group;
        let is_grouped = is_crowd && setup.groups[group].parent.is_some();
        if is_grouped { groups.entry(group).or_default() } else { &mut names }.push(name);
    }
    for (group, mut members) in groups {
        let middle = members.swap_remove(members.len() / 2);
        names.push(Name { text: capitalised(&setup.groups[group].title), ..middle });
    }
    names
}

impl Overlay<'_, '_> {
    pub(super) fn letter(&mut self, mut names: Vec<Name>) -> Lettering {
        // Small things have fewer spots to choose from, so they choose first; but in a crowd the large ones are named.
        let is_crowd = names.len() > MOST_NAMES;
        let size =
            |name: &Name| if let Subject::Ground(region) = name.subject { region.area as i64 } else { 0 };
        names.sort_by_key(|name| (name.rank, Reverse(if is_crowd { size(name) } else { -size(name) })));
        let mut lettering = Lettering { labels: self.edges.labels(self.projection), ..Lettering::default() };
        for label in &lettering.labels {
            self.board.keep(label);
            self.write(label);
        }
        for (index, Name { text, font, notes, subject, rank }) in names.into_iter().enumerate() {
            if cleaned(&text).is_empty() {
                continue;
            }
            let may_try = index < 3 * MOST_NAMES && lettering.labels.len() < MOST_NAMES;
            let may_key = may_try && rank != Rank::Untitled && lettering.keys.len() < MOST_KEYS;
            if let Some(label) = may_try.then(|| self.board.place(&text, font, &notes, subject)).flatten() {
                self.write(&label);
                lettering.labels.push(label);
            } else if let Some(centre) = may_key.then(|| self.key_spot(subject, rank)).flatten() {
                let notes: Vec<String> = notes.into_iter().map(|(note, _)| note).collect();
                lettering.keys.push(if notes.is_empty() {
                    text
                } else {
                    format!("{text}: {}", notes.join("; "))
                });
                self.signs.key(centre, lettering.keys.len());
            } else if rank != Rank::Untitled || !may_try {
                lettering.left_out += 1;
            }
        }
        lettering
    }

    fn key_spot(&mut self, subject: Subject, rank: Rank) -> Option<Point> {
        let on_unit = (rank == Rank::Unit).then(|| self.board.place_on(subject)).flatten();
        on_unit.or_else(|| self.board.place_badge(subject)).or_else(|| {
            let leader = self.board.place_led_badge(subject)?;
            self.lead(leader, self.signs.palette.ink());
            Some(leader[0])
        })
    }

    fn lead(&mut self, leader: [Point; 2], colour: Colour) {
        self.signs.canvas.path(Level::Leaders, Ink::line(colour, 0.4)).line(&leader);
        self.signs.canvas.path(Level::Leaders, Ink::line(colour, 1.8)).dot(leader[1]);
    }

    fn write(&mut self, label: &Label) {
        let halo = self.board.clutter.is_drawn_on(&label.area).then(|| self.signs.palette.paper());
        self.signs.canvas.names.push(label.area.grown(1.0));
        label.caption.write(&label.area, halo, self.signs.canvas);
        if let Some(leader) = label.leader {
            self.lead(leader, label.caption.font.colour);
        }
    }
}
