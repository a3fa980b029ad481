//! The search for the target that the rules give a unit.

use std::cell::LazyCell;

use smallvec::SmallVec;

use super::shadows::{Shadows, Silhouette};
use super::shot::edge_of_arc;
use super::{Scene, Shot};
use crate::geometry::{Bounds, Disc, Footprint, TOUCH};
use crate::resolver::{Refusal, UnitState};
use crate::rules::{Ask, Deed, UnitId, World};

/// With more candidates left than this, those that are surely hidden are weeded out.
const MANY: usize = 6;

struct Candidate {
    target: UnitId,
    /// The least that its distance can be.
    least: f64,
    /// Of all the ground that it may have been seen on; none where no shadow can be trusted to hide it.
    silhouette: Option<Silhouette>,
}

impl Scene<'_> {
    /// The shot at the target that the player names, or else at the one that the rules give.
    pub(crate) fn aimed_shot(&self, unit: UnitId, target: UnitId) -> Result<Shot, Refusal> {
        let shot = self.shot(unit, target)?;
        if self.about(unit, Some(target)).ask_truth(Ask::FreeTarget) {
            return Ok(shot);
        }
        match self.main_shot(unit) {
            Some(main) if main.target != target => Err(Refusal::OtherTargetFirst(main.target)),
            _ => Ok(shot),
        }
    }

    /// The target that the unit takes unless it may choose: the nearest of those preferred, or else the nearest.
    pub(crate) fn main_shot(&self, unit: UnitId) -> Option<Shot> {
        let mut candidates = self.candidates(unit);
        let mut best: Option<((bool, f64), Shot)> = None;
        let mut shadows: Option<Box<Shadows>> = None;
        // The search seldom goes past the first few, so they are picked out rather than all sorted.
        while let Some((nearest, _)) =
            candidates.iter().map(|it| it.least).enumerate().reduce(|a, b| if b.1 < a.1 { b } else { a })
        {
            let Candidate { target, least, .. } = candidates.remove(nearest);
            if best.is_some_and(|((is_poor, distance), _)| !is_poor && least > distance) {
                break;
            }
            let rank = LazyCell::new(|| {
                (!self.about(unit, Some(target)).ask_truth(Ask::Preferred), self.distance(unit, target))
            });
            let is_open = self.may_target(unit, Deed::Fire, target).is_ok();
            if is_open && best.is_none_or(|(best, _)| *rank < best) {
                let may_see = |there: &Footprint| {
                    let disc = Disc { centre: there.centre, radius: there.radius() };
                    shadows.as_ref().is_none_or(|shadows| {
                        let spot = Bounds::between(disc.centre, disc.centre);
                        !shadows.silhouette(disc).is_some_and(|it| shadows.hide(&it))
                            || self.board.terrain.may_be_high(self.setup(), spot)
                    })
                };
                best = self.shot_where(unit, target, may_see).ok().map(|shot| (*rank, shot)).or(best);
            }
            if candidates.len() > MANY && best.is_none_or(|((is_poor, _), _)| is_poor) {
                self.weed(unit, target, &mut candidates, &mut shadows);
            }
        }
        best.map(|(_, shot)| shot)
    }

    /// Drops the candidates that are hidden by what lies toward `tried`, or toward those tried before.
    fn weed(
        &self,
        unit: UnitId,
        tried: UnitId,
        candidates: &mut SmallVec<[Candidate; 16]>,
        shadows: &mut Option<Box<Shadows>>,
    ) {
        let own = &self.unit(unit).footprint;
        // Fire may pass over obstacles from high ground, or at it.
        if shadows.is_none() && (self.is_elevated(unit) || self.unit(unit).is_beyond_edge) {
            return;
        }
        let shadows = shadows.get_or_insert_with(|| {
            let shadows = Box::new(Shadows::new(own.front()));
            for candidate in candidates.iter_mut() {
                let course = self.board.courses[candidate.target];
                candidate.silhouette = shadows.silhouette(course.disc).filter(|_| !course.may_be_high);
            }
            shadows
        });
        self.cast_shadows(unit, tried, shadows);
        // `SmallVec::retain` asks where its items are kept for each one.
        let mut kept = 0;
        let all = &mut candidates[..];
        for index in 0..all.len() {
            if !all[index].silhouette.as_ref().is_some_and(|it| shadows.hide(it)) {
                all.swap(kept, index);
                kept += 1;
            }
        }
        candidates.truncate(kept);
    }

    /// The enemies that may be in range and arc, or may have been as they moved.
    fn candidates(&self, unit: UnitId) -> SmallVec<[Candidate; 16]> {
        let (firer, stage, rules) = (self.unit(unit), self.stage(), self.about(unit, None));
        let range = if stage.has_one_range { rules.ask_number(Ask::Range) + TOUCH } else { f64::INFINITY };
        let arc = if stage.has_one_arc { rules.ask_number(Ask::Arc) } else { 180.0 };
        let (own, edge) = (&firer.footprint, (arc <= 90.0).then(|| edge_of_arc(arc)));
        let is_in_reach = |disc: Disc| {
            let (offset, margin) = (disc.centre - own.centre, disc.radius + 2.0 * TOUCH);
            let ahead = offset.dot(own.facing) - own.half_depth;
            let aside = offset.cross(own.facing).abs() - own.half_front;
            edge.is_none_or(|edge| ahead >= -margin && aside * edge.y - ahead * edge.x <= margin)
                && offset.length_squared() <= (range + firer.radius + margin).powi(2)
        };
        let mut candidates = SmallVec::new();
        let mut consider = |(target, state): (UnitId, &UnitState)| {
            if is_in_reach(self.board.courses[target].disc) {
                candidates.push(Candidate { target, least: firer.least_distance(state), silhouette: None });
            }
        };
        // The index is no help with a range that takes in the whole table.
        if range < self.setup().table.width {
            self.enemies_near(unit, range).for_each(&mut consider);
        } else {
            self.enemies(unit).for_each(&mut consider);
        }
        candidates
    }
}
