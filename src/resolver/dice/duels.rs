//! A melee of man against man, until one side has nobody left.
//!
//! Pairing off all at once comes to the same as fighting one duel after another, which is how it is done here.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::odds::{binomial, possible};
use crate::rules::Dice;

/// Men who all fight alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Contingent {
    pub men: u32,
    pub die: Dice,
    pub bonus: i32,
    /// A loser dies on this natural roll or less; otherwise he only drops out.
    pub dies_on: u32,
    pub tie_rank: i32,
}

/// Each side's contingents in the order that they fight. The attacker is side 0.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Duels(pub [SmallVec<[Contingent; 2]>; 2]);

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct DuelResult {
    pub winner: usize,
    /// In each contingent.
    pub dead: [SmallVec<[u32; 4]>; 2],
    /// Whether the last man of each side's first contingent died.
    pub last_fell: [bool; 2],
}

/// A melee part way through: how many of each side have lost a duel, and who died.
type Progress = ([u32; 2], DuelResult);

/// The chance of each result, in the order first met, which is the same on every machine.
#[derive(Default)]
struct Endings {
    chances: Vec<(DuelResult, f64)>,
    slots: FxHashMap<DuelResult, usize>,
}

impl Endings {
    fn add(&mut self, result: DuelResult, chance: f64) {
        let slot = *self.slots.entry(result).or_insert_with_key(|result| {
            self.chances.push((result.clone(), 0.0));
            self.chances.len() - 1
        });
        self.chances[slot].1 += chance;
    }
}

/// The chances in one duel, once ties have been rolled again.
struct DuelOdds {
    loses: [f64; 2],
    /// Given that he lost.
    dies: [f64; 2],
}

impl Duels {
    /// None for a tie that is rolled again.
    pub(super) fn loser(pair: [Contingent; 2], totals: [u32; 2]) -> Option<usize> {
        let score =
            |side: usize| (i64::from(totals[side]) + i64::from(pair[side].bonus), pair[side].tie_rank);
        match score(0).cmp(&score(1)) {
            Ordering::Less => Some(0),
            Ordering::Greater => Some(1),
            Ordering::Equal => None,
        }
    }

    pub(crate) fn men(&self, side: usize) -> u32 {
        self.0[side].iter().map(|contingent| contingent.men).sum()
    }

    /// The contingent that is fighting once so many have been beaten, and how many it has left.
    fn front(&self, side: usize, beaten: u32) -> Option<(usize, u32)> {
        let mut through = 0;
        self.0[side].iter().enumerate().find_map(|(index, contingent)| {
            through += contingent.men;
            (through > beaten).then(|| (index, through - beaten))
        })
    }

    fn fronts(&self, beaten: [u32; 2]) -> Option<[(usize, u32); 2]> {
        Some([self.front(0, beaten[0])?, self.front(1, beaten[1])?])
    }

    fn pair(&self, fronts: [(usize, u32); 2]) -> [Contingent; 2] {
        [0, 1].map(|side| self.0[side][fronts[side].0])
    }

    /// Before any duel. An attacker who brings nobody has lost already.
    fn opening(&self) -> DuelResult {
        let dead = self.0.each_ref().map(|side| side.iter().map(|_| 0).collect());
        DuelResult { winner: usize::from(self.men(0) == 0), dead, last_fell: [false; 2] }
    }

    /// `duel` gives the side that lost one duel, and whether its man died.
    pub(super) fn fight(&self, mut duel: impl FnMut([Contingent; 2]) -> (usize, bool)) -> DuelResult {
        let mut progress = ([0; 2], self.opening());
        while let Some(fronts) = self.fronts(progress.0) {
            note_duel(&mut progress, fronts, duel(self.pair(fronts)));
        }
        progress.1
    }

    /// The attacker's chance in a duel between the men who fight first.
    pub(crate) fn first_duel_chance(&self) -> f64 {
        DuelOdds::of([self.0[0][0], self.0[1][0]]).loses[1]
    }

    pub(crate) fn attacker_chance(&self) -> f64 {
        // `wins[n]` is the attacker's chance against the defender's last n men, as attackers are added from the last.
        let mut wins = vec![0.0; self.men(1) as usize + 1];
        wins[0] = f64::from(u8::from(self.men(0) > 0));
        for &attacker in self.0[0].iter().rev() {
            let defenders = self.0[1].iter().rev();
            let odds: SmallVec<[_; 3]> =
                defenders.map(|&it| (it.men as usize, DuelOdds::of([attacker, it]).loses)).collect();
            for _ in 0..attacker.men {
                let (mut fewer, mut cells) = (1.0, wins[1..].iter_mut());
                for &(men, loses) in &odds {
                    for cell in cells.by_ref().take(men) {
                        *cell = loses[0] * *cell + loses[1] * fewer;
                        fewer = *cell;
                    }
                }
            }
        }
        wins[wins.len() - 1]
    }

    /// Every way that it can end, or none if finding them would take more than `budget` steps.
    pub(super) fn outcomes(&self, mut budget: usize) -> Option<Vec<(DuelResult, f64)>> {
        let (mut pending, mut odds_of) = (BTreeMap::from([(([0; 2], self.opening()), 1.0)]), BTreeMap::new());
        let mut ended = Endings::default();
        // Progress sorts by the numbers beaten, which only grow, so each state is complete when it comes up.
        while let Some((progress, chance)) = pending.pop_first() {
            let Some(fronts) = self.fronts(progress.0) else {
                ended.add(progress.1, chance);
                continue;
            };
            let odds = odds_of
                .entry(fronts.map(|(index, _)| index))
                .or_insert_with(|| DuelOdds::of(self.pair(fronts)));
            for side in 0..2 {
                // The first contingents are fought out in one stride. After that, single duels meet again sooner.
                let is_first = progress.0 == [0; 2];
                let mut note = |next: Progress, way: f64| match self.fronts(next.0) {
                    Some(_) => *pending.entry(next).or_insert(0.0) += chance * way,
                    // The endings of that stride all differ.
                    None if is_first => ended.chances.push((next.1, chance * way)),
                    None => ended.add(next.1, chance * way),
                };
                if is_first {
                    self.ways_to_exhaust(&progress, fronts, odds, side, &mut budget, note)?;
                } else {
                    budget = budget.checked_sub(1)?;
                    Self::ways_to_lose_one(&progress, fronts, odds, side)
                        .into_iter()
                        .for_each(|(next, way)| note(next, way));
                }
            }
        }
        Some(ended.chances.into_iter().filter(|&(_, chance)| chance > 0.0).collect())
    }

    /// The ways in which side `loser` loses the next duel.
    fn ways_to_lose_one(
        progress: &Progress,
        fronts: [(usize, u32); 2],
        odds: &DuelOdds,
        loser: usize,
    ) -> Vec<(Progress, f64)> {
        let after = |(dead, share): (u32, f64)| {
            let mut next = progress.clone();
            note_duel(&mut next, fronts, (loser, dead == 1));
            (next, share * odds.loses[loser])
        };
        possible(binomial(1, odds.dies[loser])).map(after).filter(|&(_, chance)| chance > 0.0).collect()
    }

    /// The ways in which side `spent` is the first to run through its present contingent.
    fn ways_to_exhaust(
        &self,
        (beaten, so_far): &Progress,
        fronts: [(usize, u32); 2],
        odds: &DuelOdds,
        spent: usize,
        budget: &mut usize,
        mut note: impl FnMut(Progress, f64),
    ) -> Option<()> {
        let other = 1 - spent;
        let (men, opponents) = (fronts[spent].1, fronts[other].1);
        let is_the_end = beaten[spent] + men == self.men(spent);
        *budget = budget.checked_sub(2 * men as usize * opponents as usize)?;
        // By the duels that the other side lost meanwhile, and its dead. The first no longer matters at the end.
        let mut cost = BTreeMap::new();
        let mut chance = libm::pow(odds.loses[spent], f64::from(men));
        for lost in 0..opponents {
            for (dead, share) in possible(binomial(lost, odds.dies[other])).filter(|_| chance > 0.0) {
                *cost.entry((if is_the_end { 0 } else { lost }, dead)).or_insert(0.0) += chance * share;
            }
            chance *= odds.loses[other] * f64::from(men + lost) / f64::from(lost + 1);
        }
        *budget = budget.checked_sub(2 * men as usize * cost.len())?;
        for (dead, share) in possible(binomial(men - 1, odds.dies[spent])) {
            for (last, last_share) in possible(binomial(1, odds.dies[spent])) {
                for (&(lost, other_dead), cost_share) in &cost {
                    let (mut beaten, mut result) = (*beaten, so_far.clone());
                    beaten[spent] += men;
                    beaten[other] += lost;
                    result.winner = other;
                    result.dead[spent][fronts[spent].0] += dead + last;
                    result.dead[other][fronts[other].0] += other_dead;
                    result.last_fell[spent] |= last == 1 && fronts[spent].0 == 0;
                    note((beaten, result), share * last_share * cost_share);
                }
            }
        }
        Some(())
    }
}

fn note_duel((beaten, result): &mut Progress, fronts: [(usize, u32); 2], (loser, died): (usize, bool)) {
    beaten[loser] += 1;
    result.winner = 1 - loser;
    result.dead[loser][fronts[loser].0] += u32::from(died);
    result.last_fell[loser] |= died && fronts[loser] == (0, 1);
}

impl DuelOdds {
    fn of(pair: [Contingent; 2]) -> Self {
        let [first, second] = pair.map(|it| it.die.totals());
        let (mut loses, mut dies) = ([0.0; 2], [0.0; 2]);
        for (a, p) in (pair[0].die.count..).zip(&first) {
            for (b, q) in (pair[1].die.count..).zip(&second) {
                if let Some(loser) = Duels::loser(pair, [a, b]) {
                    loses[loser] += p * q;
                    dies[loser] += if [a, b][loser] <= pair[loser].dies_on { p * q } else { 0.0 };
                }
            }
        }
        let settled = loses[0] + loses[1];
        if settled == 0.0 {
            // Where every duel is tied, the defender holds.
            return Self { loses: [1.0, 0.0], dies: [0.0; 2] };
        }
        let dies = [0, 1].map(|side| if loses[side] > 0.0 { dies[side] / loses[side] } else { 0.0 });
        Self { loses: loses.map(|chance| chance / settled), dies }
    }
}
