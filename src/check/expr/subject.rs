//! Whom and what an expression speaks of, and the tests `is` and `in`.

use super::{Level, Reach};
use crate::check::rules::{Item, Space};
use crate::check::{Context, NameKind, Named, some_of};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{CounterId, Expr, GroundWord, Meaning, PlaceId, Relation, Thing, Trait, Who, WordId};
use crate::syntax::tree::{self, ExprKind, Name, Reference};

impl Context<'_> {
    /// One unit.
    pub(in crate::check) fn who(&mut self, expr: &tree::Expr, reach: Reach) -> Option<Who> {
        if let ExprKind::Call { name, arguments } = &expr.kind
            && let Some(relation) = Relation::named(&name.key)
        {
            let [other] = &arguments[..] else {
                let form = format!("{}(UNIT)", name.key);
                return self.refuse(Self::miscounted(name, &form, arguments.len(), expr.span));
            };
            return Some(Who::Related(relation, Box::new(self.who(other, reach)?)));
        }
        let (name, member) = self.reference(expr, "unit")?;
        if let Some(who) = keyword(name, reach).filter(|_| member.is_none()) {
            return Some(who);
        }
        self.nameable(name, reach)?;
        self.unit(name, member).map(Who::Named)
    }

    /// Whose counter is meant: a unit's, or if it is kept by sides, also `side` or a side by name.
    pub(in crate::check) fn keeper(
        &mut self,
        expr: &tree::Expr,
        counter: CounterId,
        reach: Reach,
    ) -> Option<Who> {
        let ExprKind::Name(name) = &expr.kind else { return self.who(expr, reach) };
        let (for_side, kind) =
            (self.rules().counters[counter].for_side, self.scenario_kind(&name.key, reach));
        match kind.filter(|_| keyword(name, reach).is_none()) {
            Some(Some(NameKind::Side)) if for_side => self.side(name).map(|side| Who::Side(Some(side))),
            None if name.key == "side" && keyword(name, reach).is_none() && reach.book.is_some() => {
                if for_side {
                    return Some(Who::Side(None));
                }
                let message = format!(
                    "`{}` is kept by each unit, not by the side",
                    self.rules().counters[counter].name
                );
                let help = "name a unit, or add `, for side` to the `counter` line";
                self.refuse(Diagnostic::new(Code::TypeMismatch, name.span, message).help(help))
            }
            _ => self.who(expr, reach),
        }
    }

    /// Whether it is one of the units that a rule is about, rather than a name from the scenario.
    pub(super) fn is_subject(&self, expr: &tree::Expr, reach: Reach) -> bool {
        match &expr.kind {
            ExprKind::Name(name) => keyword(name, reach).is_some(),
            ExprKind::Call { name, .. } => Relation::named(&name.key).is_some(),
            _ => false,
        }
    }

    /// Refuses a name that is plainly meant for one of a rule's units, but is none of them.
    fn nameable(&mut self, name: &Name, reach: Reach) -> Option<()> {
        if self.scenario_kind(&name.key, reach).is_some() {
            return Some(());
        }
        let text = &name.text;
        let subjects = [("unit", reach.unit), ("enemy", reach.enemy), ("friend", reach.friend)];
        let here = subjects.iter().filter(|(_, is_here)| *is_here).map(|(name, _)| *name);
        let here: Vec<_> = here.chain(reach.loops.iter().copied()).collect();
        let help = match (name.key.as_str(), self.nearest(&name.key, here.iter().copied())) {
            ("unit" | "enemy" | "friend", _) if here.is_empty() => "name a unit of the scenario".to_owned(),
            ("friend", _) => "only an action whose `if` names `friend` has one".to_owned(),
            ("enemy", _) => "there is an enemy only in rules about fire, charges and melee, \
                             in an action whose `if` names `enemy`, and in an effect"
                .to_owned(),
            (_, Some(near)) => format!("did you mean `{near}`?"),
            _ if self.rulebook.sees_scenario(reach.book) => return Some(()),
            _ if here.is_empty() => "this rule is about a whole side".to_owned(),
            _ => format!("this rule can speak of {}", some_of(here)),
        };
        self.refuse(
            Diagnostic::new(Code::UnknownName, name.span, format!("there is no `{text}` here")).help(help),
        )
    }

    /// Refuses what only a scenario's own rules can do.
    pub(in crate::check) fn in_scenario(&mut self, name: &Name, reach: Reach) -> Option<()> {
        if self.rulebook.sees_scenario(reach.book) {
            return Some(());
        }
        let message = format!("`{}` speaks of a scenario, and a ruleset or option knows none", name.text);
        let help = "move this to a `rule \"Title\" { … }` in the scenario";
        self.refuse(Diagnostic::new(Code::UnknownName, name.span, message).help(help))
    }

    /// A name, with its number if it is one of a `count`. `noun` is what it should be the name of.
    pub(super) fn reference<'e>(
        &mut self,
        expr: &'e tree::Expr,
        noun: &str,
    ) -> Option<(&'e Name, Option<u32>)> {
        match &expr.kind {
            ExprKind::Member(name, number) => Some((name, Some(*number))),
            _ => Some((self.plain_name(expr, noun)?, None)),
        }
    }

    pub(in crate::check) fn plain_name<'e>(&mut self, expr: &'e tree::Expr, noun: &str) -> Option<&'e Name> {
        let help = match &expr.kind {
            ExprKind::Name(name) => return Some(name),
            ExprKind::Text(_) => "use its name, without quotes, rather than its printed title",
            _ => "write just the one name",
        };
        let message = format!("the name of a {noun} is needed here");
        self.refuse(Diagnostic::new(Code::TypeMismatch, expr.span, message).help(help))
    }

    pub(super) fn place_in(&mut self, expr: &tree::Expr) -> Option<PlaceId> {
        let name = self.plain_name(expr, "place")?;
        self.place(name)
    }

    /// One end of a distance.
    pub(super) fn thing(&mut self, expr: &tree::Expr, reach: Reach) -> Option<Thing> {
        if self.is_subject(expr, reach) {
            return self.who(expr, reach).map(Thing::Unit);
        }
        let (name, member) = self.reference(expr, "unit, group or place")?;
        self.nameable(name, reach)?;
        self.force_or_place(name, member)
    }

    fn force_or_place(&mut self, name: &Name, member: Option<u32>) -> Option<Thing> {
        let wanted = |kind: NameKind| kind.is_force() || (kind.is_place() && member.is_none());
        match self.find(name, "unit, group or place", wanted)? {
            Named::Place(place) => Some(Thing::Place(place)),
            _ => self.force(name, member).map(Thing::Force),
        }
    }

    pub(super) fn is_test(&mut self, subject: &tree::Expr, words: &[Name], reach: Reach) -> Option<Expr> {
        self.within(Level::Game, words.first()?, reach)?;
        if let ExprKind::Name(name) = &subject.kind
            && name.key == "ground"
            && (reach.unit || self.scenario_kind(&name.key, reach).is_none())
        {
            return self.ground_test(name, words, reach);
        }
        if let Some(place) = self.named_place(subject, reach) {
            let statuses: Vec<_> = words.iter().map(|word| self.place_status(word, reach)).collect();
            return all_of(statuses.into_iter().map(|status| Some(Expr::PlaceIs(place, status?))));
        }
        let who = self.who(subject, reach);
        let (ids, who) = (self.words(words, reach.book)?, who?);
        words.iter().zip(&ids).for_each(|(name, &word)| self.doubt_lone_pair(name, word, &who, reach));
        Some(Expr::Is(who, ids))
    }

    /// Warns of a word that is said of one unit toward another, where there is no other.
    pub(super) fn doubt_lone_pair(&mut self, name: &Name, word: WordId, who: &Who, reach: Reach) {
        let has_other = reach.enemy || reach.near_enemy.is_some_and(|depth| *who == Who::Each(depth));
        if !has_other
            && matches!(self.rules().words[word].meaning, Meaning::Fact(fact) if fact.is_of_a_pair())
        {
            let message =
                format!("nobody is `{}` here, since it is said of a unit toward its enemy", name.text);
            let help = format!(
                "ask it in a rule that has an `enemy`, or as in `count(enemies_within(24in) is {}) > 0`",
                name.text
            );
            self.report(Diagnostic::new(Code::RuleNeverApplies, name.span, message).help(help));
        }
    }

    /// The place, if that is what the expression names.
    pub(in crate::check) fn named_place(&mut self, expr: &tree::Expr, reach: Reach) -> Option<PlaceId> {
        let ExprKind::Name(name) = &expr.kind else { return None };
        let is_place = self.scenario_kind(&name.key, reach).flatten().is_some_and(NameKind::is_place);
        (is_place && keyword(name, reach).is_none()).then(|| self.place(name)).flatten()
    }

    fn ground_test(&mut self, ground: &Name, words: &[Name], reach: Reach) -> Option<Expr> {
        if !reach.ground {
            let fault = Diagnostic::new(
                Code::UnknownName,
                ground.span,
                "only `going` knows the ground being crossed",
            );
            return self.refuse(
                fault.help("elsewhere, ask `unit is in_rough`, `unit is in_cover` or `unit in PLACE`"),
            );
        }
        let test = |name: &Name| {
            let word = self.ground_word(name, reach)?;
            let kinds = match word {
                GroundWord::Status(status) => self.ground_bit(status, name.span)?,
                GroundWord::Kind(_) | GroundWord::Trait(_) => self.rulebook.rules.kinds_that_are(word),
            };
            Some(Expr::GroundIs { word, kinds })
        };
        all_of(words.iter().map(test).collect::<Vec<_>>())
    }

    fn ground_word(&mut self, name: &Name, reach: Reach) -> Option<GroundWord> {
        if self.rulebook.visible(Space::Kinds, &name.key, reach.book).is_none() {
            if let Some(quality) = Trait::named(&name.key) {
                return Some(GroundWord::Trait(quality));
            }
            if self.is_status(name, reach) {
                return self.place_status(name, reach).map(GroundWord::Status);
            }
            let near =
                self.nearest(&name.key, Trait::ALL.iter().map(|quality| quality.name())).map(str::to_owned);
            return self.unknown_rule(
                Space::Kinds,
                name,
                "kind of terrain",
                reach.book,
                |_| true,
                near.ok_or(String::new()),
            );
        }
        match self.rule_item(Space::Kinds, name, reach.book)? {
            Item::Kind(kind) => Some(GroundWord::Kind(kind)),
            _ => None,
        }
    }

    pub(super) fn in_test(&mut self, subject: &tree::Expr, within: &Reference, reach: Reach) -> Option<Expr> {
        let name = &within.name;
        self.within(Level::Game, name, reach)?;
        let who = self.who(subject, reach);
        if self.scenario_kind(&name.key, reach).is_none() {
            let spellings = [name.key.clone(), format!("in_{}", name.key)];
            let is_word = |key: &&String| {
                matches!(
                    self.rulebook.visible(Space::Words, key, reach.book),
                    Some(Item::Word(_) | Item::Troop(_))
                )
            };
            if let Some(word) = spellings.iter().find(is_word).filter(|_| self.complete) {
                let message = format!("there is no group or place called `{}`", name.text);
                let help =
                    format!("for the word of the rules, write `{} is {word}`", self.text(subject.span));
                return self.refuse(Diagnostic::new(Code::UnknownName, name.span, message).help(help));
            }
            self.in_scenario(name, reach)?;
        }
        match self.force_or_place(name, within.member)? {
            Thing::Place(place) => Some(Expr::InPlace(who?, place)),
            Thing::Force(force) => Some(Expr::InForce(who?, force)),
            Thing::Unit(_) => None,
        }
    }
}

fn all_of(tests: impl IntoIterator<Item = Option<Expr>>) -> Option<Expr> {
    let mut tests = tests.into_iter().collect::<Option<Vec<_>>>()?;
    if tests.len() == 1 { tests.pop() } else { Some(Expr::All(tests)) }
}

fn keyword(name: &Name, reach: Reach) -> Option<Who> {
    match name.key.as_str() {
        "unit" if reach.unit => Some(Who::Unit),
        "enemy" if reach.enemy => Some(Who::Enemy),
        "friend" if reach.friend => Some(Who::Friend),
        key => reach.loops.iter().rposition(|each| *each == key).map(|depth| Who::Each(depth as u8)),
    }
}
