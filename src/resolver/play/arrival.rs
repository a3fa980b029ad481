//! Reinforcements, and groups that are held.

use smallvec::SmallVec;

use super::Referee;
use crate::geometry::{Bounds, Edge, Footprint, Goal, Going, Point, TOUCH};
use crate::resolver::{Event, Offer, Order, Presence, Query, Scene};
use crate::rules::{Chance, Constant, Deed, Expr, GroupId, Phase, PlaceId, Reader, Scope, SideId, UnitId};
use crate::setup::{Answer, Arrival, Lots, Settles};
use crate::setup::{Entry, Odds, Timing};

/// How many spots are tried on each side of the middle of an entry.
const SPOTS: u32 = 8;

impl Referee<'_, '_> {
    /// At the start of one of the side's own turns.
    pub(super) fn roll_arrivals(&mut self, side: SideId) {
        let (stage, setup) = (self.board.stage, self.board.setup);
        let mut any_came = false;
        for (index, wave) in stage.waves.iter().enumerate() {
            if setup.groups[wave.group].side == side && !self.board.waves[index].due && self.is_next(index) {
                self.board.waves[index].due = self.comes(index, side);
                self.board.waves[index].came_on = self.board.turn;
                any_came |= self.board.waves[index].due;
            }
        }
        // An entry that hangs on a roll may have to wait for it.
        for (unit, role) in stage.roles.entries().filter(|_| any_came || !setup.decisions.is_empty()) {
            if let (Some(wave), Some(door)) = (role.wave, role.door)
                && self.board.waves[wave].due
                && self.board.doors[door].is_none()
                && self.board.unit(unit).side == side
                && self.board.unit(unit).presence == Presence::Waiting
            {
                self.board.doors[door] =
                    self.decide_entry(unit, stage.doors[door].group, stage.doors[door].entry);
            }
        }
    }

    /// Of those that come one at a time: whether the last before it that takes part came in an earlier turn.
    fn is_next(&self, index: usize) -> bool {
        let (stage, board) = (self.board.stage, &self.board);
        if !stage.waves[index].arrival.is_some_and(|arrival| arrival.singly) {
            return true;
        }
        let takes_part = |&wave: &usize| {
            stage.waves[wave].units.iter().any(|&it| board.unit(it).presence != Presence::Absent)
        };
        let ahead = std::iter::successors(stage.waves[index].follows, |&wave| stage.waves[wave].follows)
            .find(takes_part);
        takes_part(&index)
            && ahead.is_none_or(|wave| board.waves[wave].due && board.waves[wave].came_on < board.turn)
    }

    /// Starts the count of turns for troops who come some time after an event, in whichever side's turn it falls.
    pub(super) fn watch_for_cues(&mut self) {
        for (index, wave) in self.board.stage.waves.iter().enumerate() {
            if let Some(Arrival { timing: Timing::When(cue), delay: 1.., .. }) = wave.arrival
                && self.board.waves[index].ready_since.is_none()
                && self.has_happened(cue, self.board.setup.groups[wave.group].side)
            {
                self.board.waves[index].ready_since = Some(self.board.turn);
            }
        }
    }

    fn has_happened(&self, condition: &Expr, side: SideId) -> bool {
        let scene = self.board.scene();
        scene.can_judge(condition) && Reader::new(&scene, Scope::of_side(side)).truth(condition)
    }

    fn comes(&mut self, index: usize, side: SideId) -> bool {
        let (wave, turn) = (&self.board.stage.waves[index], self.board.turn);
        let (group, Some(arrival)) = (wave.group, wave.arrival) else { return true };
        if self.board.waves[index].ready_since.is_none() && self.is_ready(index, arrival, side) {
            self.board.waves[index].ready_since = Some(turn);
        }
        let delay = self.board.scene().whole(&Settles::ArrivalDelay(group), arrival.delay);
        if self.board.waves[index].ready_since.zip(delay).is_none_or(|(since, delay)| turn < since + delay) {
            return false;
        }
        if arrival.is_called {
            let answers = [true, false].map(|now| Answer::Value(Constant::Truth(now)));
            let troops = wave.units.iter().copied().find(|&unit| self.board.setup.takes_room(unit));
            let is_called = self.ask(side, Query::Call(troops.unwrap_or(wave.units[0])), &answers) == 0;
            return is_called.then(|| self.report(Event::Called { group })).is_some();
        }
        if arrival.delay > 0 {
            self.report(Event::ArrivalDecided { group, chance: None, comes: true });
        }
        true
    }

    fn is_ready(&mut self, index: usize, arrival: &Arrival, side: SideId) -> bool {
        let group = self.board.stage.waves[index].group;
        let decide = |referee: &mut Self, chance: Option<Chance>| {
            let comes = chance.is_none_or(|chance| referee.dice().successes(1, chance) == 1);
            if chance.is_some() || (arrival.delay == 0 && !arrival.is_called) {
                referee.report(Event::ArrivalDecided { group, chance, comes });
            }
            comes
        };
        let has_come = |referee: &Self, step, written| {
            let turn = referee.board.scene().whole(&Settles::ArrivalTurn(group, step), written);
            turn.is_some_and(|turn| turn <= referee.board.turn)
        };
        match &arrival.timing {
            Timing::From { turn, chance } => has_come(self, 0, *turn) && decide(self, Some(*chance)),
            Timing::When(condition) => self.has_happened(condition, side) && decide(self, None),
            Timing::Steps(steps) => {
                for (number, step) in steps.iter().enumerate().skip(self.board.waves[index].steps_rolled) {
                    if !has_come(self, number, step.turn) {
                        break;
                    }
                    self.board.waves[index].steps_rolled += 1;
                    if decide(self, step.chance) {
                        return true;
                    }
                }
                false
            }
        }
    }

    /// None while any of its places is itself still to be decided.
    fn decide_entry(&mut self, unit: UnitId, group: GroupId, entry: &Entry) -> Option<PlaceId> {
        let (scene, side) = (self.board.scene(), self.board.unit(unit).side);
        let places: Vec<PlaceId> =
            entry.choices.iter().map(|it| scene.place(it.place)).collect::<Option<_>>()?;
        let is_chosen = entry.choices[0].odds == Odds::Chosen;
        let answer = match &places[..] {
            [_] => 0,
            _ if is_chosen => {
                let answers: Vec<_> = entry.choices.iter().map(|it| Answer::Place(it.place)).collect();
                self.ask(side, Query::Entry(unit), &answers)
            }
            _ => Lots::of(entry.choices.iter().map(|it| &it.odds)).draw(&mut |dice| self.dice().total(dice)),
        };
        if places.len() > 1 {
            self.report(Event::EntryDecided { group, place: places[answer], is_chosen });
        }
        self.show_place(entry.choices[answer].place, side, false);
        Some(places[answer])
    }

    /// The side's units that are due: in the order written, but for those whose player may set it.
    fn order_of_march(&mut self, side: SideId) -> Vec<UnitId> {
        let (setup, scene) = (self.board.setup, self.board.scene());
        let is_due = |&unit: &UnitId| {
            let state = scene.unit(unit);
            state.presence == Presence::Waiting
                && state.side == side
                && state.host.is_none()
                && scene.entry(unit).is_some()
        };
        let mut due: Vec<UnitId> = setup.units.ids().filter(is_due).collect();
        let giver = |unit| setup.inherited(unit, |group| &group.any_order).map(|(group, _)| group);
        for run in due.chunk_by_mut(|&a, &b| giver(a) == giver(b)).filter(|run| giver(run[0]).is_some()) {
            let mut wanted = run.to_vec();
            self.players[side].order_entry(&self.board.view(side), &mut wanted);
            run.sort_by_key(|unit| wanted.iter().position(|it| it == unit));
        }
        due
    }

    /// Marches on the units that are due, in order, until their entry is blocked.
    pub(super) fn bring_on(&mut self, side: SideId, phase: &Phase) {
        let mut blocked = SmallVec::<[PlaceId; 4]>::new();
        for unit in self.order_of_march(side) {
            let scene = self.board.scene();
            let Some(place) =
                scene.entry(unit).filter(|it| !blocked.contains(it) && scene.passes_gate(unit, phase))
            else {
                continue;
            };
            match scene.spot_to_enter(unit, place) {
                Some(footprint) => self.enter(unit, place, footprint),
                None => {
                    blocked.push(place);
                    self.report(Event::EntryBlocked { unit, place });
                }
            }
        }
    }

    fn enter(&mut self, unit: UnitId, place: PlaceId, footprint: Footprint) {
        self.board.place(unit, footprint);
        for &arriving in self.board.stage.roles[unit].attached.iter().chain([&unit]) {
            if self.board.unit(arriving).presence == Presence::Absent {
                continue;
            }
            self.board.set_presence(arriving, Presence::OnTable);
            (self.board.units[arriving].moved, self.board.units[arriving].spent) = (true, true);
        }
        self.report(Event::Entered { unit, place });
        self.spot_after_move(unit);
        let side = self.board.unit(unit).side;
        let view = self.board.view(side);
        if view.may(unit, Deed::Move).is_ok()
            && !self.board.phase_ended[side]
            && !view.is_held(unit)
            && !self.board.stage.roles[unit].stays
        {
            let offer = Offer { moves: true, ..Offer::default() };
            if let Order::Move { to, facing } = self.players[side].order(&view, unit, offer)
                && self.goes_ahead(unit, Deed::Move, None)
            {
                // A move onto the table is measured from its edge.
                let spent =
                    if self.board.setup.edge_entry_of(unit).is_some() { footprint.half_depth } else { 0.0 };
                self.march(unit, to, facing, spent);
            }
        }
    }

    pub(super) fn release_held_groups(&mut self) {
        for slot in (0..self.board.held.len()).rev() {
            let group = &self.board.setup.groups[self.board.held[slot]];
            let until = group.held_until.as_ref().map(|until| &until.rule);
            if until.is_none_or(|until| self.has_happened(until, group.side)) {
                let group = self.board.held.remove(slot);
                self.report(Event::Released { group });
            }
        }
    }
}

impl Scene<'_> {
    /// Where the unit could stand with its back to the table's edge: on a road if it can, else near the middle.
    pub(crate) fn spot_to_enter(&self, unit: UnitId, place: PlaceId) -> Option<Footprint> {
        if self.setup().edge_entry_of(unit).is_none() {
            return self.spot_to_appear(unit, place);
        }
        self.stage().edge_spans(place).iter().find_map(|&span| self.spot_on_span(unit, place, span))
    }

    /// As near the middle of the place as there is room: wholly inside if it can be, and else by its centre.
    fn spot_to_appear(&self, unit: UnitId, place: PlaceId) -> Option<Footprint> {
        let (setup, shape) = (self.setup(), &self.setup().places[place].shape);
        let own = &setup.units[unit];
        let facing = own.facing.map_or(setup.sides[own.side].home.inward(), Point::from_bearing);
        let footprint = self.full_footprint(unit, Point::default(), facing);
        let area =
            Bounds::between(setup.table.clamp(shape.bounds().min), setup.table.clamp(shape.bounds().max));
        let shares = || (0..=2 * SPOTS).map(|step| f64::from(step) / f64::from(2 * SPOTS));
        let lattice =
            shares().flat_map(|x| shares().map(move |y| Point::new(area.width() * x, area.depth() * y)));
        let mut centres: Vec<Point> = lattice.map(|offset| shape.nearest_point(area.min + offset)).collect();
        centres.sort_by(|a, b| a.distance(area.centre()).total_cmp(&b.distance(area.centre())));
        let spots = centres.into_iter().map(|centre| self.brought_on_table(footprint.at(centre)));
        let free = spots.filter(|spot| shape.contains(spot.centre) && self.may_stand(unit, spot));
        free.clone().find(|spot| shape.holds(spot)).or_else(|| free.into_iter().next())
    }

    fn spot_on_span(
        &self,
        unit: UnitId,
        place: PlaceId,
        (edge, from, to): (Edge, Point, Point),
    ) -> Option<Footprint> {
        let footprint = self.full_footprint(unit, from, edge.inward());
        let (router, inset) = (self.router(unit), edge.inward() * (footprint.half_depth + TOUCH));
        // A road may leave the edge at a slant, so it is looked for a little beyond the entry too.
        let beyond = (to - from).unit().unwrap_or(edge.inward().right()) * footprint.half_depth;
        let (first, last) = (from + inset - beyond, to + inset + beyond);
        let (mut roads, mut open, mut start) =
            (SmallVec::<[Point; 4]>::new(), SmallVec::<[Point; 4]>::new(), 0.0);
        for &(end, ground) in &self.landscape().stretches(first, last) {
            if router.going_on(ground) != Going::Closed {
                let list = if ground.0 & self.stage().kinds.roadway != 0 { &mut roads } else { &mut open };
                list.push(first.lerp(last, (start + end) / 2.0));
            }
            start = end;
        }
        let steps = (0..=SPOTS)
            .flat_map(|step| [-1.0, 1.0].map(|hand| hand * f64::from(step) / f64::from(2 * SPOTS)));
        // Measured along the same hand of the unit, whichever edge it comes from.
        let (middle, width) = (from.lerp(to, 0.5) + inset, edge.inward().right() * from.distance(to));
        let spots = roads.into_iter().chain(steps.skip(1).map(|step| middle + width * step)).chain(open);
        let shape = &self.setup().places[place].shape;
        spots.map(|centre| self.brought_on_table(footprint.at(centre))).find(|spot| {
            let from_edge = spot.centre - inset;
            let is_straight_in = shape.distance_to_point(from_edge) <= spot.half_front + TOUCH
                && router.leg_cost(from_edge, spot.centre).is_finite();
            let is_joined = || {
                router.route_cost(spot.centre, Goal::Shape(shape)).is_some_and(|it| it <= 4.0 * spot.radius())
            };
            self.may_stand(unit, spot) && (is_straight_in || is_joined())
        })
    }
}
