//! Moves, whether ordered or forced.

use smallvec::SmallVec;

use super::Referee;
use crate::geometry::{Footprint, Goal, Going, Point, Route, TOUCH};
use crate::resolver::path::{Allowance, Path};
use crate::resolver::scene::fan;
use crate::resolver::{Destination, Event, Gait, Scene, UnitState};
use crate::rules::{self, Ask, Deed, Fact, PlaceId, Roll, UnitId, World};

/// How often a unit that finds no room backs off along its path before it gives up.
const MOST_BACKINGS: u32 = 12;

/// A move, before the dice and the ground have had their say.
pub(super) struct Journey {
    pub path: Path,
    pub gait: Gait,
    /// None to face the way that it goes.
    pub facing: Option<Point>,
    /// Whether it leaves by an exit that it starts on.
    pub seeks_exit: bool,
}

impl Journey {
    pub(super) fn new(path: Path, gait: Gait, facing: Option<Point>) -> Self {
        Self { path, gait, facing, seeks_exit: false }
    }
}

impl Referee<'_, '_> {
    /// An ordered move, of which `spent` is already used.
    pub(in crate::resolver) fn march(
        &mut self,
        unit: UnitId,
        to: Destination,
        facing: Option<Point>,
        spent: f64,
    ) {
        let (scene, setup) = (self.board.scene(), self.board.setup);
        let (goal, seeks_exit) = match to {
            Destination::Point(point) if point.length_squared().is_finite() => {
                (Goal::Point(setup.table.clamp(point)), false)
            }
            Destination::Point(_) => return,
            Destination::Place(place) => {
                (Goal::Shape(&setup.places[place].shape), scene.exits(unit).any(|exit| exit == place))
            }
        };
        let path = scene.path_to(unit, goal);
        let pace = scene.pace_along(unit, &path);
        let (allowance, _) = self.roll_move(pace);
        let journey = Journey { path, gait: Gait::March, facing: facing.and_then(Point::unit), seeks_exit };
        self.travel(unit, journey, allowance.less(spent));
        self.raise_about(rules::Event::Move, unit, None);
    }

    /// What the move may spend, and the natural 1s that were rolled.
    pub(super) fn roll_move(&mut self, pace: Roll) -> (Allowance, u32) {
        if !pace.is_diced() {
            return (Allowance { full: pace.length(0.0), slowed: None }, 0);
        }
        let throw = self.dice().throw(pace.dice);
        let slowed = Some(pace.length((throw.total - throw.highest).into()));
        (Allowance { full: pace.length(throw.total.into()), slowed }, throw.ones)
    }

    /// Straight along a unit vector, keeping its facing.
    pub(super) fn slide(&mut self, unit: UnitId, way: Point, pace: Roll, gait: Gait) {
        let (allowance, _) = self.roll_move(pace);
        let own = self.board.unit(unit).footprint;
        let edge = self.board.scene().room_on_table(&own, way);
        let path = Path::new(own.centre, [own.centre + way * allowance.full.min(edge)]);
        self.travel(unit, Journey::new(path, gait, Some(own.facing)), allowance);
    }

    pub(super) fn flee(&mut self, unit: UnitId) {
        let scene = self.board.scene();
        let pace = scene.about(unit, None).ask_roll(Ask::Pace);
        let Some(refuge) = scene.refuge(unit, pace.average()) else {
            return self.report(Event::Moved { unit, gait: Gait::Flee, distance: 0.0 });
        };
        let path = scene.path_to(unit, Goal::Point(refuge));
        let (allowance, _) = self.roll_move(pace);
        self.travel(unit, Journey::new(path, Gait::Flee, None), allowance);
    }

    /// Goes as far as the allowance, the ground and other units let it, and leaves by any exit that it reaches.
    pub(super) fn travel(&mut self, unit: UnitId, mut journey: Journey, allowance: Allowance) {
        let scene = self.board.scene();
        let steps_aside = matches!(journey.gait, Gait::March | Gait::Flee);
        let clear = scene.clear_way(unit, &mut journey.path, allowance.full, steps_aside);
        let reach = journey.path.reach(scene.router(unit), allowance).min(clear);
        let own = scene.unit(unit).footprint;
        let (distance, footprint, exit) = match scene.exit_on_the_way(unit, &journey, reach) {
            Some((distance, exit)) => {
                let there = journey.path.at(distance).map_or(own, |(centre, facing)| Footprint {
                    centre,
                    facing,
                    ..own
                });
                (distance, scene.brought_on_table(there), Some(exit))
            }
            None => {
                let (distance, footprint) = scene.halt(unit, &journey, reach).unwrap_or((0.0, own));
                (distance, footprint, scene.exit_touched(unit, &footprint, journey.seeks_exit))
            }
        };
        let trail = &mut self.board.trails[unit];
        trail.clear();
        trail.extend(journey.path.legs().take_while(|leg| leg.start < distance).map(|leg| leg.from));
        trail.extend((distance > 0.0).then_some(footprint.centre));
        self.board.place(unit, footprint);
        self.board.units[unit].note_move(distance);
        self.report(Event::Moved { unit, gait: journey.gait, distance });
        self.break_lost_contacts(unit);
        self.spot_after_move(unit);
        if let Some(place) = exit {
            self.leave_by(unit, place);
        }
    }

    /// Turns on the spot, if there is room.
    pub(super) fn turn_to(&mut self, unit: UnitId, facing: Point) -> bool {
        let (scene, own) = (self.board.scene(), self.board.unit(unit).footprint);
        let Some(facing) = facing.unit().filter(|facing| facing.length_squared().is_finite()) else {
            return false;
        };
        let turned = [scene.full_footprint(unit, own.centre, facing), Footprint { facing, ..own }];
        let Some(footprint) = turned.into_iter().find(|footprint| scene.has_room(unit, footprint)) else {
            return false;
        };
        self.board.place(unit, footprint);
        self.board.units[unit].note_move(0.0);
        self.report(Event::Moved { unit, gait: Gait::Turn, distance: 0.0 });
        true
    }

    /// Gives the unit the size that the rules now do, as far as there is room.
    pub(super) fn refit(&mut self, unit: UnitId) {
        let (scene, state) = (self.board.scene(), self.board.unit(unit));
        if !state.is_on_table() || !state.takes_room() {
            return;
        }
        let own = state.footprint;
        let full = scene.full_footprint(unit, own.centre, own.facing);
        let (half_front, half_depth) =
            (full.half_front.min(own.half_front), full.half_depth.min(own.half_depth));
        let cramped = Footprint { half_front, half_depth, ..own };
        let footprint = if full == cramped { full } else { scene.room_to_form(unit).unwrap_or(cramped) };
        if footprint != own {
            self.board.place(unit, footprint);
        }
    }
}

impl Scene<'_> {
    fn path_to(&self, unit: UnitId, goal: Goal<'_>) -> Path {
        let (start, mut route) = (self.unit(unit).footprint.centre, Route::new());
        self.router(unit).route(start, goal, &mut route);
        Path::new(start, route)
    }

    /// A unit is on a road for its move only if the whole move keeps to it.
    fn pace_along(&self, unit: UnitId, path: &Path) -> Roll {
        let (state, roadway) = (self.unit(unit), self.stage().kinds.roadway);
        let pace = self.about(unit, None).ask_roll(Ask::Pace);
        if state.ground.0 & roadway == 0 || path.keeps_to(self.router(unit), roadway, pace.most()) {
            return pace;
        }
        self.pace_off_road(unit, None, Ask::Pace)
    }

    /// One of the unit's paces, without any good of a road that it stands on.
    pub(in crate::resolver) fn pace_off_road(&self, unit: UnitId, enemy: Option<UnitId>, pace: Ask) -> Roll {
        let leaving = UnitState { leaves_road: true, ..*self.unit(unit) };
        self.supposing(unit, &leaving).about(unit, enemy).ask_roll(pace)
    }

    /// How far the footprint can slide before it leaves the table.
    fn room_on_table(&self, footprint: &Footprint, way: Point) -> f64 {
        let table = &self.setup().table;
        let to_edge = |edge: crate::geometry::Edge| {
            let gap = table.distance_to(edge, footprint.centre) - footprint.extent_along(edge.inward());
            let closing = -way.dot(edge.inward());
            if closing > 1e-9 { gap.max(0.0) / closing } else { f64::INFINITY }
        };
        crate::geometry::Edge::ALL.into_iter().map(to_edge).fold(f64::INFINITY, f64::min)
    }

    /// The nearest of eight bearings that has a spot out of fire within one move; else the home edge, unless
    /// it is there already.
    fn refuge(&self, unit: UnitId, pace: f64) -> Option<Point> {
        let (own, setup) = (self.unit(unit).footprint, self.setup());
        let away = self.line_of_retreat(unit, self.nearest_enemy(unit).map(|(enemy, _)| enemy));
        let spots = [0.5, 1.0].into_iter().flat_map(|share| fan(away).map(|way| (way, pace * share)));
        let mut spots = spots.map(|(facing, distance)| Footprint {
            centre: own.centre + facing * distance,
            facing,
            ..own
        });
        let view = self.seen_by(self.unit(unit).side);
        let enemies = view.units_of(self.unit(unit).side.other()).map(|(enemy, _)| enemy);
        let mut firers: SmallVec<[UnitId; 8]> =
            enemies.filter(|&enemy| view.may(enemy, Deed::Fire).is_ok()).collect();
        let is_safe = |spot: &Footprint| {
            self.has_room(unit, spot) && self.router(unit).leg_cost(own.centre, spot.centre).is_finite() && {
                let there = self.standing_on(unit, *spot);
                let firer =
                    firers.iter().position(|&enemy| view.supposing(unit, &there).has_shot(enemy, unit));
                // Whoever covers one spot is the likeliest to cover the next.
                firer.inspect(|&firer| firers.swap(0, firer)).is_none()
            }
        };
        let home = setup.sides[self.unit(unit).side].home;
        let homeward =
            own.centre - home.inward() * (setup.table.distance_to(home, own.centre) - own.half_depth);
        let safe = spots.find(is_safe).map(|spot| spot.centre);
        safe.or_else(|| (!self.fact(Fact::AtHome, unit, None)).then_some(homeward))
    }

    /// An exit that its front comes to within `reach`, and how far along the path that is.
    fn exit_on_the_way(&self, unit: UnitId, journey: &Journey, reach: f64) -> Option<(f64, PlaceId)> {
        let own = &self.unit(unit).footprint;
        self.exits(unit).find_map(|exit| {
            let distance =
                journey.path.meets(&self.setup().places[exit].shape, own.half_depth + TOUCH, reach)?;
            (journey.seeks_exit || !self.touches(own, exit)).then_some((distance, exit))
        })
    }

    /// An exit that the unit has come to touch by ending its move on this footprint.
    fn exit_touched(&self, unit: UnitId, footprint: &Footprint, seeks_exit: bool) -> Option<PlaceId> {
        let own = &self.unit(unit).footprint;
        let is_reached =
            |&exit: &PlaceId| self.touches(footprint, exit) && (seeks_exit || !self.touches(own, exit));
        self.exits(unit).find(is_reached)
    }

    fn touches(&self, footprint: &Footprint, place: PlaceId) -> bool {
        self.setup().places[place].shape.distance_to(footprint) <= 2.0 * TOUCH
    }

    /// The farthest spot within `reach` along the path where the unit has room, and how far along it is.
    fn halt(&self, unit: UnitId, journey: &Journey, reach: f64) -> Option<(f64, Footprint)> {
        let (own, router) = (self.unit(unit).footprint, self.router(unit));
        let full = self.full_footprint(unit, own.centre, own.facing);
        let mut distance = reach;
        for _ in 0..MOST_BACKINGS {
            let (centre, heading) = journey.path.at(distance).unwrap_or((own.centre, own.facing));
            let wanted = Footprint { centre, facing: journey.facing.unwrap_or(heading), ..full };
            let is_sound = |spot: &Footprint| {
                // A slide back onto the table is paid for out of the move.
                let is_in_reach = || {
                    own.centre.distance(spot.centre) <= reach
                        && router.leg_cost(centre, spot.centre).is_finite()
                };
                (spot.centre == centre || is_in_reach())
                    && self.has_room(unit, spot)
                    && (spot.centre == own.centre || router.going_at(spot.centre) != Going::Closed)
            };
            let mut spots = [self.brought_on_table(wanted), own.at(centre)].into_iter();
            if let Some(spot) = spots.find(is_sound) {
                return Some((distance, spot));
            }
            if distance == 0.0 {
                break;
            }
            let swept = self
                .occupant(unit, &wanted)
                .and_then(|other| wanted.sweep(heading, &self.unit(other).footprint));
            let back = swept.map_or(reach / 8.0, |(meets, _)| (10.0 * TOUCH - meets).max(reach / 100.0));
            distance = (distance - back).max(0.0);
        }
        None
    }
}
