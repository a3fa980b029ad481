//! Effects as clauses.

use super::ReferenceWriter;
use super::claim::series;
use super::mentions::Mention;
use super::words::Parts;
use crate::english::{capitalised, is_plural, number};
use crate::rules::{Arithmetic, Effect, EffectName, Expr, Figure, Function, Lasts, Role, WordId};

pub(super) const THEN: &str = ", and then ";

/// One effect: whom it falls on, and what happens to them.
struct Deed {
    subject: Option<String>,
    verb: String,
    object: String,
}

impl ReferenceWriter<'_> {
    /// Several that happen one after another.
    pub(super) fn effects<'e>(&self, effects: impl Iterator<Item = &'e Effect>, parts: &Parts) -> String {
        together(effects.map(|effect| self.deed(effect, parts)).collect())
    }

    /// So many of something, given its name for one and for several. Play drops any fraction.
    fn so_many(&self, amount: &Expr, name: impl Fn(bool) -> String, parts: &Parts) -> String {
        match (self.constant(amount), amount) {
            (Some(count), _) => {
                let count = count.number().trunc().max(0.0);
                format!("{} {}", number(count), name(count != 1.0))
            }
            (_, Expr::Figure(Figure::Hits | Figure::HitsAgainst, _)) => {
                format!("1 {} for each of {}", name(false), self.amount(amount, parts))
            }
            _ if self.may_be_fraction(amount) => {
                format!("{} equal to {}, rounded down", name(true), self.amount(amount, parts))
            }
            _ => format!("{} equal to {}", name(true), self.amount(amount, parts)),
        }
    }

    fn may_be_fraction(&self, amount: &Expr) -> bool {
        match (self.constant(amount), amount) {
            (Some(constant), _) => constant.number().fract() != 0.0,
            (_, Expr::Arithmetic(Arithmetic::Divide, _)) => true,
            (
                _,
                Expr::Call(Function::ShareOf | Function::RoundDown, _) | Expr::Successes(_) | Expr::Total(_),
            ) => false,
            _ => amount.parts().iter().any(|part| self.may_be_fraction(part)),
        }
    }

    /// How long a status holds once it is given, unless that is until something clears it.
    pub(super) fn duration(&self, word: WordId) -> Option<&'static str> {
        let Role::Status(lasts) = self.rules.words[word].stored()?.role else { return None };
        match lasts {
            Lasts::Action => Some("until the order is carried out"),
            Lasts::Phase => Some("for this phase"),
            Lasts::Turn if self.rules.sequence.alternating => Some("until its side’s turn ends"),
            Lasts::Turn => Some("until the turn ends"),
            Lasts::UntilCleared => None,
        }
    }

    fn deed(&self, effect: &Effect, parts: &Parts) -> Deed {
        let subject = effect.target().map(|who| self.who(who, parts));
        let strength = |amount| self.so_many(amount, |is_plural| self.strength_word(is_plural), parts);
        let (name, object) = match effect {
            Effect::Mark(_, word) => {
                let duration = self.duration(*word).map(|it| format!(" ({it})")).unwrap_or_default();
                (EffectName::Mark, self.word(*word) + &duration)
            }
            Effect::Clear(_, word) => (EffectName::Clear, self.word(*word)),
            Effect::Lose(_, amount) => (EffectName::Lose, strength(amount)),
            Effect::Gain(_, amount) => (EffectName::Gain, strength(amount)),
            Effect::Advance(_, amount) => (EffectName::Advance, self.distance(amount, parts)),
            Effect::Retire(_, amount) => (EffectName::Retire, self.distance(amount, parts)),
            Effect::Destroy(_) => (EffectName::Destroy, String::new()),
            Effect::Capture(_) => (EffectName::Capture, String::new()),
            Effect::Flee(_) => (EffectName::Flee, String::new()),
            Effect::TurnAbout(_) => (EffectName::TurnAbout, String::new()),
            Effect::Spend(_) => (EffectName::Spend, String::new()),
            Effect::BreakSide => (EffectName::BreakSide, String::new()),
            Effect::Wins(_) => (EffectName::Wins, String::new()),
            Effect::Cancel => (EffectName::Cancel, String::new()),
            Effect::EndPhase => (EffectName::EndPhase, String::new()),
            Effect::Set(who, counter, amount) => {
                let object = self.so_many(amount, |is_plural| self.counter_word(*counter, is_plural), parts);
                return Deed {
                    subject: Some(self.keeper(who, *counter, parts)),
                    verb: "now has".to_owned(),
                    object,
                };
            }
            Effect::MarkPlace(place, status) | Effect::ClearPlace(place, status) => {
                let (name, is_marked) = (self.place(*place), matches!(effect, Effect::MarkPlace(..)));
                let (is, tense) = (
                    if is_plural(&name) { "are" } else { "is" },
                    if is_marked { "now" } else { "no longer" },
                );
                let duration = self.duration(*status).filter(|_| is_marked).map(|it| format!(" ({it})"));
                let verb =
                    format!("{name} {is} {tense} {}{}", self.word(*status), duration.unwrap_or_default());
                return Deed { subject: None, verb, object: String::new() };
            }
            Effect::Remove(place) | Effect::Discover(place) => {
                let name = if matches!(effect, Effect::Remove(_)) {
                    EffectName::Remove
                } else {
                    EffectName::Discover
                };
                return Deed {
                    subject: None,
                    verb: name.phrase().replace("{0}", &self.place(*place)),
                    object: String::new(),
                };
            }
            Effect::Change(who, counter, amount) => {
                let count = |amount: &Expr| {
                    self.so_many(amount, |is_plural| self.counter_word(*counter, is_plural), parts)
                };
                let (verb, object) = match self.opposite(amount) {
                    Some(all) if all == Expr::Counter(*counter, who.clone()) => {
                        ("loses", format!("all its {}", self.counter_word(*counter, true)))
                    }
                    Some(some) => ("loses", count(&some)),
                    None => ("takes", count(amount)),
                };
                return Deed {
                    subject: Some(self.keeper(who, *counter, parts)),
                    verb: verb.to_owned(),
                    object,
                };
            }
            Effect::Shoot(_, target) => {
                let object = format!("{} at once, if it has a shot", self.who(target, parts));
                return Deed { subject, verb: "fires at".to_owned(), object };
            }
            Effect::RunAgainst(id, who, other) => {
                self.mentions.add(Mention::Procedure(*id), false);
                let title = capitalised(&self.rules.procedures[*id].title);
                let verb = format!(
                    "apply “{title}” to {}, against {}",
                    self.who(who, parts),
                    self.who(other, parts)
                );
                return Deed { subject: None, verb, object: String::new() };
            }
            Effect::Run(id, who) => {
                let procedure = &self.rules.procedures[*id];
                self.mentions.add(Mention::Procedure(*id), false);
                let verb = format!("apply “{}” to {}", capitalised(&procedure.title), self.who(who, parts));
                return Deed { subject: None, verb, object: String::new() };
            }
        };
        let verb = name.phrase().trim_start_matches("{0} ").trim_end_matches(" {1}").to_owned();
        Deed { subject, verb, object }
    }

    fn distance(&self, amount: &Expr, parts: &Parts) -> String {
        format!("{}{}", if self.constant(amount).is_some() { "" } else { "by " }, self.amount(amount, parts))
    }
}

/// "it is no longer prone or disordered, and is now in line".
fn together(deeds: Vec<Deed>) -> String {
    let by_subject = deeds.chunk_by(|a, b| a.subject.is_some() && a.subject == b.subject).map(|run| {
        let by_verb = run.chunk_by(|a, b| a.verb == b.verb && a.verb.starts_with("is no")).map(|same| {
            let objects: Vec<_> = same.iter().map(|deed| deed.object.clone()).collect();
            let joiner = if same[0].verb.contains("no longer") { "or" } else { "and" };
            format!("{} {}", same[0].verb, series(&objects, joiner)).trim_end().to_owned()
        });
        let predicate = series(&by_verb.collect::<Vec<_>>(), "and");
        run[0].subject.as_ref().map_or_else(|| predicate.clone(), |subject| format!("{subject} {predicate}"))
    });
    let clauses: Vec<String> = by_subject.collect();
    let is_one_breath = clauses.len() <= 2 && deeds.iter().all(|deed| deed.subject.is_some());
    clauses.join(if is_one_breath { ", and " } else { THEN })
}
