//! Questions about a board: what the rules read, what is legal, and what would happen.

mod approach;
mod choices;
mod decisions;
mod facts;
mod measures;
mod melee;
mod room;
mod shadows;
mod shot;
mod sight;
mod target;

pub(crate) use approach::Approach;
pub(crate) use facts::FRONT;
pub(crate) use melee::Melee;
pub(crate) use room::fan;
pub(crate) use shot::{Shot, Volley};

use super::{Board, Bout, Stage, UnitState};
use crate::geometry::{Disc, Footprint, Landscape, Point, Router};
use crate::rules::{PlaceId, Reader, SideId, UnitId};
use crate::setup::Setup;

/// A board as the umpire or one side sees it, perhaps with one unit supposed to be otherwise.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    board: &'a Board<'a>,
    viewer: Option<SideId>,
    /// Whether the victory measures count only what the viewer knows. The rules always count everything.
    is_estimate: bool,
    supposed: Option<(UnitId, &'a UnitState)>,
    bout: Option<&'a Bout>,
}

impl Board<'_> {
    /// As the umpire sees it.
    pub(crate) fn scene(&self) -> Scene<'_> {
        Scene { board: self, viewer: None, is_estimate: false, supposed: None, bout: self.bout.as_ref() }
    }

    /// As one side sees it: enemy units that it has not learnt of are not there.
    pub(crate) fn view(&self, side: SideId) -> Scene<'_> {
        self.scene().seen_by(side)
    }
}

impl<'a> Scene<'a> {
    pub(crate) fn setup(&self) -> &'a Setup {
        self.board.setup
    }

    /// The setup as the viewer knows it, which is all of it that a player may read.
    pub(crate) fn briefed(&self) -> &'a Setup {
        self.viewer.map_or(self.board.setup, |side| self.board.stage.known_to(side))
    }

    pub(crate) fn stage(&self) -> &'a Stage<'a> {
        self.board.stage
    }

    pub(crate) fn turn(&self) -> u32 {
        self.board.turn
    }

    pub(crate) fn landscape(&self) -> &'a Landscape {
        &self.board.terrain.landscape
    }

    pub(crate) fn is_in_force(&self, place: PlaceId) -> bool {
        self.board.is_in_force(place)
    }

    pub(super) fn seen_by(self, side: SideId) -> Self {
        Self { viewer: self.viewer.or(Some(side)), ..self }
    }

    /// The same scene, if the unit were in this state.
    pub(crate) fn supposing<'b>(&self, unit: UnitId, state: &'b UnitState) -> Scene<'b>
    where
        'a: 'b,
    {
        Scene { supposed: Some((unit, state)), ..*self }
    }

    /// The same scene, if this melee were being fought.
    pub(crate) fn during<'b>(&self, bout: &'b Bout) -> Scene<'b>
    where
        'a: 'b,
    {
        Scene { bout: Some(bout), ..*self }
    }

    /// A board to play on, with only what the scene shows.
    pub(super) fn copy_of_board(&self) -> Board<'a> {
        let mut board = self.board.clone();
        if let Some((unit, state)) = self.supposed {
            board.units[unit] = *state;
            board.place(unit, state.footprint);
        }
        for unit in board.units.ids().filter(|&unit| self.unit(unit).is_on_table() && !self.shows(unit)) {
            board.set_presence(unit, super::Presence::Waiting);
        }
        board
    }

    /// The unit's state if it stood on this footprint, for [`Self::supposing`].
    pub(crate) fn standing_on(&self, unit: UnitId, footprint: Footprint) -> UnitState {
        let ground = self.landscape().ground_at(footprint.centre);
        UnitState { footprint, radius: footprint.radius(), ground, ..*self.unit(unit) }
    }

    /// A player may read this only of a unit that is his own, or that the scene [`Self::shows`].
    pub(crate) fn unit(&self, unit: UnitId) -> &'a UnitState {
        match self.supposed {
            Some((supposed, state)) if supposed == unit => state,
            _ => &self.board.units[unit],
        }
    }

    pub(crate) fn counters(&self, unit: UnitId) -> &'a [i32] {
        self.board.counters(unit)
    }

    /// Whether the unit is on the table, as far as the viewer knows.
    pub(crate) fn shows(&self, unit: UnitId) -> bool {
        let state = self.unit(unit);
        state.is_on_table() && self.is_known(state)
    }

    fn is_known(&self, state: &UnitState) -> bool {
        state.known || self.viewer.is_none_or(|viewer| viewer == state.side)
    }

    /// The side's units that the scene shows, in the order written.
    pub(crate) fn units_of(
        &self,
        side: SideId,
    ) -> impl Iterator<Item = (UnitId, &'a UnitState)> + Clone + use<'a> {
        let scene = *self;
        let states = self.board.on_table[side].iter().map(move |&unit| (unit, scene.unit(unit)));
        states.filter(move |(_, state)| scene.is_known(state))
    }

    /// Where the side's blinds stand, in an order that does not tell troops from dummies.
    pub(crate) fn blinds(&self, side: SideId) -> Vec<Point> {
        let (board, roles) = (self.board, &self.stage().roles);
        let hidden = board.on_table[side].iter().filter(|_| board.unknown[side] > 0);
        let troops = hidden
            .filter(|&&it| roles[it].has_blind && !board.units[it].known)
            .map(|&it| &board.units[it].footprint);
        let dummies =
            board.dummies.iter().filter(|it| board.setup.units[it.like].side == side).map(|it| &it.footprint);
        let mut markers: Vec<Point> = troops.chain(dummies).map(|it| it.centre).collect();
        markers.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        markers
    }

    /// The enemy units that this unit's side has learnt of, leaving out those attached to others.
    pub(crate) fn enemies(
        &self,
        unit: UnitId,
    ) -> impl Iterator<Item = (UnitId, &'a UnitState)> + Clone + use<'a> {
        self.units_of(self.unit(unit).side.other())
            .filter(|(_, enemy)| enemy.known && enemy.host.is_none() && !enemy.is_beyond_edge)
    }

    /// Those of them that may be within `reach` of it, or may have been as they moved; and perhaps others.
    #[inline]
    pub(crate) fn enemies_near(
        &self,
        unit: UnitId,
        reach: f64,
    ) -> impl Iterator<Item = (UnitId, &'a UnitState)> + use<'a> {
        let (scene, own) = (*self, self.unit(unit));
        let near = self.board.index.near(own.footprint.centre, own.footprint.centre, reach + own.radius);
        near.map(|index| UnitId(index as u32)).map(move |id| (id, scene.unit(id))).filter(|(_, it)| {
            it.side != own.side && it.known && it.host.is_none() && it.is_on_table() && !it.is_beyond_edge
        })
    }

    /// The first that is `wanted`, of the units of both sides that take up room, lie within some margin of
    /// a segment, and have discs that pass a quick test.
    #[inline(always)]
    fn find_among(
        &self,
        (segment, margin): ([Point; 2], f64),
        is_near: impl Fn(&Disc) -> bool,
        mut wanted: impl FnMut(UnitId, &'a UnitState) -> bool,
    ) -> Option<UnitId> {
        let mut is_it = |unit: UnitId, state: &'a UnitState| {
            is_near(&Disc { centre: state.footprint.centre, radius: state.radius })
                && state.is_on_table()
                && state.takes_room()
                && self.is_known(state)
                && wanted(unit, state)
        };
        let moved = self.supposed.map(|(unit, _)| unit.index());
        for index in self.board.index.near(segment[0], segment[1], margin) {
            let unit = UnitId(index as u32);
            if Some(index) != moved && is_it(unit, &self.board.units[unit]) {
                return Some(unit);
            }
        }
        self.supposed.filter(|&(unit, state)| is_it(unit, state)).map(|(unit, _)| unit)
    }

    /// The same, of those that may come within `reach` of a point.
    #[inline]
    pub(crate) fn find_near(
        &self,
        point: Point,
        reach: f64,
        wanted: impl FnMut(UnitId, &'a UnitState) -> bool,
    ) -> Option<UnitId> {
        self.find_among(
            ([point; 2], reach),
            |disc| (disc.centre - point).length_squared() <= (reach + disc.radius).powi(2),
            wanted,
        )
    }

    /// Visits all such units.
    #[inline]
    pub(crate) fn each_near(&self, point: Point, reach: f64, mut visit: impl FnMut(UnitId, &'a UnitState)) {
        self.find_near(point, reach, |unit, state| {
            visit(unit, state);
            false
        });
    }

    /// The unit that it is attached to, or else itself.
    pub(crate) fn host(&self, unit: UnitId) -> UnitId {
        self.unit(unit).host.unwrap_or(unit)
    }

    pub(crate) fn about(&self, unit: UnitId, enemy: Option<UnitId>) -> Reader<'_, Self> {
        Reader::about(self, unit, enemy)
    }

    /// Finds routes by the unit's own going.
    pub(crate) fn router(&self, unit: UnitId) -> &'a Router {
        let (state, movers) = (self.unit(unit), &self.stage().movers);
        self.board.terrain.router(
            movers.class(state.words, state.side, self.turn(), self),
            movers,
            &self.setup().rules,
        )
    }

    /// The melees that are waiting to be fought, in order of contact.
    pub(crate) fn bouts(&self) -> &'a [Bout] {
        &self.board.bouts
    }

    pub(crate) fn is_held(&self, unit: UnitId) -> bool {
        self.stage().roles[unit].held_by.is_some_and(|group| self.board.held.contains(&group))
    }

    /// Where a unit that is due, but not yet on the table, will enter.
    pub(crate) fn entry(&self, unit: UnitId) -> Option<PlaceId> {
        let (role, state) = (&self.stage().roles[unit], self.unit(unit));
        let may_know = self.viewer.is_none_or(|viewer| viewer == state.side);
        let is_due = state.presence == super::Presence::Waiting && self.board.waves[role.wave?].due;
        self.board.doors[role.door?].filter(|_| is_due && may_know && !self.awaits_choice(unit))
    }
}
