//! What units may, must and must not do: actions, reactions, triggers, effects, `forbid` and `require`.

use super::reading::Node;
use super::{Declaration, Item, Space, title};
use crate::check::expr::{Body, Reach};
use crate::check::{Context, NameKind, some_of};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{
    Action, ActionId, Advice, BookKind, Cue, Deed, Deeds, Event, Expr, Forbid, Partner, Prompt, Provenance,
    Requirement, Trigger, Type, may_be_hidden,
};
use crate::source::Span;
use crate::syntax::tree::{self, Block, Name, Statement};

impl<'a> Context<'a> {
    pub(super) fn check_conduct(&mut self, Declaration { line, provenance }: &Declaration<'a>) -> Option<()> {
        let (span, book) = (line.head, provenance.book);
        let alone = Reach::rule(book, false);
        match &line.kind {
            Statement::Forbid { verbs, condition } => {
                self.forbid(verbs, condition.as_ref(), span, provenance)
            }
            Statement::Action(action) => self.action(action, None, span, provenance),
            Statement::Reaction { to, action } => {
                let prompt = self.listed(to, "occasion for a reaction", Prompt::ALL, Prompt::name);
                self.action(action, prompt.or(Some(Prompt::Charge)), span, provenance)
            }
            Statement::On { event, condition, steps } => {
                self.trigger(event, condition.as_ref(), steps, span, provenance)
            }
            Statement::Before { verbs, condition, steps } => {
                let orders = [Deed::Move, Deed::Charge, Deed::Fire, Deed::Act];
                let deeds: Vec<_> =
                    verbs.iter().filter_map(|verb| self.listed(verb, "order", &orders, Deed::name)).collect();
                let has_enemy = deeds.iter().all(|deed| matches!(deed, Deed::Charge | Deed::Fire));
                let reach = Reach { body: Body::Before, ..Reach::rule(book, has_enemy) };
                self.cued_steps(
                    Cue::Before(Deeds::of(deeds)),
                    condition.as_ref(),
                    steps,
                    reach,
                    span,
                    provenance,
                )
            }
            Statement::Effect(id, steps) => {
                // A scenario may have something of its own called `enemy`.
                let enemy = !self.rulebook.sees_scenario(book) || self.names.get("enemy").is_none();
                let steps = self.steps(steps, Reach { body: Body::Effect, enemy, ..alone }, provenance);
                let Item::Effect(procedure) = self.rule_item(Space::Effects, &id.name, book)? else {
                    return None;
                };
                self.rulebook.effect_sites.insert(procedure, self.rulebook.sites.len());
                self.note_steps(Node::Procedure(procedure), span, book, None, &steps);
                self.rulebook.rules.procedures[procedure].steps = steps;
                Some(())
            }
            Statement::Require { condition, message } => {
                let condition = self.checked(condition, Type::Truth, alone)?;
                self.note(Node::Root, span, book, [&condition]);
                let (message, provenance) = (message.value.clone(), provenance.clone());
                self.rulebook.rules.requirements.push(Requirement { condition, message, provenance });
                Some(())
            }
            Statement::Counter(counter) => {
                let boxes = self.checked(counter.boxes.as_ref()?, Type::Number, alone)?;
                self.note(Node::Root, span, book, [&boxes]);
                let Item::Counter(id) = self.rule_item(Space::Words, &counter.id.name, book)? else {
                    return None;
                };
                self.rulebook.rules.counters[id].boxes = Some(boxes);
                Some(())
            }
            _ => None,
        }
    }

    /// An `if` that may be left out.
    fn guard(&mut self, condition: Option<&tree::Expr>, reach: Reach) -> Option<Option<Expr>> {
        condition.map_or(Some(None), |condition| self.rule_condition(condition, reach).map(Some))
    }

    fn forbid(
        &mut self,
        verbs: &[Name],
        condition: Option<&tree::Expr>,
        span: Span,
        provenance: &Provenance,
    ) -> Option<()> {
        let deeds: Vec<_> = verbs
            .iter()
            .filter_map(|verb| self.listed(verb, "deed to forbid", Deed::ALL, Deed::name))
            .collect();
        let has_enemy = deeds.iter().all(|deed| !matches!(deed, Deed::Move | Deed::Act));
        let condition = self.guard(condition, Reach::rule(provenance.book, has_enemy))?;
        let condition = condition.unwrap_or(Expr::YES);
        let node = if deeds.contains(&Deed::Fire) { Node::FireForbids } else { Node::Root };
        self.note(node, span, provenance.book, [&condition]);
        if deeds.contains(&Deed::Charge) {
            self.note(Node::ChargeForbids, span, provenance.book, [&condition]);
        }
        for &deed in Deed::ALL.iter().filter(|deed| deeds.contains(deed)) {
            let (condition, provenance) = (condition.clone(), provenance.clone());
            self.rulebook.rules.forbids.push(Forbid { deed, condition, reads_enemy: false, provenance });
        }
        Some(())
    }

    fn action(
        &mut self,
        action: &'a tree::Action,
        prompt: Option<Prompt>,
        span: Span,
        provenance: &Provenance,
    ) -> Option<()> {
        let (name, book) = (&action.id.name, provenance.book);
        if prompt.is_some() {
            self.record.define(name, NameKind::Action);
        } else {
            let item = Item::Action(ActionId(self.rules().actions.len() as u32));
            self.declare(Space::Actions, name, item, NameKind::Action, book);
        }
        let widest = Reach { friend: prompt.is_none(), ..Reach::rule(book, true) };
        let condition = self.guard(action.condition.as_ref(), widest);
        let partner = match (prompt, &condition) {
            (None, Some(Some(condition))) => self.partner(condition, span),
            (None, None) => None,
            _ => Some(None),
        };
        let reach = match partner.filter(|_| prompt.is_none()) {
            Some(partner) => Reach {
                enemy: partner == Some(Partner::Enemy),
                friend: partner == Some(Partner::Friend),
                ..widest
            },
            None => widest,
        };
        let advice = match &action.advice {
            tree::Advice::None => Some(Advice::None),
            tree::Advice::Always => Some(Advice::Always),
            tree::Advice::If(hint) => {
                self.checked(hint, Type::Truth, Reach { hint: true, ..reach }).map(Advice::If)
            }
        };
        if let Some(Advice::If(hint)) = &advice {
            self.note(Node::Root, span, book, [hint]);
        }
        let steps = self.steps(&action.steps, reach, provenance);
        self.note_steps(Node::Root, span, book, condition.as_ref()?.as_ref(), &steps);
        self.rulebook.rules.actions.push(Action {
            name: name.key.clone(),
            title: title(&action.id),
            prompt,
            condition: condition?,
            partner: partner?,
            free: action.free,
            advice: advice?,
            steps,
            provenance: provenance.clone(),
        });
        Some(())
    }

    /// Whom the player picks for an action with this condition.
    fn partner(&mut self, condition: &Expr, span: Span) -> Option<Option<Partner>> {
        let reading = self.reading([condition]);
        match (reading.friend, reading.enemy) {
            (true, true) => {
                let fault =
                    Diagnostic::new(Code::BadValue, span, "this action names both a `friend` and an `enemy`");
                self.refuse(fault.help("the player picks just one; for the other, try `nearest_enemy`"))
            }
            (true, false) => Some(Some(Partner::Friend)),
            (false, enemy) => Some(enemy.then_some(Partner::Enemy)),
        }
    }

    fn trigger(
        &mut self,
        name: &Name,
        condition: Option<&tree::Expr>,
        steps: &Block<tree::Step>,
        span: Span,
        provenance: &Provenance,
    ) -> Option<()> {
        let cue = self.cue(name, provenance)?;
        let event = if let Cue::Event(event) = cue { Some(event) } else { None };
        let reach = Reach {
            unit: event.is_none_or(Event::has_unit),
            event,
            ..Reach::rule(provenance.book, event.is_some_and(Event::has_enemy))
        };
        self.cued_steps(cue, condition, steps, reach, span, provenance)
    }

    fn cued_steps(
        &mut self,
        cue: Cue,
        condition: Option<&tree::Expr>,
        steps: &Block<tree::Step>,
        reach: Reach,
        span: Span,
        provenance: &Provenance,
    ) -> Option<()> {
        let condition = self.guard(condition, reach);
        let steps = self.steps(steps, reach, provenance);
        let condition = condition?;
        self.note_steps(Node::Root, span, provenance.book, condition.as_ref(), &steps);
        self.rulebook.rules.triggers.push(Trigger { cue, condition, steps, provenance: provenance.clone() });
        Some(())
    }

    fn why_never_raised(&self, event: Event) -> Option<&'static str> {
        let rules = self.rules();
        match event {
            Event::Shot if !rules.fires_by_steps() => {
                Some("it needs a phase with `fire by steps`; for fire by dice, write `on volley`")
            }
            Event::Volley if rules.fires_by_steps() => {
                Some("they have `fire by steps`, so write `on shot` or `on fire`")
            }
            Event::Combat if !rules.fights_by_steps() => {
                Some("it needs a phase with `fight by steps`; for the result of a melee, write `on melee`")
            }
            _ => None,
        }
    }

    fn cue(&mut self, name: &Name, provenance: &Provenance) -> Option<Cue> {
        if let Some(event) = Event::named(&name.key) {
            let is_phase = may_be_hidden(&name.key)
                && self.rulebook.visible(Space::Phases, &name.key, provenance.book).is_some();
            let unheard = self.why_never_raised(event);
            // A phase of that name hides the event, unless the phase's own `by steps` is what raises it.
            if !is_phase || (unheard.is_none() && event != Event::SideStart && self.ruleset_book().is_some())
            {
                // An option may serve rulesets of either kind.
                let is_option =
                    provenance.book.is_some_and(|it| self.rules().books[it].kind == BookKind::Option);
                if let Some(help) = unheard.filter(|_| !is_option && !self.rulebook.partial) {
                    let message = format!("`on {}` would never happen under these rules", name.text);
                    self.report(Diagnostic::new(Code::BadValue, name.span, message).help(help));
                }
                return Some(Cue::Event(event));
            }
        }
        match self.rule_item(Space::Phases, name, provenance.book) {
            Some(Item::Phase(phase)) => Some(Cue::Phase(phase)),
            Some(_) => None,
            None => {
                let events = || Event::ALL.iter().map(|event| event.name());
                let near = self.nearest(&name.key, events()).map(str::to_owned);
                let advice = format!("name a phase, or one of {}", some_of(events()));
                self.unknown_rule(
                    Space::Phases,
                    name,
                    "event or phase",
                    provenance.book,
                    |_| true,
                    near.ok_or(advice),
                )
            }
        }
    }
}
