//! Gives each unit its job for the turn: its mission if it has one, or else whichever aim needs it most.

use smallvec::SmallVec;

use super::General;
use super::abilities::Footing;
use super::instructions::Mission;
use crate::geometry::{Going, Point};
use crate::resolver::Scene;
use crate::rules::{PlaceId, UnitId, World};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Task {
    /// Stay about where it is.
    Wait,
    Exit,
    /// Be in the place, by choice at this post, and keep the enemy out.
    Hold(PlaceId, Point),
    /// Guard this friend, perhaps from one enemy above all.
    Escort(UnitId, Option<UnitId>),
    Attack(UnitId),
    /// Take on whichever enemy offers the best.
    Fight,
    /// Keep away from the enemy, perhaps toward a point.
    Withdraw(Option<Point>),
    Lead,
}

/// How much more a place counts if he cannot win without it, and has sent nobody there.
const NEGLECTED: f64 = 2.0;

/// Something that the victory lines ask for.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    Ground(PlaceId),
    Guard,
    Raid,
    Battle,
}

struct Job {
    need: Need,
    weight: f64,
    /// The worth of the units that it has been given.
    manned: f64,
}

type Units = SmallVec<[UnitId; 8]>;

impl General<'_> {
    pub(super) fn give_tasks(&mut self, view: &Scene<'_>) {
        let (staff, setup) = (self.staff, view.setup());
        let aims = &staff.aims[self.side];
        let is_own = |unit: &UnitId| setup.units[*unit].side == self.side;
        let is_in_play = |&unit: &UnitId| view.shows(unit) || (is_own(&unit) && view.entry(unit).is_some());
        let at_stake = || setup.units.ids().filter(|&unit| aims.stakes[unit] > 0.0).filter(is_in_play);
        let needs_guard = |&unit: &UnitId| !view.stage().roles[unit].fighting || aims.exits[unit] > 0.0;
        let mut wards: Units = at_stake().filter(is_own).filter(needs_guard).collect();
        self.give_up_spare(view, &mut wards);
        let prey: Units = at_stake().filter(|unit| !is_own(unit)).collect();
        let most = |units: &Units| units.iter().map(|&unit| aims.stakes[unit]).fold(0.0, f64::max);
        let places = self.objectives(view).map(|objective| (Need::Ground(objective.place), objective.weight));
        let battle = 0.02 + 0.08 * aims.attrition[self.side.other()];
        let needs =
            places.chain([(Need::Guard, most(&wards)), (Need::Raid, most(&prey)), (Need::Battle, battle)]);
        let mut jobs: SmallVec<[Job; 6]> = needs
            .filter(|(_, weight)| *weight > 0.0)
            .map(|(need, weight)| Job { need, weight, manned: 0.0 })
            .collect();

        let own: SmallVec<[UnitId; 16]> = setup.units.ids().filter(is_own).filter(is_in_play).collect();
        let before: SmallVec<[Task; 16]> =
            own.iter().map(|&unit| std::mem::replace(&mut self.units[unit].task, Task::Wait)).collect();
        let mut free = SmallVec::<[(f64, UnitId, Task); 16]>::new();
        for (&unit, &before) in own.iter().zip(&before) {
            match self.bound_task(view, unit, before).or_else(|| self.planned_task(view, unit, before)) {
                Some(task) => {
                    self.units[unit].task = task;
                    for job in jobs.iter_mut().filter(|job| job.need.is_met_by(task)) {
                        job.manned += self.units[unit].worth();
                    }
                }
                None => {
                    let moves = jobs.iter().filter(|job| job.need != Need::Battle);
                    let moves = moves.map(|job| self.moves_to(view, unit, job.need, &wards, &prey));
                    free.push((moves.fold(f64::MAX, f64::min), unit, before));
                }
            }
        }
        free.sort_by(|a, b| a.0.total_cmp(&b.0));
        // With time on his side he has only losses to fear, and more of them than he could deal.
        let stays_away = self.is_ahead
            && !free.is_empty()
            && (aims.attrition[self.side] > 0.0
                || own.iter().any(|&it| staff.is_troop(it) && aims.stakes[it] > 0.0))
            && (aims.attrition[self.side.other()] == 0.0
                || self.worth_on_table(view, self.side.other()) > self.worth_on_table(view, self.side));
        for (_, unit, before) in free {
            let appeal = |job: &Job| {
                self.appeal(view, unit, job, before, self.moves_to(view, unit, job.need, &wards, &prey))
            };
            let best = jobs.iter_mut().map(|job| (appeal(job), job)).max_by(|a, b| a.0.total_cmp(&b.0));
            let Some((_, job)) = best else { continue };
            job.manned += self.units[unit].worth();
            let task = match job.need {
                Need::Ground(place) => Some(self.hold(view, unit, place, before)),
                Need::Guard => self.escort(view, unit, &wards),
                Need::Raid => self.attack(view, unit, &prey, before),
                Need::Battle => stays_away.then_some(Task::Withdraw(None)),
            };
            self.units[unit].task = task.unwrap_or(Task::Fight);
        }
        for &unit in &own {
            self.units[unit].task =
                self.delayed(view, unit, self.units[unit].task).unwrap_or(self.units[unit].task);
        }
        if let Some(diary) = &mut self.diary {
            let untold = own.iter().filter(|&&unit| {
                self.orders.units[unit].mission.is_none() && self.orders.units[unit].exit.is_none()
            });
            diary.extend(untold.map(|&unit| {
                (unit, self.units[unit].task, self.units[unit].track.as_ref().and_then(|it| it.place))
            }));
        }
        self.convoy.clear();
        self.convoy.extend(
            own.iter().filter(|&&it| self.units[it].task == Task::Exit && !self.units[it].card.fights),
        );
        self.note_searches(view);
    }

    /// The task of a unit that has no choice, or that must now leave to be in time.
    fn bound_task(&self, view: &Scene<'_>, unit: UnitId, before: Task) -> Option<Task> {
        let (state, role, aims) = (view.unit(unit), &view.stage().roles[unit], &self.staff.aims[self.side]);
        let (known_unit, plan) = (&self.units[unit], self.orders.units[unit].mission);
        let is_pressed = || {
            known_unit.track.as_ref().is_some_and(|it| self.urgency(known_unit.card.moves_for(it.cost)) > 0.2)
        };
        let is_baggage = !role.fighting && !state.is_leader;
        let leaves = match plan {
            Some(Mission::Exit) => !state.is_leader || aims.exits[unit] > 0.0,
            Some(_) if !is_baggage => aims.exits[unit] > 0.0 && (before == Task::Exit || is_pressed()),
            _ => aims.exits[unit] > 0.0 || (is_baggage && aims.exits[unit] == 0.0),
        };
        let counts_in = |garrison| view.members(garrison).binary_search(&unit).is_ok();
        let goal = match plan {
            Some(&(Mission::Hold(place) | Mission::Take(place))) if is_baggage => {
                Some(view.likely_place(place))
            }
            _ => self.objectives(view).find(|it| it.garrison.is_some_and(counts_in)).map(|it| it.place),
        };
        match goal {
            _ if role.stays || state.host.is_some() => Some(Task::Wait),
            Some(place) if is_baggage => Some(self.hold(view, unit, place, before)),
            _ if leaves && !role.exits.is_empty() => Some(Task::Exit),
            _ if state.is_leader => Some(Task::Lead),
            _ => is_baggage.then_some(Task::Wait),
        }
    }

    /// None once its mission is done or cannot be.
    fn planned_task(&self, view: &Scene<'_>, unit: UnitId, before: Task) -> Option<Task> {
        let aims = &self.staff.aims[self.side];
        let mission = self.orders.units[unit].mission?;
        // A mission that wins nothing by itself gives way, in time, to ground that does.
        let is_wanted_elsewhere = || {
            self.objectives(view).any(|objective| {
                let moves = self.moves_to(view, unit, Need::Ground(objective.place), &[], &[]);
                let is_lost = view.controller(objective.place) != Some(self.side);
                is_lost && moves < self.clock.moves_left && self.urgency(moves + 1.0) > 0.1
            })
        };
        match mission {
            &(Mission::Hold(place) | Mission::Take(place)) => {
                let place = view.likely_place(place);
                let is_taken = matches!(mission, Mission::Take(_)) && view.holder(place) == Some(self.side);
                let is_done = self.objective(view, place).is_none()
                    && (is_taken || (!self.is_ahead && is_wanted_elsewhere()));
                (!is_done).then(|| self.hold(view, unit, place, before))
            }
            Mission::HoldEach(places) if self.is_ahead || !is_wanted_elsewhere() => {
                let holders = |place| self.count_tasks(view, |task| Need::Ground(place).is_met_by(task));
                let cost = |place: PlaceId| match Need::Ground(place) {
                    need if need.is_met_by(before) => -1.0,
                    need => 100.0 * holders(place) + self.moves_to(view, unit, need, &[], &[]),
                };
                let place = places.iter().copied().min_by(|&a, &b| cost(a).total_cmp(&cost(b)))?;
                Some(self.hold(view, unit, place, before))
            }
            Mission::Attack(enemies) => {
                let prey: Units = enemies.iter().copied().filter(|&it| view.shows(it)).collect();
                let is_vital = prey.iter().any(|&it| aims.stakes[it] > 0.0);
                let is_awaited = self.units[unit].lurks
                    && self.clock.elapsed < 0.6
                    && enemies.iter().any(|&it| view.unit(it).presence.is_standing());
                let task = self.attack(view, unit, &prey, before).or(is_awaited.then_some(Task::Wait));
                task.filter(|_| is_vital || !is_wanted_elsewhere())
            }
            Mission::Escort(friends) => {
                let is_in_play = |&it: &UnitId| view.shows(it) || view.entry(it).is_some();
                let mut wards: Units = friends.iter().copied().filter(is_in_play).collect();
                self.give_up_spare(view, &mut wards);
                self.escort(view, unit, &wards)
            }
            Mission::Exit | Mission::HoldEach(_) => None,
            _ if !self.is_ahead && is_wanted_elsewhere() => None,
            Mission::Fight => Some(Task::Fight),
            Mission::Stand => Some(Task::Wait),
            Mission::Withdraw => Some(Task::Withdraw(None)),
        }
    }

    /// As the crow flies.
    fn moves_to(&self, view: &Scene<'_>, unit: UnitId, need: Need, wards: &[UnitId], prey: &[UnitId]) -> f64 {
        let here = self.whereabouts(view, unit);
        let nearest = |units: &[UnitId]| {
            units.iter().map(|&it| here.distance(self.whereabouts(view, it))).fold(f64::MAX, f64::min)
        };
        self.units[unit].card.moves_for(match need {
            Need::Ground(place) => view.setup().places[place].shape.distance_to_point(here),
            Need::Guard => nearest(wards),
            Need::Raid => nearest(prey),
            Need::Battle => 0.0,
        })
    }

    fn appeal(&self, view: &Scene<'_>, unit: UnitId, job: &Job, before: Task, moves: f64) -> f64 {
        let known_unit = &self.units[unit];
        let wanted = match job.need {
            Need::Battle => return job.weight,
            Need::Ground(place) => {
                let counts = |garrison| view.members(garrison).binary_search(&unit).is_ok();
                let is_ours =
                    self.objectives(view).any(|it| it.place == place && it.garrison.is_some_and(counts));
                let bounds = view.setup().places[place].shape.bounds();
                let near =
                    view.enemies(unit).map(|(id, enemy)| (&self.units[id], enemy)).filter(|(it, enemy)| {
                        it.card.fights
                            && bounds.distance_to_point(enemy.footprint.centre) < 4.0 * it.card.stride()
                    });
                0.5 + 1.5 * near.map(|(it, _)| it.worth()).sum::<f64>() + if is_ours { 10.0 } else { 0.0 }
            }
            Need::Guard | Need::Raid => 4.0,
        };
        let lateness = moves / self.clock.moves_left.max(1.0);
        let habit = if job.need.is_met_by(before) { 1.4 } else { 1.0 };
        let need = wanted
            / (wanted
                + 0.5 * job.manned
                + job.manned * job.manned / (4.0 * wanted * known_unit.value.max(1.0)));
        let is_neglected = job.manned == 0.0
            && matches!(job.need, Need::Ground(place) if self.needs_each_place() && view.controller(place) != Some(self.side));
        if lateness > 1.2 {
            0.0
        } else {
            job.weight * if is_neglected { NEGLECTED } else { 1.0 } * habit * need.max(0.25)
                / (1.0 + lateness + 0.1 * moves)
        }
    }

    /// Keeps the post that it had, or takes the best that no friend has.
    fn hold(&self, view: &Scene<'_>, unit: UnitId, place: PlaceId, before: Task) -> Task {
        if matches!(before, Task::Hold(held, _) if held == place) {
            return before;
        }
        let (here, state, setup) = (self.whereabouts(view, unit), view.unit(unit), view.setup());
        let (posts, router, stride) =
            (self.staff.posts(place), view.router(unit), self.units[unit].card.stride());
        let taken: SmallVec<[(Point, f64); 8]> = (view.units_of(self.side))
            .filter_map(|(id, friend)| match self.units[id].task {
                Task::Hold(held, post) if held == place => Some((post, 0.8 * (friend.radius + state.radius))),
                _ => None,
            })
            .collect();
        let own_spot = view.is_in_place(unit, place).then_some((here, state.ground, -0.5));
        let open = posts.iter().filter(|post| router.going_on(post.ground) != Going::Closed);
        // Between posts that are as good as each other, it takes the nearer to home, and then either hand.
        let ahead = setup.sides[self.side].home.inward();
        let hand = ahead + ahead.right() * (self.leanings[0] - 0.5);
        let costs =
            open.map(|post| (post.point, post.ground, 0.0)).chain(own_spot).map(|(point, ground, bias)| {
                let crowding =
                    taken.iter().filter(|&&(post, room)| post.distance(point) < room).count() as f64;
                let crowding = crowding + f64::from(u8::from(view.is_full_at(unit, point)));
                let shelter = Footing::on(ground, view.stage()) as u8;
                let walk = here.distance(point)
                    + 1.2 * posts[0].point.distance(point)
                    + hand.dot(point - here) / 100.0;
                (bias + walk / stride + 3.0 * crowding - 1.5 * f64::from(shelter), point)
            });
        Task::Hold(place, costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(posts[0].point, |(_, point)| point))
    }

    /// Where a unit is, or where one of its own that is due will come on.
    pub(super) fn whereabouts(&self, view: &Scene<'_>, unit: UnitId) -> Point {
        let state = view.unit(unit);
        let entry = if state.is_on_table() { None } else { view.entry(unit) };
        entry.map_or(state.footprint.centre, |entry| self.staff.posts(entry)[0].point)
    }

    /// How many of its units have a task of which this is true.
    pub(super) fn count_tasks(&self, view: &Scene<'_>, is_such: impl Fn(Task) -> bool) -> f64 {
        view.units_of(self.side).filter(|&(unit, _)| is_such(self.units[unit].task)).count() as f64
    }
}

impl Need {
    fn is_met_by(self, task: Task) -> bool {
        match (self, task) {
            (Self::Ground(place), Task::Hold(held, _)) => place == held,
            (Self::Guard, Task::Escort(..)) | (Self::Raid, Task::Attack(_)) | (Self::Battle, Task::Fight) => {
                true
            }
            _ => false,
        }
    }
}
