//! How kind the dice were in one game, so that the search need not take luck for good play.

use serde::{Deserialize, Serialize};

use crate::playtest::Staff;
use crate::resolver::{Board, Event};
use crate::rules::{Chance, Figure, SideId, UnitId, World};

/// Fire, melee, arrivals, and the rules' own rolls, which share the rest of the slots.
pub(super) const KINDS: usize = 14;
const FIRE: usize = 0;
const MELEE: usize = 1;
const ARRIVAL: usize = 2;
const OWN_ROLLS: usize = 4;

/// For each kind of roll: how far it fell above its average for the first side, less the same for the second.
/// So each is nought on average, however the sides play.
pub(super) type Luck = [f32; KINDS];

pub(super) fn note(luck: &mut Luck, staff: &Staff<'_>, board: &Board<'_>, event: &Event) {
    let surprise =
        |passed: u32, rolls: u32, chance: Chance| f64::from(passed) - f64::from(rolls) * chance.probability();
    let side_of = |unit: UnitId| board.unit(unit).side;
    let own_roll = |key: usize| OWN_ROLLS + key % (KINDS - OWN_ROLLS);
    let (kind, side, amount): (usize, SideId, f64) = match *event {
        Event::Fired { unit, target, dice, chance, hits } => {
            (FIRE, side_of(unit), surprise(hits, dice, chance) * staff.worth_of_hit(target))
        }
        Event::Fought(report) => {
            let ([attacker, defender], side) = (report.units, side_of(report.units[0]));
            let chance = board.scene().figure(Figure::WinChance, Some(attacker), Some(defender), side);
            (MELEE, side, f64::from(report.winner == attacker) - chance / 100.0)
        }
        Event::ArrivalDecided { group, chance: Some(chance), comes } => {
            let side = board.setup.groups[group].side;
            (ARRIVAL + side as usize, side, surprise(comes.into(), 1, chance))
        }
        Event::Tested { side, test, chance, rolls, successes, .. } => {
            (own_roll(test.map_or(0, |it| 1 + it.0 as usize)), side, surprise(successes, rolls, chance))
        }
        Event::Totalled { side, dice, total, .. } => {
            let average = f64::from(dice.count) * f64::from(dice.sides + 1) / 2.0;
            (
                own_roll(dice.count as usize + 4),
                side,
                (f64::from(total) - average) / f64::from(dice.sides.max(1)),
            )
        }
        _ => return,
    };
    luck[kind] += (side.sign() * amount) as f32;
}

/// What each kind of luck has been worth, by least squares over all the search's games.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct LuckModel {
    /// Summed over the games: each kind times each other, and times the game's reward above its round's average.
    products: [[f64; KINDS]; KINDS],
    with_reward: [f64; KINDS],
}

impl LuckModel {
    /// Takes out of each of a round's rewards what its luck was worth.
    pub(super) fn discount(&mut self, rewards: &mut [f64], lucks: impl Iterator<Item = Luck> + Clone) {
        let lucks = lucks.map(|luck| luck.map(f64::from));
        let average = rewards.iter().sum::<f64>() / rewards.len() as f64;
        for (reward, luck) in rewards.iter().zip(lucks.clone()) {
            for (kind, amount) in luck.iter().enumerate() {
                self.with_reward[kind] += amount * (reward - average);
                self.products[kind].iter_mut().zip(luck).for_each(|(sum, other)| *sum += amount * other);
            }
        }
        let weigh = |worths: &[f64; KINDS], by: &[f64; KINDS]| -> f64 {
            worths.iter().zip(by).map(|(a, b)| a * b).sum()
        };
        // The kinds are nearly independent, so a few sweeps solve it.
        let mut worths = [0.0; KINDS];
        for kind in (0..KINDS).cycle().take(5 * KINDS).filter(|&kind| self.products[kind][kind] > 0.0) {
            worths[kind] +=
                (self.with_reward[kind] - weigh(&worths, &self.products[kind])) / self.products[kind][kind];
        }
        rewards.iter_mut().zip(lucks).for_each(|(reward, luck)| *reward -= weigh(&worths, &luck));
    }
}
