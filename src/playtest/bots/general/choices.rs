//! The choices that a scenario gives a player: which troops, which way, and when.

use super::General;
use crate::geometry::Point;
use crate::resolver::{Query, Scene};
use crate::rules::{DecisionId, PlaceId, UnitId};
use crate::setup::{Answer, Decision, Settles, Setup, Start};

/// How far a place may seem nearer or further than it is, so that he does not always take the same of two.
const DOUBT: f64 = 0.3;

impl General<'_> {
    pub(super) fn choose_answer(&mut self, view: &Scene<'_>, query: Query, answers: &[Answer]) -> usize {
        let merits: Vec<f64> = match query {
            Query::Call(unit) => return usize::from(view.turn() < self.orders.units[unit].call_on),
            Query::Entry(unit) if let Some(told) = self.entry_told(view, unit, answers) => return told,
            Query::Decision(id) if let Some(told) = self.orders.answers.iter().find(|it| it.0 == id) => {
                return told.1;
            }
            Query::Entry(unit) => self.by_nearness(view, answers, &self.goals(view, unit)),
            Query::Decision(id) => self.merits(view, id, answers),
        };
        let best = merits.iter().copied().fold(f64::MIN, f64::max);
        let equal: Vec<usize> = (0..answers.len()).filter(|&answer| merits[answer] >= best - 1e-9).collect();
        equal[self.bot_dice.get_mut().below(equal.len())]
    }

    /// `unit` may be the leader of those that have been told.
    fn entry_told(&self, view: &Scene<'_>, unit: UnitId, answers: &[Answer]) -> Option<usize> {
        let entry = |unit| view.briefed().entry_of(unit).map(|(group, _)| group);
        let together = self.staff.own[self.side].iter().filter(|&&other| entry(other) == entry(unit));
        let told = [unit].iter().chain(together).find_map(|&it| self.orders.units[it].entry)?;
        answers.iter().position(|answer| answer.place() == Some(told))
    }

    /// Those who fight go first, the fastest ahead, unless it is the baggage that must get through.
    pub(super) fn choose_order_of_entry(&self, units: &mut [UnitId]) {
        units.sort_by_cached_key(|_| self.bot_dice.borrow_mut().below(1000));
        let rank = |unit: UnitId| {
            let card = &self.units[unit].card;
            (card.fights || self.staff.aims[self.side].exits[unit] > 0.0, card.stride())
        };
        units.sort_by(|&a, &b| rank(b).partial_cmp(&rank(a)).unwrap_or(std::cmp::Ordering::Equal));
        if units.iter().any(|&unit| self.orders.units[unit].slowest_first) {
            units.reverse();
        }
    }

    fn merits(&mut self, view: &Scene<'_>, id: DecisionId, answers: &[Answer]) -> Vec<f64> {
        let setup = self.staff.stage.known_to(self.side);
        match &setup.decisions[id].settles {
            Settles::Forces(_) => {
                let worth = |answer| {
                    setup
                        .left_out(&setup.decisions[id], answer)
                        .iter()
                        .map(|&it| self.units[it].value)
                        .sum::<f64>()
                };
                (0..answers.len()).map(|answer| -worth(answer)).collect()
            }
            &Settles::Place(place) => {
                let own = || setup.units.ids().filter(|&unit| setup.units[unit].side == self.side);
                let starting = own().find(|&unit| start_places(setup, unit).contains(&place));
                let points = match starting {
                    Some(unit) => self.goals(view, unit),
                    None if own().any(|unit| setup.exits_of(unit).contains(&place)) => own()
                        .filter(|&it| setup.exits_of(it).contains(&place))
                        .filter_map(|it| start(view, setup, it))
                        .collect(),
                    // Whether he is to take it or to guard it, it had better be near his own troops.
                    None => own().filter_map(|unit| start(view, setup, unit)).collect(),
                };
                self.by_nearness(view, answers, &points)
            }
            _ => {
                let readers = setup.decisions.iter().filter(|it| it.inputs().contains(&id));
                let wish = self.staff.aims[self.side].wishes[id]
                    + readers.map(|it| self.wish_for_more(view, it)).sum::<f64>();
                answers
                    .iter()
                    .map(|answer| answer.value().map_or(0.0, |value| wish * value.number()))
                    .collect()
            }
        }
    }

    /// Above 0 if he would have this number large.
    fn wish_for_more(&self, view: &Scene<'_>, number: &Decision) -> f64 {
        let own = if number.side == Some(self.side) { 1.0 } else { -1.0 };
        match number.settles {
            Settles::Strength(_) => own,
            Settles::ArrivalTurn(..) | Settles::ArrivalDelay(_) | Settles::HeldUntil(_) => -own,
            Settles::Turns | Settles::LastTurn if view.seems_won_by(self.side) => -1.0,
            Settles::Turns | Settles::LastTurn => 1.0,
            Settles::Name | Settles::Place(_) | Settles::Forces(_) | Settles::First { .. } => 0.0,
        }
    }

    /// Where a unit will be wanted: at its exit, or the ground that wins, or else the enemy.
    fn goals(&self, view: &Scene<'_>, unit: UnitId) -> Vec<Point> {
        let setup = self.staff.stage.known_to(self.side);
        let middle = |place| middle(view, setup, place);
        let exits: Vec<Point> = setup.exits_of(unit).iter().copied().map(middle).take(1).collect();
        let objectives: Vec<Point> = self.objectives(view).map(|it| middle(it.place)).collect();
        let enemies = view.units_of(self.side.other()).map(|(_, it)| it.footprint.centre).collect();
        [exits, objectives, enemies].into_iter().find(|points| !points.is_empty()).unwrap_or_default()
    }

    fn by_nearness(&mut self, view: &Scene<'_>, answers: &[Answer], points: &[Point]) -> Vec<f64> {
        let setup = self.staff.stage.known_to(self.side);
        let merit = |answer: &Answer| {
            let shape = answer.place().map(|place| &setup.places[view.likely_place(place)].shape);
            let away: f64 =
                points.iter().map(|&it| shape.map_or(0.0, |shape| shape.distance_to_point(it))).sum();
            -away * (1.0 + DOUBT * self.bot_dice.get_mut().share())
        };
        answers.iter().map(merit).collect()
    }
}

fn middle(view: &Scene<'_>, setup: &Setup, place: PlaceId) -> Point {
    setup.places[view.likely_place(place)].shape.anchor(&setup.table)
}

fn start_places(setup: &Setup, unit: UnitId) -> Vec<PlaceId> {
    setup.start_of(unit).map_or_else(Vec::new, |(_, start): (_, &Start)| start.places())
}

fn start(view: &Scene<'_>, setup: &Setup, unit: UnitId) -> Option<Point> {
    let zone = || start_places(setup, unit).first().map(|&place| middle(view, setup, place));
    view.shows(unit).then(|| view.unit(unit).footprint.centre).or_else(zone)
}
