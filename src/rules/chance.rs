//! Dice, and the chance of a roll of them.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Dice {
    pub count: u32,
    pub sides: u32,
}

impl Dice {
    pub(crate) const D6: Self = Self { count: 1, sides: 6 };
    /// The most dice in one roll.
    pub(crate) const MOST: u32 = 1000;
    /// The most sides on a die that an author writes.
    pub(crate) const MOST_SIDES: u32 = 1000;

    /// The chance of each total, from `count` upward.
    pub(crate) fn totals(self) -> Vec<f64> {
        let sides = self.sides as usize;
        let mut odds = if self.count == 0 { vec![1.0] } else { vec![1.0 / sides as f64; sides] };
        for _ in 1..self.count {
            let mut window = 0.0_f64;
            odds = (0..odds.len() + sides - 1)
                .map(|total| {
                    window += odds.get(total).unwrap_or(&0.0);
                    window -= total.checked_sub(sides).map_or(0.0, |gone| odds[gone]);
                    window.max(0.0) / sides as f64
                })
                .collect();
        }
        odds
    }

    /// The chance that the total is `need` or more.
    pub(crate) fn at_least(self, need: i64) -> f64 {
        let (count, sides) = (i64::from(self.count), i64::from(self.sides));
        if need <= count {
            1.0
        } else if need > count * sides {
            0.0
        } else if count == 1 {
            (sides + 1 - need) as f64 / sides as f64
        } else {
            self.totals()[(need - count) as usize..].iter().sum::<f64>().min(1.0)
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.count {
            1 => write!(f, "d{}", self.sides),
            count => write!(f, "{count}d{}", self.sides),
        }
    }
}

/// A roll that succeeds on `need` or more, or with `at_most` on `need` or less.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Chance {
    pub dice: Dice,
    pub need: i32,
    pub at_most: bool,
}

impl Chance {
    pub(crate) const NEVER: Self = Self::on_d6(7);

    pub(crate) const fn on_d6(need: i32) -> Self {
        Self { dice: Dice::D6, need, at_most: false }
    }

    /// A percentage as a roll of the smallest die that gives it exactly.
    pub(crate) fn percent(percent: f64) -> Self {
        let faces = |sides: u32| percent * f64::from(sides) / 100.0;
        let is_exact = |&sides: &u32| (faces(sides) - faces(sides).round()).abs() < 1e-9;
        let sides = [10, 20, 100, 1000].into_iter().find(is_exact).unwrap_or(1_000_000);
        Self { dice: Dice { count: 1, sides }, need: faces(sides).round() as i32, at_most: true }
    }

    /// The same roll with a bonus, which always makes it easier.
    pub(crate) fn helped(self, bonus: i32) -> Self {
        let need =
            if self.at_most { self.need.saturating_add(bonus) } else { self.need.saturating_sub(bonus) };
        Self { need, ..self }
    }

    pub(crate) fn passes(self, total: u32) -> bool {
        let (total, need) = (i64::from(total), i64::from(self.need));
        if self.at_most { total <= need } else { total >= need }
    }

    /// Whether no roll can fail.
    pub(crate) fn is_certain(self) -> bool {
        self.passes(self.dice.count) && self.passes(self.dice.count.saturating_mul(self.dice.sides))
    }

    pub(crate) fn probability(self) -> f64 {
        let need = i64::from(self.need);
        if self.at_most { 1.0 - self.dice.at_least(need + 1) } else { self.dice.at_least(need) }
    }

    /// As said at the table: "4+ on a D6", "1-3 on a D10".
    pub(crate) fn in_words(self) -> String {
        let dice = self.dice.to_string().to_uppercase();
        let dice = if self.dice.count == 1 { format!("a {dice}") } else { dice };
        let lowest = self.dice.count as i32;
        match self.need {
            need if !self.at_most => format!("{need}+ on {dice}"),
            need if need > lowest => format!("{lowest}-{need} on {dice}"),
            need => format!("{need} on {dice}"),
        }
    }
}

/// The canonical spelling.
impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { dice, need, at_most } = *self;
        let percent = f64::from(need) * 100.0 / f64::from(dice.sides);
        match at_most {
            true if Self::percent(percent) == *self => write!(f, "{percent}%"),
            true => write!(f, "at most {need} on {dice}"),
            false if dice == Dice::D6 => write!(f, "{need}+"),
            false => write!(f, "{need}+ on {dice}"),
        }
    }
}
