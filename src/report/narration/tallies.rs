//! Sentences about tests, statuses, counters and strength.

use super::{Narrator, Told, pool};
use crate::english::{number, singular, uncapitalised};
use crate::report::is_told;
use crate::resolver::{Event, RollTerms};
use crate::rules::{Chance, Counter, CounterId, Dice, Lasts, ParamId, Role, SideId, UnitId, ValueId, WordId};

/// A title that leads up to its figure, without its last word: "a man falls", of "a man falls on".
fn as_clause(title: &str) -> Option<&str> {
    let (clause, last) = title.rsplit_once(' ')?;
    ["on", "from", "with", "at"].contains(&last).then_some(clause)
}

impl Narrator<'_> {
    /// What a roll against this value is for: "nerve test", "to hit", "to see if a man falls".
    fn purpose(&self, value: ValueId) -> String {
        let title = uncapitalised(&self.setup.rules.values[value].printed());
        match as_clause(&title) {
            Some(clause) => format!("to see if {clause}"),
            None => title.replace("score to ", "to "),
        }
    }

    pub(super) fn test(
        &self,
        unit: Option<UnitId>,
        side: SideId,
        test: Option<ValueId>,
        chance: Chance,
        (rolls, successes): (u32, u32),
    ) -> Told {
        let purpose = test.map(|value| self.purpose(value));
        let (attempt, success) = match purpose {
            Some(name) if name.ends_with(" test") => {
                let article = if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
                (format!("took {article} {name},"), "passed")
            }
            Some(name) if name.starts_with("to ") => (format!("rolled {name},"), "got it"),
            Some(name) => (format!("rolled for {name},"), "got it"),
            None => ("rolled".to_owned(), "got it"),
        };
        let end = if successes == 1 { success } else { "failed" };
        let is_rolled_again = self.last
            == Some(Event::Tested { unit, is_roller: true, side, test, chance, rolls, successes: 1 });
        let rest = match (rolls, test) {
            (1, None) if is_rolled_again => format!("had to roll it again, and {end}"),
            (1, None) => format!("needed {}, and {end}", chance.in_words()),
            (1, Some(_)) => format!("{attempt} needing {}, and {end}", chance.in_words()),
            _ if successes == 0 => format!("{attempt} {}: none passed", pool(rolls, chance)),
            _ => format!("{attempt} {}: {successes} passed", pool(rolls, chance)),
        };
        match unit {
            Some(unit) => self.sequel("test", unit, &rest),
            None => Told::new("test", format!("{} {rest}", self.voice.side(side))),
        }
    }

    /// A roll against the unit's chance, which may be either player's to make.
    pub(super) fn test_of(
        &self,
        unit: UnitId,
        test: ValueId,
        chance: Chance,
        (rolls, successes): (u32, u32),
    ) -> Told {
        let purpose = self.purpose(test);
        let passed = if successes == 0 { "none".to_owned() } else { successes.to_string() };
        let (name, pool) = (self.voice.unit(unit), pool(rolls, chance));
        let text = match &purpose {
            verb if verb.starts_with("to see ") => format!("{verb} ({name}), {pool}: {passed} passed"),
            verb if verb.starts_with("to ") => format!("{verb} {name}, {pool}: {passed} passed"),
            _ => format!("for {purpose} ({name}), {pool}: {passed} passed"),
        };
        Told { unit: Some(unit), ..Told::new("test", text) }.following()
    }

    /// `count` is the param that gave the number of dice, which names the roll.
    pub(super) fn total(
        &self,
        unit: Option<UnitId>,
        side: SideId,
        count: Option<ParamId>,
        (dice, total): (Dice, u32),
        RollTerms { modifier, chart, against }: RollTerms,
    ) -> Told {
        let mut rest = format!("rolled {total} on {}", dice.to_string().to_uppercase());
        rest.extend(
            count.map(|param| format!(" ({})", uncapitalised(&self.setup.rules.params[param].title))),
        );
        let name = |value: ValueId| uncapitalised(&self.setup.rules.values[value].printed());
        rest.extend(chart.map(|chart| format!(" for the {}", name(chart).trim_start_matches("the "))));
        let (sign, sum) = (if modifier < 0 { '−' } else { '+' }, i64::from(total) + i64::from(modifier));
        rest.extend((modifier != 0).then(|| format!(", {sign}{} making {sum}", modifier.unsigned_abs())));
        rest.extend(against.map(|(value, amount)| {
            let lead = if as_clause(&name(value)).is_some() { "where" } else { "against" };
            format!(", {lead} {} {}", name(value), number(amount))
        }));
        match unit {
            Some(unit) => self.sequel("roll", unit, &rest),
            None => Told::new("roll", format!("{} {rest}", self.voice.side(side))),
        }
    }

    pub(super) fn change_of_word(
        &self,
        kind: &'static str,
        unit: UnitId,
        change: &str,
        word: WordId,
    ) -> Told {
        let word = &self.setup.rules.words[word];
        let (title, role) = (word.printed(), word.stored().map(|word| word.role));
        let state = match role {
            // A title with a capital was not written to follow "is".
            Some(Role::Status(_)) if title.starts_with(char::is_uppercase) && title.contains(' ') => {
                format!("marked “{title}”")
            }
            Some(Role::Status(_)) if !title.chars().skip(1).any(char::is_uppercase) => uncapitalised(&title),
            _ => title,
        };
        let told = self.sequel(kind, unit, &format!("was {change} {state}"));
        let goes_without_saying = match role {
            // The action that was just told has said as much.
            Some(Role::Choice(_)) => self.subject == Some(unit),
            Some(Role::Status(Lasts::Action | Lasts::Phase)) => true,
            Some(Role::Status(Lasts::Turn)) => word.provenance.worded_by().is_some_and(|(book, passage)| {
                self.setup.rules.books[book].passages[passage].text.is_empty()
            }),
            _ => false,
        };
        if goes_without_saying { Told { text: String::new(), ..told } } else { told }
    }

    pub(super) fn counter(&self, unit: UnitId, id: CounterId, from: i32, to: i32) -> Told {
        let (rules, counter) = (&self.setup.rules, &self.setup.rules.counters[id]);
        let name = counter_name(counter, to);
        let rest = match to {
            0 => format!("had no {name} left"),
            _ if to < from => format!("was down to {to} {name}"),
            _ => format!("now had {to} {name}"),
        };
        let mut told = self.sequel("counter", unit, &rest);
        let is_more_of_the_same = matches!(
            self.last,
            Some(Event::CounterChanged { unit: whose, counter, .. }) if whose == unit && counter == id
        );
        if is_more_of_the_same && to > from {
            told.text = format!("That rose to {to}.");
        }
        if is_told(rules, counter) { told } else { Told { text: String::new(), ..told } }
    }

    pub(super) fn strength(&self, unit: UnitId, from: u32, to: u32) -> Told {
        let change = self.setup.strength_in_words(unit, from.abs_diff(to));
        let told = match to {
            0 if from == 1 => {
                self.sequel("strength", unit, &format!("lost the last {}", change.trim_start_matches("1 ")))
            }
            0 if from == 2 && from == self.setup.units[unit].strength => {
                self.sequel("strength", unit, &format!("lost both {}", change.trim_start_matches("2 ")))
            }
            0 if from == self.setup.units[unit].strength => {
                self.sequel("strength", unit, &format!("lost all {change}"))
            }
            0 => self.sequel("strength", unit, &format!("lost the last {change}")),
            _ if to < from => self.sequel("strength", unit, &format!("lost {change}, leaving {to}")),
            _ => self.sequel("strength", unit, &format!("gained {change}, making {to}")),
        };
        if self.setup.units[unit].is_leader && to == 0 { Told { text: String::new(), ..told } } else { told }
    }
}

/// As it follows a number.
pub(super) fn counter_name(counter: &Counter, count: i32) -> String {
    let name = counter.title.to_lowercase();
    if count == 1 { singular(&name) } else { name }
}
