//! A name that stands alone as a value.

use super::{Level, Reach, Typed, builtin, types};
use crate::check::rules::{Item, Space};
use crate::check::{Context, NameKind, Named};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{Event, Expr, Figure, Type, Who, may_be_hidden};
use crate::source::Span;
use crate::syntax::tree::Name;

impl Context<'_> {
    pub(super) fn bare_name(&mut self, name: &Name, hint: Option<Type>, reach: Reach) -> Option<Typed> {
        let key = name.key.as_str();
        if let Some(binding) = reach.locals.iter().find(|it| it.key == key) {
            self.record.refer(name.span, binding.span);
            return binding.local.as_ref().map(|local| Typed::new(Expr::Local(local.clone()), local.ty));
        }
        let own = self.scenario_kind(key, reach);
        let fixed = builtin::constant(key);
        let is_hidden = own.is_some() && may_be_hidden(key);
        let rule = self.rulebook.visible(Space::Words, key, reach.book).filter(|_| !is_hidden);
        let is_value =
            matches!(own, Some(Some(NameKind::Param | NameKind::Fact | NameKind::Decision) | None));
        // A param may be called `north` or `half`: the type that is wanted tells the two apart.
        if let Some(constant) = fixed
            && (!is_value && rule.is_none() || hint.is_some_and(|hint| types::fits(constant.ty(), hint)))
        {
            return Some(Typed::of(constant));
        }
        let figure = Figure::named(key).filter(|_| !is_hidden && rule.is_none());
        match own {
            Some(Some(kind)) if reach.unit && (rule.is_some() || figure.is_some()) => {
                self.in_both(name, kind)
            }
            Some(_) if is_value => self.scenario_value(name, reach),
            Some(Some(kind))
                if figure.is_none() && !matches!(rule, Some(Item::Param(_) | Item::Value(_))) =>
            {
                self.look_up(name);
                let fault = not_a_value(&name.text, kind, name.span);
                self.refuse(match hint {
                    Some(ty @ (Type::Point | Type::Angle)) => fault.help(types::sample(ty)),
                    _ => fault,
                })
            }
            _ => match figure {
                Some(figure) => self.figure(figure, name, None, reach),
                None if rule.is_some() => self.rules_value(name, reach),
                None => self.unknown_value(name, hint, reach),
            },
        }
    }

    /// What the scenario declares the name to be, if it does and these rules may know of it.
    pub(super) fn scenario_kind(&self, key: &str, reach: Reach) -> Option<Option<NameKind>> {
        self.names.get(key).filter(|_| self.rulebook.sees_scenario(reach.book)).map(|declared| declared.kind)
    }

    pub(super) fn member_as_value(&mut self, name: &Name, span: Span) -> Option<Typed> {
        self.find(name, "unit", NameKind::is_force)?;
        self.refuse(not_a_value(self.text(span), NameKind::Unit, span))
    }

    fn in_both(&mut self, name: &Name, kind: NameKind) -> Option<Typed> {
        self.look_up(name);
        let text = &name.text;
        let message = format!("`{text}` is both {} of the scenario and a name in the rules", kind.in_words());
        let help = if kind.is_force() || kind.is_place() {
            format!(
                "write `unit in {text}` for the scenario's, or `unit is {text}` or `{text}(unit)` for the rules'"
            )
        } else {
            "give the scenario's another name".to_owned()
        };
        self.refuse(Diagnostic::new(Code::DuplicateName, name.span, message).help(help))
    }

    fn scenario_value(&mut self, name: &Name, reach: Reach) -> Option<Typed> {
        let is_fact = self.scenario_kind(&name.key, reach) == Some(Some(NameKind::Fact));
        let named = self.look_up(name)?;
        if self.scenario_kind(&name.key, reach) == Some(Some(NameKind::Decision)) && reach.level < Level::Game
        {
            let message = format!("`{}` is rolled or chosen, and a fixed value is needed here", name.text);
            let help = "a roll or a choice can stand in `arrive`, `turns`, `held until`, a unit's strength, \
                        a condition or a house rule; here, write the value itself or a `param`";
            return self.refuse(Diagnostic::new(Code::TypeMismatch, name.span, message).help(help));
        }
        if is_fact {
            self.within(Level::Game, name, reach)?;
        }
        match named {
            Named::Param(index) => self.param_at(index, name.span).map(Typed::of),
            Named::Fact(fact) => Some(Typed::truth(Expr::Judged(fact))),
            Named::Decision(decision) => {
                self.decisions.reads.push(name.span);
                Some(Typed::new(
                    Expr::Decided(decision),
                    self.decisions.all[decision].answers[0].value()?.ty(),
                ))
            }
            _ => None,
        }
    }

    fn rules_value(&mut self, name: &Name, reach: Reach) -> Option<Typed> {
        let item = self.rule_item(Space::Words, name, reach.book)?;
        if let Item::Param(param) = item {
            self.within(Level::Params, name, reach)?;
            return Some(Typed::new(Expr::Param(param), self.type_seen(name, item, reach.book)?));
        }
        self.within(Level::Game, name, reach)?;
        if let Item::Value(value) = item {
            self.refuse_unread_chart(value, name)?;
            if !reach.unit {
                self.rulebook.note_unitless(value, name.span);
            }
            let ty = self.type_seen(name, item, reach.book)?;
            return Some(Typed::new(Expr::Value { value, unit: Who::Unit, enemy: None }, ty));
        }
        if let Item::Counter(counter) = item {
            if self.rules().counters[counter].for_side {
                if reach.book.is_some() {
                    return Some(Typed::new(Expr::Counter(counter, Who::Side(None)), Type::Number));
                }
                let message = format!("`{}` belongs to a side, and this is about neither", name.text);
                let help = format!("say which: write `{}(SIDE)`, with the name of a side", name.text);
                return self.refuse(Diagnostic::new(Code::TypeMismatch, name.span, message).help(help));
            }
            return Some(Typed::new(
                Expr::Counter(counter, self.own_unit(name, false, reach)?),
                Type::Number,
            ));
        }
        let word = self.word(name, reach.book)?;
        let who = self.own_unit(name, true, reach)?;
        self.doubt_lone_pair(name, word, &who, reach);
        Some(Typed::truth(Expr::Is(who, vec![word])))
    }

    /// `whose` is the unit named in brackets after it.
    pub(super) fn figure(
        &mut self,
        figure: Figure,
        name: &Name,
        whose: Option<Who>,
        reach: Reach,
    ) -> Option<Typed> {
        self.within(Level::Game, name, reach)?;
        let events: Vec<_> = Event::ALL.iter().filter(|event| event.figures().contains(&figure)).collect();
        let place = match figure {
            Figure::WinChance if !reach.hint => Some("after `advised if`".to_owned()),
            Figure::WorthLost | Figure::WorthTotal if reach.book.is_none() => Some("in a rule".to_owned()),
            _ if !events.is_empty() && !reach.event.is_some_and(|event| events.contains(&&event)) => {
                let cues: Vec<_> = events.iter().map(|event| format!("`on {}`", event.name())).collect();
                Some(format!("in {}", cues.join(" or ")))
            }
            _ => None,
        };
        if let Some(place) = place {
            let fault =
                Diagnostic::new(Code::UnknownName, name.span, format!("`{}` is not known here", name.text));
            return self.refuse(fault.help(format!("it can be read only {place}")));
        }
        let who = match whose {
            Some(who) => who,
            None if figure.is_of_unit() => self.own_unit(name, false, reach)?,
            None => Who::Unit,
        };
        Some(Typed::new(Expr::Figure(figure, who), figure.ty()))
    }

    /// The unit that a bare word or number belongs to.
    fn own_unit(&mut self, name: &Name, is_word: bool, reach: Reach) -> Option<Who> {
        if reach.unit {
            return Some(Who::Unit);
        }
        self.refuse(Self::whose(&name.text, is_word, name.span))
    }

    pub(in crate::check) fn whose(text: &str, is_word: bool, span: Span) -> Diagnostic {
        let form = if is_word { format!("UNIT is {text}") } else { format!("{text}(UNIT)") };
        Diagnostic::new(
            Code::TypeMismatch,
            span,
            format!("`{text}` belongs to a unit, and this is about none"),
        )
        .help(format!("say which: write `{form}`, with the name of a unit"))
    }

    /// Refuses a name that is known later than this expression must be.
    pub(super) fn within(&mut self, level: Level, name: &Name, reach: Reach) -> Option<()> {
        if level <= reach.level {
            return Some(());
        }
        let why = if level == Level::Params { "may be set for each side" } else { "depends on the game" };
        let message = format!("`{}` {why}, and a fixed value is needed here", name.text);
        let help = if self.rulebook.sees_scenario(reach.book) {
            "write the value itself, or a `param` of the scenario"
        } else {
            "write the value itself"
        };
        self.refuse(Diagnostic::new(Code::TypeMismatch, name.span, message).help(help))
    }

    fn unknown_value(&mut self, name: &Name, hint: Option<Type>, reach: Reach) -> Option<Typed> {
        let text = &name.text;
        if let Some(form) = builtin::form(&name.key) {
            let message = format!("`{text}` needs something in brackets after it");
            return self.refuse(
                Diagnostic::new(Code::TypeMismatch, name.span, message).help(format!("write `{form}`")),
            );
        }
        if matches!(name.key.as_str(), "unit" | "enemy" | "friend")
            || reach.loops.contains(&name.key.as_str())
        {
            return self.refuse(not_a_value(text, NameKind::Unit, name.span));
        }
        let is_wanted = |ty| hint.is_none_or(|hint| types::fits(ty, hint));
        let mut others: Vec<_> = builtin::CONSTANTS
            .iter()
            .filter(|(_, constant)| is_wanted(constant.ty()))
            .map(|(name, _)| *name)
            .collect();
        if self.rulebook.sees_scenario(reach.book) {
            others.extend(self.params.iter().take(2000).map(|(name, _)| name.key.as_str()));
        }
        if reach.level == Level::Game {
            others.extend(Figure::ALL.iter().map(|figure| figure.name()));
        }
        let facts = self
            .names
            .keys(|kind| matches!(kind, NameKind::Fact | NameKind::Decision) && reach.level == Level::Game);
        let near = self.nearest(&name.key, others.into_iter().chain(facts)).map(str::to_owned);
        if let Some(declared) = near.as_ref().and_then(|near| self.names.get(near)) {
            self.slips.insert(name.span, declared.span);
        }
        let advice = match hint {
            Some(ty @ (Type::Angle | Type::Going)) => types::sample(ty).to_owned(),
            Some(ty) if reach.unit && ty != Type::Truth => format!("declare it with `value {text} = …`"),
            _ if reach.unit => {
                format!("declare it with `value {text} = …`, `term {text} if …` or `status {text}`")
            }
            Some(Type::Truth) => format!("declare it with `fact {text} = true` or `param {text} = true`"),
            _ => format!("declare it with `param {text} = …`"),
        };
        let wanted =
            |item: Item| reach.level == Level::Game || (reach.level == Level::Params && item.is_param());
        self.unknown_rule(Space::Words, name, "value", reach.book, wanted, near.ok_or(advice))
    }
}

fn not_a_value(text: &str, kind: NameKind, span: Span) -> Diagnostic {
    let help = match kind {
        NameKind::Unit | NameKind::Leader => {
            format!("ask something of it, as in `strength({text})` or `{text} is WORD`")
        }
        _ if kind.is_force() => format!("ask something of it, as in `standing({text})` or `losses({text})`"),
        _ => format!("ask something of it, as in `holds(SIDE, {text})` or `inside(GROUP, {text})`"),
    };
    Diagnostic::new(
        Code::TypeMismatch,
        span,
        format!("`{text}` is {}, and a value is needed here", kind.in_words()),
    )
    .help(help)
}
