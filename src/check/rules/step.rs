//! Steps: the bodies of actions, reactions, triggers and effects.

use super::needs::Wanted;
use super::{Item, Rulebook, Space, inherit, title};
use crate::check::expr::{Binding, Body, Reach, Typed};
use crate::check::{Context, NameKind, Named, some_of};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{
    Constant, Crowd, Effect, EffectName, Event, Expr, Local, Partner, PlaceId, Provenance, Role, Step,
    StepKind, Type, Who, WordId,
};
use crate::source::Span;
use crate::syntax::tree::{self, Block, Name, PlaceDetail, Statement};

const MOST_LOCALS: usize = 64;

/// How a built-in effect is written.
pub(super) fn effect_form(effect: EffectName) -> String {
    let arguments = match effect {
        EffectName::Mark => "UNIT, WORD",
        EffectName::Clear => "UNIT, STATUS",
        EffectName::Change | EffectName::Set => "UNIT, COUNTER, NUMBER",
        EffectName::Lose | EffectName::Gain => "UNIT, NUMBER",
        EffectName::Advance | EffectName::Retire => "UNIT, LENGTH",
        EffectName::Shoot => "UNIT, TARGET",
        EffectName::Destroy
        | EffectName::Capture
        | EffectName::Flee
        | EffectName::TurnAbout
        | EffectName::Wins
        | EffectName::Spend => "UNIT",
        EffectName::BreakSide | EffectName::Cancel | EffectName::EndPhase => "",
        EffectName::Remove | EffectName::Discover => "TERRAIN",
    };
    format!("{}({arguments})", effect.name())
}

impl Context<'_> {
    /// Those that are at fault are left out.
    pub(super) fn steps(&mut self, block: &Block<tree::Step>, reach: Reach, outer: &Provenance) -> Vec<Step> {
        let (mut steps, mut locals, mut has_rolled) = (Vec::new(), reach.locals.to_vec(), reach.has_rolled);
        let lost = block.broken.iter().flat_map(|broken| &broken.declares);
        locals.extend(lost.map(|name| Binding { key: &name.key, span: name.span, local: None }));
        for line in &block.lines {
            let provenance = inherit(&line.notes, outer);
            let reach = Reach { dice: true, locals: &locals, has_rolled, ..reach };
            let kind = self.deeper(2, line.head, |cx| cx.step(&line.kind, line.head, reach, &provenance));
            if let tree::Step::Let(id, _) = &line.kind
                && locals.len() <= MOST_LOCALS
            {
                let local =
                    if let Some(StepKind::Let(local, _)) = &kind { Some(local.clone()) } else { None };
                locals.push(Binding { key: &id.name.key, span: id.name.span, local });
            }
            // A line that is at fault may have been meant to roll.
            has_rolled |= kind.is_none() || !block.broken.is_empty();
            let step = kind.map(|kind| Step { kind, provenance });
            Step::walk(step.as_slice(), &mut |it| {
                has_rolled |= it.expression().is_some_and(Expr::rolls_dice)
            });
            steps.extend(step);
        }
        steps
    }

    /// Dice, or a move that has some, are rolled here and now.
    fn binding(&mut self, id: &tree::Titled, value: &tree::Expr, reach: Reach) -> Option<StepKind> {
        let typed = self.typed(value, None, reach);
        self.new_name(&id.name, reach, "let throw = …")?;
        if reach.locals.len() >= MOST_LOCALS {
            let message = format!("one rule may have at most {MOST_LOCALS} names from `let` at a time");
            return self.refuse(
                Diagnostic::new(Code::TooLarge, id.name.span, message)
                    .help("move some of its steps to an `effect`"),
            );
        }
        self.record.define(&id.name, NameKind::Value);
        let Typed { expr, ty } = typed?;
        let (expr, ty) = match ty {
            Type::Dice => {
                (Expr::Total(Box::new([Expr::Constant(Constant::Number(1.0)), expr])), Type::Number)
            }
            Type::Move => (expr, Type::Length),
            Type::Going | Type::Point => return self.refuse(self.mismatch(ty, Type::Number, value.span)),
            _ => (expr, ty),
        };
        Some(StepKind::Let(Local { slot: reach.locals.len(), title: title(id).into(), ty }, expr))
    }

    /// Refuses a name for a `for` or a `let` that already means something in the rule.
    fn new_name(&mut self, name: &Name, reach: Reach, sample: &str) -> Option<()> {
        let key = name.key.as_str();
        if let Some(earlier) = reach.locals.iter().find(|it| it.key == key && it.local.is_some()) {
            let message =
                format!("`{}` has been given already, and what a `let` names cannot be changed", name.text);
            let help = "choose another name; for a number that changes, use a `counter`";
            return self.refuse(
                Diagnostic::new(Code::DuplicateName, name.span, message)
                    .also(earlier.span, "given here")
                    .help(help),
            );
        }
        if matches!(key, "unit" | "enemy" | "friend" | "ground") || reach.loops.contains(&key) {
            let message = format!("`{}` already means something here", name.text);
            let help = format!("choose another name, as in `{sample}`");
            return self.refuse(Diagnostic::new(Code::DuplicateName, name.span, message).help(help));
        }
        Some(())
    }

    fn step(
        &mut self,
        step: &tree::Step,
        span: Span,
        reach: Reach,
        provenance: &Provenance,
    ) -> Option<StepKind> {
        match step {
            tree::Step::Call { name, arguments, condition } => {
                let Some(condition) = condition else {
                    return self.effect(name, arguments, span, reach).map(StepKind::Do);
                };
                let condition = self.rule_condition(condition, reach);
                let effect =
                    self.effect(name, arguments, span, after(condition.as_ref(), reach)).map(StepKind::Do);
                let condition = condition?;
                let then = vec![Step { kind: effect?, provenance: provenance.clone() }];
                Some(StepKind::If { condition, then, otherwise: Vec::new() })
            }
            tree::Step::If { condition, then, otherwise } => {
                let condition = self.rule_condition(condition, reach);
                let reach = after(condition.as_ref(), reach);
                let then = self.steps(then, reach, provenance);
                let otherwise =
                    otherwise.as_ref().map_or_else(Vec::new, |block| self.steps(block, reach, provenance));
                Some(StepKind::If { condition: condition?, then, otherwise })
            }
            tree::Step::Let(id, value) => self.binding(id, value, reach),
            tree::Step::For { each, among, steps } => {
                let crowd = self.crowd(among, reach);
                self.loop_name(each, reach)?;
                let loops: Vec<_> = reach.loops.iter().copied().chain([each.key.as_str()]).collect();
                let is_over_enemies = self.kind_of_neighbours(among, reach) == Some(Partner::Enemy);
                let near_enemy = is_over_enemies.then_some(reach.loops.len() as u8).or(reach.near_enemy);
                let body = self.steps(steps, Reach { loops: &loops, near_enemy, ..reach }, provenance);
                Some(StepKind::For { name: each.key.clone(), crowd: crowd?, body })
            }
        }
    }

    fn loop_name(&mut self, each: &Name, reach: Reach) -> Option<()> {
        if reach.loops.len() == Step::MOST_LOOPS {
            let message = format!("one `for` may lie at most {} deep in others", Step::MOST_LOOPS);
            return self.refuse(Diagnostic::new(Code::TooLarge, each.span, message).help("use fewer loops"));
        }
        self.new_name(each, reach, "for band in …")
    }

    fn crowd(&mut self, among: &tree::Expr, reach: Reach) -> Option<Crowd> {
        if self.kind_of_neighbours(among, reach).is_some() {
            return self.neighbours(among, reach).map(Crowd::Near);
        }
        let tree::ExprKind::Name(name) = &among.kind else {
            let fault = Diagnostic::new(Code::TypeMismatch, among.span, "some units are needed here");
            return self
                .refuse(fault.help("name a group, or write `friends_within(6in)` or `enemies_within(6in)`"));
        };
        if name.key == "captors" && reach.event == Some(Event::Capture) {
            return Some(Crowd::Captors);
        }
        if name.key == "captors" && self.names.peek(&name.key).is_none() {
            let fault = Diagnostic::new(Code::UnknownName, name.span, "there are no `captors` here");
            return self.refuse(fault.help("they are known only in `on capture`"));
        }
        self.in_scenario(name, reach)?;
        self.force(name, None).map(Crowd::Force)
    }

    fn effect(&mut self, name: &Name, arguments: &[tree::Expr], span: Span, reach: Reach) -> Option<Effect> {
        let is_own = crate::rules::may_be_hidden(&name.key)
            && self.rulebook.visible(Space::Effects, &name.key, reach.book).is_some();
        let Some(effect) = EffectName::named(&name.key).filter(|_| !is_own) else {
            return self.procedure_call(name, arguments, span, reach);
        };
        let form = effect_form(effect);
        if arguments.len() != if form.ends_with("()") { 0 } else { form.split(',').count() } {
            return self.refuse(Self::miscounted(name, &form, arguments.len(), span));
        }
        let home = match effect {
            _ if reach.body == Body::Effect => None,
            EffectName::Cancel | EffectName::EndPhase if reach.body != Body::Before => {
                Some("before move { … }")
            }
            EffectName::Wins if reach.event != Some(Event::Combat) => Some("on combat { … }"),
            _ => None,
        };
        if let Some(home) = home {
            let fault =
                Diagnostic::new(Code::BadValue, name.span, format!("`{}` would do nothing here", name.text));
            return self.refuse(fault.help(format!("it belongs in a rule such as `{home}`")));
        }
        match effect {
            EffectName::BreakSide => return Some(Effect::BreakSide),
            EffectName::Cancel => return Some(Effect::Cancel),
            EffectName::EndPhase => return Some(Effect::EndPhase),
            EffectName::Change | EffectName::Set => return self.counter_effect(effect, arguments, reach),
            EffectName::Remove => return self.piece(name, &arguments[0], reach).map(Effect::Remove),
            EffectName::Discover => return self.piece(name, &arguments[0], reach).map(Effect::Discover),
            _ => {}
        }
        if matches!(effect, EffectName::Mark | EffectName::Clear)
            && let Some(place) = self.named_place(&arguments[0], reach)
        {
            let status =
                self.plain_name(&arguments[1], "status").and_then(|it| self.place_status(it, reach))?;
            let effect = if effect == EffectName::Mark { Effect::MarkPlace } else { Effect::ClearPlace };
            return Some(effect(place, status));
        }
        let who = self.who(&arguments[0], reach);
        Some(match effect {
            EffectName::Mark | EffectName::Clear => {
                let word = self.markable(&arguments[1], effect == EffectName::Mark, reach)?;
                if effect == EffectName::Mark { Effect::Mark(who?, word) } else { Effect::Clear(who?, word) }
            }
            EffectName::Wins => Effect::Wins(who?),
            EffectName::Shoot => {
                let target = self.who(&arguments[1], reach)?;
                self.shot(who?, target, span)?
            }
            EffectName::Lose | EffectName::Gain => {
                let amount = self.checked(&arguments[1], Type::Number, reach)?;
                if effect == EffectName::Lose {
                    Effect::Lose(who?, amount)
                } else {
                    Effect::Gain(who?, amount)
                }
            }
            EffectName::Advance | EffectName::Retire => {
                let length = self.checked(&arguments[1], Type::Move, reach)?;
                if effect == EffectName::Advance {
                    Effect::Advance(who?, length)
                } else {
                    Effect::Retire(who?, length)
                }
            }
            EffectName::Destroy => Effect::Destroy(who?),
            EffectName::Capture => Effect::Capture(who?),
            EffectName::Flee => Effect::Flee(who?),
            EffectName::TurnAbout => Effect::TurnAbout(who?),
            EffectName::Spend => Effect::Spend(who?),
            EffectName::Change
            | EffectName::Set
            | EffectName::Cancel
            | EffectName::EndPhase
            | EffectName::BreakSide
            | EffectName::Remove
            | EffectName::Discover => return None,
        })
    }

    fn shot(&mut self, who: Who, target: Who, span: Span) -> Option<Effect> {
        let has_no_fire = self.ruleset_book().is_some()
            && !self.rulebook.partial
            && !self.rules().phases.iter().any(|phase| phase.fire);
        let (message, help) = if who == target {
            ("a unit cannot fire at itself", "name the firer and then its target, as in `shoot(unit, enemy)`")
        } else if has_no_fire {
            (
                "`shoot` fires as these rules do, and they have no fire",
                "give a phase the verb `fire` or `fire by steps`",
            )
        } else {
            return Some(Effect::Shoot(who, target));
        };
        self.refuse(Diagnostic::new(Code::BadValue, span, message).help(help))
    }

    fn counter_effect(
        &mut self,
        effect: EffectName,
        arguments: &[tree::Expr],
        reach: Reach,
    ) -> Option<Effect> {
        let pick = |_: &Rulebook, item| if let Item::Counter(counter) = item { Some(counter) } else { None };
        let name = self.plain_name(&arguments[1], "counter");
        let counter = name.and_then(|name| self.rule_named(Space::Words, name, "counter", reach.book, pick));
        let who = counter.and_then(|counter| self.keeper(&arguments[0], counter, reach));
        let amount = self.checked(&arguments[2], Type::Number, reach)?;
        let effect = if effect == EffectName::Set { Effect::Set } else { Effect::Change };
        Some(effect(who?, counter?, amount))
    }

    fn procedure_call(
        &mut self,
        name: &Name,
        arguments: &[tree::Expr],
        span: Span,
        reach: Reach,
    ) -> Option<Effect> {
        let Some(item) = self.rule_item(Space::Effects, name, reach.book) else {
            let built_in = || EffectName::ALL.iter().map(|effect| effect.name());
            let near = self.nearest(&name.key, built_in()).map(str::to_owned);
            let advice = format!(
                "declare it with `effect {} {{ … }}`, or name one of {}",
                name.text,
                some_of(built_in())
            );
            return self.unknown_rule(
                Space::Effects,
                name,
                "effect",
                reach.book,
                |_| true,
                near.ok_or(advice),
            );
        };
        let Item::Effect(procedure) = item else { return None };
        match arguments {
            [unit] => {
                self.rulebook.lone_runs.push((procedure, span));
                Some(Effect::Run(procedure, self.who(unit, reach)?))
            }
            [unit, enemy] => {
                let (unit, enemy) = (self.who(unit, reach), self.who(enemy, reach));
                Some(Effect::RunAgainst(procedure, unit?, enemy?))
            }
            _ => {
                let message = format!(
                    "`{}` takes one or two units in its brackets, and has {}",
                    name.text,
                    arguments.len()
                );
                let help = format!("write `{0}(UNIT)`, or `{0}(UNIT, ENEMY)`", name.text);
                self.refuse(Diagnostic::new(Code::TypeMismatch, span, message).help(help))
            }
        }
    }

    /// An effect that speaks of an `enemy` must be given one.
    pub(super) fn check_lone_runs(&mut self) {
        for (id, span) in std::mem::take(&mut self.rulebook.lone_runs) {
            let Some(site) = self.rulebook.effect_sites.get(&id).map(|&site| &self.rulebook.sites[site])
            else {
                continue;
            };
            let name = &self.rules().procedures[id].name;
            let fault = match (site.reading.names_enemy, site.reading.pair) {
                (true, _) => Diagnostic::new(
                    Code::TypeMismatch,
                    span,
                    format!("`{name}` speaks of an `enemy`, and is given none"),
                ),
                (false, Some(fact)) => {
                    let message =
                        format!("`{name}` asks who is `{}`, which is never so without an enemy", fact.name());
                    Diagnostic::new(Code::RuleNeverApplies, span, message)
                }
                (false, None) => continue,
            };
            let help = format!("name both units, as in `{name}(unit, enemy)`");
            self.report(fault.help(help));
        }
    }

    /// A status; or, to be marked, a word of a choice.
    fn markable(&mut self, expr: &tree::Expr, marking: bool, reach: Reach) -> Option<WordId> {
        let name = self.plain_name(expr, "status")?;
        let need = reach
            .book
            .and_then(|book| self.rulebook.shelves[book].needs.get(&(Space::Words, name.key.as_str())));
        if need.is_some_and(|need| need.wanted == Wanted::Word) {
            let message =
                format!("`{}` is needed only as a word, and some words cannot be marked", name.text);
            let help = format!("write `{}: status` in the `needs` line", name.text);
            return self.refuse(Diagnostic::new(Code::TypeMismatch, name.span, message).help(help));
        }
        self.rule_named(Space::Words, name, "status", reach.book, |book, item| {
            match (item, book.role(item)?) {
                (Item::Word(word), Role::Status(_)) => Some(word),
                (Item::Word(word), Role::Choice(_)) if marking => Some(word),
                _ => None,
            }
        })
    }

    fn piece(&mut self, effect: &Name, expr: &tree::Expr, reach: Reach) -> Option<PlaceId> {
        self.in_scenario(effect, reach)?;
        let name = self.plain_name(expr, "piece of terrain")?;
        let Named::Place(place) = self.find(name, "piece of terrain", |kind| kind == NameKind::Terrain)?
        else {
            return None;
        };
        if effect.key == EffectName::Discover.name() && !self.is_hidden_piece(name) {
            let message =
                format!("`{}` is on the table from the start, so nothing can discover it", name.text);
            let help = "add `, hidden` to its line in `terrain`";
            return self.refuse(Diagnostic::new(Code::BadValue, name.span, message).help(help));
        }
        Some(place)
    }

    fn is_hidden_piece(&self, name: &Name) -> bool {
        let lines = self.rulebook.bodies.iter().flat_map(|body| &body.lines);
        let pieces = lines.flat_map(|line| match &line.kind {
            Statement::Terrain(pieces) => &pieces.lines[..],
            _ => &[],
        });
        let own = pieces.map(|piece| &piece.kind.place).filter(|place| place.id.name.key == name.key);
        own.flat_map(|place| &place.details).any(|detail| matches!(detail.kind, PlaceDetail::Hidden))
    }
}

/// What may be read once a condition has been.
fn after<'r>(condition: Option<&Expr>, reach: Reach<'r>) -> Reach<'r> {
    Reach { has_rolled: reach.has_rolled || condition.is_none_or(Expr::rolls_dice), ..reach }
}
