//! How much is enough to win: which of the objectives, and how many of a convoy.

use smallvec::SmallVec;

use super::General;
use super::aims::Objective;
use crate::resolver::{Presence, Scene};
use crate::rules::{Expr, ForceId, Measure, PlaceId, Range, SideId, UnitId};
use crate::setup::Setup;

/// With more objectives than this, he wants them all.
const MOST_OBJECTIVES: usize = 6;
/// The share of its weight that an objective keeps when he can win without it.
const SPARE: f64 = 0.12;

#[derive(Default)]
pub(super) struct Thresholds {
    /// The least sets of objectives that do as well as all of them, with a bit for each. None if all are needed.
    ground: Vec<u32>,
    /// Whether he has several objectives, and cannot win without every one.
    needs_all: bool,
    /// Each convoy that need not all get away, and how many must.
    convoys: Vec<(ForceId, usize)>,
}

impl Thresholds {
    /// `convoys` are the side's own forces whose exit counts for it.
    pub(super) fn of(setup: &Setup, side: SideId, objectives: &[Objective], convoys: &[ForceId]) -> Self {
        let needed = |&force: &ForceId| Some((force, needed_to_exit(setup, force)?));
        let (ground, needs_all) = least_ground(setup, side, objectives);
        Self { ground, needs_all, convoys: convoys.iter().filter_map(needed).collect() }
    }
}

fn least_ground(setup: &Setup, side: SideId, objectives: &[Objective]) -> (Vec<u32>, bool) {
    if !(2..=MOST_OBJECTIVES).contains(&objectives.len()) || objectives.iter().any(|it| it.garrison.is_some())
    {
        return (Vec::new(), false);
    }
    // The enemy is taken to have the rest.
    let results = |held: u32| {
        let is_held =
            |place: PlaceId| Some(held >> objectives.iter().position(|it| it.place == place)? & 1 == 1);
        setup.possible_results(&|expr| match *expr {
            Expr::Measure(Measure::Holds(holder, place) | Measure::Controls(holder, place)) => {
                Some(Range::of_truth((is_held(place)? == (holder == side)).into()))
            }
            _ => None,
        })
    };
    let all = (1 << objectives.len()) - 1;
    let best = results(all);
    let enough: Vec<u32> = (0..all).filter(|&held| results(held) == best).collect();
    let is_least = |&held: &u32| enough.iter().all(|&other| other == held || other & held != other);
    // Where the enemy could still win, every place may count.
    let is_sure = best.wins[side] && !best.wins[side.other()];
    let needs_all = best.wins[side] && (0..all).all(|held| !results(held).wins[side]);
    (enough.iter().copied().filter(is_least).filter(|&held| held != 0 && is_sure).collect(), needs_all)
}

fn needed_to_exit(setup: &Setup, convoy: ForceId) -> Option<usize> {
    let all = setup.counted(convoy).count();
    let results = |exited: usize| {
        setup.possible_results(&|expr| match *expr {
            Expr::Measure(Measure::Exited(force)) if force == convoy => Some(Range::exactly(exited as f64)),
            Expr::Measure(Measure::Captured(force) | Measure::Lost(force)) if force == convoy => {
                Some(Range::exactly((all - exited) as f64))
            }
            _ => None,
        })
    };
    let best = results(all);
    (0..all).rev().take_while(|&exited| results(exited) == best).last().filter(|&needed| needed > 0)
}

impl General<'_> {
    /// The share of its weight that an objective has this turn.
    pub(super) fn share_of_weight(&self, index: usize) -> f64 {
        if self.wanted_ground.is_none_or(|wanted| wanted >> index & 1 == 1) { 1.0 } else { SPARE }
    }

    /// Whether he wants several places, and would not be sure of winning without each.
    pub(super) fn needs_each_place(&self) -> bool {
        self.wanted_ground.map_or(self.staff.aims[self.side].thresholds.needs_all, |it| it.count_ones() > 1)
    }

    /// Settles on the set of objectives that is the least trouble, and is slow to change it.
    pub(super) fn choose_ground(&mut self, view: &Scene<'_>) {
        let aims = &self.staff.aims[self.side];
        if aims.thresholds.ground.is_empty() {
            return;
        }
        let units = &self.units;
        let troops = |side| view.units_of(side).filter(|&(id, it)| units[id].card.fights && it.takes_room());
        let trouble: SmallVec<[f64; MOST_OBJECTIVES]> = (self
            .objectives(view)
            .zip(self.leanings.iter().cycle()))
        .map(|(objective, leaning)| {
            let bounds = view.setup().places[objective.place].shape.bounds();
            let moves = |side| {
                troops(side).map(move |(id, it)| {
                    (id, units[id].card.moves_for(bounds.distance_to_point(it.footprint.centre)))
                })
            };
            let enemies: f64 =
                moves(self.side.other()).map(|(id, moves)| units[id].worth() / (1.0 + 0.5 * moves)).sum();
            let (sum, count) =
                moves(self.side).fold((0.0, 0.0), |(sum, count), (_, moves)| (sum + moves, count + 1.0));
            (enemies + 0.3 * sum / f64::max(count, 1.0)) * (1.0 + 0.1 * leaning)
        })
        .collect();
        let cost = |set: u32| {
            let sum: f64 =
                trouble.iter().enumerate().filter(|(index, _)| set >> index & 1 == 1).map(|(_, it)| it).sum();
            sum * if self.wanted_ground == Some(set) { 0.6 } else { 1.0 }
        };
        self.wanted_ground =
            aims.thresholds.ground.iter().copied().min_by(|&a, &b| cost(a).total_cmp(&cost(b)));
    }

    /// Leaves unguarded those of a convoy that are the worst placed, where the rest are enough.
    pub(super) fn give_up_spare(&self, view: &Scene<'_>, wards: &mut SmallVec<[UnitId; 8]>) {
        for &(convoy, needed) in &self.staff.aims[self.side].thresholds.convoys {
            let members = view.briefed().counted(convoy);
            let safe = members.clone().filter(|&unit| view.unit(unit).fate() == Presence::Exited).count();
            let moves_to_go = |unit: UnitId| {
                let mine = &self.units[unit];
                mine.track
                    .as_ref()
                    .filter(|_| view.shows(unit))
                    .map_or(f64::MAX, |it| mine.card.moves_for(it.cost))
            };
            let mut left: SmallVec<[_; 8]> =
                members.filter(|it| wards.contains(it)).map(|it| (moves_to_go(it), it)).collect();
            left.sort_by(|a, b| a.0.total_cmp(&b.0));
            // One that keeps up with the last that is needed costs nothing to guard, and may yet be needed too.
            let Some(&(last, _)) = needed.checked_sub(safe + 1).and_then(|index| left.get(index)) else {
                continue;
            };
            wards.retain(|ward| left.iter().all(|&(moves, unit)| unit != *ward || moves <= last + 1.5));
        }
    }
}
