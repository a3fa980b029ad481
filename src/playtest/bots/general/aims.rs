//! What a side must do to win, worked out from the victory lines and scores that it may read.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::General;
use super::thresholds::Thresholds;
use crate::resolver::{Scene, Stage};
use crate::rules::{
    Arithmetic, Comparison, DecisionId, Expr, ForceId, List, Measure, PlaceId, SideId, UnitId,
};

/// Each weight runs from 0 to 1.
pub(super) struct Aims {
    pub objectives: Vec<Objective>,
    /// For a unit of its own, how much it must be kept safe; for an enemy, how much it must be stopped.
    pub stakes: List<UnitId, f64>,
    /// How much it gains by each of its units leaving by its exit; less than 0 if that counts against it.
    pub exits: List<UnitId, f64>,
    /// How much the losses of each whole side count.
    pub attrition: [f64; 2],
    /// How much it would have each roll or choice true or large; less than 0 for the opposite.
    pub wishes: List<DecisionId, f64>,
    pub thresholds: Thresholds,
}

/// A place to be in, and to keep the enemy out of.
#[derive(Clone, Copy)]
pub(super) struct Objective {
    pub place: PlaceId,
    pub weight: f64,
    /// The only units that count there, if not all do.
    pub garrison: Option<ForceId>,
}

impl Aims {
    pub(super) fn of(stage: &Stage<'_>, side: SideId) -> Self {
        let nothing: List<UnitId, f64> = stage.setup.units.iter().map(|_| 0.0).collect();
        let wishes = stage.setup.decisions.iter().map(|_| 0.0).collect();
        let aims = Self {
            objectives: Vec::new(),
            stakes: nothing.clone(),
            exits: nothing,
            attrition: [0.0; 2],
            wishes,
            thresholds: Thresholds::default(),
        };
        let mut reading = Reading { stage, side, aims, convoys: Vec::new(), is_a_draw: false };
        for line in stage.known_to(side).victory.iter().map(|line| &line.rule) {
            reading.is_a_draw = line.winner.is_none();
            let wish = line.winner.map_or(0.5, |winner| if winner == side { 1.0 } else { -1.0 });
            line.condition.iter().for_each(|condition| reading.read(condition, wish));
        }
        let Reading { aims, convoys, .. } = reading;
        Self { thresholds: Thresholds::of(stage.known_to(side), side, &aims.objectives, &convoys), ..aims }
    }
}

/// A place that is rolled or chosen is taken to be the one that he knows or guesses it is.
impl General<'_> {
    pub(super) fn objectives(&self, view: &Scene<'_>) -> impl Iterator<Item = Objective> {
        self.staff.aims[self.side].objectives.iter().enumerate().map(|(index, it)| Objective {
            place: view.likely_place(it.place),
            weight: it.weight * self.share_of_weight(index),
            ..*it
        })
    }

    pub(super) fn objective(&self, view: &Scene<'_>, place: PlaceId) -> Option<Objective> {
        self.objectives(view).find(|objective| objective.place == place)
    }
}

struct Reading<'a> {
    stage: &'a Stage<'a>,
    side: SideId,
    aims: Aims,
    /// The side's own forces whose exit is counted.
    convoys: Vec<ForceId>,
    /// A draw may be either side's hope, so each measure in it is taken in its plain sense.
    is_a_draw: bool,
}

impl Reading<'_> {
    /// `wish` is how much the side wants the expression to be true or large; less than 0 for the opposite.
    fn read(&mut self, expr: &Expr, wish: f64) {
        let constant = |expr: &Expr| if let Expr::Constant(it) = expr { Some(it.number()) } else { None };
        let mut read_pair = |pair: &[Expr; 2], signs: [f64; 2]| {
            pair.iter().zip(signs).for_each(|(part, sign)| self.read(part, wish * sign));
        };
        match expr {
            Expr::Compare(comparison, pair) => {
                let is_nought = pair.iter().any(|part| constant(part) == Some(0.0));
                let signs = match comparison {
                    Comparison::Greater | Comparison::AtLeast => [1.0, -1.0],
                    Comparison::Less | Comparison::AtMost => [-1.0, 1.0],
                    Comparison::Equal | Comparison::NotEqual => {
                        [if (*comparison == Comparison::Equal) == is_nought { -1.0 } else { 1.0 }; 2]
                    }
                };
                read_pair(pair, signs);
            }
            Expr::Arithmetic(Arithmetic::Add, pair) => read_pair(pair, [1.0; 2]),
            Expr::Arithmetic(Arithmetic::Subtract, pair) => read_pair(pair, [1.0, -1.0]),
            Expr::Arithmetic(_, pair) => {
                read_pair(pair, [1, 0].map(|other| constant(&pair[other]).map_or(1.0, f64::signum)))
            }
            Expr::Not(part) | Expr::Negate(part) => self.read(part, -wish),
            Expr::Measure(measure) => self.note(*measure, wish),
            Expr::Decided(decision) => self.aims.wishes[*decision] += wish,
            // To mark a place, or to stop the enemy from doing so, troops must be there.
            Expr::PlaceIs(place, _) => self.want(*place, wish.abs(), None),
            Expr::Constant(_)
            | Expr::Param(_)
            | Expr::Judged(_)
            | Expr::Is(..)
            | Expr::GroundIs { .. }
            | Expr::InForce(..)
            | Expr::InPlace(..)
            | Expr::Value { .. }
            | Expr::Counter(..)
            | Expr::Figure(..)
            | Expr::Distance(..)
            | Expr::All(_)
            | Expr::Any(_)
            | Expr::Call(..)
            | Expr::AtMost(..)
            | Expr::Passes(_)
            | Expr::Successes(_)
            | Expr::Rolled(_)
            | Expr::Local(_)
            | Expr::Count(_)
            | Expr::LookUp(..)
            | Expr::Total(_) => expr.parts().iter().for_each(|part| self.read(part, wish)),
        }
    }

    fn note(&mut self, measure: Measure, wish: f64) {
        let setup = self.stage.known_to(self.side);
        let (owner, is_good) = match measure {
            // Whatever removes it is likely to need troops there, and to be stopped by the enemy's.
            Measure::Removed(place) => return self.want(place, wish.abs(), None),
            Measure::Exited(force)
            | Measure::Standing(force)
            | Measure::Inside(force, _)
            | Measure::Strength(force)
            | Measure::ExitedStrength(force)
            | Measure::Count(force, ..) => (setup.forces[force].side, true),
            Measure::Captured(force) | Measure::Lost(force) | Measure::Losses(force) => {
                (setup.forces[force].side, false)
            }
            Measure::Holds(side, _) | Measure::Controls(side, _) | Measure::Score(side) => (side, true),
            Measure::Broken(side) => (side, false),
        };
        // Above 0 where the side wants what one would expect: good for itself, and ill for the enemy.
        let plain_sense = if (owner == self.side) == is_good { 1.0 } else { -1.0 };
        let weight = if self.is_a_draw { wish.abs() } else { wish * plain_sense };
        if let Measure::Exited(force) = measure
            && owner == self.side
            && !self.convoys.contains(&force)
        {
            self.convoys.push(force);
        }
        match measure {
            Measure::Score(side) => self.read_scores(side, weight * plain_sense),
            _ if let Some(force) = measure.exits_of() => {
                for unit in setup.counted(force).filter(|_| owner == self.side) {
                    let exit = &mut self.aims.exits[unit];
                    *exit = if *exit > 0.0 { exit.max(weight) } else { weight };
                }
                self.stake(force, weight);
            }
            Measure::Exited(_) | Measure::ExitedStrength(_) => {}
            _ if weight <= 0.0 => {}
            Measure::Captured(force)
            | Measure::Lost(force)
            | Measure::Losses(force)
            | Measure::Standing(force)
            | Measure::Strength(force)
            | Measure::Count(force, _, None) => {
                self.stake(force, weight);
            }
            Measure::Inside(force, place) | Measure::Count(force, _, Some(place)) => {
                self.want(place, weight, Some(force).filter(|_| owner == self.side))
            }
            Measure::Holds(_, place) | Measure::Controls(_, place) | Measure::Removed(place) => {
                self.want(place, weight, None)
            }
            Measure::Broken(side) => self.aims.attrition[side] = self.aims.attrition[side].max(weight),
        }
    }

    fn read_scores(&mut self, scorer: SideId, wish: f64) {
        let known = self.stage.known_to(self.side).scores.iter().map(|line| &line.rule);
        let most = known.clone().map(|line| line.points.abs()).fold(f64::MIN_POSITIVE, f64::max);
        known
            .filter(|line| line.side == scorer)
            .for_each(|line| self.read(line.rule.expr(), wish * line.points / most));
    }

    /// He learns what force an enemy unit is part of when he first sees it, and reads its stake only then.
    fn stake(&mut self, force: ForceId, weight: f64) {
        let setup = self.stage.setup;
        let (side, group) = (setup.forces[force].side, setup.forces[force].group);
        let is_whole_side = group == Some(setup.sides[side].group);
        if is_whole_side {
            self.aims.attrition[side] = self.aims.attrition[side].max(weight);
        }
        for unit in setup.counted(force).filter(|&unit| !is_whole_side || !self.stage.roles[unit].fighting) {
            self.aims.stakes[unit] = self.aims.stakes[unit].max(weight);
        }
    }

    fn want(&mut self, place: PlaceId, weight: f64, garrison: Option<ForceId>) {
        let setup = self.stage.known_to(self.side);
        if !setup.places[place].shape.is_on(&setup.table) {
            return;
        }
        match self.aims.objectives.iter_mut().find(|it| it.place == place && it.garrison == garrison) {
            Some(known) => known.weight = known.weight.max(weight),
            None => self.aims.objectives.push(Objective { place, weight, garrison }),
        }
    }
}
