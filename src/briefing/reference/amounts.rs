//! Numbers, lengths and rolls in English.

use super::ReferenceWriter;
use super::mentions::Mention;
use super::words::{Parts, lowered};
use crate::geometry::{Going, INCH, MILLIMETRE};
use crate::rules::{
    Arithmetic, Constant, CounterId, Dice, Expr, Figure, ForceId, ParamId, PlaceId, Roll, Thing, UNLIMITED,
    ValueId, Who,
};
use crate::setup::Measuring;
use crate::wording::{Formula, diced_length, exactly, length};

/// "a D6", "2D6".
pub(super) fn dice(dice: Dice) -> String {
    format!("{}{}", if dice.count == 1 { "a " } else { "" }, dice.to_string().to_uppercase())
}

impl ReferenceWriter<'_> {
    pub(super) fn length(&self, amount: f64) -> String {
        match self.voice {
            _ if amount >= UNLIMITED => "any distance".to_owned(),
            Some(voice) if voice.setup.rescaling.is_some() => length(voice.setup, amount),
            Some(voice) => length(voice.setup, self.on_the_tape(amount)),
            None => self.measuring.in_words(amount, self.base_width),
        }
        .replace('-', "−")
    }

    /// A rule's inches, to the nearest half in a game of centimetres: 20.5cm, and not 20.3cm.
    fn on_the_tape(&self, amount: f64) -> f64 {
        let is_whole = |unit: f64| (amount / unit - (amount / unit).round()).abs() < 1e-9;
        let is_foreign = amount >= 2.0 * INCH && (is_whole(INCH) || !is_whole(MILLIMETRE));
        let half = 5.0 * MILLIMETRE;
        if is_foreign && self.measuring == Measuring::Centimetres {
            (amount / half).round() * half
        } else {
            amount
        }
    }

    fn roll(&self, roll: Roll) -> String {
        let flat = if roll.flat == 0.0 { String::new() } else { format!(" + {}", self.length(roll.flat)) };
        if roll.is_diced() {
            let pip = self
                .voice
                .map_or_else(|| self.length(roll.pip), |voice| crate::wording::pip(voice.setup, roll));
            diced_length(roll, &pip) + &flat
        } else {
            self.length(roll.flat)
        }
    }

    pub(super) fn literal(&self, constant: Constant) -> String {
        match constant {
            Constant::Length(amount) => self.length(amount),
            Constant::Move(roll) => self.roll(roll),
            Constant::Chance(chance) if chance.probability() == 0.0 => "never".to_owned(),
            Constant::Chance(chance) if chance.probability() == 1.0 => "always".to_owned(),
            Constant::Chance(chance) => chance.in_words(),
            Constant::Percentage(percent) => format!("{}%", exactly(percent)),
            Constant::Dice(die) => dice(die),
            Constant::Angle(180.0) => "all round".to_owned(),
            Constant::Angle(degrees) => format!("{}°", exactly(degrees)),
            Constant::Truth(truth) => if truth { "on" } else { "off" }.to_owned(),
            Constant::Going(Going::Full) => "full speed".to_owned(),
            Constant::Going(Going::Half) => "half speed".to_owned(),
            Constant::Going(Going::DropHighest) => "drop the highest die".to_owned(),
            Constant::Going(share @ Going::Share(_)) => {
                format!("{}% of full speed", exactly(share.percent()))
            }
            Constant::Going(Going::Closed) => "no entry".to_owned(),
            Constant::Point(point) => self.voiced(|voice| voice.point(point)),
            Constant::Number(amount) => exactly(amount),
        }
    }

    /// As it is set for this game, or else its default.
    pub(super) fn setting(&self, param: ParamId) -> String {
        self.literal(self.constant(&Expr::Param(param)).unwrap_or(self.rules.params[param].default))
    }

    pub(super) fn mention_value(&self, value: ValueId) {
        self.mentions.add(Mention::Value(value), self.rules.values[value].chart.is_some());
    }

    pub(super) fn counter_word(&self, counter: CounterId, is_plural: bool) -> String {
        let title = lowered(&self.rules.counters[counter].title);
        if is_plural { title } else { crate::english::singular(&title) }
    }

    /// What it takes away, if it is written as something less than nothing: `-1 - x` takes away `1 + x`.
    pub(super) fn opposite(&self, expr: &Expr) -> Option<Expr> {
        let sum = |operator, left, right: &Expr| Expr::Arithmetic(operator, Box::new([left, right.clone()]));
        match (self.constant(expr), expr) {
            (Some(Constant::Number(by)), _) => (by < 0.0).then_some(Expr::Constant(Constant::Number(-by))),
            (None, Expr::Negate(inner)) => Some((**inner).clone()),
            (None, Expr::Arithmetic(Arithmetic::Subtract, pair)) => match self.constant(&pair[0]) {
                Some(Constant::Number(0.0)) => Some(pair[1].clone()),
                _ => Some(sum(Arithmetic::Add, self.opposite(&pair[0])?, &pair[1])),
            },
            (None, Expr::Arithmetic(Arithmetic::Multiply, pair)) => [(0, 1), (1, 0)]
                .into_iter()
                .find_map(|(a, b)| Some(sum(Arithmetic::Multiply, self.opposite(&pair[a])?, &pair[b]))),
            _ => None,
        }
    }

    pub(super) fn force(&self, force: ForceId) -> String {
        self.voiced(|voice| voice.force(force))
    }

    /// The name of a force that is one leader.
    pub(super) fn person(&self, force: ForceId) -> Option<String> {
        self.voice?.person(force)
    }

    pub(super) fn place(&self, place: PlaceId) -> String {
        self.voiced(|voice| voice.place(place))
    }

    pub(super) fn thing(&self, thing: &Thing, parts: &Parts) -> String {
        match thing {
            Thing::Unit(who) => self.who(who, parts),
            Thing::Force(force) => self.force(*force),
            Thing::Place(place) => self.place(*place),
        }
    }

    /// As an entry in a table, where "2 per base" will do.
    pub(super) fn entry(&self, expr: &Expr, parts: &Parts) -> String {
        self.rate(expr).unwrap_or_else(|| self.amount(expr, parts))
    }

    /// So much for each of something that the unit has.
    pub(super) fn rate(&self, expr: &Expr) -> Option<String> {
        let Expr::Arithmetic(Arithmetic::Multiply, pair) = expr else {
            return Some(format!("1 per {}", self.counted_by(expr)?));
        };
        [(&pair[0], &pair[1]), (&pair[1], &pair[0])].into_iter().find_map(|(each, count)| {
            let each =
                self.constant(each).filter(|it| it.number() > 0.0 && !matches!(it, Constant::Move(_)))?;
            Some(format!("{} per {}", self.literal(each), self.counted_by(count)?))
        })
    }

    fn counted_by(&self, expr: &Expr) -> Option<String> {
        if let Expr::Counter(counter, Who::Unit) = expr
            && !self.rules.counters[*counter].for_side
        {
            return (self.rules.counters[*counter].least >= 0).then(|| self.counter_word(*counter, false));
        }
        (*expr == Expr::Figure(Figure::Strength, Who::Unit)).then(|| self.strength_word(false))
    }

    pub(super) fn formula(&self, parts: &Parts, words: impl FnOnce(Formula) -> String) -> String {
        words(Formula { constant: &|expr| self.constant(expr), said: &|expr| self.amount(expr, parts) })
    }

    /// In brackets, unless it is one thing.
    pub(super) fn operand(&self, expr: &Expr, parts: &Parts) -> String {
        self.formula(parts, |formula| formula.operand(expr))
    }

    /// Whom a value is read against, where the rule says.
    pub(super) fn against(&self, enemy: Option<&Who>, parts: &Parts) -> String {
        enemy.map(|enemy| format!(" against {}", self.who(enemy, parts))).unwrap_or_default()
    }

    /// As a noun in a sentence: "twice its bases".
    pub(super) fn amount(&self, expr: &Expr, parts: &Parts) -> String {
        let of = |who: &Who, noun: &str| format!("{} {noun}", self.whose(who, parts));
        let operand = |inner: &Expr| self.operand(inner, parts);
        if let Some(constant) = self.constant(expr) {
            return self.literal(constant);
        }
        match expr {
            Expr::Constant(constant) => self.literal(*constant),
            Expr::Param(param) => format!("the {}", lowered(&self.rules.params[*param].title)),
            Expr::Value { value, unit, enemy } => {
                self.mention_value(*value);
                of(unit, &lowered(&self.rules.values[*value].printed()))
                    + &self.against(enemy.as_ref(), parts)
            }
            Expr::Local(local) => format!("“{}”", local.title),
            Expr::Rolled(face) => format!("the number of {face}s rolled"),
            Expr::Count(near) => {
                let kind = if near.kind == crate::rules::Partner::Friend { "friends" } else { "enemies" };
                format!("the number of {kind} {}", self.nearness(near, "are", parts))
            }
            Expr::LookUp(value, key) => {
                self.mention_value(*value);
                format!(
                    "what “{}” gives for {}",
                    crate::english::capitalised(&self.rules.values[*value].printed()),
                    operand(key)
                )
            }
            Expr::Counter(counter, who)
                if self.rules.counters[*counter].for_side && !matches!(who, Who::Side(_)) =>
            {
                of(who, &format!("side’s {}", self.counter_word(*counter, true)))
            }
            Expr::Figure(Figure::FirstStrength, who) => {
                of(who, &format!("{} at the start", self.strength_word(true)))
            }
            Expr::Counter(counter, who) => of(who, &self.counter_word(*counter, true)),
            Expr::Figure(Figure::Strength, who) => of(who, &self.strength_word(true)),
            Expr::Figure(Figure::Hits, _) => of(&Who::Unit, "hits"),
            Expr::Figure(Figure::HitsAgainst, _) => of(&Who::Enemy, "hits"),
            Expr::Figure(Figure::Ones, _) => "the number of 1s rolled".to_owned(),
            Expr::Figure(figure, who) if figure.is_of_unit() && *who != Who::Unit => {
                format!("{} (for {})", figure.phrase(), self.who(who, parts))
            }
            Expr::Figure(figure, _) => figure.phrase().to_owned(),
            Expr::Distance(from, to) => {
                format!("the distance from {} to {}", self.thing(from, parts), self.thing(to, parts))
            }
            Expr::Negate(inner) => self.formula(parts, |formula| formula.negation(inner)),
            Expr::Arithmetic(operator, pair) => {
                self.formula(parts, |formula| formula.arithmetic(*operator, pair))
            }
            Expr::Call(function, arguments) => {
                self.formula(parts, |formula| formula.call(*function, arguments))
            }
            Expr::AtMost(need, die) => format!("{} or less on {}", operand(need), dice(*die)),
            Expr::Successes(pair) => {
                let (count, score) = (operand(&pair[0]), operand(&pair[1]));
                let dice = match self.constant(&pair[0]) {
                    Some(_) => count + " dice",
                    None if count.contains("dice") && !count.starts_with('(') => count,
                    None => format!("as many dice as {count}"),
                };
                format!("the number of successes on {dice}, each needing {score}")
            }
            Expr::Total(pair) => match (self.constant(&pair[0]), self.constant(&pair[1])) {
                (Some(rolls), Some(Constant::Dice(die))) => {
                    let count = (rolls.number() * f64::from(die.count)) as u32;
                    format!("a roll of {}", dice(Dice { count: count.min(Dice::MOST), ..die }))
                }
                _ => format!("the total of {} rolls of {}", operand(&pair[0]), operand(&pair[1])),
            },
            Expr::Measure(_) | Expr::Decided(_) => self.voiced(|voice| voice.amount(expr)),
            Expr::Judged(_)
            | Expr::PlaceIs(..)
            | Expr::Is(..)
            | Expr::GroundIs { .. }
            | Expr::InForce(..)
            | Expr::InPlace(..)
            | Expr::Not(_)
            | Expr::All(_)
            | Expr::Any(_)
            | Expr::Compare(..)
            | Expr::Passes(_) => format!("whether {}", self.clause(&self.claim(expr, parts), parts)),
        }
    }
}
